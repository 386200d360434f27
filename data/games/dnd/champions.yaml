# Four more level 5 heroes. Use as: -p party data/games/dnd/champions.yaml
- name: Barbarian
  hp: 55
  hit_dice: 5d12+15
  ac: 15
  initiative: 2
  rank: front
  strength: 18
  saves: {str: 7, dex: 2, con: 6}
  traits: [{name: danger sense, save_advantage: dex}]
  attacks: [{name: greataxe, count: 2, to_hit: 7, damage: 1d12+4, type: slashing}]
  actions:
    - name: rage
      bonus: true
      uses: 3
      self_only: true
      effects:
        - resistances: [bludgeoning, piercing, slashing]
          bonus_damage: {damage: 2, when: melee}
          save_advantage: str
          grants: no spells
          rounds: 10
          ends: [idle, unconscious]
    - name: reckless attack
      extra: true
      self_only: true
      effects: [{grants: [strength advantage, exposed], until: start of its next turn}]
- name: Paladin
  hp: 44
  hit_dice: 5d10+10
  ac: 18
  rank: front
  strength: 18
  saves: {str: 4, con: 2, wis: 3, cha: 5}
  slots: {level 1: 4, level 2: 2, lay on hands: 25}
  attacks: [{name: longsword, count: 2, to_hit: 7, damage: 1d8+6, type: slashing}]
  actions:
    - {name: lay on hands, uses: lay on hands, spends: 12, heal: 12}
  smites:
    - name: divine smite
      spell: 1
      upcast: 1d8
      max_slot: 4
      damage: [2d8 radiant, {damage: 1d8, type: radiant, only: [undead, fiend]}]
- name: Ranger
  hp: 44
  hit_dice: 5d10+10
  ac: 16
  initiative: 4
  rank: back
  type: elf
  saves: {str: 3, dex: 7, con: 2, wis: 2}
  slots: {level 1: 4, level 2: 2}
  once_per_turn: {damage: 1d8, when: target hurt}
  attacks: [{name: longbow, count: 2, to_hit: 9, damage: 1d8+4, type: piercing}]
  backup: [{name: shortsword, count: 2, to_hit: 7, damage: 1d6+4, type: piercing, range: melee, finesse: true}]
  actions:
    - name: hunter's mark
      spell: 1
      bonus: true
      concentration: true
      self_only: true
      effects: [{bonus_damage: 1d6, against_target: true}]
    - {name: cure wounds, spell: 1, heal: 1d8+2, upcast: {heal: 1d8}}
- name: Sorcerer
  hp: 37
  hit_dice: 5d6+10
  ac: 15
  initiative: 2
  rank: back
  strength: 8
  saves: {str: -1, dex: 2, con: 5, cha: 7}
  slots: {level 1: 4, level 2: 3, level 3: 2}
  attacks: [{name: fire bolt, to_hit: 7, damage: 2d10, type: fire, spell: cantrip}]
  actions:
    - name: haste
      spell: 3
      concentration: true
      effects:
        - grants: hasted
          ac: 2
          save_advantage: dex
          rounds: 10
          afterwards: {name: lethargy, grants: [no actions, rooted], until: end of its next turn}
    - name: shatter
      spell: 2
      upcast: 1d8
      attacks: [{save: con, dc: 15, half: true, damage: 3d8, type: thunder, area: 10 ft sphere}]
  reactions:
    - name: shield
      spell: 1
      effects: [{ac: 5, grants: missile proof, until: start of its next turn}]
