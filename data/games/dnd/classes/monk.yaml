# A human monk. docs/heroes.md explains this format, and how to use a changed copy.
name: Monk
usual_subclass: Open Hand
hit_die: 8
saves: [str, dex]
scores:
  str: 10
  dex: {from 1: 16, from 4: 18, from 8: 20}
  con: {from 1: 14, from 19: 16}
  int: 8
  wis: {from 1: 16, from 12: 18, from 16: 20}
  cha: 8
feats: [{2024: Alert}]
requires: [dex, wis]
raises: {2024: {from 20: {dex: 4, wis: 4}}} # Body and Mind
up_to: 25
table:
  flurry_effects: []
  grappling: {2024: $dex} # Dexterous Attacks
  martial_die:
    2014: {from 1: 1d4, from 5: 1d6, from 11: 1d8, from 17: 1d10}
    2024: {from 1: 1d6, from 5: 1d8, from 11: 1d10, from 17: 1d12}
weapon:
  2014: {from 1: quarterstaff, from 11: &fist {
    name: unarmed strike,
    type: {from 1: bludgeoning, from 6: {2014: bludgeoning, 2024: force}}, # Empowered Strikes
    magical: {from 1: false, from 6: {2014: true, 2024: false}}}}
  2024: {from 1: quarterstaff, from 5: *fist}
unshielded: $(10 + dex + wis)
backup: dart
attacks: {from 1: 1, from 5: 2}
features:
  Martial Arts:
    level: 1
    needs: monk
    wearing: neither
    weapon: {only: monk, finesse: true, least_die: $martial_die}
    action: {bonus: true, attacks: [&blow {<<: *fist, range: melee, finesse: true, to_hit: $(prof + str_or_dex), damage: $martial_die+$str_or_dex}]}
  Unarmored Movement: {level: 2, wearing: neither, plus: {speed: {from 2: 10, from 6: 15, from 10: 20, from 14: 25, from 18: 30}}}
  Step of the Wind: {level: 2, action: {bonus: true, uses: {2014: ki}, moves: $speed}, simplified: it only dashes}
  Heroic Inspiration: {level: {2024: 1}, reaction: {when: own save, rerolls: 0, uses: 1}}
  Ki: {level: 2, slots: {ki: $level}, recovery: {when: short rest}}
  Flurry of Blows:
    level: 2
    needs: monk # Without Martial Arts, its blows would be too feeble to spend ki on.
    wearing: neither
    action:
      bonus: true
      uses: ki
      attacks:
        - <<: *blow
          count: {from 2: 2, from 10: {2014: 2, 2024: 3}}
          effects: $flurry_effects
  Uncanny Metabolism: {level: {2024: 2}, recovery: {restores: ki, when: fight, once: true, heal: $martial_die+$level}}
  Perfect Focus: {level: {2024: 15}, recovery: {restores: ki, when: fight, up_to: 4}}
  Perfect Self: {level: {2014: 20}, recovery: {restores: ki, when: fight, up_to: 4, if_empty: true}}
  Patient Defense: {level: 2, left_out: true}
  Deflect Missiles:
    level: {2014: 3}
    reaction: {when: hit at range, reduces: 1d10+$(dex + level), against: [bludgeoning, piercing, slashing]}
    simplified: a missile is whatever deals a weapon's type of damage, and it is never thrown back
  Deflect Attacks:
    level: {2024: 3}
    reaction: {when: hit, reduces: 1d10+$(dex + level), against: {from 3: [bludgeoning, piercing, slashing], from 13: []}}
    simplified: it is never redirected
  Stunning Strike:
    level: 5
    smite:
      uses: ki
      once_per_turn: {2024: true}
      effects:
        - conditions: stunned
          save: con
          dc: $(8 + prof + wis)
          until: {2014: end of source's next turn, 2024: start of source's next turn}
    simplified: {2024: it does nothing to one who saves}
  Evasion: {level: 7, trait: {grants: evasion}}
  Stillness of Mind: {level: {2014: 7}, action: {self_only: true, effects: [{cures: [charmed, frightened]}]}}
  Purity of Body: {level: {2014: 10}, fields: {immunities: poison, condition_immunities: poisoned}}
  Self-Restoration:
    level: {2024: 10}
    action: {extra: true, self_only: true, effects: [{cures: [charmed, frightened, poisoned]}]}
    simplified: it comes before the action
  Every Saving Throw: {level: 14, proficient: [str, dex, con, int, wis, cha]}
  Diamond Soul: {level: {2014: 14}, reaction: {when: own save, rerolls: 0, uses: ki}}
  Disciplined Survivor: {level: {2024: 14}, reaction: {when: own save, rerolls: 0, uses: ki}}
  Empty Body:
    level: {2014: 18}
    action:
      self_only: true
      uses: ki
      spends: 4
      effects:
        - conditions: invisible
          rounds: 10
          resistances: &all_but_force [acid, bludgeoning, cold, fire, lightning, necrotic, piercing,
                                       poison, psychic, radiant, slashing, thunder]
  Superior Defense:
    level: {2024: 18}
    action:
      extra: true
      self_only: true
      uses: ki
      spends: 3
      effects: [{resistances: *all_but_force, rounds: 10, ends: incapacitated}]
