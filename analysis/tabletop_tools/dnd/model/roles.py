"""Who on a side is a hero, and who would hang back."""

from collections.abc import Iterable, Sequence

from tabletop_tools.dnd.model.actions import Attack
from tabletop_tools.dnd.model.combatants import StatBlock, one_by_one

NEARLY = 0.75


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


def shoots_or_casts(block: StatBlock) -> bool:
    """Whether it does most from afar, or is a caster who loses little by keeping its distance."""
    spells = [it for it in block.actions if it.spell is not None]
    ready = [it.attacks for it in spells if it.uses is None and not it.recharge]
    afar = max(_damage(block, attacks, False) for attacks in (block.attacks, *ready))
    close = max(_damage(block, attacks, True) for attacks in (block.attacks, block.backup))
    return afar > close or (bool(spells) and _damage(block, block.backup, False) > NEARLY * close)


def hanging_back(side: Sequence[StatBlock]) -> list[StatBlock]:
    """Those with no `rank` who shoot or cast, if there is anyone to stand behind."""
    if len(side) == 1:
        return []
    found = [it for it in side if not it.rank and shoots_or_casts(it)]
    return found if len(found) + sum(it.rank == "back" for it in side) < len(side) else []
