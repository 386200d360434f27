# tabletop-odds run dnd_encounter -f <this file>
party:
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
monsters:
- srd: adult white dragon
  immunities: [cold, poison]
  legendary_actions:
  - name: Tail Attack
    attacks:
    - {damage: 2d8+6, type: bludgeoning, name: Tail, to_hit: 11, range: melee, reach: 15}
  - name: Wing Attack
    attacks:
    - damage: 2d6+6
      type: bludgeoning
      save: dex
      dc: 19
      name: Wing Attack
      range: melee
      area: 10 ft sphere
      effects:
      - conditions: [prone]
    cost: 2
- {srd: kobold, count: 2}
edition: 2014
temper: ordinary
targeting: list order
spacing: ordinary
surprised: nobody
std_error: 2%
