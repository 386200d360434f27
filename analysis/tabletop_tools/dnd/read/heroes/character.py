"""A character as its player gives it: levels in classes, subclasses, feats, items and scores."""

from functools import cached_property
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field

from tabletop_odds.inputs.errors import InputError, slug, warn
from tabletop_odds.inputs.fields import Flag, as_list, structured, to_whole
from tabletop_odds.inputs.models import Model
from tabletop_odds.inputs.words import plural
from tabletop_tools.dnd.model.fields import (
    ABBREVIATIONS,
    Edition,
    Json,
    Level,
    ToBeat,
    is_blank,
)
from tabletop_tools.dnd.read.heroes import catalogue, classes
from tabletop_tools.dnd.read.heroes.features import HeroClass, Scores, Source

MULTICLASS_SCORE = 13
"""What a class `requires` of one who has another."""
MAX_CARRIED = 30


def _bonus_or_none(value: object) -> int | None:
    plain = is_blank(str(value)) or str(value).strip().lower() in {"no", "false"}
    return None if plain else to_whole(value, 0, 3)


class Job(NamedTuple):
    """A class with its subclass, and the levels taken in it. `given` is its name or its file."""

    of: HeroClass
    level: int
    given: str


Several = Annotated[tuple[Any, ...], as_list, Field(max_length=MAX_CARRIED)]


class Character(Model):
    """`ac` and `attacks` are fields of a stat block too, but other things follow from them."""

    classes: Annotated[dict[str, Level], BeforeValidator(structured)]
    edition: Edition = 2014
    subclass: Several = ()
    feats: Several = ()
    items: Several = ()
    form: Any = None
    weapon: Any = None
    cantrip: str | None = None
    off_hand: Any = None
    magic_weapon: Annotated[int | None, BeforeValidator(_bonus_or_none)] = None
    spells: Any = None
    scores: Scores = Field(default={})
    shield: Flag | None = None
    ac: ToBeat | None = None
    attacks: Any = None
    without: Any = None

    @property
    def level(self) -> int:
        return sum(self.classes.values())

    @cached_property
    def jobs(self) -> list[Job]:
        """The first is the one that it started in.

        A subclass that names no class goes by its place if each class has one, or else to the main.
        """
        wanted: dict[str, list[Json]] = {job: [] for job in self.classes}
        main = max(self.classes, key=self.classes.__getitem__)
        each = [part for it in self.subclass for part in classes.parted(it)]
        usual = list(wanted) if len(each) == len(wanted) else [main] * len(each)
        for it, otherwise in zip(map(classes.subclass, each), usual, strict=True):
            wanted[next((job for job in wanted if classes.is_for(it, job)), otherwise)].append(it)
        found = [
            Job(classes.load(given, level, self.edition, wanted[given]), level, given)
            for given, level in self.classes.items()
        ]
        if len({it.of.name for it in found}) < len(found):
            raise InputError("a hero takes each class once. Put a comma between heroes.")
        return found

    @property
    def main(self) -> Job:
        """The class with the most levels gives its scores, its weapons and its place in line."""
        return max(self.jobs, key=lambda it: it.level)

    @property
    def is_nimble(self) -> bool:
        """An archer's feat puts the better of the usual Strength and Dexterity in Dexterity."""
        return "dex" not in self.scores and any(it.favours == "dex" for it in self.own_feats)

    def _sources(self, given: object, what: str) -> list[Source]:
        scores = self.main.of.scores | self.scores
        best = {
            name: max(among, key=lambda it: scores.get(it, 10))
            for name, among in [("body", ABBREVIATIONS[:2]), ("mind", ABBREVIATIONS[3:])]
        }
        found = catalogue.entries(given, what, self.edition)
        return [it.source(self.level, self.edition, best) for it in found]

    @cached_property
    def own_feats(self) -> list[Source]:
        return self._sources(self.feats, "feat")

    @cached_property
    def usual_feats(self) -> list[Source]:
        """The build's own, with the style that `suits` the player's, and less any they replace."""
        found = self._sources([name for job in self.jobs for name in job.of.feats], "feat")
        for it in [it for it in found if it.kind == "origin feat"][1:]:
            found.remove(it)
        for new in self._sources([name for it in self.own_feats for name in it.suits][:1], "feat"):
            alike = [it for it in found if it.kind == new.kind]
            if alike and new not in alike:
                found[found.index(alike[0])] = new
        chosen = {slug(it.name) for it in self.own_feats}
        for new in self.own_feats:
            same = [it for it in found if it.name == new.name]
            alike = [it for it in found if it.kind == new.kind and slug(it.name) not in chosen]
            found = [it for it in found if it not in (same or alike[:1])]
        return found

    @cached_property
    def carried(self) -> list[Source]:
        return self._sources(self.items, "item")

    @property
    def extras(self) -> list[Source]:
        return [*self.usual_feats, *self.own_feats, *self.carried]

    def _usual_scores(self) -> dict[str, int]:
        """The main class's, at the level by which it would have had as many improvements."""
        earned = sum(at <= job.level for job in self.jobs for at in job.of.improvements)
        origins = [it for it in self.own_feats if it.kind == "origin feat"][:2]
        paid = sum(it.kind != "fighting style" and it not in origins for it in self.own_feats)
        if paid > earned + (self.edition == 2014):  # A variant human starts with one.
            warn(
                f"By level {self.level}, this hero has {plural(earned, 'improvement')} to spend "
                f"on its {plural(paid, 'feat')}. We play them all."
            )
        kept, job = max(0, earned - paid * (not self.scores)), self.main
        if kept == sum(at <= job.level for at in job.of.improvements):
            return job.of.scores
        levels = [1, *sorted(job.of.improvements)][: kept + 1]
        return classes.load_alone(job.given, levels[-1], self.edition).scores

    @cached_property
    def final_scores(self) -> dict[str, int]:
        """A score that the player gives is changed only by an item."""
        scores = dict.fromkeys(ABBREVIATIONS, 10) | self._usual_scores()
        if self.is_nimble:
            scores["str"], scores["dex"] = sorted([scores["str"], scores["dex"]])
        for name in (name for job in self.jobs for name in job.of.requires if len(self.jobs) > 1):
            scores[name] = max(scores[name], MULTICLASS_SCORE)
        for it in (*self.extras, *(job.of for job in self.jobs)):
            for name, more in it.raises.items():
                scores[name] = max(scores[name], min(it.up_to, scores[name] + more))
        for name in (name for it in self.own_feats for name in it.raises if self.edition == 2024):
            scores[name] += scores[name] % 2 * (scores[name] < 20)  # It started on an odd score.
        scores |= self.scores
        for it in self.extras:
            scores |= {name: max(scores[name], least) for name, least in it.sets.items()}
        return scores
