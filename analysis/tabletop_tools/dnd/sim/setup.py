"""A lineup, set out as a fight that is ready to play."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import cache
from itertools import count
from typing import Any

from tabletop_odds.dice import Roll
from tabletop_odds.inputs.errors import slug
from tabletop_odds.inputs.fields import to_chance
from tabletop_tools.dnd.model import conditions, effects, fields, ground
from tabletop_tools.dnd.model.actions import AT_WILL, HIT_DICE, Attack
from tabletop_tools.dnd.model.combatants import (
    HALF_DOWN,
    LEADER_DROPS,
    PROVOCATIONS,
    StatBlock,
    slot_level,
)
from tabletop_tools.dnd.model.distances import SQUARE
from tabletop_tools.dnd.model.lineups import (
    SENSIBLE,
    SIDES,
    TARGETING,
    Lineup,
    Member,
    body,
    keeps_away,
)
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.jit import memory
from tabletop_tools.dnd.sim.record_builder import (
    MAX_ACTIVE,
    Options,
    RecordBuilder,
    bits,
    challenge,
    dice,
    kinds,
    part,
    places_for,
)
from tabletop_tools.dnd.sim.records import Active, Creature, Dice, Fight, Line, Pile, Recovery
from tabletop_tools.dnd.sim.rules import fights
from tabletop_tools.dnd.sim.rules.roller import Roller

_NO_LIMIT = 10**6


def _recoveries(builder: RecordBuilder) -> Iterator[Recovery]:
    """What recharges, or is cast at will, is ready for every fight."""
    pools = list(enumerate(builder.pools))[1:]
    if ready := [n for n, (name, _, roll) in pools if roll or name not in builder.stats.limited]:
        yield Recovery(
            name="waiting",
            at_rest=False,
            pools=ready,
            costs=[1] * len(ready),
            amount=_NO_LIMIT,
            up_to=AT_WILL,
        )
    for bit, it in enumerate(builder.stats.recovery):
        costs = {
            n: cost
            for wanted, cost in builder.stats.restored_by(it).items()
            for n, (name, _, roll) in pools
            if name == wanted and not roll
        }
        up_to = it.up_to or _NO_LIMIT
        whole = sum(cost * min(up_to, builder.pools[n][1]) for n, cost in costs.items())
        yield Recovery(
            name=it.name or it.when,
            at_rest=it.when == "short rest",
            pools=list(costs),
            costs=list(costs.values()),
            amount=min(whole, it.amount or whole),
            up_to=up_to,
            if_empty=it.if_empty,
            once=it.once << bit,
            heal=dice(it.heal) if it.heal else None,
        )


def _hit_dice(roll: Roll) -> list[Dice]:
    each = [replace(pool, count=1, keep=1) for pool in roll.pools for _ in range(pool.count)]
    each.sort(key=lambda pool: pool.sides)
    return [dice(Roll((pool,), roll.modifier // len(each))) for pool in each]


def _supplies(builder: RecordBuilder, abilities: dict[str, Any]) -> dict[str, Any]:
    """To be asked once every pool is numbered."""
    stats, recoveries = builder.stats, list(_recoveries(builder))
    spent = {stats.resource(name): count for name, count in stats.spent.items()}
    per_rest = [0] * len(builder.pools)
    options = [*abilities["actions"], *abilities["bonuses"], *abilities["extras"]]
    reactions = [it for it in abilities["reactions"] if it.trigger != r.ON_OWN_SAVE]
    rationed = {it.pool for it in (*options, *reactions, *abilities["smites"])} - {0}
    for it in (it for it in recoveries if not it.once):
        for pool, cost in zip(it.pools, it.costs, strict=True):
            gives = min(builder.pools[pool][1], it.up_to, it.amount // cost)
            per_rest[pool] += gives * it.at_rest
            if not it.at_rest and gives == builder.pools[pool][1]:
                rationed.discard(pool)
    consumed = {it.name for it in stats.abilities if it.consumable}
    levels = [slot_level(name) * (name in stats.slots) for name, _, _ in builder.pools]
    hit_dice = _hit_dice(stats.hit_dice) if stats.hit_dice else []
    return {
        "first_left": [
            max(0, n - spent.get(name, 0) * (not roll)) for name, n, roll in builder.pools
        ],
        "per_rest": per_rest,
        "renewed": [n for n, (name, _, _) in enumerate(builder.pools) if name not in consumed],
        "slot_levels": levels,
        "rationed": sorted(rationed, key=lambda pool: (-levels[pool], pool)),
        "recoveries": recoveries,
        "remedies": [it for it in options if it.heal or any(e.cures for e in it.effects)],
        "hit_die": hit_dice,
        "first_hit_dice": len(hit_dice) - spent.get(HIT_DICE, 0) * bool(hit_dice),
        "rest_bonus": dice(stats.rest_bonus) if stats.rest_bonus else None,
    }


DIM, CLEVER = -2, 2
"""Intelligence saves. A score of 7 gives the first, and one of 14 the second."""
_VERSIONS = count(0, 10**12)
"""Fights that are not packed share their strikes, and must not take each other's targets."""
_NO_ROLLER = Roller()
_NOWHERE: dict[str, Any] = dict.fromkeys(["fight", "line", "foes"])
_PRONE = effects.Effect.parse("prone")
_DODGE = effects.Effect.parse(
    {"name": "Dodge", "grants": "guarded", "save_advantage": "dex"}
    | {"until": "start of its next turn", "ends": ["incapacitated", "speed 0"]}
)
_FALL = Attack.parse({"name": "a fall", "hit_chance": 1, "damage": "0 bludgeoning"})
_HOLDS = conditions.GRAPPLED | conditions.ATTACHED
_UNSAID = r.ALWAYS, r.HELD_IF_ANY, r.HOLDING_NOBODY, r.SWALLOWED_NOBODY, r.NOT_HELD, r.NOT_BLOODIED
MAX_STEPS = 64
"""In one stretch of a move."""
_HELD = {"target held", "target charmed or held", "target at its mercy"}
_WITH_HANDS = {"humanoid", "elf", "giant"}
METAL_FROM = 16
"""With this AC, one who has hands is taken to wear metal armour, unless we are told."""


def _exhaustion(level: int, edition: int) -> list[effects.Effect]:
    if not level:
        return []
    if edition == 2024:
        less = {"to_hit": -2 * level, "saves": -2 * level, "speed": -SQUARE * level}
        return [effects.Effect.parse({"name": "exhaustion"} | less)]
    grants = [
        trait
        for at, trait in [(1, "poor checks"), (2, "half speed"), (3, "disadvantage"), (5, "rooted")]
        if level >= at
    ]
    saves = fields.ABBREVIATIONS if level >= 3 else []
    return [
        effects.Effect.parse({"name": "exhaustion", "grants": grants, "save_disadvantage": saves})
    ]


@cache
def _torch(to_hit: int) -> Attack:
    return Attack.parse({"name": "a torch", "to_hit": to_hit, "damage": "1 fire", "range": "melee"})


def _strength(stats: StatBlock) -> int:
    return stats.strength or max(1, 10 + 2 * min(stats.saves.get("str", 0), 5))


def _hands(builder: RecordBuilder, edition: int) -> dict[str, Any]:
    """A torch is an improvised weapon in 2014, and a simple one in 2024."""
    stats = builder.stats
    proficiency = 2 + ((stats.level or 1) - 1) // 4 if edition == 2024 else 0
    torch = _torch(_strength(stats) // 2 - 5 + proficiency)
    has_hands, dealt = stats.type in _WITH_HANDS, builder.kinds
    lit = builder.strike(torch) if has_hands else None
    builder.kinds = dealt  # Nobody wards against fire because a foe might light a torch.
    guess = has_hands and (stats.ac or 0) >= METAL_FROM
    in_metal = guess if stats.metal_armour is None else stats.metal_armour
    return {"has_hands": has_hands, "torch": lit, "in_metal": in_metal}


def _mean(strike: r.Strike) -> float:
    return sum(part.dice.mean for part in strike.parts if part.when != r.CHARGING)


def _opportunity(options: list[r.Option]) -> r.Strike | None:
    """Its hardest blow with a weapon that has a reach."""
    free = (
        it for option in options if option.spell < 0 and not option.spends for it in option.strikes
    )
    blows = [
        it.otherwise or it
        for it in free
        if (it.reach, it.save, it.spell, it.catches) == (r.MELEE, r.NO_SAVE, r.NO_SPELL, 1)
        if it.longest < r.ANY_DISTANCE and (it.otherwise or it.when in _UNSAID)
    ]
    return max(blows, key=_mean, default=None)


def _abilities(builder: RecordBuilder, edition: int) -> dict[str, Any]:
    stats, options = builder.stats, Options(builder)
    later = [it for it in stats.actions if not (it.precast or it.only_moves)]
    traits = [*stats.traits, *_exhaustion(stats.exhaustion, edition)]
    resistance, legendary = stats.legendary_resistance, builder.usual(stats.legendary)
    ways = options.actions(later)
    found: dict[str, Any] = {
        "traits": [builder.effect(trait, "") for trait in traits],
        "once": stats.once_per_turn and part(stats.once_per_turn, "its once-a-turn damage"),
        "actions": [builder.usual(stats.attacks), *(a for a in ways if not (a.bonus or a.extra))],
        "backup": builder.usual(stats.backup),
        "movers": options.actions(a for a in stats.actions if a.only_moves),
        "bonuses": [it for it in ways if it.bonus],
        "extras": [it for it in ways if it.extra],
        "precast": options.actions(a for a in stats.actions if a.precast),
        "reactions": options.reactions(stats.reactions),
        "smites": options.smites(stats.smites),
        "legendary_attacks": legendary,
        "legendary": [strike for strike in legendary.strikes for _ in range(strike.count)],
        "legendary_actions": options.actions(stats.legendary_actions),
        "legendary_uses": stats.legendary_uses,
        "lair_actions": [replace(it, extra=True) for it in options.actions(stats.lair_actions)],
        "death_burst": stats.death_burst and builder.strike(stats.death_burst, ""),
        "heals": any(it.heal and not (it.self_only or it.consumable) for it in stats.actions),
        "resistance_pool": builder.pool("legendary resistance", resistance) if resistance else 0,
        "pools": [name for name, _, _ in builder.pools],
        "full": [size for _, size, _ in builder.pools],
        "recharges": [roll for _, _, roll in builder.pools],
    }
    others = found["actions"][1:] or found["bonuses"] or found["extras"] or found["smites"]
    usual = found["actions"][0].strikes
    opportunity = _opportunity([*found["actions"], found["backup"]])
    return (
        found
        | _supplies(builder, found)
        | {
            "lead": max(usual, key=lambda it: it.count * _mean(it), default=None),
            "quiver": max((it.quiver for it in (*usual, *found["backup"].strikes)), default=0),
            "opportunity": opportunity,
            "reach": opportunity.longest if opportunity else 0,
            "provocations": bits(stats.provoked_by, PROVOCATIONS),
            "anchors": any(it.flags & _HOLDS for it in builder.effects),
            "chooses": bool(others or stats.backup or any(it.harmless for it in usual)),
            "plans": any(
                a.bonus and (not a.attacks or a.spell is not None or a.uses) for a in later
            ),
            "grips": any({a.when, a.advantage_when} & _HELD for a in stats.every_attack),
        }
    )


def _body(stats: StatBlock, edition: int) -> dict[str, Any]:
    saves = [stats.saves.get(name, 0) for name in fields.ABBREVIATIONS]
    tired = 2 * stats.exhaustion if edition == 2024 else 0
    full_hp = max(1, stats.hp // 2) if edition == 2014 and stats.exhaustion >= 4 else stats.hp
    return {
        "modern": edition == 2024,
        "web_walker": stats.web_walker,
        "type": bits(
            [stats.type, "humanoid" if stats.type == "elf" else None], fields.CREATURE_TYPES
        ),
        "size": fields.SIZES.index(stats.size),
        "challenge": challenge(stats.challenge),
        "level": challenge(str(stats.level) if stats.level else stats.challenge),
        "dim": stats.saves.get("int", 0) <= DIM,
        "clever": stats.saves.get("int", 0) >= CLEVER,
        "falls_prone": stats.rank is not None,
        "full_hp": full_hp,
        "first_hp": min(full_hp, stats.current_hp or full_hp),
        "first_temp_hp": stats.temp_hp,
        "full_strength": _strength(stats),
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


def _kind(it: ground.Body) -> int:
    return it.rank * 10 + it.width


def _legs(builder: RecordBuilder) -> dict[str, Any]:
    stats, speed, flees = builder.stats, builder.stats.speed, builder.stats.flees_when or ""
    away = {"name": "the wait to arrive", "grants": "banished", "rounds": stats.arrives - 1}
    return {
        "back": keeps_away(stats),
        "adapts": keeps_away(stats) and not stats.rank,
        "width": ground.WIDTHS[stats.size],
        "body": _kind(body(stats)),
        "walk": speed.ground // SQUARE,
        "fly": speed.fly // SQUARE,
        "own_flags": conditions.FLIES * bool(speed.fly) | conditions.HOVERS * speed.hover,
        "charge": stats.charge // SQUARE,
        "late": builder.effect(effects.Effect.parse(away), "") if away["rounds"] else None,
        "flees_at": to_chance(flees) if flees.endswith("%") else 0.0,
        "flees_if_half_down": flees == HALF_DOWN,
    }


def _thresholds(builder: RecordBuilder) -> dict[str, Any]:
    heads, hurt = builder.stats.heads, builder.stats.when_hurt
    stoppers = {"stopped_by": kinds(heads.stopped_by)} if heads else {}
    return stoppers | {
        "full_heads": heads.count if heads else 0,
        "head_heals": heads.heals if heads else 0,
        "head_heals_each": heads.heals_each if heads else 0,
        "hurt_by": kinds(hurt.by if hurt else ()) or 2 * r.UNTYPED - 1,
        "hurt_at": heads.lost_at if heads else hurt.at_least if hurt else 0,
        "hurt_if_bloodied": bool(hurt and hurt.bloodied),
        "when_hurt": [builder.effect(effect, hurt.name) for effect in hurt.effects] if hurt else [],
    }


def _creature(builder: RecordBuilder, edition: int) -> Creature:
    for stats in builder.stats.forms:
        inner = RecordBuilder(_as_a_form(stats), builder.keys)
        inner.quivers = None
        form = builder.forms[slug(stats.name)] = _creature(inner, edition)
        form.name, form.challenge = stats.name, challenge(stats.challenge or "0")
        for trait in form.traits:
            form.own_flags |= trait.flags
        builder.effects += inner.effects
    fixed = _body(builder.stats, edition) | _legs(builder) | _thresholds(builder)
    return Creature(**_NOWHERE, **fixed, **_hands(builder, edition), **_abilities(builder, edition))


def _as_a_form(stats: StatBlock) -> StatBlock:
    """Whoever takes it keeps their own slots and uses, so it has nothing that runs out."""
    free = {
        kind: tuple(it for it in getattr(stats, kind) if it.is_free and not it.during)
        for kind in ("actions", "reactions", "smites")
    }
    free["actions"] = tuple(it for it in free["actions"] if not it.shares)
    return stats.model_copy(update=free)


def _line(lineup: Lineup, side: int, starts: list[ground.Start]) -> Line:
    rule, temper = lineup.targeting[SIDES[side]], lineup.temper if side else "ordinary"
    return Line(
        targeting={"kind": r.HEALTHIEST, "ruthless": r.BEST}.get(temper, TARGETING.index(rule)),
        sensible=rule == SENSIBLE,
        shuffled=lineup.in_any_order(side),
        ruthless=temper == "ruthless",
        thrifty=not side,
        starts=[n for it in starts for n in (_kind(it.body), it.x, it.y)],
        lands=temper == "kind",
        spreads=not side and lineup.spacing != "bunched" and _has_blasts(lineup.monsters),
    )


def _has_blasts(side: Sequence[StatBlock]) -> bool:
    return any(it.shape and it.damage.highest for stats in side for it in stats.every_attack)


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


class CreatureCache:
    """A creature made from each stat block. Fights that share this make and pack it once."""

    def __init__(self) -> None:
        self.keys: dict[object, int] = {}
        common = RecordBuilder(StatBlock(hp=1), self.keys)
        self.prone, self.dodge = common.effect(_PRONE, ""), common.effect(_DODGE, "")
        self.fall = common.strike(_FALL)
        self._built: dict[tuple[tuple[int, ...], int, int], tuple[RecordBuilder, Creature]] = {}
        self._originals: dict[int, memory.Original] = {}
        """By the id of a field that every copy shares."""

    def get(self, member: Member, lineup: Lineup) -> tuple[RecordBuilder, Creature]:
        """Its builder, and a creature to copy. Stat blocks that differ only in count share them."""
        edition = lineup.edition_of(member.stats)
        alike = (id(value) for name, value in vars(member.stats).items() if name != "count")
        key = tuple(alike), member.side, edition
        if key not in self._built:
            builder = RecordBuilder(member.stats, self.keys)
            creature = _creature(builder, edition)
            self._built[key] = builder, creature
            self._originals[id(creature.backup)] = memory.Original.of(creature)
        return self._built[key]

    def lingering(self, lineups: Sequence[Lineup]) -> list[r.Effect]:
        """Each effect that one of these fights could leave on a hero, once."""
        found: dict[int, r.Effect] = {}
        for lineup in lineups:
            for member in _with_reserves(lineup.members)[0]:
                found |= {it.key: it for it in self.get(member, lineup)[0].effects if it.lingers}
        return list(found.values())

    def tidy(self, monsters: int) -> None:
        """Keep every hero, but only the latest monsters."""
        for key in [key for key in self._built if key[1]][:-monsters]:
            del self._originals[id(self._built.pop(key)[1].backup)]

    def packed(self, fight: Fight) -> memory.Packed:
        originals = {id(me): self._originals[id(me.backup)] for me in fight.creatures}
        return memory.pack(fight, originals)


def build(
    lineup: Lineup,
    roller: Roller | None = None,
    cached: CreatureCache | None = None,
    lingering: Sequence[r.Effect] = (),
) -> Fight:
    """Ready to be played as it is, or packed."""
    fight = set_out(lineup, cached or CreatureCache(), lingering)
    unpack(fight, roller or Roller())
    return fight


def unpack(fight: Fight, roller: Roller) -> None:
    """Make a fight that was only set out ready to be played as it is."""
    fight.roller, fight.version = roller, next(_VERSIONS)
    fight.route.squares = r.Spare(r.Square() for _ in fight.route.squares)
    for me in fight.creatures:
        me.active = r.Spare(Active(effect=fight.prone, source=me, mark=me) for _ in me.active)
    fights.reset(fight)


def set_out(lineup: Lineup, cached: CreatureCache, lingering: Sequence[r.Effect] = ()) -> Fight:
    """Ready only to be packed, which is quicker. `lingering` is all that its day could leave."""
    members, masters = _with_reserves(lineup.members)
    layout = lineup.layout
    lines = [_line(lineup, side, starts) for side, starts in enumerate(layout.starts)]
    fight = Fight(
        roller=_NO_ROLLER,
        party=lines[0],
        monsters=lines[1],
        prone=cached.prone,
        dodge=cached.dodge,
        fall=cached.fall,
        length=layout.length,
        width=layout.width,
        ceiling=lineup.ceiling // SQUARE if lineup.ceiling else ground.SKY,
        route=r.Route(squares=r.Spare([r.Square()] * MAX_STEPS)),
        aim=r.Aim(),
        trial_aim=r.Aim(),
        middle=r.Aim(),
        rolls_initiative=lineup.order == "rolled",
        piles=[Pile() for _ in range(len(fields.DAMAGE_TYPES) + 1)],
    )
    builders, listed, groups = [], list[Creature](), lineup.groups
    leaders, slow = {group[0] for group in groups}, {groups[n][0] for n in lineup.slow_groups}
    for index, member in enumerate(members):
        if not index or member.stats is not members[index - 1].stats:
            builder, original = cached.get(member, lineup)
        me = copy(original)
        builders.append(builder)
        if lineup.ceiling:
            me.actions = [it for it in me.actions if it.headroom <= fight.ceiling]
        me.name, me.index = member.name, index
        me.fight, me.line, me.foes = fight, lines[member.side], lines[1 - member.side]
        me.slow = (index in slow and not member.stats.never_surprised) or (
            not me.modern and member.stats.exhaustion > 0
        )
        me.follows = index not in leaders
        me.counted = index not in masters and not lineup.is_ally(member)
        if index in masters:
            me.master = listed[masters[index]]
        else:
            caught = lineup.side_that_waits == member.side
            me.starts_surprised = caught and not member.stats.never_surprised
            me.makes_death_saves = lineup.makes_death_saves(member)
        listed.append(me)
    _enlist(fight, listed, members, builders)
    for me, member in zip(listed, members, strict=True):
        if member.stats.flees_when == LEADER_DROPS:
            present = (it for it in me.line.members if it.master is None)
            me.leader = max(present, key=lambda it: (members[it.index].stats.xp or 0, it.full_hp))
    fight.order = [listed[index] for group in groups for index in group]
    for index, place in reversed(masters.items()):
        fight.order.insert(fight.order.index(listed[place]) + 1, listed[index])
    fight.lairs = [me for me in fight.creatures if me.lair_actions]
    fight.talliers = [me for me in fight.creatures if me.hurt_at]
    fight.legends = [me for me in fight.creatures if me.legendary or me.legendary_actions]
    _make_room(fight, [builders[me.index] for me in fight.creatures], lingering)
    _drop_idle_wards(fight, builders)
    _drop_idle_truesight(fight, builders)
    for line in lines:
        foes = line.members[0].foes.members
        finishes = line.ruthless or any(foe.regeneration for foe in foes)
        line.in_order = line.targeting == r.LIST_ORDER and not finishes
    return fight


def _drop_idle_wards(fight: Fight, builders: list[RecordBuilder]) -> None:
    """A hero spends no slot beforehand against what these foes cannot do."""
    dealt = inflicted = 0
    for foe in fight.monsters.members:
        dealt |= builders[foe.index].kinds | builders[foe.index].kinds << r.NONMAGICAL
        inflicted |= builders[foe.index].reach.conditions

    def is_idle(it: r.Effect) -> bool:
        harms, conditions = it.resistances, it.condition_immunities | it.save_advantage
        is_ward = harms or it.condition_immunities
        return bool(is_ward) and not (harms & dealt or conditions & inflicted)

    for me in fight.party.members:
        if idle := [it for it in me.precast if it.slot and all(map(is_idle, it.effects))]:
            me.precast = [it for it in me.precast if it not in idle]


def _drop_idle_truesight(fight: Fight, builders: list[RecordBuilder]) -> None:
    """Nobody spends a slot on it against foes who are always in plain sight."""
    for me in fight.creatures:
        seers = [it for it in me.precast if it.slot and it.effects[0].flags == conditions.TRUESIGHT]
        guises = (it.flags for foe in me.foes.members for it in builders[foe.index].effects)
        if seers and not any(it & (conditions.INVISIBLE | conditions.BLURRED) for it in guises):
            me.precast = [it for it in me.precast if it not in seers]


def _enlist(
    fight: Fight, listed: list[Creature], members: list[Member], builders: list[RecordBuilder]
) -> None:
    """Where list order means nothing, go by name: however it is typed, it has the same dice."""

    def rank(me: Creature) -> tuple[bool, int, str]:
        name = me.name if me.master else members[me.index].stats.name
        return me.master is not None, members[me.index].side, name * me.line.shuffled

    twins: dict[int, int] = {}
    for at, me in enumerate(sorted(listed, key=rank)):
        me.twin, me.place = twins.setdefault(id(builders[me.index]), at), len(me.line.members)
        fight.creatures.append(me)
        me.line.members.append(me)


def _make_room(fight: Fight, builders: list[RecordBuilder], lingering: Sequence[r.Effect]) -> None:
    """Give each creature places for all that could happen to it, and note what cannot happen."""
    room = 2 + sum(builder.reach.places for builder in builders) + sum(map(places_for, lingering))
    room, has_forms = min(MAX_ACTIVE, room), any(builder.forms for builder in builders)
    for me, builder in zip(fight.creatures, builders, strict=True):
        me.left, me.kept = list(me.full), [0] * len(me.full)
        me.active = r.Spare([Active(effect=fight.prone, source=me, mark=me)] * room)
        me.shrugged_off = [0] * len(builders)
        if lingering and me.line is fight.party:
            own = {it.key: it for it in builder.effects if it.lingers}
            me.lingering = [own.get(it.key, it) for it in lingering]
        me.zone = r.Aim() if builder.reach.auras else None
        me.own_shape = r.Spare([copy(me)]) if has_forms else []
        me.line.provocations |= me.provocations
        for trait in (it for it in me.traits if it.allies):
            trait.shared_with = [
                it for it in me.line.members if trait.allies_named in slug(it.name)
            ]
            me.line.has_lenders = True
        me.line.has_helpers |= any(o.adds or o.trigger == r.ON_ALLY_HIT for o in me.reactions)
        me.foes.has_rescues |= builder.reach.rescues
        me.line.has_risers |= any(trait.flags & conditions.RISES for trait in me.traits)
        picks = me.line.targeting == r.SENSIBLE and (me.clever or me.line is fight.party)
        me.chooses = me.chooses or picks or me.line.targeting == r.BEST
