"""The Dungeon! card."""

from functools import partial

from matplotlib.figure import Figure

from tabletop_odds.dungeon.rules import HEROES, SPELLS
from tabletop_odds.inputs.words import listing
from tabletop_odds.study.text import pct
from tabletop_tools.app.sheet import Sheet, Tables
from tabletop_tools.dungeon import guidance, race_prose


def draw(table: Tables) -> Figure:
    sheet = Sheet("Dungeon!: where to go, and a fair game")
    sheet.heading("With the rooms to yourself, take the nearest on these levels")
    balls = table("dungeon_strategy/extras").query("advised and option.str.contains('ball')")
    for hero, words in guidance.in_words(table("dungeon_strategy/where_next")).items():
        ball = " Use a crystal ball on a room over two moves away." * (hero in set(balls["hero"]))
        sheet.paragraph(f"{hero.title()}. {words}{ball}")
    sheet.paragraph(
        "Homewards: least out of your way home. No rooms left? Take the shallowest level."
    )
    crowd = race_prose.routes(table("dungeon_race/levels"))
    sheet.paragraph(f"Racing one of each class, be bolder. {crowd}")
    sheet.heading("Lost a fight? Go back if there is at least this much gold in there")
    sheet.table(guidance.by_number(table("dungeon_strategy/worth_going_back")))
    usual = listing(f"{gold:,}" for gold in table("dungeon_strategy/usual_treasure")["gold"])
    sheet.paragraph(
        "Subtract your sword's bonus, or use your best spell. Count all that was dropped, and "
        f"a room's own treasure: {usual} on levels 1 to 6."
    )
    sheet.heading("The chance to beat an unknown monster, counting traps as wins")
    tries = table("dungeon_strategy/persistence")
    by_hand = tries.pivot(index="level", columns="hero", values="first_try")[list(HEROES)]
    chances = by_hand.rename(columns={"wizard": "wizard, no spell"}).join(
        table("dungeon_strategy/spell_to_bring").set_index("level")[list(SPELLS)]
    )
    sheet.table(
        chances.T.add_prefix("level ").reset_index(names="attack"), rest=partial(pct, digits=0)
    )
    sheet.heading("Gold to win, for a fair game: sit in this order")
    fair = table("dungeon_handicaps/handicaps")
    grid = fair.pivot(index="table", columns="hero", values="gold_to_win")
    grid = grid.reindex(index=fair["table"].unique(), columns=list(HEROES))
    sheet.table(grid.rename_axis("table").reset_index(), rest="{:,.0f}")
    return sheet.finish(
        "Routes and targets are simulated, for players who want to win. For the 2012 and 2014 "
        "editions, by a fan's transcription (someben/dungeon-bang)."
    )
