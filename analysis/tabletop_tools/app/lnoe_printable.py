"""The Last Night on Earth card."""

from matplotlib.figure import Figure

from tabletop_odds.inputs.words import listing, plural
from tabletop_tools.app.sheet import Sheet, Tables


def draw(table: Tables) -> Figure:
    sheet, percent = Sheet("Last Night on Earth: the odds"), "{:.0%}"
    sheet.heading("One fight, bare-handed, in either turn")
    fights = table("lnoe_fights/fight_outcomes").filter(regex="_dice|_chance")
    sheet.table(fights.rename(columns=lambda name: name.removesuffix("_chance")), rest=percent)

    sheet.heading("A crowd, in either turn: the chance of at least one wound")
    crowd = table("lnoe_fights/wound_chance").pivot(
        index="hero_dice", columns="zombies", values="wound_chance"
    )
    sheet.table(crowd.rename(columns=lambda n: plural(n, "zombie")).reset_index(), rest=percent)
    rule, error = table("lnoe_weapons/rule_search").iloc[0]
    sheet.paragraph(f"In your head: {rule}.", weight="bold")
    sheet.paragraph(
        f"That is a percentage, where h is the hero's dice. "
        f"It is within {100 * error:.1f} points for up to six zombies and two to four dice."
    )

    sieges = table("lnoe_weapons/sieges")
    zombies, health = sieges["zombies"].max(), sieges.columns[-1].removeprefix("wounds_")
    sheet.heading(f"Weapons: one zombie, and surviving {zombies} on {health} health")
    theirs = table("lnoe_weapons/zombie_turn").query(f"zombies == {zombies}")
    weapons = table("lnoe_weapons/ranking")[["loadout", "siege"]].merge(
        table("lnoe_weapons/one_fight")
    )
    columns = {
        "loadout": "loadout",
        "wound": "hero turn: wound",
        "kill": "hero turn: kill",
        "siege": "hero turn: survive",
        "survive": "zombie turn: survive",
    }
    shown = weapons.merge(theirs[["loadout", "survive"]])[list(columns)]
    sheet.table(shown.rename(columns=columns), rest=percent)

    sheet.heading("Stand or run, in the hero turn? Against how many zombies")
    advice = table("lnoe_standoff/when_to_stand").set_index("loadout")
    stays = advice != "run"
    sheet.table(advice.loc[stays.any(axis=1), stays.any()].reset_index())
    left_out = [f"on {column}" for column in advice.columns[~stays.any()]]
    dice = weapons.iloc[0]
    return sheet.finish(
        f"Run from more, {listing([*left_out, 'with any other one weapon'])}; a gun fires as you "
        "go. Step back means one space. That is on open ground, pricing a wound at 1 kill and a "
        f"life at 7½. Weapons are for {dice['hero_dice']} dice against {dice['zombie_dice']}, with "
        "best play and no zombie cards. Nobody shoots in the zombie turn."
    )
