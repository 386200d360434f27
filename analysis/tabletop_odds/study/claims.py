"""The claims ledger: each published number beside the computed one, with a verdict."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal

import pandas as pd

from tabletop_odds.inputs import paths
from tabletop_odds.inputs.words import plural

VERDICTS = ("reproduced", "erratum", "unexplained")
RULES, CARDS, EQUATION = "rules", "cards", "equation"
AVERAGES, FIGURES = "printed averages", "printed figures"
"""What a claim is checked against. The last two test only an article's own arithmetic."""


@dataclass(frozen=True)
class Finding:
    """Our own value, and what we know about any gap between it and the printed one.

    `slip` explains a mistake in the article. `rounded` is the value again, rounding along the way
    as the article does; it can excuse one unit in the last printed digit, and no more.
    """

    value: float | str
    note: str = ""
    slip: str = ""
    rounded: float | None = None


Findings = dict[str, Finding | float | str]


def published(source: str) -> pd.DataFrame:
    """An article's results as printed: claim, where, published, statement."""
    return pd.read_csv(paths.PUBLISHED / f"{source}.csv", dtype=str, keep_default_na=False)


def citation(source: str) -> str:
    """The article in full, with its address if it has one."""
    articles = pd.read_csv(paths.PUBLISHED / "articles.csv", index_col=0, keep_default_na=False)
    return ", ".join(filter(None, [articles["citation"][source], articles["url"][source]]))


def printed_value(printed: str) -> Decimal:
    """'1,640' or '42.1%' as a number that remembers its precision.

    Odds of '50-50' are 0.5, and '1:3' is the 3 of 'one time in 3'.
    """
    if odds := re.fullmatch(r"(\d)0-\d0", printed):
        return Decimal(odds[1]) / 10
    printed = printed.removeprefix("1:")
    return Decimal(printed.rstrip("%").replace(",", "")).scaleb(-2 if printed.endswith("%") else 0)


def verdict(printed: str, finding: Finding) -> tuple[str, str]:
    """Compare at the printed precision. Returns the verdict and its note."""
    if isinstance(finding.value, str):
        if finding.value == printed:
            return "reproduced", finding.note
    else:
        target = printed_value(printed)

        def shown(value: float, rounding: str = ROUND_HALF_UP) -> Decimal:
            return Decimal(f"{value:.12g}").quantize(target, rounding)

        if shown(finding.value) == target:
            return "reproduced", finding.note
        if abs(shown(finding.value) - target) == Decimal(10) ** int(target.as_tuple().exponent):
            if finding.rounded is not None and shown(finding.rounded) == target:
                return "reproduced", finding.note or "The article rounds a step along the way."
            if not finding.slip and shown(finding.value, ROUND_DOWN) == target:
                return "reproduced", "The article truncates instead of rounding."
    if finding.slip:
        return "erratum", finding.slip
    return "unexplained", finding.note or "No cause was found."


def judge(source: str, by_basis: Mapping[str, Findings]) -> pd.DataFrame:
    """The ledger for one article. Every published claim must have a finding."""
    findings = {claim: (basis, f) for basis, some in by_basis.items() for claim, f in some.items()}
    rows, cited = [], citation(source)
    for claim, where, printed, statement in published(source).to_numpy():
        basis, found = findings[claim]
        finding = found if isinstance(found, Finding) else Finding(found)
        judged, value = verdict(printed, finding), finding.value
        if isinstance(value, str):
            number, plain = math.nan, (math.nan, value)
        else:
            number, plain = value, (float(printed_value(printed)), "")
        about = where, basis, statement, cited
        rows.append((source, claim, printed, number, *judged, *about, *plain))
    columns = "source claim published computed verdict note where basis statement citation"
    return pd.DataFrame(rows, columns=[*columns.split(), "published_value", "computed_text"])


def summary(ledger: pd.DataFrame) -> str:
    """One article's tally and citation, in Markdown."""
    counts, own = tally(ledger).iloc[0], ledger["basis"].isin([AVERAGES, FIGURES]).sum()
    said = (
        f"Of {len(ledger)} published claims, **{counts['reproduced']} are reproduced**, with "
        f"{plural(counts['erratum'], 'erratum', 'errata')} and "
        f"{counts['unexplained'] or 'none'} unexplained."
    )
    if own:
        said += f" For {own} of the {len(ledger)}, we check only the author's own arithmetic."
    cited = re.sub(r"https://\S+", r"<\g<0>>", ledger["citation"].iloc[0])
    return f"{said}\n\nSource: {cited}."


def tally(ledger: pd.DataFrame) -> pd.DataFrame:
    """How many claims of each article got each verdict."""
    counts = pd.crosstab(ledger["source"], ledger["verdict"])
    return counts.reindex(columns=list(VERDICTS), fill_value=0).reset_index()


def in_words(ledger: pd.DataFrame) -> pd.DataFrame:
    """Claims for a reader, with our value written as the article writes its own."""
    values = ledger[["published", "computed", "computed_text"]].to_numpy()
    ours = [words or _like(printed, float(number)) for printed, number, words in values]
    shown = ledger.assign(claim=ledger["statement"], ours=ours)
    return shown[["claim", "where", "published", "ours", "verdict", "basis", "note"]]


def disputed(ledger: pd.DataFrame) -> pd.DataFrame:
    return in_words(ledger[ledger["verdict"] != "reproduced"]).drop(columns="basis")


def beside(
    ours: pd.DataFrame | pd.Series, claim: str, source: str, comparable: bool = True
) -> pd.DataFrame | None:
    """Our values with the article's, at its precision. Of a Series, only those that it prints.

    `claim` names each one in `data/published/`, with `{row}` and `{column}` for its labels. With
    parameters that are not `comparable` to the article's, a table stands alone and a Series goes.
    """
    printed = published(source).set_index("claim")["published"]
    table = pd.DataFrame(ours)
    theirs, written = (pd.DataFrame("", table.index, table.columns) for _ in range(2))
    for column, values in table.items():
        cells = [printed.get(claim.format(row=row, column=column), "") for row in table.index]
        usual = next(filter(None, cells), "")
        theirs[column] = cells
        written[column] = list(map(_like, [cell or usual for cell in cells], values))
    both = pd.concat({"published": theirs, "ours": written}, axis=1, names=["whose"])
    if isinstance(ours, pd.Series):
        pairs = both.droplevel(1, axis=1).rename_axis(columns=None)
        return pairs.query("published != ''") if comparable else None
    rows = pd.DataFrame(both.stack(level=0)) if comparable else written
    return pd.DataFrame(rows[(rows != "").any(axis=1)])


def _like(printed: str, number: float | str) -> str:
    if isinstance(number, str) or math.isnan(number):
        return number if isinstance(number, str) else ""
    if not printed:
        return f"{number:z,.6g}"
    digits = max(0, -int(printed_value(printed).as_tuple().exponent))
    if "e" in printed:
        return f"{number:.{len(printed_value(printed).as_tuple().digits) - 1}e}"
    if ":" in printed or "-" in printed[1:]:
        return f"{number:.4g}"
    if printed.endswith("%"):
        return f"{number:.{max(digits - 2, 1)}%}"
    return f"{number:z,.{digits}f}" if "," in printed else f"{number:z.{digits}f}"
