# The Thief. docs/heroes.md explains this format.
name: Thief
class: rogue
attunements: {2024: {from 13: 4}}
features:
  Thief's Reflexes:
    level: 17
    action:
      extra: true
      uses: 1
      attacks:
        - {to_hit: $(prof + dex), damage: 1d6+$dex, type: piercing, finesse: true, when: first round,
           extra: [{damage: $(sneak_dice)d6, when: advantage or ally beside}]}
    recovery: {when: fight}
    simplified: the second turn is one shortsword attack, straight after the first
