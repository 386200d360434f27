# Abilities that aim at nobody. Each takes one or more whole sentences, and the first that fits is taken.
# It means fields of a combatant, or a change to its attacks that read/grammar/monsters.py makes.

defences:
  - text: (?:if|when) @ fails a save (?:it|@) (?:can|may) (?:choose to )?succeed instead
    means: {legendary_resistance: 3}
  - text: >-
      (?:(?:@|it) has )?advantage on (?:all )?saves against (?:all other )?spells and (?:other )?magic(?:al)? effects
    means: {traits: [{grants: [magic resistance]}]}
  - text: >-
      @ has advantage on saves against (?:any effect|effects) that turns? undead
    means: {traits: [{save_advantage: [turning]}]}
  - text: >-
      @ and any (?:undead|allies|creatures) within (\d+) ft of it have advantage on saves against effects that turn undead
    means: {traits: [{save_advantage: [turning], allies_within: \1}]}
  - text: >-
      @ and any (\w+?)s? within (\d+) ft of it have advantage on saves against effects that turn undead
    means: {traits: [{save_advantage: [turning], allies_named: \1, allies_within: \2}]}
  - text: >-
      @ automatically succeeds on saves against spells and other magical effects and the attack rolls of spells
      automatically miss it
    means: {traits: [{grants: [magic proof]}]}
  - text: >-
      @ can't be affected or detected by spells of (\d)\w\w level or lower unless it wishes to be
    means: {immune_to_spells: \1}
  - text: >-
      @ has advantage on (?:wisdom \(perception\) checks and on )?saves against being((?:
      (?:<CONDITION>|and|or|knocked))+) magic can't put (?:@|it) to sleep
    means: {traits: [{save_advantage: \1}], condition_immunities: [unconscious]}
  - text: >-
      @ has advantage on (?:wisdom \(perception\) checks and on )?saves against being((?:
      (?:<CONDITION>|and|or|knocked))+)
    means: {traits: [{save_advantage: \1}]}
  - text: >-
      @ has advantage on strength and dexterity saves made against effects that would knock it prone
    means: {traits: [{save_advantage: [prone]}]}
  - text: >-
      @ has advantage on saves against poison spells and illusions as well as to resist being charmed or paralyzed
    means: {traits: [{grants: [magic resistance], save_advantage: [poisoned, charmed, paralyzed]}]}
  - text: >-
      @ has advantage on intelligence wisdom and charisma saves against magic
    means: {traits: [{save_advantage: [int, wis, cha]}], assume: it works on all such saves}
  - text: >-
      @ can't be frightened while it can see an allied creature within 30 ft of it
    means: {condition_immunities: [frightened], assume: an ally is always near}
  - text: >-
      @ ignores difficult terrain and magical effects can't reduce its speed or cause it to be restrained<NEXT>it can
      spend 5 ft of movement to escape<ANY>
    means: {condition_immunities: [grappled, restrained], assume: it can be slowed}
  - text: >-
      if @ is subjected to an effect that allows it to make a dexterity save to take only half damage<ANY>(?:<NEXT>it
      can't use this trait if it is incapacitated)?
    means: {traits: [{grants: [evasion]}]}
  - text: attack rolls against @ are made with disadvantage unless @ is incapacitated
    means: {traits: [{grants: [guarded], while_able: true}]}
  - text: >-
      if targeted by dispel magic @ must succeed on a constitution save against the caster's spell save dc or fall
      unconscious for 1 minute
    means: {traits: [{grants: [animated]}]}
  - text: >-
      @ (?:is immune to any spell or effect that would alter its form|can't shape-shift)
    means: {traits: [{grants: [immutable]}]}
  - text: >-
      (?:in addition )?(?:@|it) (?:is immune|has immunity) to((?:
      (?:<KIND>|<CONDITION>|damage|exhaustion|conditions?|and|to|the))+)
    means: {immunities: \1, condition_immunities: \1}
  - text: >-
      (?:in addition )?(?:@|it) (?:is resistant|has resistance) to((?:
      (?:<KIND>|<CONDITION>|damage|exhaustion|conditions?|and|to|the))+)
    means: {resistances: \1, traits: [{save_advantage: \1}]}
  - text: >-
      @ is invisible
    means: {traits: [{conditions: [invisible]}]}
  - text: >-
      (?:@|(?:the )?swarm) can't regain hp or gain temp(?:orary)? hp
    means: {traits: [{grants: [no healing]}]}
  - text: >-
      @ can take 1 reaction on every turn (?:in a|of) combat
    means: {traits: [{grants: [reactive]}]}
  - text: >-
      if damage reduces @ to 0 hp it (?:must make|makes) a constitution save<ANY>radiant or from a critical hit<NEXT>on
      a success<ANY>1 hp instead
    means: {traits: [{grants: [undead fortitude]}]}
  - text: if @ takes (\d+) damage or less that would reduce it to 0 hp it is reduced to 1 hp instead
    means: {relentless: \1}
  - text: >-
      whenever @ is subjected to (<KIND>) damage it (?:takes no damage and (?:instead )?)?regains a number of hp equal
      to the \1 damage dealt
    means: {absorbs: \1}
  - text: >-
      @ regains (\d+) hp at the start of (?:its turn|each of its turns)(?: if it has at least 1 hp)?(?: and isn't in
      sunlight or running water)?
    means: {regeneration: \1}
  - text: >-
      @ regains (\d+) hp at the start of (?:its turn|each of its turns) (?:unless it (?:took|has taken)|if it has at least 1 hp and hasn't taken)((?:
      (?:<KIND>|or))+) damage since its (?:last|previous) turn
    means: {regeneration: \1, regeneration_stopped_by: \2}
  - text: >-
      if @ takes((?: (?:<KIND>|or))+) damage it regains only \d+ hp at the start of its next turn
    means: {regeneration_stopped_by: \1, assume: it regains none after that damage}
  - text: >-
      if (?:@|it) takes((?: (?:<KIND>|or|damage))+)(?: from holy water)? this trait doesn't (?:function|work) (?:(?:at|until) the (?:start|end)
      of|on) (?:@'s|its) next turn
    means: {regeneration_stopped_by: \1}
  - text: >-
      @ dies only if it starts its turn with 0 hp and doesn't regenerate
    means: {traits: [{grants: [rises]}]}
  - text: >-
      if @ takes (<KIND>) damage it has disadvantage on attack rolls and ability checks until the end of its next turn
    means: {when_hurt: {by: \1, effects: [{grants: [disadvantage, poor checks], until: end of its next turn}]}}
  - text: >-
      @ has (\d+) heads<NEXT>(?:while it has more than 1 head @ has advantage on saves against
      being(<ANY>)<NEXT>)?whenever @ takes (\d+) (?:or more damage|damage or more) [io]n a single turn 1 of its heads
      dies<NEXT><ANY><NEXT><ANY>grows 2 heads for each<ANY>unless it has taken (<KIND>) damage since its last
      turn<NEXT>@ regains (?:(\d+) hp for each head regrown|(\d+) hp)<ANY>
    means: {heads: {count: \1, lost_at: \3, stopped_by: \4, heals_each: \5, heals: \6}, traits: [{save_advantage: \2}]}
  - text: >-
      if @ ends any turn bloodied and took (\d+)\+ (<KIND>) damage during that turn<ANY>becomes a ([\w ]+)<NEXT>the limb
      acts immediately after @'s turn<NEXT>@ has 1 exhaustion level for each missing limb<ANY>
    means:
      when_hurt:
        by: \2
        at_least: \1
        bloodied: true
        effects: [{name: exhaustion, to_hit: -2, saves: -2, stacks: true, ends: [healed]}, {summons: 1}]
      calls: {monster: \3}

offence:
  - text: >-
      @'s (?:weapon )?attacks are magical(?: and deal an extra <ANY>\(included in the attacks\))?
    means: {all_attacks: {magical: true}}
  - text: >-
      @ has advantage on (?:an )?attack rolls? against a (?:creature|target) if (?:an ally|at least 1 of (?:@'s|its)
      allies) is within 5 ft of it(?: and (?:the|that) ally isn't incapacitated)?
    means: {traits: [{grants: [pack tactics]}]}
  - text: >-
      @'s (?:weapon )?attacks score a critical hit on a roll of (1\d)(?: or |-)20
    means: {all_attacks: {crit_range: \1}}
  - text: >-
      @ has advantage on melee attack rolls against any creature that doesn't have all its hp
    means: {traits: [{grants: [blood frenzy]}]}
  - text: >-
      @ has advantage on attack rolls against any creature that doesn't have all its hp
    means: {all_attacks: {advantage_when: target hurt}}
  - text: >-
      @ has advantage on attack rolls against any creature grappled by it
    means: {all_attacks: {advantage_when: target held}}
  - text: in the first round of (?:a )?combat @ has advantage on attack rolls against any creature it (?:has )?surprised
    means: {all_attacks: {advantage_when: target surprised}}
  - text: while bloodied @ has advantage on attack rolls and saves
    means: {traits: [{grants: [frenzied]}]}
  - text: while bloodied @ has advantage on attack rolls|@ has advantage on melee attack rolls while it is bloodied
    means: {all_attacks: {advantage_when: bloodied}}
  - text: >-
      during its first turn @ has advantage on attack rolls against any creature that hasn't taken a turn<NEXT>any hit @
      scores against a surprised creature is a critical hit
    means: {traits: [{grants: [assassinate]}]}
  - text: >-
      (?:once per turn )?@ deals an extra <DAMAGE> when it hits a target with a weapon attack and has advantage on the
      attack roll or when it is <BY_AN_ALLY><ANY>
    means: {once_per_turn: {damage: \1, type: \2, when: advantage or ally beside}}
  - text: once per turn @ can deal an extra <DAMAGE> to a creature it hits with a weapon attack if it is <BY_AN_ALLY>
    means: {once_per_turn: {damage: \1, type: \2, when: ally beside}}
  - text: >-
      once per turn @ (?:can deal|deals) an extra <DAMAGE> (?:to a creature it hits|when it hits a (?:target|creature))
      with an? (?:weapon )?attack
    means: {once_per_turn: {damage: \1, type: \2}}
  - text: >-
      if @ surprises a creature and hits it with an attack during the first round of combat it takes an extra <DAMAGE>
      from the attack
    means: {traits: [{bonus_damage: {damage: \1, type: \2, when: target surprised}}]}
  - text: >-
      at the start of its turn @ can gain advantage on all melee weapon attack rolls<ANY>but attack rolls against it
      have advantage until the start of its next turn
    means:
      actions:
        - extra: true
          self_only: true
          effects: [{grants: [strength advantage, exposed], until: start of its next turn}]
  - text: >-
      if @ moves at least \d+ ft straight toward a \w+ and then hits it with (?:an?|its) ([\w ]+?)(?: attack)? on the
      same turn(?: it takes an extra <DAMAGE>)?(?:(?:<NEXT>i[ft] it is a creature)? it must succeed on a dc (\d+)
      <ABILITY> save or be (?:pushed up to (\d+) ft away and )?knocked prone)?(?:<NEXT>if it is prone @ can make
      (?:1|another) (?:attack with its ([\w ]+)|([\w ]+) attack) against it as a bonus action)?
    means:
      adds_to:
        attack: \1
        extra: {if: \2, damage: \2, type: \3, when: charging}
        effects: {if: \4, conditions: [prone], save: \5, dc: \4, pushes: \6, when: charging}
      follows: {if: \7\8, attack: \7\8, when: target prone}
  - text: >-
      when @ reduces a creature to 0 hp with a melee attack on its turn @ can take a bonus action to move up to half its
      speed and make a (\w+) attack
    means: {follows: {attack: \1, when: after a drop}}
  - text: >-
      immediately after dealing damage to a creature that \w+ already bloodied @ (?:can move|moves) up to half its speed
      and it makes 1 (\w+) attack
    means: {follows: {attack: \1, when: after hitting the bloodied}}
  - text: >-
      as a bonus action @ can expend a spell slot to cause its melee weapon attacks to magically deal an extra <DAMAGE>
      to a target on a hit<NEXT>this benefit lasts until the end of the turn<NEXT>if @ expends a spell slot of 2nd level
      or higher the extra damage increases by <DICE> for each level above 1st
    means: {smites: [{spell: 1, bonus: true, damage: [{damage: \1, type: \2}], upcast: \3}]}
  - text: >-
      (?:when )?(?:a|any) creature (?:that|who|within 5 ft(?: of @)?) (?:touches @ or hits it|hits (?:@|it)) with a
      melee attack(?: roll| while within 5 ft of it)?(?: it| the attacker)? takes <DAMAGE>
    means: {traits: [{retaliation: {damage: \1, type: \2}}]}
  - text: >-
      at the (start|end) of each of (?:@'s|its) turns each (?:creature of @'s choice|(creature)) (?:within (\d+) ft of
      (?:it|@)|in a (\d+) ft emanation originating from @) takes <DAMAGE>(?: (unless) @ is incapacitated| and flammable
      objects<ANY>)?(?:<NEXT>creatures and flammable objects in the emanation start (burning))?
    means:
      traits:
        - while_able: \7
          aura:
            damage: \5
            type: \6
            radius: \3\4
            timing: \1 of its turn
            friendly_fire: \2
            effects: [{if: \8, name: burning, ongoing: {damage: 1d4, type: fire}, escape_dc: 0}]
  - text: >-
      at the start of each of its turns @ deals <DAMAGE> to any creature (?:it is grappling or any creature )?grappling
      it
    means: {traits: [{aura: {damage: \1, type: \2, radius: 30, timing: start of its turn, when: in a grapple}}]}
  - text: >-
      the first time it enters a creature's space on a turn it takes <DAMAGE>(?: and catches fire until someone takes an
      action to douse the fire it takes <DAMAGE> at the start of each of its turns)?
    means:
      actions:
        - extra: true
          attacks:
            - &entering
              hit_chance: 1
              crit_range: none
              damage: \1
              type: \2
              range: melee
              effects: [{if: \3, name: burning, ongoing: {damage: \3, type: \4}, escape_dc: 0, rescue: true}]
            - {<<: *entering, when: another target}
      assume: it enters the spaces of at most two foes a turn
  - text: >-
      (?:as an action )?a creature within 5 ft of @ can <ANY>pull a creature or (?:an )?object out of
      @(?:<NEXT>)?<ANY>takes <DAMAGE>
    means: {engulfs: {rescue: true, rescue_damage: {damage: \1, type: \2}}}
  - text: >-
      (?:creatures inside @ have total cover and )?@ can hold (?:only )?1 large creature or up to (\d+) medium or
      small(?:er)? creatures inside it(?:self)? at a time
    means: {engulfs: {limit: \1}}
  - text: >-
      @ (?:carries|has(?=.* regrow)) (\d+) (?:[a-z ]+ that it can use to make ([a-z ]+) attacks|([a-z ]+s))(?:<NEXT>used
      \w+ regrow<ANY>)?
    means: {ammunition: {attack: \2\3, shots: \1}}

help:
  - text: >-
      @ adds \+?(\d+) to its ac against 1 melee attack that would hit it(?:<NEXT>to do so @ must see the
      attacker<ANY>)?|trigger: @ is hit by a melee attack roll(?: while holding a weapon)?<NEXT>response: @ adds (\d+)
      to its ac against (?:that|the) attack possibly causing it to miss
    means: {reactions: [{when: hit in melee, ac: \1\2}]}
  - text: >-
      @ halves the damage that it takes from an attack that hits it(?:<NEXT>@ must be able to see the attacker)?|when an
      attacker (?:that )?@ can see hits it with an attack (?:it|@) (?:halves|can halve) the (?:attack's )?damage(?:
      against it)?
    means: {reactions: [{halves: true}]}
  - text: >-
      trigger: a creature @ can see makes an attack roll against it<NEXT>response: @ chooses a small or medium ally
      within 5 ft of itself<NEXT>@ and that ally swap places<ANY>
    means: {reactions: [{when: attacked, redirects: true}]}
  - text: >-
      trigger: @ or another creature within 30 ft makes an ability check or a save<NEXT>response: @ adds (\d+) to the
      roll
    means: {reactions: [{when: save, adds: \1}]}
  - text: >-
      @ touches another creature(?: with its \w+)?<NEXT>it magically regains <DICE> hp and is freed from any curse
      disease poison blindness or deafness
    means: {actions: [{heal: \1, range: 5, others_only: true, effects: [{cures: [poisoned, blinded, deafened]}]}]}
  - text: >-
      @ touches another creature(?: with its \w+)?<NEXT>it magically regains <DICE> hp(<NEXT>in addition the touch
      removes all diseases and neutralizes all poisons afflicting it)?
    means: {actions: [{heal: \1, range: 5, others_only: true, effects: [{if: \2, cures: [poisoned]}]}]}
  - text: >-
      @ touches a creature (?:restoring|and restores) <DICE> hp(?: to it)?|(?:1|an?) (?:ally|creature)(?: @ can see)?
      within \d+ ft(?: of (?:@|it))? regains <DICE> hp
    means: {actions: [{heal: \1\2}]}
  - text: >-
      @ (?:magically )?regains <DICE> hp
    means: {actions: [{heal: \1, self_only: true}]}
  - text: >-
      for 1 minute @ can utter a special command or warning whenever a nonhostile creature that it can see within (\d+)
      ft of it makes an attack roll or a save<NEXT>it can add a (d\d+) to its roll<ANY><NEXT>a creature can benefit from
      only 1<ANY><NEXT>this effect ends if @ is incapacitated
    means:
      actions:
        - targets: 60
          range: \1
          effects: [{to_hit: 1\2, saves: 1\2, rounds: 10, ends: [source incapacitated]}]
      assume: it helps those who are near when it starts
  - text: >-
      while in a (\d+) ft emanation originating from @ @ and its allies have advantage on attack rolls and saves
      provided @ isn't incapacitated
    means:
      traits:
        - grants: [advantage]
          save_advantage: [str, dex, con, int, wis, cha]
          allies_within: \1
          while_able: true
  - text: >-
      @ or 1 creature of its choice that can see or hear it gains <DICE> temporary hp and has advantage on attack rolls
      until the start of @'s next turn
    means: {actions: [{effects: [{temp_hp: \1, grants: [advantage], until: start of source's next turn}]}]}
  - text: >-
      @ (?:creates a shimmering magical field around|targets) itself or (?:another|1) creature it can see within \d+ ft
      of it(?:self)?<NEXT>it gains (?:a \+(\d+) bonus to ac|<DICE> temporary hp and its ac increases by (\d+)) until the
      end of @'s next turn
    means: {actions: [{effects: [{ac: \1\3, temp_hp: \2, until: end of source's next turn}]}]}
  - text: >-
      @(?: and its light)? (?:magically (?:turns|becomes?)|is) invisible until <ANY>(?:attacks|attack
      roll)<ANY>(?:<NEXT>while invisible it leaves no physical evidence<ANY>)?(?:<NEXT>any equipment<ANY>is invisible
      with it\w?)?
    means:
      actions:
        - self_only: true
          concentration: true
          effects: [{conditions: [invisible], ends: [attacks, acts]}]
  - text: >-
      @ magically calls <DICE> swarms of (\w+) or <ANY><NEXT>while outdoors<ANY><NEXT>the called creatures arrive in
      <DICE> rounds<ANY><NEXT>the beasts remain for<ANY>
    means:
      actions: [{effects: [{summons: {count: \1, delay: \3, bound: true}}]}]
      calls: {monster: swarm of \2, count: \1}
      assume: it calls \2
  - text: >-
      @ targets a humanoid (?:corpse )?within<ANY>has been dead for no longer than 1 minute<ANY><NEXT>its spirit rises
      as a (\w+) <ANY><NEXT>the \1 is under @'s control<NEXT>@ can have no more than (\d+)<ANY>
    means: {actions: [{effects: [{summons: {from_the_dead: true}}]}], calls: {monster: \1, count: \2}}

movement:
  - text: >-
      @ doesn't provoke (?:an )?opportunity attacks? when it flies out of <ANY> reach
    means: {traits: [{grants: [flyby]}]}
  - text: >-
      @ doesn't provoke (?:an )?opportunity attacks? when it moves out of <ANY> reach
    means: {traits: [{grants: [agile]}]}
  - text: >-
      (?:in addition )?@ can (?:move through other creatures and objects as if they were difficult terrain|enter an?
      (?:hostile )?\w+'s space and stop there|occupy another creature's space and vice versa<ANY>)
    means: {traits: [{grants: [incorporeal]}]}
  - text: >-
      if @ takes (<KIND>) damage (?:it partially freezes )?its speed (?:is reduced|decreases) by (\d+) ft until the end
      of its next turn
    means: {when_hurt: {by: \1, effects: [{speed: -\2, until: end of its next turn}]}}
  - text: the ground in a (\d+) ft emanation originating from @ is difficult terrain
    means: {traits: [{aura: {radius: \1, difficult: true, friendly_fire: true}}]}
  - text: for each head @ has beyond 1 it gets an extra reaction <ANY> opportunity attacks
    means: {traits: [{grants: [reactive]}], assume: it has one reaction in every turn}
  - text: >-
      @ needn't spend extra movement to move a creature<ANY>
    means: {assume: it drags nobody}
  - text: >-
      @ ignores movement restrictions caused by web<ANY>
    means: {web_walker: true, assume: the Web spell still slows it}
  - text: >-
      @ can burrow through nonmagical<ANY>(?:<NEXT>while doing so<ANY>)?
    means: {assume: it stays above ground}
