"""Weapons, items, events and abilities, built from a few effects."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, model_validator

from tabletop_odds.inputs import paths
from tabletop_odds.inputs.errors import InputError, lookup, slug
from tabletop_odds.inputs.fields import Flag, Name, choice, to_whole, whole
from tabletop_odds.inputs.files import parse_yaml, read_text
from tabletop_odds.inputs.models import Model
from tabletop_odds.inputs.words import listing, plural

ANY = 99
MAX_CARDS, MAX_ITEMS, MAX_WEAPONS = 8, 4, 2
BARE = "bare"
_NO_CARD = {BARE, "none", "bare-hands", "unarmed"}

_CAN_LAST = {"dice", "wins_ties", "win_kills", "kills_on", "removes_dice", "bonus"}
_RESCUES = {"prevents_wound", "ends_fight", "heals"}
_ZOMBIES_ONLY = {"bonus", "cancels_card", "retests_breaks", "discards_gun"}
_ZOMBIE_EFFECTS = {"dice", "reroll", "wins_ties", "removes_dice", *_ZOMBIES_ONLY}
_HERO_EFFECTS = (_CAN_LAST - _ZOMBIES_ONLY) | {
    *("reroll", "adjust", "zombie_rerolls", "cancels", "cancels_any", "shot_kills_on", "spares"),
    *_RESCUES,
}
_DURATIONS = {
    "fight": "",
    "turn": "lasts the turn",
    "round": "lasts until its owner's next turn",
    "game": "stays in play",
}


def _card_name(name: str) -> str:
    if set(name) & set("+,;") or not slug(name) or slug(name) in _NO_CARD:
        raise InputError(f"{name!r} would be misread in a loadout. Use a name without + , or ;.")
    return name.lower()


def _number_or(word: str) -> BeforeValidator:
    return BeforeValidator(lambda v: ANY if slug(str(v)) == word else to_whole(v, 0, ANY))


def _up_to(face: int) -> str:
    return f"1-{face}" if face > 1 else "1"


class Card(Model):
    """`dice` go to the card's owner. `reroll` and `wins_ties` always concern the hero.

    The effects on the roll (`boosts`) come together. Each other effect is an alternative use.
    """

    name: Annotated[Name, AfterValidator(_card_name)]
    kind: Annotated[str, choice("weapon", "item", "event", "ability", "zombie")] = "weapon"
    played: Annotated[str, choice("before", "after")] = "after"
    lasts: Annotated[str, choice(*_DURATIONS)] = "fight"
    dice: Annotated[int, whole(0, 10)] = 0
    removes_dice: Annotated[int, whole(0, 10)] = 0
    reroll: Annotated[int, _number_or("any")] = 0
    wins_ties: Flag = False
    win_kills: Flag = False
    kills_on: Annotated[int, whole(0, 6)] = 0
    bonus: Annotated[int, whole(0, 5)] = 0
    adjust: Flag = False
    zombie_rerolls: Flag = False
    cancels: Flag = False
    cancels_any: Flag = False
    prevents_wound: Flag = False
    ends_fight: Flag = False
    heals: Annotated[int, _number_or("all")] = 0
    spares: Name | None = None
    shot_kills_on: Annotated[int, whole(0, 6)] = 0
    shoots_all: Flag = False
    range: Annotated[int, whole(0, 20)] = 2
    empty_on: Annotated[int, whole(0, 6)] = 0
    repeatable: Flag = False
    breaks_on: Annotated[int, whole(0, 6)] = 0
    steadied_by: Name | None = None
    lost_on_wound: Flag = False
    needs_zombies: Annotated[int, whole(1, 10)] = 1
    heroic: Flag = False
    cancels_card: Name | None = None
    retests_breaks: Flag = False
    discards_gun: Flag = False
    note: Name | None = None

    @property
    def used_up(self) -> bool:
        return self.kind in {"event", "item"} and not self.repeatable

    @property
    def boosts(self) -> bool:
        return any(getattr(self, effect) for effect in ("reroll", *_CAN_LAST))

    @property
    def is_gun(self) -> bool:
        return bool(self.shot_kills_on) and not self.used_up

    @property
    def runs_out_on(self) -> int:
        """A card that only shoots has no other time to break."""
        return self.empty_on or (0 if self.boosts else self.breaks_on)

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        given = self.changed() - {"name", "kind", "played", "lasts", "note"}
        zombie = self.kind == "zombie"
        effects = _ZOMBIE_EFFECTS if zombie else _HERO_EFFECTS
        if wrong := given - effects if zombie else given & _ZOMBIES_ONLY:
            raise InputError(f"a {self.kind} card cannot have {listing(sorted(wrong))}. Remove it.")
        if not given & effects:
            raise InputError(
                f"{self.name!r} does nothing. Give it {listing(sorted(effects), 'or')}."
            )
        if self.repeatable and not self.breaks_on:
            raise InputError("a repeatable card needs breaks_on, or it could be used for ever.")
        if self.repeatable and self.adjust:
            raise InputError("a card that adjusts a die cannot be repeatable. Hold two of them.")
        if self.reroll and (self.dice or self.bonus):
            raise InputError("one card cannot both re-roll and add. Make it two cards.")
        if aimless := not self.shot_kills_on and given & {"shoots_all", "range", "empty_on"}:
            raise InputError(f"{min(aimless)} needs shot_kills_on. Add it.")
        if (endless := given & _RESCUES) and not (self.used_up or self.breaks_on):
            raise InputError(f"{min(endless)} would never run out. Make it an event or an item.")
        self._check_timing(given)
        return self

    def _check_timing(self, given: set[str]) -> None:
        if self.removes_dice and self.played != "before":
            raise InputError("a die is taken away before the roll. Add played: before.")
        if self.played == "after" and self.lasts == "fight":
            return
        if self.reroll or self.repeatable or not given & _CAN_LAST:
            raise InputError(
                f"played and lasts apply to {listing(sorted(_CAN_LAST), 'or')}, on a card that "
                "does not re-roll or repeat. Remove them."
            )
        if self.lasts != "fight" and not (self.used_up or self.kind == "zombie"):
            raise InputError(
                f"a {self.kind} serves in every fight. Remove lasts, or make it an event."
            )

    @property
    def text(self) -> str:
        rerolled = (
            "any hero dice" if self.reroll == ANY else plural(self.reroll, "hero die", "hero dice")
        )
        victims = "each" if self.shoots_all else "one"
        foe = "hero" if self.kind == "zombie" else "zombie"
        taken = plural(self.removes_dice, f"{foe} die", f"{foe} dice")
        healed = "all wounds" if self.heals == ANY else plural(self.heals, "wound")
        boosts = [
            (self.dice, plural(self.dice, "more die", "more dice")),
            (self.removes_dice, f"takes away {taken}"),
            (self.reroll, f"re-rolls {rerolled}"),
            (self.bonus, f"+{self.bonus} to the top die"),
            (self.wins_ties, "the hero wins ties"),
            (self.win_kills, "any win kills"),
            (self.kills_on, "any 6 kills" if self.kills_on == 6 else f"any {self.kills_on}+ kills"),
            (self.played == "before", "played before the roll"),
            (self.lasts != "fight", _DURATIONS[self.lasts]),
        ]
        uses = [
            (self.boosts, _joined(boosts)),
            (self.adjust, "+1 or −1 to any die"),
            (self.zombie_rerolls, "the zombie re-rolls"),
            (self.cancels, "cancels a zombie's fight card"),
            (self.cancels_any, "cancels any zombie card"),
            (self.prevents_wound, "prevents a wound"),
            (self.ends_fight, "calls off a fight"),
            (self.heals, f"heals {healed}"),
            (self.spares, f"saves the {self.spares} from being lost"),
            (self.shot_kills_on, f"a shot kills {victims} zombie on {self.shot_kills_on}+"),
            (self.cancels_card, f"cancels {self.cancels_card}"),
            (self.retests_breaks, "a weapon rolls again to break"),
            (self.discards_gun, "a gun that kills is lost"),
        ]
        terms = [
            (True, _joined(uses, "; or ")),
            (self.shot_kills_on, f"range {self.range}"),
            (self.empty_on, f"empty on {_up_to(self.empty_on)}"),
            (self.repeatable, "repeatable"),
            (self.breaks_on, f"breaks on {_up_to(self.breaks_on)}"),
            (self.steadied_by, f"only on 1 with the {self.steadied_by}"),
            (self.lost_on_wound, "lost if you use it and lose"),
            (self.needs_zombies > 1, f"needs {self.needs_zombies} zombies in the space"),
            (self.heroic, "one heroic card at a time"),
            (self.note, str(self.note)),
        ]
        return _joined(terms)


def _joined(phrases: Iterable[tuple[object, str]], between: str = "; ") -> str:
    return between.join(phrase for present, phrase in phrases if present)


Loadout = tuple[Card, ...]


@lru_cache(1)
def _printed(text: str) -> list[Card]:
    """Parsing is slow, and is done again only if the file is edited."""
    return [*map(Card.parse, parse_yaml(text, "cards.yaml"))]


def deck(own: Iterable[Card] = ()) -> dict[str, Card]:
    """The game's cards and a user's, by name. A user's card replaces one of the same name."""
    cards = [*_printed(read_text(paths.GAMES / "lnoe" / "cards.yaml")), *own]
    named = {card.name: card for card in {slug(card.name): card for card in cards}.values()}
    for card in named.values():
        for other in filter(None, (card.spares, card.steadied_by, card.cancels_card)):
            lookup(other, [*named, "gun"] if other is card.spares else named, "card")
    return named


def loadout(text: str, cards: Mapping[str, Card]) -> Loadout:
    """Read 'chainsaw+faith'."""
    if slug(text) in _NO_CARD:
        return ()
    held = tuple(cards[lookup(name.strip(), cards, "card")] for name in text.split("+"))
    for card in held:
        if card.kind == "zombie":
            raise InputError(f"{card.name!r} is a zombie card. Give it as zombie_card instead.")
        if card.kind == "ability" and held.count(card) > 1:
            raise InputError(f"{text!r} has {card.name!r} twice, but it counts once. Remove one.")
    if len(held) > MAX_CARDS:
        raise InputError(f"{text!r} is over the limit of {MAX_CARDS} cards in a loadout.")
    return held


def too_much(held: Loadout) -> str:
    """How a loadout breaks the rulebook's limit on carrying, if it does."""
    weapons = sum(card.kind == "weapon" for card in held)
    items = weapons + sum(card.kind == "item" for card in held)
    if weapons > MAX_WEAPONS:
        return f"{weapons} weapons, and the limit is {MAX_WEAPONS}"
    return f"{items} items, and the limit is {MAX_ITEMS}" if items > MAX_ITEMS else ""


def zombie_card(text: str, cards: Mapping[str, Card]) -> Card | None:
    if slug(text) in _NO_CARD:
        return None
    if "+" in text:
        raise InputError(f"the zombies play one card a fight, not {text!r}. Choose one.")
    return cards[
        lookup(text, [n for n, card in cards.items() if card.kind == "zombie"], "zombie card")
    ]


def name_of(held: Loadout) -> str:
    return "+".join(card.name for card in held) or BARE
