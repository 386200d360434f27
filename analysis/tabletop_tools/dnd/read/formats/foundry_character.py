"""A player's character of Foundry's dnd5e system, as one of our heroes."""

import re

from tabletop_odds import dice
from tabletop_odds.inputs.errors import InputError
from tabletop_tools.dnd.model.fields import Json
from tabletop_tools.dnd.read.formats.exports import Record, whole
from tabletop_tools.dnd.read.formats.foundry import defences
from tabletop_tools.dnd.read.formats.foundry_items import Actor, at, plus
from tabletop_tools.dnd.read.heroes import catalogue, classes, gear
from tabletop_tools.dnd.read.spells import Caster, cast

NAME = "Foundry VTT"


def sniff(record: Record) -> bool:
    return "system" in record and record.get("type") == "character"


_ANY_CASTER = Caster(10, 0, 0, 1, 2024, 10, 0)


def _hit_points(actor: Actor, jobs: list[Record], level: int) -> int:
    """The maximum is stored only if it was typed over. Otherwise each level has its roll."""
    total = level * (actor.numbers["con"] + actor.bonus("attributes.hp.bonuses.level"))
    for job in (it["system"] for it in jobs):
        die = whole((at(job, "hd.denomination") or job["hitDice"]).lstrip("d"))
        steps = (
            job["advancement"].values()
            if isinstance(job["advancement"], dict)
            else job["advancement"]
        )
        rolls = next(it["value"] for it in steps if it["type"] == "HitPoints")
        for n in range(1, whole(job["levels"]) + 1):
            roll = rolls.get(str(n), "avg")
            total += {"max": die, "avg": die // 2 + 1}.get(roll) or whole(roll)
    return whole(
        at(actor.system, "attributes.hp.max", total + actor.bonus("attributes.hp.bonuses.overall"))
    )


def _weapon(actor: Actor, edition: int) -> Json:
    """Of those that it holds, the one with the best bonus, and then the largest dice."""
    held = [
        (it, gear.named(at(it, "system.type.baseItem") or it["name"], edition))
        for it in actor.items
        if it["type"] == "weapon" and it["system"].get("equipped")
    ]
    known = [
        (plus(it), gear.weapon(name, edition))
        for it, (kind, name) in held
        if kind == "weapon" and "unarmed" not in name
    ]
    bonus, best = max(
        known, key=lambda it: (it[0], dice.parse(it[1].damage).mean), default=(0, None)
    )
    return {"weapon": best.name + f" +{bonus}" * bool(bonus)} if best else {}


def _spells(actor: Actor) -> list[str]:
    """Its cantrips and what it has prepared. One who prepares nothing knows them all."""
    every = [it for it in actor.items if it["type"] == "spell"]
    ready = [
        it
        for it in every
        if at(it, "system.prepared", at(it, "system.preparation.prepared")) not in ("", "0", False)
    ]
    prepares = any(it["system"]["level"] != "0" for it in ready)
    return [
        it["name"].partition(" (")[0]
        for it in every
        if it in ready
        or not prepares
        or it["system"]["level"] == "0"
        or at(it, "system.preparation.mode", "prepared") != "prepared"
    ]


def _extras(actor: Actor, edition: int) -> Json:
    """Its feats and magic items. Those that we lack are left out, with its species' abilities."""
    found: Json = {"feats": [], "items": [], "left_out": []}
    for it in actor.items:
        name, system, kind = it["name"], it["system"], at(it, "system.type.value")
        if it["type"] == "feat" and (kind == "feat" or name.startswith("Fighting Style:")):
            what, name = "feat", name.removeprefix("Fighting Style: ")
        elif (
            system.get("rarity")
            and (system.get("equipped") or kind == "potion")
            and kind not in ("shield", "light", "medium", "heavy")
        ):
            what, name = (
                "item",
                f"{system.get('quantity') or 1} {name}" if kind == "potion" else name,
            )
        else:
            found["left_out"] += [name] * bool(
                kind == "race" and at(system, "activities", at(system, "activation.type"))
            )
            continue
        try:
            catalogue.entries([name], what, edition)
            found[f"{what}s"].append(name)
        except InputError:
            found["left_out"] += [it["name"]] * (
                name != "Ability Score Improvement" and not re.search(r"\+\d", name)
            )
    return {
        name: list(dict.fromkeys(some)) if name != "items" else some for name, some in found.items()
    }


def read(record: Record) -> Json:
    first = at(record, "system.details.originalClass")
    jobs = sorted(
        (it for it in record["items"] if it["type"] == "class"),
        key=lambda it: it.get("_id") != first,
    )
    levels = {it["name"]: whole(it["system"]["levels"]) for it in jobs}
    actor, edition = (
        Actor(record, 2 + (sum(levels.values()) - 1) // 4),
        whole(at(jobs[0], "system.source.rules", 2014)),
    )
    now = whole(at(actor.system, "attributes.hp.value", 0))
    hp = max(now, _hit_points(actor, jobs, sum(levels.values())))
    hero = {"name": record["name"], "classes": levels, "edition": edition, "scores": actor.scores}
    hero |= {"subclass": [it["name"] for it in actor.items if it["type"] == "subclass"]}
    hero |= {"hp": hp, "ac": actor.armour_class, **_extras(actor, edition)}
    hero |= {line: it for line, it in defences(actor, custom=False).items() if it}
    hero["left_out"] += filter(
        None, (at(actor.system, f"traits.{it}.custom") for it in ("dr", "di", "dv", "ci"))
    )
    if 0 < now < hp:
        hero["current_hp"] = now
    ours = [classes.load_alone(job, level, edition) for job, level in levels.items()]
    if any(it.casts_with for it in ours) and (spells := _spells(actor)):
        hero["spells"] = spells
    cantrips = (
        way
        for it in hero.get("spells", ())
        for way in cast(it, _ANY_CASTER, None)
        if not way["spell"]
    )
    armed = any(it.weapon for it in ours) or not any("attacks" in it for it in cantrips)
    if armed and not any(it.unshielded for it in ours):
        hero |= _weapon(actor, edition)
    return hero
