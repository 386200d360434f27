# Four level 5 heroes, front rank first. Use as: -p party data/games/dnd/adventurers.yaml
- name: Fighter
  hp: 44
  ac: 18
  initiative: 1
  saves: {str: 7, dex: 1, con: 5, wis: 1}
  attacks: &sword
    - {name: longsword, count: 2, to_hit: 7, damage: 1d8+6, type: slashing, crit_range: 19}
  actions:
    - {name: action surge, extra: true, uses: 1, attacks: *sword}
    - {name: second wind, extra: true, uses: 1, heal: 1d10+5, self_only: true, when_below: 50%}
- name: Cleric
  hp: 38
  ac: 18
  saves: {str: 2, con: 2, wis: 7, cha: 4}
  slots: {first level: 4}
  attacks:
    - {name: sacred flame, save: dex, dc: 15, damage: 2d8, type: radiant}
  actions:
    - {name: cure wounds, uses: first level, heal: 1d8+7, when_below: 0%}
    - name: guiding bolt at second level
      uses: 3
      attacks: [{to_hit: 7, damage: 5d6, type: radiant}]
    - {name: mass healing word, extra: true, uses: 2, heal: 1d4+9, targets: 6}
- name: Rogue
  hp: 38
  ac: 16
  initiative: 4
  saves: {dex: 7, con: 2, int: 4, wis: 1}
  once_per_turn: 3d6
  attacks:
    - {name: shortsword, to_hit: 7, damage: 1d6+4, type: piercing}
    - {name: dagger, to_hit: 7, damage: 1d4, type: piercing}
- name: Wizard
  hp: 32
  ac: 15
  initiative: 2
  saves: {dex: 2, con: 2, int: 7, wis: 4}
  slots: {third level: 2}
  attacks:
    - {name: fire bolt, to_hit: 7, damage: 2d10, type: fire}
  actions:
    - name: fireball
      uses: third level
      attacks: [{save: dex, dc: 15, half: true, damage: 8d6, type: fire, targets: 3}]
    - name: lightning bolt
      uses: third level
      attacks: [{save: dex, dc: 15, half: true, damage: 8d6, type: lightning, targets: 2}]
    - name: magic missile
      uses: 3
      attacks: [{count: 3, hit_chance: 100%, crit_range: none, damage: 1d4+1, type: force}]
