"""Whole days: beside single fights and exact chains, and as people write them."""

import random
from functools import cache

import numpy as np
import pandas as pd
import pytest

from helpers import ROOT, run, table
from tabletop_odds import InputError, InputWarning, dnd
from tabletop_tools import parallel
from tabletop_tools.app import runner
from tabletop_tools.dnd.model import budgets
from tabletop_tools.dnd.read.heroes import classes
from tabletop_tools.dnd.sim import day_simulation
from tabletop_tools.dnd.sim.jit import compiled
from tabletop_tools.dnd.sim.rules import adventuring_day
from tabletop_tools.dnd.sim.setup import build
from tabletop_tools.dnd.studies import candidates, endurance
from tabletop_tools.dnd.studies.days import DayParameters, DndDay, solve, variations

PARTY = "fighter 3, cleric 3, rogue 3, wizard 3"
PLAIN = {"preset": "average", "level": 3, "count": 3}


def agree(day, chance, error=0):
    return abs(day.win_probability - chance) < 4 * np.hypot(day.std_error, error)


@pytest.mark.parametrize(
    ("party", "monsters", "edition"),
    [
        (PARTY, "2 ogres, 3 ghouls, cult fanatic", 2014),
        ([{"class": "paladin", "level": 4, "current_hp": 20}, "bard 4"], "2 wights", 2024),
        ([PLAIN | {"death_saves": True}], "2 ogres", 2014),
    ],
)
def test_one_fight_as_a_day_is_that_encounter(party, monsters, edition):
    day = dnd.day(party, [monsters], edition=edition)
    fight = dnd.encounter(party, monsters, edition=edition)
    [stage] = day.stages().to_dict("records")
    assert 0.05 < fight.win_probability < 0.95 and day.std_error <= 0.005
    assert agree(day, fight.win_probability, fight.std_error)
    assert stage["someone_drops"] == pytest.approx(1 - fight.no_drop_probability, abs=0.02)
    assert stage["mean_rounds"] == pytest.approx(fight.mean_rounds, rel=0.02)


def test_and_on_the_same_dice_it_is_the_same_fight():
    p = DayParameters.parse({"party": PARTY, "day": "mummy, 3 giant spiders"})
    [player] = day_simulation.players([p.lineup(p.day[0])])
    states, one = np.zeros((4 * 300, 40), np.int64), adventuring_day.ONE_FIGHT
    player(0, 300, np.array([[adventuring_day.START, 0, 0, 0]]), states)
    in_a_day = player(7, 300, np.array([[adventuring_day.FIGHT, one, one, 0]]), states)
    assert all(map(np.array_equal, in_a_day, player(7, 300)))


@pytest.mark.parametrize("party", [[PLAIN | {"level": 5}], "paladin 8"])
def test_long_rests_make_fights_independent(party):
    first, second = (dnd.encounter(party, it) for it in ("2 ogres", "6 orcs"))
    both = first.win_probability * second.win_probability
    assert agree(dnd.day(party, ["2 ogres", "long rest", "6 orcs"]), both, 0.003)
    assert dnd.day(party, ["2 ogres", "6 orcs"]).win_probability < both - 0.05


def test_a_plain_day_matches_an_exact_chain():
    """Each link is an exact fight, with heroes who have only the hit points that were left."""
    sword = {"ac": 15, "death_saves": False, "attacks": {"to_hit": 5, "damage": "1d8+3"}}
    foes = ["orc", "2 goblins", "orc"]

    @cache
    def through(track, done):
        if done == len(foes):
            return 1
        party = [sword | {"hp": hp} for hp in (track - 12, min(track, 12)) if hp > 0]
        lost = dnd.encounter(party, foes[done], targeting="list order").damage_taken
        return sum(lost[n] * through(track - n, done + 1) for n in range(track) if lost[n])

    day = dnd.day([sword | {"hp": 12}] * 2, foes, targeting="list order", days=40_000)
    assert agree(day, through(24, 0))


@pytest.mark.parametrize("seed", range(12))
def test_nothing_is_created_or_overspent(seed, monkeypatch):
    rng, take, seen = random.Random(seed), day_simulation._take, set()
    edition, level = rng.choice([2014, 2024]), rng.randint(1, 20)
    party = [{"class": name, "level": level} for name in rng.sample(classes.names(), 3)]
    kinds = candidates.in_the_bestiary(edition)
    fair = [key for key, it in kinds.items() if 25 * level**1.5 < it.price < 120 * level**1.5]
    day = [it for _ in range(4) for it in (f"2 {rng.choice(fair)}", rng.choice([0, "short rest"]))]

    def watched(hosts, step, states, seed):
        before, counts = states.copy(), take(hosts, step, states, seed)
        seen.add(step[0])
        for n, me in enumerate(day_simulation.party_of(hosts[0])):
            was, now = before[:, n], states[:, n]
            pools = slice(adventuring_day.POOLS, adventuring_day.POOLS + len(me.full))
            assert ((now[:, pools] >= 0) & (now[:, pools] <= me.full)).all()
            assert (
                (now[:, adventuring_day.HP] >= 0) & (now[:, adventuring_day.HP] <= me.full_hp)
            ).all()
            assert (
                (now[:, adventuring_day.HIT_DICE] >= 0)
                & (now[:, adventuring_day.HIT_DICE] <= level)
            ).all()
            if step[0] not in (adventuring_day.START, adventuring_day.LONG_REST):
                due = [
                    it
                    for it in me.recoveries
                    if it.at_rest == (step[0] == adventuring_day.SHORT_REST)
                ]
                may = {pool for it in due * (step[0] != adventuring_day.FIGHT) for pool in it.pools}
                may |= {pool for pool, roll in enumerate(me.recharges) if roll}
                assert set(np.flatnonzero((now[:, pools] > was[:, pools]).any(axis=0))) <= may
                assert (now[:, adventuring_day.HIT_DICE] <= was[:, adventuring_day.HIT_DICE]).all()
                assert (now[:, adventuring_day.DEAD] >= was[:, adventuring_day.DEAD]).all()
        return counts

    monkeypatch.setattr(day_simulation, "_take", watched)
    dnd.day(party, [*filter(None, day), "short rest", "long rest"], edition=edition, days=200)
    assert len(seen) == 5


def test_compiled_or_not_and_on_any_number_of_cores_the_days_are_the_same(monkeypatch):
    party = "paladin 5, warlock 5, wizard 5"

    def figures(count):
        day = dnd.day(party, "otyugh; short rest; 2 wights; long rest; ogre", days=count)
        return day.stages().to_csv(), day.resources().to_csv()

    few, many = figures(100), figures(1_200)
    monkeypatch.setattr(parallel, "cores", lambda: 3)
    assert figures(1_200) == many
    monkeypatch.setattr(compiled, "player", lambda wait: None)
    monkeypatch.setattr(day_simulation, "set_out", lambda lineup, *rest: build(lineup, None, *rest))
    assert figures(100) == few


def test_rationing_and_resting_help_a_day_that_ends_in_a_hard_fight():
    p = DayParameters.parse(
        {"party": PARTY, "day": "6 goblins; 6 goblins; 5 wolves; 3 ogres", "days": 25_000}
    )
    gain = variations(p, solve(p)).set_index("way").gain
    assert gain["spending freely"] < -0.03 and gain["short rest before stage 4"] > 0.02
    assert gain["a long rest before every fight"] > gain["short rest before stage 4"]


def test_a_party_can_start_worn():
    rat = {"hp": 1, "ac": 0, "initiative": -20}
    party = [
        {"class": "rogue", "level": 4, "initiative": 20, "attacks": {"hit_chance": 1, "damage": 9}},
        "cleric 3",
    ]
    day = dnd.day(party, [rat], hp_left="50%", resources_left="50%", days=100)
    left = day.resources().set_index(["name", "resource"]).mean_left
    assert left["Rogue"].to_dict() == {"hit points": 16, "hit dice": 2}
    assert (left["Cleric", "level 1"], left["Cleric", "level 2"]) == (2, 1)


def test_exhaustion_at_the_start_lifts_by_one_level_a_night():
    weary = {"hp": 40, "exhaustion": 4, "attacks": {"hit_chance": 1, "damage": 1}}
    day = dnd.day([weary], [{"hp": 1}, "long rest", {"hp": 1}], days=100)
    assert list(day.stages().hp_left[[0, 2]]) == [0.5, 1]


def test_spent_slots_count_in_a_single_fight_too():
    wizard = dnd.hero("wizard", 5, spent={"3rd": 2, "level 1": 1})
    had = dnd.encounter([wizard], "ogre").resources().set_index("resource")
    assert list(had.available) == [3, 3, 0] and had.mean_spent["level 3"] == 0


def test_a_hero_whose_actions_are_cleared_loses_their_recovery():
    assert not dnd.hero("fighter", 5, actions=[]).recovery
    assert len(dnd.hero("fighter", 5, potions=2).actions) == 3


def test_a_list_may_hold_shorthand_for_several():
    party = [{"class": "fighter", "level": 5, "current_hp": 8}, "cleric 5, druid"]
    with pytest.warns(InputWarning, match="Druid is the monster"):
        p = DayParameters.parse({"party": party, "day": "rat", "hp_left": "1/2"})
    assert [it.name for it in p.party] == ["Fighter", "Cleric", "Druid"] and p.hp_left == 0.5


@pytest.mark.parametrize(
    "day",
    [
        "4 goblins, wolf; short rest; 2 ogres",
        "4 goblins and a wolf, Short Rest, two ogres",
        "4 goblins, wolf then take a short rest -> ogre x2",
        "4 goblins, wolf; SR; 2 ogres",
        "4 goblins, wolf\nshort-rest\n2 ogres\n",
        "[[4 goblins, wolf], shortrest, {srd: ogre, count: 2}]",
        [{"monsters": "4 goblins, wolf"}, {"rest": "short"}, [{"srd": "ogre", "count": 2}]],
    ],
)
def test_a_day_is_read_as_people_write_it(day):
    labels = [step.label for step in DayParameters.parse({"party": PARTY, "day": day}).day]
    assert labels == ["4 × Goblin, Wolf", "short rest", "2 × Ogre"]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"day": ["ogre"] * 31}, "limit of 30 fights"),
        ({"day": ["ogre", *["short rest"] * 60]}, "60 steps"),
        ({"day": "short rest"}, "has no fight"),
        ({"day": []}, "has no fight"),
        ({"day": "ogre; rest; ogre"}, "say which rest"),
        ({"day": "ogre; shrot rest"}, "Did you mean 'short rest'"),
        ({"day": "ogre; ogrre"}, "(?s)item 2.*'ogre'"),
        ({"day": "59 rats"}, "limit of 60"),
        ({"day": ["orc", {"monsters": "ogre", "rest": "long"}]}, "Give one"),
        ({"pacing": "wisely"}, "not ration, freely"),
        ({"hp_left": 0}, "cannot set out"),
        ({"hp_left": 50}, "Did you mean 50%"),
        ({"days": 10**6}, "250,000"),
        ({"party": {"class": "wizard", "level": 1, "spent": {"level 1": 3}}}, "it has 2"),
        ({"party": {"class": "monk", "level": 2, "spent": {"kii": 1}}}, "Did you mean 'ki'"),
        ({"party": {"hp": 9, "ac": 9, "recovery": "luck"}}, "no slots, uses or hit dice"),
        ({"party": {"hp": 9, "ac": 9, "hit_dice": "1d8-1d6"}}, "hit_dice are dice"),
    ],
)
def test_a_bad_day_is_refused_with_the_cause(given, cause):
    with pytest.raises(InputError, match=cause):
        DayParameters.parse({"party": PARTY, "day": "ogre"} | given)


def test_a_short_rest_without_hit_dice_is_not_passed_off_as_one():
    with pytest.warns(InputWarning, match="none for Level 3 hero"):
        DayParameters.parse({"party": [PLAIN], "day": "orc; short rest; orc"})


def test_a_fight_that_stalls_is_neither_won_nor_lost():
    bolt = {"name": "bolt", "uses": 1, "attacks": {"hit_chance": 1, "damage": 5}}
    with pytest.warns(InputWarning, match="neither side could end"):
        day = dnd.day([{"hp": 9, "actions": [bolt]}], [{"hp": 5}] * 2, pacing="freely", days=100)
    assert (day.unfinished_probability, day.wipe_probability) == (1, 0)


def test_files_in_a_day_start_at_its_parameter_file():
    p = DndDay.parse(runner.gather([ROOT / "examples/crypt_day.yaml"], []))
    assert p.day[3].monsters[0].name == "Mire Hag" and p.levels is None


def test_the_tables_day_is_of_medium_fights():
    assert budgets.per_day([5, 5, 5, 4]) == 12_200
    for group, xp in endurance.medium_fights([5] * 4, seed=1):
        assert budgets.rated([dnd.hero("rogue", 5)] * 4, [group] * group.count, 2014)[0] == "Medium"
        assert 2000 <= xp < 3000
    fight, rest = adventuring_day.FIGHT, adventuring_day.SHORT_REST
    assert endurance.day_of(6) == [fight, fight, rest, fight, fight, rest, fight, fight]


def test_days_drawn_from_many_fights_agree_with_the_same_days_written_out():
    rng, classic = random.Random(1), "fighter 5, cleric 5, rogue 5, wizard 5"
    foes = [group for group, _ in endurance.medium_fights([5] * 4, seed=1)]
    won = []
    for _ in range(25):
        a, b, c, d, e, f = rng.choices(foes, k=6)
        day = [a, b, "short rest", c, d, "short rest", e, f]
        won.append(dnd.day(classic, day, pacing=6, days=100).win_probability)
    curves = pd.read_csv(ROOT / "data/results/dnd_day/endurance.csv")
    [drawn] = curves.query("party == 'your party' and fights == 6").itertuples()
    error = np.hypot(np.std(won, ddof=1) / 5, drawn.std_error)
    assert abs(np.mean(won) - drawn.win_probability) < 3 * error


def test_a_day_that_nobody_survives_with_an_awkward_name(tmp_path):
    day = "[{name: '=1+1 <b> $x^$', monsters: tarrasque}, long rest, rat]"
    said = run(tmp_path, "dnd_day", party="bard 1", day=day, edition=2024, days=100, levels="none")
    assert " none" not in said and "both fights <0.1%" in said and "(=1+1 <b> $x^$)" in said
    assert "<b>" not in (tmp_path / "report.html").read_text()
    assert table(tmp_path, "stages").name[0].startswith("'=")


def test_a_long_rest_gives_back_the_maximum_that_exhaustion_halved():
    spent = {"class": "fighter", "level": 5, "exhaustion": 4}
    assert dnd.day([spent], "long rest; rat", days=100).stages().hp_left[0] == 1
