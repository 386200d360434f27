"""The twelve classes, and what a player may change."""

import random
import shutil

import pytest

from helpers import printed
from tabletop_odds import dnd
from tabletop_odds.inputs.errors import InputError, collect_warnings
from tabletop_tools.dnd.exact.routines import routine
from tabletop_tools.dnd.read.heroes import classes

HIT_DICE = {"barbarian": 12, "sorcerer": 6, "wizard": 6} | dict.fromkeys(
    ["fighter", "paladin", "ranger"], 10
)


def party(given, edition=2014):
    return dnd.encounter(given, "rat", edition=edition, seed=1).fates[:-1]


def read(folder, name, text):
    (folder / name).write_text(text)
    return dnd.read(folder / name)


def spells(hero):
    return {
        it.name for it in (*hero.attacks, *hero.actions, *hero.reactions) if it.spell is not None
    }


@pytest.mark.parametrize("edition", [2014, 2024])
@pytest.mark.parametrize("name", classes.names())
def test_every_class_builds_at_every_level_and_grows(name, edition):
    with collect_warnings() as notes:
        heroes = [dnd.hero(name, level, edition) for level in range(1, 21)]
    assert not notes
    assert [it.hp for it in heroes] == sorted({it.hp for it in heroes})
    assert str(heroes[-1].hit_dice).startswith(f"20d{HIT_DICE.get(name, 8)}+")
    assert all(it.attacks and it.death_saves for it in heroes)
    one = random.Random(f"{name} {edition}").choice(heroes)
    assert type(one).parse(one.plain()) == one


def test_there_are_twelve():
    assert len(classes.names()) == 12


@pytest.mark.parametrize(
    ("name", "level", "hp", "ac"),
    [
        ("fighter", 1, 10 + 2, 16 + 2),
        ("wizard", 5, 6 + 4 * 4 + 5 * 2, 10 + 2),
        ("barbarian", 1, 12 + 3, 10 + 2 + 3),
        ("monk", 4, 8 + 3 * 5 + 4 * 2, 10 + 4 + 3),
        ("sorcerer", 3, 6 + 2 * 4 + 3 * 2 + 3, 13 + 2),
        ("ranger", 1, 10 + 2, 14 + 2),
    ],
)
def test_hit_points_and_armour_follow_the_rules(name, level, hp, ac):
    hero = dnd.hero(name, level)
    assert (hero.hp, hero.ac) == (hp, ac)


@pytest.mark.parametrize(
    ("name", "level", "edition", "slots"),
    [
        ("wizard", 5, 2014, {1: 4, 2: 3, 3: 2}),
        ("cleric", 20, 2024, {1: 4, 2: 3, 3: 3, 4: 3, 5: 3, 6: 2, 7: 2, 8: 1, 9: 1}),
        ("paladin", 1, 2014, {}),
        ("paladin", 1, 2024, {1: 2}),
        ("ranger", 9, 2014, {1: 4, 2: 3, 3: 2}),
        ("warlock", 11, 2014, {5: 3}),
    ],
)
def test_slots_are_those_of_the_class_tables(name, level, edition, slots):
    found = dnd.hero(name, level, edition).slots
    assert {int(n[-1]): size for n, size in found.items() if n.startswith("level")} == slots


@pytest.mark.parametrize(
    "words",
    ["fighter 5", "Level 5 Fighter", "5th-level fighter", "fighter (lvl 5)", "champion fighter 5"],
)
def test_a_hero_is_written_as_players_write_it(words):
    assert dnd.damage(words, {"ac": 15}).equals(dnd.damage(dnd.hero("fighter", 5), {"ac": 15}))


def test_a_party_in_shorthand_takes_the_fights_edition():
    assert [it.hp for it in party("2 fighters 5, wizard 3")] == [44, 44, 20]
    assert 0 not in dnd.damage("fighter 5", {"ac": 15}, edition=2024)  # It grazes on a miss.


def test_a_druid_is_a_monster_unless_it_has_a_level():
    assert [it.hp for it in party("druid, druid 1")] == [27, 10]


@pytest.mark.parametrize(
    ("weapon", "to_hit", "damage"),
    [
        ("longsword +1", 8, "1d8+7"),
        ("Greatsword", 7, "2d6+4"),
        ("crossbow, light", 5, "1d8+2"),
        ({"name": "flail of ours", "damage": "1d10", "type": "bludgeoning"}, 7, "1d10+6"),
        ({"name": "longsword", "to_hit": 9, "damage": "1d8+3"}, 9, "1d8+3"),
    ],
)
def test_a_weapon_of_your_own_gains_what_the_class_gives_it(weapon, to_hit, damage):
    [attack] = dnd.hero("fighter", 5, weapon=weapon).attacks
    assert (attack.to_hit, str(attack.damage)) == (to_hit, damage)
    assert attack.count == (1 if "crossbow" in weapon else 2)


def test_action_surge_swings_your_weapon_too():
    hero = dnd.hero("fighter", 5, weapon="maul")
    [surge] = [it for it in hero.actions if it.name == "Action Surge"]
    assert surge.attacks == hero.attacks and hero.ac == 17


def test_weapons_are_magical_from_level_5_unless_you_say_otherwise():
    def blunted(level, **changes):
        golem = {"ac": 10, "immunities": "nonmagical slashing"}
        return dnd.damage(dnd.hero("fighter", level, **changes), golem)[0] == pytest.approx(1)

    assert blunted(4) and not blunted(4, magic_weapon=0)
    assert not blunted(5) and blunted(5, magic_weapon="none")
    plain = dnd.hero("fighter", 5, magic_weapon="none")
    assert plain.attacks[0].to_hit == dnd.hero("fighter", 5).attacks[0].to_hit


def test_scores_change_whatever_follows_from_them():
    hero = dnd.hero("wizard", 5, scores={"con": 10, "int": 20})
    assert (hero.hp, hero.attacks[0].to_hit) == (22, 8)


def test_your_spells_replace_ours_and_none_is_lost_in_silence():
    with collect_warnings() as notes:
        hero = dnd.hero("wizard", 3, spells="Fire Bolt, Web, Wish, Fireball")
    assert spells(hero) == {"Fire Bolt", "Web"} and "the spell Wish" in hero.left_out
    assert "do not play the spell Wish" in notes[0] and "no slot for Fireball" in notes[1]


def test_a_sheet_and_yaml_give_the_same_party(tmp_path):
    sheet = read(
        tmp_path,
        "party.csv",
        "Name,Class,Level,HP,AC,Weapon,Spells\nAda,Fighter,5,50,,greataxe,\n"
        'Bo,wizard,5,,16,,"Fire Bolt, Fireball"\n',
    )
    written = read(
        tmp_path,
        "party.yaml",
        "- {name: Ada, class: fighter, level: 5, hp: 50, weapon: greataxe}\n"
        "- {name: Bo, class: wizard, level: 5, ac: 16, spells: [Fire Bolt, Fireball]}\n",
    )
    assert [it.plain() for it in sheet] == [it.plain() for it in written]
    assert [(it.name, it.hp, it.ac) for it in sheet] == [("Ada", 50, 17), ("Bo", 32, 16)]
    assert spells(sheet[1]) == {"Fire Bolt", "Fireball"}


def test_a_changed_copy_of_a_class_is_a_class(tmp_path):
    mine = shutil.copy(classes.FOLDER / "fighter.yaml", tmp_path / "mine.yaml")
    mine.write_text(mine.read_text().replace("hit_die: 10", "hit_die: 12"))
    [hero] = read(tmp_path, "party.yaml", "- {class: mine.yaml, level: 2}")
    assert hero.hp == 12 + 7 + 2 * 2


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("fighter", "needs a level"),
        ("fighter 21", "20"),
        ("figther 5", "fighter"),
        ("wizzard", "wizzard needs a level"),
        ("fighter/wizard 5", "each class of fighter/wizard 5 needs its level"),
        ({"class": "artificer", "level": 3}, "unknown class"),
        ({"class": "fighter", "level": 3, "spells": "Fireball"}, "casts no spells"),
        ({"class": "fighter", "level": 3, "weapon": "longswrod"}, "longsword"),
        ({"class": "fighter", "level": 3, "weapon": "maul", "shield": True}, "takes both"),
        ({"class": "fighter", "level": 3, "srd": "ogre"}, "Keep one"),
        ({"hp": 5, "weapon": "maul"}, "goes with class"),
    ],
)
def test_a_bad_hero_is_refused_with_the_cause(given, cause):
    with pytest.raises(InputError, match=cause):
        party(given)


def test_another_subclass_is_not_passed_off_as_ours():
    with pytest.warns(UserWarning, match="only the Champion"):
        party("battle master fighter 5")


def test_the_command_shows_a_hero_and_what_is_left_out():
    said = printed("hero", "rogue", "5", "--edition", "2024")
    assert all(part in said for part in ["Thief", "Uncanny Dodge", "Cunning Strike", "scimitar"])
    assert "warlock (Fiend)" in printed("hero")


def armed_with(name, level, edition=2014, **gear):
    with collect_warnings() as warned:
        hero = dnd.hero(name, level, edition, **gear)
    return hero, {it.name for it in (*hero.actions, *hero.smites, *hero.reactions)}, warned


@pytest.mark.parametrize(
    ("edition", "weapon", "to_hit", "damage", "is_monks"),
    [
        (2014, "dagger", 7, "1d6+4", True),
        (2024, "dagger", 7, "1d8+4", True),
        (2014, "spear", 7, "1d8+4", True),
        (2014, "greatclub", 3, "1d8", False),
        (2024, "greatclub", 7, "1d8+4", True),
        (2014, "scimitar", 7, "1d6+4", False),
        (2024, "scimitar", 7, "1d8+4", True),
        (2024, "greatsword", 3, "2d6", False),
    ],
)
def test_martial_arts_needs_a_monk_weapon(edition, weapon, to_hit, damage, is_monks):
    monk, has, warned = armed_with("monk", 5, edition, weapon=weapon)
    assert (monk.attacks[0].to_hit, str(monk.attacks[0].damage)) == (to_hit, damage)
    assert ("Martial Arts" in has) == (not warned) == is_monks
    assert "Stunning Strike" in has and dict(monk.slots) == {"ki": 5}


def test_a_shield_spoils_a_monks_defence_and_not_a_barbarians():
    monk, has, warned = armed_with("monk", 5, shield=True)
    assert monk.ac == 10 + 4 + 2 and "Martial Arts" not in has and "a shield" in warned[0]
    assert dnd.hero("barbarian", 1, weapon="mace", shield=True).ac == 10 + 2 + 3 + 2
    fist = dnd.hero("monk", 5, 2024, shield=True).attacks[0]
    assert (fist.name, fist.to_hit, str(fist.damage)) == ("unarmed strike", 3, "1")


def test_a_weapon_without_dice_still_adds_its_ability():
    assert str(dnd.hero("rogue", 1, weapon="blowgun").attacks[0].damage) == str(1 + 3)


@pytest.mark.parametrize("edition", [2014, 2024])
def test_rage_adds_only_to_blows_by_strength(edition):
    def rage(**gear):
        barbarian, has, _ = armed_with("barbarian", 5, edition, **gear)
        extra = routine(barbarian).attacks[0].extra
        return sum(part.damage.mean for part in extra), "Frenzy" in has

    assert rage(weapon="rapier") == (2, True)
    assert rage(weapon="rapier", scores={"dex": 20}) == (0, True)
    assert rage(weapon="longbow") == (0, False)


def test_scores_are_columns_and_fields_too(tmp_path):
    [row] = read(tmp_path, "party.csv", "Class,Level,Strength,DEX,Con\npaladin,5,20 (+5),,8\n")
    assert row == dnd.hero("paladin", 5, scores={"str": 20, "con": 8})
    assert row == dnd.hero("paladin", 5, scores={"str": 12}, strength=20, con=8)
    assert (row.attacks[0].to_hit, row.hp) == (3 + 5, 10 + 4 * 6 - 5)
    with pytest.raises(InputError, match="dex goes with class"):
        dnd.Combatant.parse({"srd": "ogre", "dex": 20})
    sheet = "class,level,dex,hp,to_hit,damage\nartificer,5,14,38,6,1d8+3\n"
    assert read(tmp_path, "other.csv", sheet)[0].hp == 38


def test_a_score_that_looks_like_a_modifier_is_queried():
    assert armed_with("paladin", 5, scores={"str": 4})[2] == [
        "We take str 4 as a score. A modifier of +4 is 18."
    ]


@pytest.mark.parametrize("edition", [2014, 2024])
@pytest.mark.parametrize("name", classes.names())
def test_a_hero_with_poor_scores_keeps_one_use_of_everything(name, edition):
    poor = dict.fromkeys(["str", "dex", "con", "int", "wis", "cha"], 8)
    for level in (1, 3, 6, 10, 14, 20):
        hero = dnd.hero(name, level, edition, scores=poor)
        assert all(it.uses != 0 for it in hero.abilities)


def test_a_paladins_aura_adds_at_least_one():
    aura = dnd.hero("paladin", 6, cha=8).traits[0]
    assert (aura.name, str(aura.saves)) == ("Aura of Protection", "1")


def test_divine_strike_is_on_the_clerics_own_weapon():
    cleric, has, _ = armed_with("cleric", 8, weapon={"name": "warhammer +2", "extra": "2d6 fire"})
    [blow] = cleric.attacks
    assert (blow.to_hit, str(blow.damage)) == (3 + 2 + 2, "1d8+4") and "Divine Strike" not in has
    assert [(str(it.damage), it.type) for it in blow.extra] == [("1d8", "radiant"), ("2d6", "fire")]
    assert "Divine Strike" in armed_with("cleric", 8)[1]


def test_a_dagger_on_a_casters_sheet_does_not_put_it_in_front():
    wizard, _, warned = armed_with("wizard", 5, weapon="dagger")
    assert wizard.rank == "back" and "give `rank` as front" in warned[0]
    for name, gear, rank in [
        ("wizard", {"weapon": "dagger", "rank": "front"}, "front"),
        ("wizard", {"weapon": "light crossbow"}, "back"),
        ("cleric", {"weapon": "mace"}, "front"),
        ("ranger", {"weapon": "rapier"}, "front"),
        ("fighter", {"weapon": "longbow"}, "back"),
    ]:
        hero, _, warned = armed_with(name, 5, **gear)
        assert (hero.rank, warned) == (rank, [])


def test_a_crossbow_says_that_it_costs_the_extra_attacks():
    fighter, _, warned = armed_with("fighter", 11, weapon="heavy crossbow")
    assert fighter.attacks[0].count == 1 and "one attack, not 3" in warned[0]
    fighter, _, warned = armed_with("fighter", 11, weapon={"name": "heavy crossbow", "count": 3})
    assert fighter.attacks[0].count == 3 and not warned
    assert not armed_with("fighter", 4, weapon="heavy crossbow")[2]


def test_a_duellist_keeps_to_one_hand_and_a_style_that_does_not_suit_is_named():
    assert str(dnd.hero("fighter", 5, shield=False).attacks[0].damage) == "1d8+6"
    fighter = dnd.hero("fighter", 5, weapon="greataxe")
    assert "Dueling (it does nothing with this greataxe)" in fighter.simplified


def test_magic_weapon_reaches_the_backup_and_yields_to_a_named_bonus():
    fighter, _, warned = armed_with("fighter", 5, weapon="longsword +1", magic_weapon=2)
    assert (fighter.attacks[0].to_hit, fighter.backup[0].to_hit) == (7 + 1, 7 + 2)
    assert "keeps its own +1" in warned[0]


def test_shillelagh_is_counted_only_in_a_monsters_attacks():
    druid, _, warned = armed_with("druid", 5, weapon="quarterstaff", spells="Shillelagh")
    assert "the spell Shillelagh" in druid.left_out and "do not play" in warned[-1]


def test_a_sheet_says_what_a_higher_slot_adds():
    shown = " ".join(printed("hero", "warlock", "9").split())
    assert "(15 ft cone), and 1d6 more for each slot level above 1" in shown


def test_a_cleric_with_two_attacks_is_told_that_divine_strike_is_on_both():
    def notes(weapon):
        return " ".join(dnd.hero("cleric", level=8, weapon=weapon).simplified)

    assert "Divine Strike (on every hit" in notes({"name": "mace", "count": 2})
    assert "Divine Strike" not in notes("mace")
