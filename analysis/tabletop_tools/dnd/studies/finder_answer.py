"""The answer, in words: which fights fit."""

import pandas as pd

from tabletop_odds.inputs.words import listing, plural
from tabletop_odds.study.text import esc, estimate, paragraphs
from tabletop_tools.dnd.model.lineups import SENSIBLE, SIDES
from tabletop_tools.dnd.studies import finder, statblocks
from tabletop_tools.dnd.studies.day_answer import start
from tabletop_tools.dnd.studies.encounter_answer import aims
from tabletop_tools.dnd.studies.finder import DndFinder, Found, wanted_drops
from tabletop_tools.dnd.studies.tuning import Tuned

MAX_PASTED = 200


def _percent(chance: float) -> str:
    return f"{round(100 * chance, 6):g}%"


def _items(table: pd.DataFrame) -> str:
    return "\n".join(
        f"- **{esc(it['name'])}** ({it['shape']}"
        + f", {it['rating']} by the book" * bool(it["rating"])
        + "): "
        f"someone drops {estimate(it['someone_drops'], 0)}, "
        f"someone dies {estimate(it['someone_dies'])}, a wipe {estimate(it['wipe'])}"
        + f", and nobody can end it {estimate(it['unfinished'])}"
        * bool(it["unfinished"])
        for it in table.to_dict("records")
    )


def _lacking(p: DndFinder, found: Found) -> str:
    shown = found.encounters
    absent = [it for it in p.shapes if it not in set(shown["shape"])]
    sought = p.how_many >= len(p.shapes) or len(shown) < p.how_many
    return f"We found no {listing(absent, 'or')} that fits." * bool(
        absent and sought and shown["fits"].all()
    )


def _held_back(p: DndFinder) -> str:
    if not (kinds := sorted(p.held_back, key=lambda it: it.price)):
        return ""
    return f"""We held back {len(kinds)} more, such as {esc(kinds[0].name)}, because they are
        unlikely foes or have an ability that we do not play. To try one, put it under `names`."""


def answer(p: DndFinder, found: Found) -> str:
    table, (low, high) = found.encounters, map(_percent, wanted_drops(p))
    wish = (
        f"someone drops {low} to {high} of the time, and a wipe is at most {_percent(p.max_wipe)}"
    )
    opening = f"In {'these fights' if len(table) > 1 else 'this fight'} {wish}:"
    if not table["fits"].all():
        opening = f"""**Nothing that we tried fits** a fight in which {wish}. Allow more monsters or
            more risk, or take the nearest:"""
    plain = any(map(statblocks.has_plain_weapons, p.party))
    resisting = [it.name for it in found.monsters if plain and statblocks.needs_magic(it)]
    magic = f"A magic weapon would pass the defences of {esc(listing(resisting))}." * bool(
        resisting
    )
    notes = paragraphs(
        f"""{_lacking(p, found)} We tried {plural(len(found.tried), "fight")} with
        {plural(len(p.kinds), "kind")} of monster. {_held_back(p)}
        The fights above were then played {finder.MEASURE:,} times on fresh dice (seed {p.seed}),
        for a standard error of at most
        {100 * table["std_error"].max():.1g} points. The rules are those of {p.edition}.
        {start(p.party, p.hp_left, p.resources_left)} It saves nothing for later.
        {aims(dict.fromkeys(SIDES, SENSIBLE), p.temper)} {magic}
        {esc(statblocks.omissions([*p.party, *found.monsters]))}
        {statblocks.ground(p.distance, p.room, p.ceiling)}"""
    )
    return "\n\n".join([paragraphs(opening), _items(table), notes])


def tuned(it: Tuned) -> str:
    return paragraphs(*map(esc, it.lines()), start(it.p.party, it.p.hp_left, it.p.resources_left))


def to_paste(p: DndFinder, table: pd.DataFrame) -> str:
    """`dnd_encounter` knows only rested parties, but a day may be one fight long."""
    worn = min(p.hp_left, p.resources_left) < 1
    notebook, parameter = ("dnd_day", "day") if worn else ("dnd_encounter", "monsters")
    rules = "".join(
        f", and `{name}` as `{getattr(p, name)}`"
        for name in (*finder.RULES, "hp_left", "resources_left")
        if name in p.changed()
    )
    lines = [
        esc(it) if len(it) <= MAX_PASTED else "your own monsters, written out in `encounters.csv`"
        for it in table["monsters"]
    ]
    opening = paragraphs(
        f"""For the whole story, give `{notebook}` your party{rules}, with one of these as
        `{parameter}`:"""
    )
    return "\n\n".join([opening, "\n".join(f"- {it}" for it in lines)])
