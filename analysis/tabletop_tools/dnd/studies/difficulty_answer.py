"""The answer, in words: what each official rating risks."""

import pandas as pd

from tabletop_odds.inputs.words import listing, plural
from tabletop_odds.study.text import esc, estimate, paragraphs, spans
from tabletop_tools.dnd.model.fields import MAX_COMBATANTS
from tabletop_tools.dnd.read.heroes.building import MAGIC_WEAPONS_FROM
from tabletop_tools.dnd.studies import statblocks
from tabletop_tools.dnd.studies.atlas import DndAtlas
from tabletop_tools.dnd.studies.difficulty import (
    DndDifficulty,
)

HIGH_LEVEL = 11


def _party(p: DndDifficulty | DndAtlas) -> str:
    levels = sorted({n for level in p.levels for n in p.roster.levels(level)})
    return f"{esc(p.roster.in_words())}, at level{'s' * (len(levels) > 1)} {spans(levels)}"


def assumptions(p: DndDifficulty | DndAtlas) -> str:
    """What every answer about a survey must say."""
    heroes = [it for year in p.edition for it in p.roster.heroes(p.levels[-1], year)]
    missing = dict.fromkeys(note for it in heroes for note in it.left_out)
    plain = any(statblocks.has_plain_weapons(it) for it in heroes)
    classes = any(it.about for it in heroes) and not plain
    gear = f"""Its weapons count as magical from level {MAGIC_WEAPONS_FROM}.""" * classes
    left_out = esc(f"Left out of the heroes: {listing(missing)}.") if missing else ""
    caution = f"""From level {HIGH_LEVEL}, expect a real party to do better: it has
        potions, rings and spells such as Wall of Force, which we do not play."""
    return f"""The party is {_party(p)}. It is rested, and saves nothing for later. {gear}
        Heroes gang up, and monsters spread out. Nobody flees, hides or takes cover.
        {statblocks.ground()}
        {left_out} {caution * (p.levels[-1] >= HIGH_LEVEL)}"""


def how_many(p: DndDifficulty, most: int) -> str:
    size, name = len(p.roster.levels(p.middle)), esc(p.monster.name)
    heroes = f"At level {p.middle} in {p.edition[0]}, {plural(size, 'hero', 'heroes')}"
    if not most:
        return f"{heroes} cannot beat even **one {name}** 95% of the time."
    count = f"at least {most}" if most + size == MAX_COMBATANTS else f"up to {most}"
    return f"{heroes} can face **{count} × {name}** and still win 95% of the time or more."


def _costs(tiers: pd.DataFrame) -> str:
    return "\n".join(
        f"- **{it['budget'].title()}** ({it['edition']}): the party loses "
        f"{estimate(it['hp_lost_median'], 0)} of its hit points. Someone drops in "
        f"{estimate(it['someone_drops'], 0)} of fights, and everyone in {estimate(it['wipe'])}."
        for it in tiers.to_dict("records")
    )


def answer(p: DndDifficulty, table: pd.DataFrame, tiers: pd.DataFrame, most: int) -> str:
    top = tiers.iloc[-1]
    whole = table.groupby(["edition", "monster"])["left_out"].first() == ""
    opening = "This is what each official rating means for the party."
    return f"{opening}\n\n{_costs(tiers)}\n\n" + paragraphs(
        f"""The losses are those of a middling fight. The risks are averages, which a few deadly
        monsters raise: in a middling {top["budget"]} fight, everyone drops
        {estimate(top["wipe_median"])} of the time. {how_many(p, most)}
        {esc(statblocks.lists_of_omissions([p.monster]))}""",
        f"""{assumptions(p)} We rate {whole.sum()} monsters. We pass over {(~whole).sum()} more,
        as each has an ability that we do not play. Each fight is simulated
        {p.fights:,} times from seed {p.seed}, for a standard error of at most
        {100 * table["std_error"].max():.1f} points;
        a mean over many fights is much closer. None of this is calibrated on real tables.""",
    )
