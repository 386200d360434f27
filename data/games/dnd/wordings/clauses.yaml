# What a hit, or a failed save, does. Of the clauses that start at one word, the longest is taken, or else the first.
# Each means fields of an effect, or one of the instructions that `Outcome` takes in read/grammar/strikes.py.

saving throws:
  - text: >-
      (?:must )?(?:then )?(?:succeeds? on|makes?(?: on)?) an? dc (\d+) <ABILITY>(?: or \w+)? save(?: \(target's
      choice\))?(?: against (?:this magic|being [\w ]+?ed|disease|poison))?(?: or)?
    means: {rolls: {save: \2, dc: \1}}
  - text: >-
      <ABILITY> save: dc (\d+)$
    means: {rolls: {save: \1, dc: \2}}
  - text: subjected to the following effect|must make the following save
    means: {leads_on: true}
  - text: >-
      (?:first )?failure:|on (?:a )?fail(?:ed save|ure)?|if (?:it fails(?: the save)?|the save fails)(?! by| the save by)
    means: {stage: failure}
  - text: >-
      second failure:
    means: {stage: worse}
  - text: (?:if the save fails|<WHO_FAILS>|failure) by (\d+) or more:?
    means: {worse_by: \1, stage: worse}
  - text: if its save result is (\d+) or lower
    means: {worse_at: \1, stage: worse}
  - text: if the save fails again|if it fails the save again|on a second fail(?:ed save|ure)
    means: {stage: worse}
  - text: (?:otherwise )?<WHO_FAILS>(?= (?:is|are|also|takes?|becomes?|falls?|has|begins|can't)\b)
    means: {stage: failure}
  - text: >-
      failure or success:|hit or miss:
    means: {stage: either}
  - text: <WHO_SAVES> or (?:if )?the effect (?:ends for it|on it ends)<IS_IMMUNE>
    means: {immune_after: true}
  - text: <WHO_SAVES><IS_IMMUNE>
    means: {immune_if_saved: true}
  - text: >-
      (?:or |and )?(?:takes? )?(?:only )?half(?: as much| the)?(?: \w+)? damage(?: only)?(?: on a success(?:ful
      (?:1|save))?)?|(?:or|and) half(?: as much)? on a success(?:ful (?:1|save))?|(?:a )?success(?:ful save)? halves
      (?:the|this) damage|save for half(?: damage)?
    means: {half: true}
  - text: success:|on a success(?:ful save)?|if the save (?:is successful|succeeds)
    means: {stage: success}
  - text: >-
      is(?:n't| neither) <SPARED>(?: n?or <SPARED>)*|doesn't suffer exhaustion|suffers no (?:other|additional) effects?
    means: {spared: true}

whom it can affect:
  - text: >-
      if it is (?:a )?<SIZE> or smaller(?: creature)? grappled by @
    means: {max_size: \1, when: target held}
  - text: >-
      if it is (?:an? )?<SIZE> or smaller(?: creature)?
    means: {max_size: \1}
  - text: (?:if )?<CHARGED>
    means: {when: charging}
  - text: >-
      if it (?:isn't|is a (?:creature (?:other than|that isn't)|non-))((?: ?(?:an? |or )*<CREATURE>)+)(?: creature)?
    means: {never: \1}
  - text: if it is <OF_A_TYPE>
    means: {only: \g<0>}
  - text: ^if <CIRCUMSTANCE>(?= it (?:also )?takes| it must)
    means: {when: \1}
  - text: >-
      ^this \w+ has no effect on <CREATURE>s?(?: (?:and|or) <CREATURE>s?)?
    means: {sets: {never: \g<0>}}
  - text: if it (?:is a creature that )?has (\d+) hp or fewer
    means: {max_hp: \1}
  - text: >-
      i[ft] it is a creature(?: or a flammable object(?: that isn't being worn or carried)?)?
    means: {}
  - text: if (?:the poison damage|this damage) reduces it to 0 hp|if it is reduced to 0 hp by this attack
    means: {when: target down}
  - text: ^(?:otherwise it|it otherwise)(?= takes)
    means: {otherwise: true}

damage:
  - text: (?:takes?|taking) <DAMAGE> <EACH_TURN>
    means: {ongoing: {damage: \1, type: \2, timing: \g<0>}}
  - text: takes <DAMAGE> (?:plus|and) <DAMAGE> <EACH_TURN>
    means: {ongoing: {damage: \1+\3, type: \2, timing: \g<0>}, assume: its \4 damage is taken as \2}
  - text: <EACH_TURN> (?:meanwhile )?(?:it|each target grappled by (?:it|@)) takes <DAMAGE>
    means: {ongoing: {damage: \1, type: \2, timing: \g<0>}}
  - text: instead <EACH_TURN> it loses <DICE> hp due to blood loss
    means: {ongoing: {damage: \1, timing: \g<0>}, sated: \1}
  - text: loses? <DICE> hp <EACH_TURN>
    means: {ongoing: {damage: \1, timing: \g<0>}}
  - text: >-
      (?:or (?:<DAMAGE> plus )?)?(?:<DAMAGE>|<DICE>) (?:if|when) (?:used|wielded) (?:with|in) 2 hands(?: to make a melee attack)?
    means: {aside: in two hands}
  - text: >-
      or <DAMAGE> if used to make a ranged attack(?: or used with 2 hands to make a melee attack)?
    means: {at_range: {damage: \1, type: \2}}
  - text: in melee or <DAMAGE> at range
    means: {at_range: {damage: \1, type: \2}}
  - text: or <DAMAGE> in small or medium form
    means: {aside: a smaller form}
  - text: or <DAMAGE> with shillelagh
    means: {enchanted: {damage: \1, type: \2}}
  - text: or <DAMAGE> if <CIRCUMSTANCE>
    means: {instead: {damage: \1, type: \2, when: \3}}
  - text: plus <DAMAGE> if <CIRCUMSTANCE>
    means: {hurts: {damage: \1, type: \2, when: \3}}
  - text: plus <DAMAGE> if it is <OF_A_TYPE>$
    means: {hurts: {damage: \1, type: \2, only: \g<0>}}
  - text: \(magical\)
    means: {sets: {magical: true}}
  - text: (?:plus |(?:takes?|taking) (?:an (?:extra|additional) )?|(?:@|it|they|the attack) deals? an extra )?<DAMAGE>
    means: {hurts: {damage: \1, type: \2}}
  - text: (?:targets|each (?:creature|target))(?= takes? <DAMAGE><ANY> on a fail)|being(?= pushed| knocked| pulled)
    means: {}
  - text: if @ scores a critical hit it rolls (?:the )?damage dice 3 times instead of twice
    means: {brutal: true}
  - text: takes the bite's damage
    means: {}
  - text: >-
      (?:have )?its hp maximum (?:is reduced|reduced|decreases) by (?:an|the) amount equal to the (?:necrotic |acid )?damage
      (?:taken|dealt)
    means: {drains_hp: true}
  - text: >-
      @ regains hp equal to (?:that amount|the (?:\w+ )?damage (?:it takes|dealt))
    means: {leeches: true}
  - text: >-
      @ regains <DICE> hp
    means: {regains: \1}
  - text: if it dies @ regains <DICE> hp
    means: {regains: \1}
  - text: its strength score (?:is reduced|decreases) by <DICE>
    means: {drains_strength: \1}
  - text: dies if this (?:effect |attack )?reduces (?:its hp maximum|its strength|that score) to 0|dies if its hp maximum is reduced to 0
    means: {}
  - text: >-
      dies (?:and turns to dust )?if (?:(?:it is )?reduced to 0 hp by this attack|(?:this|the) \w+ reduces it to 0 hp)|if this
      damage reduces it to 0 hp (?:it is disintegrated|its body becomes a pile of .*)|^a (?:creature|target) reduced to 0 hp by this (?:damage|attack)
      dies$
    means: {apart: {kills: true, when: target down}}
  - text: dies?\b(?! if)
    means: {kills: true}
  - text: drops? to 0 hp
    means: {drops: true}
  - text: >-
      (?:made )?stable(?: but)?
    means: {stabilises: true}
  - text: even (?:after regaining|if it regains) hp
    means: {}
  - text: if meanwhile it drops to 0 hp it instead becomes an? \w+ under the gm's control and has 10 hp
    means: {name: the curse, grants: [doomed], assume: 'a cursed hero who drops is lost, and fights for nobody'}

holds:
  - text: instead of dealing damage @ can grapple it \(?escape dc (\d+)\)
    means: {or_else: {conditions: [grappled], escape_dc: \1}}
  - text: grappled( and restrained)? (?:\(?escape |\()dc:? (\d+)\)?
    means: {conditions: \g<0>, escape_dc: \2}
  - text: from 1 of (\d+) \w+
    means: {limit: \1}
  - text: >-
      from (?:both(?: of @'s front)?|all \d+) \w+|if @ isn't already \w+ a creature|(?:if )?@ doesn't have another
      creature grappled
    means: {limit: 1}
  - text: >-
      @ doesn't have (\d+) other creatures grappled
    means: {limit: \1}
  - text: >-
      (?:@|it) has (\d+) <A_NAME> (?:each (?:of which )?|and )can (?:only )?grapple (?:only )?1 (?:target|creature)(?: at a time| with each)?
    means: {limit: \1}
  - text: >-
      @ can (?:only )?(?:grapple|have) (?:only |up to |no more than )?(\d+) (?:creature|target)s?(?: grappled| swallowed)? (?:<AT_ONCE>)
    means: {limit: \1}
  - text: >-
      @ can grapple 1 large creature or up to (\d+) medium or smaller creatures at (?:a|1) time(?: with \w+)?
    means: {limit: \1, large_fills_limit: true}
  - text: >-
      (?:@|an? \w+) can (?:have|smother|constrict|grapple) only 1 (?:creature|target|foe)(?: \w+(?: by this action| in this way)?)? at (?:a|1) time
    means: {limit: 1}
  - text: >-
      (?:@|it) can't use (?:the )?same <A_NAME> on <ANYONE_ELSE>
    means: {}
  - text: >-
      (?:@|it|but) can't (?!grapple|use (?:the )?same )[\w -]+? <ANYONE_ELSE>(?: with its <A_NAME>)?
    means: {sets: {when: target held if any}}
  - text: >-
      (?:@|it) has advantage on \w+ attacks against (?:meanwhile it|the creature it is grappling|it it is grappling)
    means: {sets: {advantage_when: target held}}
  - text: >-
      @ can \w+ only meanwhile it and has advantage on attack rolls to do so
    means: {sets: {when: target held if any, advantage_when: target held}}
  - text: >-
      @ (?:can automatically hit|automatically hits) (?:it|target) with its <A_NAME>
    means: {cannot_miss: true}
  - text: can't be targeted by @'s (\w+)
    means: {spares: \1}
  - text: ability checks made to escape this grapple have disadvantage
    means: {grants: [poor checks]}
  - text: >-
      (?:as an action )?a creature within 5 ft of @ can pull a creature(?: or object)? out of it by .*dc \d+ strength.*
    means: {rescue: true}
  - text: by webbing
    means: {name: web}
  - text: >-
      (?:as an action meanwhile it can make|meanwhile it can try to escape by taking an action to make) a dc (\d+)
      strength(?: \(athletics\))? check(?: \w+ing (?:from )?the webbing on a success)?
    means: {escape_dc: \1}
  - text: (?:on a success(?:ful check)?) it escapes and enters .*
    means: {}
  - text: the webbing (?:can also be attacked|has ac).*|the effect also ends if the webbing is destroyed
    means: {assume: 'it is broken by a check, and not by damage'}
  - text: until the web is destroyed \(ac (\d+) hp \d [^()]*\)
    means: {name: web, escape_dc: \1, rescue: true, assume: "it is broken by a check, and not by damage"}
  - text: >-
      @ attaches to it
    means: {name: attached, grants: [attached], stacks: true}
  - text: >-
      @ (?:doesn't attack|can't make \w+ attacks)(?! against)
    means: {sets: {when: holding nobody}}
  - text: >-
      @ can detach itself by spending 5 ft of (?:its )?movement
    means: {}
  - text: it does so after it drains (\d+) hp of blood from it or it dies
    means: {drinks: \1}
  - text: <ANYONE> can (?:use its action to detach @|detach @ as an action)
    means: {escape_dc: 0, rescue: true}
  - text: >-
      (?:@ swallows it which is no longer grappled|swallowed(?: by @)?)(?! at)
    means: {name: swallowed, grants: [swallowed], afterwards: prone}
  - text: engulfed
    means: {name: engulfed, grants: [swallowed]}
  - text: no longer grappled
    means: {leads_on: true}
  - text: (?:the grapple|grappled) ends|isn't grappled but|@ enters its space
    means: {}
  - text: has total cover (?:against|from) attacks and (?:other )?effects outside (?:of )?@
    means: {}
  - text: if @ takes (\d+) (?:damage or more|or more damage) [io]n (?:a single|1) turn from .* dc (\d+) constitution save .* regurgitate .*
    means: {release_damage: \1, release_dc: \2}
  - text: if @ dies (?:meanwhile it|any swallowed creature) (?:is no longer|isn't) restrained.* prone
    means: {}
  - text: >-
      (?:while swallowing it @ )?can't use bite(?: while it has meanwhile it)?
    means: {busy: true}
  - text: at the end of @'s next turn meanwhile it takes <DAMAGE>
    means: {ongoing: {damage: \1, type: \2, timing: \g<0>}, until: end of source's next turn}
  - text: if that damage doesn't kill it @ disgorges it causing it to exit prone
    means: {}
  - text: when @ moves meanwhile it moves with it.*|pulled into @'s space
    means: {}
  - text: >-
      (?:unable to breathe|can't breathe|(?:at risk of )?suffocating)(?: unless it can breathe water)?
    means: {aside: too slow to tell}
  - text: can't teleport
    means: {assume: its victim can teleport}

conditions:
  - text: (?:as it )?(?:magically )?begins to turn to stone
    means: {}
  - text: (?:instantly|instead)(?= petrified| poisoned)|instead of restrained
    means: {}
  - text: >-
      becoming (<CONDITION>) on a failure(?: or ending the effect on a success)?
    means: {stage: worse, conditions: \1}
  - text: >-
      (?:knocked |falls? |falling |magically )?(<CONDITION>)(?: by (?:@|the [a-z]+s(?= for | until |$))|(?<=frightened) of (?:@|it))?
    means: {conditions: \1}
  - text: falls? asleep and remains?(?= unconscious)
    means: {}
  - text: (?:magically )?slowed(?= for | until )
    means: {grants: [slowed], assume: the slowed have half their speed and one attack}
  - text: confused(?= for | until )|affected as if by (?:a|the) confusion spell
    means: {grants: [confused]}
  - text: (?:suffers?|gains?) (?:1|a) level of exhaustion
    means: {name: exhaustion, grants: [poor checks], lingers: long rest, assume: only one level of exhaustion counts}
  - text: can't regain hp(?! except)
    means: {grants: [no healing]}
  - text: can't (?:take|use) reactions|loses? the ability to use reactions
    means: {grants: [no reactions]}
  - text: can't take a bonus action or reaction
    means: {grants: [no reactions, no bonus actions]}
  - text: can (?:take|use) either an action or (?:a )?bonus action on its turn (?:but )?not both
    means: {grants: [no bonus actions], assume: its victim always gives up the bonus action}
  - text: can't make more than 1 attack on its turn
    means: {grants: [slowed]}
  - text: >-
      can't cast spells(?: with a verbal component)?
    means: {grants: [no spells]}
  - text: (?:have )?its speed (?:is 0|(?:is )?reduced to 0)
    means: {grants: [rooted]}
  - text: disadvantage on strength-based (?:attack rolls strength checks and strength saves|d20 tests)
    means: {grants: [weakened]}
  - text: disadvantage on strength checks and strength saves
    means: {grants: [poor checks], save_disadvantage: [str]}
  - text: disadvantage on (?:ability checks and attack rolls|attack rolls and ability checks)
    means: {grants: [disadvantage, poor checks]}
  - text: disadvantage on <ABILITY> saves and all ability checks
    means: {grants: [poor checks], save_disadvantage: [\1]}
  - text: disadvantage on saves to maintain concentration
    means: {grants: [distracted]}
  - text: >-
      disadvantage on (?:the|its) next attack roll(?: it makes)?
    means: {grants: [disadvantage], ends: [attacks]}
  - text: (?:suffers? )?disadvantage on (?:all )?attack rolls
    means: {grants: [disadvantage]}
  - text: disadvantage on (?:all )?saves(?= for | until )
    means: {save_disadvantage: [str, dex, con, int, wis, cha]}
  - text: disadvantage on (?:all )?attack rolls and saves(?= for | until )
    means: {grants: [disadvantage], save_disadvantage: [str, dex, con, int, wis, cha]}
  - text: the next attack roll made against it(?=.* has advantage$)
    means: {grants: [exposed], ends: [attacked]}
  - text: (?<=turn has )advantage$
    means: {}
  - text: >-
      @ has advantage on the next attack roll it makes before the end of this turn
    means: {apart: {grants: [advantage], on_self: true, ends: [attacks], until: start of its next turn}}
  - text: subtracts <DICE> from its damage rolls
    means: {to_damage: 0-\1}
  - text: >-
      rolls <DICE> whenever it makes an ability check or attack roll and subtracts the number rolled from the d20 test
    means: {to_hit: 0-\1}
  - text: gains 1 exhaustion level
    means:
      name: exhaustion
      to_hit: '-2'
      saves: '-2'
      stacks: true
      lingers: long rest
      assume: six levels do not kill
  - text: while it has any exhaustion levels it appears .* older
    means: {}
  - text: takes a (-\d+) penalty to ac
    means: {ac: \1}
  - text: transported to a harmless demiplane
    means: {grants: [banished]}
  - text: >-
      at which point (?:it reappears .*|the \w+ disappears|@ disappears)|(?<=success: )(?:the \w+|@) disappears
    means: {}
  - text: starts? burning
    means: {name: burning, ongoing: {damage: 1d4, type: fire}, escape_dc: 0, afterwards: prone}
  - text: ignites|catches fire
    means: {name: burning}
  - text: until (?:a creature|someone) takes an action to douse the fire
    means: {escape_dc: 0, rescue: true, same: true}
  - text: >-
      receives an infernal wound(?: if it doesn't have 1)?|due to an infernal wound|doesn't already have an infernal
      wound
    means: {name: infernal wound}
  - text: each time @ hits the wounded target with this attack the damage dealt by the wound increases by \S+
    means: {stacks: true, assume: 'each new wound allows a save, and is stanched apart'}
  - text: <ANYONE> (?:can take|takes) an action to stanch the wound .*dc (\d+) wisdom \(medicine\) check
    means: {escape_dc: \1, rescue: true}
  - text: the wound closes after 1 minute
    means: {rounds: 10}
  - text: the wound also closes if it receives magical healing|after a spell restores hp to it or
    means: {ends: [healed], assume: any healing closes its wound}
  - text: >-
      (?:is under @'s control|acts as an ally to @ and is under its control while within \d+ ft of it|obeys @'s verbal
      or telepathic commands)
    means: {grants: [dominated]}
  - text: regards @ as a trusted friend to be heeded and protected|although it isn't under @'s control .*
    means: {assume: the charmed only stop attacking it}
  - text: >-
      @ and it can communicate telepathically .*|ignores the (?:songs|luring song) of other harpies
    means: {}
  - text: >-
      @ can have no more than (\d+) humanoids? and up to \d+ beasts charmed at a time
    means: {limit: \1}
  - text: if it charms another the effect on the previous target ends
    means: {}
  - text: (?:can't take reactions until the start of its next turn and )?rolls (?:a |1)d8 to determine what it does.*
    means: {grants: [babbling], until: start of its next turn}
  - text: >-
      ^(?:on a \d (?:to|or) \d )?it (?:does nothing|takes no action or bonus action and uses all its movement|makes a
      melee attack against a randomly).*
    means: {}

endings:
  - text: until the end of its next turn (?:at which point|when) it repeats the save
    means: {save_ends: [end of turn]}
  - text: (?:until|before) (?:the )?(start|end) of its next turn
    means: {until: \1 of its next turn}
  - text: (?:until|before) (?:the )?(start|end) of @'s next turn
    means: {until: \1 of source's next turn}
  - text: until the end of its turn
    means: {until: end of its next turn}
  - text: (?:for |(?<=ed ))1 minute|after 1 minute it succeeds automatically
    means: {rounds: 10}
  - text: for (\d+) rounds?
    means: {rounds: \1}
  - text: for 1d4 rounds
    means: {rounds: 2, assume: it lasts 2 rounds}
  - text: for 1d6 rounds
    means: {rounds: 3, assume: it lasts 3 rounds}
  - text: >-
      for (?:\S+ minutes|the same duration(?: or)?)|or until @ dies
    means: {lasting: true}
  - text: for 1 hours?|until it (?:finishes|completes|takes) a (?:short or long|long or short) rest
    means: {lasting: true, lingers: short rest}
  - text: for (?:1 day|\S+ hour)s?
    means: {lasting: true, lingers: long rest}
  - text: for \S+ days?
    means: {lasting: true, lingers: cured}
  - text: until @ dies or.*|otherwise the effect lasts 24 hours .*
    means: {lasting: true}
  - text: until (?:freed by|magic such as|the disease is cured$).*
    means: {lasting: true, lingers: cured}
  - text: until the song ends|the song ends if @ is incapacitated
    means: {ends: [source incapacitated]}
  - text: >-
      @ must take a bonus action on its subsequent turns to continue singing|it can stop singing at any time
    means: {}
  - text: (?:these effects last|this effect lasts)
    means: {same: true}
  - text: >-
      (?:can (?:also )?|must )?repeats? the save (?:at the end of|on) (?:each of its turns|its turns?|its next turn)(?:
      if it is still \w+)?|at the end of each of its turns it (?:(?:can )?repeats? the|(?:gets|(?:can )?makes?) (?:a
      new|another)) save(?: to (?:end|shake off) the \w+)?|can re-save at end of each of its turns(?: success ends
      effect on itself)?
    means: {save_ends: [end of turn]}
  - text: (?:can make|makes) an? dc (\d+) <ABILITY> save at the end of each of its turns(?= ending the)
    means: {saves_again: {save: \2, dc: \1}, save_ends: [end of turn]}
  - text: >-
      repeats the save whenever it takes damage(?: as well as after every 24 hours .*? from @)?|(?:whenever meanwhile it
      takes damage|each time @ or .*? do anything harmful to it|if it suffers any harm .*?command) it can repeat the
      save
    means: {save_ends: [damaged]}
  - text: doesn't avoid opportunity attacks .* whenever it takes damage from a source other than @ it (?:can repeat|repeats) the save
    means: {save_ends: [damaged by another]}
  - text: with disadvantage if @ is within line of sight
    means: {save_disadvantage: [frightened]}
  - text: >-
      ending (?:the \w+|these effects|\w+ed)(?: on itself)?(?: early)? (?:on|with) a success(?:ful save)?|to end (?:the effect|these effects)(?: early)?$
    means: {}
  - text: >-
      (?:on a success|if the save is successful) the effect ends(?: on it)?|if the save is successful the effect ends on
      it
    means: {}
  - text: >-
      (?:th(?:e|is) effect ends for (?:a creature|it) if|wakes(?: up)? if|awakens if|which ends early if|(?:or )?until) it takes (?:any
      )?damage(?: or)?|(?:or )?until @ (?:harms|deals damage to) it(?: or)?
    means: {ends: [damaged]}
  - text: <WAKES>|another creature can use an action to shake it awake
    means: {ends: [shaken]}
  - text: until it ends its turn with @ out of line of sight
    means: {aside: 'walls, ice or other terrain'}
  - text: >-
      meanwhile|in addition|until (?:the |this )?(?:grapple|poison|curse) ends|while grappling a \w+(?: this way)?|while (?:it is
      )?(?:<CONDITION>|swallowed|cursed|wounded|attached)(?: (?:in )?this way| by @)?|^a (?:creature|target) <CONDITION> (?:in )?this way
    means: {same: true}
  - text: >-
      @ can make 1 (\w+) attack against it
    means: {follow: \1}

movement:
  - text: >-
      (?<!half damage and it is )(?:@ (?:pushes|moves) it|pushed|flung)(?: up)?(?: to)? (\d+) ft(?: straight)?(?:
      (?:away|back)(?: from)?(?: @| itself)?)?(?: in a random direction)?
    means: {pushes: \1}
  - text: >-
      (?:@ (?:pulls|pushes|moves) it|pulled|(?<!half damage and it is )(?:pushed|flung))(?: up)?(?: to)? (\d+) ft(?:
      straight)?(?: (?:away|toward|back)(?: from)?(?: @| itself)?)?
    means: {pulls: \1}
  - text: pulled to within 5 ft of @
    means: {pulls: 60}
  - text: >-
      (?:pushed (?:5 ft )?out of @'s space|moves to an unoccupied space|if (?:there is )?no unoccupied space|can choose
      to be pushed|a creature that chooses not to be pushed).*|(?<=half damage and it is )pushed 5 ft straight away from
      @|@ can then fly up to .*
    means: {}
  - text: must succeed on a strength contest against @ or
    means: {assume: it always wins the contest}
  - text: can move or take 1 action on its turn not both
    means: {assume: its target can move and act}
  - text: its speed is halved|(?:have |has )?(?:its|their) (?:movement )?speed (?:is )?(?:halved|cut in half|reduced by half)
    means: {grants: [half speed]}
  - text: its (?:movement )?speed (?:decreases|is reduced) by (\d+) ft
    means: {speed: -\1}
  - text: if (?:meanwhile )?it is more than 5 ft (?:away )?from @ it (?:must )?moves? .*
    means: {assume: the charmed stay where they are}
  - text: if it is thrown at another creature .*
    means: {assume: nobody is thrown at another}

colour:
  - text: >-
      (?<=\w )as (?!an? |if |long |normal|much |though
      |well )(?:(?!\d|damage|attack|save|action|advantage|until|while|turn|can't|<CONDITION>).)+?(?=$| until | for \d)
    means: {}

after the fight:
  - text: the \w+ magically returns to @'s hand.*|being underwater doesn't grant resistance .*
    means: {}
  - text: >-
      (?:magically )?cursed(?: with (?:\w+ lycanthropy|mummy rot))?|diseased|contract a disease|ages \S+ × 10 years
    means: {aside: outside a fight}
  - text: >-
      its hp maximum (?:doesn't return to normal .*?long rest|decreases by \S+ (?:for )?every 24 hours(?: that elapse)?)
    means: {aside: outside a fight}
  - text: gains no benefit from finishing a short or long rest
    means: {name: the curse, restless: true, lingers: cured, assume: nobody lifts its curse}
  - text: gains no benefit from finishing a long rest
    means: {assume: its curse spoils no rest}
  - text: repeats the save every 24 hours that elapse
    means: {aside: outside a fight}
  - text: until the disease is cured it can't regain hp except by magical means|@ gains its memories .*
    means: {aside: outside a fight}
