"""The sentences of the standoff notebook that depend on its numbers."""

import pandas as pd

from tabletop_odds.inputs.words import listing, plural
from tabletop_odds.study.text import esc, paragraphs, pct, spans
from tabletop_tools.lnoe.cards import BARE, Loadout, name_of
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


def answer(p: LnoeStandoff, summary: pd.DataFrame, advice: pd.DataFrame) -> str:
    value = summary.set_index("quantity")["value"]
    case = advice[(advice["zombies"] == p.zombies) & (advice["health"] == p.health)].iloc[0]
    risk = f"Choosing afresh each turn, you die {pct(case['die_as_advised'])} of the time."
    holds = f"the card *{esc(p.against.name)}* in every fight" if p.against else "no cards"
    when = "then" if p.turn == "hero" else "and nothing has changed when your turn comes, then"
    held = f"with {esc(name_of(p.hand))}" if p.hand else "bare-handed"
    return paragraphs(
        f"""You face {plural(p.zombies, "zombie")} {held}, on {p.health} health, and the {p.turn}
        turn comes first. Stand to the end, and you **clear the space {pct(value["clear"])}** of the
        time and **die {pct(value["die"])}**. Run as soon as you can, and you die
        {pct(value["running_die"])} of the time. Standing kills {value["kills"]:.1f} zombies on
        average, and running {value["running_kills"]:.1f}.""",
        f"""If {worth(p)}, {when} {way(p.hand, case["advice"])}.
        {risk * (case["advice"] != "run")}""",
        f"""These are exact, for a lone hero on open ground. The zombies hold {holds}, no more
        arrive, and nobody draws a card.""",
    )


def who_can_stand(odds: pd.DataFrame) -> str:
    stands = odds.query("plan == 'stand' and turn == 'hero' and health == 2")
    stands = stands.replace({"loadout": {BARE: "bare hands"}})
    held = stands[stands["die"] < 0.5].groupby("loadout", sort=False)["zombies"].max()
    if held.empty:
        return "On 2 health, none of these is likely to outlast even one zombie."
    groups = sorted(held.groupby(held), key=lambda group: group[1].iloc[0], reverse=True)
    clauses = [f"{n} with {esc(listing(names.index, 'or'))}" for n, names in groups]
    losers = [name for name in stands["loadout"].unique() if name not in held]
    return paragraphs(
        f"On 2 health, the most zombies that you are likely to outlast is {'; '.join(clauses)}."
        + (
            f" Even one kills you at least half the time with {esc(listing(losers, 'or'))}."
            if losers
            else ""
        )
    )


def _in_a_cell(rows: pd.DataFrame) -> str:
    crowds = {way: rows["zombies"][rows["advice"] == way] for way in ("stand", "step back")}
    return "; ".join(f"{way} v {spans(n)}" for way, n in crowds.items() if len(n)) or "run"


def when_to_stand(advice: pd.DataFrame) -> pd.DataFrame:
    """A row for each loadout and a column for each health, naming the crowds worth staying for."""
    rows = [
        {"loadout": name} | {f"{n} health": _in_a_cell(g) for n, g in cases.groupby("health")}
        for name, cases in advice.groupby("loadout", sort=False)
    ]
    return pd.DataFrame(rows)


def prices(p: LnoeStandoff) -> str:
    return paragraphs(
        f"""Here {worth(p)}. Find your row and your health. "Stand v 1" means stand against one
        zombie; against any number that is not named, run."""
    )


def other_prices(advice: pd.DataFrame) -> str:
    stays = advice["advice"].ne("run").groupby(advice["caution"]).sum()
    return paragraphs(
        f"""Those prices are ours, and they matter. Staying pays in {stays[1]} of these
        {len(advice) // len(stays)} cases. Double both prices, and it pays in {stays[2]}. Halve
        them, as you might when the sun is about to set and you are short of kills, and it pays in
        {stays[0.5]}:"""
    )
