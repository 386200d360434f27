"""Reading the files that people bring: text in any usual encoding, and YAML as they type it."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from bs4 import UnicodeDammit

from tabletop_odds.inputs import paths
from tabletop_odds.inputs.errors import InputError, brief

MAX_FILE_BYTES = 250_000
MAX_YAML_VALUES = 50_000
MAX_YAML_DEPTH = 20
STARTS_AS_JSON = re.compile(r'\s*(?://[^\n]*\n\s*)?(?:\[\s*)?\{\s*(?:"|//)')


def start_of(path: str | Path, size: int = 1_000) -> bytes:
    """A file's first bytes. A relative path may also start at the repository's root."""
    try:
        file = Path(path).expanduser()
        if not file.exists() and (paths.ROOT / file).is_file():
            file = paths.ROOT / file
        with file.open("rb") as stream:
            return stream.read(size)
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(
            f"cannot read {brief(str(path), 200)}: {reason}. Check the path."
        ) from None


def read_text(path: str | Path, limit: int = MAX_FILE_BYTES) -> str:
    raw = start_of(path, limit + 1)
    if raw.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError(
            f"{path} is a workbook or a document. Save it as .xlsx, CSV or plain text."
        )
    if len(raw) > limit:
        raise InputError(f"{path} is over the limit of {limit:,} bytes.")
    text = UnicodeDammit(raw, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text:
        raise InputError(f"{path} is not text in a known encoding. Save it as UTF-8.")
    return text


class _TextLoader(yaml.SafeLoader):
    """Knows JSON's `true`, `false` and `null`. The models decide what `no` or `1:30` means."""

    yaml_implicit_resolvers = {  # noqa: RUF012
        first: [(tag, form) for tag, form in resolvers if tag.endswith((":null", ":merge"))]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }


_TextLoader.add_implicit_resolver("tag:yaml.org,2002:bool", re.compile("(?i)(true|false)$"), "tTfF")


def _walk(node: yaml.Node, depth: int = 0) -> Iterator[yaml.Node]:
    """Visit a document as it will be once its aliases are expanded."""
    if depth > MAX_YAML_DEPTH:
        raise InputError(f"it refers to itself, or nests past the limit of {MAX_YAML_DEPTH} levels")
    yield node
    if isinstance(node, yaml.CollectionNode):
        for item in node.value:
            for child in item if isinstance(item, tuple) else [item]:
                yield from _walk(child, depth + 1)


def _check(document: yaml.Node) -> None:
    for count, node in enumerate(_walk(document)):
        if count > MAX_YAML_VALUES:
            raise InputError(f"it expands past the limit of {MAX_YAML_VALUES:,} values")
        if isinstance(node, yaml.MappingNode):
            seen = set()
            for key, _ in node.value:
                if not isinstance(key, yaml.ScalarNode):
                    raise InputError(f"line {key.start_mark.line + 1}: a name must be plain text")
                if key.value in seen:
                    line = key.start_mark.line + 1
                    raise InputError(f"line {line} repeats {brief(key.value)}; keep one")
                seen.add(key.value)


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for name, count in Counter(name for name, _ in pairs).items():
        if count > 1:
            raise InputError(f"it repeats {brief(name)}; keep one")
    return dict(pairs)


def parse_yaml(text: str, source: str = "the value") -> Any:
    """Parse JSON or YAML, leaving numbers as text. Several documents become a list."""
    not_json = ""
    try:
        if text.lstrip().startswith(("[", "{", "//")):
            try:
                return json.loads(
                    text,
                    parse_int=str,
                    parse_float=lambda it: str(float(it)).removesuffix(".0"),
                    object_pairs_hook=_once_each,
                )
            except json.JSONDecodeError as error:  # It may be YAML on one line.
                not_json = f"{source}, line {error.lineno} is not valid JSON: {error.msg}."
        if len(text) > MAX_FILE_BYTES:
            raise InputError(f"it is over the limit of {MAX_FILE_BYTES:,} characters")
        if re.search(r"(?:[\[{]\s*){100}", text):  # the parser takes quadratic time on these
            raise RecursionError
        documents = []
        for node in yaml.compose_all(text, Loader=_TextLoader):
            _check(node)
            documents.append(_TextLoader("").construct_document(node))
    except RecursionError:
        raise InputError(f"{source} nests past the limit of {MAX_YAML_DEPTH} levels.") from None
    except yaml.MarkedYAMLError as error:
        if STARTS_AS_JSON.match(text):
            raise InputError(not_json) from None
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        problem = "it has a tab; use spaces" if r"'\t'" in str(error.problem) else error.problem
        raise InputError(f"{source}{line} is not valid YAML: {problem}.") from None
    except (yaml.YAMLError, ValueError, KeyError) as error:
        raise InputError(f"cannot use {source}: {error}.") from None
    documents = [document for document in documents if document is not None]
    return documents[0] if len(documents) == 1 else documents or None


def read_yaml(path: str | Path) -> Any:
    return parse_yaml(read_text(path), str(path))
