"""Every piece of Last Night on Earth advice, in a case whose answer is known beforehand."""

import pandas as pd
import pytest

from tabletop_tools.app import catalogue
from tabletop_tools.lnoe import weapon_answer, weapons

BARE, CROWBAR, THREE_DICE = 91 / 216, 55 / 216, 441 / 1296
"""The chance of a wound in one fight."""


def study(**given):
    p = catalogue.find("lnoe_weapons").validate(given)
    matchups = p.matchups([1], [2])
    sieges = pd.concat([m.siege(p.zombies, p.health) for m in matchups], ignore_index=True)
    return p, matchups, sieges, weapons.ranking(matchups, sieges, p.health)


def test_the_ranking_counts_breakage():
    """One card never breaks, and the other is as good but is sure to."""
    cards = [{"name": "glass", "wins_ties": True, "breaks_on": 6}]
    p, _, _, ranks = study(loadouts="bare, glass, johnny", cards=cards, zombies=2, health=1)
    assert list(ranks.loadout) == ["johnny", "glass", "bare"]
    assert list(ranks.one_fight_rank) == list(ranks.siege_repaired_rank) == [1, 1, 3]
    glass = (1 - BARE) * (1 - CROWBAR) + (BARE - CROWBAR) * (1 - BARE)
    assert list(ranks.siege) == pytest.approx([(1 - CROWBAR) ** 2, glass, (1 - BARE) ** 2])
    assert "is **johnny** or **glass**: it escapes a wound 74.5%" in weapon_answer.answer(p, ranks)


def test_playing_to_kill_changes_the_ranking():
    p, _, _, ranks = study(loadouts="crowbar, chainsaw", objective="kill", zombies=1)
    assert (ranks.loadout[0], ranks.one_fight[0]) == ("chainsaw", pytest.approx(1 - THREE_DICE))
    assert "to clear the space is 66.0% with **chainsaw**" in weapon_answer.answer(p, ranks)


def test_the_card_to_fear():
    cards = [{"name": "horror", "kind": "zombie", "bonus": 5}]
    p, matchups, _, _ = study(loadouts="bare", cards=cards, zombies=1)
    versus = weapons.against_cards(matchups, [p.deck["braaains"], p.deck["horror"]])
    assert list(versus.wound) == pytest.approx([BARE, 126 / 216, 1])


def test_how_many_zombies_to_send():
    """Bare-handed, 1 to 4 zombies wound 42, 67, 81 and 89%, and wound twice 0, 18, 38 and 56%."""
    _, _, sieges, _ = study(loadouts="bare", zombies=4, health=2)
    assert list(weapons.zombies_needed(sieges).iloc[0]) == ["bare", 2, 3, 3, 4]
    assert weapons.zombies_needed(sieges[:3]).death_50.isna().all()


def test_a_gun_is_no_help_when_the_zombies_arrive():
    p, matchups, _, ranks = study(loadouts="bare, pump shotgun", zombies=4)
    needed = weapons.zombies_needed(weapons.attacks(matchups, 4, 2))
    assert list(needed.wound_50) == [2, 2]
    assert "single **hero turn**, and nobody runs. A gun fires first, but" in weapon_answer.answer(
        p, ranks
    )
    p, _, _, ranks = study(loadouts="bare, pump shotgun", turn="zombie")
    assert ranks.siege.nunique() == 1 and "Nobody shoots" in weapon_answer.answer(p, ranks)


def test_an_event_helps_for_as_long_as_it_lasts():
    """Played at once, each would do as well against five zombies; waiting costs nothing."""
    ranks = study(loadouts="faith, heroic resolve")[-1].set_index("loadout").siege
    for name, wound in [("faith", THREE_DICE), ("heroic resolve", 225 / 1296)]:
        assert ranks[name] == pytest.approx((1 - wound) ** 5 + 5 * wound * (1 - wound) ** 4)


def test_nobody_is_told_to_lower_one_of_two_ones():
    [sty] = catalogue.find("lnoe_weapons").validate({"loadouts": "farmer sty"}).matchups([2], [2])
    moves = sty.policy().set_index(["hero_roll", "zombie_top"]).move
    assert (moves["1 1", 1], moves["3 3", 3]) == (
        "farmer sty: +1 to your 1",
        "farmer sty: -1 to the zombie's 3",
    )


@pytest.mark.parametrize(("hands", "said"), [("heroic resolve, crowbar", True), ("crowbar", False)])
def test_the_answer_says_when_its_one_fight_has_a_crowd(hands, said):
    p, _, _, ranks = study(loadouts=hands, zombies=2)
    assert ("needs a crowd" in weapon_answer.answer(p, ranks)) == said
