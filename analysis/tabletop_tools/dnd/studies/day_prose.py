"""The sentences of the day notebook that depend on its numbers."""

from collections.abc import Sequence

import pandas as pd

from tabletop_odds.inputs.words import listing, plural
from tabletop_odds.study.text import esc, estimate, paragraphs, pct
from tabletop_tools.dnd.model import budgets, lineups
from tabletop_tools.dnd.model.combatants import StatBlock, one_by_one
from tabletop_tools.dnd.read.itinerary import SHORT_REST
from tabletop_tools.dnd.sim.day_simulation import MAX_ROUNDS
from tabletop_tools.dnd.studies import days, endurance, statblocks
from tabletop_tools.dnd.studies.days import SHARES, Day, DndDay
from tabletop_tools.dnd.studies.encounter_prose import aims

_PACINGS = {
    "ration": "The heroes know roughly what lies ahead, and ration their resources for it.",
    "freely": "The heroes spend freely, as if each fight were the last.",
}


def _worst(stages: pd.DataFrame) -> str:
    worst = stages.sort_values("wipe", ascending=False, kind="stable").iloc[0]
    if not worst["wipe"] or (stages["kind"] == "fight").sum() == 1:
        return ""
    return f"""The most dangerous is stage {worst["stage"]} ({esc(worst["name"])}), which wipes
        {estimate(worst["wipe"])} of the parties that set out."""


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
        {esc(statblocks.crowding(p.party, *(step.monsters or () for step in p.fights)))}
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


def _some_of(resource: str, left: float, available: int) -> str:
    return f"{left:.1f} of {available} {resource}" + " slots" * (resource[:6] == "level ")


def at_the_end(day: Day) -> pd.DataFrame:
    """Each hero's mean resources after the last fight that anyone wins."""
    stages, left = day.stages(), day.resources().dropna()
    fights = left[left["stage"].isin(stages["stage"][stages["kind"] == "fight"])]
    last = fights[fights["stage"] == fights["stage"].max()]
    rows = [
        (name, "; ".join(_some_of(*it) for it in his.to_numpy()))
        for name, his in last.set_index("name")[["resource", "mean_left", "available"]].groupby(
            "name", sort=False
        )
    ]
    return pd.DataFrame(rows, columns=["hero", "left_on_average"])


def variations(ways: pd.DataFrame) -> str:
    table = ways.set_index("way")
    if days.RESTED not in table.index:
        return "With only one fight, there is nothing to save for."
    other = days.FREELY if days.FREELY in table.index else days.RATIONING
    chances = table["win_probability"].map(estimate)
    pacing = f"{other.capitalize()} would make it {chances[other]}."
    if not _is_clear(table.loc[[other]].iloc[0]):
        pacing = f"{other.capitalize()} makes no difference that we can measure."
    return paragraphs(
        f"""Met fresh, one at a time, these fights would all be won {chances[days.RESTED]} of the
        time. As planned it is {chances[days.AS_PLANNED]}: any difference is attrition. {pacing}"""
    )


def _span(values: pd.Series, form: str) -> str:
    return " to ".join(dict.fromkeys(form.format(it) for it in (values.min(), values.max())))


def how_many(p: DndDay, limits: pd.DataFrame) -> str:
    yours = (
        ""
        if endurance.YOURS in set(limits["party"])
        else """Your party is not among them, as
        that needs the 2014 rules, and a level and an AC for every hero."""
    )
    if limits.empty:
        return paragraphs("There is no party to try: give some `levels`.", yours)

    def most(column: str) -> str:
        known = limits[column].dropna()
        beyond = f"over {max(endurance.LENGTHS)}"
        return (
            beyond if known.empty else _span(known, "{:.1f}") + " or more" * limits[column].hasnans
        )

    return paragraphs(
        f"""The table allows **{_span(limits["table_allows"], "{:.1f}")}** Medium fights, and
        {"these parties get" if len(limits) > 1 else "this party gets"} through that day
        {_span(limits["survives_it"], "{:.0%}")} of the time. The risk of a wipe reaches one in ten
        at **{most("wipe_in_10")}** fights, and one in two at {most("wipe_in_2")}. Each length is
        {plural(endurance.DAYS, "day")} from seed {p.seed}, for a standard error of at most
        {50 / endurance.DAYS**0.5:.0f} points, with up to {endurance.FIGHTS_TO_DRAW_FROM} fights to
        draw from. {yours}"""
    )


HARSH = paragraphs(
    """If your own table has done better than that, look at how hard this day is. Our heroes have
    no potions or feats, and no magic item but a weapon. They cannot rest when they are hurt, or
    run. Monsters stay on a hero until it drops, however badly it is hurt. And a random Medium
    fight may be a chimera's breath, or eight thugs who need a Fireball that has already been
    cast. We can be kinder, in one way at a time:"""
)


def easier_days(table: pd.DataFrame) -> str:
    chances = table.set_index("way")["win_probability"]
    singly = chances.drop([endurance.BY_THE_TABLE, endurance.ALL_TOGETHER])
    whose = table["party"].iloc[0].replace("level", "the party of level")
    return paragraphs(
        f"""For {whose}, over {plural(table["fights"].iloc[0], "fight")}, one kindness takes the
        chance from {estimate(chances[endurance.BY_THE_TABLE], 0)} to between
        {estimate(singly.min(), 0)} and {estimate(singly.max(), 0)}. All four make it
        **{estimate(chances[endurance.ALL_TOGETHER], 0)}**. So read the table's XP as a limit, and
        not as a plan."""
    )
