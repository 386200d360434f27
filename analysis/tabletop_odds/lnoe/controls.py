"""Controls for Last Night on Earth: dice and weapons."""

from typing import Any

from tabletop_odds.lnoe import cards, weapon_plots, weapons
from tabletop_odds.lnoe.parameters import LnoeWeapons
from tabletop_odds.study.panels import Panel, View, menu, slider
from tabletop_odds.study.text import pct


def _settings(weapon: str, other: str, **rest: Any) -> dict[str, Any]:
    held = "+".join(name for name in (weapon, other) if name != "none") or cards.BARE
    return {"loadouts": [held, cards.BARE], **rest}


def _view(p: LnoeWeapons, **_: Any) -> View:
    table = weapons.fights(p.matchups(p.zombie_dice, p.hero_dice))
    yours = table.iloc[0]
    answer = (
        f"The hero is wounded {pct(yours['wound'])} of the time, and kills {pct(yours['kill'])}, "
        f"in the {p.turn} turn."
    )
    return View(
        answer, weapon_plots.outcomes(table, p.turn), "Chances to kill, defend and be wounded."
    )


def panel() -> Panel:
    def names(*kinds: str) -> list[str]:
        return ["none", *(name for name, card in cards.deck().items() if card.kind in kinds)]

    controls = {
        "hero_dice": slider("Hero dice", 2, 1, 8),
        "zombie_dice": slider("Zombie dice", 1, 1, 8),
        "weapon": menu("Weapon", names("weapon")),
        "other": menu("Hero card", names("event", "item", "ability")),
        "zombie_card": menu("Zombie card", names("zombie")),
        "turn": menu("Whose turn", ["hero", "zombie"]),
        "objective": menu("Play to", ["survive", "kill"]),
    }
    return Panel("lnoe_weapons", controls, _settings, _view)
