# Draconic sorcery, from a red dragon. docs/heroes.md explains this format.
name: Draconic
class: sorcerer
unarmoured: {2014: $(13 + dex), 2024: {from 3: $(10 + dex + cha)}} # Draconic Resilience
table:
  fire_bonus: {from 6: $cha}
features:
  Draconic Resilience: {level: {2014: 1, 2024: 3}, plus: {hp: $level}}
  Elemental Affinity:
    level: 6
    boost: {to: fire, damage: $cha}
    fields: {2024: {resistances: fire}}
    simplified: {2014: without its resistance}
  Dragon Wings: {level: 14, fields: {speed: {fly: {2014: 30, 2024: 60}}}, simplified: they are out before the fight}
  Draconic Presence: {level: {2014: 18}, left_out: true}
  Dragon Companion: {level: {2024: 18}, left_out: true}
