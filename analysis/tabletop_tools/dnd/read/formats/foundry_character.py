"""A player's character of Foundry's dnd5e system, as one of our heroes."""

import re

from tabletop_odds import dice
from tabletop_odds.inputs.errors import InputError
from tabletop_tools.dnd.model.fields import Json
from tabletop_tools.dnd.read.formats.exports import Record, whole
from tabletop_tools.dnd.read.formats.foundry import defences
from tabletop_tools.dnd.read.formats.foundry_actor import (
    Actor,
    at,
    changes,
    effects_on,
    plus,
    unread,
)
from tabletop_tools.dnd.read.formats.foundry_items import Item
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


def _magic_name(item: Record) -> str:
    """Empty, for a plain item. An enchantment has the name of what it makes."""
    for it in effects_on(item):
        if changes([it], "rarity"):
            return f"{it['name']} {item['name']}" if item["type"] == "weapon" else str(it["name"])
    return str(item["name"]) if item["system"].get("rarity") else ""


def _extra_damage(item: Item, edition: int) -> Json:
    """Unless it is an item of ours, which brings its own."""
    if catalogue.magic_weapon(_magic_name(item.record), edition):
        return {}
    extra = [" ".join(it).strip() for it in item.damage(item.activity("attack"))[1:]]
    return {"extra": extra} if extra else {}


def _weapon(actor: Actor, edition: int) -> Json:
    """Of those that it holds, the one with the best bonus, and then the largest dice."""
    held = [
        (it, gear.named(at(it, "system.type.baseItem") or it["name"], edition))
        for it in actor.items
        if it["type"] == "weapon" and it["system"].get("equipped")
    ]
    known = [
        (it, gear.weapon(name, edition))
        for it, (kind, name) in held
        if kind == "weapon" and "unarmed" not in name
    ]
    if not known:
        return {}
    item, best = max(
        known, key=lambda it: (bool(_magic_name(it[0])), plus(it[0]), dice.parse(it[1].damage).mean)
    )
    name = best.name + f" +{plus(item)}" * bool(plus(item))
    try:
        extra = _extra_damage(Item(actor, item), edition)
    except (InputError, KeyError):  # A formula that we cannot work out
        return {"weapon": name, "left_out": [f"any extra damage of {item['name']}"]}
    return {"weapon": {"name": name} | extra if extra else name}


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


def _is_ours(name: str, what: str, edition: int) -> bool:
    try:
        return bool(catalogue.entries([name], what, edition))
    except InputError:
        return False


def _extras(actor: Actor, edition: int) -> Json:
    """Its feats and magic items. Those that we lack are left out, with its species' abilities."""
    found: Json = {"feats": [], "items": [], "left_out": unread(actor.effects_from([]))}
    for it in actor.items:
        system, kind, name = (
            it["system"],
            at(it, "system.type.value"),
            _magic_name(it) or it["name"],
        )
        style = name.startswith("Fighting Style:") or at(system, "type.subtype") == "fightingStyle"
        if it["type"] == "feat" and (kind == "feat" or style):
            what, name = "feat", name.removeprefix("Fighting Style: ")
        elif _magic_name(it) and (system.get("equipped") or kind == "potion"):
            what = "armour" if kind in ("shield", "light", "medium", "heavy") else "item"
        else:
            acts = at(system, "activities", at(system, "activation.type")) or unread(effects_on(it))
            found["left_out"] += [name] * bool(kind == "race" and acts)
            continue
        counted = f"{system.get('quantity') or 1} {name}" if kind == "potion" else name
        if what != "armour" and _is_ours(counted, what, edition):
            found[f"{what}s"].append(counted)
        elif name != "Ability Score Improvement" and not re.search(r"\+\d", name):
            found["left_out"].append(name)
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
    effects = actor.effects_from(
        [it for it in actor.items if at(it, "system.type.value") != "class"]
    )
    hero |= {line: it for line, it in defences(actor, effects, custom=False).items() if it}
    for name, path in [("temp_hp", "hp.temp"), ("exhaustion", "exhaustion")]:
        hero |= {name: n} if (n := whole(at(actor.system, f"attributes.{path}", 0))) else {}
    hero["left_out"] += filter(
        None, (at(actor.system, f"traits.{it}.custom") for it in ("dr", "di", "dv", "ci"))
    )
    if 0 < now < hp:
        hero["current_hp"] = now
    ours = [classes.load_alone(job, level, edition) for job, level in levels.items()]
    trained = [it for it in actor.scores if actor.is_trained(it) and it not in ours[0].saves]
    hero |= {"saves": {it: actor.save(it) for it in trained}} if trained else {}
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
        weapon = _weapon(actor, edition)
        hero |= weapon | {"left_out": hero["left_out"] + weapon.get("left_out", [])}
    return hero
