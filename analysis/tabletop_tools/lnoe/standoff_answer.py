"""The answer, in words: whether to stand or run."""

import pandas as pd

from tabletop_odds.inputs.words import plural
from tabletop_odds.study.text import esc, paragraphs, pct, spans
from tabletop_tools.lnoe.cards import Loadout, name_of
from tabletop_tools.lnoe.questions import LnoeStandoff

_WAYS = {
    "stand": "**stand**, and think again each turn",
    "step back": "**step back** one space, and let them come",
    "run": "**run**",
}


def worth(p: LnoeStandoff) -> str:
    wound, life = (f"{n:g} kill{'s' * (n != 1)}" for n in p.prices)
    return f"a wound is worth {wound} and your life {life}"


def way(hand: Loadout, advice: str) -> str:
    gun = any(card.shot_kills_on and card.range >= 2 for card in hand)
    return _WAYS[advice] + ", shooting as you go" * (gun and advice != "stand")


def risk(case: pd.Series) -> str:
    """Of a row of the advice, unless that is to run."""
    advised, back = case["die_as_advised"], case["die_stepping_back"]
    said = f"From there on, choosing afresh each turn, you die {pct(advised)} of the time."
    if advised > back + 0.01:
        said += f" With turns to spare, step back one space instead, and it is {pct(back)}."
    return "" if case["advice"] == "run" else said


def answer(p: LnoeStandoff, summary: pd.DataFrame, advice: pd.DataFrame) -> str:
    value = summary.set_index("quantity")["value"]
    case = advice[(advice["zombies"] == p.zombies) & (advice["health"] == p.health)].iloc[0]
    heals = f"Healing stops at {p.yours.health} health." * any(card.heals for card in p.hand)
    holds = f"the card *{esc(p.against.name)}* in every fight" if p.against else "no cards"
    when = "then" if p.turn == "hero" else "and nothing has changed when your turn comes, then"
    held = f"with {esc(name_of(p.hand))}" if p.hand else "bare-handed"
    return paragraphs(
        f"""You face {plural(p.zombies, "zombie")} {held}, on {p.health} health, and the {p.turn}
        turn comes first. Stand to the end, and you **clear the space {pct(value["clear"])}** of the
        time and **die {pct(value["die"])}**. Run as soon as you can, and you die
        {pct(value["running_die"])} of the time. Standing kills {value["kills"]:.1f} zombies on
        average, and running {value["running_kills"]:.1f}.""",
        f"If {worth(p)}, {when} {way(p.hand, case['advice'])}. {risk(case)}",
        f"""These are exact, for a lone hero on open ground. The zombies hold {holds}, no more
        arrive, and nobody draws a card. {heals}""",
    )


def _in_a_cell(rows: pd.DataFrame) -> str:
    verbs = {"stand": "stand against", "step back": "step back from", "run": "run from"}
    crowds = rows.groupby("advice", sort=False)["zombies"]
    if set(rows["advice"]) == {"run"}:
        return "run"
    return "; ".join(f"{verbs[str(way)]} {spans(zombies)}" for way, zombies in crowds)


def by_crowd(advice: pd.DataFrame) -> pd.DataFrame:
    """A column for each number of zombies. Rows in which it is always best to run are left out."""
    grid = advice.pivot(index=["loadout", "health"], columns="zombies", values="advice")
    grid = grid.reindex(advice["loadout"].unique(), level=0).rename_axis(["you hold", "health"])
    stays: pd.DataFrame = grid[grid.ne("run").any(axis="columns")]
    return stays.rename(columns=lambda n: plural(n, "zombie")).reset_index()


def when_to_stand(advice: pd.DataFrame) -> pd.DataFrame:
    """A row for each loadout and a column for each health, naming the crowds worth staying for."""
    rows = [
        {"loadout": name} | {f"{n} health": _in_a_cell(g) for n, g in cases.groupby("health")}
        for name, cases in advice.groupby("loadout", sort=False)
    ]
    return pd.DataFrame(rows)
