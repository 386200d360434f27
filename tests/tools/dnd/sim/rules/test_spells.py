"""Forms, wards, revival and conjuring, with scripted dice. Each test names its SRD section."""

import pytest

from scripted import armed, inflicts, once, play, sure, swing
from tabletop_odds import dnd
from tabletop_tools.dnd.model import conditions
from tabletop_tools.dnd.read import spells


def caster(spell, job="cleric", level=9, edition=2014, **changes):
    """With nothing to do but cast this."""
    fields = dnd.hero(job, level, edition, spells=spell, **changes).plain()
    kept = [it for it in fields["actions"] if it["name"].startswith(spell or "Wild Shape")]
    nothing = {name: [] for name in ("attacks", "backup", "reactions", "recovery", "traits")}
    return fields | nothing | {"name": "h", "actions": kept}


def druid(edition=2014):
    return caster([], "druid", 8, edition)


def test_a_wild_shape_has_the_beasts_armour_and_attacks():
    """5.1, Druid, Wild Shape. A brown bear has AC 11, a bite and claws."""
    fight = play(druid(), armed(swing(5)), [11, 10, 10, 10], [7, 8], rounds=2, distance=5)
    assert (fight.lost("h", "m"), fight.h.ac, fight.h.temp_hp) == ([0, 15], 11, 34 - 5)


def test_a_form_of_your_own_has_its_immunities_and_needs_no_challenge_rating():
    """5.1, Druid, Wild Shape."""
    form = {"name": "ember", "hp": 200, "ac": 10, "immunities": "fire", "attacks": sure(30)}
    fight = play(caster([], "druid", 10, form=form), armed(sure(40), sure("9 fire")), distance=5)
    assert "defences turn 9 fire damage into 0" in fight.story


def test_damage_beyond_the_beasts_hit_points_carries_over():
    """5.1, Druid, Wild Shape."""
    fight = play(druid(), armed(sure(40)))
    assert (fight.lost("h"), fight.h.form, fight.h.ac) == (6, None, 16)


def test_in_2024_a_wild_shape_outlasts_its_temporary_hit_points():
    """5.2, Druid, Wild Shape. It is a bonus action, and gives as many as the druid's level."""
    fight = play(druid(2024), armed(sure(10)), [1, 1], edition=2024, distance=5)
    assert fight.lost("h") == 2 and fight.h.form is not None


def test_a_druid_leaves_a_form_that_can_reach_nobody():
    """5.1 and 5.2, Druid, Wild Shape. It takes a bonus action."""
    flier = armed(sure(1, range=60), speed={"walk": 30, "fly": 60}, rank="back")
    fight = play(druid(), flier, [1], rounds=2, places={"h": (0, 0), "m": (6, 0, 0)})
    assert "h takes the form of" in fight.story and fight.h.form is None


def test_leaving_a_form_takes_the_bonus_action():
    """5.1 and 5.2, Druid, Wild Shape."""
    hero = druid()
    hero["actions"].append({"name": "a jab", "bonus": True, "attacks": [sure(1, range=120)]})
    flier = armed(sure(1, range=60), speed={"walk": 30, "fly": 60}, rank="back")
    fight = play(hero, flier, rounds=2, places={"h": (0, 0), "m": (6, 0, 0)})
    [turn] = [it for it in fight.story.splitlines() if "no longer under Wild Shape" in it]
    assert "a jab" not in turn and "a jab" in play(hero, flier, places={"m": (6, 0, 8)}).story


def test_a_druid_leaves_a_spent_form_to_heal_the_dying():
    hero = druid(2024)
    hero["actions"].append({"name": "cure", "heal": 9, "uses": 1})
    foe = armed(sure(10, targets=2))
    fight = play(
        [hero, {"hp": 15, "death_saves": True}], foe, [1] * 4, [], 3, edition=2024, distance=5
    )
    assert "h is no longer under Wild Shape" in fight.story and "h2 regains" in fight.story


@pytest.mark.parametrize(("d20", "is_an_ape"), [(20, True), (1, False)])
def test_a_polymorph_lasts_only_while_its_caster_concentrates(d20, is_an_ape):
    """5.1, Polymorph."""
    wizard = caster("Polymorph", "wizard", 7)
    wizard["actions"] = [it for it in wizard["actions"] if "effects" in it]
    fight = play(wizard, armed(sure(20)), [d20])
    assert (fight.lost("h"), fight.h.temp_hp) == (0, 137 * is_an_ape)
    assert (fight.h.form is not None) == is_an_ape


def test_nobody_takes_a_form_above_its_level():
    """5.1, Polymorph. A giant ape's challenge rating is 7."""
    wizard = caster("Polymorph", "wizard", 7) | {"level": 6}
    wizard["actions"] = [it for it in wizard["actions"] if "effects" in it]
    assert play(wizard, armed(sure(20))).lost("h") == 20


def test_a_polymorphed_foe_does_no_harm_until_it_is_hurt():
    """5.1, Polymorph."""
    wizard = caster("Polymorph", "wizard", 7)
    wizard["actions"] = [it for it in wizard["actions"] if "attacks" in it]
    foes = [armed(sure(9)), {}]
    assert play(wizard, foes, [1]).lost("h") == 0
    assert play(wizard, foes, [20]).lost("h") == 9


def test_aid_raises_the_hit_points_and_the_maximum_of_three():
    """5.1, Aid."""
    fight = play([caster("Aid"), {}, {}, {}], armed(sure(0)))
    heroes = fight.fight.party.members
    assert sorted(it.max_hp - it.full_hp for it in heroes) == [0, 5, 5, 5]
    assert all(it.hp == it.max_hp for it in heroes)


def test_a_death_ward_works_once():
    """5.1, Death Ward."""
    cleric = caster("Death Ward") | {"current_hp": 10}
    assert play(cleric, armed(sure(20))).h.hp == 1
    assert play(cleric, armed(sure(20, count=2))).h.hp == 0


def test_a_death_ward_stops_what_kills_outright():
    """5.1, Death Ward."""
    assert not play(caster("Death Ward"), inflicts({"kills": True})).h.dead
    assert play(caster("Aid"), inflicts({"kills": True})).h.dead


def test_revivify_brings_back_one_who_has_just_died():
    """5.1, Revivify."""
    friend = {"hp": 10, "death_saves": True}
    party = [friend | {"name": "friend"}, caster("Revivify")]
    fight = play(party, {"actions": [once(sure(20))]}, order="monsters, party")
    assert (fight.friend.dead, fight.friend.hp) == (False, 1)


def test_heroism_gives_temporary_hit_points_each_turn():
    """5.1, Heroism. This bard's modifier is +5."""
    fight = play(caster("Heroism", "bard"), armed(sure(5)), [20] * 3, rounds=3)
    assert fight.lost("h") == 5


@pytest.mark.parametrize(("d20", "wolves"), [(20, 2), (1, 0)])
def test_conjured_animals_vanish_with_their_callers_concentration(d20, wolves):
    """5.1, Conjure Animals."""
    fight = play(caster("Conjure Animals", "druid"), armed(sure(9)), [d20], distance=150)
    assert sum(it.up for it in fight.fight.party.members) == 1 + wolves


def test_in_2024_the_pack_strikes_once_a_turn_and_takes_no_action():
    """5.2, Conjure Animals."""
    hero = caster("Conjure Animals", "druid", 5, 2024) | armed(sure(1))
    assert play(hero, {}, [1, 1], [10, 20], rounds=2, edition=2024).lost("m") == 10 + 20 + 1


def test_searing_smite_burns_until_a_save_puts_it_out():
    """5.2, Searing Smite."""
    paladin = caster("Searing Smite", "paladin", 1, 2024) | armed(swing(range="melee"))
    fight = play(paladin, armed(sure(3)), [10, 1, 1, 20, 1], [2, 3, 4], rounds=3, edition=2024)
    assert fight.lost("m") == 1 + 2 + 3 + 4


def test_nobody_walks_through_spike_growth_only_to_be_out_of_it():
    """5.1, Spike Growth. It does no harm to one who stands still."""
    archer = armed(sure(0, range="150/600"))
    fight = play(caster("Spike Growth", "druid"), archer, distance=60)
    assert "Spike Growth" in fight.story and fight.lost("m") == 0


@pytest.mark.parametrize(("edition", "marked"), [(2014, [4]), (2024, [4, 4])])
def test_hunters_mark_adds_to_a_spell_only_in_2024(edition, marked):
    """5.1 and 5.2, Hunter's Mark."""
    ranger = caster("Hunter's Mark", "ranger", 5, edition)
    ranger |= armed(swing(5, spell="cantrip"), swing(5), once_per_turn=None)
    fight = play(ranger, armed(sure(40)), [10, 10, 20], marked)
    assert "Hunter's Mark" in fight.story and fight.lost("m") == 10 + sum(marked)


@pytest.mark.parametrize("spell", ["Command", "Hideous Laughter"])
@pytest.mark.parametrize(("wits", "dice"), [(-3, [2, 2]), (-4, [])])
def test_a_word_or_a_joke_is_lost_on_the_witless(spell, wits, dice):
    """5.1, Command; Hideous Laughter. Only the laughing save again, as their turn ends."""
    foe = armed(sure(40), saves={"int": wits})
    fight = play(caster(spell, "bard"), foe, dice[: 1 + (spell != "Command")])
    assert fight.lost("h") == (0 if dice else 40)


@pytest.mark.parametrize(("slot", "lost"), [(2, 5), (3, 5), (4, 8), (6, 11)])
def test_a_spell_may_grow_only_with_every_second_level(slot, lost):
    """5.1, Spiritual Weapon."""
    weapon = {"name": "weapon", "spell": 2, "attacks": sure(5), "upcast": {"damage": 3, "every": 2}}
    assert play({}, {"actions": weapon, "slots": {f"level {slot}": 1}}).lost("h") == lost


@pytest.mark.parametrize(("ceiling", "lost"), [(None, 20), (100, 20), (30, 1)])
def test_a_storm_cloud_needs_room_overhead(ceiling, lost):
    """5.1, Call Lightning."""
    druid = armed(sure(1), actions=once(sure(20), headroom=100))
    assert play({}, druid, ceiling=ceiling).lost("h") == lost


def test_shield_stops_no_other_sure_spell_than_magic_missile():
    """5.1, Shield; 5.2, Power Word Kill."""
    spells = ({"actions": [once(sure(f"9 {kind}"), spell=9)]} for kind in ("force", "psychic"))
    assert [play(it, {"traits": "missile proof"}).lost("m") for it in spells] == [0, 9]


def test_command_costs_a_turn_but_no_legendary_action():
    """5.1, Command; Legendary Actions."""
    halt = caster("Command")["actions"][0]["attacks"][0]["effects"]
    dragon = armed(sure(20), legendary_actions=[{"name": "tail", "attacks": sure(3)}])
    assert play(inflicts(*halt), dragon).lost("h") == 3


def test_blur_fools_only_the_eyes_and_is_not_wasted_on_a_dragon():
    """5.1 and 5.2, Blur."""
    wizard, dragon = caster("Blur", "wizard"), armed(swing(9), traits="blindsight")
    assert play(wizard, armed(swing(9)), [19, 2]).lost("h") == 0
    assert "Blur" not in play(wizard, dragon, [19]).story
    blurred = {"traits": wizard["actions"][0]["effects"][0]["grants"]}
    assert play(blurred, dragon, [19]).lost("h") == 9


def test_faerie_fire_shows_up_the_invisible():
    """5.1 and 5.2, Faerie Fire. Its victim has no advantage, and its attacker has."""
    glow = caster("Faerie Fire", "bard")["actions"][0]["attacks"][0]["effects"]
    stalker = armed(swing(), traits={"conditions": "invisible"})
    fight = play([inflicts(*glow), armed(swing())], stalker, [2, 15, 2])
    assert fight.lost("h", "m") == [0, 2]


def test_sleep_outlasts_its_caster():
    """5.1, Sleep. It needs no concentration."""
    sleep = caster("Sleep", "wizard", 1)["actions"][0]["attacks"][0]["effects"]
    wizard = inflicts(*sleep, traits={"ongoing": {"damage": 100, "timing": "end of their turn"}})
    fight = play([wizard, {"type": "beast"}], {})
    assert not fight.h.hp and fight.m.flags & conditions.UNCONSCIOUS


@pytest.mark.parametrize(
    ("spell", "apart"), [("Chain Lightning", 6), ("Acid Splash", 1), ("Slow", 7)]
)
def test_a_spell_for_several_needs_them_near_each_other(spell, apart):
    """5.1, each spell."""
    [attack] = spells.cast(spell, spells.Caster(15, 7, 4, 11, 2014, 12, 2))[0]["attacks"]
    wizard = armed(attack | {"damage": 5, "effects": []}, speed=0)
    for gap, saves in [(apart, [1, 1]), (apart + 2, [1])]:
        places = {"h": (0, 0), "m": (10, 0), "m2": (10, gap)}
        assert sum(play(wizard, [{}, {}], saves, places=places).lost("m", "m2")) == 5 * len(saves)


def effects_of(spell, edition=2014):
    cast = spells.cast(spell, spells.Caster(15, 7, 4, 17, edition, 12, 2))[0]
    return (cast["attacks"][0] if "attacks" in cast else cast)["effects"]


def test_haste_of_2024_leaves_its_bearer_incapacitated():
    """5.2, Haste."""
    [haste] = effects_of("Haste", 2024)
    fight = play(inflicts(haste | {"rounds": 1}), {}, rounds=2, order="monsters, party")
    assert fight.m.flags & conditions.INCAPACITATED


def test_enlarge_adds_to_weapons_alone():
    """5.1, Enlarge/Reduce."""
    [large] = effects_of("Enlarge/Reduce")
    giant = armed(swing(1), swing(1, spell=0), traits=large | {"rounds": None})
    assert play(giant, {}, [15, 15], [3]).lost("m") == 5


def test_a_person_is_dominated_for_only_a_minute():
    """5.1, Dominate Person."""
    enchanter = inflicts(*(it | {"save_ends": []} for it in effects_of("Dominate Person")))
    assert [play(enchanter, [{}, {}], rounds=n).m.affected for n in (10, 11)] == [1, 0]


def test_sleep_of_2024_spares_what_never_tires():
    """5.2, Sleep."""
    sleep = [it | {"save_ends": [], "worsens": None} for it in effects_of("Sleep", 2024)]
    assert [play(inflicts(*sleep), {"type": it}).m.affected for it in ("fey", "ooze")] == [1, 0]


@pytest.mark.parametrize("spell", ["Heal", "Mass Heal"])
def test_great_healing_ends_both_blindness_and_poison(spell):
    """5.2, Heal; Mass Heal."""
    healer = {"actions": [once(heal=50, when_below=1, effects=effects_of(spell, 2024))]}
    fight = play(healer, inflicts("blinded", "poisoned"), order="monsters, party")
    assert not fight.h.affected


def test_confusion_of_2024_takes_away_the_bonus_action():
    """5.2, Confusion. On a 9 it acts."""
    muddle = [it | {"save_ends": []} for it in effects_of("Confusion", 2024)]
    victim = armed(sure(1), actions=[once(sure(5), bonus=True)])
    assert play(inflicts(*muddle), victim, [9]).lost("h") == 1


def test_a_beast_does_not_understand_a_suggestion():
    """5.1, Suggestion."""
    wolf = armed(sure(5), saves={"int": -4})
    assert "Suggestion" not in play(caster("Suggestion", "wizard"), wolf).story


def test_foresight_goes_to_whoever_gains_most():
    """5.1, Foresight."""
    druid, fighter = caster("Foresight", "druid", 17), armed(swing(20, count=4))
    assert play([druid, fighter], armed(), rounds=0).h2.flags & conditions.ADVANTAGE


MARK = {"name": "mark", "bonus": True, "range": 90, "concentration": True}
MARK["effects"] = [{"bonus_damage": 5, "against_target": True}]


@pytest.mark.parametrize(("distance", "marked"), [(90, True), (95, False)])
def test_a_mark_has_a_range(distance, marked):
    """5.1, Hunter's Mark: 90 feet."""
    archer = armed(sure(range=150), actions=[MARK], speed=0)
    assert ("h uses mark" in play(archer, {}, distance=distance).story) == marked


def test_a_mark_needs_sight():
    """5.1, Hunter's Mark: a creature that you can see."""
    assert "mark" not in play(armed(sure(), actions=[MARK]), {"traits": ["invisible"]}).story


def test_the_srds_marks_reach_90_feet():
    for job, spell in [("ranger", "Hunter's Mark"), ("warlock", "Hex")]:
        assert {it.range for it in dnd.hero(job, 5).actions if it.name == spell} == {90}


def test_stoneskin_can_go_on_a_friend_but_an_archmage_keeps_its_own():
    def stoneskin(caster):
        return next(it for it in caster.actions if it.name == "Stoneskin")

    assert not stoneskin(dnd.hero("wizard", 7, spells=["Stoneskin"])).self_only
    assert stoneskin(dnd.monster("archmage")).self_only


def attacks_of(job, level, spell):
    caster = dnd.hero(job, level, 2024, spells=["Sacred Flame", spell]).plain()
    return next(it for it in caster["actions"] if it["name"] == spell)["attacks"]


def test_starry_wisp_shows_the_invisible():
    """5.2, Starry Wisp. Its own roll has disadvantage, and the friend's has not."""
    party = [armed(*attacks_of("druid", 1, "Starry Wisp")), armed()]
    played = play(party, {"traits": ["invisible"]}, [15, 15, 15], [4], edition=2024)
    assert played.lost("m") == 4 + 1


def test_fire_storm_keeps_to_one_part_of_the_ground():
    """5.2, Fire Storm: its cubes must touch."""
    cleric, places = armed(*attacks_of("cleric", 13, "Fire Storm")), {"m": (15, 0), "m2": (15, 19)}
    assert play(cleric, [{}, {}], [1], [30], places=places).lost("m", "m2") == [30, 0]


@pytest.mark.parametrize(("rolls", "lost"), [([5, 2], [5, 2]), ([2, 2, 2], [4, 2])])
def test_magic_missiles_are_all_aimed_before_any_is_rolled(rolls, lost):
    """5.1 and 5.2, Magic Missile: the darts strike simultaneously. Two go to a foe with 5 hp."""
    wizard = caster("Magic Missile", "wizard", 1)
    assert (
        play(wizard, [armed(sure(50, range=5), hp=5, speed=0)] * 2, [], rolls).lost("m", "m2")
        == lost
    )


@pytest.mark.parametrize(
    ("foe", "burnt"),
    [
        ({"ac": 18}, True),
        ({"ac": 18, "type": "dragon"}, False),
        ({"ac": 12}, False),
        ({"ac": 18, "metal_armour": False}, False),
    ],
)
def test_heat_metal_needs_metal(foe, burnt):
    """5.1 and 5.2, Heat Metal."""
    fight = play(
        caster("Heat Metal", "druid", 3), armed(sure(30, range=5), speed=0) | foe, [], [9] * burnt
    )
    assert fight.lost("m") == 9 * burnt
    assert [dnd.hero(it, 5).metal_armour for it in ("fighter", "monk", "druid")] == [
        True,
        False,
        False,
    ]


def test_one_who_stops_laughing_is_still_on_the_floor():
    """5.1 and 5.2, Hideous Laughter."""
    fight = play(caster("Hideous Laughter", "bard", 1), armed(sure(30)), [1, 20])
    assert fight.m.flags & (conditions.PRONE | conditions.INCAPACITATED) == conditions.PRONE


@pytest.mark.parametrize(("immune", "hexed"), [(None, True), (6, False)])
def test_a_rakshasa_cannot_be_hexed(immune, hexed):
    """5.1, Rakshasa, Limited Magic Immunity."""
    warlock = caster("Hex", "warlock", 3) | armed(swing(5, range=60))
    fight = play(
        warlock, armed(sure(15, range=5), speed=0, immune_to_spells=immune), [15], [4] * hexed
    )
    assert (fight.lost("m"), "Hex" in fight.story) == (5 + 4 * hexed, hexed)


@pytest.mark.parametrize(("monster", "dice"), [("ogre", [1]), ("drider", [])])
def test_no_web_holds_a_web_walker(monster, dice):
    """5.1, Drider, Web Walker."""
    foe = armed(sure(30), web_walker=dnd.monster(monster).web_walker, escape=-20)
    fight = play(caster("Web", "wizard", 3), foe, dice)
    assert ("m is restrained" in fight.story) == bool(dice)


@pytest.mark.parametrize(
    ("edition", "kind", "dice", "totals", "lost"),
    [
        (2014, "plant", [1], [], 64),
        (2014, "beast", [20], [30], 15),
        (2024, "plant", [], [30], 30),
        (2024, "undead", [20], [30], 15),
    ],
)
def test_blight_withers_plants(edition, kind, dice, totals, lost):
    """5.1 and 5.2, Blight."""
    druid, foe = caster("Blight", "druid", 7, edition), armed(sure(40, range=5), speed=0, type=kind)
    assert play(druid, foe, dice, totals, edition=edition).lost("m") == lost


@pytest.mark.parametrize("edition", [2014, 2024])
def test_a_banished_fiend_is_beaten_unless_the_spell_is_broken(edition):
    """5.1 and 5.2, Banishment."""
    wizard, fiend = caster("Banishment", "wizard", 7, edition), armed(sure(40), type="fiend")
    assert not play(wizard, fiend, [1], edition=edition).fight.monsters.standing
    broken = play(wizard, [fiend, armed(sure(1))], [1, 1], edition=edition)
    assert broken.fight.monsters.standing == 2


def test_a_swordsman_marks_the_foe_that_it_is_about_to_walk_up_to():
    """5.1, Hunter's Mark. It moves the mark to the next before it has reached that one, too."""
    places = {"h": (2, 9), "m": (7, 9), "m2": (12, 9)}
    ranger = armed(swing(reach=5), actions=[MARK | {"uses": 1}])
    fight = play(ranger, [{"hp": 6, "speed": 0}, {"speed": 0}], [10, 10], rounds=2, places=places)
    assert fight.lost("m", "m2") == [6, 6]


def test_a_mark_is_a_reason_to_roll_an_attack_and_not_to_throw_darts():
    """5.1, Hunter's Mark: its damage needs a hit with an attack."""
    archer = armed(swing(4, to_hit=9), actions=[MARK, once(sure(2, count=3))])
    assert play(archer, {}, [10]).lost("m") == 9
