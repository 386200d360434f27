"""No valid input makes the simulator reach outside its records.

An index out of bounds raises IndexError, compiled or not. For a longer search:
PYTHONPATH=tests/support python tests/tools/dnd/sim/test_bounds.py FIRST_SEED HOW_MANY
"""

import random
import sys
from collections import Counter

import pytest

import blocks
from scripted import play, sure
from tabletop_odds import InputError, dnd
from tabletop_odds.inputs.errors import collect_warnings
from tabletop_tools import parallel
from tabletop_tools.dnd.model import actions, effects
from tabletop_tools.dnd.model.combatants import PROVOCATIONS
from tabletop_tools.dnd.model.conditions import CONDITIONS, TRAITS
from tabletop_tools.dnd.model.distances import SHAPES
from tabletop_tools.dnd.read import bestiary
from tabletop_tools.dnd.read.heroes import catalogue, classes
from tabletop_tools.dnd.sim import simulation

NEWER_SPELLS = (
    *("Aid", "Revivify", "Conjure Animals", "Fly", "Death Ward", "Heroism", "Polymorph"),
    *("Spike Growth", "Searing Smite", "Shining Smite", "Ensnaring Strike"),
    *("Protection from Poison", "Freedom of Movement"),
)


class Inventor(random.Random):
    """Each part starts plain, and keeps whichever random fields leave it valid."""

    def grown(self, model, fields, tries, more):
        for _ in range(tries):
            tried = fields | self.choice(more)()
            try:
                model.parse(tried)
            except InputError:
                continue
            fields = tried
        return fields

    def either(self, **values):
        return [lambda k=k, v=v: {k: self.choice(v)} for k, v in values.items()]

    def flags(self, names):
        return [lambda name=name: {name: True} for name in names.split()]

    def save(self):
        return {"save": self.choice(["str", "dex", "con", "wis"]), "dc": self.randint(5, 22)}

    def effect(self, depth=2):
        more = [
            *self.either(
                conditions=list(CONDITIONS),
                grants=list(TRAITS),
                cures=list(CONDITIONS),
                when=effects.WHEN,
                until=effects.UNTIL,
                ends=effects.ENDINGS,
                save_ends=effects.MOMENTS,
                rounds=[1, 3, 1000],
                limit=[1, 2],
                escape_dc=[12],
                name=["one", "two"],
                ac=[-2, 3],
                to_hit=["1d4"],
                temp_hp=[5],
                ongoing=[{"damage": "1d6 fire", "timing": it} for it in effects.TIMINGS[:4]],
                bonus_damage=["1d6"],
                retaliation=["3 cold"],
                duplicates=[3],
                drains_strength=["1d4"],
                ward_dc=[13],
                dispels=[3],
                holds_on=[1],
                worse_by=[5],
                speed=[-10, 30],
                pushes=[10, 300],
                pulls=[25],
                raises_hp=[5],
                temp_hp_each_turn=[3],
            ),
            *self.either(lingers=effects.LINGERS) * 4,
            *self.flags("immune_after immune_if_saved stacks") * 3,
            *self.flags("no_first_save regardless against_target while_able drains_hp leeches"),
            *self.flags("death_ward on_self rescue large_fills_limit drops stabilises"),
            *[self.save] * 4,
        ]
        if depth:
            more += [
                lambda: {"worsens": self.effect(depth - 1), "save_ends": True},
                lambda: {"afterwards": self.effect(depth - 1)},
                lambda: {"aura": {"effects": [self.effect(0)], "radius": 30} | self.save()},
                lambda: {"aura": {"damage": "1d6", "timing": self.choice(effects.TIMINGS)}},
            ]
        first = self.choice(self.either(conditions=list(CONDITIONS), grants=list(TRAITS)))()
        return self.grown(effects.Effect, first, self.randint(0, 9), more)

    def effects(self):
        return {"effects": [self.effect() for _ in range(self.randint(1, 2))]}

    def attack(self):
        plain = {"damage": self.choice(["1d6+2 fire", "2d8 slashing"])}
        more = self.either(
            count=[2, 5],
            targets=[2, 60],
            range=["melee", "ranged", "20/60"],
            area=[f"{feet} ft {shape}" for feet in (5, 30) for shape in SHAPES],
            timing=effects.TIMINGS,
            difficult=[True],
            reach=[10, 30],
            mastery=actions.MASTERIES,
            when=effects.WHEN,
            extra=[["1d4 acid"] * 9],
            power_attack=[5],
        )
        way = self.choice([{"to_hit": 7}, {"hit_chance": 1}, self.save()])
        return self.grown(actions.Attack, plain | way, 3, [*more, *[self.effects] * 8])

    def action(self, name):
        does = [
            lambda: {"attacks": [self.attack()]},
            lambda: {"moves": self.choice([10, 500]), "teleports": self.random() < 0.5},
            lambda: {"heal": "2d4", "targets": self.choice([1, 6])},
            lambda: {"effects": [self.effect()], "targets": self.choice([1, 6])},
        ]
        more = self.either(uses=[1, 3], recharge=[5], spell=[1, 3], repeats=[3], upcast=["1d6"])
        more += self.flags("bonus extra concentration precast self_only repeats_freely revives")
        return self.grown(actions.Action, {"name": name} | self.choice(does)(), 3, more)

    def creature(self, name):
        answer = {"name": "answer", "when": "damaged"}
        call = {"name": "call", "uses": 2, "effects": [{"summons": "1d4"}]}
        more = [
            lambda: {"actions": [self.action(it) for it in "abc"[: self.randint(1, 3)]]},
            lambda: {"legendary_actions": [self.action("legend")]},
            lambda: {"legendary": [self.attack()], "legendary_resistance": 1},
            lambda: {"traits": [self.effect()]},
            lambda: {"lair_actions": [self.action("lair")]},
            *self.either(
                speed=[0, 300, {"fly": 60}],
                arrives=[3],
                provoked_by=[list(PROVOCATIONS)],
                flees_when=["50%"] * (name[0] != "h") or [None],
            ),
            lambda: {"death_burst": self.attack()},
            lambda: {"backup": [self.attack()]},
            lambda: {"reactions": [answer | {"attacks": [self.attack()]}]},
            lambda: {"smites": [{"name": "smite", "uses": 2} | self.effects()]},
            lambda: {"when_hurt": {"name": "hurt"} | self.effects()},
            lambda: {"actions": [call], "reserves": [{"srd": "ghoul", "count": 3}]},
            lambda: {"regeneration": 3, "regeneration_stopped_by": "fire", "traits": ["rises"]},
            *self.either(
                count=[2, 7], rank=["back"], size=["tiny", "huge"], death_saves=[True], potions=[2]
            ),
        ]
        plain = {"name": name, "hp": self.randint(5, 90), "ac": 13, "hit_dice": "3d8"}
        plain |= {"slots": {"level 1": 2, "level 4": 1}, "attacks": [self.attack(), sure(2)]}
        return self.grown(dnd.Combatant, plain, self.randint(1, 6), more)

    def character(self):
        jobs = ["druid", *self.sample(sorted({*classes.names()} - {"druid"}), self.randint(0, 2))]
        sure_of = {
            what: [name for name, it in catalogue.book(what).items() if "choose" not in it]
            for what in ("feat", "item")
        }
        return {
            "classes": {job: self.randint(2, 20 // len(jobs)) for job in jobs},
            "feats": self.sample(sure_of["feat"], 3),
            "items": self.sample(sure_of["item"], 3),
            "spells": self.sample(NEWER_SPELLS, 4),
            "form": self.choice(["wolf", "giant eagle", "giant constrictor snake", "rat"]),
        }

    def side(self, letter, edition):
        kinds = [
            lambda n: self.creature(f"{letter}{n}"),
            lambda n: {"srd": self.choice(bestiary.keys(edition)), "count": n + 1},
            lambda _: self.character(),
            lambda _: f"{self.choice(classes.names())} {self.randint(1, 20)}",
        ]
        return [self.choice([kinds[0], *kinds])(n) for n in range(self.randint(1, 3))]


def outcome(seed):
    """Play a fight and a day. Some are rightly refused, as when nobody can win."""
    rng = Inventor(seed)
    edition = rng.choice([2014, 2024])
    rules = {
        "edition": edition,
        "targeting": rng.choice(["sensible", "sensible", "list order", "best", "random"]),
        "temper": rng.choice(["kind", "ordinary", "ruthless"]),
        "distance": rng.choice([5, 30, 30, 200]),
        "room": rng.choice([None, None, "20x100"]),
        "ceiling": rng.choice([None, 15]),
    }
    with collect_warnings():
        party, one, other = (rng.side(letter, edition) for letter in "hmn")
        rests = rng.choice([[], ["short rest"], ["long rest"]])
        try:
            day = dnd.day(party, [one, *rests, other, one], days=100, **rules)
            fight = dnd.encounter(party, one, method="simulate", std_error=0.05, **rules)
        except InputError as error:
            return str(error)[:40]
        except Exception as error:
            raise AssertionError(f"seed {seed}") from error
    assert 0 <= day.win_probability <= 1 and 0 <= fight.win_probability <= 1, seed
    return "played"


@pytest.mark.parametrize("first", range(0, 60, 15))
def test_random_fights_and_days_stay_in_bounds(first):
    outcomes = Counter(map(outcome, range(first, first + 15)))
    assert outcomes["played"] >= 10, outcomes


DUST = (
    f"Claw. {blocks.HIT}, and the target must succeed on a DC 13 Constitution saving throw or be "
    "poisoned for 1 hour. If the target's saving throw is successful or the effect ends for it, "
    "the target is immune to the brute's dust for the next 24 hours."
)
GLARE = {"conditions": "blinded", "save": "con", "dc": 14, "save_ends": True}
GLARE |= {"immune_after": True, "lingers": "long rest"}


@pytest.mark.parametrize(
    "monster",
    [blocks.brute(DUST), {"hp": 40, "ac": 12, "attacks": [sure(3, effects=[GLARE])]}],
    ids=["read", "typed"],
)
def test_an_effect_that_leaves_its_victim_immune_can_linger_into_the_next_fight(monster):
    day = dnd.day("fighter 5, rogue 5", [[monster], [monster], "ogre"], days=1000)
    assert day.win_probability > 0.5


@pytest.mark.parametrize(("blows", "stacked"), [(60, 60), (150, 100)])
def test_effects_stack_up_to_the_stated_limit(blows, stacked):
    rust = {"name": "rust", "ac": -1, "stacks": True}
    fight = play({"attacks": [sure(count=30, effects=[rust])]}, {"hp": 999}, rounds=blows // 30)
    assert fight.m.ac == 10 - stacked


def test_an_effect_that_a_save_ends_needs_a_save_when_it_comes_of_being_hurt():
    hurt = {"name": "shock", "effects": [{"conditions": "stunned", "save_ends": True}]}
    with pytest.raises(InputError, match="save_ends needs a saving throw"):
        dnd.encounter("fighter 1", [{"srd": "ogre", "when_hurt": hurt}])


def test_a_hero_who_skips_one_ward_still_casts_another():
    def wins(*spells):
        cleric = {"class": "cleric", "level": 7, "spells": ["Sacred Flame", *spells]}
        return dnd.encounter([cleric], "2 ogres", std_error=0.01).win_probability

    assert wins("Death Ward", "Protection from Poison") == wins("Death Ward") > wins()


def test_nobody_moves_before_the_fight():
    with pytest.raises(InputError, match="moves beforehand"):
        dnd.Combatant.parse({"hp": 1, "actions": [{"name": "dart", "moves": 10, "precast": True}]})


def test_a_fight_may_be_over_before_it_starts():
    fight = dnd.encounter("fighter 1", [{"srd": "ogre", "traits": ["petrified"]}])
    assert (fight.win_probability, fight.mean_rounds) == (1, 0)


def test_a_fight_too_long_for_either_method_names_the_limit():
    giant = {"hp": 10_000, "ac": 15, "count": 2, "attacks": [{"to_hit": 5, "damage": "1d8+3"}]}
    with pytest.raises(InputError, match="limit of 2,000 simulated rounds") as refusal:
        dnd.encounter([giant], [giant])
    assert "exact" not in str(refusal.value)


if __name__ == "__main__":
    simulation.get_ready()
    start, count = map(int, sys.argv[1:])
    print(Counter(parallel.each(outcome, range(start, start + count), "seeds")))


def test_a_hero_turned_to_stone_has_lost_as_much_before_healing_as_after():
    gaze = {"hp": 500, "attacks": {"hit_chance": 1, "damage": 1, "effects": "petrified"}}
    fight = dnd.encounter([{"hp": 20, "attacks": {"hit_chance": 1, "damage": 1}}], [gaze])
    assert fight.damage_taken_mean == fight.hp_lost_mean == 20
