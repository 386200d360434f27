"""A class and its subclass as their files describe them, at one level of one edition."""

import difflib
import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from tabletop_odds.inputs import paths
from tabletop_odds.inputs.errors import InputError, brief, guess, slug, warn
from tabletop_odds.inputs.files import read_yaml
from tabletop_tools.dnd.model.fields import Json
from tabletop_tools.dnd.read.heroes.features import HeroClass, Source
from tabletop_tools.dnd.read.heroes.formulas import chosen

DATA = paths.GAMES / "dnd"
FOLDER = DATA / "classes"


@cache
def names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.yaml"))


def named_in(text: str) -> list[str]:
    """The classes among these words, singular or plural."""
    return [name for word in slug(text).split("-") if (name := word.removesuffix("s")) in names()]


def nearly(text: str, alike: float = 0.75) -> bool:
    """Whether it names a class, if perhaps with a slip."""
    return bool(named_in(text) or difflib.get_close_matches(slug(text), names(), cutoff=alike))


@cache
def ours(path: Path) -> Any:
    return read_yaml(path)


def is_yaml(given: object) -> bool:
    return isinstance(given, str | Path) and bool(re.search(r"(?i)\.ya?ml$", str(given).strip()))


def own(given: Any, what: str) -> Json:
    """A user's file, or the same fields written in place."""
    content = given if isinstance(given, Mapping) else read_yaml(str(given).strip())
    if not isinstance(content, Mapping):
        raise InputError(f"{given} is not a {what} file. Start from a copy of one of ours.")
    name = content.get("name") or (Path(str(given)).stem if is_yaml(given) else what.title())
    return {**content, "name": str(name)}


def srd_subclass(text: str) -> Json | None:
    """The one that these words name, as `Oath of Devotion` and `evocation` do."""
    for path in sorted((DATA / "subclasses").glob("*.yaml")):
        known = [ours(path)["name"], *ours(path).get("called", [])]
        if any(f"-{slug(name)}-" in f"-{slug(text)}-" for name in known):
            return dict(ours(path))
    return None


def parted(given: object) -> list[object]:
    """Each subclass, of `Champion / Thief`."""
    if isinstance(given, str) and not is_yaml(given):
        return [it.strip() for it in given.split("/") if it.strip()]
    return [given]


def subclass(given: object) -> Json:
    """One that we do not have is only a name."""
    if isinstance(given, Mapping) or is_yaml(given):
        return own(given, "subclass")
    return srd_subclass(str(given)) or {"name": str(given), "unknown": True}


def is_for(subclass: Json, job: str) -> bool | None:
    """None, if it does not say which class it belongs to."""
    return f"-{slug(str(subclass['class']))}-" in f"-{slug(job)}-" if "class" in subclass else None


def _file(given: str) -> tuple[Json, str]:
    """Its fields, and any other words, which name a subclass."""
    if is_yaml(given):
        return own(given, "class"), ""
    if len(found := named_in(given)) > 1:
        raise InputError(
            f"{brief(given)} is more than one class. Give each its level, as in "
            f"{found[0]} 3 / {found[1]} 2. Put a comma between heroes."
        )
    if not found:
        advice = guess(given, names()) or f"Choose from: {', '.join(names())}."
        raise InputError(f"unknown class {brief(given)}. {advice}")
    rest = re.sub(f"(?i){found[0]}s?", "", given).strip(" ()-,:")
    return ours(FOLDER / f"{found[0]}.yaml"), rest


def _joined(job: HeroClass, more: Source) -> HeroClass:
    """A subclass's feature takes the place of its class's of the same name."""
    spells = {
        at: job.spells.get(at, ()) + more.spells.get(at, ()) for at in job.spells | more.spells
    }
    both = {name: getattr(job, name) | getattr(more, name) for name in ("table", "features")}
    both |= {"spells": spells, "attacks": max(job.attacks, more.attacks), "subclass": more.name}
    both |= {"feats": job.feats + more.feats, "raises": job.raises | more.raises}
    changes = {name: getattr(more, name) for name in more.changed() - {"name"}}
    return job.model_copy(update=changes | both)


_SPECIES = re.compile(
    r"\b(?:aasimar|dragonborn|dwarf|elf|gnome|goliath|halfling|human|orc|tiefling)$"
)


def load_alone(given: str | Path, level: int, edition: int) -> HeroClass:
    return HeroClass.parse(chosen(_file(str(given).strip())[0], level, edition), str(given))


def load(given: str | Path, level: int, edition: int, wanted: Sequence[Json] = ()) -> HeroClass:
    """One of the twelve by name, or a file of your own, with the subclass `wanted` or its usual."""
    job, words = load_alone(given, level, edition), _file(str(given).strip())[1]
    found = [*wanted, *([subclass(words)] if words else [])]
    if len(found) > 1 and found[0] != found[1]:
        raise InputError(f"a {job.name.lower()} has one subclass, and you gave {len(found)}.")
    usual = [subclass(job.usual_subclass)] if job.usual_subclass else []
    for it in (it for it in (*found, *usual) if slug(it["name"]) != slug(job.subclass or "")):
        suits = it in usual or not named_in(job.name) or is_for(it, job.name) is not False
        if suits and "unknown" not in it:
            fields = {name: value for name, value in it.items() if name not in ("class", "called")}
            return _joined(job, Source.parse(chosen(fields, level, edition), str(it["name"])))
        if _SPECIES.search(slug(it["name"])):
            warn(f"{brief(it['name'])} is ignored, as every hero is played as a human.")
            continue
        advice = "To play that, give `subclass` a file of it."
        warn(
            f"We have only the {usual[0]['name'] if usual else job.subclass} {job.name.lower()}, "
            f"who stands in for {brief(it['name'])}. "
            + (advice if "unknown" in it else f"That subclass is the {it['class']}'s.")
        )
    return job
