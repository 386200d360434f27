# A human ranger with a bow. docs/heroes.md explains this format, and how to use a changed copy.
name: Ranger
usual_subclass: Hunter
hit_die: 10
saves: [str, dex]
scores:
  str: 12
  dex: {from 1: 16, from 4: 18, from 8: 20}
  con: {from 1: 14, from 19: 16}
  int: 10
  wis: {from 1: 14, from 12: 16, from 16: 18}
  cha: 8
feats: [{2024: Alert}, {from 2: Archery}]
requires: [dex, wis]
armour: {2014: {from 1: scale mail, from 4: studded leather}, 2024: studded leather}
weapon: longbow
backup: shortsword
attacks: {from 1: 1, from 5: 2}
casts_with: wis
slots: {2014: {from 2: half}, 2024: half}
spells:
  1: [Hunter's Mark, Cure Wounds]
  5: [Lesser Restoration]
features:
  Favored Enemy:
    level: {2024: 1}
    casts: {spell: Hunter's Mark, uses: {from 1: 2, from 5: 3, from 9: 4, from 13: 5, from 17: 6}}
  Weapon Mastery: {level: {2024: 1}, weapon: {mastery: true}}
  Heroic Inspiration: {level: {2024: 1}, reaction: {when: own save, rerolls: 0, uses: 1}}
  Roving: {level: {2024: 6}, wearing: no heavy armour, plus: {speed: 10}}
  Tireless:
    level: {2024: 10}
    action: {precast: true, self_only: true, uses: $(wis min 1), effects: [{temp_hp: 1d8+$wis}]}
    simplified: a short rest removes no exhaustion
  Relentless Hunter:
    level: {2024: 13}
    trait: {save_advantage: concentration}
    simplified: advantage to keep concentrating
  Nature's Veil:
    level: {2024: 14}
    action: {bonus: true, self_only: true, uses: $(wis min 1), effects: [{conditions: invisible, until: end of its next turn}]}
  Precise Hunter: {level: {2024: 17}, boost: {to: Hunter's Mark, effect: {grants: advantage}}}
  Feral Senses: {level: 18, trait: {grants: blindsight}}
  Foe Slayer:
    level: 20
    left_out: {2014: true}
    boost: {2024: {to: Hunter's Mark, effect: {bonus_damage: 1d10 force}}}
