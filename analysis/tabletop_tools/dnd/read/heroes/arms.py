"""What a hero wears and wields, and the attacks that it makes with them."""

from collections.abc import Mapping, Sequence

from tabletop_odds.inputs.errors import InputError, slug, warn
from tabletop_odds.inputs.fields import to_flag, to_list, to_whole
from tabletop_tools.dnd.read.heroes import classes, gear
from tabletop_tools.dnd.read.heroes.features import Feature, Source
from tabletop_tools.dnd.read.heroes.formulas import filled
from tabletop_tools.dnd.read.heroes.sheet import Sheet

SPARE = "javelin"
"""What a class carries if it has nothing else to throw, or to fight with at close quarters."""
ONE_HANDED = "longsword"
"""What takes the place of a class's two-handed weapon, beside a shield."""
LIGHT_ARMOUR = "studded leather"
_BARE = gear.Wielder({}, [], busy=True, shield=True)
"""To ask what kind a weapon is, whoever holds it."""
_BY_RANGE = {"melee", "ranged", "monk"}
_WEARING = {"neither": "no armour and no shield", "shield": "a hand free for a shield"}


class Arms:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.own, self.job = sheet, sheet.own, sheet.job
        self.spare = [it for it in self.own.carried if it.wields or it.enchants is not None]
        """The weapons among its items that it has not taken up."""
        self._keep_the_best([it for it in self.own.carried if it.armour != "none"])
        self._keep_the_best([it for it in self.own.carried if it.shield])
        self._take_up()
        self.armour = max(self._wardrobe(), key=self._ac_with_features)
        for name, it in list(sheet.features.items()):
            if not self._wears(self.armour, it.wearing):
                needs = _WEARING.get(str(it.wearing), it.wearing)
                sheet.lists["simplified"].append(f"{name} (it does nothing, as it needs {needs})")
                if sheet.owners[name] not in self.own.usual_feats:
                    warn(f"{name} does nothing for this {sheet.name.lower()}, as it needs {needs}.")
                sheet.given_up.add(slug(name))
                del sheet.features[name]
        burdened = self.own.final_scores["str"] < self.armour.strength
        sheet.numbers["speed"] += sheet.plus("speed") - 10 * burdened
        modifiers = [
            it.weapon
            for name, it in sheet.features.items()
            if it.weapon and sheet.owners[name].enchants is None
        ]
        busy = self.shield or bool(self.off_hand)
        self.wielder = gear.Wielder(sheet.numbers, modifiers, busy, self.shield)
        self.in_hand = self.weapon if self.own.attacks is None else None

    def _put_aside(self, item: Source, why: str) -> None:
        self.sheet.lists["left_out"].append(f"{item.name} ({why})")
        self.sheet.given_up |= {*map(slug, item.features)}

    def _keep_the_best(self, items: list[Source]) -> None:
        """Of several suits of armour, or several shields."""

        def protection(item: Source) -> int:
            magic = sum(it.plus.ac for it in self.sheet.features_of(item))
            return gear.armour(item.armour).armour_class(self.sheet.numbers["dex"]) + magic

        for item in sorted(items, key=protection)[:-1]:
            self._put_aside(item, "a better one is in use")
            for name in item.features:
                self.sheet.features.pop(name, None)

    def _plain(self, given: object) -> gear.Weapon:
        names = self.sheet.names_in(self.job, self.own.main.level)
        return gear.weapon(filled(given, names), self.own.edition)

    def _could_be(self, item: Source, it: gear.Weapon) -> bool:
        kinds = (each.weapon.only for each in self.sheet.features_of(item) if each.weapon)
        return item.wields == (it.name,) or (
            not item.wields and all(_BARE.fits(it, k) for k in kinds)
        )

    def _weapon(self, given: object) -> gear.Weapon:
        """With the magic of the first item that is such a weapon, or could be."""
        it = self._plain(given)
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
        of_classes = [it.needs for it in self.sheet.features.values()]
        wielder = gear.Wielder({}, [], self.job.shield, self.job.shield)
        return [
            sum(wielder.fits(self._plain(weapons[0]), it) for it in kinds if it and weapons[0])
            for kinds in (of_feats, of_classes)
        ]

    def _pair(self, first: gear.Weapon, second: gear.Weapon) -> bool:
        """Whether the rules let it fight with both. In 2014, neither may be ranged."""
        shoots = first.has("ranged") or second.has("ranged")
        allowed = not shoots or (self.own.edition == 2024 and first.name == second.name)
        return first.has("light") and second.has("light") and allowed

    def _carried(self) -> Sequence[object]:
        """The first weapon among its items, or two of them if they make a pair."""
        first = self.spare[0].wields if self.spare else ()
        twice = first and self.spare[0].table["count"] > 1
        if twice and self._pair(it := self._plain(first[0]), it):
            self.spare.insert(0, self.spare[0])
            return first * 2
        return first

    def _suggested(self, shielded: bool) -> Sequence[object]:
        """The weapon or weapons that best suit its feats and its classes."""
        own, job = self.own, self.job
        choices: list[Sequence[object]] = [job.wields or [job.weapon]]
        if shielded and job.weapon and _BARE.fits(self._plain(job.weapon), "two-handed"):
            choices = [[ONE_HANDED]]
        choices += [it.wields for it in own.own_feats if it.wields]
        choices += [[it.of.weapon] for it in own.jobs if job.weapon]
        return max(choices, key=self._suited)

    def _take_up(self) -> None:
        """The player's `weapon`, or the first among its items, or whatever suits it best."""
        own, job = self.own, self.job
        shielded = own.shield or any(each.shield for each in (*own.own_feats, *own.carried))
        usual, *partner = self._suggested(shielded)
        main, *second = [own.weapon] if own.weapon else self._carried() or [usual, *partner]
        if (
            isinstance(main, Mapping)
            and isinstance(usual, str)
            and not main.keys() & {"name", "damage"}
        ):
            main = {"name": usual, **main}
        self.chosen = bool(own.weapon) or main != job.weapon
        self.weapon = it = self._weapon(main) if main else None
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
        self.off_hand = self._weapon(others[0]) if free else None
        if own.off_hand:
            self._check_off_hand(self._plain(own.off_hand))

    def _partners(self, weapons: list[object]) -> list[object]:
        """Those that it could hold beside its weapon."""
        first = self.weapon
        return [it for it in weapons if first and it and self._pair(first, self._plain(it))]

    def _check_off_hand(self, it: gear.Weapon) -> None:
        if self.shield or it.has("two-handed"):
            raise InputError(f"the {it.name} needs a hand that this hero does not have free.")
        if self.weapon and self.weapon.damage and it.damage and not self._pair(self.weapon, it):
            warn(f"Without a feat, two weapons must both be Light. We play the {it.name} anyway.")

    def _ac_in(self, armour: gear.Armour) -> int:
        """Of several ways to go without armour, it takes the best."""
        ways = [
            to_whole(filled(formula, self.sheet.names_in(source, level)), 0, 100)
            for source, level in self.sheet.sources
            for formula in (source.unarmoured, None if self.shield else source.unshielded)
            if formula and armour.name == "none"
        ]
        return max([armour.armour_class(self.sheet.numbers["dex"]), *ways])

    def _ac_with_features(self, armour: gear.Armour) -> int:
        working = (it for it in self.sheet.features.values() if self._wears(armour, it.wearing))
        return self._ac_in(armour) + sum(it.plus.ac for it in working)

    def _wardrobe(self) -> list[gear.Armour]:
        """Its own armour, or else its classes'. Only the first can train it in heavy armour."""
        own, scores, features = self.own, self.own.final_scores, self.sheet.features.values()
        kept = (it for it in own.carried if slug(it.name) not in self.sheet.given_up)
        worn = [gear.armour(it.armour) for it in kept if it.armour != "none"]
        if worn or self.job.unshielded:
            return worn or [gear.armour(self.job.armour)]
        may_be_heavy = all(it.wearing != "no heavy armour" for it in features)
        for job, _, given in own.jobs:
            usual = classes.load_alone(given, own.level, own.edition) if own.jobs[1:] else job
            it = gear.armour(usual.armour)
            strong = scores["str"] >= min(it.strength, job.scores.get("str", 10))
            fit = job is own.jobs[0].of and strong and may_be_heavy
            worn.append(it if fit else gear.armour(it.lighter or it.name))
            if it.most_dexterity < scores["dex"] // 2 - 5 and scores["dex"] > job.scores.get(
                "dex", 10
            ):
                worn.append(gear.armour(LIGHT_ARMOUR))
        return [*worn, gear.armour("none")]

    def _wears(self, armour: gear.Armour, what: str | None) -> bool:
        return {
            "armour": armour.name != "none",
            "heavy armour": bool(armour.lighter),
            "no heavy armour": not armour.lighter,
            "shield": self.shield,
            "neither": armour.name == "none" and not self.shield,
        }.get(what or "", True)

    @property
    def ac(self) -> int:
        ours = self._ac_in(self.armour) + 2 * self.shield + self.sheet.plus("ac")
        return ours if self.own.ac is None else self.own.ac

    @property
    def over_mage_armor(self) -> int:
        """What adds to any base AC that a spell gives it."""
        return (2 * self.shield + self.sheet.plus("ac")) * (self.armour.name == "none")

    @property
    def rank(self) -> str:
        """A caster who keeps to the back is not drawn forward by a dagger on its sheet."""
        if self.weapon and self.weapon.has("ranged") and (self.chosen or not self.job.rank):
            return "back"
        return "front" if self.chosen and self.job.weapon else self.job.rank or "front"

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
        self._draw_backup(bool(self.weapon and self.weapon.has("ranged")))
        drawn = lists["backup"][0] | {"count": 1}
        if self.weapon and self.own.edition == 2024:  # Each attack can draw.
            action = [it | {"otherwise": drawn} for it in action]
        self.sheet.read_features(
            attack_action=action or lists["backup"],
            one_attack=one or [drawn],
            spell_attack=self.sheet.plus("spell_attack"),
        )

    def _draw_backup(self, shoots: bool) -> None:
        """For the other range. In 2014 only one weapon can be drawn and thrown in a turn."""

        def suits(given: object) -> bool:
            it = self._plain(given)
            return it.has("ranged") != shoots or (it.has("thrown") and not shoots)

        nameless = [] if shoots else [it for it in self.spare if not it.wields]
        self.spare = [it for it in self.spare if it not in nameless]
        usual = (self.job.weapon, self.job.backup) if shoots else (self.job.backup, self.job.weapon)
        carried = (*(name for it in self.spare for name in it.wields[:1]), *usual, SPARE)
        it = self._weapon(next(filter(suits, filter(None, carried))))
        thrown = it.has("thrown") and not shoots
        count = 1 if thrown and self.own.edition == 2014 else self._attacks
        wielder = self.wielder._replace(
            modifiers=[k for k in self.wielder.modifiers if not k.only or not thrown]
        )
        hurled = {"range": it.range, "reach": None} if thrown else {}
        self.sheet.lists["backup"] = [each | hurled for each in wielder.attack_action(it, count)]
        for item in (*self.spare, *nameless):
            self._put_aside(item, "it is not the weapon in hand")

    def allow(self, name: str, it: Feature) -> bool:
        """Whether a feature works with its weapon. Of one that is not listed, we know the range."""
        weapon, lists = self.in_hand, self.sheet.lists
        if not weapon:
            chosen = self.sheet.owners[name] in (*self.own.own_feats, *self.own.carried)
            smites = it.smite and to_flag(it.smite.get("melee_only", True))
            idle = self.own.attacks is None and bool(it.needs or smites)
            lists["left_out"] += [f"{name} (it needs a weapon)"] * bool(
                idle or (chosen and it.weapon)
            )
            return not idle
        if (weapon.damage or it.needs in _BY_RANGE) and not self.wielder.fits(weapon, it.needs):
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
