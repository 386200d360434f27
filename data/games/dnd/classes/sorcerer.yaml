# A human sorcerer. docs/heroes.md explains this format, and how to use a changed copy.
name: Sorcerer
usual_subclass: Draconic
hit_die: 6
saves: [con, cha]
scores:
  str: 8
  dex: {from 1: 14, from 16: 16}
  con: {from 1: 14, from 12: 16, from 19: 18}
  int: 10
  wis: 12
  cha: {from 1: 16, from 4: 18, from 8: 20}
feats: [{2024: Alert}]
requires: cha
backup: light crossbow
rank: back
casts_with: cha
slots: full
spells:
  1: [Fire Bolt, Ray of Frost, Burning Hands, Shield]
  2: [Magic Missile, {2024: Mage Armor}]
  3: [Scorching Ray]
  4: [Hold Person]
  5: [Fireball]
  6: [Counterspell]
  7: [Ice Storm]
  9: [Cone of Cold]
  10: [Hold Monster]
  11: [Chain Lightning]
  13: [Disintegrate]
  15: [Sunburst]
  17: [Meteor Swarm]
table:
  fire_bonus: 0
features:
  Innate Sorcery:
    level: {2024: 1}
    for_its_spells: true
    action: {bonus: true, self_only: true, uses: 2, effects: [{grants: advantage, rounds: 10}]}
    simplified: without its +1 to the save DC
  Heroic Inspiration: {level: {2024: 1}, reaction: {when: own save, rerolls: 0, uses: 1}}
  Quickened Spell:
    level: {2014: 3, 2024: 2}
    slots: {sorcery points: $level}
    action:
      bonus: true
      uses: sorcery points
      spends: 2
      attacks:
        - {name: Fire Bolt, spell: cantrip, to_hit: $(prof + cha + spell_attack), range: 120, type: fire,
           damage: $(cantrip_dice)d10+$fire_bonus}
    simplified: every sorcery point goes on quickening its spell, to cast Fire Bolt as well
  Sorcery Incarnate: {level: {2024: 7}, left_out: true}
  Arcane Apotheosis: {level: {2024: 20}, left_out: true}
  Sorcerous Restoration:
    level: {2014: 20, 2024: 5}
    recovery: {restores: sorcery points, amount: {2014: 4, 2024: $half_level}, once: {2024: true}}
