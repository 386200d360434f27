"""One fight with cards, as a game.

The order of decisions: both sides roll; the zombie plays its card or passes; the hero may cancel
it; it takes effect; then the hero uses cards one at a time, seeing each result, and stops.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import reduce
from typing import NamedTuple

from tabletop_odds.lnoe.cards import Card, Loadout
from tabletop_odds.lnoe.fights import FACES
from tabletop_odds.lnoe.play import hands
from tabletop_odds.lnoe.play.games import Branches, Choice, Game
from tabletop_odds.lnoe.play.hands import Hand

MOST_ADDED = 32
"""Added dice past this many still roll, but are not there to re-roll. For the game's own cards
that changes a chance by less than one in 10^11."""


class Edge(NamedTuple):
    """The rules that the hero has bent so far."""

    wins_ties: bool = False
    win_kills: bool = False
    kills_on: int = 7

    def after(self, card: Card) -> "Edge":
        lowest = min(self.kills_on, card.kills_on or 7)
        return Edge(self.wins_ties or card.wins_ties, self.win_kills or card.win_kills, lowest)


class Position(NamedTuple):
    """What lies on the table. `ready` cards can still be used; `held` ones are not yet lost."""

    stage: str
    hand: Hand
    zombie: int
    ready: frozenset[str]
    held: frozenset[str]
    edge: Edge = Edge()
    rolling: int = 0

    @property
    def outcome(self) -> str:
        top = self.hand[-1]
        if top >= self.edge.kills_on:
            return "kill"
        if top + self.edge.wins_ties <= self.zombie:
            return "wound"
        return "kill" if self.edge.win_kills or hands.has_pair(self.hand) else "defend"


class Ending(NamedTuple):
    outcome: str
    held: frozenset[str]


class Move(NamedTuple):
    """Use a card, picking up these dice if it re-rolls. No card means stop, or pass."""

    card: str = ""
    dice: Hand = ()


@dataclass
class Rules:
    loadout: Loadout
    zombie_dice: int
    hero_dice: int
    zombie_card: Card | None = None
    cards: dict[str, Card] = field(init=False)

    def __post_init__(self) -> None:
        self.cards = {card.name: card for card in self.loadout}
        self._rerollers = {card.name for card in self.loadout if card.reroll}

    def game(self) -> Game:
        return Game("start", self._choice)

    def heros_turn(self, table: Position, hand: Hand = ()) -> Position:
        """The position that stands for this table, or for it with a new hand."""
        may_reroll = not self._rerollers.isdisjoint(table.ready)
        hand = hands.reduced(hand or table.hand, may_reroll, self.hero_dice + MOST_ADDED)
        return Position("hero", hand, table.zombie, table.ready, table.held, table.edge)

    def opening(self, hand: Hand, zombie: int) -> Position:
        names = frozenset(self.cards)
        table = Position("zombie", hand, zombie, names, names)
        return table if self.zombie_card else self.heros_turn(table)

    def _choice(self, position: Hashable) -> Choice:
        if isinstance(position, Ending):
            return Choice({})
        if not isinstance(position, Position):
            return Choice({None: self._first_rolls()})
        match position.stage:
            case "zombie":
                assert self.zombie_card
                played = [(1.0, position._replace(stage="cancel"))]
                passed = [(1.0, self.heros_turn(position))]
                return Choice({Move(): passed, Move(self.zombie_card.name): played}, maximise=False)
            case "cancel":
                moves: dict[Move, Branches] = {Move(): [(1.0, position._replace(stage="effect"))]}
                for card in (card for card in self.loadout if card.cancels):
                    moves[Move(card.name)] = [
                        (p, self.heros_turn(t)) for p, t in self._used(card, position)
                    ]
                return Choice(moves)
            case "effect":
                return Choice(self._zombie_moves(position), maximise=False)
            case "roll":
                results = hands.rolled(position.hand, position.rolling)
                return Choice({None: [(p, self.heros_turn(position, h)) for p, h in results]})
        return Choice(self._hero_moves(position))

    def _first_rolls(self) -> Branches:
        for chance, zombie in hands.top_die(self.zombie_dice):
            rolls = hands.rolled((), self.hero_dice)
            if self.zombie_card and self.zombie_card.reroll and self.hero_dice >= hands.CROWDED:
                # The zombie needs to know how many dice beat it, tie with it, or kill outright.
                lowest = min([zombie, *(card.kills_on for card in self.loadout if card.kills_on)])
                faces = tuple(
                    6 if face > zombie else face if face >= lowest else 1 for face in FACES
                )
                rolls = hands.with_more((), self.hero_dice, faces)
            yield from ((chance * p, self.opening(hand, zombie)) for p, hand in rolls)

    def _zombie_moves(self, table: Position) -> dict[Move, Branches]:
        card = self.zombie_card
        assert card
        table = table._replace(edge=table.edge.after(card))
        tops = hands.top_die(card.dice, table.zombie)
        moves: dict[Move, Branches] = {
            Move(): [
                (p, self.heros_turn(table._replace(zombie=top + card.bonus))) for p, top in tops
            ]
        }
        for dice in hands.zombies_rerolls(table.hand, card.reroll):
            moves[Move(card.name, dice)] = [(1.0, self._picked_up(table, dice))]
        return moves

    @staticmethod
    def _picked_up(table: Position, dice: Hand, more: int = 0) -> Position:
        return table._replace(
            stage="roll", hand=hands.without(table.hand, dice), rolling=len(dice) + more
        )

    @staticmethod
    def _used(card: Card, table: Position) -> list[tuple[float, Position]]:
        """The card survives its use, or it does not."""
        lost = 1.0 if card.kind == "event" and not card.repeatable else card.breaks_on / 6
        spent = table._replace(ready=table.ready - {card.name})
        fates = [
            (1 - lost, table if card.repeatable else spent),
            (lost, spent._replace(held=table.held - {card.name})),
        ]
        return [(chance, after) for chance, after in fates if chance]

    def _hero_moves(self, table: Position) -> dict[Move, Branches]:
        outcome = table.outcome
        kept = (n for n in table.held if outcome != "wound" or not self.cards[n].lost_on_wound)
        moves: dict[Move, Branches] = {Move(): [(1.0, Ending(outcome, frozenset(kept)))]}
        limit = reduce(Edge.after, (self.cards[name] for name in table.ready), table.edge)
        hopeless = table._replace(hand=(6,), edge=limit).outcome == "wound"
        for card in () if outcome == "kill" or hopeless else self.loadout:
            bent = table._replace(edge=table.edge.after(card))
            if card.name in table.ready and (card.dice or card.reroll or bent.outcome != outcome):
                for dice in hands.heros_rerolls(table.hand, card.reroll) or [()]:
                    fates = self._used(card, self._picked_up(bent, dice, card.dice))
                    moves[Move(card.name, dice)] = fates
        return moves
