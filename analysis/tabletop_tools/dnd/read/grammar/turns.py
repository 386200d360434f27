"""From all that a monster could do, its usual attacks and the options worth having besides."""

from dataclasses import dataclass, field

from tabletop_odds import dice
from tabletop_tools.dnd.model import conditions
from tabletop_tools.dnd.model.plain import AT_FIRST
from tabletop_tools.dnd.read.grammar.routines import Routine, Step
from tabletop_tools.dnd.read.grammar.wording import Json

MAX_OPTIONS = 8
WITH_A_RIDER = 1.2
"""What an attack that can also put its target out of action is worth, beside one that does not."""
AT_RANGE = 0.85
"""What a ranged attack is worth to a monster in the thick of it, beside one in melee."""
GRAPPLE = " to grapple"
TWO_HITS = "target hit twice"


@dataclass
class Arsenal:
    free: dict[str, Json] = field(default_factory=dict)
    """The attacks and saves that it can make at will, by name."""
    thrown: dict[str, Json] = field(default_factory=dict)
    special: dict[str, Json] = field(default_factory=dict)
    """Its other actions: those with a limit, spells, and whatever is no attack."""
    follows: dict[str, Step] = field(default_factory=dict)
    """What an attack may be followed by, for nothing."""
    stand_ins: dict[str, str] = field(default_factory=dict)
    """The grapple that can be made in an attack's place."""

    def named(self, word: str) -> str | None:
        stem = word.lower().removesuffix("s")
        return next((name for name in self.free if name.lower().removesuffix("s") == stem), None)

    def attacks(self, routine: Routine, source: dict[str, Json] | None = None) -> list[Json]:
        found, known = [], self.free | (source or {})
        for step in [*routine, *(self.follows[s.name] for s in routine if s.name in self.follows)]:
            if attack := known.get(step.name):
                attack = attack | {"count": step.times * int(attack.get("count", 1))}
                found.append(attack | {"when": step.when} if step.when else attack)
        usual = next((a for a in found if "to_hit" in a and a.get("when") in AT_FIRST), None)
        for n, attack in enumerate(found):
            if usual and "to_hit" in attack and attack.get("when") == "target at its mercy":
                found[n] = attack | {"otherwise": self.free[usual["name"].removesuffix(GRAPPLE)]}
        return sorted(found, key=lambda attack: attack.get("when") not in (*AT_FIRST, TWO_HITS))


def _disables(attack: Json) -> bool:
    inflicted = [
        it
        for effect in attack.get("effects", [])
        if "when" not in effect
        for it in effect.get("conditions", [])
    ]
    return bool(conditions.flags(inflicted) & conditions.INCAPACITATED)


def _is_area(attack: Json) -> bool:
    return "area" in attack or int(attack.get("targets", 1)) > 1


def worth(attacks: list[Json], rider: float = 1, ever: bool = False) -> float:
    """Rough mean damage against AC 15 and +2 saves: enough to tell which routine is best."""

    def lands(part: Json) -> float:
        if "save" in part:
            fails = min(1.0, max(0.0, (int(part["dc"]) - 3) / 20))
            return fails + (1 - fails) / 2 if part.get("half") else fails
        return min(0.95, max(0.05, (int(part["to_hit"]) + 6) / 20)) if "to_hit" in part else 1

    def mean(part: Json) -> float:
        roll = dice.parse(part.get("damage", 0))
        return (roll.lowest + roll.highest) / 2

    def each(a: Json) -> float:
        if "otherwise" in a and not ever:
            a = a["otherwise"]
        more = sum(lands(it) * mean(it) for it in a.get("extra", []) if ever or "when" not in it)
        caught = 2 if _is_area(a) else 1
        now = ever or a.get("when") in (*AT_FIRST, "another target", "target just hit", TWO_HITS)
        return now * caught * lands(a) * (mean(a) + more) * (rider if _disables(a) else 1)

    return float(sum(int(attack.get("count", 1)) * each(attack) for attack in attacks))


def _is_ranged(attacks: list[Json]) -> bool:
    return all(a.get("range") != "melee" for a in attacks if "damage" in a)


def _tricks(attacks: list[Json]) -> set[str]:
    """Whatever these attacks do besides plain damage."""
    tricky = {"effects", "instead", "advantage_when", "area", "targets", "when"}
    return {
        repr(trick)
        for a in attacks
        for trick in (*(it for it in a.items() if it[0] in tricky), *a.get("extra", []))
        if isinstance(trick, tuple) or "when" in trick
    }


def _with_grapples(arsenal: Arsenal, routines: list[Routine]) -> list[Routine]:
    """Grappling in place of the first attack is worth it only to set up a later one."""
    return routines + [
        [Step(arsenal.stand_ins[first.name]), *rest]
        for first, *rest in routines
        if first.name in arsenal.stand_ins and first.times == 1 and rest
    ]


def _options(usual: list[Json], others: list[list[Json]]) -> list[list[Json]]:
    """Those that hit harder, or do something that no better one does."""
    kept, seen = list[list[Json]](), [_tricks(usual)]
    for attacks in sorted(others, key=lambda it: -worth(it, WITH_A_RIDER, ever=True)):
        harder = not kept and worth(attacks, ever=True) > worth(usual, ever=True)
        if harder or not any(_tricks(attacks) <= tricks for tricks in seen):
            kept.append(attacks)
            seen.append(_tricks(attacks))
    return kept[:MAX_OPTIONS]


def _as_a_habit(attacks: list[Json]) -> tuple[bool, float, int, int]:
    """The usual attacks hurt one foe at a time, hit hardest, and then keep to one range."""
    at_one = worth(attacks) > 0 and not any(_is_area(it) and "damage" in it for it in attacks)
    ranges = {it["range"] for it in attacks if "to_hit" in it}
    return (
        at_one,
        round(worth(attacks, WITH_A_RIDER) * (AT_RANGE if "ranged" in ranges else 1), 6),
        -len(ranges),
        len(attacks),
    )


def _title(attacks: list[Json], usual: list[Json]) -> str:
    new = [a["name"] for a in attacks if a["name"] not in {it["name"] for it in usual}]
    name = str((new or [attacks[0]["name"]])[0])
    return f"Multiattack with {name}" if len(attacks) > 1 else name


def _alongside(arsenal: Arsenal, routines: list[Routine]) -> None:
    """Give each special action the best attacks that a routine lets it come with."""
    for name, action in arsenal.special.items():
        fitting = [r for r in routines if {s.name for s in r} & arsenal.special.keys() == {name}]
        rest = max(map(arsenal.attacks, fitting), key=worth, default=[])
        if rest and not action.keys() & {"bonus", "precast"}:
            action["alongside"] = rest


def plan(arsenal: Arsenal, routines: list[Routine]) -> Json:
    """The fields attacks, backup and actions."""
    routines = _with_grapples(arsenal, routines)
    _alongside(arsenal, routines)
    alone = (name for name, attack in arsenal.free.items() if attack.get("when") != TWO_HITS)
    singles = [[Step(name)] for name in alone if not name.endswith(GRAPPLE)]
    every = [attacks for it in (*routines, *singles) if (attacks := arsenal.attacks(it))]
    usual = max(every, key=_as_a_habit, default=[])
    thrown = (arsenal.attacks(it, arsenal.thrown) for it in (*routines, *singles))
    other = [it for it in (*every, *thrown) if worth(it) and _is_ranged(it) != _is_ranged(usual)]
    options = [{"name": _title(it, usual), "attacks": it} for it in _options(usual, every)]
    return {
        "attacks": usual,
        "backup": max(other, key=worth, default=[]),
        "actions": [*options, *arsenal.special.values()],
    }
