"""A stat block's abilities as options: one for each way of paying."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from tabletop_odds.dice import Roll
from tabletop_tools.dnd.model import effects
from tabletop_tools.dnd.model.actions import TRIGGERS, Ability, Action, Reaction, Smite, Upcast
from tabletop_tools.dnd.model.combatants import slot_level
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.ai.choices import LOW, MOST_ABOVE
from tabletop_tools.dnd.sim.kit import Kit, dice, part
from tabletop_tools.dnd.sim.records import Option

_NO_MORE = Upcast()


def _times(roll: Roll | None, times: int) -> Roll:
    return sum([roll] * times if roll else [], Roll((), 0))


class Options:
    def __init__(self, kit: Kit) -> None:
        self.kit, stats = kit, kit.stats
        self._slots = {name: kit.pool(name, size) for name, size in stats.slots.items()}
        self._uses, self._charges = {}, {}
        for it in stats.abilities:
            if isinstance(it.uses, int):
                self._uses[id(it)] = kit.pool(it.name, it.uses)
            if it.recharge:
                self._charges[id(it)] = kit.pool(it.name, 1, it.recharge)

    def _ways(self, it: Ability) -> Iterator[tuple[Option, int]]:
        """Each way to pay, cheapest first, with the levels by which it is cast above its own."""
        payer = it
        if isinstance(it, Action) and it.shares:
            payer = next(a for a in self.kit.stats.actions if a.name == it.shares and not a.shares)
        free = Option(
            name=it.name,
            charge=self._charges.get(id(payer), 0),
            spell=r.NO_SPELL if it.spell is None else it.spell,
            bonus=isinstance(it, Action | Smite) and it.bonus,
        )
        if it.during:
            first = next(a for a in self.kit.stats.actions if a.name == it.during)
            free.needs = self.kit.effect(next(e for e in first.effects if e.lasts), first.name)
        slots = self.kit.stats.slots_for(payer)
        if not slots:
            pool = self._uses.get(id(payer), 0)
            yield replace(free, pool=pool, spends=int(pool > 0)), 0
        last = None
        for name in slots:
            way = replace(free, pool=self._slots[name], spends=payer.spends)
            if it.spell and slot_level(name) >= it.spell:
                way.spell = way.slot = slot_level(name)
                way.name += f" (level {way.slot})"
            above = max(0, way.slot - (it.spell or 0))
            way.last_resort = not it.upcast or above > MOST_ABOVE
            way.cheaper, last = last, way
            yield way, above

    def actions(self, given: Iterable[Action]) -> list[Option]:
        found = []
        for it in given:
            ways = list(self._ways(it))
            for (lesser, _), (greater, _) in pairwise([] if it.alongside or it.repeats else ways):
                lesser.greater = greater
            found += [option for way in ways for option in self._action(it, *way)]
        return found

    def _action(self, it: Action, option: Option, above: int) -> Iterator[Option]:
        more = it.upcast or _NO_MORE
        damage = _times(more.damage, above)
        spell = None if it.spell is None else option.spell
        option.strikes = []
        for n, attack in enumerate(it.attacks):
            strike = self.kit.strike(attack, it.name, spell, _times(more.damage, above * (n == 0)))
            if n == 0:
                strike.count += more.count * above
                strike.catches += more.targets * above
            option.strikes.append(strike)
        option.effects = [self.kit.effect(e, it.name, spell, damage) for e in it.effects]
        for effect in option.effects if it.precast else ():
            effect.lingers = effect.lingers or r.LONG_REST * (effect.lasts and not effect.turns)
        option.heal = dice(it.heal + _times(more.heal, above)) if it.heal else None
        option.targets = it.targets + (0 if it.attacks else more.targets * above)
        option.self_only = it.self_only or (
            not it.heal and all(e.on_self or e.against_target or e.summons for e in it.effects)
        )
        if it.heal and (it.when_below is not None or it.extra):
            option.when_below = LOW if it.when_below is None else it.when_below
        option.concentration, option.cost = it.concentration, it.cost
        option.kills = any(e.kills or e.drops for a in it.attacks for e in a.effects)
        option.divided = it.divided or 0.0
        option.alongside = self.kit.usual(it.alongside) if it.alongside else None
        only_rolls = not it.effects and it.attacks and not any(a.save for a in it.attacks)
        option.announced = bool(option.spends or option.charge or not only_rolls)
        if it.repeats:
            lasts = effects.Effect.model_construct(
                name=option.name, on_self=True, rounds=it.repeats
            )
            token = self.kit.effect(lasts, it.name)
            token.lasts = True
            yield Option(
                name=it.name,
                announced=not only_rolls,
                needs=token,
                bonus=it.bonus,
                strikes=option.strikes,
            )
            option.effects = [*option.effects, token]
            option.sets_up = True
        yield option

    def reactions(self, given: Iterable[Reaction]) -> list[Option]:
        return [self._reaction(it, *way) for it in given for way in self._ways(it)]

    def _reaction(self, it: Reaction, option: Option, above: int) -> Option:
        more = _times((it.upcast or _NO_MORE).damage, above)
        spell = None if it.spell is None else option.spell
        option.trigger = TRIGGERS.index(it.when)
        option.effects = [self.kit.effect(effect, it.name, spell) for effect in it.effects]
        option.strikes = [self.kit.strike(attack, it.name, spell, more) for attack in it.attacks]
        option.ac = it.ac + sum(effect.ac for effect in it.effects)
        option.halves, option.reduces = it.halves, dice(it.reduces) if it.reduces else None
        option.adds, option.die = it.adds, dice(it.die) if it.die else None
        option.rerolls, option.reroll_bonus = it.rerolls is not None, it.rerolls or 0
        option.counter_check = it.counter_check or 0
        option.counter_dc = -1 if it.counter_dc is None else it.counter_dc
        return option

    def smites(self, given: Iterable[Smite]) -> list[Option]:
        found = []
        for n, it in enumerate(given):
            for option, above in self._ways(it):
                above = min(above, max(0, it.max_slot - (it.spell or 0)))
                more = _times((it.upcast or _NO_MORE).damage, above)
                option.parts = [part(it.damage[0], it.name, more)] if it.damage else []
                option.parts += [part(damage, it.name) for damage in it.damage[1:]]
                option.effects = [self.kit.effect(effect, it.name) for effect in it.effects]
                option.melee_only = it.melee_only
                option.once_per_turn = 1 << n if it.once_per_turn else 0
                option.at_best = option.parts[0].dice.mean if option.parts else 0.0
                if not it.bonus:  # It burns a slot, but no spell is cast.
                    option.spell = r.NO_SPELL
                found.append(option)
        return found
