"""A one-page card for each game, in black and grey, that fits both A4 and US Letter paper."""

import textwrap
from functools import partial

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from tabletop_odds.dungeon.rules import HEROES, SPELLS
from tabletop_odds.inputs import paths
from tabletop_odds.inputs.words import listing, plural
from tabletop_odds.study import style, text
from tabletop_odds.study.text import pct
from tabletop_tools.dnd.model import budgets
from tabletop_tools.dnd.model.budgets import RATINGS
from tabletop_tools.dnd.studies import difficulty
from tabletop_tools.dungeon import guidance, race_prose

WIDTH, HEIGHT, MARGIN = 8.27, 11.0, 0.65
_ROW = 0.205


def table(name: str) -> pd.DataFrame:
    """A committed result, by 'notebook/table'."""
    return pd.read_csv(paths.RESULTS / f"{name}.csv", dtype={"challenge": str})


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


def lnoe() -> Figure:
    sheet, percent = Sheet("Last Night on Earth: the odds"), "{:.0%}"
    sheet.heading("One fight, bare-handed, in either turn")
    fights = table("lnoe_fights/fight_outcomes").filter(regex="_dice|_chance")
    sheet.table(fights.rename(columns=lambda name: name.removesuffix("_chance")), rest=percent)

    sheet.heading("A crowd, in either turn: the chance of at least one wound")
    crowd = table("lnoe_fights/wound_chance").pivot(
        index="hero_dice", columns="zombies", values="wound_chance"
    )
    sheet.table(crowd.rename(columns=lambda n: plural(n, "zombie")).reset_index(), rest=percent)
    rule, error = table("lnoe_weapons/rule_search").iloc[0]
    sheet.paragraph(f"In your head: {rule}.", weight="bold")
    sheet.paragraph(
        f"That is a percentage, where h is the hero's dice. "
        f"It is within {100 * error:.1f} points for up to six zombies and two to four dice."
    )

    sieges = table("lnoe_weapons/sieges")
    zombies, health = sieges["zombies"].max(), sieges.columns[-1].removeprefix("wounds_")
    sheet.heading(f"Weapons: one zombie, and surviving {zombies} on {health} health")
    theirs = table("lnoe_weapons/zombie_turn").query(f"zombies == {zombies}")
    weapons = table("lnoe_weapons/ranking")[["loadout", "siege"]].merge(
        table("lnoe_weapons/one_fight")
    )
    columns = {
        "loadout": "loadout",
        "wound": "hero turn: wound",
        "kill": "hero turn: kill",
        "siege": "hero turn: survive",
        "survive": "zombie turn: survive",
    }
    shown = weapons.merge(theirs[["loadout", "survive"]])[list(columns)]
    sheet.table(shown.rename(columns=columns), rest=percent)

    sheet.heading("Stand or run, in the hero turn? Against how many zombies")
    advice = table("lnoe_standoff/when_to_stand").set_index("loadout")
    stays = advice != "run"
    sheet.table(advice.loc[stays.any(axis=1), stays.any()].reset_index())
    left_out = [f"on {column}" for column in advice.columns[~stays.any()]]
    dice = weapons.iloc[0]
    return sheet.finish(
        f"Run from more, {listing([*left_out, 'with any other one weapon'])}; a gun fires as you "
        "go. Step back means one space. That is on open ground, pricing a wound at 1 kill and a "
        f"life at 7½. Weapons are for {dice['hero_dice']} dice against {dice['zombie_dice']}, with "
        "best play and no zombie cards. Nobody shoots in the zombie turn."
    )


def _xp() -> pd.DataFrame:
    """Each edition's ratings, followed by our line. A space keeps 2024's headings apart."""
    official, lines = table("dnd_difficulty/official"), table("dnd_atlas/lines")
    shown = official[["level"]]
    for year, names in RATINGS.items():
        ours = lines[lines["edition"] == year][["level", "wipe_in_10"]]
        ours = ours.rename(columns={"wipe_in_10": "wipe*" + " " * (year == 2024)})
        shown = shown.merge(official[["level", *names]]).merge(ours)
    return shown


def dnd() -> Figure:
    sheet = Sheet("D&D 5e: how dangerous is this fight?")
    sheet.paragraph(
        "For a rested fighter, cleric, rogue and wizard who spend freely, with weapons that count "
        "as magical from level 5. A party that is out of spells is in far more danger."
    )
    sheet.heading("XP for four heroes: 2014 on the left, 2024 on the right")
    times = [f"{budgets.multiplier(n, 4, 2014):g} from {n}" for n in (3, 7, 11, 15)]
    sheet.paragraph(
        f"2014: multiply the total by {budgets.multiplier(2, 4, 2014):g} for 2 monsters, "
        f"{', '.join(times)}. A rating starts at its figure. 2024: spend up to the figure, with no "
        "multiplier. *Not official: where we find that everyone drops in one fight of ten."
    )
    sheet.table(_xp(), rest="{:,.0f}")
    sheet.heading("What each official rating risks: someone drops / everyone drops")
    sheet.table(difficulty.side_by_side(table("dnd_difficulty/by_tier"), "levels"), edition=str)
    sheet.heading("Deadlier than their XP")
    for year, rows in table("dnd_difficulty/outliers").groupby("edition"):
        worst = rows[["monster", "xp_multiple"]].to_numpy()[:4]
        sheet.paragraph(f"{year}: {'; '.join(f'{name} {times:.1f}×' for name, times in worst)}.")
    return sheet.finish(
        "Simulated on open ground, and not calibrated on real tables. Includes material from the "
        "SRD 5.1 and 5.2 by Wizards of the Coast LLC, under CC-BY-4.0."
    )


def dungeon() -> Figure:
    sheet = Sheet("Dungeon!: where to go, and a fair game")
    sheet.heading("With the rooms to yourself, take the nearest on these levels")
    balls = table("dungeon_strategy/extras").query("advised and option.str.contains('ball')")
    for hero, words in guidance.in_words(table("dungeon_strategy/where_next")).items():
        ball = " Use a crystal ball on a room over two moves away." * (hero in set(balls["hero"]))
        sheet.paragraph(f"{hero.title()}. {words}{ball}")
    sheet.paragraph(
        "Homewards: least out of your way home. No rooms left? Take the shallowest level."
    )
    crowd = race_prose.routes(table("dungeon_race/levels"))
    sheet.paragraph(f"Racing one of each class, be bolder. {crowd}")
    sheet.heading("Lost a fight? Go back if there is at least this much gold in there")
    sheet.table(guidance.by_number(table("dungeon_strategy/worth_going_back")))
    usual = listing(f"{gold:,}" for gold in table("dungeon_strategy/usual_treasure")["gold"])
    sheet.paragraph(
        "Subtract your sword's bonus, or use your best spell. Count all that was dropped, and "
        f"a room's own treasure: {usual} on levels 1 to 6."
    )
    sheet.heading("The chance to beat an unknown monster, counting traps as wins")
    tries = table("dungeon_strategy/persistence")
    by_hand = tries.pivot(index="level", columns="hero", values="first_try")[list(HEROES)]
    chances = by_hand.rename(columns={"wizard": "wizard, no spell"}).join(
        table("dungeon_strategy/spell_to_bring").set_index("level")[list(SPELLS)]
    )
    sheet.table(
        chances.T.add_prefix("level ").reset_index(names="attack"), rest=partial(pct, digits=0)
    )
    sheet.heading("Gold to win, for a fair game: sit in this order")
    fair = table("dungeon_handicaps/handicaps")
    grid = fair.pivot(index="table", columns="hero", values="gold_to_win")
    grid = grid.reindex(index=fair["table"].unique(), columns=list(HEROES))
    sheet.table(grid.rename_axis("table").reset_index(), rest="{:,.0f}")
    return sheet.finish(
        "Routes and targets are simulated, for players who want to win. For the 2012 and 2014 "
        "editions, by a fan's transcription (someben/dungeon-bang)."
    )
