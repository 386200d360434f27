"""The rules between fights, with scripted dice. Each test names its SRD section."""

import numpy as np
import pytest

from scripted import Script, armed, side, sure
from tabletop_odds import dnd
from tabletop_tools.dnd.model.lineups import Lineup
from tabletop_tools.dnd.sim import day_simulation
from tabletop_tools.dnd.sim.ai import thrift
from tabletop_tools.dnd.sim.rules import adventuring_day, fights
from tabletop_tools.dnd.sim.rules.adventuring_day import FIGHT, GET_READY, LONG_REST, SHORT_REST
from tabletop_tools.dnd.sim.setup import CreatureCache, build

IDLE = {"hp": 1}
SCARE = {"name": "scare", "uses": 0, "attacks": [sure(20)]}
"""Makes a foe look dangerous enough to spend on, though it is never used."""


def blow(damage, *effects, **more):
    """A foe who strikes once, and then falls to the first hero who attacks."""
    return armed(sure(damage, effects=list(effects)), hp=1, **more)


def hero(name, level, edition=2014, **changes):
    return dnd.hero(name, level, edition, **changes).plain() | {"name": "h"}


class Day:
    """One day, a step at a time. Heroes are h, h2 and so on. Monsters act first."""

    def __init__(self, party, *foes, edition=2014):
        party, self.cached = side("h", party), CreatureCache()
        rules = {"party": party, "order": "monsters, party", "edition": edition}
        rules["targeting"] = "list order"
        self.lineups = [Lineup.parse(rules | {"monsters": side("m", it)}) for it in foes or [IDLE]]
        self.lingering = self.cached.lingering(self.lineups)
        self.states = np.zeros((len(party), 60), np.int64)
        self.take(adventuring_day.START, ahead=0)

    def take(self, kind, dice=(), totals=(), foe=0, ahead=1, rests=0):
        script = Script(dice, totals)
        fight = build(self.lineups[foe], script, self.cached, self.lingering)
        counts = np.zeros((1, fights.WIDTH), np.int64), np.zeros((9, 60), np.int64)
        fighting = ahead * adventuring_day.ONE_FIGHT
        adventuring_day.play_many(
            fight, *counts, np.array([[kind, fighting, fighting, rests]]), self.states
        )
        assert not script.dice and not script.totals, f"dice are left over:\n{script}"
        vars(self).update({me.name: me for me in fight.creatures})
        self.story = str(script)
        return self

    def left(self, pool):
        return self.h.left[self.h.pools.index(pool)]


def test_hit_dice_are_spent_one_by_one_until_the_next_would_be_wasted():
    """5.1, Short Rest. Each die has the Constitution modifier, and a mean of 7.5."""
    day = Day({"hit_dice": "5d10+10", "current_hp": 80}).take(SHORT_REST, totals=[3, 10])
    assert (day.h.hp, day.h.hit_dice, day.h.hit_die[0].name) == (93, 3, "1d10+2")


def test_hit_dice_run_out():
    day = Day({"hit_dice": "3d6", "current_hp": 1, "spent": {"hit dice": 2}})
    assert day.take(SHORT_REST, totals=[6]).take(SHORT_REST).h.hp == 7


@pytest.mark.parametrize(("edition", "hp"), [(2014, 10), (2024, 11)])
def test_a_hit_die_heals_at_least_1_only_in_2024(edition, hp):
    """5.2, Short Rest."""
    frail = {"hit_dice": "1d6-2", "current_hp": 10}
    assert Day(frail, edition=edition).take(SHORT_REST, totals=[-1]).h.hp == hp


@pytest.mark.parametrize(
    ("edition", "level", "regained"), [(2014, 8, 4), (2014, 5, 2), (2014, 1, 1), (2024, 8, 8)]
)
def test_a_long_rest_restores_all_but_half_the_hit_dice_of_2014(edition, level, regained):
    """5.1 and 5.2, Long Rest."""
    spent = {"hit dice": level, "Second Wind": 1}
    day = Day(hero("fighter", level, edition, current_hp=1, temp_hp=5, spent=spent)).take(LONG_REST)
    assert (day.h.hp, day.h.temp_hp, day.h.hit_dice) == (day.h.full_hp, 0, regained)
    assert day.h.left == day.h.full


def test_temporary_hit_points_outlast_a_fight_and_a_short_rest():
    """5.1, Temporary Hit Points."""
    day = Day(armed(sure(), temp_hp=9), blow(4)).take(FIGHT).take(SHORT_REST)
    assert (day.h.hp, day.h.temp_hp) == (100, 5)


def test_a_song_of_rest_is_for_those_who_spend_hit_dice():
    """5.1, Bard, Song of Rest."""
    party = [hero("bard", 2), {"hit_dice": "1d8", "current_hp": 50}, {"current_hp": 50}]
    day = Day(party).take(SHORT_REST, totals=[4, 6])
    assert (day.h2.hp, day.h3.hp) == (60, 50)


@pytest.mark.parametrize(
    ("name", "level", "edition", "pool", "after_one", "after_two"),
    [
        ("barbarian", 6, 2014, "Rage", 0, 0),
        ("barbarian", 6, 2024, "Rage", 1, 2),
        ("bard", 4, 2014, "Cutting Words", 0, 0),
        ("bard", 5, 2024, "Cutting Words", 4, 4),
        ("cleric", 6, 2014, "channel divinity", 2, 2),
        ("cleric", 6, 2024, "channel divinity", 1, 2),
        ("cleric", 6, 2024, "level 1", 0, 0),
        ("druid", 6, 2024, "wild shape", 1, 2),
        ("druid", 4, 2014, "level 2", 1, 1),
        ("fighter", 17, 2014, "Action Surge", 2, 2),
        ("fighter", 17, 2014, "Indomitable", 0, 0),
        ("fighter", 4, 2014, "Second Wind", 1, 1),
        ("fighter", 4, 2024, "Second Wind", 1, 2),
        ("monk", 7, 2014, "ki", 7, 7),
        ("paladin", 11, 2024, "channel divinity", 1, 2),
        ("paladin", 5, 2014, "healing touch", 0, 0),
        ("rogue", 20, 2014, "Stroke of Luck", 1, 1),
        ("sorcerer", 19, 2014, "sorcery points", 0, 0),
        ("sorcerer", 20, 2014, "sorcery points", 4, 8),
        ("sorcerer", 7, 2024, "sorcery points", 3, 3),
        ("warlock", 11, 2014, "level 5", 3, 3),
        ("warlock", 6, 2014, "Dark One's Own Luck", 1, 1),
        ("warlock", 6, 2024, "Dark One's Own Luck", 0, 0),
        ("wizard", 5, 2014, "level 1", 3, 3),
        ("wizard", 20, 2024, "level 6", 0, 0),
        ("wizard", 20, 2014, "Fireball, by Signature Spells", 1, 1),
    ],
)
def test_what_a_short_rest_restores(name, level, edition, pool, after_one, after_two):
    """5.1 and 5.2, each class's feature of that name."""
    spent = {pool: dnd.hero(name, level, edition).limited[pool]}
    day = Day(hero(name, level, edition, spent=spent))
    assert [day.take(SHORT_REST).left(pool) for _ in range(2)] == [after_one, after_two]


@pytest.mark.parametrize(
    ("name", "level", "edition", "pool", "had", "has"),
    [
        ("barbarian", 15, 2024, "Rage", 0, 5),
        ("bard", 20, 2014, "Cutting Words", 0, 1),
        ("bard", 18, 2024, "Cutting Words", 1, 2),
        ("druid", 20, 2024, "wild shape", 0, 1),
        ("monk", 20, 2014, "ki", 0, 4),
        ("monk", 20, 2014, "ki", 1, 1),
        ("monk", 15, 2024, "ki", 1, 4),
        ("rogue", 17, 2014, "Thief's Reflexes", 0, 1),
        ("warlock", 11, 2024, "level 5", 0, 2),
        ("warlock", 20, 2014, "level 5", 0, 4),
        ("warlock", 19, 2014, "level 5", 0, 0),
    ],
)
def test_what_comes_back_before_a_fight(name, level, edition, pool, had, has):
    """5.1 and 5.2, the features that work on rolling initiative, or in a minute."""
    spent = {pool: dnd.hero(name, level, edition).limited[pool] - had}
    assert Day(hero(name, level, edition, spent=spent)).take(GET_READY, ahead=3).left(pool) == has


def test_uncanny_metabolism_heals_too():
    """5.2, Monk."""
    day = Day(hero("monk", 4, 2024, current_hp=20, spent={"ki": 4})).take(GET_READY, totals=[7])
    assert (day.left("ki"), day.h.hp) == (4, 27)


def test_arcane_recovery_takes_the_highest_slots_and_waits_to_be_worth_it():
    """5.1, Wizard: half its level in slot levels, rounded up, and once a day."""
    day = Day(hero("wizard", 7, spent={"level 1": 2, "level 3": 2})).take(SHORT_REST, rests=1)
    assert (day.left("level 1"), day.left("level 3")) == (3, 2)
    assert day.take(SHORT_REST).left("level 3") == 2
    early = Day(hero("wizard", 7, spent={"level 1": 1}))
    assert [early.take(SHORT_REST, rests=n).left("level 1") for n in (1, 0)] == [3, 4]


def test_the_dying_are_made_stable_and_come_round_at_a_rest():
    """5.1, Stabilizing a Creature. The 5 is its one death save."""
    party = [{"hp": 10, "death_saves": True}, armed(sure())]
    day = Day(party, blow(10), IDLE).take(FIGHT, dice=[5]).take(GET_READY).take(FIGHT, foe=1)
    assert (day.h.hp, day.h.dead) == (0, False)
    assert day.take(SHORT_REST).h.hp == 1


def test_the_dead_stay_dead():
    """5.1, Instant Death."""
    party = [{"hp": 10, "death_saves": True}, armed(sure())]
    day = Day(party, blow(20)).take(FIGHT).take(LONG_REST)
    assert (day.h.dead, day.h.hp) == (True, 0)


def test_one_who_makes_no_death_saves_is_only_out_of_the_fight():
    assert Day([{"hp": 10}, armed(sure())], blow(20)).take(FIGHT).take(LONG_REST).h.hp == 10


def test_a_drained_maximum_lasts_until_a_long_rest():
    """5.1, Wight, Life Drain."""
    day = Day(armed(sure(), hit_dice="9d4"), blow(30, {"drains_hp": True})).take(FIGHT)
    assert day.take(SHORT_REST).h.max_hp == 70
    assert day.take(LONG_REST).h.hp == 100


@pytest.mark.parametrize(("edition", "strength"), [(2014, 10), (2024, 7)])
def test_drained_strength_returns_on_a_short_rest_only_in_2014(edition, strength):
    """5.1, Shadow; 5.2, Long Rest."""
    day = Day(armed(sure(3)), blow(1, {"drains_strength": 3}), edition=edition).take(FIGHT)
    assert day.take(SHORT_REST).h.strength == strength
    assert day.take(LONG_REST).h.strength == 10


@pytest.mark.parametrize(
    ("lingers", "lasts"), [(None, 0), ("short rest", 1), ("long rest", 2), ("cured", 3)]
)
def test_an_effect_lingers_as_long_as_it_says(lingers, lasts):
    day = Day(armed(sure()), blow(1, {"ac": -2, "lingers": lingers})).take(FIGHT)
    assert sum(day.take(it).h.ac == 8 for it in (GET_READY, SHORT_REST, LONG_REST)) == lasts


@pytest.mark.parametrize(
    ("name", "edition", "lingers"),
    [
        ("drow", 2014, "short rest"),
        ("cockatrice", 2014, "long rest"),
        ("mummy", 2014, "cured"),
        ("otyugh", 2024, "cured"),
        ("ghoul", 2014, None),
    ],
)
def test_the_bestiary_knows_what_lingers(name, edition, lingers):
    found = {it.lingers for it in dnd.monster(name, edition).every_effect} - {None}
    assert found == {lingers} - {None}


def test_a_curse_keeps_a_long_rest_from_healing():
    """5.1, Mummy, Rotting Fist."""
    rot = blow(30, {"grants": "no healing", "lingers": "cured"})
    day = Day(armed(sure(), hit_dice="9d4"), rot).take(FIGHT).take(SHORT_REST).take(LONG_REST)
    assert (day.h.hp, day.h.hit_dice) == (70, 9)


@pytest.mark.parametrize("edition", [2014, 2024])
def test_a_rakshasas_curse_spoils_every_rest(edition):
    """5.1 and 5.2, Rakshasa."""
    [curse] = dnd.monster("rakshasa", edition).attacks[0].effects
    day = Day(armed(sure(), hit_dice="9d4"), blow(30, curse.plain())).take(FIGHT)
    assert (day.take(SHORT_REST).take(LONG_REST).h.hp, day.h.hit_dice) == (70, 9)


def test_a_worn_hero_gets_its_points_back_on_the_first_initiative_too():
    """5.1, Perfect Self."""
    monk = {"slots": {"ki": 9}, "spent": {"ki": 9}}
    monk |= {"actions": [{"name": "flurry", "uses": "ki", "attacks": [sure()]}]}
    monk |= {"recovery": [{"restores": "ki", "when": "fight", "up_to": 4}]}
    assert Day(monk).take(adventuring_day.START).left("ki") == 4


def test_a_daily_recovery_is_used_for_a_last_fight_but_not_before_a_rest():
    """5.2, Uncanny Metabolism; Magical Cunning."""

    def wins(party, day, **worn):
        return dnd.day(party, day, edition=2024, days=2000, **worn).win_probability

    empty, part = (wins("monk 5", ["owlbear"], hp_left=0.2, resources_left=it) for it in (0, 0.4))
    assert part == pytest.approx(empty, abs=0.05)
    day = ["short rest", "ogre", "ogre"]
    assert wins("warlock 5", day, resources_left=0) == pytest.approx(
        wins("warlock 5", day), abs=0.05
    )


def test_stone_stays_stone():
    day = Day([{}, armed(sure())], blow(1, "petrified")).take(FIGHT).take(LONG_REST)
    assert not day.h.up and day.states[0, adventuring_day.LOST] and not day.h.dead


def test_a_long_rest_takes_off_one_level_of_exhaustion():
    """5.2, Long Rest. This foe strikes twice."""
    tiring = {"name": "exhaustion", "saves": -2, "stacks": True, "lingers": "long rest"}
    day = Day(armed(sure()), armed(sure(1, count=2, effects=[tiring]), hp=1)).take(FIGHT)
    assert [day.take(it).h.ward for it in (SHORT_REST, LONG_REST, LONG_REST)] == [-4, -2, 0]


def test_a_lingering_poison_is_cured_between_fights():
    """5.1, Lesser Restoration."""
    cure = {"name": "cure", "uses": 1, "effects": [{"cures": "poisoned"}]}
    poison = blow(1, {"conditions": "poisoned", "lingers": "cured"})
    day = Day([armed(sure()), {"actions": [cure]}], poison).take(FIGHT)
    assert day.h.affected == 1
    assert not day.take(GET_READY).h.affected and day.h2.left[1] == 0


def test_mage_armor_is_cast_once_a_day():
    """5.1, Mage Armor lasts 8 hours."""
    armour = {"name": "armour", "uses": 3, "precast": True, "self_only": True}
    day = Day(armed(sure(), actions=[armour | {"effects": [{"ac": 3}]}]))
    day.take(FIGHT).take(SHORT_REST).take(FIGHT)
    assert (day.h.ac, day.left("armour")) == (13, 2)
    assert day.take(LONG_REST).h.ac == 10


def test_hunters_mark_moves_on_to_the_next_fight():
    """5.1, Hunter's Mark lasts an hour."""
    ranger = hero("ranger", 2, attacks=[{"to_hit": 0, "damage": 10, "range": "any"}], backup=[])
    day = Day(ranger, armed(sure(), hp=25, actions=[SCARE]))
    day.take(FIGHT, dice=[10, 20, 10], totals=[3, 3]).take(FIGHT, [20, 10, 20, 10], [3, 3])
    assert day.left("level 1") == 1 and "moves Hunter's Mark" in day.story
    assert not day.take(SHORT_REST).h.affected


def test_a_refusal_to_fall_comes_back_with_a_rest():
    """5.1, Boar, Relentless."""
    day = Day(armed(sure(), hp=5, relentless=9), blow(5)).take(FIGHT)
    assert day.take(GET_READY).h.endured and not day.take(SHORT_REST).h.endured


def test_between_fights_the_cheapest_healing_brings_everyone_to_half():
    party = [hero("cleric", 1), {"hp": 40, "current_hp": 10}, {"hp": 40, "current_hp": 20}]
    day = Day(party).take(GET_READY, totals=[11])
    assert "Cure Wounds" in day.story and (day.h2.hp, day.h3.hp, day.left("level 1")) == (21, 20, 1)


def test_before_a_short_rest_only_what_it_restores_is_spent():
    party = [hero("fighter", 1, current_hp=2), hero("cleric", 1) | {"name": "h2"}]
    day = Day(party).take(SHORT_REST, totals=[9])
    assert (day.h.hp, day.h.hit_dice, day.left("Second Wind")) == (11, 1, 1)
    assert day.h2.left == day.h2.full


BOLTS = {"actions": [{"name": "bolt", "uses": 6, "attacks": [sure(10)]}], "attacks": [sure(5)]}


@pytest.mark.parametrize(("ahead", "left"), [(1, 1), (2, 3), (6, 5)])
def test_a_rationing_hero_spends_this_fights_share(ahead, left):
    assert (
        Day(BOLTS, armed(sure(0), hp=50, actions=[SCARE])).take(FIGHT, ahead=ahead).left("bolt")
        == left
    )


def test_but_keeps_nothing_in_danger():
    assert Day(BOLTS, armed(sure(19), hp=50)).take(FIGHT, ahead=6).left("bolt") == 1


def test_nor_from_a_fallen_friend():
    aid = {"name": "aid", "uses": 1, "heal": 5, "bonus": True}
    day = Day([{"hp": 3}, armed(sure(), actions=[aid])], blow(3)).take(FIGHT, dice=[10], ahead=9)
    assert day.h.hp == 3


F, S, L = FIGHT, SHORT_REST, LONG_REST


@pytest.mark.parametrize(
    ("at", "expected", "ahead"),
    [
        (0, None, [800, 300, 1]),
        (1, None, [350, 100, 1]),
        (2, None, [100, 100, 0]),
        (5, None, [100, 100, 0]),
        (0, 1, [100, 100, 0]),
        (0, 6, [600, 200, 1]),
        (3, 6, [400, 400, 0]),
        (3, 2, [100, 100, 0]),
    ],
)
def test_the_party_looks_ahead_as_far_as_its_long_rest(at, expected, ahead):
    assert day_simulation.plan([F, F, S, F, L, F], [1, 2, 9, 5, 9, 7], at, expected)[1:] == ahead


@pytest.mark.parametrize("edition", [2014, 2024])
def test_no_rest_brings_back_a_potion(edition):
    """5.1 and 5.2, Potion of Healing, which in 2024 takes a bonus action."""
    rogue = hero("rogue", 3, edition, potions=2, current_hp=11)
    day = Day(rogue).take(GET_READY, totals=[5]).take(LONG_REST)
    assert day.left("Potion of Healing") == 1 and day.h.remedies[0].bonus == (edition == 2024)


def test_parts_of_high_slots_add_up_to_a_lower_one():
    fight = build(Day(hero("wizard", 5)).lineups[0])
    fight.fights_ahead = fight.before_a_rest = 9
    thrift.hold_back(fight)
    assert fight.creatures[0].left[1:] == [0, 1, 0]


@pytest.mark.parametrize(("given", "rolls"), [({}, True), ({"death_saves": False}, False)])
def test_in_a_day_heroes_make_death_saves_with_no_healing(given, rolls):
    """5.1, Death Saving Throws."""
    party, monsters = side("h", [given, {"ally": True}]), side("m", IDLE)
    [player] = day_simulation.players([Lineup.parse({"party": party, "monsters": monsters})])
    assert [me.makes_death_saves for me in day_simulation.party_of(player)] == [rolls, False]


def test_a_hero_of_two_classes_spends_hit_dice_of_both_sizes():
    """5.1, Multiclassing, Hit Points and Hit Dice."""
    day = Day({"hit_dice": "1d10+2d6+6", "current_hp": 1}).take(SHORT_REST, totals=[1, 1, 1])
    assert sorted(it.name for it in day.h.hit_die) == ["1d10+2", "1d6+2", "1d6+2"]
    assert day.h.hit_dice == 0


def test_a_short_rest_restores_pact_slots_and_no_others():
    """5.1, Multiclassing, Pact Magic."""
    spent = {"level 1": 4, "pact level 1": 2}
    day = Day(hero("paladin 5 / warlock 2", 7, spent=spent)).take(SHORT_REST)
    assert (day.left("level 1"), day.left("pact level 1")) == (0, 2)


def test_the_dead_are_revived_as_soon_as_the_fight_is_won():
    """5.1, Revivify."""
    raises = {"name": "Revivify", "uses": 1, "heal": 1, "revives": True, "range": 5}
    party = [{"hp": 5, "death_saves": True}, armed(sure()), {"actions": [raises]}]
    day = Day(party, blow(50)).take(FIGHT)
    assert (day.h.dead, day.h.hp) == (False, 1)


def test_aid_is_cast_once_and_ends_with_a_long_rest():
    """5.1, Aid."""
    aid = {"name": "Aid", "uses": 3, "precast": True, "effects": [{"raises_hp": 5}]}
    day = Day(armed(sure(), actions=[aid]), blow(0)).take(FIGHT).take(FIGHT)
    assert (day.h.max_hp, day.left("Aid")) == (105, 2)
    assert (day.take(LONG_REST).h.max_hp, day.h.hp) == (100, 100)


def test_a_worn_wizard_has_already_cast_mage_armor():
    wizard = hero("wizard", 5, spent={"level 1": 4, "level 2": 3, "level 3": 1})
    wizard |= {"attacks": [sure()], "actions": [a for a in wizard["actions"] if a.get("precast")]}
    day = Day([wizard]).take(FIGHT)
    assert "Mage Armor (level 1) beforehand" in day.story and day.left("level 3") == 1


POTION = {"heal": 7, "uses": 1, "consumable": True, "range": 5}


def test_the_party_tops_up_before_a_hard_fight_but_not_before_a_walkover():
    hurt = armed(sure(10), current_hp=60, actions=[POTION | {"name": "small"}])
    assert Day([hurt], armed(sure(1), hp=1)).take(GET_READY).h.hp == 60
    assert Day([hurt], armed(sure(10))).take(GET_READY, totals=[]).h.hp == 67


def test_a_large_potion_is_kept_while_other_healing_will_do():
    touch = {"name": "touch", "heal": 5, "uses": 1, "range": 5}
    hurt = armed(sure(10), current_hp=45, actions=[POTION | {"name": "large", "heal": 45}, touch])
    day = Day([hurt], armed(sure(1), hp=1)).take(GET_READY)
    assert (day.h.hp, day.left("large")) == (50, 1)


def test_greater_restoration_ends_petrification_before_the_night():
    """5.1, Greater Restoration."""
    cleric = hero("cleric", 9, spells=["Greater Restoration"]) | {"name": "h2", "attacks": [sure()]}
    cleric["actions"] = [it for it in cleric["actions"] if "Restoration" in it["name"]]
    day = Day([{}, cleric], blow(1, "petrified")).take(FIGHT)
    assert adventuring_day.lost(day.h)
    assert day.take(LONG_REST).h.hp == 100 and not adventuring_day.lost(day.h)
