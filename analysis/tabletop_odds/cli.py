"""The `tabletop-odds` command."""

import shutil
import signal
import textwrap
from pathlib import Path
from typing import Any

import click
import yaml

from tabletop_odds.inputs import paths
from tabletop_odds.inputs.errors import InputError, RunError, slug
from tabletop_odds.running import catalogue, runner, stopping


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


def _wrapped(text: str, indent: int) -> str:
    return textwrap.fill(
        text, 100, initial_indent=" " * indent, subsequent_indent=" " * (indent + 2)
    )


@main.command("list")
@click.argument("notebooks", nargs=-1)
def list_notebooks(notebooks: tuple[str, ...]) -> None:
    """Show the notebooks, with each parameter's meaning and default."""
    for notebook in map(catalogue.find, notebooks or catalogue.names()):
        click.secho(f"{notebook.name}: {notebook.title}", bold=True)
        for name, default in notebook.defaults.items():
            shown = yaml.safe_dump(
                [default], default_flow_style=True, sort_keys=False, allow_unicode=True, width=9999
            )
            click.echo(_wrapped(f"{name}: {notebook.meanings.get(name, '')}", 2))
            click.echo(_wrapped(f"default: {shown.strip()[1:-1]}", 6))
        click.echo()


@main.command()
@click.argument("notebook")
@click.option("-p", "pairs", nargs=2, multiple=True, metavar="NAME VALUE", help="Set a parameter.")
@click.option(
    "-f", "files", multiple=True, type=Path, metavar="PARAMS.yaml", help="Read parameters; -p wins."
)
@click.option("--out", type=Path, metavar="DIR", help="Where to write. [default: new, under runs/]")
def run(
    notebook: str, pairs: tuple[tuple[str, str], ...], files: tuple[Path, ...], out: Path | None
) -> None:
    """Run NOTEBOOK, a name from `list` or the path of an edited copy, and write a report."""
    answer, folder = runner.run(catalogue.find(notebook), files, pairs, out)
    click.echo(f"{answer}\n\nReport: {folder / runner.REPORT}")
    click.echo(f"The notebook, tables, figures and {runner.PARAMETERS} are beside it.")


@main.command()
@click.argument("folder", type=Path, default="notebooks")
def copy(folder: Path) -> None:
    """Copy the notebooks into FOLDER for editing. Files already there are kept."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in catalogue.names():
        target = folder / f"{name}.ipynb"
        if target.exists() or target.is_symlink():
            click.echo(f"kept {target}")
        else:
            shutil.copyfile(paths.NOTEBOOKS / target.name, target)
            click.echo(f"wrote {target}")


@main.command("bestiary")
@click.argument("words", nargs=-1)
def show_bestiary(words: tuple[str, ...]) -> None:
    """Search the SRD monsters by name or type, or show one as we model it."""
    from tabletop_odds.dnd import Combatant, statblocks
    from tabletop_odds.dnd.reading import bestiary

    wanted = " ".join(words)
    found = bestiary.search(wanted)
    named = found[(found["srd"] == slug(wanted)) | (found["name"].map(slug) == slug(wanted))]
    if len(found) > 1 and named.empty:
        click.echo(found.to_string(index=False))
        return
    key = bestiary.key(wanted) if found.empty or len(named) else found["srd"][0]
    for heading, lines in statblocks.stat_block(Combatant.parse(key)).items():
        click.secho(heading, bold=True)
        click.echo("\n".join(_wrapped(line, 2) for line in lines))
    click.echo(f"Use it as {{srd: {key}}}. Movement is never modelled.")
    if others := [other for other in found["srd"] if other != key]:
        click.echo(_wrapped(f"Also matching: {', '.join(others)}", 0))
