# tabletop-odds run dnd_atlas -f <this file>
levels: [3, 4, 5, 6]
seed: 1
party:
- {class: paladin, potions: 1}
- {class: wizard}
edition: [2014, 2024]
monsters: [troll, ogre]
