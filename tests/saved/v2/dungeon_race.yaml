# tabletop-odds run dungeon_race -f <this file>
monsters: null
treasures: null
seats: [rogue, wizard]
gold_to_win: {rogue: 10000, cleric: 10000, fighter: 20000, wizard: 30000}
games: 1000
seed: 1
