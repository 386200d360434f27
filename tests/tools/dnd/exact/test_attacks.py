import icepool
import numpy as np
import pytest
from icepool import Die, d

import oracles
from tabletop_odds import InputError
from tabletop_odds.dnd import Attack, Combatant
from tabletop_tools.dnd.exact.attacks import hit_and_crit, turn_damage


def turn(*attacks, target=None, **attacker):
    defender = Combatant.parse({"hp": 10, "ac": 15} | (target or {}))
    return turn_damage(Combatant.parse({"hp": 1, "attacks": attacks, **attacker}), defender)


def assert_same(chances, die):
    np.testing.assert_allclose(chances, oracles.chances(die), atol=1e-14)


@pytest.mark.parametrize(
    ("attack", "ac", "expected"),
    [
        ({"to_hit": 5}, 12, (0.7, 0.05)),
        ({"to_hit": "+30"}, 10, (0.95, 0.05)),
        ({"to_hit": 0}, 30, (0.05, 0.05)),
        ({"to_hit": 0, "crit_range": "19-20", "advantage": "yes"}, 11, (0.75, 0.19)),
        ({"to_hit": 0, "disadvantage": True}, 11, (0.25, 0.0025)),
        ({"to_hit": 0, "disadvantage": True, "advantage": True}, 11, (0.5, 0.05)),
        ({"to_hit": 0, "advantage": "false"}, 11, (0.5, 0.05)),
        ({"hit_chance": "65%"}, 30, (0.65, 0.05)),
        ({"hit_chance": 0.02}, 10, (0.02, 0.02)),
    ],
)
def test_hit_and_crit_chances(attack, ac, expected):
    chances = hit_and_crit(Attack.parse({"damage": 1} | attack), Combatant(hp=1, ac=ac))
    assert chances == pytest.approx(expected)


def test_a_crit_doubles_dice_but_not_numbers():
    assert_same(turn({"to_hit": 4, "damage": "d10+2"}), oracles.attack(4, 15, 1, 10, 2))
    assert_same(turn({"to_hit": 4, "damage": 7}), Die([0, 7]))


def test_damage_never_heals():
    assert_same(turn({"to_hit": 4, "damage": "1d4-3"}), oracles.attack(4, 15, 1, 4, -3))


def test_a_save_halves_then_resistance_then_vulnerability():
    fireball = {"save": "Dexterity", "dc": 15, "half": True, "damage": "3d6", "type": "FIRE"}
    target = {"saves": {"dex": 2}, "resistances": "fire", "vulnerabilities": ["fire"]}
    expected = (d(20) + 2 >= 15).if_else((3 @ d(6)) // 2, 3 @ d(6)) // 2 * 2
    assert_same(turn(fireball, target=target), expected)


def test_each_type_is_totalled_and_then_rounded_down():
    extra = [
        {"damage": 3, "type": "fire"},
        {"damage": 3, "type": "cold"},
        {"damage": 9, "type": "acid"},
    ]
    attack = {"hit_chance": 1, "damage": 3, "type": "fire", "extra": extra}
    target = {"resistances": ["fire", "cold"], "immunities": ["acid"]}
    assert_same(turn(attack, target=target), Die([6 // 2 + 3 // 2]))


def test_a_riders_save_follows_a_hit_and_never_crits():
    venom = {"damage": "2d8", "type": "poison", "save": "con", "dc": 11, "half": True}
    poison = (d(20) >= 11).if_else((2 @ d(8)) // 2, 2 @ d(8))
    expected = d(20).map(lambda r: 2 @ d(4) + poison if r == 20 else d(4) + poison if r > 10 else 0)
    assert_same(turn({"to_hit": 4, "damage": "d4", "extra": venom}), expected)


def test_magic_passes_nonmagical_defences():
    sword, target = (
        {"hit_chance": 1, "damage": 8, "type": "slashing"},
        {"immunities": "nonmagical slashing"},
    )
    assert_same(turn(sword, target=target), Die([0]))
    assert_same(turn(sword | {"magical": True}, target=target), Die([8]))


def test_resistance_to_spells_halves_a_cantrip_and_not_a_magic_sword():
    fire, target = {"hit_chance": 1, "damage": 8, "type": "fire"}, {"resistances": "spells"}
    assert_same(turn(fire | {"spell": 0}, target=target), Die([4]))
    assert_same(turn(fire | {"magical": True}, target=target), Die([8]))


def test_once_a_turn_rides_the_first_hit():
    def damage(*rolls):
        dice = [2 if roll == 20 else 1 for roll in rolls if roll > 10]
        return sum(dice) @ d(4) + (dice[0] * 3) @ d(6) if dice else 0

    expected = icepool.map(damage, d(20), d(20))
    assert_same(turn({"count": 2, "to_hit": 4, "damage": "d4"}, once_per_turn="3d6"), expected)


@pytest.mark.parametrize(
    ("attack", "message"),
    [
        ({"damage": 1}, "exactly one of"),
        ({"damage": 1, "to_hit": 1, "hit_chance": 0.5}, "exactly one of"),
        ({"damage": 1, "save": "dex"}, "both save and dc"),
        ({"damage": 1, "hit_chance": 65}, "Did you mean 65%"),
        ({"damage": 1, "to_hit": 1, "type": "fyre"}, "Did you mean 'fire'"),
        ({"damage": "200d100", "to_hit": 1, "count": 2}, "limit of 20,000"),
    ],
)
def test_bad_attacks_are_refused(attack, message):
    with pytest.raises(InputError, match=message):
        turn(attack)
