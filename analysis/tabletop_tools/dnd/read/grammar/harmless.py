"""Sentences that cannot change a fight on bare, level ground, and why."""

import re

from tabletop_tools.dnd.read.grammar.wording import Sentence, is_rules
from tabletop_tools.dnd.read.spells import COUNTED

TERRAIN, SENSES, SCENERY = (
    "walls, ice or other terrain",
    "senses and stealth",
    "light, water or objects",
)
LATER, NOBODY = "outside a fight", "against what nobody here can do"
SHAPE = "another shape, which is no stronger"

_SENTENCES = {
    TERRAIN: [
        r"it takes \S+ force damage if it ends its turn inside an object",
        r"if within .*tree @ teleports .*|once on its turn @ can use 10 ft .* living tree .*",
        r"if a thrown target strikes .*",
    ],
    SENSES: [
        r"@ has advantage on (?:wisdom \(perception\)|dexterity \(stealth\)) checks(?: that rely on"
        r"(?: (?:sight|hearing|smell|or))+| made (?:to hide|while) [\w ]+)?",
        r"@ can't use its blindsight while deafened.*",
        r".*\((?:insight|investigation|perception)\) checks?(?: to (?:spot|notice|discern).*"
        r"| made.*)?",
        r"@ has proficiency in 1 skill .*|@ ignores the range restriction on its telepathy .*",
        r"magical darkness doesn't impede @'s darkvision",
        r"at the end of this movement @ can take the hide action",
        r"while in dim light or darkness @ (?:can take|takes) the hide action(?: as a bonus "
        r"action)?",
        r"while reading its mind .*|this trait otherwise works like the detect magic spell.*",
        r"while in target is in range .*|while it is in range @ can continue reading .*",
        r"a creature that tries to enter @'s space while unaware .*",
        r"(?:@|the \w+) is immune to (?:scrying|any effect that would sense) .*",
        r"without @'s permission no spell can observe .*",
        r"@ (?:can magically )?(?:controls?|commands?) (?:any )?sharks? .*",
        r"if it fails a dc \d+ charisma save @ also knows its alignment",
        r"celestials fiends and undead automatically fail the save",
        r"charisma save: dc \d+ .*automatically fail the save\)",
    ],
    SCENERY: [
        r"while in (?:sunlight|bright light) (?:@|it) has disadvantage on .*",
        r"@ takes \d+ \w+ damage (?:if|when) it (?:starts|ends) its turn in (?:sunlight"
        r"|running water)",
        r".*for every 5 ft @ moves in water .*",
        r"@ deals double damage to objects and structures",
        r"being underwater doesn't grant resistance .*",
        r"trigger: .* while underwater|while underwater @ moves up to .*",
        r"if it is a flammable object that isn't being worn or carried .*",
        r"(?:the explosion ignites )?flammable objects (?:in that area )?that aren't being worn .*",
        r"if @ sees (?:its reflection|itself reflected) .*",
        r"emptying a (?:vial|flask) of holy water .*",
        r"@ can grant resistance to fire damage to (?:anyone riding it|a rider .*)",
        r"the spell ends early if @ starts or ends its turn in bright light",
        r".*emits a shriek audible .*|@ continues to shriek .*",
        r"the bag has ac .*|the bag turns to dust .*|if the bag is destroyed .*",
    ],
    LATER: [
        r".*\b(?:gains a new body|reforms|returns to life|comes back to life|revives)\b.*(?:days"
        r"|hours|instantly).*",
        r"only a wish spell can prevent this trait from functioning|the heart is a tiny object .*",
        r"if @ dies its body disintegrates .*",
        r"(?:it|she) reverts to its true form if it dies|if @ dies it reverts to its true form.*",
        r"the (?:illusion|effect) ends if @ takes a bonus action to end it or if it dies",
        r"the spell's duration is 24 hours",
        r".*\brises\b.*(?:hours later|following (?:night|sunset)).*",
        r"@ can have no more than \d+ zombies .*",
        r"(?:otherwise )?(?:the|this) (?:reduction|poison|petrification|curse)(?: to its hp "
        r"maximum)? lasts until .*",
        r"every 24 hours that elapse .*|the disease is cured on a success|subsequent failures: .*",
        r"no more than once every 24 hours .*|the aging effect can be reversed .*",
        r"the disease has no effect for 1 minute .*|after 1 minute meanwhile its skin .*",
        r".* (?:outside a body of water) .* every 10 minutes .*",
        r"(?:it dies )?if (?:the|this) (?:disease|curse) reduces its hp maximum to 0.*",
        r"if its hp maximum drops to 0 as a result of this disease it dies",
        r"the magical curse takes effect whenever it takes a short or long rest .*",
        r"(?:until the curse ends |while cursed |meanwhile )it gains no benefit from finishing .*",
        r"if it is killed by this damage it is absorbed into @|its body is then absorbed .*",
        r".* in its resting place\b.*|.* its resting place within 2 hours .*",
        r".* drops to 0 hp outside its resting place .*|if it can't [\w -]+ it is destroyed",
        r"once in its resting place .*|it is then paralyzed until it regains at least 1 hp",
        r"if @ isn't destroyed within 24 hours .*",
        r"when the spell ends it is unaware .*",
    ],
    COUNTED: [
        r".*\(included in the attacks?\)|creatures inside @ can be seen but have total cover",
        r"@ (?:takes up|fills) its entire space.*|other creatures can enter th\w+ space but .*",
    ],
    NOBODY: [
        r"@ is immune to any spell or effect that would alter its form",
        r"@ is incapacitated while in the area of an antimagic field|@ can't shape-shift",
        r"if a rock or similar object is hurled at @ .*",
    ],
}
_WHOLE = {
    SCENERY: r"while underwater @ (?:is surrounded|expels) .*"
    r"|.* emanation originating from @ while it is underwater",
    LATER: r"while on the ethereal plane @ .*|@ has a 30 percent chance of knowing the wish spell"
    r"|.*: augury find familiar identify locate object scrying or unseen servant",
    SHAPE: r"(?:if @ isn't in sunlight or running water )?(?:@|it) "
    r"(?:can use its action to |magically )?(?:polymorphs?|shape-shifts) (?:into|to resemble) .*",
}
"""An ability that opens so is beside the point, whatever follows."""
_TOPICS = {
    TERRAIN: r"\b(?:ice or snow|climb|tunnel|long jump|jump distance|as narrow as|residence|flaws"
    r"|weaknesses|both trees)\b",
    SENSES: r"see \d+ ft into|hide action|"
    r"telepath|communicate|indistinguishable|\bmimic\b|\bsenses?\b|\bknows?\b|pinpoint"
    r"|recall|darkvision|illusion|thoughts|\bawake\b|perceive|\btrack|quarry",
    LATER: r"shape-shift",
    SCENERY: r"breath(?:e\b|\sfor)|\blight\b|underwater|carry|objects?\b|soul bag",
}
_KNOWN = {why: re.compile("|".join(patterns)) for why, patterns in _SENTENCES.items()}


def why(sentence: Sentence) -> str | None:
    return next((why for why, known in _KNOWN.items() if known.fullmatch(sentence.plain)), None)


def why_all(sentences: list[Sentence]) -> str | None:
    """A whole ability has no bearing if each sentence is known, or has no word of the rules."""
    if not sentences:
        return None
    for reason, opening in _WHOLE.items():
        if re.fullmatch(opening, sentences[0].plain):
            return reason
    reasons = list(map(why, sentences))
    if any(is_rules(it.plain) and not why for it, why in zip(sentences, reasons, strict=True)):
        return None
    text = " ".join(it.plain for it in sentences)
    if not all(reasons) and re.search(
        r"as detailed below|of the following|\b(?:acts|twice|calls|conjures|slain"
        r"|dash|disengage|teleports|moves? up to)\b",
        text,
    ):
        return None
    topics = (reason for reason, topic in _TOPICS.items() if re.search(topic, text))
    return next(filter(None, reasons), None) or next(topics, None)
