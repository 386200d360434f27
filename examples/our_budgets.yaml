# tabletop-odds run dnd_difficulty -f examples/our_budgets.yaml
# What do the official ratings mean for my own party?
party: our_party.csv
edition: 2014
