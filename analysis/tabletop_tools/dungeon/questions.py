"""What the notebooks about whole games accept, and their questions as Python functions.

`monsters` and `treasures` are decks of your own: a file, or a list of cards.
"""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Annotated, Self

import pandas as pd
from pydantic import BeforeValidator, PlainSerializer, PlainValidator, model_validator

from tabletop_odds.dungeon.cards import Decks, to_gold
from tabletop_odds.dungeon.levels import Gold, GoldToWin, by_class, gold_targets
from tabletop_odds.dungeon.rules import HEROES, WIZARD_ATTACKS
from tabletop_odds.inputs.errors import InputError, lookup, warn
from tabletop_odds.inputs.fields import Seed, structured, to_list, whole, whole_list
from tabletop_odds.inputs.words import listing
from tabletop_tools.dungeon import guidance, strategy
from tabletop_tools.dungeon.engine.board import LEVELS, World
from tabletop_tools.dungeon.plans import best_response, plans
from tabletop_tools.dungeon.plans.plans import ALL_SPELLS
from tabletop_tools.dungeon.races import FAIR, Contest, gaps

MAX_SEATS, MAX_TABLES = 8, 20
Games = Annotated[int, whole(10, 200_000)]


def _for_everyone(by_class: Mapping[str, object]) -> bool:
    return len(by_class) == len(HEROES) and len(set(by_class.values())) == 1


def _heroes(value: object) -> list[str]:
    chosen = {lookup(name, HEROES, "class") for name in to_list(value)}
    if not chosen:
        raise InputError(f"the list is empty. Choose from {', '.join(HEROES)}.")
    return [hero for hero in HEROES if hero in chosen]


def _plans(value: object) -> dict[str, plans.Plan]:
    return {hero: plans.parse(plan) for hero, plan in by_class(value, "plan").items()}


def _plans_as_text(by_class: dict[str, plans.Plan]) -> dict[str, str]:
    return {hero: str(plan) for hero, plan in by_class.items()}


class _WholeGames(Decks):
    """Decks that the board can be played with."""

    def _world(self, gold_to_win: Mapping[str, int]) -> World:
        return World(Decks(monsters=self.monsters, treasures=self.treasures), gold_to_win)

    def _check_playable(self, targets: Iterable[tuple[str, int]]) -> None:
        levels = self.levels()
        if list(levels) != list(LEVELS):
            raise InputError(
                f"monsters and treasures cover levels {list(levels)}, but the board has 1 to 6. "
                "Give cards for exactly those."
            )
        for monsters, _ in levels.values():
            for card in monsters:
                card.require(*WIZARD_ATTACKS)
        gold = sum(card.gp for _, treasures in levels.values() for card in treasures)
        for hero, target in targets:
            if target > gold:
                raise InputError(
                    f"gold_to_win: the {hero} needs {target:,} gp, "
                    f"but all the treasures come to {gold:,}. Lower it."
                )


def _warn_of_idle_targets(targets: Mapping[str, int], playing: Container[str], where: str) -> None:
    for hero, usual in HEROES.items():
        changed = targets[hero] != usual.gold_to_win and not _for_everyone(targets)
        if changed and hero not in playing:
            warn(f"The {hero}'s gold_to_win does nothing, as {where} has no {hero}.")


class DungeonStrategy(_WholeGames):
    heroes: Annotated[tuple[str, ...], BeforeValidator(_heroes)]
    players: Annotated[tuple[int, ...], whole_list(1, MAX_SEATS)]
    games: Games
    seed: Seed
    plan: Annotated[dict[str, plans.Plan], PlainValidator(_plans), PlainSerializer(_plans_as_text)]
    gold_to_win: GoldToWin
    gold: Annotated[int, BeforeValidator(to_gold)] | None = None
    sword: Annotated[int, whole(0, 2)] | None = None
    spells: Annotated[int, whole(0, ALL_SPELLS)] | None = None

    @property
    def world(self) -> World:
        return self._world(self.gold_to_win)

    @model_validator(mode="after")
    def _can_be_won(self) -> Self:
        self._check_playable((hero, self.gold_to_win[hero]) for hero in self.heroes)
        return self

    @model_validator(mode="after")
    def _everything_does_something(self) -> Self:
        for hero in self.plan:
            if hero not in self.heroes and not _for_everyone(self.plan):
                warn(f"The {hero}'s plan does nothing, as heroes has no {hero}.")
        _warn_of_idle_targets(self.gold_to_win, self.heroes, "heroes")
        if self.sword and self.heroes == ("wizard",):
            warn("sword does nothing, as a wizard cannot use one.")
        if self.spells is not None and "wizard" not in self.heroes:
            warn("spells does nothing, as heroes has no wizard.")
        resting = [hero for hero in self.heroes if hero in self.plan and self.plan[hero].rest]
        if resting and "wizard" not in resting:
            warn(
                f"rest does nothing in a plan for the {listing(resting)}: only wizards have spells."
            )
        return self


def _seats(value: object) -> tuple[str, ...]:
    """Classes in turn order, joined by commas or plus signs."""
    names = to_list(value.replace("+", ",") if isinstance(value, str) else value)
    if not 2 <= len(names) <= MAX_SEATS:
        raise InputError(
            f"a race has 2 to {MAX_SEATS} seats, not {len(names)}. Name each one's class in turn "
            "order, like 'rogue+wizard'. For a hero alone, run dungeon_strategy."
        )
    return tuple(lookup(name, HEROES, "class") for name in names)


def _targets_by_class_or_seat(value: object) -> dict[str, int] | tuple[int, ...]:
    value = structured(value)
    if isinstance(value, str) and ", " in value:  # With no space, a comma parts thousands.
        value = value.split(", ")
    if isinstance(value, list | tuple):
        return tuple(to_gold(gold, 1) for gold in value)
    return gold_targets(value)


class DungeonRace(_WholeGames):
    seats: Annotated[tuple[str, ...], BeforeValidator(_seats)]
    gold_to_win: Annotated[
        dict[str, int] | tuple[int, ...], BeforeValidator(_targets_by_class_or_seat)
    ]
    games: Games
    seed: Seed

    @property
    def world(self) -> World:
        return self._world({})

    @property
    def targets(self) -> tuple[int, ...]:
        given = self.gold_to_win
        return given if isinstance(given, tuple) else tuple(given[hero] for hero in self.seats)

    @model_validator(mode="after")
    def _can_be_won(self) -> Self:
        if len(self.targets) != len(self.seats):
            raise InputError(
                f"gold_to_win lists {len(self.targets)} targets for {len(self.seats)} seats. "
                "Give one for each seat, or give them by class."
            )
        self._check_playable(zip(self.seats, self.targets, strict=True))
        if isinstance(self.gold_to_win, dict):
            _warn_of_idle_targets(self.gold_to_win, self.seats, "seats")
        return self


def _tables(value: object) -> tuple[tuple[str, ...], ...]:
    seatings = tuple(dict.fromkeys(map(_seats, to_list(value))))
    if not 1 <= len(seatings) <= MAX_TABLES:
        raise InputError(f"give 1 to {MAX_TABLES} tables, not {len(seatings)}.")
    return seatings


class DungeonHandicaps(_WholeGames):
    tables: Annotated[tuple[tuple[str, ...], ...], BeforeValidator(_tables)]
    gold_to_win: GoldToWin
    games: Games
    seed: Seed

    @property
    def world(self) -> World:
        return self._world(self.gold_to_win)

    @model_validator(mode="after")
    def _can_be_won(self) -> Self:
        seated = [hero for seats in self.tables for hero in seats]
        self._check_playable((hero, self.gold_to_win[hero]) for hero in seated)
        _warn_of_idle_targets(self.gold_to_win, seated, "tables")
        return self


GAMES = 20_000


def advice(
    heroes: str | Iterable[str] = tuple(HEROES),
    *,
    gold_to_win: Gold = None,
    games: int = GAMES,
    seed: int = 1,
    monsters: object = None,
    treasures: object = None,
) -> pd.DataFrame:
    """Where a hero who plays alone should go next, by what they hold and the gold that they carry.

    `mean_turns` and `std_error` are for the whole games that the class won in this way.
    """
    p = DungeonStrategy.parse(locals() | {"players": 1, "plan": None})
    hunt = strategy.Search(p.world, p.games, p.seed)
    found = hunt.advice(p.heroes)
    played, _ = hunt.compare({hero: {} for hero in found}, found)
    stuck = played[played["unfinished"] > 0.01 * p.games]
    for hero, lost in stuck[["hero", "unfinished"]].to_numpy():
        warn(f"The {hero} never won {lost:,} of {p.games:,} games, even with this advice.")
    return guidance.where_next(hunt.world, found).merge(played[["hero", "mean_turns", "std_error"]])


def race(
    seats: str | Iterable[str],
    gold_to_win: Gold | Sequence[int] = None,
    *,
    games: int = GAMES,
    seed: int = 1,
    monsters: object = None,
    treasures: object = None,
) -> pd.DataFrame:
    """Each seat's `win_rate` when all play their best replies. `seats` is classes in order."""
    p = DungeonRace.parse(locals())
    replies = best_response.settle(p.world, p.seats, p.targets)
    return Contest(p.world, p.games, p.seed).measure(replies)


def handicaps(
    seats: str | Iterable[str],
    gold_to_win: Gold | Sequence[int] = None,
    *,
    games: int = GAMES,
    seed: int = 1,
    monsters: object = None,
    treasures: object = None,
) -> pd.DataFrame:
    """As `race`, but with `gold_to_win` moved to the round numbers that make the table fair."""
    p = DungeonRace.parse(locals())
    replies = best_response.fair_targets(p.world, p.seats, p.targets)
    fair = Contest(p.world, p.games, p.seed).measure(replies)
    if (gap := gaps(fair).max()) > FAIR:
        warn(f"In these games a seat is still {100 * gap:.1f} points from an equal share.")
    return fair
