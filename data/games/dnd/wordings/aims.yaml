# Whom an attack or a save is for. Each is looked for in turn, and its words are then crossed out unless it says `keep`.

aims:
  - text: >-
      when @ (?:dies|(?:drops|is reduced) to 0 hp) it (?:explodes|bursts|detonates|shatters)(?: and is destroyed)?|@ explodes when it dies
    means: {on_death: true}
  - text: along with any equipment it is \w+ (?:or|and) \w+
    means: {}
  - text: (?<=@ )touches(?= (?:an?|1) )
    means: {within: 5}
  - text: (?:that )?starts its turn
    means: {timing: start of their turn}
  - text: (?:that )?ends its turn
    means: {timing: end of their turn}
  - text: >-
      (?:if|unless) @ is(?:n't)? incapacitated|while it (?:can see any creature and )?isn't incapacitated|while it is
      babbling
    means: {while_able: true}
  - text: it lasts for 1 minute or until a strong wind disperses it
    means: {rounds: 10}
  - text: which lasts until @'s concentration ends on it|when the song starts
    means: {concentration: true}
  - text: \(with advantage (?:if|during) <CIRCUMSTANCE>\)
    means: {advantage_when: \1}
  - text: \(([-+]\d+) to hit with shillelagh\)
    means: {to_hit: \1}
  - text: \((?:@|it) can have (?:only|up to) (\d+) creatures? swallowed at a time\)
    means: {limit: \1}
  - text: \(demons succeed automatically\)|that isn't a demon
    means: {never: [fiend], assume: it spares every fiend}
  - text: if @ sees its reflection in the cone @ must make this save
    means: {}
  - text: each object that isn't being worn or carried|if it can see (?:@|it)
    means: {}
  - text: ^if it is a creature it|if it can (?:see or hear|hear) @|provided that it isn't in sunlight|visible only to
    means: {}
  - text: >-
      this \w+ has no effect on <CREATURE>s?(?: (?:and|or) <CREATURE>s?)?
    means: {never: \g<0>}
  - text: that isn't currently affected by this breath
    means: {}
  - text: provided that it has no creature grappled
    means: {when: holding nobody}
  - text: (\d+) (?:\w+ of )+\w+ each of which can strike a
    means: {count: \1}
  - text: (\d+) (?:\w+ )?(?:darts|missiles)\b.* each (?:dart|missile) (?:hits|strikes) a
    means: {count: \1}
  - text: ^<CREATURE>(?= creatures)
    means: {only: \g<0>, many: true}
  - text: it thrown and each creature in the destination space
    means: {targets: 1, assume: nobody is thrown at another}
  - text: if @ jumps .*? movement it.*? contains 1 or more .*?creatures
    means: {targets: 1, range: melee, when: charging, assume: it lands on one foe after a run-up}
  - text: >-
      (?:@ spends 5 ft of movement to jump|\w+s) to a space.*? contains 1 or more .*?creatures
    means: {targets: 2, range: melee, assume: it lands on 2 foes}
  - text: >-
      @ moves up to its speed.*(?:whose space @ enters|whenever @ enters a creature's space).*
    means: {targets: 2, range: melee, assume: 'it takes in 2 foes, and moves no further than usual'}
  - text: >-
      (\d+) ft long (\d+) ft wide line|line (?:of \w+ )?(?:that is )?(\d+) ft long(?: and (\d+) ft wide)?|(\d+) ft line (?:that
      is|[x×]) (\d+) ft wide
    means: {area: \1\3\5x\2\4\6 ft line, many: true}
  - text: (cone|line) (?:that is )?(\d+) ft long
    means: {area: \2 ft \1, many: true}
  - text: <AROUND_A_POINT>
    means: {area: \1 ft sphere, many: true, placed: true}
  - text: >-
      \bpoint\b.{0,40}? within (\d+) ft.* creature within (?:the )?(\d+) ft of (?:the|where)\b
    means: {area: \2 ft sphere, within: \1, many: true, placed: true, keep: true}
  - text: >-
      (?:throws|hurls|lobs|tosses) an? .{0,40}?up to (\d+) ft.* creature within (\d+) ft of (?:the|where)\b
    means: {area: \2 ft sphere, within: \1, many: true, placed: true, keep: true}
  - text: (\d+) ft square
    means: {area: \1 ft cube, many: true}
  - text: \bpoint\b|centered on (?!@|it)|(?<=sphere )(?=(?:of \w+ )?within \d)
    means: {placed: true}
  - text: (?:(?<=creature )|(?<=creatures ))of (?:(?:the )?\S+'s?|its) choice|(?:(?<=each )|(?<=every )|(?<=any )|(?<=all ))(?:enemy|hostile)|(?<=targets )(?=1 or more)
    means: {picks: true}
  - text: >-
      (\d+) ft(?: radius)?(?: \d+ ft (?:high|tall))? (cone|cube|sphere|cylinder|emanation|line)
    means: {area: \1 ft \2, many: true}
  - text: (\d+) ft radius
    means: {area: \1 ft sphere, many: true}
  - text: >-
      1 willing creature or a creature that is grappled by @ incapacitated or restrained|that is willing or that is
      grappled incapacitated or restrained
    means: {when: target at its mercy}
  - text: charmed or grappled by @
    means: {when: target charmed or held}
  - text: >-
      kisses a creature charmed by (?:@|it)(?: or a willing creature)?
    means: {when: target charmed, within: 5}
  - text: >-
      charmed by (?:@|it)(?: or a willing creature)?
    means: {when: target charmed}
  - text: ^meanwhile it
    means: {when: target at its mercy}
  - text: not grappled by @
    means: {when: target not held}
  - text: grappled by (?:@|it)|(?:it|@) is grappling|grappled (?=creature|target)
    means: {when: target held}
  - text: prone (?:creature|target)|that is prone
    means: {when: target prone}
  - text: surprised (?:creature|target)
    means: {when: target surprised}
  - text: frightened creature
    means: {when: target frightened}
  - text: >-
      that has 0 hp(?: and is still alive)?
    means: {when: target down}
  - text: <SIZE> or smaller|small or (medium)|small medium or (large)|(large) medium or small
    means: {max_size: \1\2\3\4}
  - text: >-
      non-<CREATURE>|(?:(?:that )?(?:is|are)n't|other than) (?:an? )?<CREATURE>s?(?: or (?:an? )?<CREATURE>s?)*
    means: {never: \g<0>}
  - text: living creature
    means: {never: [undead, construct]}
  - text: >-
      (?:(?<=1 )|(?<=each )|(?<=\bany )|(?<=every )|(?<=a ~ ))<CREATURE>(?: (?:or|and) <CREATURE>)?
    means: {only: \g<0>}
  - text: \b(?:each|every|any|all(?! its)|1 or more)\b|(?<!\d )\b(?:creatures|those)(?= within| in | that hear| ~ within)
    means: {many: true}
  - text: (?:up to )?(\d+) (?:[a-z]+ )?(?:creatures|targets|enemies)
    means: {targets: \1}
  - text: within (?:its |@'s )?reach
    means: {within: 5}
  - text: in @'s space
    means: {within: 0}
  - text: .*within (\d+) ft
    means: {within: \1, keep: true}
  - text: (?:@|it) can see(?! @)
    means: {needs_sight: true}
  - text: magic
    means: {magical: true}
  - text: >-
      \bcontrol\b|without provoking opportunity attacks|as a bonus action|@ can force|subjected to the following effect
    means: {}
