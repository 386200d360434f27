"""An item of Foundry's dnd5e system: its rolls, and its text with those filled in."""

import re
from functools import cached_property

from tabletop_tools.dnd.model.fields import Json
from tabletop_tools.dnd.read.formats.exports import Record, listed, whole, words
from tabletop_tools.dnd.read.formats.foundry_actor import Actor, at, plus

_ENRICHER = re.compile(
    r"\[\[([^\[\]]*)\]\](?:\{([^{}]*)\})?|(?:@|&(?:amp;)?)\w+\[([^\]]*)\](?:\{([^{}]*)\})?"
)


def _of_version_3(it: Record) -> Json:
    """An item's one use, as later versions keep it."""
    kind, save = it.get("actionType") or "", it.get("save") or {}
    parts = [
        {"custom": {"enabled": True, "formula": roll}, "types": [of]}
        for roll, of in at(it, "damage.parts", [])
    ]
    attack = {"ability": it.get("ability"), "bonus": it.get("attackBonus"), **at(it, "attack", {})}
    attack["type"] = {
        "value": "ranged" * kind.startswith("r"),
        "classification": "spell" * kind.endswith("sak"),
    }
    return {
        "type": "attack" if kind.endswith("ak") else kind,
        "activation": {"type": at(it, "activation.type"), "value": at(it, "activation.cost")},
        "attack": attack,
        "damage": {"parts": parts},
        "save": {
            "ability": save.get("ability"),
            "dc": {"formula": save.get("dc"), "calculation": save.get("scaling")},
        },
    }


class Item:
    def __init__(self, actor: Actor, record: Record) -> None:
        self.actor, self.record, self.system = actor, record, record["system"]
        self.activities: Json = self.system.get("activities") or {"": _of_version_3(self.system)}

    def activity(self, *kinds: str) -> Json:
        return next((it for it in self.activities.values() if it["type"] in kinds), {})

    def _modifier(self, use: Record) -> int:
        n, kind = self.actor.numbers, at(self.system, "type.value")
        if ability := at(use, "attack.ability"):
            return n.get(ability, 0)
        if at(use, "attack.type.classification") == "spell":
            return n["spellcasting"]
        either = kind == "natural" and "" not in self.activities  # From version 4
        if either or "fin" in at(self.system, "properties", []):
            return max(n["str"], n["dex"])
        return n["dex" if kind.endswith("R") else "str"]

    def to_hit(self, use: Record) -> int:
        bonus = self.actor.roll(at(use, "attack.bonus"), self._modifier(use)).modifier
        if at(use, "attack.flat"):
            return bonus
        trained = str(self.system.get("proficient")) not in ("0", "False")
        return (
            bonus + self._modifier(use) + self.actor.numbers["prof"] * trained + plus(self.record)
        )

    def dc(self, use: Record) -> int:
        n, ability = (
            self.actor.numbers,
            re.sub("spell$", "spellcasting", at(use, "save.dc.calculation")),
        )
        if ability in n:
            return 8 + n["prof"] + n[ability]
        return self.actor.roll(at(use, "save.dc.formula")).modifier

    def damage(self, use: Record) -> list[tuple[str, str]]:
        """Each part's dice and type. A weapon's own dice always gain its modifier."""
        found: list[tuple[str, str]] = []
        base = at(self.system, "damage.base", {}) if at(use, "damage.includeBase") else {}
        for it in [base, *at(use, "damage.parts", listed(use.get("healing")))]:
            formula = at(it, "custom.formula") if at(it, "custom.enabled") else at(it, "bonus")
            if not at(it, "custom.enabled") and whole(at(it, "number", 0)) * whole(
                at(it, "denomination", 0)
            ):
                formula = f"{it['number']}d{it['denomination']}+{formula or 0}"
            formula += "+@mod" * (it is base and "@mod" not in formula and "d" in formula)
            if formula:
                roll = self.actor.roll(
                    f"{formula}+{plus(self.record) * (not found)}", self._modifier(use)
                )
                found.append((str(roll), words(listed(it.get("types"))[:1])))
        return found

    def _dealt(self, use: Record) -> str:
        return " damage plus ".join(" ".join(it) for it in self.damage(use))

    def _attack_roll(self, use: Record) -> str:
        span = at(self.system, "range", {})
        if at(use, "range.override") or not (span.get("value") or span.get("reach")):
            span = at(use, "range", {})
        far = f"{span.get('value')}/{span['long']}" if span.get("long") else span.get("value")
        reach = span.get("reach") or (far if far in ("5", "10", "15", "20") else 5)
        kind, aim = "Melee", f"reach {reach}"
        shot = (
            at(self.system, "type.value").endswith("R") or at(use, "attack.type.value") == "ranged"
        )
        either = (
            span.get("reach") and far and far != reach and not (shot and reach == span.get("value"))
        )
        if "thr" in at(self.system, "properties", []) or either:
            kind, aim = "Melee or Ranged", f"{aim} ft. or range {far}"
        elif shot:
            kind, aim = "Ranged", f"range {far}"
        kind += " Spell" * (at(use, "attack.type.classification") == "spell")
        label = "Attack Roll" if at(self.actor.system, "source.rules") == "2024" else "Attack"
        return f"{kind} {label}: {self.to_hit(use):+} to hit, {aim} ft"

    def _looked_up(self, path: str, use: Record) -> object:
        n = self.actor.numbers
        if found := re.fullmatch(r"abilities\.(\w+)\.dc|attributes\.spell\.?dc", path):
            return 8 + n["prof"] + n[found[1] or "spellcasting"]
        if path == "skills.ath.passive":
            return 10 + n["str"] + n["prof"] * whole(at(self.actor.system, "skills.ath.value", 0))
        if path == "save.dc.value":
            return self.dc(use)
        if path == "healing.formula":
            return next((roll for roll, _ in self.damage(use)), "")
        return (
            self.actor.record["name"]
            if path == "name"
            else at(use, path, at(self.actor.system, path))
        )

    def _save(self, command: str, options: dict[str, str], use: Record) -> str:
        check = at(use, "check.dc.formula")
        dc = options.get("dc", "").lstrip("@") or (self.dc(use) if command == "/save" else check)
        ability = options.get("ability") or words(at(use, f"{command[1:]}.ability"))
        what = " saving throw" if command == "/save" else " check"
        said = f"DC {self._looked_up(str(dc), use) or dc} " * bool(dc) + ability.title()
        return said + what * (options.get("format") == "long")

    def _enriched(self, found: re.Match[str]) -> str:
        """What Foundry shows for such as `[[/attack]]` and `@UUID[...]{Fireball}`."""
        if found[1] is None:
            return found[4] or (
                "" if found[0][0] == "@" else found[3].split()[0].rpartition("=")[2]
            )
        command, _, rest = found[1].strip().partition(" ")
        options, extended = dict(re.findall(r"(\w+)=(\S+)", rest)), "extended" in rest
        kinds = (
            [command[1:]]
            if command in ("/attack", "/save", "/check")
            else ["attack", "damage", "save", "heal"]
        )
        use = self.activities.get(options.get("activity", "?")) or self.activity(*kinds)
        rest = re.sub(r"\w+=\S+|\b(?:average|extended)\b", "", rest).strip()
        if command == "lookup":
            return str(self._looked_up(rest.split()[0].lstrip("@"), use) or found[2] or "")
        if command == "/attack":
            return self._attack_roll(use) if extended else f"{self.to_hit(use):+} to hit"
        if command in ("/damage", "/heal"):
            use = use if rest or self.damage(use) else self.activity("damage", "save")
            said = f"{rest or self._dealt(use)} {options.get('type', '')}"
            return f"Hit: {said} damage" if extended else said
        if command in ("/save", "/check"):
            return self._save(command, {"ability": rest} | options, use)
        named = (it["name"] for it in self.actor.items if f".{it.get('_id')}" == rest)
        return found[2] or next(named, rest)

    @cached_property
    def text(self) -> str:
        """Where part of it is secret, that part has the rules, and the rest is for the players."""
        html = at(self.system, "description.value")
        if secret := re.search(r'(?s)<section[^>]*class="secret"[^>]*>(.*?)</section>', html):
            html = html.replace(secret[0], "") if "Foundry Note" in secret[1] else secret[1]
        text, use = words(_ENRICHER.sub(self._enriched, html)), self.activity("attack")
        if (
            use
            and self.record["type"] == "weapon"
            and not re.search(r"\d to hit|Attack Roll", text)
        ):
            return f"{self._attack_roll(use)}. Hit: {self._dealt(use)} damage. {text}".strip()
        more = (
            f" plus {roll} {kind} damage"
            for roll, kind in self.damage(use)[1:]
            if kind not in text.lower()
        )
        return re.sub(r"Hit:.{0,200}? damage", lambda hit: hit[0] + "".join(more), text, count=1)

    @cached_property
    def untold(self) -> str:
        """The damage that it rolls, where its text has neither those dice nor that kind."""
        uses = (it for it in self.activities.values() if it["type"] in ("attack", "save", "damage"))
        parts, text = (
            (part for it in uses for part in at(it, "damage.parts", [])),
            self.text.lower(),
        )
        rolls = (
            (f"{at(it, 'number')}d{at(it, 'denomination')}", words(listed(it.get("types"))[:1]))
            for it in parts
        )
        lost = (it for it in rolls if it[0] not in text and it[1] not in text)
        return ", ".join(f"{roll * roll[0].isdigit()} {kind}".strip() for roll, kind in lost)

    @property
    def numbers(self) -> Json | None:
        if not (use := self.activity("attack")) or not (parts := self.damage(use)):
            return None
        return {"to_hit": self.to_hit(use), "damage": parts[0][0]}
