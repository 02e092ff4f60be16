"""The estimators that learn from a corpus's tags and trees."""

from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.corpus.layers import HEAD, POS, TAG
from ngramstudio.counts import TrainingData
from ngramstudio.models.beyond.mixing import MemberPlan, Mixing
from ngramstudio.models.estimator import Help
from ngramstudio.models.parameters import parameter
from ngramstudio.models.syntax.chains import TAGS, TREES, Conditioning
from ngramstudio.models.syntax.model import ParsingModel
from ngramstudio.models.syntax.treebank import count_treebank

_TAGGER = "choose a spaCy model in Text settings (--tagger)"


@dataclass(frozen=True)
class Tags(Mixing):
    """A word is predicted through its part of speech, and those of the words before it."""

    name, title = "tags", "Tags"
    help = Help(
        "P = (1 − λ) P_base + λ Σ P(tag | the last tags and words) P(w | tag, the last words)",
        "After “the old” it expects any noun, and a word such as “saw” may have several tags.",
        "It learns from tagged text only, and sees no further back than three words.",
    )
    members: ClassVar[tuple[Conditioning, ...]] = (TAGS,)

    beam: int = parameter(
        8,
        "Beam",
        "How many readings of the sentence are kept after each word.",
        low=1,
        high=128,
        whole=True,
        logarithmic=True,
    )
    tagset: str = parameter(
        TAG,
        "Tag set",
        "tag: the corpus's own, finer tags, if it has any. pos: its parts of speech.",
        choices=(TAG, POS),
    )

    def lacks(self, training: TrainingData) -> str:
        """What this text lacks for it, and how to get that; empty if nothing."""
        if not training.has_text:
            return "tagged text, and a count file holds none. Open the text itself."
        options, layers = training.options, training.with_text().stream().tokens.layers
        if options.tokeniser.within_words:
            return "whole words. Count words in Text settings (--tokens words)."
        if not options.marked:
            return "sentences. Choose sentence boundaries in Text settings (--boundaries)."
        if TREES in self.members and HEAD not in layers:
            return f"trees, and this text has none. Open a treebank in CoNLL-U, or {_TAGGER}."
        if TAG not in layers and POS not in layers:
            return f"tags, and this text has none. Open tagged files, or {_TAGGER}."
        return ""

    def plans(self, training: TrainingData, order: int) -> list[MemberPlan]:
        if lacking := self.lacks(training):
            raise InputError(f"The estimator {self.name} learns from {lacking}")
        return [MemberPlan(m.title, m.title, partial(self._build, m, order)) for m in self.members]

    def _build(
        self, conditioning: Conditioning, order: int, training: TrainingData, progress: Progress
    ) -> ParsingModel:
        corpus = training.with_text()
        layers = corpus.stream().tokens.layers
        layer = next(name for name in (self.tagset, POS, TAG) if name in layers)
        return ParsingModel.over(
            training.index(1, progress),
            title=conditioning.title,
            order=order,
            parser=count_treebank(corpus, conditioning, layer, progress),
            width=self.beam,
        )


@dataclass(frozen=True)
class Syntactic(Tags):
    """The structured language model of Chelba and Jelinek (2000), mixed with `Tags`."""

    name, title = "syntactic", "Syntactic"
    help = Help(
        "P = λ₀ P_base + λ₁ P_tags + λ₂ Σ P(parse) P(tag | parse) P(w | tag, two exposed heads)",
        "It can connect a verb to its subject, however many words stand between them.",
        "It learns from parsed text only, and most of its gain comes from the tags.",
    )
    members = TREES, TAGS
