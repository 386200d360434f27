# tabletop-odds run dnd_day -f <this file>
party:
- name: Fighter
  hp: 28
  ac: 18
  initiative: 2
  shared_initiative: false
  saves: {str: 5, dex: 2, con: 4, int: -1, wis: 1, cha: 0}
  attacks:
  - {damage: 1d8+5, type: slashing, name: longsword, to_hit: 5, crit_range: 19, range: melee}
  actions:
  - {name: Second Wind, uses: 1, heal: 1d10+3, self_only: true, bonus: true}
  - name: Action Surge
    uses: 1
    attacks:
    - {damage: 1d8+5, type: slashing, name: longsword, to_hit: 5, crit_range: 19,
      range: melee}
    extra: true
  death_saves: true
  edition: 2014
  strength: 16
  escape: 5
  rank: front
  backup:
  - {damage: 1d6+3, type: piercing, name: javelin, to_hit: 5, crit_range: 19, range: ranged}
  level: 3
  hit_dice: 3d10+6
  about: [level 3 fighter (Champion), 'str 16, dex 14, con 14, int 8, wis 12, cha
      10', 'chain mail, shield, longsword']
  recovery:
  - restores: [Second Wind]
    name: Second Wind
    amount: 1
  - restores: [Action Surge]
    name: Action Surge
- name: Cleric
  hp: 24
  ac: 18
  shared_initiative: false
  saves: {str: 2, dex: 0, con: 2, int: -1, wis: 5, cha: 2}
  attacks:
  - {damage: 1d8, type: radiant, save: dex, dc: 13, name: Sacred Flame, magical: true,
    needs_sight: true, spell: 0}
  actions:
  - name: Turn Undead
    uses: channel divinity
    attacks:
    - damage: '0'
      save: wis
      dc: 13
      only: [undead]
      area: 30 ft emanation
      effects:
      - name: turning
        conditions: [incapacitated]
        rounds: 10
        ends: [damaged]
      turning: true
  - {name: Preserve Life, uses: channel divinity, heal: '15', targets: 6, divided: 0.5}
  - name: Bless
    spell: 1
    upcast: {targets: 1}
    effects:
    - {to_hit: 1d4, saves: 1d4, rounds: 10}
    targets: 3
    concentration: true
  - name: Cure Wounds
    spell: 1
    upcast: {heal: 1d8+1}
    heal: 1d8+6
  - name: Guiding Bolt
    spell: 1
    upcast: {damage: 1d6}
    attacks:
    - damage: 4d6
      type: radiant
      to_hit: 5
      range: ranged
      effects:
      - grants: [exposed]
        until: end of source's next turn
        ends: [attacked]
  - name: Healing Word
    spell: 1
    upcast: {heal: 1d4+1}
    heal: 1d4+6
    bonus: true
  - name: Spiritual Weapon
    spell: 2
    attacks:
    - {damage: 1d8+3, type: force, to_hit: 5, range: any}
    bonus: true
    repeats: 10
  - name: Lesser Restoration
    spell: 2
    effects:
    - cures: [blinded, deafened, paralyzed, poisoned]
  slots: {level 1: 4, level 2: 2, channel divinity: 1}
  death_saves: true
  edition: 2014
  strength: 15
  escape: 2
  rank: front
  level: 3
  hit_dice: 3d8+6
  about: [level 3 cleric (Life), 'str 15, dex 10, con 14, int 8, wis 16, cha 10',
    'chain mail, shield']
  recovery:
  - restores: [channel divinity]
    name: Channel Divinity
day:
- monsters:
  - name: Goblin
    count: 4
    hp: 7
    ac: 15
    initiative: 2
    saves: {str: -1, dex: 2, con: 0, int: 0, wis: -1, cha: -1}
    attacks:
    - {damage: 1d6+2, type: slashing, name: Scimitar, to_hit: 4, range: melee}
    xp: 50
    unused: [Nimble Escape (needs a map)]
    edition: 2014
    size: small
    strength: 8
    escape: 2
    backup:
    - {damage: 1d6+2, type: piercing, name: Shortbow, to_hit: 4, range: ranged}
    from_bestiary: true
    challenge: 1/4
- {rest: short rest}
- monsters:
  - name: Ogre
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
pacing: ration
hp_left: 1.0
resources_left: 1.0
targeting: {party: list order, monsters: list order}
temper: ordinary
spacing: ordinary
edition: 2014
days: 500
seed: 1
levels: null
