"""The exact engine, against enumeration over everyone's hit points."""

from collections import Counter, defaultdict
from functools import partial
from itertools import permutations, product
from math import factorial, prod

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import FIRST, ROOT, SECOND
from tabletop_odds import InputError, dnd
from tabletop_tools.dnd.exact import party_fights as exact
from tabletop_tools.dnd.exact import tracks
from tabletop_tools.dnd.studies import encounters, sensitivity
from tabletop_tools.dnd.studies.encounters import DndEncounter, solve

IN_ORDER = {"targeting": "list order"}
in_list_order = partial(dnd.encounter, **IN_ORDER)


def enumerate_fight(everyone, heroes, order, surprised=()):
    """Chances of (hit points, last round), with every d20 and damage die listed."""

    def attack(states, who):
        me, after = everyone[who], defaultdict(float)
        foes = range(heroes, len(everyone)) if who < heroes else range(heroes)
        for (hps, spent), chance in states.items():
            target = next((foe for foe in foes if hps[foe]), None)
            if target is None or not hps[who]:
                after[hps, spent] += chance
                continue
            foe, [weapon] = everyone[target], me["attacks"]
            hits = sum(roll + weapon["to_hit"] >= foe["ac"] for roll in range(2, 20))
            after[hps, spent] += chance * (19 - hits) / 20
            for dice, ways in [(1, hits), (2, 1)]:
                for faces in product((1, 2, 3), repeat=dice):
                    damage = sum(faces) + (0 if spent else me.get("once_per_turn", 0))
                    damage //= 1 + ("resistances" in foe)
                    left = (*hps[:target], max(0, hps[target] - damage), *hps[target + 1 :])
                    after[left, True] += chance * ways / 20 / 3**dice
        return after

    live, ended, number = {tuple(c["hp"] for c in everyone): 1.0}, {}, 0
    while sum(live.values()) > 1e-12:
        number += 1
        for who in order:
            states = {(hps, False): chance for hps, chance in live.items()}
            for _ in range(
                everyone[who]["attacks"][0]["count"] * (number > 1 or who not in surprised)
            ):
                states = attack(states, who)
            live = defaultdict(float)
            for (hps, _), chance in states.items():
                live[hps] += chance
        for hps in [hps for hps in live if not any(hps[:heroes]) or not any(hps[heroes:])]:
            ended[hps, number] = live.pop(hps)
    return ended


fighter = st.fixed_dictionaries(
    {
        "hp": st.integers(1, 7),
        "ac": st.integers(8, 14),
        "attacks": st.builds(
            lambda count, to_hit: [
                {"count": count, "to_hit": to_hit, "damage": "d3", "type": "fire"}
            ],
            st.integers(1, 3),
            st.integers(4, 9),
        ),
    },
    optional={"once_per_turn": st.integers(1, 4), "resistances": st.just("fire")},
)
side = st.lists(fighter, min_size=1, max_size=3)


@settings(max_examples=25)
@given(
    side,
    side,
    st.randoms(),
    st.sampled_from(["nobody", "party", "monsters"]),
    st.sampled_from([2, 64]),
)
def test_the_grid_matches_enumeration(party, monsters, random, surprised, tile):
    everyone = [c | {"name": f"c{n}"} for n, c in enumerate(party + monsters)]
    heroes, order = len(party), random.sample(range(len(everyone)), len(everyone))
    frozen = {"nobody": (), "party": range(heroes), "monsters": range(heroes, 6)}[surprised]
    ended = enumerate_fight(everyone, heroes, order, frozen)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tracks, "TILE", tile)
        fight = in_list_order(
            everyone[:heroes], everyone[heroes:], [f"c{n}" for n in order], surprised=surprised
        )

    def mean(measure):
        return pytest.approx(sum(p * measure(*end) for end, p in ended.items()), abs=1e-9)

    assert fight.win_probability == mean(lambda hps, _: any(hps[:heroes]))
    assert fight.no_drop_probability == mean(lambda hps, _: all(hps[:heroes]))
    assert fight.mean_rounds == mean(lambda _, last: last)
    assert fight.win_probability + fight.wipe_probability == pytest.approx(1, abs=1e-10)
    for n, fate in enumerate(fight.fates):
        assert fate.drop_probability == mean(lambda hps, _, n=n: not hps[n])
        assert fate.mean_hp_left == mean(lambda hps, _, n=n: hps[n])


@settings(max_examples=15)
@given(st.integers(1, 400), st.integers(1, 400))
def test_one_against_one_is_the_duel(hp, other):
    first, second = FIRST | {"name": "a", "hp": hp}, SECOND | {"name": "b", "hp": other}
    duel, fight = dnd.duel(first, second), dnd.encounter([first], [second], ["a", "b"])
    lineup = DndEncounter.parse({"party": [first], "monsters": [second], "order": "a, b"})
    grid = tracks.Tracks(*lineup.sides).play([0, 1], None, lambda _: None)
    assert grid.party == pytest.approx(duel.damage_taken, abs=1e-10)
    assert list(fight.summary().value[:6]) == pytest.approx(list(duel.summary().value), abs=1e-8)
    assert encounters.pooled_win_chances(lineup)["pooled hit points"] == pytest.approx(
        duel.win_probability, abs=1e-9
    )


@pytest.mark.parametrize("bonuses", [(0, 0, 0), (4, -1, 2), (25, 0, 3)])
def test_order_chances_match_every_roll(bonuses):
    listed = Counter()
    for rolls in product(range(1, 21), repeat=3):
        totals = np.add(rolls, bonuses).tolist()
        ties = prod(map(factorial, Counter(totals).values()))
        for a, b, c in permutations(range(3)):
            if totals[a] >= totals[b] >= totals[c]:
                listed[a, b, c] += 1 / 8000 / ties
    assert dict(exact.initiative_orders(bonuses)) == pytest.approx(dict(listed))


def test_rolled_is_the_weighted_mean_of_fixed_orders():
    party = [FIRST | {"name": "a", "hp": 9, "initiative": 3}, FIRST | {"name": "b", "hp": 14}]
    monsters = [SECOND | {"name": "m", "count": 2, "hp": 18, "initiative": -1}]
    expected = sum(
        chance * in_list_order(party, monsters, ["abm"[group] for group in order]).win_probability
        for order, chance in exact.initiative_orders([3, 0, -1])
    )
    fight = in_list_order(party, monsters)
    assert (fight.win_probability, fight.std_error) == (pytest.approx(expected, abs=1e-12), 0)


def test_many_groups_are_sampled_with_an_honest_error():
    party = [{"preset": "average", "level": 1, "count": 5}]
    monsters = ["orc", "camel", "goblin", "guard"]
    lineup = DndEncounter.parse({"party": party, "monsters": monsters, "targeting": "list order"})
    sampled, simulated = exact.solve(lineup, 0.3, ""), solve(lineup)
    assert (sampled.method, simulated.method) == ("sampled", "simulated")
    gap = abs(sampled.win_probability - simulated.win_probability)
    assert 0 < gap < 3 * np.hypot(sampled.std_error, simulated.std_error)


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
@pytest.mark.parametrize("surprised", [None, 0, 1])
def test_the_race_gives_what_the_grid_does(order, surprised):
    pair = dnd.Combatant.parse(FIRST | {"hp": 17}), dnd.Combatant.parse(SECOND)
    grid = tracks.Tracks(pair[:1], pair[1:]).play(order, surprised, lambda _: None)
    race = exact.as_encounter(pair, order, surprised)
    for ours, theirs in zip(race, grid, strict=True):
        assert ours[:31] == pytest.approx(theirs[: len(ours)][:31], abs=1e-10)


def slow(hp, **more):
    return {"hp": hp, "attacks": {"hit_chance": 0.5, "damage": 1}} | more


def test_a_fight_of_ten_thousand_rounds_is_solved():
    fight = dnd.encounter([slow(5000)], [slow(5000)])
    assert (fight.method, fight.win_probability) == ("exact", pytest.approx(0.5))
    assert fight.mean_rounds == pytest.approx(10_000 - 100 / np.sqrt(np.pi), abs=1)


@pytest.mark.parametrize(
    ("party", "method", "message"),
    [
        ([slow(5000)], "simulate", "limit of 2,000 simulated rounds.*method: exact"),
        ([slow(5000, regeneration=1)], "auto", "limit of 2,000 simulated rounds"),
        ([slow(3001, count=2)], "exact", "limit of 30,000,000 .* has 30,010,000"),
    ],
)
def test_limits_are_named(party, method, message):
    with pytest.raises(InputError, match=message):
        dnd.encounter(party, [slow(5000)], method=method)


def test_an_endless_slog_is_refused_before_it_starts():
    snail = [slow(10_000, attacks={"hit_chance": 0.1, "damage": 1})]
    with pytest.raises(InputError, match="about 100,000 rounds, past the limit of 20,000"):
        dnd.encounter(snail, snail)


def test_overkill_cannot_hide_an_endless_fight():
    wild = [slow(1, attacks={"hit_chance": 1e-5, "damage": 100})]
    with pytest.raises(InputError, match="runs past the limit of 20,000 rounds"):
        dnd.encounter(wild, wild)


def test_the_exact_limit_is_the_documented_one():
    fight = {"party": [slow(3000, count=2)], "monsters": [slow(5000)], "method": "exact"}
    assert DndEncounter.parse(fight).expected_seconds() > 25


def test_tactics():
    glass_cannon = {"name": "Cannon", "hp": 5, "ac": 10, "attacks": {"to_hit": 5, "damage": 12}}
    wall = {"name": "Wall", "hp": 40, "ac": 10, "attacks": {"to_hit": 5, "damage": 1}}
    lineup = DndEncounter.parse({"party": [FIRST], "monsters": [wall, glass_cannon]})
    fight = solve(lineup)
    assert list(sensitivity.kill_orders(lineup, fight).kill_order) == [
        "Cannon, then Wall",
        "Wall, then Cannon",
    ]
    close = lineup.but(monsters=[wall, glass_cannon | {"count": 4}])
    assert sensitivity.openings(close, solve(close)).win_probability.is_monotonic_decreasing


def test_how_many_is_the_last_safe_count():
    party = [{"preset": "average", "level": 3, "count": 2}]
    most = dnd.how_many(party, "Goblin", "90%")
    safe, unsafe = (dnd.encounter(party, [{"srd": "goblin", "count": n}]) for n in (most, most + 1))
    assert safe.win_probability >= 0.9 > unsafe.win_probability
    assert dnd.how_many(party, "tarrasque") == 0


def test_a_party_from_a_spreadsheet(tmp_path):
    party = DndEncounter.parse({"party": ROOT / "examples/party.csv", "monsters": "ogre"}).party
    assert [(c.name, c.hp, len(c.attacks)) for c in party][2] == ("Rogue", 38, 2)
    (tmp_path / "p.csv").write_bytes(
        "Our party\r\nName;HP;Hit chance;Damage\r\nZoë;9;0,65;1D6\r\n".encode("cp1252")
    )
    [zoe] = DndEncounter.parse({"party": tmp_path / "p.csv", "monsters": [{"hp": 1}]}).party
    assert (zoe.name, zoe.attacks[0].hit_chance) == ("Zoë", 0.65)
    (tmp_path / "p.csv").write_text("name,hp,to_hit,damage\nA,5,1,1\nB,5,1,2d\n")
    with pytest.raises(InputError, match=r"p\.csv, row 3, damage"):
        DndEncounter.parse({"party": tmp_path / "p.csv", "monsters": "ogre"})


FIRE = {"hp": 5, "attacks": {"hit_chance": 0.5, "damage": 3, "type": "fire"}}
FIREPROOF = FIRE | {"immunities": "fire"}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"party": []}, "needs someone"),
        ({"monsters": [{"srd": "ogr"}]}, "Did you mean 'ogre'"),
        ({"monsters": [{"srd": "ogre", "count": 59}, "orc"]}, "limit of 60"),
        ({"order": ["Ogre"]}, "names 'Combatant' 0 times"),
        ({"order": ["party", "Oger"]}, "Did you mean 'Ogre'"),
        ({"party": [{"preset": "average", "level": 21}]}, "1 to 20"),
        ({"party": [FIREPROOF], "monsters": [FIREPROOF]}, "neither side can damage"),
        ({"party": [FIRE, FIREPROOF], "monsters": [FIREPROOF]}, "cannot end"),
        ({"party": [FIRE, FIREPROOF], "monsters": [FIREPROOF]} | IN_ORDER, "cannot end once"),
        ({"monsters": [FIRE | {"ac": 9, "regeneration": 1}], "method": "exact"}, "regeneration"),
        ({"monsters": "orc, orc", "targeting": "weakest", "method": "exact"}, "weakest targeting"),
    ],
)
def test_bad_encounters_are_refused(change, message):
    with pytest.raises(InputError, match=message):
        dnd.encounter(**{"party": [FIRST], "monsters": "ogre"} | change)


def test_std_error_sets_the_precision_of_a_simulation():
    sides = {"party": "ogre", "monsters": "ogre", "method": "simulate"}
    for wanted in (0.01, 0.04):
        p = DndEncounter.parse(sides | {"std_error": wanted})
        assert wanted / 2 < solve(p, p.budget, p.std_error).std_error <= wanted
    with pytest.raises(InputError, match=r"0\.1% to 5%"):
        DndEncounter.parse(sides | {"std_error": 0})


def test_a_rougher_answer_can_be_asked_for():
    sides = "fighter 3, cleric 3", "2 ogres"
    rough, usual = dnd.encounter(*sides, std_error="2%"), dnd.encounter(*sides)
    assert 5 * usual.std_error < rough.std_error <= 0.02
    assert abs(rough.win_probability - usual.win_probability) < 4 * rough.std_error
