# What an ability asks of its target or its user. These are looked for in its opening words, up to its DC or its damage.
# They mean what those in limits.yaml do. The fields under `unaimed` are for a save whose range was not found.

what we cannot play:
  - text: >-
      <SOMEONE> (?:(?:that|who) (?:is|are) (?!grappled|charmed|frightened|restrained|incapacitated|engulfed|attached|targeted)\w+ed
      (?:with|from|by)|(?:that|who) (?:is|are) in dim|that [a-z]+(?:ed|oke)|(?:it|@) (?:hit|dealt|damaged))\b
    means: {unplayable: true}
  - text: <SOMEONE> (?:impaled|infected|wearing|sitting|moving through|in physical contact|caught in this \w*(?<!cone)(?<!line))\b
    means: {unplayable: true}
  - text: >-
      (?:each|any|1) (?:spellcaster|<SIZE> or larger)|creatures? (?:of [\w' ]+ choice )?(?:that|to) moves? (?:in)?to|ft of at least
    means: {unplayable: true}
  - text: >-
      (?:^|\| )(?:as a bonus action )?when in |when making an? \w+ attack|working together|who ingests|over ice|(?:body|cube) of water|at the end of a charge
    means: {unplayable: true}
  - text: that is (?:submerged|underwater)|picks up a willing|touches an? [\w ]*object|\d+ (?:minute|hour)s? of work
    means: {unplayable: true}
  - text: creature[^|]* including (?:itself|@)|creature (?:that is )?hit (?:by this attack )?must|area can be up to|sacrifices itself|(?:^|<NEXT>)@ must (?:succeed on|make) an? $
    means: {unplayable: true}

how often:
  - text: fires its loaded
    means: {once: true}

the state of its target:
  - text: >-
      (?:around|on|at|of) meanwhile it<NEXT>|(?:^|<NEXT>)meanwhile it
    means: {unaimed: {when: target at its mercy, range: melee}}
  - text: (?:at|on|targets) meanwhile it (?:within|(?:that )?(?:it|@) can see)
    means: {attack: {when: target at its mercy}}
  - text: bonus action (?:when|after) @ hits
    means: {attack: {when: target just hit}}
  - text: it is currently grappling|the constricted creature
    means: {attack: {when: target held}}
  - text: >-
      1 (tiny) (?:target|creature)|size <SIZE> or smaller|up to (?:a )?<SIZE>(?: size)? creature
    means: {attack: {max_size: \1\2\3}}

what it does with one that it holds:
  - text: \b(?:throws|flings|thrown|flung)\b
    means: {lets_go: true}

its range:
  - text: \d ft cube
    means: {unaimed: {range: 5}}
  - text: in (?:its|\S+'s?) space|at least \d+ ft in a straight line toward
    means: {unaimed: {range: melee}}
  - text: (?:within|up to|a range of) (\d*[05]) ft
    means: {unaimed: {range: \1}}
