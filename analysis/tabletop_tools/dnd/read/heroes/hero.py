"""One hero's stat block, from all that its classes, feats and items give it."""

from collections import Counter
from collections.abc import Mapping

from tabletop_odds.inputs.errors import slug
from tabletop_odds.inputs.fields import to_list, to_whole
from tabletop_tools.dnd.model.actions import PACT_SLOTS, SPELL_SLOTS, spell_level
from tabletop_tools.dnd.model.combatants import slot_level
from tabletop_tools.dnd.model.fields import ABBREVIATIONS, Json
from tabletop_tools.dnd.read.heroes import magic
from tabletop_tools.dnd.read.heroes.arms import Arms
from tabletop_tools.dnd.read.heroes.features import Feature, Source, combined
from tabletop_tools.dnd.read.heroes.sheet import KINDS, Sheet
from tabletop_tools.dnd.read.heroes.spellbook import Spellbook, free_name


def _note_feature(sheet: Sheet, name: str, it: Feature, armed: bool, pact: bool) -> None:
    lists = sheet.lists
    for kind, field in KINDS.items():
        if (ability := getattr(it, kind)) and not (it.if_weaponless and armed):
            lists[field].append({"name": name} | ability)
    if it.recovery is not None:
        own = [*it.slots, *(free_name(spell.spell, name) for spell in it.casts)] or [name]
        recovery = {"name": name, "restores": own} | it.recovery
        if pact and to_list(recovery["restores"]) == [SPELL_SLOTS]:
            recovery["restores"] = PACT_SLOTS
        lists["recovery"].append(recovery)
    lists["left_out"] += [name] * it.left_out
    for kind in ("simplified", "unused"):
        lists[kind] += [f"{name} ({getattr(it, kind)})"] if getattr(it, kind) else []


def _note_features(sheet: Sheet, arms: Arms) -> Json:
    """Returns their slots, points and other fields.

    Of two sources of the same points, the larger counts in 2014, and both do in 2024.
    """
    edition, others = sheet.own.edition, dict[str, object]()
    shared = magic.slots([(it.slots, level) for it, level in sheet.sources], edition)
    slots = dict(shared)
    for name, it in sheet.features.items():
        pact = bool(shared and sheet.pact_slots(sheet.owners[name]))
        for pool, size in it.slots.items():
            pool = f"pact {pool}" if pact and slot_level(pool) else pool
            sizes = slots.get(pool, 0), to_whole(size, 0, 1_000)
            slots[pool] = max(sizes) if edition == 2014 else sum(sizes)
        if arms.allow(name, it):
            _note_feature(sheet, name, it, bool(arms.weapon), pact)
            fields = dict(it.fields)
            if "once_per_turn" in fields and "once_per_turn" in others:
                second = {"damage": [fields.pop("once_per_turn")], "melee_only": False}
                sheet.lists["smites"].append({"name": name, "once_per_turn": True} | second)
            others = combined(others, fields)
    return dict(combined(others, {"slots": slots}))


def _leads_with_spells_of(source: Source, sheet: Sheet, arms: Arms) -> bool:
    """Whether its usual attack is neither a weapon nor another class's cantrip."""
    if sheet.job.weapon or (arms.weapon and arms.rank == "front"):
        return False
    names = [it.get("name") for it in sheet.lists["attacks"][:1] if isinstance(it, Mapping)]
    casters = [
        it.of for it in sheet.own.jobs for name in names if name in it.of.spells_by(it.level)
    ]
    return not casters or source in casters


def _leave_out_the_misplaced(sheet: Sheet, arms: Arms) -> None:
    """An action that helps only its own class's spells would be played as helping any attack."""
    lists = sheet.lists
    for name, it in sheet.features.items():
        if (
            it.for_its_spells
            and it.action
            and not _leads_with_spells_of(sheet.owners[name], sheet, arms)
        ):
            lists["actions"] = [each for each in lists["actions"] if each["name"] != name]
            lists["simplified"] = [it for it in lists["simplified"] if not it.startswith(name)]
            lists["left_out"].append(f"{name} (its usual attack is no spell of that class)")


def _about(sheet: Sheet, arms: Arms) -> list[str]:
    own = sheet.own
    kit = [arms.outfit.armour.name] * (arms.outfit.armour.name != "none") + ["shield"] * arms.shield
    kit += [it.name for it in (arms.in_hand, arms.off_hand) if it]
    jobs = [
        f"level {level} {it.name.lower()}" + f" ({it.subclass})" * bool(it.subclass)
        for it, level, _ in own.jobs
    ]
    feats = [it for it in (*own.usual_feats, *own.own_feats) if slug(it.name) not in sheet.given_up]
    more = {"feats": feats, "items": own.carried}
    return [
        " and ".join(jobs),
        ", ".join(f"{name} {score}" for name, score in own.final_scores.items()),
        ", ".join(kit) or "no armour",
        *(f"{what}: {', '.join(it.name for it in some)}" for what, some in more.items() if some),
    ]


def _body(sheet: Sheet, arms: Arms) -> Json:
    """Only its first class gives saving throws, and a whole hit die at level 1."""
    own, n, first = sheet.own, sheet.numbers, sheet.own.jobs[0].of
    sizes = Counter(job.of.hit_die for job in own.jobs for _ in range(job.level))
    hp = (first.hit_die - 1) // 2 + sum((die // 2 + 1) * count for die, count in sizes.items())
    hit_dice = "+".join(f"{count}d{die}" for die, count in sizes.items())
    saves = {*first.saves, *(name for it in sheet.features.values() for name in it.proficient)}
    return {
        "name": sheet.name,
        "level": own.level,
        "edition": own.edition,
        "about": _about(sheet, arms),
        "hp": max(own.level, hp + own.level * n["con"]) + sheet.plus("hp"),
        "hit_dice": f"{hit_dice}{own.level * n['con']:+}",
        "ac": arms.outfit.ac,
        "metal_armour": arms.outfit.armour.metal,
        "initiative": n["dex"] + sheet.plus("initiative"),
        "shared_initiative": False,
        "saves": {
            it: n[it] + n["prof"] * (it in saves) + sheet.plus("saves") for it in ABBREVIATIONS
        },
        "strength": own.final_scores["str"],
        "escape": max(n["str"], n["dex"]) + n["prof"] * (not sheet.job.rank),
        "rank": arms.rank,
        "death_saves": True,
        "speed": n["speed"],
    }


def fields(sheet: Sheet, arms: Arms) -> Json:
    """It keeps only the slots and points that it has a use for."""
    arms.note_attacks()
    others, lists = _note_features(sheet, arms), sheet.lists
    Spellbook(sheet, arms.outfit.ac, arms.outfit.over_mage_armor).note_spells()
    _leave_out_the_misplaced(sheet, arms)
    every = [it for kind in KINDS.values() for it in lists[kind]]
    lowest = min(
        (
            level
            for it in every
            if "uses" not in it and (level := spell_level(it.get("spell") or 0))
        ),
        default=10,
    )
    slots = others["slots"].items()
    others["slots"] = {name: size for name, size in slots if not 0 < slot_level(name) < lowest}
    lists["simplified"] = list(dict.fromkeys(lists["simplified"]))
    return dict(combined(_body(sheet, arms) | lists, others))
