"""One hero's stat block, from its class and whatever its player changes."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from tabletop_odds.inputs.errors import InputError, guess, slug, warn
from tabletop_odds.inputs.fields import Flag, to_list, to_whole
from tabletop_odds.inputs.models import Model
from tabletop_tools.dnd.model.combatants import slot_level
from tabletop_tools.dnd.model.distances import Speed
from tabletop_tools.dnd.model.fields import (
    ABBREVIATIONS,
    ABILITIES,
    MAX_LEVEL,
    Edition,
    Json,
    Level,
    ToBeat,
    is_blank,
    without_note,
)
from tabletop_tools.dnd.read import spells
from tabletop_tools.dnd.read.heroes import classes, gear, magic
from tabletop_tools.dnd.read.heroes.classes import Feature, Scores

CHOICES = ("weapon", "magic_weapon", "spells", "scores", "shield")
"""What a player may change that is no field of a stat block."""
SCORES = (*ABILITIES, *ABBREVIATIONS)
"""A hero's scores may be given one by one too."""
LOOKS_LIKE_A_MODIFIER = 5
MAGIC_WEAPONS_FROM = 5
"""The level from which SRD 5.2, Starting Equipment at Higher Levels, gives an uncommon item."""
SPARE = "javelin"
"""What a class carries if it has nothing else to throw, or to fight with at close quarters."""
_BY_RANGE = {"melee", "ranged", "monk"}
_KINDS = {"action": "actions", "reaction": "reactions", "smite": "smites", "trait": "traits"}


def _bonus_or_none(value: object) -> int | None:
    plain = is_blank(str(value)) or str(value).strip().lower() in {"no", "false"}
    return None if plain else to_whole(value, 0, 3)


class Choices(Model):
    """`ac` and `attacks` are fields too, but other things follow from them."""

    level: Level
    edition: Edition = 2014
    weapon: Any = None
    magic_weapon: Annotated[int | None, BeforeValidator(_bonus_or_none)] = None
    spells: Any = None
    scores: Scores = Field(default={})
    shield: Flag | None = None
    ac: ToBeat | None = None
    attacks: Any = None
    without: Any = None


def _free(spell: str, feature: str) -> str:
    return f"{spell}, by {feature}"


class _Hero:
    def __init__(self, given: str, own: Choices) -> None:
        self.own, self.job = own, classes.load(given, own.level, own.edition)
        self.scores = {name[:3]: 10 for name in ABILITIES} | self.job.scores | own.scores
        self.numbers: Json = {name: score // 2 - 5 for name, score in self.scores.items()}
        self.numbers |= {"level": own.level, "prof": 2 + (own.level - 1) // 4}
        self.numbers |= {"half_level": own.level // 2, "half_level_up": (own.level + 1) // 2}
        self.casting = self.numbers[self.job.casts_with] if self.job.casts_with else 0
        self.numbers |= {"dc": 8 + self.numbers["prof"] + self.casting, **self.job.table}
        self.lists: dict[str, list[Any]] = defaultdict(list)
        passive = (name for name, it in self.job.features.items() if not it.keys() & _KINDS.keys())
        self.given_up = {*map(slug, passive)} & {slug(str(it)) for it in to_list(own.without)}
        """Features that `without` names. An ability is taken out later, as any combatant's is."""
        self.numbers["speed"] = Speed().walk
        self.features = self._features(attack_action=[], one_attack=[])
        self.numbers["speed"] += sum(it.plus.speed for it in self.features.values())
        self.weapon = self._weapon(own.weapon or self.job.weapon)
        free_hand = not (self.weapon and self.weapon.has("two-handed"))
        self.shield = (self.job.shield if own.shield is None else own.shield) and free_hand
        if own.shield and not free_hand:
            raise InputError("a shield needs a hand, and this weapon takes both. Drop one.")
        light = self.weapon and self.weapon.has("light") and not self.weapon.has("ranged")
        paired = light and not self.shield and own.attacks is None
        self.off_hand = self._weapon(self.job.off_hand) if paired else None
        modifiers = [it.weapon for it in self.features.values() if it.weapon]
        busy = self.shield or bool(self.off_hand)
        self.wielder = gear.Wielder(self.numbers, modifiers, busy, self.shield)

    def _features(self, **attacks: object) -> dict[str, Feature]:
        """Those that it has by now."""
        names = self.numbers | attacks
        return {
            name: Feature.parse(classes.filled(fields, names), f"{self.job.name}, {name}")
            for name, fields in self.job.features.items()
            if "level" in fields and to_whole(fields["level"], 1, MAX_LEVEL) <= self.own.level
            if slug(name) not in self.given_up
        }

    def _weapon(self, given: object) -> gear.Weapon | None:
        if given is None:
            return None
        it = gear.weapon(classes.filled(given, self.numbers), self.own.edition)
        if it.plus is not None and self.own.magic_weapon not in (None, 0, it.plus):
            warn(f"The {it.name} keeps its own +{it.plus}, whatever magic_weapon says.")
        return it if it.plus is not None else it._replace(plus=self.own.magic_weapon)

    def _arm(self) -> None:
        """Its usual attacks with a weapon, and the features that repeat them."""
        action = to_list(self.own.attacks)
        self.lists["attacks"] = list(action)
        if self.weapon and self.own.attacks is None:
            if self.weapon.fires_once and self.job.attacks > 1:
                warn(
                    f"A {self.weapon.name} has the Loading property, so it makes one attack, not "
                    f"{self.job.attacks}. If a feat lifts that, give the weapon a `count`."
                )
            savage = any(modifier.savage for modifier in self.wielder.modifiers)
            action = self.wielder.attack_action(self.weapon, self.job.attacks)
            self.lists["attacks"] = self.wielder.attack_action(
                self.weapon, self.job.attacks, savage
            )
        one = [dict(attack) | {"count": 1} for attack in action[:1] if isinstance(attack, Mapping)]
        self.features = self._features(attack_action=action, one_attack=one or action[:1])
        if self.off_hand:
            blow = self.wielder.attack(self.off_hand, off_hand=True)
            if self.off_hand.mastery == "nick" and any(k.mastery for k in self.wielder.modifiers):
                self.lists["attacks"].append(blow)
            else:
                self.lists["actions"].append({"name": "Off hand", "bonus": True, "attacks": [blow]})
        self._draw_backup(bool(self.weapon and self.weapon.has("ranged")))

    def _draw_backup(self, shoots: bool) -> None:
        """For the other range. In 2014 only one weapon can be drawn and thrown in a turn."""
        carried = filter(None, map(self._weapon, (self.job.backup, self.job.weapon, SPARE)))
        it = next(
            it for it in carried if it.has("ranged") != shoots or (it.has("thrown") and not shoots)
        )
        thrown = it.has("thrown") and not shoots
        count = 1 if thrown and self.own.edition == 2014 else self.job.attacks
        wielder = self.wielder._replace(
            modifiers=[k for k in self.wielder.modifiers if not k.only or not thrown]
        )
        attacks = wielder.attack_action(it, count)
        hurled = {"range": it.range, "reach": None} if thrown else {}
        self.lists["backup"] = [it | hurled for it in attacks]

    def _ac(self) -> int:
        worn = gear.armour_class(self.job.armour, self.numbers["dex"])
        bare = self.job.unarmoured or (None if self.shield else self.job.unshielded)
        if bare and self.job.armour == "none":
            worn = to_whole(classes.filled(bare, self.numbers), 0, 100)
        ours = worn + 2 * self.shield + sum(it.plus.ac for it in self.features.values())
        return ours if self.own.ac is None else self.own.ac

    def _weapon_to_judge(self, it: Feature) -> gear.Weapon | None:
        """Of a weapon that is not listed, we know only its range."""
        if self.weapon and self.own.attacks is None:
            return self.weapon if self.weapon.damage or it.needs in _BY_RANGE else None
        return None

    def _take(self, name: str, it: Feature) -> Json:
        """Add a feature's abilities, and return its other fields."""
        weapon = self._weapon_to_judge(it)
        if weapon and not self.wielder.fits(weapon, it.needs):
            held = weapon.name + " and shield" * (self.shield and it.needs == "monk")
            needs = f"{it.needs} weapon" + " and no shield" * (it.needs == "monk")
            warn(f"We play {name} only with a {needs}, so it does nothing with this {held}.")
            return {}
        if weapon and it.weapon and not self.wielder.fits(weapon, it.weapon.only):
            self.lists["simplified"].append(f"{name} (it does nothing with this {weapon.name})")
        several = weapon and (self.off_hand or self.lists["attacks"][0].get("count", 1) > 1)
        if several and it.weapon and it.weapon.once_a_turn:
            self.lists["simplified"].append(f"{name} (on every hit, and not only one a turn)")
        for kind, field in _KINDS.items():
            if (ability := getattr(it, kind)) and not (it.if_weaponless and self.weapon):
                self.lists[field].append({"name": name} | ability)
        if it.recovery is not None:
            own = [*it.slots, *(_free(spell.spell, name) for spell in it.casts)] or [name]
            self.lists["recovery"].append({"name": name, "restores": own} | it.recovery)
        self.lists["left_out"] += [name] * it.left_out
        self.lists["simplified"] += [f"{name} ({it.simplified})"] if it.simplified else []
        return it.fields

    def _add_spell(self, way: Json) -> None:
        if assumes := way.pop("assumes", None):
            self.lists["simplified"].append(f"{way['name']} ({assumes})")
        if way["spell"] == 0 and not self.lists["attacks"]:
            named = {"name": way["name"], "spell": "cantrip"}
            self.lists["attacks"] = [attack | named for attack in way["attacks"]]
        elif way.get("effects") != [{"ac": "0"}]:  # It may be as well armoured already.
            self.lists["reactions" if "when" in way else "actions"].append(way)

    def _pass_over(self, name: str) -> None:
        """A spell of your own that we do not play."""
        if (why := spells.why_idle(name)) and why != spells.COUNTED:
            self.lists["unused"].append(f"{name} ({why})")
        elif slug(name) not in map(slug, self.features):
            self.lists["left_out"].append(f"the spell {name}")
            warn(f"We do not play the spell {name}. {guess(name, spells.names())}".strip())

    def _learn(self, ac: int, highest: int) -> None:
        n, own = self.numbers, self.own
        caster = spells.Caster(
            n["dc"], n["dc"] - 8, self.casting, own.level, own.edition, ac, n["dex"]
        )
        boosts = [it.boost for it in self.features.values() if it.boost]
        for feature, it in self.features.items():
            for way in (way for spell in it.casts for way in magic.free(spell, caster, boosts)):
                self._add_spell(way | {"name": _free(way["name"], feature)})
        for name in dict.fromkeys(classes.spell_list(self.job, own.level, own.spells)):
            if not (ways := magic.ways(name, caster, boosts)):
                self._pass_over(name)
            elif ways[0]["spell"] <= highest:
                for way in ways:
                    self._add_spell(way)
            elif own.spells is not None:
                warn(f"A level {own.level} {self.job.name.lower()} has no slot for {name}.")

    def _about(self) -> list[str]:
        job, level = self.job, self.own.level
        kit = [job.armour] * (job.armour != "none") + ["shield"] * self.shield
        kit += [it.name for it in (self.weapon, self.off_hand) if it and self.own.attacks is None]
        return [
            f"level {level} {job.name.lower()} ({job.subclass})",
            ", ".join(f"{name} {score}" for name, score in self.scores.items()),
            ", ".join(kit) or "no armour",
        ]

    def rank(self) -> str:
        """A caster who keeps to the back is not drawn forward by a dagger on its sheet."""
        if self.weapon and self.weapon.has("ranged") and (self.own.weapon or not self.job.rank):
            return "back"
        if self.own.weapon and self.job.weapon:
            return "front"
        return self.job.rank or "front"

    def _body(self, ac: int) -> Json:
        job, n, level = self.job, self.numbers, self.own.level
        hp = job.hit_die + (level - 1) * (job.hit_die // 2 + 1) + level * n["con"]
        return {
            "name": job.name,
            "level": level,
            "edition": self.own.edition,
            "about": self._about(),
            "hp": max(level, hp) + sum(it.plus.hp for it in self.features.values()),
            "hit_dice": f"{level}d{job.hit_die}{level * n['con']:+}",
            "ac": ac,
            "initiative": n["dex"] + sum(it.plus.initiative for it in self.features.values()),
            "shared_initiative": False,
            "saves": {name: n[name] + n["prof"] * (name in job.saves) for name in self.scores},
            "strength": self.scores["str"],
            "escape": max(n["str"], n["dex"]) + n["prof"] * (not job.rank),
            "rank": self.rank(),
            "death_saves": True,
            "speed": n["speed"],
        }

    def fields(self) -> Json:
        self._arm()
        ac, slots = self._ac(), dict(magic.slots(self.job.slots, self.own.level))
        others: Json = {}
        for name, it in self.features.items():
            others |= self._take(name, it)
            slots |= it.slots
        self._learn(ac, max(map(slot_level, slots), default=0))
        paid = [it for kind in _KINDS.values() for it in self.lists[kind] if "uses" not in it]
        lowest = min((int(it["spell"]) for it in paid if it.get("spell")), default=10)
        slots = {name: size for name, size in slots.items() if not 0 < slot_level(name) < lowest}
        self.lists["simplified"] = list(dict.fromkeys(self.lists["simplified"]))
        return self._body(ac) | {"slots": slots} | self.lists | others


def _with_scores(own: Choices, given: Json) -> Choices:
    """Any single scores are taken out of `given`."""
    single = {name: given.pop(name) for name in SCORES if name in given}
    single = {n: without_note(str(it)) for n, it in single.items() if it is not None}
    scores = own.scores | Choices.parse({"level": own.level, "scores": single}).scores
    for name, score in scores.items():
        if score <= LOOKS_LIKE_A_MODIFIER:
            warn(f"We take {name} {score} as a score. A modifier of +{score} is {10 + 2 * score}.")
    return own.model_copy(update={"scores": scores})


def hero(job: object, given: Json) -> Json:
    """The fields of a hero of this class. The player's CHOICES are taken out of `given`."""
    if "level" not in given:
        raise InputError(f"{job} needs a level, as in {job} 5, or {{class: {job}, level: 5}}.")
    own = {name: given.pop(name) for name in CHOICES if name in given}
    shared = ("level", "edition", "ac", "attacks", "without")
    own |= {name: given[name] for name in shared if given.get(name) is not None}
    choices = _with_scores(Choices.parse(own), given)
    if "magic_weapon" not in own and choices.level >= MAGIC_WEAPONS_FROM:
        choices = choices.model_copy(update={"magic_weapon": 0})
    built = _Hero(str(job), choices)
    given["without"] = [
        it for it in to_list(choices.without) if slug(str(it)) not in built.given_up
    ]
    if own.get("spells") is not None and not built.job.casts_with:
        raise InputError(f"a {built.job.name.lower()} casts no spells. Write them under actions.")
    if own.get("weapon") and "attacks" in own:
        raise InputError("weapon and attacks both say how it attacks. Keep one.")
    if choices.magic_weapon and (not built.weapon or "attacks" in own):
        warn(f"magic_weapon adds no bonus for this {built.job.name.lower()}. Give it a `weapon`.")
    held = built.weapon if own.get("weapon") and not given.get("rank") else None
    if held and not held.has("ranged") and built.rank() == "back":
        warn(
            f"A {built.job.name.lower()} keeps to the back rank, where this {held.name} seldom "
            "reaches. To fight with it, give `rank` as front."
        )
    if choices.magic_weapon is None:
        return built.fields()
    if "attacks" in own:
        given["attacks"] = gear.enchanted(to_list(given["attacks"]))
    fields: Json = gear.enchanted(built.fields())
    return fields
