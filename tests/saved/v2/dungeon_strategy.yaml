# tabletop-odds run dungeon_strategy -f <this file>
monsters: null
treasures: null
heroes: [cleric]
players: [2, 3, 4, 5, 6, 7, 8]
games: 1000
seed: 1
plan: {}
gold_to_win: {rogue: 10000, cleric: 10000, fighter: 20000, wizard: 30000}
gold: 3000
sword: null
spells: null
