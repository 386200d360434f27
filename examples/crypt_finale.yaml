# tabletop-odds run dnd_finder -f examples/crypt_finale.yaml
# What undead can end tonight's session, so that a hero probably drops and the campaign goes on?
party: our_party.csv
someone_drops: 60%
max_wipe: 5%
types: undead
challenge: 1/4-8
how_many: 4
