# What holds an ability back. These are looked for anywhere in its sentences that were not understood, so that it is never
# played stronger than written. Each means one or more of these:
#   attack, roll     fields of its attack, or of its attack roll
#   hold, grip, save fields of each effect that lasts, that can be escaped, or that follows a save
#   adds             more effects
#   rider            a save that may halve the extra damage of a hit, or negate its effects
#   ends             what else ends each brief effect
#   once             it is used only once
#   lets_go, no_hold it frees the one that it holds; it takes hold of nobody
#   unplayable       it is left out
# What is under `of_a_save` does not hold for an attack roll, and what is under `of_mere_damage` only for a save with no effects.

how often:
  - text: action to reload|spend \d+ rounds [^|]*before it can use|can't (?:use|make) (?:it|this \w+) again (?:until it finishes|for \d+ (?:hour|minute))
    means: {once: true}
  - text: >-
      only once|\bonce (?:an?|per|every) (?!turn)|every \w+ (?:round|turn)|\bper day|/day|recharg|again until|can use this \w+ \d+
      times|sacrific
    means: {of_a_save: {once: true}}
  - text: each (?:use of this|time @ uses this)|can no longer use
    means: {of_a_save: {once: true}}
  - text: up to (\d) \w+ before it must be reloaded
    means: {roll: {ammunition: \1}}
  - text: >-
      ^(?!.*<OR_IT_ENDS>).*(?:\bimmune[^|]* (?:24 h|(?:1|an|next) hour|1 minute|a year)|(?:permanently|becomes) immune|save is immune|(?:can't be \w+ed|unaffected)[^|]*
      (?:24 h|again\b))
    means: {save: {immune_if_saved: true}, of_mere_damage: {once: true}}
  - text: <OR_IT_ENDS>
    means: {save: {immune_after: true}, of_mere_damage: {once: true}}

ways out:
  - text: >-
      (?:\bends|wakes|awakens|repeats? the save|re-save)[^|]* (?:takes? (?:any )?damage|harm)|(?:takes? (?:any )?damage|harm)[^|]*
      (?:ends|no longer|repeats? the save)|attacks (?:it|target)[^|]* ends|until [^|]* harms? it
    means: {ends: [damaged]}
  - text: action to (?:wake|shake)|shaken awake
    means: {ends: [shaken]}
  - text: >-
      (?:creature including|another creature|creature within 5 ft)[^|]* (?:free|pry|pull|detach)|\bweb[^|]* destroyed
    means: {grip: {rescue: true}}

a save after a hit:
  - text: >-
      ^(?=.*?\bdc (\d+) <ABILITY> save)(?=.*?(save[^|]{0,30} (?:halves?\b|reduces)|half[^|]* successful dc))?(?=.*?(prevents|negates))?
    means: {rider: {dc: \1, save: \2, half: {if: \3, is: true}, negates: {if: \4, is: true}}}

when:
  - text: >-
      (?:can use this(?: \w+)?|this \w+ can be used) only (?:if|while|when)|can only use this(?: \w+)? (?:if|while|when|against|on)\b|to
      use this(?: \w+)? (?:@ |it )?must|(?:^|\| )(?:@|it) can't use [\w ]{1,30} (?:unless|if (?:@ |it )?isn't)
    means: {unplayable: true}
  - text: >-
      must be (?!able to (?:speak|see|hear))[\w ]{1,30} to use this|(?:destination|origin) [^|]*must |can use this [\w ]{1,15} only|only affects (?!creatures)
    means: {unplayable: true}
  - text: if @ (?:has half of its hp or|is bloodied)[^|]* instead takes|(?:reduced to|halved)[^|]* if @ (?:has half of its hp or|is bloodied)
    means: {of_a_save: {attack: {when: not bloodied}}}
  - text: it must be (?:injured|wounded|damaged)
    means: {attack: {when: target hurt}}
  - text: >-
      disadvantage (?:on (?:this attack(?: roll)?|attacks with this \w+) )?(?:if|when|against)[\w ]{1,30} within 5 ft
    means: {roll: {disadvantage: true}, assume: its foe is always within 5 feet}

what it costs its user:
  - text: >-
      destroy(?:s|ing) @|(?:^|<NEXT>| and )@ (?:then )?(?:dies(?! only| if)|is (?:then )?(?:destroyed|reduced to a)|disappears)
    means: {of_a_save: {unplayable: true}}
  - text: >-
      while (?!attached|grappling)\w+(?: \w+)? @ can't attack(?! (?:against|a different|another|other))
    means: {of_a_save: {unplayable: true}}
  - text: success[^|]* no longer grappled|it is (?:thrown|flung|hurled)
    means: {lets_go: true}

what it spares:
  - text: (?:^|<NEXT>)(?:(?:an? |and |or )*<CREATURE>s? )+(?:or a creature <ANY>)?(?:is|are) (?:unaffected|immune)
    means: {of_a_save: {attack: {never: \g<0>}}}
  - text: huge or larger (?:creatures |targets )?(?:is|are) (?:unaffected|immune)
    means: {attack: {max_size: large}}
  - text: (?:reduces|dropped|reduced)[^|]* 0 hp[^|]* stable
    means: {adds: [{when: target down, stabilises: true}]}

holds:
  - text: >-
      can't (?!grapple)(?!use (?:the )?same)[\w' -]{1,60}? <ANYONE_ELSE>|only (?:attack|against) (?:the grappled|meanwhile it)
    means: {attack: {when: target held if any}}
  - text: can \w+ only this target|attacks against others
    means: {attack: {when: target held if any}}
  - text: >-
      while attached[^|]{0,60} can't (?:attack|make [\w ]+ attacks)(?! (?:against|a different|another))|can't (?:attack|make
      attacks) while (?:attached|grappling)|while a creature is grappled @ can't make \w+ attacks|can't make \w+ attacks while a creature is grappled
    means: {attack: {when: holding nobody}}
  - text: >-
      (?:can have|can grapple|can \w+) (?:only|up to|no more than) (\d) [^|]{0,60}?(?:at (?:a|1) time|at once|(?:targets|creatures)$)|can (?:only \w+|grapple)
      (\d) [^|]{0,60}?(?:at a time|at once)
    means: {hold: {limit: \1\2}}
  - text: >-
      can't use that \w+ to attack|while grappling a creature @ can't attack with|prevents 1 \w+ from being used|grapple ends[^|]* can't (?:\w+ or )?use (?!the |its |same |this
      )[\w ]{1,20}?(?<!target)(?<!another)(?<!others)(?<!creature)(?:<NEXT>|$| and (?:its|it|@) )
    means: {attack: {when: holding nobody}}
  - text: can't (?:make attacks while|use [\w ]+ until the grapple ends)|can't use any attack other than|the only attack @ can make|grapple ends @ can't use its \w+ and
    means: {no_hold: true}
  - text: >-
      (?:grapple up to|only|its) ([2-9]) [^|]{0,40}?(?:at (?:a|1) time|at once|can grapple)|can (?:grapple|have) up to ([2-9]) |([2-9])
      \w+ (?:can be grappled|strong enough to grapple)
    means: {hold: {limit: \1\2\3}}
  - text: can (?:only )?grapple (?:only )?(?:1 more|2 (?:creatures|targets))
    means: {hold: {limit: 2}}
  - text: can (?:only )?grapple (?:only )?\d <SIZE> or smaller
    means: {grip: {max_size: \1}}
  - text: can't grapple (?:another|a different)
    means: {hold: {limit: 1}}
  - text: >-
      (?:@|it) has ([2-9]) [a-z ]{1,30}(?: (?:each|and) (?:of which )?can grapple|<NEXT>|$)
    means: {hold: {limit: \1}}
