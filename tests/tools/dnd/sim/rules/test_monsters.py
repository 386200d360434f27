"""Rules that monsters and their spells bring, with scripted dice, and their places in the SRD."""

import re

import pytest

from scripted import NO_HANDS, armed, blast, inflicts, once, play, sure, swing
from tabletop_odds import dnd
from tabletop_tools.dnd.studies import statblocks

GRAB = {"conditions": "grappled", "escape_dc": 30}
HELPER = {"name": "helper", "hp": 5, "ac": 10, "attacks": [sure(3)]}


def like(name, edition=2014, *fields):
    """Some of a monster's fields, on the usual 100 hit points."""
    whole = dnd.monster(name, edition).plain()
    return {field: whole[field] for field in fields}


def test_other_damage_takes_the_place_of_the_usual():
    """5.1, Swarm of Rats."""
    swarm = armed(sure(8, instead={"damage": 3, "when": "bloodied"}))
    assert play(armed(sure(49)), swarm).lost("h") == 8
    assert play(armed(sure(50)), swarm).lost("h") == 3


def test_damage_that_needs_advantage():
    """5.2, Goblin Warrior."""
    goblin = swing(1, extra={"damage": 5, "when": "advantage"})
    assert play({}, armed(goblin), [15]).lost("h") == 1
    assert play({"traits": "exposed"}, armed(goblin), [2, 15]).lost("h") == 6


@pytest.mark.parametrize(
    ("when", "dice"),
    [("first round", [2, 15, 2]), ("target hurt", [15, 2, 15]), ("bloodied", [2, 2, 15])],
)
def test_advantage_in_a_circumstance(when, dice):
    """5.2, Doppelganger; Giant Shark; Boar."""
    fight = play(armed(sure(25)), armed(swing(1, advantage_when=when)), dice, rounds=2)
    assert fight.lost("h") == (2 if when == "target hurt" else 1)


def test_a_frenzy_helps_attacks_and_saves_once_bloodied():
    """5.2, Berserker."""
    fight = play(armed(blast(50), blast(10)), armed(traits="frenzied"), [2, 2, 15, 2, 15])
    assert fight.lost("m", "h") == [50, 1]


def test_an_attack_that_needs_the_last_to_hit():
    """5.1, Grick; Shambling Mound."""
    grick = armed(swing(1), sure(5, when="target just hit"))
    assert [play({}, grick, [face]).lost("h") for face in (15, 2)] == [6, 0]
    mound = armed(swing(1, count=2), sure(5, when="target hit twice"))
    assert [play({}, mound, [first, 15]).lost("h") for first in (15, 2)] == [7, 1]


def test_a_tyrannosaurus_needs_two_targets():
    """5.1, Tyrannosaurus Rex."""
    rex = like("tyrannosaurus", 2014, "attacks")
    assert play({}, rex, [2], [9]).lost("h") == 9
    assert play([{}, {}], rex, [2, 2], [9, 11]).lost("h", "h2") == [9, 11]


def test_jaws_that_hold_one_foe_bite_no_other():
    """5.1, Crocodile."""
    jaws = armed(sure(60, when="target held if any", effects=[GRAB | {"only": "elf"}]))
    party = [armed(sure(), hp=70), armed(sure(), hp=200, type="elf")]
    assert play(party, jaws, rounds=2, temper="kind").lost("h", "h2") == [0, 120]
    party[0]["hp"] = 150
    assert play(party, jaws, rounds=2, temper="kind").lost("h", "h2") == [0, 120]


def test_an_attack_with_no_target_gives_way_to_another():
    """5.1, Vampire Spawn."""
    bite = sure(9, when="target at its mercy", otherwise=sure(2))
    assert play({}, armed(bite)).lost("h") == 2
    assert play({}, armed(sure(1, effects=[GRAB]), bite)).lost("h") == 10


def test_an_attack_may_spare_the_large_or_a_kind_of_creature():
    """5.1, Behir; Lich."""
    assert play([{"size": "huge"}, {}], armed(sure(max_size="large"))).lost("h", "h2") == [0, 1]
    assert play([{"type": "undead"}, {}], armed(sure(never="undead"))).lost("h", "h2") == [0, 1]


def test_a_rampage_follows_a_drop_or_a_blow_on_the_bloodied():
    """5.1, Gnoll; 5.2, Gnoll Warrior."""

    def gnoll(when):
        return armed(sure(10), actions={"name": "r", "bonus": True, "attacks": sure(3, when=when)})

    assert play([{"hp": 10}, {}], gnoll("after a drop")).lost("h2") == 3
    assert play([{"hp": 11}, {}], gnoll("after a drop")).lost("h") == 10
    assert play({"current_hp": 50}, gnoll("after hitting the bloodied")).lost("h") == 13
    assert play({"current_hp": 51}, gnoll("after hitting the bloodied")).lost("h") == 10


def test_a_breath_can_come_with_attacks():
    """5.1, Chimera."""
    chimera = armed(sure(3), actions=once(blast(20), alongside=sure(2)))
    assert play({}, chimera, [2], rounds=2).lost("h") == 25


def test_a_stirge_drinks_twice_and_does_not_attack_meanwhile():
    """5.1, Stirge. Its victim here cannot pull it off."""
    stirge = like("stirge", 2014, "attacks")
    fight = play({"traits": {"conditions": "incapacitated"}}, stirge, [15, 2], [4, 5, 6], rounds=3)
    assert fight.lost("h") == 15


def test_an_ally_can_pull_a_victim_free_at_a_price():
    """5.1, Gelatinous Cube."""
    stuck = {"conditions": "paralyzed", "escape_dc": 10, "rescue": True, "rescue_damage": 2}
    fight = play([armed(sure(30)), armed(sure())], inflicts(stuck), [15], order="m, h2, h")
    assert fight.lost("h2", "m") == [2, 30]


def test_a_save_gives_immunity_and_an_ending_does_not():
    """5.1, Ghast."""
    ghast = armed(sure(), **like("ghast", 2014, "traits"))
    assert "save" in play({}, ghast, [2, 2, 15], rounds=5, order="m, h").story


def test_the_immune_take_no_more_of_its_damage():
    """5.2, Ghost."""
    visage = blast(effects=[{"conditions": "frightened", "immune_if_saved": True}])
    assert play({}, armed(visage), [15], rounds=3).lost("h") == 0


def test_a_worse_effect_may_come_only_from_the_first_save():
    """5.1, Drow."""
    poison = {"conditions": "poisoned", "save": "con", "dc": 10, "save_ends": True, "worse_by": 5}
    poison |= {"worsens": "unconscious", "only_at_first": True}
    assert "unconscious" not in play({}, inflicts(poison), [9, 1], order="m, h").story


def test_an_effect_may_come_even_after_a_save():
    """5.2, Succubus."""
    kiss = blast(half=True, effects=[{"drains_hp": True, "regardless": True}])
    assert play({}, armed(kiss), [15]).h.max_hp == 95


def test_acid_alone_drains_the_maximum():
    """5.2, Clay Golem."""
    slam = sure("7 bludgeoning", extra="3 acid", effects=[{"drains_hp": True}])
    assert play({}, armed(slam)).h.max_hp == 97


def test_a_halved_bite_drains_only_what_was_taken():
    """5.1, Vampire; Rogue, Uncanny Dodge."""
    bite = swing("10 piercing", extra="12 necrotic", effects=[{"drains_hp": True}])
    rogue = {"reactions": {"name": "dodge", "when": "hit", "halves": True}}
    assert play(rogue, armed(bite), [15]).h.max_hp == 94


def test_a_stun_with_no_first_save():
    """5.1, Power Word Stun."""
    stun = {"conditions": "stunned", "save": "con", "dc": 10, "save_ends": True}
    fight = play(armed(sure()), inflicts(stun | {"no_first_save": True}), [15], [], 2, "m, h")
    assert fight.lost("m") == 1


def test_a_charm_cast_in_a_fight_is_saved_against_with_advantage():
    """5.1, Charm Person."""
    assert play({}, armed(blast(resisted=True)), [2, 15]).lost("h") == 0


def test_sleep_takes_the_weakest_while_its_pool_lasts():
    """5.1, Sleep."""
    sleep = sure(0, area="20 ft sphere", hp_pool="5d8", effects="unconscious")
    fight = play([{"hp": 12}, {"hp": 5}, {"hp": 9}], {"actions": once(sleep)}, [], [25])
    assert [f"{name} is unconscious" in fight.story for name in ("h", "h2", "h3")] == [0, 1, 1]


def test_the_dominated_attack_their_friends():
    """5.1, Dominate Person."""
    fight = play([armed(sure(7)), {}], inflicts("dominated"), order="m, h, h2")
    assert fight.lost("h2", "m") == [7, 0]


def test_a_thrall_can_be_drained():
    """5.1, Succubus/Incubus."""
    charm = sure(1, effects=[{"conditions": "charmed", "grants": "dominated"}])
    assert play([{}, {}], armed(charm, sure(9, when="target charmed"))).lost("h", "h2") == [10, 0]


def test_the_banished_neither_act_nor_are_reached():
    """5.1, Banishment; Plane Shift."""
    fight = play(
        [armed(sure()), {}], [inflicts("banished"), armed(sure(9))], order="monsters, party"
    )
    assert fight.lost("h", "h2", "m") == [1, 9, 0] and fight.h.up
    assert not play([{}, {}], inflicts("gone")).h.up


@pytest.mark.parametrize(
    ("state", "dice", "lost"),
    [("confused", [6], [0, 0]), ("confused", [7, 15], [1, 0]), ("confused", [9, 15, 15], [0, 2])],
)
def test_the_confused_roll_for_their_turn(state, dice, lost):
    """5.1, Confusion."""
    spell = {"actions": [once(sure(1, range="any", effects=state))]}
    fight = play([armed(swing(count=2)), {}], spell, dice, order="m, h, h2", spacing="bunched")
    assert fight.lost("h2", "m") == lost


def test_babble_rolls_a_d8_and_never_lets_a_turn_go_well():
    """5.1, Gibbering Mouther."""
    with pytest.raises(AssertionError, match="a d8 too many"):
        play(armed(), inflicts("babbling"), order="m, h")


def test_mirror_images_by_edition():
    """5.1 and 5.2, Mirror Image."""
    old = {"traits": {"duplicates": 3, "duplicate_ac": 12}}
    fight = play(armed(swing(count=4)), old, [6, 12, 7, 15, 8, 11, 20, 15])
    assert fight.lost("m") == 1 and fight.story.count("destroyed") == 2
    fight = play(armed(swing(count=3)), {"traits": {"duplicates": 2}}, [15, 2, 3, 2, 15, 2])
    assert fight.lost("m") == 1 and fight.story.count("destroyed") == 1
    assert play(armed(traits="blindsight"), old, [15]).lost("m") == 1


def test_a_sanctuary_turns_an_attack_on_someone_else():
    """5.1, Sanctuary."""
    monsters = [{"traits": {"ward_dc": 12}}, {}]
    assert play(armed(sure()), monsters, [11]).lost("m", "m2") == [0, 1]
    assert play(armed(sure()), monsters, [12]).lost("m", "m2") == [1, 0]


def test_a_boss_puts_a_minion_in_the_way():
    """5.2, Goblin Boss."""
    boss = armed(sure(5), **like("goblin boss", 2024, "reactions"))
    assert play(armed(swing(count=2)), [boss, {}], [15, 15], room="10x35").lost("m", "m2") == [1, 1]


def test_a_reaction_adds_to_an_allys_save_only_when_that_turns_it():
    """5.2, Sphinx of Wonder."""
    monsters = [{}, like("sphinx of wonder", 2024, "reactions")]
    assert play(armed(blast(count=3)), monsters, [7, 8, 8]).lost("m") == 20


def test_a_marilith_parries_once_on_every_turn():
    """5.1, Marilith."""
    marilith = like("marilith", 2014, "reactions") | {"traits": "reactive"}
    assert play([armed(swing(count=2)), armed()], marilith, [11, 11, 11]).lost("m") == 1


def test_a_hydra_loses_a_head_and_grows_two_unless_burnt():
    """5.1, Hydra."""
    hydra = like("hydra", 2014, "heads") | armed(sure(count=5))
    cut, burnt = (play(armed(sure(f"25 {it}")), hydra) for it in ("slashing", "fire"))
    assert (cut.lost("h"), cut.m.heads, cut.lost("m")) == (4, 6, 5)
    assert (burnt.m.heads, burnt.lost("m")) == (4, 25)
    assert play([armed(sure(24))] * 2, hydra).m.heads == 5
    assert play([armed(sure(25))] * 5, hydra | {"hp": 500}).m.dead


def test_a_troll_sheds_a_limb_that_fights():
    """5.2, Troll."""
    troll = like("troll", 2024, "when_hurt") | armed(swing(), reserves=HELPER)
    assert play(armed(sure("50 slashing")), troll, [11]).lost("h") == 3
    assert play(armed(sure("49 slashing")), troll, [11]).lost("h") == 1
    assert play(armed(sure("50 piercing")), troll, [11]).lost("h") == 1


def test_fire_cows_a_flesh_golem():
    """5.1, Flesh Golem."""
    golem = like("flesh golem", 2014, "when_hurt") | armed()
    assert play(armed(sure("1 fire")), golem, [15, 2]).lost("h") == 0


def test_the_summoned_arrive_late_and_go_with_their_master():
    """5.1, Vampire."""
    call = {
        "name": "call",
        "uses": 1,
        "effects": {"summons": {"count": 2, "delay": 2, "bound": True}},
    }
    vampire = {"actions": call, "reserves": HELPER | {"count": 3}}
    hero = armed(sure(21), hp=1000)
    assert [play(hero, vampire, rounds=n).lost("h") for n in (2, 3, 4)] == [0, 6, 12]
    assert not play(hero, vampire, rounds=5).fight.monsters.standing


def test_a_wraith_raises_each_of_the_dead_once():
    """5.1, Wraith."""
    wraith = like("wraith", 2014, "actions") | armed(sure(1), reserves=HELPER | {"count": 3})
    assert play([{"hp": 1}, {}], wraith, rounds=4).story.count("joins") == 1
    assert "joins" not in play({}, wraith, rounds=4).story


def test_what_happens_to_those_who_drop():
    """5.1, Giant Spider; Sea Hag; Will-o'-Wisp. 5.2, Mummy; Werewolf."""

    def victim(*attacks, dice=()):
        return play(
            [{"hp": 9, "death_saves": True}, NO_HANDS], armed(*attacks), dice, order="m, h, h2"
        )

    assert victim(sure(9, effects=[{"stabilises": True, "when": "target down"}])).h.successes == 3
    assert victim(sure(9, effects=[{"kills": True, "when": "target down"}])).h.dead
    assert victim(sure(8, effects=[{"kills": True, "when": "target down"}])).h.hp == 1
    assert victim(sure(1, effects="doomed"), sure(8)).h.dead
    glared = victim(sure(1, effects=[{"drops": True}]), dice=[10]).h
    assert (glared.hp, glared.dead) == (0, False)
    feeds = sure(0, when="target down", effects=[{"kills": True, "regains": 4}])
    fight = play([armed(sure(6), hp=9, death_saves=True), {}], armed(sure(9), feeds))
    assert fight.h.dead and fight.lost("m") == 2


def test_a_cure_ends_a_condition():
    """5.1, Lesser Restoration."""
    cleric = {"actions": {"name": "cure", "effects": {"cures": "paralyzed"}}}
    fight = play([armed(sure(9)), cleric], inflicts("paralyzed"), order="m, h2, h")
    assert fight.lost("m") == 9


@pytest.mark.parametrize(("level", "dice", "ac"), [(3, [], 10), (4, [13], 15), (4, [14], 10)])
def test_dispelling_needs_a_check_above_level_three(level, dice, ac):
    """5.1, Dispel Magic."""
    ward = {"name": "ward", "spell": level, "uses": 1, "precast": True, "effects": {"ac": 5}}
    dispel = {"actions": once(sure(0, effects=[{"dispels": 0}]), spell=3)}
    guard = {"actions": ward}
    assert play(guard, [dispel, armed(swing(20))], [*dice, 1]).h.ac == ac


def test_proof_against_magic():
    """5.2, Rakshasa; 5.1, Globe of Invulnerability."""
    caster = armed(blast(magical=True), swing(spell="cantrip"), blast(3))
    assert play(caster, {"traits": "magic proof"}, [2]).lost("m") == 3
    assert play(armed(sure(spell="cantrip")), {"traits": {"immune_to_spells": 5}}).lost("m") == 0


def test_weaker_blows():
    """5.1, Ray of Enfeeblement; 5.2, Gold Dragon Wyrmling."""
    hero = armed(sure(9), sure(9, finesse=True))
    assert play(hero, inflicts("enfeebled"), order="m, h").lost("m") == 13
    assert play(hero, inflicts({"to_damage": -2}), order="m, h").lost("m") == 14


def test_no_bonus_actions_and_poor_concentration():
    """5.2, Copper Dragon Wyrmling; Adult Black Dragon."""
    hero = armed(sure(), actions={"name": "jab", "bonus": True, "attacks": sure(5)})
    assert play(hero, inflicts("no bonus actions"), order="m, h").lost("m") == 1
    spell = {"name": "s", "precast": True, "concentration": True, "effects": {"ac": 1}}
    assert play({"actions": spell, "traits": "distracted"}, armed(sure()), [15, 2]).h.ac == 10


def test_an_aura_at_the_end_of_its_turn_rests_while_it_is_incapacitated():
    """5.2, Azer Sentinel."""
    azer = armed(sure(), **like("azer", 2024, "traits"))
    assert play({}, azer, [], [4]).lost("h") == 5
    assert play(inflicts("stunned"), azer).lost("h") == 0


def test_a_legendary_action_that_rests_until_its_next_turn():
    """5.2, Adult Red Dragon."""
    dragon = {"legendary_actions": {"name": "rays", "recharge": 1, "attacks": sure(5)}}
    assert play([{}, {}], dragon, rounds=2).lost("h") == 10


def test_legendary_attacks_come_on_top_of_legendary_actions():
    """5.1, Legendary Actions: only one at a time, at the end of another creature's turn."""
    tail = {"name": "tail", "attacks": [sure(10)]}
    dragon = {"legendary_actions": [tail], "legendary_uses": 1, "legendary": [sure(1)]}
    assert play({}, dragon).lost("h") == 10
    assert play([{}, {}], dragon).lost("h") == 10 + 1


def test_the_dominated_have_not_dropped_until_they_reach_0():
    """5.1, Dominate Person: it takes no hit points."""
    assert not play([{}, {}], inflicts("dominated")).h.dropped
    thrall = sure(1, effects=[{"conditions": "charmed", "grants": "dominated"}])
    drains = armed(thrall, sure(99, when="target charmed"))
    assert play([{"death_saves": True}, NO_HANDS], drains).h.dropped


def test_rays_at_random_are_as_many_as_it_says_with_no_repeats_and_all_as_likely():
    rays = [sure(2**n, name=f"ray {n}") for n in range(5)]
    eye = {"actions": [{"name": "Rays", "attacks": rays, "at_random": 2}]}
    rounds = 400
    story = play({"hp": 10_000}, eye, rounds=rounds).story
    turns = [re.findall(r"ray (\d)", it) for it in story.splitlines() if "ray" in it]
    assert len(turns) == rounds and all(len(set(it)) == len(it) == 2 for it in turns)
    error = (rounds * 0.4 * 0.6) ** 0.5
    assert all(abs(story.count(f"ray {n}") - 0.4 * rounds) < 4 * error for n in range(5))


def test_rays_at_random_are_judged_by_those_that_it_will_make():
    rays = {"name": "Rays", "attacks": [sure(4)] * 5, "at_random": 2}
    assert play({}, armed(sure(10), actions=[rays])).lost("h") == 10
    assert play({}, armed(sure(5), actions=[rays])).lost("h") == 8


def test_a_stirge_lets_go_of_one_who_has_dropped():
    stirge = armed(sure(100, effects=[{"grants": "attached", "ongoing": 5}]))
    fight = play([{"death_saves": True}, {"type": "beast"}], stirge, [10], order="m, h, h2")
    assert not fight.h.failures and "meets" not in fight.story


@pytest.mark.parametrize("by_another", [False, True])
def test_a_song_is_broken_only_by_anothers_blow(by_another):
    """5.1, Harpy."""
    song = {"conditions": "charmed", "save": "wis", "dc": 11, "save_ends": "damaged by another"}
    harpy = inflicts(song) | armed(sure())
    harpy["actions"][0]["attacks"][0]["damage"] = 9
    monsters = [harpy, armed(sure())] if by_another else [harpy]
    fight = play({}, monsters, [2, 20] if by_another else [2], rounds=2)
    assert fight.lost("h") == 10 + 2 * by_another
    assert ("no longer charmed" in fight.story) == by_another


@pytest.mark.parametrize(
    ("name", "edition", "lost"), [("remorhaz", 2014, 5), ("giant toad", 2024, 0)]
)
def test_jaws_are_free_again_after_a_swallow_unless_the_text_says_not(name, edition, lost):
    """5.1, Remorhaz; 5.2, Giant Toad."""
    bite = sure(5, when=dnd.monster(name, edition).attacks[0].when)
    eater = armed(sure(1, effects=[{"grants": "swallowed", "limit": 1}]), bite)
    assert play([{}, {}], eater).lost("h2") == lost


@pytest.mark.parametrize("edition", [2014, 2024])
def test_a_screech_spares_other_vrocks(edition):
    """5.1 and 5.2, Vrock."""
    [screech] = [it for it in like("vrock", edition, "actions")["actions"] if "Scr" in it["name"]]
    pack, totals = [{"actions": [screech]}, {"type": "fiend"}], [5] * (edition == 2024)
    places = {"h": (0, 0), "m": (1, 0), "m2": (2, 0)}
    fight = play(
        [armed(sure()), armed(sure())], pack, [2, 2], totals, places=places | {"h2": (0, 1)}
    )
    assert fight.h.affected and not fight.m2.affected


@pytest.mark.parametrize(
    ("name", "edition"), [("deva", 2014), ("unicorn", 2014), ("unicorn", 2024)]
)
def test_a_touch_for_another_creature_does_not_heal_its_maker(name, edition):
    """5.1, Deva and Unicorn; 5.2, Unicorn."""
    [touch] = [it for it in like(name, edition, "actions")["actions"] if "heal" in it]
    healer = {"actions": [touch], "current_hp": 10, "slots": {"Unicorn's Blessing": 3}}
    assert play(armed(sure()), healer).lost("m") == 1
    places = {"m": (0, 0), "m2": (1, 0)}
    assert play(armed(sure()), [healer, {"current_hp": 20}], [], [9], places=places).m2.hp == 29


def test_a_bellow_that_deafens_does_not_frighten_the_fearless():
    """5.2, Tarrasque."""
    [bellow] = [it for it in like("tarrasque", 2024, "actions")["actions"] if "Bel" in it["name"]]
    roarer = inflicts(*bellow["attacks"][0]["effects"])
    assert play({}, roarer).h.affected
    assert not play({"condition_immunities": "frightened"}, roarer).h.affected


def test_a_snake_bites_what_is_too_big_to_constrict():
    """5.2, Constrictor Snake."""
    snake = like("constrictor snake", 2024, "attacks", "actions")
    assert play(armed(sure(), size="large"), snake, [15], [6], distance=5).lost("h") == 6


def test_a_surprise_attack_lasts_for_the_whole_first_round():
    """5.1, Bugbear. The hero's own turn has passed."""
    bugbear = armed(swing(1), **like("bugbear", 2014, "traits"))
    assert play({}, bugbear, [15, 15], [7], rounds=2, surprised="party").lost("h") == 9


@pytest.mark.parametrize("edition", [2014, 2024])
def test_gibbering_costs_only_the_turn_of_the_failed_save(edition):
    """5.1 and 5.2, Gibbering Mouther."""
    traits = like("gibbering mouther", edition, "traits")["traits"]
    mouther = {"traits": [it for it in traits if it.get("name") == "Gibbering"]}
    fight = play(armed(sure(3)), mouther, [2, 1, 15], rounds=2, distance=5)
    assert fight.lost("m") == 3 and not fight.h.affected


def test_truesight_finds_the_invisible_but_needs_eyes():
    """5.1, Truesight; Lich."""
    lich = armed(swing(), traits=like("lich", 2014, "traits")["traits"])
    assert play({"traits": {"conditions": "invisible"}}, lich, [15]).lost("h") == 1
    assert play(inflicts("blinded"), lich, [15, 2]).lost("h") == 0


def test_an_aura_costs_the_dying_a_death_save():
    """5.1, Damage at 0 Hit Points; Spirit Guardians."""
    fiery = {"traits": {"aura": {"damage": 5, "radius": 60}}}
    party = [{"hp": 50, "current_hp": 5, "death_saves": True}, NO_HANDS]
    assert play(party, fiery, [15], rounds=2).h.failures == 1


def test_an_opportunity_attack_is_chosen_without_the_dice_of_a_charge():
    """5.1, Minotaur."""
    minotaur = like("minotaur", 2014, "attacks", "actions")
    assert play({}, minotaur, rounds=0).m.opportunity.name == "Greataxe"


def test_a_dryad_holds_one_charm_at_a_time():
    """5.2, Dryad."""
    [charm] = [it for it in like("dryad", 2024, "actions")["actions"] if "Charm" in it["name"]]
    dryad = {"actions": [charm | {"alongside": []}]}
    fight = play([armed(sure()), armed(sure())], dryad, [1, 1], rounds=2, order="monsters, party")
    assert fight.story.count("is charmed") == 1


@pytest.mark.parametrize(
    ("name", "edition"), [("iron golem", 2014), ("stone golem", 2024), ("mimic", 2014)]
)
def test_polymorph_fails_on_golems_and_shapechangers(name, edition):
    """5.1, Polymorph; 5.1 and 5.2, Immutable Form."""
    wizard = dnd.hero("wizard", 7, edition, spells=["Polymorph"])
    [spell] = [it.attacks[0] for it in wizard.actions if it.name == "Polymorph" and it.attacks]
    caster = inflicts(*(it.plain() for it in spell.effects))
    assert "Polymorph" in play(caster, {}).story
    assert "Polymorph" not in play(caster, like(name, edition, "traits")).story


def test_a_sleeper_who_is_woken_is_still_poisoned():
    """5.1, Drow."""
    [bolt] = like("drow", 2014, "backup")["backup"]
    drow = {"actions": [once(sure(1, effects=bolt["effects"]), sure(1))]}
    fight = play({}, drow, [1])
    assert [it.effect.name for it in fight.h.active[: fight.h.affected]] == ["prone", "poisoned"]


def test_a_wound_is_stanched_with_wisdom():
    """5.1, Bearded Devil."""
    devil = inflicts({"name": "wound", "ongoing": 1, "escape_dc": 12, "ends": "healed"})
    strong, wise = {"saves": {"str": 5}}, {"saves": {"wis": 5}}
    left = [play(it, devil, [8], order="monsters, party").h.affected for it in (strong, wise)]
    assert left == [1, 0]


def test_whoever_puts_out_its_own_flames_lies_prone():
    """5.2, Burning."""
    [touch] = like("fire elemental", 2024, "attacks")["attacks"]
    fight = play({}, inflicts(*touch["effects"]), [10], [2], order="monsters, party")
    assert [it.effect.name for it in fight.h.active[: fight.h.affected]] == ["prone"]


def test_one_maw_holds_one_creature():
    """5.2, Grappling."""
    tail, bite = like("giant crocodile", 2024, "attacks")["attacks"]
    jaws = armed(*(sure(1, effects=bite["effects"], when=it) for it in (None, "another target")))
    fight = play([{}, {}], jaws)
    assert (tail["name"], fight.lost("h", "h2")) == ("Tail", [1, 1])
    assert (fight.h.affected, fight.h2.affected) == (1, 0)


def test_a_wyvern_keeps_its_reach_and_a_drider_draws_its_sword():
    """5.1, Wyvern; Drider."""
    assert [it.reach for it in dnd.monster("wyvern").attacks] == [10, 10]
    assert {it.name for it in dnd.monster("drider").backup} == {"Bite", "Longsword"}


def test_a_vampire_can_grapple_as_a_legendary_action():
    """5.1, Vampire."""
    names = [it.name for it in dnd.monster("vampire").legendary_actions]
    assert {"Unarmed Strike", "Unarmed Strike to grapple"} <= set(names)


def test_the_ground_around_a_mouther_is_difficult():
    """5.1, Gibbering Mouther."""
    assert [it.aura.difficult for it in dnd.monster("gibbering mouther").traits] == [True, False]


def test_a_second_thundercloud_goes_to_another_hero():
    """5.2, Cloud Giant."""
    giant = armed(sure(1, count=2, effects="incapacitated"))
    assert play([{}, {}], giant, targeting="sensible").lost("h", "h2") == [1, 1]


def test_a_slow_flier_does_not_fly_at_its_walking_pace():
    """5.2, Cloud Giant; Fly Speed."""
    giant = armed(sure(5, range="melee"), speed={"walk": 40, "fly": 20})
    places = {"h": (4, 9), "m": (11, 9)}
    assert play({}, giant, places=places).lost("h") == 5
    assert play({}, giant, places=places | {"m": (11, 9, 1)}).lost("h") == 0


def test_the_charmed_do_not_dodge_their_charmer():
    """5.1, Vampire."""
    fight = play(armed(sure()), inflicts("charmed"), order="monsters, party")
    assert "charmed" in fight.story and "dodges" not in fight.story


@pytest.mark.parametrize(("limit", "resists"), [({}, False), ({"uses": 1}, True)])
def test_legendary_resistance_is_not_spent_on_a_spell_that_costs_nothing(limit, resists):
    """5.2, Adult Blue Dragon; Counterspell."""
    counter = {"name": "no", "when": "spell cast", "counter_dc": 15}
    ward = {"name": "ward", "spell": 3, "self_only": True, "effects": [{"ac": 5}]} | limit
    fight = play(
        armed(swing(9), reactions=[counter]),
        {"actions": [ward], "legendary_resistance": 1},
        [1, 2],
        order="monsters, party",
        edition=2024,
    )
    assert ("legendary resistance" in fight.story) == resists


@pytest.mark.parametrize(("hp", "lost"), [(100, 0), (9, 9)])
def test_a_thrall_is_drained_only_to_finish_it(hp, lost):
    """5.2, Aboleth. Damage would give it another save."""
    thrall = {"conditions": "charmed", "grants": "dominated", "save_ends": "damaged"}
    thrall |= {"save": "wis", "dc": 30}
    drain = {"name": "drain", "attacks": [sure(10, when="target charmed")]}
    master = inflicts(thrall, legendary_actions=[drain])
    fight = play([{"hp": hp + 1}, NO_HANDS], master, [1], order="monsters, party")
    assert fight.lost("h") == 1 + lost


def test_a_hybrid_lacks_the_speed_of_its_beast():
    """5.2, Werewolf."""
    assert dnd.monster("werewolf", 2024).speed.walk == 30


@pytest.mark.parametrize(
    ("name", "words"), [("medusa", "fails by 5"), ("behir", "30 damage from inside")]
)
def test_a_monsters_page_shows_its_thresholds(name, words):
    assert words in " ".join(map(statblocks.effect, dnd.monster(name).every_effect))


def test_a_clay_golems_haste_makes_it_no_faster():
    """5.1, Clay Golem."""
    [haste] = like("clay golem", 2014, "actions")["actions"]
    golem = armed(sure(5, range="melee"), speed=20, traits=haste["effects"])
    lost = [play({}, golem, places={"h": (0, 9), "m": (x, 9)}).lost("h") for x in (5, 12)]
    assert lost == [10, 0]


@pytest.mark.parametrize(
    ("spell", "body", "lost"),
    [
        ({"damage": "60 fire", "extra": "60 bludgeoning"}, {}, 60),
        ({"damage": "60 fire"}, {"vulnerabilities": "fire"}, 60),
        ({"damage": "120 fire"}, {"resistances": "fire"}, 60),
    ],
)
def test_legendary_resistance_is_for_what_would_really_kill(spell, body, lost):
    """5.1, Lich, Legendary Resistance. Only the last is not lethal, and so is taken in full."""
    lich = body | {"hp": 400, "current_hp": 100, "legendary_resistance": 1}
    assert play(armed(blast(half=True, **spell)), lich, [1]).lost("m") == lost


@pytest.mark.parametrize(("damage", "lost"), [(24, 24), (25, 0)])
def test_legendary_resistance_saves_a_quarter_of_its_hit_points(damage, lost):
    assert play(armed(blast(damage)), {"legendary_resistance": 1}, [1]).lost("m") == lost


@pytest.mark.parametrize(("x", "held"), [(6, True), (12, False)])
def test_a_fallen_hero_is_let_go_when_its_captor_walks_off(x, held):
    """5.2, Grappling: it ends when the distance exceeds the grapple's range."""
    grab = sure(9, reach=5, effects=[{"conditions": "grappled", "escape_dc": 12}])
    party, places = (
        [{"hp": 9, "death_saves": True}, {"type": "beast"}],
        {"h": (4, 9), "m": (5, 9), "h2": (x, 9)},
    )
    fight = play(party, armed(grab, sure(1, reach=5)), [10], order="m, h, h2", places=places)
    assert ("h is no longer grappled" not in fight.story) == held


def test_a_glare_does_not_stop_it_from_shooting_when_its_fist_cannot_reach():
    """5.2, Mummy Lord, Multiattack."""
    glare = blast(2, range=60)
    lord = armed(sure(30, reach=5), glare, backup=[sure(20, range=60), glare], speed=0)
    assert play(armed(sure(1, range=60), speed=0), lord, [1]).lost("h") == 22


def test_a_flier_comes_within_5_feet_of_the_prone():
    """5.1 and 5.2, Prone: an attack from further off has disadvantage."""
    flier = armed(swing(5, reach=10), speed={"fly": 60})
    fight = play({"traits": [{"conditions": "prone"}], "speed": 0}, flier, [1, 19])
    assert fight.lost("h") == 5


def test_a_fire_elemental_burns_each_foe_whose_space_it_enters():
    """5.2, Fire Elemental, Fire Form."""
    elemental = like("fire elemental", 2024, "actions")
    assert play([{}, {}], elemental, [], [5, 6], distance=5).lost("h", "h2") == [5, 6]
    assert play({}, elemental, [], [5], distance=5).lost("h") == 5


def test_a_ghast_steadies_ghouls_and_no_other_undead():
    """5.1, Ghast, Turning Defiance."""
    crypt = [like("ghast", 2014, "traits"), {"name": "Ghoul"}, {"name": "Zombie"}]
    ghast, *others = play({}, crypt, rounds=0).fight.monsters.members
    assert ghast.save_advantage and [it.save_advantage for it in others] == [
        ghast.save_advantage,
        0,
    ]
