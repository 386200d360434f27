# tabletop-odds run dnd_difficulty -f <this file>
levels: [3]
seed: 1
party:
- {class: fighter}
- {class: cleric}
- {class: rogue}
- {class: wizard}
edition: [2024]
party_size: 4
fights: 100
monster:
  name: Troll
  hp: 94
  ac: 15
  initiative: 1
  saves: {str: 4, dex: 1, con: 5, int: -2, wis: -1, cha: -2}
  attacks:
  - {damage: 2d6+4, type: slashing, name: Rend, count: 3, to_hit: 7, range: melee,
    reach: 10}
  regeneration: 15
  regeneration_stopped_by: [acid, fire]
  xp: 1800
  unused: [Charge (needs a map)]
  edition: 2024
  type: giant
  size: large
  strength: 18
  escape: 4
  traits:
  - name: Regeneration
    grants: [rises]
  from_bestiary: true
  challenge: '5'
  when_hurt:
    name: Loathsome Limbs
    by: [slashing]
    at_least: 15
    bloodied: true
    effects:
    - name: exhaustion
      to_hit: '-2'
      saves: '-2'
      stacks: true
      ends: [healed]
    - summons: {count: '1'}
  reserves:
  - name: Troll Limb
    count: 4
    hp: 14
    ac: 13
    initiative: 1
    saves: {str: 4, dex: 1, con: 0, int: -5, wis: -1, cha: -5}
    attacks:
    - {damage: 2d4+4, type: slashing, name: Rend, to_hit: 6, range: melee}
    regeneration: 5
    regeneration_stopped_by: [acid, fire]
    xp: 100
    unused: [Troll Spawn (outside a fight)]
    edition: 2024
    type: giant
    size: small
    strength: 18
    escape: 4
    traits:
    - name: Regeneration
      grants: [rises]
    from_bestiary: true
    challenge: 1/2
