"""A combatant's fields, as they are gathered from one ability after another."""

from collections.abc import Callable
from dataclasses import dataclass, field

from tabletop_tools.dnd.read.grammar.headings import Ability
from tabletop_tools.dnd.read.grammar.notes import Notes
from tabletop_tools.dnd.read.grammar.spellbook import Spellbook
from tabletop_tools.dnd.read.grammar.turns import Arsenal
from tabletop_tools.dnd.read.grammar.wording import Json

Finder = Callable[[str, int], Json | None]
"""From a monster's name and an edition to its fields, for those that it summons."""


def merge(fields: Json, more: Json) -> None:
    """Lists and mappings are added to, and anything else is replaced."""
    for name, value in more.items():
        old = fields.get(name)
        if isinstance(old, list | dict):
            value = [*old, *value] if isinstance(old, list) else old | value
        fields[name] = value


@dataclass
class Draft:
    fields: Json
    notes: Notes
    spellbook: Spellbook
    find: Finder
    arsenal: Arsenal = field(default_factory=Arsenal)
    changes: list[tuple[Ability, str, object]] = field(default_factory=list)
    """What abilities do to attacks, which may come further down."""
    first_breath: str = ""

    def add(self, name: str, item: Json) -> None:
        merge(self.fields, {name: [item]})

    def add_action(self, it: Ability, action: Json) -> None:
        """It takes the name, the limits and the kind of its ability, unless it has its own."""
        action = {"name": it.name} | action
        if "shares" not in action and "uses" not in action:
            action |= it.limits
        if it.section == "legendary actions":
            spare = {"bonus", *("repeats", "concentration") * ("repeats" in action)}
            usable = {k: v for k, v in action.items() if k not in spare}
            self.add("legendary_actions", usable | {"cost": it.limits.get("cost", 1)})
        else:
            bonus = {"bonus": True} if it.section == "bonus actions" else {}
            self.arsenal.special[action["name"]] = action | bonus
