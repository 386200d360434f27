"""Which spells a stat block casts, how well, and how often."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from tabletop_tools.dnd.model.fields import ABILITIES
from tabletop_tools.dnd.read.grammar.wording import Sentence
from tabletop_tools.dnd.read.spells import Caster

_HEADING = re.compile(
    r"(?i)(?:cantrips? ?\(at ?will\)|at ?will|(?P<daily>\d{1,3}) ?/ ?day(?P<each> ?each)?"
    r"|(?:1st ?- ?)?(?P<level>\d) ?(?:st|nd|rd|th)(?:[- ]?level)? ?"
    r"\((?P<slots>\d{1,3}) ?(?:(?P=level)\w\w[- ]level )?slots?\)) ?:"
)
_NAMED = re.compile(
    r"(?:casts|uses Spellcasting to cast|can (?:innately )?cast) (?!one of|an? |the following"
    r"|these|the spell)"
    r"(?:the )?(?P<spells>.{3,120}?)(?: spell)?(?P<self> on \w+self)?(?: on that creature)?"
    r"(?:,? (?:requiring|using|in response|and it can fly|without)\b| ?at will| \(spell save|\.$)"
)
_ABILITY = "|".join(ABILITIES)
_CASTS_WITH = re.compile(rf"(?i)ability (?:is|for \w+ \w+ is) ({_ABILITY})|using ({_ABILITY})")
_BOILERPLATE = re.compile(
    r"spell-?cast|casting ability|components|spells prepared|following (?:\w+ )?spells"
    r"|before combat|regains its expended spell slots"
)
_COMMAS = re.compile(r"(?:,(?: or)?| or(?! [Dd]estroy)) ?(?![^()]{0,200}\))")
_ITEM = re.compile(r"([^()]*)(?:\((.*))?")


class Known(NamedTuple):
    name: str
    remark: str = ""
    """What the stat block adds in brackets."""
    daily: int | None = None
    shared: bool = False
    """Whether those daily uses are shared with others."""
    slotted: bool = False

    @property
    def level(self) -> int | None:
        """The one level at which it is cast, where 0 is its own. None if it takes any slot."""
        found = re.search(r"level (\d)|(\d)\w\w.level", self.remark)
        return int(found[1] or found[2]) if found else None if self.slotted else 0


@dataclass
class Casting:
    spells: list[Known] = field(default_factory=list)
    slots: dict[str, int] = field(default_factory=dict)
    unread: list[Sentence] = field(default_factory=list)


def _items(text: str) -> list[Known]:
    """A list of spells, up to any footnote."""
    text = (
        re.split(r" †? ?(?:The|It|She|He) \w+ .*before combat", text)[0]
        .replace("†", "")
        .strip(" .")
    )
    items = (_ITEM.fullmatch(it.strip()) for it in _COMMAS.split(text) if it.strip())
    return [Known(it[1].strip()[:80], (it[2] or "").lower()) for it in items if it]


def _lists(text: str, casting: Casting) -> None:
    headings = list(_HEADING.finditer(text))
    for heading, end in zip(headings, [*(h.start() for h in headings[1:]), None], strict=False):
        listed = text[heading.end() : end]
        if ":" in listed:  # A heading that we do not know, over spells with limits of their own
            cut = listed.rfind(",", 0, listed.index(":")) + 1
            casting.unread.append(Sentence(listed[cut:].lower(), listed[cut:].strip()))
            listed = listed[:cut]
        items = _items(listed)
        daily = int(heading["daily"]) if heading["daily"] else None
        shared = bool(daily and not heading["each"] and len(items) > 1)
        slotted = bool(heading["slots"])
        casting.spells += [it._replace(daily=daily, shared=shared, slotted=slotted) for it in items]
        if slotted:
            casting.slots[f"level {heading['level']}"] = int(heading["slots"])


def read(sentences: list[Sentence]) -> Casting | None:
    """None if these sentences cast no spell."""
    casting = Casting()
    text = " ".join(sentence.printed for sentence in sentences)
    start = found.start() if (found := _HEADING.search(text)) else len(text)
    _lists(text[start:], casting)
    for sentence in sentences:
        opening, start = sentence.printed[: max(0, start)], start - len(sentence.printed) - 1
        conditional = re.match("(?:if|while|when) ", sentence.plain)
        if (cast := _NAMED.search(opening)) and not conditional:
            remark = "self only" if cast["self"] else ""
            items = _items(cast["spells"].replace(" and ", ", ", "at will" in cast[0]))
            casting.spells += [it._replace(remark=it.remark or remark) for it in items]
        elif opening and (conditional or not _BOILERPLATE.search(opening.lower())):
            casting.unread.append(sentence)
    return casting if casting.spells else None


def caster(text: str, usual: Caster, modifiers: dict[str, int], proficiency: int) -> Caster:
    """The `usual` caster, with whatever this text gives or implies."""
    if ability := _CASTS_WITH.search(text):
        modifier = modifiers.get((ability[1] or ability[2])[:3].lower(), 0)
        bonus = modifier + proficiency
        usual = usual._replace(modifier=modifier, dc=8 + bonus, to_hit=bonus)
    if dc := re.search(r"(?i)save ?DC ?(\d\d?)", text):
        usual = usual._replace(dc=int(dc[1]), to_hit=int(dc[1]) - 8)
    if to_hit := re.search(r"([-+]\d\d?) to hit", text):
        usual = usual._replace(to_hit=int(to_hit[1]))
    if level := re.search(r"(\d\d?)\w\w[- ]level spellcaster", text):
        usual = usual._replace(level=int(level[1]))
    return usual
