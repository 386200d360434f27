import numpy as np
import pandas as pd
import pytest

from blocks import NEW, TEXT
from helpers import ROOT, command, printed
from tabletop_odds import InputError, dnd
from tabletop_odds.dnd import Combatant
from tabletop_odds.inputs.files import read_yaml
from tabletop_tools.dnd.model import budgets
from tabletop_tools.dnd.model.lineups import Lineup
from tabletop_tools.dnd.read import bestiary, regenerate, resolve
from tabletop_tools.dnd.read.rosters import CLASSIC, Roster
from tabletop_tools.dnd.sim import story
from tabletop_tools.dnd.studies import candidates, difficulty, encounter_answer, statblocks
from tabletop_tools.dnd.studies.difficulty import Survey
from tabletop_tools.dnd.studies.encounters import DndEncounter, solve


def lines(name):
    monster = Combatant.parse(name)
    return "; ".join(
        statblocks.offence(monster) + statblocks.special(monster) + statblocks.defence(monster)
    )


COMMON = """bandit, bugbear, cultist, dire wolf, gelatinous cube, ghoul, giant rat, giant spider,
gnoll, goblin, guard, hill giant, hobgoblin, knight, kobold, mage, mimic, ogre, owlbear, priest,
shadow, skeleton, stirge, thug, troll, vampire, veteran, werewolf, wight, wolf, wraith,
young green dragon, adult red dragon, zombie, lich, hydra"""
"""Our own guess at the monsters that are used most. The orc is in the 2014 SRD alone."""


@pytest.mark.parametrize("edition", [2014, 2024])
def test_as_many_lose_nothing_as_the_manual_says(edition):
    monsters = [dnd.monster(key, edition) for key in bestiary.keys(edition)]
    whole = sum(not monster.left_out for monster in monsters)
    assert whole >= 7 / 8 * len(monsters)
    assert f"| {len(monsters)} | {whole} |" in (ROOT / "docs/models.md").read_text()
    for name in COMMON.split(",") + ["orc"] * (edition == 2014):
        assert not dnd.monster(name, edition).left_out, name


@pytest.mark.parametrize(
    ("edition", "harmless"),
    [
        (2014, {"frog", "sea-horse", "shrieker", "vampire-mist"}),
        (2024, {"seahorse", "shrieker-fungus"}),
    ],
)
def test_every_monster_loads_by_its_name_and_can_be_played(edition, harmless):
    for key in bestiary.keys(edition):
        monster = dnd.monster(key, edition)
        assert Combatant.parse(monster.plain()) == monster == dnd.monster(monster.name, edition)
        assert (key in harmless) == (not monster.every_attack), key
        listed = [{note.split(" (")[0] for note in it} for it in (monster.left_out, monster.unused)]
        assert not listed[0] & listed[1], key
        assert story.tell(
            Lineup.model_construct(
                party=resolve.side({"preset": "average", "level": 5, "count": 3}),
                monsters=(monster,),
            )
        ).turns


def test_every_released_key_and_every_alias_resolves():
    released = (ROOT / "tests/saved/v1/monster_keys.txt").read_text().split()
    assert [bestiary.key(key) for key in released] == released
    for edition, given in read_yaml(regenerate.OVERRIDES).items():
        assert {name: bestiary.key(name, int(edition)) for name in given["aliases"]} == given[
            "aliases"
        ]


def test_numbers_that_copies_of_the_srd_get_wrong():
    def to_hit(name):
        return {attack.to_hit for attack in dnd.monster(name).every_attack if attack.to_hit}

    assert (dnd.monster("basilisk").ac, dnd.monster("cult fanatic").hp) == (15, 33)
    assert "cold" in dnd.monster("ice devil").immunities and dnd.monster("horned devil").hp == 178
    assert dnd.monster("iron golem").actions[0].recharge == 6
    names = ["kraken", "purple worm", "brown bear", "black bear", "gynosphinx"]
    assert list(map(to_hit, names)) == [{17}, {14}, {6}, {4}, {8}]


def test_the_ghoul_uses_its_claws():
    assert [attack.name for attack in dnd.monster("ghoul").attacks] == ["Claws"]


def test_a_bestiary_is_made_from_text_and_overrides(capsys):
    def built(**override):
        given = {"monster": "Peat Brute", "reason": "a test", **override}
        return regenerate.build(f"{TEXT}\n{NEW}", [regenerate.Override.parse(given)])

    found = built(
        variant="Big Brute", edits={"45 (": "50 ("}, skips="Spew", adds={"traits": ["flies"]}
    )
    assert list(found) == ["ash-stalker", "big-brute", "peat-brute"]
    big, usual = found["big-brute"], found["peat-brute"]
    assert (big["hp"], "actions" in big, big["traits"][:-1]) == (50, False, usual["traits"])
    assert (
        "Big Brute: hit points are 50 (6d10 + 12), where the dice average 45"
        in capsys.readouterr().err
    )
    with pytest.raises(InputError, match="Peat Brute has no 'wings'"):
        built(edits={"wings": "fins"})


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Adult Red Dragon", "Bite: +14 for 2d10+8 piercing plus 2d6 fire (reach 10 ft); 2 × Claw"),
        ("adult-red-dragon", "Fire Breath (recharge 5+): 18d6 fire (DC 21 dex save for half)"),
        ("adult-red-dragon", "legendary: Tail Attack (at will): Tail: +14"),
        ("ancient white dragon", "16d8 cold"),
        ("giant spider", "plus 2d8 poison (DC 11 con save for half)"),
        ("hydra", "5 × Bite"),
        ("ettercap", "Bite: +4 for 1d8+2 piercing plus 1d8 poison"),
        ("dragon turtle", "2 × Claw"),
        ("veteran", "slashing; Shortsword"),
        ("rat", "+0 for 1 piercing"),
        ("elephant", "Gore"),
        ("werewolf-hybrid", "immune to nonmagical bludgeoning"),
        (
            "ghoul",
            "and paralyzed (DC 10 con save, not elf or undead, 10 rounds, save ends: end of turn)",
        ),
        (
            "medusa",
            "DC 14 con save or restrained (save ends: end of turn, "
            "may worsen to petrified (lingers: cured), at once if the save fails by 5)",
        ),
        ("young green dragon", "(30 ft cone); speed 40 ft, fly 80 ft, swim 40 ft"),
        ("young silver dragon", "Paralyzing Breath (in place of Cold Breath)"),
        ("boar", "plus 1d6 slashing if charging"),
        ("knight", "Parry (reaction when hit in melee): +2 AC"),
        ("giant spider", "stable (if target down, lingers: short rest); Web"),
        ("troll", "regenerates 10 unless hurt by acid or fire"),
        ("mage", "Fireball (a level 3 slot or higher): 8d6 fire (DC 14"),
    ],
)
def test_stat_blocks(name, expected):
    assert expected in lines(name)


def test_fields_override_a_stat_block():
    ogre = Combatant.parse({"srd": "OGRE", "hp": 80, "name": "Chief"})
    assert (ogre.name, ogre.hp, ogre.ac, ogre.initiative) == ("Chief", 80, 11, -1)
    assert Combatant.parse("ankheg").xp == 450


@pytest.mark.parametrize("level", range(1, 21))
def test_the_average_character_has_the_medians_of_dunns_classes(level):
    his = pd.read_csv(ROOT / "data/published/dnd_classes.csv").query("level == @level")
    hero = Combatant.parse({"preset": "average", "level": level})
    [attack] = hero.attacks
    each = (attack.damage.lowest + attack.damage.highest) / 2
    assert each == pytest.approx(np.median(his.dpr_if_all_hit) / attack.count, abs=0.5)
    assert hero.hp == pytest.approx(np.median(his.hp * his.hp_multiplier), abs=0.5)
    low, moderate, high = budgets.budgets([level], 2024).values()
    assert low < moderate < high


def test_the_command_searches_and_shows():
    assert "young-red-dragon" in printed("bestiary", "red", "dragon")
    assert "Pack Tactics" in printed("bestiary", "Wolf")
    rows = printed("bestiary", "undead", "--edition", "2024", "--cr", "½-1")
    assert "ghoul" in rows and "shadow" in rows and "zombie" not in rows
    assert "not a challenge rating" in command("bestiary", "--cr", "1/3").stderr
    assert "Did you mean 'ogre'" in command("bestiary", "oger").stderr


def test_the_survey_covers_the_bestiary_and_repeats():
    table = pd.read_csv(ROOT / "data/results/dnd_difficulty/difficulty.csv")
    for edition, keys in table.groupby("edition").key:
        likely = {key for key, counts in candidates.numbers_met(edition).items() if counts}
        assert set(keys) <= likely and keys.nunique() > 0.9 * len(likely)
    ogres = table[table.key == "ogre"]
    plan = Survey(Roster.of(CLASSIC), range(1, 21), [2014, 2024], 100, 1)
    again = plan.play({"again": plan.roster}, ogres[["edition", "level", "key", "count"]])
    assert list(again.damage_share.round(4)) == list(ogres.damage_share)


def test_the_fit_recovers_a_known_price():
    worth = {f"m{n}": 1 for n in range(200)} | {"underpriced": 2}
    rows = [
        (name, 3, 5, xp, 1 / (1 + (w * xp) ** -2), "low", "")
        for name, w in worth.items()
        for xp in (0.3, 0.6, 1)
    ]
    columns = ["monster", "count", "level", "xp_share", "damage_share", "budget", "left_out"]
    top = difficulty.monsters(difficulty.fit(pd.DataFrame(rows, columns=columns))).iloc[0]
    assert (top.monster, top.xp_multiple) == ("underpriced", pytest.approx(2, rel=0.01))


@pytest.mark.parametrize(
    "monsters",
    [[{"srd": "ghoul", "count": 4}, "ghast"], [{"srd": "shadow", "count": 6}], ["medusa"]],
)
def test_monsters_that_fight_with_conditions_are_not_trivial(monsters):
    party = [{"preset": "average", "level": 5, "count": 4}]
    played = dnd.encounter(party, monsters)
    with pytest.warns(UserWarning, match="only plain attacks"):
        plain = dnd.encounter(party, monsters, method="exact")
    assert played.difficulty != "Trivial" and played.damage_share > plain.damage_share


def test_a_monster_that_loses_an_ability_is_never_plainly_trivial():
    party = [{"preset": "average", "level": 9, "count": 4}]
    for name, rated in [("ogre", "Trivial. "), ("gray ooze", "Trivial or harder. ")]:
        p = DndEncounter.parse({"party": party, "monsters": name})
        assert encounter_answer.lines(p, solve(p), [])[0].startswith(rated)


def test_an_override_replaces_what_stands_in_for_the_same_thing():
    dragon = Combatant.parse({"srd": "adult red dragon", "legendary": []})
    goblin = Combatant.parse({"srd": "goblin", "attacks": {"to_hit": 9, "damage": 1}})
    assert not dragon.legendary_actions and not goblin.backup


def test_a_medusa_of_2024_gazes_as_a_bonus_action_and_a_succubus_must_be_close_to_kiss():
    assert dnd.monster("medusa", 2024).actions[0].bonus
    assert dnd.monster("succubus").actions[0].attacks[0].range == "melee"


def test_any_attack_may_be_replaced_and_so_may_all():
    """5.1, Horned Devil."""
    assert [(it.name, it.count) for it in dnd.monster("horned devil").backup] == [("Hurl Flame", 3)]


def test_what_is_for_enemies_spares_friends():
    """5.2, Pit Fiend; 5.1, Stone Golem."""
    [fear] = [it.aura for it in dnd.monster("pit fiend", 2024).traits if it.aura]
    [slow] = dnd.monster("stone golem").actions[0].attacks
    assert not fear.friendly_fire and not slow.friendly_fire


def test_attacks_in_any_combination_are_mixed():
    """5.2, Lich."""
    ways = [
        [(it.name, it.count) for it in way.attacks] for way in dnd.monster("lich", 2024).actions
    ]
    assert [("Paralyzing Touch", 1), ("Eldritch Burst", 2)] in ways


def test_a_bow_is_a_better_backup_than_a_spear():
    """5.1, Gnoll."""
    assert dnd.monster("gnoll").backup[0].name == "Longbow"


def test_a_charge_through_water_is_of_no_use_on_land():
    """5.2, Sahuagin Warrior."""
    sahuagin = dnd.monster("sahuagin", 2024)
    assert not sahuagin.left_out and not any(it.moves for it in sahuagin.actions)


@pytest.mark.parametrize("edition", [2014, 2024])
def test_a_roper_reels_in_all_that_it_holds(edition):
    """5.1 and 5.2, Roper."""
    [reel] = [it for it in dnd.monster("roper", edition).attacks if it.name == "Reel"]
    assert reel.targets >= 6


@pytest.mark.parametrize("name", ["werebear", "weretiger", "werewolf"])
def test_a_hybrid_of_2024_is_large(name):
    """5.2, each one's Shape-Shift."""
    assert dnd.monster(name, 2024).size == "large"


def test_a_kraken_flings_one_creature():
    """5.2, Kraken."""
    flings = [it for it in dnd.monster("kraken", 2024).every_attack if it.name == "Fling"]
    assert [(it.targets, it.when) for it in flings] == [(1, "target held")]
