# The Path of the Berserker. docs/heroes.md explains this format.
name: Berserker
class: barbarian
table:
  rage_immunities: {from 6: "charmed, frightened"} # Mindless Rage
features:
  Frenzy:
    level: 3
    needs: melee
    wearing: no heavy armour
    action: {2014: {bonus: true, during: Rage, attacks: $one_attack}}
    smite: {2024: {during: Rage, once_per_turn: true, melee_only: $may_shoot, damage: [{damage: $(rage_damage)d6, when: advantage in its turn}]}}
    simplified: {2014: without the exhaustion that follows it, 2024: any advantage counts as reckless}
  Retaliation: {level: {2014: 14, 2024: 10}, needs: melee, reaction: {when: damaged, attacks: $one_attack}}
  Intimidating Presence:
    level: {2014: 10, 2024: 14}
    left_out: {2014: true}
    action:
      2024:
        bonus: true
        uses: 1
        attacks:
          - {save: wis, dc: $(8 + prof + str), area: 30 ft emanation, friendly_fire: false,
             effects: [{conditions: frightened, rounds: 10, save_ends: true}]}
