# tabletop-odds run dnd_day -f examples/crypt_day.yaml
# We stopped halfway down the crypt. Can my party finish it tonight, or should they rest again?
party: our_party.csv
hp_left: 80%
resources_left: 70%
day:
  - {name: The ossuary, monsters: "6 skeletons, minotaur skeleton"}
  - {name: Ambush on the stair, monsters: 4 ghouls, surprised: party}
  - short rest
  - {name: The flooded vault, monsters: "mire_hag.txt, 3 zombies"}
  - {name: The barrow king, monsters: "2 wights, 4 skeletons"}
levels: none
