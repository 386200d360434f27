# The Open Hand. docs/heroes.md explains this format.
name: Open Hand
class: monk
table:
  flurry_effects: {from 3: [{name: Open Hand Technique, conditions: prone, save: dex, dc: $(8 + prof + wis)}]}
features:
  Wholeness of Body:
    level: 6
    action:
      2014: {self_only: true, uses: 1, heal: $(3 * level)}
      2024: {self_only: true, bonus: true, uses: $(wis min 1), heal: $martial_die+$wis}
  Tranquility: {level: {2014: 11}, trait: {ward_dc: $(8 + prof + wis), ends: [attacks, acts], lingers: long rest}}
  Quivering Palm: {level: 17, left_out: true}
