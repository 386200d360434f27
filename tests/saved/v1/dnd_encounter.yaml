# tabletop-odds run dnd_encounter -f <this file>
party:
- name: Fighter
  hp: 44
  ac: 18
  initiative: 1
  saves: {str: 7, dex: 1, con: 5, wis: 1}
  attacks:
  - {damage: 1d8+6, type: slashing, name: longsword, count: 2, to_hit: 7, crit_range: 19}
  actions:
  - name: action surge
    attacks:
    - {damage: 1d8+6, type: slashing, name: longsword, count: 2, to_hit: 7, crit_range: 19}
    uses: 1
    extra: true
  - {name: second wind, heal: 1d10+5, self_only: true, when_below: 0.5, uses: 1, extra: true}
- name: Cleric
  hp: 38
  ac: 18
  saves: {str: 2, con: 2, wis: 7, cha: 4}
  attacks:
  - {damage: 2d8, type: radiant, save: dex, dc: 15, name: sacred flame}
  actions:
  - {name: cure wounds, heal: 1d8+7, when_below: 0.0, uses: first level}
  - name: guiding bolt at second level
    attacks:
    - {damage: 5d6, type: radiant, to_hit: 7}
    uses: 3
  - {name: mass healing word, heal: 1d4+9, targets: 6, uses: 2, extra: true}
  slots: {first level: 4}
- name: Rogue
  hp: 38
  ac: 16
  initiative: 4
  saves: {dex: 7, con: 2, int: 4, wis: 1}
  attacks:
  - {damage: 1d6+4, type: piercing, name: shortsword, to_hit: 7}
  - {damage: 1d4, type: piercing, name: dagger, to_hit: 7}
  once_per_turn: {damage: 3d6}
- name: Wizard
  hp: 32
  ac: 15
  initiative: 2
  saves: {dex: 2, con: 2, int: 7, wis: 4}
  attacks:
  - {damage: 2d10, type: fire, name: fire bolt, to_hit: 7}
  actions:
  - name: fireball
    attacks:
    - {damage: 8d6, type: fire, save: dex, dc: 15, half: true, targets: 3}
    uses: third level
  - name: lightning bolt
    attacks:
    - {damage: 8d6, type: lightning, save: dex, dc: 15, half: true, targets: 2}
    uses: third level
  - name: magic missile
    attacks:
    - {damage: 1d4+1, type: force, count: 3, hit_chance: 1.0, crit_range: 21}
    uses: 3
  slots: {third level: 2}
monsters:
- name: Young Green Dragon
  hp: 136
  ac: 18
  initiative: 1
  saves: {str: 4, dex: 4, con: 6, int: 3, wis: 4, cha: 5}
  immunities: [poison]
  attacks:
  - damage: 2d10+4
    type: piercing
    name: Bite
    to_hit: 7
    extra:
    - {damage: 2d6, type: poison}
  - {damage: 2d6+4, type: slashing, name: Claw, count: 2, to_hit: 7}
  actions:
  - name: Poison Breath
    attacks:
    - {damage: 12d6, type: poison, save: con, dc: 14, half: true, name: Poison Breath,
      targets: 3}
    recharge: 5
  xp: 3900
  unused: [Amphibious]
order: rolled
targeting: {party: list order, monsters: weakest}
surprised: nobody
method: auto
seed: 1
