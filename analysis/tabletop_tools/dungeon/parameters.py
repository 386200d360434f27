"""What the Dungeon! notebooks accept."""

from collections.abc import Container, Iterable, Mapping
from typing import Annotated, Self

from pydantic import BeforeValidator, PlainSerializer, PlainValidator, model_validator

from tabletop_odds.dungeon.cards import Decks, to_gold
from tabletop_odds.dungeon.rules import HEROES, PAPER_HEROES, WIZARD_ATTACKS
from tabletop_odds.inputs.errors import InputError, by_meaning, lookup, warn
from tabletop_odds.inputs.fields import Chance, Seed, choice, structured, to_list, whole, whole_list
from tabletop_odds.inputs.words import listing
from tabletop_tools.dungeon.engine.board import LEVELS
from tabletop_tools.dungeon.engine.world import World
from tabletop_tools.dungeon.plans import plans
from tabletop_tools.dungeon.plans.advice import ALL_SPELLS

MAX_SEATS, MAX_TABLES = 8, 20
Games = Annotated[int, whole(10, 200_000)]


def _by_class(value: object, where: str) -> dict[str, object]:
    """One value for every class, or a value for some."""
    value = structured(value)
    if not isinstance(value, Mapping):
        return {} if value is None else dict.fromkeys(HEROES, value)
    return by_meaning(value.items(), lambda name: lookup(name, HEROES, "class"), where)


def _for_everyone(by_class: Mapping[str, object]) -> bool:
    return len(by_class) == len(HEROES) and len(set(by_class.values())) == 1


def _targets(value: object) -> dict[str, int]:
    given = {hero: to_gold(gold, 1) for hero, gold in _by_class(value, "gold_to_win").items()}
    return {name: hero.gold_to_win for name, hero in HEROES.items()} | given


GoldToWin = Annotated[dict[str, int], BeforeValidator(_targets)]


class DungeonLevels(Decks):
    gold_fraction: Chance
    gold_to_win: GoldToWin
    source: Annotated[str, choice("paper", "cards")]

    @property
    def from_cards(self) -> bool:
        """The paper has no averages for a user's decks, so those always mean `cards`."""
        return self.source == "cards" or self.custom

    @property
    def carried(self) -> dict[str, float]:
        return {hero: self.gold_fraction * gold for hero, gold in self.gold_to_win.items()}

    @property
    def as_printed(self) -> bool:
        """Whether these are the paper's own tables: its averages, and its purses."""
        same = all(self.carried[hero] == HEROES[hero].gold_to_win / 2 for hero in PAPER_HEROES)
        return same and not self.from_cards


def _heroes(value: object) -> list[str]:
    chosen = {lookup(name, HEROES, "class") for name in to_list(value)}
    if not chosen:
        raise InputError(f"the list is empty. Choose from {', '.join(HEROES)}.")
    return [hero for hero in HEROES if hero in chosen]


def _plans(value: object) -> dict[str, plans.Plan]:
    return {hero: plans.parse(plan) for hero, plan in _by_class(value, "plan").items()}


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
    if isinstance(value, list | tuple):
        return tuple(to_gold(gold, 1) for gold in value)
    return _targets(value)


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
