"""CHAT, the format of CHILDES and TalkBank: what was said, with the tags and lemmas of %mor."""

import re
import warnings
from difflib import SequenceMatcher
from itertools import groupby
from typing import TYPE_CHECKING

from ngramstudio.base.errors import InputError
from ngramstudio.reading.annotated import Row, annotated
from ngramstudio.reading.parts import DATE, SPEAKER, documents_of_parts
from ngramstudio.reading.source import Found, InputFile

if TYPE_CHECKING:
    from rustling.chat import Utterance

_HEADER = re.compile(r"\s*@(?:UTF8|Begin|Font:|PID:|Window:|Languages:|Participants:)")
_NO_WORD = re.compile(r"xxx|yyy|www|&=\S*|0\w*|\d+_\d+|[‡„]|\+.*[^.?!]")
# What the library leaves in: another's interposed word, times as CLAN shows them, and prosody.
_ASIDE = re.compile(r"&\*\w+:\S+|•\d+_\d+•|[°↑↓⇗↗→↘⇘≈≋∆∇⁎⁇▁▔☺∬∙◉§]")
_LENGTHENING = re.compile(r"(?<=[^\W\d]):+")
_SHORTENED = re.compile(r"(?<=\w)\(([^\W\d]+)\)|\(([^\W\d]+)\)(?=\w)")  # (be)cause is because
_AFFIXES = re.compile(r"(?<=.)[-&=].*")


def recognises(source: InputFile) -> bool:
    return bool(_HEADER.match(source.opening)) and "\n*" in source.opening


def read(source: InputFile) -> Found:
    from rustling.chat import CHAT

    warnings.filterwarnings("ignore", "mor/word misalignment")  # such words just get no tags
    text = _SHORTENED.sub(r"\1\2", _ASIDE.sub("", source.text()))
    chat = CHAT.from_strs([text], strict=False, parallel=False)
    utterances = [each for each in chat.utterances() if each.participant]
    if not utterances:
        raise InputError("no CHAT utterances in it; read it as plain text (--plain)")
    date = str(chat.headers()[0].date or "")
    people = {
        each.code: {"role": each.role, "age": str(each.age or ""), "sex": each.sex or ""}
        for each in chat.participants()
    }
    turns = (
        annotated(
            map(_rows, run), ["tag", "lemma"], {SPEAKER: who, DATE: date} | people.get(who, {})
        )
        for who, run in groupby(utterances, key=lambda utterance: utterance.participant or "")
    )
    return documents_of_parts(source, "CHAT transcript", "turn", turns)


def _rows(utterance: "Utterance") -> list[Row]:
    """Repeats and fillers were said too, though %mor has nothing for them."""
    audible = _LENGTHENING.sub("", utterance.audible or "")
    said = (word for word in audible.split() if not _NO_WORD.fullmatch(word))
    words = [word[-1] if word.startswith("+") else word for word in said]
    if not any(map(str.isalnum, "".join(words))):
        return []
    rows: list[Row] = [[word] for word in words]
    tokens = [token for token in utterance.tokens or () if token.word and token.pos]
    matcher = SequenceMatcher(None, words, [token.word for token in tokens], autojunk=False)
    for at, token_at, size in matcher.get_matching_blocks():
        rows[at : at + size] = (
            [token.word, token.pos or "", _AFFIXES.sub("", token.mor or "")]
            for token in tokens[token_at : token_at + size]
        )
    return rows
