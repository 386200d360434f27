"""Speed, range, opportunity attacks and flight. Each test names its SRD section."""

import pytest

from scripted import armed, at, inflicts, once, play, sure, swing
from tabletop_odds import dnd
from tabletop_tools.dnd.read.heroes import classes
from tabletop_tools.dnd.sim.rules import space

BITE = sure(range="melee")
SWORD = armed(sure(10, range="melee"))
FIRST = {"order": "monsters, party"}
WINGS = {"speed": {"walk": 30, "fly": 60}}
ARCHER = armed(sure(range="80/320"))


def like(name, edition, *fields):
    return {field: dnd.monster(name, edition).plain()[field] for field in fields}


def test_speed_says_who_can_strike_and_the_rest_dash():
    """5.1, Movement and Position; Dash."""
    assert play({}, armed(BITE, speed=25)).lost("h") == 1
    slow = play({}, armed(BITE, speed=20), distance=100)
    assert "m dashes. m moves 40 feet" in slow.story
    assert play({}, armed(BITE, speed=20)).lost("h") == 0


def test_an_attack_with_no_range_strikes_anyone_unless_its_maker_has_a_rank():
    assert play({}, armed(sure()), distance=500).lost("h") == 1
    assert play({}, armed(sure(), rank="front"), distance=500).lost("h") == 0


def test_reach_saves_a_step():
    """5.1, Melee Attacks."""
    assert play({}, armed(sure(reach=10), speed=20)).lost("h") == 1


def test_long_range_has_disadvantage_and_ends():
    """5.1, Range."""
    bow = armed(swing(range="80/320"), speed=0)
    assert play(bow, {}, [15], distance=80).lost("m") == 1
    assert play(bow, {}, [15, 2], distance=85).lost("m") == 0
    assert play(bow, {}, distance=325).lost("m") == 0
    assert play(bow | {"speed": 30}, {}, [15], distance=110).lost("m") == 1


def test_leaving_a_foes_reach_provokes_one_attack_a_round():
    """5.1, Opportunity Attacks."""
    healer = {"actions": [{"name": "touch", "heal": 5, "range": 5, "when_below": "50%"}]}
    hurt = {"current_hp": 10}
    places = {"h": (5, 5), "h2": (5, 6), "h3": (0, 5), "m": (6, 5)}
    fight = play([healer, healer, hurt], SWORD | {"speed": 0}, places=places)
    assert fight.story.count("opportunity attack") == 1 and fight.lost("h", "h2") == [10, 0]


def test_nobody_provokes_for_nothing():
    fight = play(ARCHER | {"rank": "back"}, SWORD, distance=5, rounds=3)
    assert "opportunity" not in fight.story and fight.lost("h") == 30


def test_disengaging_provokes_nothing():
    """5.1, Disengage; Goblin, Nimble Escape."""
    goblin = ARCHER | like("goblin", 2014, "actions")
    fight = play(SWORD | {"speed": 0}, goblin, distance=5, **FIRST)
    assert "Nimble Escape" in fight.story and fight.lost("h", "m") == [1, 0]


@pytest.mark.parametrize(
    ("who", "edition", "words"),
    [("orc", 2014, "Aggressive"), ("spy", 2014, "Cunning Action"), ("troll", 2024, "Charge")],
)
def test_a_bonus_action_closes_the_gap(who, edition, words):
    fight = play({}, armed(BITE, **like(who, edition, "actions")), distance=50)
    assert words in fight.story and fight.lost("h") == 1


def test_a_rogue_has_cunning_action():
    """5.1, Rogue, Cunning Action."""
    actions = [it for it in dnd.hero("rogue", 2).plain()["actions"] if "Cunning" in it["name"]]
    assert play(armed(BITE, actions=actions), {}, distance=60).lost("m") == 1


def test_a_teleport_provokes_nothing_and_ends_a_grapple():
    """5.1, Opportunity Attacks; Grappled; Misty Step."""
    step = {"name": "Misty Step", "bonus": True, "uses": 1, "moves": 30, "teleports": True}
    fight = play(armed(sure(10, range="melee", effects="grappled")), ARCHER | {"actions": [step]})
    assert "teleports 30 feet" in fight.story and fight.lost("m") == 10 and fight.m.speed == 6
    assert any(it.teleports for it in dnd.monster("mage").actions)


def test_standing_up_costs_half_of_ones_speed():
    """5.1, Being Prone."""
    for distance, lost in [(20, 1), (25, 0)]:
        assert play(inflicts("prone", speed=0), armed(BITE), distance=distance).lost("h") == lost


def test_one_who_was_knocked_down_twice_gets_up_once():
    story = play(SWORD, [inflicts("prone")] * 2, **FIRST).story
    assert story.count("h is prone") == 2 and story.count("h is no longer prone") == 1


def test_the_prone_are_easier_to_hit_only_from_five_feet():
    """5.1, Prone."""
    pike = armed(swing(reach=10), speed=0)
    prone = {"traits": {"conditions": "prone", "rounds": 9}}
    assert play(pike, prone, [2, 15], distance=5).lost("m") == 1
    assert play(pike, prone, [2, 15], distance=10).lost("m") == 0


def test_a_charge_needs_a_run():
    """5.1, Boar, Charge."""
    gore = sure(range="melee", extra=[{"damage": 10, "when": "charging"}])
    assert play({}, armed(gore), distance=25, rounds=2).lost("h") == 11 + 1
    assert play({}, armed(gore), distance=20).lost("h") == 1
    assert play({}, armed(gore, charge=30)).lost("h") == 1
    assert dnd.monster("centaur").charge == 30


def test_pushing_and_pulling_stop_at_a_wall_or_a_creature():
    """5.1, Thunderwave; Merrow, Harpoon."""
    still = {"speed": 0}
    for effect, x in [({"pushes": 10}, 14), ({"pushes": 100}, 19), ({"pulls": 100}, 7)]:
        assert at(play(inflicts(effect, **still), still).m)[0] == x


def test_the_push_and_slow_masteries():
    """5.2, Mastery Properties."""
    hammer = armed(swing(range="melee", mastery="push"))
    assert at(play(hammer, {}, [15]).m)[0] == 14
    assert at(play(hammer, {"size": "huge"}, [15]).m)[0] == 12
    bow = armed(swing(range="80/320", mastery="slow", count=2), rank="front")
    assert "m dashes" in play(bow, armed(BITE), [15, 15]).story
    assert play(bow, armed(BITE), [15, 15], distance=25).lost("h") == 1  # It slows only once.
    assert dnd.hero("ranger", 1, 2024).attacks[0].mastery == "slow"


def test_haste_doubles_speed_and_slow_halves_it():
    """5.1, Haste; Slow."""
    speeds = [
        play({"traits": it}, {}, rounds=0).h.speed for it in ("hasted", "slowed", "half speed")
    ]
    assert speeds == [12, 3, 3]


def test_a_flier_with_reach_stays_above_the_swords_unless_the_ceiling_is_low():
    """5.1, Flying Movement."""
    dragon = armed(sure(reach=10), **WINGS)
    assert play(SWORD, dragon, rounds=3).lost("h", "m") == [3, 0]
    assert play(SWORD, dragon, rounds=3, ceiling=10).lost("m") == 30
    assert play([SWORD, {}], dragon, rounds=3, temper="kind").lost("m") == 30


def test_a_flier_leaves_only_if_that_spares_it_more_than_it_provokes():
    eagle, twice = armed(BITE, **WINGS), armed(sure(10, range="melee", count=3))
    assert "opportunity" not in play(SWORD, eagle, **FIRST).story
    fight = play(twice, eagle, **FIRST)
    assert "opportunity" in fight.story and fight.lost("m") == 10


@pytest.mark.parametrize(("hero", "stays"), [(ARCHER, True), (SWORD, False)])
def test_a_flier_stays_on_one_who_shoots(hero, stays):
    dragon = armed(sure(reach=10), **WINGS)
    assert (play(hero | {"speed": 0}, dragon, **FIRST).m.z <= 2) == stays


def test_flyby_is_met_with_a_readied_attack():
    """5.1, Giant Owl, Flyby; Ready."""
    owl = armed(BITE, **WINGS, **like("giant owl", 2014, "traits"))
    assert play(SWORD, owl, **FIRST).lost("h", "m") == [1, 0]
    fight = play(SWORD, owl)
    assert "h readies an attack" in fight.story and fight.lost("h", "m") == [1, 10]


def test_those_who_cannot_reach_a_flier_throw_something_or_dodge():
    """5.1, Dodge."""
    dragon = armed(swing(reach=10), **WINGS)
    assert play(SWORD | {"backup": sure(3, range="30/120")}, dragon, [15]).lost("h", "m") == [1, 3]
    fight = play(SWORD, dragon, [15, 2])
    assert "h dodges" in fight.story and fight.lost("h") == 0


def test_a_dodge_is_lost_with_all_of_ones_speed():
    """5.1, Dodge. The second attack has one die, where the first had two."""
    grab = swing(reach=10, effects=[{"conditions": "grappled"}])
    fight = play(SWORD, armed(grab, swing(reach=10), **WINGS), [15, 15, 15])
    assert "h dodges" in fight.story and fight.lost("h") == 2


@pytest.mark.filterwarnings("ignore::tabletop_odds.InputWarning")
@pytest.mark.parametrize("edition", [2014, 2024])
@pytest.mark.parametrize("weapon", [None, "shortsword", "longbow"])
def test_every_class_can_reach_a_flier(edition, weapon):
    for name in classes.names():
        hero = dnd.hero(name, 1, edition, rank="front", **({"weapon": weapon} if weapon else {}))
        assert any("/" in str(it.range) for it in (*hero.attacks, *hero.backup)), name


@pytest.mark.parametrize(
    ("state", "edition", "hover", "falls"),
    [
        ("prone", 2014, False, True),
        ("restrained", 2014, False, True),
        ("incapacitated", 2014, False, False),
        ("incapacitated", 2024, False, True),
        ("prone", 2024, True, False),
    ],
)
def test_who_falls(state, edition, hover, falls):
    """5.1, Flying Movement; Falling. 5.2, Flying."""
    flier = {"speed": {"fly": 60, "hover": hover}}
    places = {"m": (13, 9, 7)}
    fight = play(inflicts(state), flier, [4, 5, 6] * falls, edition=edition, places=places)
    assert fight.lost("m") == 1 + 15 * falls and ("falls 35 feet" in fight.story) == falls


def test_a_fall_that_hurts_leaves_one_prone():
    """5.1, Falling."""
    web = {"actions": [once(sure(1, effects=[{"grants": "rooted"}]))]}
    fight = play([web, armed(swing(range="80/320"))], WINGS, [3, 15, 2], places={"m": (13, 9, 2)})
    assert fight.lost("m") == 1 + 3  # The archer had disadvantage.


def test_healing_has_a_range_and_a_paladins_aura_a_radius():
    """5.1, Cure Wounds; Aura of Protection."""
    healer = {"actions": [{"name": "touch", "heal": 5, "range": 5, "when_below": "50%"}]}
    for x, healed in [(7, 15), (8, 10)]:
        fight = play([healer, {"current_hp": 10}], {}, places={"h": (0, 0), "h2": (x, 0)})
        assert fight.h2.hp == healed
    paladin = {"traits": {"saves": 5, "allies_within": 10}}
    spell = {"actions": [once({"save": "wis", "dc": 10, "damage": 10})]}
    for x, lost in [(2, 0), (3, 10)]:
        assert play([{}, paladin], spell, [5], places={"h": (0, 0), "h2": (x, 0)}).lost("h") == lost


def test_counterspell_reaches_sixty_feet():
    """5.1, Counterspell."""
    mage = {
        "speed": 0,
        "reactions": {
            "name": "no",
            "when": "spell cast",
            "counter_check": 0,
            "range": 60,
            "spell": 3,
            "uses": 1,
        },
    }
    caster = {"speed": 0, "actions": [once(sure(10), spell=3)]}
    assert [play(caster, mage, distance=feet).lost("m") for feet in (60, 65)] == [0, 10]
    word = sure(10, range=60, when="target bloodied", otherwise=sure(5, range=60))
    slay = sure(0, range=60, effects=[{"kills": True, "max_hp": 1}], otherwise=sure(5, range=60))
    for attack in (word, slay):  # It must come within range before it can cast.
        assert play({"actions": [once(attack, spell=3)]}, mage, distance=65).lost("m") == 0


def test_one_whose_attacks_open_with_a_glare_still_closes_in():
    glare = sure(0, range=60, effects=["deafened"])
    fight = play({}, armed(glare, sure(range="melee"), speed=20), rounds=2)
    assert fight.lost("h") == 1


def test_one_who_finds_its_way_too_slow_dashes_and_does_not_stand_idle():
    mire = {"speed": 0, "traits": [{"aura": {"radius": 15, "difficult": True}}]}
    for attack in [sure(5, area="5 ft emanation"), sure(5, range="melee")]:
        fight = play(mire, armed(sure(range="melee"), actions=[{"name": "x", "attacks": [attack]}]))
        assert "m dashes" in fight.story and "reach nobody" not in fight.story


def test_a_flier_lands_once_its_only_foe_has_charmed_it():
    flier = armed(sure(range=120), speed={"walk": 10, "fly": 60})
    assert play(flier, {}, rounds=2).h.z > 0
    assert play(flier, inflicts("charmed"), rounds=2).h.z == 0


def test_a_flier_whom_slow_ground_keeps_out_of_range_comes_closer():
    mire = {"speed": 0, "traits": [{"aura": {"radius": 40, "difficult": True}}]}
    flier = armed(sure(range=30), speed={"walk": 5, "fly": 30})
    assert play(mire, flier, distance=60, rounds=2).lost("h") == 1


@pytest.mark.parametrize("feet", [5, "10 ft"])
def test_a_sword_whose_range_is_given_in_feet_is_no_shot(feet):
    """A shot from beside a foe would take two d20, and its maker would keep away."""
    fight = play({}, armed(swing(range=feet)), [10], distance=5)
    assert fight.lost("h") == 1 and "moves" not in fight.story


def test_a_hero_shoots_at_a_foe_who_is_coming_and_runs_at_one_who_is_not():
    hero = SWORD | {"backup": [sure(range="150")]}
    assert play(hero, SWORD, distance=120).lost("m") == 1
    assert "h dashes" in play(hero, ARCHER, distance=120).story


@pytest.mark.parametrize(
    ("edition", "level", "feet"), [(2014, 1, 60), (2014, 2, 30), (2024, 1, 50), (2024, 2, 40)]
)
def test_exhaustion_slows(edition, level, feet):
    """5.1, Exhaustion; 5.2, Exhaustion. A Dash covers twice the speed."""
    fight = play({}, armed(BITE, exhaustion=level), distance=100, edition=edition)
    assert f"m dashes. m moves {feet} feet" in fight.story


def test_a_spiritual_weapon_strikes_within_sixty_feet():
    """5.1 and 5.2, Spiritual Weapon."""
    [spell] = [it for it in dnd.hero("cleric", 3).actions if it.name == "Spiritual Weapon"]
    cleric = armed(*spell.attacks, speed=0)
    assert play(cleric, {}, [15], [7], distance=60).lost("m") == 7
    assert play(cleric, {}, distance=65).lost("m") == 0


@pytest.mark.parametrize(
    ("area", "spacing", "spreads"),
    [("30 ft cone", "ordinary", True), ("30 ft cone", "bunched", False), (None, "ordinary", False)],
)
def test_heroes_spread_out_against_an_area(area, spacing, spreads):
    breath = {"save": "dex", "dc": 10, "damage": 5} | ({"area": area} if area else {"range": 30})
    fight = play([{}, {}], armed(breath, speed=0), spacing=spacing, distance=60)
    assert (max(abs(a - b) for a, b in zip(at(fight.h), at(fight.h2), strict=True)) >= 6) == spreads


RECKLESS = {"grants": ["strength advantage", "exposed"], "until": "start of its next turn"}


def test_a_foe_must_disengage_from_a_clerics_mace():
    """5.1, Cleric, Equipment; Opportunity Attacks."""
    maces = [it for it in dnd.hero("cleric", 1).plain()["actions"] if it["name"] == "Mace"]
    cleric = armed(sure(9, range=60), actions=maces, rank="front")
    runner = armed(BITE, current_hp=40, flees_when="50%")
    places = {"h": (5, 5), "m": (6, 5)}
    assert "m disengages" in play(cleric, runner, order="monsters, party", places=places).story


@pytest.mark.parametrize(("edition", "dice", "lost"), [(2014, [2], 0), (2024, [2, 15], 9)])
def test_reckless_attack_helps_an_opportunity_attack_only_in_2024(edition, dice, lost):
    """5.1 and 5.2, Barbarian, Reckless Attack."""
    hero = armed(swing(9, range="melee", count=2), traits=[{"grants": "strength advantage"}])
    flier = armed(BITE, **WINGS)
    places = {"h": (5, 5), "m": (6, 5, 0)}
    fight = play(hero, flier, [1, 1, 1, 1, *dice], edition=edition, places=places)
    assert "opportunity attack" in fight.story and fight.lost("m") == lost


@pytest.mark.parametrize(("edition", "dice", "lost"), [(2014, [2], 0), (2024, [2, 15], 9)])
def test_reckless_attack_helps_a_throw_only_in_2024(edition, dice, lost):
    """5.1 and 5.2, Barbarian, Reckless Attack."""
    hero = armed(swing(9, range="30/120"), traits=[{"grants": "strength advantage"}])
    assert play(hero, {}, dice, edition=edition).lost("m") == lost


@pytest.mark.parametrize(("height", "reckless"), [(0, True), (8, False)])
def test_nobody_is_reckless_with_no_foe_in_reach(height, reckless):
    dare = {"name": "recklessness", "extra": True, "self_only": True, "effects": [RECKLESS]}
    hero = armed(swing(50, range="melee"), backup=[sure(1, range=60)], actions=[dare])
    places = {"h": (5, 5), "m": (6, 5, height)}
    flier = armed(sure(1, range=60), speed={"walk": 0, "fly": 5, "hover": True})
    fight = play(hero, flier, [1, 1] * reckless, places=places)
    assert ("recklessness" in fight.story) == reckless


@pytest.mark.parametrize(
    ("traits", "goes"), [([], True), ([{"saves": 2, "allies_within": 10}], False)]
)
def test_one_hero_gets_beneath_a_dragon_unless_the_others_need_its_aura(traits, goes):
    dragon = armed({"save": "dex", "dc": 10, "damage": 1, "area": "5 ft cone"}, **WINGS)
    places = {"h": (2, 5), "h2": (2, 12), "m": (14, 5, 8)}
    heroes = [SWORD | {"traits": traits, "backup": [sure(range=120)]}, {"rank": "back"}]
    fight = play(heroes, dragon, places=places, surprised="monsters")
    assert (fight.h.x == 8) == goes
    fearsome = dragon | {"traits": [{"aura": {"damage": 1, "radius": 5}}]}
    assert play(heroes, fearsome, places=places, surprised="monsters").h.x == 2


@pytest.mark.parametrize(("edition", "throws"), [(2014, 1), (2024, 2)])
def test_action_surge_throws_another_javelin_only_in_2024(edition, throws):
    """5.1, Other Activity on Your Turn; 5.2, Attack [Action], Equipping and Unequipping Weapons."""
    fighter = dnd.hero("fighter", 2, edition).plain()
    fighter = {name: fighter[name] for name in ("attacks", "backup", "actions")}
    flier = armed(sure(30, range=60), speed={"walk": 0, "fly": 5, "hover": True})
    places = {"h": (5, 5), "m": (6, 5, 4)}
    fight = play(fighter, flier, [1] * throws, edition=edition, places=places)
    assert fight.story.count("with javelin") == throws


@pytest.mark.parametrize("shoots_first", [True, False])
def test_a_flier_comes_down_when_its_ammunition_has_run_out(shoots_first):
    spikes, bite = [sure(10, range=100, count=2, ammunition=3)], [sure(1, range="melee")]
    arms = (
        {"attacks": spikes, "backup": bite} if shoots_first else {"attacks": bite, "backup": spikes}
    )
    fight = play({}, arms | {"speed": {"fly": 50}, "rank": "back"}, rounds=4, distance=60)
    assert fight.lost("h") in {3 * 10 + 1, 3 * 10 + 2}


def test_a_manticore_has_the_spikes_that_its_text_gives_it():
    assert [it.ammunition for it in dnd.monster("manticore").backup] == [24]


CANTRIP = {"name": "spark", "spell": 0, "attacks": [sure(1, range=60)]}
VERSATILE = armed(sure(10, range="melee"), backup=[sure(8, range="80/320")], actions=[CANTRIP])


@pytest.mark.parametrize(("hero", "dealt"), [(SWORD, 8), (ARCHER, 10)])
def test_a_flier_with_sword_and_bow_shoots_at_swords_and_dives_at_archers(hero, dealt):
    assert play(hero, VERSATILE | WINGS, **FIRST).lost("h") == dealt
    assert play(hero, VERSATILE | WINGS | {"rank": "back"}, **FIRST).lost("h") == 8


@pytest.mark.parametrize(("friends", "dealt"), [([], 10), ([{"speed": 0}], 8)])
def test_a_caster_on_foot_gives_up_its_best_blow_only_behind_a_friend(friends, dealt):
    assert play(SWORD, [VERSATILE, *friends], distance=15, **FIRST).lost("h") == dealt


def test_heroes_hold_their_ground_while_a_melee_foe_is_far_off():
    sword = armed(sure(range="melee"))
    start, waited = (play(sword, sword, distance=200, rounds=n) for n in (0, 2))
    assert at(waited.h) == at(start.h) and at(waited.m) != at(start.m)
    shot_at = play(sword, armed(sure(range=300)), distance=200)
    assert "h dashes" in shot_at.story


def test_a_latecomer_does_not_appear_behind_the_party():
    late = play({}, [{}, {"arrives": 2}], room="10x100", places={"h": (17, 0)}, rounds=2)
    assert "m2 arrives" in late.story and late.m2.x == 19


def test_a_flier_that_can_only_dash_stops_out_of_reach():
    bird = armed(sure(range="melee"), speed={"fly": 60})
    played = play({"speed": 0}, bird, distance=100, order="monsters, party")
    assert "m dashes" in played.story and space.gap(played.m, played.h) > 2


def test_a_shooter_does_not_walk_up_to_one_foe_for_a_better_shot_at_another():
    archer = armed(swing(range="30/90"), rank="front")
    places = {"m": (10, 0), "h": (1, 0), "h2": (6, 1)}
    party = [{"speed": 0}, {"speed": 0}]
    played = play(party, archer, [1, 1], room="10x100", places=places, order="monsters, party")
    assert at(played.m) == (10, 0, 0)
