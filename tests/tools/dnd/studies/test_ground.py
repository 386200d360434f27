"""What an answer says of the ground, and the story's maps."""

import html

from matplotlib.text import Text

from tabletop_odds.inputs.errors import collect_warnings
from tabletop_odds.study.text import estimate
from tabletop_tools.dnd.sim import story
from tabletop_tools.dnd.studies import encounter_answer, levers, maps, sensitivity
from tabletop_tools.dnd.studies.encounters import DndEncounter, solve

BRAWLERS = "fighter 8, barbarian 8, paladin 8, monk 8"
CLASSIC = "fighter 3, cleric 3, rogue 3, wizard 3"


def answer(party, monsters, **options):
    p = DndEncounter.parse({"party": party, "monsters": monsters, "std_error": 0.01} | options)
    fight = solve(p, p.budget, p.std_error)
    strongest = levers.strongest(p, fight)
    said = encounter_answer.answer(p, fight, strongest) + encounter_answer.method(p, fight)
    return " ".join(html.unescape(said).split()), fight, {it.cause: it.result for it in strongest}


def test_it_says_when_flight_decides_a_fight_and_what_a_low_ceiling_gives():
    said, fight, elsewhere = answer(BRAWLERS, "young red dragon")
    assert fight.win_probability < 0.6 and elsewhere["Flight"].win_probability > 0.95
    assert "Flight decides it: under a ceiling of 10 feet, the party wins" in said
    assert "decides" not in answer(BRAWLERS, "young red dragon", ceiling=10)[0]


def test_it_says_when_distance_decides_a_fight():
    said, fight, elsewhere = answer(CLASSIC, "8 scouts", distance=120)
    assert elsewhere["Distance"].win_probability > fight.win_probability + 0.1
    assert "Distance decides it" in said and "The sides start 120 feet apart" in said
    assert "decides" not in answer(CLASSIC, "2 zombies")[0]


def test_it_says_when_an_answer_rests_on_the_magic_weapons_that_heroes_get_by_default():
    said, fight, elsewhere = answer("fighter 7, cleric 7, rogue 7, monk 7", "clay golem")
    assert "without magic weapons" in said
    assert elsewhere["Magic"].no_drop_probability < fight.no_drop_probability - 0.2


def test_it_says_how_often_a_foe_gets_away():
    said, fight, _ = answer(CLASSIC, [{"srd": "bandit", "count": 8, "flees_when": "half down"}])
    assert fight.fled_probability > 0.5
    assert f"gets away {estimate(fight.fled_probability, 0)} of the time" in said
    assert "gets away" not in answer(CLASSIC, "8 bandits")[0]


def test_each_round_has_a_map_with_everyone_and_the_areas():
    told = story.tell(DndEncounter.parse({"party": BRAWLERS, "monsters": "young red dragon"}))
    assert len(told.maps) == told.turns[-1].round + 1 and len(maps.table(told, 0)) == 5
    breathed = next(it.round for it in told.turns if "uses Fire Breath" in " ".join(it.sentences))
    words = " ".join(it.get_text() for it in maps.draw(told, breathed).findobj(Text))
    assert "Fire Breath" in words and "ft up" in words
    assert all(f"{hp} hp" in words for hp in maps.table(told, breathed)["hp"])


def test_a_story_passes_over_a_lull_and_goes_on_to_the_latecomers():
    foes = ["goblin", {"srd": "ogre", "arrives": 18}]
    told = story.tell(DndEncounter.parse({"party": CLASSIC, "monsters": foes}))
    assert told.winner and 18 in told.rounds and 10 not in told.rounds


def test_a_pull_on_the_held_needs_no_range():
    with collect_warnings() as notes:
        DndEncounter.parse({"party": "fighter 5", "monsters": "roper", "distance": 50})
    assert not notes


def test_the_answer_and_the_appendix_give_one_figure_for_surprise():
    p = DndEncounter.parse({"party": CLASSIC, "monsters": "6 bugbears"})
    fight = solve(p, p.budget, p.std_error)
    levered = {it.change: it.result.win_probability for it in levers.strongest(p, fight)}
    openings = sensitivity.openings(p, fight).set_index("opening")["win_probability"]
    assert levered["if the party is surprised"] == openings["party surprised"]


def test_a_crowd_stands_no_thinner_in_a_great_hall_than_on_open_ground():
    def shape(**room):
        _, ogres = DndEncounter.parse(
            {"party": CLASSIC, "monsters": "10 ogres"} | room
        ).layout.starts
        return [(it.x - ogres[0].x, it.y - ogres[0].y) for it in ogres]

    assert shape(room="300x300") == shape() and len({x for x, _ in shape()}) == 2


def test_nothing_decides_a_fight_that_the_party_wins_either_way():
    said, fight, _ = answer("fighter 16, cleric 16, rogue 16, wizard 16", "lich")
    assert fight.win_probability > 0.9 and "Distance matters" in said and "decides" not in said
