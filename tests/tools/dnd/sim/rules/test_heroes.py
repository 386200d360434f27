"""The rules that class features need, with scripted dice. Each test names its SRD section."""

import pytest

from scripted import armed, blast, inflicts, once, play, sure, swing
from tabletop_odds import dnd

STUN = blast(1, effects=[{"conditions": "stunned"}])


def chance(when, **what):
    return {"reactions": [{"name": "luck", "when": when, "uses": 1, **what}]}


def hero(name, level, edition=2014, **changes):
    return dnd.hero(name, level, edition, **changes).plain() | {"name": "h"}


def only(fields, *names):
    """The hero with none of its actions but these."""
    return fields | {"actions": [it for it in fields["actions"] if it["name"] in names]}


def test_a_failed_save_is_rerolled_once():
    """5.1, Fighter, Indomitable."""
    fighter = chance("own save", rerolls=0)
    assert play(fighter, armed(STUN), [9, 10]).lost("h") == 0
    assert play(fighter, armed(STUN), [9, 9]).lost("h") == 1
    assert play(fighter, armed(STUN), [9, 10, 9], rounds=2).lost("h") == 1


def test_a_reroll_may_have_a_bonus():
    """5.2, Fighter, Indomitable."""
    assert play(chance("own save", rerolls=9), armed(STUN), [1, 1]).lost("h") == 0


def test_a_die_is_added_to_a_save_that_it_might_turn():
    """5.1, Warlock, Dark One's Own Luck."""
    warlock = chance("own save", die="1d10")
    assert play(warlock, armed(STUN), [6], [4]).lost("h") == 0
    assert play(warlock, armed(STUN), [6], [3]).lost("h") == 1
    assert play(warlock, armed(STUN), [1]).lost("h") == 1


def test_a_second_chance_takes_no_reaction():
    """5.1, Fighter, Indomitable."""
    both = {"reactions": [*chance("own save", rerolls=0)["reactions"], {"name": "parry", "ac": 5}]}
    assert play(both, armed(swing(), STUN), [10, 9, 10]).lost("h") == 0


def test_a_miss_is_rerolled():
    """5.2, Champion, Heroic Warrior."""
    assert play(armed(**chance("miss", rerolls=0)), {}, [9, 10]).lost("m") == 1


def test_no_die_turns_a_natural_1():
    """5.1, Rolling 1 or 20."""
    lucky = armed(**chance("miss", die=50))
    assert play(lucky, {}, [2]).lost("m") == 1
    assert play(lucky, {}, [1]).lost("m") == 0


def test_a_miss_gives_advantage_on_the_next_attack():
    """5.2, Fighter, Studied Attacks."""
    studied = [{"grants": "advantage", "against_target": True, "ends": "attacks"}]
    fighter = armed(swing(count=3), **chance("miss", effects=studied))
    assert play(fighter, {}, [9, 2, 10, 10]).lost("m") == 2


def test_a_die_is_taken_off_a_hit_on_an_ally():
    """5.1, College of Lore, Cutting Words."""
    party = [{}, chance("ally hit", die="1d6")]
    assert play(party, armed(), [12], [3]).lost("h") == 0
    assert play(party, armed(), [12], [2]).lost("h") == 1
    assert play(party, armed(), [20]).lost("h") == 2


def test_cutting_words_has_a_range():
    """5.1, Cutting Words: a creature within 60 feet."""
    party, archer = [{}, chance("ally hit", die="1d6", range=60)], armed(swing(range=150), speed=0)
    assert play(party, archer, [12], [3], distance=60).lost("h") == 0
    assert play(party, archer, [12], distance=65).lost("h") == 1
    assert {it.name: it.range for it in dnd.hero("bard", 3).reactions}["Cutting Words"] == 60


def test_frenzy_needs_a_rage():
    """5.1, Path of the Berserker, Frenzy."""
    rage = once(name="Rage", bonus=True, self_only=True, effects=[{"to_damage": 50}])
    frenzy = {"name": "Frenzy", "bonus": True, "during": "Rage", "attacks": [sure(10)]}

    def dealt(uses):
        barbarian = armed(sure(1), actions=[rage | {"uses": uses}, frenzy])
        return play(barbarian, armed(sure(10), hp=500), rounds=2).lost("m")

    assert (dealt(1), dealt(0)) == (51 + 51 + 60, 2)


def test_healing_is_divided_and_stops_at_half():
    """5.1, Life Domain, Preserve Life."""

    def healed(amount):
        cleric = {"actions": [once(heal=amount, divided="50%", targets=6)], "rank": "back"}
        hurt = {"current_hp": 10}
        fight = play([hurt, hurt, cleric], armed(sure(1)))
        return fight.h.hp + 1, fight.h2.hp

    assert healed(30) == (25, 25)
    assert healed(200) == (50, 50)


@pytest.mark.parametrize(("challenge", "lost"), [("1/2", 100), ("1", 0)])
def test_turning_destroys_only_the_weak(challenge, lost):
    """5.1, Cleric, Destroy Undead."""
    skeleton = armed(sure(10), type="undead", challenge=challenge)
    cleric = only(hero("cleric", 5), "Turn Undead") | {"attacks": [], "backup": []}
    fight = play(cleric, skeleton, [2])
    assert fight.lost("m", "h") == [lost, 0]


def test_turn_resistance_gives_advantage():
    """5.1, Lich, Turn Resistance."""
    lich = {"traits": [{"save_advantage": "turning"}]}
    assert play(armed(blast(turning=True)), lich, [2, 10]).lost("m") == 0
    assert play(armed(blast()), lich, [2]).lost("m") == 10


def test_a_raging_barbarian_holds_on_and_the_dc_rises():
    """5.1, Barbarian, Relentless Rage."""
    barbarian = {"traits": [{"holds_on": 1}]}
    assert play(barbarian, armed(sure(100)), [10]).h.hp == 1
    assert play(barbarian, armed(sure(100)), [9]).h.hp == 0
    assert play(barbarian, armed(sure(100)), [10, 14], rounds=2).h.hp == 0
    assert play(barbarian, armed(sure(100)), [10, 15], rounds=2).h.hp == 1
    assert play(barbarian, armed(sure(200))).h.hp == 0


def test_holding_on_may_leave_more_than_a_point():
    """5.2, Barbarian, Relentless Rage."""
    assert play({"traits": [{"holds_on": 22}]}, armed(sure(100)), [10]).h.hp == 22


def test_advantage_on_initiative():
    """5.1, Barbarian, Feral Instinct."""
    duel = armed(sure(100), traits=[{"grants": "quick"}]), armed(sure(100))
    assert play(*duel, [2, 15, 10], order="rolled").h.up


def test_nobody_has_advantage_on_the_elusive_unless_it_is_incapacitated():
    """5.1, Rogue, Elusive."""
    rogue, keen = {"traits": [{"grants": "elusive"}]}, armed(swing(advantage=True))
    assert play(rogue, keen, [9]).lost("h") == 0
    dazing = inflicts({"conditions": "incapacitated"})
    dazing["actions"][0]["attacks"][0]["damage"] = 2
    assert play(rogue, [dazing, keen], [9, 10]).lost("h") == 3


def test_a_kill_gives_temporary_hit_points():
    """5.1, The Fiend, Dark One's Blessing."""
    warlock = armed(sure(100), temp_hp_per_kill=5)
    assert play(warlock, [{}, armed(sure(7))]).lost("h") == 2
    assert play(warlock, [{"hp": 101}, armed(sure(7))]).lost("h") == 7


def test_advantage_to_keep_concentrating():
    """5.2, Warlock, Eldritch Mind."""
    hexed = once(name="Hex", bonus=True, concentration=True, effects=[{"to_damage": 10}])
    warlock = armed(sure(1), actions=[hexed], traits=[{"save_advantage": "concentration"}])
    assert play(warlock, armed(sure(1)), [2, 10, 2, 10], rounds=2).lost("m") == 22


AXE = sure(5, range="melee")


def test_retaliation_is_only_against_a_foe_beside():
    """5.1, Path of the Berserker, Retaliation."""
    barbarian = {"reactions": [{"name": "retaliate", "when": "damaged", "attacks": [AXE]}]}
    assert play(barbarian, armed(sure())).lost("m") == 5
    assert play(barbarian, armed(sure(range="ranged"), rank="back")).lost("m") == 0


def test_a_fighter_surges_for_a_whole_attack_action():
    """5.1, Fighter: Extra Attack, Action Surge and Improved Critical."""
    fight = play(hero("fighter", 5), armed(sure(1), hp=500), [3, 2, 3, 19], [10, 10, 20])
    assert fight.lost("m") == 40 and "critical" in fight.story


def test_sneak_attack_needs_an_ally_and_comes_once():
    """5.1, Rogue, Sneak Attack; Two-Weapon Fighting."""
    rogue = hero("rogue", 5)
    assert play(rogue, {}, [10, 10], [7, 3]).lost("m") == 10
    assert play([armed(sure(1), name="ally"), rogue], {}, [10, 10], [7, 11, 3]).lost("m") == 22


def test_rage_halves_blows_and_adds_damage():
    """5.1, Barbarian, Rage."""
    assert play(hero("barbarian", 1), armed(sure("10 slashing")), [10], [9]).lost("m", "h") == [
        11,
        5,
    ]


def test_martial_arts_needs_a_monk_weapon_and_no_shield():
    """5.1, Monk, Martial Arts. Dexterity gives +5 and a bonus blow; Strength gives +2."""
    assert play(hero("monk", 1, weapon="mace"), {}, [5, 5], [7, 5]).lost("m") == 12
    assert play(hero("monk", 1, weapon="maul"), {}, [7]).lost("m") == 0
    assert play(hero("monk", 1, weapon="mace", shield=True), {}, [7]).lost("m") == 0


def test_a_shield_ends_a_monks_unarmored_defense():
    """5.1, Monk, Unarmored Defense."""
    monk = hero("monk", 1, shield=True) | {"attacks": [], "backup": []}
    assert play(monk, armed(), [15]).lost("h") == 1


def test_the_martial_arts_die_replaces_a_smaller_one():
    """5.2, Monk, Martial Arts."""
    assert "1d6+3" in play(only(hero("monk", 1, 2024, weapon="dagger")), {}, [5], [9]).story


@pytest.mark.parametrize("edition", [2014, 2024])
def test_rage_adds_nothing_to_a_bow_but_helps_the_archers_axe(edition):
    """5.1 and 5.2, Barbarian, Rage, Reckless Attack and Frenzy."""
    archer = hero("barbarian", 3, edition, weapon="shortbow")
    assert play(archer, armed(sure(1)), [10], [5]).lost("m") == 5
    fight = play(archer, armed(sure(1)), [2, 10], [5], rounds=2, room="5x35")
    assert "greataxe" in fight.story and fight.lost("m") == 5 + 2


@pytest.mark.parametrize(("edition", "thrown"), [(2014, 0), (2024, 2)])
def test_rage_follows_the_blow_whatever_the_usual_weapon(edition, thrown):
    """5.1 and 5.2, Barbarian, Rage."""
    fencer = hero("barbarian", 1, edition, weapon="rapier", scores={"dex": 20}) | {"backup": []}

    def added(**manner):
        return play(fencer | {"attacks": [swing(**manner)]}, armed(sure(1)), [10]).lost("m") - 1

    assert [added(), added(finesse=True), added(range="ranged")] == [2, 0, thrown]


def test_divine_strike_rides_on_the_clerics_own_weapon():
    """5.1, Life Domain, Divine Strike."""
    assert play(only(hero("cleric", 8, weapon="flail")), {}, [5], [6, 4]).lost("m") == 10


def test_a_paladins_aura_adds_at_least_1():
    """5.1, Paladin, Aura of Protection."""
    paladin = only(hero("paladin", 6, scores={"dex": 10, "cha": 8})) | {"attacks": [], "backup": []}
    assert play(paladin, armed(blast()), [9]).lost("h") == 0


@pytest.mark.parametrize(("edition", "dealt"), [(2014, 1 + 3), (2024, 1)])
def test_a_blowgun_adds_dexterity_only_in_2014(edition, dealt):
    """5.1 and 5.2, Damage Rolls."""
    assert play(hero("rogue", 1, edition, weapon="blowgun"), {}, [10]).lost("m") == dealt


def test_dueling_needs_a_weapon():
    """5.1, Fighter, Dueling; Melee Attacks."""
    assert play(hero("fighter", 1, weapon="unarmed strike"), {}, [10]).lost("m") == 1 + 3


def test_sacred_weapon_is_for_melee_in_2024():
    """5.2, Oath of Devotion, Sacred Weapon. With Charisma, this 6 would hit."""
    archer = hero("paladin", 3, 2024, weapon="shortbow", scores={"dex": 10}) | {"reactions": []}
    assert play(only(archer, "Sacred Weapon"), armed(sure(1), hp=500), [6]).lost("m") == 0


@pytest.mark.parametrize(("level", "edition"), [(1, 2014), (3, 2024)])
def test_dark_ones_blessing_gives_at_least_1(level, edition):
    """5.1 and 5.2, The Fiend, Dark One's Blessing."""
    warlock = only(hero("warlock", level, edition, scores={"cha": 3}))
    warlock |= {"attacks": [sure(100)], "reactions": []}
    assert play(warlock, [{}, armed(sure(3, range="ranged"))]).lost("h") == 2


@pytest.mark.parametrize("edition", [2014, 2024])
def test_a_loading_weapon_fires_once_however_many_attacks(edition):
    """5.1, Weapon Properties, Loading; 5.2, Equipment, Loading."""

    def archer(weapon):
        return armed(*hero("fighter", 5, edition, weapon=weapon)["attacks"])

    with pytest.warns(match="Loading"):
        slow = archer("light crossbow")
    assert play(slow, {}, [15], [6]).lost("m") == 6
    assert play(archer("longbow"), {}, [15, 15], [6, 6]).lost("m") == 12


def test_one_who_can_cast_no_spells_has_no_cantrips_either():
    """5.1, Rage."""
    caster = armed(sure(5, spell="cantrip"))
    assert [play(caster | {"traits": it}, {}).lost("m") for it in ([], ["no spells"])] == [5, 0]


@pytest.mark.parametrize(("any_action", "damage"), [(True, 30 + 30), (False, 30 + 1)])
def test_a_surge_may_be_any_action(any_action, damage):
    """5.1, Action Surge. 5.2 rules out the Magic action."""
    surge = once(sure(1), name="surge", extra=True, any_action=any_action)
    spell = {"name": "bolt", "spell": 1, "attacks": [sure(30)]}
    hero = armed(sure(1), actions=[surge, spell], slots={"level 1": 2})
    assert play(hero, armed(sure(40), hp=200)).lost("m") == damage


@pytest.mark.parametrize(
    "rider",
    [
        {"once_per_turn": 7},
        {"smites": [{"name": "smite", "damage": [7]}]},
        {"traits": [{"bonus_damage": {"damage": 7, "when": "weapon"}}]},
    ],
)
def test_what_rides_on_a_weapon_does_not_ride_on_a_spell(rider):
    """5.1, Sneak Attack; Divine Smite; Divine Favor."""
    spell = {"name": "blade", "spell": 1, "uses": 1, "attacks": [swing(50, range="melee")]}
    hero = armed(swing(1, range="melee"), actions=[spell], **rider)
    assert play(hero, armed(sure(40)), [10, 10], rounds=2).lost("m") == 50 + 1 + 7


def test_an_attack_with_no_roll_spends_nobodys_advantage():
    """5.1, Guiding Bolt, which helps the next attack roll."""
    lit = {"traits": [{"grants": "exposed", "ends": "attacked"}]}
    assert play([armed(sure()), armed(swing())], lit, [2, 10]).lost("m") == 2


def test_haste_gives_no_extra_cantrip():
    """5.1, Haste."""
    attacks = sure(5), sure(5, spell="cantrip")
    assert [play(armed(it, traits="hasted"), {}).lost("m") for it in attacks] == [10, 5]


def test_a_new_immunity_ends_the_condition():
    """5.1 and 5.2, Mindless Rage."""
    rage = {"condition_immunities": "frightened", "resistances": "fire"}
    hero = armed(sure(), actions=[{"name": "rage", "extra": True, "uses": 1, "effects": [rage]}])
    foe = inflicts({"conditions": "frightened"}) | {"hp": 900}
    foe["actions"][0]["attacks"][0]["damage"] = 60
    assert "h is no longer frightened" in play(hero, foe, order="m, h").story


@pytest.mark.parametrize(("edition", "smites"), [(2014, False), (2024, True)])
def test_only_in_2024_does_a_thrown_javelin_carry_a_smite(edition, smites):
    """5.2, Divine Smite: a hit with a Melee weapon. In 5.1 it is a melee weapon attack."""
    paladin = dnd.hero("paladin", 2, edition).plain()
    thrower = armed(swing(range="30/120"), smites=paladin["smites"], slots=paladin["slots"])
    foe = armed(sure(40, range=60), speed=0)
    played = play(thrower, foe, [15], [9] * smites, edition=edition)
    assert played.lost("m") == 1 + 9 * smites


@pytest.mark.parametrize("own", [{"weapon": "longbow"}, {"scores": {"str": 10, "dex": 18}}])
def test_an_arrow_carries_no_smite(own):
    """5.2, Divine Smite. The nimble paladin keeps a bow in reserve."""
    paladin = dnd.hero("paladin", 2, 2024, **own).plain()
    archer = armed(swing(range="80/320"), smites=paladin["smites"], slots=paladin["slots"])
    assert play(archer, armed(sure(40, range=60), speed=0), [15], edition=2024).lost("m") == 1


def test_frenzy_of_2024_rides_on_a_throw():
    """5.2, Frenzy: a Strength-based attack."""
    [frenzy] = dnd.hero("barbarian", 3, 2024).plain()["smites"]
    thrower = armed(swing(range="30/120", advantage=True), smites=[frenzy | {"during": None}])
    assert play(thrower, {}, [15, 15], [7], edition=2024).lost("m") == 1 + 7


def test_a_cloak_of_displacement_fails_one_who_cannot_move():
    """5.1, Cloak of Displacement. The grip's roll has disadvantage, and the next blow's has not."""
    hero = dnd.hero("fighter", 1, items=["cloak of displacement"]).plain()
    cloak = [it for it in hero["traits"] if it["name"] == "Cloak of Displacement"]
    foe = armed(swing(0, effects=["grappled"]), swing())
    assert play({"traits": cloak}, foe, [15, 15, 15]).lost("h") == 1


@pytest.mark.parametrize(
    ("job", "level", "edition", "name"),
    [
        ("paladin", 3, 2014, "Turn the Unholy"),
        ("cleric", 2, 2014, "Turn Undead"),
        ("paladin", 9, 2024, "Abjure Foes"),
    ],
)
def test_magic_resistance_helps_against_channel_divinity(job, level, edition, name):
    """5.1, Paladin, Channel Divinity, which fuels magical effects; and likewise in 5.2."""
    [power] = [it for it in dnd.hero(job, level, edition).actions if it.name == name]
    priest = {"actions": [once(power.attacks[0].plain())]}
    mummy = armed(sure(5), type="undead", traits="magic resistance")
    assert play(priest, mummy, [1, 20], distance=10).lost("h") == 5


@pytest.mark.parametrize(("edition", "cuts"), [(2014, False), (2024, True)])
def test_in_2014_cutting_words_is_lost_on_a_foe_who_cannot_be_charmed(edition, cuts):
    """5.1 and 5.2, College of Lore, Cutting Words."""
    party = [{}, {"reactions": hero("bard", 3, edition)["reactions"]}]
    fight = play(party, armed(condition_immunities="charmed"), [10], [3] * cuts)
    assert fight.lost("h") == (not cuts)


@pytest.mark.parametrize(("level", "lost"), [(2, 0), (3, 9)])
def test_a_sacred_weapon_is_magical(level, lost):
    """5.1, Oath of Devotion, Sacred Weapon."""
    paladin = {"attacks": hero("paladin", level)["attacks"]}
    assert play(paladin, {"immunities": "nonmagical slashing"}, [15], [9]).lost("m") == lost


@pytest.mark.parametrize(
    ("level", "edition", "kind", "deflects"),
    [
        (3, 2024, "piercing", True),
        (3, 2024, "necrotic", False),
        (13, 2024, "necrotic", True),
        (3, 2014, "fire", False),
    ],
)
def test_a_monk_deflects_only_weapons_at_first(level, edition, kind, deflects):
    """5.1, Deflect Missiles. 5.2, Deflect Attacks and Deflect Energy."""
    monk = {
        "reactions": [it for it in hero("monk", level, edition)["reactions"] if "reduces" in it]
    }
    fight = play(monk, armed(swing(f"20 {kind}", range=60)), [10], [12] * deflects)
    assert fight.lost("h") == 20 - 12 * deflects


def test_a_deflection_comes_off_the_whole_of_a_hit():
    """5.2, Deflect Attacks: it reduces the attack's total damage."""
    claws = armed(swing("6 slashing", extra="15 poison"))
    assert play(chance("hit", reduces=20), claws, [10]).lost("h") == 1


@pytest.mark.parametrize(
    ("attack", "lost"), [({"range": "melee"}, 1), ({"range": 60, "spell": 0}, 0)]
)
def test_a_sacred_weapon_helps_no_other_attack(attack, lost):
    """5.2, Oath of Devotion, Sacred Weapon: rolls that are made with that melee weapon."""
    [blessing] = only(hero("paladin", 3, 2024), "Sacred Weapon")["actions"][0]["effects"]
    assert play(armed(swing(**attack), traits=[blessing]), {}, [9]).lost("m") == lost


@pytest.mark.parametrize(("dc", "dice"), [(20, [1, 20]), (21, [1])])
def test_nobody_rolls_again_for_a_save_that_a_20_would_fail(dc, dice):
    fight = play(chance("own save", rerolls=0), armed(STUN | {"dc": dc}), dice)
    assert ("uses luck" in fight.story) == (dc == 20)


def test_frenzy_is_only_for_its_own_turn():
    """5.2, Path of the Berserker, Frenzy."""
    [frenzy] = hero("barbarian", 3, 2024)["smites"]
    smite = {"name": "Frenzy", "once_per_turn": True, "damage": frenzy["damage"]}
    berserker = armed(swing(1, reach=5, advantage=True), smites=[smite])
    berserker |= {"provoked_by": "entering reach"}
    fight = play(berserker, armed(sure(1, reach=5)), [15] * 4, [7], order="m, h")
    assert fight.lost("m") == 1 + 1 + 7
