# tabletop-odds run dungeon_levels -f <this file>
monsters:
- {level: 1, name: Cellar Rat, copies: 4, rogue: 4, cleric: 4, fighter: 3}
- {level: 1, name: Net, kind: cage}
- {level: 2, name: Tomb Guard, copies: 3, rogue: 7, cleric: 5, fighter: 5}
- {level: 2, name: Cave Bear, copies: 2, rogue: 8, cleric: 8, fighter: 6}
- {level: 3, name: Barrow King, copies: 2, rogue: 10, cleric: 7, fighter: 8}
- {level: 3, name: Iron Statue, rogue: 13, cleric: 11, fighter: 9}
treasures:
- {level: 1, gp: 250, copies: 3}
- {level: 1, gp: 500, copies: 2}
- {level: 2, gp: 1000, copies: 3}
- {level: 2, gp: 1500, copies: 2}
- {level: 3, gp: 3000, copies: 2}
- {level: 3, gp: 5000}
gold_fraction: 0.5
gold_to_win: {rogue: 5000, cleric: 5000, fighter: 8000, wizard: 30000}
source: paper
