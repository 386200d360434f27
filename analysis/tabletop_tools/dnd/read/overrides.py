"""Where we depart from the text of an SRD monster, to mend a slip or to play an ability."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Annotated, Any

from pydantic import Field

from tabletop_odds.inputs import paths
from tabletop_odds.inputs.errors import InputError
from tabletop_odds.inputs.fields import as_list
from tabletop_odds.inputs.files import read_yaml
from tabletop_odds.inputs.models import Model
from tabletop_tools.dnd.model.fields import Json
from tabletop_tools.dnd.read.formats.printed import Printed

OVERRIDES = paths.GAMES / "dnd" / "overrides.yaml"


class Override(Model):
    """data/games/dnd/overrides.yaml says what each field does."""

    monster: str
    reason: Annotated[str, Field(min_length=1)]
    name: str | None = None
    variant: str | None = None
    forms: Annotated[tuple[str, ...], as_list] = ()
    edits: dict[str, str] = Field(default={})
    scores: dict[str, int] = Field(default={})
    skips: Annotated[tuple[str, ...], as_list] = ()
    adds: dict[str, Any] = Field(default={})

    def edited(self, block: Printed) -> Printed:
        """An edit or a skip that finds nothing is an error, so none goes stale unseen."""
        texts = [*block.lines.values(), *(entry.text for entry in block.entries)]
        names = [entry.name.split(" (")[0] for entry in block.entries]
        stale = [old for old in self.edits if not any(old in it for it in texts)]
        if stale := stale + [name for name in self.skips if name not in names]:
            raise InputError(f"{self.monster} has no {stale[0]!r}. Mend its override.")

        def edit(words: str) -> str:
            for old, new in self.edits.items():
                words = words.replace(old, new)
            return words

        kept = [it for it, name in zip(block.entries, names, strict=True) if name not in self.skips]
        return replace(
            block,
            lines={line: edit(words) for line, words in block.lines.items()},
            scores=block.scores | self.scores,
            entries=[entry._replace(text=edit(entry.text)) for entry in kept],
        )


@cache
def of_edition(edition: int) -> list[Override]:
    return [
        Override.parse(it, str(OVERRIDES)) for it in read_yaml(OVERRIDES)[str(edition)]["overrides"]
    ]


def applied(block: Printed, edition: int) -> tuple[Printed, Json]:
    """A user's copy of such a monster, if it still has those words, and the fields to add to it."""
    for it in of_edition(edition):
        if it.monster == block.name and (it.edits or it.skips) and not (it.variant or it.forms):
            with suppress(InputError):
                return it.edited(block), it.adds
    return block, {}
