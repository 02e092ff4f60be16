"""Any length of context: what follows a stretch, and which stretches of a text are copied."""

from collections.abc import Iterable, Sequence
from functools import partial

from ngramstudio.analysis.prediction.focus import TypedText
from ngramstudio.analysis.search import Search, Searched
from ngramstudio.analysis.stretches.copying import Copying
from ngramstudio.analysis.stretches.following import Ending, PhraseCounts, encoded
from ngramstudio.api.prediction import checked_top
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.corpus import Stream
from ngramstudio.corpus.typed import read_history, read_ngram
from ngramstudio.counts import NgramIndex
from ngramstudio.counts.phrases import SortedText
from ngramstudio.models.explanation import Places
from ngramstudio.project import Study
from ngramstudio.project.project import Project, Studied
from ngramstudio.project.sources import Sources, gather


def follows(
    corpus: Studied,
    context: str | None = None,
    top: int = 10,
    *,
    starts_sentence: bool = True,
    progress: Progress = SILENT,
) -> Ending:
    """The longest ending of a text that occurs in the corpus, and the tokens that follow it there.

    All of them are listed if `top` is 0. Unless `context` is given, a project's own is used.
    """
    project, top = Project.of(corpus, progress), checked_top(top)
    typed = project.selection.typed
    if context is not None:
        history = read_history(context, project.subcorpus.options, starts_sentence)
        typed = TypedText(context, tokens=history)
    ending = project.need(ask(_ending, _index(project), typed, top))
    if not ending.history:
        raise InputError("The context has no words.")
    return ending


def copied(
    corpus: Studied, sources: Sources, shortest: int | None = None, *, progress: Progress = SILENT
) -> Copying:
    """The longest stretches of some texts that the corpus holds too.

    `shortest` is in tokens: by default 8 words, or 40 characters.
    """
    texts = gather(sources, None, progress).texts()
    index = _index(Project.of(corpus, progress))
    return Copying.of(
        index, Stream.from_documents(texts, index.options, progress), shortest, progress
    )


def phrase_counts(
    corpus: Studied, phrases: Iterable[str | Sequence[str]], *, progress: Progress = SILENT
) -> PhraseCounts:
    """How often each phrase occurs, and what follows it. A phrase may be of any length.

    A string is tokenised as the corpus was. Lists of tokens are taken as they are, far faster.
    """
    if isinstance(phrases, str):
        raise InputError("Give a list of phrases, not one string.")
    index = _index(Project.of(corpus, progress))
    tokens = [read_ngram(p, index.options) if isinstance(p, str) else p for p in phrases]
    try:
        return PhraseCounts.of(index, tokens, progress)
    except TypeError:
        raise InputError("A phrase is a string, or a list of tokens that are strings.") from None


def typed_ending(study: Study, top: int) -> Query[Ending]:
    return ask(_ending, _index(study), study.selection.typed, top)


def stretch_text(study: Study, search: Search) -> Query[Searched]:
    if not search.scope.key:
        return ask(_stretch, _index(study), search.words, "")
    from ngramstudio.api.evaluation import surprisal

    return ask(_stretch, surprisal(study).training_index, search.words, "the training text")


def _index(study: Study) -> NgramIndex:
    return study.counts().with_text()


def _ending(index: NgramIndex, typed: TypedText, top: int, progress: Progress) -> Ending:
    return Ending.of(index, typed.read(index.stream)[0], top, progress)


def _stretch(index: NgramIndex, words: tuple[str, ...], name: str, progress: Progress) -> Searched:
    return Searched(index, name, partial(_places, index, words))


def _places(index: NgramIndex, words: tuple[str, ...]) -> Places:
    starts = SortedText.of(index).starts(encoded(index, words))
    return index.stream, starts, starts + (len(words) - 1)
