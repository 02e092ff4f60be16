"""A word's probability as a sum over the partial parses before it, and over its own tags.

P(w | prefix) = Σ weight(parse) P(tag | parse) P(w | tag, parse) / Σ weight(parse) P(tag | parse)
"""

from dataclasses import dataclass

import numpy as np

from ngramstudio.base.arrays import Floats
from ngramstudio.base.parallel import parallel_map
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import BOS
from ngramstudio.models.beyond.component import Component
from ngramstudio.models.beyond.text import Text
from ngramstudio.models.syntax.forecast import ParseForecast
from ngramstudio.models.syntax.parser import LONGEST, Beam, parse_sentences
from ngramstudio.models.syntax.treebank import ParserCounts

_BATCH = 250  # sentences for one thread


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class ParsingModel(Component):
    """It parses plain words as it reads them. Without the sentence start it is silent."""

    parser: ParserCounts
    width: int  # of the beam

    def score_text(self, text: Text) -> Floats:
        return self.score_long_text(text, SILENT)

    def score_long_text(self, text: Text, progress: Progress) -> Floats:
        grammar, probability = self.parser.grammar, np.full(len(text.ids), np.nan)
        ends = (np.diff(text.openings, append=-1) != 0) & (text.ids[text.openings] == BOS)
        openings, lasts = text.openings[ends].astype(np.int64), text.at[ends].astype(np.int64)

        def parse(first: int) -> None:
            progress.report("Parsing", first / len(openings))
            batch, beam = slice(first, first + _BATCH), Beam.empty(grammar, self.width)
            parse_sentences(grammar, beam, text.ids, openings[batch], lasts[batch], probability)

        parallel_map(parse, range(0, len(openings), _BATCH))
        return probability[text.at]

    def forecast_text(self, text: Text) -> ParseForecast | None:
        opening, last = int(text.openings[-1]), int(text.at[-1])
        if text.ids[opening] != BOS:
            return None
        afresh = last - (last - opening - 1) % LONGEST
        ids = np.r_[BOS, text.ids[afresh : last + 1]].astype(np.int32)
        return ParseForecast.after(ids, self.parser, self.width)
