"""The statistics at the head of a stat block, and notes on what is not played."""

import re
from dataclasses import dataclass, field

from tabletop_odds.inputs.errors import InputError, brief
from tabletop_tools.dnd.model import fields as f
from tabletop_tools.dnd.model.distances import Speed
from tabletop_tools.dnd.model.fields import Json
from tabletop_tools.dnd.read.bestiary import xp_for
from tabletop_tools.dnd.read.formats.printed import Printed
from tabletop_tools.dnd.read.grammar.wording import (
    ABILITY,
    CONDITION,
    CREATURE,
    SIZE,
    Sentence,
    named,
)

MAX_QUOTED = 300


@dataclass
class Notes:
    quoting: bool = True
    """Whether an unread sentence is given in full, or only its ability's name."""
    left_out: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    simplified: list[str] = field(default_factory=list)

    def unread(self, name: str, sentences: list[Sentence], in_part: bool = False) -> None:
        if sentences:
            text = " ".join(sentence.printed for sentence in sentences)
            quoted = f'"{text[:MAX_QUOTED]}{"..." * (len(text) > MAX_QUOTED)}"'
            detail = quoted if self.quoting else "some effects" if in_part else ""
            self.left_out.append(f"{name} ({detail})" if name and detail else name or quoted)

    def aside(self, name: str, why: object) -> None:
        self.unused.append(f"{name} ({why})")

    def assume(self, name: str, what: object) -> None:
        self.simplified.append(f"{name} ({what})")

    def fields(self) -> Json:
        lists = {"left_out": self.left_out, "simplified": self.simplified, "unused": self.unused}
        return {name: list(dict.fromkeys(items)) for name, items in lists.items()}


_DEFENCES = ("resistances", "vulnerabilities", "immunities")
_OF_2024 = re.compile(r"Attack Roll:|Saving Throw: DC|Trigger:")


def edition(block: Printed) -> int:
    worded = any(_OF_2024.search(entry.text) for entry in block.entries)
    return 2024 if worded or "PB" in block.lines.get("challenge", "") else 2014


def modifiers(block: Printed) -> dict[str, int]:
    return {name[:3]: (block.scores.get(name[:3], 10) - 10) // 2 for name in f.ABILITIES}


def challenge(block: Printed) -> str | None:
    found = re.match(r"\d\d? ?/ ?\d|\d*\.\d+|\d\d?", block.lines.get("challenge", ""))
    return f.challenge(found[0].replace(" ", "")) if found else None


def proficiency(block: Printed) -> int:
    rating = challenge(block) or "0"
    return 2 + max(0, int(rating) - 1) // 4 if rating.isdigit() else 2


def _number(block: Printed, line: str, what: str) -> int:
    if not (found := re.match(r"\d{1,3}(?:,\d{3})+|\d{1,9}(?![\dd])", block.lines.get(line, ""))):
        given = f" in {brief(block.lines[line])}" if block.lines.get(line) else ""
        raise InputError(f"no number for its {what} was found{given}. Give one.")
    return int(found[0].replace(",", ""))


def _armour_class(block: Printed, form: str | None, notes: Notes) -> int:
    text = block.lines.get("ac", "").lower()[:300]
    if prone := re.search(r"\d+ while prone", text):
        notes.assume("AC", f"not {prone[0]}")
    by_form = re.findall(r"(\d+)(?: \([^()]*\))? in ([a-z ]+) form", text)
    fitting = [int(ac) for ac, forms in by_form if (form or "hybrid") in forms]
    return fitting[0] if fitting else _number(block, "ac", "armour class")


def _speed(block: Printed, form: str | None, notes: Notes) -> Speed:
    text = block.lines.get("speed", "").lower()[:200] or "30"
    if other := re.search(r"\(([^()]*\d[^()]*) in ([a-z ]+) form\)", text):
        text = other[1] if form and form in other[2] else text.replace(other[0], "")
    try:
        speed = Speed.parse(text)
    except InputError:
        notes.left_out.append(f"speed ({text}, so taken as 30 feet)")
        return Speed()
    if speed.in_water:
        notes.assume("swimming", "it is met in water, where its foes move as on land")
    if speed.burrow:
        notes.assume("burrowing", "it stays above ground")
    return speed


def _bonuses(text: str, names: str) -> dict[str, int]:
    found = re.findall(rf"\b{names}[ :]*([-+]? ?\d\d?)\b", text.lower())
    return {name[:3]: int(bonus.replace(" ", "")) for name, bonus in found}


def _defences(block: Printed, notes: Notes) -> Json:
    """Each line's damage types. In 2024, conditions follow the immunities."""
    found: Json = {"condition_immunities": []}
    for line in (*_DEFENCES, "condition_immunities"):
        for part in block.lines.get(line, "").lower().split(";"):
            if line.endswith("immunities"):
                found["condition_immunities"] += named(CONDITION, part)
                if named(f"{CONDITION}|exhaustion", part):
                    part = re.sub(rf"{CONDITION}|exhaustion|\([^()]*\)", "", part)
            try:
                kinds, materials = f.defences_in_words(part.strip(", "))
            except InputError:
                notes.left_out.append(f"{line.replace('_', ' ')} ({part.strip()[:200]})")
                continue
            if kinds:
                found.setdefault(line.removeprefix("condition_"), []).extend(kinds)
            if materials:
                found["bypassed_by"] = materials
    return found


def _xp(block: Printed, rating: str | None) -> Json:
    found = re.search(r"(\d[\d,]{0,8}) ?XP|XP (\d[\d,]{0,8})", block.lines.get("challenge", ""))
    if rating in (None, "0") and found:
        return {"xp": int((found[1] or found[2]).replace(",", ""))}
    return {"xp": xp_for(rating)} if rating else {}


def read(block: Printed, form: str | None, notes: Notes) -> Json:
    kind, bonuses = block.kind.lower(), modifiers(block)
    if missing := [name for name in bonuses if name not in block.scores]:
        notes.left_out.append(
            f"ability scores (none found for {', '.join(missing)}, so taken as 10)"
        )
    skills = _bonuses(block.lines.get("skills", ""), "(athletics|acrobatics)")
    initiative = re.match(r"[-+]?\d\d?", block.lines.get("initiative", ""))
    senses = re.search(r"(?i)(?:blind|true)sight(?![ :]*0)", block.lines.get("senses", ""))
    rating = challenge(block)
    return {
        "name": block.name,
        "edition": edition(block),
        "challenge": rating,
        "hp": _number(block, "hp", "hit points"),
        "ac": _armour_class(block, form, notes),
        "initiative": int(initiative[0]) if initiative else bonuses["dex"],
        "saves": bonuses | _bonuses(block.lines.get("saves", ""), ABILITY),
        "escape": max(bonuses["str"], bonuses["dex"], *skills.values()),
        "strength": min(30, max(1, block.scores.get("str", 10))),
        "size": next(iter(named(SIZE[1:-1], kind)), "medium"),
        "type": "elf" if "(elf" in kind else next(iter(named(CREATURE, kind)), "humanoid"),
        "traits": [{"grants": ["blindsight"]}] if senses else [],
        "speed": _speed(block, form, notes).plain(),
        "from_bestiary": True,
        **_xp(block, rating),
        **_defences(block, notes),
    }
