"""The sentences and the figure of the reality check."""

import pandas as pd
from matplotlib.figure import Figure

from tabletop_odds.study import style
from tabletop_odds.study.text import estimate, paragraphs, pct, spans
from tabletop_tools.dnd.studies import reality
from tabletop_tools.dnd.studies.class_survey import AS_SURVEYED, SPENT
from tabletop_tools.dnd.studies.parameters import DndReality


def answer(p: DndReality, ledger: pd.DataFrame, ordinary: pd.DataFrame) -> str:
    tally = ledger["verdict"].value_counts()
    by_way = {way: rows for way, rows in ordinary.groupby("way")}  # noqa: C416

    def each(way: str, column: str, digits: int = 0) -> str:
        return " and ".join(estimate(it, digits) for it in by_way[way][column])

    low, high = reality.EXPECTED_LOSS
    return paragraphs(
        f"""Of {len(ledger)} comparisons, **{tally.get("close", 0)} are close**,
        {tally.get("explained", 0)} have a gap that we can explain, and
        {tally.get("unexplained", "none")} are unexplained.""",
        f"""We expected a rested party to lose {low:.0%} to {high:.0%} of its hit points in an
        ordinary fight, and to be wiped under {reality.EXPECTED_WIPES:.0%} of the time. In 2014's
        Medium fights and 2024's low ones it loses {each(AS_SURVEYED, "damage_share")}, and is wiped
        {each(AS_SURVEYED, "wipe", 1)} of the time. Our fights are on the cheap and short side,
        because our heroes save nothing for later. With nothing left to spend they lose
        {each(SPENT, "damage_share")}. A real party is somewhere between.""",
        f"""**This is not a calibration on real tables.** We found no representative record of real
        fights, and we tuned nothing to these figures. They assume no magic items, so here our
        heroes have `magic_weapon: none`. The simulations use seed {p.seed}, and
        {p.fights:,} plays of each fight, for a standard error of at most
        {50 / p.fights**0.5:.1f} points on any one chance.""",
    )


def gaps(ledger: pd.DataFrame, *checks: str) -> pd.DataFrame:
    """The wide gaps, with a row for each explanation of a subject."""
    wide = ledger[ledger["check"].isin(checks) & (ledger["verdict"] != "close")]
    rows = []
    for (check, subject, note), it in wide.groupby(["check", "subject", "note"], sort=False):
        levels = spans(it["level"].dropna().unique()) if it["level"].notna().any() else ""
        ends = dict.fromkeys(f"{n:+.0%}" for n in (it["gap"].min(), it["gap"].max()))
        rows.append((subject, check, levels, " to ".join(ends), note))
    table = pd.DataFrame(rows, columns=["subject", "check", "levels", "gap", "why"])
    table = table.sort_values("check", kind="stable")
    first = table.groupby("why")["subject"].transform("first")
    return table.assign(why=table["why"].mask(table["why"].duplicated(), "As for " + first + "."))


def wipes(fights: pd.DataFrame) -> str:
    low = fights[(fights["way"] == AS_SURVEYED) & (fights["budget"] == "low")]
    swarmed = (low["level"] == 1) & (low["count"] >= 4)
    return paragraphs(
        f"""The wipes on a low budget are not spread evenly. Level 1 heroes against four or more
        monsters make up {pct(swarmed.mean(), 0)} of these fights, and are wiped in
        {estimate(low["wipe"][swarmed].mean(), 0)} of them. In all the others it is
        {estimate(low["wipe"][~swarmed].mean())}. The 2024 rules warn of crowds at levels 1 and 2,
        but only of more than two monsters to a hero."""
    )


@style.steady
def classes(table: pd.DataFrame) -> Figure:
    figure, panels = style.panels("Our classes beside other people's", 2, height=4.4)
    for axes, (check, rows) in zip(panels, table.groupby("check", sort=False), strict=True):
        for index, (source, some) in enumerate(rows.groupby("source")):
            name = {"Dunn": "Dunn's classes (2014)"}.get(str(source), "Premade characters (2024)")
            axes.scatter(some["theirs"], some["ours"], 18, lw=0, label=name, **style.series(index))
        most = 1.05 * float(rows[["ours", "theirs"]].to_numpy().max())
        band = [0, most * (1 - reality.GAP)], [0, most * (1 + reality.GAP)]
        axes.fill_between([0, most], *band, color="#DDDDDD", zorder=0.8, label="Within a quarter")
        axes.set(xlim=(0, most), ylim=(0, most))
        axes.set_title(str(check).capitalize(), loc="left")
        style.label(axes, "Theirs", "Ours", "##")
    style.legend(figure, 3)
    return figure
