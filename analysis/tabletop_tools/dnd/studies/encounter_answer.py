"""The answer, in words: who wins a fight, and how that was worked out."""

from collections.abc import Mapping, Sequence
from textwrap import shorten

from tabletop_odds.inputs.words import listing
from tabletop_odds.study.text import esc, estimate, paragraphs, pct, pct_for
from tabletop_tools.dnd.model import budgets
from tabletop_tools.dnd.model.combatants import slot_level
from tabletop_tools.dnd.model.distances import SQUARE
from tabletop_tools.dnd.model.lineups import SENSIBLE, SIDES, Lineup, keeps_away
from tabletop_tools.dnd.model.results import Encounter
from tabletop_tools.dnd.read.names import in_words
from tabletop_tools.dnd.studies import levers, statblocks
from tabletop_tools.dnd.studies.levers import Lever

NOTICEABLE = 0.03
LONGEST_LIST = 160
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
            (
                "Keeping away from melee foes",
                [it.name for it in (*p.party, *p.monsters) if keeps_away(it)],
            ),
            ("Allies, who are not heroes", [it.stats.name for it in p.members if p.is_ally(it)]),
        ]
        if names
    )
    mapped = p.needs_a_map and p.method != "exact"
    ground = statblocks.ground(SQUARE * p.layout.distance, p.room, p.ceiling) * mapped
    return f"""{aims(p.targeting, p.temper)} {ground} {esc(places)} {order}, and
        {caught[p.surprised]} surprised. {rules}."""


def _verdict(p: Lineup, fight: Encounter) -> str:
    chance = pct_for(fight.std_error, 0)
    missing = fight.difficulty != "Deadly" and any(it.left_out for it in p.monsters)
    error = f"seed {p.seed}, standard error {100 * fight.std_error:.1g} points"
    foes = listing(in_words([it]) for it in p.monsters)
    stuck = fight.unfinished_probability
    return (
        f"{fight.difficulty}{' or harder' * missing}. "
        f"Against {shorten(foes, LONGEST_LIST)}, the party wins "
        f"{chance(fight.win_probability)} of the time and is wiped out "
        f"{chance(fight.wipe_probability)}"
        + f", and nobody can end it {chance(stuck)}" * bool(stuck)
        + f" ({p.edition} rules, {'exact' if fight.method == 'exact' else error})."
    )


def _drops(fight: Encounter) -> str:
    chance, heroes = pct_for(fight.std_error, 0), [it for it in fight.fates if it.side == "party"]
    first = max(heroes, key=lambda it: (round(it.drop_probability, 9), -it.hp, it.name))
    if len(heroes) == 1 or first.drop_probability < 0.005:
        who = first.name if len(heroes) == 1 else "A hero"
        return f"{who} drops to 0 hit points in {chance(1 - fight.no_drop_probability)} of fights."
    return (
        f"{first.name} is likeliest to drop to 0 hit points ({chance(first.drop_probability)}), "
        f"and someone does in {chance(1 - fight.no_drop_probability)} of fights."
    )


def _cost(p: Lineup, fight: Encounter) -> str:
    slots = [it for it in fight.spent if it.side == "party" and slot_level(it.resource)]
    spent, available = sum(it.mean_spent for it in slots), sum(it.available for it in slots)
    return (
        f"It lasts {fight.mean_rounds:,.1f} rounds, and costs {pct(fight.damage_share, 0)} of the "
        "party's hit points"
        + f" and {spent:.1f} of its {available} spell slots" * bool(available)
        + "."
        + f" A monster gets away {estimate(fight.fled_probability, 0)} of the time."
        * any(it.flees_when for it in p.monsters)
    )


def _lever(fight: Encounter, it: Lever) -> str:
    """By the gravest figure that it moves. It is empty if it moves none."""
    other = it.result
    figures = [
        ("the party wins {}", other.win_probability, fight.win_probability),
        ("someone drops in {}", 1 - other.no_drop_probability, 1 - fight.no_drop_probability),
        ("the cost is {}", other.damage_share, fight.damage_share),
    ]
    moved = [
        words.format(estimate(new, 0))
        for words, new, old in figures
        if abs(new - old) >= NOTICEABLE
    ]
    return f"{it.change}, {moved[0]}" if moved else ""


def _levers(fight: Encounter, strongest: Sequence[Lever]) -> str:
    said = list(filter(None, (_lever(fight, it) for it in strongest)))
    if not said:
        return "No small change to it that we tried would matter much."
    if levers.decides(fight, first := strongest[0]):
        swing = abs(first.result.win_probability - fight.win_probability)
        verb = "decides it" if swing >= 2 * levers.DECISIVE else "matters"
        return f"{first.cause} {verb}: {'. Or '.join(said)}."
    return f"What would change it most: {'; '.join(said)}."


def left_out(p: Lineup) -> list[str]:
    """One line, if anything that could matter is left out."""
    lost = [f"{it.name}: {statblocks.lost(it)}" for it in (*p.monsters, *p.party) if it.left_out]
    if lost and p.method == "exact":  # Its warnings name them.
        return ["Everything but plain attacks is left out."]
    return [f"Left out of {'; and of '.join(dict.fromkeys(lost))}."] if lost else []


def lines(p: Lineup, fight: Encounter, strongest: Sequence[Lever]) -> list[str]:
    """In plain text."""
    four = [_verdict(p, fight), _drops(fight), _cost(p, fight), _levers(fight, strongest)]
    return four + left_out(p)


def answer(p: Lineup, fight: Encounter, strongest: Sequence[Lever]) -> str:
    first, *others = lines(p, fight, strongest)
    verdict, _, rest = first.partition(". ")
    return paragraphs(f"**{verdict}.** {esc(rest)}", *map(esc, others))


def method(p: Lineup, fight: Encounter) -> str:
    healing = f"The cost is after healing, which restores {fight.healed_mean:,.1f} hit points."
    return paragraphs(
        f"""Our verdict goes by a fight's cost and its risks together.
        {budgets.official(p.heroes, p.sides[1], p.edition)} {healing * bool(fight.healed_mean)}
        {"A monster that has fled counts as beaten." * any(it.flees_when for it in p.monsters)}""",
        f"""{esc(statblocks.how_solved(fight, p.seed))} To see what would change it most, we play
        each small change briefly, and then the best and the worst on fresh dice, up to
        {levers.REPLAY:,} times.""",
        f"""{_setting(p)} {esc(statblocks.defences(p.party, p.monsters))}
        {esc(statblocks.omissions([*p.party, *p.monsters]))}""",
    )
