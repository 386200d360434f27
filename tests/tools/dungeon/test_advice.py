"""Every piece of Dungeon! advice, in a case whose answer is known beforehand."""

import numpy as np
import pandas as pd
import pytest

from helpers import ROOT, run
from tabletop_odds.dungeon import levels
from tabletop_odds.dungeon.cards import Decks
from tabletop_odds.dungeon.rules import HEROES, SPELLS
from tabletop_tools.app import catalogue
from tabletop_tools.dungeon import guidance, races, strategy, strategy_answer
from tabletop_tools.dungeon.engine.board import MISSED_PASSAGE, World
from tabletop_tools.dungeon.engine.records import FIREBALL, LIGHTNING
from tabletop_tools.dungeon.plans import plans, simulation
from tabletop_tools.dungeon.plans.plans import NEVER, Heading, following
from tabletop_tools.dungeon.strategy import ADVICE, BEST, PAPER, RULEBOOK, RUNNER_UP, YOURS


def world(needs, gold, to_win=10_000, **columns):
    """On each level, every monster needs one number and every treasure has one value."""
    monsters = [
        dict.fromkeys([*HEROES, *SPELLS], need)
        | {c: v[n] for c, v in columns.items()}
        | {"level": n + 1}
        for n, need in enumerate(needs)
    ]
    treasures = [{"level": n, "gp": gp, "copies": 20} for n, gp in enumerate(gold, 1)]
    return World(Decks(monsters=monsters, treasures=treasures), dict.fromkeys(HEROES, to_win))


def test_the_search_finds_where_the_gold_is():
    hunt = strategy.Search(world([2] * 6, [1, 1, 1, 5000, 1, 1]), games=10, seed=1)
    contenders, advice = (
        hunt.contenders(["rogue"], {"rogue": plans.parse(6)}),
        hunt.advice(["rogue"]),
    )
    assert 4 in contenders["rogue"][BEST].stages[0]
    turns = hunt.compare(contenders, advice)[0].set_index("plan").mean_turns
    assert turns[ADVICE] <= turns[BEST] < turns[[RULEBOOK, PAPER, YOURS]].min() / 2


def test_the_advice_beats_every_fixed_plan_and_hangs_on_no_seed():
    results = pd.read_csv(ROOT / "data/results/dungeon_strategy/plans.csv").query(
        "plan != 'advice'"
    )
    assert results.hero.nunique() == 4
    assert (results.turns_behind > 3 * results.std_error_behind).all()
    setting = World(Decks(), {"cleric": 10_000})
    chosen = strategy.Search(setting, 10, 99).contenders(["cleric"], {})["cleric"]
    del chosen[RUNNER_UP]
    assert list(map(str, chosen.values())) == list(results.route[results.hero == "cleric"])


def rigged(monkeypatch, turns):
    """Games whose lengths are `turns(world, plan, purpose)`, give or take one."""

    def solo(setting, hero, plan, games, purpose, limit=None):
        sign = 1 if plan.stages == ((1,),) else -1
        return turns(setting, plan, purpose) + sign * np.array([-1, 1] * 5)

    monkeypatch.setattr(simulation, "solo", solo)
    return strategy.Search(world([12] * 6, [1] * 6), games=100, seed=1)


def test_the_knockout_keeps_the_fastest_and_what_ties_with_it(monkeypatch):
    def turns(setting, plan, purpose):
        routes = {((2,), (1,)): 20, ((2,), (3,)): 20.1, ((3, 4),): 20.5, ((5, 6),): 25}
        return routes.get(plan.stages, 40) + abs(plan.retry - 8) + (0 if plan.rest else 1)

    chosen = rigged(monkeypatch, turns).contenders(["wizard"], {})["wizard"]
    assert {name: str(plan).removesuffix("; retry 8; rest") for name, plan in chosen.items()} == {
        BEST: "2, 1",
        "tied 1": "3+4",
        RUNNER_UP: "5+6",
        RULEBOOK: "4+5+6",
    }


def test_plans_are_reported_on_dice_that_did_not_choose_them(monkeypatch):
    purposes = []
    hunt = rigged(monkeypatch, lambda setting, plan, purpose: purposes.append(purpose) or 3)
    contenders = hunt.contenders(["rogue"], {})
    choosing = set(purposes)
    purposes.clear()
    _, curves = hunt.compare(contenders, {"rogue": contenders["rogue"][BEST]})
    assert purposes and choosing.isdisjoint(purposes)
    assert list(curves.won_by[curves.plan == BEST]) == [0, 0.5, 0.5, 1]


def test_a_doubt_is_judged_against_the_strongest_rival(monkeypatch):
    ours, near, far = map(plans.parse, (1, 2, 3))

    def turns(setting, plan, purpose):
        rival = {MISSED_PASSAGE: 25, "wizard needs 1 more": 30.5}.get(setting.reading, 33)
        return {ours: 30, near: rival, far: 90}[plan]

    table = rigged(monkeypatch, turns).sensitivity(
        {"wizard": {RULEBOOK: far, PAPER: near}}, {"wizard": ours}
    )
    assert list(table.verdict) == ["holds", "overturned", "too close to call", "holds"]
    assert list(table.lead) == [3, -5, 0.5, 3]
    assert table.std_error_of_lead[0] == pytest.approx(2 / 3)


def test_spare_gold_costs_turns_where_nothing_can_be_dropped():
    hunt = strategy.Search(world([2] * 6, [1000] * 6, to_win=2000), games=10, seed=1)
    saved = hunt.extras({"rogue": following(plans.parse(1))}).set_index("option").turns_saved
    assert saved["use the ESP medallion"] == 0 > saved["gather 100 gp to spare"]


def test_advice_in_words():
    rogue = following(plans.parse("1+2")).heading(Heading(((3,),), True), range(1, 3), range(2, 4))
    wizard = following(plans.parse(6))._replace(rest=(12, 12, 12, 2), spare=500)
    where = guidance.where_next(world([2] * 6, [1] * 6), {"rogue": rogue, "wizard": wizard})
    assert guidance.in_words(where) == {
        "rogue": "With no sword, loot levels 1 and 2. With a sword, loot levels 1 and 2; once you "
        "have 5,000 gp, loot level 3, working your way towards home. Head home at 10,000 gp.",
        "wizard": "With no spells left, rest at home for a full set of spells; once you have "
        "7,500 gp, rest at home for just 2 spells. With spells in hand, loot level 6. "
        "Head home at 10,500 gp.",
    }


def test_going_back_is_always_worth_it_where_any_treasure_pays():
    setting = world([7, 9, 10, 2, 2, 2], [500, 3000, 1000, 1, 1, 1])
    least = (0,) * 7 + (600, 900, 1500, 1500, NEVER, NEVER)
    advice = {"rogue": following(plans.parse(1))._replace(least=least)}
    [row] = guidance.by_number(guidance.worth_going_back(setting, advice)).to_numpy().tolist()
    small, large = "from 600 gp", "from 1,500 gp"
    assert row == ["rogue", "always", small, "always", large, large, "never", "never"]


def test_a_plans_statistics_leave_out_unfinished_games():
    row = strategy._statistics(np.array([10, 20, 30, strategy.UNFINISHED]))
    assert (row["mean_turns"], row["median"], row["slowest_tenth"]) == (20, 20, 28)
    assert (row["std_error"], row["unfinished"]) == (pytest.approx(10 / 3**0.5), 1)


def test_the_answer_gives_no_advice_that_its_own_games_contradict():
    rows = [
        ("rogue", ADVICE, "", np.nan, 10, np.nan),
        ("cleric", ADVICE, "", 900, 7, 0),
        ("fighter", ADVICE, "", 50, 0, 0),
        ("fighter", PAPER, "4", 45, 0, -5),
        ("fighter", RULEBOOK, "5", 60, 0, 10),
        ("wizard", ADVICE, "", 70, 1, 0),
    ]
    columns = ["hero", "plan", "route", "mean_turns", "unfinished", "turns_behind"]
    results = pd.DataFrame(rows, columns=columns).assign(games=10, std_error=1, std_error_behind=1)
    p = catalogue.find("dungeon_strategy").validate({})
    said = strategy_answer.answer(p, results, dict.fromkeys(HEROES, following(plans.parse(3))))
    rogue, cleric, fighter, wizard = (line for line in said.split("\n") if line.startswith("-"))
    assert "no advice" in rogue and "never won" in rogue
    assert "no advice" in cleric and "only 3 of 10" in cleric
    assert "Loot level 3" in fighter and "paper's advice did better" in fighter
    assert "rulebook" not in fighter and "in 9 of 10 games" in wizard


def test_tied_plans_are_raced_alike():
    rich, good, bad = world([2] * 6, [1, 1, 1, 5000, 1, 1]), plans.parse(4), plans.parse("1+2")
    rates = [
        races.races(rich, {"rogue": {BEST: a, "tied 1": b}, "cleric": {BEST: good}}, [2], 4000, 1)
        for a, b in [(good, bad), (bad, good)]
    ]
    one, other = (table.iloc[0] for table in rates)
    assert 0.2 < one.win_rate == pytest.approx(other.win_rate, abs=4 * one.std_error)


def test_races_are_run_on_your_plan_and_then_on_the_papers():
    rich = world([2] * 6, [1, 1, 1, 5000, 1, 1])
    good, bad = plans.parse(4), plans.parse("1+2")
    contenders = {"rogue": {BEST: bad, YOURS: good, PAPER: bad}, "cleric": {BEST: bad, PAPER: good}}
    table = races.races(rich, contenders, [4], games=10, seed=1)
    assert table.set_index(["advice", "hero"]).win_rate.to_dict() == {
        ("ours", "rogue"): 0.5,
        ("ours", "cleric"): 0,
        ("paper", "rogue"): 0,
        ("paper", "cleric"): 0.5,
    }
    crowd = races.crowding(table).iloc[0]
    assert (crowd.rogue_tries_level_3, crowd.cleric_tries_level_4) == (0, 1)


def test_alone_nobody_takes_what_you_drop():
    setting, plan = world([8] * 6, [1000] * 6), {"rogue": [plans.parse("1+2")]}
    [alone], [crowded] = (races.Race(setting, "ours", plan, n, 20, 1).play() for n in (1, 8))
    assert alone["taken_by_rivals"] == 0 < crowded["taken_by_rivals"]


def test_a_win_rate_has_the_binomial_error_with_one_seat_a_game():
    results = np.zeros((100, 1), [("kind", int), ("won", bool), ("deepest", int)])
    results["won"][:20] = True
    rates = races._rates(results, "rogue")
    assert (rates["win_rate"], rates["std_error"]) == pytest.approx((0.2, 0.04))


def test_the_papers_claims_about_crowds():
    """The notebook says in words what the game's own cards give."""
    crowds = pd.read_csv(ROOT / "data/results/dungeon_strategy/crowding.csv").set_index("players")
    often = crowds > 0.2
    assert often.rogue_tries_level_3.all() and often.cleric_tries_level_3.all()
    assert list(often.index[often.cleric_tries_level_4]) == [5, 6, 7, 8]
    assert often.drops_taken_by_rivals.loc[4:].all() and crowds.fighter_tries_level_5.max() < 0.01


def mixed_world(*needs, kinds=()):
    """Level 1 has these monsters and traps, and level 2 is easy but poor."""
    monsters = [dict.fromkeys(HEROES, n) | {"level": 1} for n in needs]
    monsters += [{"level": 1, "kind": kind} for kind in kinds]
    monsters.append(dict.fromkeys(HEROES, 2) | {"level": 2})
    treasures = [{"level": 1, "gp": 1000}, {"level": 2, "gp": 1}]
    return World(Decks(monsters=monsters, treasures=treasures), {"rogue": 10_000})


def test_a_room_is_priced_with_half_the_gold_in_hand():
    [net] = strategy.swords(world([7], [1000], to_win=7200), ["wizard"]).net_value
    assert net == pytest.approx(21 / 36 * 1000 - 15 / 36 * (23_000 + 3600 + 3600) / 36)


def test_a_sword_moves_the_best_level():
    """With 1,000 gp to lose, level 2 is worth 1,000 × (p − (1 − p) × 25/36)."""
    table = strategy.swords(world([2, 8], [400, 1000], to_win=2000), ["rogue", "wizard"])
    assert list(table.hero) == ["rogue"] * 3 + ["wizard"]
    assert list(table.best_level) == [1, 1, 2, 1]
    assert table.net_value[2] == pytest.approx(1000 * (26 - 10 * 25 / 36) / 36)


def test_which_spell_to_bring_and_when_to_cast_it():
    setting = world([9, 9, 2], [100, 1000, 100], fireball=[4, 8, 7], lightning=[8, 4, 7])
    spells = strategy.wizard(setting)
    assert list(strategy.spell_to_bring(spells).bring) == ["fireball", "lightning", "either"]
    assert spells.net_value.max() == pytest.approx(1000 * 33 / 36)
    favourites = [simulation.seated(setting, "wizard", plans.parse(n))["favourite"] for n in (1, 2)]
    assert favourites == [FIREBALL, LIGHTNING]


def test_the_best_level_and_those_that_lose():
    rows = [("cleric", level, value) for level, value in enumerate([5, 9, 1, -3, -8], 1)]
    best = levels.best(pd.DataFrame(rows, columns=["hero", "level", "net_value"]))
    assert list(best.iloc[0]) == ["cleric", 2, 9, "1, 2, 3", "2, 3, 4", "4"]
    p = catalogue.find("dungeon_levels").validate({})
    assert "**level 2** for the cleric (9 gp)" in levels.answer(p, best)


def test_the_purse_at_which_the_best_level_changes(tmp_path):
    """Level 2 is worth 500 − (1,000 × 23/36 + G × 2/36) / 2, which is 100 gp at G = 2,900."""
    cards = [(1, 2), (2, 2), (2, "-")]
    monsters = [dict.fromkeys(HEROES, needs) | {"level": level} for level, needs in cards]
    treasures = [{"level": 1, "gp": 100}, {"level": 2, "gp": 1000}]
    run(tmp_path, "dungeon_levels", monsters=monsters, treasures=treasures, gold_to_win=20_000)
    ranges = pd.read_csv(tmp_path / "tables/best_level_ranges.csv").query("hero == 'rogue'")
    assert ranges.iloc[:, 1:].round().to_numpy().tolist() == [[2, 0, 2800], [1, 3000, 20_000]]


def test_a_loss_tells_you_which_monster_it_is():
    tries = strategy.persistence(mixed_world(5, 11), ["rogue"]).iloc[0]
    assert (tries.first_try, tries.second_try) == pytest.approx((33 / 72, 279 / 1404))


@pytest.mark.parametrize(
    ("given", "step"),
    [
        ({"heroes": "rogue", "gold": 2499}, "level 1"),
        ({"heroes": "rogue", "gold": "2,500 gp"}, "level 2"),
        ({"heroes": "rogue", "sword": 1}, "level 3"),
        ({"heroes": "rogue", "gold": 10_000}, "Head home"),
        ({"heroes": "wizard", "gold": 0}, "level 6"),
        ({"heroes": "wizard", "spells": 0}, "level 4"),
        ({"heroes": "wizard", "spells": 0, "gold": 500}, "Rest at home for a full set of spells."),
        ({"heroes": "wizard", "spells": 0, "gold": 900}, "Rest at home for just 2 spells."),
    ],
)
def test_the_next_step_follows_the_gold_and_the_gear(given, step):
    rows = [
        ("rogue", guidance.holding("rogue", 0), 0, "level 1"),
        ("rogue", guidance.holding("rogue", 0), 2500, "level 2"),
        ("rogue", guidance.holding("rogue", 0), 10_000, guidance.HOME),
        ("rogue", guidance.holding("rogue", 1), 0, "level 3"),
        ("wizard", guidance.holding("wizard", 0), 0, "level 4"),
        ("wizard", guidance.holding("wizard", 0), 500, "rest at home for a full set"),
        ("wizard", guidance.holding("wizard", 0), 900, "rest at home for just 2 spells"),
        ("wizard", guidance.holding("wizard", 2), 0, "level 6"),
    ]
    where = pd.DataFrame(rows, columns=["hero", "holding", "from_gold", "go_to"])
    results = pd.DataFrame(
        {"hero": ["rogue", "wizard"], "plan": ADVICE, "games": 9, "unfinished": 0}
    )
    notebook = catalogue.find("dungeon_strategy")
    assert step in strategy_answer.right_now(notebook.validate(given), where, results)
    assert not strategy_answer.right_now(notebook.validate({}), where, results)
