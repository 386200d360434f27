"""The fights that a game master could stage from some monsters, in shapes that make sense."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, permutations, product
from typing import Any, NamedTuple

from tabletop_odds.inputs import paths
from tabletop_odds.inputs.files import read_yaml
from tabletop_tools.dnd.model.combatants import StatBlock
from tabletop_tools.dnd.read import bestiary, rosters

SOLO, PAIR, GROUP, LEADER, HORDE = SHAPES = ("solo", "pair", "group", "leader and minions", "horde")
COUNTS = {SOLO: [1], PAIR: [2], GROUP: range(3, 6), HORDE: range(6, 21)}
MINIONS = range(2, 11)
OUTRANKS = 2
"""A leader is worth more than this many of its minions. Two who are closer make a pair."""


class Kind(NamedTuple):
    """A monster of the bestiary by its `key`, or one of the user's `own`."""

    name: str
    type: str
    challenge: str | None
    price: float
    most: int
    key: str = ""
    own: StatBlock | None = None

    def group(self, count: int, edition: int) -> StatBlock:
        if self.own:
            return self.own.model_copy(update={"count": count})
        return rosters.group(self.key, count, edition)


Fight = tuple[tuple[int, int], ...]
"""Places in a list of kinds, and how many of each."""


def _most(fields: Mapping[str, Any]) -> int:
    """Legends come alone, and grown dragons and gargantuan things at most in pairs."""
    if fields.get("legendary_actions") or fields.get("legendary"):
        return 1
    too_big = ["large", "huge", "gargantuan"] if fields.get("type") == "dragon" else ["gargantuan"]
    return 2 if fields.get("size") in too_big else max(COUNTS[HORDE])


def _kind(fields: Mapping[str, Any], price: float) -> Kind:
    kind = fields.get("type", "humanoid").replace("elf", "humanoid")
    return Kind(fields["name"], kind, fields.get("challenge"), price, _most(fields))


@cache
def in_the_bestiary(edition: int) -> dict[str, Kind]:
    records = {key: bestiary.record(key, edition) for key in bestiary.fighters(edition)}
    return {key: _kind(it, it["xp"])._replace(key=key) for key, it in records.items() if it["xp"]}


def of_your_own(monster: StatBlock, edition: int) -> Kind:
    """Its price only tells a search where to start, so a rough one will do."""
    key = bestiary.find(monster.name, edition) or ""
    one = monster.model_copy(update={"count": 1})
    if key in in_the_bestiary(edition) and one == rosters.group(key, 1, edition):
        return in_the_bestiary(edition)[key]
    blows = sum(it.count * (it.damage.lowest + it.damage.highest) / 2 for it in monster.attacks)
    fields = {"name": monster.name} | monster.plain()
    return _kind(fields, monster.xp or monster.hp * max(2, blows) / 2)._replace(own=one)


@cache
def _file() -> Any:
    return read_yaml(paths.GAMES / "dnd" / "company.yaml")


def _keys(names: Sequence[str], edition: int) -> set[str]:
    return {key for name in names if (key := bestiary.find(name, edition))}


@cache
def _shy(edition: int) -> set[str]:
    return _keys([name for names in _file()["only if asked"].values() for name in names], edition)


@cache
def everyday(edition: int) -> set[str]:
    """The monsters that we play whole, and that a party might well meet as foes on dry land."""
    whole = {
        it for it in in_the_bestiary(edition) if not bestiary.record(it, edition).get("left_out")
    }
    return whole - _shy(edition)


def _bands(kinds: Sequence[Kind], edition: int) -> Iterator[tuple[list[int], list[int]]]:
    """Each band's members, and its followers."""
    for band in _file()["bands"].values():
        leaders, followers = (_keys(band.get(it, []), edition) for it in ("leaders", "followers"))
        members = [n for n, kind in enumerate(kinds) if kind.key in leaders | followers]
        yield members, [n for n in members if kinds[n].key in followers]


def fights(kinds: Sequence[Kind], edition: int, all_mix: bool) -> dict[str, list[Fight]]:
    """Every fight of each shape."""
    everyone = range(len(kinds))
    mixes, crowds = set(permutations(everyone, 2)), set(everyone)
    if not all_mix:
        bands = list(_bands(kinds, edition))
        mixes = {pair for band in bands for pair in product(*band) if pair[0] != pair[1]}
        crowds = {n for _, followers in bands for n in followers}
    found: dict[str, list[Fight]] = {shape: [] for shape in SHAPES}
    for (shape, counts), n in product(COUNTS.items(), everyone):
        if shape != HORDE or n in crowds:
            found[shape] += [((n, count),) for count in counts if count <= kinds[n].most]
    for first, second in sorted(mixes):
        ratio = kinds[first].price / kinds[second].price
        if ratio > OUTRANKS:
            counts = [count for count in MINIONS if count <= kinds[second].most]
            found[LEADER] += [((first, 1), (second, count)) for count in counts]
        elif ratio > 1 or (ratio == 1 and first < second):
            found[PAIR].append(((first, 1), (second, 1)))
    return found


@cache
def numbers_met(edition: int) -> dict[str, set[int]]:
    """For each likely foe, how many of it alone a game master might stage."""
    kinds = [it for key, it in in_the_bestiary(edition).items() if key not in _shy(edition)]
    found: dict[str, set[int]] = {it.key: set() for it in kinds}
    for (n, count), *others in chain(*fights(kinds, edition, all_mix=False).values()):
        found[kinds[n].key] |= set() if others else {count}
    return found


def to_paste(kinds: Sequence[Kind], fight: Fight, edition: int) -> str:
    """A side as `dnd_encounter` takes it. Your own monsters are written out in full."""
    items: list[object] = []
    for n, count in fight:
        kind = kinds[n]
        short = kind.name.split(",")[0]
        name = short if bestiary.find(short, edition) == kind.key else kind.key
        items.append(
            kind.group(count, edition).plain() if kind.own else f"{count} × " * (count > 1) + name
        )
    if any(kinds[n].own for n, _ in fight):
        return json.dumps(items, ensure_ascii=False)
    return ", ".join(map(str, items))
