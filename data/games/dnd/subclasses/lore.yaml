# The College of Lore. docs/heroes.md explains this format.
name: Lore
class: bard
spells:
  6: [Fireball, Counterspell] # Additional Magical Secrets
features:
  Bardic Inspiration: {level: 1, left_out: {from 1: true, from 3: false}}
  Cutting Words:
    level: 3
    reaction: {when: ally hit, range: 60, charms: {2014: true}, uses: $(cha min 1), die: {from 1: 1d6, from 5: 1d8, from 10: 1d10, from 15: 1d12}}
    simplified: every Bardic Inspiration die goes to turning a hit
  Font of Inspiration: {level: 5, recovery: {restores: Cutting Words}}
  Superior Inspiration:
    level: {2014: 20, 2024: 18}
    recovery: {restores: Cutting Words, when: fight, up_to: {2014: 1, 2024: 2}}
