# A human wizard. docs/heroes.md explains this format, and how to use a changed copy.
name: Wizard
usual_subclass: Evoker
hit_die: 6
saves: [int, wis]
scores:
  str: 8
  dex: {from 1: 14, from 16: 16}
  con: {from 1: 14, from 12: 16, from 19: 18}
  int: {from 1: 16, from 4: 18, from 8: 20}
  wis: 12
  cha: 10
feats: [{2024: Alert}]
requires: int
backup: light crossbow
rank: back
casts_with: int
slots: full
spells:
  1: [Fire Bolt, Ray of Frost, Mage Armor, Magic Missile, Shield, {from 1: Sleep, from 5: null}]
  2: [{from 2: Burning Hands, from 7: null}]
  3: [Scorching Ray]
  4: [{from 4: Web, from 5: null}]
  5: [Fireball, Counterspell, Hypnotic Pattern]
  6: [Lightning Bolt]
  7: [Ice Storm]
  9: [Cone of Cold, Hold Monster]
  11: [Chain Lightning, Disintegrate]
  13: [Finger of Death]
  15: [Sunburst]
  17: [Meteor Swarm]
features:
  Heroic Inspiration: {level: {2024: 1}, reaction: {when: own save, rerolls: 0, uses: 1}}
  Arcane Recovery: {level: 1, recovery: {restores: spell slots, amount: $half_level_up, once: true}}
  Spell Mastery: {level: 18, casts: [{spell: {2014: Shield, 2024: Magic Missile}}, {spell: Scorching Ray}]}
  Signature Spells:
    level: 20
    casts: [{spell: Fireball, uses: 1}, {spell: Lightning Bolt, uses: 1}]
    recovery: {when: short rest}
