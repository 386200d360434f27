"""What game masters plan with: late arrivals, flight from the field, and lairs."""

import pytest

from scripted import armed, play, sure
from tabletop_odds import InputError, dnd
from tabletop_tools.dnd.sim.rules import actions, fights
from tabletop_tools.dnd.studies.days import DayParameters

BITE = sure(range="melee")


def test_a_latecomer_can_neither_strike_nor_be_struck_until_its_round():
    late = armed(sure(), arrives=3)
    assert play(armed(sure(10)), late, rounds=2).lost("h", "m") == [0, 0]
    fight = play(armed(sure(10)), late, rounds=3)
    assert fight.lost("h", "m") == [1, 0] and "m arrives" in fight.story


def test_the_fight_goes_on_until_everyone_has_come():
    fight = play(armed(sure(100)), [{}, {"arrives": 4}], rounds=2)
    assert fight.m.dead and actions.going(fight.fight)


@pytest.mark.parametrize(
    ("reason", "blow", "flees"),
    [
        ("50%", 50, [True, False]),
        ("50%", 49, [False, False]),
        ("half down", 100, [False, True]),
        ("half down", 99, [False, False]),
    ],
)
def test_who_flees(reason, blow, flees):
    fight = play(armed(sure(blow)), [armed(sure(), flees_when=reason)] * 2)
    assert [fight.m.fled, fight.m2.fled] == flees


def test_followers_flee_when_their_leader_drops():
    follower = armed(sure(), flees_when="leader drops")
    assert play(armed(sure(200)), [{"hp": 200}, follower]).m2.fled
    assert not play(armed(sure(200)), [follower, follower, {"hp": 200}]).m2.fled


def test_one_who_has_fled_is_beaten_and_one_who_is_held_fights_on():
    coward = armed(sure(), flees_when="100%")
    fight = play({}, coward).fight
    assert not actions.going(fight) and fights.won(fight)
    assert play({}, coward | {"traits": "rooted"}).lost("h") == 1


def test_one_who_flees_from_a_sword_disengages_and_so_takes_longer():
    """5.1, Disengage."""
    fight = play(armed(BITE), armed(BITE, flees_when="100%"), distance=5)
    assert "m disengages" in fight.story and not fight.m.fled and fight.lost("m") == 1


def test_the_result_says_how_often_a_monster_gets_away():
    hero = {"hp": 9, "attacks": {"hit_chance": 1, "crit_range": "none", "damage": "1d4"}}
    fight = dnd.encounter([hero], [armed(sure(), hp=4, flees_when="100%")], "party, monsters")
    assert fight.win_probability == 1
    assert fight.fled_probability == pytest.approx(3 / 4, abs=4 * 0.002)
    assert fight.fates[1].drop_probability == pytest.approx(1 - fight.fled_probability)


LAIR = {"lair_actions": [{"name": "tremor", "attacks": [sure(5)]}]}


@pytest.mark.parametrize(("roll", "first"), [(20, "h moves"), (19, "m takes a lair")])
def test_a_lair_acts_on_count_twenty_and_loses_ties(roll, first):
    """5.1, Lair Actions."""
    fight = play(armed(sure()), LAIR, [roll, 1], order="rolled")
    assert fight.story.split("\n")[1].startswith(first) and fight.lost("h") == 5


def test_a_lair_is_still_while_its_owner_is_incapacitated_or_surprised():
    assert play({}, LAIR | {"traits": "incapacitated"}).lost("h") == 0
    assert play({}, LAIR, rounds=2, surprised="monsters").lost("h") == 5


def test_a_fight_in_which_nobody_can_get_at_a_foe_says_so():
    statue = armed(BITE, hp=9, speed=0)
    with pytest.raises(InputError, match="nobody could get at a foe"):
        dnd.encounter([statue], [statue])


def test_one_fight_of_a_day_may_have_its_own_ground():
    party, dragon = "fighter 8, barbarian 8, paladin 8, monk 8", "young red dragon"
    outdoors = dnd.day(party, [dragon], days=500).win_probability
    indoors = dnd.day(party, [{"monsters": dragon, "ceiling": 10}], days=500).win_probability
    assert (
        outdoors
        < 0.7
        < 0.95
        < indoors
        == dnd.day(party, [dragon], days=500, ceiling=10).win_probability
    )


def test_a_coven_has_one_lair_for_as_long_as_any_of_it_stands():
    assert play({}, LAIR | {"count": 3}).lost("h") == 5
    assert play(armed(sure(100)), LAIR | {"count": 3}, rounds=2).lost("h") == 10


def test_those_who_have_yet_to_come_give_nobody_heart():
    pair = [armed(sure(), flees_when="half down")] * 2
    assert play(armed(sure(100)), [*pair, {"count": 8, "arrives": 10}]).m2.fled


@pytest.mark.parametrize(
    ("field", "typed", "meant"),
    [("arrives", "Round 3", 3), ("flees_when", "half HP", "50%"), ("flees_when", "never", None)],
)
def test_plans_may_be_typed_as_they_are_said(field, typed, meant):
    assert getattr(dnd.Combatant(srd="orc", **{field: typed}), field) == meant


def test_one_fight_of_an_indoor_day_may_be_outdoors():
    outdoors = {"monsters": "harpy", "ceiling": "open", "room": "none"}
    given = {"party": "fighter 1", "day": [outdoors, "harpy"], "ceiling": 10, "room": "20x20"}
    p = DayParameters.parse(DayParameters.parse(given).in_full())
    grounds = [(p.lineup(it).ceiling, p.lineup(it).room) for it in p.day]
    assert grounds == [(None, None), (10, "20x20")]


def test_heroes_heal_while_they_wait_for_the_next_wave():
    healer = armed(sure(), current_hp=60, actions=[{"name": "cure", "heal": 10, "uses": 1}])
    assert play(healer, armed(sure(50), arrives=3)).h.hp == 70
    assert play(healer, armed(sure(50))).h.hp == 10


def test_a_second_wave_is_not_daunted_by_the_first_ones_losses():
    wave = armed(sure(), flees_when="half down", arrives=3)
    fight = play(armed(sure(100)), [{"count": 2}, wave, wave], rounds=3)
    assert fight.lost("h") == 2 and "flee" not in fight.story
    assert play(armed(sure(100)), [{"count": 2}, wave, wave], rounds=4).m3.fled


def test_one_who_flees_from_the_very_edge_disengages_too():
    """5.1, Opportunity Attacks."""
    places = {"h": (18, 5), "m": (19, 5)}
    fight = play(armed(BITE), armed(BITE, flees_when="100%"), places=places)
    assert "m disengages. m has fled" in fight.story


@pytest.mark.parametrize(
    ("action", "told"),
    [
        ({"attacks": [sure(0, effects=[{"pushes": 15}])]}, "h is pushed 15 feet"),
        ({"moves": 60, "teleports": True}, "m teleports"),
        ({"heal": 10, "self_only": True}, "m regains 10 hp"),
    ],
)
def test_a_lair_action_need_do_no_damage(action, told):
    owner = armed(BITE, current_hp=80, lair_actions=[{"name": "draught"} | action])
    assert told in play({}, owner).story
