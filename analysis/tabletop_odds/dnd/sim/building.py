"""A lineup, set out as a fight that is ready to play."""

from collections.abc import Sequence
from copy import copy
from typing import Any

from tabletop_odds.dnd.model import conditions, crowds, effects, fields
from tabletop_odds.dnd.model.combatants import StatBlock
from tabletop_odds.dnd.model.lineups import SIDES, TARGETING, Lineup, Member
from tabletop_odds.dnd.sim import fights, memory, supplies
from tabletop_odds.dnd.sim import records as r
from tabletop_odds.dnd.sim.kit import Kit, bits, challenge, kinds, part, places_for
from tabletop_odds.dnd.sim.options import Options
from tabletop_odds.dnd.sim.records import Active, Creature, Fight, Line, Pile
from tabletop_odds.dnd.sim.table import Table

MAX_ACTIVE = 100
"""The most effects that can be on one creature at once. One more takes the newest one's place."""
_NO_TABLE = Table()
_NOWHERE: dict[str, Any] = dict.fromkeys(["fight", "line", "foes"])
_PRONE = effects.Effect.parse("prone")
_HELD = {"target held", "target charmed or held", "target at its mercy"}
_ABILITIES = [name[:3] for name in fields.ABILITIES]


def _exhaustion(level: int, edition: int) -> list[effects.Effect]:
    if not level:
        return []
    if edition == 2024:
        return [
            effects.Effect.parse({"name": "exhaustion", "to_hit": -2 * level, "saves": -2 * level})
        ]
    grants = [
        trait
        for at, trait in [(1, "poor checks"), (3, "disadvantage"), (5, "rooted")]
        if level >= at
    ]
    saves = _ABILITIES if level >= 3 else []
    return [
        effects.Effect.parse({"name": "exhaustion", "grants": grants, "save_disadvantage": saves})
    ]


def _abilities(kit: Kit, edition: int, thrifty: bool) -> dict[str, Any]:
    stats, options = kit.stats, Options(kit, thrifty)
    later = [action for action in stats.actions if not action.precast]
    traits = [*stats.traits, *_exhaustion(stats.exhaustion, edition)]
    resistance, legendary = stats.legendary_resistance, kit.usual(stats.legendary)
    found: dict[str, Any] = {
        "traits": [kit.effect(trait, "") for trait in traits],
        "once": stats.once_per_turn and part(stats.once_per_turn, "its once-a-turn damage"),
        "actions": [
            kit.usual(stats.attacks),
            *options.actions(a for a in later if not (a.bonus or a.extra)),
        ],
        "backup": kit.usual(stats.backup),
        "bonuses": options.actions(a for a in later if a.bonus),
        "extras": options.actions(a for a in later if a.extra),
        "precast": options.actions(a for a in stats.actions if a.precast),
        "reactions": options.reactions(stats.reactions),
        "smites": options.smites(stats.smites),
        "legendary_attacks": legendary,
        "legendary": [strike for strike in legendary.strikes for _ in range(strike.count)],
        "legendary_actions": options.actions(stats.legendary_actions),
        "legendary_uses": stats.legendary_uses,
        "death_burst": stats.death_burst and kit.strike(stats.death_burst, ""),
        "heals": any(action.heal and not action.self_only for action in stats.actions),
        "resistance_pool": kit.pool("legendary resistance", resistance) if resistance else 0,
        "pools": [name for name, _, _ in kit.pools],
        "full": [size for _, size, _ in kit.pools],
        "recharges": [roll for _, _, roll in kit.pools],
    }
    others = found["actions"][1:] or found["bonuses"] or found["extras"] or found["smites"]
    harmless = any(strike.harmless for strike in found["actions"][0].strikes)
    return (
        found
        | supplies.of(kit, found)
        | {
            "chooses": bool(others or stats.backup or harmless),
            "plans": any(
                a.bonus and (not a.attacks or a.spell is not None or a.uses) for a in later
            ),
            "grips": any({a.when, a.advantage_when} & _HELD for a in stats.every_attack),
        }
    )


def _body(stats: StatBlock, edition: int) -> dict[str, Any]:
    saves = [stats.saves.get(name, 0) for name in _ABILITIES]
    tired = 2 * stats.exhaustion if edition == 2024 else 0
    full_hp = max(1, stats.hp // 2) if edition == 2014 and stats.exhaustion >= 4 else stats.hp
    reach = crowds.stands_at(stats)
    shares = [crowds.shares(stats.size, foe, reach) for foe in fields.SIZES]
    return {
        "modern": edition == 2024,
        "type": bits(
            [stats.type, "humanoid" if stats.type == "elf" else None], fields.CREATURE_TYPES
        ),
        "size": fields.SIZES.index(stats.size),
        "challenge": challenge(stats.challenge),
        "back": stats.rank == "back",
        "falls_prone": stats.rank is not None,
        "stands_at": reach,
        "at_a_corner": [corner for corner, _ in shares],
        "along_a_side": [side for _, side in shares],
        "full_hp": full_hp,
        "first_hp": min(full_hp, stats.current_hp or full_hp),
        "first_temp_hp": stats.temp_hp,
        "full_strength": stats.strength or max(1, 10 + 2 * min(saves[r.STR], 5)),
        "own_ac": stats.ac or 0,
        "saves": saves,
        "escape": (max(saves[r.STR], saves[r.DEX]) if stats.escape is None else stats.escape)
        - tired,
        "initiative": stats.initiative - tired,
        "own_resistances": kinds(stats.resistances),
        "vulnerabilities": kinds(stats.vulnerabilities),
        "immunities": kinds(stats.immunities),
        "absorbs": kinds(stats.absorbs),
        "bypassed_by": bits(stats.bypassed_by, fields.MATERIALS),
        "reduction": stats.damage_reduction,
        "reduction_against": kinds(stats.damage_reduction_against) or 2 * r.UNTYPED - 1,
        "own_condition_immunities": conditions.bits(stats.condition_immunities),
        "own_immune_to_spells": r.NO_SPELL
        if stats.immune_to_spells is None
        else stats.immune_to_spells,
        "regeneration": stats.regeneration,
        "stopped_by": kinds(stats.regeneration_stopped_by),
        "relentless": stats.relentless,
        "temp_hp_per_kill": stats.temp_hp_per_kill,
    }


def _thresholds(kit: Kit) -> dict[str, Any]:
    heads, hurt = kit.stats.heads, kit.stats.when_hurt
    stoppers = {"stopped_by": kinds(heads.stopped_by)} if heads else {}
    return stoppers | {
        "full_heads": heads.count if heads else 0,
        "head_heals": heads.heals if heads else 0,
        "head_heals_each": heads.heals_each if heads else 0,
        "hurt_by": kinds(hurt.by if hurt else ()) or 2 * r.UNTYPED - 1,
        "hurt_at": heads.lost_at if heads else hurt.at_least if hurt else 0,
        "hurt_if_bloodied": bool(hurt and hurt.bloodied),
        "when_hurt": [kit.effect(effect, hurt.name) for effect in hurt.effects] if hurt else [],
    }


def _lines(lineup: Lineup) -> list[Line]:
    party, monsters = (TARGETING.index(lineup.targeting[side]) for side in SIDES)
    monsters = {"kind": r.HEALTHIEST, "ruthless": r.BEST}.get(lineup.temper, monsters)
    return [
        Line(targeting=party, ruthless=False, thrifty=True),
        Line(targeting=monsters, ruthless=lineup.temper == "ruthless", thrifty=False),
    ]


def _with_reserves(members: list[Member]) -> tuple[list[Member], dict[int, int]]:
    """Everyone who could come into the fight, and the place of each reserve's master."""
    everyone, masters, entries = list(members), {}, dict[int, int]()
    for place, master in enumerate(members):
        for stats in master.stats.reserves:
            entry = entries.setdefault(id(stats), len(members) + len(entries))
            for n in range(1, stats.count + 1):
                masters[len(everyone)] = place
                name = f"{master.name}'s {stats.name} {n}"
                everyone.append(Member(name, master.side, entry, stats))
    return everyone, masters


def _jostling(members: list[Member]) -> list[set[int]]:
    """For each side, the ids of the stat blocks whose creatures may find no room to strike."""
    sides = [[member.stats for member in members if member.side == side] for side in (0, 1)]
    return [set(map(id, crowds.jostling(sides[n], sides[1 - n]))) for n in (0, 1)]


class Shelf:
    """A creature made from each stat block. Fights that share a shelf make and pack it once."""

    def __init__(self) -> None:
        self.keys: dict[object, int] = {}
        self.prone = Kit(StatBlock(hp=1), "ordinary", self.keys).effect(_PRONE, "")
        self._kits: dict[tuple[tuple[int, ...], int, str, int], tuple[Kit, Creature]] = {}
        self._originals: dict[int, memory.Original] = {}
        """By the id of a field that every copy shares."""

    def get(self, member: Member, lineup: Lineup) -> tuple[Kit, Creature]:
        """Its kit, and a creature to copy. Stat blocks that differ only in count share them."""
        spacing = lineup.spacing if member.side else "ordinary"
        edition = lineup.edition_of(member.stats)
        alike = (id(value) for name, value in vars(member.stats).items() if name != "count")
        key = tuple(alike), member.side, spacing, edition
        if key not in self._kits:
            kit = Kit(member.stats, spacing, self.keys)
            fixed = (
                _body(member.stats, edition)
                | _thresholds(kit)
                | _abilities(kit, edition, not member.side)
            )
            creature = Creature(**_NOWHERE, **fixed)
            self._kits[key] = kit, creature
            self._originals[id(creature.backup)] = memory.Original.of(creature)
        return self._kits[key]

    def lingering(self, lineups: Sequence[Lineup]) -> list[r.Effect]:
        """Each effect that one of these fights could leave on a hero, once."""
        found: dict[int, r.Effect] = {}
        for lineup in lineups:
            for member in _with_reserves(lineup.members)[0]:
                found |= {it.key: it for it in self.get(member, lineup)[0].effects if it.lingers}
        return list(found.values())

    def tidy(self, monsters: int) -> None:
        """Keep every hero, but only the latest monsters."""
        for key in [key for key in self._kits if key[1]][:-monsters]:
            del self._originals[id(self._kits.pop(key)[1].backup)]

    def packed(self, fight: Fight) -> memory.Packed:
        originals = {id(me): self._originals[id(me.backup)] for me in fight.creatures}
        return memory.pack(fight, originals)


def build(
    lineup: Lineup,
    table: Table | None = None,
    shelf: Shelf | None = None,
    lingering: Sequence[r.Effect] = (),
) -> Fight:
    """Ready to be played as it is, or packed."""
    fight = set_out(lineup, shelf or Shelf(), lingering)
    fight.table = table or Table()
    for me in fight.creatures:
        me.active = r.Spare(Active(effect=fight.prone, source=me, mark=me) for _ in me.active)
    fights.reset(fight)
    return fight


def set_out(lineup: Lineup, shelf: Shelf, lingering: Sequence[r.Effect] = ()) -> Fight:
    """Ready only to be packed, which is quicker. `lingering` is all that its day could leave."""
    members, masters = _with_reserves(lineup.members)
    lines = _lines(lineup)
    fight = Fight(
        table=_NO_TABLE,
        party=lines[0],
        monsters=lines[1],
        prone=shelf.prone,
        rolls_initiative=lineup.order == "rolled",
        piles=[Pile() for _ in range(len(fields.DAMAGE_TYPES) + 1)],
        luck=[0.0] * 2 * r.LUCKS,
        early_luck=[0.0] * 2 * r.LUCKS,
    )
    kits, twins, jostling = [], dict[int, int](), _jostling(members)
    groups = lineup.groups
    leaders, slow = {group[0] for group in groups}, {groups[n][0] for n in lineup.slow_groups}
    for index, member in enumerate(members):
        if not index or member.stats is not members[index - 1].stats:
            kit, original = shelf.get(member, lineup)
        me = copy(original)
        kits.append(kit)
        me.name, me.index, me.twin = member.name, index, twins.setdefault(id(kit), index)
        me.fight, me.line, me.foes = fight, lines[member.side], lines[1 - member.side]
        me.slow = index in slow or (not me.modern and member.stats.exhaustion > 0)
        me.follows = index not in leaders
        me.jostles = id(member.stats) in jostling[member.side]
        if index in masters:
            me.master = fight.creatures[masters[index]]
        else:
            me.starts_surprised = lineup.side_that_waits == member.side
            me.makes_death_saves = lineup.makes_death_saves(member)
        fight.creatures.append(me)
        me.line.members.append(me)
    fight.order = [fight.creatures[index] for group in groups for index in group]
    for index, place in reversed(masters.items()):
        fight.order.insert(fight.order.index(fight.creatures[place]) + 1, fight.creatures[index])
    fight.talliers = [me for me in fight.creatures if me.hurt_at]
    fight.legends = [me for me in fight.creatures if me.legendary or me.legendary_actions]
    _make_room(fight, kits, lingering)
    for line in lines:
        foes = line.members[0].foes.members
        finishes = line.ruthless or any(foe.regeneration for foe in foes)
        line.in_order = line.targeting == r.LIST_ORDER and not finishes
    return fight


def _make_room(fight: Fight, kits: list[Kit], lingering: Sequence[r.Effect]) -> None:
    """Give each creature places for all that could happen to it, and note what cannot happen."""
    room = 1 + sum(kit.reach.places for kit in kits) + sum(map(places_for, lingering))
    room = min(MAX_ACTIVE, room)
    for me, kit in zip(fight.creatures, kits, strict=True):
        me.left, me.kept = list(me.full), [0] * len(me.full)
        me.active = r.Spare([Active(effect=fight.prone, source=me, mark=me)] * room)
        me.shrugged_off = [0] * len(kits) * kit.reach.immunises
        if lingering and me.line is fight.party:
            own = {it.key: it for it in kit.effects if it.lingers}
            me.lingering = [own.get(it.key, it) for it in lingering]
        me.line.has_back |= me.back
        me.line.has_auras |= kit.reach.auras
        me.line.has_helpers |= any(o.adds or o.trigger == r.ON_ALLY_HIT for o in me.reactions)
        me.foes.has_rescues |= kit.reach.rescues
        me.chooses = me.chooses or me.line.targeting == r.BEST
