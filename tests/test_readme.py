"""The README's figures are typed, so each is checked against the results."""

import re

import pandas as pd

from helpers import FIRST, ROOT, SECOND
from tabletop_odds import dnd
from tabletop_tools.app import catalogue
from tabletop_tools.lnoe.cards import deck

README = " ".join((ROOT / "README.md").read_text().split())


def result(name):
    return pd.read_csv(ROOT / f"data/results/{name}.csv")


def test_the_articles_and_their_two_commands_come_first():
    articles = catalogue.groups()["The articles"]
    assert re.findall(r"notebooks/(\w+)\.ipynb", README)[:3] == articles
    assert re.findall(r"\bmake (\w+)", README)[:2] == ["articles", "test"]


def test_the_sizes_of_the_packages():
    helper, tools = (
        sum(len(file.read_text().splitlines()) for file in (ROOT / "analysis" / it).rglob("*.py"))
        for it in ("tabletop_odds", "tabletop_tools")
    )
    assert f"of {round(helper, -2):,} lines" in README and f"{round(tools, -3):,} more" in README


def test_last_night_on_earth():
    wound = result("lnoe_fights/wound_chance").query("hero_dice == 2").set_index("zombies")
    one, three, six = wound.wound_chance[[1, 3, 6]]
    assert f"wounds a hero {one:.1%} of the time, and three do so {three:.1%}" in README
    assert f"from {one:.0%} with one zombie to {six:.0%} with six" in README
    by_hand = [n for n, card in deck().items() if card.kind == "weapon" and not card.shot_kills_on]
    ranked = result("lnoe_weapons/ranking").set_index("loadout").loc[by_hand]
    assert f"best hand weapon for surviving one turn is the {ranked.siege.idxmax()}." in README
    theirs = result("lnoe_weapons/zombie_turn").query("zombies == 5").set_index("loadout")
    assert theirs.survive[by_hand].idxmax() == ranked.siege.idxmax()
    stand = result("lnoe_standoff/clearing").set_index(["loadout", "zombies", "health"])
    assert f"turn after turn, dies {stand.die['bare', 1, 2]:.1%} of the time" in README


def test_dnd():
    first = result("dnd_duel/summary").set_index("quantity").value["win_probability"]
    second = 1 - dnd.duel(SECOND, FIRST).win_probability
    assert f"wins {first:.1%} of the time, or {second:.1%} when acting second" in README
    wipe = result("dnd_difficulty/budgets").set_index("budget").wipe
    assert f"{wipe['Medium']:.1%} of Medium fights and {wipe['Deadly']:.1%} of Deadly" in README


def test_a_day():
    limits = result("dnd_day/limits").query("level <= 5")
    safe, allowed = limits.wipe_in_10, limits.table_allows
    assert f"after {safe.min():.0f} to {safe.max():.0f} Medium fights" in README
    assert f"allows {allowed.min():.0f} to {allowed.max():.0f}" in README


def test_dungeon():
    [best] = set(result("dungeon_levels/best_levels").best_level)
    assert f"level {best} pays best per room" in README
    turns = result("dungeon_strategy/plans").pivot(
        index="hero", columns="plan", values="mean_turns"
    )
    assert "The rulebook sends you too deep" in README
    replies = result("dungeon_race/replies")
    assert (replies.on_best_reply > replies.on_solo_plan).all()
    assert len(turns) == 4 and (turns["our best"] < turns["rulebook"]).all()
    wins = result("dungeon_race/seats").set_index("hero").win_rate
    assert (
        f"the cleric wins {wins.cleric:.0%} of races and the fighter {wins.fighter:.0%}" in README
    )


def test_the_ledgers_tally():
    ledger = result("claims")
    verdicts, bases = ledger.verdict.value_counts(), ledger.basis.value_counts()
    assert (
        f"Of {len(ledger)} published claims, {verdicts['reproduced']} reproduce, "
        f"{verdicts['erratum']} are slips and {verdicts['unexplained']} is unexplained"
    ) in README
    assert f"For {bases['printed averages'] + bases['printed figures']}, we check only" in README
