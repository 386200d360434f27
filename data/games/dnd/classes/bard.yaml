# A human bard. docs/heroes.md explains this format, and how to use a changed copy.
name: Bard
usual_subclass: Lore
hit_die: 8
saves: [dex, cha]
scores:
  str: 8
  dex: {from 1: 14, from 12: 16, from 19: 18}
  con: {from 1: 14, from 16: 16}
  int: 10
  wis: 12
  cha: {from 1: 16, from 4: 18, from 8: 20}
feats: [{2024: Alert}]
requires: cha
armour: {from 1: leather, from 3: studded leather}
backup: light crossbow
rank: back
casts_with: cha
slots: full
spells: # With the Magical Secrets of levels 10, 14 and 18
  1: [Vicious Mockery, {2024: Starry Wisp}, Healing Word, Faerie Fire, Thunderwave, {2014: Sleep, 2024: Dissonant Whispers}]
  2: [Cure Wounds]
  3: [Shatter]
  4: [Hold Person]
  5: [Hypnotic Pattern]
  9: [Hold Monster, Mass Cure Wounds]
  10: [Cone of Cold]
  14: [Chain Lightning, Heal]
  15: [Power Word Stun]
  17: [Power Word Kill]
  18: [Meteor Swarm]
features:
  Light Crossbow:
    level: 1
    action: {attacks: [{to_hit: $(prof + dex), damage: 1d8+$dex, type: piercing, range: 80/320}]}
  Heroic Inspiration: {level: {2024: 1}, reaction: {when: own save, rerolls: 0, uses: 1}}
  Bardic Inspiration: {level: 1, left_out: true}
  Jack of All Trades: {level: {2014: 2}, plus: {initiative: {from 2: 1, from 9: 2, from 17: 3}}}
  Song of Rest: {level: {2014: 2}, fields: {rest_bonus: {from 2: 1d6, from 9: 1d8, from 13: 1d10, from 17: 1d12}}}
  Countercharm: {level: {2014: 6, 2024: 7}, left_out: true}
  Words of Creation: {level: {2024: 20}, left_out: true}
