# tabletop-odds run dnd_builds -f <this file>
builds:
- name: Paladin
  hp: 44
  ac: 19
  shared_initiative: false
  saves: {str: 4, dex: 0, con: 2, int: -1, wis: 2, cha: 6}
  attacks:
  - {damage: 1d8+6, type: slashing, name: longsword, count: 2, to_hit: 7, range: melee}
  actions:
  - {name: Lay on Hands, uses: healing touch, spends: 10, heal: '10'}
  - name: Sacred Weapon
    uses: channel divinity
    effects:
    - to_hit: '3'
      rounds: 10
      ends: [unconscious]
    self_only: true
  - name: Turn the Unholy
    uses: channel divinity
    attacks:
    - damage: '0'
      save: wis
      dc: 14
      only: [undead, fiend]
      area: 30 ft emanation
      effects:
      - name: turning
        conditions: [incapacitated]
        rounds: 10
        ends: [damaged]
      turning: true
  - name: Bless
    spell: 1
    upcast: {targets: 1}
    effects:
    - {to_hit: 1d4, saves: 1d4, rounds: 10}
    targets: 3
    concentration: true
  - name: Cure Wounds
    spell: 1
    upcast: {heal: 1d8}
    heal: 1d8+3
  - name: Shield of Faith
    spell: 1
    effects:
    - {ac: 2}
    bonus: true
    concentration: true
  - name: Lesser Restoration
    spell: 2
    effects:
    - cures: [blinded, deafened, paralyzed, poisoned]
  slots: {level 1: 4, level 2: 2, healing touch: 25, channel divinity: 1}
  death_saves: true
  edition: 2014
  strength: 18
  escape: 7
  rank: front
  backup:
  - {damage: 1d6+4, type: piercing, name: javelin, to_hit: 7, range: ranged}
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
  simplified: [Lay on Hands (in draws of a fixed size), Sacred Weapon (it adds only
      to the attack roll)]
  level: 5
  hit_dice: 5d10+10
  about: [level 5 paladin (Devotion), 'str 18, dex 10, con 14, int 8, wis 8, cha 16',
    'splint, shield, longsword']
  recovery:
  - restores: [channel divinity]
    name: Channel Divinity
    amount: 1
- name: Rogue
  hp: 38
  ac: 16
  initiative: 4
  shared_initiative: false
  saves: {str: -1, dex: 7, con: 2, int: 4, wis: 2, cha: 0}
  attacks:
  - {damage: 1d6+4, type: piercing, name: shortsword, to_hit: 7, range: melee, finesse: true}
  once_per_turn: {damage: 3d6, when: advantage or ally beside}
  actions:
  - name: Off hand
    attacks:
    - {damage: 1d6, type: piercing, name: shortsword, to_hit: 7, range: melee, finesse: true}
    bonus: true
  death_saves: true
  left_out: [Cunning Action]
  edition: 2014
  strength: 8
  escape: 7
  rank: front
  backup:
  - {damage: 1d6+4, type: piercing, name: shortbow, to_hit: 7, range: ranged, finesse: true}
  reactions:
  - {name: Uncanny Dodge, halves: true}
  level: 5
  hit_dice: 5d8+10
  about: [level 5 rogue (Thief), 'str 8, dex 18, con 14, int 12, wis 14, cha 10',
    'studded leather, shortsword, shortsword']
armour_classes: [14, 15, 16]
save_bonus: 2
edition: 2014
