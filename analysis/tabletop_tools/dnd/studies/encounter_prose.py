"""The sentences of the encounter notebook that depend on its numbers."""

from collections.abc import Mapping, Sequence

import pandas as pd

from tabletop_odds.inputs.words import listing, plural
from tabletop_odds.study.text import esc, estimate, paragraphs, pct, pct_for, points
from tabletop_tools.dnd.model import budgets
from tabletop_tools.dnd.model.combatants import StatBlock
from tabletop_tools.dnd.model.lineups import SENSIBLE, SIDES, Lineup
from tabletop_tools.dnd.model.results import Encounter
from tabletop_tools.dnd.sim.story import tell
from tabletop_tools.dnd.studies import sensitivity, statblocks
from tabletop_tools.dnd.studies.sensitivity import DECISIVE

NOTICEABLE = 0.02
_AIMS = {
    SENSIBLE: "whoever's fall helps most",
    "list order": "their foes in list order",
    "weakest": "the weakest foe",
    "most dangerous": "the most dangerous foe",
    "random": "at random",
    "best": "whoever is most worth attacking",
}
_TEMPERS = {
    "kind": "whoever has the most hit points",
    "ruthless": "whoever is most worth attacking, and the dying if a healer stands",
}


def aims(targeting: Mapping[str, str], temper: str) -> str:
    heroes, monsters = (_AIMS[targeting[side]] for side in SIDES)
    if (targeting["monsters"], temper) == (SENSIBLE, "ordinary"):
        return f"""The heroes attack {heroes}. The monsters spread out and stay on a foe: the dim
            ones take the nearest, and the clever ones pick."""
    monsters = _TEMPERS.get(temper, monsters)
    if heroes == monsters:
        return f"Both sides attack {heroes}."
    return f"The heroes attack {heroes}, and the monsters {monsters}."


def _setting(p: Lineup) -> str:
    order = (
        "Initiative is rolled"
        if p.order == "rolled"
        else f"Turn order is {esc(', '.join(p.order))}"
    )
    caught = {"nobody": "nobody is", "party": "the party is", "monsters": "the monsters are"}
    rules = f"The rules are those of {p.edition}"
    if others := {
        c.name: c.edition for c in (*p.party, *p.monsters) if c.edition not in (None, p.edition)
    }:
        rules += f", with {esc(listing(others))} from {next(iter(others.values()))}"
    places = " ".join(
        f"{place}: {listing(dict.fromkeys(names))}."
        for place, names in [
            ("In the back rank, to shoot or cast", [it.name for it in p.hanging_back]),
            ("Allies, who are not heroes", [it.stats.name for it in p.members if p.is_ally(it)]),
        ]
        if names
    )
    return f"""{aims(p.targeting, p.temper)} {esc(places)} {order}, and {caught[p.surprised]}
        surprised. {rules}."""


def _other_tempers(p: Lineup, fight: Encounter, table: pd.DataFrame | None) -> str:
    """What a kinder or a harsher game master would change, if that is much."""
    if table is None:
        return ""
    others = table[(table["spacing"] == p.spacing) & (table["temper"] != p.temper)]
    said = [
        f"{estimate(wins, 0)} if the monsters are {temper}"
        for temper, wins in others[["temper", "win_probability"]].to_numpy()
        if abs(wins - fight.win_probability) >= NOTICEABLE
    ]
    return f"The chance of a win is {listing(said)}." if said else ""


def _magic(fight: Encounter, enchanted: Encounter | None) -> str:
    if enchanted is None:
        return ""
    wins, saves = (
        enchanted.win_probability - fight.win_probability,
        fight.damage_share - enchanted.damage_share,
    )
    verdict = (
        "**Magic weapons decide this fight.**" if wins >= DECISIVE else "Magic weapons would help."
    )
    if max(wins, saves) < NOTICEABLE:
        return "Plain weapons are resisted here, but magic ones would hardly change the outcome."
    return f"""{verdict} If every weapon counted as magical, the party would win
        {estimate(enchanted.win_probability, 0)} of the time (simulated, standard error
        {100 * enchanted.std_error:.2g} points), and lose {pct(enchanted.damage_share, 0)} of its
        hit points."""


def answer(
    p: Lineup,
    fight: Encounter,
    assumptions: pd.DataFrame | None = None,
    enchanted: Encounter | None = None,
) -> str:
    chance = pct_for(fight.std_error)
    foes = esc(listing(statblocks.roster(p.monsters)["name"]))
    healing = ""
    if fight.healed_mean:
        healing = f"That is after healing, which restores {fight.healed_mean:,.1f} hit points."
    return paragraphs(
        f"""Against {foes}, this party of {len(p.heroes)} wins **{chance(fight.win_probability)}**
        of the time, and is wiped out {chance(fight.wipe_probability)} of the time. The chance that
        no hero drops is {chance(fight.no_drop_probability)}. On average the fight lasts
        {fight.mean_rounds:,.1f} rounds and costs {pct(fight.damage_share, 0)} of the party's hit
        points. {healing} By its cost and its risks together, we call it
        {statblocks.rating(fight, p.monsters)}.
        {budgets.official(p.heroes, p.sides[1], p.edition)}""",
        _other_tempers(p, fight, assumptions),
        _magic(fight, enchanted),
        f"""{esc(statblocks.how_solved(fight, p.seed))} {_setting(p)}
        {esc(statblocks.defences(p.party, p.monsters))}
        {esc(statblocks.omissions([*p.party, *p.monsters]))}
        {esc(statblocks.crowding(p.party, p.monsters))}""",
    )


def most_at_risk(fight: Encounter) -> str:
    chance = pct_for(fight.std_error)
    hero = max(
        (f for f in fight.fates if f.side == "party"), key=lambda f: round(f.drop_probability, 9)
    )
    drops = f"""The likeliest hero to drop is {esc(hero.name)}, who does so in
        {chance(hero.drop_probability)}"""
    if pd.isna(hero.death_probability):
        return paragraphs(
            f"""{drops} of fights. There are no death saves here: whoever drops stays down, but need
            not be dead."""
        )
    return paragraphs(
        f"""{drops} of all fights and dies in {chance(hero.death_probability)} of all fights. We
        count a wipe as the death of everyone."""
    )


def length(fight: Encounter) -> str:
    return f"The fight most often ends in round {fight.ends_in_round.round(12).argmax():,}."


def cost(fight: Encounter, monsters: Sequence[StatBlock] = ()) -> str:
    healing = ""
    if fight.healed_mean:
        healing = f"""Healing gives back {fight.healed_mean:,.1f}, so it ends
            {fight.hp_lost_mean:,.1f} down."""
    return paragraphs(
        f"""The party has {plural(fight.total_hp, "hit point")}, and takes
        {fight.damage_taken_mean:,.1f} damage on average, give or take {fight.damage_taken_sd:,.1f}.
        {healing} The chart's bands are Tom Dunn's, which go by hit points alone. Our verdict,
        **{statblocks.rating(fight, monsters)}**, is harsher wherever a drop or a wipe is likely.
        A spike marks a hero dropping, since damage past 0 hit points is not counted."""
    )


def spending(resources: pd.DataFrame) -> str:
    ours = resources[(resources["side"] == "party") & (resources["available"] > 0)]
    if ours.empty:
        return "These heroes have no slots or limited uses to spend."
    if ours["mean_spent"].max() < 0.05:
        return "The party spends next to nothing on this fight."
    most = ours.iloc[int((ours["mean_spent"] / ours["available"]).round(9).argmax())]
    what = most["resource"] + " slots" * most["resource"].startswith("level ")
    return paragraphs(
        f"""The party leans hardest on {esc(most["name"])}'s {esc(what)}, spending
        {most["mean_spent"]:.1f} of {most["available"]} on average. Out of danger, a hero keeps
        what would be largely wasted. Nobody saves anything for a later fight."""
    )


def assumptions(p: Lineup, table: pd.DataFrame) -> str:
    if len(p.sides[0]) == 1:
        return "With one hero, the monsters have no choice of target, and an area catches one."
    if len(table) == 1:
        return "This fight is too long to be worth playing in other ways."
    ranked = table.round(9).sort_values(
        ["win_probability", "damage_share"], ascending=[True, False]
    )

    def case(row: pd.Series) -> str:
        spread = (
            f" against a party that is {row['spacing']}" if row["spacing"] != "ordinary" else ""
        )
        return f"{row['temper']} monsters{spread}"

    gap = ranked["win_probability"].iloc[-1] - ranked["win_probability"].iloc[0]
    verdict = f"""The party does worst with {case(ranked.iloc[0])}, and best with
        {case(ranked.iloc[-1])}: {100 * gap:.0f} points apart."""
    if gap < max(0.005, 3 * table["std_error"].max()):
        verdict = "Here, these assumptions hardly change who wins."
    return paragraphs(f"{verdict} {statblocks.precision(table)}")


def story(p: Lineup) -> str:
    """One play of the fight: a list of turns for each round."""
    told = tell(p)
    lines, last = [], -1
    for turn in told.turns:
        if turn.round != last:
            lines += ["", f"**Round {turn.round}**" if turn.round else "**Before the fight**", ""]
        lines.append(f"- {esc(' '.join(turn.sentences))}")
        last = turn.round
    endings = {"party": "The party wins.", "monsters": "The monsters win."}
    ending = endings.get(told.winner or "", "The fight goes on, but we stop the story here.")
    return "\n".join([*lines, "", f"**{ending}**"]).strip()


def openings(table: pd.DataFrame, p: Lineup | None = None) -> str:
    ambush, first, rolled, last, ambushed = wins = table["win_probability"]
    if wins.max() - wins.min() < 0.0005:
        return "In this fight, the opening makes no difference to who wins."
    why = ""
    needs_a_reason = p and p.edition == 2014 and len(p.sides[0]) > 1  # 2024's surprise is weak
    if needs_a_reason and first - ambush > 0.005 + table["std_error"].max():
        why = """Going first is the better here, but it also fixes the heroes' order among
            themselves, which can matter as much. Try others with `order`."""
    return paragraphs(
        f"""Compared with rolling initiative, going first is worth {points(first - rolled)} points
        and going last {points(last - rolled)}. Surprising the monsters is worth
        {points(ambush - rolled)}, and being surprised {points(ambushed - rolled)}.
        {why} {statblocks.precision(table)}"""
    )


def kill_order(p: Lineup, kills: pd.DataFrame) -> str:
    if len(kills) == 1:
        return "Here there is only one order to try."
    gain = kills["win_probability"].max() - kills["win_probability"].min()
    tried = (
        "every order" if len(p.monsters) <= sensitivity.MAX_KINDS_PERMUTED else "some likely orders"
    )
    verdict = f"""The best is **{esc(kills["kill_order"][0])}**, which adds {100 * gain:.1f} points
        to the chance of a win, compared with the worst."""
    if gain < max(0.0005, 3 * kills["std_error"].max()):
        verdict = "None of them clearly wins more often than another."
    return paragraphs(
        f"We tried {tried}, keeping each group together. {verdict} {statblocks.precision(kills)}"
    )


def closest_shortcut(estimates: pd.DataFrame) -> str:
    if len(estimates) == 1:
        return "The usual attacks get nowhere in this fight, so no shortcut gives an answer."
    closest = estimates.iloc[1:].sort_values("error", key=abs).iloc[0]
    return (
        f"The closest here is *{closest['method']}*, {100 * abs(closest['error']):.1f} points out."
    )


def check(p: Lineup, fight: Encounter, trial: Encounter | None) -> str:
    if trial is None:
        return "This fight is too long to be worth simulating as well."
    return paragraphs(
        f"""Simulated with seed {p.seed}, the party wins {estimate(trial.win_probability, 2)} of
        fights, with a standard error of {100 * trial.std_error:.2g} points. The exact answer is
        {pct(fight.win_probability, 2)}."""
    )
