"""A character's numbers and features, and the abilities that have been noted down so far."""

from collections import defaultdict
from typing import Any

from tabletop_odds.inputs.errors import located, slug
from tabletop_odds.inputs.fields import to_list, to_whole
from tabletop_tools.dnd.model.combatants import slot_level
from tabletop_tools.dnd.model.distances import Speed
from tabletop_tools.dnd.model.fields import MAX_LEVEL, Json
from tabletop_tools.dnd.read import spells
from tabletop_tools.dnd.read.heroes.character import Character
from tabletop_tools.dnd.read.heroes.features import Feature, Plus, Source
from tabletop_tools.dnd.read.heroes.formulas import filled

KINDS = {"action": "actions", "reaction": "reactions", "smite": "smites", "trait": "traits"}


class Sheet:
    def __init__(self, own: Character) -> None:
        self.own, self.job = own, own.main.of
        self.name = "/".join(it.of.name for it in own.jobs)
        self.numbers: Json = {name: score // 2 - 5 for name, score in own.final_scores.items()}
        self.numbers |= {"prof": 2 + (own.level - 1) // 4, "speed": Speed().walk}
        self.numbers["str_or_dex"] = max(self.numbers["str"], self.numbers["dex"])
        self.sources: list[tuple[Source, int]] = [(it.of, it.level) for it in own.jobs]
        self.sources += [(it, own.level) for it in own.extras]
        self.lists: dict[str, list[Any]] = defaultdict(list)
        every = (pair for source, _ in self.sources for pair in source.features.items())
        passive = (name for name, it in every if not it.keys() & {*KINDS, "bonus_attack"})
        self.given_up = {*map(slug, passive)} & {slug(str(it)) for it in to_list(own.without)}
        """Features that `without` names. An ability is taken out later, as any combatant's is."""
        self.idle: set[str] = set()
        """Features that need another weapon, and so add nothing to its numbers or its spells."""
        self.owners: dict[str, Source] = {}
        self.read_features(attack_action=[], one_attack=[], spell_attack=0, may_shoot=True)

    @property
    def prefers_finesse(self) -> bool:
        """Whether it would clearly do better with a weapon that goes by Dexterity."""
        return bool(self.numbers["dex"] >= self.numbers["str"] + 2)

    def casting(self, source: Source) -> int:
        """The modifier for its spells. A feat or an item that names none uses the hero's best."""
        borrows = not source.casts_with and source in self.own.extras
        casters = [it.of for it in self.own.jobs] if borrows else [source]
        return max((int(self.numbers[it.casts_with]) for it in casters if it.casts_with), default=0)

    def names_in(self, source: Source, level: int) -> Json:
        """What each `$name` stands for. In a class, `level` is the level in that class."""
        names = {"level": level, "half_level": level // 2, "half_level_up": (level + 1) // 2}
        names |= self.numbers | {"dc": 8 + self.numbers["prof"] + self.casting(source)}
        names |= {"cantrip_dice": spells.tier(self.own.level)}
        form = {"form": self.own.form} if self.own.form else {}
        table = dict(source.table)
        for job in self.own.jobs if source in self.own.extras else ():
            table |= {name: it for name, it in job.of.table.items() if name in table}
        return names | {name: filled(it, names) for name, it in table.items()} | form

    def read_features(self, **known: object) -> None:
        """Those that it has by now. Two of one name are one feature, which counts once."""
        self.features: dict[str, Feature] = {}
        for source, level in self.sources:
            names = self.names_in(source, level) | known
            for name, fields in source.features.items():
                with located(", ".join(dict.fromkeys([source.name, name]))):
                    due = to_whole(fields.get("level", 1), 1, MAX_LEVEL) <= level
                    if due and slug(name) not in self.given_up:
                        self.features[name] = Feature.parse(filled(fields, names))
                        self.owners[name] = source
        self.make_idle(self.idle & self.features.keys())

    def make_idle(self, names: set[str]) -> None:
        self.idle |= names
        nothing = {"plus": Plus(), "proficient": (), "boost": None, "casts": ()}
        self.features |= {name: self.features[name].model_copy(update=nothing) for name in names}

    def features_of(self, source: Source) -> list[Feature]:
        return [it for name, it in self.features.items() if self.owners[name] is source]

    def give_up(self, feature: str) -> None:
        self.given_up.add(slug(feature))
        self.features.pop(feature, None)

    def put_aside(self, item: Source, why: str) -> None:
        self.lists["left_out"].append(f"{item.name} ({why})")
        for name in item.features:
            self.give_up(name)

    def plus(self, what: str) -> int:
        return sum(getattr(it.plus, what) for it in self.features.values())

    def pact_slots(self, source: Source) -> list[str]:
        """The spell slots that a class has by a feature, as a warlock does."""
        return [name for it in self.features_of(source) for name in it.slots if slot_level(name)]
