# tabletop-odds run dnd_duel -f <this file>
first:
  name: Rogue
  hp: 38
  ac: 16
  attacks:
  - {damage: 1d6+4, type: piercing, name: shortsword, to_hit: 7, advantage: true}
  - {damage: 1d4, type: piercing, name: dagger, to_hit: 7}
  once_per_turn: {damage: 3d6}
second:
  name: Veteran
  hp: 58
  ac: 17
  attacks:
  - {damage: 1d8+3, type: slashing, name: longsword, count: 2, to_hit: 5}
  - {damage: 1d6+3, type: piercing, name: shortsword, to_hit: 5}
