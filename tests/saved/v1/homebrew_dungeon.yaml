# tabletop-odds run dungeon_levels -f tests/saved/v1/homebrew_dungeon.yaml
# I made a three-level deck for a short game. Is the bottom level worth the risk?
monsters: homebrew_monsters.csv
treasures: homebrew_treasures.csv
gold_to_win: {rogue: 5000, cleric: 5000, fighter: 8000}
