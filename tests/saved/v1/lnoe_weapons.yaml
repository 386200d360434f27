# tabletop-odds run lnoe_weapons -f <this file>
loadouts: [bare, baseball bat, fence post]
zombie_dice: [1, 2]
hero_dice: [2, 3]
objective: kill
health: 2
zombies: 3
zombie_card: braaains
cards:
- {name: fence post, dice: 2, breaks_on: 4}
