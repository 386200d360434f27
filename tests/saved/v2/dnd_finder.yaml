# tabletop-odds run dnd_finder -f <this file>
party:
- name: Barbarian
  hp: 25
  ac: 15
  initiative: 2
  shared_initiative: false
  saves: {str: 5, dex: 2, con: 5, int: -1, wis: 0, cha: -1}
  attacks:
  - {damage: 1d12+3, type: slashing, name: greataxe, to_hit: 5, range: melee}
  actions:
  - name: Rage
    uses: 2
    effects:
    - save_advantage: [str]
      resistances: [bludgeoning, piercing, slashing]
      bonus_damage: {damage: '2', when: melee by strength}
      rounds: 10
      ends: [idle, unconscious]
    self_only: true
    bonus: true
  - name: Reckless Attack
    effects:
    - grants: [strength advantage, exposed]
      until: start of its next turn
    self_only: true
    extra: true
  death_saves: true
  edition: 2014
  strength: 16
  escape: 5
  rank: front
  traits:
  - name: Danger Sense
    save_advantage: [dex]
    while_able: true
  backup:
  - {damage: 1d6+3, type: piercing, name: javelin, to_hit: 5, range: ranged}
  level: 2
  hit_dice: 2d12+6
  about: [level 2 barbarian (Berserker), 'str 16, dex 14, con 16, int 8, wis 10, cha
      8', greataxe]
- name: Bard
  hp: 17
  ac: 13
  initiative: 3
  shared_initiative: false
  saves: {str: -1, dex: 4, con: 2, int: 0, wis: 1, cha: 5}
  attacks:
  - damage: 1d4
    type: psychic
    save: wis
    dc: 13
    name: Vicious Mockery
    magical: true
    needs_sight: true
    spell: 0
    effects:
    - grants: [disadvantage]
      until: end of its next turn
      ends: [attacks]
  actions:
  - name: Light Crossbow
    attacks:
    - {damage: 1d8+2, type: piercing, to_hit: 4, range: ranged}
  - name: Healing Word
    spell: 1
    upcast: {heal: 1d4}
    heal: 1d4+3
    bonus: true
  - name: Faerie Fire
    spell: 1
    attacks:
    - damage: '0'
      save: dex
      dc: 13
      area: 20 ft cube
      effects:
      - grants: [exposed]
        rounds: 10
    concentration: true
  - name: Thunderwave
    spell: 1
    upcast: {damage: 1d8}
    attacks:
    - {damage: 2d8, type: thunder, save: con, dc: 13, half: true, area: 15 ft cube}
  - name: Sleep
    spell: 1
    upcast: {damage: 2d8}
    attacks:
    - damage: '0'
      hit_chance: 1.0
      crit_range: 21
      range: any
      area: 20 ft sphere
      effects:
      - never: [undead, elf]
        conditions: [charmed, unconscious]
        rounds: 10
        ends: [damaged, shaken]
      hp_pool: 5d8
  - name: Cure Wounds
    spell: 1
    upcast: {heal: 1d8}
    heal: 1d8+3
  slots: {level 1: 3}
  death_saves: true
  left_out: [Bardic Inspiration]
  edition: 2014
  strength: 8
  escape: 2
  rank: back
  level: 2
  hit_dice: 2d8+4
  about: [level 2 bard (Lore), 'str 8, dex 14, con 14, int 10, wis 12, cha 16', leather]
  rest_bonus: 1d6
someone_drops: 0.5
max_wipe: 0.03
within: 0.1
types: [undead]
names: []
challenge: null
monsters: null
shapes: [solo, pair, group, leader and minions, horde]
how_many: 5
tries: 40
hp_left: 1.0
resources_left: 1.0
edition: 2014
temper: ordinary
seed: 1
