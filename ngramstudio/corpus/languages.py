"""The languages that can be named, by their codes."""

import re

from ngramstudio.base.errors import InputError

_WITH_LEMMAS = """ar:Arabic ast:Asturian bg:Bulgarian ca:Catalan cs:Czech cy:Welsh da:Danish
    de:German el:Greek en:English enm:Middle_English eo:Esperanto es:Spanish et:Estonian fa:Persian
    fi:Finnish fr:French ga:Irish gd:Scottish_Gaelic gl:Galician grc:Ancient_Greek gv:Manx
    hbs:Serbo-Croatian he:Hebrew hi:Hindi hu:Hungarian hy:Armenian id:Indonesian is:Icelandic
    it:Italian ka:Georgian la:Latin lb:Luxembourgish lt:Lithuanian lv:Latvian mk:Macedonian
    ml:Malayalam ms:Malay nb:Norwegian_Bokmål nl:Dutch nn:Norwegian_Nynorsk pl:Polish pt:Portuguese
    ro:Romanian ru:Russian se:Northern_Sami sk:Slovak sl:Slovene sq:Albanian sv:Swedish sw:Swahili
    tl:Tagalog tr:Turkish uk:Ukrainian"""
_WITHOUT_LEMMAS = """az:Azerbaijani be:Belarusian bn:Bengali fo:Faroese ja:Japanese kk:Kazakh
    ko:Korean mt:Maltese ta:Tamil th:Thai ur:Urdu vi:Vietnamese zh:Chinese"""
_OTHER_CODES = {"bs": "hbs", "hr": "hbs", "sr": "hbs", "no": "nb"}


def _named(listing: str) -> dict[str, str]:
    pairs = (entry.split(":") for entry in listing.split())
    return {code: name.replace("_", " ") for code, name in pairs}


LEMMATISED = _named(_WITH_LEMMAS)  # simplemma's
LANGUAGES = LEMMATISED | _named(_WITHOUT_LEMMAS)


def language_code(given: str) -> str:
    """The code for "pl", "pl-PL" or "Polish"."""
    codes = {name.lower(): code for code, name in LANGUAGES.items()} | _OTHER_CODES
    code = codes.get(given.lower()) or re.split("[-_]", given.lower())[0]
    code = codes.get(code, code)
    if code not in LANGUAGES:
        raise InputError(f"No language is called {given!r}. Choose from: {' '.join(LANGUAGES)}.")
    return code
