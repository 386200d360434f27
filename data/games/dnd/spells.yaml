# The SRD's spells, as the actions and reactions of docs/inputs.md. They are those of 2014, and
# whatever is under 2024 replaces the field of the same name in that edition.
#
# $dc, $to_hit and $modifier are the caster's. $tier is a cantrip's number of dice, $unarmoured is
# what takes the caster's AC to 13 plus Dexterity, and $bark to 16 ($bark_2024 to 17).
# $at_least_1 is $modifier with that minimum, $bare_ac is 10 plus Dexterity, and $in_darkness the
# conditions of a caster in its own darkness. $(2+) is 2, and 1 more for each
# level that a monster's stat block casts the spell above its own. `assumes` is shown with the
# caster, and `also` is a second way to cast the spell. One that protects for an hour or more is
# cast beforehand, and lingers until a long rest unless it says otherwise. One with `damage` of its
# own is a smite.
played:
  # Cantrips
  Acid Splash:
    spell: 0
    attacks: [{save: dex, dc: $dc, range: 60, damage: "${tier}d6", type: acid, targets: 2, targets_within: 5}]
    2024: {attacks: [{save: dex, dc: $dc, range: 60, damage: "${tier}d6", type: acid, area: 5 ft sphere}]}
  Chill Touch:
    spell: 0
    attacks: [{to_hit: $to_hit, range: 120, damage: "${tier}d8", type: necrotic, effects: [{grants: no healing, until: start of source's next turn}]}]
    assumes: it does not hinder the undead
    2024:
      attacks: [{to_hit: $to_hit, range: melee, damage: "${tier}d10", type: necrotic, effects: [{grants: no healing, until: end of source's next turn}]}]
      assumes: null
  Eldritch Blast: {spell: 0, attacks: [{count: $tier, to_hit: $to_hit, range: 120, damage: 1d10, type: force}]}
  Fire Bolt: {spell: 0, attacks: [{to_hit: $to_hit, range: 120, damage: "${tier}d10", type: fire}]}
  Poison Spray:
    spell: 0
    attacks: [{save: con, dc: $dc, range: 10, needs_sight: true, damage: "${tier}d12", type: poison}]
    2024: {attacks: [{to_hit: $to_hit, range: 30, damage: "${tier}d12", type: poison}]}
  Produce Flame: {spell: 0, attacks: [&flame {to_hit: $to_hit, range: 30, damage: "${tier}d8", type: fire}], 2024: {attacks: [{<<: *flame, range: 60}]}}
  Ray of Frost: {spell: 0, attacks: [{to_hit: $to_hit, range: 60, damage: "${tier}d8", type: cold, effects: [{speed: -10, until: start of source's next turn}]}]}
  Sacred Flame: {spell: 0, attacks: [{save: dex, dc: $dc, range: 60, needs_sight: true, damage: "${tier}d8", type: radiant}]}
  Shocking Grasp:
    spell: 0
    attacks: [{to_hit: $to_hit, range: melee, damage: "${tier}d8", type: lightning, effects: [{grants: no reactions, until: start of its next turn}]}]
    assumes: nobody wears metal armour
    2024:
      attacks: [{to_hit: $to_hit, range: melee, damage: "${tier}d8", type: lightning, effects: [{grants: no reactions, until: start of its next turn}]}]
      assumes: it stops every reaction
  Starry Wisp: {spell: 0, attacks: [{to_hit: $to_hit, range: 60, damage: "${tier}d8", type: radiant, effects: [{grants: revealed, until: end of source's next turn}]}]}
  Vicious Mockery:
    spell: 0
    attacks: [{save: wis, dc: $dc, range: 60, needs_sight: true, damage: "${tier}d4", type: psychic, effects: &mocked [{grants: disadvantage, ends: attacks, until: end of its next turn}]}]
    2024: {attacks: [{save: wis, dc: $dc, range: 60, damage: "${tier}d6", type: psychic, effects: *mocked}]}

  # Level 1
  Bane:
    spell: 1
    concentration: true
    upcast: {targets: 1}
    attacks: [{save: cha, dc: $dc, range: 30, targets: 3, needs_sight: true, effects: [{to_hit: 0-1d4, saves: 0-1d4, rounds: 10}]}]
  Bless: {spell: 1, range: 30, concentration: true, targets: 3, upcast: {targets: 1}, effects: [{to_hit: 1d4, saves: 1d4, rounds: 10}]}
  Burning Hands: {spell: 1, upcast: 1d6, attacks: [{save: dex, dc: $dc, half: true, area: 15 ft cone, damage: 3d6, type: fire}]}
  Charm Person:
    spell: 1
    upcast: {targets: 1}
    attacks: [{save: wis, dc: $dc, range: 30, resisted: true, only: humanoid, needs_sight: true, effects: [{conditions: charmed, ends: damaged}]}]
  Command:
    spell: 1
    upcast: {targets: 1}
    attacks: [{save: wis, dc: $dc, range: 60, never: undead, when: target has wits, needs_sight: true, effects: &halted [{grants: no actions, until: end of its next turn}]}]
    assumes: the word is Halt
    2024: {attacks: [{save: wis, dc: $dc, range: 60, needs_sight: true, effects: *halted}]}
  Cure Wounds: {spell: 1, range: 5, heal: 1d8$modifier, upcast: {heal: 1d8}, 2024: {heal: 2d8$modifier, upcast: {heal: 2d8}}}
  Dissonant Whispers: {spell: 1, upcast: 1d6, attacks: [{save: wis, dc: $dc, range: 60, half: true, needs_sight: true, damage: 3d6, type: psychic}], assumes: its target does not run away}
  Divine Favor:
    spell: 1
    bonus: true
    concentration: true
    self_only: true
    effects: [{bonus_damage: {damage: 1d4 radiant, when: weapon}, rounds: 10}]
    2024: {concentration: false}
  Ensnaring Strike:
    spell: 1
    bonus: true
    concentration: true
    melee_only: false
    damage: []
    effects: [{conditions: restrained, save: str, dc: $dc, ongoing: 1d6 piercing, rounds: 10, escape_dc: $dc, rescue: true}]
    assumes: a Large foe has no advantage, and a higher slot adds nothing
  Entangle:
    spell: 1
    concentration: true
    attacks: [{save: str, dc: $dc, range: 90, area: 20 ft cube, difficult: true, effects: [{conditions: restrained, rounds: 10, escape_dc: $dc}]}]
  Expeditious Retreat: {spell: 1, bonus: true, moves: 30, assumes: it gives one Dash}
  Faerie Fire:
    spell: 1
    concentration: true
    attacks: [{save: dex, dc: $dc, range: 60, area: 20 ft cube, effects: [{grants: [exposed, revealed], rounds: 10}]}]
  Fog Cloud:
    spell: 1
    concentration: true
    self_only: true
    effects: [{conditions: [invisible, blinded]}]
    assumes: it covers only the caster and those who fight it
  Guiding Bolt:
    spell: 1
    upcast: 1d6
    attacks: [{to_hit: $to_hit, range: 120, damage: 4d6, type: radiant, effects: [{grants: exposed, ends: attacked, until: end of source's next turn}]}]
  Healing Word:
    spell: 1
    range: 60
    bonus: true
    heal: 1d4$modifier
    upcast: {heal: 1d4}
    2024: {heal: 2d4$modifier, upcast: {heal: 2d4}}
  Hellish Rebuke: {spell: 1, when: damaged, upcast: 1d10, attacks: [{save: dex, dc: $dc, range: 60, half: true, damage: 2d10, type: fire}]}
  Heroism:
    spell: 1
    range: 5
    concentration: true
    upcast: {targets: 1}
    effects: [{condition_immunities: frightened, temp_hp_each_turn: $at_least_1, rounds: 10}]
  Hex: {spell: 1, bonus: true, range: 90, concentration: true, effects: [{bonus_damage: 1d6 necrotic, against_target: true, lingers: short rest}]}
  Hideous Laughter:
    spell: 1
    concentration: true
    attacks: [&joke {save: wis, dc: $dc, range: 30, when: target has wits, needs_sight: true,
                     effects: [{conditions: [incapacitated, prone], rounds: 10, save_ends: [end of turn, damaged], afterwards: {conditions: prone}}]}]
    assumes: the save on taking damage has no advantage
    2024: {upcast: {targets: 1}, attacks: [{<<: *joke, when: null}]}
  Hunter's Mark:
    spell: 1
    range: 90
    bonus: true
    concentration: true
    effects: [{bonus_damage: {damage: 1d6, when: weapon}, against_target: true, lingers: short rest}]
    2024: {effects: [{bonus_damage: 1d6 force, against_target: true, lingers: short rest}]}
  Ice Knife:
    spell: 1
    upcast: 1d6
    attacks:
      - {save: dex, dc: $dc, range: 60, area: 15 ft cube, damage: 2d6, type: cold}
      - {to_hit: $to_hit, range: 60, damage: 1d10, type: piercing}
    assumes: the burst need not be centred on its target
  Inflict Wounds:
    spell: 1
    upcast: 1d10
    attacks: [{to_hit: $to_hit, range: melee, damage: 3d10, type: necrotic}]
    2024: {attacks: [{save: con, dc: $dc, half: true, range: melee, damage: 2d10, type: necrotic}]}
  Longstrider: {spell: 1, precast: true, self_only: true, effects: [{speed: 10, lingers: short rest}]}
  Mage Armor: {spell: 1, precast: true, self_only: true, effects: [{ac: $unarmoured}]}
  Magic Missile:
    spell: 1
    upcast: {count: 1}
    attacks: [{count: 3, hit_chance: 100%, crit_range: none, range: 120, needs_sight: true, damage: 1d4+1, type: force}]
  Ray of Sickness:
    spell: 1
    upcast: 1d8
    attacks: [{to_hit: $to_hit, range: 60, damage: 2d8, type: poison, effects: [{conditions: poisoned, save: con, dc: $dc, until: end of source's next turn}]}]
    2024:
      attacks: [{to_hit: $to_hit, range: 60, damage: 2d8, type: poison, effects: [{conditions: poisoned, until: end of source's next turn}]}]
  Sanctuary: {spell: 1, range: 30, bonus: true, effects: [{ward_dc: $dc, rounds: 10, ends: [attacks, acts]}]}
  Searing Smite:
    spell: 1
    bonus: true
    upcast: 1d6
    damage: [1d6 fire]
    effects: [{ongoing: 1d6 fire, save: con, dc: $dc, no_first_save: true, save_ends: start of turn, rounds: 10}]
    assumes: a higher slot adds only to the hit
  Shield: {spell: 1, when: hit, effects: [{ac: 5, grants: missile proof, until: start of its next turn}]}
  Shield of Faith: {spell: 1, range: 60, bonus: true, concentration: true, effects: [{ac: 2}]}
  Sleep:
    spell: 1
    upcast: 2d8
    attacks:
      - {hit_chance: 100%, crit_range: none, range: 90, area: 20 ft sphere, hp_pool: 5d8,
         effects: [{conditions: [charmed, unconscious], never: [undead, elf], rounds: 10, ends: [damaged, shaken]}]}
    2024:
      upcast: null
      concentration: true
      assumes: only elves, undead, constructs, elementals and oozes never sleep
      attacks:
        - {save: wis, dc: $dc, range: 60, area: 5 ft sphere, friendly_fire: false,
           effects: [{conditions: incapacitated, never: [undead, construct, elemental, ooze, elf], save_ends: true, ends: [damaged, shaken],
                      worsens: {conditions: unconscious, rounds: 10, ends: [damaged, shaken]}}]}
  Thunderwave: {spell: 1, upcast: 1d8, attacks: [{save: con, dc: $dc, range: 5, half: true, area: 15 ft cube, damage: 2d8, type: thunder, effects: [{pushes: 10}]}]}

  # Level 2
  Acid Arrow:
    spell: 2
    upcast: 1d4
    attacks:
      - {to_hit: $to_hit, range: 90, damage: 4d4, type: acid, on_miss: $(4+)d2,
         effects: [{ongoing: {damage: $(2+)d4, type: acid, timing: end of their turn}, until: end of its next turn, stacks: true}]}
    assumes: a miss rolls d2s for its half damage
  Aid: {spell: 2, precast: true, targets: 3, effects: [{raises_hp: 5}], assumes: it is cast beforehand from the lowest slot}
  Barkskin: {spell: 2, precast: true, self_only: true, concentration: true, effects: [{ac: $bark, lingers: short rest}], assumes: it adds no more to a beast's form than to its caster, 2024: {concentration: false, effects: [{ac: $bark_2024, lingers: short rest}]}}
  Blindness/Deafness:
    spell: 2
    upcast: {targets: 1}
    attacks: [&blinding {save: con, dc: $dc, range: 30, needs_sight: true, effects: [{conditions: blinded, rounds: 10, save_ends: true}]}]
    2024: {attacks: [{<<: *blinding, range: 120}]}
  Blur: {spell: 2, concentration: true, self_only: true, effects: [{grants: blurred, rounds: 10}]}
  Branding Smite: {spell: 2, bonus: true, concentration: true, melee_only: false, upcast: 1d6, damage: [2d6 radiant], effects: [{grants: revealed, rounds: 10}], assumes: it is cast as the blow lands}
  Darkness:
    spell: 2
    concentration: true
    self_only: true
    effects: [{conditions: $in_darkness}]
    assumes: it covers only the caster and those who fight it
  Enlarge/Reduce:
    spell: 2
    range: 30
    concentration: true
    effects: [{bonus_damage: {damage: 1d4, when: weapon}, save_advantage: str, rounds: 10}]
    assumes: it enlarges
  Heat Metal:
    spell: 2
    concentration: true
    upcast: 1d8
    attacks:
      - {hit_chance: 100%, crit_range: none, range: 60, needs_sight: true, damage: 2d8, type: fire, when: target in metal,
         effects: [{grants: [disadvantage, poor checks], ongoing: {damage: $(2+)d8, type: fire, timing: start of its turn}, rounds: 10}]}
    assumes: it heats only armour, which burns again each turn at no cost
  Hold Person:
    spell: 2
    concentration: true
    upcast: {targets: 1}
    attacks: [{save: wis, dc: $dc, range: 60, only: humanoid, needs_sight: true, effects: &held [{conditions: paralyzed, rounds: 10, save_ends: true}]}]
  Invisibility: {spell: 2, range: 5, concentration: true, upcast: {targets: 1}, effects: [{conditions: invisible, ends: [attacks, acts]}]}
  Lesser Restoration: {spell: 2, range: 5, effects: [{cures: [blinded, deafened, paralyzed, poisoned]}], 2024: {bonus: true}}
  Mind Spike: {spell: 2, upcast: 1d8, attacks: [{save: wis, dc: $dc, range: 120, half: true, needs_sight: true, damage: 3d8, type: psychic}], assumes: it takes no concentration and tracks nobody}
  Mirror Image:
    spell: 2
    self_only: true
    effects: [{duplicates: 3, duplicate_ac: $bare_ac, rounds: 10}]
    2024: {effects: [{duplicates: 3, rounds: 10}]}
  Misty Step: {spell: 2, bonus: true, moves: 30, teleports: true}
  Moonbeam:
    spell: 2
    concentration: true
    repeats: 10
    upcast: 1d10
    attacks: [{save: con, dc: $dc, range: 120, half: true, area: 5 ft cylinder, damage: 2d10, type: radiant}]
    assumes: foes step out of it, so it burns only when cast or moved
  Protection from Poison: {spell: 2, precast: true, self_only: true, effects: [{resistances: poison, save_advantage: poisoned, lingers: short rest}]}
  Ray of Enfeeblement:
    spell: 2
    concentration: true
    attacks: [{to_hit: $to_hit, range: 60, effects: [{grants: enfeebled, rounds: 10, save_ends: true, save: con, dc: $dc, no_first_save: true}]}]
    2024: null
  Scorching Ray: {spell: 2, upcast: {count: 1}, attacks: [{count: 3, to_hit: $to_hit, range: 120, damage: 2d6, type: fire}]}
  Shatter: {spell: 2, upcast: 1d8, attacks: [{save: con, dc: $dc, range: 60, half: true, area: 10 ft sphere, damage: 3d8, type: thunder}]}
  Shining Smite: {spell: 2, bonus: true, concentration: true, upcast: 1d6, damage: [2d6 radiant], effects: [{grants: [exposed, revealed], rounds: 10}]}
  Spike Growth:
    spell: 2
    concentration: true
    attacks: [{hit_chance: 100%, crit_range: none, range: 150, area: 20 ft cylinder, difficult: true, timing: each square, damage: 2d4, type: piercing}]
  Spiritual Weapon:
    spell: 2
    bonus: true
    repeats: 10
    attacks: [{to_hit: $to_hit, reach: 60, damage: 1d8$modifier, type: force}]
    upcast: {damage: 1d8, every: 2}
    assumes: it strikes anyone within 60 feet of its caster
    2024: {concentration: true, upcast: 1d8}
  Suggestion:
    spell: 2
    concentration: true
    attacks: [{save: wis, dc: $dc, range: 30, when: target has wits, needs_sight: true, effects: [{conditions: charmed, grants: no actions, ends: damaged}]}]
    assumes: the suggestion is to stay out of the fight
  Web:
    spell: 2
    concentration: true
    attacks: [{save: dex, dc: $dc, range: 60, area: 20 ft cube, difficult: true, timing: [start of their turn, entering],
               effects: [{conditions: restrained, escape_dc: $dc, when: target sticks}]}]

  # Level 3
  Bestow Curse:
    spell: 3
    concentration: true
    attacks: [{save: wis, dc: $dc, range: melee, effects: [{grants: disadvantage, rounds: 10}]}]
    assumes: the curse is disadvantage, on all of its target's attacks
  Call Lightning:
    spell: 3
    concentration: true
    repeats: 100
    upcast: 1d10
    headroom: 100
    2024: {headroom: null}
    attacks: [{save: dex, dc: $dc, range: 120, half: true, area: 5 ft sphere, damage: 3d10, type: lightning}]
  Conjure Animals:
    spell: 3
    concentration: true
    effects: [{conjures: true}]
    reserves: [{srd: dire wolf, count: 2}]
    assumes: two dire wolves appear beside the caster, from a slot of any level
    2024:
      effects: null
      reserves: null
      repeats: 100
      repeats_freely: true
      upcast: 1d10
      attacks: [{save: dex, dc: $dc, range: 60, area: 15 ft cylinder, friendly_fire: false, damage: 3d10, type: slashing}]
      assumes: the pack strikes once in each of the caster's turns
  Counterspell: {spell: 3, range: 60, when: spell cast, counter_check: $modifier, 2024: {counter_check: null, counter_dc: $dc}}
  Dispel Magic:
    spell: 3
    attacks:
      - {hit_chance: 100%, crit_range: none, range: 120,
         effects: [{dispels: $modifier}, {when: target animated, save: con, dc: $dc, conditions: unconscious, rounds: 10}]}
    also: {spell: 3, range: 120, effects: [{dispels: $modifier}]}
  Fear:
    spell: 3
    concentration: true
    attacks: [{save: wis, dc: $dc, area: 30 ft cone, effects: [{conditions: frightened, grants: no actions, rounds: 10, save_ends: true}]}]
    assumes: those who flee are out of sight at once, and so can save each turn
  Fireball: {spell: 3, upcast: 1d6, attacks: [{save: dex, dc: $dc, range: 150, half: true, area: 20 ft sphere, damage: 8d6, type: fire}]}
  Fly: {spell: 3, range: 5, concentration: true, upcast: {targets: 1}, effects: [{grants: flies, speed: 30}], 2024: {effects: [{grants: [flies, hovers], speed: 30}]}}
  Haste:
    spell: 3
    range: 30
    concentration: true
    effects: [&hurried {ac: 2, grants: hasted, save_advantage: dex, rounds: 10, afterwards: {grants: [no actions, rooted], until: end of its next turn}}]
    2024:
      effects: [{<<: *hurried, afterwards: {conditions: incapacitated, grants: rooted, until: end of its next turn}}]
  Hypnotic Pattern:
    spell: 3
    concentration: true
    attacks: [{save: wis, dc: $dc, range: 120, area: 30 ft cube, effects: [{conditions: [charmed, incapacitated], grants: rooted, rounds: 10, ends: [damaged, shaken]}]}]
  Lightning Bolt: {spell: 3, upcast: 1d6, attacks: [{save: dex, dc: $dc, half: true, area: 100 ft line, damage: 8d6, type: lightning}]}
  Mass Healing Word: {spell: 3, range: 60, bonus: true, targets: 6, heal: 1d4$modifier, upcast: {heal: 1d4}, 2024: {heal: 2d4$modifier}}
  Revivify: {spell: 3, range: 5, heal: 1, revives: true, assumes: the caster has diamonds enough}
  Slow:
    spell: 3
    concentration: true
    attacks: [{save: wis, dc: $dc, range: 120, area: 40 ft cube, friendly_fire: false, effects: [{grants: slowed, ac: -2, rounds: 10, save_ends: true}]}]
    assumes: it can catch more than six, and does not hinder Dexterity saves or spells
  Spirit Guardians:
    spell: 3
    concentration: true
    self_only: true
    upcast: 1d8
    effects: [{aura: {radius: 15, timing: [start of their turn, entering], difficult: true, save: wis, dc: $dc, half: true, damage: 3d8, type: radiant}}]
    2024:
      effects: [{aura: {radius: 15, timing: [end of their turn, entering, coming up to them], difficult: true, save: wis, dc: $dc, half: true, damage: 3d8, type: radiant}}]

  # Level 4
  Banishment:
    spell: 4
    concentration: true
    upcast: {targets: 1}
    attacks:
      - &banishing {save: cha, dc: $dc, range: 60, needs_sight: true,
                    effects: [{grants: banished, rounds: 10, never: &outsiders [celestial, elemental, fiend]}, {grants: gone, only: *outsiders}]}
    assumes: only celestials, elementals and fiends are from another plane
    2024:
      attacks:
        - {<<: *banishing, range: 30,
           effects: [{grants: banished, rounds: 10, never: &strangers [aberration, celestial, elemental, fey, fiend]}, {grants: gone, only: *strangers}]}
      assumes: null
  Blight:
    spell: 4
    upcast: 1d8
    attacks:
      - {save: con, dc: $dc, range: 30, half: true, only: plant, needs_sight: true, damage: 64, type: necrotic,
         otherwise: &blight {save: con, dc: $dc, range: 30, half: true, never: [undead, construct], needs_sight: true, damage: 8d8, type: necrotic}}
    assumes: a plant saves without disadvantage
    2024:
      attacks: [{hit_chance: 100%, crit_range: none, range: 30, only: plant, needs_sight: true, damage: 8d8, type: necrotic, otherwise: {<<: *blight, never: []}}]
      assumes: null
  Charm Monster:
    spell: 4
    upcast: {targets: 1}
    attacks: [{save: wis, dc: $dc, range: 30, resisted: true, needs_sight: true, effects: [{conditions: charmed, ends: damaged}]}]
  Confusion:
    spell: 4
    concentration: true
    attacks: [&muddle {save: wis, dc: $dc, range: 90, area: 10 ft sphere, effects: [{grants: confused, rounds: 10, save_ends: true}]}]
    2024: {attacks: [{<<: *muddle, effects: [{grants: [confused, no bonus actions], rounds: 10, save_ends: true}]}]}
  Death Ward: {spell: 4, precast: true, effects: [{death_ward: true}], assumes: it is cast beforehand on one hero}
  Dimension Door: {spell: 4, moves: 500, teleports: true, assumes: it goes alone}
  Fire Shield: {spell: 4, self_only: true, effects: [{resistances: cold, retaliation: {damage: 2d8, type: fire}}], assumes: the shield is warm}
  Freedom of Movement:
    spell: 4
    precast: true
    self_only: true
    effects: [{condition_immunities: [paralyzed, restrained, grappled], lingers: short rest}]
    assumes: it stops paralysis of any kind
  Greater Invisibility: {spell: 4, range: 5, concentration: true, effects: [{conditions: invisible, rounds: 10}]}
  Ice Storm:
    spell: 4
    upcast: 1d8
    attacks: [{save: dex, dc: $dc, range: 300, half: true, area: 20 ft cylinder, damage: 2d8, type: bludgeoning, extra: [4d6 cold]}]
    2024:
      upcast: 1d10
      attacks: [{save: dex, dc: $dc, range: 300, half: true, area: 20 ft cylinder, damage: 2d10, type: bludgeoning, extra: [4d6 cold]}]
  Phantasmal Killer:
    spell: 4
    concentration: true
    attacks:
      - {save: wis, dc: $dc, range: 120, needs_sight: true,
         effects: [{conditions: frightened, rounds: 10, save_ends: true, ongoing: &nightmare {damage: $(4+)d10, type: psychic, save: wis, dc: $dc, timing: end of their turn}}]}
    assumes: the save against its damage is not the one that ends it
    2024:
      upcast: 1d10
      attacks:
        - {save: wis, dc: $dc, range: 120, half: true, needs_sight: true, damage: 4d10, type: psychic,
           effects: [{grants: [disadvantage, poor checks], rounds: 10, save_ends: true, ongoing: *nightmare}]}
  Polymorph:
    spell: 4
    concentration: true
    attacks: [{save: wis, dc: $dc, range: 60, needs_sight: true, effects: [{name: Polymorph, when: target mutable, conditions: incapacitated, ends: damaged}]}]
    also: {range: 60, concentration: true, effects: [{form: giant ape}]}
    assumes: a foe becomes a helpless creature of 1 hit point, and a friend a giant ape
  Stoneskin:
    spell: 4
    precast: true
    range: 5
    concentration: true
    effects: [{resistances: [nonmagical bludgeoning, nonmagical piercing, nonmagical slashing], lingers: short rest}]
    2024: {effects: [{resistances: [bludgeoning, piercing, slashing], lingers: short rest}]}
  Vitriolic Sphere:
    spell: 4
    upcast: 2d4
    attacks:
      - {save: dex, dc: $dc, range: 150, half: true, area: 20 ft sphere, damage: 10d4, type: acid,
         effects: [{ongoing: {damage: 5d4 acid, timing: end of their turn}, until: end of its next turn}]}
  Wall of Fire:
    spell: 4
    concentration: true
    upcast: 1d8
    attacks: [{save: dex, dc: $dc, range: 120, half: true, area: 60 ft wall, timing: [at once, entering, end of their turn], damage: 5d8, type: fire}]
    assumes: it is straight, burns only those in it, and always allows a save

  # Level 5
  Cloudkill:
    spell: 5
    concentration: true
    upcast: 1d8
    attacks: [&fumes {save: con, dc: $dc, range: 120, half: true, area: 20 ft sphere, timing: [start of their turn, entering], damage: 5d8, type: poison}]
    assumes: it does not drift, or block sight
    2024: {attacks: [{<<: *fumes, timing: [at once, entering, end of their turn]}]}
  Cone of Cold: {spell: 5, upcast: 1d8, attacks: [{save: con, dc: $dc, half: true, area: 60 ft cone, damage: 8d8, type: cold}]}
  Dominate Person:
    spell: 5
    concentration: true
    attacks: [{save: wis, dc: $dc, range: 60, resisted: true, only: humanoid, needs_sight: true, effects: [{conditions: charmed, grants: dominated, save_ends: damaged, rounds: 10}]}]
  Flame Strike:
    spell: 5
    upcast: 1d6
    attacks: [{save: dex, dc: $dc, range: 60, half: true, area: 10 ft cylinder, damage: 4d6, type: fire, extra: [4d6 radiant]}]
    2024:
      upcast: 2d6
      attacks: [{save: dex, dc: $dc, range: 60, half: true, area: 10 ft cylinder, damage: 5d6, type: fire, extra: [5d6 radiant]}]
      assumes: all that a higher slot adds is fire
  Greater Restoration: {spell: 5, range: 5, effects: [{cures: [charmed, petrified]}], assumes: "it ends a charm, or petrification once the fight is over"}
  Hold Monster:
    spell: 5
    concentration: true
    upcast: {targets: 1}
    attacks: [{save: wis, dc: $dc, range: 90, never: undead, needs_sight: true, effects: *held}]
    2024: {attacks: [{save: wis, dc: $dc, range: 90, needs_sight: true, effects: *held}]}
  Insect Plague:
    spell: 5
    concentration: true
    upcast: 1d10
    attacks: [{save: con, dc: $dc, range: 300, half: true, area: 20 ft sphere, difficult: true, timing: [at once, entering, end of their turn], damage: 4d10, type: piercing}]
  Mass Cure Wounds: {spell: 5, range: 60, targets: 6, heal: 3d8$modifier, upcast: {heal: 1d8}, 2024: {heal: 5d8$modifier}}

  # Level 6 and up
  Blade Barrier:
    spell: 6
    concentration: true
    attacks: [&blades {save: dex, dc: $dc, range: 90, half: true, area: 100 ft wall, difficult: true, timing: [start of their turn, entering], damage: 6d10, type: slashing}]
    assumes: it is straight, and gives no cover
    2024: {attacks: [{<<: *blades, type: force, timing: [at once, entering, end of their turn]}]}
  Chain Lightning: {spell: 6, upcast: {targets: 1}, attacks: [{save: dex, dc: $dc, range: 150, half: true, targets: 4, targets_within: 30, needs_sight: true, damage: 10d8, type: lightning}]}
  Circle of Death:
    spell: 6
    upcast: 2d6
    attacks: [{save: con, dc: $dc, range: 150, half: true, area: 60 ft sphere, damage: 8d6, type: necrotic}]
    2024: {upcast: 2d8, attacks: [{save: con, dc: $dc, range: 150, half: true, area: 60 ft sphere, damage: 8d8, type: necrotic}]}
  Disintegrate:
    spell: 6
    upcast: 3d6
    attacks: [{save: dex, dc: $dc, range: 60, needs_sight: true, damage: 10d6+40, type: force, effects: [{kills: true, when: target down}]}]
  Globe of Invulnerability:
    spell: 6
    concentration: true
    self_only: true
    effects: [{immune_to_spells: 5, rounds: 10}]
    assumes: it shelters only the caster, nobody steps inside to cast, and a spell counts at the level of its slot
  Harm:
    spell: 6
    attacks: [{save: con, dc: $dc, range: 60, half: true, needs_sight: true, damage: 14d6, type: necrotic, effects: [{drains_hp: true, when: target standing}]}]
    assumes: it can drop its target
    2024: {assumes: null}
  Heal: {spell: 6, range: 60, heal: 70, upcast: {heal: 10}, effects: [{cures: [blinded, deafened]}], 2024: {effects: [{cures: [blinded]}, {cures: [poisoned]}]}}
  True Seeing: {spell: 6, precast: true, self_only: true, effects: [{grants: truesight, lingers: short rest}]}
  Finger of Death:
    spell: 7
    attacks: [{save: con, dc: $dc, range: 60, half: true, needs_sight: true, damage: 7d8+30, type: necrotic}]
    assumes: no zombie rises from those that it kills
  Fire Storm: {spell: 7, attacks: [{save: dex, dc: $dc, range: 150, half: true, targets: 10, targets_within: 50, damage: 7d10, type: fire}]}
  Plane Shift:
    spell: 7
    attacks: [{to_hit: $to_hit, range: melee, effects: [{grants: gone, save: cha, dc: $dc}]}]
    2024: null
  Dominate Monster: {spell: 8, concentration: true, attacks: [{save: wis, dc: $dc, range: 60, resisted: true, needs_sight: true, effects: [{conditions: charmed, grants: dominated, save_ends: damaged}]}]}
  Holy Aura:
    spell: 8
    concentration: true
    targets: 10
    range: 30
    effects: [{grants: guarded, save_advantage: [str, dex, con, int, wis, cha], rounds: 10}]
    assumes: it blinds nobody
  Power Word Stun:
    spell: 8
    attacks: [{hit_chance: 100%, crit_range: none, range: 60, needs_sight: true, effects: [{conditions: stunned, max_hp: 150, save_ends: true, save: con, dc: $dc, no_first_save: true}]}]
  Sunburst:
    spell: 8
    attacks: [{save: con, dc: $dc, range: 150, half: true, area: 60 ft sphere, damage: 12d6, type: radiant, effects: [{conditions: blinded, rounds: 10, save_ends: true}]}]
    assumes: undead and oozes save as others do
    2024: {assumes: null}
  Foresight: {spell: 9, precast: true, range: 5, effects: [{grants: [advantage, guarded, quick], save_advantage: [str, dex, con, int, wis, cha]}]}
  Mass Heal: {spell: 9, range: 60, heal: 700, divided: 100%, targets: 10, effects: [{cures: [blinded]}], 2024: {effects: [{cures: [blinded]}, {cures: [poisoned]}]}}
  Meteor Swarm: {spell: 9, attacks: [{save: dex, dc: $dc, range: 5280, half: true, area: 40 ft sphere, damage: 20d6, type: fire, extra: [20d6 bludgeoning]}], assumes: one sphere is enough}
  Power Word Kill:
    spell: 9
    attacks: [&die {hit_chance: 100%, crit_range: none, range: 60, needs_sight: true, effects: [{kills: true, max_hp: 100}]}]
    2024:
      attacks: [{<<: *die, otherwise: {hit_chance: 100%, crit_range: none, range: 60, needs_sight: true, damage: 12d12, type: psychic}}]

# Those that are of no use in a fight as we play it. Any spell in neither list is left out.
idle:
  outside a fight: [
    Alarm, Animal Friendship, Animal Messenger, Animate Dead, Arcane Eye, Arcane Lock, Augury,
    Clairvoyance, Commune, Commune with Nature, Comprehend Languages, Conjure Elemental,
    Control Weather, Create Food and Water, Create Undead, Creation, Detect Evil and Good,
    Detect Magic, Detect Poison and Disease, Detect Thoughts, Divination, Dream, Find Familiar,
    Geas, Goodberry, Guidance, Heroes' Feast, Identify, Legend Lore, Locate Creature, Locate Object,
    Mending, Message, Modify Memory, Nondetection, Prayer of Healing, Purify Food and Drink,
    Raise Dead, Remove Curse, Resurrection, Scrying, Sending, Spare the Dying, Speak with Animals,
    Speak with Dead, Speak with Plants, Tongues, Unseen Servant, Wind Walk, Zone of Truth,
    Contact Other Plane, Gentle Repose, Glyph of Warding, Guards and Wards, Hallow, Illusory Script,
    Magic Circle, Phantom Steed, Teleportation Circle]
  a way out of the fight: [Gaseous Form, Plane Shift, Teleport, Word of Recall]
  walls, ice or other terrain: [Feather Fall, Jump, Spider Climb]
  senses and stealth: [
    Alter Self, Darkvision, Disguise Self, Major Image, Minor Illusion, Pass without Trace,
    Hallucinatory Terrain, Project Image, Seeming, Silent Image]
  light, water or objects: [
    Control Water, Dancing Lights, Druidcraft, Elementalism, Knock, Light, Mage Hand,
    Prestidigitation, Thaumaturgy, Water Breathing, Water Walk, Continual Flame,
    Create or Destroy Water]
  another shape, which is no stronger: [Shapechange]
  against what nobody here can do: [Calm Emotions, Dispel Evil and Good]
  already counted: [Shillelagh]
