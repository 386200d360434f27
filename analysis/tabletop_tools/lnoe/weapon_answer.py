"""The answer, in words: which weapon is best."""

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
        gun = " A gun fires first, but is no help when zombies arrive in their own turn."
        turn += gun if p.turn == "hero" else " Nobody shoots in it."
    if any(card.needs_zombies > 1 for hand in p.hands for card in hand):
        turn += " A card that needs a crowd of zombies is taken to have one in the single fight."
    return paragraphs(
        f"""{_in_one_fight(p, ranks)} Against {plural(p.zombies, "zombie")}, with {p.health} health,
        the chance to {goal(p)} is {listing(podium)}.""",
        f"{_setting(p)} {turn}",
    )
