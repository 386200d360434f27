"""Finding the stat blocks in Markdown, HTML, or text that was copied out of a PDF."""

import html
import re
import unicodedata
from difflib import get_close_matches
from itertools import pairwise
from typing import NamedTuple

from bs4 import BeautifulSoup
from bs4.element import NavigableString, PageElement, Tag

from tabletop_tools.dnd.model.conditions import CONDITIONS
from tabletop_tools.dnd.model.fields import ABBREVIATIONS, SIZES
from tabletop_tools.dnd.read.formats.printed import (
    ANY_ABILITY,
    DESCRIPTION,
    SECTIONS,
    Entry,
    Printed,
)

_LETTERS = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u201c\u201d", '"')
    | dict.fromkeys("\u00ad\u200b\ufeff", "")
    | {"\u2044": "/"}
)
_ORNAMENTS = "\u25ff"
"""The last of the rules and bullets. What comes after may be a name, as an emoji is."""
_INLINE = {None, "a", "b", "em", "i", "span", "strong"}
_ENDS_A_LINE = {"br", "div", "li", "p", "tr", *(f"h{n}" for n in range(1, 7))}
_MARKS = [
    (r"`dice:[^`]{0,200}?text\(([^()`]{0,50})\)[^`]{0,200}`", r"\1"),  # Obsidian's Dice Roller
    (r"`dice: ?([^`|]{0,50})[^`]{0,200}`", r"\1"),
    (r"!\[[^\[\]]{0,300}\]\([^()]{0,500}\)", ""),
    (r"\[([^\[\]]{0,300})\]\([^()]{0,500}\)", r"\1"),
    (r"\[\[(?:[^\[\]|]{0,300}\|)?([^\[\]]{0,300})\]\]", r"\1"),
    (r"\{\{[\w,:%-]{0,200}|\}\}|\{[#.][^{}]{0,200}\}|\\(?:column|page)\w*", ""),
    (r"^[> \t]*(?:[-+*•] (?![\dd]+(?: [-+] \d+)?\)))?", ""),
    (r"\\\*", "†"),
    (r"::|\|", " "),
    (r"[*`\\]|(?<![^\W_])_+|_+(?![^\W_])", ""),
    (r"--+", "-"),
]
_LOST_SPACES = re.compile(
    r"(?<=[a-z)][.:,;])(?=[A-Za-z+])|(?<=[a-z]:)(?=\d)|(?<=[a-z]{2})(?=[A-Z][a-z]|\d|\()"
    r"|(?<=\d)(?=ft|feet|\()|(?<=\))(?=[A-Za-z])|(?<=\d,)(?=[a-z])"
)


class Line(NamedTuple):
    text: str
    heading: bool
    bold: bool
    """Whether it starts in bold, as the name of an ability does."""


def _as_shown(node: PageElement) -> str:
    """A piece of HTML as text, after the gap that parts it from the piece before."""
    tags = {getattr(it, "name", None) for it in (node, node.previous_sibling)}
    if isinstance(node, Tag) and re.fullmatch("h[1-6]", node.name):
        return "\n# "
    gap = "\n" if tags & _ENDS_A_LINE else " " if tags - _INLINE else ""
    return gap + (str(node) if type(node) is NavigableString else "")  # not a script or a comment


def _letters(text: str) -> str:
    return unicodedata.normalize("NFKC", html.unescape(text)).translate(_LETTERS)


def _unmarked(line: str) -> str:
    for pattern, plain in _MARKS:
        line = re.sub(pattern, plain, line)
    return " ".join(line.split())


def respaced(text: str) -> str:
    """Put back the spaces that a PDF loses, and take out those that it adds."""
    text = _LOST_SPACES.sub(" ", " ".join(text.split()))
    return re.sub(
        r" (?=[,.;:)])|(?<=\() |(?<=\w-) (?=\w)|(?<=\d) (?=d\d)|(?<=\dd) (?=\d)", "", text
    )


def plain_lines(text: str) -> list[Line]:
    """The lines that say anything."""
    if re.search(r"(?i)</\w+>|<br ?/?>", text):
        text = "".join(map(_as_shown, BeautifulSoup(text, "html.parser").descendants))
    found = []
    for line in _letters(text).splitlines():
        start = line.lstrip("> \t")
        words = _unmarked(start.lstrip("#"))
        if any(it.isalnum() or it > _ORNAMENTS for it in words):
            found.append(Line(words, start.startswith("#"), start.startswith(("**", "__"))))
    return found


def paragraph(text: str) -> str:
    return respaced(" ".join(line.text for line in plain_lines(text)))


_LABELS = {
    "ac": r"Armou?r\s?Class|AC",
    "hp": r"Hit\s?Points|HP",
    "speed": "Speed",
    "initiative": "Initiative",
    "saves": r"Saving\s?Throws|Saves",
    "skills": "Skills",
    "vulnerabilities": r"(?:Damage\s?)?Vulnerabilit(?:ies|y)|Vulnerable(?: to)?|Weakness(?:es)?",
    "resistances": r"(?:Damage\s?)?Resistances?|Resistant(?: to)?|Resists?",
    "condition_immunities": r"Condition\s?Immunit(?:ies|y)",
    "immunities": r"(?:Damage\s?)?Immunit(?:ies|y)|Immune(?: to)?",
    "gear": "Gear",
    "senses": "Senses",
    "languages": "Languages?",
    "challenge": "Challenge(?: Rating)?|CR",
    "proficiency": "Proficiency Bonus",
}
_LABEL = re.compile(
    "(?:^|(?<= )(?=[A-Z])|(?<=\n))(?:"
    + "|".join(f"(?P<{name}>(?i:{form}))" for name, form in _LABELS.items())
    + r")(?:(?<=[a-z]{3})|\b)[:.]?"
)
_WRAPPED = re.compile(r"Perception \d|Passive|Common|[A-Za-z ]+ [-+]\d+(?:,|$)")
_SPELT_OUT = (
    *("Armor Class", "Hit Points", "Saving Throws", "Condition Immunities", "Challenge"),
    *(
        f"{lead}{it}"
        for lead in ("Damage ", "")
        for it in ("Resistances", "Immunities", "Vulnerabilities")
    ),
)
_NO_TITLE = re.compile(r"(?i)(?:stat ?block|stat(?:istic)?s|monster|combat|overview)(?: stats)?:?")
_START = re.compile(r"(?i)(?:Armou?r ?Class|AC)[:.]? ?\d")
_KIND = re.compile(rf"(?i)(?:{'|'.join(SIZES)})\b")
_HEADINGS = {
    name.replace(" ", ""): name
    for name in (*SECTIONS, DESCRIPTION, "regional effects", "lair actions", "mythic actions")
}
_AN_ACTION = re.compile(
    r"Multi-?attack|.{0,60}(?:Weapon Attack|Spell Attack|Attack Roll):"
    r"|.{1,70}(?:\+\d+ to hit(?! with)|To hit: )|[^.:]{1,40}\([Rr]echarge[^()]{1,9}\)[.:]"
)
_LOOSE_LIMIT = re.compile(
    r"^([A-Z][^.:()\[]{0,50}?)[.:]? ?(?i:[(\[]?(recharge \d(?: ?- ?6)?)[)\]]?|\((\d/day)\))"
    r"[.:]* (?=[A-Z])"
)
_SITES_OWN = re.compile(r"p\.? ?\d{1,3}|Legacy(?: This doesn't reflect.*)?")
"""A page, after its book's initials, or a badge, which a web site puts under the name."""
_LEGENDARY = re.compile(r".{0,60} (?:can take|has) \w+ legendary actions|Legendary Action Uses")
_WORD = r"(?:[A-Z][\w'/-]{0,25}[,!]?|of|the|and|or|with|in|on|to|a|an|for|from|by|at|&)"
_ENTRY = re.compile(
    rf"((?:\+\d )?(?=[A-Z]){_WORD}(?: {_WORD}){{0,5}}(?: \+\d)?"
    rf"(?: ?\([^()]{{1,80}}\)){{0,2}}) ?[.:!] ?(.*)"
)
_BOLD_ENTRY = re.compile(
    r"([^ .:()]{1,25}(?: [^ .:()]{1,25}){0,3}(?: ?\([^()]{1,80}\)){0,2})[.:!] ?(.*)"
)
_NO_NAME = re.compile(
    r"(?i)(?:hit|miss|hit or miss|trigger|response|.{0,20}failure|.{0,20}success|at ?will|"
    r"cantrips.*|\d.*|.*(?:weapon attack|spell attack|attack roll|saving throw))"
)
_SPELL_LIST = re.compile(r"(?i)at ?will\)?:|\d/day|slots?\):")
_RULES = re.compile(
    r"(?i)damage|saving throw|DC \d|hit point|advantage|\btargets?\b|(?:its|next|their) turn"
    rf"|\b(?:re)?actions?\b|attack roll|\bthe (?:effect|grapple|curse)|{'|'.join(CONDITIONS)}"
)
_SIGNED = r" ?([-+] ?\d{1,2}|0)"
_IN_A_ROW = re.compile(
    rf"(?i)(?:\b{ANY_ABILITY}\s?){{6}}((?:\s?\d\d?(?:\s?\( ?[-+]? ?\d\d? ?\))?){{6}})"
)
_ONE_BY_ONE = re.compile(
    rf"(?i)\b({ANY_ABILITY}):?\s?(\d\d?)\b(?:\s?\({_SIGNED} ?\)|\s{_SIGNED}\s([-+]? ?\d\d?)\b"
    rf"|\s{_SIGNED})?"
)


def _scores(block: Printed, text: str) -> str:
    """Take the table of abilities out of the statistics. In 2024 it has the saves too."""
    if table := _IN_A_ROW.search(text):
        scores = re.sub(r"\([^()]*\)", " ", table[1]).split()
        block.scores = dict(zip(ABBREVIATIONS, map(int, scores), strict=False))
        return text.replace(table[0], "\n")
    cells = list(_ONE_BY_ONE.finditer(text))
    block.scores = {cell[1][:3].lower(): int(cell[2]) for cell in cells}
    if saves := [f"{cell[1]} {cell[5]}" for cell in cells if cell[5]]:
        block.lines["saves"] = ", ".join(saves)
    return re.sub(
        r"(?i)\b(?:ability score|ability|score)?\s?mod\ssave\b", "", _ONE_BY_ONE.sub("", text)
    )


def _statistics(block: Printed, lines: list[Line]) -> None:
    """A line that is no label's, and does not go on from the one before, is kept as a trait."""
    rows = _scores(block, "\n".join(line.text for line in lines)).split("\n")
    for n, (before, row) in enumerate(pairwise(rows), 1):
        goes_on = re.search(r"(?:[,;(]|\b(?:and|or|passive|understands|from))\s*$", before)
        if re.match(r"[A-Z][a-z]+\b.* \w", row) and not (
            goes_on or _LABEL.match(row) or _WRAPPED.match(row)
        ):
            block.entries.append(Entry(SECTIONS[0], "", row))
            rows[n] = ""
    text = "\n".join(rows)
    labels = list(_LABEL.finditer(text))
    for label, after in pairwise([*labels, None]):
        if label:
            value = respaced(text[label.end() : after and after.start()])
            name = str(label.lastgroup)
            block.lines[name] = f"{block.lines.get(name, '')} {value}".strip()


def _entry(line: Line) -> tuple[str, str] | None:
    found = _ENTRY.fullmatch(line.text) or (line.bold and _BOLD_ENTRY.fullmatch(line.text))
    return (found[1], found[2]) if found and not _NO_NAME.fullmatch(found[1]) else None


def _heading(line: Line) -> str | None:
    """A PDF may put a space anywhere in one."""
    return _HEADINGS.get(re.sub(r"\(.*|[ :\d]", "", line.text[:100].lower()))


def _unwrapped(lines: list[Line]) -> list[Line]:
    """Put together an ability's name that starts on one line and ends on the next."""
    found: list[Line] = []
    for line in lines:
        last = found[-1] if found else line
        loose = found and len(last.text) < 50 and not (last.heading or _heading(last))
        joined = last._replace(text=f"{last.text} {line.text}")
        entry = (
            loose and not (line.bold or _entry(last) or _LABEL.match(last.text)) and _entry(joined)
        )
        if entry and len(entry[0]) > len(last.text):
            found[-1] = joined
        else:
            found.append(line)
    return found


def _section(line: Line, section: str) -> str:
    """A heading may have been lost, but actions and legendary actions tell where they start."""
    if section == "traits" and _AN_ACTION.match(line.text) and _entry(line):
        return "actions"
    return "legendary actions" if section in SECTIONS and _LEGENDARY.match(line.text) else section


def _paragraphs(lines: list[Line]) -> list[tuple[str, str, list[str]]]:
    """Each one's section, name and lines. A name counts only after a finished sentence or list."""
    found: list[tuple[str, str, list[str]]] = []
    section, fresh, listing = SECTIONS[0], True, False
    for line in lines:
        if (heading := _heading(line)) or (line.heading and not line.text.endswith(".")):
            section, fresh = heading or line.text, True
            if heading == "legendary actions" and (uses := re.search(r"\d", line.text)):
                found.append((section, "Legendary Action Uses", [uses[0]]))
            continue
        section, before = _section(line, section), section
        fresh = fresh or section != before
        finished = fresh or listing or found[-1][2][-1][-1:] in '.:)!"'
        entry = _entry(line)
        if entry and (finished or line.bold or _AN_ACTION.match(line.text)):
            found.append((section, entry[0], [entry[1]]))
            listing = False
        elif fresh:
            found.append((section, "", [line.text]))
        else:
            found[-1][2].append(line.text)
        fresh, listing = False, listing or bool(_SPELL_LIST.search(line.text))
    return found


def _entries(lines: list[Line]) -> list[Entry]:
    """What follows the last ability, and uses no word of the rules, is a description."""
    found = _paragraphs(lines)
    if last := next((it[2] for it in reversed(found) if it[0] in SECTIONS), None):
        end = len(last)
        for n in range(len(last) - 1, 0, -1):
            if _RULES.search(last[n]) or _SPELL_LIST.search(last[n]):
                break
            end = n if last[n - 1].endswith(".") else end
        found += [(DESCRIPTION, "", last[end:])] * (end < len(last))
        del last[end:]
    return [
        Entry(section, respaced(name), respaced(" ".join(text))) for section, name, text in found
    ]


def _ends_statistics(line: Line, rated: bool) -> bool:
    if _heading(line) or (line.heading and rated):
        return True
    entry = _entry(line)
    if not entry or _ONE_BY_ONE.match(line.text):
        return rated and line.text.endswith(".") and not _LABEL.match(line.text)
    label = _LABEL.match(line.text)
    return not label or (rated and label.end() < len(entry[0]))


def _block(head: list[Line], rest: list[Line]) -> Printed:
    rest = _unwrapped(rest)
    block = Printed(head[0].text if head else "", " ".join(line.text for line in head[1:]))
    end, rated = 0, False
    while end < len(rest) and not _ends_statistics(rest[end], rated):
        rated = rated or any(label["challenge"] for label in _LABEL.finditer(rest[end].text))
        end += 1
    _statistics(block, rest[:end])
    block.entries += _entries(rest[end:])
    return block


def _head(lines: list[Line], start: int) -> int:
    """Where the name is, above the size and type, which may wrap, and the armour class."""
    for at in range(start - 1, max(0, start - 4), -1):
        if _KIND.match(lines[at].text) and not lines[at].heading:
            if at > 1 and _SITES_OWN.fullmatch(under := lines[at - 1].text):
                book = at > 2 and under.startswith("p") and " " not in lines[at - 2].text
                return at - 2 - (book and not lines[at - 2].text[1:].islower())
            return at - 1
    return max(0, start - 1)


def _is_an_object(lines: list[Line], start: int) -> bool:
    """A web's `AC 10; HP 5` can come to start a line."""
    return bool(re.match(r"AC \d+[;,]", lines[start].text)) and not _KIND.match(
        lines[start - 1].text
    )


def _respelt(line: str) -> str:
    """With any slip in its label mended."""
    for found in (
        re.match(r"[A-Z]\w+ \w+(?=:? (?!DC))", line),
        re.match(r"[A-Z]\w{7,}(?=:? )", line),
    ):
        near = (
            found
            and not _LABEL.match(line)
            and get_close_matches(found[0].title(), _SPELT_OUT, 1, 0.88)
        )
        if found and near and not line.endswith("."):
            return near[0] + line[found.end() :]
    return line


def blocks(text: str) -> list[Printed]:
    """A stat block starts at its armour class, with hit points close behind."""
    lines = [
        line._replace(text=_LOOSE_LIMIT.sub(r"\1 (\2\3). ", _respelt(line.text)))
        for line in plain_lines(text)
        if not (line.heading and _NO_TITLE.fullmatch(line.text))
    ]
    starts = [
        n
        for n, line in enumerate(lines)
        if (_START.match(line.text) or _START.match(" ".join(it.text for it in lines[n : n + 2])))
        and any(it["hp"] for it in _LABEL.finditer("\n".join(it.text for it in lines[n : n + 6])))
    ]
    starts = [n for n in starts if n == starts[0] or not _is_an_object(lines, n)]
    heads = [_head(lines, start) for start in starts]
    return [
        _block(lines[head:start], lines[start:end])
        for head, start, end in zip(heads, starts, [*heads[1:], len(lines)], strict=False)
    ]
