"""The answer, in words: who wins a fight, and the story of one play."""

from collections.abc import Mapping

import pandas as pd

from tabletop_odds.inputs.words import listing
from tabletop_odds.study.text import esc, estimate, paragraphs, pct, pct_for
from tabletop_tools.dnd.model import budgets
from tabletop_tools.dnd.model.distances import SQUARE
from tabletop_tools.dnd.model.lineups import SENSIBLE, SIDES, Lineup, keeps_away
from tabletop_tools.dnd.model.results import Encounter
from tabletop_tools.dnd.sim.story import Story
from tabletop_tools.dnd.studies import statblocks
from tabletop_tools.dnd.studies.sensitivity import DECISIVE, LOW_CEILING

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


def _ground(p: Lineup) -> str:
    where = f"in a room of {p.room.replace('x', ' by ')} feet" if p.room else "on open ground"
    where += f", under a ceiling of {p.ceiling} feet" if p.ceiling else ""
    return f"The sides start {SQUARE * p.layout.distance} feet apart, {where}."


def _other_ground(fight: Encounter, others: Mapping[str, Encounter]) -> str:
    """Whatever moves the chance of a win, or of a drop, far enough to decide the fight."""
    causes = {
        "ceiling": ("Flight", f"Under a ceiling of {LOW_CEILING} feet"),
        "distance": ("Distance", "If the sides started toe to toe"),
    }
    return " ".join(
        f"""**{causes[name][0]} decides this fight.** {causes[name][1]}, the party would win
        {estimate(it.win_probability, 0)} of the time, with a chance of
        {estimate(it.no_drop_probability, 0)} that no hero drops (simulated, standard error
        {100 * max(it.std_error, it.no_drop_std_error):.2g} points)."""
        for name, it in others.items()
        if abs(it.win_probability - fight.win_probability) >= DECISIVE
        or abs(it.no_drop_probability - fight.no_drop_probability) >= 2 * DECISIVE
    )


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
            (
                "Keeping their distance",
                [it.name for it in (*p.party, *p.monsters) if keeps_away(it)],
            ),
            ("Allies, who are not heroes", [it.stats.name for it in p.members if p.is_ally(it)]),
        ]
        if names
    )
    ground = _ground(p) if p.needs_a_map and p.method != "exact" else ""
    return f"""{aims(p.targeting, p.temper)} {ground} {esc(places)} {order}, and
        {caught[p.surprised]} surprised. {rules}."""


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
    elsewhere: Mapping[str, Encounter] | None = None,
) -> str:
    chance = pct_for(fight.std_error)
    foes = esc(listing(statblocks.roster(p.monsters)["name"]))
    healing = ""
    if fight.healed_mean:
        healing = f"That is after healing, which restores {fight.healed_mean:,.1f} hit points."
    fled = ""
    if any(it.flees_when for it in p.monsters):
        fled = f"""At least one monster gets away {chance(fight.fled_probability)} of the time, and
            one that has fled counts as beaten."""
    return paragraphs(
        f"""Against {foes}, this party of {len(p.heroes)} wins **{chance(fight.win_probability)}**
        of the time, and is wiped out {chance(fight.wipe_probability)} of the time. The chance that
        no hero drops is {chance(fight.no_drop_probability)}. On average the fight lasts
        {fight.mean_rounds:,.1f} rounds and costs {pct(fight.damage_share, 0)} of the party's hit
        points. {healing} By its cost and its risks together, we call it
        {statblocks.rating(fight, p.monsters)}.
        {budgets.official(p.heroes, p.sides[1], p.edition)}""",
        f"{fled} {_other_tempers(p, fight, assumptions)}".strip(),
        _other_ground(fight, elsewhere or {}),
        _magic(fight, enchanted),
        f"""{esc(statblocks.how_solved(fight, p.seed))} {_setting(p)}
        {esc(statblocks.defences(p.party, p.monsters))}
        {esc(statblocks.omissions([*p.party, *p.monsters]))}""",
    )


def story(told: Story, number: int) -> str:
    """One round of a story, as a list of turns. Round 0 is what comes before the fight."""
    heading = f"**Round {number}**" if number else "**Before the fight**"
    turns = [f"- {esc(' '.join(it.sentences))}" for it in told.turns if it.round == number]
    endings = {"party": "The party wins.", "monsters": "The monsters win."}
    ending = endings.get(told.winner or "", "The fight goes on, but we stop the story here.")
    return "\n".join(
        [heading, "", *turns, "", f"**{ending}**" * (number == len(told.maps) - 1)]
    ).strip()
