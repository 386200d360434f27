"""What comes back between fights, short of a long rest."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from tabletop_odds.inputs.errors import InputError
from tabletop_odds.inputs.fields import Flag, Name, as_list, choice, whole
from tabletop_odds.inputs.models import Model
from tabletop_tools.dnd.model.fields import Dice

SPELL_SLOTS, HIT_DICE = "spell slots", "hit dice"
HIGHEST_SLOT_RECOVERED = 5
AT_WILL = 99
"""The uses of a spell that needs no slot, for a caster who has slots too."""

Amount = Annotated[int, whole(1, 1_000)]


class Recovery(Model):
    """Uses, points or slots that return: all of them, unless it gives an `amount` or an `up_to`.

    For `spell slots`, the amount is in slot levels.
    """

    restores: Annotated[tuple[Name, ...], as_list, Field(min_length=1)]
    name: Name | None = None
    when: Annotated[str, choice("short rest", "fight")] = "short rest"
    amount: Amount | None = None
    up_to: Amount | None = None
    if_empty: Flag = False
    once: Flag = False
    heal: Dice | None = None

    @classmethod
    def expand(cls, data: object) -> object:
        return {"restores": data} if isinstance(data, str) else data

    @model_validator(mode="after")
    def _has_one_limit(self) -> Self:
        if self.amount and self.up_to:
            raise InputError("amount and up_to both say how much comes back. Keep one.")
        return self
