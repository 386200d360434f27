"""Last Night on Earth.

The names from the tools are imported only when they are first used.
"""

import lazy_loader

from tabletop_odds.lnoe.fights import Fight, fight, wound_chances

__getattr__, _, _tools = lazy_loader.attach(
    "tabletop_tools",
    submod_attrs={
        "lnoe.questions": ["sieges", "stand_or_run"],
    },
)
__all__ = ["Fight", "fight", "wound_chances", *_tools]


def __dir__() -> list[str]:
    return __all__
