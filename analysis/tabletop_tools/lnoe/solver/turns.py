"""A hero and some zombies in one space, turn after turn: moving, shooting, healing and fighting.

A fight is a game of its own. It is solved again wherever it comes, for all kits at once, valuing
each ending by what it leaves for the rest.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import comb
from typing import NamedTuple

import numpy as np

from tabletop_odds.lnoe.fights import FACES
from tabletop_tools.lnoe.cards import Card
from tabletop_tools.lnoe.solver.games import SETTLED, Branches, Choice, Game, Places, Values
from tabletop_tools.lnoe.solver.one_fight import GONE, READY, Ending, Kit, Rules, marked

TURNS = ("hero", "zombie")
AWAY = {"stand": 0, "step back": 1, "run": 2}
"""How far each move leaves the hero. Zombies move one space, so from two they never catch up."""


class Spot(NamedTuple):
    step: str
    turn: str
    to_fight: int
    fended: int
    health: int
    kit: Kit = ""
    away: int = 0

    @property
    def zombies(self) -> int:
        return self.to_fight + self.fended


class End(NamedTuple):
    """How it all turned out. `health` counts the healing that is still in hand."""

    zombies: int
    health: int
    cards: int


class _Fight(NamedTuple):
    """One place in the order of fights, with its spots for every kit."""

    spots: list[int]
    starts: list[int]
    afterwards: list[int]


@dataclass(frozen=True)
class Struggle:
    """Every struggle with up to this many zombies, for a hero with up to this much health.

    The `plan` is to `stand` to the end, to `run`, or to `choose` each turn. Or it is `hero` or
    `zombie`, to stand for that one turn. With `mended`, weapons are whole again for each fight.
    With `crowded`, a card that needs a crowd is taken to have one.
    """

    rules: Rules
    zombies: int
    health: int
    plan: str
    mended: bool = False
    crowded: bool = False

    @property
    def _one_turn(self) -> bool:
        return self.plan in TURNS

    @property
    def _turns(self) -> Sequence[str]:
        return [self.plan] if self._one_turn else TURNS

    def start(self, turn: str, zombies: int, health: int, kit: Kit = "") -> Spot:
        spot = Spot("move", turn, zombies, 0, health, kit or self.rules.cards.whole)
        if turn == "zombie":
            return self._onward(spot)
        return spot if self.plan in {"run", "choose"} else spot._replace(step="shoot")

    def _onward(self, spot: Spot) -> Spot:
        """The next fight, or the next turn, or the end."""
        cards = self.rules.cards
        if not spot.health or not spot.zombies or (self._one_turn and not spot.to_fight):
            return self._over(spot)
        if not spot.to_fight:
            other = "zombie" if spot.turn == "hero" else "hero"
            return self.start(
                other, spot.fended, spot.health, cards.after_turn(spot.kit, spot.turn)
            )
        # Wounds come one at a time, so healing loses nothing by waiting for the last point.
        may_heal = spot.health == 1 < self.health and self._healers(spot.kit)
        return spot._replace(step="heal" if may_heal else "fight", away=0)

    def _healers(self, kit: Kit) -> list[tuple[int, Card]]:
        return [(place, card) for place, card in self.rules.cards.ready(kit) if card.heals]

    def _over(self, spot: Spot) -> Spot:
        healed = spot.health + sum(card.heals for _, card in self._healers(spot.kit))
        health = spot.health and min(healed, self.health)
        return Spot("over", "", spot.zombies, 0, health, READY * self.rules.cards.kept(spot.kit))

    def choice(self, spot: Spot) -> Choice:
        moves: dict[str, Branches] = {}
        match spot.step:
            case "move":
                moves["roll"] = [
                    (1 / 6, spot._replace(step="rolled 1")),
                    (5 / 6, spot._replace(step="rolled 2+")),
                ]
            case "rolled 1" | "rolled 2+":
                ways = ["run", "step back", "stand"][spot.step == "rolled 1" :]
                for way in ways if self.plan == "choose" else ways[:1]:
                    moves[way] = [(1.0, spot._replace(step="shoot", away=AWAY[way]))]
            case "shoot":
                moves = self._shots(spot)
            case "heal":
                moves["go on"] = [(1.0, spot._replace(step="fight"))]
                for place, card in self._healers(spot.kit):
                    healed = spot._replace(step="fight", health=min(1 + card.heals, self.health))
                    fates = self.rules.cards.used(spot.kit, place)
                    rested = self.rules.cards.after_fight
                    moves[card.name] = [
                        (p, healed._replace(kit=rested(k, False))) for p, k in fates
                    ]
        return Choice(moves)

    def _shots(self, spot: Spot) -> dict[str, Branches]:
        """A hero makes one ranged attack a turn. One who has got away can keep at it."""
        cards, free = self.rules.cards, spot.away == AWAY["run"]

        def after(killed: int, kit: Kit) -> Spot:
            left = spot._replace(to_fight=spot.to_fight - killed, kit=kit)
            if free and left.zombies:
                return left
            return self._onward(
                left._replace(to_fight=0, fended=left.zombies) if spot.away else left
            )

        moves: dict[str, Branches] = {
            "hold fire": [(1.0, self._over(spot) if free else after(0, spot.kit))]
        }
        for place, card in cards.ready(self._facing(spot)):
            if card.shot_kills_on and card.range >= spot.away:
                results = self._fired(spot.kit, place, spot.zombies)
                moves[f"fire {card.name}"] = [(p, after(killed, kit)) for p, killed, kit in results]
            if card.needs_zombies > 1 and card.lasts != "fight" and not free:
                fates = cards.used(spot.kit, place, boosting=True)
                moves[f"play {card.name}"] = [(p, spot._replace(kit=kit)) for p, kit in fates]
        return moves

    def _fired(self, kit: Kit, place: int, zombies: int) -> Iterator[tuple[float, int, Kit]]:
        """The chance of each number killed and kit left. A lone shot's die can also empty it."""
        cards = self.rules.cards
        gun, theirs = cards.loadout[place], cards.zombie_card
        hit = (7 - gun.shot_kills_on) / 6
        spread = [
            (comb(zombies, n) * hit**n * (1 - hit) ** (zombies - n), n) for n in range(zombies + 1)
        ]
        for die in FACES:
            left = cards.lost(kit, place) if die <= gun.runs_out_on else kit
            left = left if gun.is_gun else marked(kit, place, GONE)
            for chance, killed in (
                spread if gun.shoots_all else [(1.0, int(die >= gun.shot_kills_on))]
            ):
                taken = killed and theirs and theirs.discards_gun and left[place] == READY
                yield chance / 6, killed, cards.lost(left, place) if taken else left

    def _facing(self, spot: Spot) -> Kit:
        cards = self.rules.cards
        return cards.facing(spot.kit, cards.crowd if self.crowded else spot.zombies)

    def _after(self, fight: Spot, ending: Ending) -> Spot:
        cards, fended = self.rules.cards, fight.fended + (ending.outcome != "kill")
        spot = Spot(
            "fight",
            fight.turn,
            fight.to_fight - 1,
            min(fended, cards.crowd) if self._one_turn else fended,  # more would change nothing
            fight.health - (ending.outcome == "wound"),
            cards.mended(ending.kit) if self.mended else ending.kit,
        )
        return self._onward(spot)

    def _explore(self) -> tuple[Game, dict[Spot, _Fight]]:
        inner, counts, healths = (
            self.rules.game,
            range(1, self.zombies + 1),
            range(1, self.health + 1),
        )
        endings = [inner.positions[at] for at in inner.ends]
        most_fended = self.rules.cards.crowd if self._one_turn else self.zombies
        afterwards = {
            (fight := Spot("fight", turn, n, fended, health)): [
                self._after(fight, e) for e in endings
            ]
            for health, turn, n in product(healths, self._turns, counts)
            for fended in range(min(self.zombies - n, most_fended) + 1)
        }
        starts = [self.start(*case) for case in product(self._turns, counts, healths)]
        game = Game([*starts, *(s for spots in afterwards.values() for s in spots)], self.choice)
        fights = {
            f: _Fight([], [], [game.index[s] for s in spots]) for f, spots in afterwards.items()
        }
        for at in game.ends:
            if (spot := game.positions[at]).step == "fight":
                place = fights[spot._replace(kit="")]
                place.spots.append(at)
                place.starts.append(inner.index[self.rules.start(self._facing(spot))])
        return game, fights

    def solve(
        self, score: Callable[[End], Sequence[float]], goals: int
    ) -> Callable[[Spot], Values]:
        """The mean score from any spot, when both sides play for its first `goals` in order."""
        game, fights = self._explore()
        values = np.zeros((len(game.positions), len(score(End(0, 0, 0)))))
        for at in game.ends:
            if (spot := game.positions[at]).step == "over":
                values[at] = score(End(spot.zombies, spot.health, len(spot.kit)))
        heals = bool(self._healers(self.rules.cards.whole))

        def stage(spot: Spot) -> tuple[int, int]:
            """Play never goes back to a higher one."""
            return spot.zombies, 0 if heals else spot.health

        groups, layers = defaultdict(list), defaultdict(list)
        for group, spot in zip(game.groups, game.one_of_each_group(), strict=True):
            groups[stage(spot)].append(group)
        for spot, fight in fights.items():
            layers[stage(spot)].append(fight)
        for key in sorted(layers):
            between = np.array(groups[key], dtype=np.int64).reshape(-1, 3)
            self._settle(game, between, layers[key], values, goals)
        return lambda spot: values[game.index[spot]]

    def _settle(
        self, game: Game, between: Places, fights: list[_Fight], values: Values, goals: int
    ) -> None:
        """Go round the fights of one stage, and the choices between them, until nothing moves."""
        inner, ends = self.rules.game, np.array(self.rules.game.ends)
        tables = np.zeros((len(fights), len(inner.positions), values.shape[1]))
        game.solve(values, goals, between)
        moving = True
        while moving:
            moving = False
            for fight, table in zip(fights, tables, strict=True):
                prizes = values[fight.afterwards]
                if (np.abs(prizes - table[ends]) > 10 * SETTLED * (1 + np.abs(prizes))).any():
                    moving, table[ends] = True, prizes
                    inner.solve(table, goals)
                    values[fight.spots] = table[fight.starts]
                    game.solve(values, goals, between)
