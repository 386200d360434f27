"""One fight with cards, as a game, and how each card is used up, broken or spared."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, reduce
from itertools import product
from typing import NamedTuple

from tabletop_odds.inputs.errors import slug
from tabletop_odds.lnoe.fights import FACES
from tabletop_tools.lnoe.cards import ANY, Card, Loadout
from tabletop_tools.lnoe.solver import hands
from tabletop_tools.lnoe.solver.games import Branches, Choice, Game
from tabletop_tools.lnoe.solver.hands import Detail, Hand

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
        """A card that was held back is safe. One that can be repeated is taken to be used."""
        before, kit = kit, kit.replace(RESTING, READY)
        for place, card in enumerate(self.loadout):
            used = before[place] == RESTING or card.repeatable
            if beaten and card.lost_on_wound and used and kit[place] == READY:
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


MOST_ADDED = 20
"""Added dice past this many still roll, but are not there to re-roll. For the game's own cards
that changes a chance by less than one in 10^8."""


class Edge(NamedTuple):
    """The rules as the cards have bent them so far."""

    wins_ties: bool = False
    win_kills: bool = False
    kills_on: int = ANY
    zombie_dice: int = 0
    bonus: int = 0

    def after(self, card: Card) -> "Edge":
        return Edge(
            self.wins_ties or card.wins_ties,
            self.win_kills or card.win_kills,
            min(self.kills_on, card.kills_on or ANY),
            self.zombie_dice + card.dice * (card.kind == "zombie"),
            self.bonus + card.bonus,
        )

    def outcome(self, hand: Hand, zombie: Hand) -> str:
        if hand[-1] >= self.kills_on:
            return "kill"
        if hand[-1] + self.wins_ties <= zombie[-1]:
            return "wound"
        return "kill" if self.win_kills or hands.has_pair(hand) else "defend"


class Position(NamedTuple):
    """What lies on the table: of the zombie's dice, only the highest few, with any bonus."""

    stage: str
    hand: Hand
    zombie: Hand
    kit: Kit
    edge: Edge
    rolling: int = 0


class Ending(NamedTuple):
    outcome: str
    kit: Kit


class Move(NamedTuple):
    """Use a card in some way, on these dice. No card means stop, or pass."""

    card: str = ""
    use: str = ""
    dice: Hand = ()


class _Options(NamedTuple):
    """What a kit offers once the dice are down."""

    cards: list[tuple[int, Card]]
    detail: Detail
    nudges: int
    rerolls_zombie: bool
    kills_on: int
    hurried: bool


def _hurried(card: Card) -> bool:
    """A lasting card that needs a crowd may be worth playing while there still is one."""
    return card.needs_zombies > 1 and card.lasts != "fight"


Moves = dict[Move, Branches]


class Rules:
    def __init__(self, cards: Cards, zombie_dice: int, hero_dice: int) -> None:
        self.cards, self.zombie_dice, self.hero_dice = cards, zombie_dice, hero_dice
        self._options, self._used = cache(self._options_of), cache(cards.used)
        self._after_fight, self._facing = cache(cards.after_fight), cache(self._facing_of)

    @cached_property
    def game(self) -> Game:
        """The fight from every kit that the hero could bring to it."""
        crowds = range(1, self.cards.crowd + 1)
        kits = (self.cards.facing(kit, n) for kit in self.cards.every_kit() for n in crowds)
        return Game(map(self.start, kits), self.choice)

    def start(self, kit: Kit) -> Position:
        table = Position("ready", (), (), kit, Edge(zombie_dice=self.zombie_dice), self.hero_dice)
        table = reduce(self._prepared, self.cards.in_play(kit), table)
        return table._replace(stage="zombie") if self._may_play(kit, "before") else table

    def choice(self, table: Position | Ending) -> Choice:
        if isinstance(table, Ending):
            return Choice({})
        match table.stage:
            case "roll":
                _, _, zombie, kit, edge, _ = self._shown(table)
                landed: dict[Position | Ending, float] = defaultdict(float)
                for p, hand in hands.landed(table.hand, table.rolling, self._options(kit).detail):
                    landed[self._facing(hand, zombie, kit, edge)] += p
                return Choice({None: [(p, after) for after, p in landed.items()]})
            case "hero" | "last":
                return Choice(self._hero_moves(table))
            case "ready":
                return Choice(self._preparations(table))
            case "throw":
                return Choice({None: self._first_rolls(table)})
            case "zombie":
                played = [(1.0, table._replace(stage="cancel"))]
                passed = [(1.0, self._unplayed(table, for_now=bool(table.hand)))]
                return Choice({Move(): passed, Move("zombie card"): played}, maximise=False)
            case "cancel":
                return Choice(self._cancellations(table))
        return Choice(self._zombie_moves(table), maximise=False)

    def _options_of(self, kit: Kit) -> _Options:
        cards = self.cards.ready(kit)
        nudges = sum(card.adjust for _, card in cards)
        rerolls_zombie = any(card.zombie_rerolls for _, card in cards)
        picks_up = max((card.reroll for _, card in cards), default=0)
        detail = Detail(min(picks_up, self.hero_dice + MOST_ADDED), bool(nudges) or rerolls_zombie)
        kills_on = min((card.kills_on or ANY for _, card in cards), default=ANY)
        hurried = any(_hurried(card) for _, card in cards)
        return _Options(cards, detail, nudges, rerolls_zombie, kills_on, hurried)

    def _shown(self, table: Position) -> Position:
        """The table without what can no longer matter about the zombie's dice."""
        stage, hand, zombie, kit, edge, rolling = table
        options = self._options(kit)
        if edge.zombie_dice and not options.rerolls_zombie:
            edge = edge._replace(zombie_dice=0, bonus=0)
        return Position(stage, hand, zombie[-1 - options.nudges :], kit, edge, rolling)

    def _heros_turn(self, table: Position) -> Position | Ending:
        _, hand, zombie, kit, edge, _ = self._shown(table)
        return self._facing(hands.reduced(hand, self._options(kit).detail), zombie, kit, edge)

    def _facing_of(self, hand: Hand, zombie: Hand, kit: Kit, edge: Edge) -> Position | Ending:
        """A kill leaves nothing to decide, and one hopeless top die is as good as another."""
        options = self._options(kit)
        if edge.outcome(hand, zombie) == "kill":
            if not options.hurried:
                return Ending("kill", self._after_fight(kit, False))
            return Position("hero", (1, 1), (0,), kit, Edge())
        hopeless = hand[-1] + options.nudges < min(zombie[-1], options.kills_on, edge.kills_on)
        if hopeless and len(hand) >= hands.CROWDED and not options.rerolls_zombie:
            hand = (1,) * len(hand)
        return Position("hero", hand, zombie, kit, edge)

    # Before the roll

    @staticmethod
    def _prepared(table: Position, card: Card) -> Position:
        """The table with a card that takes effect before anyone rolls."""
        edge = table.edge.after(card)
        if card.kind == "zombie":
            return table._replace(edge=edge, rolling=table.rolling - card.removes_dice)
        edge = edge._replace(zombie_dice=edge.zombie_dice - card.removes_dice)
        return table._replace(edge=edge, rolling=table.rolling + card.dice)

    def _preparations(self, table: Position) -> Moves:
        """A lasting card may come early, so that its die is seen before deciding to cancel."""
        moves: Moves = {Move(): [(1.0, table._replace(stage="throw"))]}
        for place, card in self._options(table.kit).cards:
            if card.played == "before" or (card.lasts != "fight" and self.cards.zombie_card):
                prepared, fates = self._prepared(table, card), self._used(table.kit, place, True)
                moves[Move(card.name)] = [(p, prepared._replace(kit=kit)) for p, kit in fates]
        return moves

    def _zombie_rolls(
        self, table: Position, dice: int, showing: Hand = ()
    ) -> Iterator[tuple[float, Position]]:
        for chance, best in hands.top_dice(dice, 1 + self._options(table.kit).nudges, showing):
            yield chance, table._replace(zombie=tuple(die + table.edge.bonus for die in best))

    def _first_rolls(self, table: Position) -> Branches:
        """Each side keeps at least one die."""
        dice, edge = max(table.rolling, 1), table.edge
        edge = edge._replace(zombie_dice=max(edge.zombie_dice, 1))
        table = table._replace(stage="roll", edge=edge, rolling=dice)
        for chance, thrown in self._zombie_rolls(table, edge.zombie_dice):
            if self._may_play(table.kit, "after"):
                for p, hand in self._as_the_zombie_sees(thrown):
                    yield chance * p, thrown._replace(stage="zombie", hand=hand, rolling=0)
            else:
                yield chance, self._shown(thrown)

    # The zombie's card

    def _may_play(self, kit: Kit, when: str) -> bool:
        card = self.cards.zombie_card
        return bool(card and card.boosts and card.played == when and kit[ZOMBIES] == READY)

    def _as_the_zombie_sees(self, table: Position) -> list[tuple[float, Hand]]:
        """The hero's first roll, in as much detail as the zombie's card needs."""
        options, card = self._options(table.kit), self.cards.zombie_card
        if not (card and card.reroll):
            return hands.landed((), table.rolling, options.detail)
        if table.rolling < hands.CROWDED:
            return hands.rolled((), table.rolling)
        # It needs to know how many dice beat it, tie with it, or kill outright.
        top = table.zombie[-1]
        lowest = min(top, table.edge.kills_on, options.kills_on)
        lowest = 1 if options.detail.faces else lowest
        faces = tuple(6 if face > top else face if face >= lowest else 1 for face in FACES)
        return hands.with_more((), table.rolling, faces)

    def _unplayed(self, table: Position, for_now: bool = False) -> Position | Ending:
        """The fight goes on without the zombie's card. A lasting one has missed its moment."""
        if self.cards.zombie_card and self.cards.zombie_card.lasts != "fight" and not for_now:
            table = table._replace(kit=marked(table.kit, ZOMBIES, GONE))
        return self._heros_turn(table) if table.hand else table._replace(stage="ready")

    def _cancellations(self, table: Position) -> Moves:
        fight_card = self.cards.zombie_card and self.cards.zombie_card.lasts == "fight"
        moves: Moves = {Move(): [(1.0, table._replace(stage="effect"))]}
        for place, card in self._options(table.kit).cards:
            if card.cancels_any or (card.cancels and fight_card):
                fates = self._used(table.kit, place)
                moves[Move(card.name)] = [
                    (p, self._unplayed(table._replace(kit=k))) for p, k in fates
                ]
        return moves

    def _zombie_moves(self, table: Position) -> Moves:
        card = self.cards.zombie_card
        assert card
        if card.lasts != "fight":
            table = table._replace(kit=marked(table.kit, ZOMBIES, IN_PLAY))
        if not table.hand:
            return {Move(): [(1.0, self._prepared(table, card)._replace(stage="ready"))]}
        table = table._replace(edge=table.edge.after(card))
        rolls = self._zombie_rolls(table, card.dice, table.zombie)
        moves: Moves = {Move(): [(p, self._heros_turn(after)) for p, after in rolls]}
        for dice in hands.zombies_rerolls(table.hand, card.reroll):
            kept = hands.without(table.hand, dice)
            again = table._replace(stage="roll", hand=kept, rolling=len(dice))
            moves[Move(card.name, "reroll", dice)] = [(1.0, self._shown(again))]
        return moves

    # The hero's cards

    def _hero_moves(self, table: Position) -> Moves:
        stage, hand, zombie, kit, edge, _ = table
        options, outcome = self._options(kit), edge.outcome(hand, zombie)
        moves: Moves = {
            Move(): [(1.0, Ending(outcome, self._after_fight(kit, outcome == "wound")))]
        }
        for place, card in options.cards:
            hurried = _hurried(card)
            if outcome == "kill" and not hurried:
                continue
            if card.played == "after" and (card.dice or card.reroll):
                if stage == "hero":
                    moves |= self._new_dice(table, place, card)
            elif card.played == "after" and card.boosts:
                bent = edge.after(card)
                if hurried or bent.outcome(hand, zombie) != outcome:
                    # It rolls nothing, so it loses nothing by waiting until the dice are final.
                    final = hand[-1:] * (1 + hands.has_pair(hand))
                    moves[Move(card.name)] = [
                        (p, Position("last", final, zombie[-1:], after, Edge(*bent[:3])))
                        for p, after in self._used(kit, place, True)
                    ]
            if stage == "hero" and card.adjust:
                moves |= self._nudges(table, place, card)
            if stage == "hero" and card.zombie_rerolls and outcome == "wound":
                moves[Move(card.name, "the zombie re-rolls")] = [
                    (p * q, self._heros_turn(again))
                    for p, after in self._used(kit, place)
                    for q, again in self._zombie_rolls(table._replace(kit=after), edge.zombie_dice)
                ]
            if outcome == "wound" and (card.prevents_wound or card.ends_fight):
                moves[Move(card.name, "no wound")] = [
                    (p, Ending("defend", self._after_fight(after, not card.ends_fight)))
                    for p, after in self._used(kit, place)
                ]
        return moves

    def _new_dice(self, table: Position, place: int, card: Card) -> Moves:
        _, hand, zombie, kit, edge, _ = table
        # With a die to nudge, two that nearly match can be worth keeping.
        any_dice = self._options(kit).nudges and len(hand) < hands.CROWDED
        choices = (hands.subsets if any_dice else hands.heros_rerolls)(hand, card.reroll)
        bent, fates = edge.after(card), self._used(kit, place, True)
        moves: Moves = {}
        for dice in choices or [()]:
            kept, rolling = hands.without(hand, dice), len(dice) + card.dice
            moves[Move(card.name, "reroll" if dice else "", dice)] = [
                (p, Position("roll", kept, zombie, after, bent, rolling)) for p, after in fates
            ]
        return moves

    def _nudges(self, table: Position, place: int, card: Card) -> Moves:
        hand, zombie = table.hand, table.zombie
        tables = {
            Move(card.name, f"{by:+} to your {die}"): table._replace(
                hand=hands.nudged(hand, die, by)
            )
            for die in (hand[-1:] if len(hand) >= hands.CROWDED else dict.fromkeys(hand[::-1]))
            for by in (1, -1)
            if die + by
        }
        lowered = table._replace(zombie=hands.nudged(zombie, zombie[-1], -1))
        tables[Move(card.name, f"-1 to the zombie's {zombie[-1]}")] = lowered
        return {
            move: [
                (p, self._heros_turn(new._replace(kit=k))) for p, k in self._used(table.kit, place)
            ]
            for move, new in tables.items()
        }


def rough_size(cards: Cards) -> float:
    """The branches of a fight's game, to within a factor of two, fitted to some sixty hands."""
    held = cards.loadout
    grows = any(card.repeatable and card.dice for card in held)
    rerolls = any(card.reroll > 1 for card in held)
    looks = any(card.adjust for card in held) + any(card.zombie_rerolls for card in held)
    dice = sum(min(card.dice, 2) for card in held if not card.repeatable)
    each = 3**grows * 2.5**rerolls * 3.5 ** (grows and rerolls) * 2**looks * 1.3**dice
    return float(225 * each * 2 ** bool(looks and grows) * len(list(cards.every_kit())))


@lru_cache(maxsize=48)
def rules(cards: Cards, zombie_dice: int = 1, hero_dice: int = 2) -> Rules:
    """The same rules each time, so that their game is explored once."""
    return Rules(cards, zombie_dice, hero_dice)
