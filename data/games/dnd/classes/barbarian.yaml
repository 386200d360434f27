# A human barbarian. docs/heroes.md explains this format, and how to use a changed copy.
name: Barbarian
usual_subclass: Berserker
hit_die: 12
saves: [str, con]
scores:
  str: {from 1: 16, from 4: 18, from 8: 20}
  dex: 14
  con: {from 1: 16, from 12: 18, from 16: 20}
  int: 8
  wis: {from 1: 10, from 19: 12}
  cha: 8
feats: [{2024: Savage Attacker}]
requires: str
raises: {from 20: {str: 4, con: 4}} # Primal Champion
up_to: {2014: 24, 2024: 25}
armour: {from 1: none, from 5: breastplate, from 11: half plate, from 16: none}
unarmoured: $(10 + dex + con)
weapon: greataxe
backup: javelin
attacks: {from 1: 1, from 5: 2}
table:
  rage_damage: {from 1: 2, from 9: 3, from 16: 4}
  rage_immunities: ""
features:
  Rage:
    level: 1
    wearing: no heavy armour
    action:
      bonus: true
      self_only: true
      uses: {from 1: 2, from 3: 3, from 6: 4, from 12: 5, from 17: 6, from 20: {2014: null, 2024: 6}}
      effects:
        - resistances: [bludgeoning, piercing, slashing]
          bonus_damage: {damage: $rage_damage, when: {2014: melee by strength, 2024: by strength}}
          save_advantage: str
          grants: no spells
          rounds: {2014: 10, 2024: 100}
          # Persistent Rage and Relentless Rage
          ends: {from 1: {2014: [idle, unconscious], 2024: [idle, incapacitated]}, from 15: unconscious}
          condition_immunities: $rage_immunities
          holds_on: {from 11: {2014: 1, 2024: $(2 * level)}}
    recovery: {2024: {amount: 1}}
  Persistent Rage: {level: {2024: 15}, wearing: no heavy armour, recovery: {restores: Rage, when: fight, once: true}}
  Weapon Mastery: {level: {2024: 1}, weapon: {mastery: true}}
  Heroic Inspiration: {level: {2024: 1}, reaction: {when: own save, rerolls: 0, uses: 1}}
  Danger Sense: {level: 2, trait: {save_advantage: dex, while_able: true}}
  Reckless Attack:
    level: 2
    needs: melee
    action:
      extra: true
      self_only: true
      effects: [{grants: [strength advantage, exposed], until: start of its next turn}]
  Fast Movement: {level: 5, wearing: no heavy armour, plus: {speed: 10}}
  Feral Instinct: {level: 7, trait: {grants: quick}, simplified: {2014: it can still be surprised}}
  Brutal Critical: {level: {2014: 9}, weapon: {only: melee, crit_dice: {from 9: 1, from 13: 2, from 17: 3}}}
  Brutal Strike: {level: {2024: 9}, left_out: true}
  Indomitable Might: {level: 18, left_out: true}
