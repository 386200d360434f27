"""The Dungeon! card."""

from functools import partial

from matplotlib.figure import Figure

from tabletop_odds.dungeon import guidance
from tabletop_odds.dungeon.rules import HEROES, SPELLS
from tabletop_odds.study.sheet import Sheet, Tables
from tabletop_odds.study.text import listing, pct


def draw(table: Tables) -> Figure:
    sheet = Sheet("Dungeon!: where to go, and a fair game")
    sheet.heading("Take the nearest room on these levels")
    extras = table("dungeon_strategy/extras").query("advised and turns_saved > 0.1")
    for hero, words in guidance.in_words(table("dungeon_strategy/where_next")).items():
        tips = (f"{tip[0].upper()}{tip[1:]}." for tip in extras["option"][extras["hero"] == hero])
        sheet.paragraph(" ".join([f"{hero.title()}.", words, *tips]))
    sheet.paragraph("Homewards means the room that is least out of your way to the Great Hall.")
    sheet.heading("Lost a fight? Go back if there is at least this much gold in there")
    sheet.table(guidance.by_number(table("dungeon_strategy/worth_going_back")))
    usual = listing(f"{gold:,}" for gold in table("dungeon_strategy/usual_treasure")["gold"])
    sheet.paragraph(
        "Take your sword off the number, or use your best spell. Count all that was dropped, and "
        f"a room's own treasure: {usual} on levels 1 to 6."
    )
    sheet.heading("The chance to beat an unknown monster, counting traps as wins")
    tries = table("dungeon_strategy/persistence")
    by_hand = tries.pivot(index="level", columns="hero", values="first_try")[list(HEROES)]
    chances = by_hand.join(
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
        "Routes are the fastest that we found for a hero alone; in a crowd, spread out. Handicaps "
        "are for players who adapt to the table. All simulated, for the 2012 and 2014 editions, by "
        "someben's transcription of the cards and board."
    )
