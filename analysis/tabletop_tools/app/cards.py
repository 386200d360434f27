"""A one-page card for each game, in black and grey, that fits both A4 and US Letter paper."""

import textwrap
from functools import partial

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from tabletop_odds.dungeon.rules import HEROES
from tabletop_odds.inputs import paths
from tabletop_odds.inputs.words import listing, plural
from tabletop_odds.study import style, text
from tabletop_odds.study.text import pct
from tabletop_tools.dnd.model import budgets
from tabletop_tools.dnd.model.budgets import RATINGS
from tabletop_tools.dnd.studies import difficulty
from tabletop_tools.dungeon import guidance
from tabletop_tools.dungeon.plans.plans import EASY
from tabletop_tools.lnoe.cards import BARE
from tabletop_tools.lnoe.standoff_answer import by_crowd

WIDTH, HEIGHT, MARGIN = 8.27, 11.0, 0.65
_ROW = 0.205


def table(name: str) -> pd.DataFrame:
    """A committed result, by 'notebook/table'."""
    return pd.read_csv(paths.RESULTS / f"{name}.csv", dtype={"challenge": str})


def _breadth(words: str) -> float:
    """In letters, of which an m is half as broad again."""
    return len(words) + words.lower().count("m") / 2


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
        letters = [2 + max(map(_breadth, column)) for column in zip(*rows, strict=True)]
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


def lnoe() -> Figure:
    sheet, percent = Sheet("Last Night on Earth: the odds"), "{:.0%}"
    sheet.heading("One fight, with no weapon")
    fights = table("lnoe_fights/fight_outcomes").query("hero_dice < 4")
    ends = {"defend": "you fend it off", "kill": "you kill it", "wound": "it wounds you"}
    shown = fights.drop(columns=list(ends)).rename(columns=lambda it: it.removesuffix("_chance"))
    sheet.table(shown.rename(columns=ends), rest=percent)

    sheet.heading("The chance that a crowd wounds you at least once")
    crowd = table("lnoe_fights/wound_chance").pivot(
        index="hero_dice", columns="zombies", values="wound_chance"
    )
    sheet.table(crowd.rename(columns=lambda n: plural(n, "zombie")).reset_index(), rest=percent)
    rule, error = table("lnoe_weapons/rule_search").iloc[0]
    sheet.paragraph(
        f"To work out this table in your head, to within {100 * error:.0f} points: {rule}."
    )

    sieges = table("lnoe_weapons/sieges")
    zombies, health = sieges["zombies"].max(), sieges.columns[-1].removeprefix("wounds_")
    sheet.heading(f"Weapons, in your own turn, on {health} health")
    ranks = table("lnoe_weapons/ranking")[["loadout", "siege"]]
    weapons = ranks.merge(table("lnoe_weapons/one_fight"))
    weapons = weapons.query("~loadout.str.contains('[+]') and loadout != 'fire axe'")
    columns = {
        "loadout": "you hold",
        "wound": "one zombie wounds you",
        "kill": "you kill it",
        "siege": f"you survive {zombies} zombies",
    }
    shown = weapons[list(columns)].replace(BARE, "nothing").rename(columns=columns)
    sheet.table(shown, rest=percent)

    sheet.heading("Should you stand, step back one space, or run?")
    sheet.table(by_crowd(table("lnoe_standoff/advice").query("caution == 1")))
    return sheet.finish(
        "Choose again each turn. Run if you have 1 health, or any other single weapon; with a gun, "
        "shoot as you go. Heroic resolve needs two zombies to play, and then stays. We suppose "
        "open ground, no zombie cards, and that you would take a wound for one kill, or die for "
        "7½. Nobody shoots in the zombie turn."
    )


def _xp() -> pd.DataFrame:
    """Each edition's ratings, followed by our line. A space keeps 2024's headings apart."""
    official, lines = table("dnd_difficulty/official"), table("dnd_atlas/lines")
    shown = official[["level"]]
    for year, names in RATINGS.items():
        ours = lines[lines["edition"] == year][["level", "wipe_in_10"]]
        ours = ours.rename(columns={"wipe_in_10": "10% wipe" + " " * (year == 2024)})
        shown = shown.merge(official[["level", *names]]).merge(ours)
    return shown


def dnd() -> Figure:
    sheet = Sheet("D&D 5e: how dangerous is this fight?")
    sheet.paragraph(
        "This is for a rested fighter, cleric, rogue and wizard, whose weapons count as magical "
        "from level 5. A party that is out of spells is in far more danger."
    )
    sheet.heading("The XP of a fight for four heroes")
    sizes = {"2 monsters": 2, "3 to 6": 3, "7 to 10": 7, "11 to 14": 11, "15 or more": 15}
    times = [f"by {budgets.multiplier(n, 4, 2014):g} for {size}" for size, n in sizes.items()]
    sheet.paragraph(
        f"In 2014, multiply the monsters' XP {listing(times)}. A fight has the highest rating that "
        "it reaches. In 2024, spend up to the figure. “10% wipe” is not official: it is where we "
        "find that one fight in ten wipes out the party."
    )
    sheet.table(_xp().rename(columns={"Easy": "2014: Easy", "low": "2024: low"}), rest="{:,.0f}")
    sheet.heading("The chance that someone drops / the chance that everyone does")
    sheet.table(difficulty.side_by_side(table("dnd_difficulty/by_tier"), "levels"), edition=str)
    sheet.heading("Monsters that are deadlier than their XP")
    for year, rows in table("dnd_difficulty/outliers").groupby("edition"):
        worst = rows.head(3)
        sheet.paragraph(
            f"In {year}, the {listing(worst['monster'].str.lower())} fight like monsters of at "
            f"least {int(worst['xp_multiple'].min())} times their XP."
        )
    return sheet.finish(
        "The odds are simulated, and not calibrated on real tables. This includes material from "
        "the SRD 5.1 and 5.2 by Wizards of the Coast LLC, under CC-BY-4.0."
    )


def _against_rivals() -> pd.DataFrame:
    usual = table("dungeon_race/levels").query("share > 0.5").groupby("hero")["level"]
    routes = usual.agg(lambda levels: listing(levels, "or")).rename("nearest room on level")
    wins = table("dungeon_race/replies").set_index("hero")[["on_best_reply", "on_solo_plan"]]
    wins = wins.set_axis(["you then win", "if you play as if alone"], axis=1)
    return wins.join(routes)[[routes.name, *wins]].reset_index()


def dungeon() -> Figure:
    sheet = Sheet("Dungeon!: where to go, and a fair game")
    sheet.heading("Against rivals, be bold")
    sheet.paragraph(
        "Levels 1 and 2 hold enough gold for only one winner, and only the first one home counts. "
        "So risk the deeper rooms. These routes and chances are for a table with one of each class."
    )
    sheet.table(_against_rivals(), rest=partial(pct, digits=0))
    sheet.heading("For a fair game, sit in this order and play to this much gold")
    fair = table("dungeon_handicaps/handicaps")
    grid = fair.pivot(index="table", columns="hero", values="gold_to_win")
    grid = grid.reindex(index=fair["table"].unique(), columns=list(HEROES))
    sheet.table(grid.rename_axis("who is playing").reset_index(), rest="{:,.0f}")
    sheet.heading("If you lose a fight, go back when the room holds this much gold")
    worth = guidance.by_number(table("dungeon_strategy/worth_going_back"))
    sheet.table(worth.iloc[:, [0, *range(2, worth.shape[1])]])
    usual = listing(f"{gold:,}" for gold in table("dungeon_strategy/usual_treasure")["gold"])
    sheet.paragraph(
        f"Always go back if the monster needs {EASY} or less. Subtract your sword's bonus from its "
        "number, or use your best spell. Count all that was dropped, and the room's own treasure, "
        f"which averages {usual} gp on levels 1 to 6."
    )
    sheet.heading("If you have the dungeon alone, take the nearest room on these levels")
    for hero, words in guidance.in_words(table("dungeon_strategy/where_next")).items():
        sheet.paragraph(f"{hero.title()}. {words}")
    return sheet.finish(
        "All this is simulated, and when to go back is worked out for a hero alone. The cards "
        "are a fan's transcription (someben/dungeon-bang) of the 2012 and 2014 editions."
    )
