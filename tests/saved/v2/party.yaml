- class: paladin
  level: 7
  name: Sir Ash
  potions: 2
  traits:
  - {name: Aura of Protection, allies_within: 10, saves: '3'}
  - name: Aura of Devotion
    allies_within: 10
    condition_immunities: [charmed]
  - {save_advantage: concentration}
  smites:
  - name: Divine Smite
    spell: 1
    upcast: {damage: 1d8}
    damage:
    - {damage: 2d8, type: radiant}
    - damage: 1d8
      type: radiant
      only: [undead, fiend]
    max_slot: 4
- class: wizard
  level: 5
  slots: {level 1: 4}
  actions:
  - name: Magic Missile
    spell: 1
    attacks:
    - {count: 3, hit_chance: 1, crit_range: none, damage: 1d4+1 force}
  reactions: []
- class: fighter
  level: 7
  resistances: [fire]
  magic_weapon: 1
