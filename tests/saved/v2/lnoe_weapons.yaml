# tabletop-odds run lnoe_weapons -f <this file>
loadouts: [bare, pitchfork]
health: 2
zombies: 2
turn: hero
zombie_card: none
cards: []
zombie_dice: [1, 2]
hero_dice: [2, 3]
objective: survive
