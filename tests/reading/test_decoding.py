"""Plain text skips chardet, and must get the encoding that chardet would give it."""

import pytest

from ngramstudio.base.errors import InputError
from ngramstudio.reading import decoding

PROSE = "The ferry left the harbour at dawn, and came back at dusk.\r\n"


def outcome(data):
    try:
        return decoding.detect_encoding(data)
    except InputError:
        return None


@pytest.mark.parametrize(
    "data",
    [
        b"",
        PROSE.encode(),
        f"{PROSE}1 + 1, C++, ~ and {{}}".encode(),
        f"{PROSE}“Żółć” 渡し船".encode(),
        f"{PROSE}Żółć".encode("utf-8-sig"),
        PROSE.encode("utf-16-le"),
        f"{PROSE}Паром ушёл на рассвете".encode("utf-7"),
        "渡船在黎明时分离开了港口".encode("hz"),
        "渡し船は夜明けに港を出た".encode("iso2022_jp"),
        f'<meta CHARSET="koi8-r">{PROSE}'.encode(),
        f'<?xml version="1.0" encoding="iso-8859-2"?><p>{PROSE}</p>'.encode(),
        PROSE.encode() + bytes(range(32)) * 9,
    ],
    ids=range(12),
)
def test_the_short_cut_agrees_with_chardet(data, monkeypatch):
    quick = outcome(data)
    monkeypatch.setattr(decoding, "_is_plain", lambda _: False)
    assert quick == outcome(data)
