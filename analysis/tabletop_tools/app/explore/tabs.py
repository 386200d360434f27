"""What each tab asks and shows. Every answer is its notebook's own."""

import html
import json
from collections.abc import Iterator
from functools import lru_cache

import pandas as pd
from matplotlib.figure import Figure

from tabletop_odds.dungeon.rules import HEROES
from tabletop_odds.inputs import paths
from tabletop_odds.inputs.errors import InputError, warn
from tabletop_odds.study import saving, text
from tabletop_tools.app import catalogue, report
from tabletop_tools.app.explore.inputs import (
    Entry,
    Field,
    Listing,
    Menu,
    Monsters,
    Party,
)
from tabletop_tools.app.explore.panel import Tab
from tabletop_tools.dnd.model.ground import SPACINGS
from tabletop_tools.dnd.model.lineups import SIDES, TARGETING, TEMPERS
from tabletop_tools.dnd.read.bestiary import EDITIONS
from tabletop_tools.dnd.read.resolve import edition_in
from tabletop_tools.dnd.studies import (
    encounter_answer,
    finder_answer,
    levers,
    plots,
    rounds,
    statblocks,
    tuning,
)
from tabletop_tools.dnd.studies.encounters import DndEncounter, solve
from tabletop_tools.dnd.studies.finder import DndFinder
from tabletop_tools.dungeon import guidance, strategy_answer
from tabletop_tools.dungeon.questions import DungeonStrategy
from tabletop_tools.dungeon.strategy import Search
from tabletop_tools.lnoe import cards, standoff, standoff_answer, weapon_answer, weapons
from tabletop_tools.lnoe import plots as lnoe_plots
from tabletop_tools.lnoe.questions import LnoeStandoff, LnoeWeapons
from tabletop_tools.lnoe.solver.turns import TURNS


def _figure(figure: Figure, alt: str) -> str:
    return report.image(saving.png_as_text(saving.figure_bytes(figure, "png")), alt)


def _table(title: str, table: pd.DataFrame, **formats: text.Format) -> str:
    shown = text.html_table(text.formatted(table, formats))
    return f"<h2>{html.escape(title)}</h2>{shown}" if len(table) else ""


def _warn_of_idle_cards(p: LnoeStandoff | LnoeWeapons) -> None:
    for card in p.cards:
        if card.kind == "zombie" and card != p.against:
            warn(f"To play against your card {card.name}, type its name as the zombie card.")


def _standoff(p: LnoeStandoff) -> Iterator[str]:
    _warn_of_idle_cards(p)
    odds, advice = p.yours.solved(p.prices)
    yield standoff_answer.answer(p, standoff.summary(odds, p.zombies, p.health, p.turn), advice)
    yours = odds[(odds["health"] == p.health) & (odds["turn"] == p.turn)]
    dying = yours.pivot(index="zombies", columns="plan", values="die")[list(standoff.PLANS)]
    yield _table("Your chance to die", dying.reset_index(), rest=text.pct)
    yield _figure(lnoe_plots.risks(yours), "The risks of standing and running, by zombies.")


def _weapons(p: LnoeWeapons) -> Iterator[str]:
    _warn_of_idle_cards(p)
    if p.zombie_dice[1:] or p.hero_dice[1:]:
        warn("This tab plays only each side's first number of dice. The full report has them all.")
    matchups = p.matchups(p.zombie_dice[:1], p.hero_dice[:1])
    sieges = pd.concat([it.siege(p.zombies, p.health) for it in matchups], ignore_index=True)
    yield weapon_answer.answer(p, weapons.ranking(matchups, sieges, p.health))
    fights = weapons.fights(matchups)
    yield _table("One fight", fights[["loadout", "kill", "defend", "wound"]], rest=text.pct)
    chart = lnoe_plots.outcomes(fights, p.turn)
    yield _figure(chart, "The chances to kill, defend and be wounded in one fight.")


def _encounter(p: DndEncounter) -> Iterator[str]:
    fight = solve(p, p.budget, p.std_error)
    yield encounter_answer.answer(p, fight, levers.strongest(p, fight))
    glance = rounds.at_a_glance(p, fight, rounds.damage(rounds.blows(p, fight))).reset_index()
    chance = text.pct_for(fight.std_error, 0)
    yield _table("Who drops", glance, drops=chance, dies=chance, rest="{:,.0f}")
    chart = plots.fates(fight.combatants(), fight.std_error)
    yield _figure(chart, "Each combatant's chance to drop, and mean hit points left.")
    yield _table("Everyone, as they were read", statblocks.summary([*p.party, *p.monsters]))
    yield report.markdown(encounter_answer.method(p, fight))


def _boss(p: DndFinder) -> Iterator[str]:
    tuned = tuning.solve(p.tuning(p.monsters or ()))
    yield finder_answer.tuned(tuned)
    yield _table("What changes", tuned.changes())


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
    if p.plan:
        warn("This tab gives our advice. To time your own plan, save the settings and run them.")
    where, results = _searched(json.dumps(p.in_full() | dict.fromkeys(["gold", "sword", "spells"])))
    yield strategy_answer.right_now(p, where, results) or "No advice: the best plan usually fails."
    yield report.markdown(strategy_answer.SOLO)
    yield _table(
        "The whole route", guidance.orders(where[where["hero"].isin(p.heroes)]), from_gold=text.gp
    )


def _siege() -> dict[str, Field]:
    """What both tabs about zombies ask."""
    theirs = [name for name, card in cards.deck().items() if card.kind == "zombie"]
    return {
        "zombies": Entry("Zombies"),
        "health": Entry("Your health"),
        "turn": Menu("Whose turn", TURNS),
        "zombie_card": Listing("Zombie card", theirs, None, "none"),
    }


def _sides() -> dict[str, Field]:
    """What both tabs about D&D ask."""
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
        "distance": Entry("Feet apart"),
        "room": Entry("Room, as in 30x60", "open"),
        "ceiling": Entry("Ceiling, in feet", "open"),
    }


def _fight() -> dict[str, Field]:
    return _sides() | {
        "targeting": Menu("Targeting", TARGETING),
        "spacing": Menu("Party's spacing", list(SPACINGS)),
        "surprised": Menu("Surprised", ["nobody", *SIDES]),
        "std_error": Entry("Standard error"),
    }


def every_tab() -> list[Tab]:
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
    boss = _sides() | {
        "rounds": Entry("Rounds to last"),
        "wipe": Entry("Chance of a wipe"),
        "hp_left": Entry("Party's hit points"),
        "resources_left": Entry("Its slots and uses"),
    }
    wish = {"monsters": "owlbear", "rounds": 4, "wipe": "5%"}
    dungeon = {
        "heroes": Menu("Class", list(HEROES)),
        "gold": Entry("Gold carried"),
        "sword": Entry("Sword's bonus", "none"),
        "spells": Entry("Wizard's spells left", "all"),
    }
    dnd = Tab("D&D", "dnd_encounter", _fight(), _encounter, fight | {"std_error": "1.25%"})
    searching = DndFinder.model_fields.keys() - tuning.Tuning.model_fields.keys()
    return [
        Tab(
            "Last Night on Earth",
            "lnoe_standoff",
            zombies,
            _standoff,
            {},
            LnoeStandoff.seconds_to_answer,
        ),
        Tab("Its weapons", "lnoe_weapons", arms, _weapons, few, LnoeWeapons.seconds_to_answer),
        dnd,
        Tab("Dungeon!", "dungeon_strategy", dungeon, _strategy, {"heroes": "rogue", "gold": 0}),
        Tab("D&D boss", "dnd_finder", boss, _boss, fight | wish, idle=searching, follows=dnd),
    ]
