"""Dice as people write them, such as `4d6kh3` or `7 (1d6 + 4) fire`, and their exact odds.

A distribution is an array: `chances[n]` is the chance of a total of n.
"""

import numbers
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import NoReturn

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tabletop_odds.inputs.errors import InputError, brief
from tabletop_odds.inputs.fields import tidy

__all__ = ["Roll", "parse"]

MAX_LENGTH = 200
MAX_DICE = 500
MAX_SIDES = 1_000
MAX_TOTAL = 20_000
MAX_KEPT_TOTAL = 1_200
LABELS = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic"),
    *("piercing", "poison", "psychic", "radiant", "slashing", "thunder"),
)
"""The words that may follow a roll. Any other might change its meaning, and is refused."""

_TERM = re.compile(r"(?P<count>[0-9]*) ?d(?P<sides>[0-9]+|%)?|(?P<flat>[0-9]+)")
_REROLL = re.compile(r" ?ro? ?(?P<test><=|≤|<|=|) ?(?P<face>[0-9]+)")
_MINIMUM = re.compile(r" ?min? ?(?P<face>[0-9]+)")
_BEST_OF = re.compile(r"\{(?P<rolls>[^{}]*)\} ?kh?1?(?![0-9l])")
_LABEL = re.compile(r"\[ *({0}) *\]|(?<= )({0})(?: damage)?$".format("|".join(LABELS)))
_KEEP = re.compile(r" ?(?P<mode>kh|kl|dh|dl|k)(?P<number>[0-9]*)")
_STAT_BLOCK = re.compile(r"(?P<average>[0-9]+) *\((?P<dice>[^()]*)\)")


@dataclass(frozen=True)
class Pool:
    """Like dice: roll `count`, roll any `reroll` face once more, and add up the `keep` best.

    No die counts for less than `minimum`. All this is done `tries` times, and the best stands.
    """

    count: int
    sides: int
    keep: int
    highest: bool = True
    reroll: range = range(0)
    sign: int = 1
    minimum: int = 1
    tries: int = 1

    @property
    def extremes(self) -> tuple[int, int]:
        return self.sign * self.keep * self.minimum, self.sign * self.keep * self.sides

    def __str__(self) -> str:
        text = f"{self.count}d{self.sides}"
        if self.reroll:
            text += f"ro{'<=' if len(self.reroll) > 1 else ''}{self.reroll[-1]}"
        if self.minimum > 1:
            text += f"min{self.minimum}"
        if self.keep < self.count:
            text += f"k{'h' if self.highest else 'l'}{self.keep}"
        if self.tries > 1:
            text = f"{{{','.join([text] * self.tries)}}}kh1"
        return ("+" if self.sign > 0 else "-") + text


@dataclass(frozen=True)
class Roll:
    """Some pools of dice and a flat modifier."""

    pools: tuple[Pool, ...]
    modifier: int
    label: str | None = field(default=None, compare=False)

    def __str__(self) -> str:
        flat = f"{self.modifier:+}" if self.modifier or not self.pools else ""
        return ("".join(map(str, self.pools)) + flat).removeprefix("+")

    def __add__(self, other: "Roll") -> "Roll":
        return Roll(self.pools + other.pools, self.modifier + other.modifier)

    def tidied(self) -> "Roll":
        """2d6+2d6 is 4d6."""
        pools: list[Pool] = []
        for pool in self.pools:
            last = pools[-1] if pools else None
            plain = last and pool.tries == 1 and (pool.keep, last.keep) == (pool.count, last.count)
            if last and plain and replace(last, count=pool.count, keep=pool.keep) == pool:
                pools[-1] = replace(
                    pool, count=last.count + pool.count, keep=last.count + pool.count
                )
            else:
                pools.append(pool)
        return Roll(tuple(pools), self.modifier)

    def doubled(self) -> "Roll":
        """The dice twice over, and the modifier once."""
        return Roll(self.pools * 2, self.modifier)

    @property
    def highest(self) -> int:
        return self.modifier + sum(max(pool.extremes) for pool in self.pools)

    @property
    def lowest(self) -> int:
        return self.modifier + sum(min(pool.extremes) for pool in self.pools)

    def distribution(self) -> pd.Series:
        """The exact chance of each total."""
        return as_series(from_lowest(self), "total", self.lowest)

    @property
    def mean(self) -> float:
        chances = self.distribution()
        return round(float((chances * chances.index).sum()), 10)

    @property
    def sd(self) -> float:
        chances = self.distribution()
        return float((chances * (chances.index - self.mean) ** 2).sum() ** 0.5)


def _refuse(text: str, spot: int, problem: str) -> NoReturn:
    raise InputError(f"cannot read the dice {text!r}: {problem}.\n    {text}\n    {' ' * spot}^")


def _pool(text: str, term: re.Match[str], sign: int) -> tuple[Pool, int]:
    """Read one pool with its options. Returns it and where it ends."""
    at = term.end()
    if not term["sides"]:
        _refuse(text, at, "the number of sides must follow the d, as in 2d6")
    count = int(term["count"] or 1)
    sides = 100 if term["sides"] == "%" else int(term["sides"])
    if not 1 <= count <= MAX_DICE:
        _refuse(text, term.start(), f"the limit is 1 to {MAX_DICE} dice")
    if not 1 <= sides <= MAX_SIDES:
        _refuse(text, term.start("sides"), f"the limit is 1 to {MAX_SIDES:,} sides")
    reroll, keep, highest = range(0), count, True
    if option := _REROLL.match(text, at):
        face = int(option["face"])
        if option["test"] == "<":
            _refuse(text, option.start("test"), "dice rollers disagree on what < means; write <=")
        if not 1 <= face <= sides:
            _refuse(text, option.start("face"), f"a d{sides} has no face {face}")
        reroll, at = range(face if option["test"] in "=" else 1, face + 1), option.end()
    minimum = 1
    if option := _MINIMUM.match(text, at):
        minimum, at = int(option["face"]), option.end()
        if not 1 <= minimum <= sides:
            _refuse(text, option.start("face"), f"a d{sides} has no face {minimum}")
    if option := _KEEP.match(text, at):
        number = int(option["number"] or 1)
        keep = number if option["mode"].startswith("k") else count - number
        if not 1 <= keep <= count:
            _refuse(text, option.start("number"), f"keep from 1 to {count} of the dice")
        highest, at = keep == count or option["mode"] in {"k", "kh", "dl"}, option.end()
        if keep < count and max(keep, count // 10) * sides * max(sides, 6) > 6 * MAX_KEPT_TOTAL:
            _refuse(text, option.start(), "this pool is over the limit for keeping and dropping")
    return Pool(count, sides, keep, highest, reroll, sign, minimum), at


def _best_of(text: str, group: re.Match[str]) -> Roll:
    """Read `{2d6,2d6}kh1`: one roll, made several times."""
    rolls, at = [], group.start("rolls")
    for written in group["rolls"].split(","):
        rolls.append(_sum(text, at, at + len(written.rstrip())))
        at += len(written) + 1
    if len(set(rolls)) > 1 or [pool.sign for pool in rolls[0].pools] != [1]:
        _refuse(text, group.start(), "braces must repeat one kind of dice, as in {2d6,2d6}kh1")
    return Roll((replace(rolls[0].pools[0], tries=len(rolls)),), rolls[0].modifier)


def _sum(text: str, at: int, end: int) -> Roll:
    pools: list[Pool] = []
    modifier, start = 0, at
    while at < end or at == start:
        operator = re.compile(r" *([-+]?) *").match(text, at)
        assert operator  # the pattern matches the empty string
        if operator.end() == end and at > start and not operator[1]:
            break
        if at > start and not operator[1]:
            _refuse(text, operator.end(), "expected + or - here, as in 2d6+3")
        sign = -1 if operator[1] == "-" else 1
        if sign > 0 and (group := _BEST_OF.match(text, operator.end())):
            best = _best_of(text, group)
            pools, modifier, at = [*pools, *best.pools], modifier + best.modifier, group.end()
            continue
        term = _TERM.match(text, operator.end())
        if not term:
            _refuse(text, operator.end(), "expected dice or a number here, as in 2d6+3")
        if term["flat"]:
            modifier, at = modifier + sign * int(term["flat"]), term.end()
        else:
            pool, at = _pool(text, term, sign)
            pools.append(pool)
    return Roll(tuple(pools), modifier)


def parse(expression: object) -> Roll:
    """Read a dice expression or a plain number, or point at the spot that cannot be read."""
    if isinstance(expression, Roll):
        return expression
    if isinstance(expression, float) and expression.is_integer():
        expression = int(expression)
    if isinstance(expression, bool) or not isinstance(expression, str | numbers.Integral):
        raise InputError(
            f"{brief(expression)} is not dice. Write it like 2d6+3, or a whole number."
        )
    text = tidy(str(expression)).lower()
    if len(text) > MAX_LENGTH:
        raise InputError(f"the dice {brief(text)} are over the limit of {MAX_LENGTH} characters.")
    labels = {match[1] or match[2] for match in _LABEL.finditer(text)}
    if len(labels) > 1:
        _refuse(text, 0, "one roll can have only one type; give the others as extra rolls")
    text = _LABEL.sub(lambda match: " " * len(match[0]), text).rstrip()
    block = _STAT_BLOCK.fullmatch(text)
    roll = _sum(text, *(block.span("dice") if block else (0, len(text))))
    if sum(pool.count for pool in roll.pools) > MAX_DICE:
        _refuse(text, 0, f"the limit is {MAX_DICE} dice in one roll")
    if max(roll.highest, -roll.lowest, roll.highest - roll.lowest) > MAX_TOTAL:
        _refuse(text, 0, f"the limit is a total of {MAX_TOTAL:,}")
    plain = all(p == Pool(p.count, p.sides, p.count, sign=p.sign) for p in roll.pools)
    if block and plain and abs(int(block["average"]) - (roll.lowest + roll.highest) / 2) > 1:
        _refuse(text, 0, "this is not the average of the dice in brackets; give one or the other")
    return replace(roll, label=labels.pop()) if labels else roll


Chances = NDArray[np.float64]


def certain(total: int = 0) -> Chances:
    chances = np.zeros(total + 1)
    chances[total] = 1
    return chances


def added(parts: Iterable[Chances]) -> Chances:
    """The distribution of a sum of independent totals."""
    return reduce(np.convolve, list(parts) or [certain()])


def mixed(*parts: Chances) -> Chances:
    """Combine outcomes that exclude one another, each already scaled by its own chance."""
    chances = np.zeros(max(map(len, parts)))
    for part in parts:
        chances[: len(part)] += part
    return chances


def mapped(chances: Chances, totals: NDArray[np.int64]) -> Chances:
    """The distribution once each total n has become `totals[n]`."""
    return np.asarray(np.bincount(totals, weights=chances), dtype=float)


def mean_and_sd(chances: Chances, values: Chances | None = None) -> tuple[float, float]:
    totals = np.arange(len(chances)) if values is None else values
    mean = float(totals @ chances)
    return mean, float(np.sqrt((totals - mean) ** 2 @ chances))


def as_series(chances: Chances, name: str, lowest: int = 0) -> pd.Series:
    """From each total that can happen to its chance."""
    totals = pd.RangeIndex(lowest, lowest + len(chances), name=name)
    return pd.Series(chances, totals, name="probability")[chances > 0]


def _one_try(pool: Pool) -> Chances:
    weights = [
        len(pool.reroll) + (0 if face in pool.reroll else pool.sides)
        for face in range(1, pool.sides + 1)
    ]
    weights[: pool.minimum] = [sum(weights[: pool.minimum])]
    if pool.keep == pool.count:
        return added([np.array(weights) / pool.sides**2] * pool.count)
    import icepool  # slow to import, and needed only here

    dice = icepool.Die(dict(enumerate(weights))).simplify().pool(pool.count)
    total = (dice.highest(pool.keep) if pool.highest else dice.lowest(pool.keep)).sum()
    return np.array([count / total.denominator() for count in total.quantities()])


def _pool_chances(pool: Pool) -> Chances:
    """The chances of a pool's totals, from its lowest up."""
    chances = _one_try(pool)
    return chances if pool.tries == 1 else np.diff(chances.cumsum() ** pool.tries, prepend=0)


def from_lowest(roll: Roll) -> Chances:
    """The chances of a roll's totals, from `roll.lowest` up."""
    return added(_pool_chances(pool)[:: pool.sign] for pool in roll.pools)


def floored(roll: Roll) -> Chances:
    """The distribution of a roll's total, where anything below zero counts as zero."""
    chances = from_lowest(roll)
    return mapped(chances, np.maximum(0, roll.lowest + np.arange(len(chances))))


def std_error(successes: int, trials: int) -> float:
    """Of a simulated chance; hedged, so that a run of all successes does not claim to be exact."""
    hedged = (successes + 1) / (trials + 2)
    return float(np.sqrt(hedged * (1 - hedged) / trials))


def error_of_mean(errors: Iterable[float]) -> float:
    """The standard error of the mean of some independent estimates."""
    each = np.fromiter(errors, float)
    return float(np.linalg.norm(each) / len(each))
