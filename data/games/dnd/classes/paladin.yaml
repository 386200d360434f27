# A human paladin. docs/heroes.md explains this format, and how to use a changed copy.
name: Paladin
usual_subclass: Devotion
hit_die: 10
saves: [wis, cha]
scores:
  str: {from 1: 16, from 4: 18, from 8: 20}
  dex: 10
  con: {from 1: 14, from 19: 16}
  int: 8
  wis: 8
  cha: {from 1: 16, from 12: 18, from 16: 20}
feats: [{2024: Savage Attacker}, {from 2: Dueling}]
requires: [str, cha]
armour: {from 1: chain mail, from 5: splint, from 11: plate}
shield: true
weapon: longsword
backup: javelin
attacks: {from 1: 1, from 5: 2}
casts_with: cha
slots: {2014: {from 2: half}, 2024: half}
spells:
  1: [Bless, Cure Wounds]
  3: [Shield of Faith]
  5: [Lesser Restoration]
table:
  aura: {from 1: 10, from 18: 30}
features:
  Lay on Hands:
    level: 1
    slots: {healing touch: $(5 * level)}
    action: {bonus: {2024: true}, uses: healing touch, spends: &touch {from 1: 5, from 2: $(2 * level)}, heal: *touch, range: 5}
    simplified: in draws of a fixed size
  Weapon Mastery: {level: {2024: 1}, weapon: {mastery: true}}
  Heroic Inspiration: {level: {2024: 1}, reaction: {when: own save, rerolls: 0, uses: 1}}
  Paladin's Smite:
    level: {2024: 2}
    smite:
      spell: 1
      uses: 1
      bonus: true
      melee_only: $may_shoot # A thrown javelin is still a Melee weapon.
      damage: &radiance [2d8 radiant, {damage: 1d8, type: radiant, only: [undead, fiend]}]
  Divine Smite:
    level: 2
    smite: {spell: 1, upcast: 1d8, damage: *radiance, max_slot: {2014: 4}, bonus: {2024: true}, melee_only: {2024: $may_shoot}}
  Channel Divinity:
    level: 3
    slots: {channel divinity: {2014: 1, 2024: {from 3: 2, from 11: 3}}}
    recovery: {amount: 1}
  Faithful Steed: {level: {2024: 5}, left_out: true}
  Aura of Protection: {level: 6, trait: {saves: $(cha min 1), allies_within: $aura, while_able: {2024: true}}}
  Abjure Foes:
    level: {2024: 9}
    action:
      uses: channel divinity
      attacks:
        - {save: wis, dc: $dc, range: 60, targets: $(cha min 1), needs_sight: true, magical: true,
           effects: [{conditions: frightened, grants: no bonus actions, rounds: 10, ends: damaged}]}
  Aura of Courage: {level: 10, trait: {condition_immunities: frightened, allies_within: $aura, while_able: {2024: true}}}
  Radiant Strikes: {level: 11, weapon: {only: melee, fields: {extra: [1d8 radiant]}}} # Improved Divine Smite in 2014
  Cleansing Touch: {level: {2014: 14}, action: {uses: $(cha min 1), range: 5, effects: [{dispels: 50}]}}
  Restoring Touch:
    level: {2024: 14}
    action:
      bonus: true
      uses: healing touch
      spends: 5
      range: 5
      effects: [{cures: [blinded, charmed, frightened, paralyzed, poisoned, stunned]}]
