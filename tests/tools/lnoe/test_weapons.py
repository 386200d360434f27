from collections import Counter
from functools import cache
from itertools import combinations, product
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop_odds import InputError, lnoe
from tabletop_odds.lnoe import fights
from tabletop_tools.app import catalogue
from tabletop_tools.lnoe import cards, rules_of_thumb
from tabletop_tools.lnoe.solver import hands, one_fight
from tabletop_tools.lnoe.weapons import Matchup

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


def fresh(fight):
    """Its chances, from a game that is explored again."""
    one_fight.rules.cache_clear()
    chances = fight.chances()
    one_fight.rules.cache_clear()
    return chances


def test_a_crowded_hand_loses_nothing_by_being_summarised(monkeypatch):
    hate = DECK["undead hate the living"]
    fight = matchup("welding torch+crowbar", hero_dice=7, zombie_card=hate)
    summarised = fresh(fight)
    monkeypatch.setattr(hands, "CROWDED", 8)
    assert fresh(fight) == pytest.approx(summarised, abs=1e-12)


def test_the_dice_past_the_limit_change_next_to_nothing(monkeypatch):
    fight = matchup("baseball bat+pitchfork")
    limited = fresh(fight)
    monkeypatch.setattr(one_fight, "MOST_ADDED", 40)
    assert fresh(fight) == pytest.approx(limited, abs=1e-8)


@pytest.mark.parametrize(
    "loadout", ["pitchfork+crowbar+faith", "welding torch+meat cleaver", "welding torch+pitchfork"]
)
@pytest.mark.parametrize("objective", ["survive", "kill"])
def test_the_rerolls_that_we_skip_are_never_better(monkeypatch, loadout, objective):
    fight = matchup(loadout, hero_dice=4, objective=objective)
    pruned = fresh(fight)
    monkeypatch.setattr(hands, "heros_rerolls", hands.subsets)
    assert fresh(fight) == pytest.approx(pruned, abs=1e-12)


def by_brute_force(names, zombie_dice, hero_dice, good):
    """One fight with every die kept and every move tried, for cards that are used once."""

    def rolls(count):
        return product(FACES, repeat=count)

    def nudged(dice):
        for at, by in product(range(len(dice)), (1, -1)):
            yield (*dice[:at], dice[at] + by, *dice[at + 1 :])

    def value(hand, zombie, left, played):
        return best(tuple(sorted(hand)), tuple(sorted(zombie)), left, played)

    @cache
    def best(hand, zombie, left, played):
        effects = [DECK[name] for name in played]
        ties, kills = any(c.wins_ties for c in effects), any(c.win_kills for c in effects)
        cleaver = any(c.kills_on for c in effects) and max(hand) >= 6
        options = [("kill" if cleaver else result(hand, max(zombie), ties, kills)) in good]
        for name in left:
            card, rest = DECK[name], left - {name}
            if card.reroll:
                sizes = range(len(hand))
                for kept in {kept for size in sizes for kept in combinations(hand, size)}:
                    news = rolls(len(hand) - len(kept))
                    options.append(fmean(value(kept + new, zombie, rest, played) for new in news))
            elif card.boosts:
                news, after = rolls(card.dice), played | {name}
                options.append(fmean(value(hand + new, zombie, rest, after) for new in news))
            if card.zombie_rerolls:
                options.append(fmean(value(hand, new, rest, played) for new in rolls(len(zombie))))
            if card.adjust:
                options += [value(new, zombie, rest, played) for new in nudged(hand)]
                options += [value(hand, new, rest, played) for new in nudged(zombie)]
        return max(options)

    tables = product(rolls(hero_dice), rolls(zombie_dice))
    return fmean(value(*table, frozenset(names), frozenset()) for table in tables)


@pytest.mark.parametrize(
    ("loadout", "zombie_dice", "hero_dice"),
    [
        ("pitchfork+farmer sty+faith", 1, 2),
        ("farmer sty+mr hyde+crowbar", 3, 2),
        ("principal gomez+chainsaw+farmer sty", 2, 2),
        ("torch+meat cleaver+jeb+get back you devils", 2, 2),
        ("pitchfork+principal gomez", 1, 3),
        ("faith+meat cleaver+farmer sty", 1, 4),
    ],
)
def test_cards_together_match_brute_force(loadout, zombie_dice, hero_dice):
    dice = {"zombie_dice": zombie_dice, "hero_dice": hero_dice}
    safest, fiercest = (
        matchup(loadout, objective=o, **dice).chances() for o in ("survive", "kill")
    )
    solved = [1 - safest["wound"], fiercest["kill"]]
    goals = [{"kill", "defend"}, {"kill"}]
    assert solved == pytest.approx(
        [by_brute_force(loadout.split("+"), **dice, good=g) for g in goals]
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
    # Behind a zombie's z, start the saw and risk having none for the second, or take the wound.
    dies = sum((z / 6) ** 2 * min(z / 6 * bare, saw) for z in range(1, 7)) / 6
    assert matchup("chainsaw").siege(2, 2).survive[1] == pytest.approx(1 - dies)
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
    assert worst["new rule"] < 0.05 < worst["article's rule"]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"loadouts": "chainsow"}, "Did you mean 'chainsaw'"),
        ({"loadouts": "johnny+johnny"}, "twice"),
        ({"loadouts": "baseball bat+pitchfork+faith+jeb+farmer sty+torch+ammo"}, "too many ways"),
        ({"turn": "monster"}, "hero"),
        ({"cards": [{"name": "trip", "removes_dice": 1}]}, "Add played: before"),
        ({"cards": [{"name": "axe", "dice": 1, "lasts": "turn"}]}, "serves in every fight"),
        ({"cards": [{"name": "mail", "prevents_wound": True}]}, "never run out"),
        ({"cards": [{"name": "oil", "kind": "item", "spares": "chainsow"}]}, "Did you mean"),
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
