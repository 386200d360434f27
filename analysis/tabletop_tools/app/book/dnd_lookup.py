"""The atlas, as the book's look-up page shows it."""

import html
from collections.abc import Hashable, Mapping
from typing import Any

from tabletop_odds.study.text import estimate, paragraphs
from tabletop_tools.app.sheet import Tables
from tabletop_tools.dnd.studies import atlas
from tabletop_tools.dnd.studies.difficulty_prose import assumptions
from tabletop_tools.dnd.studies.parameters import DndAtlas

NOTEBOOK = "dnd_atlas"


def _notes(monster: Mapping[Hashable, Any]) -> str:
    notes = [f"Challenge {monster['challenge']}, {monster['xp']:,} XP each."]
    if monster["resists_plain_weapons"]:
        notes.append("It resists plain weapons, and these heroes have magic ones from level 5.")
    if monster["left_out"]:
        notes.append(f"It may be harder than this, as we leave out: {monster['left_out']}.")
    if monster["simplified"]:
        notes.append(f"Simplified: {monster['simplified']}.")
    return " ".join(notes)


def data(table: Tables, p: DndAtlas) -> dict[str, Any]:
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
        {100 * fights["std_error"].max():.1f} points, or settled by a neighbouring fight that is
        all but certain. None is calibrated on real tables."""
    return {
        "monsters": monsters,
        "levels": p.levels,
        "counts": list(atlas.COUNTS),
        "percent": [estimate(n / 100, 0) for n in range(101)],
        "party": [hero["class"] for hero in p.party or ()],
        "assumptions": html.unescape(paragraphs(f"{assumptions(p)} {error}")),
    }
