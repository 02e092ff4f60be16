"""The text options of a listing: recorded in a comment, or else inferred from its words."""

import re
from dataclasses import replace
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from ngramstudio.base.errors import InputError
from ngramstudio.corpus import TextOptions, Vocabulary
from ngramstudio.corpus.conventions import Conventions
from ngramstudio.corpus.layers import WORD
from ngramstudio.corpus.subwords.model import SubwordModel
from ngramstudio.corpus.vocabulary import BATCH, MARKERS, SPACE
from ngramstudio.counts.listing.lines import LineBlock

_SIGNATURE = "# ngramstudio "
_WORD_RULES = "hyphens", "elision", "addresses"  # all were off in files that do not name them
_WIDE_SPACE = re.compile(r"[^\S ]")


class Header(NamedTuple):
    options: TextOptions
    closed: bool  # the vocabulary
    order: str = ""  # to which a count file was counted


def record(options: TextOptions, **more: str) -> str:
    settings = {
        "tokens": options.tokens,
        "boundaries": options.boundaries,
        "case": options.case,
        "punctuation": "yes" if options.punctuation else "no",
    }
    settings |= {"spaces": "ascii"} if options.ascii_spaces else {}
    if options.tokens == "words":
        settings |= {name: "yes" if getattr(options, name) else "no" for name in _WORD_RULES}
    if options.layer != WORD:
        settings["layer"] = quote(options.layer)
    if options.separator != SPACE:
        settings["separator"] = quote(options.separator)
    if options.subwords:
        settings |= {"subwords": quote(options.subwords.name), "digest": options.subwords.digest}
    if options.language:
        settings["language"] = options.language
    if options.conventions:
        settings["conventions"] = options.conventions.spelt
    return _SIGNATURE + " ".join(f"{name}={value}" for name, value in (settings | more).items())


def recorded(lines: LineBlock, at: int) -> Header | None:
    """What this line records, if `record` wrote it."""
    line = lines.line(at)
    if not line.startswith((f"{_SIGNATURE}tokens=", f"#{_SIGNATURE}tokens=")):
        return None
    settings = dict(field.split("=", 1) for field in line.split() if "=" in field)
    names = settings["tokens"], settings.get("boundaries", ""), settings.get("case", "")
    switches = settings.get("punctuation") == "yes", "spaces" in settings
    separator = unquote(settings.get("separator", SPACE))
    subwords = SubwordModel(unquote(settings.get("subwords", "")), settings.get("digest", ""))
    try:
        options = TextOptions(*names, *switches, separator=separator, subwords=subwords)
        layer, language = unquote(settings.get("layer", WORD)), settings.get("language", "")
        conventions = Conventions.read(settings.get("conventions", ""))
        options = replace(options, layer=layer, language=language, conventions=conventions)
    except InputError as error:
        raise lines.error(at, str(error)) from None
    if options.tokens == "words":
        rules: dict[str, Any] = {name: settings.get(name) == "yes" for name in _WORD_RULES}
        options = replace(options, **rules)
    return Header(options, settings.get("vocabulary") == "closed", settings.get("order", ""))


def inferred_options(vocabulary: Vocabulary, marked: bool) -> TextOptions:
    """Tokens as written, but folded to the vocabulary's case if it has only one."""
    has_upper = has_lower = has_spaces = False
    for at in range(len(MARKERS), len(vocabulary), BATCH):
        text = " ".join(vocabulary.words[at : at + BATCH])
        has_upper, has_lower = has_upper or text != text.lower(), has_lower or text != text.upper()
        has_spaces = has_spaces or _WIDE_SPACE.search(text) is not None
    case = "keep" if has_upper == has_lower else "upper" if has_upper else "lower"
    return TextOptions("whitespace", "lines" if marked else "none", case, ascii_spaces=has_spaces)
