"""The D&D card."""

from matplotlib.figure import Figure

from tabletop_odds.dnd.model.results import BANDS
from tabletop_odds.dnd.reading.presets import xp_budgets
from tabletop_odds.study.sheet import Sheet, Tables
from tabletop_odds.study.text import estimate


def draw(table: Tables) -> Figure:
    levels = table("dnd_difficulty/by_level")
    party_size = levels["low"][0] // xp_budgets(levels["level"][0])["low"]
    sheet = Sheet("D&D 5e: how dangerous is this fight?")
    sheet.heading(f"Total monster XP for {party_size} average heroes")
    sheet.paragraph(
        "Low, moderate and high are the official 2024 budgets. Easy to Deadly are ours: the XP at "
        "which three typical monsters, focusing their fire, reach each band below."
    )
    sheet.table(levels.rename(columns=lambda name: name.title() if name.title() in BANDS else name))

    sheet.heading("What each band risks")
    bands = table("dnd_difficulty/bands")
    risks = bands.assign(hit_points_lost_from=bands["band"].map(BANDS).map("{:.0%}".format))
    sheet.table(
        risks[["band", "hit_points_lost_from", "someone_drops", "wipe"]],
        rest=lambda p: estimate(p, 0),
    )

    monsters = table("dnd_difficulty/monsters").dropna(subset="xp_multiple")
    sheet.heading("Deadlier than their XP")
    sheet.paragraph(
        "; ".join(f"{name} ({times:.1f}×)" for name, times in monsters.to_numpy()[:6, :2]) + "."
    )
    return sheet.finish(
        "Simulated with 2014 monsters and characters, with no map, and no spells for the heroes. "
        "Includes material from the SRD 5.1 and 5.2 by Wizards of the Coast LLC, under CC-BY-4.0."
    )
