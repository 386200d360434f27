"""The rules of a whole game of Dungeon!, played uncompiled with scripted dice."""

from functools import cache

import numpy as np
import pytest

from tabletop_odds.dungeon.cards import Decks
from tabletop_odds.dungeon.rules import HEROES
from tabletop_tools.dungeon.engine import choices, dice, play, records, ways
from tabletop_tools.dungeon.engine.board import GREAT_HALL, World, board
from tabletop_tools.dungeon.engine.records import FIREBALL, HAND, LIGHTNING, NONE, TELEPORT
from tabletop_tools.dungeon.plans import plans, simulation
from tabletop_tools.dungeon.plans.plans import following

OUTSIDE, ROOM, CHAMBER = 10, 15, 84
DOOR, BEYOND, FAR_ROOM = 11, 17, 76
LEVEL = board().level
MONSTERS = {
    "beast": dict.fromkeys(HEROES, 9) | {"fireball": 5, "lightning": "-"},
    "pudding": dict.fromkeys([*HEROES, "fireball", "lightning"], "-"),
    "cage": {"kind": "cage"},
    "slide": {"kind": "slide"},
}
TREASURES = {
    "gold": {"gp": 250},
    "sword": {"gp": 1, "power": "sword", "plus_two_from": 9},
    **{power: {"gp": 1, "power": power} for power in ("secret_door", "esp", "crystal_ball")},
}


@cache
def world():
    """Every level has one of each card, and a first draw is the beast or the gold."""
    monsters, treasures = (
        [card | {"level": level} for level in range(1, 7) for card in cards.values()]
        for cards in (MONSTERS, TREASURES)
    )
    return World(Decks(monsters=monsters, treasures=treasures), dict.fromkeys(HEROES, 10_000))


def card(name, level=1):
    deck = MONSTERS if name in MONSTERS else TREASURES
    return (level - 1) * len(deck) + list(deck).index(name)


class Scene:
    """A hero who is about to enter a room. `roll` gives the dice, and all must be used."""

    def __init__(self, rolls, name, *rivals, at=OUTSIDE, goal=ROOM, plan="1", **advice):
        self.rolls, self.dungeon = rolls, world().dungeon.view(np.recarray)[0]
        self.game = np.zeros(1, records.layout(records.Game)).view(np.recarray)[0]
        advice = following(plans.parse(plan))._replace(**advice)
        seated = [simulation.seated(world(), each, advice) for each in (name, *rivals)]
        self.heroes = simulation.together(seated).view(np.recarray)
        self.heroes.seat, self.hero = range(len(seated)), self.heroes[0]
        play.set_up(self.dungeon, self.game)
        self.game.heroes_in[GREAT_HALL] = len(seated)
        self.put(at)
        self.hero.goal = goal

    def __iter__(self):
        return iter((self.dungeon, self.game, self.hero))

    def put(self, space, seat=0):
        play.place(self.game, self.heroes[seat], space, space)

    def lurks(self, name, space=ROOM):
        self.game.lurking[space] = card(name, LEVEL[space])
        return self

    def roll(self, rolls, step, *arguments):
        self.rolls[:] = rolls
        step(*self, *arguments)
        assert not self.rolls
        return self.hero

    def turn(self, *rolls):
        return self.roll(rolls, play.turn)

    def fight(self, space, *rolls):
        return self.roll(rolls, play.encounter, space, HAND)

    def gain(self, name, *rolls, level=6):
        self.roll(rolls, play.gain, card(name, level))
        return self

    def with_spells(self, fireball=0, lightning=0, teleport=0):
        self.hero.spells[:] = self.hero.spellbook[:] = 0, fireball, lightning, teleport
        return self


@pytest.fixture
def scene(monkeypatch):
    rolls = []
    monkeypatch.setattr(dice, "d6", lambda *_: rolls.pop(0))
    monkeypatch.setattr(dice, "pick", lambda *_: 0)
    monkeypatch.setattr(dice, "shake", lambda *_: None)
    return lambda *names, **setting: Scene(rolls, *names, **setting)


def test_a_win_clears_the_room_and_takes_its_treasure(scene):
    s = scene("rogue")
    hero = s.turn(4, 5)
    assert (hero.at, hero.gold, s.game.guards[ROOM], s.game.discarded[1]) == (ROOM, 250, 0, 1)


@pytest.mark.parametrize(
    ("strike", "kept", "at", "turns_lost"),
    [
        ((2, 3), 5, ROOM, 0),
        ((3, 3), 4, ROOM, 0),
        ((3, 4), 4, ROOM, 0),
        ((4, 4), 4, OUTSIDE, 1),
        ((5, 5), 4, OUTSIDE, 1),
        ((5, 6), 2, GREAT_HALL, 0),
        ((6, 6), 0, GREAT_HALL, 0),
    ],
)
def test_strike_back(scene, strike, kept, at, turns_lost):
    s = scene("rogue")
    for level in range(2, 7):
        s.gain("gold", level=level)
    hero = s.turn(4, 4, *strike)
    assert (hero.cards, hero.gold, hero.at, hero.turns_lost) == (kept, 250 * kept, at, turns_lost)
    assert (s.game.lurking[ROOM], s.game.floor_cards[ROOM]) == (card("beast"), 5 - kept)


def test_whoever_wins_takes_what_was_dropped(scene):
    s = scene("rogue", "cleric").gain("gold")
    s.turn(1, 1, 5, 6)
    s.hero = s.heroes[1]
    assert (s.fight(ROOM, 6, 6).gold, s.hero.rivals_drops, s.heroes[0].gold) == (500, 1, 0)


def test_a_lost_turn_is_spent_doing_nothing(scene):
    s = scene("rogue")
    s.hero.turns_lost = 1
    assert (s.turn().at, s.turn(6, 6).at) == (OUTSIDE, ROOM)


def test_a_move_is_five_spaces(scene):
    s = scene("rogue", at=48)
    s.hero.gold = 10_000
    assert s.turn().at == 9


def test_the_first_home_with_enough_gold_wins(scene):
    s = scene("rogue", "rogue", at=GREAT_HALL, goal=GREAT_HALL)
    s.heroes.target = 250
    s.rolls[:] = 6, 6, 6, 6
    play.whole_game(s.dungeon, s.game, s.heroes, 0, 9)
    assert (list(s.heroes.gold), list(s.heroes.won), s.hero.turns) == ([250, 1], [1, 0], 2)


def test_a_hero_must_stop_at_a_monster_but_not_in_a_cleared_space(scene):
    outside = int(world().routes("rogue").towards[GREAT_HALL, CHAMBER])
    ends = []
    for guards, rolls in [(3, (1, 1, 1, 1)), (0, ())]:
        s = scene("rogue", at=outside)
        s.game.guards[CHAMBER] = guards
        route = s.dungeon.towards[0, 0, :, outside]
        s.hero.goal = next(room for room in board().rooms[::-1] if route[room] == CHAMBER)
        ends.append(s.turn(*rolls).at)
    assert ends[0] == CHAMBER != ends[1]


@pytest.mark.parametrize(("rival_at", "stops_short"), [(9, True), (None, False)])
def test_a_hero_may_pass_another_but_not_stop_there(scene, rival_at, stops_short):
    s = scene("rogue", "cleric", at=48)
    s.hero.gold = 10_000
    s.put(rival_at or int(s.dungeon.towards[0, 0, GREAT_HALL, 48]), seat=1)
    assert (s.turn().at != 9) == stops_short and s.hero.at != 48


def test_a_chamber_can_be_shared_and_a_room_cannot(scene):
    s = scene("rogue", "cleric")
    for space, shared in [(CHAMBER, True), (ROOM, False)]:
        s.put(space, seat=1)
        s.game.floor_gold[space] = 500
        assert choices.worth_fighting(*s, space) == shared
        s.put(space)
        assert play._may_stop(*s) == shared
        s.put(OUTSIDE)


@pytest.mark.parametrize(
    ("name", "roll", "through"),
    [("rogue", 3, True), ("rogue", 2, False), ("cleric", 4, False), ("cleric", 5, True)],
)
def test_finding_a_secret_door(scene, name, roll, through):
    hero = scene(name, at=DOOR, goal=FAR_ROOM).turn(roll)
    assert (hero.at != DOOR) == through == hero.doors_known


@pytest.mark.parametrize("with_card", [False, True])
def test_a_door_is_remembered_however_it_was_opened(scene, with_card):
    s = scene("cleric", at=DOOR, goal=FAR_ROOM)
    if with_card:
        s.gain("secret_door").turn()
        play.drop(*s)
    else:
        s.turn(5)
    s.put(DOOR)
    assert s.turn().at == 52 and not s.hero.powers[records.DOOR_CARD]


def test_a_known_door_shortens_the_route(scene):
    s = scene("cleric", at=DOOR, goal=FAR_ROOM)
    s.turn(5)
    s.put(DOOR)
    ways.survey(*s)
    assert ways.distance(*s, BEYOND)[0] == 1 < ways.cost(s.dungeon, s.hero, DOOR, BEYOND)


def test_a_new_hero_knows_no_doors(scene):
    s = scene("cleric", at=DOOR, goal=FAR_ROOM)
    s.turn(5)
    assert s.fight(ROOM, 1, 1, 6, 6).doors_known == 0


def test_a_chamber_has_three_monsters_and_no_treasure(scene):
    s = scene("fighter", at=CHAMBER)
    for left in (2, 1, 0):
        s.lurks("beast", CHAMBER).fight(CHAMBER, 6, 6)
        assert (s.game.guards[CHAMBER], s.hero.gold) == (left, 0)


@pytest.mark.parametrize(("roll", "turns_lost"), [(3, 1), (4, 2)])
def test_a_cage_gives_the_treasure_and_then_springs(scene, roll, turns_lost):
    s = scene("rogue").lurks("cage")
    assert (s.turn(roll).gold, s.hero.turns_lost, s.game.guards[ROOM]) == (250, turns_lost, 0)


def test_a_slide_leads_to_a_fight_one_level_down(scene):
    s = scene("rogue").lurks("slide")
    hero = s.turn(4, 5)
    assert (hero.gold, LEVEL[hero.at], s.game.guards[hero.at], s.game.guards[ROOM]) == (
        250,
        2,
        2,
        0,
    )


def test_the_player_chooses_where_a_slide_goes(scene):
    landings = set()
    for plan in ("1", "3", "5"):
        s = scene("rogue", plan=plan).lurks("slide")
        s.game.guards[board().chambers] = 0
        landings.add(s.turn().at)
    assert landings == {space for space in board().chambers if LEVEL[space] == 2}


@pytest.mark.parametrize(("rolls", "bonus"), [((4, 4), 1), ((4, 5), 2)])
def test_a_sword_is_rolled_for_and_adds_to_attacks(scene, rolls, bonus):
    s = scene("rogue").gain("sword", *rolls)
    assert s.turn(4, 4 - bonus, 1, 1).gold == 1 and s.turn(4, 5 - bonus).gold == 251


def test_a_dash_is_thirteen_to_a_sword(scene):
    s = scene("rogue", at=ROOM).lurks("pudding")
    assert s.fight(ROOM, 6, 6, 1, 1).gold == 0
    assert s.gain("sword", 1, 1).fight(ROOM, 6, 6).gold == 251


def test_a_spare_sword_is_not_rolled_for_and_keeps_the_bonus(scene):
    s = scene("rogue").gain("sword", 6, 6, level=2).gain("sword")
    play.drop(*s)
    assert s.hero.sword == 2
    play.drop(*s)
    assert s.hero.sword == 0


def test_a_wizard_cannot_use_a_sword(scene):
    hero = scene("wizard").gain("sword").hero
    assert (hero.sword, hero.gold) == (0, 1)


@pytest.mark.parametrize(
    ("roll", "advice", "book"),
    [(1, {}, [5, 2, 0]), (6, {"thirds": 3}, [9, 3, 0]), (4, {"teleports": 1}, [6, 3, 1])],
)
def test_a_wizard_has_a_die_and_six_spells_from_a_limited_supply(scene, roll, advice, book):
    s = scene("wizard", **advice)
    s.rolls[:] = [roll]
    play.begin(s.game, s.hero)
    assert list(s.hero.spells[FIREBALL:]) == book


def test_a_spell_is_cast_from_the_door_and_draws_no_strike_back(scene):
    s = scene("wizard").with_spells(fireball=2, lightning=1)
    assert (s.turn(2, 2).at, list(s.hero.spells)) == (OUTSIDE, [0, 1, 1, 0])
    assert (s.turn(2, 3).at, s.hero.gold, s.hero.spells[FIREBALL]) == (ROOM, 250, 0)


def test_a_spell_is_chosen_before_the_monster_is_seen(scene):
    s = scene("wizard").with_spells(fireball=1).lurks("cage")
    assert s.turn(1).spells[FIREBALL] == 0


@pytest.mark.parametrize(("gold", "way"), [(9_000, HAND), (10_000, FIREBALL)])
def test_spells_are_kept_from_a_chamber_until_the_run_home(scene, gold, way):
    s = scene("wizard").with_spells(fireball=2).lurks("beast", CHAMBER)
    s.hero.gold, s.game.seen[CHAMBER] = gold, 1
    assert choices.attack(*s, CHAMBER) == way


def test_a_hero_who_is_one_card_short_takes_any_room_on_the_way_home(scene):
    goals = []
    for gold in (9_400, 9_500):
        s = scene("fighter", plan="4", goal=GREAT_HALL, last_stretch=500)
        s.hero.gold = gold
        ways.survey(*s)
        choices.aim(*s)
        goals.append(LEVEL[s.hero.goal])
    assert goals == [4, 1]


def test_a_whole_turn_at_home_restores_one_spell_up_to_the_first_number(scene):
    s = scene("wizard", at=ROOM, plan="1; rest").with_spells(fireball=1, lightning=1)
    s.hero.spells[:] = 0
    for spells in (0, 1, 2):
        assert (s.turn().at, s.hero.spells.sum()) == (GREAT_HALL, spells)
    assert s.turn(1, 1).at != GREAT_HALL and s.hero.spells[LIGHTNING] == 1


def test_a_teleport_goes_one_level_at_most_and_only_the_far_monster_is_fought(scene):
    start = max(space for space in board().chambers if LEVEL[space] == 5)
    s = scene("wizard", at=start).with_spells(teleport=1)
    s.hero.gold = 10_000
    hero = s.turn(6, 6)
    assert (LEVEL[hero.at], hero.spells[TELEPORT]) == (4, 0)
    assert (s.game.guards[start], s.game.guards[hero.at]) == (3, 2)


def test_no_teleport_from_a_room(scene):
    s = scene("wizard", goal=GREAT_HALL).with_spells(teleport=1)
    deep = next(space for space in board().rooms if LEVEL[space] == 5)
    assert choices.teleport(*s, deep, 1000) == NONE != choices.teleport(*s, 164, 1000)


def test_the_medallion_shows_a_monster_and_whoever_stays_out_stops(scene):
    s = scene("rogue", "cleric").gain("esp").lurks("pudding")
    assert (s.turn().at, s.game.seen[ROOM]) == (OUTSIDE, 1)
    assert scene("rogue").gain("esp").turn(4, 5).at == ROOM
    assert scene("rogue").lurks("pudding").turn(1, 1, 1, 1).at == ROOM


def test_the_crystal_ball_takes_a_turn_and_shows_only_its_owner_both_cards(scene):
    s = scene("rogue", "cleric", goal=FAR_ROOM, uses_ball=True).gain("crystal_ball")
    assert (s.turn().at, s.game.seen[FAR_ROOM]) == (OUTSIDE, 1)
    assert (s.game.lurking[FAR_ROOM], s.game.prize[FAR_ROOM]) == (card("beast"), card("gold"))
    assert (s.fight(FAR_ROOM, 6, 6).gold, s.game.treasures_left[1]) == (251, len(TREASURES) - 1)


def test_an_empty_monster_deck_is_reshuffled_from_its_discards(scene):
    s = scene("rogue").lurks("cage")
    s.game.monsters_left[1] = 0
    play.discard(s.dungeon, s.game, ROOM)
    play.look(*s, FAR_ROOM)
    assert (s.game.lurking[FAR_ROOM], s.game.discarded[1]) == (card("cage"), 0)


@pytest.mark.parametrize(("least", "goes_back"), [(301, True), (302, False)])
def test_going_back_counts_the_usual_treasure_and_what_was_dropped(scene, least, goes_back):
    s = scene("rogue", least=(0,) * 9 + (least,) * 4).gain("gold")
    s.turn(1, 1, 3, 3)
    assert world().usual_gold[1] == 51 and choices.worth_fighting(*s, ROOM) == goes_back


def test_advice_goes_by_gold_and_sword(scene):
    advice = following(plans.parse(1))
    advice = advice.heading(following(plans.parse(3)).headings[0][0], range(3), range(2, 4))
    advice = advice.heading(following(plans.parse(5)).headings[0][0], range(2, 3), range(4))
    chosen = []
    for gold, sword in [(4_999, 0), (5_000, 1), (0, 2), (10_000, 2)]:
        s = scene("rogue", goal=GREAT_HALL, headings=advice.headings)
        s.hero.gold, s.hero.sword = gold, sword
        choices.aim(*s)
        chosen.append(LEVEL[s.hero.goal] if s.hero.goal != GREAT_HALL else "home")
    assert chosen == [1, 3, 5, "home"]


@pytest.mark.parametrize("seed", range(8))
def test_all_places_measured_at_once_are_as_far_as_each_alone(scene, seed):
    rng = np.random.default_rng(seed)
    s = scene(list(HEROES)[seed % 4], at=rng.integers(len(LEVEL)))
    s.hero.doors[:], s.hero.doors_known = rng.permutation(records.DOORS), seed
    ways.survey(*s)
    there = np.array([ways.distance(*s, space)[0] for space in s.dungeon.places])
    home = [ways.cost(s.dungeon, s.hero, space, GREAT_HALL) for space in s.dungeon.places]
    for and_home, expected in [(False, there), (True, there + home)]:
        ways.measure_places(*s, and_home)
        assert s.game.to_place.tolist() == expected.tolist()
