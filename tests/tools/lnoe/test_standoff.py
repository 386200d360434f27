"""The fight that goes on, against algebra and against real dice."""

import random
from functools import cache
from itertools import product

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop_odds import InputError
from tabletop_tools.app import catalogue
from tabletop_tools.lnoe import cards, standoff, standoff_answer
from tabletop_tools.lnoe.standoff import Prices, Standoff

DECK = cards.deck()
KILL, WOUND, FEND = 15 / 216, 91 / 216, 110 / 216
HEROS = [card for card in DECK.values() if card.kind != "zombie"]


def odds(loadout, plan, zombies, health, turn="hero"):
    table = Standoff(cards.loadout(loadout, DECK), zombies, health).odds(plan)
    return table.set_index(["zombies", "health", "turn"]).loc[zombies, health, turn]


def test_bare_hands_are_a_race_between_kills_and_wounds():
    kill = KILL / (KILL + WOUND)
    assert odds("bare", "stand", 1, 2).die == pytest.approx((1 - kill) ** 2)
    assert 1 - odds("bare", "stand", 3, 2).die == pytest.approx(kill**3 * (1 + 3 * (1 - kill)))


def test_running_from_one_zombie_on_the_last_health():
    caught = WOUND / 6 / (1 - FEND / 6)
    assert odds("bare", "run", 1, 1).die == pytest.approx(caught)
    assert odds("bare", "run", 1, 1, "zombie").die == pytest.approx(WOUND + FEND * caught)


def test_healing_in_hand_is_as_good_as_more_health():
    assert odds("recovery", "stand", 2, 2).die == pytest.approx(odds("bare", "stand", 2, 3).die)
    assert odds("first aid kit", "stand", 2, 3).die == pytest.approx(
        odds("bare", "stand", 2, 5).die
    )


def play(held, plan, zombies, health, turn, rng):
    """Real dice, for cards whose best use is plain. Gives (died, kills)."""

    def roll(count):
        return [rng.randint(1, 6) for _ in range(count)]

    def shoot(targets):
        killed = sum(die >= 3 for die in roll(targets))
        if roll(1)[0] <= 2:
            held.remove("ammo" if "ammo" in held else "pump shotgun")
        return killed

    held, left, resolved = set(held), zombies, False
    while left and health:
        move = roll(1)[0] if plan == "run" and turn == "hero" else 0
        resolved |= "heroic resolve" in held and left > 1 and not move
        if turn == "hero" and "pump shotgun" in held:
            left -= shoot(left)
        if move > 1:
            while left and "pump shotgun" in held:
                left -= shoot(left)
            break
        for _ in range(0 if move else left):
            hand, zombie = roll(2 + resolved), roll(1)[0]
            won = max(hand) + resolved > zombie
            if ("meat cleaver" in held and 6 in hand) or (won and len(set(hand)) < len(hand)):
                left -= 1
            elif not won and not (health := health - 1):
                break
        turn = "zombie" if turn == "hero" else "hero"
    return not health, zombies - left


@pytest.mark.parametrize("plan", standoff.PLANS)
@pytest.mark.parametrize(
    ("loadout", "zombies", "health", "turn"),
    [
        ("pump shotgun+ammo", 4, 2, "zombie"),
        ("meat cleaver+pump shotgun", 3, 1, "hero"),
        ("heroic resolve+meat cleaver", 3, 3, "zombie"),
    ],
)
def test_real_dice_agree(loadout, plan, zombies, health, turn):
    rng, case = random.Random(1), (plan, zombies, health, turn)
    games = pd.DataFrame([play(loadout.split("+"), *case, rng) for _ in range(20_000)], dtype=float)
    exact = odds(loadout, *case)[["die", "kills"]].to_numpy()
    assert (abs(games.mean() - exact) < 4 * games.sem()).all()


@settings(max_examples=20)
@given(
    st.lists(st.sampled_from(HEROS), min_size=1, max_size=3, unique=True),
    st.sampled_from([None, *(card for card in DECK.values() if card.kind == "zombie")]),
)
def test_cards_and_health_never_hurt(held, against):
    more, fewer = (Standoff(tuple(h), 2, 2, against).odds("stand") for h in (held, held[1:]))
    assert more.die.between(0, 1).all() and (more.die <= fewer.die + 1e-9).all()
    by_health = more.pivot(index=["zombies", "turn"], columns="health", values="die")
    assert (by_health[2] <= by_health[1] + 1e-9).all()


def test_the_advice_follows_the_prices():
    def advice(*prices):
        return Standoff((), 1, 1).advice(Prices(*prices)).iloc[0]

    assert advice(0, 0).advice == "stand"
    assert advice(0, 0).standing_gains == pytest.approx(KILL / (KILL + WOUND))
    assert [advice(0, KILL / WOUND + nudge).advice for nudge in (-1e-6, 1e-6)] == ["stand", "run"]
    chainsaw = Standoff((DECK["chainsaw"],), 1, 2).advice(Prices(1, 7.5)).iloc[-1]
    assert chainsaw.standing_gains < 0 < chainsaw.stepping_back_gains
    assert chainsaw.advice == "step back"


def test_the_risk_of_following_the_advice():
    """When life is cheap a hero stays to the end, and when it is dear leaves in time."""
    reckless, careful = (Standoff((), 1, 2).advice(Prices(0, life)).iloc[-1] for life in (0, 999))
    assert reckless.die_as_advised == pytest.approx((WOUND / (KILL + WOUND)) ** 2)
    assert careful.die_as_advised < reckless.die_as_advised / 10


def test_advice_to_run_carries_the_risk_of_running():
    alone = Standoff((), 1, 1).advice(Prices(1, 7.5)).iloc[0]
    assert alone.advice == "run"
    assert alone.die_as_advised == pytest.approx(WOUND / 6 / (1 - FEND / 6))
    both, advice = Standoff((DECK["baseball bat"],)).solved(Prices(1, 7.5))
    runs = advice.query("advice == 'run'").merge(both.query("plan == 'run' and turn == 'hero'"))
    assert len(runs) > 5 and list(runs.die_as_advised) == list(runs.die)


def test_the_table_names_the_crowds_worth_staying_for():
    ways = ["stand", "stand", "step back", "run"]
    rows = [("axe", n, 2, way) for n, way in enumerate(ways, 1)]
    rows += [("axe", n, 1, "run") for n in range(1, 5)]
    advice = pd.DataFrame(rows, columns=[*standoff.CASE, "advice"])
    said = "stand against 1 to 2; step back from 3; run from 4"
    assert standoff_answer.when_to_stand(advice).to_numpy().tolist() == [["axe", "run", said]]
    assert standoff_answer.by_crowd(advice).to_numpy().tolist() == [["axe", 2, *ways]]


def test_the_answer():
    given = {"loadout": "none", "zombies": 1, "turn": "Zombies"}
    p = catalogue.find("lnoe_standoff").validate(given)
    table, advice = p.yours.solved(p.prices)
    said = standoff_answer.answer(p, standoff.summary(table, 1, 2, "zombie"), advice)
    assert "zombie turn comes first" in said and "**die 73.7%**" in said and "**run**" in said


@pytest.mark.parametrize(
    "typed", ["Chainsaw + revolver", "chainsaw, revolver", ["chainsaw", "revolver"]]
)
def test_a_loadout_as_people_type_it(typed):
    p = catalogue.find("lnoe_standoff").validate({"loadout": typed})
    assert cards.name_of(p.hand) == "chainsaw+revolver"


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"loadout": "chainsow"}, "Did you mean 'chainsaw'"),
        ({"health": 3, "full_health": 2}, "full_health is only 2"),
        ({"wound_worth": "lots"}, "not a number of kills"),
        ({"life_worth": "nan"}, "not a number of kills"),
        ({"zombies": 0}, "1 to 20"),
    ],
)
def test_bad_parameters(given, message):
    with pytest.raises(InputError, match=message):
        catalogue.find("lnoe_standoff").validate(given)


def test_advice_to_stand_also_gives_the_lower_risk_of_stepping_back():
    armed = Standoff((DECK["chainsaw"], DECK["crowbar"]), 4, 3).advice(Prices(1, 7.5))
    stand, back = (armed.query(f"health == {n} and zombies == 4").iloc[0] for n in (3, 2))
    assert back.advice == "step back" and back.standing_gains > 0  # Stepping back gains far more.
    assert stand.advice == "stand" and stand.die_stepping_back < stand.die_as_advised / 2
    assert standoff_answer.risk(stand).endswith(
        f"instead, and it is {stand.die_stepping_back:.1%}."
    )
    assert back.die_stepping_back == back.die_as_advised and "instead" not in standoff_answer.risk(
        back
    )


def test_a_chainsaw_and_a_crowbar_by_plain_recursion():
    """With no guns, a standoff is one fight after another. After 60, it is all but over."""

    @cache
    def dies(foes, life, saw, bar, fights):
        if not (life and foes and fights):
            return float(not life)

        def settled(hand, z, sawing, prising):
            won = max(hand) + prising > z
            killed = won and (sawing or len(set(hand)) < len(hand))
            after = foes - killed, life - (not won), saw and (won or not sawing)
            breaks = prising / 3
            return sum(
                p * dies(*after, kept, fights - 1)
                for p, kept in [(breaks, False), (1 - breaks, bar)]
            )

        def best(hand, z, sawing):
            ways = [settled(hand, z, sawing, prising) for prising in {False, bar}]
            if saw and not sawing:
                ways.append(sum(best((*hand, d), z, True) for d in range(1, 7)) / 6)
            return min(ways)

        return sum(best((a, b), z, False) for a, b, z in product(range(1, 7), repeat=3)) / 216

    odds = Standoff((DECK["chainsaw"], DECK["crowbar"]), 2, 2).odds("stand")
    ours = odds.query("zombies == 2 and health == 2 and turn == 'hero'").die.item()
    assert ours == pytest.approx(dies(2, 2, True, True, 60), abs=1e-9)
