"""A tab's panel: change a setting, see the notebook's answer, and save or load the settings."""

import html
import re
import shlex
import sysconfig
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import ipywidgets as widgets

from tabletop_odds.inputs.errors import InputError, field_name, heard
from tabletop_odds.inputs.files import parse_yaml, read_text
from tabletop_odds.study import saving, text
from tabletop_tools.app import catalogue, output_folder, report, runner
from tabletop_tools.app.explore import fields
from tabletop_tools.app.explore.fields import Field, paragraph, styled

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
        self._loading = False
        others = [name for name in self._notebook.defaults if name not in tab.fields]
        hint = "\n".join(f"{name}: …" for name in others)
        self._more = widgets.Textarea(
            description="More settings",
            placeholder=hint,
            rows=len(others) + 1,
            continuous_update=False,
        )
        self._working, self._answer, self._rest, self._note = (fields.words() for _ in range(4))
        self._save = fields.button("Save settings", self.save)
        self._saved = widgets.Dropdown(description="Load saved settings")
        self._list_saved()
        self._put(tab.start)
        for field in tab.fields.values():
            field.changed = self.update
        self._more.observe(lambda _: self.update(), "value")
        self._saved.observe(self._load_chosen, "value")
        files = fields.row(self._save, fields.upload("Upload settings", self.load, self._note))
        asked = [*(it.widget for it in tab.fields.values()), self._more]
        left = styled(widgets.VBox([*asked, files, self._saved, self._note]), "odds-settings")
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
        with heard() as warned:
            parts = self.tab.view(self._notebook.validate(settings))
            answer = report.markdown("\n\n".join([next(parts), *map(text.caution, warned)]))
            self._answer.value, self._working.value = f'<div role="status">{answer}</div>', ""
            self._shown, self._save.disabled = settings, False
            self._rest.value = "".join(parts)

    def _list_saved(self) -> None:
        files = sorted(self._folder.glob(f"{self.tab.notebook}*.yaml"))
        self._saved.options = ["", *(file.name for file in files)]
        self._saved.value = ""

    def save(self) -> None:
        """As they stand on the page, so that a class is still a class when they are loaded."""
        name = self.tab.notebook
        with fields.reporting(self._note):
            file = output_folder.unused(self._folder / name, ".yaml")
            try:
                saving.write(file, runner.parameter_file(name, self.settings()))
            except OSError as error:
                raise InputError(f"Could not save: {error}") from None
            command = html.escape(shlex.join([str(COMMAND), "run", name, "-f", str(file)]))
            self._note.value = f"<p>Saved. For the full report, run:</p><pre>{command}</pre>"
            self._list_saved()

    def _load_chosen(self, _change: object) -> None:
        if name := self._saved.value:
            with fields.reporting(self._note):
                self.load(self._folder / name)
            self._saved.value = ""

    def load(self, file: Path) -> None:
        """A file that the notebook would refuse changes nothing."""
        meant = re.match(r"# tabletop-odds run (\w+) ", read_text(file))
        if meant and meant[1] != self.tab.notebook:
            raise InputError(f"{file.name} is for {meant[1]}, and this tab is {self.tab.notebook}.")
        given = runner.gather([file], [])
        self._notebook.validate(given)
        self._put(given)
        self.update()
        self._note.value = paragraph(f"Loaded {file.name}.")


def tabbed(panels: Sequence[Panel]) -> Any:
    """A tab is first worked out when it is opened."""
    tabs = widgets.Tab([it.widget for it in panels], titles=[it.tab.title for it in panels])
    tabs.observe(lambda _: panels[tabs.selected_index].update(), "selected_index")
    panels[0].update()
    style = Path(__file__).with_name("controls.css").read_text("utf-8")
    return styled(widgets.VBox([widgets.HTML(f"<style>{style}</style>"), tabs]), "odds")
