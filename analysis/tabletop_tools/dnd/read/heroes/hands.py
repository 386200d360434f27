"""Which weapons a hero holds, and whether a shield."""

from collections.abc import Mapping, Sequence

from tabletop_odds.inputs.errors import InputError, warn
from tabletop_tools.dnd.read.heroes import gear
from tabletop_tools.dnd.read.heroes.features import Source
from tabletop_tools.dnd.read.heroes.formulas import filled
from tabletop_tools.dnd.read.heroes.sheet import Sheet

ONE_HANDED = "longsword"
"""What takes the place of a class's two-handed weapon, beside a shield."""
FINESSE, STAFF = "rapier", "quarterstaff"
"""For a nimble hero, and for one whose class cannot use the weapon that a feat brings."""
_BARE = gear.Wielder({}, [], busy=True, shield=True)
"""To ask what kind a weapon is, whoever holds it."""


class Hands:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.own, self.job = sheet, sheet.own, sheet.job
        self.spare = [it for it in self.own.carried if it.wields or it.enchants is not None]
        """The weapons among its items that it has not taken up."""
        self._take_up()

    def plain(self, given: object) -> gear.Weapon:
        names = self.sheet.names_in(self.job, self.own.main.level)
        return gear.weapon(filled(given, names), self.own.edition)

    def _could_be(self, item: Source, it: gear.Weapon) -> bool:
        kinds = (each.weapon.only for each in self.sheet.features_of(item) if each.weapon)
        return item.wields == (it.name,) or (
            not item.wields and all(_BARE.fits(it, k) for k in kinds)
        )

    def draw(self, given: object) -> gear.Weapon:
        """With the magic of the first item that is such a weapon, or could be."""
        it = self.plain(given)
        for item in [item for item in self.spare if self._could_be(item, it)][:1]:
            self.spare.remove(item)
            if item.enchants is not None:
                magic = tuple(each.weapon for each in self.sheet.features_of(item) if each.weapon)
                it = it._replace(plus=max(item.enchants, it.plus or 0), magic=magic)
                finesse = " finesse" * any(each.finesse for each in magic)
                it = it._replace(properties=it.properties + finesse)
        if it.plus is not None and self.own.magic_weapon not in (None, 0, it.plus):
            warn(f"The {it.name} keeps its own +{it.plus}, whatever magic_weapon says.")
        return it if it.plus is not None else it._replace(plus=self.own.magic_weapon)

    def _suited(self, weapons: Sequence[object]) -> list[int]:
        """How many of its feats' features could use the first of these, and of its classes'."""
        own = [it for feat in self.own.own_feats for it in self.sheet.features_of(feat)]
        of_feats = [kind for it in own for kind in (it.needs, it.weapon and it.weapon.only)]
        usable = (
            it
            for it in self.sheet.features.values()
            if it.wearing != "neither" or self.job.unshielded
        )
        of_classes = [it.needs for it in usable]
        wielder = gear.Wielder({}, [], self.job.shield, self.job.shield)
        return [
            sum(wielder.fits(self.plain(weapons[0]), it) for it in kinds if it and weapons[0])
            for kinds in (of_feats, of_classes)
        ]

    def _pair(self, first: gear.Weapon, second: gear.Weapon) -> bool:
        """Whether the rules let it fight with both. In 2014, neither may be ranged."""
        shoots = first.has("ranged") or second.has("ranged")
        allowed = not shoots or (self.own.edition == 2024 and first.name == second.name)
        return first.has("light") and second.has("light") and allowed

    def _is_for_the_other_range(self, item: Source, usual: object) -> bool:
        """Than the one that the hero is built for."""
        shoots = self.plain(usual).has("ranged")
        if not item.wields or self.plain(item.wields[0]).has("ranged") == shoots:
            return False
        ours, its = self._suited([usual]), self._suited(item.wields)
        strong = self.sheet.numbers["str"] > self.sheet.numbers["dex"]
        return ours > its or (ours == its and (shoots or strong))

    def _in_reserve(self, usual: object, shielded: bool) -> Source | None:
        """A lone bow, or an archer's lone blade. With a second or a shield, it is for use."""
        found = [it for it in self.spare if usual and self._is_for_the_other_range(it, usual)]
        lone = sum(it.table["count"] for it in found) == 1
        return found[0] if lone and not (shielded and self.plain(usual).has("ranged")) else None

    def _carried(self, usual: object, shielded: bool) -> Sequence[object]:
        """The first weapon among its items, or two of them if they make a pair."""
        reserve = self._in_reserve(usual, shielded)
        self.spare.sort(key=lambda it: it is reserve)
        if reserve and self.spare == [reserve]:
            warn(
                f"This {self.sheet.name.lower()} is built for a {self.plain(usual).name}, and "
                f"keeps its {reserve.wields[0]} in reserve. To lead with that, give it as "
                "`weapon`, or add a fighting style that suits it."
            )
            return ()
        first = self.spare[0].wields if self.spare else ()
        twice = first and self.spare[0].table["count"] > 1
        if twice and self._pair(it := self.plain(first[0]), it):
            self.spare.insert(0, self.spare[0])
            return first * 2
        return first

    def _goes_by_dexterity(self, weapon: object) -> bool:
        return _BARE.fits(it := self.plain(weapon), "finesse or ranged") or (
            it.has("monk") and bool(self.job.unshielded)
        )

    def _suggested(self, shielded: bool) -> Sequence[object]:
        """The weapon or weapons that best suit its feats and its classes."""
        own, job = self.own, self.job
        choices: list[Sequence[object]] = [job.wields or [job.weapon]]
        if shielded and job.weapon and _BARE.fits(self.plain(job.weapon), "two-handed"):
            choices = [[ONE_HANDED]]
        if job.weapon and self.sheet.prefers_finesse and not self._goes_by_dexterity(job.weapon):
            choices = [[FINESSE]]
        choices += [way for it in own.own_feats if it.wields for way in (it.wields, [STAFF])]
        choices += [[it.of.weapon] for it in own.jobs if job.weapon]
        return max(choices, key=self._suited)

    def _take_up(self) -> None:
        """The player's `weapon`, or the first among its items, or whatever suits it best."""
        own, job = self.own, self.job
        shielded = own.shield or any(each.shield for each in (*own.own_feats, *own.carried))
        usual, *partner = self._suggested(shielded)
        given = [own.weapon] if own.weapon else self._carried(usual, shielded)
        main, *second = given or [usual, *partner]
        if (
            isinstance(main, Mapping)
            and isinstance(usual, str)
            and not main.keys() & {"name", "damage"}
        ):
            main = {"name": usual, **main}
        self.chosen = bool(own.weapon) or main != job.weapon
        self.weapon = it = self.draw(main) if main else None
        free_hand = not (it and it.has("two-handed"))
        if (own.shield or own.off_hand) and not free_hand:
            held = "shield" if own.shield else "second weapon"
            raise InputError(f"a {held} needs a hand, and this weapon takes both. Drop one.")
        second = [own.off_hand] if own.off_hand else self._partners([*second, *partner])
        holders = [job] if job.weapon else [each.of for each in own.jobs]
        wanted = shielded or any(each.shield for each in holders)
        wanted = wanted and not second and not (it and it.has("ranged"))
        self.shield = (wanted if own.shield is None else own.shield) and free_hand
        spare = [name for each in self.spare for name in each.wields[:1]]
        others = second if own.off_hand else self._partners([*spare, *second, job.off_hand])
        free = others and not self.shield and own.attacks is None
        self.off_hand = self.draw(others[0]) if free else None
        if own.off_hand:
            self._check_off_hand(self.plain(own.off_hand))

    def _partners(self, weapons: list[object]) -> list[object]:
        """Those that it could hold beside its weapon."""
        first = self.weapon
        return [it for it in weapons if first and it and self._pair(first, self.plain(it))]

    def _check_off_hand(self, it: gear.Weapon) -> None:
        if self.shield or it.has("two-handed"):
            raise InputError(f"the {it.name} needs a hand that this hero does not have free.")
        if self.weapon and self.weapon.damage and it.damage and not self._pair(self.weapon, it):
            warn(f"Without a feat, two weapons must both be Light. We play the {it.name} anyway.")
