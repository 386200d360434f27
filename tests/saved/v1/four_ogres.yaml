# tabletop-odds run dnd_encounter -f tests/saved/v1/four_ogres.yaml
# I keep my party in a spreadsheet. Can they take four ogres?
party: party.csv
monsters:
  - {srd: ogre, count: 4}
