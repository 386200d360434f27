# A human cleric. docs/heroes.md explains this format, and how to use a changed copy.
name: Cleric
usual_subclass: Life
hit_die: 8
saves: [wis, cha]
scores:
  str: 15
  dex: 10
  con: {from 1: 14, from 12: 16, from 16: 18, from 19: 20}
  int: 8
  wis: {from 1: 16, from 4: 18, from 8: 20}
  cha: 10
feats: [{2024: Alert}]
requires: wis
armour: {from 1: chain mail, from 5: splint, from 11: plate} # In 2024, as a Protector
shield: true
backup: javelin
rank: front
casts_with: wis
slots: full
spells:
  1: [Sacred Flame, Bless, Cure Wounds, Guiding Bolt, Healing Word]
  3: [Spiritual Weapon, Lesser Restoration]
  5: [Spirit Guardians, Mass Healing Word]
  9: [Flame Strike, Mass Cure Wounds]
  11: [Heal, Harm]
  13: [Fire Storm]
  15: [Holy Aura]
  17: [Mass Heal]
table:
  spark: {from 1: 1d8, from 7: 2d8, from 13: 3d8, from 18: 4d8}
features:
  Heroic Inspiration: {level: {2024: 1}, reaction: {when: own save, rerolls: 0, uses: 1}}
  Mace:
    if_weaponless: true
    action: {attacks: [{name: mace, range: melee, to_hit: $(prof + str), damage: 1d6+$str, type: bludgeoning}]}
  Turn Undead:
    level: 2
    slots:
      channel divinity: {2014: {from 2: 1, from 6: 2, from 18: 3}, 2024: {from 2: 2, from 6: 3, from 18: 4}}
    recovery: {name: Channel Divinity, amount: {2024: 1}}
    action:
      uses: channel divinity
      attacks:
        - save: wis
          dc: $dc
          turning: true
          magical: true
          only: undead
          area: 30 ft emanation
          damage: {2024: {from 5: $(wis min 1)d8 radiant}} # Sear Undead
          effects:
            - {name: turning, conditions: incapacitated, rounds: 10, ends: {2014: damaged, 2024: [damaged, source incapacitated]}}
            - 2014:
                from 5:
                  name: Destroy Undead
                  kills: true
                  max_challenge: {from 5: 1/2, from 8: 1, from 11: 2, from 14: 3, from 17: 4}
  Divine Spark:
    level: {2024: 2}
    action:
      uses: channel divinity
      attacks: [{save: con, dc: $dc, half: true, range: 30, needs_sight: true, magical: true, damage: $spark+$wis, type: radiant}]
    simplified: it never heals
  Potent Spellcasting:
    level: {2024: 7}
    for_its_spells: true
    boost: {to: cantrips, damage: $wis}
    simplified: {from 14: it gives no temporary hit points}
  Divine Intervention:
    level: 10
    left_out: {2014: true}
    casts: {2024: {spell: Flame Strike, uses: 1}}
