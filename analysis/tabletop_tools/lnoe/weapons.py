"""What a loadout is worth: in one fight, and through a siege."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
import pandas as pd

from tabletop_odds.lnoe.fights import FACES, Fight
from tabletop_tools.lnoe.cards import Card, Loadout, name_of
from tabletop_tools.lnoe.solver import hands, one_fight
from tabletop_tools.lnoe.solver.games import Game
from tabletop_tools.lnoe.solver.one_fight import Cards, Edge, Move, Position
from tabletop_tools.lnoe.solver.turns import End, Struggle


@dataclass(frozen=True)
class Matchup:
    """A hero with some cards against zombies with at most one, both playing their best."""

    loadout: Loadout
    zombie_dice: int = 1
    hero_dice: int = 2
    objective: str = "survive"
    zombie_card: Card | None = None
    turn: str = "hero"

    @property
    def _rules(self) -> one_fight.Rules:
        return one_fight.rules(
            Cards(self.loadout, self.zombie_card), self.zombie_dice, self.hero_dice
        )

    def _goals(self, unhurt: bool, killed: bool, cards: int) -> list[float]:
        """For a single fight. The other objective breaks ties, and then keeping cards does."""
        return [unhurt, killed, cards] if self.objective == "survive" else [killed, unhurt, cards]

    def chances(self) -> dict[str, float]:
        """Defend, kill and wound against one zombie. In the hero's turn, a gun fires first."""

        def score(end: End) -> list[float]:
            unhurt, killed = end.health > 0, not end.zombies
            return [*self._goals(unhurt, killed, end.cards), unhurt > killed, killed, not unhurt]

        struggle = Struggle(self._rules, 1, 1, self.turn, crowded=True)
        means = struggle.solve(score, goals=3)(struggle.start(self.turn, 1, 1))
        return dict(zip(Fight._fields, means[3:].tolist(), strict=True))

    def policy(self) -> pd.DataFrame:
        """The hero's first move for each roll, with no zombie card and no second die as high."""
        rules = replace(self, zombie_card=None)._rules
        rolls = sorted((h for _, h in hands.rolled((), self.hero_dice)), key=lambda h: h[::-1])
        kit, edge = rules.cards.whole, Edge(zombie_dice=self.zombie_dice)
        theirs = [(max(1, top - 1),) * (self.zombie_dice - 1) + (top,) for top in FACES]
        tables = [Position("hero", h, zombie, kit, edge) for h, zombie in product(rolls, theirs)]
        game = Game(tables, rules.choice)
        values = np.zeros((len(game.positions), 3))
        for at in game.ends:
            outcome, kit = game.positions[at]
            values[at] = self._goals(outcome != "wound", outcome == "kill", rules.cards.kept(kit))
        game.solve(values, goals=3)
        name = name_of(self.loadout)
        rows = [
            (name, _shown(t.hand), t.zombie[-1], _in_words(game.move(t), t.hand, self.loadout))
            for t in tables
        ]
        return pd.DataFrame(rows, columns=["loadout", "hero_roll", "zombie_top", "move"])

    def siege(self, zombies: int, health: int, breakage: bool = True) -> pd.DataFrame:
        """One turn against 1, 2, ... zombies. The hero saves cards for when they matter most.

        Without `breakage`, weapons are whole again for each fight; events are still spent.
        """

        def score(end: End) -> list[float]:
            alive, clear = end.health > 0, not end.zombies
            goals = (
                [alive, end.health, clear]
                if self.objective == "survive"
                else [clear, alive, end.health]
            )
            return [*goals, alive, clear, *(end.health == health - n for n in range(health + 1))]

        struggle = Struggle(self._rules, zombies, health, self.turn, mended=not breakage)
        mean = struggle.solve(score, goals=3)
        rows = [
            (name_of(self.loadout), count, *mean(struggle.start(self.turn, count, health))[3:])
            for count in range(1, zombies + 1)
        ]
        wounds = [f"wounds_{n}" for n in range(health + 1)]
        return pd.DataFrame(rows, columns=["loadout", "zombies", "survive", "clear", *wounds])


def _shown(hand: hands.Hand) -> str:
    return f"{hand[-1]} on top" if len(hand) >= hands.CROWDED else " ".join(map(str, hand[::-1]))


def _in_words(move: Move, hand: hands.Hand, loadout: Loadout) -> str:
    if not move.use:
        return f"use {move.card}" if move.card else "stand"
    words = move.use
    if move.dice:
        crowded = len(hand) >= hands.CROWDED
        dice = f"the lowest {len(move.dice)}" if crowded else f"the {_shown(move.dice)}"
        words = "re-roll all" if move.dice == hand else f"re-roll {dice}"
    return f"{move.card}: {words}" if len(loadout) > 1 or not move.dice else words


def fights(matchups: Iterable[Matchup]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "loadout": name_of(m.loadout),
            "zombie_dice": m.zombie_dice,
            "hero_dice": m.hero_dice,
            **m.chances(),
        }
        for m in matchups
    )


def against_cards(matchups: Iterable[Matchup], cards: list[Card]) -> pd.DataFrame:
    """Each matchup again, against no card and against each of these."""
    rows = [
        {
            "loadout": name_of(m.loadout),
            "zombie_card": card.name if card else "no card",
            **replace(m, zombie_card=card).chances(),
        }
        for m in matchups
        for card in [None, *cards]
    ]
    return pd.DataFrame(rows)


def ranking(matchups: list[Matchup], sieges: pd.DataFrame, health: int) -> pd.DataFrame:
    """Each loadout's chance to meet its objective in one fight, and in the largest siege."""
    zombies, rows = sieges["zombies"].max(), []
    goal = "survive" if matchups[0].objective == "survive" else "clear"
    real = sieges[sieges["zombies"] == zombies].set_index("loadout")[goal]
    for matchup in matchups:
        name, one = name_of(matchup.loadout), matchup.chances()
        fragile = any(card.breaks_on or card.lost_on_wound for card in matchup.loadout)
        whole = (
            matchup.siege(zombies, health, breakage=False)[goal].iloc[-1] if fragile else real[name]
        )
        rows.append(
            (name, 1 - one["wound"] if goal == "survive" else one["kill"], whole, real[name])
        )
    table = pd.DataFrame(rows, columns=["loadout", "one_fight", "siege_repaired", "siege"])
    for column in ("one_fight", "siege_repaired", "siege"):
        table[f"{column}_rank"] = (
            table[column].round(10).rank(method="min", ascending=False).astype(int)
        )
    return table.sort_values(["siege_rank", "one_fight_rank"], kind="stable", ignore_index=True)


def attacks(matchups: Iterable[Matchup], zombies: int, health: int) -> pd.DataFrame:
    """The sieges of the zombie turn, which is when the zombies arrive."""
    sieges = [replace(m, turn="zombie").siege(zombies, health) for m in matchups]
    return pd.concat(sieges, ignore_index=True)


def zombies_needed(sieges: pd.DataFrame) -> pd.DataFrame:
    """The fewest zombies for each aim; blank where the largest siege is not enough."""
    aims = {
        "wound_50": 1 - sieges["wounds_0"] >= 0.5,
        "wound_75": 1 - sieges["wounds_0"] >= 0.75,
        "death_25": 1 - sieges["survive"] >= 0.25,
        "death_50": 1 - sieges["survive"] >= 0.5,
    }
    fewest = {
        aim: sieges["zombies"].where(met).groupby(sieges["loadout"], sort=False).min()
        for aim, met in aims.items()
    }
    return pd.DataFrame(fewest).reset_index()
