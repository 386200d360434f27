"""The D&D card."""

import pandas as pd
from matplotlib.figure import Figure

from tabletop_tools.app.sheet import Sheet, Tables
from tabletop_tools.dnd.model import budgets
from tabletop_tools.dnd.model.budgets import RATINGS
from tabletop_tools.dnd.studies import guide


def _xp(table: Tables) -> pd.DataFrame:
    """Each edition's ratings, followed by our line. A space keeps 2024's headings apart."""
    official, lines = table("dnd_difficulty/official"), table("dnd_atlas/lines")
    shown = official[["level"]]
    for year, names in RATINGS.items():
        ours = lines[lines["edition"] == year][["level", "wipe_in_10"]]
        ours = ours.rename(columns={"wipe_in_10": "wipe*" + " " * (year == 2024)})
        shown = shown.merge(official[["level", *names]]).merge(ours)
    return shown


def draw(table: Tables) -> Figure:
    sheet = Sheet("D&D 5e: how dangerous is this fight?")
    sheet.paragraph(
        "For a rested fighter, cleric, rogue and wizard who spend freely, with weapons that count "
        "as magical from level 5. A party that is out of spells is in far more danger."
    )
    sheet.heading("XP for four heroes: 2014 on the left, 2024 on the right")
    times = [f"{budgets.multiplier(n, 4, 2014):g} from {n}" for n in (3, 7, 11, 15)]
    sheet.paragraph(
        f"2014: multiply the total by {budgets.multiplier(2, 4, 2014):g} for 2 monsters, "
        f"{', '.join(times)}. A rating starts at its figure. 2024: spend up to the figure, with no "
        "multiplier. *Not official: where we find that everyone drops in one fight of ten."
    )
    sheet.table(_xp(table), rest="{:,.0f}")
    sheet.heading("What each official rating risks: someone drops / everyone drops")
    sheet.table(guide.side_by_side(table("dnd_difficulty/by_tier"), "levels"), edition=str)
    sheet.heading("Deadlier than their XP")
    for year, rows in table("dnd_difficulty/outliers").groupby("edition"):
        worst = rows[["monster", "xp_multiple"]].to_numpy()[:4]
        sheet.paragraph(f"{year}: {'; '.join(f'{name} {times:.1f}×' for name, times in worst)}.")
    return sheet.finish(
        "Simulated on open ground, and not calibrated on real tables. Includes material from the "
        "SRD 5.1 and 5.2 by Wizards of the Coast LLC, under CC-BY-4.0."
    )
