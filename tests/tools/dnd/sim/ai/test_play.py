"""Whole fights of classes and bestiary monsters, played as an old hand would play them."""

import re
from functools import cache

import never_worse
import pytest

from tabletop_odds import dnd
from tabletop_tools.dnd.sim import story
from tabletop_tools.dnd.studies.encounters import DndEncounter

pytestmark = pytest.mark.filterwarnings("ignore::tabletop_odds.InputWarning")


def four(level):
    return f"fighter {level}, cleric {level}, rogue {level}, wizard {level}"


def fight(party, monsters, edition=2014):
    return dnd.encounter(party, monsters, edition=edition, std_error=0.01)


def spent(fight, who):
    rows = fight.resources().query("name == @who")
    return dict(zip(rows["resource"], rows["mean_spent"], strict=True))


@cache
def stories(party, monsters, edition=2014, count=20):
    lineup = DndEncounter.parse({"party": party, "monsters": monsters, "edition": edition})
    told = [story.tell(lineup.model_copy(update={"seed": seed})) for seed in range(count)]
    return [" ".join(it for turn in one.turns for it in turn.sentences) for one in told]


def share_with(words, told):
    return sum(bool(re.search(words, one)) for one in told) / len(told)


def test_a_pit_fiend_gets_easier_by_degrees():
    costs = [fight(four(level), "pit fiend").damage_share for level in (14, 15, 16, 17)]
    assert costs == sorted(costs, reverse=True)
    assert costs[1] > costs[0] / 2 and costs[3] > 0.15


def test_a_druid_with_slots_left_does_not_turn_into_a_bear_against_a_marilith():
    told = stories("2 cleric 6, druid 6, bard 6", "marilith", 2024)
    assert share_with("Wild Shape", told) < 0.1


def test_heroes_of_level_15_can_hurt_a_lich():
    assert fight(four(15), "lich").win_probability > 0.9


@pytest.mark.parametrize(
    ("level", "monster", "known_for"),
    [(13, "lich", "Power Word Kill"), (11, "vampire", "Charm"), (3, "succubus", "Charm")],
)
def test_a_monster_uses_what_it_is_known_for(level, monster, known_for):
    assert share_with(known_for, stories(four(level), monster)) >= 0.25


@pytest.mark.parametrize(
    ("level", "monsters", "silly"),
    [
        (13, "lich", r"Fireball[^.]*level [6-9]"),
        (17, "2 balors", r"Guiding Bolt[^.]*level [4-9]"),
    ],
)
def test_a_spell_is_fit_for_its_slot(level, monsters, silly):
    told = stories(four(level), monsters)
    assert share_with(r"uses [^.]*level \d", told) > 0
    assert share_with(silly, told) == 0


def test_a_2024_paladin_smites():
    told = stories("paladin 5, cleric 5, rogue 5, wizard 5", "2 trolls", 2024)
    assert share_with("Divine Smite", told) > 0.5


@pytest.mark.parametrize(
    ("party", "monsters"),
    [("barbarian 5, cleric 5, rogue 5, wizard 5", "2 trolls"), (four(3), "3 berserkers")],
)
def test_the_reckless_are_reckless(party, monsters):
    assert share_with("Reckless", stories(party, monsters)) > 0.5


def test_action_surge_is_kept_in_a_fight_already_won():
    assert spent(fight(four(5), "6 kobolds"), "Fighter")["Action Surge"] < 0.01
    assert spent(fight(four(5), "3 trolls"), "Fighter")["Action Surge"] > 0.9


def test_a_lone_foe_is_not_banished():
    party = ["fighter 7", "cleric 7", "rogue 7"]
    spells = ["Fire Bolt", "Magic Missile", "Shield"]
    with_it, without = (
        dnd.encounter(
            [*party, {"class": "wizard", "level": 7, "spells": it}],
            "young red dragon",
            edition=2024,
            std_error=0.004,
        )
        for it in ([*spells, "Banishment"], spells)
    )
    assert spent(with_it, "Wizard")["level 4"] < 0.01
    assert with_it.mean_rounds == pytest.approx(without.mean_rounds, abs=0.2)


def test_heroes_with_no_fire_must_burn_a_troll_with_a_torch():
    party = "fighter 4, barbarian 4, monk 4, rogue 4"
    burnt = "Troll takes [1-4] fire damage, and has 0"
    wins = [one for one in stories(party, "troll") if re.search(burnt, one)]
    assert len(wins) > 10 and share_with("lights a torch", wins) == 1
    assert fight(party, "troll").difficulty != "Trivial"


def test_a_hero_who_is_dominated_for_a_while_has_not_dropped():
    assert share_with("Charm", stories(four(5), "succubus")) > 0.25
    assert fight(four(5), "succubus").no_drop_probability > 0.8


SORCERERS = "3 sorcerer 17, ranger 17, rogue 17"
MELEE = "fighter 8, barbarian 8, paladin 8, monk 8"
RAGERS = "2 barbarian 8, druid 8, warlock 8"
WIZARD = {"class": "wizard", "level": 5}


@pytest.mark.parametrize(
    ("edition", "worse", "better"),
    [
        (
            2024,
            ("cleric 12, druid 12", "3 gorgons, commoner"),
            ("cleric 12, druid 12", "3 gorgons"),
        ),
        (2024, (SORCERERS, "ancient brass dragon, commoner"), (SORCERERS, "ancient brass dragon")),
        (2014, (MELEE, "young red dragon, rat"), (MELEE, "young red dragon")),
        (2014, (four(5), "young white dragon, rat"), (four(5), "young white dragon")),
        (2014, (RAGERS, "adult black dragon, kobold"), (RAGERS, "adult black dragon")),
        (2024, (four(17), "8 mammoths"), (four(17), "7 mammoths")),
        (2014, (four(10), "8 cockatrices"), (four(10), "7 cockatrices")),
        (2014, (four(16), "6 vampires"), (four(17), "6 vampires")),
        (
            2014,
            (["fighter 5", WIZARD], "2 wereboars"),
            (["fighter 5", WIZARD | {"potions": 2}], "2 wereboars"),
        ),
        (2014, ("barbarian 1", "2 dust mephits"), ("barbarian 1, bard 1", "2 dust mephits")),
    ],
)
def test_more_is_not_worse_where_thresholds_would_make_it_so(edition, worse, better):
    before, after = (dnd.encounter(*it, edition=edition, std_error=0.005) for it in (worse, better))
    assert after.win_probability > before.win_probability - never_worse.TOLERANCE
    if worse[0] == better[0]:
        assert after.no_drop_probability > before.no_drop_probability - never_worse.TOLERANCE


@pytest.mark.parametrize("seed", range(20))
def test_more_is_never_worse(seed):
    gift, better, before, after = never_worse.compare(seed)
    assert after >= before - never_worse.TOLERANCE, f"one {gift}: {better}"


def test_a_druid_in_a_long_fight_makes_its_slots_last_with_moonbeam():
    told = stories("fighter 4, barbarian 4, bard 4, druid 4", "2 weretigers", count=8)
    assert share_with("Moonbeam", told) > 0.5


def test_a_barbarian_does_not_rage_with_nobody_to_strike():
    lineup = {"party": "barbarian 3", "monsters": "ogre", "distance": 300}
    turns = [" ".join(it.sentences) for it in story.tell(DndEncounter.parse(lineup)).turns]
    raging = [it for it in turns if "uses Rage" in it]
    assert raging and all("Barbarian attacks" in it for it in raging)


@pytest.mark.parametrize("edition", [2014, 2024])
def test_nobody_casts_a_spell_in_a_rage(edition):
    """5.1 and 5.2, Rage."""
    told = stories("barbarian 5 / warlock 2", "3 ogres", edition)
    assert share_with("uses Rage", told) > 0.5
    assert not share_with("is under Rage((?!no longer under Rage).)*(Rebuke|Hex|Eldritch)", told)
    assert not share_with("uses Rage", stories("barbarian 1 / wizard 5", "3 bugbears", edition))


def test_a_cleric_provokes_no_attack_to_bless_one_more():
    told = stories(four(3), "8 orcs", count=60)
    walks = r"Cleric moves [^.]*\. Orc . takes an opportunity attack((?!Cleric (moves|uses)).)*"
    assert share_with("uses Bless", told) and not share_with(walks + "Cleric uses Bless", told)


def test_a_druid_does_better_for_having_a_mighty_form():
    druid = {"class": "druid", "level": 10, "form": "earth elemental"}
    assert fight([druid], "3 ogres").win_probability > 0.9


def spent_on(monsters, *spells, who="cleric 7"):
    job, level = who.split()
    hero = {"class": job, "level": level, "spells": ["Sacred Flame", *spells]}
    return sum(
        n for name, n in spent(fight([hero], monsters), job.title()).items() if "level" in name
    )


@pytest.mark.parametrize(
    ("ward", "threat"),
    [("Protection from Poison", "giant spider"), ("Freedom of Movement", "ghoul")],
)
def test_a_ward_is_cast_only_against_what_it_would_stop(ward, threat):
    assert [spent_on(it, ward) for it in ("rat", threat)] == [0, 1]


@pytest.mark.parametrize(("harm", "threat"), [("fire", "azer"), ("spells", "acolyte")])
def test_a_thug_who_could_light_a_torch_is_no_cause_for_a_ward(harm, threat):
    ward = {"name": "Ward", "spell": 1, "precast": True, "effects": [{"resistances": harm}]}
    hero = {
        "name": "Hero",
        "hp": 99,
        "ac": 20,
        "attacks": [{"to_hit": 9, "damage": 20}],
        "actions": [ward],
    }
    fights = (fight([hero | {"slots": {"level 1": 1}}], it) for it in ("thug", threat))
    assert [spent(it, "Hero").get("level 1", 0) for it in fights] == [0, 1]


def test_true_seeing_is_cast_only_against_foes_who_could_hide_from_plain_sight():
    wizard = {"class": "wizard", "level": 7, "spells": ["Fire Bolt", "Greater Invisibility"]}
    lineups = (
        DndEncounter.parse({"party": [it], "monsters": "guardian naga"})
        for it in ("fighter 7", wizard, "fighter 7")
    )
    told = [" ".join(story.tell(it).turns[0].sentences) for it in lineups]
    assert ["True Seeing" in it for it in told] == [False, True, False]


def test_fliers_are_not_hypnotised_only_to_be_woken_by_the_fall():
    told = stories(four(11), "3 young green dragons")
    assert share_with(r"uses Hypnotic Pattern[^.]*\.((?! uses | attacks ).)* falls", told) < 0.2


def test_a_cleric_is_not_feared_for_turning_by_those_who_are_not_undead():
    cleric = {"class": "cleric", "level": 11}
    parties = (
        ["fighter 11", it, "rogue 11"] for it in (cleric, cleric | {"without": "Turn Undead"})
    )
    both, one = (fight(it, "2 young green dragons").combatants()["mean_hp_left"] for it in parties)
    assert list(both) == list(one)


def test_nobody_walks_away_from_a_cleric_for_nothing():
    """5.1, Cleric, Equipment; Opportunity Attacks."""
    runner = {"srd": "ogre", "hp": 150, "flees_when": "80%"}
    lineup = DndEncounter.parse({"party": "cleric 7", "monsters": [runner], "distance": 5})
    assert "disengages" in " ".join(
        it for turn in story.tell(lineup).turns for it in turn.sentences
    )


@pytest.mark.parametrize("spell", ["Command", "Hideous Laughter"])
def test_a_witless_monster_heeds_no_word_or_joke(spell):
    """5.1, Command; Hideous Laughter."""
    party = ({"class": "bard", "level": 3, "spells": ["Vicious Mockery", spell]}, "fighter 3")
    used = [spent(fight(list(party), it), "Bard")["level 1"] for it in ("hydra", "hill giant")]
    assert used[0] == 0 < used[1]


@pytest.mark.parametrize("names", ["AB", "BA"])
def test_a_second_caster_wards_a_second_hero(names):
    clerics = [{"class": "cleric", "level": 7, "name": it, "spells": "Death Ward"} for it in names]
    lineup = DndEncounter.parse({"party": [*clerics, "fighter 7"], "monsters": "ogre"})
    told = " ".join(story.tell(lineup).turns[0].sentences)
    assert len(set(re.findall(r"(\w+) is under Death Ward", told))) == 2


def test_spike_growth_does_not_displace_a_better_spell():
    spells = ["Produce Flame", "Healing Word", "Call Lightning"]
    parties = (
        ["fighter 7", "rogue 7", {"class": "druid", "level": 7, "spells": it}]
        for it in (spells, [*spells, "Spike Growth"])
    )
    less, more = (fight(it, "3 hill giants").win_probability for it in parties)
    assert more > less - 0.03


def test_a_bulette_leaps_only_after_a_run_up():
    """5.1, Bulette."""
    told = stories("fighter 9", "bulette")
    assert share_with("uses Deadly Leap", told) and not share_with(
        "uses Deadly Leap.*uses Deadly Leap", told
    )
    assert share_with("with Bite", told) == 1


def test_a_bulette_does_not_run_a_gauntlet_to_leap():
    assert share_with("opportunity attack", stories(four(6), "2 bulettes")) < 0.3


def test_a_mage_does_not_give_up_its_best_spell_to_step_away():
    """5.1, Casting Time: Bonus Action."""
    assert not share_with("Misty Step", stories("fighter 9, rogue 9", "archmage"))


def test_nobody_douses_a_fire_that_will_be_relit():
    told = " ".join(stories(four(6), "2 fire elementals", 2024))
    assert told.count("tries to escape") < told.count("is under burning") / 10


def test_hex_is_not_cast_on_a_foe_whom_it_cannot_hurt():
    warlock = {"class": "warlock", "level": 9, "spells": ["Eldritch Blast", "Hex"]}
    party = [warlock, "fighter 9", "cleric 9"]
    immune, other = (spent(fight(party, it), "Warlock") for it in ("mummy lord", "2 frost giants"))
    assert immune["level 5"] == 0 and other["level 5"] > 0.5


def test_a_remorhaz_swallows_whom_it_holds():
    assert share_with("is (blinded|under swallowed)", stories(four(5), "remorhaz")) > 0.2


def test_a_nalfeshnee_closes_in_before_its_nimbus():
    assert share_with("Nalfeshnee can reach nobody", stories(four(10), "nalfeshnee")) < 0.2


def test_a_vrock_screeches():
    assert share_with("uses Stunning Screech", stories(four(4), "vrock", 2024)) > 0.2


def test_a_barbarian_rages_before_it_throws():
    """5.2, Barbarian, Rage Damage: it applies to any attack that uses Strength."""
    told = stories("barbarian 5, bard 5, druid 5, monk 5", "vrock", 2024)
    assert share_with(r"uses Rage\. [^.]*\. Barbarian attacks Vrock with javelin", told) > 0.25
    assert share_with(r"with javelin[^B]*Barbarian uses Rage", told) == 0


def test_an_efreeti_keeps_aloft_only_from_those_who_need_it_to_land():
    mixed = " ".join(stories(four(12), "3 efreeti"))
    melee = " ".join(stories("fighter 12, barbarian 12, paladin 12, monk 12", "3 efreeti"))
    assert mixed.count("with Scimitar") > mixed.count("with Hurl Flame")
    assert melee.count("with Scimitar") < melee.count("with Hurl Flame")


def test_an_archer_keeps_out_of_a_slow_foes_aura():
    told = stories("ranger 5", "gibbering mouther")
    assert share_with("^(?:(?!Mouther (dashes|moves)).)*Ranger moves 15 feet away", told) > 0.5


def test_action_surge_is_not_spent_with_nobody_in_reach():
    told = stories("5 fighter 5", "2 mages", count=40)
    assert share_with("uses Action Surge", told) and not share_with(
        r"Surge\. Fighter \d can reach", told
    )


def test_a_potion_does_not_make_its_bearer_a_target():
    friends, foes = ["2 monk 8", "2 paladin 8"], "erinyes, 4 mages"
    without, with_one = (
        fight([{"class": "warlock", "level": 8, "potions": n}, *friends], foes) for n in (0, 1)
    )
    assert with_one.win_probability > without.win_probability - 0.04
