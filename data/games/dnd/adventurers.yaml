# Four level 5 heroes. Use as: -p party data/games/dnd/adventurers.yaml
- name: Fighter
  hp: 44
  hit_dice: 5d10+10
  recovery: [action surge, second wind]
  ac: 18
  initiative: 1
  rank: front
  strength: 18
  saves: {str: 7, dex: 1, con: 5, wis: 1}
  attacks: &sword
    - {name: longsword, count: 2, to_hit: 7, damage: 1d8+6, type: slashing, crit_range: 19}
  backup: [{name: javelin, to_hit: 7, damage: 1d6+4, type: piercing, range: ranged}]
  actions:
    - {name: action surge, extra: true, uses: 1, attacks: *sword}
    - {name: second wind, bonus: true, uses: 1, heal: 1d10+5, self_only: true}
- name: Cleric
  hp: 38
  hit_dice: 5d8+10
  ac: 18
  rank: front
  saves: {str: 2, con: 2, wis: 7, cha: 4}
  slots: {level 1: 4, level 2: 3, level 3: 2}
  attacks:
    - {name: sacred flame, save: dex, dc: 15, damage: 2d8, type: radiant, spell: cantrip, needs_sight: true}
  actions:
    - {name: cure wounds, spell: 1, heal: 1d8+7, upcast: {heal: 1d8+1}}
    - {name: healing word, spell: 1, bonus: true, heal: 1d4+7, upcast: {heal: 1d4+1}}
    - {name: mass healing word, spell: 3, bonus: true, heal: 1d4+9, targets: 6}
    - name: bless
      spell: 1
      concentration: true
      targets: 3
      effects: [{to_hit: 1d4, saves: 1d4, rounds: 10}]
    - name: guiding bolt
      spell: 1
      upcast: 1d6
      attacks:
        - to_hit: 7
          damage: 4d6
          type: radiant
          range: ranged
          effects: [{grants: exposed, until: end of source's next turn, ends: attacked}]
    - name: spiritual weapon
      spell: 2
      bonus: true
      repeats: 10
      attacks: [{to_hit: 7, damage: 1d8+4, type: force, range: any}]
    - name: spirit guardians
      spell: 3
      concentration: true
      self_only: true
      effects: [{aura: {radius: 15, save: wis, dc: 15, half: true, damage: 3d8, type: radiant}}]
- name: Rogue
  hp: 38
  hit_dice: 5d8+10
  ac: 16
  initiative: 4
  rank: front
  saves: {dex: 7, con: 2, int: 4, wis: 1}
  once_per_turn: {damage: 3d6, when: advantage or ally beside}
  attacks:
    - {name: shortsword, to_hit: 7, damage: 1d6+4, type: piercing, finesse: true}
  backup: [{name: shortbow, to_hit: 7, damage: 1d6+4, type: piercing, range: ranged}]
  actions:
    - name: off-hand dagger
      bonus: true
      attacks: [{to_hit: 7, damage: 1d4, type: piercing, finesse: true}]
  reactions: [{name: uncanny dodge, halves: true}]
- name: Wizard
  hp: 32
  hit_dice: 5d6+10
  recovery: {restores: spell slots, amount: 3, once: true}
  ac: 12
  initiative: 2
  rank: back
  strength: 8
  saves: {str: -1, dex: 2, con: 2, int: 7, wis: 4}
  slots: {level 1: 4, level 2: 3, level 3: 2}
  attacks:
    - {name: fire bolt, to_hit: 7, damage: 2d10, type: fire, spell: cantrip}
  actions:
    - {name: mage armor, spell: 1, precast: true, self_only: true, effects: [{ac: 3}]}
    - name: magic missile
      spell: 1
      upcast: {count: 1}
      attacks: [{count: 3, hit_chance: 100%, crit_range: none, damage: 1d4+1, type: force, needs_sight: true}]
    - name: scorching ray
      spell: 2
      upcast: {count: 1}
      attacks: [{count: 3, to_hit: 7, damage: 2d6, type: fire}]
    - name: hold person
      spell: 2
      concentration: true
      attacks:
        - save: wis
          dc: 15
          only: humanoid
          needs_sight: true
          effects: [{conditions: paralyzed, rounds: 10, save_ends: true}]
    - name: fireball
      spell: 3
      attacks: [{save: dex, dc: 15, half: true, damage: 8d6, type: fire, area: 20 ft sphere}]
    - name: lightning bolt
      spell: 3
      attacks: [{save: dex, dc: 15, half: true, damage: 8d6, type: lightning, targets: 2}]
  reactions:
    - name: shield
      spell: 1
      effects: [{ac: 5, grants: missile proof, until: start of its next turn}]
    - {name: counterspell, spell: 3, when: spell cast, counter_check: 4}
