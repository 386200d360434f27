"""The uncompiled simulator, with dice that fall as a test says."""

from tabletop_tools.dnd.model.combatants import StatBlock
from tabletop_tools.dnd.model.lineups import Lineup
from tabletop_tools.dnd.sim.rules import fights
from tabletop_tools.dnd.sim.setup import build
from tabletop_tools.dnd.sim.story import Storyteller

NO_HANDS = {"type": "beast"}
"""A bystander who cannot give first aid."""


class Script(Storyteller):
    """`dice` are the single dice in the order rolled, and `totals` any other rolls."""

    def __init__(self, dice, totals):
        super().__init__()
        self.dice, self.totals = list(dice), list(totals)

    def die(self, sides):
        assert self.dice, f"a d{sides} too many:\n{self}"
        return self.dice.pop(0)

    def roll(self, dice):
        assert self.totals, f"{dice.name} is a roll too many:\n{self}"
        return self.totals.pop(0)

    def __str__(self):
        return "\n".join(" ".join(turn.sentences) for turn in self.turns)


class Played:
    """Heroes are h, h2, h3 and so on, and monsters m, m2, m3. Each has 100 hp and AC 10."""

    def __init__(self, fight):
        self.fight, self.story = fight, str(fight.roller)
        vars(self).update({creature.name: creature for creature in fight.creatures})

    def lost(self, *names):
        found = [getattr(self, name).first_hp - getattr(self, name).hp for name in names]
        return found if len(found) > 1 else found[0]


def side(letter, creatures):
    creatures = creatures if isinstance(creatures, list) else [creatures]
    return [
        StatBlock.parse({"name": f"{letter}{n if n > 1 else ''}", "hp": 100, "ac": 10} | fields)
        for n, fields in enumerate(creatures, 1)
    ]


def play(party, monsters, dice=(), totals=(), rounds=1, order="party, monsters", **options):
    """Play some rounds, which must use up exactly the dice given. Targets go by list order.

    `places` puts creatures on other squares to start with, as x, y and any height.
    """
    places = options.pop("places", {})
    sides = {"party": side("h", party), "monsters": side("m", monsters)}
    script = Script(dice, totals)
    rules = {"order": order, "targeting": "list order"}
    fight = build(Lineup.parse(sides | rules | options), script)
    fights.begin(fight)
    for me in fight.creatures:
        me.x, me.y, me.z, *_ = *places.get(me.name, (me.x, me.y, me.z)), 0
    for _ in range(rounds):
        fights.play_round(fight)
    assert not script.dice and not script.totals, f"dice are left over:\n{script}"
    return Played(fight)


def at(creature):
    return creature.x, creature.y, creature.z


def swing(damage="1d1", **more):
    """An attack at +0, which needs a 10. By default it deals 1, or 2 on a crit."""
    return {"to_hit": 0, "damage": damage, **more}


def sure(damage=1, **more):
    return {"hit_chance": 1, "crit_range": "none", "damage": damage, **more}


def blast(damage=10, **more):
    return {"save": "dex", "dc": 10, "damage": damage, **more}


def armed(*attacks, **more):
    return {"attacks": list(attacks or [swing()]), **more}


def once(*attacks, name="once", **more):
    """An action with one use."""
    return {"name": name, "uses": 1, "attacks": list(attacks), **more}


def inflicts(*effects, **more):
    """A creature that puts these effects on a foe with its first action, and then idles."""
    return {"actions": [once(sure(1, effects=list(effects)))], **more}
