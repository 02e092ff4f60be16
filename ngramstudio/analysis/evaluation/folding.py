"""A text that is read in one case, for a model that counts another."""

from dataclasses import replace

from ngramstudio.corpus import UNK, Stream, Vocabulary
from ngramstudio.models import Model


def needs_folding(stream: Stream, model: Model) -> bool:
    """Not where case is kept: a model that need not tell “The” from “the” would win unfairly."""
    cases = {stream.options.case, model.options.case}
    return len(cases) > 1 and "keep" not in cases


def in_case_of(model: Model, stream: Stream) -> Stream:
    """The same positions, spelt as the model spells."""
    if not needs_folding(stream, model):
        return stream
    markers, words = stream.vocabulary.words[: UNK + 1], stream.vocabulary.words[UNK + 1 :]
    plain_spelling = model.options.tokeniser.plain_spelling
    folded = [plain_spelling(word) for word in words]
    vocabulary = Vocabulary(folded)
    return replace(
        stream,
        options=replace(stream.options, case=model.options.case),
        vocabulary=vocabulary,
        ids=vocabulary.encode([*markers, *folded])[stream.ids],
    )
