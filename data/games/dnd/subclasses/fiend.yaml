# The Fiend. docs/heroes.md explains this format.
name: Fiend
class: warlock
spells:
  3: [Burning Hands, Scorching Ray]
  5: [Fireball]
features:
  Dark One's Blessing: {level: {2014: 1, 2024: 3}, fields: {temp_hp_per_kill: $(cha + level min 1)}, simplified: {2024: only for its own kills}}
  Dark One's Own Luck:
    level: 6
    reaction: {when: own save, die: 1d10, uses: {2014: 1, 2024: $(cha min 1)}}
    recovery: {2014: {when: short rest}}
  Fiendish Resilience: {level: 10, fields: {resistances: {2014: nonmagical slashing, 2024: slashing}}}
  Hurl Through Hell:
    level: 14
    smite:
      uses: 1
      melee_only: false
      damage:
        - {damage: {2014: 10d10, 2024: 8d10}, type: psychic, never: fiend, save: {2024: cha}, dc: {2024: $dc}}
    simplified: only its damage, at once
