"""A hero from what its player wrote, with a word about whatever will not do as they expect."""

import re
from collections.abc import Mapping

from tabletop_odds.inputs.errors import InputError, brief, located, slug, warn
from tabletop_odds.inputs.fields import structured, to_list, to_whole
from tabletop_odds.inputs.words import listing
from tabletop_tools.dnd.model.fields import ABBREVIATIONS, ABILITIES, MAX_LEVEL, Json, without_note
from tabletop_tools.dnd.model.fields import edition as to_edition
from tabletop_tools.dnd.read import spells
from tabletop_tools.dnd.read.heroes import catalogue, classes, gear, shorthand
from tabletop_tools.dnd.read.heroes.arms import Arms
from tabletop_tools.dnd.read.heroes.character import Character
from tabletop_tools.dnd.read.heroes.hero import fields
from tabletop_tools.dnd.read.heroes.sheet import Sheet

CHOICES = (
    *("subclass", "feats", "items", "form"),
    *("weapon", "off_hand", "magic_weapon", "spells", "scores", "shield"),
)
"""What a player may change that is no field of a stat block."""
SCORES = (*ABILITIES, *ABBREVIATIONS)
"""A hero's scores may be given one by one too."""
LOOKS_LIKE_A_MODIFIER = 5
MAGIC_WEAPONS_FROM = 5
"""The level from which SRD 5.2, Starting Equipment at Higher Levels, gives an uncommon item."""


def levels(job: object, level: object) -> dict[str, int]:
    """From `fighter` and 5; or from `paladin 5 / warlock 2`, and any total that agrees."""
    if not isinstance(found := structured(job), Mapping):
        found = shorthand.levels(str(job), level)
    with located("level"):
        each = {str(name): to_whole(it, 1, MAX_LEVEL) for name, it in found.items()}
    if not 0 < (total := sum(each.values())) <= MAX_LEVEL:
        raise InputError(f"these classes come to level {total}, and the limit is 1 to {MAX_LEVEL}.")
    if level is not None and re.fullmatch(r"\d+", str(level)) and int(str(level)) != total:
        raise InputError(f"{brief(job)} comes to level {total}, but level says {level}.")
    return each


def _with_scores(own: Json, given: Json) -> Character:
    """Any single scores are taken out of `given`."""
    single = {name: given.pop(name) for name in list(given) if name in SCORES}
    single = {n: without_note(str(it)) for n, it in single.items() if it is not None}
    scores = Character.parse(own).scores | Character.parse(own | {"scores": single}).scores
    for name, score in scores.items():
        if score <= LOOKS_LIKE_A_MODIFIER:
            warn(f"We take {name} {score} as a score. A modifier of +{score} is {10 + 2 * score}.")
    return Character.parse(own | {"scores": scores})


def _check_training(sheet: Sheet) -> None:
    """In 2024, a shield without training gives no AC, but stops no spells."""
    own = sheet.own
    worn = [it for it in own.carried if it.shield or it.armour != "none"]
    novices = (classes.load_alone(it.given, 1, own.edition) for it in own.jobs)
    if worn and all(it.casts_with and it.armour == "none" for it in novices):
        idle = own.edition == 2024 and all(it.shield for it in worn)
        warn(
            f"A {sheet.name.lower()} is not trained to use {listing(it.name for it in worn)}, and "
            f"so {'would gain nothing by it' if idle else 'could cast no spells'}. We play it as "
            "trained. The spells Shield and Mage Armor go under `spells`."
        )


def _check(sheet: Sheet, arms: Arms, given: Json) -> None:
    own, name = sheet.own, sheet.name.lower()
    if own.spells is not None and not any(it.of.casts_with for it in own.jobs):
        raise InputError(f"a {name} casts no spells. Write them under actions.")
    if own.form and not any("form" in source.table for source, _ in sheet.sources):
        raise InputError(f"form is for Wild Shape, which a level {own.level} {name} lacks.")
    if own.weapon and own.attacks is not None:
        raise InputError("weapon and attacks both say how it attacks. Keep one.")
    if own.magic_weapon and (not arms.weapon or own.attacks is not None):
        warn(f"magic_weapon adds no bonus for this {name}. Give it a `weapon`.")
    attuned = [it.name for it in own.carried if it.attuned]
    if len(attuned) > (most := max(it.of.attunements for it in own.jobs)):
        warn(f"A hero can attune to {most} items, but we play all of {listing(attuned)}.")
    _check_training(sheet)
    held = None if given.get("rank") else arms.weapon
    if held and not held.has("ranged") and arms.rank == "back":
        warn(
            f"A {name} keeps to the back rank, where this {held.name} seldom "
            "reaches. To fight with it, give `rank` as front."
        )


def _with_weapon_placed(own: Json) -> Json:
    """A sheet's attack may be a cantrip, or one of the magic items without its extra dice."""
    weapon = structured(own.get("weapon"))
    more = dict(weapon) if isinstance(weapon, Mapping) else {"name": weapon}
    name, edition = str(more.pop("name", "")), to_edition(own.get("edition", 2014))
    first, *spare = re.split(r" ?[,;/] ?| and ", name)
    if spare and all(map(catalogue.is_known, (first, *spare))):
        items = [*spare, *to_list(own.get("items"))]
        return _with_weapon_placed(own | {"weapon": more | {"name": first}, "items": items})
    if spells.is_a_cantrip(name):
        if more:
            warn(f"We play {name} as the spell, with the numbers that this hero's scores give it.")
        return own | {"weapon": None, "cantrip": name}
    spelt_out = "extra" in more or len(re.findall(r"(?i)d\d", str(more.get("damage")))) > 1
    if (kind := catalogue.magic_weapon(name, edition)) and not spelt_out:
        return own | {"weapon": more | {"name": kind}, "items": [name, *to_list(own.get("items"))]}
    return own


def hero(job: object, given: Json) -> Json:
    """The fields of a hero of these classes. The player's CHOICES are taken out of `given`."""
    own = {name: given.pop(name) for name in CHOICES if name in given}
    own |= {"classes": levels(job, given.pop("level", None))}
    shared = ("edition", "ac", "attacks", "without")
    own |= {name: given[name] for name in shared if given.get(name) is not None}
    if sum(own["classes"].values()) >= MAGIC_WEAPONS_FROM:
        own.setdefault("magic_weapon", 0)
    if own.get("items") and str(given.get("potions", "")).isdigit() and int(given["potions"]):
        own["items"] = [*to_list(own["items"]), f"{given.pop('potions')} potions of healing"]
    sheet = Sheet(character := _with_scores(_with_weapon_placed(own), given))
    given["without"] = [
        it for it in to_list(character.without) if slug(str(it)) not in sheet.given_up
    ]
    _check(sheet, arms := Arms(sheet), given)
    if character.magic_weapon is None:
        return fields(sheet, arms)
    if character.attacks is not None:
        given["attacks"] = gear.enchanted(to_list(given["attacks"]))
    return dict(gear.enchanted(fields(sheet, arms)))
