"""Where sentences end, judged from the word tokens around each full stop."""

import re
from functools import cache

import numpy as np

from ngramstudio.base.arrays import Flags, Ints
from ngramstudio.base.parallel import kernel
from ngramstudio.corpus.normalising import is_emoji
from ngramstudio.corpus.spans import Spans

# These stand before a name or a number, so their full stop never ends a sentence.
_TITLES = """Mr Mrs Ms Mx Messrs Dr Drs Prof Rev Revd Hon St Ste Mt Capt Col Gen Lt Lieut Maj Sgt
    Adm Gov Sen Rep Pres Supt Mme Mlle MM Mgr Sr Sra Srta Dra Dña Sig Dott Ing Avv Hr Fr Frl Doç
    Sn mr mrs dr prof vs cf viz bzw vgl sog ggf evtl inkl ca ks św ul np tzw tj mgr inż hab
    Cmdr Cdr Cpl Pvt Brig Atty Amb Asst Assoc Insp Msgr Mmes Mlles Sres Ud Uds Lic EE Dipl Dhr Mevr
    Vol Vols Chap Fig Figs Sect Abb Kap Bd Nr Av Avda Yrd Bkz Např Np Vgl dhr mevr bijv např tzv
    Ft eg ie Hl geb ehem insb bspw bzgl
    ул им проф акад тов св डॉ प्रो"""
# These may end a sentence, and do if a capital follows.
_SHORT_FORMS = """etc al approx dept est fig figs vol vols ch chap pp ed eds eq ibid op cit inc
    ltd co corp jr sr esq ave blvd rd ft lb lbs oz hr hrs min sec jan feb apr jun jul aug sep
    sept oct nov dec nr usw bd abs hrsg jh env av pág núm itd itp tys godz str vb
    univ assn bros govt dist calif fla tel ext misc incl excl esp resp ref refs trans mts hwy apt
    tues thurs fri anm aufl mio mrd zzgl ebd janv févr juil déc éd boul uu págs ecc pag enz blz atd
    apod osv jne stb vd chr yrs jhd std engl franz griech dt
    гг вв см стр руб коп тыс млн млрд др пр"""
# Ordinary words too, which are short forms only before a number.
_BEFORE_NUMBERS = "no nos art mar para tab"
_MONTHS = """Januar Jänner Februar März Mai Juni Juli Oktober Dezember April August September
    November Jahrhundert Jahrhunderts"""
_ROMAN_UNITS = " I II III IV V VI VII VIII IX"
# A number between one of these and a full stop is a German ordinal.
_ARTICLES = "der die das dem den im vom zum zur beim Der Die Das Dem Den Im Vom Zum Zur Beim"

_STOP, _END, _WIDE_END, _CLOSER, _FAR_CLOSER, _COMMA = 1, 2, 4, 8, 16, 32
_TITLE, _SHORT, _NUMBERED, _DAY, _MONTH = 64, 128, 256, 512, 1024
_UPPER, _LOWER, _DIGIT, _OPENER, _LETTER = 2048, 4096, 8192, 16384, 32768
_ARTICLE, _DASH, _ROMAN, _ERA, _LINK = (1 << bit for bit in range(16, 21))
_LISTED = [
    (_STOP | _END, "."),
    (_END, "!?…‼⁇⁈⁉\u037e"),
    (_END | _WIDE_END, "。！？．｡।॥؟۔።։။។"),
    (_CLOSER, "\"'’”“‘)]}»«›‹」』）】》〉*-–—\u200e\u200f\u200b"),
    (_FAR_CLOSER, "»"),  # French sets it off with a space
    (_OPENER, "“‘"),  # they close in German, but open in Chinese
    (_DASH, "-–—―"),
    (_ERA, ["Chr", "Kr", "Ztr"]),  # as in "700 v. Chr."
    (_COMMA, ",;:，、"),
    (_TITLE, _TITLES.split()),
    (_MONTH, _MONTHS.split()),
    (_ARTICLE, _ARTICLES.split()),
]
_KINDS = {
    form: sum(kind for kind, forms in _LISTED if form in list(forms))
    for _, listed in _LISTED
    for form in listed
}
_FOLDED_KINDS = dict.fromkeys(_SHORT_FORMS.split(), _SHORT)
_FOLDED_KINDS |= dict.fromkeys(_BEFORE_NUMBERS.split(), _NUMBERED)
_NUMERALS = [tens + units for tens in ("", "X", "XX") for units in _ROMAN_UNITS.split(" ")]
_KINDS |= dict.fromkeys(filter(None, _NUMERALS), _ROMAN)
_NOTABLE = {form.lower() for form in (*_KINDS, *_FOLDED_KINDS)}
_DOTTED = re.compile(r"(?:[^\W\d]{1,2}\.)+[^\W\d]{1,2}")


def sentence_starts(
    words: Spans, forms: list[str], paragraph_starts: Ints, resumes: int | None = None
) -> Ints:
    """Indices of the word tokens that start a sentence.

    If the text is still being typed, it `resumes` at that byte offset. The number of tokens is
    then among the indices if a capital there would start a sentence.
    """
    kinds = _kinds(forms)
    ids, starts = words.ids, words.starts
    if resumes is not None:
        kinds = np.append(kinds, np.int32(_UPPER))
        ids, starts = np.append(ids, np.int32(len(forms))), np.append(starts, np.uint32(resumes))
    opens = np.zeros(len(ids) + 1, np.bool_)
    opens[0] = opens[paragraph_starts] = opens[-1] = True
    mark_sentences(ids, starts, words.sizes, kinds, opens)
    return np.flatnonzero(opens[:-1])


def _kinds(forms: list[str]) -> Ints:
    """Most forms are plain words, of which only the first letter matters."""
    initial = cache(_initial)
    kinds = [
        initial(form[0])
        if len(form) > 1 and form.isalpha() and form.lower() not in _NOTABLE
        else kind_of(form)
        for form in forms
    ]
    return np.array(kinds, np.int32)


def _initial(first: str) -> int:
    return _LOWER if first.islower() else _UPPER if first.isupper() else _DIGIT * first.isdigit()


def kind_of(form: str) -> int:
    kind = _initial(form[0])
    if not kind and is_emoji(form):
        return _FAR_CLOSER | _CLOSER  # it belongs to the sentence before it
    if len(form) > 12:
        return _LINK if "://" in form else kind
    if kind == _DIGIT:
        return kind | _DAY * (len(form) <= 2)
    if len(form) == 1 and kind:  # an initial, or г. for a town; but "said I." ends a sentence
        title = form == "г" or (kind == _UPPER and form != "I")
        return kind | _LETTER | (_TITLE if title else _ROMAN if form == "I" else _NUMBERED)
    if "." in form and _DOTTED.fullmatch(form):
        linking = form in ("e.g", "i.e", "z.B", "d.h", "т.е") or form.isupper()
        return kind | (_TITLE if linking else _SHORT)
    return kind | _KINDS.get(form, 0) | _FOLDED_KINDS.get(form.lower(), 0)


@kernel
def mark_sentences(ids: Ints, starts: Ints, sizes: Ints, kinds: Ints, opens: Flags) -> None:
    at, case = 0, 0  # `case` is that of the sentence's first letter
    while at < len(ids):
        kind = kinds[ids[at]]
        case = (0 if opens[at] else case) or kind & (_UPPER | _LOWER)
        end, at = at, at + 1
        if not kind & (_END | _LINK):
            continue
        if kind & _LINK:  # a list of links has one in each sentence
            opens[at] = opens[at] or kinds[ids[at]] & _LINK != 0
            continue
        glued = False
        while not opens[at]:
            glued = starts[at] == starts[at - 1] + sizes[ids[at - 1]]
            following = kinds[ids[at]]
            if kind & _WIDE_END and following & _OPENER:
                break
            if not following & (_END | _CLOSER if glued else _FAR_CLOSER | _STOP):
                break
            at += 1
        if opens[at]:
            continue
        after, before = kinds[ids[at]], 0
        if after & _DASH and at + 1 < len(ids) and not opens[at + 1]:
            speech_tag = kinds[ids[at + 1]] & _LOWER and case == _UPPER  # Już? — zapytała.
            if speech_tag:
                continue
        if kind & _STOP and not opens[end] and starts[end] == starts[end - 1] + sizes[ids[end - 1]]:
            before = kinds[ids[end - 1]]
        if before & _LETTER:
            earlier = 0 if opens[end - 1] else kinds[ids[end - 2]]
            if before & _LOWER and after & _ERA:
                before = _TITLE
            elif before & _LOWER and earlier & _DIGIT:  # a unit, as in "1812 г."
                before = _SHORT
            elif after & _LETTER and at + 1 < len(ids) and kinds[ids[at + 1]] & _STOP:
                before = _TITLE  # the first half of "z. B."
            elif earlier & _STOP and end > 2 and kinds[ids[end - 3]] & _LETTER:
                before |= _SHORT
        bare_stop = kind & _STOP and at == end + 1
        if after & _COMMA or (bare_stop and before & _TITLE):
            continue
        if kind & _WIDE_END:
            opens[at] = True
        elif glued and bare_stop and before & _UPPER:  # as in Ft.Worth
            continue
        elif glued or before & _SHORT:
            opens[at] = after & _UPPER != 0
        elif bare_stop:
            ordinal = before & _DAY and (
                after & _MONTH
                or opens[end - 1]  # it numbers an item of a list
                or (after & _LOWER and case == _UPPER)
                or (end > 1 and kinds[ids[end - 2]] & _ARTICLE)
            )
            ordinal = ordinal or (before & _ROMAN and after & _LOWER and case == _UPPER)
            opens[at] = not (ordinal or (before & _NUMBERED and after & _DIGIT))
        else:  # "Oh! my dear" goes on, unless the writer uses no capitals
            opens[at] = not (after & _LOWER and case == _UPPER)
