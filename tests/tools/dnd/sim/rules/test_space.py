"""Size, space and the ground, with scripted dice. Each test names its SRD section."""

import random
from itertools import combinations

import pytest

from scripted import armed, at, inflicts, play, sure
from tabletop_odds import InputError, dnd
from tabletop_tools.dnd.sim import story
from tabletop_tools.dnd.studies.encounters import DndEncounter

BITE = sure(range="melee")
BOW = sure(10, range="ranged")


def crowd(count, attack=BITE, **more):
    return [armed(attack, speed=120, **more)] * count


@pytest.mark.parametrize(
    ("size", "target", "reach", "fit"),
    [
        ("medium", "medium", 5, 8),
        ("small", "tiny", 5, 8),
        ("medium", "large", 5, 12),
        ("medium", "gargantuan", 5, 20),
        ("large", "medium", 5, 4),
        ("tiny", "medium", 5, 32),
    ],
)
def test_size_says_how_many_can_surround_a_creature(size, target, reach, fit):
    """5.1, Space; 5.2, Creature Size. A grid has no place for the rulebook's fifth Large one."""
    rounds = [
        play(
            {"size": target, "hp": 999},
            crowd(fit + 3, sure(reach=reach), size=size),
            rounds=n,
            edition=2024,
        )
        for n in (3, 4)
    ]
    assert rounds[1].lost("h") - rounds[0].lost("h") == fit


def test_the_crowded_out_go_for_another_hero_or_shoot():
    assert play([{}, {}], crowd(11), spacing="scattered").lost("h", "h2") == [8, 3]
    assert play({}, crowd(10, backup=[BOW]), edition=2024).lost("h") == 8 + 2 * 10


def test_a_corridor_lets_only_the_front_strike_and_a_pike_strike_over_it():
    """5.1, Space; Melee Attacks."""
    assert play({}, crowd(4), room="5x100").lost("h") == 1
    assert play({}, crowd(1) + crowd(3, sure(10, reach=10)), room="5x100").lost("h") == 1 + 10


def test_a_foe_bars_the_way_unless_it_is_two_sizes_apart():
    """5.1, Moving Around Other Creatures."""
    ranks = [{"rank": "back"}, {"size": "large"}]
    for size, lost in [("medium", [0, 1]), ("small", [1, 0])]:
        assert play(ranks, crowd(1, size=size), room="10x100").lost("h", "h2") == lost
    assert play(ranks, crowd(1, traits="incorporeal"), room="10x100").lost("h") == 1


def test_in_2024_one_can_pass_the_incapacitated():
    """5.2, Moving around Other Creatures."""
    ranks = [{"rank": "back"}, {"traits": "incapacitated"}]
    for edition, lost in [(2014, [0, 1]), (2024, [1, 0])]:
        assert play(ranks, crowd(1), room="5x100", edition=edition).lost("h", "h2") == lost


@pytest.mark.parametrize(("edition", "lost"), [(2014, 0), (2024, 1)])
def test_a_friends_space_is_difficult_ground_only_in_2014(edition, lost):
    """5.1, Difficult Terrain; 5.2, Moving around Other Creatures."""
    runner = armed(BITE, rank="front", speed=30)
    places = {"h": (0, 0), "m": (4, 0), "m2": (7, 0)}
    fight = play({}, [{}, runner], room="5x100", edition=edition, places=places)
    assert fight.lost("h") == lost


def test_the_fallen_and_the_banished_leave_room():
    first = {"rounds": 2, "order": "monsters, party", "room": "5x100"}
    assert play(armed(sure(100, range="ranged")), crowd(2), **first).lost("h") == 2
    assert play(inflicts({"grants": "banished"}), crowd(2), **first).lost("h") == 2
    assert play(inflicts("stunned"), crowd(2), **first).lost("h") == 1


@pytest.mark.parametrize(("spacing", "feet"), [("bunched", 5), ("ordinary", 10), ("scattered", 20)])
def test_spacing_is_how_far_apart_the_heroes_start(spacing, feet):
    fight = play([{}, {}], {}, rounds=0, spacing=spacing)
    assert 5 * abs(fight.h.y - fight.h2.y) == feet and at(fight.m)[0] - at(fight.h)[0] == 6


def test_the_back_rank_starts_behind_and_the_ground_grows_to_hold_everyone():
    fight = play([{"rank": "back"}, {}], [{}] * 58, rounds=0, distance=600)
    assert fight.h.x == fight.h2.x - 3 > 0
    assert min(it.x for it in fight.fight.monsters.members) - fight.h2.x == 120
    assert max(it.x for it in fight.fight.creatures) < fight.fight.length
    assert play({}, {}, rounds=0).fight.length == play({}, {}, rounds=0).fight.width == 20


@pytest.mark.parametrize(
    "room", ["10x100", "100 x 10", "10 by 100 feet", "10ft × 100ft", [10, 100]]
)
def test_a_room_may_be_written_in_many_ways(room):
    fight = play({}, {}, rounds=0, room=room).fight
    assert (fight.length, fight.width) == (20, 2)


@pytest.mark.parametrize(
    ("given", "error"),
    [
        ({"room": "10x100", "monsters": "hill giant"}, "too small.*Try 15x100"),
        ({"room": "10x10", "monsters": "4 orcs"}, "too small.*Try 10x15"),
        ({"room": "30"}, "not a room"),
        ({"room": "30x32"}, "squares"),
        ({"distance": 0}, "distance"),
        ({"distance": 5000}, "limit"),
        ({"ceiling": "low"}, "ceiling"),
        ({"monsters": {"srd": "orc", "speed": "fast"}}, "not a speed"),
        ({"monsters": {"srd": "orc", "flees_when": "scared"}}, "half down"),
        ({"monsters": {"srd": "orc", "flees_when": 50}}, "50%"),
        ({"party": {"class": "bard", "level": 1, "flees_when": "50%"}}, "is a hero"),
        ({"monsters": {"hp": 1, "attacks": sure(reach=7)}}, "squares"),
        ({"monsters": {"hp": 1, "attacks": sure(reach=10, range="ranged")}}, "melee"),
        ({"monsters": {"hp": 1, "attacks": sure(range="320/80")}}, "long range first"),
        ({"monsters": {"hp": 1, "attacks": sure(difficult=True)}}, "need an area"),
    ],
)
def test_bad_input_is_refused(given, error):
    with pytest.raises(InputError, match=error):
        dnd.encounter(**{"party": "fighter 1", "monsters": "orc"} | given)


def test_a_short_room_brings_the_sides_nearer_and_says_so():
    with pytest.warns(UserWarning, match="only for a distance of 95 feet"):
        DndEncounter.parse(
            {"party": "bard 1", "monsters": "orc", "room": "10x100", "distance": 120}
        )


@pytest.mark.parametrize("seed", range(12))
def test_nobody_ends_a_round_off_the_ground_or_in_anothers_space(seed):
    rng = random.Random(seed)
    foes = [
        "3 ogres",
        "6 goblins",
        "young bronze dragon",
        "2 giant toads",
        "roper",
        "mage",
        "5 orcs",
    ]
    ground = {"room": rng.choice([None, "20x100"]), "ceiling": rng.choice([None, 20])}
    lineup = {"party": "fighter 7, monk 7, cleric 7, druid 7", "monsters": rng.sample(foes, 2)}
    told = story.tell(DndEncounter.parse(lineup | ground | {"seed": seed}))
    for standing in ([it for it in each.tokens if it.hp] for each in told.maps):
        for it in standing:
            assert 0 <= it.x <= told.ground[0] - it.width and 0 <= it.y <= told.ground[1] - it.width
            assert not it.height or it.height + it.width <= (ground["ceiling"] or 1000)
        for a, b in combinations(standing, 2):
            corners = zip((a.x, a.y, a.height), (b.x, b.y, b.height), strict=True)
            assert any(p + a.width <= q or q + b.width <= p for p, q in corners), (a, b)


def test_a_fight_is_exact_only_where_the_map_cannot_matter():
    hero = [{"hp": 30, "ac": 15, "attacks": [{"to_hit": 5, "damage": "2d6"}]}]
    exact = dnd.encounter(hero, "ogre")
    played = dnd.encounter(hero, "ogre", method="simulate")
    assert exact.method == "exact"
    assert played.win_probability == pytest.approx(exact.win_probability, abs=4 * played.std_error)
    assert "the map" in dnd.encounter(hero, "ogre", distance=60, std_error=0.05).reason
    with pytest.warns(UserWarning, match="exact has no map"):
        assert dnd.encounter(hero, "ogre", distance=60, method="exact").method == "exact"


def test_a_long_distance_names_those_whose_attacks_ignore_it():
    brute = {"name": "Brute", "hp": 9, "ac": 9, "attacks": sure()}
    with pytest.warns(UserWarning, match="does not slow Brute\\."):
        DndEncounter.parse({"party": "bard 1", "monsters": [brute, "orc"], "distance": 120})


def test_in_a_corridor_the_toughest_hero_leads():
    party = [{"hp": 20}, {"hp": 50, "ac": 18}, {"hp": 60}]
    fight = play(party, {}, rounds=0, room="5x100", targeting="sensible")
    assert fight.h2.x > fight.h3.x > fight.h.x


@pytest.mark.parametrize("minions", [1, 2, 3])
def test_minions_do_not_shift_where_their_master_starts(minions):
    alone, served = (play({}, [{"size": "huge"}, *[{}] * n], rounds=0).m for n in (0, minions))
    assert at(alone) == at(served)
