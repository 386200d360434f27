"""What one ability does to the attacks of another, such as a charge to a gore."""

from tabletop_tools.dnd.read.grammar.draft import Draft, merge
from tabletop_tools.dnd.read.grammar.headings import Ability
from tabletop_tools.dnd.read.grammar.routines import Step
from tabletop_tools.dnd.read.grammar.turns import Arsenal
from tabletop_tools.dnd.read.grammar.wording import Json


def _change_all(arsenal: Arsenal, more: Json) -> None:
    actions = [action for action in arsenal.special.values() if "spell" not in action]
    limited = [attack for action in actions for attack in action.get("attacks", [])]
    for attack in (*arsenal.free.values(), *arsenal.thrown.values(), *limited):
        if "to_hit" in (rolled := attack.get("otherwise", attack)):
            rolled |= more
            attack |= more


def make(draft: Draft, it: Ability, kind: str, value: object) -> bool:
    """Whether the attack that it names was there to change."""
    arsenal, free = draft.arsenal, draft.arsenal.free
    match kind, value:
        case "all_attacks", dict(more):
            _change_all(arsenal, more)
        case "engulfs", dict(more) if "Engulf" in free:
            for effect in free["Engulf"].get("effects", []):
                effect |= more if "escape_dc" in effect else {}
        case "adds_to", (str(word), dict(more)) if name := arsenal.named(word):
            merge(free[name], {key: [part] for key, part in more.items()})
        case "follows", (str(word), str(when)) if name := arsenal.named(word):
            second = free[name] | {"when": when}
            draft.add_action(it._replace(section="bonus actions"), {"attacks": [second]})
        case "follow", str(word) if name := arsenal.named(word):
            arsenal.follows[it.name] = Step(name, 1, "target prone")
        case "spares", str(word) if name := arsenal.named(word):
            free[name]["when"] = "target not held"
        case "busy", _ if name := arsenal.named("bite"):
            free[name]["when"] = "target held if any"
        case _:
            return False
    return True
