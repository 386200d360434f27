"""Stat blocks that people bring, as the fields of combatants."""

from tabletop_odds.inputs.errors import InputError, brief, warn
from tabletop_odds.inputs.fields import MAX_NAME_LENGTH
from tabletop_tools.dnd.model.combatants import StatBlock
from tabletop_tools.dnd.read import bestiary
from tabletop_tools.dnd.read.formats import slips
from tabletop_tools.dnd.read.formats.printed import Printed
from tabletop_tools.dnd.read.grammar import monsters
from tabletop_tools.dnd.read.grammar.notes import Notes
from tabletop_tools.dnd.read.grammar.wording import Json


def _summoned(name: str, edition: int) -> Json | None:
    found = bestiary.fields(name, edition) if bestiary.find(name, edition) else None
    return None if found and "reserves" in found else found


def _fields(block: Printed, where: str) -> Json:
    name = block.name if 0 < len(block.name) <= MAX_NAME_LENGTH else "Monster"
    try:
        fields = monsters.read(block, _summoned, Notes()) | {"name": name}
        if not StatBlock.parse(fields).every_attack and not block.scores:
            raise InputError("no ability scores were found, and no attack. Give its whole text.")
    except InputError as error:
        raise InputError(f"{where}, {brief(block.name)}: {error}") from None
    for slip in slips.of_abilities(block):
        warn(f"{name}'s {slip}. The dice are used.")
    return fields


def read(blocks: list[Printed], where: str) -> list[Json]:
    """Among several, one that cannot be read is passed over with a warning."""
    found, errors = [], []
    for block in blocks:
        try:
            found.append(_fields(block, where))
        except InputError as error:
            errors.append(error)
    if not found:
        raise errors[0]
    for problem in errors:
        warn(f"One stat block is passed over. {problem}")
    return found
