"""What the simulator knows about a fight, as plain objects.

The rules run on these as they are, or compiled, on a packed copy. Compiled code sees every field
but the text. Sets of conditions, damage types, endings and the like are bits of one number.
Distances are in squares.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform

from tabletop_tools.dnd.model.actions import TRIGGERS
from tabletop_tools.dnd.model.combatants import PROVOCATIONS
from tabletop_tools.dnd.model.distances import SHAPES
from tabletop_tools.dnd.model.effects import ENDINGS, LINGERS, MOMENTS, TIMINGS, WHEN
from tabletop_tools.dnd.model.fields import ABILITIES, DAMAGE_TYPES, SIZES
from tabletop_tools.dnd.model.lineups import TARGETING

if TYPE_CHECKING:
    from tabletop_tools.dnd.sim.rules.roller import Roller
else:
    Roller = object

NO_SAVE, STR, DEX, CON, INT, WIS = range(-1, 5)
NO_SPELL = -1
MAX_ROUNDS = 2_000
ROUNDS_TRACKED = 20
A_MINUTE = 10
UNNAMED = "its attack"
UNTYPED, FROM_SPELLS = 1 << len(DAMAGE_TYPES), 2 << len(DAMAGE_TYPES)
ACID, FIRE, FORCE, NECROTIC, RADIANT = (
    1 << DAMAGE_TYPES.index(it) for it in ("acid", "fire", "force", "necrotic", "radiant")
)
NONMAGICAL = 16
"""A defence against only the nonmagical damage of a type is that type's bit, shifted this far."""
STR_SAVES = 1 << 16
"""Advantage on saves is against conditions, which have the lower bits, or by ability, from here."""
ALL_SAVES = STR_SAVES * (2 ** len(ABILITIES) - 1)
RESISTED, CONCENTRATION, TURNING = 1 << 24, 1 << 25, 1 << 26
"""What else a save can be against: a spell that is weaker in a fight, losing concentration, or
being turned."""

MELEE, RANGED, ANYWHERE = range(3)
MISS, HIT, CRIT = range(3)
BONUS_SPELL, LEVELLED_SPELL, SLOT_SPENT = 1, 2, 4
(
    ALWAYS, IN_MELEE, CHARGING, ALLY_BESIDE, SNEAKING, BLOODIED, NOT_BLOODIED, TARGET_HURT,
    TARGET_SURPRISED, TARGET_PRONE, TARGET_HELD, TARGET_HELPLESS,
    WITH_ADVANTAGE, FIRST_ROUND, AFTER_A_DROP, AFTER_A_MAULING, HOLDING_NOBODY,
    TARGET_BLOODIED, TARGET_CHARMED, CHARMED_OR_HELD, TARGET_FRIGHTENED,
    AT_ITS_MERCY, NOT_HELD, HELD_IF_ANY, IN_A_GRAPPLE, TARGET_DOWN, TARGET_STANDING,
    JUST_HIT, HIT_TWICE, ANOTHER_TARGET, TARGET_ANIMATED, BY_STRENGTH, MELEE_BY_STRENGTH,
    AFTER_A_CRIT_OR_DROP, OPPORTUNE, BY_WEAPON, TARGET_HAS_WITS, SWALLOWED_NOBODY, TARGET_MUTABLE,
    TARGET_IN_METAL, ADVANTAGE_IN_TURN, TARGET_STICKS,
) = range(len(WHEN) + 1)  # fmt: skip
"""A circumstance's negative stands for its absence."""
(
    IF_DAMAGED, IF_ATTACKS, IF_ATTACKED, IF_ACTS, IF_HEALED, IF_IDLE, IF_SHAKEN, IF_UNCONSCIOUS,
    IF_INCAPACITATED, IF_SOURCE_DROPS, IF_SOURCE_INCAPACITATED, IF_NO_TEMP_HP, IF_STOPPED,
) = (1 << bit for bit in range(len(ENDINGS)))  # fmt: skip
AT_START, AT_END, ON_DAMAGE, ON_ANOTHERS_DAMAGE = (1 << bit for bit in range(len(MOMENTS)))
(
    THEIR_START, THEIR_END, ITS_START, ITS_END, ENTERING, EACH_SQUARE, COMING_UP, AT_ONCE,
    DIFFICULT,
) = (1 << bit for bit in range(len(TIMINGS) + 1))  # fmt: skip
STAYS = AT_ONCE
"""In an aura's timing, this marks an area that stays where it was put."""
NO_SHAPE, CONE, LINE, EMANATION, CUBE, CYLINDER, SPHERE, WALL = range(len(SHAPES) + 1)
ANY_DISTANCE = 10**6
UNTRIED, BLOCKED = -1.0, -2.0
"""Of the way to a foe."""
(
    ON_HIT, ON_MELEE_HIT, ON_RANGED_HIT, ON_HURT, ON_SPELL, ON_ATTACK, ON_SAVE,
    ON_ALLY_HIT, ON_OWN_SAVE, ON_MISS, ON_FOES_ROLL,
) = range(len(TRIGGERS))  # fmt: skip
BY_ENTERING, BY_DISENGAGING, BY_ATTACKING, BY_HITTING = (
    1 << bit for bit in range(len(PROVOCATIONS))
)
SENSIBLE, LIST_ORDER, WEAKEST, MOST_DANGEROUS, RANDOM, BEST, HEALTHIEST = range(len(TARGETING) + 1)
SHORT_REST, LONG_REST, CURED = range(1, len(LINGERS) + 1)
LUCKS = 5
FIRST_LUCK, BLOW_LUCK, LETHAL_LUCK, SAVE_LUCK, RECHARGE_LUCK = range(LUCKS)

Class = TypeVar("Class")
RECORDS: list[type] = []


@dataclass_transform(eq_default=False, kw_only_default=True, field_specifiers=(field,))
def record(cls: type[Class]) -> type[Class]:
    RECORDS.append(dataclass(eq=False, repr=False, kw_only=True)(cls))
    return cls


class Spare(list[Class]):
    """Records that are always written before they are read, and so are packed blank."""


def _empty() -> Any:
    return field(default_factory=list)


@record
class Dice:
    name: str
    lowest: int
    mean: float
    up_to: list[float]
    """The chance of each total or less, from the lowest."""
    guide: list[int]
    """Where to start looking in `up_to`, for each equal slice of luck."""


@record
class Part:
    """Damage of one type. With no `kind`, it takes its attack's."""

    name: str = ""
    dice: Dice
    on_crit: Dice
    kind: int
    save: int
    dc: int
    half: bool
    when: int
    only: int
    rolled: int = 0


@record
class Effect:
    """As the model's. Effects with the same `key` do not stack."""

    name: str
    key: int
    on_self: bool
    save: int
    dc: int
    when: int
    only: int
    never: int
    max_size: int
    max_hp: int
    max_challenge: int
    immunity: int
    """Its bit among its owner's effects that leave a creature immune, or 0."""
    immune_at_end: bool
    immune_to_all: bool
    no_first_save: bool
    regardless: bool
    limit: int
    large_fills_limit: bool
    allies: int
    """The distance within which it is shared, with those of its owner's allies who may."""
    allies_named: str
    shared_with: list[Creature]

    lasts: bool
    conditions: int
    leading: int
    """Its first condition. Whoever is immune to that is spared the rest."""
    flags: int
    ac: int
    to_hit: Dice | None
    to_hit_when: int
    saves: Dice | None
    save_advantage: int
    save_disadvantage: int
    resistances: int
    condition_immunities: int
    bonus_damage: Part | None
    against_target: bool
    marks_within: int
    ongoing: Strike | None
    aura: Strike | None
    retaliation: Strike | None
    stacks: bool
    to_damage: Dice | None
    duplicates: int
    duplicate_ac: int
    ward_dc: int
    immune_to_spells: int
    holds_on: int
    while_able: bool
    speed: int
    form: Creature | None
    raises_hp: int
    death_ward: bool
    temp_hp_each_turn: int
    conjures: bool
    restless: bool

    temp_hp: Dice | None
    drains_strength: Dice | None
    drains_hp: bool
    leeches: bool
    kills: bool
    drops: bool
    stabilises: bool
    regains: Dice | None
    cures: int
    dispels: bool
    dispel_bonus: int
    summons: Dice | None
    delay: Dice | None
    bound: bool
    from_the_dead: bool
    pushes: int
    """Negative for a pull."""

    turns: int
    by_source: bool
    at_start: bool
    """It ends at the start, or else the end, of the last of `turns` of its source or bearer."""
    save_ends: int
    ending_save: int
    ending_dc: int
    """Its own save, or else that of whatever brought it."""
    ends: int
    escape_dc: int
    rescue: bool
    rescue_damage: Strike | None
    release_damage: int
    release_dc: int
    worsens: Effect | None
    worse_by: int
    only_at_first: bool
    afterwards: Effect | None
    lingers: int
    """What ends it, if it outlasts the fight."""

    offence: float = 0.0
    defence: float = 0.0
    """The shares by which we guess that it raises the damage its bearer deals, and takes."""
    gravity: float = 0.0
    """The share of its bearer's hit points that we guess it is as bad as losing."""


@record
class Strike:
    """An attack roll, a saving throw, or with neither, damage that just happens."""

    name: str
    parts: list[Part]
    kind: int
    kinds: int
    save: int
    dc: int
    half: bool
    or_save: int = NO_SAVE
    effects: list[Effect] = _empty()
    inflicts: int = 0
    harmless: bool = False
    dire: bool = False
    """Whether failing its save brings an effect that is worth a second chance."""
    announced: bool = False
    """Whether its option has the same name, so that a story need not say it twice."""
    usual: bool = False
    """Whether it is among its maker's usual attacks."""
    magical: bool = False
    material: int = 0
    spell: int = NO_SPELL
    when: int = ALWAYS
    only: int = 0
    reach: int = ANYWHERE
    normal: int = ANY_DISTANCE
    longest: int = ANY_DISTANCE
    """Its ranges, or its reach twice."""
    quiver: int = 0
    """The place of its ammunition in its maker's `left`."""
    charges: bool = False
    needs_sight: bool = False
    count: int = 1
    catches: int = 1
    """How many it is aimed at. For an area, this is a guess, by which to size up its maker."""
    targets_within: int = ANY_DISTANCE
    """Of the first."""
    max_size: int = len(SIZES)
    hp_pool: Dice | None = None
    otherwise: Strike | None = None

    to_hit: int = 0
    to_hit_dice: Dice | None = None
    hit_chance: float = -1.0
    crit_range: int = 20
    advantage: bool = False
    advantage_when: int = ALWAYS
    disadvantage: bool = False
    lucky: bool = False
    elven_accuracy: bool = False
    by_strength: bool = False
    """In melee."""
    ranged_by_strength: bool = False
    on_miss: Dice | None = None
    cleave: Strike | None = None
    with_power: Strike | None = None
    point_blank: bool = False
    edge: int = 0
    """As it was when its chance was last estimated."""
    first_choice: Creature | None = None
    version: int = -1
    leeway: int = 0
    """The fight's version, and its maker's leeway, when that target was chosen."""

    shape: int = NO_SHAPE
    size: int = 0
    width: int = 1
    friendly_fire: bool = False
    sculpted: bool = False
    timing: int = AT_ONCE
    gaze: bool = False
    still_seen: bool = False
    zone: Effect | None = None
    """If its area stays: an effect on its maker, whose aura lies where this was aimed."""


@record
class Option:
    """An action, a reaction or a smite, paid for in one way: a spell has one for each slot."""

    name: str
    announced: bool = False
    pool: int = 0
    spends: int = 0
    charge: int = 0
    """Places in a creature's `left`. Place 0 never runs out."""
    needs: Effect | None = None
    cheaper: Option | None = None
    """The same with the next lower slot."""
    last_resort: bool = False
    """Whether every lower slot is to be used first."""
    greater: Option | None = None
    """The same with the next higher slot, which does at least as much."""
    again: Option | None = None
    """What then repeats its strikes, with no slot."""
    tokens: list[Effect] = _empty()
    """With any of these on its caster, it is still at work from one slot or another."""
    spell: int = NO_SPELL
    slot: int = 0
    bonus: bool = False
    extra: bool = False
    """Whether it is had besides the action, as a lair action is too."""
    any_action: bool = False
    concentration: bool = False
    cost: int = 1
    strikes: list[Strike] = _empty()
    share: float = 1.0
    """Of its strikes that it makes. Which ones is left to chance."""
    effects: list[Effect] = _empty()
    heal: Dice | None = None
    revives: bool = False
    targets: int = 1
    self_only: bool = False
    others_only: bool = False
    when_below: float = -1.0
    divided: float = 0.0
    alongside: Option | None = None
    range: int = ANY_DISTANCE
    moves: int = 0
    disengages: bool = False
    teleports: bool = False
    headroom: int = 0

    trigger: int = ON_HIT
    ac: int = 0
    halves: bool = False
    reduces: Dice | None = None
    counter_check: int = 0
    counter_dc: int = -1
    adds: int = 0
    die: Dice | None = None
    rerolls: bool = False
    reroll_bonus: int = 0
    beforehand: bool = False
    charms: bool = False
    against: int = 0

    parts: list[Part] = _empty()
    melee_only: bool = False
    once_per_turn: int = 0
    """Its bit in `smitten`, if it has that limit."""
    once_per_hit: int = 0
    """Its bit, which it shares with any smite that draws on the same points."""
    added: bool = False
    """Whether it is part of the hit that is being rolled."""

    kills: bool = False
    at_best: float = 0.0
    """Its mean damage with targets enough."""
    liking: float = 1.0
    """How its user rates it in this fight, as a multiple of what the sums say."""
    value: float = 0.0
    ceiling: float = 0.0
    """Its value before any thought of the cost, or else a figure that is no lower."""


@record
class Recovery:
    """As the model's, with a cost for each pool. If it works once a day, `once` is its bit."""

    name: str
    at_rest: bool
    pools: list[int]
    costs: list[int]
    amount: int
    up_to: int
    if_empty: bool = False
    once: int = 0
    heal: Dice | None = None


@record
class Active:
    """An effect on a creature."""

    effect: Effect
    source: Creature
    mark: Creature
    magical: bool = False
    spell: int = NO_SPELL
    concentrated: bool = False
    since: int = 0
    turns: int = 0
    damage: int = 0
    duplicates: int = 0
    struck_in: int = 0
    """The last turn in which its aura struck the one whose turn it was."""
    over: bool = False
    counted: bool = False
    """Whether it was working when its bearer's effects were last added up."""


@record
class Pile:
    """A blow's damage of one type. What had a save of its own is `apart`."""

    kind: int = 0
    amount: int = 0
    apart: int = 0


@record
class Aim:
    """Where an area lies: its centre or its maker's, and the direction in which it runs."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    dx: float = 0.0
    dy: float = 0.0
    dz: float = 0.0
    margin: float = 0.0
    """From the centre of its maker to that of its outermost squares."""
    hits_a_friend: bool = False


@record
class Square:
    x: int = 0
    y: int = 0
    z: int = 0
    spent: int = 0
    """The movement that it takes to get here."""
    free: bool = True


@record
class Route:
    """The way that was last planned. It ends from `least` to `most` squares from any `other`."""

    squares: list[Square]
    steps: int = 0
    veered: bool = False
    other: Creature | None = None
    least: int = 0
    most: int = 0
    height: int = 0
    x: float = 0.0
    y: float = 0.0
    sign: int = 1
    """It leads towards that point, or with -1, away from it."""
    wary: bool = True
    teleports: bool = False
    risk: float = 0.0
    """The mean damage of the attacks that it would provoke."""
    version: int = -1
    """The fight's, if the route can be followed as it is."""


@record
class Line:
    """One side."""

    members: list[Creature] = _empty()
    targeting: int
    sensible: bool
    """Whether it passes over foes that it cannot hurt, whatever its temper makes of `targeting`."""
    shuffled: bool
    """Whether its members stand in a new order in each fight."""
    ruthless: bool
    thrifty: bool
    by_rolls: float = 1.0
    in_order: bool = False
    """Whether its first target in the list is always its first choice, unless asleep."""
    starts: list[int]
    """For each place on the ground, in turn: the kind of body that starts there, and x and y."""
    lands: bool
    """Whether its fliers stay within reach."""
    spreads: bool
    """Whether its members keep apart, for fear of a breath or a fireball."""
    has_lenders: bool = False
    has_rescues: bool = False
    has_helpers: bool = False
    """Whether one could pull another free, and whether one could change another's roll."""
    has_risers: bool = False
    """Whether one could rise from 0 hit points by itself."""
    has_fallen: bool = False
    provocations: int = 0
    """Those of all its members."""
    standing: int = 0
    damage_taken: int = 0
    hp: int = 0
    threat: float = 0.0
    steady: float = 0.0
    danger: float = 0.0
    peril: float = 0.0
    """From `hp` on, these are its members' totals, as last taken stock of."""
    risk: float = -1.0
    """To its weakest, once that has been worked out from them."""
    fear: float = 1.0
    """How it rates that risk in this fight, as a multiple of what the sums say."""
    frailest: int = 0
    """The fewest hit points of anyone whom a blow could still matter to."""
    regains: int = 0
    """The most that any one of them regenerates."""


@record
class Creature:
    name: str = ""
    index: int = 0
    """Its place as it was listed."""
    twin: int = 0
    """The place among the fight's creatures of the first with the same stat block."""
    counted: bool = True
    """Whether its fate is its side's, as that of an ally or of something summoned is not."""
    fight: Fight
    line: Line
    foes: Line
    modern: bool
    """Whether it plays by the 2024 rules."""
    type: int
    size: int
    challenge: int
    level: int
    """The highest challenge of a form that it can take, in the units of `challenge`."""
    back: bool
    """Whether it keeps its distance."""
    adapts: bool
    """Whether it does so only while that pays."""
    dim: bool
    clever: bool
    has_hands: bool
    in_metal: bool
    web_walker: bool
    torch: Strike | None
    falls_prone: bool
    width: int
    body: int
    walk: int
    fly: int
    own_flags: int
    charge: int
    anchors: bool
    """Whether it could take hold of a foe, and so have to stay by it."""
    late: Effect | None
    """What keeps it out of the fight until it arrives."""
    flees_at: float
    flees_if_half_down: bool
    leader: Creature | None = None
    """Whose fall it flees at."""
    full_hp: int
    first_hp: int
    first_temp_hp: int
    full_strength: int
    own_ac: int
    saves: list[int]
    escape: int
    initiative: int
    slow: bool = False
    follows: bool = False
    """Whether it shares the initiative roll of the one listed before it."""
    starts_surprised: bool = False
    own_resistances: int
    vulnerabilities: int
    immunities: int
    absorbs: int
    bypassed_by: int
    reduction: int
    reduction_against: int
    own_condition_immunities: int
    own_immune_to_spells: int
    regeneration: int
    stopped_by: int
    relentless: int
    temp_hp_per_kill: int
    makes_death_saves: bool = False
    full_heads: int
    head_heals: int
    head_heals_each: int
    hurt_by: int
    hurt_at: int
    hurt_if_bloodied: bool
    """Enough damage of these types in a turn costs a head, or brings on `when_hurt`."""
    when_hurt: list[Effect]
    master: Creature | None = None
    """Whose reserves it is among."""

    traits: list[Effect]
    once: Part | None
    actions: list[Option]
    """The first is its usual attacks."""
    lead: Strike | None
    """Of those, the one that does most. It decides where to stand."""
    backup: Option
    quiver: int
    """Once this has run out, it no longer keeps its distance."""
    movers: list[Option]
    """Its actions and bonus actions that do nothing but move it."""
    opportunity: Strike | None
    reach: int
    """Of that attack, or 0."""
    provocations: int
    """What else brings on that attack, besides leaving its reach."""
    bonuses: list[Option]
    extras: list[Option]
    precast: list[Option]
    reactions: list[Option]
    smites: list[Option]
    legendary_attacks: Option
    legendary: list[Strike]
    """Those attacks, one at a time."""
    legendary_actions: list[Option]
    legendary_uses: int
    lair_actions: list[Option]
    death_burst: Strike | None
    pools: list[str]
    full: list[int]
    recharges: list[int]
    resistance_pool: int
    heals: bool
    """Whether it is known for a healer. Nobody can tell who carries a potion."""
    first_left: list[int]
    per_rest: list[int]
    """What a short rest gives back of each pool."""
    renewed: list[int]
    rationed: list[int]
    """The pools that a long rest fills; and those that it would save, highest slot first."""
    slot_levels: list[int]
    recoveries: list[Recovery]
    remedies: list[Option]
    """The options that heal or cure."""
    hit_die: list[Dice]
    """Each of them, with the largest last, as that is spent first."""
    first_hit_dice: int
    rest_bonus: Dice | None
    lingering: list[Effect] = _empty()
    """Whatever it could carry from one fight of this day into the next."""
    chooses: bool = False
    """Whether it could ever do anything but its usual attacks, at the usual target."""
    plans: bool = False
    """Whether a bonus action could change what it does with its action."""
    grips: bool = False
    """Whether it can do more to a foe that it holds."""
    on_the_charmed: float = 0.0
    """The damage that it can deal only to a foe that it has charmed."""
    steady: float = 0.0
    threat: float = 0.0
    danger: float = 0.0
    """Its damage in a round that costs it nothing, in an ordinary round, and in its best."""
    peril: float = 0.0
    """What its effects are as bad as in a round, in hit points."""
    at_will: int = 0
    """The types of damage that it can deal at no cost."""
    hits_with: float = 0.0
    is_hit_with: float = 0.0
    """The usual chances that its attacks hit, and that those against it do."""
    by_rolls: float = 1.0
    """The share of its usual damage that comes by attack rolls, and not by saves."""
    blow: float = 0.0
    afar: float = 0.0
    """Its damage with an opportunity attack, and in a round with no foe in reach."""
    furthest: int = 0
    """How far from its foes it can stay at no loss."""

    # What changes in a fight
    place: int = 0
    """In its line."""
    x: int = 0
    y: int = 0
    z: int = 0
    """The corner of its space that is nearest to square 0, 0, and its height above the ground."""
    solid: bool = False
    """Whether it takes up that space."""
    pushed: int = 0
    from_x: int = 0
    from_y: int = 0
    """How far it has just been pushed, and from where."""
    zone: Aim | None = None
    zone_spell: Option | None = None
    zone_idle: bool = False
    """Where its lasting area lies, what made it, and whether no foe is in it."""
    readied: bool = False
    fleeing: bool = False
    fled: bool = False
    hp: int = 0
    max_hp: int = 0
    temp_hp: int = 0
    strength: int = 0
    left: list[int] = _empty()
    kept: list[int] = _empty()
    """What it has besides `left`, and is saving."""
    hit_dice: int = 0
    recovered: int = 0
    active: list[Active] = _empty()
    affected: int = 0
    """How many of `active` are in use."""
    shrugged_off: list[int] = _empty()
    """For each creature, the bits of this one's effects to which it has become immune."""
    up: bool = False
    dropped: bool = False
    dead: bool = False
    died_in: int = 0
    form: Creature | None = None
    own_shape: list[Creature] = _empty()
    """One record, which keeps what a form has replaced. It is empty if nobody has a form."""
    dealt: int = 0
    taken: int = 0
    hp_after: list[int] = _empty()
    """For each round, from round 0. It is empty if that is not tracked."""
    successes: int = 0
    failures: int = 0
    burnt: bool = False
    endured: bool = False
    held_on: int = 0
    surprised: bool = False
    has_acted: bool = False
    concentrating: bool = False
    torments: bool = False
    """Whether it has caused ongoing damage that falls due on its own turn."""
    keeps_time: bool = False
    target: Creature | None = None
    """Whom it last set out to hurt."""
    grudge: Creature | None = None
    """Who has hurt it since its last turn: its target, or else the first."""
    impression: float = 0.0
    """How much more a monster makes of it than the sums do, from 0 to 1. Drawn for each fight."""
    provoked_by: Creature | None = None
    torch_lit: bool = False
    was_countered: bool = False
    bursting: bool = False
    legendary_used: int = 0
    legendary_made: int = 0
    """Of its `legendary_uses`, and of its `legendary` attacks."""
    reaction_left: bool = False
    roused: bool = False
    averts: bool = False
    rolled: float = 0.0
    lot: float = 0.0
    gain: float = 0.0
    stake: float = 0.0
    """What it would be worth to catch in the area that is being aimed."""
    darts: int = 0
    """Its share of those that are about to strike."""
    chosen: bool = False
    heads: int = 0
    heads_lost: int = 0
    waiting: bool = False
    arrives_in: int = 0
    bound: bool = False
    raised: bool = False
    reacted_in: int = 0

    # What holds for one turn
    began: int = 0
    """Which of the fight's turns was its latest."""
    bonus_left: bool = False
    once_left: bool = False
    cleave_left: bool = False
    smitten: int = 0
    cast: int = 0
    moves: int = 0
    leeway: int = 0
    """The movement that it has left, and all that it would be willing to make before it strikes."""
    disengaged: bool = False
    charged: Creature | None = None
    pressed: bool = False
    threatened: float = 0.0
    """Whether a foe is beside it; and the mean damage that it would provoke by leaving."""
    looked: int = -1
    """The fight's version when it last looked around."""
    hangs_back: bool = False
    anchored: bool = False
    way: float = UNTRIED
    """The mean damage that whoever has the turn would provoke on the way to it."""
    turned: bool = False
    """Whether it is fighting its own side."""
    tally: int = 0
    aimed_at: Creature | None = None
    hits: int = 0
    """How many times running it has hit the one that it last aimed at."""
    felled: bool = False
    critted: bool = False
    opportune: bool = False
    """Whether it is making an opportunity attack."""
    mauled: bool = False

    # What its effects add up to
    flags: int = 0
    ac: int = 0
    speed: int = 0
    resistances: int = 0
    immune_to_spells: int = NO_SPELL
    hard_to_find: bool = False
    """Whether it has duplicates or a ward."""
    condition_immunities: int = 0
    save_advantage: int = 0
    save_disadvantage: int = 0
    aim: float = 0.0
    ward: float = 0.0
    """The mean of the dice that it adds to attack rolls, and to saves."""
    endings: int = 0
    singles_out: bool = False
    auras: int = 0
    """The timings of all its auras."""
    gazes: bool = False
    repels: bool = False
    """Whether one who looks away cannot see it; and whether that only hinders attacks on it."""
    held: bool = False
    """Whether there is something that it could escape from."""


@record
class Fight:
    roller: Roller
    party: Line
    monsters: Line
    prone: Effect
    dodge: Effect
    fall: Strike
    length: int
    width: int
    ceiling: int
    route: Route
    aim: Aim
    trial_aim: Aim
    middle: Aim
    """The best aim so far for an area, the one being tried, and the point amid its foes."""
    aimed: Strike | None = None
    lined_up: bool = False
    """The area that the best aim is for, and whether its maker must go to where that starts."""
    rolls_initiative: bool
    max_rounds: int = MAX_ROUNDS
    creatures: list[Creature] = _empty()
    order: list[Creature] = _empty()
    legends: list[Creature] = _empty()
    lairs: list[Creature] = _empty()
    talliers: list[Creature] = _empty()
    piles: list[Pile] = _empty()
    piled: int = 0
    drained: int = 0
    """What the last blow offers to an effect that drains or leeches."""
    fights_ahead: float = 1.0
    before_a_rest: float = 1.0
    rests_ahead: int = 0
    """What the party expects before its next long rest. Fighting is in multiples of this fight."""
    rationing: bool = False
    round: int = 0
    waited: int = 0
    """The rounds in which one side was out of the other's reach from first to last."""
    turn: int = 0
    version: int = 0
    """It rises with every change, so that what was worked out before need not be until then."""
    stock_taken: int = -1
    auras: int = 0
    """The timings of all the auras that there have been."""
    struck_in: int = 0
    """The last round in which anyone made an attack of any kind."""
    sized: bool = False
    stale: bool = False
    """Whether some effect may have ended."""
    unsettled: bool = False
    """Whether someone may have a reaction, a fall or a death burst to come."""
    horizon: float = 0.0
    """The rounds that seem to be left."""
    luck: list[float] = _empty()
    early_luck: list[float] = _empty()
    """Of each kind, for the party and then the monsters: in all, and until a hero first drops.
    They are empty if luck is not tallied."""
