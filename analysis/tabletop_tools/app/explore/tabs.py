"""What each tab asks and shows, and its saved settings. Every answer is its notebook's own."""

import html
import json
import re
import shlex
import sysconfig
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import ipywidgets as widgets
import pandas as pd
from matplotlib.figure import Figure

from tabletop_odds.dungeon.rules import HEROES
from tabletop_odds.inputs import paths
from tabletop_odds.inputs.errors import InputError, collect_warnings, field_name, slug, warn
from tabletop_odds.inputs.files import parse_yaml, read_text
from tabletop_odds.study import saving, text
from tabletop_tools.app import catalogue, output_folder, report, runner
from tabletop_tools.app.explore import inputs
from tabletop_tools.app.explore.inputs import (
    Entry,
    Field,
    Listing,
    Menu,
    Monsters,
    Party,
    paragraph,
    styled,
)
from tabletop_tools.dnd.model.ground import SPACINGS
from tabletop_tools.dnd.model.lineups import SIDES, TARGETING, TEMPERS
from tabletop_tools.dnd.read.bestiary import EDITIONS
from tabletop_tools.dnd.read.resolve import edition_in
from tabletop_tools.dnd.studies import (
    encounter_answer,
    finder_answer,
    levers,
    plots,
    rounds,
    statblocks,
    tuning,
)
from tabletop_tools.dnd.studies.encounters import DndEncounter, solve
from tabletop_tools.dnd.studies.finder import DndFinder
from tabletop_tools.dungeon import guidance, strategy_answer
from tabletop_tools.dungeon.questions import DungeonStrategy
from tabletop_tools.dungeon.strategy import Search
from tabletop_tools.lnoe import cards, standoff, standoff_answer, weapon_answer, weapons
from tabletop_tools.lnoe import plots as lnoe_plots
from tabletop_tools.lnoe.questions import LnoeStandoff, LnoeWeapons
from tabletop_tools.lnoe.solver.turns import TURNS

COMMAND = Path(sysconfig.get_path("scripts")) / "tabletop-odds"
WORKING = "Working… The first answer of its kind may take a minute."


class Tab(NamedTuple):
    """`view` yields the notebook's answer, in Markdown, and then HTML to go under it.

    A parameter with no field can be typed under More settings. `start` replaces some defaults.
    """

    title: str
    notebook: str
    fields: Mapping[str, Field]
    view: Callable[[Any], Iterator[str]]
    start: Mapping[str, object]


class Panel:
    def __init__(self, tab: Tab, folder: Path) -> None:
        self.tab, self._folder, self._notebook = tab, folder, catalogue.find(tab.notebook)
        self._shown: object = None
        self._history: list[dict[str, Any]] = []
        self._latest = folder / f".{tab.notebook}.yaml"
        self._loading = False
        others = [name for name in self._notebook.model.model_fields if name not in tab.fields]
        hint = "\n".join(f"{name}: …" for name in others)
        self._more = widgets.Textarea(
            description="More settings",
            placeholder=hint,
            rows=len(others) + 1,
            continuous_update=False,
        )
        self._working, self._answer, self._rest, self._note = (inputs.words() for _ in range(4))
        self._save = inputs.button("Save settings", self.save)
        self._name = widgets.Text(description="Save as", placeholder="a name, if you like")
        self._saved = widgets.Dropdown(description="Load saved settings")
        self._list_saved()
        self._put(tab.start)
        with suppress(InputError):  # there may be none
            self._put(self._read(self._latest))
        for field in tab.fields.values():
            field.changed = self.update
        self._more.observe(lambda _: self.update(), "value")
        self._saved.observe(self._load_chosen, "value")
        files = inputs.row(self._save, inputs.upload("Upload settings", self.load, self._note))
        back = inputs.row(
            inputs.button("Undo", self.undo), inputs.button("Start again", self.reset)
        )
        asked = [back, *(it.widget for it in tab.fields.values()), self._more]
        left = styled(
            widgets.VBox([*asked, self._name, files, self._saved, self._note]), "odds-settings"
        )
        right = styled(widgets.VBox([self._working, self._answer, self._rest]), "odds-results")
        self.widget = styled(widgets.Box([left, right]), "odds-panel")

    def settings(self) -> dict[str, Any]:
        more = parse_yaml(self._more.value, "More settings") or {}
        if not isinstance(more, Mapping):
            raise InputError("More settings should hold `name: value` lines.")
        for name in self.tab.fields.keys() & map(field_name, more):
            raise InputError(f"{name} has a control of its own. Take it out of More settings.")
        given = {name: field.get() for name, field in self.tab.fields.items()}
        return given | {field_name(name): value for name, value in more.items()}

    def _put(self, given: Mapping[str, object]) -> None:
        """The edition goes first, as names are read in it."""
        values, self._loading = self._notebook.defaults | dict(given), True
        try:
            for name in sorted(self.tab.fields, key=lambda it: it != "edition"):
                self.tab.fields[name].put(values[name])
            rest = {name: it for name, it in given.items() if name not in self.tab.fields}
            self._more.value = runner.as_yaml(rest) if rest else ""
        finally:
            self._loading = False

    def update(self) -> None:
        if self._loading:
            return
        try:
            if (settings := self.settings()) != self._shown:
                self._show(settings)
        except Exception as error:  # an old answer must never stand under new settings
            self._shown, self._rest.value, self._save.disabled = None, "", True
            self._answer.value = paragraph(str(error) or repr(error), "alert")
            if not isinstance(error, InputError):
                raise
        finally:
            self._working.value = ""

    def _show(self, settings: dict[str, Any]) -> None:
        self._note.value, self._working.value = "", paragraph(WORKING, "progressbar")
        with collect_warnings() as warned:
            parts = self.tab.view(self._notebook.validate(settings))
            answer = report.markdown("\n\n".join([next(parts), *map(text.caution, warned)]))
            self._answer.value, self._working.value = f'<div role="status">{answer}</div>', ""
            self._shown, self._save.disabled = settings, False
            self._remember(settings)
            self._rest.value = "".join(parts)

    def _remember(self, settings: dict[str, Any]) -> None:
        """For Undo, and for a page that is reloaded."""
        if self._history:
            with suppress(OSError):  # Save says why
                saving.write(self._latest, runner.parameter_file(self.tab.notebook, settings))
        if [settings] != self._history[-1:]:
            self._history.append(settings)

    def undo(self) -> None:
        """Go back to the last other settings that had an answer."""
        if self._shown is not None and self._history[1:]:
            self._history.pop()
        if self._history:
            self._put(self._history[-1])
            self.update()

    def reset(self) -> None:
        self._put(self.tab.start)
        self.update()

    def _list_saved(self) -> None:
        found = self._folder.glob(f"{self.tab.notebook}*.yaml")
        files = sorted(found, key=lambda it: it.lstat().st_mtime_ns, reverse=True)
        self._saved.options = ["", *(file.name for file in files)]
        self._saved.value = ""

    def save(self) -> None:
        """As they stand on the page, so that a class is still a class when they are loaded."""
        name = self.tab.notebook
        with inputs.reporting(self._note):
            self._notebook.validate(self.settings())
            stem = f"{name}-{slug(self._name.value)[:50]}".rstrip("-")
            file = output_folder.unused(self._folder / stem, ".yaml")
            try:
                saving.write(file, runner.parameter_file(name, self.settings()))
            except OSError as error:
                raise InputError(f"Could not save: {error}") from None
            command = html.escape(shlex.join([str(COMMAND), "run", name, "-f", str(file)]))
            self._note.value = f"<p>Saved. For the full report, run:</p><pre>{command}</pre>"
            self._list_saved()

    def _load_chosen(self, _change: object) -> None:
        if name := self._saved.value:
            with inputs.reporting(self._note):
                self.load(self._folder / name)
            self._saved.value = ""

    def _read(self, file: Path) -> dict[str, Any]:
        meant = re.match(r"# tabletop-odds run (\w+) ", read_text(file))
        if meant and meant[1] != self.tab.notebook:
            raise InputError(f"{file.name} is for {meant[1]}, and this tab is {self.tab.notebook}.")
        given = runner.gather([file], [])
        self._notebook.validate(given)
        return given

    def load(self, file: Path) -> None:
        """A file that the notebook would refuse changes nothing."""
        self._put(self._read(file))
        self.update()
        self._note.value = paragraph(f"Loaded {file.name}.")


def tabbed(panels: Sequence[Panel]) -> Any:
    """A tab is first worked out when it is opened."""
    tabs = widgets.Tab([it.widget for it in panels], titles=[it.tab.title for it in panels])
    tabs.observe(lambda _: panels[tabs.selected_index].update(), "selected_index")
    panels[0].update()
    style = Path(__file__).with_name("controls.css").read_text("utf-8")
    return styled(widgets.VBox([widgets.HTML(f"<style>{style}</style>"), tabs]), "odds")


def _figure(figure: Figure, alt: str) -> str:
    return report.image(saving.png_as_text(saving.figure_bytes(figure, "png")), alt)


def _table(title: str, table: pd.DataFrame, **formats: text.Format) -> str:
    shown = text.html_table(text.formatted(table, formats))
    return f"<h2>{html.escape(title)}</h2>{shown}" if len(table) else ""


def _standoff(p: LnoeStandoff) -> Iterator[str]:
    odds, advice = p.yours.solved(p.prices)
    yield standoff_answer.answer(p, standoff.summary(odds, p.zombies, p.health, p.turn), advice)
    yours = odds[(odds["health"] == p.health) & (odds["turn"] == p.turn)]
    yield _figure(lnoe_plots.risks(yours), "The risks of standing and running, by zombies.")


def _weapons(p: LnoeWeapons) -> Iterator[str]:
    if p.zombie_dice[1:] or p.hero_dice[1:]:
        warn("This tab plays only each side's first number of dice. The full report has them all.")
    matchups = p.matchups(p.zombie_dice[:1], p.hero_dice[:1])
    sieges = pd.concat([it.siege(p.zombies, p.health) for it in matchups], ignore_index=True)
    yield weapon_answer.answer(p, weapons.ranking(matchups, sieges, p.health))
    chart = lnoe_plots.outcomes(weapons.fights(matchups), p.turn)
    yield _figure(chart, "The chances to kill, defend and be wounded in one fight.")


def _encounter(p: DndEncounter) -> Iterator[str]:
    fight = solve(p, p.budget, p.std_error)
    yield encounter_answer.answer(p, fight, levers.strongest(p, fight))
    glance = rounds.at_a_glance(p, fight, rounds.damage(rounds.blows(p, fight))).reset_index()
    chance = text.pct_for(fight.std_error, 0)
    yield _table("Who drops", glance, drops=chance, dies=chance, rest="{:,.0f}")
    chart = plots.fates(fight.combatants(), fight.std_error)
    yield _figure(chart, "Each combatant's chance to drop, and mean hit points left.")
    everyone = [*p.party, *p.monsters]
    yield _table("Everyone, as they were read", statblocks.summary(everyone))
    yield _table("Left out", statblocks.left_out(everyone).drop(columns="unused_or_harmless"))
    yield report.markdown(encounter_answer.method(p, fight))


def _boss(p: DndFinder) -> Iterator[str]:
    tuned = tuning.solve(p.tuning(p.monsters or ()))
    yield finder_answer.tuned(tuned)
    yield _table("What changes", tuned.changes())


@lru_cache(8)
def _searched(game: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Where to go and how it fares. The tables that `make` wrote serve for the usual game."""
    p, usual = map(catalogue.find("dungeon_strategy").validate, (json.loads(game), {}))
    assert isinstance(p, DungeonStrategy)
    files = [paths.RESULTS / "dungeon_strategy" / f"{it}.csv" for it in ("where_next", "plans")]
    same = all(vars(p)[it] == vars(usual)[it] for it in ("gold_to_win", "monsters", "treasures"))
    if same and all(file.exists() for file in files):
        return pd.read_csv(files[0]), pd.read_csv(files[1])
    hunt = Search(p.world, p.games, p.seed)
    advice = hunt.advice(p.heroes)
    return guidance.where_next(p.world, advice), hunt.compare({it: {} for it in advice}, advice)[0]


def _strategy(p: DungeonStrategy) -> Iterator[str]:
    if p.gold is None:
        raise InputError("Type the gold that you carry, even if it is 0.")
    if p.plan:
        warn("This tab gives our advice. To time your own plan, save the settings and run them.")
    where, results = _searched(json.dumps(p.in_full() | dict.fromkeys(["gold", "sword", "spells"])))
    yield strategy_answer.right_now(p, where, results) or "No advice: the best plan usually fails."
    yield report.markdown(strategy_answer.SOLO)
    yield _table(
        "The whole route", guidance.orders(where[where["hero"].isin(p.heroes)]), from_gold=text.gp
    )


def _siege() -> dict[str, Field]:
    """What both tabs about zombies ask."""
    theirs = [name for name, card in cards.deck().items() if card.kind == "zombie"]
    return {
        "zombies": Entry("Zombies"),
        "health": Entry("Your health"),
        "turn": Menu("Whose turn", TURNS),
        "zombie_card": Menu("Zombie card", ["none", *theirs]),
    }


def _sides() -> dict[str, Field]:
    """What both tabs about D&D ask."""
    edition = Menu("Edition", EDITIONS)

    def year() -> int:
        return edition_in({"edition": edition.get()})

    monsters = Monsters(year)
    edition.widget.observe(monsters.narrow, "value")
    return {
        "party": Party(year),
        "monsters": monsters,
        "edition": edition,
        "temper": Menu("Monsters' temper", TEMPERS),
        "ceiling": Entry("Ceiling, in feet", "open"),
    }


def _fight() -> dict[str, Field]:
    return _sides() | {
        "targeting": Menu("Targeting", TARGETING),
        "spacing": Menu("Party's spacing", list(SPACINGS)),
        "distance": Entry("Feet apart"),
        "room": Entry("Room, as in 30x60", "open"),
        "surprised": Menu("Surprised", ["nobody", *SIDES]),
        "std_error": Entry("Standard error"),
    }


def every_tab() -> list[Tab]:
    held = [name for name, card in cards.deck().items() if card.kind != "zombie"]
    zombies = {"loadout": Listing("You hold", held, "+", cards.BARE), **_siege()}
    arms = {
        "loadouts": Listing("Compare", held, ", "),
        "hero_dice": Entry("Hero dice"),
        "zombie_dice": Entry("Zombie dice"),
        "objective": Menu("Play to", ["survive", "kill"]),
        **_siege(),
    }
    few = {"loadouts": "bare, chainsaw, crowbar", "hero_dice": 2, "zombie_dice": 1, "zombies": 3}
    fight = {"party": "fighter 3, cleric 3, rogue 3, wizard 3", "monsters": "3 ogres"}
    boss = _sides() | {
        "rounds": Entry("Rounds to last"),
        "wipe": Entry("Chance of a wipe"),
        "hp_left": Entry("Hit points left"),
        "resources_left": Entry("Slots and uses left"),
    }
    wish = {"monsters": "owlbear", "rounds": 4, "wipe": "5%"}
    dungeon = {
        "heroes": Menu("Class", list(HEROES)),
        "gold": Entry("Gold carried"),
        "sword": Entry("Sword's bonus", "none"),
        "spells": Entry("Wizard's spells left", "all"),
    }
    return [
        Tab("Zombies", "lnoe_standoff", zombies, _standoff, {}),
        Tab("Weapons", "lnoe_weapons", arms, _weapons, few),
        Tab("D&D", "dnd_encounter", _fight(), _encounter, fight | {"std_error": "1.25%"}),
        Tab("Dungeon!", "dungeon_strategy", dungeon, _strategy, {"heroes": "rogue", "gold": 0}),
        Tab("D&D boss", "dnd_finder", boss, _boss, fight | wish),
    ]
