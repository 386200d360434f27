"""What the cards say exactly about spells, swords and second tries."""

import math
from collections.abc import Iterable, Sequence
from statistics import fmean

import numpy as np
import pandas as pd

from tabletop_odds.dungeon import levels
from tabletop_odds.dungeon.rules import DROP_CHANCE, SPELLS, STRIKE_BACK, turns_to_beat
from tabletop_tools.dungeon.engine.board import GREAT_HALL, MOVE
from tabletop_tools.dungeon.engine.world import World
from tabletop_tools.dungeon.plans.ascent import advice_for


def _values(world: World, hero: str, attack: str, bonus: int = 0) -> pd.DataFrame:
    """The paper's table for one way of attacking, carrying half the gold to win."""
    averages = levels.card_averages(world.decks, [attack], bonus).assign(hero=hero)
    return levels.values(averages, {hero: world.gold_to_win[hero] / 2})


def wizard(world: World) -> pd.DataFrame:
    """A spell that misses draws no strike back, so it loses nothing but itself."""
    tables = [_values(world, "wizard", "wizard").assign(attack="hand weapon")]
    for spell in SPELLS:
        table = _values(world, "wizard", spell)
        tables.append(
            table.assign(attack=spell, expected_loss=0.0, net_value=table["expected_take"])
        )
    columns = [
        "attack",
        "level",
        "treasure_value",
        "success",
        "expected_take",
        "expected_loss",
        "net_value",
    ]
    return pd.concat(tables, ignore_index=True)[columns]


def spell_to_bring(table: pd.DataFrame) -> pd.DataFrame:
    success = table.pivot(index="level", columns="attack", values="success").round(12)
    spells = success[list(SPELLS)]
    bring = spells.idxmax(axis=1).where(spells.nunique(axis=1) > 1, "either")
    return success[["hand weapon", *SPELLS]].assign(bring=bring).reset_index()


def swords(world: World, heroes: Iterable[str]) -> pd.DataFrame:
    """Each class's best level with no sword, a +1 and a +2. A wizard can use none."""
    rows = []
    for hero in heroes:
        for bonus in range(1 if hero == "wizard" else 3):
            best = levels.best(_values(world, hero, hero, bonus)).iloc[0]
            rows.append(
                (hero, bonus, best["best_level"], best["net_value"], best["levels_that_pay"])
            )
    return pd.DataFrame(
        rows, columns=["hero", "sword", "best_level", "net_value", "levels_that_pay"]
    )


def persistence(world: World, heroes: Iterable[str]) -> pd.DataFrame:
    """The chance to win each try by hand, given that the same monster won every try before."""
    printed = levels.paper_averages().set_index(["hero", "level"])["success"]
    rows = []
    for hero in heroes:
        for level, (monsters, _) in world.cards.items():
            wins = np.array([card.chance(hero) for card in monsters])
            weights = [(1 - wins) ** losses for losses in range(3)]
            tries = [np.average(wins, weights=w) if w.any() else math.nan for w in weights]
            paper = math.nan if world.decks.custom else printed.get((hero, level), math.nan)
            rows.append((hero, level, *tries, paper))
    return pd.DataFrame(
        rows, columns=["hero", "level", "first_try", "second_try", "third_try", "paper"]
    )


def _stakes(world: World, hero: str, level: int) -> dict[str, float]:
    """What may have been dropped, carrying half the gold to win."""
    carried = world.gold_to_win[hero] / 2
    card = min(carried, world.usual_gold[level])
    return dict(zip(DROP_CHANCE, (0, card, carried / 2, carried), strict=True))


def _walks(world: World, hero: str, level: int) -> tuple[float, float]:
    """The mean moves to one of a level's rooms: from the Great Hall, and from the nearest other."""
    cost = world.routes(hero).cost
    rooms = [room for room in world.board.rooms if world.board.level[room] == level]
    nearest = (min(cost[room, other] for other in rooms if other != room) for room in rooms)
    return fmean(cost[GREAT_HALL, rooms]) / MOVE, fmean(nearest) / MOVE


def _gold_per_turn(world: World, hero: str, level: int, least: Sequence[int]) -> float:
    """Looting one level by hand for ever, and going back by the rule."""
    monsters, treasures = world.cards[level]
    value, (from_hall, onward) = fmean(card.gp for card in treasures), _walks(world, hero, level)
    hurt = next(blow.chance for blow in STRIKE_BACK if blow.name == "hurt")
    delay = hurt + (DROP_CHANCE["half"] + DROP_CHANCE["all"]) * from_hall
    gold = turns = 0.0
    for card in monsters:
        win, needs = card.chance(hero), card.needs(hero)
        gold += win * value
        turns += onward + 1.5 * (card.kind == "cage") + (1 - win) * delay
        for dropped, stake in _stakes(world, hero, level).items():
            chance = (1 - win) * DROP_CHANCE[dropped]
            if win and world.usual_gold[level] + stake >= least[needs]:
                gold, turns = gold + chance * value, turns + chance * turns_to_beat(needs, delay)
            else:
                gold -= chance * stake
    return max(0, gold / turns)


def go_back(world: World, heroes: Iterable[str]) -> pd.DataFrame:
    """The advice's rule, level by level: the hardest monster that is worth going back for."""
    rows = []
    for hero in heroes:
        least = advice_for(world, hero).least
        for level, usual in world.usual_gold.items():
            hardest = [
                max((n for n in range(2, 13) if usual + stake >= least[n]), default=0)
                for stake in _stakes(world, hero, level).values()
            ]
            rows.append((hero, level, _gold_per_turn(world, hero, level, least), *hardest))
    drops = [f"dropped_{name}".replace(" ", "_") for name in DROP_CHANCE]
    return pd.DataFrame(rows, columns=["hero", "level", "gold_per_turn", *drops])
