# tabletop-odds run lnoe_fights -f examples/one_die_hero.yaml
# Our house rule takes a fight die from a wounded hero. How much worse is a crowd?
hero_dice: [1, 2]
zombie_dice: 1
max_zombies: 4
