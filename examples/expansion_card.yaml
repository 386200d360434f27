# tabletop-odds run lnoe_weapons -f examples/expansion_card.yaml
# I invented a fence post: two more dice, but it usually snaps. Is it better than the bat?
cards:
  - {name: fence post, dice: 2, breaks_on: 4}
loadouts: [bare, baseball bat, fence post]
objective: kill
zombie_card: braaains
zombies: 3
