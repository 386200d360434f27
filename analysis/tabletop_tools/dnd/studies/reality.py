"""Our heroes and their fights, beside what other people have built, simulated and recorded."""

import math
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Annotated, Any

import pandas as pd

from tabletop_odds.dice import mean_and_sd
from tabletop_odds.inputs import paths
from tabletop_odds.inputs.fields import Seed, whole
from tabletop_odds.inputs.files import read_yaml
from tabletop_odds.inputs.models import Model
from tabletop_tools import parallel
from tabletop_tools.dnd.exact import routines
from tabletop_tools.dnd.model.combatants import StatBlock
from tabletop_tools.dnd.model.conditions import CONDITIONS
from tabletop_tools.dnd.model.fields import ABBREVIATIONS, DAMAGE_TYPES, MAX_HP, MAX_LEVEL
from tabletop_tools.dnd.model.lineups import Lineup
from tabletop_tools.dnd.read import names
from tabletop_tools.dnd.read.resolve import hero
from tabletop_tools.dnd.read.rosters import CLASSIC, Roster
from tabletop_tools.dnd.sim import simulation
from tabletop_tools.dnd.studies import difficulty
from tabletop_tools.dnd.studies.difficulty import AS_SURVEYED, SPENT, STYLES, Survey


class DndReality(Model):
    fights: Annotated[int, whole(100, 100_000)]
    seed: Seed


LEVELS = (1, 5, 11, 17)
ROUNDS = 3
"""The length of one of Dunn's fights."""
GAP = 0.25
EXPECTED_LOSS, EXPECTED_WIPES = (0.15, 0.35), 0.03
EXPECTATION = "our expectation"
NEVER_SEEN = 0.01
"""Under this, a chance agrees with a simulator that saw none in 300 fights."""
ORDINARY = {2014: "Medium", 2024: "low"}
COLUMNS = ["check", "source", "subject", "level", "ours", "theirs"]
_TARGET = StatBlock.parse(
    {"name": "Target", "hp": MAX_HP, "ac": 0, "saves": dict.fromkeys(ABBREVIATIONS, -50)}
    | {"condition_immunities": list(CONDITIONS), "attacks": {"hit_chance": 1, "damage": 3}}
)
"""It is dangerous enough to be worth every slot, and it keeps an ally busy for Sneak Attack."""
_ALLY = StatBlock.parse({"name": "Ally", "hp": 20, "ac": 10, "immunities": DAMAGE_TYPES})
"""Dunn's figures have no friends in the way, so no area need avoid this one."""

Row = tuple[str, str, str, int | None, float, float]


def _published(name: str) -> list[dict[Any, Any]]:
    return pd.read_csv(paths.PUBLISHED / f"dnd_{name}.csv", keep_default_na=False).to_dict(
        "records"
    )


def _best_fight(job: tuple[str, int, DndReality]) -> float:
    """Damage a round to one foe that is hit on all but a 1, and fails every save."""
    name, level, p = job
    fighter = hero(name, level, magic_weapon="none")
    order = (_TARGET.name, _ALLY.name, fighter.name)
    lineup = Lineup.parse(
        {"party": [_ALLY, fighter], "monsters": [_TARGET], "order": order, "seed": p.seed}
        | {"targeting": "list order", "distance": 5}
    )
    return simulation.damage_dealt(lineup, ROUNDS, p.fights) / ROUNDS


def beside_dunn(p: DndReality) -> list[Row]:
    simulation.get_ready()
    his = [row for row in _published("classes") if row["level"] in LEVELS]
    dealt = parallel.each(
        _best_fight, [(it["class"], it["level"], p) for it in his], "classes", threads=True
    )
    rows: list[Row] = []
    for it, ours in zip(his, dealt, strict=True):
        who = "Dunn", it["class"], it["level"]
        rows.append(("hit points", *who, hero(*who[1:]).hp, it["hp"]))
        rows.append(("damage", *who, ours, it["best_fight_dpr"]))
    return rows


def _usual_turn(block: StatBlock) -> float:
    return mean_and_sd(routines.damage(routines.routine(block), StatBlock(hp=1, ac=15)))[0]


def beside_the_premades() -> Iterator[Row]:
    """They list no damage, so theirs is that of our class with their scores and their weapon."""
    for it in _published("premades"):
        who = "premades", it["class"], it["level"]
        own = {"scores": {name: it[name] for name in ABBREVIATIONS}, "weapon": it["weapon"] or None}
        ours, theirs = (hero(it["class"], it["level"], 2024, **given) for given in ({}, own))
        yield "hit points", *who, ours.hp, it["hp"]
        yield "damage", *who, _usual_turn(ours), _usual_turn(theirs)


def _ways() -> dict[str, Roster]:
    """The outside figures are for heroes with no magic items."""
    party = Roster.of(CLASSIC).with_no_items()
    return dict.fromkeys([AS_SURVEYED, *STYLES], party) | {SPENT: party._replace(change="spent")}


def shared_fights(p: DndReality) -> pd.DataFrame:
    """The fights that the other simulators played, in each of our ways."""
    sides = sorted({it["monsters"] for it in _published("fights")} - {""})
    staged = pd.DataFrame(
        [
            {
                "edition": 2014,
                "level": 5,
                "key": it["srd"],
                "count": int(it["count"]),
                "monsters": side,
            }
            for side in sides
            for it in [names.entry(side)]
        ]
    )
    ways = _ways()
    return Survey(ways[AS_SURVEYED], [5], [2014], 50 * p.fights, p.seed).play(ways, staged)


def ordinary_fights(p: DndReality) -> pd.DataFrame:
    """The survey's Medium and low fights, in three ways."""
    ways = _ways()
    survey = Survey(ways[AS_SURVEYED], range(1, MAX_LEVEL + 1), list(ORDINARY), p.fights, p.seed)
    staged = difficulty.played_whole(survey.staged())
    ordinary = staged["budget"].isin(ORDINARY.values())
    few = {way: ways[way] for way in (AS_SURVEYED, "random targets", SPENT)}
    return survey.play(few, staged[ordinary])


def means(fights: pd.DataFrame, *by: str) -> pd.DataFrame:
    groups = fights.groupby([*by, "way"], sort=False)
    columns = ["damage_share", "taken_share", "wipe", "rounds"]
    table = groups[columns].mean().reset_index()
    return table.sort_values(list(by), kind="stable", ignore_index=True)


def beside_other_fights(shared: pd.DataFrame, ordinary: pd.DataFrame) -> Iterator[Row]:
    """Where there is a range to meet, `theirs` is the nearest point of it."""
    columns = {"hit points lost": "damage_share", "wipes": "wipe", "rounds": "rounds"}
    ours = shared[shared["way"] == AS_SURVEYED].set_index("monsters").to_dict("index")
    published = _published("fights")
    for it in (it for it in published if it["monsters"]):
        figure = ours[it["monsters"]][columns[it["quantity"]]]
        yield it["quantity"], it["source"], it["monsters"], 5, figure, it["value"]
    recorded = [it["value"] for it in published if it["quantity"] == "rounds"]
    ranges = [
        ("hit points lost", EXPECTATION, *EXPECTED_LOSS),
        ("wipes", EXPECTATION, 0, EXPECTED_WIPES),
        ("rounds", "recorded play", min(recorded), max(recorded)),
    ]
    for it in ordinary[ordinary["way"] == AS_SURVEYED].to_dict("records"):
        for check, source, low, high in ranges:
            figure = it[columns[check]]
            yield check, source, it["budget"], None, figure, min(max(figure, low), high)


def notes() -> dict[tuple[str, str, str, str], str]:
    return {
        (check, source, subject, direction): note
        for check, sources in read_yaml(paths.GAMES / "dnd" / "gaps.yaml").items()
        for some, subjects in sources.items()
        for several, said in subjects.items()
        for source, subject in product(some.split(", "), several.split(", "))
        for direction, note in said.items()
    }


def ledger(rows: Iterable[Row]) -> pd.DataFrame:
    """A gap of over a quarter needs a note, and so does any miss of our own expectation."""
    known, judged = notes(), []
    for check, source, subject, level, ours, theirs in rows:
        gap = round(ours / theirs - 1, 9) if theirs else math.nan
        allowed = 0 if source == EXPECTATION else GAP
        close = abs(gap) <= allowed if theirs else ours < NEVER_SEEN
        note = known.get((check, source, subject, "higher" if ours > theirs else "lower"), "")
        verdict = "close" if close else "explained" if note else "unexplained"
        judged.append(
            (check, source, subject, level, ours, theirs, gap, verdict, note * (not close))
        )
    return pd.DataFrame(judged, columns=[*COLUMNS, "gap", "verdict", "note"]).astype(
        {"level": "Int64"}
    )


def reality_check(fights: int = 200, seed: int = 1) -> pd.DataFrame:
    """Our heroes and fights beside other people's figures, with a `verdict` on each gap."""
    p = DndReality.parse({"fights": fights, "seed": seed})
    shared = means(shared_fights(p), "monsters")
    ordinary = means(ordinary_fights(p), "edition", "budget")
    classes = [*beside_dunn(p), *beside_the_premades()]
    return ledger([*classes, *beside_other_fights(shared, ordinary)])
