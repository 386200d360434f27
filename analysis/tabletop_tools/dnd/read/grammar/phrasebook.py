"""The wordings that we understand, from data/games/dnd/wordings, and the fields that they mean."""

import re
from functools import cache
from typing import Any, NamedTuple

import yaml

from tabletop_odds.inputs import paths
from tabletop_tools.dnd.model.effects import TIMINGS
from tabletop_tools.dnd.model.fields import Json
from tabletop_tools.dnd.read.grammar import wording
from tabletop_tools.dnd.read.grammar.wording import CONDITION, CREATURE, KIND, named

_LISTS = {
    **dict.fromkeys(["conditions", "condition_immunities", "save_advantage"], CONDITION),
    **dict.fromkeys(["only", "never"], CREATURE),
    **dict.fromkeys(["immunities", "resistances", "absorbs", "by", "stopped_by"], KIND),
    "regeneration_stopped_by": KIND,
}
"""These fields take each such word of what was matched."""


@cache
def _file(name: str) -> Any:
    return yaml.load(
        (paths.GAMES / "dnd" / "wordings" / f"{name}.yaml").read_bytes(), yaml.CSafeLoader
    )


def _expanded(text: str) -> str:
    known = _file("parts")
    parts = known["parts"] | {"CIRCUMSTANCE": f"({'|'.join(known['circumstances'].values())})"}
    return re.sub("<([A-Z_]+)>", lambda m: _expanded(parts.get(m[1]) or vars(wording)[m[1]]), text)


def _value(field: str, text: str) -> object:
    if field in _LISTS:
        return named(_LISTS[field], text)
    if field in {"when", "advantage_when"}:
        known = _file("parts")["circumstances"]
        return next(name for name in known if re.fullmatch(_expanded(known[name]), text))
    if field in {"save", "save_disadvantage"}:
        return text[:3]
    if field in {"friendly_fire", "while_able"}:
        return True
    if field == "timing" and text not in TIMINGS:
        return wording.timing(text)
    if field == "area":
        return re.sub("x5? ", " ", text)
    return int(text) if field != "damage" and re.fullmatch(r"[-+]?\d+", text) else text


def _filled(template: Any, found: re.Match[str], field: str) -> Any:
    """None, or empty, if it comes to nothing."""
    if isinstance(template, dict):
        if "if" in template and not found.expand(template["if"]):
            return None
        fields = {name: _filled(it, found, name) for name, it in template.items() if name != "if"}
        return {name: it for name, it in fields.items() if it not in (None, [], {})}
    if isinstance(template, list):
        return [it for item in template if (it := _filled(item, found, field))]
    if isinstance(template, str) and "\\" in template:
        return _value(field, text) if (text := found.expand(template)) else None
    return template


class Phrase(NamedTuple):
    pattern: re.Pattern[str]
    template: Json

    def means(self, found: re.Match[str]) -> Json:
        return dict(_filled(self.template, found, ""))


@cache
def phrases(name: str, followed_by: str = "") -> list[Phrase]:
    """Those of one file, in order."""
    return [
        Phrase(re.compile(f"(?:{_expanded(it['text'])}){followed_by}"), it["means"])
        for section in _file(name).values()
        for it in section
    ]


def merge(fields: Json, more: Json) -> None:
    """Lists and mappings are added to, and anything else is replaced."""
    for name, value in more.items():
        old = fields.get(name)
        if isinstance(old, list | dict):
            value = [*old, *value] if isinstance(old, list) else old | value
        fields[name] = value
