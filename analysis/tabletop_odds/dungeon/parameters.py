"""What the Dungeon! notebooks accept."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import BeforeValidator

from tabletop_odds.dungeon.cards import Decks, to_gold
from tabletop_odds.dungeon.rules import HEROES
from tabletop_odds.study.errors import lookup
from tabletop_odds.study.fields import Chance, choice, structured


def _targets(value: object) -> dict[str, int]:
    """One number for every class, or a number for some; the rest keep the rulebook's."""
    value = structured(value)
    if not isinstance(value, Mapping):
        value = {} if value is None else dict.fromkeys(HEROES, value)
    given = {lookup(name, HEROES, "class"): to_gold(gold, 1) for name, gold in value.items()}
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
