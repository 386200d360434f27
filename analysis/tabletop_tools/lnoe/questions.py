"""What the notebooks about cards accept, and their questions as Python functions."""

import re
from collections.abc import Iterable, Mapping
from itertools import combinations, product
from typing import Annotated, Any, Self

import pandas as pd
from pydantic import BeforeValidator, Field, model_validator

from tabletop_odds.inputs.errors import InputError, brief, lookup, slug, warn
from tabletop_odds.inputs.fields import as_list, choice, tidy, to_list, whole, whole_list
from tabletop_odds.inputs.models import Model
from tabletop_odds.lnoe.fights import MAX_DICE
from tabletop_tools.lnoe import cards as card_rules
from tabletop_tools.lnoe.cards import BARE, Card, Loadout
from tabletop_tools.lnoe.solver.one_fight import Cards, rough_size
from tabletop_tools.lnoe.solver.turns import TURNS
from tabletop_tools.lnoe.standoff import PLANS, Prices, Standoff
from tabletop_tools.lnoe.weapons import Matchup

MAX_SIEGE = 20
MAX_MATCHUPS = 1_000
MAX_SIZE, ALWAYS_TRIED = 5_000_000, 5
MAX_WORTH = 1_000


def _turn(value: object) -> str:
    """`zombie`, but also `zombies`, `Zombie turn` or `hero's`."""
    match = re.fullmatch(r"(hero|zombie)(e?s['’]?|['’]s)?( turn)?", str(value).strip().lower())
    return match[1] if match else lookup(value, TURNS, "turn")


def _one_loadout(value: object) -> str:
    """A list of cards is one loadout here."""
    return "+".join(map(str, to_list(value))) or BARE


def _kills(value: object) -> float:
    try:
        number = float(tidy(str(value)).replace(",", "."))
    except ValueError:
        number = -1
    if not 0 <= number <= MAX_WORTH:
        raise InputError(f"{brief(value)} is not a number of kills. Give 0 to {MAX_WORTH:,}.")
    return number


Loadouts = Annotated[tuple[str, ...], as_list, Field(min_length=1, max_length=40)]
Turn = Annotated[str, BeforeValidator(_turn)]
Health = Annotated[int, whole(1, 10)]


class _WithCards(Model):
    """What both notebooks about cards share."""

    loadouts: Loadouts
    health: Health
    zombies: Annotated[int, whole(1, MAX_SIEGE)]
    turn: Turn = "hero"
    zombie_card: Annotated[str, BeforeValidator(lambda name: name or "none")]
    cards: Annotated[tuple[Card, ...], as_list, Field(max_length=40)]

    @property
    def deck(self) -> dict[str, Card]:
        return card_rules.deck(self.cards)

    @property
    def against(self) -> Card | None:
        return card_rules.zombie_card(self.zombie_card, self.deck)

    @property
    def hands(self) -> list[Loadout]:
        deck = self.deck
        return list(dict.fromkeys(card_rules.loadout(text, deck) for text in self.loadouts))

    @property
    def _all_hands(self) -> list[Loadout]:
        return self.hands

    def _size(self, hand: Loadout) -> float:
        return rough_size(Cards(hand, self.against))

    @model_validator(mode="after")
    def _can_be_held_and_solved(self) -> Self:
        for hand in self._all_hands:
            name = card_rules.name_of(hand)
            if self._size(hand) > MAX_SIZE and len(hand) > ALWAYS_TRIED:
                raise InputError(
                    f"{name} can be played in too many ways to solve. Keep {ALWAYS_TRIED} cards, "
                    "or drop one that adds, re-rolls or adjusts dice."
                )
            if excess := card_rules.too_much(hand):
                warn(f"A hero may not carry {name}: it has {excess}. It is solved anyway.")
        return self

    @model_validator(mode="after")
    def _own_cards_do_something(self) -> Self:
        for (i, first), (j, second) in combinations(enumerate(self.cards, 1), 2):
            if slug(first.name) == slug(second.name):
                warn(
                    f"Your cards {i} ({first.name}) and {j} ({second.name}) have one name. "
                    "Only the later one is used."
                )
        held = {slug(card.name) for hand in self._all_hands for card in hand}
        for card in self.cards:
            if card.kind != "zombie" and slug(card.name) not in held:
                warn(f"Your card {card.name} does nothing, as no loadout holds it.")
        return self


class LnoeWeapons(_WithCards):
    zombie_dice: Annotated[tuple[int, ...], whole_list(1, MAX_DICE)]
    hero_dice: Annotated[tuple[int, ...], whole_list(1, MAX_DICE)]
    objective: Annotated[str, choice("survive", "kill")]

    def matchups(self, zombie_dice: Iterable[int], hero_dice: Iterable[int]) -> list[Matchup]:
        cases, against = product(self.hands, zombie_dice, hero_dice), self.against
        return [Matchup(hand, z, h, self.objective, against, self.turn) for hand, z, h in cases]

    def seconds_to_answer(self) -> float:
        return 2.2e-7 * (20 + self.zombies * self.health) * sum(map(self._size, self.hands))

    def expected_seconds(self) -> float:
        games = len(self.zombie_dice) * len(self.hero_dice) + 12  # against each zombie card too
        return self.seconds_to_answer() + 5e-6 * games * sum(map(self._size, self.hands))

    @model_validator(mode="after")
    def _possible(self) -> Self:
        matchups = self.matchups(self.zombie_dice, self.hero_dice)
        if len(matchups) > MAX_MATCHUPS:
            raise InputError(
                f"loadouts, zombie_dice and hero_dice make {len(matchups):,} fights, "
                f"over the limit of {MAX_MATCHUPS:,}. Shorten a list."
            )
        for card in (card for hand in self.hands for card in hand):
            if card.needs_zombies > self.zombies:
                raise InputError(
                    f"loadouts: {card.name!r} needs {card.needs_zombies} zombies in the space, "
                    f"but zombies is {self.zombies}. Raise it, or drop the card."
                )
        if self.health == 1 and any(card.heals for hand in self.hands for card in hand):
            warn(
                "Healing does nothing here, as a health of 1 is taken to be the hero's full "
                "health. For a wounded hero, use lnoe_standoff."
            )
        return self


class LnoeStandoff(_WithCards):
    loadout: Annotated[str, BeforeValidator(_one_loadout)]
    full_health: Health | None
    wound_worth: Annotated[float, BeforeValidator(_kills)]
    life_worth: Annotated[float, BeforeValidator(_kills)]

    @property
    def hand(self) -> Loadout:
        return card_rules.loadout(self.loadout, self.deck)

    @property
    def _all_hands(self) -> list[Loadout]:
        return list(dict.fromkeys([self.hand, *self.hands]))

    @property
    def prices(self) -> Prices:
        return Prices(self.wound_worth, self.life_worth)

    @property
    def yours(self) -> Standoff:
        full = self.full_health or max(self.health, 2)
        return Standoff(self.hand, self.zombies, full, self.against)

    @property
    def others(self) -> list[Standoff]:
        return [Standoff(hand, zombie_card=self.against) for hand in self.hands]

    def _seconds(self, it: Standoff) -> float:
        """Those who are fended off count apart from those still to fight: hence the square."""
        return 2e-7 * self._size(it.loadout) * (5 + it.zombies) * it.zombies * it.health

    def seconds_to_answer(self) -> float:
        return self._seconds(self.yours)

    def expected_seconds(self) -> float:
        return sum(map(self._seconds, [self.yours, *self.others, *self.others]))

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if self.full_health and self.health > self.full_health:
            raise InputError(
                f"health is {self.health}, but full_health is only {self.full_health}. Raise it."
            )
        for card in self.hand:
            if card.needs_zombies > self.zombies:
                warn(f"{card.name} does nothing, as it needs {card.needs_zombies} zombies.")
        return self


def sieges(
    loadouts: str | Iterable[str],
    zombies: int = 5,
    health: int = 2,
    *,
    turn: str = "hero",
    objective: str = "survive",
    zombie_card: str = "none",
    cards: Iterable[Mapping[str, Any]] = (),
) -> pd.DataFrame:
    """One turn against 1, 2, ... zombies with each loadout, such as `chainsaw+faith`.

    Gives the exact chances to `survive`, to `clear` the space, and of each number of wounds.
    """
    p = LnoeWeapons.parse(locals() | {"hero_dice": 2, "zombie_dice": 1})
    matchups = p.matchups(p.zombie_dice, p.hero_dice)
    return pd.concat([it.siege(p.zombies, p.health) for it in matchups], ignore_index=True)


def stand_or_run(
    loadout: str | Iterable[str] = "bare",
    zombies: int = 1,
    health: int = 2,
    *,
    turn: str = "hero",
    full_health: int | None = None,
    zombie_card: str = "none",
    cards: Iterable[Mapping[str, Any]] = (),
) -> pd.DataFrame:
    """A row for standing to the end, and one for running on open ground.

    Each has the exact chance to `die`, and the mean `kills` and `health_left`.
    """
    p = LnoeStandoff.parse(locals() | {"loadouts": "bare", "wound_worth": 0, "life_worth": 0})
    odds = pd.concat(map(p.yours.odds, PLANS)).set_index("plan")
    case = (odds["zombies"] == p.zombies) & (odds["health"] == p.health) & (odds["turn"] == p.turn)
    return odds.loc[case, ["die", "kills", "health_left"]]
