"""Sentences in one plain wording, whichever edition or author wrote them."""

import re
from collections.abc import Callable, Iterable
from itertools import combinations
from typing import NamedTuple

from tabletop_odds.inputs.words import NUMBERS
from tabletop_tools.dnd.model.conditions import CONDITIONS
from tabletop_tools.dnd.model.effects import TIMINGS
from tabletop_tools.dnd.model.fields import CREATURE_TYPES, DAMAGE_TYPES, SIZES, Json
from tabletop_tools.dnd.read.formats.printed import ANY_ABILITY, Printed

MAX_SENTENCE = 700
"""A longer one is reported unread, which keeps the time linear whatever a pattern does."""

ABILITY = f"({ANY_ABILITY})"
CONDITION = f"(?:{'|'.join(CONDITIONS)})"
CREATURE = f"(?:{'|'.join(CREATURE_TYPES)})"
KIND = f"(?:{'|'.join(DAMAGE_TYPES)})"
SIZE = f"({'|'.join(SIZES)})"
DICE = r"(\d+(?:d\d+)?(?:[-+]\d+(?:d\d+)?){0,3})"
DAMAGE = rf"{DICE} (?:({KIND})(?: or {KIND})? )?damage(?: \([^()]*choice\))?"
AROUND_A_POINT = r"within (?:a )?(\d+) ft of (?:that|the|it|an?) (?:\w+ )?(?:point|spot)"
ROLL = r"(\d+) ?\(?(?<=[ (])(\d+d\d+(?: ?[-+] ?\d+(?:d\d+)?){0,3})\)"
"""As printed: a mean, and its dice in brackets, of which a PDF may lose the first."""

_DICE = r"\d+d\d+(?:[-+]\d+)?"
_DAMAGE = rf"{_DICE} {KIND} damage"
_SHORT = {"med": "medium", "min": "minute", "tgt": "target", "vs": "against"}
_NO_NOUNS = {*DAMAGE_TYPES, *CONDITIONS, "target", "creature", "save"}
_RULES = re.compile(
    rf"damage|\dd\d|\battack|\bsaves?\b|\bhp\b|\bac\b|\bdc\b|{CONDITION}|advantage|reaction|resist"
    r"|immun|dodge|darkness|\bdies?\b|\bcasts?\b|summons?\b|spell|split|control|bonus to|penalty"
    r"|exhaustion|\brolls?\b|\bheals?\b|\bkill|initiative|\bcurse|\bturns\b(?! into)"
    r"|take (?:any )?actions|(?:extra|additional|another) (?:turn|action)"
)
_SUBJECT = re.compile(
    r"(?:If |When )?[Tt]he ((?:[\w'-]+ ){0,2}?[\w'-]+?)(?:'s (?:innate )?(?:spell|weapon)"
    r"| (?:makes|has|can|casts|regains|uses|is an? \d|takes the|moves|magically|exhales|teleports))"
)
_OLD_NAME = re.compile(r"(?:and|if) the (\w+) (?:moved \d|has half|can't \w+ another)")
"""A stat block that was copied from another may keep that one's name."""
_PLAINER: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (rf"\b({'|'.join(NUMBERS)})\b", lambda m: str(NUMBERS.index(m[1]) + 1)),
    (r"\btwenty-(?=\d)", "2"),
    (r"(?<=[ (])l(?=\d*d\d|\d\b| minute)", "1"),
    (r"(?<=\()s(?=d\d)", "5"),
    (ROLL, r"\2"),
    (r"(?<=\d) ?([-+]) ?(?=\d)", r"\1"),
    (r"(?<=[ :(])([-+]) (?=\d)", r"\1"),
    (r"[,;†]|\.$", ""),
    (r"(?<=damage)-(?=or)|(?<=bloodied)-|(?<=@)-|(?<=attacks)-|-(?=or \d)|(?<=response)-", " "),
    (r"(?<=\d)'(?!s)", " ft"),
    (r"[-. ]?(?:(?<![a-z])(?:feet|foot)|(?<![a-z])ft\b\.?)", " ft"),
    (r"(?<= ft)-", " "),
    (r"(\d+) ft diameter(?= sphere| cylinder)", lambda m: f"{int(m[1]) // 2} ft radius"),
    (r"saving throw", "save"),
    (r"\bdc(?=\d)", "dc "),
    (rf"\bdc dc\b|(?<=make a)(?= \d\d {ANY_ABILITY} save)", " dc"),
    (r"wide-line", "wide line"),
    (r"\(\d ?\+ ?\d\)", ""),
    (r"hit points?", "hp"),
    (r"armou?r class", "ac"),
    (r"paralysed", "paralyzed"),
    (r"\bh it:", "hit:"),
    (r"\bisa\b", "is a"),
    (r"\b(?:med|min|tgt|vs\.?)(?!\w)", lambda m: _SHORT[m[0].rstrip(".")]),
    (r"\bnon ?-?(?=hostile|magical)", "non"),
    (r"\bcannot\b", "can't"),
    (r"\b(ca|does|do|has|is|are)nt\b", r"\1n't"),
    (r"\b(?:she|he)\b", "it"),
    (r"\b(?:her|him)self\b", "itself"),
    (r"(?<=of )(?:her|him)\b(?! (?:next )?turn)|\bhim\b", "it"),
    (r"\b(?:her|his)\b", "its"),
    (r"(?:doesn't have|no longer has) the (\w+) condition", r"isn't \1"),
    (r"(?:has|have) the (\w+(?: and \w+| \w+ or \w+)?) conditions?", r"is \1"),
    (r"\bthe (\w+) condition", r"\1"),
    (
        rf"\b(?:the|an?) (?:{CONDITION}|swallowed|engulfed|cursed|diseased|affected"
        r"|slowed|confused|weakened) "
        r"(?:target|creature)\b",
        "meanwhile it",
    ),
    (r"\btarget creature\b", "target"),
    (r"^on (failure|success) (?:target|creature)\b", r"on a \1 it"),
    (r"\b(?:the|that) (?:target|creature)\b|(?:^|(?<=^if )|(?<= and )|(?<=ends ))target\b", "it"),
    (r"(?<=grapple ends )(?:(?:it|creature) )?(?=restrained)", "it is "),
    (r"\bit's(?= an? )", "it is"),
    (r"\bit's\b", "its"),
    (r"@(?:'(?!s)|s\b)", "@'s"),
    (r"(?<=if a )(creature|target)s(?= save)", r"\1's"),
    (r"the beginning of", "the start of"),
    (r"\bhp max\b", "hp maximum"),
    (rf"\bsuffer(s?)(?= {DICE} (?:{KIND} )?damage)", r"take\1"),
    (r"\bmay(?= repeat)", "can"),
    (r"^(?=can |can't |doesn't |has |makes )", "@ "),
    (r" +", " "),
    *((rf"\b{' ?'.join(kind)}(?= damage)", kind) for kind in DAMAGE_TYPES),
    (r"\b(does|is|are|do) not\b", r"\1n't"),
    (r"\bthey (take|fail|succeed|become|fall|repeat)\b", r"it \1s"),
    (r"\bthey are\b", "it is"),
    (r"\bthey (can|must)\b", r"it \1"),
    (r"(?<= and )are(?=n't| )", "is"),
    (r"\btheir(?= (?:next )?turns?\b)", "its"),
    (r"\bthemselves\b", "itself"),
    (r"\bhalf (?:its|(?:of )?their) hp\b", "half of its hp"),
    (r"(?<=if @ )have\b", "has"),
    (r"\bif(?= can see)", "it"),
    (rf"(?:\d+ \[|\()({_DICE})[\])](?= (?:points of |magical )?{KIND})", r"\1"),
    (rf"(?<=\d) points of(?= {KIND})", ""),
    (
        rf"({_DICE} {KIND})(?: {KIND}| damage)* or {KIND}(?: damage)?(?: \([^()]*choice\))?",
        r"\1 damage",
    ),
    (rf"({_DAMAGE}) or ({_DAMAGE}) if used to make a melee attack", r"\2 in melee or \1 at range"),
    (r"for a melee attack (or [\w+ -]{1,30} damage) for a ranged attack", r"in melee \1 at range"),
    (rf"({_DICE} (?:magical )?{KIND})(?=$| \+| plus | and | on | or \d| if | \(dc)", r"\1 damage"),
    (rf"(?<=hit: )({_DICE})(?=$| plus )", r"\1 damage"),
    (rf"(?<![\w+-])(\d+ {KIND})$", r"\1 damage"),
    (rf"(?:(?<=damage)|(?<=2 hands)) \+ ?(?={_DICE})", " plus "),
    (rf"(?<=\d) magical ({KIND} damage)", r" \1 (magical)"),
    (r"\b(?:must each|has to|needs to)(?= make| succeed| pass)", "must"),
    (r"(?<=must )(?:make a successful|(?:pass|succeed(?: at)?) an?)(?= )", "succeed on a"),
    (rf"\ban? ({ANY_ABILITY} save) (?:of |\()?(dc \d+)\b(?! plus|\+)\)?", r"a \2 \1"),
    (
        rf"(?<!hit): ({_DAMAGE}[^():]*) \((dc \d+ {ANY_ABILITY}) half[^()]*\)$",
        r" must make a \2 save taking \1 on a failed save or half damage",
    ),
    (
        rf"(?<!hit): (?!.* (?:takes|to hit) )([^():]*) "
        rf"\((dc \d+ {ANY_ABILITY}) negates(?: both)?\)$",
        r" must succeed on a \2 save or \1",
    ),
    (rf"^(?=dc \d+ {ANY_ABILITY} save or )", "it must succeed on a "),
    (rf"(?::| must(?: make)?) (?=dc \d+ {ANY_ABILITY} save or )", " must succeed on a "),
    (rf"(?<=must make )(?=dc \d+ {ANY_ABILITY} save)", "a "),
    (rf"(?<=damage )plus(?= {_DAMAGE} or half[a-z ]* a successful dc)", "and it takes"),
    (
        rf"\btakes? ({_DAMAGE}(?: (?:plus|and) {_DAMAGE})?) or half(?: as much)?(?: \w+)?? "
        rf"(?:damage )?(?:with|on) a successful (dc \d+ {ANY_ABILITY} save)",
        r"must make a \2 taking \1 on a failed save or half damage",
    ),
]
_REWRITES = [(re.compile(pattern), plainer) for pattern, plainer in _PLAINER]
_OWNED = r"(?:next turn|turns\b|choice|space\b)"
"""Before these, a name has only lost its apostrophe."""
_ACTS = r"(?='s| (?:makes|has|can|casts|regains|uses|is|takes|moves|dies|fails|attacks)\b)"


class Sentence(NamedTuple):
    plain: str
    printed: str


def plainer(text: str) -> str:
    for pattern, instead in _REWRITES:
        text = pattern.sub(instead, text)
    return text.strip()


def is_rules(text: str) -> bool:
    """Whether it uses any word that could bear on a fight."""
    return bool(_RULES.search(text))


def named(pattern: str, text: str) -> list[str]:
    return list(dict.fromkeys(re.findall(rf"\b({pattern})s?\b", text)))


def damage(roll: str, kind: str | None) -> Json:
    return {"damage": roll, "type": kind} if kind else {"damage": roll}


def timing(text: str) -> str:
    """Of the first turn that is named: the victim's own, or else the monster's."""
    found = re.search(r"(start|end) of (?:each of )?((?:its|their|(?:the )?target's) )?", text)
    return f"{found[1]} of {'their' if found[2] else 'its'} turn" if found else TIMINGS[0]


def _nouns(block: Printed) -> Iterable[str]:
    """What its text may call it."""
    yield block.name.lower()[:100] or "@"
    name = re.sub(r" ?\(.*", "", block.name.lower()[:100])
    for part in name.split(", "):
        yield from (" ".join(part.split()[n:]) for n in range(len(part.split())))
    titles = " ".join(entry.name.lower() for entry in block.entries)
    yield from (word for word in name.split() if word not in titles and word not in _NO_NOUNS)
    for entry in block.entries:
        yield from set(_OLD_NAME.findall(entry.text)) - _NO_NOUNS
        if (found := _SUBJECT.match(entry.text)) and found[1] not in {"target", "creature"}:
            yield found[1].lower()


def _proper_names(block: Printed) -> set[str]:
    """The runs of words in its name that its text uses as a subject, with no article."""
    words = block.name[:100].replace(",", " ").split()[:6]
    runs = {" ".join(words[a:b]) for a, b in combinations(range(len(words) + 1), 2)}
    text = " ".join(f". {entry.text}" for entry in block.entries)
    titles = {entry.name for entry in block.entries}
    return {
        run
        for run in ({*runs, block.name[:100]} - titles - {"The", "A", ""})
        if re.search(rf"(?:[.,] |If |When ){re.escape(run)}(?:{_ACTS}|(?= [a-z]+s\b))", text)
    }


class Wording:
    def __init__(self, block: Printed) -> None:
        nouns = "|".join(map(re.escape, sorted(set(_nouns(block)), key=lambda n: (-len(n), n))))
        self._noun = re.compile(
            rf"\b(?:the|this) (?:{nouns})(?:(?!\w)|(?=s {_OWNED}))|^an? (?:{nouns}){_ACTS}"
            rf"|(?:^|(?<=and )|(?<=ends )|(?<=restrained ))(?:{nouns})(?= can)"
        )
        called = "|".join(map(re.escape, sorted(_proper_names(block), reverse=True))) or "@"
        self._proper = re.compile(rf"(?<![Tt]he )(?<!\b[Aa] )(?<!\b[Aa]n )\b(?:{called})\b")

    def plain(self, sentence: str) -> str:
        if len(sentence) > MAX_SENTENCE:
            return "too long a spell of damage to read"
        return plainer(self._noun.sub("@", self._proper.sub("@", sentence).lower()))

    def sentences(self, text: str) -> list[Sentence]:
        printed = re.split(r"(?<=[.!?]) (?=[A-Z†])|(?<=[.!?]) (?=hit:)", text)
        return [Sentence(self.plain(it), it) for it in printed if it]
