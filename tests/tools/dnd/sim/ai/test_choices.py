"""What combatants choose to do."""

import random

import pytest

from helpers import ROOT
from random_fights import random_attack, random_creature
from scripted import NO_HANDS, armed, blast, once, play, sure, swing
from tabletop_odds import dnd
from tabletop_tools.dnd.sim.ai import worth
from tabletop_tools.dnd.sim.simulation import simulate
from tabletop_tools.dnd.studies.encounters import DndEncounter

ADVENTURERS = ROOT / "data/games/dnd/adventurers.yaml"


def random_option(rng):
    kind = rng.choice(["attack", "attack", "area", "control", "heal", "buff"])
    cost = rng.choice([{"uses": 1}, {"uses": 2, "bonus": True}, {"recharge": 5}, {}])
    hold = {"conditions": rng.choice(["stunned", "poisoned", "prone", "restrained"]), "rounds": 2}
    does = {
        "attack": {"attacks": [random_attack(rng)]},
        "area": {"attacks": [blast("3d6 fire", dc=13, half=True, targets=3)]},
        "control": {"attacks": [blast(0, dc=13, effects=[hold])]},
        "heal": {"heal": "2d4+2", "self_only": True},
        "buff": {"effects": [rng.choice([{"ac": 2}, {"to_hit": "1d4"}, {"bonus_damage": "1d4"}])]},
    }
    return {"name": kind} | cost | does[kind]


def with_and_without(seed, fights=20_000):
    rng = random.Random(seed)
    size = rng.randint(1, 3)
    party, monsters = ([random_creature(rng, f"{s}{n}") for n in range(size)] for s in "hm")
    party = [hero | {"death_saves": False} for hero in party]
    equipped = [*party[:-1], party[-1] | {"actions": [random_option(rng)]}]
    return [
        simulate(DndEncounter.parse({"party": side, "monsters": monsters}), fights, "")
        for side in (equipped, party)
    ]


@pytest.mark.parametrize("seed", range(100))
def test_an_extra_option_makes_nobody_worse(seed):
    more, less = with_and_without(seed)
    noise = 4 * (more.std_error**2 + less.std_error**2) ** 0.5
    assert more.win_probability >= less.win_probability - noise


def test_an_option_does_not_displace_a_better_sneak_attack():
    rogue = {"hp": 38, "ac": 16, "initiative": 4, "once_per_turn": "3d6"}
    rogue["attacks"] = [{"to_hit": 7, "damage": "1d8+4"}]
    spell = {"name": "spell", "attacks": [blast("4d6", dc=15, half=True)]}
    plain, more = (dnd.encounter([hero], "ogre") for hero in (rogue, rogue | {"actions": [spell]}))
    assert more.win_probability > plain.win_probability - 3 * more.std_error


def test_an_action_is_valued_against_whoever_stands_now():
    caster = {"hp": 200, "ac": 15, "attacks": [{"to_hit": 7, "damage": "2d8 cold"}]}
    bolt = {"name": "fire bolt", "attacks": [{"to_hit": 7, "damage": "2d10 fire"}]}
    monsters = [{"srd": "kobold", "count": 5}, "hell hound"]
    plain, more = (dnd.encounter([c], monsters) for c in (caster, caster | {"actions": [bolt]}))
    assert more.win_probability > plain.win_probability - 3 * more.std_error


def test_the_most_dangerous_counts_once_a_turn_damage():
    party = [armed(swing(5)), armed(swing(1), once_per_turn=20)]
    fight = play(party, armed(sure()), [2, 2], targeting="most dangerous")
    assert fight.lost("h", "h2") == [0, 1]


def spent(fight, hero, resource):
    return fight.resources().set_index(["name", "resource"])["mean_spent"][hero, resource]


def test_a_fireball_is_kept_from_one_goblin_and_used_on_eight():
    assert spent(dnd.encounter(ADVENTURERS, "goblin"), "Wizard", "level 3") == 0
    crowd = dnd.encounter(ADVENTURERS, [{"srd": "orc", "count": 8}])
    assert spent(crowd, "Wizard", "level 3") > 0.5


def test_a_rider_counts():
    claws = {"name": "claws", "attacks": [sure(7, effects=["paralyzed"])]}
    assert play(armed(sure(9), actions=[claws]), armed(sure(9)), rounds=2).lost("m", "h") == [16, 0]


def test_the_fallen_are_picked_up_with_the_cheapest_slot():
    word = {"name": "word", "spell": 1, "bonus": True, "heal": 4, "upcast": {"heal": 2}}
    cleric = armed(sure(), slots={"level 1": 1, "level 2": 1}, actions=[word])
    fight = play([{"hp": 9}, cleric], {"actions": [once(sure(9))]}, order="m, h2, h")
    assert (fight.h.hp, fight.lost("m")) == (4, 1)


@pytest.mark.parametrize(
    ("temper", "losses"), [("ordinary", [1, 0, 0]), ("kind", [0, 1, 0]), ("ruthless", [0, 0, 1])]
)
def test_tempers(temper, losses):
    party = [{"hp": 50}, {"hp": 60}, armed(sure(9), hp=50)]
    assert play(party, armed(sure()), temper=temper).lost("h", "h2", "h3") == losses


def test_best_targeting_passes_over_the_immune():
    monsters = [{"immunities": "fire"}, {}]
    assert play(armed(sure("5 fire")), monsters, targeting="best").lost("m", "m2") == [0, 5]


def test_the_ruthless_go_for_the_healer():
    party = [armed(sure(9)), {"actions": [{"name": "cure", "heal": 5}]}]
    assert play(party, armed(sure()), temper="ruthless").lost("h", "h2") == [0, 1]


def test_a_spare_bonus_action_heals_once_nothing_is_wasted():
    wind = {"name": "wind", "bonus": True, "uses": 1, "heal": 10, "self_only": True}
    for hp, after in [(91, 91), (90, 100)]:
        assert play({"current_hp": hp, "actions": [wind]}, armed(blast(50)), [20]).h.hp == after


def test_a_blow_is_not_halved_if_it_does_no_damage():
    dodge = {"name": "dodge", "halves": True}
    assert "dodge" in play({"reactions": [dodge]}, armed(swing(4)), [15]).story
    touch = swing(0, effects=["poisoned"])
    assert "dodge" not in play({"reactions": [dodge]}, armed(touch), [15]).story


def test_a_sleep_that_a_friend_would_end_does_not_displace_a_web():
    def spell(name, area, **effect):
        attack = blast(0, dc=15, area=area, effects=[effect])
        return {"name": name, "uses": 3, "concentration": True, "attacks": [attack]}

    web = spell("web", "20 ft cube", conditions="restrained", escape_dc=15)
    sleep = spell("sleep", "5 ft sphere", conditions="unconscious", ends=["damaged", "shaken"])
    fighter = {"hp": 49, "ac": 17, "attacks": [{"count": 2, "to_hit": 7, "damage": "2d6+4"}]}
    wizard = {"hp": 32, "ac": 15, "rank": "back", "attacks": [{"to_hit": 7, "damage": "2d10"}]}
    less, more = (
        dnd.encounter([fighter, wizard | {"actions": spells}], [{"srd": "ogre", "count": 3}])
        for spells in ([web], [web, sleep])
    )
    assert more.win_probability > less.win_probability - 4 * more.std_error


def test_nobody_is_reckless_with_a_crowd_upon_them():
    effect = {"grants": ["strength advantage", "exposed"], "until": "start of its next turn"}
    reckless = {"name": "reckless", "extra": True, "self_only": True, "effects": [effect]}
    party = [armed(swing(9), actions=[reckless]), armed(swing(5))]
    assert "reckless" not in play(party, [armed()] * 3, [2] * 5).story


def test_only_a_monster_that_will_last_counts_everyone_in_its_breath():
    breather = armed(sure(10), actions=[{"name": "breath", "attacks": [blast(10, targets=3)]}])
    frail, hardy = [{"hp": 20}] * 3, [{"hp": 200}] * 3
    assert play(frail, breather, [1] * 3).lost("h", "h2", "h3") == [10, 10, 10]
    assert play(hardy, breather).lost("h", "h2", "h3") == [10, 0, 0]
    assert play(breather, frail).lost("m", "m2", "m3") == [10, 0, 0]


def test_a_hold_is_aimed_at_whoever_has_no_second_chance():
    hold = once(blast(0, dc=15, effects=["stunned"]))
    reroll = {"name": "again", "when": "own save", "rerolls": 0, "uses": 1}
    party = [armed(sure(10), reactions=[reroll]), armed(sure(10))]
    assert "h2 is stunned" in play(party, {"actions": [hold]}, [1], order="m, h, h2").story


@pytest.mark.parametrize(("concentration", "casts"), [(False, True), (True, False)])
def test_a_monster_asks_more_of_a_spell_that_a_blow_could_end(concentration, casts):
    hold = once(blast(0, dc=30, effects=[{"conditions": "stunned", "rounds": 1}]), name="hold")
    caster = armed(sure(8), actions=[hold | {"concentration": concentration}])
    fight = play([armed(sure(10)), {}], caster, [1] * casts, order="monsters, party")
    assert ("hold" in fight.story) == casts


def test_a_close_call_between_two_spells_goes_either_way():
    spells = [
        once(sure(damage, effects=[{"ac": -1}]), name=f"deals {damage}", concentration=True)
        for damage in (40, 41)
    ]
    caster = armed(sure(), name="Caster", hp=10, ac=10, actions=spells)
    foe = armed(sure(10), name="Foe", hp=99, ac=10)
    fight = dnd.encounter([foe], [caster], order="monsters, party", std_error=0.01)
    assert 0.2 < spent(fight, "Caster", "deals 40") < spent(fight, "Caster", "deals 41") < 0.8


def test_disadvantage_is_worth_more_to_one_who_is_hard_to_hit():
    blur = {"name": "blur", "uses": 1, "self_only": True, "effects": [{"grants": "guarded"}]}

    def worth_at(ac):
        hero = play({"ac": ac, "actions": [blur]}, armed(swing(9)), rounds=0).h
        return -worth._defence(hero, hero.actions[-1].effects[0])

    assert worth_at(18) > worth_at(4) > 0


def after_a_friend_drops(death_save, blast_damage):
    """The story of a cleric's turn. It cannot cast both of its spells."""
    word = {"name": "word", "spell": 1, "bonus": True, "heal": 4}
    big = {"name": "big", "spell": 1, "attacks": [sure(blast_damage)]}
    cleric = armed(sure(), slots={"level 1": 2}, actions=[word, big], hp=20)
    monster = armed(sure(9), hp=200)
    return play([armed(sure(9), hp=9), cleric], monster, [death_save], order="m, h, h2").story


def test_a_friend_is_left_down_only_for_a_much_greater_spell_and_never_at_deaths_door():
    assert "uses word" in after_a_friend_drops(10, blast_damage=5)
    assert "uses word" not in after_a_friend_drops(10, blast_damage=90)
    assert "uses word" in after_a_friend_drops(1, blast_damage=90)


@pytest.mark.parametrize(("bonus", "first"), [(False, "bolt"), (True, "beam")])
def test_a_repeat_that_takes_an_action_counts_only_for_what_it_adds(bonus, first):
    beam = {"name": "beam", "spell": 1, "bonus": bonus, "repeats": 10, "attacks": [sure(12)]}
    bolt = {"name": "bolt", "spell": 1, "attacks": [sure(30)]}
    caster = armed(sure(10), slots={"level 1": 1}, actions=[beam, bolt])
    assert f"uses {first}" in play(caster, armed(sure(20)), order="party, monsters").story


def worth_of(effect, hero, foe, **options):
    fight = play(hero | {"actions": [once(blast(0, effects=[effect]))]}, foe, rounds=0, **options)
    return worth.of_effect(fight.h, fight.m, fight.h.actions[1].strikes[0].effects[0], 1.0)


def test_to_be_knocked_prone_costs_no_attack_but_a_flier_its_height():
    hero, bird = armed(sure(9, range="melee")), armed(sure(9), speed={"fly": 60})
    assert worth_of("prone", hero, armed(sure(9))) == worth_of("prone", hero, armed(sure(2)))
    low, high = (worth_of("prone", hero, bird, places={"m": (12, 9, z)}) for z in (0, 6))
    assert high <= low - 3 * 3.5


def test_an_aura_is_worth_half_against_a_flier_that_can_leave_it():
    aura = {"aura": {"radius": 15, "damage": 10}}
    cleric = armed(sure(), actions=[{"name": "aura", "self_only": True, "effects": [aura]}])

    def worth_under(ceiling):
        bird, places = armed(sure(), speed={"fly": 60}), {"h": (5, 5), "m": (6, 5, 1)}
        me = play(cleric, bird, rounds=0, ceiling=ceiling, places=places).h
        return worth.of_effect(me, me, me.actions[1].effects[0], 1.0)

    assert worth_under(15) == 2 * worth_under(100) > 0


@pytest.mark.parametrize(("foe_at", "goes"), [((12, 5), True), ((8, 5), False)])
def test_a_healer_counts_the_attack_that_it_would_provoke_on_the_way(foe_at, goes):
    touch = {"name": "touch", "uses": 1, "heal": 4, "range": 5}
    party = [armed(sure(12), hp=1), armed(sure(10), actions=[touch])]
    monsters = [{"actions": [once(sure(1))], "speed": 0}, armed(sure(10, range="melee"))]
    places = {"h": (2, 5), "h2": (7, 5), "m2": foe_at}
    fight = play(party, monsters, [10], order="m, h, h2, m2", places=places)
    assert ("uses touch" in fight.story) == goes


def test_a_potion_meant_for_a_friend_is_not_drunk_when_the_way_is_barred():
    potion = {"name": "potion", "uses": 1, "heal": 7, "range": 5}
    party = [{"hp": 1} | NO_HANDS, armed(sure(1), actions=[potion], current_hp=90, speed=20)]
    monster = {"actions": [once(sure(1))], "speed": 0}
    places = {"h": (2, 0), "m": (3, 0), "h2": (5, 0)}
    fight = play(party, monster, [10], order="m, h, h2", places=places, room="5x100")
    assert "uses potion" not in fight.story and fight.lost("m") == 1


@pytest.mark.parametrize(("blow", "rebukes"), [(1, False), (40, True)])
def test_a_slot_is_not_spent_on_striking_back_in_a_fight_already_won(blow, rebukes):
    rebuke = {"name": "rebuke", "when": "damaged", "uses": 1, "attacks": [sure(5)]}
    hero = armed(sure(20), reactions=[rebuke])
    assert ("rebuke" in play(hero, armed(sure(blow)), order="m, h").story) == rebukes


def test_a_spell_that_damage_ends_is_worth_little_inside_its_casters_aura():
    turned = {"conditions": "incapacitated", "ends": "damaged", "rounds": 10}
    cleric = armed(sure(9), traits={"aura": {"radius": 15, "damage": 5}})
    near, far = (
        worth_of(turned, cleric, [armed(sure(9))] * 2, places={"h": (5, 5), "m": (x, 5)})
        for x in (7, 12)
    )
    assert far < 4 * near < 0


@pytest.mark.parametrize(("heal", "heals"), [(12, False), (60, True)])
def test_the_last_one_standing_heals_only_if_that_outruns_the_damage(heal, heals):
    cure = {"name": "cure", "uses": 3, "heal": heal, "self_only": True}
    breath = once(sure(150), name="breath")
    naga = armed(sure(10), hp=200, current_hp=50, actions=[cure, breath], spent={"breath": 1})
    assert ("uses cure" in play(armed(sure(30), hp=900), naga).story) == heals


@pytest.mark.parametrize(("face", "used"), [(15, "adds smite"), (2, "uses faith")])
def test_a_bonus_action_for_ac_waits_to_see_if_a_smite_needs_it(face, used):
    faith = {"name": "faith", "uses": 1, "bonus": True, "self_only": True, "effects": {"ac": 2}}
    smite = {"name": "smite", "uses": 1, "bonus": True, "damage": 20}
    paladin = armed(swing(5, range="melee"), actions=faith, smites=smite)
    assert used in play(paladin, armed(swing(60)), [face, 1]).story


def test_nobody_walks_an_aura_onto_a_sleeping_foe():
    sleep = sure(0, effects={"conditions": "incapacitated", "ends": "damaged"})
    guardians = {"traits": {"aura": {"damage": 5, "radius": 15}}}
    places = {"h2": (2, 9), "m": (9, 9), "m2": (9, 10)}
    foes = [armed(sure(30)), {"speed": 0}]
    fight = play([{"actions": once(sleep)}, guardians], foes, places=places)
    assert "m is incapacitated" in fight.story and fight.lost("m", "h") == [0, 0]


@pytest.mark.parametrize(("friend", "cast"), [(10, False), (100, True)])
def test_sleep_is_not_cast_where_a_weaker_friend_would_use_it_up(friend, cast):
    asleep = {"conditions": "unconscious", "ends": "damaged"}
    sleep = sure(0, area="20 ft emanation", hp_pool="22", effects=asleep)
    party, foe = [{"actions": once(sleep)}, {"hp": friend}], armed(sure(9), hp=20)
    places = {"h": (9, 9), "h2": (9, 10), "m": (10, 9)}
    told = play(party, [foe, armed(sure(1))], places=places, order="h, m, m2, h2")
    assert ("uses once" in told.story) == cast


@pytest.mark.parametrize(("blow", "helps"), [(1, True), (30, False)])
def test_nobody_takes_a_heavy_blow_to_free_a_friend_from_a_light_one(blow, helps):
    leech = {"ongoing": 20, "escape_dc": 0, "rescue": True}
    party = [armed(sure(50)), armed(sure(1))]
    foes = [
        {"hp": 900, "actions": once(sure(1, effects=leech))},
        armed(sure(2 * blow, range="melee"), hp=900),
    ]
    places = {"h": (2, 2), "h2": (6, 2), "m": (15, 15), "m2": (7, 2)}
    fight = play(party, foes, [10] * helps, order="m, h2, m2, h", places=places)
    assert ("tries to free" in fight.story) == helps


@pytest.mark.parametrize("slots", [(2, 3), (2, 4), (2, 3, 4, 6)])
def test_a_spell_that_is_still_at_work_is_not_cast_again_from_another_slot(slots):
    weapon = {"name": "weapon", "spell": 2, "bonus": True, "repeats": 10, "attacks": sure(8)}
    weapon["upcast"] = {"damage": 4, "every": 2}
    cleric = {"hp": 900, "actions": weapon, "slots": {f"level {n}": 1 for n in slots}}
    fight = play(cleric, armed(sure(30), hp=900), rounds=4)
    assert fight.story.count("uses weapon") == 1 and fight.story.count("m takes") == 4
