"""A Multiattack, as every routine of abilities that it allows."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import combinations, islice, product
from typing import NamedTuple

from tabletop_tools.dnd.read.grammar.wording import Sentence

MAX_ROUTINES = 60


class Step(NamedTuple):
    name: str
    times: int = 1
    when: str | None = None


Routine = list[Step]
_Slot = tuple[int, list[str], str | None]
"""How many, the abilities to choose among, and when."""


class Repertoire(NamedTuple):
    names: list[str]
    """Of every action and spell, played or not."""
    melee: list[str]
    ranged: list[str]
    spells: dict[str, list[str]]
    """Those that each ability casts."""


_ONE = r"<\d+>"
_ANY_OF = rf"(?:\([a-z]\) )?{_ONE}(?: (?:attack )?(?:or )?(?:its |an? |\([a-z]\) )?{_ONE})*"
_FILLER = re.compile(
    r"(?:@|it|then|also|can|and|makes?|either|if it can|if able"
    r"|if (?:it is |its )?available|against it|in \w+ form"
    r"|if it has a <\d+> drawn|if @ is grappling a creature|while flying|when its <\d+> is "
    r"available"
    r"|(?:moves|teleport) up to (?:half )?(?:its speed|\d+ ft to an unoccupied space it can see)"
    r"(?: without provoking opportunity attacks)?|attack like a \w+ or(?: a \w+)?"
    r"|\d+ (?:melee |weapon )?attacks?:?(?= \d+ (?:with |to |<))|each 1 with a different weapon)"
    r"(?![\w'])|[ :]"
)
_SLOTS = [
    rf"(?P<n>\d+) (?:melee )?attacks (?:in|using) any combination of (?:its )?"
    rf"(?P<any>{_ONE}(?: (?:or |and )?(?:its )?{_ONE})*)(?: attacks)?",
    rf"(?P<n>\d+) (?:other )?attacks using (?P<any>{_ONE}(?: (?:or |and )?{_ONE})*) in any "
    r"combination",
    r"(?P<n>\d+|an?) (?:(?:melee |ranged )?attacks? )?(?:either )?(?:with(?: either)?(?: its)?"
    rf"|to) (?P<any>{_ANY_OF})",
    rf"(?P<n>\d+|an?) (?P<any>{_ANY_OF})(?: attacks?)?",
    rf"as many (?P<any>{_ONE}) attacks as it has heads",
    rf"uses? (?:either )?(?:its )?(?P<any>{_ANY_OF})(?: (?P<n>once|twice))?",
    r"casts? (?P<n>1|a) (?P<spell>spell|cantrip)(?: from its list of prepared spells using a "
    r"spell slot as normal)?",
    r"(?P<n>\d+|an?) (?:melee or ranged |(?P<range>melee |ranged ))?(?:weapon )?attacks?",
]
_SWAPS = [
    rf"replace (?P<n>1) (?P<old>{_ONE}) attack with (?:a use of |an? |1 )?(?P<new>{_ANY_OF})"
    r"(?: attack)?",
    rf"replace (?:(?P<n>\d+|any) |the (?P<old>{_ONE}) )(?:of (?:those|these|its) )?attacks? with "
    rf"(?:a use of |an? |1 )?(?P<new>{_ANY_OF})(?: attack)?",
    rf"each (?P<n>of) which it can replace with 1 use of (?P<new>{_ONE})",
    rf"(?:use (?:its |the )?|make 1 )(?P<new>{_ONE})(?: attack)? (?:in place|instead) of "
    rf"(?:its )?(?:(?P<n>\d+|any) )?(?:(?P<old>{_ANY_OF})|melee|other)(?: attacks?)?",
]
_AT_MOST_ONE = rf"(?:only|no more than) 1 of which can be (?:an? |with its )({_ONE})(?: attack)?"
_ROLLED = re.compile(r"(?<=makes )(\d)d(\d+)")
"""A roll for the number of attacks is reported, and its mean, rounded down, is played."""
_COUNTED = [
    (r"(?<=makes )up to ", ""),
    (r"\b(once|twice|\d+ times)(?= with)|(?<=attacks )(once|twice|\d+ times)", r"#\1\2"),
    (r"#once", "#1"),
    (r"#twice", "#2"),
    (r"#(\d+) times", r"#\1"),
    (r"\battacks #(\d+)", r"makes \1 attacks"),
    (r"^(@|it) attacks (?=with)", r"\1 makes 1 attack "),
    (r"#", ""),
]
"""From `attacks twice` to `makes 2 attacks`."""
_OR = re.compile(r"(?:or|alternatively)\b")
_WORDS = {"a": 1, "an": 1, "once": 1, "twice": 2, None: 1}


def _tokens(text: str, names: list[str]) -> str:
    """Each ability as its number. It may be plural, or go by its last word."""
    text = re.sub(r"spellcasting to cast | \(level \d version\)", "", text)
    for pattern, counted in _COUNTED:
        text = re.sub(pattern, counted, text)
    stems = {name.lower().removesuffix("s"): n for n, name in enumerate(names)}
    lasts = Counter(stem.split()[-1] for stem in stems if " " in stem)
    short = {s.split()[-1]: n for s, n in stems.items() if " " in s and lasts[s.split()[-1]] == 1}
    known = {stem: n for stem, n in (short | stems).items() if stem not in {"", "attack", "spell"}}
    words = "|".join(map(re.escape, sorted(known, key=len, reverse=True))) or "<"
    return re.sub(rf"(?<!\w)({words})(?:e?s)?\b", lambda m: f"<{known.get(m[1], 0)}>", text)


@dataclass
class _Plan:
    known: Repertoire
    ways: list[list[_Slot]] = field(default_factory=lambda: [[]])
    swaps: list[tuple[int, list[str], list[str]]] = field(default_factory=list)
    """How many to replace (0 for any), which may go, and what may take their place."""
    when: str | None = None

    def names(self, text: str | None) -> list[str]:
        found = [self.known.names[int(n)] for n in re.findall(r"<(\d+)>", text or "")]
        return [n for it in found for n in self.known.spells.get(it, [it])]

    def add_slot(self, given: dict[str, str | None]) -> None:
        count = _WORDS.get(given.get("n")) or int(given.get("n") or 1)
        by_range = {"melee ": self.known.melee, "ranged ": self.known.ranged}
        attacks = by_range.get(given.get("range") or "", [*self.known.melee, *self.known.ranged])
        spells = [name for names in self.known.spells.values() for name in names]
        among = spells if "spell" in given else self.names(given.get("any")) or attacks
        self.ways[-1].append((count, among, self.when))

    def add_swap(self, given: dict[str, str | None]) -> None:
        count = 0 if given["n"] in {"any", "of"} else int(given["n"] or 1)
        self.swaps.append((count, self.names(given.get("old")), self.names(given["new"])))

    def limit(self, name: str) -> None:
        if self.ways[-1]:
            count, among, when = self.ways[-1].pop()
            others = [it for it in among if it != name]
            self.ways[-1] += [(count - 1, others, when), (1, [*others, name], when)]

    def step(self, text: str, at: int) -> int | None:
        """Take in the next few words, and say where they end."""
        if found := re.compile(_AT_MOST_ONE).match(text, at):
            self.limit(self.names(found[1])[0])
        elif found := next(filter(None, (re.compile(p).match(text, at) for p in _SWAPS)), None):
            self.add_swap(found.groupdict())
        elif found := _FILLER.match(text, at):
            if re.match(r"in \w+ form|attack like", found[0]):
                self.ways.append([])
        elif found := next(filter(None, (re.compile(p).match(text, at) for p in _SLOTS)), None):
            self.add_slot(found.groupdict())
        elif found := _OR.match(text, at):
            self.ways.append([])
        return found.end() if found else None

    def take(self, text: str) -> bool:
        if re.fullmatch(r"it can't make both attacks against the same target", text):
            self.ways[-1][1:] = [(n, among, "another target") for n, among, _ in self.ways[-1][1:]]
            return True
        follows = re.fullmatch(r"if that attack hits (.*) against the same target", text)
        text, self.when = (follows[1], "target just hit") if follows else (text, None)
        at: int | None = 0
        while at is not None and at < len(text):
            at = self.step(text, at)
        return at is not None


def _without(routine: Routine, name: str, count: int) -> Routine:
    left = [step._replace(times=step.times - count * (step.name == name)) for step in routine]
    return [step for step in left if step.times > 0]


def _swapped(routine: Routine, count: int, old: list[str], new: list[str]) -> list[Routine]:
    return [
        [Step(name, 1 if count else n), *_without(routine, step.name, n)]
        for step in routine
        if step.name in old or not old
        for n in ([count] if count else range(1, min(step.times, 10) + 1))
        if n <= step.times
        for name in new
    ]


def _merged(routine: Routine) -> Routine:
    times: Counter[tuple[str, str | None]] = Counter()
    for step in routine:
        times[step.name, step.when] += step.times
    return [Step(name, n, when) for (name, when), n in times.items() if n]


def read(sentences: list[Sentence], known: Repertoire) -> tuple[list[Routine], list[Sentence]]:
    """The routines, and the sentences that were not understood."""
    plan, unread = _Plan(known), []
    for sentence in sentences:
        before = [list(way) for way in plan.ways], list(plan.swaps)
        text = _ROLLED.sub(lambda m: str(int(m[1]) * (int(m[2]) + 1) // 2), sentence.plain)
        understood = plan.take(_tokens(text, known.names))
        if not understood:
            plan.ways, plan.swaps = before
        if not understood or text != sentence.plain:
            unread.append(sentence)
    found: list[Routine] = []
    for way in filter(None, plan.ways):
        if any("different weapon" in it.plain for it in sentences):
            pairs = combinations(way[0][1], way[0][0])
            found += [list(map(Step, pair)) for pair in islice(pairs, MAX_ROUTINES)]
            continue
        choices = product(*([Step(name, n, when) for name in among] for n, among, when in way))
        found += [_merged(list(steps)) for steps in islice(choices, MAX_ROUTINES)]
    for swap in plan.swaps:
        found += [
            _merged(it) for routine in found[:MAX_ROUTINES] for it in _swapped(routine, *swap)
        ]
    return found[: 4 * MAX_ROUTINES], unread
