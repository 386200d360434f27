"""A creature from version 2 of Open5e's API.

Its `attacks` are not used: they often lack the bonus to damage, or have the wrong type of it.
"""

from tabletop_tools.dnd.read.formats.exports import DEFENCES, Record, bonuses, common, whole, words
from tabletop_tools.dnd.read.formats.printed import Entry, Printed

NAME = "version 2 of Open5e's API"


def sniff(record: Record) -> bool:
    return {"ability_scores", "resistances_and_immunities"} <= record.keys()


def _title(action: Record) -> str:
    limit, cost = action.get("usage_limits") or {}, whole(action.get("legendary_action_cost") or 1)
    number = whole(limit.get("param") or 0)
    usage = {
        "PER_DAY": f"{number or 1}/Day",
        "RECHARGE_ON_ROLL": f"Recharge {number}",
        "RECHARGE": f"Recharge {number or 6}",
        "RECHARGE_AFTER_REST": "1/Day",
    }.get(limit.get("type", ""))
    notes = usage, action.get("limited_to_form"), cost > 1 and f"Costs {cost} Actions"
    return words(action["name"]) + "".join(f" ({it})" for it in notes if it)


def read(record: Record) -> Printed:
    saves = record.get("saving_throws") or {}  # Some have 0 where they mean no proficiency.
    kept = record["resistances_and_immunities"]
    defences = {name: kept.get(f"{name}_display") or kept.get(name) for name in DEFENCES.values()}
    speed = {name: it for name, it in record["speed"].items() if name != "unit"}
    block = common(
        {**record, **record["ability_scores"], **defences, "speed": speed, "actions": []}
    )
    block.lines["saves"] = bonuses((name, it) for name, it in saves.items() if it and whole(it))
    block.lines["skills"] = bonuses((record.get("skill_bonuses") or {}).items())
    block.lines["initiative"] = words(record.get("initiative_bonus"))
    block.lines["senses"] = words(
        {it: record.get(f"{it}_range") for it in ("blindsight", "truesight")}
    )
    for it in sorted(record["actions"], key=lambda it: whole(it.get("order_in_statblock") or 0)):
        section = f"{it['action_type'].lower().replace('_', ' ')}s"
        block.entries.append(Entry(section, _title(it), words(it["desc"])))
    return block
