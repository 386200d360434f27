# A human fighter. docs/heroes.md explains this format, and how to use a changed copy.
name: Fighter
usual_subclass: Champion
hit_die: 10
saves: [str, con]
scores:
  str: {from 1: 16, from 4: 18, from 6: 20}
  dex: {from 1: 14, from 19: 16}
  con: {from 1: 14, from 8: 16, from 12: 18, from 14: 20}
  int: 8
  wis: {from 1: 12, from 16: 14}
  cha: 10
feats: [{2024: Savage Attacker}, {2014: Dueling, 2024: Defense}]
improvements: [4, 6, 8, 12, 14, 16, 19]
armour: {from 1: chain mail, from 5: splint, from 11: plate}
shield: {2014: true}
weapon: {2014: longsword, 2024: greatsword}
backup: javelin
attacks: {from 1: 1, from 5: 2, from 11: 3, from 20: 4}
features:
  Weapon Mastery: {level: {2024: 1}, weapon: {mastery: true}}
  Second Wind:
    level: 1
    action:
      bonus: true
      self_only: true
      heal: 1d10+$level
      uses: {2014: 1, 2024: {from 1: 2, from 4: 3, from 10: 4}}
    recovery: {amount: 1}
  Action Surge:
    level: 2
    action: {extra: true, uses: {from 2: 1, from 17: 2}, attacks: $attack_action, any_action: {2014: true}}
    recovery: {when: short rest}
  Indomitable:
    level: 9
    reaction: {when: own save, rerolls: {2014: 0, 2024: $level}, uses: {from 9: 1, from 13: 2, from 17: 3}}
  Heroic Inspiration: {level: {2024: 1}, reaction: {when: own save, rerolls: 0, uses: 1}}
  Studied Attacks:
    level: {2024: 13}
    reaction:
      when: miss
      effects: [{grants: advantage, against_target: true, ends: attacks, until: end of its next turn}]
