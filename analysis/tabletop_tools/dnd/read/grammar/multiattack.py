"""Every routine that a Multiattack allows, and which of them is the usual one."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import combinations, islice, product
from typing import NamedTuple

from tabletop_odds import dice
from tabletop_odds.inputs.errors import InputError
from tabletop_tools.dnd.model import conditions
from tabletop_tools.dnd.model.actions import Attack
from tabletop_tools.dnd.model.fields import Json
from tabletop_tools.dnd.model.plain import AT_FIRST
from tabletop_tools.dnd.read.grammar import strikes
from tabletop_tools.dnd.read.grammar.wording import SIZE, Sentence, plainer

MAX_ROUTINES = 60


class Step(NamedTuple):
    name: str
    times: int = 1
    when: str | None = None
    how: str | None = None
    """`melee` or `ranged`, if it may not choose whether to throw its weapon."""


Routine = list[Step]
_Slot = tuple[Step, list[str]]
"""A step with no name yet, and the abilities to choose among."""


class Repertoire(NamedTuple):
    names: list[str]
    """Of every action and spell, played or not."""
    melee: list[str]
    ranged: list[str]
    spells: dict[str, list[str]]
    """Those that each ability casts."""


_ONE = r"<\d+>"
_ANY_OF = (
    rf"(?:\([a-z]\) )?{_ONE}(?: (?:attack )?(?:or (?:with )?)?(?:its |an? |\([a-z]\) )?{_ONE})*"
)
_FILLER = re.compile(
    r"(?:@|it|then|also|can|and|makes?|either|if it can|if able"
    r"|if (?:it is |its )?available|(?:each|per) (?:turn|round)|against it"
    r"|in (?:its )?\w+(?: or \w+)? form"
    r"|if it has a <\d+> drawn|while flying|when its <\d+> is "
    r"available"
    r"|(?:moves|teleport) up to (?:half )?(?:its speed|\d+ ft to an unoccupied space it can see)"
    r"(?: without provoking opportunity attacks)?|attack like a \w+ or(?: a \w+)?"
    r"|\d+ (?:melee |weapon )?attacks?:?(?= \d+ (?:with |to |<))|each 1 with a different weapon)"
    r"(?![\w'])|[ :]"
)
_SLOTS = [
    rf"(?P<n>\d+) (?:melee )?attacks (?:in|using) any combination of (?:its )?"
    rf"(?P<any>{_ONE}(?: (?:or |and )?(?:its )?{_ONE})*)(?: attacks)?",
    rf"(?P<n>\d+) (?:other )?attacks using (?:its )?"
    rf"(?P<any>{_ONE}(?: (?:or |and )?(?:its )?{_ONE})*) in any combination",
    r"(?P<n>\d+|an?) (?:(?:(?P<range>melee|ranged) )?attacks? )?"
    r"(?:either )?(?:with(?: either)?(?: its)?"
    rf"|to) (?P<any>{_ANY_OF})",
    rf"(?P<n>\d+|an?) (?P<any>{_ANY_OF})(?: attacks?)?",
    rf"as many (?P<any>{_ONE}) attacks as it has heads",
    rf"any combination of (?P<n>\d+) (?P<any>{_ANY_OF})(?: attacks)?",
    rf"uses? (?:either )?(?:its )?(?P<any>{_ANY_OF})(?: (?P<n>once|twice))?",
    r"casts? (?P<n>1|a) (?P<spell>spell|cantrip)(?: from its list of prepared spells using a "
    r"spell slot as normal)?",
    r"(?P<n>\d+|an?) (?:other )?(?:melee or ranged |(?P<range>melee|ranged) )?(?:weapon )?"
    r"attacks?",
]
_SWAPS = [
    rf"replace (?:(?P<n>\d+|any)(?: of its)?|its|the) (?P<old>{_ONE})(?: attacks?)? with "
    rf"(?:(?:a |1 )?use of (?:its )?|an? |1 (?:attack to )?)?(?P<new>{_ANY_OF})(?: attack)?",
    rf"replace (?:(?P<n>\d+|any) |the (?P<old>{_ONE}) )(?:(?:of its )?(?:weapon )?attacks? )?"
    rf"with (?:(?:a )?use of |an? |1 )?(?P<new>{_ANY_OF})(?: attack)?",
    rf"each (?P<n>of) which it can replace with 1 use of (?P<new>{_ONE})",
    rf"(?:use (?:its |the )?|make 1 )(?P<new>{_ANY_OF})(?: attack)? (?:in place|instead) of "
    rf"(?:its )?(?:(?P<n>\d+|any) )?(?:(?P<old>{_ANY_OF})|melee|other|attacks?)(?: attacks?)?",
]
_AT_MOST_ONE = re.compile(
    rf"(?:but )?(?:only|no more than) 1 of (?:which|them) can be (?:an? |with its )?{_ANY_OF}"
    rf"(?: attack)?|^the {_ONE} attack can be used only once"
    rf"|(?:but )?(?:no more than|at most|only) 1 (?:with its )?{_ONE}(?: attack)?"
    rf"|^(?:it|@) can (?:only make|make only) 1 {_ONE} attack"
    rf"|(?:but (?:it |@ )?|^(?:it|@) (?=.*only))can (?:only )?(?:use )?(?:its )?{_ONE}"
    rf"(?: (?:and )?(?:its )?{_ONE})*(?: attacks?)? (?:only )?once(?: each)?"
)
_ROLLED = re.compile(r"(?<=makes )\dd\d{1,2}(?:[-+]\d)?")
"""A roll for the number of attacks is reported, and its mean, rounded down, is played."""
_MIXED = r"(?:or both|(?:or an?y?|in any) combination(?: of (?:the \d|them)| thereof)?)"
_COUNTED = [
    (r"(?:(?<=makes )|(?<=and )|(?<=replace ))up to | \+\d\b", ""),
    (r"\b(\d|any) (?:of )?(?:these|those|the) attacks", r"\1 attacks"),
    (r"^1 (?:of these|attacks) can be replaced", "it can replace 1"),
    (r"(?<=replace )all (?=\d)", ""),
    (r"(?:1 or both|any or all)(?: of (?:these|those|the|its))?(?= attacks)", "any"),
    (r"(?<=replace )both", "2"),
    (r"(?<=replace )each", "any"),
    (r"\bsubstitute (?:an? |1 )?(.+?)(?: attack)? for ", r"use \1 in place of "),
    (r"\b(?:throws?|hurls?|fires?|shoots?) (?=\d)", "makes "),
    (r"\b(?:with|using) their\b", "with its"),
    (r"^they(?: then)? make\b", "it makes"),
    (r"(?<=use )their\b", "its"),
    (r"\banother(?= with)", "1"),
    (r"each of which can be an? (.+?)(?: attack)? or an? ", r"with \1 or "),
    (r"(?<=attacks) (?:or )?(\d[\w ]+ attacks) or 1 of each$", r" or \1"),
    (r"(?<=attacks )\d different targets (?=with)", ""),
    (r"any combination of (\d+ attacks) with", r"\1 in any combination of"),
    (
        r"(?<=makes )any combination of (\d+) attacks from the following: (.+)",
        r"\1 attacks in any combination of \2",
    ),
    (r"(?<=attacks):? (?=1 of which can be)", " only "),
    (r"(?<=\d )(melee|ranged)( or \d (?:melee|ranged) attacks( with its \w+)?)", r"\1 attacks\3\2"),
    (r" \((?:if|when) (?:available|recharged)\)| if recharged", ""),
    (r"(\d) melee attacks or (?=ranged)", r"\g<0>\1 "),
    (r"\bthrice\b", "3 times"),
    (r"^(in place of .+?) it can (?:use )?(.+)", r"it can use \2 \1"),
    (r"\b(once|twice|\d+ times)(?= with)|(?<=attacks )(once|twice|\d+ times)", r"#\1\2"),
    (r"#once", "#1"),
    (r"#twice", "#2"),
    (r"#(\d+) times", r"#\1"),
    (r"\battacks #(\d+)", r"makes \1 attacks"),
    (r"(?:^|(?<=or ))(@|it) attacks (?=with)", r"\1 makes 1 attack "),
    (r"#", ""),
    (r"(attacks?) with (?:an?|1 of its) ((?:melee |ranged )?weapon)s?$", r"\2 \1"),
    (r"(?<=attacks) (?=makes \d.* or )", " or "),
    (r" attack(?= (?:\w+ attack )*or \w+ attack$)", ""),
    (rf"attacks (?:using|with) ([^:]+?) {_MIXED}", r"attacks using \1 in any combination"),
    (r"(?<=either )(makes? \d[\w ]+? attacks) (?=\d[\w ]+ or )", r"\1 or "),
]
"""From `attacks twice` to `makes 2 attacks`."""
_COUNTED_NAME = (
    rf"(?:\b(?P<before>\d+)(?: ?[x×])? (?:(?!attacks:|and|or|ft)[a-z']+ ){{0,4}})?"
    rf"(?P<any>{_ONE}(?: (?:attacks? )?or (?:its |(?![a-z]+s )[a-z]+ )?{_ONE})*)"
    r"(?:(?: attacks?)? \(?(?:[x×] ?|(?=\d+ times))(?P<after>\d+))?"
)
_ANOTHER_WAY = re.compile(r" or (?=(?:it |@ |can make |\w+s )*\d|(?:it |@ )?\w+s (?:an? |its |<))")
_TOTAL = r"(?<![<\d])(\d+) (?:(?!with)[a-z-]+ ){0,3}(?:attacks|strikes)|(?<!> )\b(\d+) times"
_MISNAMED = (
    r"(?:^|(?<=and )|(?<=makes ))(\d) [a-z]+(?: (?!attack|and)[a-z]+)?(?= and| attacks?\b(?!:)|$)"
)
_EXCEPT = re.compile(r"neither|none of|only|can't")
_A_RIDER = re.compile(
    r"^(?:if|when|while|for|each|no)\b|replace|in place|instead|\bdc\b|\dd\d|can't"
)
_ONLY_COUNTS = re.compile(
    r"(?:(?:^the [\w-]+|<\d+>|x?\d+|[x×@]|it|its|can|makes?|uses?|using|attacks?|melee|weapon"
    r"|times|twice|with|and|or|then|of|in|any|combination|a|an|either)(?![a-z])|[ :()])*"
)
_VAGUE = re.compile(r"\b(?:per|each|as many|equal to|every|number of)\b(?! turn| round)")
_PER_HEAD = re.compile(
    r"(?:1|an?) ([\w ]+?)(?: attack)? (?:per|(?:for|with) each(?: of its)?(?: \w+)?) (head|arm"
    r"|tentacle)s?"
    r"|as many ([\w ]+?) attacks as it has (head|arm|tentacle)s"
)
_ONE_EACH = re.compile(
    r"be it of more than 1|more than 1 (?:attack )?(?:against|per) (?:each )?target"
    r"|must have different targets"
)
_APART = re.compile(
    r"^it can't make both attacks against the same target$| against 2 different targets$"
)
_IF = {
    rf"if (?:that attack hits|it hits with its {_ONE}) (.*) against the same target": (
        "target just hit"
    ),
    r"if (?:it|@) (?:is grappling a \w+|has a \w+ grappled) (.*?)(?: (?:against|on) it)?"
    r"(?: as a bonus action)?": "target held",
}
_OR_IF = re.compile(r" or (?=\d|it |@ )(?:(?! or ).)* if (?!available|it can|able).*")
_OR = re.compile(r"(?:or|alternat(?:iv)?ely)\b")
_WORDS = {"a": 1, "an": 1, "once": 1, "twice": 2, None: 1}


_PLURALS = [("fe", "ve"), ("f", "ve"), ("y", "ie"), ("tooth", "teeth")]
_KINDS = ("sword", "bow", "axe", "hammer", "staff")
_NAMES_AN_ATTACK = r"(?<=with its )[a-z]+|(?<=\d )(?!melee|ranged|weapon|spell)[a-z]+(?= attack)"


def _tokens(text: str, names: list[str]) -> str:
    """Each ability as its number. It may be plural, or go by one word, as a staff of fire does."""
    text = re.sub(r"spellcasting to cast | \(level \d version\)", "", text)
    for pattern, counted in _COUNTED:
        text = re.sub(pattern, counted, text)
    bare = (re.sub(r"^\+\d | \+\d", "", plainer(name.lower())) for name in names)
    stems = {name.removesuffix("s"): n for n, name in enumerate(bare)}
    for stem, n in list(stems.items()):
        for one, several in _PLURALS:
            stems.setdefault(re.sub(f"{one}$", several, stem), n)
            stems.setdefault(re.sub(f"{several}$", one, stem), n)
    heads = {(it.split()[-1], n) for s, n in stems.items() if s for it in (s, s.split(" of ")[0])}
    heads |= {(kind, n) for word, n in heads for kind in _KINDS if word.endswith(kind)}
    shared = Counter(word for word, _ in heads)
    short = {word: n for word, n in heads if shared[word] == 1 and word != "weapon"}
    known = {s: n for s, n in (short | stems).items() if not re.fullmatch(r"\d*|attack|spell", s)}
    words = "|".join(map(re.escape, sorted(known, key=len, reverse=True))) or "<"
    text = re.sub(rf"(?<!\w)({words})(?:e?ss?)?\b", lambda m: f"<{known.get(m[1], 0)}>", text)
    firsts = [name.lower().partition(" ")[0] for name in names]

    def by_first_word(found: re.Match[str]) -> str:
        word = found[0].replace("fist", "unarmed").removesuffix("s")
        return f"<{firsts.index(word)}>" if firsts.count(word) == 1 else found[0]

    return re.sub(_NAMES_AN_ATTACK, by_first_word, text)


@dataclass
class _Plan:
    known: Repertoire
    ways: list[list[_Slot]] = field(default_factory=lambda: [[]])
    swaps: list[tuple[int, list[str], list[str]]] = field(default_factory=list)
    """How many to replace (0 for any), which may go, and what may take their place."""
    when: str | None = None

    def names(self, text: str | None) -> list[str]:
        found = [self.known.names[int(n)] for n in re.findall(r"<(\d+)>", text or "")]
        return [n for it in found for n in self.known.spells.get(it) or [it]]

    def add_slot(self, given: dict[str, str | None], mixed: bool) -> None:
        count = _WORDS.get(given.get("n")) or int(given.get("n") or 1)
        by_range = {"melee": self.known.melee, "ranged": self.known.ranged}
        attacks = by_range.get(given.get("range") or "", [*self.known.melee, *self.known.ranged])
        spells = [name for names in self.known.spells.values() for name in names]
        among = spells if "spell" in given else self.names(given.get("any")) or attacks
        self.ways[-1].append((Step("", count, self.when, given.get("range")), among))
        if mixed and count > 1:  # Nobody would both shoot and strike from one spot.
            melee = [it for it in among if it in self.known.melee]
            self.swaps.append((1, melee, melee))

    def add_swap(self, given: dict[str, str | None]) -> None:
        count = 0 if given["n"] in {"any", "of"} else int(given["n"] or 1)
        old = self.names(given.get("old")) or [*self.known.melee, *self.known.ranged]
        self.swaps.append((count, old, self.names(given["new"])))

    def limit(self, text: str) -> None:
        """To one of the attacks that it names, or to one of each."""
        if self.ways[-1]:
            (step, among), names = self.ways[-1].pop(), self.names(text)
            others = [it for it in among if it not in names]
            rare = ([names] if " or " in text else [[it] for it in names])[: step.times]
            if rest := step.times - len(rare):
                self.ways[-1].append((step._replace(times=rest), others))
            self.ways[-1] += [(step._replace(times=1), [*others, *some]) for some in rare]
            self.swaps = [it for it in self.swaps if it[1] != it[2]]  # No mixing gets round it.

    def step(self, text: str, at: int) -> int | None:
        """Take in the next few words, and say where they end."""
        if found := _AT_MOST_ONE.match(text, at):
            self.limit(found[0])
        elif found := next(filter(None, (re.compile(p).match(text, at) for p in _SWAPS)), None):
            self.add_swap(found.groupdict())
        elif found := _FILLER.match(text, at):
            if re.match(r"in .* form|attack like", found[0]):
                self.ways.append([])
        elif found := next(filter(None, (re.compile(p).match(text, at) for p in _SLOTS)), None):
            self.add_slot(found.groupdict(), "combination" in found[0])
        elif found := _OR.match(text, at):
            self.ways.append([])
        return found.end() if found else None

    def by_parts(self, text: str) -> bool:
        """From its numbers and names alone, as in `Pincer x2`. Returns whether it had enough."""
        found = False
        for way in _ANOTHER_WAY.split(text):
            named = list(re.finditer(_COUNTED_NAME, way))
            total = re.search(_TOTAL, way)
            counts = [int(it["before"] or it["after"] or 0) for it in named]
            slots = [(n or 1, self.names(it["any"])) for n, it in zip(counts, named, strict=True)]
            spare = int(total[1] or total[2]) - sum(n for n, _ in slots) if total else 0
            if total and ("combination" in way or (spare > 0 and not any(counts))):
                among = [] if _EXCEPT.search(way) else [name for _, some in slots for name in some]
                slots = [(int(total[1] or total[2]), among)]
            elif spare > 0:
                slots.append((spare, []))
            elif not total and slots:
                slots += [(int(n), []) for n in re.findall(_MISNAMED, way)]
            every = [*self.known.melee, *self.known.ranged]
            rest = [it for it in self.known.melee if it not in self.names(way)] or every
            rest = every if "weapon attacks" in way and "melee" not in way and not named else rest
            if slots and (total or any(counts) or len(slots) > 1):
                self.ways.append([(Step("", n), among or rest) for n, among in slots])
                found = True
        return found

    def take(self, text: str) -> bool:
        if (apart := _APART.search(text)) and self.take(text[: apart.start()]):
            way = self.ways[-1]
            if [step.times for step, _ in way] == [2]:
                way[:] = 2 * [(step._replace(times=1), some) for step, some in way]
            way[1:] = [(it._replace(when="another target"), some) for it, some in way[1:]]
            return True
        gated = ((m[1], when) for words, when in _IF.items() if (m := re.fullmatch(words, text)))
        text, self.when = next(gated, (text, None))
        at: int | None = 0
        while at is not None and at < len(text):
            at = self.step(text, at)
        return at is not None


def _without(routine: Routine, name: str, count: int) -> Routine:
    left = [step._replace(times=step.times - count * (step.name == name)) for step in routine]
    return [step for step in left if step.times > 0]


def _swapped(routine: Routine, count: int, old: list[str], new: list[str]) -> list[Routine]:
    every = [[it._replace(name=name) if it.name in old else it for it in routine] for name in new]
    return every * (not count) + [
        [Step(name, 1 if count else n), *_without(routine, step.name, n)]
        for step in routine
        if step.name in old
        for n in ([count] if count else range(1, min(step.times, 10) + 1))
        if n <= step.times
        for name in new
    ]


def _merged(routine: Routine) -> Routine:
    times: Counter[Step] = Counter()
    for step in routine:
        times[step._replace(times=1)] += step.times
    return [step._replace(times=n) for step, n in times.items() if n]


def _with_its_heads(text: str, about: str) -> str:
    """`1 bite per head` is a number of bites, if the stat block says how many heads there are."""
    text = re.sub(r"(\w+)s once(?= with each)", r"makes 1 \1", text)
    found = _PER_HEAD.search(text)
    count = found and re.search(rf"\b(\d+) (?:[a-z]+ )?{found[2] or found[4]}s", about)
    if not (found and count):
        return text
    return text.replace(found[0], f"{count[1]} {found[1] or found[3]} attacks")


def read(
    sentences: list[Sentence], known: Repertoire, about: str = ""
) -> tuple[list[Routine], list[Sentence]]:
    """The routines, and the sentences that were not wholly understood."""
    plan, unread, last = _Plan(known), [], ""
    for sentence in sentences:
        before = [list(way) for way in plan.ways], list(plan.swaps)
        if re.match(r"\d with", sentence.plain) and re.search(r"\d attacks$", last):
            plan.ways[-1].clear()  # A full stop stands for a colon.
        last = sentence.plain
        text = _ROLLED.sub(lambda m: str(int(dice.parse(m[0]).mean)), sentence.plain)
        words = _tokens(_with_its_heads(text, about), known.names)
        if not (understood := plan.take(words)):
            plan.ways, plan.swaps = before
            words = _OR_IF.sub("", words)
            words = re.sub(
                r"\btwice\b",
                "2 times",
                re.split(r" (?:but|if|and can|and then uses|it can|each of which) ", words)[0],
            )
            if (
                about
                and not (_A_RIDER.search(words) or _VAGUE.search(words))
                and plan.by_parts(words)
            ):
                understood = bool(_ONLY_COUNTS.fullmatch(_tokens(text, known.names)))
        if not understood or text != sentence.plain:
            unread.append(sentence)
    found: list[Routine] = []
    for way in filter(None, plan.ways):
        if any("different weapon" in it.plain for it in sentences):
            pairs = combinations(way[0][1], way[0][0].times)
            found += [list(map(Step, pair)) for pair in islice(pairs, MAX_ROUTINES)]
            continue
        choices = product(*([step._replace(name=name) for name in among] for step, among in way))
        found += [_merged(list(steps)) for steps in islice(choices, MAX_ROUTINES)]
    if any(_ONE_EACH.search(it.plain) for it in sentences):
        found = [[it._replace(when="another target") for it in way] for way in found]
    for swap in plan.swaps:
        found += [
            _merged(it) for routine in found[:MAX_ROUTINES] for it in _swapped(routine, *swap)
        ]
    return found[: 4 * MAX_ROUTINES], unread


MAX_OPTIONS = 8
WITH_A_RIDER = 1.2
"""What an attack that can also put its target out of action is worth, beside one that does not."""
AT_RANGE, AT_TWO_REACHES = 0.85, 0.9
"""What attacks are worth in the thick of it if one is ranged, or makes it give up a long reach."""
AT_LONG_RANGE = 0.7
GRAPPLE = " to grapple"
TWO_HITS = "target hit twice"


def _turn(attack: Json) -> int:
    """What sets up the others comes first, and what they may set up comes last."""
    if attack.get("when") == "target not held":
        return 0
    if attack.get("when") not in (*AT_FIRST, TWO_HITS) and "pulls" not in str(attack):
        return 3
    return 1 if "save" in attack and "restrained" in str(attack.get("effects")) else 2


@dataclass
class Arsenal:
    free: dict[str, Json] = field(default_factory=dict)
    """The attacks and saves that it can make at will, by name."""
    thrown: dict[str, Json] = field(default_factory=dict)
    special: dict[str, Json] = field(default_factory=dict)
    """Its other actions: those with a limit, spells, and whatever is no attack."""
    follows: dict[str, Step] = field(default_factory=dict)
    """What an attack may be followed by, for nothing."""
    stand_ins: dict[str, str] = field(default_factory=dict)
    """The grapple that can be made in an attack's place."""
    usual: Routine = field(default_factory=list)
    """That of the monster which this one is a copy of."""

    def named(self, word: str) -> str | None:
        stem = word.lower().removesuffix("s")
        stems = {name: name.lower().removesuffix("s") for name in self.free}
        if same := [name for name in stems if stems[name] == stem]:
            return same[0]
        alike = [name for name in stems if stems[name].endswith(stem)]
        return alike[0] if stem and len(alike) == 1 else None

    def attacks(self, routine: Routine, source: dict[str, Json] | None = None) -> list[Json]:
        found, ways = [], {"melee": {}, "ranged": self.thrown, None: source or {}}
        for step in [*routine, *(self.follows[s.name] for s in routine if s.name in self.follows)]:
            if attack := ways[step.how].get(step.name) or self.free.get(step.name):
                attack = attack | {"count": step.times * int(attack.get("count", 1))}
                found.append(attack | {"when": step.when} if step.when else attack)
        usual = next((a for a in found if "to_hit" in a and a.get("when") in AT_FIRST), None)
        for n, attack in enumerate(found):
            if usual and "to_hit" in attack and attack.get("when") == "target at its mercy":
                found[n] = attack | {"otherwise": self.free[usual["name"].removesuffix(GRAPPLE)]}
        return sorted(found, key=_turn)


def _disables(attack: Json) -> bool:
    inflicted = [
        it
        for effect in attack.get("effects", [])
        if "when" not in effect
        for it in effect.get("conditions", [])
    ]
    return bool(conditions.flags(inflicted) & conditions.INCAPACITATED)


def _is_area(attack: Json) -> bool:
    return "area" in attack or int(attack.get("targets", 1)) > 1


def worth(attacks: list[Json], rider: float = 1, ever: bool = False) -> float:
    """Rough mean damage against AC 15 and +2 saves: enough to tell which routine is best."""

    def lands(part: Json) -> float:
        if "save" in part:
            fails = min(1.0, max(0.0, (int(part["dc"]) - 3) / 20))
            return fails + (1 - fails) / 2 if part.get("half") else fails
        return min(0.95, max(0.05, (int(part["to_hit"]) + 6) / 20)) if "to_hit" in part else 1

    def mean(part: Json) -> float:
        roll = dice.parse(part.get("damage", 0))
        return (roll.lowest + roll.highest) / 2

    def each(a: Json) -> float:
        if "otherwise" in a and not ever:
            a = a["otherwise"]
        extra = (it if isinstance(it, dict) else {"damage": it} for it in a.get("extra", []))
        more = sum(lands(it) * mean(it) for it in extra if ever or "when" not in it)
        caught = 2 if _is_area(a) else 1
        now = ever or a.get("when") in (*AT_FIRST, "another target", "target just hit", TWO_HITS)
        return (
            now
            * caught
            * lands(a)
            * (mean(a) + more)
            * (rider if rider > 1 and _disables(a) else 1)
        )

    return float(sum(int(attack.get("count", 1)) * each(attack) for attack in attacks))


def damage_in_a_round(fields: Json) -> float:
    """Roughly, over three rounds, in one of which it does the most that it can."""

    def of_action(it: Json) -> float:
        own = it.get("attacks", [])
        share = it["at_random"] / len(own) if "at_random" in it else 1
        return float(share * worth(own, ever=True) + worth(it.get("alongside", []), ever=True))

    def best(kind: str) -> float:
        return max(map(of_action, fields.get(kind, [])), default=0)

    usual = worth(fields.get("attacks", []), ever=True)
    return (2 * usual + max(usual, best("actions"))) / 3 + best("legendary_actions")


def _is_ranged(attacks: list[Json]) -> bool:
    return all(a.get("range") != "melee" for a in attacks if "damage" in a)


def _tricks(attacks: list[Json]) -> set[str]:
    """Whatever these attacks do besides plain damage."""
    tricky = {"effects", "instead", "advantage_when", "area", "targets", "when"}
    return {
        repr(trick)
        for a in attacks
        for trick in (*(it for it in a.items() if it[0] in tricky), *a.get("extra", []))
        if isinstance(trick, tuple) or "when" in trick
    }


def _with_grapples(arsenal: Arsenal, routines: list[Routine]) -> list[Routine]:
    """Grappling in place of the first attack is worth it only to set up a later one."""
    return routines + [
        [Step(arsenal.stand_ins[first.name]), *rest]
        for first, *rest in routines
        if first.name in arsenal.stand_ins and first.times == 1 and rest
    ]


def _options(usual: list[Json], others: list[list[Json]]) -> list[list[Json]]:
    """Those that hit harder, or do something that no better one does."""
    kept, seen = list[list[Json]](), [_tricks(usual)]
    choosy = all("max_size" in it for it in usual)
    others = [it for it in others if it != usual]
    for attacks in sorted(others, key=lambda it: -worth(it, WITH_A_RIDER, ever=True)):
        harder = not kept and (choosy or worth(attacks, ever=True) > worth(usual, ever=True))
        if harder or not any(_tricks(attacks) <= tricks for tricks in seen):
            kept.append(attacks)
            seen.append(_tricks(attacks))
    return kept[:MAX_OPTIONS]


def _as_a_habit(attacks: list[Json]) -> tuple[bool, float, int, int]:
    """The usual attacks hurt one foe at a time, hit hardest, and then keep to one range."""
    at_one = worth(attacks) > 0 and not any(_is_area(it) and "damage" in it for it in attacks)
    at_one = at_one and attacks[0].get("when") != "another target"
    rolled = [it for it in attacks if "to_hit" in it]
    ranges = {"melee" if it["range"] == "melee" else "ranged" for it in rolled}
    reaches = {"reach" in it for it in rolled if "damage" in it}
    by_range = AT_RANGE if "ranged" in ranges else AT_TWO_REACHES if len(reaches) > 1 else 1
    return (
        at_one,
        round(worth(attacks, WITH_A_RIDER) * by_range, 6),
        -len(ranges),
        len(attacks),
    )


def _as_a_backup(attacks: list[Json]) -> float:
    """What is thrown is usually at long range, and a shot among blows has a foe beside it."""
    if not _is_ranged(attacks):
        return worth([it for it in attacks if not _is_ranged([it])])
    thrown = all(re.match("[123]?[05]/", str(it.get("range"))) for it in attacks)
    return worth(attacks) * (AT_LONG_RANGE if thrown else 1)


def _title(attacks: list[Json], usual: list[Json]) -> str:
    new = [a["name"] for a in attacks if a["name"] not in {it["name"] for it in usual}]
    name = str((new or [attacks[0]["name"]])[0])
    return f"Multiattack with {name}" if len(attacks) > 1 else name


def _alongside(arsenal: Arsenal, routines: list[Routine]) -> None:
    """Give each special action the best attacks that a routine lets it come with."""
    for name, action in arsenal.special.items():
        fitting = [r for r in routines if {s.name for s in r} & arsenal.special.keys() == {name}]
        rest = max(map(arsenal.attacks, fitting), key=worth, default=[])
        if rest and not action.keys() & {"bonus", "precast"}:
            action["alongside"] = rest


def plan(arsenal: Arsenal, routines: list[Routine]) -> Json:
    """The fields attacks, backup and actions."""
    routines = _with_grapples(arsenal, routines)
    _alongside(arsenal, routines)
    alone = (name for name, attack in arsenal.free.items() if attack.get("when") != TWO_HITS)
    singles = [[Step(name)] for name in alone if not name.endswith(GRAPPLE)]
    every = [attacks for it in (*routines, *singles) if (attacks := arsenal.attacks(it))]
    at_one = ([it for it in some if not (_is_area(it) and "damage" in it)] for some in every)
    usual = max(filter(None, [*every, *at_one]), key=_as_a_habit, default=[])
    thrown = (arsenal.attacks(it, arsenal.thrown) for it in (*routines, *singles))
    ways = [*every, *thrown]
    ways += [[it for it in way if it.get("range", "any") not in {"melee", "any"}] for way in ways]
    other = [it for it in ways if worth(it) and _is_ranged(it) != _is_ranged(usual)]
    options = [{"name": _title(it, usual), "attacks": it} for it in _options(usual, every)]
    return {
        "attacks": usual,
        "backup": max(other, key=_as_a_backup, default=[]),
        "actions": [*options, *arsenal.special.values()],
    }


NAME = "Two hits"
_FOE = rf"(?:(?:the )?same |a single |an? |1 )?(?:{SIZE} or smaller )?(?:creature|target)"
_BOTH = r"(?:both|2)(?: of its)?(?P<with>(?: [a-z]+){0,3}?)(?: attacks)?"
_THEN = r"(?: in 1 turn| on the same turn)? (?:then )?(?P<then>(?:it|@|target|creature)\b.*)"
_OPENINGS = [
    re.compile(rf"if {_BOTH} (?:hit|damage)(?: {_FOE})?{_THEN}"),
    re.compile(rf"if (?:@|it) hits {_FOE} with {_BOTH}{_THEN}"),
]
_ANOTHER = re.compile(r"(?:it|@) (?:can make|makes) (?:an?|1) ([\w ]+) attack against it")


def _follow_up(arsenal: Arsenal, size: str | None, said: list[Sentence]) -> tuple[str | None, bool]:
    """The name of an attack that does what these sentences say, and whether it does all of it."""
    if (another := _ANOTHER.fullmatch(said[0].plain)) and not size:
        return arsenal.named(another[1]), not said[1:]
    aim = {"when": TWO_HITS} | ({"max_size": size} if size else {})
    strike = strikes.finish(NAME, dict(strikes.SURE), aim, said)
    attack = strike.attack | {"range": "any"}
    if "damage" in attack and any("dc " in it.plain for it in strike.unread[:1]):
        return None, False  # Its damage may not be as sure as it looked.
    try:
        Attack.parse(attack)
    except InputError:
        return None, False
    arsenal.free[NAME] = attack
    return NAME, not strike.unread and all(kind == "aside" for kind, _ in strike.outcome.remarks)


def _with_it(routine: Routine, needed: str | None, follow_up: str) -> Routine:
    first = [step for step in routine if needed in (None, step.name)]
    if sum(step.times for step in first) < 2:
        return routine
    return [*first, Step(follow_up, 1, TWO_HITS), *(s for s in routine if s not in first)]


def add_combos(
    arsenal: Arsenal, routines: list[Routine], unread: list[Sentence]
) -> tuple[list[Routine], list[Sentence]]:
    """Both as they were, unless the sentences left over tell of two hits."""
    openings = (pattern.fullmatch(unread[0].plain) for pattern in _OPENINGS if unread)
    if not (found := next(filter(None, openings), None)) or len(unread) > strikes.MAX_SENTENCES:
        return routines, unread
    needed = arsenal.named(found["with"].strip())
    if found["with"] and not needed:
        return routines, unread
    size = re.search(SIZE, found[0][: found.start("then")])
    clauses = re.split(
        " and (?=@ (?:can |immediately )*uses? )", plainer(re.sub("^creature", "it", found["then"]))
    )
    then = [*(unread[0]._replace(plain=it) for it in clauses), *unread[1:]]
    follow_up, whole = _follow_up(arsenal, size[0] if size else None, then)
    if not follow_up:
        return routines, unread
    longer = [_with_it(routine, needed, follow_up) for routine in routines]
    return longer, [] if whole and longer != routines else unread
