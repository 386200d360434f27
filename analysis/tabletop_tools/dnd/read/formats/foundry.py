"""A monster of Foundry's dnd5e system, from version 3 on."""

import re

from tabletop_tools.dnd.model.fields import ABBREVIATIONS, PHYSICAL, SIZES
from tabletop_tools.dnd.read.formats.exports import Record, bonuses, listed, whole, words
from tabletop_tools.dnd.read.formats.foundry_actor import Actor, at, changes, unread
from tabletop_tools.dnd.read.formats.foundry_items import Item
from tabletop_tools.dnd.read.formats.printed import Entry, Printed

NAME = "Foundry VTT"


def sniff(record: Record) -> bool:
    return "system" in record and record.get("type") == "npc"


_SIZES = dict(zip(("tiny", "sm", "med", "lg", "huge", "grg"), SIZES, strict=True))
_ACTIVATIONS = {"action": "actions", "bonus": "bonus actions", "legendary": "legendary actions"}
_ACTIVATIONS |= {"reaction": "reactions", "lair": "lair actions", "mythic": "mythic actions"}
_LINES = {
    "dr": "resistances",
    "dv": "vulnerabilities",
    "di": "immunities",
    "ci": "condition_immunities",
}


def defences(actor: Actor, effects: list[Record], custom: bool = True) -> dict[str, str]:
    """What `bypasses` a defence is for the physical types alone."""
    found = {}
    for name, line in _LINES.items():
        given = at(actor.system, f"traits.{name}", {})
        kinds, passes = listed(given.get("value")), listed(given.get("bypasses"))
        kinds += [it["value"].strip('"') for it in changes(effects, f"traits.{name}.value")]
        physical = [it for it in kinds if it in PHYSICAL and passes]
        unless = " or ".join(it for it in ("silvered", "adamantine") if it[:3] in passes)
        mundane = (
            f"{', '.join(physical)} from {'nonmagical ' * ('mgc' in passes)}attacks"
            + f" that aren't {unless}" * bool(unless)
        )
        parts = [
            *(it for it in kinds if it not in physical),
            mundane * bool(physical),
            at(given, "custom") * custom,
        ]
        found[line] = "; ".join(filter(None, parts))
    return found


def _entry(item: Item) -> Entry:
    use = item.activity("attack") or next(iter(item.activities.values()))
    system, name = item.system, item.record["name"]
    uses = system.get("uses") if at(system, "uses.max") else use.get("uses") or {}
    recharges = [
        at(it, "formula", "6") for it in listed(uses.get("recovery")) if it["period"] == "recharge"
    ]
    resists = name.startswith("Legendary Resistance") and at(
        item.actor.system, "resources.legres.max"
    )
    kind = at(use, "activation.type") * ("trait" not in at(system, "properties", []))
    cost, recharge = (
        at(use, "activation.value", "1"),
        at(system, "recharge.value") or words(recharges),
    )
    daily = resists or (words(uses.get("max")).isdigit() and not recharge and uses["max"])
    notes = (
        recharge and f"Recharge {recharge}",
        daily and f"{daily}/Day",
        kind == "legendary" and f"Costs {cost} Actions",
    )
    name += "".join(
        f" ({it})" for it in notes if it and not re.search(r"(?i)recharge|/day|costs", name)
    )
    text = item.text
    if found := re.match(r"(Legendary|Lair) Actions|Regional Effects", name):
        return Entry(found[0].lower(), "", text)
    return Entry(
        _ACTIVATIONS.get(kind, "actions" if name == "Multiattack" or item.numbers else "traits"),
        name,
        text,
        item.numbers,
    )


def read(record: Record) -> Printed:
    system = record["system"]
    kind = at(system, "details.type", {})
    block = Printed(
        record["name"],
        f"{_SIZES[system['traits']['size']]} {kind.get('value')} ({kind.get('subtype')})",
    )
    block.lines["challenge"] = words(at(system, "details.cr"))
    actor = Actor(record, block.proficiency)
    n, moves, senses = (
        actor.numbers,
        at(system, "attributes.movement"),
        at(system, "attributes.senses"),
    )
    speeds = {it: whole(moves.get(it) or 0) for it in ("burrow", "climb", "fly", "swim")}
    skills = {"athletics": "str", "acrobatics": "dex"}
    block.scores = actor.scores
    block.lines |= defences(actor, actor.effects) | {
        "hp": words(at(system, "attributes.hp.max")),
        "ac": str(actor.armour_class),
        "speed": f"{moves.get('walk') or 0} ft., {words(speeds)}".strip(", ")
        + " (hover)" * bool(moves.get("hover")),
        "initiative": str(n["dex"] + actor.bonus("attributes.init.bonus")),
        "saves": bonuses((it, actor.save(it)) for it in ABBREVIATIONS),
        "skills": bonuses(
            (it, n[of] + int(n["prof"] * float(at(system, f"skills.{it[:3]}.value", 0))))
            for it, of in skills.items()
        ),
        "senses": words(
            {it: senses.get("ranges", senses).get(it) for it in ("blindsight", "truesight")}
        ),
    }
    if uses := whole(at(system, "resources.legact.max", 0)):
        block.entries.append(Entry("legendary actions", "Legendary Action Uses", str(uses)))
    items = [Item(actor, it) for it in actor.items if it["type"] in ("weapon", "feat")]
    block.entries += map(_entry, items)
    text = " ".join(it.text for it in block.entries).lower()
    spells = [it["name"] for it in actor.items if it["type"] == "spell"]
    lost = {
        "Other spells": [it for it in spells if it.lower() not in text],
        "Other rolls": [f"{it.record['name']}: {it.untold}" for it in items if it.untold],
        "Active effects": unread(actor.effects_from([])),
        "Changes to the damage that it takes": at(system, "traits.dm.amount", {}),
    }
    block.entries += [Entry("traits", name, words(it)) for name, it in lost.items() if words(it)]
    return block
