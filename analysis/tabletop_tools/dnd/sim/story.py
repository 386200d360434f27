"""One fight, told roll by roll by the same code that plays the others."""

from copy import copy
from string import Formatter
from typing import Any, NamedTuple

from tabletop_odds.inputs.words import listing
from tabletop_tools.dnd.model.conditions import CONDITIONS
from tabletop_tools.dnd.model.distances import SQUARE
from tabletop_tools.dnd.model.fields import ABILITIES, DAMAGE_TYPES
from tabletop_tools.dnd.model.lineups import SIDES, Lineup
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.records import Aim, Creature, Effect, Fight, Route, Strike
from tabletop_tools.dnd.sim.rules import actions, active_effects, fights, space
from tabletop_tools.dnd.sim.rules.roller import Roller
from tabletop_tools.dnd.sim.setup import build

MAX_ROUNDS = 30
MAX_TURNS = 80
_FALLS = {"{0} drops.": "drops", "{0} {1:dies}.": "dies", "{0} has fled.": "flees"}


def _kinds(bits: int) -> str:
    found = [kind for n, kind in enumerate(DAMAGE_TYPES) if bits >> n & 1]
    return f" {listing(found)}" if found and not bits & r.UNTYPED else ""


def _effect(effect: Effect, ended: bool) -> str:
    found = [name for name, (bit, _) in CONDITIONS.items() if effect.conditions & bit]
    if ended:
        return f"is no longer {listing(found, 'or') if found else f'under {effect.name}'}"
    if not found:
        return f"is under {effect.name}"
    return f"is {listing(found)}" + ("" if found[0] in effect.name else f", by {effect.name}")


def _route(route: Route) -> str:
    start, end = route.squares[0], route.squares[route.steps]
    verb = "teleports" if route.teleports else "flies" if start.z or end.z else "moves"
    said = f"{verb} {SQUARE * route.steps} feet"
    if route.other and (route.least > 0 or route.most < r.ANY_DISTANCE):
        said += f" {'away from' if route.least else 'towards'} {route.other.name}"
    if end.z:
        return f"{said}, {'at' if end.z == start.z else 'to'} a height of {SQUARE * end.z} feet"
    return f"{said}, and lands" if start.z else said


class _Teller(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        match format_spec:
            case "ability":
                return ABILITIES[value].title()
            case "kind":
                return _kinds(value)
            case "edge":
                return ("", ", with advantage", ", with three dice", ", at disadvantage")[value]
            case "passes":
                return "succeeds" if value >= 0 else "fails"
            case "outcome":
                return ("misses", "hits", "scores a critical hit")[value]
            case "dies":
                return "drops, and is out of the fight" if value else "dies"
            case "with":
                return "" if value.name == r.UNNAMED else f" with {value.name}"
            case "for":
                return f" for {value.name}" if value.name else ""
            case "effect" | "ended":
                return _effect(value, format_spec == "ended")
            case "route":
                return _route(value)
            case "feet":
                return f"{SQUARE * value} feet"
            case "shoved":
                return "pushed" if value > 0 else "pulled"
            case "+":
                return f" {'-' if value < 0 else '+'} {abs(value)}" if value else ""
        return str(getattr(value, "name", value))


FALLS = tuple(_FALLS.values())


class Turn(NamedTuple):
    """Round 0 is what happens before anyone's turn."""

    round: int
    who: str
    sentences: list[str]
    highlights: list[tuple[str, str]]
    """Who used what, and who fell."""


class Token(NamedTuple):
    """Someone on the map. The corner of its space, its width and its height are in feet."""

    name: str
    side: str
    x: int
    y: int
    width: int
    height: int
    hp: int


class Map(NamedTuple):
    """The end of a round, with the squares of the ground under each area that was used in it."""

    tokens: list[Token]
    areas: list[tuple[str, str, list[tuple[int, int]]]]


def _footprint(owner: Creature, area: Strike, aim: Aim) -> tuple[str, str, list[tuple[int, int]]]:
    fight, probe = owner.fight, copy(owner)
    probe.width, size = 1, area.size + owner.width
    rows = [
        range(max(0, int(at) - size), min(end, int(at) + size + 1))
        for at, end in [(aim.x, fight.length), (aim.y, fight.width)]
    ]
    z = int(aim.z) if area.shape in (r.CUBE, r.SPHERE) else 0
    squares = [(x, y) for x in rows[0] for y in rows[1] if space.covers(area, aim, probe, x, y, z)]
    return area.name, SIDES[owner.line is fight.monsters], squares


class Storyteller(Roller):
    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed)
        self.turns, self.maps = [Turn(0, "", [], [])], [Map([], [])]

    def tell(self, who: Creature, sentence: str, *details: Any) -> None:
        """No sentence is the start of a turn, or with an area, that area's use."""
        if sentence:
            said, so_far = _Teller().format(sentence, who, *details), self.turns[-1].sentences
            if not ("ended" in sentence and so_far[-1:] == [said]):  # It had two sources.
                so_far.append(said)
            if sentence == "{0} uses {1}.":
                self.turns[-1].highlights.append((who.name, details[0].name))
            elif sentence in _FALLS:
                out = "drops" if details and details[0] else _FALLS[sentence]
                self.turns[-1].highlights.append((who.name, out))
        elif details:
            self.maps[-1].areas.append(_footprint(who, details[0], who.fight.aim))
        else:
            self.turns.append(Turn(who.fight.round, who.name, [], []))

    def draw(self, fight: Fight) -> None:
        for me in fight.creatures:
            tokens, areas = self.maps[-1]
            if me.solid or not (me.dead or me.hp):
                x, y, width, z = (SQUARE * it for it in (me.x, me.y, me.width, me.z))
                side = SIDES[me.line is fight.monsters]
                tokens.append(Token(me.name, side, x, y, width, z, me.hp))
            space.centre_on(around := Aim(), me)
            for aura in (it.effect.aura for it in active_effects.effects_on(me) if me.up):
                if aura and not aura.gaze:
                    aim = me.zone if me.zone and aura.timing & r.STAYS else around
                    areas.append(_footprint(me, aura, aim))
        self.maps.append(Map([], []))


class Story(NamedTuple):
    turns: list[Turn]
    maps: list[Map]
    """From round 0."""
    ground: tuple[int, int]
    """Its length and width in feet."""
    winner: str | None
    """None if the fight was too long to tell."""

    @property
    def rounds(self) -> list[int]:
        """The first, the last, and any other in which something happens."""
        return sorted({0, len(self.maps) - 1, *(it.round for it in self.turns)})


def tell(lineup: Lineup) -> Story:
    teller = Storyteller(lineup.seed % 2**32)
    fight = build(lineup, teller)
    fights.begin(fight)
    teller.draw(fight)
    turns = teller.turns
    while actions.going(fight) and fight.round < MAX_ROUNDS and len(turns) < MAX_TURNS:
        fights.play_round(fight)
        teller.draw(fight)
        turns = [turn for turn in teller.turns if turn.sentences]
    winner = None if actions.going(fight) else "party" if fights.won(fight) else "monsters"
    return Story(turns, teller.maps[:-1], (SQUARE * fight.length, SQUARE * fight.width), winner)
