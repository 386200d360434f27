# tabletop-odds run dnd_duel -f <this file>
first:
  name: Wizard
  hp: 32
  ac: 12
  initiative: 2
  shared_initiative: false
  saves: {str: -1, dex: 2, con: 2, int: 7, wis: 4, cha: 0}
  attacks:
  - {damage: 2d10, type: fire, name: Fire Bolt, to_hit: 7, magical: true, range: ranged,
    spell: 0}
  actions:
  - name: Ray of Frost
    spell: 0
    attacks:
    - {damage: 2d8, type: cold, to_hit: 7, range: ranged}
  - name: Mage Armor
    spell: 1
    effects:
    - {ac: 3}
    self_only: true
    precast: true
  - name: Magic Missile
    spell: 1
    upcast: {count: 1}
    attacks:
    - {damage: 1d4+1, type: force, count: 3, hit_chance: 1.0, crit_range: 21, range: any,
      needs_sight: true}
  - name: Burning Hands
    spell: 1
    upcast: {damage: 1d6}
    attacks:
    - {damage: 3d6, type: fire, save: dex, dc: 15, half: true, area: 15 ft cone}
  - name: Scorching Ray
    spell: 2
    upcast: {count: 1}
    attacks:
    - {damage: 2d6, type: fire, count: 3, to_hit: 7, range: ranged}
  - name: Fireball
    spell: 3
    upcast: {damage: 1d6}
    attacks:
    - {damage: 8d6, type: fire, save: dex, dc: 15, half: true, area: 20 ft sphere}
  - name: Hypnotic Pattern
    spell: 3
    attacks:
    - damage: '0'
      save: wis
      dc: 15
      area: 30 ft cube
      effects:
      - conditions: [charmed, incapacitated]
        rounds: 10
        ends: [damaged, shaken]
    concentration: true
  slots: {level 1: 4, level 2: 3, level 3: 2}
  death_saves: true
  edition: 2014
  strength: 8
  escape: 2
  rank: back
  reactions:
  - name: Shield
    spell: 1
    effects:
    - grants: [missile proof]
      ac: 5
      until: start of its next turn
  - {name: Counterspell, spell: 3, when: spell cast, counter_check: 4}
  level: 5
  hit_dice: 5d6+10
  about: [level 5 wizard (Evoker), 'str 8, dex 14, con 14, int 18, wis 12, cha 10',
    no armour]
  recovery:
  - restores: [spell slots]
    name: Arcane Recovery
    amount: 3
    once: true
second:
  name: Ogre
  hp: 59
  ac: 11
  initiative: -1
  saves: {str: 4, dex: -1, con: 3, int: -3, wis: -2, cha: -2}
  attacks:
  - {damage: 2d8+4, type: bludgeoning, name: Greatclub, to_hit: 6, range: melee}
  xp: 450
  edition: 2014
  type: giant
  size: large
  strength: 19
  escape: 4
  backup:
  - {damage: 2d6+4, type: piercing, name: Javelin, to_hit: 6, range: ranged}
  from_bestiary: true
  challenge: '2'
