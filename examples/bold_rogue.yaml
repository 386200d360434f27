# tabletop-odds run dungeon_strategy -f examples/bold_rogue.yaml
# In our short game, should my rogue dive straight for level 3 when racing one cleric?
heroes: [rogue, cleric]
plan: {rogue: "3, 2; retry 9"}
gold_to_win: 6000
players: 2
games: 5000
