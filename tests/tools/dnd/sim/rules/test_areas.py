"""Areas as shapes, and those that last: 5.1, Areas of Effect, and each spell."""

import pytest

from scripted import armed, once, play, sure
from tabletop_odds import dnd
from tabletop_tools.dnd.sim.rules import space

STILL = {"speed": 0}
BITE = sure(range="melee")


def caught(area, foes, friends=(), caster=(0, 10), **more):
    """Who is hurt, of foes and then friends who stand on these squares."""
    names = [f"m{n if n > 1 else ''}" for n in range(1, len(foes) + 1)]
    names += [f"h{n}" for n in range(2, len(friends) + 2)]
    places = dict(zip(["h", *names], [caster, *foes, *friends], strict=True))
    party = [armed(sure(10, area=area, **more), **STILL), *[STILL] * len(friends)]
    fight = play(
        party,
        [STILL | {"speed": {"walk": 0, "fly": 5, "hover": True}, "traits": "no actions"}]
        * len(foes),
        places=places,
    )
    return [int(fight.lost(name) > 0) for name in names]


def test_a_cone_is_as_wide_as_it_is_far():
    assert caught("30 ft cone", [(6, 10), (6, 12), (6, 8), (7, 10), (2, 13)]) == [1, 1, 1, 0, 0]


def test_a_line_is_five_feet_wide_unless_it_says():
    foes = [(3, 10), (12, 10), (13, 10), (6, 12)]
    assert caught("60 ft line", foes) == [1, 1, 0, 0]
    assert caught("60 ft line, 20 ft wide", foes) == [1, 1, 0, 1]


def test_a_sphere_is_round_and_has_a_height():
    assert caught("20 ft sphere", [(10, 7), (10, 13), (13, 10), (19, 19)]) == [1, 1, 1, 0]
    assert sum(caught("20 ft sphere", [(10, 10), (10, 11), (10, 10, 9)])) == 2
    assert sum(caught("20 ft sphere", [(10, 6), (17, 13)])) == 1


def test_a_cube_has_the_side_that_it_names():
    assert caught("15 ft cube", [(10, 10), (12, 12), (14, 14, 5)]) == [1, 1, 0]
    assert sum(caught("15 ft cube", [(10, 10), (13, 10)])) == 1


def test_an_emanation_lies_around_its_maker():
    assert caught("10 ft emanation", [(3, 10), (7, 12), (8, 10)], caster=(5, 10)) == [1, 1, 0]


def test_an_area_must_be_placed_within_range():
    assert caught("5 ft sphere", [(12, 10)], range=60) == [1]
    assert caught("5 ft sphere", [(15, 10)], range=60) == [0]


def test_an_area_catches_friends_unless_it_spares_them():
    row = [(2, 10), (4, 10), (5, 10), (6, 10)]
    assert caught("60 ft line", row, [(3, 10)]) == [1, 1, 1, 1, 1]
    assert caught("60 ft line", row, [(3, 10)], friendly_fire=False) == [1, 1, 1, 1, 0]
    fireball = next(it for it in dnd.hero("wizard", 5).actions if it.name == "Fireball")
    assert fireball.attacks[0].sculpted


def test_it_is_aimed_clear_of_friends_or_not_used():
    assert caught("20 ft sphere", [(10, 10), (11, 11)], [(9, 10)]) == [1, 1, 0]
    assert caught("60 ft line", [(4, 10)], [(3, 10)]) == [0, 0]


def test_a_breather_moves_to_bring_its_foes_in_range():
    assert play({}, armed(sure(10, area="15 ft cone")), distance=45).lost("h") == 10


@pytest.mark.parametrize(("speed", "height"), [(30, 0), ({"fly": 60}, 6)])
def test_a_breather_steps_aside_or_lands_to_get_two_foes_in_its_line(speed, height):
    places = {"h": (8, 8), "h2": (5, 8), "m": (12, 12, height)}
    breather = armed(sure(10, area="60 ft line"), speed=speed)
    assert play([STILL, STILL], breather, places=places).lost("h", "h2") == [10, 10]


def test_it_does_not_leave_a_foe_or_land_for_good_to_line_up_a_breath():
    party, breath = [armed(BITE, **STILL), STILL], sure(10, area="60 ft line")
    beside = {"h": (8, 8), "h2": (5, 8), "m": (8, 9)}
    assert sorted(play(party, armed(breath), places=beside).lost("h", "h2")) == [0, 10]
    aloft = beside | {"m": (12, 12, 4)}
    slow = play(party, armed(breath, speed={"fly": 30}), places=aloft)
    assert sorted(slow.lost("h", "h2")) == [0, 10] and slow.m.z


def test_a_large_breather_does_not_aim_into_the_ground():
    places = {"h": (8, 8), "h2": (2, 8), "m": (10, 7)}
    breather = armed(sure(10, area="60 ft line"), size="huge", **STILL)
    assert play([STILL, STILL], breather, places=places).lost("h", "h2") == [10, 10]


def test_an_aura_has_a_radius_and_catches_friends_only_if_it_says():
    places = {"m": (10, 10), "m2": (10, 11), "h": (8, 10), "h2": (7, 10)}
    for friends in (False, True):
        aura = {"traits": {"aura": {"damage": 3, "radius": 10, "friendly_fire": friends}}}
        fight = play([STILL, STILL], [aura | STILL, STILL], places=places)
        assert fight.lost("h", "h2", "m2") == [3, 0, 3 * friends]


def caster(spell, level=9):
    hero = dnd.hero("wizard", level, spells=spell).plain()
    [action] = (it for it in hero["actions"] if it["name"] == spell)
    return STILL | {"actions": [action | {"uses": 1, "upcast": None}], "hp": 30}


BRUTE = armed(sure(20, range="melee"))


def test_spirit_guardians_strike_on_entering_and_slow_their_foes():
    spirits = caster("Spirit Guardians")
    spirits["actions"][0]["precast"] = True
    fight = play(spirits, armed(BITE, speed=40), [2, 20], [9])
    assert fight.lost("h", "m") == [1, 9]
    assert "m dashes" in play(spirits, armed(BITE, speed=35), [2], [9]).story


def test_a_web_holds_those_who_start_in_it_for_as_long_as_it_lasts():
    held = play(caster("Web"), [BRUTE] * 2, [2, 2, 2, 2], room="10x100")
    assert held.m.speed == held.m2.speed == 0
    free = play(caster("Web"), [BRUTE] * 2, [20, 20], room="10x100", distance=60)
    assert "m2 dashes. m2 moves 50 feet" in free.story  # It is difficult ground.
    archer = armed(sure(range="ranged"), rank="back")
    broken = play(caster("Web"), [BRUTE, BRUTE, archer], [2, 2, 2, 2, 1], places={"m3": (19, 0)})
    assert broken.m.speed == 6 and "loses concentration" in broken.story


def test_a_wall_of_fire_burns_at_once_and_whoever_ends_a_turn_in_it():
    assert (
        play(caster("Wall of Fire"), BRUTE | STILL, [2, 2, 2], [10, 10, 10], rounds=2).lost("m")
        == 30
    )
    walker = armed(sure(20, range="ranged"), rank="back")
    assert play(caster("Wall of Fire"), walker, [2, 20], [10]).lost("m") == 10


def test_spike_growth_cuts_for_every_square_and_not_a_flier():
    corridor = {"room": "5x100", "distance": 60}
    fight = play(caster("Spike Growth"), BRUTE, [], [2] * 4, **corridor)
    assert fight.lost("m") == 8 and "m dashes. m moves 40 feet" in fight.story
    assert play(caster("Spike Growth"), BRUTE | {"speed": {"fly": 60}}, **corridor).lost("m") == 0


@pytest.mark.parametrize(("hp", "breathes"), [(100, False), (10, True)])
def test_a_monster_holds_its_breath_for_an_equal_but_not_for_a_minion(hp, breathes):
    boss = armed(sure(1), actions=[once(sure(10, area="30 ft line"), name="a breath")], speed=0)
    places = {"h": (2, 5), "m2": (4, 5), "m": (6, 5)}
    fight = play({"speed": 0}, [boss, {"hp": hp, "speed": 0}], places=places)
    assert ("a breath" in fight.story) == breathes


def test_heroes_do_not_blast_a_dying_friend():
    wizard = armed(sure(1), actions=[once(sure(10, area="60 ft line"))], speed=0)
    places = {"h": (0, 5), "h2": (3, 5), "m": (5, 5), "m2": (7, 5)}
    party, monsters = [wizard, {"hp": 30, "death_saves": True}], [armed(sure(30)) | STILL, STILL]
    party[0] |= {"hp": 200}
    fight = play(
        party,
        monsters,
        [10],
        order="m, h, h2, m2",
        places=places,
        targeting={"monsters": "weakest"},
    )
    assert fight.h2.hp == 0 and "uses once" not in fight.story


def test_spike_growth_cuts_one_who_is_pushed_through_it():
    """5.1, Spike Growth: for every 5 feet that a creature travels there."""
    party = [caster("Spike Growth"), armed(sure(1, effects=[{"pushes": 10}]), **STILL)]
    fight = play(party, BRUTE | STILL, [], [3, 4], distance=40)
    assert "m is pushed 10 feet" in fight.story and fight.lost("m") == 1 + 3 + 4


@pytest.mark.parametrize(("start", "lost"), [(3, 5), (7, 0)])
def test_an_aura_strikes_those_whom_it_comes_up_to(start, lost):
    """5.2, Spirit Guardians."""
    guardians = {"aura": {"damage": 5, "radius": 15, "timing": "coming up to them"}}
    fight = play({"traits": guardians}, {"speed": 0}, places={"h": (start, 9), "m": (9, 9)})
    assert fight.h.x == 8 and fight.lost("m") == lost


def test_a_caster_drops_a_cloud_in_which_a_friend_lies_dying():
    cloud = sure(3, area="20 ft sphere", range=120, timing="start of their turn")
    wizard = STILL | {"actions": [once(cloud, concentration=True)], "hp": 300}
    friend = STILL | {"hp": 30, "current_hp": 5, "death_saves": True}
    brute = armed(sure(9, range="melee"), hp=500)
    places = {"h": (0, 0), "h2": (10, 10), "m": (10, 11), "m2": (11, 10), "m3": (9, 10)}
    foes = [brute | STILL, *[STILL | {"hp": 500}] * 2]
    rules = {"order": "h, m, m2, m3, h2", "places": places, "rounds": 2}
    fight = play([wizard, friend], foes, [15, 15], **rules)
    assert "h stops concentrating" in fight.story and fight.h2.failures == 1


@pytest.mark.parametrize(("hole", "lost"), [("sculpted", [10, 0]), ("friendly_fire", [0, 0])])
def test_a_sculpted_area_spares_friends_but_not_its_maker(hole, lost):
    """5.1, Sculpt Spells: it protects other creatures."""
    burst = sure(10, area="20 ft sphere", range=60, **{hole: hole == "sculpted"})
    crowd = [{}] * 4
    played = play([armed(burst, speed=0), {}], crowd, room="15x20")
    assert played.lost("h", "h2") == lost and played.lost("m") == 10


def test_a_wall_on_a_grid_line_covers_one_row():
    played = play(armed(sure(10, area="60 ft wall", range=120)), {"size": "large"})
    wall, aim = played.h.actions[0].strikes[0], played.fight.aim
    aim.x, aim.y, aim.dx, aim.dy, aim.dz = 5.0, 5.0, 1.0, 0.0, 0.0
    assert sum(space.covers(wall, aim, played.h, 5, y, 0) for y in range(10)) == 1
