"""The answer, in words: where to go next."""

from collections.abc import Hashable, Mapping
from typing import Any

import pandas as pd

from tabletop_odds.inputs.words import listing
from tabletop_odds.study.text import gp, paragraphs
from tabletop_tools.dungeon import guidance
from tabletop_tools.dungeon.engine.play import MAX_TURNS
from tabletop_tools.dungeon.plans.plans import Advice
from tabletop_tools.dungeon.questions import DungeonStrategy
from tabletop_tools.dungeon.strategy import ADVICE, BEST, PAPER, RULEBOOK, YOURS

SOLO = """The route is the fastest that our search found for a hero who has the dungeon alone.
When its levels have no rooms left, go to the shallowest level that has."""
_SOURCES = {
    BEST: "the best fixed plan",
    RULEBOOK: "the rulebook's levels",
    PAPER: "the paper's advice",
    YOURS: "your plan",
}


def _pace(row: Mapping[Hashable, Any]) -> str:
    won = row["games"] - row["unfinished"]
    if not won:
        return "it never won"
    turns = f"about {row['mean_turns']:.0f} turns"
    if row["unfinished"]:
        return f"{turns} when it wins, which it did in {won:,} of {row['games']:,} games"
    return turns


def _usually_fails(row: Mapping[Hashable, Any]) -> bool:
    return bool(2 * row["unfinished"] > row["games"])


def _advice(row: Mapping[Hashable, Any], words: str, results: pd.DataFrame) -> str:
    """One line of the answer. What usually fails is no advice, and what is beaten says so."""
    hero, won = row["hero"], row["games"] - row["unfinished"]
    if _usually_fails(row):
        how = f"won only {won:,} of {row['games']:,} games" if won else "never won"
        return f"- **{hero.title()}**: no advice, as the best that we found {how}."
    said = f"- **{hero.title()}** ({_pace(row)}). {words}"
    rivals = results[(results["hero"] == hero) & results["plan"].isin(_SOURCES)]
    for rival in rivals.to_dict("records"):
        faster = rival["turns_behind"] < -2 * rival["std_error_behind"]
        if faster and rival["unfinished"] <= row["unfinished"]:
            said += f" On fresh dice, {_SOURCES[rival['plan']]} did better ({_pace(rival)})."
    return said


def right_now(p: DungeonStrategy, where: pd.DataFrame, results: pd.DataFrame) -> str:
    """The next step for each hero who has advice, if we were told what they carry."""
    if (p.gold, p.sword, p.spells) == (None, None, None):
        return ""
    said, gold = [], p.gold or 0
    for row in results[results["plan"] == ADVICE].to_dict("records"):
        if (hero := row["hero"]) in p.heroes and not _usually_fails(row):
            gear = guidance.gear(hero, p.sword, p.spells)
            *_, step = (it for start, it in guidance.steps(where, hero, gear) if start <= gold)
            said.append(
                f"For a {hero} with {gp(gold)} and {guidance.holding(hero, gear)}: **{step}**"
            )
    return paragraphs(*said)


def answer(p: DungeonStrategy, results: pd.DataFrame, advice: Mapping[str, Advice]) -> str:
    if results["mean_turns"].isna().all():
        return paragraphs(
            f"""**Nobody can win** with any plan that we tried: not one of
            {results["games"].sum():,} solo games was won within {MAX_TURNS:,} turns. So there is no
            advice to give. Lower the gold to win, or make the monsters easier."""
        )
    where = guidance.where_next(p.world, advice)
    rows, words = results.to_dict("records"), guidance.in_words(where)
    if "wizard" in advice:
        words["wizard"] += f" {guidance.spellbook(p.world, advice['wizard'])}"
    lines = [_advice(row, words[row["hero"]], results) for row in rows if row["plan"] == ADVICE]
    lines += [
        f"- Your {row['hero']}'s plan, `{row['route']}`: {_pace(row)}."
        for row in rows
        if row["plan"] == YOURS
    ]
    error = results["std_error"][results["plan"].isin([ADVICE, YOURS])].max()
    precision = "" if pd.isna(error) else f", for standard errors of up to {error:.2f} turns"
    lead = "To win soonest when you play alone, take the nearest room on the levels named here."
    limits = f"""*Nearest* means quickest to reach, so count about a move more for each room,
        chamber or unfound secret door on the way. After a loss, see *When to go back*. Each route
        was played {p.games:,} times from seed {p.seed}{precision}. It is the best that our search
        found, not provably the best. In a crowd it pays to be bolder: see `dungeon_race`."""
    return "\n\n".join(
        [right_now(p, where, results), lead, "\n".join(lines), paragraphs(limits)]
    ).strip()


def go_back(usual: pd.DataFrame) -> str:
    golds = listing(f"{gold:,}" for gold in usual["gold"])
    return paragraphs(
        f"""Count whatever has been dropped there, and the room's own treasure at its level's
        average: {golds} gp on levels 1 to {len(usual)}. A chamber has no treasure of its own, so
        leave an empty one, and leave any monster that you cannot hit."""
    )
