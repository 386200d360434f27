"""What a hero wears, what that rules out, and its armour class."""

from tabletop_odds.inputs.errors import slug, warn
from tabletop_odds.inputs.fields import to_whole
from tabletop_tools.dnd.read.heroes import classes, gear
from tabletop_tools.dnd.read.heroes.features import Source
from tabletop_tools.dnd.read.heroes.formulas import filled
from tabletop_tools.dnd.read.heroes.sheet import Sheet

LIGHT_ARMOUR = "studded leather"
_WHY_NOT = {
    "no heavy armour": "heavy armour rules it out",
    "neither": "armour or a shield rules it out",
    "shield": "no shield is in hand",
}


class Outfit:
    def __init__(self, sheet: Sheet, shield: bool) -> None:
        self.sheet, self.own, self.job, self.shield = sheet, sheet.own, sheet.job, shield
        self._keep_the_best([it for it in self.own.carried if it.armour != "none"])
        self._keep_the_best([it for it in self.own.carried if it.shield])
        self.armour = max(self._wardrobe(), key=self._ac_with_features)
        for name, it in list(sheet.features.items()):
            if not self._wears(self.armour, it.wearing):
                why = _WHY_NOT.get(str(it.wearing), f"it needs {it.wearing}")
                sheet.lists["simplified"].append(f"{name} (it does nothing, as {why})")
                if sheet.owners[name] not in self.own.usual_feats:
                    warn(f"{name} does nothing for this {sheet.name.lower()}, as {why}.")
                sheet.give_up(name)
        burdened = self.own.final_scores["str"] < self.armour.strength
        sheet.numbers["speed"] += sheet.plus("speed") - 10 * burdened

    def _keep_the_best(self, items: list[Source]) -> None:
        """Of several suits of armour, or several shields."""

        def protection(item: Source) -> int:
            magic = sum(it.plus.ac for it in self.sheet.features_of(item))
            return gear.armour(item.armour).armour_class(self.sheet.numbers["dex"]) + magic

        for item in sorted(items, key=protection)[:-1]:
            self.sheet.put_aside(item, "a better one is in use")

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
        rages = any(it.wearing == "no heavy armour" for it in features)
        may_be_heavy = not (rages and self.job.weapon)  # A caster has no use for a rage.
        for job, _, given in own.jobs:
            usual = classes.load_alone(given, own.level, own.edition) if own.jobs[1:] else job
            it = gear.armour(usual.armour)
            strong = scores["str"] >= min(it.strength, job.scores.get("str", 10))
            fit = job is own.jobs[0].of and strong and may_be_heavy
            worn.append(it if fit else gear.armour(it.lighter or it.name))
            nimbler = scores["dex"] > job.scores.get("dex", 10)
            if nimbler and it.most_dexterity < self.sheet.numbers["dex"]:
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
