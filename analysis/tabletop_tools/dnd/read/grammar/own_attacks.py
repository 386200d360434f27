"""Abilities that are built on one of a monster's own attacks, as a swallow is on its bite."""

import re
from copy import deepcopy

from tabletop_tools.dnd.read.grammar import parts, strikes
from tabletop_tools.dnd.read.grammar.headings import Ability
from tabletop_tools.dnd.read.grammar.multiattack import Arsenal
from tabletop_tools.dnd.read.grammar.parts import SWEEPS
from tabletop_tools.dnd.read.grammar.strikes import Strike
from tabletop_tools.dnd.read.grammar.wording import SIZE

_ALL_NEAR = re.compile(
    r"@ makes (?:an?|1) ([\w ]+) attack against (?:each|every) creature [\w ]*within \d+ ft"
    r"(?: of (?:it|@|itself))?"
)
_ONE_ATTACK = re.compile(r"@ makes (?:an?|1) ([\w ]+) attack")
_IF_IT_HITS = re.compile("on a hit |if (?:the|this) attack hits ")
_SWALLOWS = re.compile(
    rf"@ makes (?:1|an?) ([\w ]+) attack against an? (?:{SIZE} or smaller )?\w+ "
    r"(?:that )?(?:(?:it|@) (?:is grappling|has grappled)|grappled by (?:it|@))"
)


def _swallowing(arsenal: Arsenal, it: Ability) -> Strike | None:
    """What it does to a foe that it holds, by one of its own attacks or with no roll."""
    opening, *rest = it.sentences
    found, size = _SWALLOWS.match(opening.plain), re.search(f"{SIZE} or smaller", opening.plain)
    bite = arsenal.free.get((found and arsenal.named(found[1])) or "")
    attack = {k: v for k, v in (bite or {}).items() if k not in {"name", "effects", "when"}}
    aim = {"when": "target held"} | ({"max_size": size[1]} if size else {})
    strike = None
    if bite and _SWALLOWS.fullmatch(opening.plain) and 0 < len(rest) <= strikes.MAX_SENTENCES:
        rest[0] = rest[0]._replace(plain=rest[0].plain.removeprefix("if the attack hits "))
        strike = strikes.finish(it.name, attack, aim, rest)
    if (strike and not strike.unread) or re.search(r"to hit|\bdc\b", opening.plain):
        return strike
    effect = parts.engulfing(" | ".join(s.plain for s in it.sentences[: strikes.MAX_SENTENCES]))
    whole = effect and not found and strikes.read(it.name, it.sentences)
    if (
        not effect
        or (not bite and _ONE_ATTACK.match(opening.plain))
        or (whole and not whole.unread)
    ):
        return strike
    attack = attack or strikes.SURE | {"range": "melee"}
    return Strike({"name": it.name} | attack | aim | {"effects": [effect]}, unread=it.sentences)


def _sweeping(arsenal: Arsenal, it: Ability) -> Strike | None:
    """One of its own attacks, against everyone who is near."""
    found = _ALL_NEAR.fullmatch(it.sentences[0].plain)
    if not (found and (name := arsenal.named(found[1]))):
        return None
    attack = arsenal.free[name] | {"name": it.name}
    attack |= {key: SWEEPS[key] for key in ("count", "when")}
    return Strike(attack, SWEEPS, unread=it.sentences[1:])


def _empowered(arsenal: Arsenal, it: Ability) -> Strike | None:
    """One of its own attacks, which does more on a hit."""
    opening, *rest = it.sentences
    found = _ONE_ATTACK.fullmatch(opening.plain)
    hit = 0 < len(rest) <= strikes.MAX_SENTENCES and _IF_IT_HITS.match(rest[0].plain)
    if not (found and hit and (name := arsenal.named(found[1]))):
        return None
    own = deepcopy(arsenal.free[name]) | {"name": it.name}
    riders, rest[0] = own.pop("effects", []), rest[0]._replace(plain=rest[0].plain[hit.end() :])
    strike = strikes.finish(it.name, own, {}, rest)
    strike.attack["effects"] = [*strike.attack.get("effects", []), *riders]
    return strike


def read(arsenal: Arsenal, it: Ability) -> Strike | None:
    return _swallowing(arsenal, it) or _sweeping(arsenal, it) or _empowered(arsenal, it)
