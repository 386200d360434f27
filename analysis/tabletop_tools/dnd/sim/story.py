"""One fight, told roll by roll by the same code that plays the others."""

from string import Formatter
from typing import Any, NamedTuple

from tabletop_odds.inputs.words import listing
from tabletop_tools.dnd.model.conditions import CONDITIONS
from tabletop_tools.dnd.model.fields import ABILITIES, DAMAGE_TYPES
from tabletop_tools.dnd.model.lineups import Lineup
from tabletop_tools.dnd.sim.records import UNNAMED, UNTYPED, Creature, Effect
from tabletop_tools.dnd.sim.rules import actions, fights
from tabletop_tools.dnd.sim.rules.roller import Roller
from tabletop_tools.dnd.sim.setup import build

MAX_ROUNDS = 20
MAX_TURNS = 80


def _kinds(bits: int) -> str:
    found = [kind for n, kind in enumerate(DAMAGE_TYPES) if bits >> n & 1]
    return f" {listing(found)}" if found and not bits & UNTYPED else ""


def _effect(effect: Effect, ended: bool) -> str:
    found = [name for name, (bit, _) in CONDITIONS.items() if effect.conditions & bit]
    if ended:
        return f"is no longer {listing(found, 'or') if found else f'under {effect.name}'}"
    if not found:
        return f"is under {effect.name}"
    return f"is {listing(found)}" + ("" if found[0] in effect.name else f", by {effect.name}")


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
                return "" if value.name == UNNAMED else f" with {value.name}"
            case "for":
                return f" for {value.name}" if value.name else ""
            case "effect" | "ended":
                return _effect(value, format_spec == "ended")
            case "+":
                return f" {'-' if value < 0 else '+'} {abs(value)}" if value else ""
        return str(getattr(value, "name", value))


class Turn(NamedTuple):
    """Round 0 is what happens before anyone's turn."""

    round: int
    who: str
    sentences: list[str]


class Storyteller(Roller):
    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed)
        self.turns = [Turn(0, "", [])]

    def tell(self, who: Creature, sentence: str, *details: object) -> None:
        """No sentence is the start of a turn."""
        if sentence:
            self.turns[-1].sentences.append(_Teller().format(sentence, who, *details))
        else:
            self.turns.append(Turn(who.fight.round, who.name, []))


class Story(NamedTuple):
    turns: list[Turn]
    winner: str | None
    """None if the fight was too long to tell."""


def tell(lineup: Lineup) -> Story:
    teller = Storyteller(lineup.seed % 2**32)
    fight = build(lineup, teller)
    fights.begin(fight)
    while actions.going(fight) and fight.round < MAX_ROUNDS and len(teller.turns) < MAX_TURNS:
        fights.play_round(fight)
    winner = None if actions.going(fight) else "party" if fights.won(fight) else "monsters"
    return Story([turn for turn in teller.turns if turn.sentences], winner)
