"""A page for each game that looks answers up in its tables. Each is a single file."""

import html
from collections.abc import Callable, Hashable, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import jinja2
import pandas as pd

from tabletop_odds.dungeon.rules import HEROES
from tabletop_odds.study.text import gp, paragraphs, pct
from tabletop_tools.app import catalogue
from tabletop_tools.app.cards import table
from tabletop_tools.dnd.read import bestiary
from tabletop_tools.dnd.studies import atlas
from tabletop_tools.dnd.studies.atlas import DndAtlas
from tabletop_tools.dnd.studies.difficulty_answer import assumptions
from tabletop_tools.dungeon import guidance, strategy_answer
from tabletop_tools.dungeon.engine.records import FEW_SPELLS, GEARS
from tabletop_tools.dungeon.plans.plans import ALL_SPELLS
from tabletop_tools.dungeon.questions import DungeonStrategy
from tabletop_tools.lnoe import standoff_answer
from tabletop_tools.lnoe.cards import loadout
from tabletop_tools.lnoe.questions import LnoeStandoff
from tabletop_tools.lnoe.solver.turns import TURNS
from tabletop_tools.lnoe.standoff import CASE, TABLE_HEALTH
from tabletop_tools.lnoe.weapons import Matchup


def _one_fight(name: str, p: LnoeStandoff) -> dict[str, str]:
    """The article's question, on either turn."""
    said = {}
    for turn in TURNS:
        fight = Matchup(loadout(name, p.deck), 1, 2, "survive", None, turn).chances()
        wound, kill = pct(fight["wound"]), pct(fight["kill"])
        said[turn] = f"In a single fight, you take a wound {wound} of the time, and kill {kill}."
    return said


def _lnoe(p: LnoeStandoff) -> dict[str, Any]:
    advice = table("lnoe_standoff/advice").query("caution == 1")
    odds = table("lnoe_standoff/odds").merge(advice)
    cases = {}
    for case, rows in odds.groupby([*CASE, "turn"]):
        first = rows.iloc[0]
        way = standoff_answer.way(loadout(first["loadout"], p.deck), first["advice"]).replace(
            "*", ""
        )
        when = "" if first["turn"] == "hero" else "if nothing has changed by your turn, "
        cases["|".join(map(str, case))] = {
            "advice": f"{when}{way}.".capitalize(),
            "risk": standoff_answer.risk(first),
            "plans": [
                [
                    it["plan"].title(),
                    pct(it["die"]),
                    f"{it['kills']:.1f}",
                    f"{it['health_left']:.1f}",
                ]
                for it in rows.to_dict("records")
            ],
        }
    assumptions = f"""The chances are exact, for a lone hero on open ground. The zombies hold no
        cards, no more arrive, and nobody draws one. If all you want is to live, run. But the
        heroes win by killing, so our advice supposes that {standoff_answer.worth(p)}."""
    return {
        "loadouts": odds["loadout"].unique().tolist(),
        "zombies": odds["zombies"].unique().tolist(),
        "healths": list(range(1, TABLE_HEALTH + 1)),
        "turns": odds["turn"].unique().tolist(),
        "cases": cases,
        "fights": {name: _one_fight(name, p) for name in odds["loadout"].unique()},
        "assumptions": paragraphs(assumptions),
    }


def _notes(monster: Mapping[Hashable, Any]) -> str:
    notes = [f"This monster has challenge rating {monster['challenge']}, for {monster['xp']:,} XP."]
    if monster["resists_plain_weapons"]:
        notes.append("It resists plain weapons, and these heroes have magic ones from level 5.")
    if monster["left_out"]:
        notes.append(f"It may be harder than this, as we leave out: {monster['left_out']}.")
    if monster["simplified"]:
        notes.append(f"We simplify: {monster['simplified']}.")
    return " ".join(notes)


def _dnd(p: DndAtlas) -> dict[str, Any]:
    """A monster's `odds` are whole percentages, by level and then by number."""
    fights = table("dnd_atlas/atlas").sort_values(["level", "count"])
    shape = len(p.levels), len(atlas.COUNTS), -1
    odds = {
        page: (100 * rows[atlas.CHANCES].to_numpy()).round().astype(int).reshape(shape).tolist()
        for page, rows in fights.groupby(["edition", "monster"])
    }
    monsters: dict[int, list[dict[str, Any]]] = {year: [] for year in p.edition}
    for it in table("dnd_atlas/monsters").fillna("").to_dict("records"):
        year, key = it["edition"], it["monster"]
        monsters[year].append(
            {"name": it["name"], "key": key, "notes": _notes(it), "odds": odds[year, key]}
        )
    error = f"""Each chance is simulated from seed {p.seed}, with a standard error of up to
        {100 * fights["std_error"].max():.1f} points, unless a similar fight shows that it is
        all but certain. We have not checked these chances against real tables."""
    return {
        "monsters": monsters,
        "endings": bestiary.ENDINGS,
        "named": {
            year: {" ".join(stems): key for stems, key in bestiary.by_stems(year).items()}
            for year in p.edition
        },
        "levels": p.levels,
        "counts": list(atlas.COUNTS),
        "percent": ["<5%"] * 5 + [f"{n}%" for n in range(5, 96)] + [">95%"] * 5,
        "party": [hero["class"] for hero in p.party or ()],
        "assumptions": html.unescape(paragraphs(f"{assumptions(p)} {error}")),
    }


def _hero(hero: str, where: pd.DataFrame, worth: pd.DataFrame) -> dict[str, Any]:
    """A gear's `value` is one that the notebook's `parameter` would take for it."""
    wizard = hero == "wizard"
    gears = [
        {
            "words": guidance.holding(hero, gear),
            "value": value,
            "steps": guidance.steps(where, hero, gear),
        }
        for gear, value in enumerate((0, FEW_SPELLS, ALL_SPELLS) if wizard else range(GEARS))
    ]
    by_number = guidance.by_number(worth).set_index("hero").T[hero]
    return {
        "parameter": "spells" if wizard else "sword",
        "usual": guidance.gear(hero, None, None),
        "gears": gears,
        "goBack": [[str(needs).removeprefix("needs "), gold] for needs, gold in by_number.items()],
    }


def _dungeon(p: DungeonStrategy) -> dict[str, Any]:
    where, worth = table("dungeon_strategy/where_next"), table("dungeon_strategy/worth_going_back")
    fair = table("dungeon_handicaps/handicaps")
    handicaps = {
        seats: [
            [
                it["hero"],
                gp(it["gold_to_win"]),
                pct(it["win_rate"], 0),
                pct(it["without_handicap"], 0),
            ]
            for it in rows.to_dict("records")
        ]
        for seats, rows in fair.groupby("table", sort=False)
    }
    races: dict[str, dict[str, Any]] = {}
    for it in fair.to_dict("records"):
        races.setdefault(it["table"], {})[it["hero"]] = {
            "fair": [it["gold_to_win"], it["route"]],
            "rulebook": [p.world.gold_to_win[it["hero"]], it["route_without_handicap"]],
        }
    assumptions = f"""{strategy_answer.SOLO} It is for the rulebook's gold to win.
        At a table, the levels are those that a seat playing to win loots in most of its games.
        The fair targets are for players who each do their best to win, and the chances have
        standard errors of up to {100 * fair["std_error"].max():.1f} points (seed {p.seed}). The
        cards and board are a fan's transcription of the 2012 and 2014 editions."""
    counting = strategy_answer.go_back(table("dungeon_strategy/usual_treasure"))
    return {
        "heroes": {hero: _hero(hero, where, worth) for hero in p.heroes},
        "counting": f"Subtract your sword's bonus, or use your best spell. {counting}",
        "handicaps": handicaps,
        "races": races,
        "assumptions": paragraphs(assumptions),
    }


_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")), autoescape=True
)
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


_PAGES: dict[str, tuple[str, Callable[[Any], dict[str, Any]]]] = {
    "lnoe": ("lnoe_standoff", _lnoe),
    "dnd": ("dnd_atlas", _dnd),
    "dungeon": ("dungeon_strategy", _dungeon),
}


def subjects() -> list[tuple[str, str]]:
    """The name of whatever can be looked up, and a link to its answer. Short names come first."""
    monsters = table("dnd_atlas/monsters").drop_duplicates("name")[["name", "edition"]]
    asked = [
        *(("dnd", it, {"edition": year, "monster": it}) for it, year in monsters.to_numpy()),
        *(("lnoe", it, {"loadout": it}) for it in table("lnoe_standoff/odds")["loadout"].unique()),
        *(("dungeon", it, {"hero": it}) for it in HEROES),
    ]
    links = [(name, f"lookup_{game}.html#{urlencode(choices)}") for game, name, choices in asked]
    return sorted(links, key=lambda it: len(it[0]))


def page(game: str) -> str:
    name, shape = _PAGES[game]
    data = shape(catalogue.find(name).validate({}))
    return _TEMPLATES.get_template(f"{game}.html").render(game=game, notebook=name, data=data)
