"""The sentences of the strategy notebook that depend on its numbers."""

from collections.abc import Hashable, Mapping
from typing import Any

import pandas as pd

from tabletop_odds.inputs.words import listing, plural
from tabletop_odds.study.text import gp, paragraphs, pct
from tabletop_tools.dungeon import guidance, races
from tabletop_tools.dungeon.engine.play import MAX_TURNS
from tabletop_tools.dungeon.plans.plans import Advice
from tabletop_tools.dungeon.questions import DungeonStrategy
from tabletop_tools.dungeon.strategy import ADVICE, BEST, PAPER, RULEBOOK, TIE, TIED, YOURS

SOLO = """The route is the fastest that our search found for a hero with the rooms to themselves.
When its levels run out, take the shallowest that is left."""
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
    lead = "To win soonest when you play alone, take the nearest room on these levels:"
    homewards = "*Homewards* means the room that is least out of your way to the Great Hall."
    limits = f"""{homewards if "homewards" in "".join(lines) else ""} After a loss, go back if the
        gold in that room is worth the turns: see *When to go back*. Each was played
        {p.games:,} times from seed {p.seed}{precision}. It is the best that our search found, not
        provably the best, and rivals change it: for that, see `dungeon_race`."""
    return "\n\n".join(
        [right_now(p, where, results), lead, "\n".join(lines), paragraphs(limits)]
    ).strip()


def wizard(spells: pd.DataFrame) -> str:
    top = spells.sort_values("net_value", kind="stable").iloc[-1]
    return paragraphs(
        f"""The richest choice is {top["attack"]} on level {top["level"]}, at {gp(top["net_value"])}
        an attempt. The spell is chosen before the monster is seen, so here is each one's chance
        against a stranger:"""
    )


def swords(table: pd.DataFrame) -> str:
    moved = table[table.groupby("hero")["best_level"].diff().fillna(0) != 0]
    moves = [
        f"a +{sword} sword moves the {hero} to level {level}"
        for hero, sword, level in moved[["hero", "sword", "best_level"]].to_numpy()
    ]
    return (
        f"So, room for room, {listing(moves)}." if moves else "No sword moves anyone's best level."
    )


def second_try(tries: pd.DataFrame) -> str:
    gaps = (tries["first_try"] - tries["second_try"]).dropna()
    if not gaps.round(10).any():
        return ""
    row = tries.loc[[gaps.idxmax()]].iloc[0]
    return paragraphs(
        f"""The gap is widest for the {row["hero"]} on level {row["level"]}, who wins
        {pct(row["first_try"])} of first tries but only {pct(row["second_try"])} after a loss."""
    )


def go_back(usual: pd.DataFrame) -> str:
    golds = listing(f"{gold:,}" for gold in usual["gold"])
    return paragraphs(
        f"""Count whatever has been dropped there, and the room's own treasure at its level's
        average: {golds} gp on levels 1 to {len(usual)}. A chamber has no treasure of its own, so
        leave an empty one, and leave any monster that you cannot hit."""
    )


def extras(table: pd.DataFrame) -> str:
    if table["turns_saved"].isna().all():
        return ""
    top = table.loc[[table["turns_saved"].idxmax()]].iloc[0]
    return paragraphs(
        f"""The most that any of these saves is {max(0, top["turns_saved"]):.1f} turns a game. That
        is an average over all games, including the many in which the card never turns up.""",
    )


def ties(results: pd.DataFrame) -> str:
    close = results[results["plan"].str.startswith((BEST, TIED))].dropna(subset="mean_turns")
    tied = [
        f"for the {hero}, " + listing(f"`{route}`" for route in rows["route"])
        for hero, rows in close.groupby("hero", sort=False)
        if len(rows) > 1
    ]
    if not tied:
        return ""
    return paragraphs(
        f"""Some fixed plans came within {TIE:.0%} of each other in the knockout, and we call them
        **tied**: {"; ".join(tied)}. Any of them will do, and the races below use them all."""
    )


def against_other_advice(results: pd.DataFrame) -> str:
    said = []
    for source, name in _SOURCES.items():
        extra = results[results["plan"] == source].set_index("hero")["turns_behind"].dropna()
        clauses = [
            f"{verb} " + listing(f"the {hero} {abs(n):.1f} turns" for hero, n in some.items())
            for verb, some in [("costs", extra[extra >= 0]), ("saves", extra[extra < 0])]
            if len(some)
        ]
        if clauses:
            said.append(f"Compared with our advice, following {name} {', but '.join(clauses)}.")
    if unfinished := results["unfinished"].sum():
        said.append(
            f"""The means leave out {plural(unfinished, "game")} that nobody won in {MAX_TURNS:,}
            turns, out of {results["games"].sum():,}."""
        )
    return paragraphs(*said)


def races_played(race: pd.DataFrame) -> str:
    if not race["win_rate"].any():
        return "Nobody won a race on these plans."
    said = f"Standard errors are at most {100 * race['std_error'].max():.1f} points."
    if lost := race.drop_duplicates(["advice", "players"])["unfinished"].sum():
        said += f" {plural(lost, 'race')} had no winner."
    return paragraphs(
        f"""{said} Do not read this as a ranking of the classes. These heroes keep to their plans
        however crowded their rooms become, and a player who wants to win does not. The next
        notebook lets them choose."""
    )


def crowding(race: pd.DataFrame, crowds: pd.DataFrame) -> str:
    if race["mean_turns"][race["advice"] == "paper"].isna().all():
        return "Nobody won these races, so they say nothing about the paper's claims."
    lead = "So if everyone follows the paper, and nobody goes deeper by choice:\n"
    return "\n".join([lead, *(f"- {verdict}" for verdict in races.verdicts(crowds))])


def sensitivity(table: pd.DataFrame) -> str:
    if table["lead"].isna().all():
        return "Nobody wins under any reading."
    overturned = table[table["verdict"] == "overturned"]
    fallen = [
        f"the {hero} ({reading})" for hero, reading in overturned[["hero", "reading"]].to_numpy()
    ]
    if fallen:
        return f"Another plan beats ours by over two standard errors for {listing(fallen)}."
    if close := (table["verdict"] == "too close to call").sum():
        cases = plural(close, "case")
        return f"No reading overturns our advice, though it is too close to call in {cases}."
    return "Our advice holds however we read the data."
