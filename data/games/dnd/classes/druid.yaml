# A human druid. docs/heroes.md explains this format, and how to use a changed copy.
name: Druid
usual_subclass: Land
hit_die: 8
saves: [int, wis]
scores:
  str: 8
  dex: {from 1: 14, from 19: 16}
  con: {from 1: 14, from 12: 16, from 16: 18}
  int: 12
  wis: {from 1: 16, from 4: 18, from 8: 20}
  cha: 10
feats: [{2024: Alert}]
requires: wis
armour: {from 1: leather, from 2: {2014: hide, 2024: scale mail}, from 11: {2014: hide, 2024: half plate}} # In 2024, as a Warden
shield: true
backup: sling
rank: back
casts_with: wis
slots: full
spells:
  1: [Produce Flame, Poison Spray, Cure Wounds, Entangle, Healing Word, Thunderwave]
  3: [Moonbeam, Hold Person]
  5: [Call Lightning]
  7: [Blight, Ice Storm]
  9: [Insect Plague, Mass Cure Wounds]
  11: [Heal]
  13: [Fire Storm]
  15: [Sunburst]
  17: [Foresight]
table:
  form: {from 2: wolf, from 4: black bear, from 8: brown bear}
features:
  Heroic Inspiration: {level: {2024: 1}, reaction: {when: own save, rerolls: 0, uses: 1}}
  Wild Shape:
    level: 2
    slots: {wild shape: {2014: {from 2: 2, from 20: 99}, 2024: {from 2: 2, from 6: 3, from 17: 4}}}
    action:
      uses: wild shape
      bonus: {2024: true}
      self_only: true
      effects: [{form: $form, temp_hp: {2024: $level}, ends: {2024: incapacitated}}]
    recovery: {amount: {2024: 1}}
    simplified: one beast, with only its own abilities
  Evergreen Wild Shape: {level: {2024: 20}, recovery: {restores: wild shape, when: fight, up_to: 1}}
  Potent Spellcasting: {level: {2024: 7}, for_its_spells: true, boost: {to: cantrips, damage: $wis}}
