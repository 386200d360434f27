# The Evoker. docs/heroes.md explains this format.
name: Evoker
class: wizard
called: [Evocation]
features:
  Sculpt Spells:
    level: {2014: 2, 2024: 6}
    boost:
      spares_friends: true
      to: &evocations [Burning Hands, Chain Lightning, Cone of Cold, Fire Bolt, Fireball, Ice Storm, Lightning Bolt,
                       Magic Missile, Meteor Swarm, Ray of Frost, Scorching Ray, Shatter, Shocking Grasp, Sunburst,
                       Thunderwave, Wall of Fire, Acid Arrow, Vitriolic Sphere]
    simplified: it spares any number of friends
  Potent Cantrip:
    level: {2014: 6, 2024: 3}
    boost: {to: cantrips, half_if_saved: true, half_if_missed: {2024: true}}
    simplified: {2024: a miss deals half the average}
  Empowered Evocation:
    level: 10
    for_its_spells: true
    boost:
      damage: $int
      to: *evocations
  Overchannel: {level: 14, left_out: true}
