# tabletop-odds run dnd_encounter -f examples/green_dragon.yaml
# Will a young green dragon, who picks on the weakest, kill any of four level 5 heroes?
party: data/games/dnd/adventurers.yaml
monsters: young green dragon
targeting: {monsters: weakest}
