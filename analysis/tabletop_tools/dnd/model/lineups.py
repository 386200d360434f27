"""A fight before it starts: who is in it, who acts when, and whom they aim at."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, NamedTuple, Self

from pydantic import BeforeValidator, model_validator

from tabletop_odds.inputs.errors import InputError, by_meaning, lookup, slug, warn
from tabletop_odds.inputs.fields import Seed, choice, structured, to_list
from tabletop_odds.inputs.models import Model
from tabletop_tools.dnd.model import ground, plain
from tabletop_tools.dnd.model.actions import Attack
from tabletop_tools.dnd.model.combatants import StatBlock, one_by_one
from tabletop_tools.dnd.model.distances import SQUARE
from tabletop_tools.dnd.model.fields import MAX_COMBATANTS, Edition
from tabletop_tools.dnd.model.ground import DISTANCE, Body, Ceiling, Distance, Room, Spacing

NEARLY = 0.75
THROWN = 6
"""In squares. With no more range than a javelin's, nobody can keep out of a foe's way."""


def is_ally(block: StatBlock, party: Sequence[StatBlock]) -> bool:
    """Unless it says, a monster is an ally if the party has heroes of a class."""
    if block.ally is not None:
        return block.ally
    return block.from_bestiary and any(it.about and not it.ally for it in party)


def heroes(party: Sequence[StatBlock]) -> list[StatBlock]:
    """One by one, without their allies."""
    return one_by_one(it for it in party if not is_ally(it, party))


def _damage(block: StatBlock, attacks: Iterable[Attack], in_melee: bool) -> float:
    """Roughly, to one foe, from the attacks at that range."""
    return sum(
        attack.count * (part.damage.lowest + part.damage.highest) / 2
        for attack in attacks
        if (block.range_of(attack) == "melee") == in_melee
        for part in (attack, *attack.extra)
    )


def keeps_away(block: StatBlock) -> bool:
    """With no `rank`: if it does most from afar, or loses little by it and can cast or slip off.

    A spell that hurts only those around it is no reason to, and an aura is a reason not to.
    """
    if block.rank:
        return block.rank == "back"
    spells = [it for it in block.actions if it.spell is not None]
    if any(it.aura and not it.aura.harmless for spell in spells for it in spell.effects):
        return False
    ready = [it.attacks for it in spells if it.uses is None and not it.recharge]
    ready = [it for it in ready if all(block.squares_of(attack) != [1] for attack in it)]
    afar = max(_damage(block, attacks, False) for attacks in (block.attacks, *ready))
    close = max(_damage(block, attacks, True) for attacks in (block.attacks, block.backup))
    slips = block.flies or any(it.bonus and it.disengages for it in block.actions)
    has_a_bow = any(all(far > THROWN for far in block.squares_of(it)) for it in block.backup)
    reach = min((it.reach or SQUARE for it in block.attacks), default=SQUARE)
    dives_safely = block.flies and reach > SQUARE
    suited = not dives_safely and (bool(spells) or (slips and has_a_bow))
    return afar > close or (suited and _damage(block, block.backup, False) > NEARLY * close)


def body(block: StatBlock) -> Body:
    return Body(2 if block.arrives > 1 else int(keeps_away(block)), ground.WIDTHS[block.size])


THE_MAP = "distances on the map"
SIDES = ("party", "monsters")
ALLIES = "allies"
SENSIBLE, LIST_ORDER = "sensible", "list order"
TARGETING = (SENSIBLE, LIST_ORDER, "weakest", "most dangerous", "random", "best")
TEMPERS = ("kind", "ordinary", "ruthless")


def _targeting(value: object) -> dict[str, str]:
    def rule(name: object) -> str:
        short = {"list": LIST_ORDER, "order": LIST_ORDER, "dangerous": "most dangerous"}
        return short.get(slug(str(name))) or lookup(name, TARGETING, "targeting")

    value = structured(value)
    given = value if isinstance(value, Mapping) else dict.fromkeys(SIDES, value)
    named = by_meaning(given.items(), lambda side: lookup(side, SIDES, "side"), "targeting")
    return {side: rule(named.get(side, SENSIBLE)) for side in SIDES}


def _order(value: object) -> str | tuple[str, ...]:
    names = tuple(map(str, to_list(value)))
    return "rolled" if [slug(name) for name in names] == ["rolled"] else names


Targeting = Annotated[dict[str, str], BeforeValidator(_targeting)]
Temper = Annotated[str, choice(*TEMPERS)]


class Member(NamedTuple):
    """One creature on the field. Side 0 is the party; `entry` counts the entries of both lists."""

    name: str
    side: int
    entry: int
    stats: StatBlock


class Lineup(Model):
    party: tuple[StatBlock, ...]
    monsters: tuple[StatBlock, ...]
    order: Annotated[str | tuple[str, ...], BeforeValidator(_order)] = "rolled"
    targeting: Targeting = _targeting(SENSIBLE)
    surprised: Annotated[str, choice("nobody", *SIDES)] = "nobody"
    method: Annotated[str, choice("auto", "exact", "simulate")] = "auto"
    seed: Seed = 1
    edition: Edition = 2014
    temper: Temper = "ordinary"
    spacing: Spacing = "ordinary"
    distance: Distance = DISTANCE
    room: Room = None
    ceiling: Ceiling = None

    def but(self, **changes: object) -> Self:
        return self.parse(dict(self) | changes)

    @property
    def members(self) -> list[Member]:
        """Everyone, party first and in list order. Those who share a name are numbered."""
        entries = [(0, c) for c in self.party] + [(1, c) for c in self.monsters]
        everyone = [(side, e, c) for e, (side, c) in enumerate(entries) for _ in range(c.count)]
        sharing = Counter(c.name for _, _, c in everyone)
        members: list[Member] = []
        numbers = dict.fromkeys(sharing, 0)
        for side, entry, stats in everyone:
            name = stats.name
            while sharing[stats.name] > 1 and name in sharing:
                numbers[stats.name] += 1
                name = f"{stats.name} {numbers[stats.name]}"
            members.append(Member(name, side, entry, stats))
        return members

    @property
    def sides(self) -> tuple[list[StatBlock], list[StatBlock]]:
        return one_by_one(self.party), one_by_one(self.monsters)

    @property
    def heroes(self) -> list[StatBlock]:
        return heroes(self.party)

    def is_ally(self, member: Member) -> bool:
        return member.side == 0 and is_ally(member.stats, self.party)

    @property
    def layout(self) -> ground.Layout:
        party, monsters = (
            tuple(each for it in side for each in [body(it)] * it.count)
            for side in (self.party, self.monsters)
        )
        return ground.lay_out(party, monsters, self.distance, self.room, self.spacing)

    @property
    def needs_a_map(self) -> bool:
        """Not if everyone can strike anyone, or if two on foot are at each other from the first."""
        everyone = one_by_one([*self.party, *self.monsters])
        if not (placed := [it for it in everyone if it.needs_a_map]):
            return False
        stride = (self.layout.distance - 1) * SQUARE
        late = any(it.speed.ground < stride or any(a.area for a in it.attacks) for it in placed)
        return late or len(everyone) > 2 or any(it.flies or keeps_away(it) for it in everyone)

    def in_any_order(self, side: int) -> bool:
        """Whether this side is a mixed one whose foes pay no heed to how it was listed."""
        mixed = len((self.party, self.monsters)[side]) > 1
        return mixed and self.targeting[SIDES[1 - side]] == SENSIBLE

    @property
    def groups(self) -> list[list[int]]:
        """The members who act together. With a fixed order, that is everyone, in that order."""
        members = self.members
        if self.order != "rolled":
            return [_resolve(self.order, members)]
        groups: dict[tuple[int, int], list[int]] = {}
        for index, member in enumerate(members):
            groups.setdefault(
                (member.entry, 0 if member.stats.shared_initiative else index), []
            ).append(index)
        return list(groups.values())

    @property
    def bonuses(self) -> list[int]:
        members = self.members
        return [members[group[0]].stats.initiative for group in self.groups]

    def edition_of(self, stats: StatBlock) -> int:
        return stats.edition or self.edition

    @property
    def side_that_waits(self) -> int | None:
        """The side that loses its first turns. In 2024, surprise only hurts its initiative.

        A monster is surprised by the rules of the table, whichever book it comes from.
        """
        if self.surprised not in SIDES:
            return None
        side = SIDES.index(self.surprised)
        editions = [
            self.edition if c.from_bestiary else self.edition_of(c) for c in self.sides[side]
        ]
        return side if 2014 in editions else None

    @property
    def slow_groups(self) -> list[int]:
        """The groups that roll initiative with disadvantage."""
        if (
            self.surprised not in SIDES
            or self.side_that_waits is not None
            or self.order != "rolled"
        ):
            return []
        members, side = self.members, SIDES.index(self.surprised)
        return [n for n, group in enumerate(self.groups) if members[group[0]].side == side]

    def makes_death_saves(self, member: Member) -> bool:
        """Unless told otherwise, the heroes do if the party has any healing."""
        if member.stats.death_saves is not None:
            return member.stats.death_saves
        is_hero = member.side == 0 and not self.is_ally(member)
        return is_hero and any(a.heal for c in self.party for a in c.actions)

    @property
    def obstacles(self) -> list[str]:
        """The features of this fight that only a simulation can hold."""
        mapped = self.method != "exact" and self.needs_a_map
        return self._tactics + self.specials + [THE_MAP] * mapped

    @property
    def _tactics(self) -> list[str]:
        """Sensible heroes take like monsters one at a time, which is as good as list order."""
        found = []
        for name, foes in zip(SIDES, self.sides[::-1], strict=True):
            rule = self.targeting[name]
            one_at_a_time = (name, rule) == ("party", SENSIBLE) and len(self.monsters) == 1
            if rule != LIST_ORDER and len(foes) > 1 and not one_at_a_time:
                found.append(f"{rule} targeting by the {name}")
        if self.temper != "ordinary" and len(self.sides[0]) > 1:
            found.append(f"{self.temper} monsters")
        allies = (it for it in self.party if is_ally(it, self.party))
        return found + [f"{it.name}'s place as an ally" for it in allies]

    @property
    def specials(self) -> list[str]:
        """The obstacles that come of abilities, and not of tactics or numbers."""
        found = []
        for side, foes in zip((self.party, self.monsters), self.sides[::-1], strict=True):
            cantrips = any(attack.spell == 0 for foe in foes for attack in foe.attacks)
            saves = any(map(plain.forces_saves, foes))
            for stats in side:
                found += [f"{stats.name}'s {it}" for it in plain.features(stats, len(foes), saves)]
                if stats.immune_to_spells is not None and cantrips:
                    found.append(f"{stats.name}'s immunity to spells")
        return found

    @model_validator(mode="after")
    def _everyone_has_a_place(self) -> Self:
        if (count := sum(c.count for c in (*self.party, *self.monsters))) > MAX_COMBATANTS:
            raise InputError(
                f"{count} combatants are over the limit of {MAX_COMBATANTS}. Lower a count."
            )
        if self.order != "rolled":
            _resolve(self.order, self.members)
        if not self.heroes:
            raise InputError("everyone in the party is an ally. Leave at least one as a hero.")
        for it in (it for it in self.monsters if it.ally):
            raise InputError(f"{it.name} is an ally, and so belongs in the party. Move it there.")
        for it in (it for it in self.heroes if it.flees_when):
            raise InputError(f"flees_when is for monsters and allies, and {it.name} is a hero.")
        if (years := {it.edition for it in (*self.party, *self.monsters)}).isdisjoint(
            {None, self.edition}
        ):
            warn(
                f"The rules are those of {self.edition}, but everyone in the fight is as written "
                f"for {years.pop()}. To build them afresh, give their classes and names."
            )
        if (start := self.layout.distance * SQUARE) < self.distance != DISTANCE:
            warn(f"A room of {self.room} feet has space only for a distance of {start} feet.")
        return self

    @model_validator(mode="after")
    def _exact_means_list_order(self) -> Self:
        if self.method == "exact" and SENSIBLE in self.targeting.values():
            before = self._tactics
            vars(self)["targeting"] = {
                side: LIST_ORDER if rule == SENSIBLE else rule
                for side, rule in self.targeting.items()
            }
            if before != self._tactics:
                warn(
                    "method: exact has each side attack its foes in list order, so the order in "
                    "which you list them matters. Use method: auto for sensible targets."
                )
        return self


def _resolve(names: str | tuple[str, ...], members: list[Member]) -> list[int]:
    """Members in the order named. A group's name, or a side's, stands for all its members."""
    meanings = {
        side: [i for i, m in enumerate(members) if m.side == n] for n, side in enumerate(SIDES)
    }
    for member in members:
        meanings[member.stats.name] = [
            i for i, m in enumerate(members) if m.stats.name == member.stats.name
        ]
    meanings |= {member.name: [index] for index, member in enumerate(members)}
    order = [
        i
        for name in names
        for i in meanings.get(name) or meanings[lookup(name, meanings, "name in order")]
    ]
    for index, member in enumerate(members):
        if order.count(index) != 1:
            raise InputError(
                f"order names {member.name!r} {order.count(index)} times. "
                "Name everyone once, or use order: rolled."
            )
    return order
