"""The paper's results, recomputed with the paper's own parameters.

Treasure values and success rates are judged against the cards. The rest is judged as the paper
derives it, from its printed averages, so that one slip is counted once.
"""

from statistics import fmean

import pandas as pd

from tabletop_odds.dungeon import levels, rules
from tabletop_odds.dungeon.cards import FOLDER, Decks
from tabletop_odds.study.claims import (
    AVERAGES,
    CARDS,
    EQUATION,
    FIGURES,
    RULES,
    Finding,
    Findings,
    judge,
)

CARRIED = {name: hero.gold_to_win / 2 for name, hero in rules.HEROES.items()}


def _tables(paper: pd.DataFrame) -> tuple[Findings, Findings]:
    """Tables 4 to 6: the cells that come from the cards, and those that follow from them."""
    found: dict[str, Finding] = {}
    decks = Decks().levels()
    for row, ours in zip(
        paper.to_dict("records"), levels.card_averages(Decks()).to_dict("records"), strict=True
    ):
        stepwise = fmean(round(card.chance(row["hero"]), 3) for card in decks[row["level"]][0])
        take, loss = row["expected_take"], row["expected_loss"]
        cells = {
            "treasure_value": Finding(ours["treasure_value"]),
            "success": Finding(ours["success"], rounded=stepwise),
            "failure": Finding(row["failure"]),
            "expected_take": Finding(take),
            "expected_loss": Finding(loss),
            "net_value": Finding(take - loss, rounded=round(take) - round(loss)),
        }
        found |= {f"{row['hero']} level {row['level']}: {k}": v for k, v in cells.items()}

    def slip(claim: str, cause: str) -> None:
        found[claim] = Finding(found[claim].value, slip=cause)

    slip("rogue level 4: expected_loss", "The row's own failure rate and treasure give this loss.")
    slip("rogue level 4: net_value", "It follows from the misprinted loss.")
    slip("rogue level 5: failure", "Two digits are swapped; the row's loss uses the right rate.")
    wins = [card.chance("fighter") for card in decks[4][0]]
    slip(
        "fighter level 4: success",
        f"Probably divided by 14 cards, not {len(wins)}: that gives {sum(wins) / 14:.1%}.",
    )
    coarse = found["rogue level 1: success"].rounded
    slip(
        "rogue level 1: success",
        f"Each monster's chance seems to be rounded to 0.1% first: that gives {coarse:.2%}.",
    )
    from_cards: Findings = {
        k: v for k, v in found.items() if k.endswith(("treasure_value", "success"))
    }
    return from_cards, {k: v for k, v in found.items() if k not in from_cards}


def _persistence(paper: pd.DataFrame) -> Findings:
    found: Findings = {}
    cases = levels.persistence(paper, CARRIED).set_index(["hero", "dropped"])
    rounded = levels.persistence(paper, CARRIED, whole_gp=True)
    for ours, theirs in zip(cases.to_dict("records"), rounded.to_dict("records"), strict=True):
        case = f"{theirs['hero']} drops {theirs['dropped']}"
        found |= {f"{case}: {name}": Finding(ours[name], rounded=theirs[name]) for name in ours}
    for hero in rules.PAPER_HEROES:
        values = cases["room_value"][hero]
        found[f"{hero}: value of a dropped card"] = values["one card"] - values["nothing"]
    card = cases["room_value"]["rogue"]["one card"] - cases["room_value"]["rogue"]["nothing"]
    success = paper.set_index(["hero", "level"])["success"]
    return found | {
        "dropped card, in the formulas": Finding(
            card, slip="A misprint: the results beside the formulas come from the right value."
        ),
        "cleric's success, in the formula": Finding(
            success["cleric"][3],
            slip="The fighter's rate is printed; the result uses the cleric's.",
        ),
        "rogue's success, in the formula": success["rogue"][3],
        "rogue's failure, in the formula": 1 - success["rogue"][3],
        "cleric's failure, in the formula": 1 - success["cleric"][3],
    }


def _conclusions(paper: pd.DataFrame) -> Findings:
    found: Findings = {}
    best = levels.best(paper).set_index("hero")
    for hero in rules.PAPER_HEROES:
        found[f"{hero}: best level"] = best["best_level"][hero]
        found[f"{hero}: levels that pay"] = best["levels_that_pay"][hero]
    found["fighter: best level"] = Finding(
        best["best_level"]["fighter"], slip="The conclusion contradicts the paper's own Table 6."
    )
    return found


def _rules() -> Findings:
    found: Findings = {f"strike back on {b.roll}": b.chance for b in rules.STRIKE_BACK}
    found |= {f"chance to drop {drops}": chance for drops, chance in rules.DROP_CHANCE.items()}
    for name, ((lowest, *_, highest), gold) in rules.HEROES.items():
        found |= {f"{name}: suggested_levels": f"{lowest}-{highest}", f"{name}: gold_to_win": gold}
    [hurt] = (blow for blow in rules.STRIKE_BACK if blow.roll == "8-10")
    defeat = 1 - rules.at_least(9)
    return found | {
        "strike back on 8-10: effect": Finding(
            hurt.effect, slip="The rulebook sends a hero to the Great Hall only on 11 or 12."
        ),
        "rolling 6 or more": rules.at_least(6),
        "needing 9: one defeat": defeat,
        "needing 9: two defeats": Finding(defeat**2, rounded=round(defeat, 3) ** 2),
        "needing 9: three defeats": Finding(defeat**3, rounded=round(defeat, 3) ** 3),
    }


def _board() -> Findings:
    spaces = pd.read_csv(FOLDER / "spaces.csv")
    rooms = spaces["level"][spaces["kind"] == "room"].astype(int)
    found: Findings = {f"rooms on level {level}": n for level, n in rooms.value_counts().items()}
    return found | {"rooms in all": len(rooms)}


def _equation(paper: pd.DataFrame) -> Findings:
    row, odds = paper.iloc[0], rules.DROP_CHANCE
    excess = row["failure"] * (odds["half"] - odds["all"]) * CARRIED[row["hero"]]
    slip = (
        f"As printed, a rogue expects to lose {row['expected_loss'] + excess:.0f} gp on level 1. "
        f"Table 4 uses the right chance, and has {row['expected_loss']:.0f}."
    )
    return {"equation: expected loss": Finding("the chance to drop everything", slip=slip)}


def ledger() -> pd.DataFrame:
    paper = levels.values(levels.paper_averages(), CARRIED, as_printed=True)
    from_cards, from_averages = _tables(paper)
    by_basis = {
        RULES: _rules(),
        CARDS: from_cards | _board(),
        AVERAGES: from_averages,
        FIGURES: _persistence(paper) | _conclusions(paper),
        EQUATION: _equation(paper),
    }
    return judge("dungeon", by_basis)
