"""The spells that a stat block casts, as actions and reactions with their uses."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from tabletop_tools.dnd.model.actions import AT_WILL
from tabletop_tools.dnd.model.combatants import slot_level
from tabletop_tools.dnd.model.fields import ABILITIES, Json
from tabletop_tools.dnd.read import spells
from tabletop_tools.dnd.read.formats.printed import Printed
from tabletop_tools.dnd.read.grammar import body, harmless
from tabletop_tools.dnd.read.grammar.body import Notes
from tabletop_tools.dnd.read.grammar.headings import Ability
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
    r"(?:,? (?:requiring|using|once|in response|and it can fly|without)\b"
    r"| ?at will| \(spell save|\.$)"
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
    names = _COMMAS.split(text) if re.search("[,(]| or ", text) else spells.run_together(text)
    items = (_ITEM.fullmatch(it.strip()) for it in names if it.strip())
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
            remark = "self only" if cast["self"] else "others only" * ("touches another" in opening)
            items = _items(cast["spells"].replace(" and ", ", ", "at will" in cast[0]))
            daily = 1 if re.search(r"\bonce (?:each )?(?:per|a) ", sentence.plain) else None
            casting.spells += [it._replace(remark=it.remark or remark, daily=daily) for it in items]
        elif opening and (conditional or not _BOILERPLATE.search(opening.lower())):
            casting.unread.append(sentence)
    return casting if casting.spells else None


def read_caster(text: str, usual: Caster, modifiers: dict[str, int], proficiency: int) -> Caster:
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


class Spellbook:
    def __init__(self, block: Printed, fields: Json, notes: Notes) -> None:
        self.notes, self.every_name = notes, list[str]()
        self.cast_by: dict[str, list[str]] = {}
        """The spells that each action or trait casts."""
        self.slots: dict[str, int] = {}
        self._at_will: list[Json] = []
        self._wards_itself = any("itself before combat" in it.text for it in block.entries)
        self._numbers = body.modifiers(block), block.proficiency
        self._defences = block.lines.get("immunities", "").lower()
        texts = " ".join(entry.text for entry in block.entries)
        sees = any({"grants": [it]} in fields["traits"] for it in ("blindsight", "truesight"))
        sees = sees or "agical darkness doesn't" in texts
        rating = fields["challenge"] or ""
        level = int(rating) if rating.isdigit() else 1
        self._usual = spells.Caster(
            10, 2, 0, level, fields["edition"], fields["ac"], self._numbers[0]["dex"], sees
        )
        main = next((it.text for it in block.entries if it.name.endswith("Spellcasting")), "")
        self._usual = read_caster(main, self._usual, *self._numbers)

    def _ways(self, known: Known, caster: spells.Caster) -> list[Json]:
        ways = spells.cast(known.name, caster, known.level)
        ways = [way for way in ways if not spells.is_for_heroes(way)]
        counted = "included in" in known.remark or f"with {known.name}".lower() in self._defences
        if counted or (ways and spells.adds_nothing(ways[0])):
            self.notes.aside(known.name, spells.COUNTED)
            return []
        if "casts the spell again" in known.remark:
            for attack in (it for way in ways for it in way.get("attacks", [])):
                attack["effects"] = [it | {"limit": 1} for it in attack.get("effects", [])]
        if "before combat" in known.remark:
            ways = [way | {"precast": True} for way in ways if "effects" in way]
        if self._wards_itself:
            ways = [way | {"self_only": True} if way.get("precast") else way for way in ways]
        if whom := re.search("(self|others) only", known.remark):
            only = {f"{whom[1]}_only": True}
            ways = [way if "when" in way else way | only for way in ways if "attacks" not in way]
        if not ways and (why := spells.why_idle(known.name)):
            self.notes.aside(known.name, why)
        elif not ways:
            self.notes.left_out.append(f"the spell {known.name}")
        for way in ways:
            if assumes := way.pop("assumes", None):
                self.notes.assume(way["name"], assumes)
        return ways

    def _limit(self, it: Ability, known: Known, ways: list[Json], first: str | None) -> None:
        """Spells that share their uses draw on one pool, and those that share a recharge on one."""
        uses = known.daily or it.limits.get("uses")
        for way in ways:
            if uses and (known.shared or not known.daily or len(ways) > 1):
                pool = way["uses"] = it.name if not known.daily or known.shared else known.name
                self.slots[pool] = uses
            elif uses:
                way["uses"] = uses
            elif it.limits.get("recharge", 0) > 1 and first not in (None, way["name"]):
                way["shares"] = first
            elif way["spell"] and not known.slotted and not it.limits.get("recharge"):
                self._at_will.append(way)

    def read(self, it: Ability) -> list[Json] | None:
        """None if this ability casts no spell."""
        if not (listed := read(it.sentences)):
            return None
        text = " ".join(sentence.printed for sentence in it.sentences)
        caster, found = read_caster(text, self._usual, *self._numbers), list[Json]()
        self.slots |= listed.slots
        for known in listed.spells:
            ways = self._ways(known, caster)
            self._limit(it, known, ways, found[0]["name"] if found else None)
            found += ways
            self.every_name.append(ways[0]["name"] if ways else known.name)
        if it.section in {"traits", "actions"}:
            self.cast_by[it.name] = [way["name"] for way in found]
        self.notes.unread(it.name, [s for s in listed.unread if not harmless.why_all([s])], True)
        return found

    def finish(self, fields: Json) -> None:
        """Give it the slots and pools that its abilities draw on."""
        kinds = ("actions", "legendary_actions", "reactions", "smites")
        abilities = [ability for kind in kinds for ability in fields.get(kind, [])]
        if any(map(slot_level, self.slots)):
            for ability in abilities:
                if any(ability["name"] == way["name"] for way in self._at_will):
                    ability["uses"] = AT_WILL
        highest = max(map(slot_level, self.slots), default=0)
        for it in abilities:
            paid = it.keys() & {"uses", "recharge", "shares"} or any(
                it["name"] == way["name"] for way in self._at_will
            )
            if not paid and (highest or "upcast" in it) and it.get("spell", 0) > highest:
                self.notes.left_out.append(f"{it['name']} (it has no slot for that)")
                next(fields[kind] for kind in kinds if it in fields.get(kind, [])).remove(it)
        lowest = min(
            (it["spell"] for it in abilities if it.get("spell") and "uses" not in it), default=10
        )
        pools = Counter(it["uses"] for it in abilities if isinstance(it.get("uses"), str))
        for ability in abilities:
            if pools[pool := ability.get("uses")] == 1:
                ability["uses"] = self.slots.pop(str(pool))
        fields["slots"] = {
            n: size for n, size in self.slots.items() if n in pools or slot_level(n) >= lowest
        }
