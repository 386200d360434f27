"""The statistics at the head of a stat block, and notes on what is not played."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace

from tabletop_odds.inputs.errors import InputError, brief
from tabletop_tools.dnd.model import fields as f
from tabletop_tools.dnd.model.distances import Speed
from tabletop_tools.dnd.model.fields import Json
from tabletop_tools.dnd.read import bestiary
from tabletop_tools.dnd.read.formats.printed import Printed
from tabletop_tools.dnd.read.grammar.wording import (
    ABILITY,
    CONDITION,
    CREATURE,
    KIND,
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
            detail = quoted * bool(text) if self.quoting else "some effects" if in_part else ""
            self.left_out.append(f"{name} ({detail})" if name and detail else name or quoted)

    def aside(self, name: str, why: object) -> None:
        self.unused.append(f"{name} ({why})")

    def assume(self, name: str, what: object) -> None:
        self.simplified.append(f"{name} ({what})")

    def fields(self) -> Json:
        lists = {"left_out": self.left_out, "simplified": self.simplified, "unused": self.unused}
        return {name: list(dict.fromkeys(items)) for name, items in lists.items()}


_DEFENCES = ("resistances", "vulnerabilities", "immunities")
_ALL_WEAPONS = re.compile(
    r"^(?:all )?(?:damage )?(?:from )?non-?magic(?:al)?(?: b/p/s)?(?=,? (?:attacks|weapons|non))"
)
_RARE_METAL = re.compile(
    r"(?: from (?:attacks|weapons))? (?:that aren't|not made (?:with|of)) (?:made (?:with|of) )?"
    r"(?!silver|adamant|magic|made)((?:cold[- ])?[a-z -]+?)(?: weapons)?(?: or (silvered))?$"
)
_MISNAMED = {
    "paralysis": "paralyzed",
    "petrifed": "petrified",
    "fear": "frightened",
    "lighting": "lightning",
}
_OTHER_SPEED = re.compile(r", ((?!walk|fly|swim|climb|burrow|and |or )[a-z]+ \d+ ?f\w*)")
_IN_ONE_FORM = re.compile(r"(, [a-z ]*\d+ ft\.?) \(([a-z ]+) form only\)")
_OF_2024 = re.compile(r"Attack Roll:|Saving Throw: DC|Trigger:")


def edition(block: Printed) -> int:
    worded = any(_OF_2024.search(entry.text) for entry in block.entries)
    return 2024 if worded or "PB" in block.lines.get("challenge", "") else 2014


def modifiers(block: Printed) -> dict[str, int]:
    return {name: block.modifier(name) for name in f.ABBREVIATIONS}


def _number(block: Printed, line: str, what: str, notes: Notes) -> int:
    text = block.lines.get(line, "")
    if span := re.match(r"(\d{1,5}) ?(?:-|to) ?(\d{1,5})\b", text):
        notes.assume(what, f"the middle of {span[0]}")
        return (int(span[1]) + int(span[2])) // 2
    grouped = r"\d{1,3}(?:[, .']\d{3}\b)+|" * (line == "hp")
    if not (found := re.match(rf"{grouped}\d{{1,9}}(?![\dd])", text)):
        given = f" in {brief(block.lines[line])}" if block.lines.get(line) else ""
        raise InputError(f"no number for its {what} was found{given}. Give one.")
    return int(re.sub(r"\D", "", found[0]))


def _armour_class(block: Printed, form: str | None, notes: Notes) -> int:
    noted = (it.text for it in block.entries if it.name == "Armor Class")
    text = " ".join(" ".join([block.lines.get("ac", ""), *noted]).lower()[:300].split())
    if prone := re.search(r"\d+ while prone", text):
        notes.assume("AC", f"not {prone[0]}")
    by_form = re.findall(r"(\d+)(?: \([^()]*\))? in ([a-z ]+) form", text)
    fitting = [int(ac) for ac, forms in by_form if (form or "hybrid") in forms]
    return fitting[0] if fitting else _number(block, "ac", "armour class", notes)


def _note_terms(text: str, line: str, notes: Notes) -> None:
    for terms in re.findall(
        r"\(((?:only |in )?(?:while|when|if|during)\b[^()]*|[^()]* only)\)", text
    ):
        notes.assume(line, f'always, whatever "{terms[:80]}" says')


def _speed(block: Printed, form: str | None, notes: Notes) -> Speed:
    text = block.lines.get("speed", "").lower()[:200] or "30"
    text = re.sub(r"\bfy\b", "fly", text)  # A PDF joins f and l, and loses one when it is copied.
    text = text if "fly" in text else re.sub(r"hover (\d+) ?ft\.?", r"fly \1 ft. (hover)", text)
    if other := re.search(r"\(([^()]*\d[^()]*) in ([a-z ]+) form\)", text):
        text = text.replace(other[0], "")
        text = f"{other[1]}, {text}" if form and form in other[2] else text
    if form:
        text = _IN_ONE_FORM.sub(lambda it: it[1] if form in it[2] else "", text)
    for words in _OTHER_SPEED.findall(text):
        notes.left_out.append(f"speed ({words})")
    try:
        speed = Speed.parse(text if re.search(r"(?:^|, )\d|walk", text) else f"0 ft., {text}")
    except InputError:
        notes.left_out.append(f"speed ({text}, so taken as 30 feet)")
        return Speed()
    _note_terms(text, "speed", notes)
    if speed.in_water:
        notes.assume("swimming", "it is met in water, where its foes move as on land")
    if speed.burrow:
        notes.assume("burrowing", "it stays above ground")
    return speed


def _bonuses(text: str, names: str) -> dict[str, int]:
    found = re.findall(rf"\b{names}[ :]*([-+]? ?\d\d?)\b", text.lower())
    return {name[:3]: int(bonus.replace(" ", "")) for name, bonus in found}


def _kinds(text: str, line: str, notes: Notes) -> tuple[list[str], list[str]]:
    """Where a list has an unknown word, the types that it does not qualify still count."""
    text = _ALL_WEAPONS.sub(f"{', '.join(f.PHYSICAL)} from nonmagical", text)
    text = text.replace("&", "and").replace("w/", "with ").replace("b/p/s", ", ".join(f.PHYSICAL))
    text = re.sub(r" weapons that are nonmagical", " from nonmagical attacks", text)
    text = re.sub(rf"(?:(?<=attacks)|(?<=weapons)),(?= {KIND})", ";", text)
    text = text.replace("nonmagical/nonsilver", "nonmagical, non-silvered")
    text = re.sub(r" from$", " from nonmagical attacks", text)
    text = re.sub(r"(?<=ing),? or (?=slashing|piercing|bludgeoning)", ", ", text)
    text = re.sub(r"(?<=ing)(?: damage)? (?:from|with|by) (?=non)", " from ", text)
    text = re.sub(r"^nonmagic(?:al)? ([a-z, ]+) attacks\b", r"\1 from nonmagical attacks", text)
    if found := _RARE_METAL.search(text):
        notes.assume(line, f"nobody has a weapon that is {found[1]}")
        text = text[: found.start()] + " not made with silver" * bool(found[2])
    text = re.sub(r"(?<=ing) (?=not made with silver)", " from nonmagical attacks ", text)
    with suppress(InputError):
        return f.defences_in_words(text)
    notes.left_out.append(f"{line} ({text[:200]})")
    plain = re.split(f"(?:{'|'.join(f.PHYSICAL)})(?=.* (?:from|by) )", text)[0].rpartition(")")[2]
    if re.search(r" or |while|when|\)$", text):
        return [], []
    return re.findall(f"(?:^|, )({KIND})(?=,|$)", plain), []


def _defences(block: Printed, notes: Notes) -> Json:
    """Each line's damage types. In 2024, conditions follow the immunities."""
    found: Json = {"condition_immunities": []}
    for line in (*_DEFENCES, "condition_immunities"):
        for part in block.lines.get(line, "").lower().split(";"):
            for name in re.findall(r"\w+ resilience", part):
                part = part.replace(name, "", name in (it.name.lower() for it in block.entries))
            if "(from stoneskin)" in part and any("stoneskin" in e.text for e in block.entries):
                notes.aside(line, "its Stoneskin gives them")
                continue
            part = re.sub(r"^false$|\b(?:fatigued?|exhausted|diseased?)\b", "", part)
            if line == "condition_immunities":
                part = re.sub(r"\b(poison|blind|charm)(?:ness)?\b", r"\1ed", part)
            part = re.sub(r"[a-z]+", lambda it: _MISNAMED.get(it[0], it[0]), part)
            if line.endswith("immunities"):
                found["condition_immunities"] += named(CONDITION, part)
                if named(f"{CONDITION}|exhaustion", part):
                    _note_terms(part, "condition immunities", notes)
                    part = re.sub(rf"{CONDITION}|exhaustion|\([^()]*\)", "", part)
            kinds, materials = _kinds(part.strip(", "), line.replace("_", " "), notes)
            if kinds:
                found.setdefault(line.removeprefix("condition_"), []).extend(kinds)
            if materials:
                found["bypassed_by"] = materials
    return found


def _xp(block: Printed, rating: str | None) -> Json:
    found = re.search(r"(\d[\d,]{0,8}) ?XP|XP (\d[\d,]{0,8})", block.lines.get("challenge", ""))
    if rating in (None, "0") and found:
        return {"xp": int((found[1] or found[2]).replace(",", ""))}
    return {"xp": bestiary.xp_for(rating)} if rating else {}


def _initiative(block: Printed, notes: Notes) -> int:
    """In 2024 it is often more than Dexterity gives, and some formats do not keep it."""
    if found := re.match(r"[-+]?\d\d?", block.lines.get("initiative", "")):
        return int(found[0])
    if edition(block) == 2024 and (key := bestiary.find(block.name, 2024)):
        return int(bestiary.record(key, 2024).get("initiative", 0))
    if edition(block) == 2024:
        notes.assume("initiative", "none is given, so it is taken from Dexterity")
    return modifiers(block)["dex"]


def read(block: Printed, form: str | None, notes: Notes) -> Json:
    kind, bonuses = block.kind.lower(), modifiers(block)
    if missing := [name for name in bonuses if name not in block.scores]:
        notes.left_out.append(
            f"ability scores (none found for {', '.join(missing)}, so taken as 10)"
        )
    skills = _bonuses(block.lines.get("skills", ""), "(athletics|acrobatics)")
    senses = re.findall(r"(?:blind|true)sight(?![ :]*0)", block.lines.get("senses", "").lower())
    rating, quick = block.challenge, "advantage" in block.lines.get("initiative", "").lower()
    traits = sorted(senses)[:1] + ["quick"] * quick + ["immutable"] * ("shapechanger" in kind)
    return {
        "name": block.name,
        "edition": edition(block),
        "challenge": rating,
        "hp": _number(block, "hp", "hit points", notes),
        "ac": _armour_class(block, form, notes),
        "initiative": _initiative(block, notes),
        "saves": bonuses | _bonuses(block.lines.get("saves", ""), ABILITY),
        "escape": max(bonuses["str"], bonuses["dex"], *skills.values()),
        "strength": min(30, max(1, block.scores.get("str", 10))),
        "size": next(iter(named(SIZE[1:-1], kind)), "medium"),
        "type": "elf" if "(elf" in kind else next(iter(named(CREATURE, kind)), "humanoid"),
        "traits": [{"grants": [name]} for name in traits],
        "speed": _speed(block, form, notes).plain(),
        "from_bestiary": True,
        **_xp(block, rating),
        **_defences(block, notes),
    }


def changed(block: Printed, notes: Notes) -> Json:
    """The bestiary monster that it is a copy of, with the lines and scores that it gives."""
    year = block.base_edition if bestiary.find(block.base, block.base_edition) else edition(block)
    name = bestiary.key(block.base, year)
    base, scores = bestiary.fields(name, year), dict.fromkeys(f.ABBREVIATIONS, 10) | block.scores
    lines = {line: it for line, it in block.lines.items() if it}
    own = read(replace(block, lines={"hp": "1", "ac": "1"} | lines, scores=scores), None, notes)
    given = {*lines, *["xp"] * ("challenge" in lines), *["name"] * bool(block.name)} - {"saves"}
    given |= {"strength"} if "str" in block.scores else set()
    given |= {"initiative"} if "dex" in block.scores else set()
    given |= {
        it
        for it, words in [("size", SIZE), ("type", CREATURE)]
        if re.search(words, block.kind.lower())
    }
    saves = {
        it: own["saves"][it] for it in (*block.scores, *_bonuses(lines.get("saves", ""), ABILITY))
    }
    usual: Json = {"traits": [], "speed": Speed().plain(), "challenge": None, "ac": 10}
    return (
        usual
        | {name: it for name, it in base.items() if name not in block.dropped}
        | {it: own[it] for it in given & own.keys()}
        | {"saves": base.get("saves", {}) | saves}
    )
