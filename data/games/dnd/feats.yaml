# Feats and fighting styles, in the format of docs/heroes.md. $body is the better of a hero's
# Strength and Dexterity, and $mind the best of its Intelligence, Wisdom and Charisma.

# The SRDs' fighting styles
Archery: {kind: fighting style, wields: longbow, favours: dex, weapon: {only: ranged, to_hit: 2}}
Defense: {kind: fighting style, wearing: armour, plus: {ac: 1}}
Dueling: {kind: fighting style, wields: rapier, shield: true, weapon: {only: one-handed, damage: 2}}
Great Weapon Fighting:
  kind: fighting style
  wields: greatsword
  weapon: {only: two-handed, each_die: {2014: ro<=2, 2024: min3}}
Protection: {kind: fighting style, left_out: true}
Two-Weapon Fighting: {kind: fighting style, wields: [shortsword, scimitar], weapon: {only: light, full_off_hand: true}}

# The SRDs' feats. Alert's version for 2014 is in neither.
Alert:
  kind: {2024: origin feat}
  plus: {initiative: {2014: 5, 2024: $prof}}
  fields: {2014: {never_surprised: true}}
  simplified: {2014: an unseen attacker still has advantage}
Grappler:
  table: {grappling: $str}
  raises: {2024: {$body: 1}}
  weapon: {only: melee, fields: {advantage_when: target held}}
  action:
    attacks:
      - {name: a grapple, save: str, or_save: dex, dc: $(8 + prof + grappling), range: melee, max_size: large, when: holding nobody,
         effects: [{conditions: grappled, escape_dc: $(8 + prof + grappling)}]}
  simplified: a grapple takes the whole action, and is resisted by a save
Magic Initiate:
  kind: {2024: origin feat}
  choose: {cleric: Healing Word, druid: Healing Word, wizard: Shield, bless: Bless, cure wounds: Cure Wounds,
           faerie fire: Faerie Fire, guiding bolt: Guiding Bolt, mage armor: Mage Armor, magic missile: Magic Missile}
  casts_with: $mind
  casts: {spell: $choice, uses: 1}
  simplified: one casting of $choice, and no cantrips
Savage Attacker: {kind: {2024: origin feat}, weapon: {savage: true}, simplified: on the turn's first attack}
Skilled: {kind: {2024: origin feat}, unused: outside a fight}
Boon of Combat Prowess:
  raises: {$body: 1}
  up_to: 30
  reaction: {when: miss, die: 50, recharge: 1}
  simplified: it does not turn a 1 into a hit
Boon of Dimensional Travel: {raises: {$body: 1}, up_to: 30, left_out: true}
Boon of Fate:
  raises: {$mind: 1}
  up_to: 30
  reaction: {when: own save, die: 2d4, uses: 1}
  recovery: {when: fight}
  simplified: it is kept for the hero's own saves
Boon of Irresistible Offense:
  raises: {$body: 1}
  up_to: 30
  weapon: {fields: {crit_extra: 21}}
  simplified: it adds 21 to any critical hit, and passes no resistance
Boon of Spell Recall: {raises: {$mind: 1}, up_to: 30, left_out: true}
Boon of the Night Spirit: {raises: {$body: 1}, up_to: 30, unused: there is no darkness}
Boon of Truesight: {raises: {$mind: 1}, up_to: 30, trait: {grants: truesight}}

# Feats that are in neither SRD. These are their mechanics as commonly played.
Crossbow Expert:
  raises: {2024: {dex: 1}}
  wields: {2014: hand crossbow, 2024: [hand crossbow, hand crossbow]}
  favours: dex
  suits: Archery
  features:
    Crossbow Expert: {weapon: {only: {2014: ranged, 2024: crossbow}, loads: true, fields: {point_blank: true}}}
    Paired Crossbows: {level: {2024: 1}, weapon: {only: hand crossbow, full_off_hand: true}}
    Second Shot: {level: {2014: 1}, weapon: {only: hand crossbow}, bonus_attack: {}}
Great Weapon Master:
  raises: {2024: {str: 1}}
  wields: greatsword
  suits: {2014: Great Weapon Fighting, 2024: Defense}
  weapon:
    2014: {only: heavy melee, fields: {power_attack: 5}}
    2024: {only: heavy, damage: $prof, in_attack_action: true}
  simplified: {2024: it adds to opportunity attacks too}
  features:
    Hew: {weapon: {only: melee}, bonus_attack: {when: after a crit or a drop}}
Heavy Armor Master:
  raises: {str: 1}
  wearing: heavy armour
  fields:
    damage_reduction: {2014: 3, 2024: $prof}
    damage_reduction_against:
      2014: [nonmagical bludgeoning, nonmagical piercing, nonmagical slashing]
      2024: [bludgeoning, piercing, slashing]
Lucky:
  kind: {2024: origin feat}
  slots: {luck: {2014: 3, 2024: $prof}}
  reaction: {when: own save, uses: luck, rerolls: {2014: 0}, beforehand: {2024: true}}
  simplified: it is kept for dire saves and dangerous attacks on the hero
  features:
    Lucky Escape: {reaction: {when: foe's roll, uses: luck, rerolls: {2014: 0}, beforehand: {2024: true}}}
Polearm Master:
  raises: {2024: {$body: 1}}
  wields: glaive
  needs: polearm
  fields: {provoked_by: entering reach}
  features:
    Pole Strike: {weapon: {only: hafted}, bonus_attack: {name: the haft, damage: 1d4, type: bludgeoning}}
Resilient:
  choose: {con: con, wis: wis, dex: dex, str: str, int: int, cha: cha, constitution: con, wisdom: wis,
           dexterity: dex, strength: str, intelligence: int, charisma: cha}
  raises: {$choice: 1}
  proficient: $choice
Sentinel:
  raises: {2024: {$body: 1}}
  weapon:
    only: melee
    fields: {effects: [{name: Sentinel, grants: rooted, when: opportunity attack, until: start of its next turn}]}
  fields: {provoked_by: [disengaging, {2014: attacking an ally, 2024: hitting an ally}]}
  simplified: {2024: one who disengages is struck only on leaving its reach}
Sharpshooter:
  raises: {2024: {dex: 1}}
  wields: longbow
  favours: dex
  suits: Archery
  weapon: {only: ranged, long_range: true, fields: {2014: {power_attack: 5}, 2024: {point_blank: true}}}
Tough: {kind: {2024: origin feat}, plus: {hp: $(2 * level)}}
War Caster:
  raises: {2024: {$mind: 1}}
  trait: {save_advantage: concentration}
  simplified: no spell is cast as an opportunity attack
