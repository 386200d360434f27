"""What the reader has to say besides the fields that it found."""

from dataclasses import dataclass, field

from tabletop_tools.dnd.read.grammar.wording import Json, Sentence

MAX_QUOTED = 300


@dataclass
class Notes:
    quoting: bool = True
    """Whether an unread sentence is given in full, or only its ability's name."""
    left_out: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    simplified: list[str] = field(default_factory=list)

    def unread(self, name: str, sentences: list[Sentence], in_part: bool = False) -> None:
        if sentences:
            text = " ".join(sentence.printed for sentence in sentences)
            quoted = f'"{text[:MAX_QUOTED]}{"..." * (len(text) > MAX_QUOTED)}"'
            detail = quoted if self.quoting else "some effects" if in_part else ""
            self.left_out.append(f"{name} ({detail})" if name and detail else name or quoted)

    def aside(self, name: str, why: object) -> None:
        self.unused.append(f"{name} ({why})")

    def assume(self, name: str, what: object) -> None:
        self.simplified.append(f"{name} ({what})")

    def fields(self) -> Json:
        lists = {"left_out": self.left_out, "simplified": self.simplified, "unused": self.unused}
        return {name: list(dict.fromkeys(items)) for name, items in lists.items()}
