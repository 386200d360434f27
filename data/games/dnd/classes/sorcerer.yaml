# A human with a red dragon's blood. docs/heroes.md explains this format, and how to use a changed copy.
name: Sorcerer
subclass: Draconic
hit_die: 6
saves: [con, cha]
scores:
  str: 8
  dex: {from 1: 14, from 16: 16}
  con: {from 1: 14, from 12: 16, from 19: 18}
  int: 10
  wis: 12
  cha: {from 1: 16, from 4: 18, from 8: 20}
unarmoured: {2014: $(13 + dex), 2024: {from 3: $(10 + dex + cha)}} # Draconic Resilience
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
  bolt_dice: {from 1: 1, from 5: 2, from 11: 3, from 17: 4}
features:
  Draconic Resilience: {level: {2014: 1, 2024: 3}, plus: {hp: $level}}
  Innate Sorcery:
    level: {2024: 1}
    action: {bonus: true, self_only: true, uses: 2, effects: [{grants: advantage, rounds: 10}]}
    simplified: without its +1 to the save DC
  Alert: {level: {2024: 1}, plus: {initiative: $prof}}
  Heroic Inspiration: {level: {2024: 1}, reaction: {when: own save, rerolls: 0, uses: 1}}
  Quickened Spell:
    level: {2014: 3, 2024: 2}
    slots: {sorcery points: $level}
    action:
      bonus: true
      uses: sorcery points
      spends: 2
      attacks:
        - {name: Fire Bolt, spell: cantrip, to_hit: $(prof + cha), range: 120, type: fire,
           damage: {from 1: $(bolt_dice)d10, from 6: $(bolt_dice)d10+$cha}}
    simplified: every sorcery point goes on an extra Fire Bolt
  Sorcerous Restoration:
    level: {2014: 20, 2024: 5}
    recovery: {restores: sorcery points, amount: {2014: 4, 2024: $half_level}, once: {2024: true}}
  Elemental Affinity:
    level: 6
    boost: {to: fire, damage: $cha}
    fields: {2024: {resistances: fire}}
    simplified: {2014: without its resistance}
  Dragon Wings: {level: 14, fields: {speed: {fly: {2014: 30, 2024: 60}}}, simplified: they are out before the fight}
  Draconic Presence: {level: {2014: 18}, left_out: true}
  Dragon Companion: {level: {2024: 18}, left_out: true}
