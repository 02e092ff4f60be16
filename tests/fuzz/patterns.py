"""Fuzz the pattern language: python -m tests.fuzz.patterns -max_total_time=60 (needs atheris).

Any text must give lines that stay inside one sentence, or an InputError.
"""

import sys

import atheris

import ngramstudio
import ngramstudio.models  # before instrumenting, since numba cannot compile traced kernels
from ngramstudio.corpus import TextOptions

with atheris.instrument_imports():
    import regex  # noqa: F401

    from ngramstudio.analysis.concordance import Concordance
    from ngramstudio.analysis.exploration.frequency import FrequencyTable
    from ngramstudio.analysis.exploration.patterns import read_pattern

TEXT = (
    "As far as a*b, what? A well-known a|b {2} /a/ \\ <s>.\nÇa va. 他们来了。aaaaaaaaaaaaaaaa as a."
)
OPTIONS = (
    TextOptions(),
    TextOptions(punctuation=True, case="keep", boundaries="none"),
    TextOptions("whitespace"),
    TextOptions("characters"),
)
INDEXES = [ngramstudio.load(ngramstudio.text(TEXT), options).index(3) for options in OPTIONS]
PIECES = [*"*?|/\\{},()[]+-^$. a23", "as", "<s>", "</s>", "<unk>", "*{0,2}", "(?", "\\p{L}", "␣"]


def check(data):
    source = atheris.FuzzedDataProvider(data)
    index = source.PickValueInList(INDEXES)
    if source.ConsumeBool():
        text = source.ConsumeUnicode(80)
    else:
        text = "".join(PIECES[byte % len(PIECES)] for byte in source.ConsumeBytes(30))
    text = f"/{text}/" if len(data) % 3 == 0 else text
    try:
        pattern = read_pattern(text, index.vocabulary, index.options)
        found = Concordance.search(index, text)
    except ngramstudio.InputError:
        return
    FrequencyTable.of(index, 3, pattern).rows()
    assert len(found.lines()) == len(found)
    assert (index.stream.segment_of(found.starts) == index.stream.segment_of(found.lasts)).all()


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
