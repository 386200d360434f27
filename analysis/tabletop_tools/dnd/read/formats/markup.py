"""Plain lines, from Markdown, HTML, or text that was copied out of a PDF."""

import html
import re
import unicodedata
from typing import NamedTuple

_LETTERS = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u201c\u201d", '"')
    | dict.fromkeys("\u00ad\u200b\ufeff", "")
    | {"\u2044": "/"}
)
_TAGS = [
    (r"(?is)<(script|style)\b[^<]*</\1>", ""),
    (r"(?i)<h[1-6]\b[^<>]{0,300}>", "\n# "),
    (r"(?i)<(?:br|/p|/div|/li|/tr|/h[1-6])\b[^<>]{0,300}>", "\n"),
    (r"(?i)</?(?:em|strong|[abi]|span)\b[^<>]{0,300}>", ""),
    (r"</?[a-zA-Z][^<>]{0,300}>", " "),
]
_MARKS = [
    (r"!\[[^\[\]]{0,300}\]\([^()]{0,500}\)", ""),
    (r"\[([^\[\]]{0,300})\]\([^()]{0,500}\)", r"\1"),
    (r"\[\[(?:[^\[\]|]{0,300}\|)?([^\[\]]{0,300})\]\]", r"\1"),
    (r"\{\{[\w,:%-]{0,200}|\}\}|\{[#.][^{}]{0,200}\}|\\(?:column|page)\w*", ""),
    (r"^[> \t]*(?:[-+*•] (?![\dd]+(?: [-+] \d+)?\)))?", ""),
    (r"\\\*", "†"),
    (r"::|\|", " "),
    (r"[*_`\\]", ""),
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


def lines(text: str) -> list[Line]:
    """The lines that say anything."""
    for pattern, plain in _TAGS:
        text = re.sub(pattern, plain, text)
    found = []
    for line in _letters(text).splitlines():
        start = line.lstrip("> \t")
        words = _unmarked(start.lstrip("#"))
        if any(letter.isalnum() for letter in words):
            found.append(Line(words, start.startswith("#"), start.startswith(("**", "__"))))
    return found


def paragraph(text: str) -> str:
    return respaced(" ".join(line.text for line in lines(text)))
