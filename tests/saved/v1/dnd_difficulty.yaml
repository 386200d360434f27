# tabletop-odds run dnd_difficulty -f <this file>
levels: [3, 4, 5]
party_size: 4
fights: 2000
seed: 1
monster:
  name: Troll
  hp: 84
  ac: 15
  initiative: 1
  saves: {str: 4, dex: 1, con: 5, int: -2, wis: -1, cha: -2}
  attacks:
  - {damage: 1d6+4, type: piercing, name: Bite, to_hit: 7}
  - {damage: 2d6+4, type: slashing, name: Claw, count: 2, to_hit: 7}
  regeneration: 10
  regeneration_stopped_by: [acid, fire]
  xp: 1800
  left_out: [Regeneration from 0 hit points]
  unused: [Keen Smell]
