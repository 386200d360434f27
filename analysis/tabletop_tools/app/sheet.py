"""A one-page reference card, in black and grey, that fits both A4 and US Letter paper."""

import textwrap
from collections.abc import Callable

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from tabletop_odds.study import style, text

Tables = Callable[[str], pd.DataFrame]
"""Fetches a result by 'notebook/table'."""

WIDTH, HEIGHT, MARGIN = 8.27, 11.0, 0.65
_ROW = 0.205


class Sheet:
    """Writes down the page. Positions are in inches."""

    def __init__(self, title: str) -> None:
        self._figure = Figure(figsize=(WIDTH, HEIGHT))
        self._y = HEIGHT - MARGIN
        self._put(MARGIN, title, size=17, weight="bold")
        self._y -= 0.3

    def _put(
        self, x: float, words: str, size: float = 9, weight: str = "normal", side: str = "left"
    ) -> None:
        self._figure.text(
            x / WIDTH,
            self._y / HEIGHT,
            words,
            size=size,
            weight=weight,
            ha=side,
            va="center",
            color=style.BLACK,
        )

    def heading(self, words: str) -> None:
        self._y -= 0.13
        self._put(MARGIN, words, size=11.5, weight="bold")
        self._y -= 0.25

    def paragraph(self, words: str, weight: str = "normal") -> None:
        for line in textwrap.wrap(words, 105 if weight == "normal" else 90):
            self._put(MARGIN, line, weight=weight)
            self._y -= 0.18
        self._y -= 0.04

    def table(self, table: pd.DataFrame, **formats: text.Format) -> None:
        shown = text.formatted(table, formats)
        rows = [list(shown.columns), *shown.to_numpy().tolist()]
        letters = [2 + max(map(len, column)) for column in zip(*rows, strict=True)]
        widths = [(WIDTH - 2 * MARGIN) * count / sum(letters) for count in letters]
        for number, row in enumerate(rows):
            if number % 2:
                corner = MARGIN / WIDTH, (self._y - _ROW / 2) / HEIGHT
                self._figure.add_artist(
                    Rectangle(corner, 1 - 2 * MARGIN / WIDTH, _ROW / HEIGHT, color="0.92", lw=0)
                )
            x = MARGIN
            for cell, width, side in zip(row, widths, text.alignments(shown), strict=True):
                at = x + 0.05 if side == "left" else x + width - 0.1
                self._put(at, cell, weight="normal" if number else "bold", side=side)
                x += width
            self._y -= _ROW
        self._y -= 0.04

    def finish(self, limits: str) -> Figure:
        self._y -= 0.08
        self.paragraph(f"{limits} Unofficial; from tabletop-odds.")
        if self._y < MARGIN / 2:
            raise ValueError("the card runs off its page")
        return self._figure
