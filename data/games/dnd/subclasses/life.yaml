# The Life Domain. docs/heroes.md explains this format.
name: Life
class: cleric
features:
  Disciple of Life: {level: {2014: 1, 2024: 3}, boost: {to: healing, heal: 2}}
  Preserve Life:
    level: {2014: 2, 2024: 3}
    action: {uses: channel divinity, heal: $(5 * level), divided: 50%, targets: 6, range: 30}
  Blessed Healer:
    level: 6
    boost: {to: healing, regains: 2}
    simplified: by the spell's own level, whomever it heals
  Divine Strike:
    level: {2014: 8}
    weapon: {once_a_turn: true, fields: {extra: &strike [{from 8: 1d8 radiant, from 14: 2d8 radiant}]}}
    if_weaponless: true
    action:
      attacks: [{name: mace, range: melee, to_hit: $(prof + str), damage: 1d6+$str, type: bludgeoning, extra: *strike}]
  Supreme Healing: {level: 17, boost: {to: healing, maximises: true}}
