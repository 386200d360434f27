import random
from collections import Counter
from functools import cache
from itertools import combinations, product
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop_odds import InputError, lnoe
from tabletop_odds.lnoe import cards, fights, rules_of_thumb
from tabletop_odds.lnoe.play import hands
from tabletop_odds.lnoe.play.armed import Edge, Position, Rules
from tabletop_odds.lnoe.weapons import Matchup
from tabletop_odds.running import catalogue

DECK = cards.deck()
ZOMBIE_CARDS = [None, *(card for card in DECK.values() if card.kind == "zombie")]
FACES = range(1, 7)


def matchup(text, **options):
    return Matchup(cards.loadout(text, DECK), **options)


def result(hand, zombie, ties=False, kills=False, cleaver=False):
    if cleaver and 6 in hand:
        return "kill"
    if max(hand) > zombie or (ties and max(hand) == zombie):
        return "kill" if kills or len(set(hand)) < len(hand) else "defend"
    return "wound"


@pytest.mark.parametrize(
    ("loadout", "wound"),
    [
        ("bare", 0.421296), ("Chainsaw", 0.340278), ("pitchfork", 0.292567),
        ("baseball_bat", 0.281986), ("crowbar", 0.254630), ("revolver", 0.421296 / 2),
    ],
)  # fmt: skip
def test_known_values(loadout, wound):
    assert matchup(loadout).chances()["wound"] == pytest.approx(wound, abs=5e-7)


@pytest.mark.parametrize(("zombie", "hero"), [(1, 1), (3, 4), (2, 7), (20, 20)])
def test_faith_is_one_more_die(zombie, hero):
    counts = lnoe.fight(zombie, hero + 1)
    chances = matchup("faith", zombie_dice=zombie, hero_dice=hero).chances()
    assert list(chances.values()) == pytest.approx([count / counts.rolls for count in counts])


def test_the_cleaver_kills_on_any_six():
    listed = Counter(result(roll[1:], roll[0], cleaver=True) for roll in product(FACES, repeat=3))
    assert matchup("meat cleaver").chances() == pytest.approx(
        {k: n / 216 for k, n in listed.items()}
    )


@pytest.mark.parametrize(("objective", "dice"), [("survive", 2), ("kill", 2), ("kill", 3)])
def test_rerolls_on_both_sides_match_enumeration(objective, dice):
    def rerolled(hand):
        """For each set of dice to pick up, the hands that may result."""
        for picked in (c for size in range(dice + 1) for c in combinations(range(dice), size)):
            yield [
                tuple(sorted(new))
                for new in product(*(FACES if i in picked else [die] for i, die in enumerate(hand)))
            ]

    def met(hand, zombie):
        return result(hand, zombie) in ({"kill"} if objective == "kill" else {"kill", "defend"})

    @cache
    def hero(hand, zombie):
        return max(fmean(met(new, zombie) for new in news) for news in rerolled(hand))

    expected = fmean(
        min(fmean(hero(new, zombie) for new in news) for news in rerolled(hand))
        for zombie, *hand in product(FACES, repeat=dice + 1)
    )
    chances = matchup(
        "pitchfork", hero_dice=dice, objective=objective, zombie_card=DECK["undead hate the living"]
    ).chances()
    assert (chances["kill"] if objective == "kill" else 1 - chances["wound"]) == pytest.approx(
        expected
    )


def test_a_crowded_hand_loses_nothing_by_being_summarised(monkeypatch):
    fight = matchup(
        "welding torch+crowbar", hero_dice=7, zombie_card=DECK["undead hate the living"]
    )

    def wound():
        play = (
            Rules(fight.loadout, 1, 7, fight.zombie_card)
            .game()
            .play(lambda e: [e.outcome != "wound", 0.0])
        )
        return sum(chance for ending, chance in play.endings.items() if ending.outcome == "wound")

    summarised = wound()
    monkeypatch.setattr(hands, "CROWDED", 8)
    assert wound() == pytest.approx(summarised, abs=1e-12)


@pytest.mark.parametrize(
    "loadout", ["pitchfork+crowbar+faith", "welding torch+meat cleaver", "welding torch+pitchfork"]
)
@pytest.mark.parametrize("first_goal", ["wound", "kill"])
def test_the_rerolls_that_we_skip_are_never_better(monkeypatch, loadout, first_goal):
    def value():
        def score(ending):
            return (ending.outcome == first_goal) * (1 if first_goal == "kill" else -1) + 0.1 * len(
                ending.held
            )

        play = Rules(cards.loadout(loadout, DECK), 1, 4).game().play(lambda e: [score(e)])
        return sum(chance * score(ending) for ending, chance in play.endings.items())

    pruned = value()
    monkeypatch.setattr(hands, "heros_rerolls", hands.subsets)
    assert value() == pytest.approx(pruned, abs=1e-12)


def play_one_fight(fight, rules, move, rng):
    """Real dice on a table. The solver is asked only what to do next."""

    def roll(count):
        return [rng.randint(1, 6) for _ in range(count)]

    def pick_up(dice):
        for die in sorted(hand)[: len(dice)] if len(hand) > 6 else dice:
            hand.remove(die)
        hand.extend(roll(len(dice)))

    def use(card):
        if card.kind == "event" or roll(1)[0] <= card.breaks_on:
            held.remove(card.name)
        if card.name not in held or not card.repeatable:
            ready.remove(card.name)

    def table(stage):
        edge = Edge(ties, kills, 6 if cleaver else 7)
        return Position(stage, tuple(sorted(hand)), zombie, frozenset(ready), frozenset(held), edge)

    hand, zombie = roll(fight.hero_dice), max(roll(fight.zombie_dice))
    ready, held = ({card.name for card in fight.loadout} for _ in range(2))
    ties = kills = cleaver = False
    if (card := fight.zombie_card) and move(table("zombie")).card:
        if axe := move(table("cancel")).card:
            use(DECK[axe])
        else:
            pick_up(move(table("effect")).dice)
            zombie, ties = max([zombie, *roll(card.dice)]) + card.bonus, card.wins_ties
    while (choice := move(rules.heros_turn(table("hero")))).card:
        card = DECK[choice.card]
        pick_up(choice.dice)
        hand += roll(card.dice)
        ties, kills, cleaver = (
            ties or card.wins_ties,
            kills or card.win_kills,
            cleaver or bool(card.kills_on),
        )
        use(card)
    return result(hand, zombie, ties, kills, cleaver)


@pytest.mark.parametrize(
    ("loadout", "zombie_card", "objective"),
    [
        ("baseball bat+crowbar", "uuuurrrggghh", "survive"),
        ("pitchfork+faith", "undead hate the living", "kill"),
        ("welding torch+meat cleaver", "braaains", "kill"),
        ("chainsaw+fire axe", "cornered", "survive"),
        ("heroic resolve+get back you devils", "braaains", "survive"),
    ],
)
def test_playing_the_policy_gives_the_computed_chances(loadout, zombie_card, objective):
    fight = matchup(loadout, zombie_card=DECK[zombie_card], objective=objective)
    rules, move, rng = (
        Rules(fight.loadout, 1, 2, fight.zombie_card),
        fight.play().move,
        random.Random(6),
    )
    played = Counter(play_one_fight(fight, rules, move, rng) for _ in range(20_000))
    assert {k: played[k] / 20_000 for k in fight.chances()} == pytest.approx(
        fight.chances(), abs=4 * 0.5 / 20_000**0.5
    )


@settings(max_examples=25)
@given(
    st.lists(
        st.sampled_from([c for c in DECK.values() if c.kind != "zombie"]),
        min_size=1,
        max_size=2,
        unique=True,
    ),
    st.sampled_from(ZOMBIE_CARDS),
)
def test_a_card_never_hurts_its_owner(held, zombie_card):
    chances = Matchup(tuple(held), zombie_card=zombie_card).chances()
    assert sum(chances.values()) == pytest.approx(1, abs=1e-12)
    assert (
        chances["wound"]
        <= Matchup(tuple(held[1:]), zombie_card=zombie_card).chances()["wound"] + 1e-12
    )
    assert chances["wound"] >= Matchup(tuple(held)).chances()["wound"] - 1e-12


def test_a_bare_siege_is_the_articles_table():
    siege = matchup("bare").siege(6, 2)
    np.testing.assert_allclose(1 - siege.wounds_0, fights.wound_chances(6, [2]).wound_chance)
    np.testing.assert_allclose(siege.clear, (15 / 216) ** siege.zombies)
    assert siege.survive[1] == pytest.approx(1 - (91 / 216) ** 2)


def test_sieges_by_hand():
    bare, tie, saw = 91 / 216, 36 / 216, 441 / 1296
    clean = 1 - bare
    with_crowbar = 1 - bare + tie
    expected = (clean + tie * 2 / 3) * with_crowbar + tie / 3 * (1 - bare)
    assert matchup("crowbar").siege(2, 1).survive[1] == pytest.approx(expected)
    assert matchup("crowbar").siege(2, 1, breakage=False).survive[1] == pytest.approx(
        with_crowbar**2
    )
    assert matchup("chainsaw").siege(2, 2).survive[1] == pytest.approx(1 - saw * bare)
    assert matchup("pump shotgun").siege(3, 1).survive[2] == pytest.approx((1 - bare / 3) ** 3)
    assert matchup("heroic resolve").siege(1, 1).survive[0] == pytest.approx(1 - bare)


def test_the_policy_reads_as_advice():
    policy = matchup("pitchfork").policy().set_index(["hero_roll", "zombie_top"]).move
    assert [policy["2 1", 4], policy["5 1", 4], policy["5 5", 4], policy["2 1", 6]] == [
        "re-roll all",
        "re-roll the 1",
        "stand",
        "stand",
    ]


def test_the_new_rule_is_within_five_points():
    rule, cells = rules_of_thumb.search()[0], fights.wound_chances(6, [2, 3, 4])
    assert (rule.chance(cells) - cells.wound_chance).abs().max() <= 0.05
    worst = rules_of_thumb.worst_errors(rules_of_thumb.compare(rule)).set_index("method").in_range
    assert worst["right link"] < worst["new rule"] < worst["fitted line"] < worst["article's rule"]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"loadouts": "chainsow"}, "Did you mean 'chainsaw'"),
        ({"loadouts": "faith+faith"}, "twice"),
        ({"loadouts": "chainsaw+braaains"}, "is a zombie card"),
        ({"loadouts": "heroic resolve", "zombies": 1}, "needs 2 zombies"),
        ({"zombie_card": "cornered+braaains"}, "one card a fight"),
        ({"cards": [{"name": "rake", "dice": 1, "repeatable": True}]}, "needs breaks_on"),
        ({"cards": [{"name": "rake"}]}, "does nothing"),
        ({"cards": [{"name": "moan", "kind": "zombie", "cancels": True}]}, "cannot have cancels"),
    ],
)
def test_impossible_loadouts(given, message):
    with pytest.raises(InputError, match=message):
        catalogue.find("lnoe_weapons").validate(given)
