# Which monsters make sense together. The lists are model-labelled, from the genre's habits.
# A name is a key of either bestiary, and counts in whichever has it.
#
# Followers come in any number, and may be mixed with one stronger member of their band.
bands:
  goblinoids:
    leaders: [bugbear, bugbear-stalker, goblin-boss, hobgoblin-captain, ogre, troll]
    followers: [goblin, goblin-minion, hobgoblin, worg, wolf]
  orcs: {leaders: [ettin, hill-giant, troll, oni], followers: [orc, ogre, dire-wolf]}
  gnolls: {leaders: [hezrou, vrock], followers: [gnoll, hyena, giant-hyena, ghoul]}
  a dragon's lair:
    leaders:
      [black-dragon-wyrmling, blue-dragon-wyrmling, green-dragon-wyrmling, red-dragon-wyrmling,
       white-dragon-wyrmling, young-black-dragon, young-blue-dragon, young-green-dragon,
       young-red-dragon, young-white-dragon, adult-black-dragon, adult-blue-dragon,
       adult-green-dragon, adult-red-dragon, adult-white-dragon, half-dragon]
    followers: [kobold, cultist, cult-fanatic]
  an old dragon's court:
    leaders: [adult-red-dragon, ancient-red-dragon]
    followers: [half-red-dragon-veteran, half-dragon, salamander, fire-elemental, magma-mephit]
  outlaws:
    leaders: [bandit-captain, tough-boss, assassin, gladiator, mage, wererat]
    followers: [bandit, thug, spy, scout, mastiff]
  pirates: {leaders: [pirate-captain], followers: [pirate, bandit]}
  soldiers:
    leaders: [guard-captain, mage, archmage, priest]
    followers: [guard, warrior-infantry, scout, veteran, knight]
  raiders: {leaders: [gladiator, druid, mammoth], followers: [berserker, tribal-warrior, scout]}
  a cult:
    leaders: [priest, mage, barbed-devil, bearded-devil, chain-devil, rakshasa, spirit-naga, succubus-incubus, succubus, incubus]
    followers: [cultist, cult-fanatic]
  the underdark: {leaders: [drider, mage], followers: [drow, giant-spider]}
  webs: {leaders: [ettercap, phase-spider], followers: [giant-spider, giant-wolf-spider, swarm-of-spiders]}
  the marsh:
    leaders: [green-hag, giant-crocodile, young-black-dragon, hydra]
    followers: [lizardfolk, crocodile, giant-lizard, giant-toad]
  the sewers: {leaders: [wererat], followers: [giant-rat, swarm-of-rats]}
  a pack: {leaders: [werewolf, winter-wolf], followers: [wolf, dire-wolf, worg]}
  the grave:
    leaders: [wight, ghast, mummy, mummy-lord, lich, ogre-zombie, minotaur-skeleton]
    followers: [skeleton, zombie, ghoul]
  a tomb: {leaders: [mummy-lord, lich], followers: [mummy, wight, ghast, minotaur-skeleton]}
  spirits: {leaders: [wraith, ghost, lich], followers: [specter, shadow, will-o-wisp]}
  a vampire's house:
    leaders: [vampire]
    followers: [vampire-spawn, vampire-familiar, ghoul, wolf, swarm-of-bats]
  devils:
    leaders: [chain-devil, erinyes, horned-devil, ice-devil, pit-fiend]
    followers: [lemure, imp, bearded-devil, barbed-devil, bone-devil, hell-hound]
  demons:
    leaders: [glabrezu, nalfeshnee, marilith, balor]
    followers: [dretch, quasit, vrock, hezrou]
  hill giants: {leaders: [stone-giant, cloud-giant], followers: [hill-giant, ogre]}
  frost giants: {leaders: [adult-white-dragon, remorhaz], followers: [frost-giant, winter-wolf, polar-bear]}
  fire giants: {leaders: [adult-red-dragon, ancient-red-dragon], followers: [fire-giant, hell-hound]}
  flames: {leaders: [efreeti], followers: [salamander, fire-elemental, azer, magmin, magma-mephit]}
  winds: {leaders: [djinni, invisible-stalker], followers: [air-elemental, dust-mephit]}
  stone: {leaders: [earth-elemental, xorn, medusa], followers: [gargoyle, dust-mephit]}
  a wizard's tower:
    leaders: [mage, archmage, flesh-golem, shield-guardian, stone-golem, iron-golem]
    followers: [animated-armor, flying-sword, gargoyle]
  the wood: {leaders: [treant, druid, shambling-mound], followers: [awakened-tree, awakened-shrub]}
  the cliffs: {leaders: [manticore], followers: [harpy, blood-hawk]}
  caves: {followers: [grimlock]}
  mines: {followers: [duergar]}
  bloodsuckers: {followers: [stirge]}
  the deep: {leaders: [aboleth, kraken, sea-hag], followers: [sahuagin, merrow, chuul, reef-shark, hunter-shark]}

# Suggested only to someone who asks for them by name, or when nothing else passes the filters.
only if asked:
  they need water:
    [archelon, dragon-turtle, giant-octopus, giant-sea-horse, giant-seahorse, giant-shark, hunter-shark,
     killer-whale, kraken, merfolk, octopus, piranha, plesiosaurus, quipper, reef-shark,
     swarm-of-piranhas, swarm-of-quippers]
  they are tame or timid:
    [badger, bat, camel, cat, commoner, crab, deer, draft-horse, eagle, elk, giant-goat, goat, hawk,
     homunculus, lizard, mule, noble, owl, pony, raven, riding-horse, scorpion, spider, warhorse, weasel]
  they are friends:
    [blink-dog, couatl, deep-gnome-svirfneblin, deva, giant-eagle, giant-elk, giant-owl, guardian-naga,
     pegasus, planetar, pseudodragon, solar, sphinx-of-wonder, sprite, unicorn, werebear,
     brass-dragon-wyrmling, bronze-dragon-wyrmling, copper-dragon-wyrmling, gold-dragon-wyrmling,
     silver-dragon-wyrmling, young-brass-dragon, young-bronze-dragon, young-copper-dragon,
     young-gold-dragon, young-silver-dragon, adult-brass-dragon, adult-bronze-dragon,
     adult-copper-dragon, adult-gold-dragon, adult-silver-dragon, ancient-brass-dragon,
     ancient-bronze-dragon, ancient-copper-dragon, ancient-gold-dragon, ancient-silver-dragon]
  they are part of another: [troll-limb]
