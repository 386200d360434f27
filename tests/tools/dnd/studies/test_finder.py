"""The search for a fight."""

import math

import pandas as pd
import pytest
import yaml

from helpers import ROOT, run, table
from tabletop_odds import InputError, dnd
from tabletop_tools import parallel
from tabletop_tools.dnd.read import bestiary, resolve
from tabletop_tools.dnd.studies import candidates, finder_answer
from tabletop_tools.dnd.studies.encounters import DndEncounter, solve
from tabletop_tools.dnd.studies.finder import DndFinder, Search

PARTY = "fighter 5, cleric 5, rogue 5, wizard 5"
WISH = {"party": PARTY, "someone_drops": "50%", "max_wipe": "3%"}
HAG = str(ROOT / "examples/mire_hag.txt")


def names(fights, p):
    kinds = p.kinds
    return [[kinds[n].name for n, _ in fight] for fight in fights]


def test_the_default_fights_are_varied_and_hold_up_in_dnd_encounter():
    found = pd.read_csv(ROOT / "data/results/dnd_finder/encounters.csv")
    assert list(found)[:4] == ["monsters", "someone_drops", "wipe", "std_error"]
    assert len(found) == len(candidates.SHAPES) and found["shape"].nunique() >= 4
    kinds = [it.name for text in found.monsters for it in resolve.side(text)]
    assert len(kinds) == len(set(kinds))
    for it in found.itertuples():
        fight = solve(DndEncounter.parse({"party": PARTY, "monsters": it.monsters}), error=0.005)
        error = math.hypot(it.std_error, 0.005)
        assert abs(it.someone_drops - 1 + fight.no_drop_probability) < 3 * error
        assert abs(it.wipe - fight.wipe_probability) < 3 * error
        assert abs(it.someone_drops - 0.5) <= 0.1 and it.wipe <= 0.03
        assert not it.drops_one_fewer > it.someone_drops and it.someone_drops < it.drops_one_more
        assert it.someone_drops != it.drops_in_search


def test_a_fight_that_is_struck_off_gives_way_to_the_next_of_its_shape(monkeypatch):
    p = DndFinder.parse(WISH | {"shapes": "solo", "how_many": 1, "tries": 60, "max_wipe": "10%"})
    [first] = Search(p).run().encounters["name"]
    measure = Search._measure

    def unlucky(self, it):
        row = measure(self, it)
        return row | {"fits": row["fits"] and row["name"] != first}

    monkeypatch.setattr(Search, "_measure", unlucky)
    found = Search(p).run()
    assert list(found.encounters["fits"]) == [True] and found.encounters["name"][0] != first
    assert first in set(found.near_misses["name"])


@pytest.mark.parametrize("edition", [2014, 2024])
def test_every_monster_can_be_pasted(edition):
    kinds = list(candidates.in_the_bestiary(edition).values())
    for n in range(1, len(kinds)):
        text = candidates.to_paste(kinds, ((n, 1), (n - 1, 3)), edition)
        entries = [it for _, it in resolve._entries(text, edition)]
        assert [bestiary.find(it["srd"], edition) for it in entries] == [
            kinds[n].key,
            kinds[n - 1].key,
        ]
        assert int(entries[1]["count"]) == 3


def test_your_own_monsters_are_pasted_whole_and_the_result_ignores_the_cores(monkeypatch):
    p = DndFinder.parse(
        WISH | {"monsters": [HAG, "giant toad"], "shapes": "minions", "how_many": 1}
    )
    found = Search(p).run().encounters
    [(hag, toads)] = map(resolve.side, found.monsters)
    assert [hag] == dnd.read(HAG) and toads.name == "Giant Toad" and toads.count > 1
    monkeypatch.setattr(parallel, "cores", lambda: 1)
    pd.testing.assert_frame_equal(Search(p).run().encounters, found)


def test_every_name_in_the_bands_is_a_monster():
    file = yaml.safe_load((ROOT / "data/games/dnd/company.yaml").read_text())
    lists = [
        *file["only if asked"].values(),
        *(it for b in file["bands"].values() for it in b.values()),
    ]
    assert not [n for it in lists for n in it if not (bestiary.find(n) or bestiary.find(n, 2024))]


def test_mixed_groups_and_crowds_make_sense():
    p = DndFinder.parse(WISH)
    fights = {shape: names(some, p) for shape, some in p.fights.items()}
    led = fights[candidates.LEADER]
    assert ["Bugbear", "Goblin"] in led and ["Wight", "Zombie"] in led
    assert ["Goblin", "Bugbear"] not in led and ["Bugbear", "Zombie"] not in led
    assert ["Kobold"] in fights["horde"] and ["Medusa"] not in fights["horde"]
    assert ["Lich"] not in fights["pair"] and ["Young Red Dragon"] not in fights["group"]
    assert not {"Killer Whale", "Unicorn", "Pony"} & {it.name for it in p.kinds}


@pytest.mark.parametrize(
    ("filters", "kept"),
    [
        ({"names": "sharks"}, {"Giant Shark", "Hunter Shark", "Reef Shark"}),
        ({"names": "wolves", "challenge": "1-3", "types": "beasts"}, {"Dire Wolf"}),
        ({"types": "Undead", "challenge": 5}, {"Vampire Spawn", "Wraith"}),
        ({"types": "celestial", "challenge": "5"}, {"Unicorn"}),
        ({"monsters": [HAG, "orc"], "types": "humanoid"}, {"Orc"}),
        ({"names": "goblin", "challenge": "1/8", "edition": 2024}, {"Goblin Minion"}),
    ],
)
def test_filters(filters, kept):
    assert {it.name for it in DndFinder.parse(WISH | filters).kinds} == kept


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"tries": 5001}, "5,000"),
        ({"how_many": 13}, "1 to 12"),
        ({"party": "11 fighters 3"}, "limit of 10"),
        ({"someone_drops": 50}, "Did you mean 50%"),
        ({"names": "gobbin"}, "Did you mean 'Goblin'"),
        ({"types": "ooze", "challenge": 20}, "left by your types and challenge"),
        ({"types": "undad"}, "undead"),
        ({"names": "lich", "shapes": "horde"}, "make no horde"),
        ({"shapes": "mob"}, "unknown shape"),
        ({"party": {"hp": 30}}, "ac"),
    ],
)
def test_a_bad_search_is_refused_with_the_cause(given, cause):
    with pytest.raises(InputError, match=cause):
        DndFinder.parse(WISH | given)


def test_when_nothing_fits_it_says_so_and_shows_the_nearest(tmp_path):
    pest = "{name: '=1+1 <b> $x^$', hp: 2, ac: 8, attacks: {to_hit: 0, damage: 1}}"
    said = run(tmp_path, "dnd_finder", monsters=pest, tries=20)
    found = table(tmp_path, "encounters")
    assert said.startswith("Nothing that we tried fits") and "=1+1 <b> $x^$" in said
    assert len(found) == 3 and not found.fits.any() and " none" not in said
    assert int(found.name[0].lstrip("'").split()[0]) > 10
    assert "<b>" not in (tmp_path / "report.html").read_text()


def test_the_answer_says_which_monsters_were_held_back():
    p = DndFinder.parse(WISH | {"types": "dragon", "challenge": "0-2", "tries": 10})
    held = [it.name for it in p.held_back]
    assert "Copper Dragon Wyrmling" in held and "Black Dragon Wyrmling" not in held
    said = " ".join(finder_answer.answer(p, Search(p).run()).split())
    assert f"held back {len(held)} more, such as Pseudodragon" in said
    assert not DndFinder.parse(WISH | {"names": "dragon"}).held_back
    assert not DndFinder.parse(WISH | {"monsters": HAG}).held_back


def test_a_worn_party_is_given_fewer():
    def orcs(**state):
        p = DndFinder.parse(WISH | {"monsters": "orc", "how_many": 1, "tries": 40} | state)
        return resolve.side(Search(p).run().encounters.monsters[0])[0].count

    assert orcs(hp_left="60%", resources_left=0) < orcs() - 3


def test_a_worn_partys_fight_is_pasted_into_a_day():
    worn = {"hp_left": 0.6, "resources_left": 0.5}
    p = DndFinder.parse(WISH | {"monsters": "orc", "how_many": 1, "tries": 40} | worn)
    found = Search(p).run().encounters
    said = " ".join(finder_answer.to_paste(p, found).split())
    assert "`dnd_day` your party, and `hp_left` as `0.6`, and `resources_left` as `0.5`" in said
    day = dnd.day(PARTY, found.monsters[0], **worn).stages().iloc[-1]
    assert abs(day.someone_drops - found.someone_drops[0]) < 3 * (found.std_error[0] + 0.005)


def test_a_search_does_not_ignore_a_wish_to_tune():
    with pytest.raises(InputError, match="are for `tune`"):
        dnd.find_fights("fighter 5", monsters="troll", rounds=8)


def test_a_search_keeps_to_the_ground_that_it_is_given():
    cave = {"distance": 10, "room": "10x30", "ceiling": 10}
    found = dnd.find_fights(PARTY, names="giant", tries=30, how_many=2, **cave)
    for it in found.itertuples():
        fight = dnd.encounter(PARTY, it.monsters, **cave)
        error = math.hypot(it.std_error, fight.std_error)
        assert abs(it.someone_drops - 1 + fight.no_drop_probability) < 3 * error
    with pytest.raises(InputError, match="too small for any of these fights"):
        dnd.find_fights(PARTY, names="hill giant", **cave)


def test_a_boss_is_tuned_in_its_room():
    p = DndFinder.parse(WISH | {"monsters": "troll", "rounds": 4, "room": "20x40", "distance": 15})
    assert (p.tuning().room, p.tuning().distance) == ("20x40", 15)
