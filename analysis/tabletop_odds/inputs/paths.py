"""Where things are, in a checkout or in an installed copy."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]

ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parents[1]
NOTEBOOKS = ROOT / "notebooks"
DATA = ROOT / "data"
GAMES = DATA / "games"
PUBLISHED = DATA / "published"
RESULTS = DATA / "results"
FIGURES = ROOT / "figures"
BUILD = ROOT / "build"

OUT_VARIABLE = "TABLETOP_ODDS_OUT"
"""Names the folder where a running notebook saves its tables and figures."""
WARNINGS_VARIABLE = "TABLETOP_ODDS_WARNINGS"
"""Holds, as JSON, what the command noticed in files that the running notebook never sees."""
TERMINAL_VARIABLE = "TABLETOP_ODDS_TERMINAL"
"""Names the terminal on which a running notebook shows the progress of long steps."""
