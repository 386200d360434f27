"""The sentences of the fights notebook that depend on its numbers."""

import pandas as pd

from tabletop_odds.inputs.words import listing, plural
from tabletop_odds.lnoe.fights import LnoeFights, fight
from tabletop_odds.lnoe.regression import Regression
from tabletop_odds.study.text import paragraphs, pct


def _dice(count: int) -> str:
    return plural(count, "die", "dice")


def _crowd(p: LnoeFights, crowds: pd.DataFrame) -> pd.Series:
    return crowds[crowds["hero_dice"] == p.hero_dice[0]].set_index("zombies")["wound_chance"]


def answer(p: LnoeFights, crowds: pd.DataFrame) -> str:
    z, h = p.zombie_dice[0], p.hero_dice[0]
    one = fight(z, h)
    return paragraphs(
        f"""A zombie with {_dice(z)} wounds a hero with {_dice(h)} **{pct(one.wound / one.rolls)}**
        of the time, and is killed {pct(one.kill / one.rolls)} of the time. Against
        {plural(p.max_zombies, "one-die zombie")}, the chance of at least one wound is
        {pct(_crowd(p, crowds).iloc[-1])}. Nobody has a weapon or a card."""
    )


def extra_die() -> str:
    now, zombie, hero = (f.wound / f.rolls for f in (fight(1, 2), fight(2, 2), fight(1, 3)))
    return paragraphs(
        f"""An extra die is worth more to the zombie than to the hero. In the basic fight, it takes
        the chance of a wound from {pct(now)} up to {pct(zombie)} in the zombie's hand, but down
        only to {pct(hero)} in the hero's."""
    )


def zombies_needed(p: LnoeFights, crowds: pd.DataFrame) -> str:
    crowd, steps, beyond = _crowd(p, crowds), [], ""
    for goal in (0.5, 0.75, 0.9):
        enough = crowd.index[crowd >= goal]
        if not len(enough):
            beyond = f"For {goal:.0%}, you need more than {plural(p.max_zombies, 'zombie')}."
            break
        steps.append(f"{plural(enough[0], 'zombie')} for {goal:.0%}")
    send = f"Send {listing(steps)}." if steps else ""
    return paragraphs(
        f"""Each zombie adds less than the one before, since it matters only if all the others
        failed. What chance do you want of wounding a hero with {_dice(p.hero_dice[0])}? {send}
        {beyond}"""
    )


def too_little_to_fit(line: Regression) -> str:
    said = []
    if line.dropped:
        dropped = listing(f"`{term}`" for term in line.dropped)
        said.append(f"With only one value to go on, the fit drops {dropped}.")
    if line.coefficients["std_error"].isna().any():
        said.append("There are too few points to estimate errors, so those cells are blank.")
    return paragraphs(*said)


def residuals(p: LnoeFights, line: Regression) -> str:
    miss = f"The line's worst miss is {100 * line.residuals['residual'].abs().max():.1f} points."
    if p.max_zombies <= 2:
        return miss
    return f"The arch is the mark of a straight line laid over a curve that flattens out. {miss}"


def rule_verdict(rule: pd.DataFrame) -> str:
    misses = (rule["residual"].abs() > 0.05).sum()
    worst = rule.sort_values("residual", key=abs).to_dict("records")[-1]
    verdict = "**Here, yes.** The rule is never more than 5 points out."
    if misses:
        cases = f"{misses} of {len(rule)} cases" if len(rule) > 1 else "this case"
        verdict = f"**No.** The rule is more than 5 points out in {cases}."
    return paragraphs(
        f"""{verdict} Red cells are more dangerous than it says, and blue cells less. It does worst
        with {plural(worst["zombies"], "zombie")} against {_dice(worst["hero_dice"])}: it says
        {worst["rule"]:.0%}, and the truth is {pct(worst["wound_chance"])}."""
    )
