"""Controls that each hold one parameter, and the pieces that they are made of."""

import html
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import ipywidgets as widgets

from tabletop_odds.inputs.errors import InputError, heard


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


def as_value(text: str) -> object:
    """Whatever is no plain number is left for the notebook to read."""
    text = text.strip()
    return int(text) if text.isdecimal() and len(text) < 10 else text or None


@contextmanager
def reporting(note: Any) -> Iterator[None]:
    """Put a block's warnings in the note, or the error that stopped it."""
    note.value = ""
    try:
        with heard() as warned:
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
    """Its panel sets `changed`, which it calls whenever its value may be new."""

    def __init__(self, widget: Any) -> None:
        self.widget = widget
        self.changed: Callable[[], None] = lambda: None

    def get(self) -> object:
        raise NotImplementedError

    def put(self, value: object) -> None:
        raise NotImplementedError


class Entry(Field):
    def __init__(self, label: str, hint: str = "") -> None:
        self._text = line(label, hint)
        self._text.observe(lambda _: self.changed(), "value")
        super().__init__(self._text)

    def get(self) -> object:
        return as_value(self._text.value)

    def put(self, value: object) -> None:
        plain = isinstance(value, list) and not any(isinstance(it, list | dict) for it in value)
        items: Any = value
        self._text.value = ", ".join(map(str, items)) if plain else as_text(value)


class Listing(Entry):
    """Text, with a menu that adds a name to it."""

    def __init__(self, label: str, names: Iterable[str], joiner: str, empty: str = "") -> None:
        super().__init__(label, empty)
        self._empty = empty
        menu = widgets.Dropdown(options=["", *names], description="Add a card")

        def add(_change: object) -> None:
            if chosen := menu.value:
                menu.value, before = "", self._text.value.strip()
                self._text.value = before + joiner + chosen if before not in {"", empty} else chosen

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
