# tabletop-odds run dnd_duel -f examples/rogue_or_veteran.yaml
# My level 5 rogue has the drop on a veteran soldier. Should she take the fight?
first:
  name: Rogue
  hp: 38
  ac: 16
  attacks:
    - {name: shortsword, to_hit: 7, damage: 1d6+4, type: piercing, advantage: true}
    - {name: dagger, to_hit: 7, damage: 1d4, type: piercing}
  once_per_turn: 3d6
second:
  name: Veteran
  hp: 58
  ac: 17
  attacks:
    - {name: longsword, count: 2, to_hit: 5, damage: 7 (1d8 + 3), type: slashing}
    - {name: shortsword, to_hit: 5, damage: 6 (1d6 + 3), type: piercing}
