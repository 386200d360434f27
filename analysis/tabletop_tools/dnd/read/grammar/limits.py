"""What holds an ability back, so that none is played stronger than it is written."""

from tabletop_tools.dnd.model.fields import Json
from tabletop_tools.dnd.read.grammar.phrasebook import merge, phrases
from tabletop_tools.dnd.read.grammar.strikes import Strike


def keep_to_limits(strike: Strike) -> Json:
    """Whatever the sentences that were not understood seem to forbid, it does not do."""
    text, limits = " | ".join(it.plain for it in strike.unread), Json()
    for it in phrases("limits"):
        if found := it.pattern.search(text):
            merge(limits, it.means(found))
    strike.attack = limits.get("attack", {}) | strike.attack
    strike.attack |= limits.get("roll", {}) if "to_hit" in strike.attack else {}
    for effect in strike.attack.get("effects", []):
        effect |= limits.get("hold", {}) if effect.keys() & {"conditions", "grants"} else {}
        effect |= limits.get("save", {}) if "save" in strike.attack else {}
    return limits
