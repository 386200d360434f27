"""The party and the monsters, as rows that can be edited, added to and read from files."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from tabletop_odds.inputs.errors import InputError, brief, guess, slug
from tabletop_tools.app.explore import fields
from tabletop_tools.app.explore.fields import Field, as_text, as_value, button, line, row, styled
from tabletop_tools.dnd.read import bestiary, parties
from tabletop_tools.dnd.read.heroes import classes

Record = dict[str, Any]
Edition = Callable[[], int]
HEADINGS = {"level": "Level", "count": "Count", "hp": "HP", "ac": "AC"}


def _grows(record: Record) -> bool:
    """Anyone else's level is only a label."""
    return "class" in record or record.get("preset") == "average"


class _Side(Field):
    """A record keeps whatever it was given, such as spells, even where its row has no cell."""

    def __init__(self, title: str, who: str, columns: list[str], edition: Edition) -> None:
        self._who, self._columns, self._edition = who, columns, edition
        self._records: list[Record] = []
        self._rows, self._note = widgets.VBox(), fields.words()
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
        self._become(parties.editable(value, self._edition()))

    def _add(self, value: object) -> None:
        self._become(self._records + parties.editable(value, self._edition()))

    def _read_line(self, *_event: object) -> None:
        if text := self._line.value.strip():
            with fields.reporting(self._note):
                self._become(parties.editable(text, self._edition()), typed=True)

    def _become(self, records: list[Record], typed: bool = False) -> None:
        self._records, old = records, self._rows.children
        self._rows.children = [self._row(number, it) for number, it in enumerate(records, 1)]
        for widget in (part for it in old for part in (*it.children, it)):
            widget.close()
        if not typed:
            self._line.value = ""
        self.changed()

    def _cell(self, control: Any, record: Record, name: str) -> Any:
        def edited(_change: object) -> None:
            record[name] = as_value(control.value)
            if record[name] is None:
                del record[name]
            self._line.value = ""
            self.changed()

        control.observe(edited, "value")
        return control

    def _row(self, number: int, record: Record) -> Any:
        whose = f"{self._who} {number}"
        if record.get("class") in classes.names() and "name" not in record:
            menu = {"options": classes.names(), "description": f"Class of {whose}"}
            cells = [self._cell(widgets.Dropdown(value=record["class"], **menu), record, "class")]
        else:
            known_by = (record[it] for it in ("name", "class", "srd", "preset") if it in record)
            name = styled(fields.words(), "odds-name")
            name.value = fields.paragraph(", ".join(map(str, known_by)) or whose, "paragraph")
            cells = [name]
        for column in self._columns:
            hint = {"count": "1", "level": ""}.get(column, "usual")
            text = line(f"{HEADINGS[column]} of {whose}", hint, as_text(record.get(column)))
            text.disabled = column == "level" and not _grows(record)
            cells.append(self._cell(text, record, column))

        def remove() -> None:
            self._become([it for it in self._records if it is not record])

        return styled(row(*cells, button("×", remove, tooltip=f"Remove {whose}")), "odds-cells")


class Party(_Side):
    def __init__(self, edition: Edition) -> None:
        super().__init__("Party", "hero", list(HEADINGS), edition)

    def _tools(self) -> list[Any]:
        everyone = line("Set every level", "1 to 20")

        def set_levels(_change: object) -> None:
            if (level := as_value(everyone.value)) is not None:
                everyone.value = ""
                self._become([it | {"level": level} if _grows(it) else it for it in self._records])

        def add() -> None:
            level = next((it["level"] for it in self._records[::-1] if "level" in it), 1)
            self._become([*self._records, {"class": "fighter", "level": level}])

        everyone.observe(set_levels, "value")
        uploader = fields.upload("Upload a party", self.put, self._note)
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
        with fields.reporting(self._note):
            words, chosen = self._search.value.strip(), self._menu.value
            self._menu.options = keys = found(words, self._edition())
            self._menu.value = chosen if chosen in keys and not words else keys[0]

    def _tools(self) -> list[Any]:
        pasted = widgets.Textarea(description="Or paste a stat block", rows=2)

        def add_pasted() -> None:
            with fields.reporting(self._note):
                if not pasted.value.strip():
                    raise InputError("Paste a stat block into the box first.")
                self._add(pasted.value)
                pasted.value = ""

        def add_chosen() -> None:
            self._become([*self._records, {"srd": self._menu.value}])

        uploader = fields.upload("Upload monsters", self._add, self._note)
        return [
            *(self._search, self._menu, row(button("Add this monster", add_chosen))),
            *(pasted, row(button("Add what is pasted", add_pasted), uploader)),
        ]
