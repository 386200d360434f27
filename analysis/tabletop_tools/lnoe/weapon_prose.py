"""The sentences of the weapons notebook that depend on its numbers."""

import pandas as pd

from tabletop_odds.inputs.words import listing, plural
from tabletop_odds.study.text import esc, paragraphs, pct
from tabletop_tools.lnoe.questions import LnoeWeapons


def goal(p: LnoeWeapons) -> str:
    return "survive" if p.objective == "survive" else "clear the space"


def _setting(p: LnoeWeapons) -> str:
    card = p.against
    hero, zombie = (plural(dice[0], "die", "dice") for dice in (p.hero_dice, p.zombie_dice))
    holds = f"the card *{esc(card.name)}*" if card else "no card"
    return f"The hero has {hero} and plays to {p.objective}. Each zombie has {zombie} and {holds}."


def _in_one_fight(p: LnoeWeapons, ranks: pd.DataFrame) -> str:
    best = ranks[ranks["one_fight_rank"] == 1]
    names = listing((f"**{esc(name)}**" for name in best["loadout"]), "or")
    outcome = "escapes a wound" if p.objective == "survive" else "kills the zombie"
    how_often = f"{outcome} {pct(best['one_fight'].iloc[0])} of the time"
    if len(ranks) == 1:
        return f"In one fight with {names}, the hero {how_often}."
    return f"For one fight, the best of these {len(ranks)} loadouts is {names}: it {how_often}."


def answer(p: LnoeWeapons, ranks: pd.DataFrame) -> str:
    podium = [f"{pct(r['siege'])} with **{esc(r['loadout'])}**" for _, r in ranks[:3].iterrows()]
    turn = f"This is a single **{p.turn} turn**, and nobody runs."
    if any(card.shot_kills_on for hand in p.hands for card in hand):
        turn += " A gun fires first." if p.turn == "hero" else " Nobody shoots in it."
    return paragraphs(
        f"""{_in_one_fight(p, ranks)} Against {plural(p.zombies, "zombie")}, with {p.health} health,
        the chance to {goal(p)} is {listing(podium)}.""",
        f"{_setting(p)} {turn}",
    )


def most_kills(one: pd.DataFrame) -> str:
    best = one.sort_values("kill", kind="stable").iloc[-1]
    return paragraphs(
        f"""For a kill, the best choice is {esc(best["loadout"])}, at {pct(best["kill"])}.
        The table `loadouts` has the other numbers of dice."""
    )


def hardest_to_play(policy: pd.DataFrame) -> str:
    return f"The loadout with the most to decide is **{esc(policy['loadout'][0])}**."


def card_to_fear(versus: pd.DataFrame) -> str:
    harm = versus[versus["zombie_card"] != "no card"].groupby("zombie_card")["wound"].mean()
    return paragraphs(
        f"""The card to fear is **{esc(harm.idxmax())}**. Averaged over these loadouts, it wounds
        {pct(harm.max())} of the time."""
    )


def largest_siege(p: LnoeWeapons) -> str:
    return paragraphs(
        f"""Here is the largest siege in full. *Clear* means killing every zombie, and the hero dies
        at {plural(p.health, "wound")}."""
    )


def breakage(ranks: pd.DataFrame) -> str:
    cost = (ranks["siege_repaired"] - ranks["siege"]).round(10)
    if not cost.any():
        return "Breakage costs these loadouts nothing here."
    slipped = ranks["loadout"][ranks["siege_rank"] > ranks["siege_repaired_rank"]]
    ranking = (
        f"It lowers the rank of {esc(listing(slipped))}." if len(slipped) else "No rank changes."
    )
    worst = esc(listing(ranks["loadout"][cost.round(3) == round(cost.max(), 3)]))
    return f"Breakage hurts {worst} the most, by {100 * cost.max():.1f} points. {ranking}"
