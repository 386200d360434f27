# The Circle of the Land: mountains in 2014, and arid land in 2024. docs/heroes.md explains this format.
name: Land
class: druid
spells:
  3: [{2024: Burning Hands}, {2024: Fire Bolt}]
  5: [{2014: Lightning Bolt, 2024: Fireball}]
features:
  Land's Aid:
    level: {2024: 3}
    action:
      uses: wild shape
      attacks:
        - {save: con, dc: $dc, half: true, range: 60, area: 10 ft sphere, friendly_fire: false, type: necrotic, magical: true,
           damage: {from 3: 2d6, from 10: 3d6, from 14: 4d6}}
    simplified: without its healing
  Natural Recovery:
    level: {2014: 2, 2024: 6}
    casts: {2024: {spell: Fireball, uses: 1}}
    recovery: {restores: spell slots, amount: $half_level_up, once: true}
  Nature's Ward:
    level: 10
    fields: {condition_immunities: poisoned, immunities: {2014: poison}, resistances: {2024: fire}}
    simplified: {2014: only against poison}
  Nature's Sanctuary: {level: 14, left_out: true}
