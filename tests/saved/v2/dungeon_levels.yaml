# tabletop-odds run dungeon_levels -f <this file>
monsters: null
treasures: null
gold_fraction: 0.25
gold_to_win: {rogue: 10000, cleric: 10000, fighter: 20000, wizard: 30000}
source: cards
