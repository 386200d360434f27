# The Oath of Devotion. docs/heroes.md explains this format.
name: Devotion
class: paladin
spells:
  17: [Flame Strike]
features:
  Sacred Weapon:
    level: 3
    needs: {2024: melee}
    action:
      uses: channel divinity
      extra: {2024: true}
      self_only: true
      effects: [{to_hit: $(cha min 1), to_hit_when: {2014: weapon, 2024: melee}, rounds: {2014: 10, 2024: 100}, ends: {2014: unconscious}}]
    weapon: {2014: {only: melee, fields: {magical: true}}}
    simplified: {2014: the weapon counts as magical from the start, 2024: it adds only to the attack roll}
  Turn the Unholy:
    level: {2014: 3}
    action:
      uses: channel divinity
      attacks:
        - {save: wis, dc: $dc, turning: true, magical: true, only: [undead, fiend], area: 30 ft emanation,
           effects: [{name: turning, conditions: incapacitated, rounds: 10, ends: damaged}]}
  Aura of Devotion: {level: 7, trait: {condition_immunities: charmed, allies_within: $aura, while_able: {2024: true}}}
  Purity of Spirit: {level: {2014: 15}, left_out: true}
  Smite of Protection: {level: {2024: 15}, left_out: true}
  Holy Nimbus:
    level: 20
    action:
      uses: 1
      bonus: {2024: true}
      self_only: true
      effects: [{aura: {radius: 30, damage: {2014: 10, 2024: $(cha + prof)}, type: radiant}, rounds: {2014: 10, 2024: 100}}]
    simplified: only its damage
