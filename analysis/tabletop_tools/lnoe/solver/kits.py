"""What has become of each card: how it is used up, broken, spared, and how long it lasts."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from tabletop_odds.inputs.errors import slug
from tabletop_tools.lnoe.cards import Card, Loadout

Kit = str
"""A letter for each of the hero's cards, and a last one for the zombies'."""

READY, RESTING, IN_PLAY, GONE = "R", "-", "P", "X"
"""A resting card is still held, but cannot be used in this fight."""

ZOMBIES = -1
Fates = list[tuple[float, Kit]]


def marked(kit: Kit, place: int, state: str) -> Kit:
    place %= len(kit)
    return kit[:place] + state + kit[place + 1 :]


def _is(name: str | None, card: Card) -> bool:
    return name is not None and slug(name) == slug(card.name)


@dataclass(frozen=True)
class Cards:
    loadout: Loadout
    zombie_card: Card | None = None

    @property
    def whole(self) -> Kit:
        return READY * (len(self.loadout) + 1)

    @property
    def crowd(self) -> int:
        """With this many zombies in the space, every card can be played."""
        return max((card.needs_zombies for card in self.loadout), default=1)

    def every_kit(self) -> Iterator[Kit]:
        """All that can be held between fights."""

        def states(card: Card) -> str:
            may_go = card.used_up or card.breaks_on or card.lost_on_wound or card.shot_kills_on
            return READY + IN_PLAY * (card.lasts != "fight") + GONE * bool(may_go)

        lasting = self.zombie_card and self.zombie_card.lasts != "fight"
        theirs = READY + IN_PLAY + GONE if lasting else READY
        return map("".join, product(*map(states, self.loadout), theirs))

    def in_play(self, kit: Kit) -> list[Card]:
        cards = zip((*self.loadout, self.zombie_card), kit, strict=True)
        return [card for card, state in cards if card and state == IN_PLAY]

    def ready(self, kit: Kit) -> list[tuple[int, Card]]:
        """The hero's cards that can be used now, with their places."""
        a_hero = any(card.heroic for card in self.in_play(kit))
        return [
            (place, card)
            for place, card in enumerate(self.loadout)
            if kit[place] == READY and not (card.heroic and a_hero)
        ]

    def kept(self, kit: Kit) -> int:
        return kit[:ZOMBIES].count(READY)

    def facing(self, kit: Kit, zombies: int) -> Kit:
        """The kit for a fight with this many zombies in the space."""
        foiled = self.zombie_card.cancels_card if self.zombie_card else None
        for place, card in enumerate(self.loadout):
            if kit[place] == READY and (card.needs_zombies > zombies or _is(foiled, card)):
                kit = marked(kit, place, RESTING)
        return kit

    def lost(self, kit: Kit, place: int) -> Kit:
        """The card is discarded, unless another spares it."""
        card = self.loadout[place]
        for at, other in sorted(self.ready(kit), key=lambda held: held[1].used_up):
            if _is(other.spares, card) or (card.is_gun and slug(other.spares or "") == "gun"):
                return marked(kit, at, GONE) if other.used_up else kit
        return marked(kit, place, GONE)

    def used(self, kit: Kit, place: int, boosting: bool = False) -> Fates:
        """The card survives its use, or it does not."""
        card = self.loadout[place]
        if card.used_up:
            lasts = boosting and card.lasts != "fight"
            return [(1.0, marked(kit, place, IN_PLAY if lasts else GONE))]
        steadied = any(_is(card.steadied_by, other) for _, other in self.ready(kit))
        breaks = (min(card.breaks_on, 1) if steadied else card.breaks_on) / 6
        kit = kit if card.repeatable else marked(kit, place, RESTING)
        fates = [(breaks, self.lost(kit, place))]
        jinx = self.zombie_card and self.zombie_card.retests_breaks and kit[ZOMBIES] == READY
        if jinx and breaks and card.kind == "weapon":
            kit = marked(kit, ZOMBIES, RESTING)
            fates += [((1 - breaks) * breaks, self.lost(kit, place)), ((1 - breaks) ** 2, kit)]
        else:
            fates += [(1 - breaks, kit)]
        return [(chance, after) for chance, after in fates if chance]

    def after_fight(self, kit: Kit, beaten: bool) -> Kit:
        kit = kit.replace(RESTING, READY)
        for place, card in enumerate(self.loadout):
            if beaten and card.lost_on_wound and kit[place] == READY:
                kit = self.lost(kit, place)
        return kit

    def after_turn(self, kit: Kit, turn: str) -> Kit:
        """Lasting cards run out. The zombies then hold another of theirs."""
        for place, card in enumerate(self.loadout):
            over = card.lasts == "turn" or (card.lasts == "round" and turn == "zombie")
            if over and kit[place] == IN_PLAY:
                kit = marked(kit, place, GONE)
        lasts = self.zombie_card.lasts if self.zombie_card else ""
        if lasts == "turn" or (lasts == "round" and turn == "hero"):
            return marked(kit, ZOMBIES, READY)
        return kit

    def mended(self, kit: Kit) -> Kit:
        """As if nothing broke. What is used up stays so."""
        ours = zip(self.loadout, kit, strict=False)
        return "".join(state if card.used_up else READY for card, state in ours) + kit[ZOMBIES]
