# The SRDs' magic items, in the format of docs/heroes.md. A name may have a bonus, which is $plus, a
# number of them, which is $count, one of the words under `choose`, which is $choice, and a weapon or
# (with `made_as`) an armour.

# Weapons
Weapon: {table: {plus: 0}, enchants: $plus}
Dragon Slayer: {table: {plus: 1}, enchants: $plus, weapon: {only: melee, fields: {extra: [{damage: 3d6, only: dragon}]}}}
Flame Tongue:
  attuned: true
  table: {plus: 0}
  enchants: $plus
  weapon: {only: melee, fields: {extra: [2d6 fire]}}
  simplified: it is alight before the fight
Frost Brand: {attuned: true, table: {plus: 0}, enchants: $plus, weapon: {only: melee, fields: {extra: [1d6 cold]}}, fields: {resistances: fire}}
Giant Slayer:
  table: {plus: 1}
  enchants: $plus
  weapon: {only: melee, fields: {extra: [{damage: 2d6, only: giant}], effects: [{conditions: prone, save: str, dc: 15, only: giant}]}}
Sun Blade:
  attuned: true
  wields: longsword
  enchants: 2
  weapon: {finesse: true, fields: {type: radiant, extra: [{damage: 1d8, type: radiant, only: undead}]}}
Vicious Weapon:
  table: {plus: 0}
  enchants: $plus
  weapon: {fields: {2014: {crit_extra: 2d6}, 2024: {extra: [2d6]}}}
  simplified: {2014: it adds to any critical hit}

# Armour and shields
Armour: {made_as: armour, table: {plus: 0}, wearing: armour, plus: {ac: $plus}}
Armour of Resistance:
  attuned: true
  choose: &kinds [fire, acid, cold, force, lightning, necrotic, poison, psychic, radiant, thunder]
  wearing: armour
  fields: {resistances: $choice}
Shield: {table: {plus: 0}, shield: true, wearing: shield, plus: {ac: $plus}}
Bracers of Defense: {attuned: true, wearing: neither, plus: {ac: 2}}

# Protection
Brooch of Shielding: {attuned: true, fields: {resistances: force}, trait: {grants: missile proof}}
Cloak of Protection: {attuned: true, table: {plus: 1}, plus: {ac: $plus, saves: $plus}}
Ring of Protection: {attuned: true, table: {plus: 1}, plus: {ac: $plus, saves: $plus}}
Ring of Resistance: {attuned: {2014: true}, choose: *kinds, fields: {resistances: $choice}}
Mantle of Spell Resistance: {attuned: true, trait: {grants: magic resistance}, simplified: against any magic}
Periapt of Proof against Poison: {attuned: {2024: true}, fields: {immunities: poison, condition_immunities: poisoned}}
Ring of Free Action:
  attuned: true
  fields: {condition_immunities: [paralyzed, restrained]}
  simplified: against paralysis and restraint of any kind
Stone of Good Luck: {attuned: true, plus: {saves: 1, initiative: 1}}
Cloak of Displacement:
  attuned: true
  action: {extra: true, self_only: true, effects: [&displaced {name: Cloak of Displacement, grants: guarded, ends: [damaged, incapacitated, speed 0]}]}
  trait: *displaced

# Ability scores
Amulet of Health: {attuned: true, sets: {con: 19}}
Belt of Giant Strength: {attuned: true, choose: {hill: 21, stone: 23, frost: 23, fire: 25, cloud: 27, storm: 29}, sets: {str: $choice}}
Gauntlets of Ogre Power: {attuned: true, sets: {str: 19}}
Headband of Intellect: {attuned: true, sets: {int: 19}}

# Others
Bracers of Archery: {attuned: true, weapon: {only: bow, damage: 2}}
Winged Boots: {attuned: true, fields: {speed: {fly: {2014: $speed, 2024: 30}}}, simplified: {2024: they are in use before the fight}}

# Wands. Each has all its charges at the start of a day.
Wand of Fireballs:
  attuned: true
  slots: {fireball charges: 7}
  casts: {spell: Fireball, uses: fireball charges, dc: 15}
  simplified: one charge at a time
Wand of Lightning Bolts:
  attuned: true
  slots: {lightning charges: 7}
  casts: {spell: Lightning Bolt, uses: lightning charges, dc: 15}
  simplified: one charge at a time
Wand of Magic Missiles:
  slots: {missile charges: 7}
  casts: [{spell: Magic Missile, uses: missile charges}, {spell: Magic Missile, uses: missile charges, at_level: 3, spends: 3}]
  simplified: one or three charges at a time
Wand of Web: {attuned: true, slots: {web charges: 7}, casts: {spell: Web, uses: web charges, dc: {2014: 15, 2024: 13}}}
Wand of the War Mage: {attuned: true, table: {plus: 1}, plus: {spell_attack: $plus}}

# Potions
Potion of Healing: {action: &potion {heal: 2d4+2, uses: $count, consumable: true, range: 5, bonus: {2024: true}}}
Potion of Greater Healing: {action: {<<: *potion, heal: 4d4+4}}
Potion of Superior Healing: {action: {<<: *potion, heal: 8d4+8}}
Potion of Supreme Healing: {action: {<<: *potion, heal: 10d4+20}}

Bag of Holding: {unused: outside a fight}
Boots of Elvenkind: {unused: senses and stealth}
Cloak of Elvenkind: {attuned: true, unused: senses and stealth}
Goggles of Night: {unused: senses and stealth}
