"""The paper's measure of a level: the gold that one attempt at one room is worth."""

from collections.abc import Iterable, Mapping
from statistics import fmean
from typing import Annotated

import pandas as pd
from pydantic import BeforeValidator

from tabletop_odds.dungeon.cards import Decks, to_gold
from tabletop_odds.dungeon.rules import DROP_CHANCE, HEROES, PAPER_HEROES
from tabletop_odds.inputs.errors import by_meaning, lookup
from tabletop_odds.inputs.fields import Chance, choice, structured
from tabletop_odds.inputs.words import listing
from tabletop_odds.study import claims
from tabletop_odds.study.text import gp, paragraphs

_AVERAGES = ["hero", "level", "treasure_value", "success"]


def card_averages(
    decks: Decks, heroes: Iterable[str] = PAPER_HEROES, sword: int = 0
) -> pd.DataFrame:
    """Mean treasure and mean chance to win, from the cards. A trap counts as a win."""
    levels = decks.levels()
    rows = [
        (
            hero,
            level,
            fmean(c.gp for c in treasures),
            fmean(c.chance(hero, sword) for c in monsters),
        )
        for hero in heroes
        for level, (monsters, treasures) in levels.items()
    ]
    return pd.DataFrame(rows, columns=_AVERAGES)


def paper_averages() -> pd.DataFrame:
    """The same averages as the paper prints them."""
    printed = claims.published("dungeon").set_index("claim")["published"]

    def value(hero: str, level: int, name: str) -> float:
        return float(claims.printed_value(printed[f"{hero} level {level}: {name}"]))

    rows = [
        (hero, level, value(hero, level, "treasure_value"), value(hero, level, "success"))
        for hero in PAPER_HEROES
        for level in range(1, 7)
    ]
    return pd.DataFrame(rows, columns=_AVERAGES)


def expected_drop(card: float, half: float, everything: float, as_printed: bool = False) -> float:
    """The gold dropped in one strike back, given what each kind of drop would cost.

    Nobody drops more than they carry, except in the paper's formula `as_printed`.
    """
    return (
        DROP_CHANCE["one card"] * (card if as_printed else min(card, everything))
        + DROP_CHANCE["half"] * half
        + DROP_CHANCE["all"] * everything
    )


def values(
    averages: pd.DataFrame, carried: Mapping[str, float], as_printed: bool = False
) -> pd.DataFrame:
    """Take, loss and net value for heroes who carry this much gold, as in Tables 4 to 6."""
    rows = []
    for hero, level, value, success in averages[_AVERAGES].to_numpy():
        take = success * value
        loss = (1 - success) * expected_drop(value, carried[hero] / 2, carried[hero], as_printed)
        rows.append((hero, level, value, success, 1 - success, take, loss, take - loss))
    return pd.DataFrame(
        rows, columns=[*_AVERAGES, "failure", "expected_take", "expected_loss", "net_value"]
    )


def best(table: pd.DataFrame) -> pd.DataFrame:
    """Each class's best level and the levels that pay, beside the rulebook's suggestion."""
    rows = []
    for hero, levels in table.groupby("hero", sort=False):
        net = levels.set_index("level")["net_value"]
        paying, suggested = list(net.index[net > 0]), HEROES[str(hero)].suggested_levels
        losing = [level for level in suggested if level in net.index and level not in paying]
        lists = (", ".join(map(str, group)) or "none" for group in (paying, suggested, losing))
        rows.append((hero, net.idxmax(), net.max(), *lists))
    names = ["levels_that_pay", "suggested", "suggested_but_losing"]
    return pd.DataFrame(rows, columns=["hero", "best_level", "net_value", *names])


def persistence(
    table: pd.DataFrame, carried: Mapping[str, float], whole_gp: bool = False
) -> pd.DataFrame:
    """The paper's second try at a room, after each kind of drop, on the first level that loses.

    If every level pays, it is the deepest. A dropped card is worth the mean of the levels above.
    `whole_gp` rounds it, and the gold at risk, as the paper does.
    """
    rows = []
    for hero, levels in table.groupby("hero", sort=False):
        losing = levels[levels["net_value"] <= 0]
        room = losing.iloc[0] if len(losing) else levels.iloc[-1]
        above = levels["treasure_value"][levels["level"] < room["level"]]
        gold = carried[str(hero)]
        card = min(gold, above.mean() if len(above) else room["treasure_value"])
        card = round(card) if whole_gp else card
        cases = {
            "nothing": (0, expected_drop(room["treasure_value"], gold / 2, gold)),
            "one card": (card, expected_drop(card, max(0, gold / 2 - card), gold - card)),
            "half": (gold / 2, expected_drop(card, gold / 4, gold / 2)),
            "all": (gold, 0),
        }
        for dropped, (left, at_risk) in cases.items():
            value = room["treasure_value"] + left
            at_risk = round(at_risk) if whole_gp else at_risk
            take, loss = room["success"] * value, room["failure"] * at_risk
            rows.append(
                (hero, room["level"], dropped, DROP_CHANCE[dropped], value, take, loss, take - loss)
            )
    names = ["room_value", "expected_take", "expected_loss", "net_value"]
    return pd.DataFrame(rows, columns=["hero", "level", "dropped", "chance", *names])


def by_class(value: object, where: str) -> dict[str, object]:
    """One value for every class, or a value for some."""
    value = structured(value)
    if not isinstance(value, Mapping):
        return {} if value is None else dict.fromkeys(HEROES, value)
    return by_meaning(value.items(), lambda name: lookup(name, HEROES, "class"), where)


def gold_targets(value: object) -> dict[str, int]:
    given = {hero: to_gold(gold, 1) for hero, gold in by_class(value, "gold_to_win").items()}
    return {name: hero.gold_to_win for name, hero in HEROES.items()} | given


GoldToWin = Annotated[dict[str, int], BeforeValidator(gold_targets)]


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
    def as_published(self) -> bool:
        """Whether the decks and the gold carried are the paper's."""
        same = all(self.carried[hero] == HEROES[hero].gold_to_win / 2 for hero in PAPER_HEROES)
        return same and not self.custom

    @property
    def as_printed(self) -> bool:
        """Whether these are the paper's own tables, from its printed averages."""
        return self.as_published and not self.from_cards


def answer(p: DungeonLevels, best: pd.DataFrame) -> str:
    picks = [
        f"**level {row['best_level']}** for the {row['hero']} ({gp(row['net_value'])})"
        for row in best.to_dict("records")
    ]
    losers = best["hero"][best["net_value"] <= 0]
    none_pay = f"No level pays for the {listing(losers)}, so that is only where it loses least."
    source = "the paper's printed averages"
    if p.from_cards:
        source = "your decks" if p.custom else "the real cards"
    return paragraphs(
        f"""Carrying {100 * p.gold_fraction:g}% of the gold to win, one try at a room is worth most
        on {listing(picks)}. {none_pay if len(losers) else ""}""",
        f"""That is by {source}. It counts gold won and dropped, and leaves out walking, lost turns,
        magic swords and the wizard.""",
    )


Gold = int | Mapping[str, int] | None


def room_values(
    gold_fraction: float | str = 0.5,
    *,
    gold_to_win: Gold = None,
    monsters: object = None,
    treasures: object = None,
) -> pd.DataFrame:
    """What one try at a room is worth, by class and level, with this share of the gold to win.

    It is exact, from the cards, and leaves out walking, swords and the wizard.
    """
    p = DungeonLevels.parse(locals() | {"source": "cards"})
    return values(card_averages(p), p.carried)
