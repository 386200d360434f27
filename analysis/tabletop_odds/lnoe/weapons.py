"""What a loadout is worth: in one fight, and through a siege."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from itertools import product

import numpy as np
import pandas as pd
import scipy

from tabletop_odds.dice.distribution import Chances
from tabletop_odds.lnoe.cards import Card, Loadout, name_of
from tabletop_odds.lnoe.fights import FACES, Fight
from tabletop_odds.lnoe.play import hands
from tabletop_odds.lnoe.play.armed import Ending, Move, Rules
from tabletop_odds.lnoe.play.games import Game, Play


@cache
def game(loadout: Loadout, zombie_dice: int, hero_dice: int, zombie_card: Card | None) -> Game:
    return Rules(loadout, zombie_dice, hero_dice, zombie_card).game()


def after_shots(loadout: Loadout, zombies: int) -> dict[int, float]:
    """The chance of each number of zombies left, once every gun has fired."""
    left = {zombies: 1.0}
    for gun in (card for card in loadout if card.shot_kills_on):
        before, left = left, dict.fromkeys(range(zombies + 1), 0.0)
        for count, chance in before.items():
            shots = count if gun.shoots_all else min(count, 1)
            kills = scipy.stats.binom.pmf(range(shots + 1), shots, (7 - gun.shot_kills_on) / 6)
            for killed, p in enumerate(kills):
                left[count - killed] += chance * p
    return left


@dataclass(frozen=True)
class Matchup:
    """A hero with some cards against zombies with at most one, both playing their best."""

    loadout: Loadout
    zombie_dice: int = 1
    hero_dice: int = 2
    objective: str = "survive"
    zombie_card: Card | None = None

    def play(self) -> Play:
        """A single fight. The other objective breaks ties, and then keeping cards does."""

        def score(ending: Ending) -> list[float]:
            goals = [ending.outcome != "wound", ending.outcome == "kill"]
            return [
                *map(float, goals[:: 1 if self.objective == "survive" else -1]),
                len(ending.held),
            ]

        return game(self.loadout, self.zombie_dice, self.hero_dice, self.zombie_card).play(score)

    def chances(self) -> dict[str, float]:
        """Defend, kill and wound against one zombie. A gun fires first."""
        unshot = after_shots(self.loadout, 1)[1]
        chances = dict.fromkeys(Fight._fields, 0.0) | {"kill": 1 - unshot}
        for ending, chance in self.play().endings.items():
            chances[ending.outcome] += unshot * chance
        return chances

    def policy(self) -> pd.DataFrame:
        """The hero's first move for each roll, when the zombie has played no card."""
        rules = Rules(self.loadout, self.zombie_dice, self.hero_dice)
        move = replace(self, zombie_card=None).play().move
        rows = [
            (
                name_of(self.loadout),
                _shown(hand),
                zombie,
                _in_words(move(rules.opening(hand, zombie)), hand, self.loadout),
            )
            for hand, zombie in product(
                sorted((h for _, h in hands.rolled((), self.hero_dice)), key=lambda h: h[::-1]),
                FACES,
            )
        ]
        return pd.DataFrame(rows, columns=["loadout", "hero_roll", "zombie_top", "move"])

    def siege(self, zombies: int, health: int, breakage: bool = True) -> pd.DataFrame:
        """One turn against 1, 2, ... zombies. The hero saves cards for when they matter most.

        Without `breakage`, weapons are whole again for each fight; events are still spent.
        """
        names = frozenset(card.name for card in self.loadout)
        mended = frozenset(c.name for c in self.loadout if c.kind != "event" and not breakage)
        enough = max((card.needs_zombies for card in self.loadout), default=1)

        def score(future: Chances) -> list[float]:
            survive, wounds, clear = (
                future[:health].sum(),
                float(np.arange(health + 1) @ future[:-1]),
                future[-1],
            )
            return (
                [survive, -wounds, clear]
                if self.objective == "survive"
                else [clear, survive, -wounds]
            )

        @cache
        def future(to_fight: int, wounds: int, held: frozenset[str], unkilled: int) -> Chances:
            """The chance of ending with each number of wounds, and then of clearing the space."""
            if not to_fight or wounds == health:
                return np.append(np.arange(health + 1) == wounds, not unkilled).astype(float)
            usable = tuple(
                c for c in self.loadout if c.name in held and c.needs_zombies <= to_fight + unkilled
            )
            idle = held - {card.name for card in usable}

            def after(ending: Ending) -> Chances:
                left = min(enough, unkilled + (ending.outcome != "kill"))
                return future(
                    to_fight - 1,
                    wounds + (ending.outcome == "wound"),
                    ending.held | idle | mended,
                    left,
                )

            fight = game(usable, self.zombie_dice, self.hero_dice, self.zombie_card)
            endings = fight.play(lambda ending: score(after(ending))).endings
            return np.asarray(sum(chance * after(ending) for ending, chance in endings.items()))

        rows = []
        for count in range(1, zombies + 1):
            shots = after_shots(self.loadout, count).items()
            *wounds, clear = np.sum([p * future(left, 0, names, 0) for left, p in shots], axis=0)
            rows.append((name_of(self.loadout), count, sum(wounds[:-1]), clear, *wounds))
        columns = [
            "loadout",
            "zombies",
            "survive",
            "clear",
            *(f"wounds_{n}" for n in range(health + 1)),
        ]
        return pd.DataFrame(rows, columns=columns)


def _shown(hand: hands.Hand) -> str:
    return f"{hand[-1]} on top" if len(hand) >= hands.CROWDED else " ".join(map(str, hand[::-1]))


def _in_words(move: Move, hand: hands.Hand, loadout: Loadout) -> str:
    if not move.dice:
        return f"use {move.card}" if move.card else "stand"
    dice = (
        f"the lowest {len(move.dice)}" if len(hand) >= hands.CROWDED else f"the {_shown(move.dice)}"
    )
    words = "re-roll all" if move.dice == hand else f"re-roll {dice}"
    return f"{move.card}: {words}" if len(loadout) > 1 else words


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
