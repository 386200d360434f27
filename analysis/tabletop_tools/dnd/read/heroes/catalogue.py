"""Feats and items, by whatever name a character sheet gives them."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from tabletop_odds.inputs.errors import InputError, brief, guess, located, slug
from tabletop_odds.inputs.fields import to_list, to_whole
from tabletop_odds.inputs.words import NUMBERS
from tabletop_tools.dnd.model.fields import Json
from tabletop_tools.dnd.read.heroes import classes, gear
from tabletop_tools.dnd.read.heroes.features import Source
from tabletop_tools.dnd.read.heroes.formulas import chosen, filled

_PLUS = re.compile(r"\+ ?(\d+)")
_COUNT = re.compile(r"(?i)^(\d+) ?[x×]? |\b[x×] ?(\d+)\)?$|\((\d+)\)$")
_NUMBER = re.compile(rf"(?i)^(?:{'|'.join(NUMBERS)})(?= )")
_SPELLINGS = {"armor": "armour", "defense": "defence"}
_FILLERS = {"of", "the", "a", "an", "feat", "fighting-style", "style", ""}
MAX_COUNT = 50
SWORD = "longsword"


def book(what: str) -> Json:
    """Each `feat`, or each `item`, by name."""
    entries: Json = classes.ours(classes.DATA / f"{what}s.yaml")
    return entries


def _words(text: str) -> list[str]:
    found = (_SPELLINGS.get(word, word) for word in slug(text).split("-") if word not in _FILLERS)
    return [re.sub("(?<!s)s$", "", word) for word in found]


def _longest_in(text: str, names: Any) -> str:
    """The name with the most words, of those that have all of them in the text.

    A kind of weapon may stand for the word, as in `vicious longsword`.
    """
    fitting = (it for it in names if set(_words(it.removesuffix(" Weapon"))) <= set(_words(text)))
    return str(max(fitting, key=lambda it: len(_words(it)), default=""))


def is_a_feat(text: str) -> bool:
    """Or nearly, if it is nothing else."""
    found = _longest_in(text, [*book("item"), *book("feat")])
    return found in book("feat") or (not is_known(text) and bool(guess(text, book("feat"))))


def is_known(text: str, or_nearly: bool = False) -> bool:
    every = [*book("item"), *book("feat")]
    plain = gear.named(_PLUS.sub("", text).strip(), 2024)[0]
    return bool(plain or _longest_in(text, every) or (or_nearly and guess(text, every)))


def _unknown(text: str, what: str) -> InputError:
    other = "item" if what == "feat" else "feat"
    words = _PLUS.sub("", _COUNT.sub("", text)).strip()
    advice = guess(words, book(what)) or guess(re.sub(r"\(.*", "", words), book(what))
    if gear.is_of_metal(words):
        advice = f"Give a weapon of that metal as `weapon: {words}`."
    if not advice and (near := guess(words, book(other))):
        advice = f"{near} That is under {other}s."
    return InputError(
        f"unknown {what} {brief(text)}. "
        + (
            advice
            or "`tabletop-odds hero` lists our feats and items. Leave it out, or give a file."
        )
    )


class Entry(NamedTuple):
    """A feat or an item, as it was asked for. `fields` has its name, and any choice in `table`."""

    fields: Json
    many: int = 1

    def source(self, level: int, edition: int, names: Json) -> Source:
        fields = chosen(self.fields, level, edition) or {"name": self.fields["name"]}
        table = names | fields.get("table", {}) | {"count": self.many}
        with located(str(fields["name"])):
            for name in fields.keys() & {"raises", "sets", "casts_with", "enchants"}:
                fields[name] = filled(fields[name], table)
            return Source.parse(fields | {"table": table})


def _choice(name: str, options: Any, rest: list[str]) -> tuple[str, str]:
    """The option that these words name, and what it stands for."""
    meanings = options if isinstance(options, Mapping) else {it: it for it in options}
    for option, meaning in meanings.items():
        if _words(option) == rest or rest == _words(meaning):
            return option, meaning
    raise InputError(
        f"{name} needs one of {', '.join(meanings)}, as in {name} ({next(iter(meanings))})."
    )


def _named(text: str, what: str, edition: int) -> Entry:
    text = _NUMBER.sub(lambda it: str(NUMBERS.index(it[0].lower()) + 1), text)
    count, plus = _COUNT.search(text), _PLUS.search(text)
    words = _COUNT.sub(" ", _PLUS.sub(" ", text)).strip()
    name = _longest_in(words, book(what))
    rest = [word for word in _words(words) if word not in _words(name)]
    kind, gear_name = gear.named(" ".join(rest), edition) if what == "item" else ("", "")
    name = name or kind.title()
    if not name:
        raise _unknown(text, what)
    fields = dict(book(what)[name])
    table, suits = (
        dict(fields.get("table", {})),
        fields.pop("made_as", "weapon" * ("enchants" in fields)),
    )
    if options := fields.pop("choose", None):
        option, table["choice"] = _choice(name, options, rest)
        name += f" ({option})"
    elif rest and kind and kind == suits:
        fields |= {"wields": [gear_name]} if kind == "weapon" else {"armour": gear_name}
        name = gear_name if name == kind.title() else f"{name.removesuffix(' Weapon')} {gear_name}"
    elif rest or (plus and "plus" not in table):
        raise _unknown(text, what)
    if plus:
        with located(f"the bonus of {brief(text)}"):
            table["plus"], name = to_whole(plus[1], 1, 3), f"{name} +{plus[1]}"
    elif name.lower() == gear_name:
        fields.pop("enchants", None)
    many = to_whole(next(filter(None, count.groups())), 1, MAX_COUNT) if count else 1
    return Entry(fields | {"name": name, "table": table}, many)


def magic_weapon(text: str, edition: int) -> str | None:
    """The kind of weapon, if the words name one of the items that do more than add a bonus."""
    with suppress(InputError):
        fields = _named(text, "item", edition).fields
        if "weapon" in fields and "enchants" in fields:
            return str(next(iter(to_list(fields.get("wields"))), SWORD))
    return None


def entries(given: object, what: str, edition: int) -> list[Entry]:
    """From names, files, or fields written in place. Two of one name are counted together."""
    found: dict[str, Entry] = {}
    for it in to_list(given):
        is_own = isinstance(it, Mapping) or classes.is_yaml(it)
        entry = Entry(classes.own(it, what)) if is_own else _named(str(it)[:200], what, edition)
        before = found.get(name := slug(str(entry.fields["name"])))
        found[name] = entry._replace(many=entry.many + (before.many if before else 0))
    return list(found.values())
