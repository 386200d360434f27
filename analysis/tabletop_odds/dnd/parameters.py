"""What the D&D notebooks accept."""

from typing import Self

from pydantic import model_validator

from tabletop_odds.dnd.combatants import Combatant
from tabletop_odds.dnd.duels import duel
from tabletop_odds.study.models import Model


class DndDuel(Model):
    first: Combatant
    second: Combatant

    @model_validator(mode="after")
    def _can_be_solved(self) -> Self:
        duel(self.first, self.second)
        return self
