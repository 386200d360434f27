# A human of the Circle of the Land: mountains in 2014, and arid land in 2024.
# docs/heroes.md explains this format, and how to use a changed copy.
name: Druid
subclass: Land
hit_die: 8
saves: [int, wis]
scores:
  str: 8
  dex: {from 1: 14, from 19: 16}
  con: {from 1: 14, from 12: 16, from 16: 18}
  int: 12
  wis: {from 1: 16, from 4: 18, from 8: 20}
  cha: 10
armour: {from 1: leather, from 2: {2014: hide, 2024: scale mail}, from 11: {2014: hide, 2024: half plate}} # In 2024, as a Warden
shield: true
backup: sling
rank: back
casts_with: wis
slots: full
spells:
  1: [Produce Flame, Poison Spray, Cure Wounds, Entangle, Healing Word, Thunderwave]
  3: [Moonbeam, Hold Person, {2024: Burning Hands}, {2024: Fire Bolt}]
  5: [Call Lightning, {2014: Lightning Bolt, 2024: Fireball}]
  7: [Blight, Ice Storm]
  9: [Insect Plague, Mass Cure Wounds]
  11: [Heal]
  13: [Fire Storm]
  15: [Sunburst]
  17: [Foresight]
features:
  Alert: {level: {2024: 1}, plus: {initiative: $prof}}
  Heroic Inspiration: {level: {2024: 1}, reaction: {when: own save, rerolls: 0, uses: 1}}
  Wild Shape: {level: 2, left_out: true}
  Land's Aid:
    level: {2024: 3}
    action:
      uses: {from 3: 2, from 6: 3, from 17: 4}
      attacks:
        - {save: con, dc: $dc, half: true, range: 60, area: 10 ft sphere, friendly_fire: false, type: necrotic,
           damage: {from 3: 2d6, from 10: 3d6, from 14: 4d6}}
    recovery: {amount: 1}
    simplified: without its healing
  Evergreen Wild Shape: {level: {2024: 20}, recovery: {restores: Land's Aid, when: fight, up_to: 1}}
  Natural Recovery:
    level: {2014: 2, 2024: 6}
    casts: {2024: {spell: Fireball, uses: 1}}
    recovery: {restores: spell slots, amount: $half_level_up, once: true}
  Potent Spellcasting: {level: {2024: 7}, boost: {to: cantrips, damage: $wis}}
  Nature's Ward:
    level: 10
    fields: {condition_immunities: poisoned, immunities: {2014: poison}, resistances: {2024: fire}}
    simplified: {2014: only against poison}
  Nature's Sanctuary: {level: 14, left_out: true}
