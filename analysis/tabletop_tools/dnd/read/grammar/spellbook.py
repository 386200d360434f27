"""The spells that a stat block names, as actions and reactions with their uses."""

from collections import Counter

from tabletop_tools.dnd.model.combatants import slot_level
from tabletop_tools.dnd.model.recovery import AT_WILL
from tabletop_tools.dnd.read import spells
from tabletop_tools.dnd.read.formats.printed import Printed
from tabletop_tools.dnd.read.grammar import body, casting, harmless
from tabletop_tools.dnd.read.grammar.casting import Known
from tabletop_tools.dnd.read.grammar.headings import Ability
from tabletop_tools.dnd.read.grammar.notes import Notes
from tabletop_tools.dnd.read.grammar.wording import Json


class Spellbook:
    def __init__(self, block: Printed, fields: Json, notes: Notes) -> None:
        self.notes, self.every_name = notes, list[str]()
        self.cast_by: dict[str, list[str]] = {}
        """The spells that each action or trait casts."""
        self.slots: dict[str, int] = {}
        self._at_will: list[Json] = []
        self._numbers = body.modifiers(block), body.proficiency(block)
        self._defences = block.lines.get("immunities", "").lower()
        texts = " ".join(entry.text for entry in block.entries)
        sees = {"grants": ["blindsight"]} in fields["traits"] or "agical darkness doesn't" in texts
        rating = fields["challenge"] or ""
        level = int(rating) if rating.isdigit() else 1
        self._usual = spells.Caster(
            10, 2, 0, level, fields["edition"], fields["ac"], self._numbers[0]["dex"], sees
        )
        main = next((it.text for it in block.entries if it.name.endswith("Spellcasting")), "")
        self._usual = casting.caster(main, self._usual, *self._numbers)

    def _ways(self, known: Known, caster: spells.Caster) -> list[Json]:
        ways = spells.cast(known.name, caster, known.level)
        counted = "included in" in known.remark or f"with {known.name}".lower() in self._defences
        if counted or (ways and not _raises_ac(ways[0])):
            self.notes.aside(known.name, spells.COUNTED)
            return []
        if "before combat" in known.remark:
            ways = [way | {"precast": True} for way in ways if "effects" in way]
        if "self only" in known.remark:
            ways = [way | {"self_only": True} for way in ways if "attacks" not in way]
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
        if not (listed := casting.read(it.sentences)):
            return None
        text = " ".join(sentence.printed for sentence in it.sentences)
        caster, found = casting.caster(text, self._usual, *self._numbers), list[Json]()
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


def _raises_ac(way: Json) -> bool:
    """False only for a spell that would set its AC to no more than it has."""
    return way.get("effects") != [{"ac": "0"}]
