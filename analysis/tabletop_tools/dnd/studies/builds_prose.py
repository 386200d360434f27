"""The sentences and figures of the builds notebook."""

from itertools import groupby

import pandas as pd

from tabletop_odds.inputs.words import listing
from tabletop_odds.study.text import esc, paragraphs, pct, spans
from tabletop_tools.dnd.studies.builds import DndBuilds


def _leaders(table: pd.DataFrame, by: str, value: str, best: str) -> list[tuple[str, list[int]]]:
    """Who leads, over each run of `by`. Those who tie lead together."""
    rounded = table.round(9)
    top = rounded[rounded[value] == rounded[by].map(rounded.groupby(by)[value].agg(best))]
    names = top.groupby(by)["build"].agg(lambda tied: " and ".join(map(esc, tied)))
    runs = groupby(names.items(), lambda pair: pair[1])
    return [(str(name), [int(str(at)) for at, _ in run]) for name, run in runs]


def answer(p: DndBuilds, table: pd.DataFrame, played: pd.DataFrame) -> str:
    leaders = _leaders(table, "ac", "mean", "max")
    at = table[table["ac"] == p.middle].round(9).sort_values("mean", ascending=False, kind="stable")
    figures = [
        f"{esc(name)} {mean:,.1f} ± {sd:,.1f}"
        for name, mean, sd in at[["build", "mean", "sd"]].to_numpy()
    ]
    lead = listing((f"**{name}** against AC {spans(acs)}" for name, acs in leaders), between="; ")
    notes = [
        f"{label} {esc(row['build'])}: {esc(row[column].replace('; ', ', '))}."
        for column, label in [("assuming", "Assumed of"), ("not_counted", "Not counted for")]
        for row in played.to_dict("records")
        if row[column]
    ]
    return paragraphs(
        f"On average, the hardest hitter is {lead}." if len(at) > 1 else "",
        f"""Against AC {p.middle}, a turn's damage and its standard deviation are:
        {listing(figures, between="; ")}.""",
        f"""This is exact, for a turn that can be repeated all fight, against one foe with
        {p.save_bonus:+} to its saves and no resistances. {" ".join(notes)}""",
    )


def crossings(table: pd.DataFrame) -> str:
    if table.empty:
        return "No lines cross: the order is the same against every one of these armour classes."
    ac, build, other = table.iloc[0]
    return paragraphs(
        f"""The first crossing is at AC {ac}, where {esc(build)} overtakes {esc(other)}. A point of
        armour takes the same number of faces from everyone's d20, which costs most for whoever
        hits hardest and least often."""
    )


def spread(p: DndBuilds, table: pd.DataFrame) -> str:
    at = table[table["ac"] == p.middle].round(9).sort_values("nothing", kind="stable")
    said = [
        f"""{esc(row["build"])} deals nothing on {pct(row["nothing"], 0)} of turns, and from
        {row["low"]} to {row["high"]} on at least four in five."""
        for row in at.iloc[[0, -1][: len(at)]].to_dict("records")
    ]
    return paragraphs(f"Against AC {p.middle}, {' '.join(said)}")


def finishing(p: DndBuilds, table: pd.DataFrame, needed: pd.DataFrame) -> str:
    if needed["build"].nunique() < 2:
        return ""
    [(hardest, _)] = _leaders(table[table["ac"] == p.middle], "ac", "mean", "max")
    others: dict[str, list[int]] = {}
    alone = {esc(name) for name in needed["build"]} - {hardest}
    for name, sizes in _leaders(needed, "hp", "turns", "min"):
        if name in alone:
            others.setdefault(name, []).extend(sizes)
    if not others:
        return f"Here the mean is a fair guide: {hardest} is never clearly beaten, at any size."
    quicker = [f"{name} against {spans(hp)} hit points" for name, hp in others.items()]
    return paragraphs(
        f"""{hardest} has the highest mean against AC {p.middle}. But the quickest is
        {listing(quicker, between="; ")}. Damage beyond a foe's last hit point is wasted, and a
        steady build more often has just enough."""
    )
