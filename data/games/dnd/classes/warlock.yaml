# A human warlock. docs/heroes.md explains this format, and how to use a changed copy.
name: Warlock
usual_subclass: Fiend
hit_die: 8
saves: [wis, cha]
scores:
  str: 8
  dex: {from 1: 14, from 16: 16}
  con: {from 1: 14, from 12: 16, from 19: 18}
  int: 10
  wis: 12
  cha: {from 1: 16, from 4: 18, from 8: 20}
feats: [{2024: Alert}]
requires: cha
armour: {from 1: leather, from 2: none}
unarmoured: {from 2: $(13 + dex)} # Armor of Shadows
backup: light crossbow
rank: back
casts_with: cha
spells:
  1: [Eldritch Blast, Hex, Hellish Rebuke] # Only the SRD 5.2 has Hex, but warlocks of 2014 cast it too.
  4: [Hold Person]
  6: [Counterspell]
  7: [Blight]
  9: [Hold Monster]
table:
  slot: {from 1: 1, from 3: 2, from 5: 3, from 7: 4, from 9: 5}
features:
  Pact Magic:
    level: 1
    slots: {level $slot: {from 1: 1, from 2: 2, from 11: 3, from 17: 4}}
    recovery: {restores: spell slots}
  Magical Cunning:
    level: {2024: 2}
    recovery: {restores: spell slots, when: fight, once: true, amount: {from 2: $slot, from 11: $(2 * slot), from 20: null}}
  Eldritch Master: {level: {2014: 20}, recovery: {restores: spell slots, when: fight, once: true}}
  Heroic Inspiration: {level: {2024: 1}, reaction: {when: own save, rerolls: 0, uses: 1}}
  Eldritch Mind: {level: {2024: 1}, trait: {save_advantage: concentration}}
  Agonizing Blast: {level: 2, boost: {to: Eldritch Blast, damage: $cha, every_hit: true}}
  Mystic Arcanum:
    level: 11
    casts:
      - {spell: Circle of Death, uses: 1}
      - from 13: {spell: Finger of Death, uses: 1}
      - from 15: {spell: Power Word Stun, uses: 1}
      - from 17: {spell: Foresight, uses: 1}
