"""Fights that could never end, found before any work is spent on them."""

from tabletop_odds.inputs.errors import InputError
from tabletop_tools.dnd.exact.attacks import blow, hit_and_crit
from tabletop_tools.dnd.model.combatants import StatBlock
from tabletop_tools.dnd.model.lineups import Lineup

_HARMFUL = {"bonus_damage", "ongoing", "aura", "retaliation", "drains_strength", "kills", "drops"}


def check(lineup: Lineup) -> None:
    pairs = [pair for a in lineup.party for b in lineup.monsters for pair in ((a, b), (b, a))]
    for attacker, target in pairs:
        for attack in (a for it in (attacker, *attacker.reserves) for a in it.every_attack):
            if not attack.save:
                hit_and_crit(attack, target)  # complains of a missing AC
    if not any(can_hurt(*pair) for pair in pairs):
        raise InputError(
            "this fight cannot end: neither side can damage the other. "
            "Check their attacks and immunities."
        )
    if not lineup.obstacles:
        _check_for_stalemate(*lineup.sides)


def can_hurt(attacker: StatBlock, target: StatBlock) -> bool:
    blows = (blow(attack, target, attacker.once_per_turn) for attack in attacker.every_attack)
    if any(each.damage[1:].any() for each in blows) or attacker.smites:
        return True
    return any(
        e.changed() & _HARMFUL or "petrified" in e.conditions or "dominated" in e.grants
        for e in attacker.every_effect
    )


def _check_for_stalemate(party: list[StatBlock], monsters: list[StatBlock]) -> None:
    """Follow who may be at the front of each line, looking for a pair that nobody left can hurt."""
    known: dict[tuple[int, int], bool] = {}

    def threatened(target: StatBlock, attackers: list[StatBlock]) -> bool:
        for attacker in attackers:
            if (pair := (id(attacker), id(target))) not in known:
                known[pair] = can_hurt(attacker, target)
            if known[pair]:
                return True
        return False

    reachable = {(0, 0)}
    for i, hero in enumerate(party):
        for j, monster in enumerate(monsters):
            if (i, j) in reachable:
                ways = {(i + 1, j)} if threatened(hero, monsters[j:]) else set()
                ways |= {(i, j + 1)} if threatened(monster, party[i:]) else set()
                if not ways:
                    raise InputError(
                        f"this fight cannot end once {hero.name!r} faces {monster.name!r}: "
                        "nobody left can damage either. Change an attack, or a list's order."
                    )
                reachable |= ways
