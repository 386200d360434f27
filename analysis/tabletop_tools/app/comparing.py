"""Whether a rebuilt file holds the same result, but for what differs between processors."""

import base64
import csv
import io
import json
import math
from itertools import zip_longest
from typing import Any

import numpy as np
from PIL import Image


def _same_cell(a: str | None, b: str | None) -> bool:
    if a == b or a is None or b is None or (a.isdigit() and b.isdigit()):
        return a == b
    try:
        return math.isclose(float(a), float(b), rel_tol=1e-10, abs_tol=1e-14)
    except ValueError:
        return False


def _same_table(old: bytes, new: bytes) -> bool:
    """Numbers may differ after ten digits."""
    tables = (csv.reader(io.StringIO(content.decode())) for content in (old, new))
    rows = zip_longest(*tables, fillvalue=())
    return all(_same_cell(a, b) for row, other in rows for a, b in zip_longest(row, other))


def _same_picture(old: bytes, new: bytes) -> bool:
    """A pixel may differ by one level in 255."""
    a, b = (np.array(Image.open(io.BytesIO(png)).convert("RGBA"), int) for png in (old, new))
    return a.shape == b.shape and bool(np.abs(a - b).max() <= 1)


def _same_notebook(old: bytes, new: bytes) -> bool:
    """Its pictures may differ as pictures may, and nothing else."""
    (a, a_pictures), (b, b_pictures) = _split(old), _split(new)
    return a == b and all(map(_same_picture, a_pictures, b_pictures))


def _split(notebook: bytes) -> tuple[Any, list[bytes]]:
    """A notebook with its pictures blanked, and the pictures."""
    node, pictures = json.loads(notebook), []
    for output in (output for cell in node["cells"] for output in cell.get("outputs", [])):
        if "image/png" in (data := output.get("data", {})):
            pictures.append(base64.b64decode("".join(data["image/png"])))
            data["image/png"] = ""
    return node, pictures


def same_result(suffix: str, old: bytes, new: bytes) -> bool:
    same = {".csv": _same_table, ".png": _same_picture, ".ipynb": _same_notebook}.get(suffix)
    try:
        return old == new or (same is not None and same(old, new))
    except (ValueError, OSError, csv.Error):  # the old file is damaged
        return False
