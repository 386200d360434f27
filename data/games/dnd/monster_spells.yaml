# The SRD 5.1 spells that monsters cast and that do more than deal damage once, as actions or
# reactions. $dc, $to_hit and $modifier are the caster's; its stat block gives the level and uses.
Bless:
  concentration: true
  targets: 3
  upcast: {targets: 1}
  effects: [{to_hit: 1d4, saves: 1d4, rounds: 10}]
Blindness/Deafness:
  upcast: {targets: 1}
  attacks: [{save: con, dc: $dc, needs_sight: true, effects: [{conditions: blinded, rounds: 10, save_ends: true}]}]
Counterspell: {when: spell cast, counter_check: $modifier}
Cure Wounds: {heal: 1d8$modifier, upcast: {heal: 1d8}}
Entangle:
  concentration: true
  attacks:
    - {save: str, dc: $dc, area: 20 ft cube, effects: [{conditions: restrained, rounds: 10, escape_dc: $dc}]}
Greater Invisibility:
  concentration: true
  effects: [{conditions: invisible, rounds: 10}]
Hold Monster:
  concentration: true
  upcast: {targets: 1}
  attacks:
    - {save: wis, dc: $dc, needs_sight: true, effects: [{conditions: paralyzed, never: undead, rounds: 10, save_ends: true}]}
Hold Person:
  concentration: true
  upcast: {targets: 1}
  attacks:
    - {save: wis, dc: $dc, only: humanoid, needs_sight: true, effects: [{conditions: paralyzed, rounds: 10, save_ends: true}]}
Magic Missile:
  upcast: {count: 1}
  attacks: [{count: 3, hit_chance: 100%, crit_range: none, needs_sight: true, damage: 1d4+1, type: force, range: any}]
Power Word Kill:
  attacks: [{hit_chance: 100%, crit_range: none, needs_sight: true, range: any, effects: [{kills: true, max_hp: 100}]}]
Scorching Ray:
  upcast: {count: 1}
  attacks: [{count: 3, to_hit: $to_hit, damage: 2d6, type: fire, range: ranged}]
Shield:
  when: hit
  effects: [{ac: 5, grants: missile proof, until: start of its next turn}]
Shield of Faith:
  bonus: true
  concentration: true
  effects: [{ac: 2}]
Spirit Guardians:
  concentration: true
  self_only: true
  upcast: 1d8
  effects: [{aura: {radius: 15, save: wis, dc: $dc, half: true, damage: 3d8, type: radiant}}]
Spiritual Weapon:
  bonus: true
  repeats: 10
  attacks: [{to_hit: $to_hit, damage: 1d8$modifier, type: force, range: any}]
