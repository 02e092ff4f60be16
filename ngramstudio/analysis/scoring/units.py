"""Scoring a batch line by line, or by its records, sentences, tokens or written words."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from ngramstudio.analysis.scoring.rows import ScoredRows
from ngramstudio.analysis.scoring.stimuli import Passages
from ngramstudio.base.arrays import Floats, Ints
from ngramstudio.base.errors import InputError
from ngramstudio.corpus import UNK, Stream
from ngramstudio.corpus.spans import chunks
from ngramstudio.models import Model
from ngramstudio.models.lines import TextTotals, stream_totals, text_totals
from ngramstudio.models.model import require_probabilities
from ngramstudio.reading.streaming.batches import Batch
from ngramstudio.reading.texts import Texts

# The first is a line of a text, or a row of a table.
Per = Literal["", "line", "sentence", "document", "token", "word"]
_BITS = math.log2(10)


@dataclass(frozen=True, eq=False)
class Scorer:
    """The first model's scores and their difference from a second's; for words, every model's."""

    models: Mapping[str, Model]
    per: Per = ""

    def __post_init__(self) -> None:
        if self.per not in get_args(Per):
            raise InputError(f"per must be one of {', '.join(filter(None, get_args(Per)))}.")
        if len(self.models) > 2 and self.per != "word":
            raise InputError("A difference takes two models. Only written words take more.")
        if len(self.models) > 1 and self.per == "token":
            raise InputError("Two models may differ in their tokens. Compare them per word.")
        for model in self.models.values():
            require_probabilities(model)

    @property
    def model(self) -> Model:
        return next(iter(self.models.values()))

    @property
    def ranks(self) -> bool:
        """Whether the rows are texts, which can be chosen by their scores."""
        return self.per not in ("word", "token")

    @property
    def cut(self) -> Literal["lines", "paragraphs", "files"]:
        """Where plain text can be cut without changing a score."""
        if self.per in ("", "line", "word"):
            return "lines"
        forgets = self.model.options.marked and not self.model.no_backoff_form
        return "paragraphs" if forgets and self.per != "document" else "files"

    def score(self, batch: Batch) -> ScoredRows:
        """Sentences are numbered from 1 in each batch."""
        if self.per == "token":
            return self._tokens(batch)
        if self.per == "word":
            return self._words(batch if batch.text_key or batch.texts.tagged else batch.by_line())
        if self.per == "document" or (batch.text_key and not self.per):
            return self._texts(batch, whole=True)
        if self.per == "sentence" or batch.texts.tagged:  # tagged text has no lines of its own
            return self._sentences(batch)
        return self._texts(batch.by_line(), whole=False)

    def _texts(self, batch: Batch, whole: bool) -> ScoredRows:
        totals = text_totals(self.model, batch.texts)
        columns = score_columns(totals, *(text_totals(m, batch.texts) for m in self._others))
        worded = totals.tokens + totals.unknown > self.model.options.marked
        place = {} if whole else {"line": batch.lines}
        return ScoredRows(batch, np.arange(len(batch.texts)), place | columns, worded, whole)

    def _sentences(self, batch: Batch) -> ScoredRows:
        stream = _stream(self.model, batch.texts)
        tokens, count = stream.tokens, stream.segment_count
        sentences = tokens.sentence_bounds.searchsorted(stream.origin[stream.bounds[:-1]], "right")
        firsts, lasts = tokens.sentence_bounds[sentences - 1], tokens.sentence_bounds[sentences] - 1
        written = [document.utf8[a:b].strip() for document, a, b in tokens.locate(firsts, lasts)]

        def totals(model: Model) -> TextTotals:
            if model.options == self.model.options:
                return TextTotals.of(stream_totals(model, stream, stream.bounds))
            return text_totals(model, Texts.joined([b" ".join(text.split()) for text in written]))

        texts, lines = batch.line_at(_offsets(stream, batch.texts, firsts))
        columns = {"line": lines, "sentence": np.arange(1, count + 1)}
        columns |= score_columns(*map(totals, self.models.values()))
        columns["text"] = np.array([t.decode().replace("\n", " ") for t in written], object)
        return ScoredRows(batch, texts, columns, np.ones(count, np.bool_))

    def _tokens(self, batch: Batch) -> ScoredRows:
        stream = _stream(self.model, batch.texts)
        scores = self.model.score(stream)
        at = np.flatnonzero(scores.scored | scores.unknown)
        texts, lines = batch.line_at(_offsets(stream, batch.texts, stream.origin[at]))
        scored = scores.scored[at]
        log10 = np.where(scored, scores.log10[at], 0)
        columns = {
            "line": lines,
            "sentence": stream.segment_of(at) + 1,
            "token": np.array(stream.vocabulary.words, object)[stream.ids[at]],
            "matched": scores.matched[at],
        }
        columns |= score_columns(
            TextTotals(log10, scored.astype(int), scores.unknown[at].astype(int))
        )
        return ScoredRows(batch, texts, columns, np.ones(len(at), np.bool_))

    def _words(self, batch: Batch) -> ScoredRows:
        """A token belongs to the word in which it starts, and a space to the word before it."""
        passages = Passages.of(batch)
        words = chunks(passages.texts.utf8)
        texts = passages.rows_at(words.starts)
        within = np.searchsorted(passages.texts.bounds, words.starts, "right")
        columns = {} if batch.text_key else {"line": batch.line_at(words.starts)[1]}
        columns["position"] = np.arange(len(texts)) - np.searchsorted(within, within) + 1
        columns["word"] = np.array(words.strings(), object)[words.ids]
        for name, model in self.models.items():
            stream = _stream(model, passages.texts)
            scores, at = model.score(stream), np.flatnonzero(stream.ids >= UNK)
            offsets = _offsets(stream, passages.texts, stream.origin[at])
            word = np.maximum(np.searchsorted(words.starts, offsets, "right") - 1, 0)
            scored = scores.scored[at]
            bits, tokens, unknown = (
                np.bincount(word, values, len(texts))
                for values in (np.where(scored, scores.log10[at], 0), scored, scores.unknown[at])
            )
            of = f".{name}" if len(self.models) > 1 else ""
            columns[f"surprisal{of}"] = np.where(tokens > 0, 0 - bits * _BITS, np.nan)
            columns[f"tokens{of}"] = tokens.astype(int)
            columns[f"unknown{of}"] = unknown.astype(int)
        rows = ScoredRows(batch, texts, columns, np.ones(len(texts), np.bool_))
        return rows.take(np.argsort(texts, kind="stable"))

    @property
    def _others(self) -> list[Model]:
        return list(self.models.values())[1:]


def score_columns(totals: TextTotals, against: TextTotals | None = None) -> dict[str, Floats]:
    """Both cross-entropies are per token of the first model, so any two models can be compared."""
    columns = {**totals._asdict(), "perplexity": totals.perplexity}
    if against is not None:
        with np.errstate(invalid="ignore", divide="ignore"):
            difference = (against.log10 - totals.log10) * _BITS / totals.tokens
        columns |= {"log10_against": against.log10, "difference": difference}
    return columns


def _stream(model: Model, texts: Texts) -> Stream:
    return Stream.from_documents(texts.documents(), model.options)


def _offsets(stream: Stream, texts: Texts, tokens: Ints) -> Ints:
    """Where these tokens start in the texts' bytes."""
    documents = stream.tokens.document_of(tokens)
    within = stream.tokens.starts[tokens] - stream.tokens.document_offsets[documents]
    return texts.bounds[documents] + within
