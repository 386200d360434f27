"""How many can surround a creature: 5.1, Space; 5.2, Creature Size. With scripted dice."""

from itertools import product

import pytest

from scripted import armed, inflicts, play, sure, swing
from tabletop_odds import dnd
from tabletop_odds.inputs.errors import InputError
from tabletop_tools.dnd.model import crowds
from tabletop_tools.dnd.studies import statblocks
from tabletop_tools.dnd.studies.encounters import DndEncounter

BITE = sure(range="melee")
BOW = sure(10, range="ranged")


def crowd(count, attack=BITE, **more):
    return [armed(attack, **more)] * count


def test_eight_surround_a_hero_and_only_they_roll():
    fight = play({}, crowd(12, swing(range="melee")), [10] * 16, rounds=2)
    assert fight.lost("h") == 16
    assert "m9 can reach nobody" in fight.story


@pytest.mark.parametrize(
    ("size", "target", "reach", "fit"),
    [
        ("medium", "medium", 5, 8),
        ("small", "tiny", 5, 8),
        ("large", "medium", 5, 5),
        ("large", "small", 5, 5),
        ("medium", "gargantuan", 5, 20),
        ("large", "large", 5, 8),
        ("huge", "medium", 5, 4),
        ("huge", "medium", 10, 8),
        ("medium", "medium", 10, 24),
        ("tiny", "medium", 5, 32),
    ],
)
def test_size_and_reach_say_how_many_fit(size, target, reach, fit):
    assert play({"size": target}, crowd(fit + 2, sure(reach=reach), size=size)).lost("h") == fit


@pytest.mark.parametrize(("target", "reach"), list(product(crowds.SQUARES, [5, 10, 15])))
def test_medium_creatures_fill_every_square_within_reach(target, reach):
    own = set(product(range(crowds.SQUARES[target]), repeat=2))
    steps = list(product(range(-reach // 5, reach // 5 + 1), repeat=2))
    near = {(x + dx, y + dy) for x, y in own for dx, dy in steps}
    assert crowds.fit("medium", target, reach) == len(near - own)


def test_big_creatures_take_the_corners_and_a_fifth_takes_the_rest():
    assert play({}, crowd(5, size="large") + crowd(1)).lost("h") == 5
    assert play({}, crowd(2, size="large") + crowd(8)).lost("h") == 2 + 6
    assert play({}, crowd(4) + crowd(6, size="large")).lost("h") == 4 + 4
    assert play({}, crowd(6, size="huge") + crowd(6)).lost("h") == 4 + 4
    assert play({}, crowd(7) + crowd(6, size="tiny")).lost("h") == 7 + 4
    assert play({"size": "large"}, crowd(6, size="large") + crowd(9)).lost("h") == 6 + 4


def test_a_pike_strikes_over_the_crowd_unless_its_bearer_must_also_kick():
    pike = sure(10, reach=10)
    assert play({}, [*crowd(9), armed(pike)]).lost("h") == 8 + 10
    assert play({}, [*crowd(9), armed(pike, BITE)]).lost("h") == 8


def test_the_crowded_out_go_for_another_hero_or_shoot():
    assert play([{}, {}], crowd(11)).lost("h", "h2") == [8, 3]
    assert play({}, crowd(10, backup=[BOW])).lost("h") == 8 + 2 * 10
    assert play({}, crowd(9, BOW)).lost("h") == 90


def test_the_crowded_out_go_round_the_front_rank():
    order = [f"m{n}" for n in range(2, 10)] + ["m", "party"]
    fight = play([{}, {"rank": "back"}], crowd(9), order=order)
    assert fight.lost("h", "h2") == [8, 1]


def test_the_slain_give_up_their_places_and_the_stunned_do_not():
    slayer, first = armed(sure(100, range="ranged")), "monsters, party"
    assert play(slayer, crowd(9), rounds=2, order=first).lost("h") == 8 + 8
    assert play(inflicts("stunned"), crowd(9), rounds=2, order=first).lost("h") == 8 + 7


def test_striking_a_ninth_foe_does_not_make_room_for_it():
    weakest = {"targeting": {"party": "weakest"}, "order": "monsters, party"}
    fight = play(armed(BITE), crowd(8) + crowd(1, hp=50), rounds=2, **weakest)
    assert fight.lost("m9", "h") == [2, 16]


def test_the_banished_leave_room_and_the_grappled_need_none():
    first = {"rounds": 2, "order": "monsters, party"}
    assert play(inflicts({"grants": "banished"}), crowd(9), **first).lost("h") == 8 + 8
    weakest = first | {"targeting": {"party": "weakest"}}
    assert play(inflicts("grappled"), crowd(8) + crowd(1, hp=50), **weakest).lost("h") == 8 + 9


def test_heroes_need_room_too():
    assert play(crowd(9), {}).lost("m") == 8


def test_an_attack_with_no_range_needs_room_once_there_are_ranks():
    assert play({}, crowd(9, sure())).lost("h") == 9
    assert play({"rank": "front"}, crowd(9, sure())).lost("h") == 8
    assert play({}, crowd(9, sure(), rank="front")).lost("h") == 8


def test_the_compiled_simulator_keeps_the_limit():
    rats = {"hp": 1, "ac": 10, "count": 20, "attacks": [BITE]}
    fight = dnd.encounter([{"hp": 80, "attacks": [sure(0)]}], [rats], std_error=0.05)
    assert fight.method == "simulated" and crowds.CROWDING in fight.reason
    assert fight.mean_rounds == pytest.approx(80 / 8)


def said(party, monsters, **options):
    p = DndEncounter.parse({"party": party, "monsters": monsters, **options})
    return statblocks.crowding(p.party, p.monsters)


HERO = [{"hp": 30, "ac": 15, "attacks": [swing(5)]}]
MOB = {"name": "Mob", "hp": 2, "ac": 10, "count": 9, "attacks": [swing()]}


def test_a_fight_stays_exact_while_everyone_fits_or_no_range_is_given():
    assert dnd.encounter(HERO, [MOB]).method == "exact"
    eight = MOB | {"count": 8, "attacks": [swing(range="melee")]}
    assert dnd.encounter(HERO, [eight]).method == "exact"


def test_the_exact_method_says_that_it_cannot_keep_the_limit():
    with pytest.raises(InputError, match=crowds.CROWDING):
        dnd.encounter(HERO, [MOB | {"attacks": [swing(range="melee")]}], method="exact")
    with pytest.warns(UserWarning, match="leaves out Badger's need for room"):
        assert "each Badger were an archer" in said(HERO, "33 badgers", method="exact")


def test_an_answer_about_a_crowd_says_what_it_assumes():
    assert "The ground is open" in said("fighter 5", "3 ogres, 3 owlbears")
    assert said("fighter 5", "2 ogres, 6 goblins") == ""
    assert said("fighter 5", "5 ogres") == said("fighter 5", "8 hill giants") == ""
    assert "each Mob were an archer" in said(HERO, [MOB])
    assert "The ground is open" in said("fighter 5", [MOB])
    assert "Heroes strike only where" in said([{"class": "fighter", "level": 1, "count": 9}], "orc")


def test_reach_is_read_from_stat_blocks_and_weapons():
    assert dnd.monster("hill giant").attacks[0].reach == 10
    assert dnd.monster("ogre").attacks[0].reach is None
    assert dnd.hero("fighter", level=1, weapon="glaive").attacks[0].reach == 10
    glaive = {"name": "glaive", "range": "melee"}
    assert dnd.hero("fighter", level=1, weapon=glaive).attacks[0].reach == 10
    assert play({}, crowd(9, sure(reach="10 ft."))).lost("h") == 9


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"reach": 7}, "squares"),
        ({"reach": 0}, "reach"),
        ({"reach": 10, "range": "ranged"}, "melee"),
    ],
)
def test_a_bad_reach_is_refused(fields, error):
    with pytest.raises(InputError, match=error):
        play({}, armed(sure(**fields)))
