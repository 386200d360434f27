"""The answer, in words: how our figures compare with others."""

import pandas as pd

from tabletop_odds.study.text import estimate, paragraphs, spans
from tabletop_tools.dnd.studies import reality
from tabletop_tools.dnd.studies.difficulty import AS_SURVEYED, SPENT
from tabletop_tools.dnd.studies.reality import DndReality


def answer(p: DndReality, ledger: pd.DataFrame, ordinary: pd.DataFrame) -> str:
    unexplained = (ledger["verdict"] == "unexplained").sum()
    by_way = {way: rows for way, rows in ordinary.groupby("way")}  # noqa: C416

    def each(way: str, column: str, digits: int = 0) -> str:
        return " and ".join(estimate(it, digits) for it in by_way[way][column])

    def close(query: str) -> str:
        verdicts = ledger.query(query)["verdict"]
        return f"**{(verdicts == 'close').sum()} of {len(verdicts)}**"

    (low, high), rounds = reality.EXPECTED_LOSS, ledger[ledger["check"] == "rounds"]
    return paragraphs(
        f"""Our heroes' hit points are within a quarter of other people's in
        {close("check == 'hit points'")} comparisons. Their damage is that close to Tom Dunn's in
        {close("check == 'damage' and source == 'Dunn'")}, and to Foundry's premade characters' in
        {close("check == 'damage' and source == 'premades'")}. Our fights match other simulators'
        in {close("source in ['DnDSimulator', 'battleSim']")} figures. They last
        {rounds["ours"].mean():.1f} rounds, where the shortest mean of recorded play is
        {rounds["theirs"].min():.1f}. Of the wider gaps, {unexplained or "none"} are
        unexplained.""",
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
