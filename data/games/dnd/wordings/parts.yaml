# Parts of the patterns in the other files of this folder, where they are written as <NAME>.
#
# Those files list the wordings of stat blocks that we understand. An entry's `text` is a regular expression in the plain
# wording of read/grammar/wording.py: lower case, with no commas, and with @ for the monster. That module also defines
# <ABILITY>, <CONDITION>, <CREATURE>, <KIND>, <SIZE>, <DICE>, <DAMAGE> and <AROUND_A_POINT>.
#
# An entry `means` some fields, in which \1 is what the first group matched. A field that comes out empty is dropped,
# and so is a mapping whose `if` does.

parts:
  NEXT: ' \| '  # the end of a sentence
  ANY: '[^|]*'  # any words of one sentence
  OF_A_TYPE: >-
    (?:an? )?<CREATURE>(?: or (?:an? )?<CREATURE>)*
  SPARED: (?:knocked |flung away or )*(?:<CONDITION>|pushed|pulled)
  EACH_TURN: at (?:the )?(?:start|end) of each of (?:its|@'s) turns
  WAKES: >-
    (?:if |until )?(?:another creature|someone|a creature within 5 ft of it) (?:takes|uses) (?:an|its) action to (?:shake it
    awake|wake it)
  ANYONE: >-
    (?:a creature(?: including it)?|any creature|someone|(?:after )?it or a creature within 5 ft of it)
  ANYONE_ELSE: >-
    (?:another(?: target| creature)?|other (?:targets|creatures)|a different (?:target|creature)|anyone else)
  SOMEONE: >-  # a target, with its range
    (?:creature|target|humanoid|enemy|foe)s?(?: (?:that )?(?:it|@) can see| within \d+ ft(?: of (?:@|it))?)*
  WHO_FAILS: >-
    (?:if (?:it|a creature|a target)|(?:an?y? )?(?:creature|target)s? (?:that|who)|those (?:that|who)) fail(?:s|ed)?(?: (?:the|this|its) save)?
  WHO_SAVES: >-
    (?:if (?:a \w+'s|its|the) save is successful|on a success(?:ful save)?|success:|(?:if|when) it (?:succeeds on|makes) (?:an?|the|its)(?: successful)?
    save|if it successfully saves(?: against the effect)?|a (?:target|creature) that (?:succeeds on the save|successfully saves))
  IS_IMMUNE: >-
    (?: it)? is immune to <ANY> (?:24 hours|(?:1|an|next) hour)
  AT_ONCE: at (?:a|1) time|at once
  OR_IT_ENDS: >-
    (?:(?:effect|condition)(?: on it)? ends[^|]* immune|immune[^|]* or after the \w+ ends)
  A_NAME: (?:(?!and |but |or )[a-z'-]+ ){0,2}(?!and\b|but\b|or\b)[a-z'-]+  # of an attack
  CHARGED: >-
    @ (?:moved \d+\+ ft straight toward it immediately before the hit|moves at least \d+ ft straight towards? it before the
    attack)
  BY_AN_ALLY: within 5 ft of an ally of @(?:'s)? that isn't incapacitated

# <CIRCUMSTANCE> is any of these. Under `when`, it stands for its name.
circumstances:
  advantage: >-
    (?:@|the attack roll) ha[sd] advantage(?: on the attack roll)?
  bloodied: >-
    @ (?:is bloodied|has half of its hp or (?:fewer|less))
  not bloodied: >-
    @ has more than half of its (?:total )?hp(?: remaining)?
  target bloodied: it is bloodied
  target held: it is grappled by @
  target prone: it is prone
  target hurt: it doesn't have all its hp|it is missing any (?:of its )?hp
  first round: the first round of each combat
  charging: <CHARGED>
