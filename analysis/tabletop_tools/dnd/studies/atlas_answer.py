"""The answer, in words: how many of a monster the party can face."""

import pandas as pd

from tabletop_odds.inputs.words import listing, plural
from tabletop_odds.study.text import esc, paragraphs
from tabletop_tools.dnd.read import bestiary
from tabletop_tools.dnd.studies.atlas import COUNTS, FINE_FIGHTS, Atlas, DndAtlas
from tabletop_tools.dnd.studies.difficulty_answer import assumptions

FAVOURITES = ("goblin", "ogre", "troll", "adult-red-dragon")


def sample(table: pd.DataFrame, listed: pd.DataFrame) -> pd.DataFrame:
    """A few monsters' pages from the first edition listed: old favourites if they are here."""
    first = listed[listed["edition"] == listed["edition"].iloc[0]].set_index("monster")
    keys = (bestiary.find(name, listed["edition"].iloc[0]) for name in FAVOURITES)
    liked = [key for key in keys if key in first.index]
    shown = first.loc[liked if len(first) > len(FAVOURITES) and liked else first.index[:4]]
    return pd.merge(shown[["edition", "name"]].reset_index(), table)


def _can_face(p: DndAtlas, pages: pd.DataFrame, level: int) -> str:
    counts = [
        f"{'at least ' * (most == COUNTS[-1])}{most} × {name}" if most else f"not even one {name}"
        for name, fights in pages[pages["level"] == level].groupby("name", sort=False)
        for most in [Atlas(p.roster, p.levels, p.seed).most_faced(fights)]
    ]
    return f"In {pages['edition'].iloc[0]}: **{listing(counts, between='; ')}**."


def answer(p: DndAtlas, table: pd.DataFrame, listed: pd.DataFrame) -> str:
    level = p.levels[(len(p.levels) - 1) // 4]
    faced = [_can_face(p, sample(table, some), level) for _, some in listed.groupby("edition")]
    partial = listed[listed["left_out"] != ""]
    lost = [
        f"Left out of {name}: {esc(text)}."
        for name, text in partial[["name", "left_out"]].to_numpy()
    ]
    if len(lost) > 3:
        lost = [f"{len(lost)} monsters have an ability that we do not play: see `monsters.csv`."]
    resisting = listed["resists_plain_weapons"].sum()
    magic = f"The table `monsters` marks the {resisting} that resist plain weapons."
    return paragraphs(
        f"""This is what the party can face at level {level}, with a risk of a wipe no more than
        one in twenty, in {FINE_FIGHTS:,} plays. {" ".join(faced)}""",
        f"""The table `atlas` has
        {plural(len(table), "fight")} with {plural(len(listed), "monster")}. Each has the chances of
        a win, a drop and a wipe, with a standard error of at most
        {100 * table["std_error"].max():.1f} points (seed {p.seed}).""",
        f"{assumptions(p)} {' '.join(lost)} {magic if resisting else ''}",
    )
