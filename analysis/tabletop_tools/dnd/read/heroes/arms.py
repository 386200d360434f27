"""The attacks that a hero makes with what it holds, and the features that work with those."""

from collections.abc import Mapping

from tabletop_odds.inputs.errors import warn
from tabletop_odds.inputs.fields import to_flag, to_list
from tabletop_tools.dnd.read.heroes import gear
from tabletop_tools.dnd.read.heroes.armour import Outfit
from tabletop_tools.dnd.read.heroes.features import Feature
from tabletop_tools.dnd.read.heroes.hands import Hands
from tabletop_tools.dnd.read.heroes.sheet import Sheet

SPARE = "javelin"
"""What a class carries if it has nothing else to throw, or to fight with at close quarters."""
BOW = "shortbow"
"""What a nimble hero carries in its place."""
_BY_RANGE = {"melee", "ranged", "monk"}


class Arms:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.own, self.job = sheet, sheet.own, sheet.job
        self.hands = hands = Hands(sheet)
        self.weapon, self.off_hand, self.shield = hands.weapon, hands.off_hand, hands.shield
        self.in_hand = self.weapon if self.own.attacks is None else None
        sheet.make_idle({name for name, it in sheet.features.items() if self._lacks(it.needs)})
        self.outfit = Outfit(sheet, self.shield)

    @property
    def wielder(self) -> gear.Wielder:
        modifiers = [
            it.weapon
            for name, it in self.sheet.features.items()
            if it.weapon and self.sheet.owners[name].enchants is None
        ]
        busy = self.shield or bool(self.off_hand)
        return gear.Wielder(self.sheet.numbers, modifiers, busy, self.shield)

    def _lacks(self, kind: str | None) -> bool:
        """Whether it has no such weapon in hand. Of one that is not listed, we know the range."""
        if not (kind and (it := self.in_hand)):
            return bool(kind) and self.own.attacks is None
        return bool(it.damage or kind in _BY_RANGE) and not self.wielder.fits(it, kind)

    @property
    def rank(self) -> str:
        """A caster who keeps to the back is not drawn forward by a dagger on its sheet."""
        if self.weapon and self.weapon.has("ranged") and (self.hands.chosen or not self.job.rank):
            return "back"
        return "front" if self.hands.chosen and self.job.weapon else self.job.rank or "front"

    @property
    def _attacks(self) -> int:
        """Extra Attack does not stack."""
        return max(source.attacks for source, _ in self.sheet.sources)

    def note_attacks(self) -> None:
        """Its usual attacks, which some of its features then repeat."""
        lists, wielder, action = self.sheet.lists, self.wielder, to_list(self.own.attacks)
        lists["attacks"] = list(action)
        one = [dict(it) | {"count": 1} if isinstance(it, Mapping) else it for it in action[:1]]
        if weapon := self.in_hand:
            if wielder.fires_once(weapon) and self._attacks > 1:
                warn(
                    f"A {weapon.name} has the Loading property, so it makes one attack, not "
                    f"{self._attacks}. If a feat lifts that, give the feat, or a `count`."
                )
            savage = any(modifier.savage for modifier in wielder.modifiers)
            action, one = wielder.attack_action(weapon, self._attacks), [wielder.attack(weapon)]
            lists["attacks"] = wielder.attack_action(weapon, self._attacks, savage)
        if self.off_hand:
            blow = wielder.attack(self.off_hand, off_hand=True)
            nicks = "nick" in (self.off_hand.mastery, self.weapon and self.weapon.mastery)
            if nicks and any(k.mastery for k in wielder.modifiers):
                lists["attacks"].append(blow)
            else:
                lists["actions"].append({"name": "Off hand", "bonus": True, "attacks": [blow]})
        spare = self._draw_backup(bool(self.weapon and self.weapon.has("ranged")))
        drawn = lists["backup"][0] | {"count": 1}
        if self.weapon and self.own.edition == 2024:  # Each attack can draw.
            action = [it | {"otherwise": drawn} if isinstance(it, dict) else it for it in action]
        self.sheet.read_features(
            attack_action=action or lists["backup"],
            one_attack=one or [drawn],
            spell_attack=self.sheet.plus("spell_attack"),
            may_shoot=not weapon or weapon.has("ranged") or spare.has("ranged"),
        )

    def _draw_backup(self, shoots: bool) -> gear.Weapon:
        """For the other range. In 2014 only one weapon can be drawn and thrown in a turn."""

        def suits(given: object) -> bool:
            it = self.hands.plain(given)
            return it.has("ranged") != shoots or (it.has("thrown") and not shoots)

        nameless = [] if shoots else [it for it in self.hands.spare if not it.wields]
        self.hands.spare = [it for it in self.hands.spare if it not in nameless]
        usual = [self.job.weapon, self.job.backup] if shoots else [self.job.backup, self.job.weapon]
        if self.sheet.prefers_finesse and self.job.backup == SPARE and not shoots:
            usual.insert(0, BOW)
        carried = (*(name for it in self.hands.spare for name in it.wields[:1]), *usual, SPARE)
        it = self.hands.draw(next(filter(suits, filter(None, carried))))
        thrown = it.has("thrown") and not shoots
        count = 1 if thrown and self.own.edition == 2014 else self._attacks
        wielder = self.wielder._replace(
            modifiers=[k for k in self.wielder.modifiers if not k.only or not thrown]
        )
        hurled = {"range": it.range, "reach": None} if thrown else {}
        self.sheet.lists["backup"] = [each | hurled for each in wielder.attack_action(it, count)]
        for item in (*self.hands.spare, *nameless):
            self.sheet.put_aside(item, "it is not the weapon in hand")
        return it

    def allow(self, name: str, it: Feature) -> bool:
        """Whether a feature works with its weapon."""
        weapon, lists = self.in_hand, self.sheet.lists
        if not weapon:
            chosen = self.sheet.owners[name] in (*self.own.own_feats, *self.own.carried)
            smites = it.smite and to_flag(it.smite.get("melee_only", True))
            idle = self.own.attacks is None and bool(it.needs or smites)
            lists["left_out"] += [f"{name} (it needs a weapon)"] * bool(
                idle or (chosen and it.weapon)
            )
            return not idle
        if self._lacks(it.needs):
            held = weapon.name + " and shield" * (self.shield and it.needs == "monk")
            needs = f"{it.needs} weapon" + " and no shield" * (it.needs == "monk")
            warn(f"We play {name} only with a {needs}, so it does nothing with this {held}.")
            return False
        if it.weapon and not self.wielder.fits(weapon, it.weapon.only):
            note = f"{name} (it does nothing with this {weapon.name})"
            lists["simplified"] += [note] * bool(weapon.damage)
        elif it.bonus_attack is not None:
            blow = self.wielder.attack(weapon._replace(own=weapon.own | it.bonus_attack))
            lists["actions"].append({"name": name, "bonus": True, "attacks": [blow]})
        several = self.off_hand or lists["attacks"][0].get("count", 1) > 1
        if several and it.weapon and it.weapon.once_a_turn:
            lists["simplified"].append(f"{name} (on every hit, and not only one a turn)")
        return True
