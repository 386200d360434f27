"""The answer, in words: which build hits hardest."""

from itertools import groupby

import pandas as pd

from tabletop_odds.inputs.words import listing
from tabletop_odds.study.text import esc, paragraphs, spans
from tabletop_tools.dnd.studies.builds import DndBuilds


def _leaders(table: pd.DataFrame) -> list[tuple[str, list[int]]]:
    """Who has the highest mean, over each run of armour classes. Those who tie lead together."""
    rounded = table.round(9)
    top = rounded[rounded["mean"] == rounded.groupby("ac")["mean"].transform("max")]
    names = top.groupby("ac")["build"].agg(lambda tied: " and ".join(map(esc, tied)))
    runs = groupby(names.items(), lambda pair: pair[1])
    return [(str(name), [int(str(at)) for at, _ in run]) for name, run in runs]


def answer(p: DndBuilds, table: pd.DataFrame, played: pd.DataFrame) -> str:
    leaders = _leaders(table)
    at = table[table["ac"] == p.middle].round(9).sort_values("mean", ascending=False, kind="stable")
    figures = [
        f"{esc(name)} {mean:,.1f} ± {sd:,.1f}"
        for name, mean, sd in at[["build", "mean", "sd"]].to_numpy()
    ]
    lead = listing((f"**{name}** against AC {spans(acs)}" for name, acs in leaders), between="; ")
    notes = [
        f"For {esc(listing(builds))}, we do not count {esc(listing(str(what).split('; ')))}."
        for what, builds in played.groupby("not_counted", sort=False)["build"]
        if what
    ]
    return paragraphs(
        f"On average, the hardest hitter is {lead}." if len(at) > 1 else "",
        f"""Against AC {p.middle}, a turn's damage and its standard deviation are:
        {listing(figures, between="; ")}.""",
        f"""This is exact, for a turn that can be repeated all fight, against one foe with
        {p.save_bonus:+} to its saves and no resistances. {" ".join(notes)}""",
    )
