# tabletop-odds run lnoe_fights -f <this file>
zombie_dice: [1]
hero_dice: [1, 2]
max_zombies: 4
