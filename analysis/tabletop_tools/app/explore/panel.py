"""A tab's settings beside its answer, with Undo and saved settings."""

import html
import re
import shlex
import sysconfig
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import ipywidgets as widgets
from joblib.externals.loky import ProcessPoolExecutor

from tabletop_odds.inputs.errors import InputError, collect_warnings, field_name, slug, warn
from tabletop_odds.inputs.files import parse_yaml, read_text
from tabletop_odds.inputs.models import Model
from tabletop_odds.inputs.words import listing
from tabletop_odds.study import saving, text
from tabletop_tools.app import catalogue, output_folder, report, runner
from tabletop_tools.app.explore import inputs
from tabletop_tools.app.explore.inputs import Field, paragraph, styled

COMMAND = Path(sysconfig.get_path("scripts")) / "tabletop-odds"
WORKING = "Working… The first answer of its kind may take a minute."


class Tab(NamedTuple):
    """`view` yields the notebook's answer, in Markdown, and then HTML to go under it.

    A parameter with no field can be typed under More settings. `start` replaces some defaults.
    `seconds` estimates how long the view will take. The view has no use for what is `idle`.
    A button copies the settings that it shares with the tab that it `follows`.
    """

    title: str
    notebook: str
    fields: Mapping[str, Field]
    view: Callable[[Any], Iterator[str]]
    start: Mapping[str, object]
    seconds: Callable[[Any], float] = lambda p: p.expected_seconds()
    idle: Collection[str] = ()
    follows: "Tab | None" = None


def _all_at_once(view: Callable[[Any], Iterator[str]], p: Model) -> tuple[list[str], list[str]]:
    with collect_warnings() as warned:
        return list(view(p)), warned


class Panel:
    def __init__(self, tab: Tab, folder: Path) -> None:
        self.tab, self._folder, self._notebook = tab, folder, catalogue.find(tab.notebook)
        self._shown: object = None
        self._history: list[dict[str, Any]] = []
        self._loading = False
        self._worker: Any = None
        self._problem = inputs.words()
        others = [
            it for it in self._notebook.model.model_fields if it not in (*tab.fields, *tab.idle)
        ]
        hint = "\n".join(f"{name}: …" for name in others)
        self._more = widgets.Textarea(
            description="More settings",
            placeholder=hint,
            rows=len(others) + 1,
            continuous_update=False,
        )
        self._working, self._answer, self._rest, self._note = (inputs.words() for _ in range(4))
        self._glance = styled(inputs.words(), "odds-glance")
        self._save = inputs.button("Save settings", self.save)
        self._name = widgets.Text(description="Save as", placeholder="a name, if you like")
        self._saved = widgets.Dropdown(description="Load saved settings")
        self._list_saved()
        self._put(tab.start)
        with suppress(InputError):  # there may be none
            self._put(runner.gather([self._latest(tab)], []), draft=True)
        for field in tab.fields.values():
            field.changed = partial(self.update, field)
        self._more.observe(lambda _: self.update(), "value")
        self._saved.observe(self._load_chosen, "value")
        files = inputs.row(self._save, inputs.upload("Upload settings", self.load, self._note))
        top = [
            inputs.row(inputs.button("Undo", self.undo), inputs.button("Start again", self.reset))
        ]
        if other := tab.follows:
            top += [
                inputs.row(inputs.button(f"Copy the {other.title} tab", partial(self.copy, other)))
            ]
        asked = [
            *top,
            *(w for it in tab.fields.values() for w in (it.widget, it.below)),
            self._more,
        ]
        left = styled(
            widgets.VBox([*asked, self._name, files, self._saved, self._note, self._glance]),
            "odds-settings",
        )
        right = styled(widgets.VBox([self._working, self._answer, self._rest]), "odds-results")
        self.widget = styled(widgets.Box([left, right]), "odds-panel")

    def _latest(self, tab: Tab) -> Path:
        return self._folder / f".{tab.notebook}.yaml"

    def settings(self) -> dict[str, Any]:
        more = parse_yaml(self._more.value, "More settings") or {}
        if not isinstance(more, Mapping):
            raise InputError("More settings should hold `name: value` lines.")
        for name in self.tab.fields.keys() & map(field_name, more):
            raise InputError(f"{name} has a control of its own. Take it out of More settings.")
        given = {name: field.get() for name, field in self.tab.fields.items()}
        return given | {field_name(name): value for name, value in more.items()}

    def _put(self, given: Mapping[str, object], draft: bool = False) -> None:
        """The edition goes first, as names are read in it. A `draft` is the page's own."""
        values, self._loading = self._notebook.defaults | dict(given), True
        try:
            for name in sorted(self.tab.fields, key=lambda it: it != "edition"):
                field = self.tab.fields[name]
                (field.restore if draft and name in given else field.put)(values[name])
            rest = {name: it for name, it in given.items() if name not in self.tab.fields}
            self._more.value = runner.as_yaml(rest) if rest else ""
        finally:
            self._loading = False

    def update(self, edited: Field | None = None) -> None:
        """On a phone the answer is far below the settings, so a refusal also shows at its field."""
        if self._loading:
            return
        self._problem.value = ""
        settings = None
        try:
            if (settings := self.settings()) != self._shown:
                self._show(settings)
        except Exception as error:
            if settings and isinstance(error, InputError):
                self._remember(settings)
            self._refuse(error)
            self._problem = edited.problem if edited else self._note
            self._problem.value = self._answer.value
            if not isinstance(error, InputError):
                raise

    def _refuse(self, error: BaseException) -> None:
        """An old answer must never stand under new settings."""
        self._stop_work()
        self._shown, self._rest.value, self._save.disabled = None, "", True
        self._answer.value = paragraph(str(error) or repr(error), "alert")
        self._working.value = self._glance.value = ""

    def _show(self, settings: dict[str, Any]) -> None:
        self._stop_work()
        self._note.value, self._working.value = "", paragraph(WORKING, "progressbar")
        self._glance.value = ""
        with collect_warnings() as warned:
            p = self._notebook.validate(settings)
            if idle := [name for name in settings if name in self.tab.idle]:
                warn(f"This tab has no use for {listing(idle, 'or')}.")
            if (seconds := self.tab.seconds(p)) > runner.LONG_WAIT_SECONDS:
                self._remember(settings)
                self._work_aside(p, warned, seconds)
            else:
                parts = self.tab.view(p)
                self._say(next(parts), warned)
                self._remember(settings)
                self._rest.value = "".join(parts)

    def _say(self, answer: str, warned: list[str]) -> None:
        said = report.markdown("\n\n".join([answer, *map(text.caution, warned)]))
        self._answer.value, self._working.value = f'<div role="status">{said}</div>', ""
        if "party" in self.tab.fields:  # Its rows push the answer far out of view.
            self._glance.value = f'<div aria-hidden="true">{said}</div>'

    def _work_aside(self, p: Model, warned: list[str], seconds: float) -> None:
        """In another process, so that every tab still answers, and a new value can stop it."""
        wait = f"{runner.how_long(seconds)} Change any setting to stop it."
        self._working.value = paragraph(wait, "progressbar")
        self._answer.value = self._rest.value = ""
        self._worker = worker = ProcessPoolExecutor(1)

        def finished(work: Future[tuple[list[str], list[str]]]) -> None:
            if worker is self._worker:
                self._worker = None
                worker.shutdown(wait=False)
                if error := work.exception():
                    self._refuse(error)
                else:
                    (answer, *rest), more = work.result()
                    self._rest.value = "".join(rest)
                    self._say(answer, warned + more)

        worker.submit(_all_at_once, self.tab.view, p).add_done_callback(finished)

    def _stop_work(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.shutdown(kill_workers=True)

    def _remember(self, settings: dict[str, Any]) -> None:
        """For Save and Undo, and for a page that is reloaded."""
        self._shown, self._save.disabled = settings, False
        if self._history:
            with suppress(OSError):  # Save says why
                saving.write(
                    self._latest(self.tab), runner.parameter_file(self.tab.notebook, settings)
                )
        if [settings] != self._history[-1:]:
            self._history.append(settings)

    def undo(self) -> None:
        """Go back one change. More settings that cannot be read were never remembered."""
        with suppress(InputError):
            if self._history[1:] and self.settings() == self._history[-1]:
                self._history.pop()
        if self._history:
            self._put(self._history[-1], draft=True)
            self.update()

    def copy(self, other: Tab) -> None:
        with inputs.reporting(self._note):
            draft = (file := self._latest(other)).exists()
            theirs = runner.gather([file], []) if draft else other.start
            shared = {name: it for name, it in theirs.items() if name in self.tab.fields}
            self._put(self.settings() | shared, draft)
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
