"""Controls for D&D: a party, and monsters from the bestiary."""

from typing import Any

from tabletop_odds.dnd import budgets, encounter_plots, statblocks
from tabletop_odds.dnd.encounters import solve
from tabletop_odds.dnd.parameters import DndEncounter
from tabletop_odds.dnd.reading import bestiary
from tabletop_odds.dnd.rosters import CLASSIC, JOINERS
from tabletop_odds.inputs.errors import InputError, slug
from tabletop_odds.study.panels import Panel, View, entry, menu, slider
from tabletop_odds.study.text import pct, pct_for

AVERAGE, WORKED, FROM_FILE = "average heroes", "fighter, cleric, rogue, wizard...", "my file"
QUICK = {"budget": 0.1, "error": 0.0125}


def _settings(
    party: str, level: int, size: int, file: str, search: str, monster: str | None, count: int
) -> dict[str, Any]:
    if party == FROM_FILE and not file.strip():
        raise InputError("Type the path of a YAML or CSV party under Party file, and press Enter.")
    parties = {
        AVERAGE: [{"preset": "average", "level": level, "count": size}],
        WORKED: [{"class": name, "level": level} for name in (*CLASSIC, *JOINERS)[:size]],
        FROM_FILE: file.strip(),
    }
    return {"party": parties[party], "monsters": [{"srd": monster or search, "count": count}]}


def _view(p: DndEncounter, **_: Any) -> View:
    fight = solve(p, **QUICK)
    error = f"simulated with seed {p.seed}, standard error {100 * fight.std_error:.1f} points"
    how = error if fight.std_error else "exact"
    answer = (
        f"The party wins {pct_for(fight.std_error)(fight.win_probability)} of the time ({how}), "
        f"and loses {pct(fight.damage_share, 0)} of its hit points: "
        f"{statblocks.rating(fight, p.monsters)} on Dunn's scale. "
        f"{budgets.official(*p.sides, p.edition)} "
        f"{statblocks.defences(p.party, p.monsters)} "
        + statblocks.omissions([*p.party, *p.monsters])
    )
    chart = encounter_plots.bands_reached(fight.bands(), fight.std_error)
    return View(answer, chart, "The chance that the fight plays out as each difficulty.")


def panel() -> Panel:
    controls = {
        "party": menu("Party", [WORKED, AVERAGE, FROM_FILE]),
        "level": slider("Level", 3, 1, 20),
        "size": slider("Heroes", 4, 1, 6),
        "file": entry("Party file", "examples/party.csv"),
        "search": entry("Search", "a name or type, then Enter"),
        "monster": menu("Monster", bestiary.keys()),
        "count": slider("How many", 3, 1, 12),
    }

    def narrow(_change: object) -> None:
        words, found = (
            controls["search"].value,
            list(bestiary.search(controls["search"].value)["srd"]),
        )
        with controls["monster"].hold_trait_notifications():
            controls["monster"].options = found
        controls["monster"].value = slug(words) if slug(words) in found else next(iter(found), None)

    def enable(_change: object = None) -> None:
        controls["level"].disabled = controls["size"].disabled = (
            controls["party"].value == FROM_FILE
        )
        controls["file"].disabled = controls["party"].value != FROM_FILE

    controls["monster"].value = "ogre"
    controls["search"].observe(narrow, "value")
    controls["party"].observe(enable, "value")
    enable()
    return Panel("dnd_encounter", controls, _settings, _view)
