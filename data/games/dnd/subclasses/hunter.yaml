# The Hunter. docs/heroes.md explains this format.
name: Hunter
class: ranger
features:
  Colossus Slayer: {level: 3, fields: {once_per_turn: {damage: 1d8, when: target hurt}}}
  Steel Will: {level: {2014: 7}, trait: {save_advantage: frightened}}
  Multiattack Defense: {level: {2024: 7}, left_out: true}
  Volley: {level: {2014: 11}, left_out: true}
  Superior Hunter's Prey: {level: {2024: 11}, left_out: true}
  Evasion: {level: {2014: 15}, trait: {grants: evasion}}
  Superior Hunter's Defense:
    level: {2024: 15}
    reaction: {halves: true}
    simplified: it halves one attack
