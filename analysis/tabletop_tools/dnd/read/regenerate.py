"""Make the bestiaries from the SRD's text: python -m tabletop_tools.dnd.read.regenerate."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click

from tabletop_odds.inputs.errors import InputError, slug
from tabletop_odds.inputs.files import read_yaml
from tabletop_tools.dnd.model.combatants import StatBlock
from tabletop_tools.dnd.model.fields import Json
from tabletop_tools.dnd.read import bestiary
from tabletop_tools.dnd.read.formats import printed, text
from tabletop_tools.dnd.read.formats.printed import SECTIONS, Printed
from tabletop_tools.dnd.read.grammar import monsters
from tabletop_tools.dnd.read.grammar.body import Notes
from tabletop_tools.dnd.read.grammar.phrasebook import merge
from tabletop_tools.dnd.read.overrides import OVERRIDES, Override, of_edition


def _versions(
    block: Printed, overrides: list[Override]
) -> Iterator[tuple[str, Printed, str | None, Override]]:
    """The name, text, form and override of each monster that a stat block makes."""
    own = [it for it in overrides if it.monster == block.name]
    if all(it.variant for it in own):
        own.append(Override(monster=block.name, reason="none is needed"))
    for it in own:
        for form in it.forms or [None]:
            name = it.variant or it.name or block.name
            yield f"{name}, {form.title()} Form" if form else name, it.edited(block), form, it


def build(srd: str, overrides: list[Override]) -> dict[str, Json]:
    """Every rated monster in the text, by key."""
    blocks = {
        block.name: replace(block, entries=[it for it in block.entries if it.section in SECTIONS])
        for block in text.blocks(srd)
        if block.challenge
    }
    if missing := [it.monster for it in overrides if it.monster not in blocks]:
        raise InputError(f"this text has no {missing[0]}. Give the whole of that edition's SRD.")

    def find(name: str, _edition: int) -> Json | None:
        called = (block for block in blocks.values() if slug(block.name) == slug(name))
        return next((monsters.read(block, find, Notes(quoting=False)) for block in called), None)

    found = {}
    for block in blocks.values():
        for name, edited, form, override in _versions(block, overrides):
            fields = monsters.read(edited, find, Notes(quoting=False), form) | {"name": name}
            merge(fields, override.adds)
            found[slug(name.removesuffix(" Form"))] = StatBlock.parse(fields, name).plain()
            for slip in (*printed.slips_in_hit_points(edited), *printed.slips_in_abilities(edited)):
                click.echo(f"{name}: {slip}", err=True)
    return dict(sorted(found.items()))


def _laid_out(value: object, depth: int = 0) -> str:
    """A line for each field of a monster, and for each of its attacks and actions."""
    inner, outer = " " * (depth + 1), " " * depth
    if isinstance(value, dict) and value and depth < 3:
        lines = (f"{inner}{json.dumps(k)}: {_laid_out(v, depth + 1)}" for k, v in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{outer}}}"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + ",\n".join(inner + json.dumps(item) for item in value) + f"\n{outer}]"
    return json.dumps(value)


@click.command()
@click.argument("edition", type=click.Choice(["2014", "2024"]))
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
def main(edition: str, files: tuple[Path, ...]) -> None:
    """Rewrite one edition's bestiary from the Markdown FILES that hold its monsters."""
    given = read_yaml(OVERRIDES)[edition]
    srd = "\n".join(file.read_text(encoding="utf-8") for file in files)
    try:
        found = build(srd, of_edition(int(edition)))
    except InputError as error:
        raise click.ClickException(str(error)) from None
    book = {"aliases": given["aliases"], "monsters": found}
    bestiary.file(int(edition)).write_text(_laid_out(book) + "\n", encoding="utf-8")
    whole = sum("left_out" not in fields for fields in found.values())
    click.echo(f"{len(found)} monsters, of which {whole} lose nothing")


if __name__ == "__main__":
    main()
