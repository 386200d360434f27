"""What each tab asks, and what it shows. Every answer is its notebook's own."""

import html
import json
from collections.abc import Iterator
from functools import lru_cache

import pandas as pd
from matplotlib.figure import Figure

from tabletop_odds.dungeon.rules import HEROES
from tabletop_odds.inputs import paths
from tabletop_odds.inputs.errors import InputError
from tabletop_odds.study import saving, text
from tabletop_tools.app import catalogue, report
from tabletop_tools.app.explore.fields import Entry, Field, Listing, Menu
from tabletop_tools.app.explore.panels import Tab
from tabletop_tools.app.explore.sides import Monsters, Party
from tabletop_tools.dnd.model.areas import SPACINGS
from tabletop_tools.dnd.model.lineups import SIDES, TARGETING, TEMPERS
from tabletop_tools.dnd.read.bestiary import EDITIONS
from tabletop_tools.dnd.studies import doubts, encounter_plots, encounter_prose, statblocks
from tabletop_tools.dnd.studies.encounters import solve
from tabletop_tools.dnd.studies.parameters import DndEncounter, edition_in
from tabletop_tools.dungeon import guidance, strategy_prose
from tabletop_tools.dungeon.parameters import DungeonStrategy
from tabletop_tools.dungeon.search import Search
from tabletop_tools.lnoe import (
    cards,
    standoff,
    standoff_plots,
    standoff_prose,
    weapon_plots,
    weapon_prose,
    weapons,
)
from tabletop_tools.lnoe.parameters import LnoeStandoff, LnoeWeapons
from tabletop_tools.lnoe.solver.turns import TURNS


def _figure(figure: Figure, alt: str) -> str:
    return report.image(saving.png_as_text(saving.figure_bytes(figure, "png")), alt)


def _table(title: str, table: pd.DataFrame, **formats: text.Format) -> str:
    shown = text.html_table(text.formatted(table, formats))
    return f"<h2>{html.escape(title)}</h2>{shown}" if len(table) else ""


def _standoff(p: LnoeStandoff) -> Iterator[str]:
    odds, advice = p.yours.solved(p.prices)
    yield standoff_prose.answer(p, standoff.summary(odds, p.zombies, p.health, p.turn), advice)
    yours = odds[(odds["health"] == p.health) & (odds["turn"] == p.turn)]
    yield _figure(standoff_plots.risks(yours), "The risks of standing and running, by zombies.")


def _weapons(p: LnoeWeapons) -> Iterator[str]:
    matchups = p.matchups(p.zombie_dice[:1], p.hero_dice[:1])
    sieges = pd.concat([it.siege(p.zombies, p.health) for it in matchups], ignore_index=True)
    yield weapon_prose.answer(p, weapons.ranking(matchups, sieges, p.health))
    chart = weapon_plots.outcomes(weapons.fights(matchups), p.turn)
    yield _figure(chart, "The chances to kill, defend and be wounded in one fight.")


def _encounter(p: DndEncounter) -> Iterator[str]:
    fight = solve(p, p.budget, p.std_error)
    others = doubts.assumptions(p, fight), doubts.with_magic_weapons(p, fight)
    yield encounter_prose.answer(p, fight, *others)
    yield "<h2>Who drops</h2>" + report.markdown(encounter_prose.most_at_risk(fight))
    chart = encounter_plots.fates(fight.combatants(), fight.std_error)
    yield _figure(chart, "Each combatant's chance to drop, and mean hit points left.")
    everyone = [*p.party, *p.monsters]
    yield _table("Everyone, as they were read", statblocks.summary(everyone))
    yield _table("Left out", statblocks.left_out(everyone).drop(columns="unused_or_harmless"))


@lru_cache(8)
def _searched(game: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Where to go and how it fares. The tables that `make` wrote serve for the usual game."""
    p, usual = map(catalogue.find("dungeon_strategy").validate, (json.loads(game), {}))
    assert isinstance(p, DungeonStrategy)
    files = [paths.RESULTS / "dungeon_strategy" / f"{it}.csv" for it in ("where_next", "plans")]
    same = all(vars(p)[it] == vars(usual)[it] for it in ("gold_to_win", "monsters", "treasures"))
    if same and all(file.exists() for file in files):
        return pd.read_csv(files[0]), pd.read_csv(files[1])
    hunt = Search(p.world, p.games, p.seed)
    advice = hunt.advice(p.heroes)
    return guidance.where_next(p.world, advice), hunt.compare({it: {} for it in advice}, advice)[0]


def _strategy(p: DungeonStrategy) -> Iterator[str]:
    if p.gold is None:
        raise InputError("Type the gold that you carry, even if it is 0.")
    where, results = _searched(json.dumps(p.in_full() | dict.fromkeys(["gold", "sword", "spells"])))
    yield strategy_prose.right_now(p, where, results) or "No advice: the best plan usually fails."
    yield report.markdown(strategy_prose.SOLO)
    yield _table("The whole route", where[where["hero"].isin(p.heroes)], from_gold=text.gp)


def _siege() -> dict[str, Field]:
    """What both tabs about zombies ask."""
    theirs = [name for name, card in cards.deck().items() if card.kind == "zombie"]
    return {
        "zombies": Entry("Zombies"),
        "health": Entry("Your health"),
        "turn": Menu("Whose turn", TURNS),
        "zombie_card": Menu("Zombie card", ["none", *theirs]),
    }


def _fight() -> dict[str, Field]:
    edition = Menu("Edition", EDITIONS)

    def year() -> int:
        return edition_in({"edition": edition.get()})

    monsters = Monsters(year)
    edition.widget.observe(monsters.narrow, "value")
    return {
        "party": Party(year),
        "monsters": monsters,
        "edition": edition,
        "temper": Menu("Monsters' temper", TEMPERS),
        "targeting": Menu("Targeting", TARGETING),
        "spacing": Menu("Party's spacing", list(SPACINGS)),
        "surprised": Menu("Surprised", ["nobody", *SIDES]),
        "std_error": Entry("Standard error"),
    }


def every() -> list[Tab]:
    held = [name for name, card in cards.deck().items() if card.kind != "zombie"]
    zombies = {"loadout": Listing("You hold", held, "+", cards.BARE), **_siege()}
    arms = {
        "loadouts": Listing("Compare", held, ", "),
        "hero_dice": Entry("Hero dice"),
        "zombie_dice": Entry("Zombie dice"),
        "objective": Menu("Play to", ["survive", "kill"]),
        **_siege(),
    }
    few = {"loadouts": "bare, chainsaw, crowbar", "hero_dice": 2, "zombie_dice": 1, "zombies": 3}
    fight = {"party": "fighter 3, cleric 3, rogue 3, wizard 3", "monsters": "3 ogres"}
    dungeon = {
        "heroes": Menu("Class", list(HEROES)),
        "gold": Entry("Gold carried"),
        "sword": Entry("Sword's bonus", "none"),
        "spells": Entry("Wizard's spells left", "all"),
    }
    return [
        Tab("Zombies", "lnoe_standoff", zombies, _standoff, {}),
        Tab("Weapons", "lnoe_weapons", arms, _weapons, few),
        Tab("D&D", "dnd_encounter", _fight(), _encounter, fight | {"std_error": "1.25%"}),
        Tab("Dungeon!", "dungeon_strategy", dungeon, _strategy, {"heroes": "rogue", "gold": 0}),
    ]
