"""Each printable card says what its notebooks found."""

import pandas as pd

from tabletop_tools.app import cards
from tabletop_tools.app.cards import table as result
from tabletop_tools.dungeon import guidance


def printed(card):
    return " ".join(text.get_text() for text in card().texts)


def test_last_night_on_earth():
    words, rules = printed(cards.lnoe), result("lnoe_weapons/rule_search")
    assert f"within 5 points: {rules.rule[rules.worst_error.idxmin()]}." in words
    fights = result("lnoe_weapons/one_fight").set_index("loadout")
    for name, survives in result("lnoe_weapons/ranking")[["loadout", "siege"]].to_numpy():
        row = f"{fights.wound[name]:.0%} {fights.kill[name]:.0%} {survives:.0%}"
        assert (
            "+" in name or name == "fire axe" or f"{name.replace('bare', 'nothing')} {row}" in words
        )
    advice = result("lnoe_standoff/advice").query("caution == 1 and health == 2")
    resolve = advice.advice[advice.loadout == "heroic resolve"]
    assert resolve.iloc[0] == "run" and " ".join(["heroic resolve 2", *resolve]) in words


def test_dnd():
    words = printed(cards.dnd)
    lines = result("dnd_atlas/lines").query("level == 5").set_index("edition")
    old, new = (f"{xp:,.0f}" for xp in lines.wipe_in_10)
    assert f"5 1,000 2,000 3,000 4,400 {old} 2,000 3,000 4,400 {new} 6 " in words
    for year, rows in result("dnd_difficulty/outliers").groupby("edition"):
        assert f"In {year}, the {rows.monster[rows.xp_multiple.idxmax()].lower()}, " in words
    assert "rested fighter, cleric, rogue and wizard" in words and "not calibrated" in words


def test_dungeon():
    words = printed(cards.dungeon)
    for hero, advice in guidance.in_words(result("dungeon_strategy/where_next")).items():
        assert f"{hero.title()}. {advice}" in words
    cleric = result("dungeon_strategy/worth_going_back").query("hero == 'cleric'").least_gold
    cells = ["never" if pd.isna(n) else f"from {n:,.0f} gp" if n else "always" for n in cleric]
    assert " ".join(["cleric", *cells]) in words
    racing = result("dungeon_race/replies").set_index("hero").loc["cleric"]
    against_rivals = f"cleric 1, 3 or 4 {racing.on_best_reply:.0%} {racing.on_solo_plan:.0%}"
    assert words.index(against_rivals) < words.index("dungeon alone")
    four = result("dungeon_race/handicaps")
    assert " ".join([", ".join(four.hero), *map("{:,}".format, four.gold_to_win)]) in words
