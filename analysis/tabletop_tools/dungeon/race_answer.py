"""The answer, in words: who wins a race, and what is fair."""

import pandas as pd

from tabletop_odds.inputs.words import listing
from tabletop_odds.study.text import estimate, gp, paragraphs, pct
from tabletop_tools.dungeon.engine.play import MAX_TURNS
from tabletop_tools.dungeon.questions import DungeonHandicaps, DungeonRace
from tabletop_tools.dungeon.races import FAIR, gaps, targets_by_table

BEYOND_LUCK = 8
"""Standard errors. The range of four searches, with a quarter of the games each, is seldom more."""
_NOBODY = f"""**Nobody can win**: not one race was won within {MAX_TURNS:,} turns. Lower the gold to
    win, or make the monsters easier."""
_PLAYERS = """Every seat plays to beat the others, by the best mix of routes that we found for it,
    but nobody watches a rival's gold."""


def names(seats: pd.DataFrame) -> list[str]:
    """A class, with its seat if there are two of it."""
    twice = seats["hero"].duplicated(keep=False)
    return list(seats["hero"].mask(twice, seats["hero"] + " in seat " + seats["seat"].astype(str)))


def _points(share: float) -> str:
    return f"{100 * share:.1f} points"


def _dice(p: DungeonRace | DungeonHandicaps, seats: pd.DataFrame) -> str:
    return f"""Each table played {p.games:,} fresh games from seed {p.seed}, for standard errors of
        up to {_points(seats["std_error"].max())}."""


def answer(p: DungeonRace, seats: pd.DataFrame, fair: pd.DataFrame) -> str:
    if not seats["win_rate"].any():
        return paragraphs(_NOBODY)
    who, unwon = names(seats), 1 - seats["win_rate"].sum()
    chances = (f"the {n} **{estimate(r)}**" for n, r in zip(who, seats["win_rate"], strict=True))
    golds = listing(f"the {n} **{gp(g)}**" for n, g in zip(who, fair["gold_to_win"], strict=True))
    gap, share = gaps(fair).max(), pct(fair["win_rate"].mean())
    if (as_is := gaps(seats).max()) <= FAIR:
        even = pct(seats["win_rate"].mean())
        handicap = f"That is fair as it stands: every seat is within {_points(as_is)} of {even}."
    elif gap <= FAIR:
        handicap = f"""For a fair game, set these targets: {golds}. Then every seat is within
            {_points(gap)} of {share}."""
    else:
        handicap = f"""**These games do not show a fair table.** The nearest targets that we found
            are: {golds}. They leave a seat {_points(gap)} from {share}, and we ask for
            {100 * FAIR:.0f}."""
    error = fair["std_error"].max()
    unsure = gap - FAIR < 3 * error if gap > FAIR else 3 * error > FAIR
    spread = (seats["highest"] - seats["lowest"]).max()
    habits = f"""The way that a group plays matters more: between four independent searches for the
        best play, a seat's chance differed by up to {_points(spread)}."""
    return paragraphs(
        f"Seated in this order, the chances to win are: {listing(chances)}."
        + (f" Nobody wins the other {estimate(unwon)}." if unwon > 1e-9 else ""),
        handicap + (" That may be luck: play more games." if unsure else ""),
        f"""{_PLAYERS} {_dice(p, pd.concat([seats, fair]))}
        {habits if spread > BEYOND_LUCK * seats["std_error"].max() else ""}""",
    )


def handicaps(p: DungeonHandicaps, fair: pd.DataFrame) -> str:
    if not fair["win_rate"].any():
        return paragraphs(_NOBODY)
    worst = pd.Series({name: gaps(rows).max() for name, rows in fair.groupby("table")})
    lines = [
        f"- {golds[0].upper()}{golds[1:]}"
        + (f" (**not shown to be fair**: {_points(worst[name])} out)" * int(worst[name] > FAIR))
        for name, golds in targets_by_table(fair).items()
    ]
    limits = f"""With these, no seat is more than {_points(worst.max())} from an equal share.
        {_PLAYERS} {_dice(p, fair)}"""
    lead = "For a fair game, sit in this order and play to these amounts of gold:"
    return "\n\n".join([lead, "\n".join(lines), paragraphs(limits)])
