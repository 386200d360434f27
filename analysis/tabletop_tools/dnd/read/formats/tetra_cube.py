"""A `.monster` file of Tetra-cube's stat block generator."""

import re

from tabletop_tools.dnd.model.fields import ABBREVIATIONS, SIZES
from tabletop_tools.dnd.read.formats.exports import Record, bonuses, listed, whole, words
from tabletop_tools.dnd.read.formats.printed import Entry, Printed
from tabletop_tools.dnd.read.heroes import gear

NAME = "Tetra-cube"


def sniff(record: Record) -> bool:
    return "strPoints" in record


_HIT_DICE = dict(zip(SIZES, (4, 6, 8, 10, 12, 20), strict=True))
_LISTS = {"abilities": "traits", "actions": "actions", "bonusActions": "bonus actions"}
_LISTS |= {"reactions": "reactions", "legendaries": "legendary actions"}
_LISTS |= {"mythics": "mythic actions", "lairs": "lair actions", "regionals": "regional effects"}
_SHOWN_IF = {
    "legendaries": "isLegendary",
    "mythics": "isMythic",
    "lairs": "isLair",
    "regionals": "isRegional",
}
_TAG = re.compile(
    rf"(?i)\[({'|'.join(ABBREVIATIONS)})?(?: (atk|save))? ?(?:(\d*)d(\d+))? ?([-+] ?\d+)?\]"
)


def _armour_class(record: Record, dexterity: int) -> int | str:
    name = record["armorName"]
    if name == "other":
        return words(record["otherArmorDesc"])
    worn = gear.named(name.removesuffix(" armor"), 2014)[1] or "none"
    if worn == "none" and name not in {"none", "natural armor", "mage armor"}:
        raise ValueError(f"unknown armorName {name!r}")
    natural = whole(record["natArmorBonus"]) if name == "natural armor" else 0
    return gear.armour(worn).armour_class(dexterity) + natural + whole(record["shieldBonus"])


def _filled(text: str, record: Record, block: Printed) -> str:
    """With each tag, such as `[STR ATK]` or `[DEX 2D6]`, worked out."""

    def value(tag: re.Match[str]) -> str:
        bonus = block.modifier((tag[1] or "").lower()) + int((tag[5] or "0").replace(" ", ""))
        if tag[4]:
            return f"{tag[3] or 1}d{tag[4]}{bonus:+}"
        bonus += _proficiency(record, block) * bool(tag[2])
        return str(8 + bonus) if (tag[2] or "").lower() == "save" else f"{bonus:+}"

    name = record.get("shortName") or record["name"]
    return words(_TAG.sub(value, re.sub(r"(?i)\[mons?\]", lambda _: name, text)))


def _proficiency(record: Record, block: Printed) -> int:
    return whole(record["customProf"]) if record["cr"] == "*" else block.proficiency


def read(record: Record) -> Printed:
    block = Printed(record["name"], f"{record['size']} {record['type']} ({record.get('tag')})")
    block.scores = {name: whole(record[f"{name}Points"]) for name in ABBREVIATIONS}
    count, die, lines = whole(record["hitDice"]), _HIT_DICE[record["size"]], block.lines
    hp = max(1, count * (die + 1) // 2 + count * block.modifier("con"))
    others = {it: whole(record.get(f"{it}Speed") or 0) for it in ("burrow", "climb", "fly", "swim")}
    speed = f"{record['speed']} ft., {words(others)}".strip(", ") + " (hover)" * bool(
        record.get("hover") and others["fly"]
    )
    lines["hp"] = words(record["hpText"] if record.get("customHP") else hp)
    lines["speed"] = words(record["speedDesc"] if record.get("customSpeed") else speed)
    lines["ac"] = str(_armour_class(record, block.modifier("dex")))
    lines["challenge"] = words(record["customCr"] if record["cr"] == "*" else record["cr"])
    lines["senses"] = words({it: record.get(it) for it in ("blindsight", "truesight")})
    lines["condition_immunities"], trained = (
        words(record["conditions"]),
        _proficiency(record, block),
    )
    lines["saves"] = bonuses(
        (it["name"], block.modifier(it["name"]) + trained) for it in record["sthrows"]
    )
    lines["skills"] = bonuses(
        (it["name"], block.modifier(it["stat"]) + trained * (1 + ("note" in it)))
        for it in record["skills"]
    )
    kinds = [*record["damagetypes"], *record.get("specialdamage", [])]
    for line in ("resistances", "vulnerabilities", "immunities"):
        lines[line] = "; ".join(it["name"] for it in kinds if it["type"] == line[0])
    if record.get("isLegendary"):
        block.entries.append(
            Entry("legendary actions", "", _filled(record["legendariesDescription"], record, block))
        )
    for name, section in _LISTS.items():
        for it in listed(record.get(name)) if record.get(_SHOWN_IF.get(name, name)) else ():
            block.entries.append(
                Entry(section, words(it["name"]), _filled(it["desc"], record, block))
            )
    return block
