"""A monster from the 5e API."""

from tabletop_tools.dnd.read.formats.exports import Record, bonuses, common, whole
from tabletop_tools.dnd.read.formats.printed import Printed

NAME = "the 5e API"


def sniff(record: Record) -> bool:
    return {"hit_points", "proficiencies"} <= record.keys()


def read(record: Record) -> Printed:
    block = common(record)
    classes = record["armor_class"]
    if isinstance(classes, list):
        worn = [it for it in classes if it.get("type") not in {"spell", "condition"}] or classes
        block.lines["ac"] = str(max(whole(it["value"]) for it in worn))
    trained = [(it["proficiency"]["name"], it["value"]) for it in record["proficiencies"]]
    block.lines["saves"] = bonuses(it for it in trained if it[0].startswith("Saving"))
    block.lines["skills"] = bonuses(it for it in trained if it[0].startswith("Skill"))
    return block
