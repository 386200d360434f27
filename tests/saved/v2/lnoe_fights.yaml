# tabletop-odds run lnoe_fights -f <this file>
zombie_dice: [1, 2]
hero_dice: [2, 3, 4]
max_zombies: 4
