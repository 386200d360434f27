"""The answer, in words: whether the party lasts the day."""

from collections.abc import Sequence

import pandas as pd

from tabletop_odds.inputs.words import listing
from tabletop_odds.study.text import esc, estimate, paragraphs, pct
from tabletop_tools.dnd.model import budgets, lineups
from tabletop_tools.dnd.model.combatants import StatBlock, one_by_one
from tabletop_tools.dnd.read.itinerary import SHORT_REST
from tabletop_tools.dnd.sim.day_simulation import MAX_ROUNDS
from tabletop_tools.dnd.studies import days, statblocks
from tabletop_tools.dnd.studies.days import SHARES, Day, DndDay
from tabletop_tools.dnd.studies.encounter_answer import aims

_PACINGS = {
    "ration": "The heroes know roughly what lies ahead, and ration their resources for it.",
    "freely": "The heroes spend freely, as if each fight were the last.",
}


def _worst(stages: pd.DataFrame) -> str:
    fights = stages[stages["kind"] == "fight"]
    worst = int(fights["wipe"].argmax())
    stage, name, wipe = fights.iloc[worst][["stage", "name", "wipe"]]
    if not wipe or len(fights) == 1:
        return ""
    return f"""The most dangerous is stage {stage} of the day ({esc(name)}), which wipes
        {estimate(wipe)} of the parties that set out."""


def _left(stages: pd.DataFrame) -> str:
    last = stages[stages["kind"] == "fight"].iloc[-1]
    shares = [
        f"{pct(last[it], 0)} of their {name}" for it, name in SHARES.items() if pd.notna(last[it])
    ]
    return f"Those who win the last fight are left with {listing(shares)}." if shares else ""


def _rests(ways: pd.DataFrame) -> pd.DataFrame:
    rests = ways[ways["way"].str.startswith(SHORT_REST)]
    return rests.round(9).sort_values("gain", ascending=False, kind="stable")


def _is_clear(way: pd.Series) -> bool:
    return bool(abs(way["gain"]) > 2 * way["std_error_of_gain"])


def _one_more_rest(ways: pd.DataFrame) -> str:
    if (rests := _rests(ways)).empty:
        return ""
    best, others = rests.iloc[0], rests.iloc[1:]
    if best["gain"] < 0 or not _is_clear(best):
        return "One more short rest adds nothing that we can measure to that chance."
    error = (others["std_error"] ** 2 + best["std_error"] ** 2) ** 0.5
    ties = others["way"][best["gain"] - others["gain"] < 2 * error]
    as_good = listing((it.removeprefix(f"{SHORT_REST} ") for it in ties), "or")
    also = f", and about as much {as_good}" if len(ties) else ""
    return f"""One more {best["way"]} is worth **{100 * best["gain"]:.1f} points**
        (± {100 * best["std_error_of_gain"]:.1f}){also}."""


def start(party: Sequence[StatBlock], hp_left: float, resources_left: float) -> str:
    if hp_left == resources_left == 1:
        worn = any(it.current_hp or it.spent for it in party)
        return f"The party starts {'as worn as you gave it' if worn else 'rested'}."
    return f"""The party starts with {pct(hp_left, 0)} of its hit points, not yet healed, and
        {pct(resources_left, 0)} of its slots, features and hit dice."""


def _doubt(ways: pd.DataFrame) -> str:
    tempers = [days.AS_PLANNED, "kind monsters", "ruthless monsters"]
    chances = ways["win_probability"][ways["way"].isin(tempers)]
    low, high = (estimate(it, 0) for it in (chances.min(), chances.max()))
    return f"With a kinder or a harsher game master, it is **{low} to {high}**." * (low != high)


def answer(p: DndDay, day: Day, ways: pd.DataFrame) -> str:
    stages, fights = day.stages(), len(p.fights)
    everyone = [*p.party, *(it for step in p.fights for it in step.monsters or ())]
    which = {1: "the fight", 2: "both fights"}.get(fights, f"all {fights} fights")
    pacing = _PACINGS.get(str(p.pacing), f"The heroes ration for {p.pacing} like fights a day.")
    stuck = f"""{estimate(day.unfinished_probability)} of days meet a fight that nobody can end in
        {MAX_ROUNDS} rounds, and count as neither won nor wiped."""
    monsters = [it for step in p.fights for it in step.monsters or ()]
    return paragraphs(
        f"""The party wins {which} **{estimate(day.win_probability)}** of the time.
        {_doubt(ways)} On {estimate(day.no_loss_probability)} of days it gets through with nobody
        dead or lost.
        {_worst(stages)} {_one_more_rest(ways)} {_left(stages)}
        {stuck * bool(day.unfinished_probability)}""",
        f"""This is simulated, over {p.days:,} days from seed {p.seed}, with a standard error of
        {100 * day.std_error:.2g} points. The rules are those of {p.edition}.
        {start(p.party, p.hp_left, p.resources_left)} {pacing}
        {aims(p.targeting, p.temper)} The party rests only where the day says so, never turns back,
        and raises no dead. {esc(statblocks.omissions(everyone))}
        {esc(statblocks.defences(p.party, monsters))}""",
    )


def plan(p: DndDay) -> pd.DataFrame:
    """The day as we read it, with each fight's official rating."""
    rows = []
    for number, step in enumerate(p.day, 1):
        heroes, foes = lineups.heroes(p.party), one_by_one(step.monsters or ())
        rating, xp = budgets.rated(heroes, foes, p.edition) if foes else ("", None)
        xp = xp and round(xp * budgets.multiplier(len(foes), len(heroes), p.edition))
        surprise = f" ({step.surprised} surprised)" * (step.surprised != "nobody")
        rows.append((number, step.label + surprise, rating, xp))
    return pd.DataFrame(rows, columns=["stage", "what", "rating", "XP"]).astype({"XP": "Int64"})
