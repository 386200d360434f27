"""Standing and running, as the book's look-up page shows them."""

from typing import Any

from tabletop_odds.study.text import paragraphs, pct
from tabletop_tools.app.sheet import Tables
from tabletop_tools.lnoe import standoff_prose as prose
from tabletop_tools.lnoe.cards import loadout
from tabletop_tools.lnoe.parameters import LnoeStandoff
from tabletop_tools.lnoe.standoff import CASE, TABLE_HEALTH

NOTEBOOK = "lnoe_standoff"


def data(table: Tables, p: LnoeStandoff) -> dict[str, Any]:
    advice = table("lnoe_standoff/advice").query("caution == 1")
    odds = table("lnoe_standoff/odds").merge(advice)
    cases = {}
    for case, rows in odds.groupby([*CASE, "turn"]):
        first = rows.iloc[0]
        way = prose.way(loadout(first["loadout"], p.deck), first["advice"]).replace("*", "")
        when = "" if first["turn"] == "hero" else "if nothing has changed by your turn, "
        cases["|".join(map(str, case))] = {
            "advice": f"{when}{way}.".capitalize(),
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
        cards, no more arrive, and nobody draws one. To live, it is always best to run: the advice
        also counts kills, and supposes that {prose.worth(p)}. Those prices are ours."""
    return {
        "loadouts": odds["loadout"].unique().tolist(),
        "zombies": odds["zombies"].unique().tolist(),
        "healths": list(range(1, TABLE_HEALTH + 1)),
        "turns": odds["turn"].unique().tolist(),
        "cases": cases,
        "assumptions": paragraphs(assumptions),
    }
