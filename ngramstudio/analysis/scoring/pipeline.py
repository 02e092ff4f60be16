"""Batches are scored on all cores while the next are read and the last are written."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

from ngramstudio.analysis.scoring.rows import ScoredRows
from ngramstudio.analysis.scoring.stimuli import whole_tables
from ngramstudio.analysis.scoring.units import Scorer
from ngramstudio.base.parallel import THREADS
from ngramstudio.base.progress import Progress
from ngramstudio.reading.streaming.batches import Batch


def scored(scorer: Scorer, batches: Iterable[Batch], progress: Progress) -> Iterator[ScoredRows]:
    """In their order, with only a few in memory at a time."""
    rows = sentences = 0
    for part in _ahead(scorer, whole_tables(batches) if scorer.per == "word" else batches):
        if "sentence" in part.columns:
            part = part.with_columns(sentence=part.columns["sentence"] + sentences)
            sentences = int(part.columns["sentence"].max(initial=sentences))
        rows += len(part)
        progress.report(f"Scored {rows:,} rows")
        yield part


def _ahead(scorer: Scorer, batches: Iterable[Batch]) -> Iterator[ScoredRows]:
    running = deque[Future[ScoredRows]]()
    with ThreadPoolExecutor(THREADS) as pool:
        for batch in batches:
            running.append(pool.submit(scorer.score, batch))
            if len(running) > THREADS + 1:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
