"""Whom each side attacks by default."""

import random

import pytest

from scripted import armed, blast, play, sure
from tabletop_odds import InputWarning, dnd
from tabletop_tools.dnd.model import lineups
from tabletop_tools.dnd.read.heroes import classes
from tabletop_tools.dnd.studies import candidates

FOUR = "fighter 5, cleric 5, rogue 5, wizard 5"
DIM, CLEVER = {"saves": {"int": -3}}, {"saves": {"int": 3}}


def sensibly(*sides, **options):
    return play(*sides, targeting="sensible", **options)


def quickly(party, monsters, **options):
    return dnd.encounter(party, monsters, std_error=0.01, **options)


def figures(fight):
    return fight.summary(), fight.combatants().sort_values("name", ignore_index=True)


def same(one, other):
    return all(a.equals(b) for a, b in zip(figures(one), figures(other), strict=True))


@pytest.mark.filterwarnings("ignore::tabletop_odds.InputWarning")
@pytest.mark.parametrize("seed", range(12))
def test_shuffling_either_side_changes_nothing(seed):
    rng = random.Random(seed)
    edition, level = rng.choice([2014, 2024]), rng.randint(1, 12)
    party = [f"{job} {level}" for job in rng.sample(classes.names(), rng.randint(2, 4))]
    fair = [
        it for it in candidates.in_the_bestiary(edition).values() if 25 < it.price / level < 300
    ]
    monsters = [{"srd": it.key, "count": rng.randint(1, 3)} for it in rng.sample(fair, 3)]
    typed = dnd.encounter(party, monsters, edition=edition, std_error=0.02)
    for sides in [(party[::-1], monsters), (party, [*monsters[1:], monsters[0]])]:
        assert same(typed, dnd.encounter(*sides, edition=edition, std_error=0.02))


def test_like_named_creatures_may_be_listed_either_way():
    pair = [{"srd": "ogre", "hp": 20}, {"srd": "ogre", "hp": 120}]
    one, other = (quickly("fighter 5, rogue 5", side) for side in (pair, pair[::-1]))
    assert one.win_probability == pytest.approx(other.win_probability, abs=4 * one.std_error)


def test_list_order_still_goes_by_the_list():
    last, first = (
        dnd.encounter(FOUR, monsters, targeting="list order").win_probability
        for monsters in ("2 berserkers, 2 earth elementals", "2 earth elementals, 2 berserkers")
    )
    assert first > last + 0.05


def test_heroes_gang_up_on_whoever_does_most_harm_for_its_hit_points():
    monsters = [armed(sure(2)), armed(sure(9)), armed(sure(12), hp=300)]
    fight = sensibly([armed(sure(5))] * 3, monsters)
    assert fight.lost("m", "m2", "m3") == [0, 15, 0]


def test_monsters_spread_out_and_stay_on_their_foes():
    monsters = [armed(sure(damage)) for damage in (1, 5, 25)]
    fight = sensibly([{}, {}, {}], monsters, rounds=3)
    assert sorted(fight.lost("h", "h2", "h3")) == [3, 15, 75]


@pytest.mark.parametrize("seed", range(4))
def test_a_dim_monster_turns_on_whoever_has_just_hurt_it(seed):
    party = [{}, {}, {}]
    party[seed % 3] = armed(sure())
    losses = sensibly(party, armed(sure(7), **DIM)).lost("h", "h2", "h3")
    assert losses == [7 * bool(hero) for hero in party]


def test_a_pack_of_dim_monsters_does_not_all_turn_on_the_caster_of_a_fireball():
    party = [armed(blast(1, targets=6), rank="front"), {}, {}]
    pack = [armed(sure(), **DIM)] * 6
    assert sensibly(party, pack, [1] * 6).lost("h", "h2", "h3") == [2, 2, 2]


@pytest.mark.parametrize("place", range(3))
def test_a_clever_monster_picks(place):
    party = [armed(sure(2))] * 3
    party[place] = armed(sure(9), hp=30)
    losses = sensibly(party, armed(sure(7), **CLEVER)).lost("h", "h2", "h3")
    assert losses == [7 * (n == place) for n in range(3)]


def test_a_clever_monster_does_not_always_make_the_same_close_call():
    party = [armed(sure(damage), name=f"deals {damage}", hp=50, ac=10) for damage in (10, 11)]
    monster = armed(sure(7), name="m", hp=1, ac=10, **CLEVER)
    fight = quickly(party, [monster], order="monsters, party")
    lesser, greater = fight.combatants()["mean_hp_left"][:2]
    assert 45 < lesser < 49 and greater < lesser


@pytest.mark.parametrize("wits", [{}, DIM, CLEVER])
def test_nobody_attacks_what_it_cannot_hurt_while_it_can_hurt_something(wits):
    proof = armed(sure(3), immunities="nonmagical slashing")
    sword = armed(sure("5 slashing"), **wits)
    assert sensibly(sword, [proof, {}]).lost("m2") == 5
    assert sensibly([proof, {}], sword).lost("h2") == 5


def test_heroes_strike_a_healer_before_one_who_hits_a_little_harder():
    healer = armed(sure(5), actions=[{"name": "mend", "heal": 5, "uses": 1}])
    assert sensibly(armed(sure(9)), [armed(sure(6)), healer]).lost("m2") > 0


def test_a_spell_is_not_aimed_at_one_whom_no_spell_can_hurt():
    proof = armed(sure(3), immunities="spells")
    assert sensibly([proof, {}], armed(sure("5 fire", spell=0), **DIM)).lost("h2") == 5


def test_plain_weapons_go_for_the_wolves_and_not_the_werewolf():
    party = "fighter 4, barbarian 4, rogue 4, cleric 4"
    assert quickly(party, "werewolf, 4 wolves").no_drop_probability > 0.7


def test_those_who_shoot_or_cast_or_slip_away_keep_their_distance():
    everyone = map(dnd.monster, ["mage", "veteran", "scout", "ogre", "goblin", "orc"])
    assert [it.name for it in everyone if lineups.keeps_away(it)] == ["Mage", "Scout", "Goblin"]
    assert not lineups.keeps_away(dnd.monster("vampire familiar", 2024))  # It has only daggers.
    assert lineups.keeps_away(dnd.monster("erinyes")) and not lineups.keeps_away(
        dnd.monster("deva")
    )


@pytest.mark.parametrize("edition", [2014, 2024])
def test_a_flier_that_can_strike_from_out_of_reach_dives_though_it_could_shoot(edition):
    assert not lineups.keeps_away(dnd.monster("horned devil", edition))


@pytest.mark.parametrize(("name", "edition"), [("priest", 2014), ("priest", 2024), ("druid", 2014)])
def test_spirit_guardians_and_thunderwave_are_cast_from_the_front(name, edition):
    assert not lineups.keeps_away(dnd.monster(name, edition))


def test_a_flier_with_nothing_but_a_bow_keeps_its_distance():
    assert lineups.keeps_away(dnd.monster("erinyes").model_copy(update={"attacks": ()}))


def test_a_mage_stands_behind_its_veterans_unless_told_otherwise():
    unsaid, back, front = (
        quickly(FOUR, [{"srd": "mage", **rank}, "2 veterans"])
        for rank in ({}, {"rank": "back"}, {"rank": "front"})
    )
    assert same(unsaid, back)
    assert front.win_probability > back.win_probability + 0.2


PLAIN = [armed({"to_hit": 4, "damage": "1d6+2"}, name=name, hp=12, ac=13) for name in "abcd"]


def test_exact_implies_list_order_and_says_so():
    with pytest.warns(InputWarning, match="list order"):
        exact = dnd.encounter(PLAIN[:2], PLAIN[2:], method="exact")
    asked = dnd.encounter(PLAIN[:2], PLAIN[2:], targeting="list order")
    assert (asked.method, asked.win_probability) == ("exact", exact.win_probability)


@pytest.mark.parametrize(
    ("party", "monsters", "method"),
    [
        (PLAIN[:1], PLAIN[1:2], "exact"),
        (PLAIN[:1], [PLAIN[1] | {"count": 2}], "exact"),
        (PLAIN[:1], PLAIN[1:3], "simulated"),
        (PLAIN[:2], PLAIN[2:3], "simulated"),
    ],
)
def test_auto_is_exact_only_where_that_gives_the_defaults_answer(party, monsters, method):
    auto, played = (dnd.encounter(party, monsters, method=it) for it in ("auto", "simulate"))
    assert auto.method == method
    assert auto.win_probability == pytest.approx(played.win_probability, abs=4 * played.std_error)
