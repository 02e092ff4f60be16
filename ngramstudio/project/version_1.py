"""The record of a version-1 project as one of version 2.

Version 1 kept every workspace's choices in one mapping, and test files only as paths.
"""

from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import Any

import msgspec

from ngramstudio.base.errors import InputError
from ngramstudio.project.records import Record
from ngramstudio.reading import read

# Each part of the work: the prefix of its old keys, and its fields. Where a field had another
# name, that follows the colon.
_PARTS = {
    "exploration.stop_list": ("explore.", "words:stop_words rule:stop_rule"),
    "exploration.ngrams": ("explore.n-grams.", "least_range:range fold"),
    "exploration.concordance": ("explore.concordance.", "by_frequency sample seed width"),
    "exploration.collocates": (
        "explore.collocates.",
        "left right least least_range:range",
    ),
    "exploration.keyness": (
        "explore.keyness.",
        "target order least least_range:range p bonferroni:corrected",
    ),
    "exploration.overview": ("explore.overview.", "order"),
    "evaluation.surprisal": ("evaluate.view.", "text"),
    "authorship": ("authorship.", "mask_names views_off:off window"),
    "beyond": (
        "",
        "classes:classes.classes topics:topics.topics topic_source:topics.source "
        "trigger_window:triggers.window zeros_expected:structural-zeros.expected",
    ),
    "uses.generation": ("generate.", "length temperature top_k seed"),
    "uses.correction": ("correct.", "text caution real_words"),
    "uses.ranking": ("rank.", "text weight word_bonus"),
    "uses.reranker": ("reranker.", "source lists"),
    "uses.game": ("game.", "letters seed text"),
}
_PLAN = "estimators orders own character_orders unit folded test_percent valid_percent folds seed"
_PARTS["evaluation.comparison"] = "evaluate.compare.", _PLAN
_PARTS["evaluation.classification"] = "evaluate.classify.", _PLAN
_VIEWS = {
    "exploration": ("explore.", "passage"),
    "evaluation": ("evaluate.view.", "a b source fold document colouring spot"),
    "authorship": ("authorship.", "text pair view length spot"),
}
_ODD_ONES = {
    "exploration.ngrams.markers": "explore.markers",
    "exploration.ngrams.studio_markers": "ngrams.markers",
    "exploration.concordance.first_key": "explore.concordance.Sort by",
    "exploration.concordance.second_key": "explore.concordance.Then by",
    "exploration.concordance.third_key": "explore.concordance.And then by",
    "beyond.zeros_order": "structural-zeros order",
}
_FILES = {
    "evaluation.comparison.test": "evaluate.compare.files",
    "evaluation.classification.test": "evaluate.classify.files",
    "evaluation.surprisal.files": "evaluate.view.files",
}


def upgraded(record: Record) -> Record:
    library, selection = record["library"], record["selection"]
    for document in *library["documents"], *library["valid"]:
        document["utf8"] = document.pop("size")
    library["count_file"] = library["count_file"] or None
    for model in selection["models"]:
        model["file"] = model.pop("arpa") or None
    work = {key: selection.pop(key) for key in ("groups", "models", "active", "textbook")}
    work["library"] = library
    old = _flattened(selection.pop("settings"))
    _move(old, _PARTS, work)
    _move(old, _VIEWS, selection)
    for name, key in _ODD_ONES.items():
        _put(work, name, old.get(key))
    for name, key in _FILES.items():
        _put(work, name, _read_now(old[key]) if old.get(key) else None)
    _move_reference(old, work)
    roles = old.get("authorship.roles", {})
    _put(work, "authorship.questioned", [name for name in roles if roles[name]])
    _put(work, "authorship.known", [name for name in roles if not roles[name]])
    _put(selection, "evaluation.outcome", old.get("evaluate.outcome", [None])[0])
    return record | {"work": work}


def _flattened(settings: Record) -> Record:
    """Some keys held a mapping of their own."""
    flat = dict(settings)
    for key, value in settings.items():
        if isinstance(value, dict):
            flat |= {f"{key}.{inner}": item for inner, item in value.items()}
    return flat


def _move(old: Record, parts: dict[str, tuple[str, str]], new: Record) -> None:
    for part, (prefix, fields) in parts.items():
        for field in fields.split():
            name, _, was = field.partition(":")
            _put(new, f"{part}.{name}", old.get(prefix + (was or name)))


def _put(record: Record, name: str, value: Any) -> None:
    if value is None:
        return
    *parts, field = name.split(".")
    for part in parts:
        record = record.setdefault(part, {})
    is_whole = isinstance(value, float) and value.is_integer()  # all spin boxes gave floats
    record[field] = int(value) if is_whole else value


def _move_reference(old: Record, work: Record) -> None:
    chosen, kept = old.get("explore.keyness.reference"), old.get("explore.keyness.texts")
    if kept:
        title, texts = kept
        documents = [{"name": name, "utf8": text.encode()} for name, text in texts]
        _put(work, "exploration.keyness.reference", {"title": title, "documents": documents})
        _put(work, "exploration.keyness.use_reference", chosen == "loaded")
    if isinstance(chosen, list):
        _put(work, "exploration.keyness.against", chosen)


def _read_now(paths: list[str]) -> Record:
    """What the files hold today, as version 1 would have shown. Those that are gone are listed."""
    names = [PureWindowsPath(path).name for path in paths]  # it takes either system's separator
    reason = "the project held only its path, and it cannot be read there"
    library = {"skipped": [{"name": name, "reason": reason} for name in names]}
    if all(Path(path).is_file() for path in paths):
        with suppress(InputError):
            library = msgspec.to_builtins(read(paths), builtin_types=[bytes])
    return library | {"title": ", ".join(names)}
