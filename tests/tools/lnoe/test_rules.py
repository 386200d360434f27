"""The rulebook and the cards, a rule at a time.

The solver rolls nothing, so a script is the dice that are on the table, and each test follows it
to the moves that are open and to where each leads.
"""

from collections import defaultdict

import pytest

from tabletop_tools.lnoe import cards
from tabletop_tools.lnoe.cards import Card
from tabletop_tools.lnoe.solver import one_fight
from tabletop_tools.lnoe.solver.one_fight import Cards, Ending
from tabletop_tools.lnoe.solver.turns import Struggle
from tabletop_tools.lnoe.weapons import Matchup

DECK = cards.deck(
    [
        Card(name="trip wire", kind="event", removes_dice=1, played="before"),
        Card(name="prayer", kind="event", dice=1, played="before", lasts="round"),
    ]
)
BARE = 91 / 216


def rules(loadout, against=None, zombie_dice=1):
    return one_fight.rules(Cards(cards.loadout(loadout, DECK), DECK.get(against)), zombie_dice)


def words(move):
    return " ".join(filter(None, [move.card, move.use, *map(str, move.dice)]))


def fight(loadout, hand, zombie, *script, against=None):
    """The chances of each (outcome, cards left), from these dice and moves and no others."""
    game = rules(loadout, against, len(zombie))
    table = game.start(game.cards.whole)
    stage = "zombie" if against and DECK[against].boosts else "hero"
    table = table._replace(stage=stage, hand=tuple(sorted(hand)), zombie=zombie, rolling=0)
    endings = defaultdict(float)

    def follow(chance, table, script):
        if isinstance(table, Ending):
            endings[table.outcome, table.kit[:-1]] += chance
            return
        moves = {words(m) if m else "": to for m, to in game.choice(table).moves.items()}
        name, script = (script[0], script[1:]) if script and script[0] in moves else ("", script)
        for p, after in moves[name]:
            follow(chance * p, after, script)

    follow(1, table, script)
    return pytest.approx(dict(endings))


@pytest.mark.parametrize(
    ("hand", "zombie", "outcome"),
    [
        ((2, 5), (4,), "defend"),
        ((2, 4), (4,), "wound"),
        ((5, 5), (4,), "kill"),
        ((4, 4), (4,), "wound"),
        ((1, 1, 5), (4,), "kill"),
        ((2, 5), (1, 6), "wound"),
    ],
)
def test_highest_die_wins_the_zombie_takes_ties_and_any_pair_kills(hand, zombie, outcome):
    assert fight("bare", hand, zombie) == {(outcome, ""): 1}


def test_the_crowbar_wins_a_tie_and_then_rolls_to_break():
    assert fight("crowbar", (2, 4), (4,), "crowbar") == {
        ("defend", "R"): 2 / 3,
        ("defend", "X"): 1 / 3,
    }


def test_the_chainsaw_kills_on_any_win_and_is_lost_with_a_fight():
    assert fight("chainsaw", (1, 2), (4,), "chainsaw") == {
        ("kill", "R"): 1 / 3,
        ("wound", "X"): 2 / 3,
    }


def test_a_chainsaw_that_is_held_back_is_kept():
    """The card is lost "while using" it, and a Combat Bonus may wait for the dice."""
    assert fight("chainsaw", (1, 2), (6,)) == {("wound", "R"): 1}


def test_gasoline_goes_in_the_chainsaws_place():
    assert fight("chainsaw+gasoline", (1, 2), (6,), "chainsaw") == {("wound", "RX"): 1}


def test_the_bat_swings_again_unless_it_breaks():
    swings = ["baseball bat"] * 2
    assert fight("baseball bat", (1, 2), (6,), *swings) == {
        ("wound", "R"): 4 / 9,
        ("wound", "X"): 5 / 9,
    }


def test_the_pitchfork_serves_once_a_fight_and_a_torch_steadies_it():
    again = ["pitchfork reroll 1 2"] * 2
    assert fight("pitchfork", (1, 2), (6,), *again) == {
        ("wound", "R"): 2 / 3,
        ("wound", "X"): 1 / 3,
    }
    steadied = fight("pitchfork+torch", (1, 2), (6,), *again)
    assert steadied == {("wound", "RR"): 5 / 6, ("wound", "XR"): 1 / 6}


def test_the_welding_torch_rerolls_one_die():
    assert fight("welding torch", (1, 5), (4,), "welding torch reroll 1") == {
        ("kill", "R"): 1 / 9,
        ("kill", "X"): 1 / 18,
        ("defend", "R"): 5 / 9,
        ("defend", "X"): 5 / 18,
    }


@pytest.mark.parametrize(
    ("card", "hand", "zombie", "use", "outcome", "left"),
    [
        ("meat cleaver", (1, 6), (6,), "", "kill", "R"),
        ("johnny", (3, 3), (3,), "", "kill", "R"),
        ("get back you devils", (1, 5), (4,), "", "kill", "X"),
        ("farmer sty", (1, 4), (4,), "+1 to your 4", "defend", "X"),
        ("farmer sty", (5, 6), (4,), "-1 to your 6", "kill", "X"),
        ("mr hyde", (4, 4), (4,), "-1 to the zombie's 4", "kill", "X"),
        ("mr hyde", (4, 4), (4, 4), "-1 to the zombie's 4", "wound", "X"),
        ("just a scratch", (1, 2), (6,), "no wound", "defend", "X"),
        ("fire extinguisher", (1, 2), (6,), "no wound", "defend", "X"),
        ("deputy taylor", (1, 2), (6,), "no wound", "defend", "X"),
    ],
)
def test_cards_that_roll_nothing(card, hand, zombie, use, outcome, left):
    assert fight(card, hand, zombie, f"{card} {use}".strip()) == {(outcome, left): 1}


def test_a_prevented_wound_still_loses_the_chainsaw_but_a_cancelled_fight_does_not():
    for card, left in [("just a scratch", "XX"), ("fire extinguisher", "RX")]:
        script = "chainsaw", f"{card} no wound"
        assert fight(f"chainsaw+{card}", (1, 2), (6,), *script) == {("defend", left): 1}


@pytest.mark.parametrize("card", ["torch", "principal gomez"])
def test_the_zombie_rerolls_all_its_dice(card):
    endings = fight(card, (1, 4), (2, 6), f"{card} the zombie re-rolls")
    assert endings == {("defend", "X"): 1 / 4, ("wound", "X"): 3 / 4}


@pytest.mark.parametrize(
    ("card", "hand", "moves", "wound"),
    [
        ("uuuurrrggghh", (1, 4), [], 3 / 4),
        ("braaains", (1, 4), [], 1),
        ("undead hate the living", (1, 4), ["undead hate the living reroll 4"], 1 / 2),
    ],
)
def test_the_zombies_fight_cards(card, hand, moves, wound):
    endings = fight("bare", hand, (3,), "zombie card", *moves, against=card).expected
    assert endings["wound", ""] == pytest.approx(wound)


def test_cancelling_a_fight_card():
    axe = fight("fire axe", (1, 4), (3,), "zombie card", "fire axe", against="braaains")
    assert axe == {("defend", "R"): 1 / 2, ("defend", "X"): 1 / 2}
    assert fight("jeb", (1, 4), (3,), "zombie card", "jeb", against="braaains") == {
        ("defend", "X"): 1
    }


def test_loss_of_faith_makes_a_weapon_roll_again():
    endings = fight("crowbar", (2, 4), (4,), "crowbar", against="loss of faith")
    assert endings == {("defend", "R"): 4 / 9, ("defend", "X"): 5 / 9}


def wound(loadout, against=None, **options):
    held = cards.loadout(loadout, DECK)
    return Matchup(held, zombie_card=DECK.get(against), **options).chances()["wound"]


def test_loss_of_faith_cancels_faith():
    assert wound("faith", "loss of faith") == pytest.approx(BARE)


def test_cornered_is_played_blind_and_is_no_fight_card():
    blind = sum((z**3 - (z - 1) ** 3) * (z - 1) ** 2 for z in range(1, 7)) / 6**5
    assert wound("bare", "cornered") == wound("fire axe", "cornered") == pytest.approx(blind)
    assert blind == pytest.approx(0.4716, abs=5e-5)
    assert wound("principal gomez", "cornered") < BARE + 1e-12


def test_a_die_is_taken_away_before_the_roll_but_never_the_last():
    assert wound("bare", "this can't be happening") == pytest.approx(21 / 36)
    assert wound("bare", "this can't be happening", hero_dice=1) == pytest.approx(21 / 36)
    assert wound("trip wire", zombie_dice=2) == wound("trip wire") == pytest.approx(BARE)


def test_a_card_for_before_the_roll_cannot_answer_it():
    assert fight("prayer", (1, 2), (4,), "prayer") == {("wound", "R"): 1}


@pytest.mark.parametrize(
    ("card", "turns"),
    [("faith", 1), ("jeb", 1), ("hero's rage", 2), ("prayer", 2), ("heroic resolve", 4)],
)
def test_how_long_a_card_lasts(card, turns):
    game = rules(card)
    [(_, kit)], dice = game.cards.used(game.cards.whole, 0, boosting=True), []
    for turn in ("hero", "zombie") * 2:
        dice.append(game.start(game.cards.after_fight(kit, False)).rolling)
        kit = game.cards.after_turn(kit, turn)
    assert dice == [3] * turns + [2] * (4 - turns)


def test_a_heroic_card_needs_two_zombies_and_no_other_in_play():
    held = rules("heroic resolve+hero's rage").cards
    assert [len(held.ready(held.facing(held.whole, n))) for n in (1, 2)] == [0, 2]
    assert not held.ready(held.used(held.whole, 0, boosting=True)[0][1])


def struggle(loadout, plan="stand", against=None):
    return Struggle(rules(loadout, against), 3, 3, plan)


def after(game, spot, move):
    """The chances of each (step, turn, zombies, health, cards left) that a move leads to."""
    spots = defaultdict(float)
    for chance, to in game.choice(spot).moves[move]:
        spots[to.step, to.turn, to.zombies, to.health, to.kit[:-1]] += chance
    return {spot: pytest.approx(chance) for spot, chance in spots.items() if chance}


def test_the_revolver_hits_on_4_and_is_empty_on_1():
    game = struggle("revolver")
    assert after(game, game.start("hero", 2, 2), "fire revolver") == {
        ("fight", "hero", 2, 2, "X"): 1 / 6,
        ("fight", "hero", 2, 2, "R"): 2 / 6,
        ("fight", "hero", 1, 2, "R"): 3 / 6,
    }


def test_the_shotgun_rolls_for_each_zombie_and_then_for_ammunition():
    game = struggle("pump shotgun")
    spots = after(game, game.start("hero", 3, 2), "fire pump shotgun")
    assert (spots["fight", "hero", 1, 2, "X"], spots["fight", "hero", 3, 2, "R"]) == (
        4 / 27,
        2 / 81,
    )


def test_ammo_goes_in_a_guns_place_and_a_flare_is_gone_once_fired():
    game = struggle("revolver+ammo+signal flare")
    start = game.start("hero", 2, 2)
    assert after(game, start, "fire revolver")["fight", "hero", 2, 2, "RXR"] == 1 / 6
    assert after(game, start, "fire signal flare") == {
        ("fight", "hero", 2, 2, "RRX"): 1 / 6,
        ("fight", "hero", 1, 2, "RRX"): 5 / 6,
    }


def test_resilient_takes_a_gun_that_kills():
    game = struggle("revolver", against="resilient")
    assert (
        after(game, game.start("hero", 2, 2), "fire revolver")["fight", "hero", 1, 2, "X"] == 1 / 2
    )


def test_one_shot_a_turn_and_none_in_the_zombies():
    assert wound("revolver+revolver") == pytest.approx(BARE / 2)
    assert wound("revolver+pump shotgun", turn="zombie") == pytest.approx(BARE)


def test_every_zombie_fights_in_both_turns_and_the_fended_stay():
    game = struggle("bare")
    spot, seen = game.start("zombie", 2, 3), []
    for outcome in ("defend", "wound", "kill", "defend", "wound", "wound"):
        seen.append((spot.turn, spot.zombies, spot.health))
        spot = game._after(spot, Ending(outcome, "R"))
    assert seen == [
        *(("zombie", 2, 3), ("zombie", 2, 3)),
        *(("hero", 2, 2), ("hero", 1, 2)),
        *(("zombie", 1, 2), ("hero", 1, 1)),
    ]
    assert (spot.step, spot.health) == ("over", 0)


@pytest.mark.parametrize(
    ("card", "health"), [("recovery", 2), ("first aid kit", 3), ("doc brody", 3)]
)
def test_healing_comes_between_fights_and_never_raises_the_dead(card, health):
    game = struggle(card)
    hurt = game.start("zombie", 2, 1)
    assert after(game, hurt, card) == {("fight", "zombie", 2, health, "X"): 1}
    assert game._after(hurt._replace(step="fight"), Ending("wound", "RR")).health == 0


def test_a_runner_who_rolls_1_is_followed_and_fights_in_the_zombie_turn():
    game = struggle("bare", "run")
    [(caught, one), (free, more)] = game.choice(game.start("hero", 2, 2)).moves["roll"]
    [[(_, near)], [(_, far)]] = (next(iter(game.choice(s).moves.values())) for s in (one, more))
    assert (caught, free) == (1 / 6, 5 / 6)
    assert after(game, near, "hold fire") == {("fight", "zombie", 2, 2, ""): 1}
    assert after(game, far, "hold fire") == {("over", "", 2, 2, ""): 1}


def test_a_gun_must_have_the_range():
    short = Card(name="derringer", shot_kills_on=4, range=1, empty_on=1)
    game = Struggle(one_fight.rules(Cards((short,))), 1, 1, "run")
    spot = game.start("hero", 1, 1)._replace(step="shoot")
    assert ["fire derringer" in game.choice(spot._replace(away=n)).moves for n in (1, 2)] == [
        True,
        False,
    ]


def test_a_heroic_card_can_be_played_before_stepping_back():
    game = struggle("heroic resolve+signal flare", "run")
    spot = game.start("hero", 2, 2)._replace(step="shoot", away=1)
    assert after(game, spot, "play heroic resolve") == {("shoot", "hero", 2, 2, "PR"): 1}


def test_faith_can_be_played_before_the_roll():
    game = rules("faith+jeb", "braaains")
    moves = game.choice(game.start(game.cards.whole)).moves
    assert {words(move): to.rolling for move, [(_, to)] in moves.items()} == {
        "": 2,
        "faith": 3,
        "jeb": 3,
    }
