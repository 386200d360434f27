# A human of the Oath of Devotion. docs/heroes.md explains this format, and how to use a changed copy.
name: Paladin
subclass: Devotion
hit_die: 10
saves: [wis, cha]
scores:
  str: {from 1: 16, from 4: 18, from 8: 20}
  dex: 10
  con: {from 1: 14, from 19: 16}
  int: 8
  wis: 8
  cha: {from 1: 16, from 12: 18, from 16: 20}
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
  17: [Flame Strike]
table:
  aura: {from 1: 10, from 18: 30}
features:
  Lay on Hands:
    level: 1
    slots: {healing touch: $(5 * level)}
    action: {bonus: {2024: true}, uses: healing touch, spends: &touch {from 1: 5, from 2: $(2 * level)}, heal: *touch, range: 5}
    simplified: in draws of a fixed size
  Weapon Mastery: {level: {2024: 1}, weapon: {mastery: true}}
  Savage Attacker: {level: {2024: 1}, weapon: {savage: true}, simplified: on the turn's first attack}
  Heroic Inspiration: {level: {2024: 1}, reaction: {when: own save, rerolls: 0, uses: 1}}
  Dueling: {level: 2, weapon: {only: one-handed, damage: 2}}
  Paladin's Smite:
    level: {2024: 2}
    smite:
      spell: 1
      uses: 1
      bonus: true
      damage: &radiance [2d8 radiant, {damage: 1d8, type: radiant, only: [undead, fiend]}]
  Divine Smite:
    level: 2
    smite: {spell: 1, upcast: 1d8, damage: *radiance, max_slot: {2014: 4}, bonus: {2024: true}}
  Channel Divinity:
    level: 3
    slots: {channel divinity: {2014: 1, 2024: {from 3: 2, from 11: 3}}}
    recovery: {amount: 1}
  Sacred Weapon:
    level: 3
    needs: {2024: melee}
    action:
      uses: channel divinity
      extra: {2024: true}
      self_only: true
      effects: [{to_hit: $(cha min 1), rounds: {2014: 10, 2024: 100}, ends: {2014: unconscious}}]
    simplified: it adds only to the attack roll
  Turn the Unholy:
    level: {2014: 3}
    action:
      uses: channel divinity
      attacks:
        - {save: wis, dc: $dc, turning: true, only: [undead, fiend], area: 30 ft emanation,
           effects: [{name: turning, conditions: incapacitated, rounds: 10, ends: damaged}]}
  Faithful Steed: {level: {2024: 5}, left_out: true}
  Aura of Protection: {level: 6, trait: {saves: $(cha min 1), allies_within: $aura, while_able: {2024: true}}}
  Aura of Devotion: {level: 7, trait: {condition_immunities: charmed, allies_within: $aura, while_able: {2024: true}}}
  Abjure Foes:
    level: {2024: 9}
    action:
      uses: channel divinity
      attacks:
        - {save: wis, dc: $dc, range: 60, targets: $(cha min 1), needs_sight: true,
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
  Purity of Spirit: {level: {2014: 15}, left_out: true}
  Smite of Protection: {level: {2024: 15}, left_out: true}
  Holy Nimbus:
    level: 20
    action:
      uses: 1
      bonus: {2024: true}
      self_only: true
      effects: [{aura: {radius: 30, damage: {2014: 10, 2024: $(cha + prof)}, type: radiant}, rounds: {2014: 10, 2024: 100}}]
    simplified: only its damage
