# tabletop-odds run dungeon_strategy -f <this file>
monsters: null
treasures: null
heroes: [rogue, cleric]
players: [2]
games: 500
seed: 1
plan: {rogue: '3, 2; retry 9'}
gold_to_win: {rogue: 6000, cleric: 6000, fighter: 6000, wizard: 6000}
