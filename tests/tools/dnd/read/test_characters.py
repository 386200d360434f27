"""Several classes, subclasses, feats and items, and how they combine."""

import random
import re
from itertools import permutations

import pytest
import yaml

from helpers import ROOT, printed
from tabletop_odds import dnd
from tabletop_odds.inputs.errors import InputError, collect_warnings
from tabletop_tools.dnd.read.heroes import catalogue, classes
from tabletop_tools.dnd.studies.encounters import DndEncounter


def party(given, edition=2014):
    return DndEncounter.parse({"party": given, "monsters": "ogre", "edition": edition}).party


def one(given, edition=2014):
    (hero,) = party(given if isinstance(given, str) else [given], edition)
    return hero


def spell_slots(hero):
    return {name: size for name, size in hero.slots.items() if "level" in name}


def action(hero, name):
    return next(it for it in hero.actions if it.name == name)


def swings(hero):
    return sum(it.count for it in hero.attacks)


def test_hit_dice_proficiency_and_saves_of_two_classes():
    """5.1, Multiclassing. Only the first class gives saves, and a whole die."""
    hero = one("fighter 3 / wizard 2")
    assert (hero.level, hero.hp, str(hero.hit_dice)) == (5, 10 + 2 * 6 + 2 * 4 + 10, "3d10+2d6+10")
    assert (hero.saves["con"], hero.saves["int"], hero.attacks[0].to_hit) == (2 + 3, 1, 3 + 3)
    assert one("wizard 2 / fighter 3").hp == 6 + 4 + 3 * 6 + 10


@pytest.mark.parametrize(
    ("given", "edition", "slots"),
    [
        ("ranger 4 / wizard 3", 2014, [4, 3, 2]),  # The SRD's own example
        ("paladin 5 / sorcerer 2", 2014, [4, 3]),
        ("paladin 5 / sorcerer 2", 2024, [4, 3, 2]),
        ("paladin 3 / ranger 3", 2014, [3]),
        ("paladin 5 / fighter 2", 2014, [4, 2]),
    ],
)
def test_classes_share_their_slots(given, edition, slots):
    """5.1 and 5.2, Multiclassing, Spell Slots."""
    assert list(spell_slots(one(given, edition)).values()) == slots


def test_shared_slots_teach_no_higher_spell():
    assert "Fireball" not in [it.name for it in one("wizard 3 / cleric 3").actions]


def test_pact_slots_stand_beside_the_others_and_pay_for_smites():
    hero = one("paladin 5 / warlock 3")
    assert spell_slots(hero) == {"level 1": 4, "level 2": 2, "pact level 2": 2}
    assert "pact level 2" in hero.slots_for(hero.smites[0])


def test_extra_attack_does_not_stack():
    assert [swings(one(f"fighter {n} / paladin 5")) for n in (4, 5, 11)] == [2, 2, 3]
    assert swings(one("fighter 4 / paladin 4")) == 1


def test_cantrips_go_by_the_whole_level():
    assert str(one("wizard 4 / fighter 1").attacks[0].damage) == "2d10"


def test_a_second_class_gets_a_weapon_that_it_can_use():
    hero = one("fighter 3 / rogue 2")
    assert hero.attacks[0].name == "shortsword" and hero.once_per_turn


def test_two_kinds_of_damage_once_a_turn_both_count():
    hero = one("ranger 5 / rogue 3")
    assert hero.once_per_turn and [it.once_per_turn for it in hero.smites] == [True]


@pytest.mark.parametrize(
    "given",
    [
        "paladin 5 + warlock 2",
        "Paladin 5/Warlock 2",
        "level 5 paladin / level 2 warlock",
        {"classes": {"paladin": 5, "warlock": 2}},
        {"class": "paladin/warlock", "level": "5/2"},
        {"class": "paladin 5 / warlock 2", "level": 7},
    ],
)
def test_every_way_to_write_two_classes(given):
    assert one(given) == one("paladin 5 / warlock 2")


@pytest.mark.parametrize(
    ("typed", "heroes"),
    [
        ("fighter 5 + fighter 5", 2),
        ("fighter 5 with sentinel, cloak of protection and a +1 longsword, wizard 5", 2),
        ("fighter 5 (alert, tough), wizard 5 with tough", 2),
        ("fighter 5 with alert and tough", 1),
        ("fighter 5 with alert, wolf", 2),
    ],
)
def test_where_one_hero_ends_and_the_next_begins(typed, heroes):
    assert len(party(typed, 2024)) == heroes


def test_a_feat_takes_the_place_of_an_improvement_unless_scores_are_given():
    def strength(**more):
        return dnd.hero("fighter", 6, **more).strength

    assert (strength(), strength(feats="sentinel"), strength(feats="tough, alert")) == (20, 18, 16)
    assert strength(feats="sentinel", scores={"str": 20}) == 20
    assert strength(feats="heavy armor master") == 19
    assert strength(feats="defense") == 20


def test_too_many_feats_are_played_with_a_warning():
    with collect_warnings() as notes:
        dnd.hero("fighter", 1, feats="tough, alert")
    assert "0 improvements to spend on its 2 feats" in notes[0]


@pytest.mark.parametrize(
    ("job", "edition", "fourth", "warned"),
    [
        ("fighter", 2014, "ring of resistance (fire)", True),
        ("fighter", 2024, "ring of resistance (fire)", False),
        ("fighter", 2024, "amulet of health", True),
        ("rogue", 2024, "amulet of health", False),
    ],
)
def test_a_fourth_attunement_brings_a_warning(job, edition, fourth, warned):
    items = f"cloak of protection, ring of protection, winged boots, +1 rapier, {fourth}"
    with collect_warnings() as notes:
        dnd.hero(job, 13, edition, items=items)
    assert any("can attune to 3 items" in it for it in notes) == warned


def test_what_the_plain_feats_add():
    scores = {"scores": {"str": 18}}
    plain, hero = (
        dnd.hero("fighter", 8, feats=it, **scores) for it in ([], "tough, alert, resilient (wis)")
    )
    assert (hero.hp - plain.hp, hero.initiative - plain.initiative) == (16, 5)
    assert hero.saves["wis"] - plain.saves["wis"] == 3 and hero.never_surprised


def test_a_sharpshooter_is_built_as_an_archer():
    bow = one("fighter 6 with sharpshooter").attacks[0]
    assert (bow.name, bow.to_hit, bow.power_attack) == ("longbow", 3 + 4 + 2, 5)
    assert bow.plain()["range"] == "600"
    assert one("fighter 6 with sharpshooter", 2024).attacks[0].point_blank


def test_a_crossbow_expert_ignores_loading():
    hero = one("fighter 5 with crossbow expert")
    assert swings(hero) == 2 and "Second Shot" in [it.name for it in hero.actions]


def test_in_2024_a_great_weapon_master_adds_proficiency_only_in_the_attack_action():
    hero = one("fighter 5 with great weapon master", 2024)
    hew = action(hero, "Hew").attacks[0]
    assert (hero.attacks[0].damage.modifier, hew.damage.modifier, hew.power_attack) == (4 + 3, 4, 0)


@pytest.mark.parametrize(
    ("items", "ac", "saves"),
    [
        ("cloak of protection, ring of protection", 2, 2),
        ("ring of protection, ring of protection", 1, 1),
        ("+1 shield, +2 splint", 3, 0),
        ("bracers of defense", 0, 0),
    ],
)
def test_bonuses_add_up_but_not_from_two_of_one_item(items, ac, saves):
    plain, hero = dnd.hero("fighter", 5), dnd.hero("fighter", 5, items=items)
    assert (hero.ac - plain.ac, hero.saves["wis"] - plain.saves["wis"]) == (ac, saves)


def test_two_sources_of_extra_damage_and_of_resistance_both_count():
    hero = dnd.hero("paladin", 11, items="frost brand, ring of resistance (acid)")
    assert {it.type for it in hero.attacks[0].extra} == {"cold", "radiant"}
    assert set(hero.resistances) == {"fire", "acid"} and not hero.backup[0].extra


def test_an_item_that_sets_a_score_never_lowers_it():
    def strength(level, items):
        return dnd.hero("fighter", level, items=items).strength

    gauntlets, belt = "gauntlets of ogre power", "belt of fire giant strength"
    assert [strength(1, gauntlets), strength(6, gauntlets), strength(6, [belt, gauntlets])] == [
        19,
        20,
        25,
    ]


def test_the_four_potions():
    """5.1, Potion of Healing."""
    kinds = [
        "2 potions of healing",
        *(f"potion of {it} healing" for it in ("greater", "superior", "supreme")),
    ]
    potions = [it for it in dnd.hero("rogue", 5, items=kinds).actions if it.consumable]
    assert [(str(it.heal), it.uses) for it in potions] == [
        ("2d4+2", 2),
        ("4d4+4", 1),
        ("8d4+8", 1),
        ("10d4+20", 1),
    ]


def every(what):
    for name, it in catalogue.book(what).items():
        yield f"{name} ({next(iter(it['choose']))})" if "choose" in it else name


@pytest.mark.parametrize("edition", [2014, 2024])
@pytest.mark.parametrize("what", ["feat", "item"])
def test_every_feat_and_item_changes_the_hero_or_says_why_not(what, edition):
    for name in {*every(what)} - {"Weapon", "Armour", "Shield"}:
        with collect_warnings():
            plain, hero = (
                dnd.hero("fighter 4 / wizard 3", 7, edition, **{f"{what}s": it}).plain()
                for it in ([], [name])
            )
        assert hero | {"about": 0} != plain | {"about": 0} or name in plain["about"][3], name


@pytest.mark.parametrize("seed", range(12))
def test_the_order_of_feats_and_worn_items_does_not_matter(seed):
    rng = random.Random(seed)
    worn = [it for it in every("item") if re.match("Ring|Cloak|Belt|Amulet|Gauntlets|Stone", it)]
    feats = ["tough", "alert", "sentinel", "war caster", "lucky", "resilient (con)"]
    job, feats, items = rng.choice(classes.names()), rng.sample(feats, 3), rng.sample(worn, 4)
    with collect_warnings():
        first, second = (dnd.hero(job, 12, feats=feats[::n], items=items[::n]) for n in (1, -1))
    for name in ("hp", "ac", "saves", "initiative", "strength", "attacks"):
        assert getattr(first, name) == getattr(second, name)
    assert set(first.resistances) == set(second.resistances)


def test_a_sheet_has_columns_for_all_of_it(tmp_path):
    (tmp_path / "party.csv").write_text(
        "Name;Class;Level;Subclass;Feats;Items\n"
        "Ann;Paladin 5 / Warlock 2;;Oath of Devotion;Sentinel;+1 longsword, Cloak of Protection\n"
        "Bo;wizard;7;;;\n"
    )
    ann, bo = party(str(tmp_path / "party.csv"))
    typed = one("paladin 5 / warlock 2 with sentinel, +1 longsword and cloak of protection")
    assert ann.plain() == typed.plain() | {"name": "Ann"} and bo.hp == one("wizard 7").hp


def test_the_manuals_subclass_is_short_and_spends_its_dice(tmp_path):
    text = re.search(
        r"```yaml\n(name: Bladedancer.*?)```", (ROOT / "docs/heroes.md").read_text(), re.S
    )[1]
    (mine := tmp_path / "bladedancer.yaml").write_text(text)
    hero = dnd.hero("fighter", 7, subclass=str(mine))
    assert len(text.splitlines()) < 25 and hero == dnd.hero(
        "fighter", 7, subclass=yaml.safe_load(text)
    )
    assert "(Bladedancer)" in hero.about[0] and hero.attacks[0].crit_range == 20
    spent = {it.resource: it for it in dnd.encounter([hero], "troll").spent}["flourishes"]
    assert spent.available == 5 and spent.mean_spent > 2


def test_a_feat_and_an_item_of_your_own(tmp_path):
    (feat := tmp_path / "Nimble.yaml").write_text("plus: {speed: 10, ac: 1}\nraises: {dex: 2}\n")
    sword = {"name": "Dawn", "wields": "longsword", "enchants": 2}
    sword["weapon"] = {"fields": {"extra": ["1d4 radiant"]}}
    hero = dnd.hero("fighter", 5, feats=str(feat), items=[sword])
    assert (hero.speed.walk, hero.ac, hero.initiative) == (40, 20, 3)
    assert (hero.attacks[0].to_hit, hero.attacks[0].extra[0].type) == (3 + 3 + 2, "radiant")


def test_each_class_has_its_subclass_in_a_file():
    files = [classes.ours(it) for it in (classes.DATA / "subclasses").glob("*.yaml")]
    assert sorted(it["class"] for it in files) == classes.names()


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("fighter 5 with sentinal", "unknown feat 'sentinal'. Did you mean 'Sentinel'"),
        ("fighter 5 with cloak of protecton", "Did you mean 'Cloak of Protection'"),
        ({"class": "fighter", "level": 5, "feats": "flame tongue"}, "That is under items"),
        ("fighter 15 / wizard 6", "come to level 21"),
        ("fighter 5 / fighter 2", "each class once"),
        ({"class": "fighter 5 / wizard 2", "level": 8}, "comes to level 7, but level says 8"),
        ("fighter 5 with resilient", "Resilient needs one of con"),
        ("fighter 5 with +7 longsword", r"the bonus of '\+7 longsword'"),
        ({"class": "fighter", "level": 5, "form": "wolf"}, "form is for Wild Shape"),
        ({"class": "druid", "level": 5, "form": "wollf"}, "wolf"),
        ({"class": "druid", "level": 2, "form": "mammoth"}, "over this hero's level"),
    ],
)
def test_bad_input_names_its_cause(given, cause):
    with pytest.raises(InputError, match=cause):
        one(given)


def test_the_command_shows_a_character_and_lists_what_there_is():
    shown = printed("hero", "paladin 5 / warlock 2 with sentinel")
    assert "level 2 warlock (Fiend)" in shown and "Sentinel" in shown and "pact level 1" in shown
    listed = " ".join(printed("hero").split())
    assert "Great Weapon Master" in listed and "Flame Tongue" in listed


def test_a_weapon_may_be_silvered():
    [attack] = dnd.hero("fighter", 3, weapon="Silvered longsword").attacks
    assert (attack.name, attack.material) == ("longsword", "silver")


@pytest.mark.parametrize("edition", [2014, 2024])
def test_a_sun_blade_has_finesse_and_so_carries_a_sneak_attack(edition):
    """5.1 and 5.2, Sun Blade."""
    assert dnd.hero("rogue", 5, edition=edition, items=["sun blade"]).once_per_turn


@pytest.mark.parametrize("edition", [2014, 2024])
def test_every_two_classes_make_a_hero(edition):
    for first, second in permutations(classes.names(), 2):
        with collect_warnings():
            assert dnd.hero(f"{first} 3 / {second} 4", 7, edition).attacks


@pytest.mark.parametrize(("edition", "casts"), [(2014, True), (2024, False)])
def test_only_in_2014_can_action_surge_be_a_spell(edition, casts):
    assert action(one("fighter 2 / wizard 5", edition), "Action Surge").any_action == casts


def test_what_needs_a_weapon_is_left_out_by_name_for_a_hero_with_none():
    hero = one("rogue 1 / wizard 5")
    assert not hero.once_per_turn and hero.left_out == ("Sneak Attack (it needs a weapon)",)
    assert not one("paladin 2 / sorcerer 6").smites and one("warlock 14").smites


@pytest.mark.parametrize(
    ("items", "ac"),
    [([], 15), (["cloak of protection"], 16), (["bracers of defense", "ring of protection"], 18)],
)
def test_items_add_to_mage_armor(items, ac):
    """5.1, Mage Armor, which sets only the base."""
    hero = dnd.hero("wizard", 5, items=items)
    assert hero.ac + action(hero, "Mage Armor").effects[0].ac == ac


@pytest.mark.parametrize(
    ("given", "kit", "off_hand"),
    [
        ("fighter 5 with two-weapon fighting and a +1 shortsword", "shortsword, scimitar", 4),
        ("ranger 5 with two-weapon fighting and 2 +1 shortswords", "shortsword, shortsword", 5),
        ("rogue 5 with 2 daggers", "dagger, dagger", 0),
    ],
)
def test_a_named_light_weapon_is_still_one_of_a_pair(given, kit, off_hand):
    hero = one(given)
    assert hero.about[2].endswith(kit) and "shield" not in hero.about[2]
    assert action(hero, "Off hand").attacks[0].damage.modifier == off_hand


def test_dueling_needs_no_other_weapon():
    """5.1, Dueling."""
    hero = dnd.hero("fighter", 5, weapon="shortsword", off_hand="shortsword")
    assert hero.attacks[0].damage.modifier == 4


@pytest.mark.parametrize(
    ("given", "kit"),
    [
        ("fighter 5 with dueling", "splint, shield, rapier"),
        ("barbarian 5 with a +1 shield", "breastplate, shield, longsword"),
    ],
)
def test_a_duellist_or_a_shield_bearer_takes_a_one_handed_weapon(given, kit):
    assert one(given, 2024).about[2] == kit


def test_either_blade_may_have_nick():
    hero = dnd.hero("rogue", 5, 2024, weapon="scimitar", off_hand="shortsword")
    assert swings(hero) == 2


@pytest.mark.parametrize(
    ("given", "armour", "ac"),
    [
        ({"class": "fighter", "str": 8, "dex": 20, "weapon": "rapier"}, "studded leather", 19),
        ({"class": "cleric", "str": 10}, "breastplate", 16),
        ({"class": "barbarian", "dex": 16, "con": 18}, "greataxe", 17),
        ({"class": "barbarian", "items": "bracers of defense"}, "greataxe", 17),
        ({"class": "fighter 1 / barbarian 4"}, "breastplate", 16),
    ],
)
def test_armour_suits_the_heros_scores_items_and_features(given, armour, ac):
    hero = one(given | {"level": 5})
    assert (hero.about[2].split(", ")[0], hero.ac) == (armour, ac)


def test_armour_that_is_too_heavy_slows_its_wearer():
    """5.1, Heavy Armor."""
    speeds = [dnd.hero("fighter", 5, items="plate", str=it).speed.walk for it in (14, 15)]
    assert speeds == [20, 30]


@pytest.mark.parametrize(
    ("given", "lost"), [("barbarian 5 with plate", "Rage"), ("monk 5 with hide", "Martial Arts")]
)
def test_armour_that_rules_out_a_feature_brings_a_warning(given, lost):
    """5.1, Rage; Fast Movement; Martial Arts; Unarmored Movement."""
    with collect_warnings() as notes:
        hero = one(given)
    assert lost not in [it.name for it in hero.actions] and hero.speed.walk == 30
    assert notes[0].startswith(f"{lost} does nothing")


def test_in_2024_a_feats_point_is_not_wasted():
    assert [one("fighter 5 with sentinel", it).strength for it in (2014, 2024)] == [16, 18]


def test_a_wand_helps_a_quickened_spell_too():
    hero = one("sorcerer 6 with a wand of the war mage +2")
    assert action(hero, "Quickened Spell").attacks[0].to_hit == hero.attacks[0].to_hit == 9


@pytest.mark.parametrize(
    ("items", "ac", "spare"),
    [
        ("plate, +2 leather armor", 20, "leather +2"),
        ("+1 plate, +1 breastplate", 21, "breastplate +1"),
        ("plate, +3 half plate", 22, "plate"),
        ("+1 shield, +2 shield", 21, "Shield +1"),
    ],
)
def test_only_one_armour_and_one_shield_count(items, ac, spare):
    """5.1, Armor, +1, +2, or +3; Shields."""
    hero = dnd.hero("fighter", 5, items=items)
    assert (hero.ac, hero.left_out) == (ac, (f"{spare} (a better one is in use)",))


@pytest.mark.parametrize(
    ("given", "kit"),
    [
        ("rogue 5 with +1 dagger and +1 shortsword", "dagger, shortsword"),
        ("ranger 5 with scimitar, shortsword and longbow", "scimitar, shortsword"),
        ("rogue 5 with crossbow expert and 2 hand crossbows", "hand crossbow, hand crossbow"),
    ],
)
def test_a_free_hand_takes_a_light_weapon_that_the_hero_owns(given, kit):
    assert one(given, 2024).about[2].endswith(kit)


def test_two_weapons_must_be_light_and_need_two_hands():
    """5.1, Two-Weapon Fighting."""
    with collect_warnings() as notes:
        dnd.hero("rogue", 5, weapon="rapier", off_hand="dagger")
    assert "must both be Light" in notes[0]
    for more in ({"off_hand": "greatsword"}, {"off_hand": "dagger", "shield": True}):
        with pytest.raises(InputError, match="needs a hand"):
            dnd.hero("fighter", 5, weapon="scimitar", **more)


@pytest.mark.parametrize(
    "given", ["ranger 5 with flame tongue", "fighter 5 with archery, +1 longbow and flame tongue"]
)
def test_an_archers_flame_tongue_is_its_sword(given):
    hero = one(given)
    assert not hero.attacks[0].extra
    assert "sword" in hero.backup[0].name and hero.backup[0].extra[0].type == "fire"


def from_sheet(tmp_path, text, name="party.csv"):
    (tmp_path / name).write_text(text)
    with collect_warnings() as notes:
        (hero,) = party(str(tmp_path / name))
    return hero, " ".join(notes)


def test_a_save_that_is_given_leaves_the_others_alone(tmp_path):
    hero, _ = from_sheet(tmp_path, "Class,Level,Str Save,Wis Save\nFighter,5,,+6")
    assert hero.saves == one("fighter 5").saves | {"wis": 6}
    assert dnd.Combatant(srd="ogre", saves="Wis +3").saves["str"] == 4


@pytest.mark.parametrize(
    ("row", "to_hit", "damage", "extra"),
    [
        ("Ranger,5,Elven Longbow,,1d8", 9, "1d8+4", []),
        ("Rogue,5,Moon-touched Rapier,,1d8", 7, "1d8+4", []),
        ("Fighter,5,Flame Tongue Greatsword,,2d6", 7, "2d6+4", ["fire"]),
        ("Paladin,5,Sun Blade,,", 9, "1d8+8", ["radiant"]),
        ("Fighter,5,Longsword,,1d8+4 + 2d6 fire", 7, "1d8+4", ["fire"]),
        ("Fighter,5,Flame Tongue,,1d8+4 slashing plus 2d6 fire", 7, "1d8+4", ["fire"]),
        ("Fighter,5,Flame Tongue,,1d8+2d6+4", 7, "1d8+2d6+4", []),
        ("Fighter,5,,+8,", 8, "1d8+6", []),
        ("Wizard,5,Ray of Frost,,", 7, "2d8", []),
    ],
)
def test_an_attack_as_a_sheet_has_it(tmp_path, row, to_hit, damage, extra):
    first = from_sheet(tmp_path, f"Class,Level,Weapon,To Hit,Damage\n{row}")[0].attacks[0]
    assert (first.to_hit, str(first.damage).split()[0]) == (to_hit, damage)
    assert [it.type for it in first.extra] == extra and first.type != "fire"


def test_a_number_with_no_attack_names_its_column(tmp_path):
    with pytest.raises(InputError, match="reach belongs to an attack"):
        from_sheet(tmp_path, "Class,Level,Reach\nWizard,5,10")


def test_a_second_weapon_row_is_not_played_in_silence(tmp_path):
    rows = "Class,Level,Weapon,To Hit,Damage\nFighter,5,Sword,7,1d8+4\n,,Bow,5,1d8+2"
    assert "makes all those attacks each turn" in from_sheet(tmp_path, rows)[1]


@pytest.mark.parametrize("cell", ["Vengeance / Hexblade", '"Vengeance, Hexblade"'])
def test_each_class_has_its_subclass_in_turn(tmp_path, cell):
    notes = from_sheet(tmp_path, f"Class,Subclass\nPaladin 5 / Warlock 2,{cell}")[1]
    assert "paladin, who stands in for 'Vengeance'" in notes
    assert "warlock, who stands in for 'Hexblade'" in notes


def test_a_markdown_table_may_have_its_heroes_across_the_top(tmp_path):
    table = "| | Ann |\n|---|:-:|\n| Class | Fighter |\n| Level | 5 |\n| HP | 31/49 |"
    hero, notes = from_sheet(tmp_path, table, "party.md")
    assert (hero.name, hero.current_hp, notes) == ("Ann", 31, "")


def test_a_spell_waits_for_the_fight_if_it_would_hold_up_another_or_only_adds_speed():
    def beforehand(spells):
        return [it.name for it in dnd.hero("druid", 7, spells=spells).actions if it.precast]

    assert beforehand("Stoneskin, Longstrider") == ["Stoneskin"]
    assert beforehand("Stoneskin, Call Lightning") == []


def test_a_row_with_items_and_no_level_is_asked_for_its_level(tmp_path):
    with pytest.raises(InputError, match="Fighter needs a level"):
        from_sheet(tmp_path, "Class,Level,HP,To Hit,Damage,Items\nFighter,,49,7,2d6+4,plate")


@pytest.mark.parametrize(("edition", "ability"), [(2024, "dex"), (2014, "str")])
def test_a_monk_of_2024_grapples_by_dexterity(edition, ability):
    """5.2, Monk, Dexterous Attacks."""
    [monk] = party([{"class": "monk", "level": 5, "feats": "grappler"}], edition)
    assert (
        next(it for it in monk.actions if it.name == "Grappler").attacks[0].dc
        == 8 + monk.saves[ability]
    )


@pytest.mark.parametrize(
    ("typed", "in_hand", "drawn"),
    [
        ("fighter 5 with a +1 longbow", "longsword", "longbow"),
        ("fighter 5 with a +1 longbow and a maul", "maul", "longbow"),
        ("monk 5 with a shortbow", "quarterstaff", "shortbow"),
        ("ranger 5 with a +1 rapier", "longbow", "rapier"),
        ("fighter 5 with archery and a shortbow", "shortbow", "longsword"),
        ("ranger 5 with two shortswords", "shortsword", "longbow"),
        ("ranger 5 with a shield and a rapier", "rapier", "longbow"),
    ],
)
def test_a_lone_weapon_for_the_other_range_is_kept_in_reserve(typed, in_hand, drawn):
    hero = one(typed)
    assert (hero.attacks[0].name, hero.backup[0].name) == (in_hand, drawn)


def test_a_second_weapon_in_the_weapons_cell_is_carried():
    both = one({"class": "rogue", "level": 5, "weapon": "Rapier, Light Crossbow"})
    assert (both.attacks[0].name, both.backup[0].name) == ("rapier", "light crossbow")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Thorin: fighter 5", {"name": "Thorin", "class": "fighter", "level": 5}),
        ("Sir Bran (level 5 paladin)", {"name": "Sir Bran", "class": "paladin", "level": 5}),
        ("fighter/wizard 2/5", "fighter 2 / wizard 5"),
        ("monk 5 with two potions of healing", "monk 5 with 2 potions of healing"),
        ("bard 2 with a silvered rapier", {"class": "bard", "level": 2, "weapon": "silver rapier"}),
    ],
)
def test_other_ways_to_type_a_hero(typed, meant):
    assert one(typed).plain() == one(meant).plain()


@pytest.mark.parametrize(
    ("typed", "untrained"),
    [
        ("wizard 5 with shield", True),
        ("sorcerer 8 with +1 leather", True),
        ("warlock 5 with +1 leather", False),
        ("fighter 1 / wizard 4 with plate", False),
    ],
)
def test_armour_that_would_stop_its_spells_is_named(typed, untrained):
    with collect_warnings() as warned:
        one(typed)
    assert any("could cast no spells" in it for it in warned) == untrained


@pytest.mark.parametrize(
    ("given", "in_hand", "drawn"),
    [
        ({"class": "fighter", "level": 5, "scores": {"str": 8, "dex": 18}}, "rapier", "shortbow"),
        ({"class": "fighter", "level": 5, "scores": {"dex": 20}}, "longsword", "javelin"),
        ("monk 8 with polearm master", "quarterstaff", "dart"),
        ("fighter 8 with polearm master", "glaive", "javelin"),
        ("rogue 8 with crossbow expert", "hand crossbow", "shortsword"),
        ("warlock 2 / sorcerer 9", "Eldritch Blast", "light crossbow"),
        ("cleric 8 / wizard 1", "Sacred Flame", "javelin"),
    ],
)
def test_we_choose_attacks_that_suit_the_hero(given, in_hand, drawn):
    edition = 2014 if isinstance(given, dict) else 2024
    hero = one(given, edition)
    assert (hero.attacks[0].name, hero.backup[0].name) == (in_hand, drawn)


@pytest.mark.parametrize(
    ("typed", "helped"),
    [
        ("sorcerer 5", True),
        ("sorcerer 5 with a dagger", True),
        ("paladin 6 / sorcerer 1", False),
        ("warlock 2 / sorcerer 9", False),
    ],
)
def test_innate_sorcery_helps_only_a_sorcerers_spells(typed, helped):
    """5.2, Sorcerer, Innate Sorcery."""
    hero = one(typed, 2024)
    assert any(it.name == "Innate Sorcery" for it in hero.actions) == helped
    assert any(it.startswith("Innate Sorcery") for it in hero.left_out) != helped


def test_a_strong_monk_punches_with_its_strength():
    """5.1, Monk, Martial Arts."""
    hero = one("monk 5 with belt of hill giant strength")
    [blow] = next(it.attacks for it in hero.actions if it.name == "Martial Arts")
    assert (blow.to_hit, str(blow.damage)) == (8, "1d6+5")


@pytest.mark.parametrize("job", ["fighter", "sorcerer"])
@pytest.mark.parametrize("attack", ["axe", 5])
def test_an_attack_that_is_no_set_of_fields_is_refused_by_name(job, attack):
    with pytest.raises(InputError, match="attacks, item 1"):
        dnd.hero(job, 5, 2024, attacks=[attack])


def test_in_2024_an_untrained_shield_stops_no_spells():
    """5.2, Armor Training."""
    with collect_warnings() as warned:
        one("wizard 5 with shield", 2024)
    assert ["would gain nothing" in it for it in warned] == [True]


def test_an_item_casts_with_its_bearers_ability():
    staff = {"name": "Staff", "casts": {"spell": "Fireball", "uses": 1}}
    wizard = one({"class": "wizard", "level": 5, "items": [staff]})
    assert [action(wizard, it).attacks[0].dc for it in ("Fireball", "Fireball, by Staff")] == [
        15
    ] * 2


@pytest.mark.parametrize(("weapon", "more"), [("longsword", 0), ("greatsword", 3)])
def test_a_feature_that_needs_another_weapon_adds_nothing(weapon, more):
    fighter = {"class": "fighter", "level": 5, "weapon": weapon}
    guard = {"name": "Guard", "needs": "two-handed", "plus": {"ac": 3, "hp": 3}}
    plain, guarded = one(fighter), one(fighter | {"items": [guard]})
    assert guarded.ac - plain.ac == guarded.hp - plain.hp == more


def test_a_boost_names_its_spells_in_any_case_and_a_slip_is_refused():
    def wizard(to):
        ember = {"name": "Ember", "boost": {"to": to, "damage": 5}}
        return one({"class": "wizard", "level": 5, "items": [ember]})

    for to in ("fireball", "Fire"):
        assert str(action(wizard(to), "Fireball").attacks[0].damage) == "8d6+5"
    with pytest.raises(InputError, match="Did you mean 'fire'"):
        wizard("fier")


def test_a_bare_number_is_an_armour_class_or_the_size_of_a_die():
    robe = {"name": "Robe", "unarmoured": 18, "weapon": {"least_die": 10}}
    monk = one({"class": "monk", "level": 5, "items": [robe]})
    assert (monk.ac, str(monk.attacks[0].damage)) == (18, "1d10+4")


def test_a_fight_whose_every_member_is_of_the_other_edition_is_pointed_out():
    saved = {"party": [one("fighter 2").plain()], "monsters": [dnd.monster("ogre").plain()]}
    with collect_warnings() as warned:
        DndEncounter.parse(saved)
        DndEncounter.parse(saved | {"edition": 2024})
    assert len(warned) == 1 and "as written for 2014" in warned[0]


def test_more_hit_points_are_not_a_trait():
    with pytest.raises(InputError, match="add it to hp"):
        one({"hp": 9, "traits": [{"raises_hp": 20}]})


def test_a_features_action_can_be_a_cantrip_by_name():
    spark = {"name": "Spark", "action": {"spell": "cantrip", "attacks": {"to_hit": 5, "damage": 4}}}
    assert action(one({"class": "wizard", "level": 1, "items": [spark]}), "Spark").spell == 0


@pytest.mark.filterwarnings("ignore::tabletop_odds.InputWarning")
@pytest.mark.parametrize(("main", "edition"), [("ranger 5", 2014), ("fighter 5", 2024)])
def test_a_level_of_monk_does_not_cost_an_armoured_hero_its_weapon(main, edition):
    assert one(f"{main} / monk 1", edition).attacks[0].name == one(main, edition).attacks[0].name


def test_a_caster_does_not_give_up_its_armour_for_a_rage():
    with collect_warnings() as warned:
        assert one("cleric 5 / barbarian 1").ac == one("cleric 6").ac
    assert any("Rage does nothing" in it for it in warned)


def test_potent_spellcasting_is_only_for_a_clerics_cantrips():
    """5.2, Cleric, Blessed Strikes."""
    hero = one("cleric 7 / warlock 2", 2024)
    assert [str(it.damage) for it in action(hero, "Eldritch Blast").attacks] == ["1d10+1"]
    assert str(hero.attacks[0].damage) == "2d8+4"


@pytest.mark.parametrize(
    ("job", "spells", "usual"),
    [
        ("warlock", ["Chill Touch", "eldritch blast", "Hex"], "Eldritch Blast"),
        ("wizard", ["Chill Touch", "Ray of Frost", "Shield"], "Ray of Frost"),
    ],
)
def test_the_order_of_its_spells_does_not_choose_a_casters_usual_attack(job, spells, usual):
    for order in permutations(spells):
        hero = one({"class": job, "level": 5, "spells": list(order)}, 2024)
        assert hero.attacks[0].name == usual


def test_a_vicious_weapon_goes_by_its_kind():
    """5.2, Vicious Weapon."""
    blow = one("fighter 5 with a vicious battleaxe", 2024).attacks[0]
    assert (blow.name, [str(it.damage) for it in blow.extra]) == ("battleaxe", ["2d6"])
