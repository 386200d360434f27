"""Each class's advice as a player would read it: where to go next, and when to go back."""

from collections.abc import Mapping
from itertools import groupby

import pandas as pd

from tabletop_odds.dungeon.rules import SPELLS
from tabletop_odds.study.text import gp
from tabletop_tools.dungeon.engine.board import World
from tabletop_tools.dungeon.engine.records import BANDS, FEW_SPELLS, GEARS
from tabletop_tools.dungeon.plans.plans import ALL_SPELLS, EASY, NEVER, Advice, route_in_words

ANYTHING, HOME, ANY_LEVEL = "anything", "home to win", "any level homewards"
_HOLDINGS = {
    (0,): ("no sword", "no spells left"),
    (1,): ("a +1 sword", f"1 to {FEW_SPELLS} spells"),
    (2,): ("a +2 sword", f"over {FEW_SPELLS} spells"),
    (0, 1): ("no +2 sword", f"up to {FEW_SPELLS} spells"),
    (1, 2): ("a sword", "spells in hand"),
    (0, 1, 2): (ANYTHING, ANYTHING),
}


def _destination(advice: Advice, gear: int, band: int) -> str:
    """The last stretch counts as one more band."""
    if not gear and (spells := advice.rest[min(band, BANDS - 1)]):
        return (
            f"rest at home for {'a full set' if spells == ALL_SPELLS else f'just {spells} spells'}"
        )
    if band == BANDS:
        return ANY_LEVEL
    heading = advice.headings[gear][band]
    return route_in_words(heading.stages) + " homewards" * heading.homeward


def where_next(world: World, advice: Mapping[str, Advice]) -> pd.DataFrame:
    """A row for each point at which the advice changes."""
    rows = []
    for hero, ours in advice.items():
        target = world.gold_to_win[hero]
        starts = [-(-target * band // BANDS) for band in range(BANDS)]
        starts += [target - ours.last_stretch] * bool(ours.last_stretch) + [target + ours.spare]
        by_gear = [
            [*(_destination(ours, gear, band) for band in range(len(starts) - 1)), HOME]
            for gear in range(GEARS)
        ]
        for places, gears in groupby(range(GEARS), by_gear.__getitem__):
            holding = _HOLDINGS[tuple(gears)][hero == "wizard"]
            for place, steps in groupby(
                dict(zip(starts, places, strict=True)).items(), lambda s: s[1]
            ):
                rows.append((hero, holding, next(steps)[0], place))
    return pd.DataFrame(rows, columns=["hero", "holding", "from_gold", "go_to"])


def in_words(where: pd.DataFrame) -> dict[str, str]:
    """Each class's rows of `where_next`, in sentences."""
    said = {}
    for hero, rows in where.groupby("hero", sort=False):
        sentences = []
        for holding, steps in rows[rows["go_to"] != HOME].groupby("holding", sort=False):
            first, *later = steps[["from_gold", "go_to"]].to_numpy()
            changes = (f"once you have {gp(gold)}, {_briefly(place)}" for gold, place in later)
            way = "; ".join([_briefly(first[1]), *changes])
            way = way if holding == ANYTHING else f"with {holding}, {way}"
            sentences.append(f"{way[0].upper()}{way[1:]}.")
        said[str(hero)] = " ".join([*sentences, f"Head home at {gp(rows['from_gold'].max())}."])
    return said


def _briefly(place: str) -> str:
    if place.startswith("rest"):
        return place + " of spells" * place.endswith("set")
    return "loot " + place.replace(" homewards", ", working your way towards home")


def orders(where: pd.DataFrame) -> pd.DataFrame:
    """`where_next`, with each place as a whole instruction."""
    return where.assign(what_to_do=where["go_to"].map(_as_an_order)).drop(columns="go_to")


def gear(hero: str, sword: int | None, spells: int | None) -> int:
    """Which of the three cases this is. Unless it is said, a hero has what they set out with."""
    if hero != "wizard":
        return sword or 0
    return GEARS - 1 if spells is None else (spells > 0) + (spells > FEW_SPELLS)


def holding(hero: str, gear: int) -> str:
    return _HOLDINGS[gear,][hero == "wizard"]


def _as_an_order(place: str) -> str:
    if place == HOME:
        return "Head home: you have enough to win."
    if place.startswith("rest"):
        return f"{_briefly(place).capitalize()}."
    if place.endswith(" homewards"):
        levels = place.removesuffix(" homewards")
        return f"Take the room on {levels} that is least out of your way to the Great Hall."
    return f"Take the nearest room on {place}."


def steps(where: pd.DataFrame, hero: str, gear: int) -> list[tuple[int, str]]:
    """From `where_next`: what to do, and the gold from which it holds."""
    names = [both[hero == "wizard"] for gears, both in _HOLDINGS.items() if gear in gears]
    rows = where[(where["hero"] == hero) & where["holding"].isin(names)]
    return [(int(gold), _as_an_order(place)) for gold, place in rows[["from_gold", "go_to"]].values]


def spellbook(world: World, advice: Advice) -> str:
    spell = world.spell_for(advice.headings[-1][0].stages[0])
    other = next(name for name in SPELLS if name != spell)
    share = "two thirds" if advice.thirds == 2 else "as many as you can"
    teleport = "one teleport" if advice.teleports else "no teleport"
    return (
        f"Of your spells, make {share} {spell} and the rest {other}, with {teleport}. "
        "Until you have your gold, spend none on a monster that is only in the way."
    )


def worth_going_back(world: World, advice: Mapping[str, Advice]) -> pd.DataFrame:
    """The least gold worth going back for, by the number needed: 0 for always, blank for never.

    It is always worth it if an ordinary treasure is enough wherever a monster is that hard.
    """
    rows = []
    for hero, ours in advice.items():
        for needs in range(EASY + 1, 13):
            levels = [
                level
                for level, (monsters, _) in world.cards.items()
                if any(card.kind == "monster" and card.needs(hero) >= needs for card in monsters)
            ]
            least = ours.least[needs]
            always = least != NEVER and all(world.usual_gold[level] >= least for level in levels)
            rows.append((hero, needs, 0 if always else None if least == NEVER else least))
    return pd.DataFrame(rows, columns=["hero", "needs", "least_gold"]).astype(
        {"least_gold": "Int64"}
    )


def by_number(worth: pd.DataFrame) -> pd.DataFrame:
    """`worth_going_back`, with a row for each class and a column for each number."""
    words = [
        "never" if pd.isna(n) else f"from {gp(n)}" if n else "always" for n in worth["least_gold"]
    ]
    grid = worth.assign(words=words).pivot(index="hero", columns="needs", values="words")
    grid = grid.reindex(pd.Index(worth["hero"].unique(), name="hero")).add_prefix("needs ")
    grid.insert(0, f"needs {EASY} or less", "always")
    return grid.reset_index()


def usual_treasure(world: World) -> pd.DataFrame:
    return pd.DataFrame(world.usual_gold.items(), columns=["level", "gold"])
