"""A monster from version 1 of Open5e's API, or a row of its database."""

import json

from tabletop_tools.dnd.model.fields import ABILITIES
from tabletop_tools.dnd.read.formats.exports import Record, bonuses, common
from tabletop_tools.dnd.read.formats.printed import Printed

NAME = "Open5e"


def sniff(record: Record) -> bool:
    return {"hit_points", "armor_class", "dexterity"} <= record.keys()


def read(record: Record) -> Printed:
    """A database row has its lists as JSON text, and the API's reply has them plain."""
    rows = {
        n.removesuffix("_json"): json.loads(it or "null")
        for n, it in record.items()
        if n.endswith("_json")
    }
    block = common({**record, **rows})
    block.lines["saves"] = bonuses((name, record.get(f"{name}_save")) for name in ABILITIES)
    block.lines["skills"] = bonuses((rows.get("skills") or record.get("skills") or {}).items())
    return block
