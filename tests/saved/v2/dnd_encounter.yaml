# tabletop-odds run dnd_encounter -f <this file>
party:
- name: Paladin
  hp: 60
  ac: 19
  shared_initiative: false
  saves: {str: 4, dex: 0, con: 2, int: -1, wis: 2, cha: 6}
  attacks:
  - {damage: 1d8+6, type: slashing, name: longsword, count: 2, to_hit: 7, range: melee}
  actions:
  - {name: Lay on Hands, uses: healing touch, spends: 14, heal: '14'}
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
  - {name: Potion of Healing, uses: 2, consumable: true, heal: 2d4+2}
  slots: {level 1: 4, level 2: 3, healing touch: 35, channel divinity: 1}
  death_saves: true
  edition: 2014
  strength: 18
  escape: 7
  rank: front
  traits:
  - {name: Aura of Protection, allies_within: 10, saves: '3'}
  - name: Aura of Devotion
    allies_within: 10
    condition_immunities: [charmed]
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
  level: 7
  hit_dice: 7d10+14
  about: [level 7 paladin (Devotion), 'str 18, dex 10, con 14, int 8, wis 8, cha 16',
    'splint, shield, longsword']
  recovery:
  - restores: [channel divinity]
    name: Channel Divinity
    amount: 1
- name: Wizard
  hp: 44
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
  - name: Lightning Bolt
    spell: 3
    upcast: {damage: 1d6}
    attacks:
    - {damage: 8d6, type: lightning, save: dex, dc: 15, half: true, area: 100 ft line}
  - name: Ice Storm
    spell: 4
    upcast: {damage: 1d8}
    attacks:
    - damage: 2d8
      type: bludgeoning
      save: dex
      dc: 15
      half: true
      extra:
      - {damage: 4d6, type: cold}
      area: 20 ft cylinder
  slots: {level 1: 4, level 2: 3, level 3: 3, level 4: 1}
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
  level: 7
  hit_dice: 7d6+14
  about: [level 7 wizard (Evoker), 'str 8, dex 14, con 14, int 18, wis 12, cha 10',
    no armour]
  recovery:
  - restores: [spell slots]
    name: Arcane Recovery
    amount: 4
    once: true
- name: Wolf
  hp: 11
  ac: 13
  initiative: 2
  saves: {str: 1, dex: 2, con: 1, int: -4, wis: 1, cha: -2}
  attacks:
  - damage: 2d4+2
    type: piercing
    name: Bite
    to_hit: 4
    range: melee
    effects:
    - save: str
      dc: 11
      conditions: [prone]
  xp: 50
  unused: [Keen Hearing and Smell (senses and stealth)]
  edition: 2014
  type: beast
  strength: 12
  escape: 2
  traits:
  - name: Pack Tactics
    grants: [pack tactics]
  from_bestiary: true
  challenge: 1/4
monsters:
- name: Adult White Dragon
  hp: 200
  ac: 18
  saves: {str: 6, dex: 5, con: 11, int: -1, wis: 6, cha: 6}
  immunities: [cold]
  attacks:
  - damage: '0'
    save: wis
    dc: 14
    name: Frightful Presence
    area: 120 ft sphere
    effects:
    - immune_after: true
      conditions: [frightened]
      rounds: 10
      save_ends: [end of turn]
  - damage: 2d10+6
    type: piercing
    name: Bite
    to_hit: 11
    extra:
    - {damage: 1d8, type: cold}
    range: melee
    reach: 10
  - {damage: 2d6+6, type: slashing, name: Claw, count: 2, to_hit: 11, range: melee}
  actions:
  - name: Cold Breath
    recharge: 5
    attacks:
    - {damage: 12d8, type: cold, save: con, dc: 19, half: true, name: Cold Breath,
      area: 60 ft cone}
  xp: 10000
  unused: [Ice Walk (needs a map), Detect (senses and stealth), part of Wing Attack
      (needs a map)]
  edition: 2014
  type: dragon
  size: huge
  strength: 22
  escape: 6
  traits:
  - grants: [flies]
  - grants: [blindsight]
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
  legendary_resistance: 3
  from_bestiary: true
  challenge: '13'
- name: Kobold
  count: 2
  hp: 5
  ac: 12
  initiative: 2
  saves: {str: -2, dex: 2, con: -1, int: -1, wis: -2, cha: -1}
  attacks:
  - {damage: 1d4+2, type: piercing, name: Dagger, to_hit: 4, range: melee}
  xp: 25
  unused: ['Sunlight Sensitivity (light, water or objects)']
  edition: 2014
  size: small
  strength: 7
  escape: 2
  traits:
  - name: Pack Tactics
    grants: [pack tactics]
  backup:
  - {damage: 1d4+2, type: bludgeoning, name: Sling, to_hit: 4, range: ranged}
  from_bestiary: true
  challenge: 1/8
order: rolled
targeting: {party: list order, monsters: list order}
surprised: nobody
method: auto
seed: 1
edition: 2014
temper: ordinary
spacing: ordinary
std_error: 0.01
