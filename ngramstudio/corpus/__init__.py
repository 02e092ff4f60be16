"""Documents become tokens as written (`Tokens`), then ids ready for counting (`Stream`)."""

from ngramstudio.corpus.options import TextOptions, VocabularyLimit
from ngramstudio.corpus.stream import Stream
from ngramstudio.corpus.tokenised import is_tokenised
from ngramstudio.corpus.tokens import Tokens
from ngramstudio.corpus.vocabulary import BOS, EOS, UNK, Vocabulary

__all__ = [
    "BOS",
    "EOS",
    "UNK",
    "Stream",
    "TextOptions",
    "Tokens",
    "Vocabulary",
    "VocabularyLimit",
    "is_tokenised",
]
