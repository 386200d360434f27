"""The `tabletop-odds` command. Each command imports what it needs, so that it starts sooner."""

import io
import shutil
import signal
import sys
import textwrap
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import yaml

from tabletop_odds.inputs import paths
from tabletop_odds.inputs.errors import InputError, RunError, collect_warnings
from tabletop_tools import parallel
from tabletop_tools.app import stopping

if TYPE_CHECKING:
    from tabletop_odds.dnd import Combatant


class _Commands(click.Group):
    """Reports expected failures as a message, without a traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with stopping.handled_by(signal.default_int_handler):  # so that each one tidies up
                return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (InputError, RunError, OSError) as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tabletop-odds")
def main() -> None:
    """Odds for Last Night on Earth, D&D 5e and Dungeon!, with your own numbers."""
    parallel.collect_rarely()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # as stderr does, for a narrow encoding


def _wrapped(text: str, indent: int) -> str:
    return textwrap.fill(
        text, 100, initial_indent=" " * indent, subsequent_indent=" " * (indent + 2)
    )


@main.command("list")
@click.argument("notebooks", nargs=-1)
def list_notebooks(notebooks: tuple[str, ...]) -> None:
    """Show the notebooks, with each parameter's meaning and default."""
    from tabletop_tools.app import catalogue

    for notebook in map(catalogue.find, notebooks or catalogue.names()):
        click.secho(f"{notebook.name}: {notebook.title}", bold=True)
        for name, default in notebook.defaults.items():
            shown = yaml.safe_dump(
                [default], default_flow_style=True, sort_keys=False, allow_unicode=True, width=9999
            )
            click.echo(_wrapped(f"{name}: {notebook.meanings.get(name, '')}", 2))
            click.echo(_wrapped(f"default: {shown.strip()[1:-1]}", 6))
        click.echo()


_pairs = click.option(
    "-p", "pairs", nargs=2, multiple=True, metavar="NAME VALUE", help="Set a parameter."
)
_files = click.option(
    "-f", "files", multiple=True, type=Path, metavar="PARAMS.yaml", help="Read parameters; -p wins."
)
_out = click.option(
    "--out", type=Path, metavar="DIR", help="Where to write. [default: new, under runs/]"
)


@main.command()
@click.argument("notebook")
@_pairs
@_files
@_out
def run(
    notebook: str, pairs: tuple[tuple[str, str], ...], files: tuple[Path, ...], out: Path | None
) -> None:
    """Run NOTEBOOK, a name from `list` or the path of an edited copy, and write a report."""
    from tabletop_tools.app.kernel import Kernel

    with Kernel(notebook) as kernel:
        from tabletop_tools.app import catalogue, runner

        folder = runner.run(catalogue.find(notebook), files, pairs, out, kernel)
    click.echo(f"Report: {folder / runner.REPORT}")
    click.echo(f"The notebook, tables, figures and {runner.PARAMETERS} are beside it.")


@main.command()
@click.argument("party")
@click.argument("monsters")
@_pairs
@click.option("--edition", metavar="YEAR", help="2014 (the default) or 2024.")
def fight(
    party: str, monsters: str, pairs: tuple[tuple[str, str], ...], edition: str | None
) -> None:
    """Print the odds of a D&D fight: `fight 'fighter 5, cleric 5' '2 ogres'`.

    Each side is a line of names, or a file. -p takes the other parameters of dnd_encounter.
    """
    from tabletop_tools.app import catalogue, runner
    from tabletop_tools.dnd.studies import encounter_answer, encounters, levers

    with collect_warnings() as warned:
        year = [("edition", edition)] if edition else []
        given = runner.gather([], [("party", party), ("monsters", monsters), *year, *pairs])
        p = catalogue.find("dnd_encounter").validate(given)
        assert isinstance(p, encounters.DndEncounter)
        runner.say_if_slow(p.expected_seconds())
        result = encounters.solve(p, p.budget, p.std_error)
        lines = encounter_answer.lines(p, result, levers.strongest(p, result))
    click.echo("\n".join(lines))
    for warning in warned:
        click.echo(f"Warning: {warning}", err=True)


@main.command(context_settings={"ignore_unknown_options": True})  # a value may be negative
@click.argument("notebook")
@click.argument("name")
@click.argument("values", nargs=-1, required=True, metavar="VALUE...")
@_pairs
@_files
@_out
def sweep(
    notebook: str,
    name: str,
    values: tuple[str, ...],
    pairs: tuple[tuple[str, str], ...],
    files: tuple[Path, ...],
    out: Path | None,
) -> None:
    """Run NOTEBOOK for each VALUE of the parameter NAME, and write one report.

    NAME may be a field inside a parameter, as in monsters.count or party.fighter.ac. A VALUE may
    be a range, as in 1-6 or 10%-90%:20%. If a sweep is stopped, the same command resumes it.
    """
    from tabletop_tools.app import catalogue, runner
    from tabletop_tools.app import sweep as sweeps

    done = sweeps.sweep(catalogue.find(notebook), name, values, files, pairs, out)
    click.echo(f"{done.summary}\nReport: {done.folder / runner.REPORT}")
    if done.failures:
        problems = (f"{name} = {value}: {why}" for value, why in done.failures.items())
        raise RunError("\n".join(["the report lacks the runs that failed.", *problems]))


@main.command()
@click.argument("folder", type=Path, default="notebooks")
def copy(folder: Path) -> None:
    """Copy the notebooks into FOLDER for editing. Files already there are kept."""
    from tabletop_tools.app import catalogue

    folder.mkdir(parents=True, exist_ok=True)
    for name in catalogue.names():
        target = folder / f"{name}.ipynb"
        if target.exists() or target.is_symlink():
            click.echo(f"kept {target}")
        else:
            shutil.copyfile(paths.NOTEBOOKS / target.name, target)
            click.echo(f"wrote {target}")


def _show(combatant: "Combatant") -> None:
    from tabletop_tools.dnd.studies import statblocks

    for heading, lines in statblocks.stat_block(combatant).items():
        click.secho(heading, bold=True)
        click.echo("\n".join(_wrapped(line, 2) for line in lines))


def _show_all(combatants: Iterable["Combatant"], notes: list[str]) -> None:
    for combatant in combatants:
        _show(combatant)
        click.echo()
    for note in notes:
        click.echo(_wrapped(f"Note: {note}", 0))


@main.command("hero")
@click.argument("words", nargs=-1)
@click.option("--edition", default="2014", metavar="YEAR", help="2014 (the default) or 2024.")
def show_hero(words: tuple[str, ...], edition: str) -> None:
    """Show a hero as we play it, with what is left out: `hero cleric 5`.

    WORDS may also be a whole party, or its file. With none, list the classes, feats and items.
    """
    from tabletop_tools.dnd.model import fields
    from tabletop_tools.dnd.read import names, resolve
    from tabletop_tools.dnd.read.heroes import catalogue as books
    from tabletop_tools.dnd.read.heroes import classes, shorthand

    wanted, year = " ".join(words), fields.edition(edition)
    if not wanted:
        for name in classes.names():
            click.echo(f"{name} ({classes.load(name, 1, year).subclass})")
        for what in ("feat", "item"):
            click.echo(_wrapped(f"{what.title()}s: {', '.join(books.book(what))}", 0))
        click.echo(f"Add a level to see a hero. The files, to read or copy, are in {classes.DATA}")
        return
    with collect_warnings() as notes:
        one = "," not in wanted and "srd" in names.entry(wanted)
        party = resolve.side([shorthand.hero(wanted)] if one else wanted, year)
    _show_all(party, notes)


@main.command("bestiary")
@click.argument("words", nargs=-1)
@click.option("--edition", default="2014", metavar="YEAR", help="2014 (the default) or 2024.")
@click.option("--cr", "--challenge", metavar="RATING", help="One rating, or a range such as 1/2-3.")
def show_bestiary(words: tuple[str, ...], edition: str, cr: str | None) -> None:
    """Search the SRD monsters by name or type, or show one as we model it.

    If WORDS is a file, show what is understood of each monster in it.
    """
    from tabletop_odds import dnd
    from tabletop_tools.dnd.model import fields
    from tabletop_tools.dnd.read import bestiary, names

    wanted, year = " ".join(words), fields.edition(edition)
    if "file" in names.entry(wanted):
        with collect_warnings() as notes:
            read = dnd.read(wanted, year)
        if not read:
            raise InputError(f"{wanted} holds no combatant. Paste a stat block into it.")
        rated = None if cr is None else bestiary.challenges(cr)
        _show_all([it for it in read if rated is None or it.challenge in rated], notes)
        return
    found = bestiary.search(wanted, year, cr)
    key = bestiary.find(wanted, year) if cr is None else None
    if cr is not None and found.empty:
        raise InputError(f"no monster of {year} with challenge {cr} matches {wanted!r}.")
    if not key and (len(found) > 1 or cr is not None):
        click.echo(found.to_string(index=False))
        return
    key = key or (bestiary.key(wanted, year) if found.empty else found["srd"][0])
    _show(dnd.monster(key, year))
    click.echo(f"Use it as {{srd: {key}{', edition: 2024' * (year == 2024)}}}.")
    if others := [other for other in found["srd"] if other != key]:
        click.echo(_wrapped(f"Also matching: {', '.join(others)}", 0))
