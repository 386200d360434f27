"""What is particular to each tool's files, and to parties as people keep them."""

import json
from copy import deepcopy
from datetime import date

import openpyxl
import pytest
import yaml

from blocks import CLAW, FIVE_E_TOOLS, FORMATS, FOUNDRY_3, HIT, NEW, item
from tabletop_odds import InputError, dnd
from tabletop_odds.inputs.errors import collect_warnings

BOULDER = HIT.replace("6 (1d6", "21 (4d8")


@pytest.fixture
def read(tmp_path):
    def read(content, name="monsters"):
        text = content if isinstance(content, str) else json.dumps(content)
        (tmp_path / name).write_text(text)
        return dnd.read(tmp_path / name)

    return read


def test_a_5etools_copy_of_a_bestiary_monster(read):
    mods = {"*": {"mode": "replaceTxt", "replace": "the troll", "with": "Grub"}}
    mods["action"] = {
        "mode": "replaceArr",
        "replace": "Bite",
        "items": {"name": "Bite", "entries": [BOULDER]},
    }
    copy = {
        "name": "Grub",
        "source": "HB",
        "hp": {"average": 99},
        "_copy": {"name": "Troll", "_mod": mods},
    }
    (grub,), troll = read({"monster": [copy]}), dnd.monster("troll")
    assert (grub.name, grub.hp, grub.ac, grub.saves) == ("Grub", 99, troll.ac, troll.saves)
    assert [(it.count, str(it.damage)) for it in grub.attacks] == [(1, "4d8+3"), (2, "2d6+4")]
    assert grub.regeneration == 10 and not grub.left_out


def test_a_5etools_copy_of_a_monster_in_the_same_file(read):
    mods = {
        "action": {"mode": "removeArr", "names": "Spew {@recharge 5}"},
        "_": {"mode": "scalarAddHit"},
    }
    copy = {"name": "Dry Brute", "source": "HB", "_copy": {"name": "Peat Brute", "_mod": mods}}
    brute, dry = read({"monster": [FIVE_E_TOOLS, copy]})
    assert (
        dry.attacks == brute.attacks
        and not dry.actions
        and "Changes to the copy" in dry.left_out[0]
    )


def copy_of(original, mods=None, source="MM", **own):
    return {"name": "Grub", "_copy": {"name": original, "source": source, "_mod": mods or {}}} | own


def test_a_5etools_copy_has_its_sources_edition_and_none_of_what_it_replaces(read):
    club = [{"name": "Club", "entries": [BOULDER]}]
    breath = {"mode": "removeArr", "names": "Fire Breath {@recharge 5}"}
    mage, troll, skeleton, dragon, mortal = read(
        [
            copy_of("Mage", source="XMM"),
            copy_of("Troll", action=club, trait=None),
            copy_of("Skeleton", vulnerable=None),
            copy_of("Young Red Dragon", {"action": breath}),
            copy_of("Troll", {"trait": {"mode": "removeArr", "names": "Regeneration"}}),
        ]
    )
    assert mage.hp == dnd.monster("mage", 2024).hp != dnd.monster("mage").hp
    assert [it.name for it in troll.attacks] == ["Club"] and not troll.regeneration
    assert not (skeleton.vulnerabilities or dragon.actions or mortal.regeneration)


def test_a_5etools_copy_builds_on_what_it_keeps(read):
    twice = {"name": "Multiattack", "entries": ["The ogre makes two greatclub attacks."]}
    boss = copy_of("Ogre", {"action": {"mode": "prependArr", "items": twice}})
    ogre, elder, captain = read(
        [boss, copy_of("Grub", name="Elder"), copy_of("Bandit Captain", name="C")]
    )
    assert ogre.attacks[0].count == 2 and not ogre.left_out and elder.attacks == ogre.attacks
    assert [(it.name, it.range) for it in captain.backup] == [("Dagger", "20/60")]
    with pytest.raises(InputError, match="copies that never end"):
        read([copy_of("Elder"), copy_of("Grub", name="Elder")])


def test_what_5etools_says_elsewhere_or_by_rewording_is_named(read):
    three = {"action": {"mode": "replaceTxt", "replace": "two", "with": "three"}}
    about = ["It casts spells, using Charisma (spell save {@dc 14}):"]
    spells = {"name": "Spellcasting", "headerEntries": about, "weekly": {"1": ["{@spell web}"]}}
    more = {"spellcasting": [spells | {"recharge": {"5": ["{@spell fireball}"]}}]}
    brute, copy = read(
        [FIVE_E_TOOLS | more | {"legendaryGroup": {"name": "Bog"}}, copy_of("Troll", three)]
    )
    assert "three in place of two" in copy.left_out[0]
    assert "Web" in [it.name for it in brute.actions]
    assert all(it in " ".join(brute.left_out) for it in ("fireball", "lair of Bog"))


def test_an_obsidian_note_builds_on_a_bestiary_monster(read):
    lines = [
        "[!info] Barn",
        "```statblock",
        "monster: Ogre",
        "hp: 80",
        "saves: Wis +3",
        "actions+:",
    ]
    lines += ["  - name: Millstone", f"    desc: '{BOULDER}.'", "  -", "```"]
    note = "".join(f"> {line}\n" for line in lines)
    (ogre,) = read(note)
    assert (ogre.name, ogre.hp, ogre.ac, ogre.saves["wis"], ogre.saves["str"]) == (
        "Ogre",
        80,
        11,
        3,
        4,
    )
    assert ogre.attacks[0].name == "Millstone" and ogre.backup[0].name == "Javelin"


@pytest.mark.parametrize(
    "dealt",
    ["`dice:2d4+2|noform|avg|text(7)` (`2d4 + 2`)", "7 (`dice: 2d4+2`)", "`dice:2d4+2|avg`"],
)
def test_an_obsidian_note_with_dice_to_roll_and_its_actions_in_pairs(read, dealt):
    text = f"Melee Weapon Attack: `dice:1d20+4|text(+4)` to hit. Hit: {dealt} piercing damage."
    note = {"name": "Cur", "ac": 13, "hp": 11, "stats": [12] * 6, "actions": [["Bite", text]]}
    (cur,) = read(f"```statblock\n{yaml.safe_dump(note)}```")
    assert [(it.name, it.to_hit, str(it.damage)) for it in cur.attacks] == [("Bite", 4, "2d4+2")]


def test_an_improved_initiative_backup_gives_its_creatures(read):
    creature = json.loads(FORMATS["improved initiative"]) | {"InitiativeAdvantage": True}
    backup = {"Creatures": ["a"], "Creatures.a": creature, "Spells.b": {"Name": "Bless"}}
    backup["ImprovedInitiative.Creatures.c"] = json.dumps(creature | {"Name": "Other"})
    first, second = read(backup)
    assert second.name == "Other" and ("quick",) in [it.grants for it in first.traits]


def test_an_initiative_that_2024_needs_and_a_file_lacks(read):
    text = NEW.replace(" Initiative +5 (15)", "")
    assert "taken from Dexterity" in read(text)[0].simplified[0]
    assert read(text.replace("Ash Stalker", "Aboleth"))[0].initiative == 7


def test_foundrys_numbers_overrule_its_text(read):
    actor = deepcopy(FOUNDRY_3)
    actor["items"][2]["system"] |= {
        "attackBonus": "2",
        "damage": {"parts": [["2d8 + @mod", "piercing"]]},
    }
    (brute,) = read(actor)
    assert (brute.attacks[0].to_hit, str(brute.attacks[0].damage)) == (7, "2d8+3")
    assert "not as its text says" in brute.simplified[0]


def effect(name, mode=2, **changes):
    keys = {f"system.{key.replace('_', '.')}": value for key, value in changes.items()}
    every = [{"key": key, "mode": mode, "value": value} for key, value in keys.items()]
    return {"name": name, "transfer": True, "changes": every}


def test_a_foundry_monsters_effects_are_played_or_named(read):
    on = [effect("Hide", traits_dr_value="fire", bonuses_abilities_save="+2")]
    on += [effect("Might", 4, abilities_str_value="24"), effect("Fury", bonuses_mwak_damage="1d6")]
    off = effect("Ward", traits_di_value="acid") | {"disabled": True}
    plain, brute = read([FOUNDRY_3, FOUNDRY_3 | {"effects": [*on, off]}])
    assert "fire" in brute.resistances and not brute.immunities
    assert (brute.saves["dex"], brute.attacks[0].to_hit) == (plain.saves["dex"] + 2, 9)
    assert brute.left_out == ('Active effects ("Fury")',)


def test_foundrys_rolls_that_its_text_lacks_are_played_or_named(read):
    actor = json.loads(FORMATS["foundry 5"])
    bite, fist, spew = (it["system"] for it in actor["items"][-3:])
    bite["description"]["value"] = CLAW.partition(". ")[2]
    bite["activities"]["a"]["damage"]["parts"][0]["types"] = ["fire"]
    fist["activities"]["a"]["range"] = {"value": "10"}
    fist["activities"]["b"]["damage"] = {
        "parts": [{"number": 4, "denomination": 6, "types": ["cold"]}]
    }
    del spew["uses"]["recovery"][0]["formula"]
    (brute,) = read(actor)
    attacks = {it.name: it for it in brute.attacks}
    assert [(str(it.damage), it.type) for it in attacks["Bite"].extra] == [("1d4", "fire")]
    assert attacks["Fist"].reach == 10 and brute.actions[0].recharge == 6
    assert brute.left_out == ('Other rolls ("Fist: 4d6 cold")',)


def test_a_foundry_characters_enchantments_style_and_state(read):
    def gear(name, kind, enchantment, **system):
        magic = [effect(enchantment, 5, rarity="rare")]
        return item(name, kind, equipped=True, **system) | {"effects": magic}

    steps = [{"type": "HitPoints", "value": {"1": "max"}}]
    items = [
        item(
            "Fighter", "class", levels=1, hitDice="d10", advancement=steps, source={"rules": "2024"}
        ),
        item("Defense", "feat", type={"value": "class", "subtype": "fightingStyle"}),
        gear("Longsword", "weapon", "Vicious Weapon", type={"baseItem": "longsword"}),
        gear("Cape", "equipment", "Cape of Wonder"),
    ]
    scores = {"str": {"value": 16}, "cha": {"value": 18}, "wis": {"value": 10, "proficient": 1}}
    state = {"ac": {"calc": "unarmoredBard"}, "hp": {"temp": 8}, "exhaustion": 1}
    system = {"abilities": scores, "attributes": state}
    (hero,) = read({"name": "Ann", "type": "character", "system": system, "items": items})
    assert (hero.ac, hero.temp_hp, hero.exhaustion, hero.saves["wis"]) == (14, 8, 1, 2)
    assert [str(it.damage) for it in hero.attacks[0].extra] == ["2d6"]
    assert "Defen" in " ".join(hero.about) and "Cape of Wonder" in hero.left_out


@pytest.mark.parametrize("name", ["foundry 3", "foundry 5", "open5e 2", "5etools"])
def test_an_export_is_the_same_in_yaml(read, name):
    saved = json.loads(FORMATS[name].replace('"walk": 30', '"walk": 30, "hover": false'))
    assert read(yaml.safe_dump(saved, sort_keys=False)) == read(saved)


@pytest.mark.parametrize("false", ["False", "FALSE"])
def test_false_in_capitals_is_not_true(read, false):
    saved = json.loads(FORMATS["open5e 2"].replace('"walk": 30', '"walk": 30, "hover": false'))
    text = yaml.safe_dump(saved, sort_keys=False)
    assert "false" in text and read(text.replace("false", false)) == read(saved)


def test_an_armour_that_we_do_not_know_is_not_taken_for_none(read):
    with pytest.raises(InputError, match="unknown armorName 'bark'"):
        read(FORMATS["tetra-cube"].replace("natural armor", "bark"))


def test_a_foundry_character(read):
    def job(name, levels, die, rolls):
        steps = [{"type": "HitPoints", "value": rolls}]
        return item(name, "class", levels=levels, hitDice=die, advancement=steps) | {"_id": name}

    def worn(name, kind, **system):
        return item(name, "equipment", equipped=True, type={"value": kind}, **system)

    more = [{"transfer": True, "changes": [{"key": "system.attributes.ac.bonus", "value": "+1"}]}]
    items = [
        job("Warlock", 1, "d8", {"1": "avg"}),
        job("Paladin", 2, "d10", {"1": "max", "2": 9}),
        worn("Chain Mail", "heavy", armor={"value": 16}),
        worn("Cloak of Protection", "wondrous", rarity="uncommon") | {"effects": more},
        worn("Hat of Wonder", "wondrous", rarity="rare"),
        item("Dawn", "weapon", equipped=True, magicalBonus=1, type={"baseItem": "greatsword"}),
        item("Sentinel", "feat", type={"value": "feat"}),
        item("Bless", "spell", level=1, preparation={"mode": "prepared", "prepared": True}),
        item("Command", "spell", level=1, preparation={"mode": "prepared"}),
    ]
    system = {"abilities": {"str": {"value": 17}, "con": {"value": 14}, "cha": {"value": 15}}}
    system |= {"attributes": {"ac": {"calc": "default"}, "hp": {"value": 20}}}
    system |= {"details": {"originalClass": "Paladin"}, "traits": {"dr": {"value": ["fire"]}}}
    (hero,) = read({"name": "Ann", "type": "character", "system": system, "items": items})
    assert (hero.level, hero.hp, hero.current_hp, hero.ac) == (3, 10 + 9 + 5 + 6, 20, 17)
    assert (hero.attacks[0].name, hero.attacks[0].to_hit, hero.saves["cha"]) == ("greatsword", 6, 5)
    names = [it.name for it in hero.actions]
    assert "Bless" in names and "Command" not in names and hero.provoked_by
    assert hero.resistances == ("fire",) and "Hat of Wonder" in hero.left_out


def test_xml_that_expands_is_refused(read):
    with pytest.raises(InputError, match="not XML that we can read"):
        read('<!DOCTYPE c [<!ENTITY a "aaaa">]><compendium><monster>&a;</monster></compendium>')


def test_one_bad_record_does_not_stop_the_one_that_was_asked_for(tmp_path):
    bad = [FIVE_E_TOOLS | {"name": "Broken", "hp": 7}, FIVE_E_TOOLS | {"name": "Blank", "hp": {}}]
    (file := tmp_path / "book.json").write_text(json.dumps({"monster": [*bad, FIVE_E_TOOLS]}))
    with collect_warnings() as warned:
        assert dnd.Combatant.parse({"file": file, "monster": "peat brute"}).hp == 45
    assert not warned
    with pytest.raises(InputError, match="no number for its hit points"):
        dnd.Combatant.parse({"file": file, "monster": "Blank"})


def test_a_copy_of_an_srd_monster_is_mended_as_the_bestiarys_is(read):
    text = FORMATS["text"].split("Magic Res")[0].replace("Peat Brute", "Brown Bear") + CLAW
    assert read(text)[0].attacks[0].to_hit == 6


def party(heroes):
    return [(it.name, it.level, it.hp, it.current_hp) for it in heroes]


ANN_AND_BO = [("Ann", 5, 49, 31), ("Bo", 5, 22, None)]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Race,Class,Level,HP,Passive "
        "Perception\nAnn,Elf,Fighter,5,31/49,12\nBo,Orc,Wizard,5,22/22,9",
        "Name;Class & Level;Health\nAnn;Fighter 5;31 / 49\nBo;Wizard 5;22\nTotal;;71",
        "# Us\n\n| Name | Class | Level | HP |\n|:--|---|---|--:|\n| Ann | Fighter | 5 | 31/49 |\n"
        "| Bo | Wizard | 5 | 22 |",
        "Name,Ann,Bo\nClass,Fighter,Wizard\nLevel,5,5\nHP,31/49,22",
        "Our party\n,Ann,Bo\nClass,Fighter,Wizard\nLevel,5,5\nHP,31/49,22",
    ],
)
def test_a_party_as_people_keep_it(read, text):
    with collect_warnings():
        assert party(read(text, "party.csv")) == ANN_AND_BO


def test_columns_that_we_have_no_use_for_are_named_once(read):
    with collect_warnings() as warned:
        read("Class,Level,Race,Background\nFighter,5,Elf,Sage\nWizard,5,Orc,Sage", "party.csv")
    assert len(warned) == 1 and "'race' or 'background'" in warned[0]
    with pytest.raises(InputError, match=r"unknown column 'levle'\. Did you mean 'level'"):
        read("Class,Levle\nFighter,5", "party.csv")


def test_a_workbook_with_merged_cells_dates_and_another_sheet(tmp_path):
    book, day = openpyxl.Workbook(), date(2024, 1, 4)
    sheet = book.active
    for row in [
        ["Party", day],
        ["Name", "Class", "Level", "HP", "Joined"],
        ["Ann", "Fighter", 5, "31/49", day],
        ["Bo", "Wizard", None, 22],
    ]:
        sheet.append(row)
    sheet.merge_cells("C3:C4")
    book.create_sheet("Log").append([day, "We met an ogre"])
    book.save(file := tmp_path / "party.xlsx")
    with collect_warnings():
        assert party(dnd.read(file)) == ANN_AND_BO
        sheet["D4"] = day
        book.save(file)
        with pytest.raises(InputError, match="row 4 is a date"):
            dnd.read(file)


def test_fight_clubs_list_of_spells_counts_beside_one_cast_at_will(read):
    about = "The brute is a 5th-level spellcaster (spell save DC 13). It can cast light at will."
    more = f"<trait><name>Spellcasting</name><text>{about}</text></trait>"
    more += "<slots>4,3,2</slots><spells>Fireball</spells></monster>"
    [caster] = read(FORMATS["fight club"].replace("</monster>", more))
    assert "Fireball" in [it.name for it in caster.actions] and caster.slots["level 3"] == 2


@pytest.mark.parametrize(("line", "text"), [("Proficiency Bonus", "+2"), ("Gear", "Longbow")])
def test_a_line_of_the_header_in_fight_club_is_no_ability(read, line, text):
    more = f"<trait><name>{line}</name><text>{text}</text></trait></monster>"
    assert read(FORMATS["fight club"].replace("</monster>", more)) == read(FORMATS["fight club"])


def test_a_sheets_spell_dc_and_sneak_attack_are_pointed_out(read):
    rows = "Class,Level,Weapon,Damage,DC\nCleric,5,Mace,1d6+2,15\nRogue,5,Shortbow,1d6+4+3d6,"
    with collect_warnings() as warned:
        assert len(read(rows, "party.csv")) == 2
    assert "DC of Cleric is skipped" in warned[0] and "Sneak Attack on top of" in warned[1]


def test_a_breath_with_no_recharge_is_pointed_out(read):
    with collect_warnings() as warned:
        read(FORMATS["text"].replace("Spew (Recharge 5-6)", "Peat Breath"))
    assert "Peat Breath is given no recharge" in warned[0]


def test_terms_on_a_speed_or_an_immunity_are_named(read):
    saved = json.loads(FORMATS["5etools"])
    saved = saved["monster"][0] if "monster" in saved else saved
    saved["speed"] = {"walk": 30, "fly": {"number": 60, "condition": "(when winged)"}}
    saved["conditionImmune"] = [{"conditionImmune": ["charmed"], "note": "(while raging)"}]
    (brute,) = read(saved)
    assert all(it in " ".join(brute.simplified) for it in ("when winged", "while raging"))


def test_a_foundry_formula_that_we_cannot_work_out_is_named(read):
    steps = [{"type": "HitPoints", "value": {"1": "max"}}]
    odd = {"custom": {"enabled": True, "formula": "(@scale.fighter.surge)d6"}}
    attack = {"a": {"type": "attack", "damage": {"parts": [odd, odd]}}}
    items = [
        item("Fighter", "class", levels=1, hitDice="d10", advancement=steps),
        item("Longsword", "weapon", equipped=True, activities=attack),
    ]
    system = {"abilities": {"str": {"value": 16}}, "attributes": {"ac": {}}}
    boon = effect("Boon", abilities_str_value="@prof")
    actor = {"name": "Ann", "type": "character", "system": system, "items": items}
    (hero,) = read(actor | {"effects": [boon]})
    assert hero.strength == 16 and {"Boon", "any extra damage of Longsword"} <= set(hero.left_out)
