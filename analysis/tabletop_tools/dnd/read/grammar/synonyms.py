"""Other authors' ways to say what the SRDs say. Each is a pattern, and what takes its place."""

from tabletop_tools.dnd.model.fields import ABILITIES, DAMAGE_TYPES

_KIND = f"(?:{'|'.join(DAMAGE_TYPES)})"
_ABILITY = f"(?:{'|'.join(f'{name[:3]}(?:{name[3:]})?' for name in ABILITIES)})"
_DICE = r"\d+d\d+(?:[-+]\d+)?"
_DAMAGE = rf"{_DICE} {_KIND} damage"

SYNONYMS = [
    *((rf"\b{' ?'.join(kind)}(?= damage)", kind) for kind in DAMAGE_TYPES),
    (r"\b(does|is|are|do) not\b", r"\1n't"),
    (r"\bthey (take|fail|succeed|become|fall|repeat)\b", r"it \1s"),
    (r"\bthey are\b", "it is"),
    (r"\bthey (can|must)\b", r"it \1"),
    (r"(?<= and )are(?=n't| )", "is"),
    (r"\btheir(?= (?:next )?turns?\b)", "its"),
    (r"\bthemselves\b", "itself"),
    (r"\bhalf its hp\b", "half of its hp"),
    (rf"(?:\d+ \[|\()({_DICE})[\])](?= (?:points of |magical )?{_KIND})", r"\1"),
    (rf"(?<=\d) points of(?= {_KIND})", ""),
    (rf"({_DICE} (?:magical )?{_KIND})(?=$| \+| plus | and | on )", r"\1 damage"),
    (rf"(?<=damage) \+(?={_DICE})", " plus "),
    (rf"(?<=\d) magical ({_KIND} damage)", r" \1 (magical)"),
    (r"\b(?:must each|has to|needs to)(?= make| succeed| pass)", "must"),
    (r"(?<=must )(?:make a successful|(?:pass|succeed(?: at)?) an?)(?= )", "succeed on a"),
    (rf"\ban? ({_ABILITY} save) \(?(dc \d+)\b(?! plus|\+)\)?", r"a \2 \1"),
    (rf"^(?=dc \d+ {_ABILITY} save or )", "it must succeed on a "),
    (
        rf"\btakes? ({_DAMAGE}(?: (?:plus|and) {_DAMAGE})?) or half(?: as much)?(?: \w+)?? "
        rf"(?:damage )?(?:with|on) a successful (dc \d+ {_ABILITY} save)",
        r"must make a \2 taking \1 on a failed save or half damage",
    ),
    (
        rf"^([-+]\d+ to hit)((?: (?:reach|range) [\d/]+(?: ft)?)?(?: 1 target)?) (?={_DICE})",
        r"\1\2 hit: ",
    ),
    (r"^(?=[-+]\d+ to hit range)", "ranged attack: "),
    (r"^(?=[-+]\d+ to hit)", "melee attack: "),
]
