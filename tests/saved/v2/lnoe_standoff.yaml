# tabletop-odds run lnoe_standoff -f <this file>
loadouts: [bare, baseball bat, chainsaw, crowbar, meat cleaver, pitchfork, welding
    torch, revolver, pump shotgun, heroic resolve, baseball bat+meat cleaver, chainsaw+crowbar]
health: 3
zombies: 2
turn: hero
zombie_card: none
cards: []
loadout: crowbar
full_health: null
wound_worth: 1.0
life_worth: 7.5
