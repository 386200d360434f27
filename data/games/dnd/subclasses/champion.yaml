# The Champion. docs/heroes.md explains this format.
name: Champion
class: fighter
feats: [{2014: {from 10: Defense}, 2024: {from 7: Great Weapon Fighting}}] # Additional Fighting Style
features:
  Improved Critical: {level: 3, weapon: {fields: {crit_range: {from 3: 19, from 15: 18}}}}
  Remarkable Athlete:
    level: {2014: 7, 2024: 3}
    plus: {2014: {initiative: {from 7: 2, from 13: 3}}}
    trait: {2024: {grants: quick}}
  Heroic Warrior: {level: {2024: 10}, reaction: {when: miss, rerolls: 0, recharge: 1}}
  Survivor:
    level: 18
    action: {extra: true, self_only: true, heal: $(5 + con), when_below: 50%}
    simplified: it heals at the end of the turn
  Defy Death: {level: {2024: 18}, left_out: true}
