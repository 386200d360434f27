# A human Thief with two blades. docs/heroes.md explains this format, and how to use a changed copy.
name: Rogue
subclass: Thief
hit_die: 8
saves: {from 1: [dex, int], from 15: {2014: [dex, int, wis], 2024: [dex, int, wis, cha]}} # Slippery Mind
scores:
  str: 8
  dex: {from 1: 16, from 4: 18, from 8: 20}
  con: {from 1: 14, from 10: 16, from 12: 18, from 16: 20}
  int: 12
  wis: {from 1: 14, from 19: 16}
  cha: 10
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
  Alert: {level: {2024: 1}, plus: {initiative: $prof}}
  Heroic Inspiration: {level: {2024: 1}, reaction: {when: own save, rerolls: 0, uses: 1}}
  Cunning Action: {level: 2, action: {bonus: true, moves: $speed}, simplified: there is nowhere to hide}
  Cunning Action, to Disengage: {level: 2, action: {bonus: true, disengages: true}}
  Steady Aim: {level: {2024: 3}, left_out: true}
  Uncanny Dodge: {level: 5, reaction: {halves: true}}
  Cunning Strike: {level: {2024: 5}, left_out: true}
  Evasion: {level: 7, trait: {grants: evasion}}
  Thief's Reflexes:
    level: 17
    action:
      extra: true
      uses: 1
      attacks:
        - {to_hit: $(prof + dex), damage: 1d6+$dex, type: piercing, finesse: true, when: first round,
           extra: [{damage: $(sneak_dice)d6, when: advantage or ally beside}]}
    recovery: {when: fight}
    simplified: the second turn is one shortsword attack, straight after the first
  Elusive: {level: 18, trait: {grants: elusive}}
  Stroke of Luck:
    level: 20
    reaction: {when: miss, die: 50, uses: 1}
    recovery: {when: short rest}
    simplified: it turns the first miss that is not a 1 into a hit
