"""Shorthand for a side, such as `bugbear, 4 goblins, hag.txt`."""

import os
import re
from collections.abc import Iterable, Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any

from tabletop_odds.inputs.errors import field_name
from tabletop_odds.inputs.words import NUMBERS
from tabletop_tools.dnd.model.combatants import StatBlock
from tabletop_tools.dnd.read import bestiary
from tabletop_tools.dnd.read.heroes import catalogue, classes, shorthand

_BEFORE = re.compile(
    rf"(?i)(\d+|an?(?= )|(?:{'|'.join(NUMBERS)})(?= ))(?: ?[x×*] | ?[:×*] ?| )(.+)"
)
_AFTER = re.compile(r"(?i)(.+?)(?: x ?(\d+)| ?[×*] ?(\d+)| ?\(x?(\d+)\)|: ?(\d+))")
_NAMED = re.compile(r"([^\d:(]+?) ?(?:: ?(.+)|\((.*\d.*)\)|(?<= )the (.*\d.*))")
_SUFFIX = re.compile(r"\.[A-Za-z]\w{0,7}$")


def unquoted(text: str) -> str:
    """A path, as a file manager copies it."""
    text = text.strip()
    quoted = len(text) > 2 and text[0] + text[-1] in {'""', "''", "“”", "\u2018\u2019"}
    return text[1:-1] if quoted else text


def is_file(text: str) -> bool:
    return os.path.isfile(os.path.expanduser(unquoted(text)))


def _named_hero(text: str) -> dict[str, Any] | None:
    """From `Thorin: fighter 5`, `Thorin (fighter 5)` or `Thorin the fighter 5`."""
    if not (found := _NAMED.fullmatch(text[:300])):
        return None
    name, build = found[1], found[2] or found[3] or found[4]
    is_other = _SUFFIX.search(build) or is_file(text) or bestiary.find(text, 2014)
    if is_other or classes.named_in(name) or not classes.named_in(build):
        return None
    return shorthand.hero(build) | {"name": name}


def _one(name: str) -> dict[str, Any]:
    """A druid is a monster, unless it has a level."""
    name = unquoted(name)
    if hero := _named_hero(name):
        return hero
    known = any(bestiary.find(name, edition) for edition in bestiary.EDITIONS)
    if shorthand.has_extras(name[:300]) and not is_file(name):
        return shorthand.hero(name)
    if _SUFFIX.search(name) or (is_file(name) and not known):
        return {"file": name}
    if known:
        return {"srd": name}
    found = shorthand.hero(name[:300])
    if "classes" in found or ("level" in found and classes.nearly(found["class"])):
        return found
    jobs = classes.named_in(name)
    return (
        found if len(jobs) > 1 or (name.isalpha() and classes.nearly(name, 0.85)) else {"srd": name}
    )


def entry(given: str | Path | Mapping[Any, Any]) -> Mapping[Any, Any]:
    """A name or a path, with any count, as fields. In YAML, `5: Bugbear` is a mapping."""
    if isinstance(given, Path):
        return {"file": given}
    if isinstance(given, Mapping):
        if len(given) == 1 and str(count := next(iter(given))).isdigit():
            return _one(str(given[count])) | {"count": count}
        return given
    text = " ".join(given.split())
    if is_file(given) or len(text) > 300 or text != unquoted(text):
        return _one(given)
    if (found := _BEFORE.fullmatch(text)) and not (found[1].isalpha() and _SUFFIX.search(text)):
        word = found[1].lower()
        count = NUMBERS.index(word) + 1 if word in NUMBERS else word if word.isdigit() else 1
        return _one(found[2]) | {"count": count}
    if (found := _AFTER.fullmatch(text)) and " with " not in text.lower():
        return _one(found[1]) | {"count": next(filter(None, found.groups()[1:]))}
    return _one(text)


def holds_a_file(given: object) -> bool:
    return isinstance(given, str | Mapping) and "file" in map(field_name, entry(given))


def _both_classes(parts: tuple[str, str]) -> bool:
    """`paladin 5 + warlock 2` is how players write one hero. `2 fighters 5 + cleric 5` is not."""
    first, second = map(classes.named_in, parts)
    plain = not any(_SUFFIX.search(it) or _BEFORE.fullmatch(it) for it in map(str.strip, parts))
    both = bool(first and second) and first != second and plain
    return both and any("level" in shorthand.hero(it.strip()) for it in parts)


def _goes_on(last: str, item: str, edition: int) -> bool:
    """Whether this is more of the last hero's feats and items, and nobody else."""
    if not shorthand.has_extras(last + ")" * (opened := last.count("(") > last.count(")"))):
        return False
    fields = entry(item)
    is_a_monster = "srd" not in fields or bestiary.find(fields["srd"], edition)
    is_a_feat = item.title() in catalogue.book("feat")  # The Tough is a monster too.
    return opened or (" with " in last.lower() and (is_a_feat or not is_a_monster))


def split(text: str, edition: int) -> list[str]:
    """The items of a side. A comma inside a name, as in `Dragon, Adult Red`, is left there."""

    def known(item: str) -> bool:
        return bool(bestiary.find(entry(item).get("srd", ""), edition))

    if is_file(text) or (unquoted(text) != text.strip() and not re.search("[\"']", unquoted(text))):
        return [text]
    items: list[str] = []
    for piece in re.findall(r'(?:"[^"]*"|[^,;\n])+', text):
        one_hero = any(map(_both_classes, pairwise(piece.split("+"))))
        between = r"(?:^| )(?:and|&) " if one_hero else r"(?:^| )(?:and|\+|&) "
        parts = [piece] if is_file(piece) else re.split(between, piece.strip())
        for item in filter(None, map(str.strip, parts)):
            joined = f"{items[-1]}, {item}" if items else ""
            one_name = joined and not (known(items[-1]) and known(item)) and known(joined)
            if one_name or (joined and _goes_on(items[-1], item, edition)):
                items[-1] = joined
            else:
                items.append(item)
    return items


def in_words(side: Iterable[StatBlock]) -> str:
    return ", ".join(f"{it.count} × " * (it.count > 1) + it.name for it in side)
