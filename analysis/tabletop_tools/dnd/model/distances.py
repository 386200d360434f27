"""How many foes an area catches. The SRD leaves that to a map, so these are our assumptions."""

import math
import re

from tabletop_odds.inputs.errors import InputError, brief
from tabletop_odds.inputs.fields import tidy
from tabletop_tools.dnd.model.fields import MAX_COMBATANTS

FEET_PER_FOE = {"cone": 10, "cube": 5, "cylinder": 5, "emanation": 5, "line": 30, "sphere": 5}
SPACINGS = {"scattered": 0.5, "ordinary": 1.0, "bunched": 1.5}


def parse_area(value: object) -> str:
    """'20-foot-radius sphere' is '20 ft sphere'."""
    text = tidy(str(value)).lower()
    sizes = re.findall(r"\d+", text)
    shapes = [shape for shape in FEET_PER_FOE if shape in text] or ["sphere"] * ("radius" in text)
    if len(sizes) != 1 or len(shapes) != 1 or not 1 <= int(sizes[0][:5]) <= 1_000:
        raise InputError(
            f"{brief(value)} is not an area. Give up to 1,000 feet and one of "
            f"{', '.join(FEET_PER_FOE)}, as in 30 ft cone."
        )
    return f"{int(sizes[0])} ft {shapes[0]}"


def catches(area: str) -> int:
    feet, _, shape = area.split()
    return min(MAX_COMBATANTS, math.ceil(int(feet) / FEET_PER_FOE[shape]))


def spaced(caught: int, spacing: str) -> int:
    """How many an area catches when its targets spread out, or bunch up."""
    return math.ceil(caught * SPACINGS[spacing])
