# A human rogue with two blades. docs/heroes.md explains this format, and how to use a changed copy.
name: Rogue
usual_subclass: Thief
hit_die: 8
saves: [dex, int]
scores:
  str: 8
  dex: {from 1: 16, from 4: 18, from 8: 20}
  con: {from 1: 14, from 10: 16, from 12: 18, from 16: 20}
  int: 12
  wis: {from 1: 14, from 19: 16}
  cha: 10
feats: [{2024: Alert}]
requires: dex
improvements: [4, 8, 10, 12, 16, 19]
armour: {from 1: leather, from 3: studded leather}
weapon: shortsword
off_hand: {2014: shortsword, 2024: scimitar}
backup: shortbow
table:
  sneak_dice: {from 1: 1, from 3: 2, from 5: 3, from 7: 4, from 9: 5, from 11: 6, from 13: 7, from 15: 8, from 17: 9, from 19: 10}
features:
  Sneak Attack:
    level: 1
    needs: finesse or ranged
    fields: {once_per_turn: {damage: $(sneak_dice)d6, when: advantage or ally beside}}
  Weapon Mastery: {level: {2024: 1}, weapon: {mastery: true}}
  Heroic Inspiration: {level: {2024: 1}, reaction: {when: own save, rerolls: 0, uses: 1}}
  Cunning Action: {level: 2, action: {bonus: true, moves: $speed}, simplified: there is nowhere to hide}
  Cunning Action, to Disengage: {level: 2, action: {bonus: true, disengages: true}}
  Steady Aim: {level: {2024: 3}, left_out: true}
  Uncanny Dodge: {level: 5, reaction: {halves: true}}
  Cunning Strike: {level: {2024: 5}, left_out: true}
  Evasion: {level: 7, trait: {grants: evasion}}
  Slippery Mind: {level: 15, proficient: {2014: wis, 2024: [wis, cha]}}
  Elusive: {level: 18, trait: {grants: elusive}}
  Stroke of Luck:
    level: 20
    reaction: {when: miss, die: 50, uses: 1}
    recovery: {when: short rest}
    simplified: it turns the first miss that is not a 1 into a hit
