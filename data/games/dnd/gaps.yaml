# Why our figure may be over a quarter from someone else's: by check, source and subject. A note
# explains a gap only in the direction that it names. The notes are model-written.
hit points:
  Dunn:
    bard, cleric, druid, rogue, warlock, wizard:
      higher: >-
        We start with Constitution 14, spend late improvements on it, and take the rules' fixed hit
        points, which round the die up. Dunn keeps Constitution at 12 or 14, and takes the die's mean.
    sorcerer:
      higher: >-
        Draconic Resilience adds a point a level, and Dunn has no subclasses. Our Constitution is
        higher too, and the rules' fixed hit points round the die up.
damage:
  Dunn:
    barbarian:
      higher: Frenzy adds an attack to every turn of a rage but the first, and Dunn has no subclasses.
    rogue:
      higher: >-
        Ours has a second blade, which matters most at level 1. At level 17, Thief's Reflexes adds a
        fourth Sneak Attack to three rounds.
    bard, cleric, druid:
      lower: >-
        Dunn gives every caster a generic spell for one target at each level. This class's real
        damage is mostly in areas, which do less to one foe.
    wizard:
      lower: >-
        Ours has spent a slot on Mage Armor, and its real spells do less to one foe than Dunn's
        generic ones.
      higher: Meteor Swarm far outdoes Dunn's generic spell of its level.
    sorcerer:
      higher: >-
        Quickened Spell adds a Fire Bolt to every turn, and Meteor Swarm far outdoes Dunn's generic
        spell of its level.
    paladin:
      lower: >-
        Ours has a longsword and a shield, where Dunn's has a greatsword. His also casts generic
        damaging spells with its bonus action.
    ranger:
      lower: >-
        Dunn's spends its slots on generic damaging spells with its bonus action. Ours has only
        Hunter's Mark, as the SRD offers little else.
hit points lost:
  DnDSimulator, battleSim:
    4 ogres, 3 owlbears:
      lower: >-
        Our heroes are rested, gang up, and save nothing for a later fight. The other simulators'
        figures lie between those of our rested party and of the same party with nothing left to spend.
