"""Which spells a hero knows, and which of its classes casts each."""

from tabletop_odds import dice
from tabletop_odds.inputs.errors import guess, slug, warn
from tabletop_odds.inputs.fields import to_list
from tabletop_tools.dnd.model.combatants import slot_level
from tabletop_tools.dnd.model.fields import Json
from tabletop_tools.dnd.read import spells
from tabletop_tools.dnd.read.heroes import magic
from tabletop_tools.dnd.read.heroes.character import Job
from tabletop_tools.dnd.read.heroes.features import Boost, Source
from tabletop_tools.dnd.read.heroes.sheet import Sheet


def free_name(spell: str, feature: str) -> str:
    return f"{spell}, by {feature}"


class Spellbook:
    def __init__(self, sheet: Sheet, ac: int, ac_bonus: int) -> None:
        self.sheet, self.own, self.lists = sheet, sheet.own, sheet.lists
        self.ac, self.ac_bonus = ac, ac_bonus

    def _boosts(self, source: Source) -> list[Boost]:
        """Those for the spells that it casts as this class, or from this feat or item."""
        return [
            it.boost
            for name, it in self.sheet.features.items()
            if it.boost and (self.sheet.owners[name] is source or not it.for_its_spells)
        ]

    def _caster(self, source: Source) -> spells.Caster:
        n, own = self.sheet.numbers, self.own
        casting = self.sheet.casting(source)
        dc = 8 + n["prof"] + casting + self.sheet.plus("spell_dc")
        to_hit = n["prof"] + casting + self.sheet.plus("spell_attack")
        return spells.Caster(
            dc, to_hit, casting, own.level, own.edition, self.ac, n["dex"], ac_bonus=self.ac_bonus
        )

    def _ways(self, name: str, job: Job) -> list[Json]:
        return magic.ways(name, self._caster(job.of), self._boosts(job.of))

    def _highest(self, job: Job) -> int:
        """Its spells are those that it could cast if it had no other class."""
        alone = magic.slots([(job.of.slots, job.level)], self.own.edition)
        return max(map(slot_level, [*alone, *self.sheet.pact_slots(job.of)]), default=0)

    def _add(self, way: Json) -> None:
        if assumes := way.pop("assumes", None):
            self.lists["simplified"].append(f"{way['name']} ({assumes})")
        self.lists["reserves"] += way.pop("reserves", [])
        if way["spell"] == 0 and not self.lists["attacks"]:
            named = {"name": way["name"], "spell": "cantrip"}
            self.lists["attacks"] = [attack | named for attack in way["attacks"]]
        elif spells.adds_nothing(way):
            self.lists["unused"] += [f"{way['name']} (no better than its armour)"] * bool(
                self.own.spells
            )
        else:
            self.lists[spells.kind_of(way)].append(way)

    def _pass_over(self, name: str) -> None:
        """A spell that we do not play."""
        if (why := spells.why_idle(name)) and why != spells.COUNTED:
            self.lists["unused"].append(f"{name} ({why})")
        elif slug(name) not in map(slug, self.sheet.features):
            self.lists["left_out"].append(f"the spell {name}")
            near = guess(name, (it for it in spells.names() if slug(it) != slug(name)))
            warn(f"We do not play the spell {name}. {near}".strip())

    def _learn(self, name: str, jobs: list[Job]) -> bool:
        """As the first of these classes that could. Returns False if none could."""
        for job in jobs:
            ways = self._ways(name, job)
            if not ways:
                self._pass_over(name)
            if not ways or ways[0]["spell"] <= self._highest(job):
                for way in ways:
                    self._add(way)
                return True
        return False

    def _as_a_cantrip(self, name: str, job: Job) -> tuple[bool, float]:
        """Whether it can be cast from a safe distance, and its mean damage. Nothing, if a spell."""
        ways = self._ways(name, job)
        blows = [blow for it in ways if it["spell"] == 0 for blow in it.get("attacks", [])]
        dealt = (int(it.get("count", 1)) * dice.parse(it.get("damage", 0)).mean for it in blows)
        return any(it.get("range") not in ("melee", 5, 10) for it in blows), sum(dealt)

    def _at_will(self, job: Job) -> float:
        """What the class's own cantrip does, weighted by its DC."""
        dealt = (self._as_a_cantrip(it, job)[1] for it in job.of.spells_by(job.level)[:1])
        return sum(dealt) * self._caster(job.of).dc

    def _best_cantrip(self, names: list[str], usual: list[str], job: Job) -> list[str]:
        """Its class's own if it has that, in whatever order the player listed them."""
        if own := [it for it in names if slug(it) in map(slug, usual[:1])]:
            return own
        merits = {it: self._as_a_cantrip(it, job) for it in sorted(names, key=slug)}
        harmful = [it for it, (_, dealt) in merits.items() if dealt]
        return [max(harmful, key=merits.__getitem__)] if harmful else []

    def note_spells(self) -> None:
        """A spell of the player's is cast by a class that lists it, or else by the ablest."""
        own = self.own
        for feature, it in self.sheet.features.items():
            for spell in it.casts:
                owner = self.sheet.owners[feature]
                ways = magic.free(spell, self._caster(owner), self._boosts(owner))
                for way in ways:
                    self._add(way | {"name": free_name(way["name"], feature)})
                if not ways:
                    self._pass_over(spell.spell)
        jobs = [it for it in own.jobs if it.of.casts_with]
        if len(jobs) > 1:
            jobs.sort(key=lambda it: (-self._at_will(it), it is not own.main))
        usual = [name for it in jobs for name in it.of.spells_by(it.level)]
        given = [name for it in own.extras for name in it.spells_by(own.level)]
        given += map(str, to_list(own.spells))
        jobs.sort(key=lambda it: -self._caster(it.of).dc)
        listed = own.spells is not None and jobs
        known = self._best_cantrip(given, usual, jobs[0]) if listed else usual
        known = [*known, *given]
        if own.cantrip:
            known, given = [own.cantrip, *known], [own.cantrip, *given]
        for name in {slug(it): it for it in known}.values():
            listing = [it for it in jobs if slug(name) in map(slug, it.of.spells_by(it.level))]
            if not self._learn(name, listing + jobs * (name in given)) and name in given:
                self.lists["left_out"].append(f"the spell {name} (no slot is high enough)")
                warn(f"A level {own.level} {self.sheet.name.lower()} has no slot for {name}.")
        self._wait_for_the_fight()

    def _wait_for_the_fight(self) -> None:
        """A spell is not cast beforehand if it would hold up another, or only adds speed."""
        held = [it for it in self.lists["actions"] if it.get("concentration")]
        for it in (it for it in self.lists["actions"] if it.get("precast") and it.get("spell")):
            if (it in held and held[1:]) or "speed" in it["effects"][0]:
                del it["precast"]
