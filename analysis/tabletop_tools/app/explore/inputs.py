"""Controls that each hold one parameter, from a line of text to the rows of a party."""

import html
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import ipywidgets as widgets

from tabletop_odds.inputs.errors import InputError, brief, collect_warnings, guess, slug, warn
from tabletop_odds.inputs.fields import to_list
from tabletop_odds.inputs.words import listing
from tabletop_tools.dnd.read import bestiary, resolve
from tabletop_tools.dnd.read.heroes import classes
from tabletop_tools.dnd.read.names import is_file


def paragraph(words: str, role: str = "note") -> str:
    return f'<p role="{role}">{html.escape(words)}</p>' if words else ""


def styled(widget: Any, name: str) -> Any:
    """With a class from `controls.css`."""
    widget.add_class(name)
    return widget


def words() -> Any:
    """A place for markup. Its class keeps MathJax away from any dollar signs that a user typed."""
    return styled(widgets.HTML(), "mathjax_ignore")


def row(*parts: Any) -> Any:
    return styled(widgets.HBox(parts), "odds-row")


def button(label: str, press: Callable[[], object], **more: Any) -> Any:
    made = widgets.Button(description=label, **more)
    made.on_click(lambda _: press())
    return made


def line(label: str, hint: str = "", text: str = "") -> Any:
    """Text that takes effect on Enter. Unlike a slider, it never changes what was typed."""
    return widgets.Text(text, description=label, placeholder=hint, continuous_update=False)


def as_text(value: object) -> str:
    if value is None:
        return ""
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else str(value)


def as_line(value: Any) -> str:
    """A plain list has commas between its items, and what is only a name is that name."""
    if isinstance(value, dict) and value.keys() == {"name"}:
        return as_text(value["name"])
    plain = isinstance(value, list) and not any(isinstance(it, list | dict) for it in value)
    return ", ".join(map(str, value)) if plain else as_text(value)


def as_value(text: str, blank: str = "") -> object:
    """Whatever is no plain number is left for the notebook to read."""
    text = "" if text.strip().lower() == blank else text.strip()
    return int(text) if text.isdecimal() and len(text) < 10 else text or None


@contextmanager
def reporting(note: Any) -> Iterator[None]:
    """Put a block's warnings in the note, or the error that stopped it."""
    note.value = ""
    try:
        with collect_warnings() as warned:
            yield
        note.value += paragraph(" ".join(warned))
    except InputError as error:
        note.value = paragraph(str(error), "alert")


def upload(label: str, read: Callable[[Path], object], note: Any) -> Any:
    """A button that asks for a file, and has it read."""
    made = widgets.FileUpload(description=label)

    def arrived(_change: object) -> None:
        for given in made.value:
            with TemporaryDirectory() as folder, reporting(note):
                file = Path(folder) / Path(given["name"]).name
                file.write_bytes(given["content"])
                read(file)
            note.value = note.value.replace(f"{folder}/", "")
        made.value = ()

    made.observe(arrived, "value")
    return styled(made, "odds-upload")


class Field:
    """Its panel sets `changed`, which it calls whenever its value may be new.

    `problem` is the place, beside what was last edited, for the reason that it is refused.
    """

    def __init__(self, widget: Any) -> None:
        self.widget, self.below = widget, words()
        self.problem = self.below
        self.changed: Callable[[], None] = lambda: None

    def get(self) -> object:
        raise NotImplementedError

    def put(self, value: object) -> None:
        raise NotImplementedError

    def restore(self, value: Any) -> None:
        """Take back what `get` gave, even if it has a mistake in it."""
        self.put(value)


class Entry(Field):
    """The `hint` says what a blank means, so to type it is to leave it blank."""

    def __init__(self, label: str, hint: str = "") -> None:
        self._text = line(label, hint)
        self._text.observe(lambda _: self.changed(), "value")
        super().__init__(self._text)

    def get(self) -> object:
        return as_value(self._text.value, self._text.placeholder)

    def put(self, value: object) -> None:
        self._text.value = as_line(value)


class Listing(Entry):
    """Text, with a menu that adds a name to it. With no `joiner`, the name replaces it."""

    def __init__(
        self, label: str, names: Iterable[str], joiner: str | None, empty: str = ""
    ) -> None:
        super().__init__(label, empty)
        self._empty = empty
        menu = widgets.Dropdown(
            options=["", *names], description="Add a card" if joiner else "Or pick one"
        )

        def add(_change: object) -> None:
            if chosen := menu.value:
                menu.value, before = "", self._text.value.strip()
                adds = joiner and before not in {"", empty}
                self._text.value = f"{before}{joiner}{chosen}" if adds else chosen

        menu.observe(add, "value")
        self.widget = widgets.VBox([self._text, menu])

    def get(self) -> object:
        return super().get() or self._empty


class Menu(Field):
    """It grows to hold whatever a file gives it."""

    def __init__(self, label: str, options: Sequence[object]) -> None:
        self._options = list(options)
        super().__init__(widgets.Dropdown(options=list(map(as_text, options)), description=label))
        self.widget.observe(lambda _: self.changed(), "value")

    def get(self) -> object:
        return self._options[self.widget.index]

    def put(self, value: object) -> None:
        if as_text(value) not in self.widget.options:
            self._options.append(value)
            self.widget.options = list(map(as_text, self._options))
        self.widget.value = as_text(value)


Record = dict[str, Any]
Edition = Callable[[], int]
HEADINGS = {"level": "Level", "count": "Count", "hp": "HP", "ac": "AC"}
EXTRAS = ("name", "weapon", "spells"), ("subclass", "feats", "items")


def _grows(record: Record) -> bool:
    """Anyone else's level is only a label."""
    return "class" in record or record.get("preset") == "average"


def _editable(side: object, edition: int) -> list[Record]:
    """A hero who draws on a file is written out, as an uploaded file is soon gone."""

    def has_a_file(record: Record) -> bool:
        named = (it for name in resolve.WITH_PATHS for it in to_list(record.get(name)))
        return any(is_file(str(it)) for it in (*named, *record.get("classes", ())))

    pairs = zip(resolve.side(side, edition), resolve.records(side), strict=True)
    return [built.plain() if has_a_file(it) else it for built, it in pairs]


class _Side(Field):
    """A record keeps whatever it was given, such as its scores, even where its row has no cell."""

    def __init__(self, title: str, who: str, columns: list[str], edition: Edition) -> None:
        self._who, self._columns, self._edition = who, columns, edition
        self._records: list[Record] = []
        self._rows, self._note = widgets.VBox(), words()
        self._line = line(f"Type the {title.lower()}", "names, or a file")
        self._line.observe(self._read_line, "value")
        self._line.on_msg(self._read_line)  # Enter on the same path reads its file again
        heads = [widgets.Label(it) for it in ["", *map(HEADINGS.get, columns), ""]]
        title_and_heads = widgets.HTML(f"<h2>{title}</h2>"), styled(row(*heads), "odds-cells")
        parts = [*title_and_heads, self._rows, *self._tools(), self._line, self._note]
        super().__init__(styled(widgets.VBox(parts), "odds-side"))

    def _tools(self) -> list[Any]:
        raise NotImplementedError

    def get(self) -> object:
        return [dict(record) for record in self._records]

    def put(self, value: object) -> None:
        self._become(_editable(value, self._edition()))

    def restore(self, value: Any) -> None:
        self._become([dict(record) for record in value])

    def _add(self, value: object) -> None:
        self._become(self._records + _editable(value, self._edition()))

    def _read_line(self, *_event: object) -> None:
        if text := self._line.value.strip():
            with reporting(self._note):
                self._become(_editable(text, self._edition()), typed=True)

    def _become(self, records: list[Record], typed: bool = False) -> None:
        self._records, old = records, self._rows.children
        self._rows.children = [
            r for number, it in enumerate(records, 1) for r in self._rows_for(number, it)
        ]
        for widget in (part for it in old for part in (*it.children, it)):
            widget.close()
        self.problem = self.below
        if not typed:
            self._line.value = self._note.value = ""
        self.changed()

    def _cell(self, control: Any, record: Record, name: str, problem: Any) -> Any:
        def edited(_change: object) -> None:
            record[name] = as_value(control.value, "usual")
            if record[name] is None:
                del record[name]
            self._line.value = self._note.value = ""
            self.problem = problem
            self.changed()

        control.observe(edited, "value")
        return control

    def _rows_for(self, number: int, record: Record) -> Iterator[Any]:
        """A hero of our classes has more rows, for what sets it apart."""
        whose, problem = f"{self._who} {number}", words()
        cell = partial(self._cell, record=record, problem=problem)
        if record.get("class") in classes.names():
            menu = {"options": classes.names(), "description": f"Class of {whose}"}
            cells = [cell(widgets.Dropdown(value=record["class"], **menu), name="class")]
        else:
            known_by = [record[it] for it in ("name", "class", "srd", "preset") if it in record]
            known_by += [f"{job} {level}" for job, level in record.get("classes", {}).items()]
            name = styled(words(), "odds-name")
            name.value = paragraph(", ".join(map(str, known_by)) or whose, "paragraph")
            cells = [name]
        for column in self._columns:
            hint = {"count": "1", "level": ""}.get(column, "usual")
            text = line(f"{HEADINGS[column]} of {whose}", hint, as_text(record.get(column)))
            text.disabled = column == "level" and not _grows(record)
            cells.append(cell(text, name=column))

        def remove() -> None:
            self._become([it for it in self._records if it is not record])

        yield styled(row(*cells, button("×", remove, tooltip=f"Remove {whose}")), "odds-cells")
        if record.keys() & {"class", "classes"}:
            for names in EXTRAS:
                texts = (
                    line(f"{it.title()} of {whose}", it, as_line(record.get(it))) for it in names
                )
                more = (cell(text, name=text.placeholder) for text in texts)
                yield styled(styled(row(*more), "odds-cells"), "odds-extras")
        yield row(problem)


class Party(_Side):
    def __init__(self, edition: Edition) -> None:
        super().__init__("Party", "hero", list(HEADINGS), edition)

    def _tools(self) -> list[Any]:
        everyone = line("Set every level", "1 to 20")

        def set_levels(_change: object) -> None:
            if (level := as_value(everyone.value)) is not None:
                everyone.value = ""
                with reporting(self._note):
                    if level not in range(1, 21):
                        raise InputError(f"A level is from 1 to 20, not {brief(level)}.")
                    self._become(
                        [it | {"level": level} if _grows(it) else it for it in self._records]
                    )
                    if kept := [str(n) for n, it in enumerate(self._records, 1) if not _grows(it)]:
                        warn(f"Hero {listing(kept)}: unchanged. This is for heroes of one class.")

        def add() -> None:
            level = next((it["level"] for it in self._records[::-1] if "level" in it), 1)
            self._become([*self._records, {"class": "fighter", "level": level}])

        everyone.observe(set_levels, "value")
        uploader = upload("Upload a party", self.put, self._note)
        return [row(button("Add a hero", add), uploader), everyone]


def found(words: str, edition: int) -> list[str]:
    """Monsters that have these as whole words if any do, so that a bear is no bearded devil."""
    keys: list[str] = list(bestiary.search(words, edition)["srd"])
    if not keys:
        advice = guess(words, bestiary.keys(edition)) or "Paste its stat block instead."
        raise InputError(f"No monster of {edition} matches {brief(words)}. {advice}")
    whole = [key for key in keys if slug(words) and bestiary.has_words(key, words)]
    named = bestiary.find(words, edition)
    return sorted(whole or keys, key=lambda key: key != named)


class Monsters(_Side):
    def __init__(self, edition: Edition) -> None:
        self._search = line("Search the bestiary", "a name or type")
        self._menu = widgets.Dropdown(options=["wolf"], description="Monster")
        self._search.observe(self.narrow, "value")
        super().__init__("Monsters", "monster", ["count", "hp", "ac"], edition)
        self.narrow()

    def narrow(self, _change: object = None) -> None:
        """List the edition's monsters that match the search. Clearing it keeps the choice."""
        with reporting(self._note):
            words, chosen = self._search.value.strip(), self._menu.value
            self._menu.options = []  # if nothing matches, there is nothing to add
            self._menu.options = keys = found(words, self._edition())
            self._menu.value = chosen if chosen in keys and not words else keys[0]

    def _tools(self) -> list[Any]:
        pasted = widgets.Textarea(description="Or paste a stat block", rows=2)

        def add_pasted() -> None:
            with reporting(self._note):
                if not pasted.value.strip():
                    raise InputError("Paste a stat block into the box first.")
                self._add(pasted.value)
                pasted.value = ""

        def add_chosen() -> None:
            if self._menu.value:
                self._become([*self._records, {"srd": self._menu.value}])

        uploader = upload("Upload monsters", self._add, self._note)
        return [
            *(self._search, self._menu, row(button("Add this monster", add_chosen))),
            *(pasted, row(button("Add what is pasted", add_pasted), uploader)),
        ]
