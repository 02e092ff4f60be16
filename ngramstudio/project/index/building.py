"""Building an index in stages, each in bounded memory, from wherever an earlier run stopped."""

import errno
import gc
import hashlib
import os
import shutil
import traceback
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ngramstudio import __version__
from ngramstudio.base.array_folder import JOURNAL, ArrayFolder
from ngramstudio.base.errors import InputError
from ngramstudio.base.mapped import require_disk
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import Stream, TextOptions, VocabularyLimit, is_tokenised
from ngramstudio.corpus.collation import dictionary_ranks
from ngramstudio.corpus.shards import MOST_POSITIONS, TOO_MANY, stored_tokens, tokenise_in_shards
from ngramstudio.corpus.vocabulary import BOS, EOS
from ngramstudio.counts import CountTable
from ngramstudio.counts.corpus import NO_WORDS
from ngramstudio.counts.counts import continuation_counts
from ngramstudio.counts.index import check_order
from ngramstudio.counts.shards import SHARD, count_in_shards, disk_to_count
from ngramstudio.project.index.manifest import FORMAT, MANIFEST, Manifest, checksums, vouch_for
from ngramstudio.project.index.opening import draft_of, stored_stream, table_names
from ngramstudio.project.index.sampling import sampled_documents
from ngramstudio.project.index.storing import (
    Describe,
    is_pipe,
    settle_documents,
    size_of,
    store_texts,
)
from ngramstudio.project.library import Library
from ngramstudio.reading import ReadOptions
from ngramstudio.reading.folders import INDEX_SUFFIX, File
from ngramstudio.reading.paths import files_to_read
from ngramstudio.reading.stored import StoredDocuments

DEFAULT_ORDER = 5
_OWNER = "builder.pid"
_BYTES_IN_A_SHARD = 4  # of text, for each position that is counted at once
_NODES_IN_A_SHARD = 16  # whose continuation counts are made at once
_PLAIN_TEXT_GROWS = 5  # times, at the very least
_PROBE = 100_000  # bytes of text that tell how many tokens there will be


@dataclass(frozen=True)
class IndexPlan:
    """How texts become an index."""

    order: int = DEFAULT_ORDER
    adjust: Callable[[TextOptions], TextOptions] = lambda options: options  # the files' own
    limit: VocabularyLimit = field(default_factory=VocabularyLimit)
    how: ReadOptions = field(default_factory=ReadOptions)
    describe: Describe | None = None  # gives the documents their fields
    described_as: str = ""  # tells one `describe` from another
    shard: int = SHARD


def build(
    texts: Sequence[str | Path | Library], path: Path, plan: IndexPlan, progress: Progress = SILENT
) -> None:
    """An index that is there already stays whole until the new one is."""
    check_order(plan.order)
    check_index_name(path)
    paths = [text for text in texts if not isinstance(text, Library)]
    inputs: list[File | Library] = [text for text in texts if isinstance(text, Library)]
    inputs += files_to_read(paths, plan.how, progress)
    if not inputs:
        raise InputError("There is no text to index. Choose a folder that has files in it.")
    draft = draft_of(path)
    try:
        with _claimed(draft):
            folder = ArrayFolder(draft, job_of(inputs, plan))
            try:
                _fill(folder, inputs, paths, plan, progress)
            except InputError as error:
                if not isinstance(error.__cause__, OSError) or not error.__cause__.errno:
                    traceback.clear_frames(error.__traceback__)  # Windows deletes no mapped file
                    gc.collect()
                    shutil.rmtree(draft, ignore_errors=True)  # no second run would get further
                raise
            _put_in_place(draft, path)
    except OSError as error:
        mend = "Make room, and" if error.errno == errno.ENOSPC else "Mend that, and"
        raise InputError(
            f"Cannot write {path.name}: {error.strerror}. {mend} index the same text again."
        ) from error
    vouch_for(path)


def check_index_name(path: Path) -> None:
    """Only an index, or an empty folder, is ever replaced."""
    if path.suffix.lower() != INDEX_SUFFIX:
        raise InputError(f"The name of an index ends in {INDEX_SUFFIX}, and {path.name} does not.")
    if not path.absolute().parent.is_dir():
        raise InputError(f"Cannot write {path}: its folder does not exist. Create it first.")
    for folder in filter(Path.exists, (path, draft_of(path))):
        ours = (MANIFEST, JOURNAL, _OWNER, "*.bin", ".*")
        if not folder.is_dir() or not all(any(map(f.match, ours)) for f in folder.iterdir()):
            raise InputError(f"{folder} holds something that is no index. Choose another name.")
        marks = (folder / name for name in (MANIFEST, JOURNAL))
        if any(folder.glob("*.bin")) and not any(map(Path.exists, marks)):
            raise InputError(f"{folder} is no index. Delete it, or choose another name.")


def _fill(
    folder: ArrayFolder,
    inputs: list[File | Library],
    paths: list[str | Path],
    plan: IndexPlan,
    progress: Progress,
) -> None:
    import msgspec

    order, shard_bytes = max(plan.order, 2), plan.shard * _BYTES_IN_A_SHARD
    if not folder.state:
        require_disk(folder.path, sum(map(_least_room, inputs)), "The index")
    store_texts(folder, inputs, plan.how, shard_bytes, progress)
    settle_documents(folder, paths, plan.describe)
    documents = StoredDocuments.of(folder)
    if "options" not in folder.state:
        probe = sampled_documents(documents, _PROBE)
        options = plan.adjust(TextOptions("whitespace" if is_tokenised(documents) else "words"))
        stream = Stream.from_documents(probe, options.for_words)
        scale = documents.size / sum(len(document.utf8) for document in probe)
        require_disk(folder.path, scale * _room(stream, order), "The index")
        folder.commit(options=msgspec.to_builtins(options))
    options = msgspec.convert(folder.state["options"], TextOptions)
    tokenise_in_shards(folder, documents, options, shard_bytes, progress)
    if "ids" not in folder:
        options = _lay_out(folder, documents, options, plan.limit, progress)
        folder.commit(options=msgspec.to_builtins(options))
    stream = stored_stream(folder, folder.state["layers"], documents, options)
    with ThreadPoolExecutor(1) as thread:
        ranks = thread.submit(dictionary_ranks, stream.vocabulary, options)
        count_in_shards(folder, stream, order, plan.shard, progress)
        if "alphabetical" not in folder:
            folder.append("dictionary-ranks", ranks.result())
            folder.append("alphabetical", stream.vocabulary.alphabetical)
    _add_tables(folder, order, plan.shard * _NODES_IN_A_SHARD, progress)
    sums = checksums({name: folder[name] for name in sorted(folder.arrays)}, "Checking", progress)
    arrays = {name: (*folder.arrays[name], found) for name, found in sums}
    described = {**folder.state, "order": order, "limit": plan.limit, "arrays": arrays}
    msgspec.convert(msgspec.to_builtins(described), Manifest).write(folder.path)


def _lay_out(
    folder: ArrayFolder,
    documents: StoredDocuments,
    options: TextOptions,
    limit: VocabularyLimit,
    progress: Progress,
) -> TextOptions:
    """Store the stream and its vocabulary, and return the options as the text has settled them."""
    tokens = stored_tokens(folder, folder.state["layers"], documents)
    if len(tokens) + 2 * len(tokens.sentence_bounds) > MOST_POSITIONS:
        raise InputError(TOO_MANY)
    stream = Stream.for_training(tokens, options, progress)
    if not stream.word_count:
        raise InputError(NO_WORDS)
    if limit != VocabularyLimit():
        stream = stream.limited(limit)
    vocabulary = stream.vocabulary
    for name in progress.each("Laying the text out", ("ids", "origin", "bounds", "frequencies")):
        folder.append(name, getattr(stream, name), getattr(stream, name).dtype)
    for name, array in vocabulary.lexicon.trimmed._asdict().items():
        folder.append(f"lexicon-{name}", array, array.dtype)
    folder.append("counts-1", stream.frequencies)
    folder.append("unigrams", np.r_[0, stream.frequencies[EOS:]])
    return stream.options


def _add_tables(folder: ArrayFolder, order: int, at_once: int, progress: Progress) -> None:
    """All that an estimator would otherwise read every n-gram for."""
    for (n, continuation), name in progress.each("Counting counts", table_names(order).items()):
        if f"spectrum-{name}" in folder:
            continue
        if continuation:
            counts = folder[f"counts-{n}"]
            longer = folder[f"suffixes-{n + 1}"], folder[f"counts-{n + 1}"]
            folder.append(name, np.empty(0))
            for at in range(0, len(counts), at_once):
                progress.check()
                part = continuation_counts(counts, *longer, at, at_once)
                part[: BOS + 1 if (n, at) == (1, 0) else 0] = 0
                folder.append(name, part)
        folder.append(
            f"spectrum-{name}", np.concatenate(CountTable(n, folder[name]).spectrum), "i8"
        )
        folder.commit()


def _least_room(given: File | Library) -> int:
    is_text = isinstance(given, Library) or given.name.lower().endswith(".txt")
    return size_of(given) * _PLAIN_TEXT_GROWS if is_text else 0


def _room(stream: Stream, order: int) -> float:
    """In bytes, at the fullest moment, to index this stream if it were part of a large corpus."""
    tokens = stream.tokens
    laid_out = (5 + 4 * len(tokens.layers)) * len(tokens) + 8 * len(stream)
    return laid_out + 16 * stream.segment_count + disk_to_count(len(stream), order)


def job_of(inputs: list[File | Library], plan: IndexPlan) -> str:
    """All that decides the result. A pipe's content is unknown, so its job is never resumed."""
    options = [plan.adjust(TextOptions(tokens)) for tokens in ("words", "whitespace")]
    settings = plan.order, options, plan.limit, plan.how, plan.described_as, plan.shard
    digest = hashlib.sha256(repr((FORMAT, __version__, settings)).encode())
    for given in inputs:
        if isinstance(given, Library):
            for document in given.documents:
                digest.update(repr((document, dict(document.layers or {}))).encode())
                for at in range(0, len(document.utf8), SHARD):
                    digest.update(document.utf8[at : at + SHARD])
        elif is_pipe(given):
            return os.urandom(16).hex()
        else:
            changed = Path(given.path).is_file() and Path(given.path).stat().st_mtime_ns
            digest.update(repr((given, size_of(given), changed)).encode())
    return digest.hexdigest()


@contextmanager
def _claimed(draft: Path) -> Iterator[None]:
    """One process at a time builds here."""
    import psutil

    draft.mkdir(exist_ok=True)
    owner, is_taken = draft / _OWNER, False
    with suppress(OSError, ValueError, psutil.Error):
        process, started = owner.read_text("utf-8").split()
        is_taken = abs(psutil.Process(int(process)).create_time() - float(started)) < 1
    if is_taken:
        raise InputError(f"{draft.stem} is being built by process {process}. Wait for that.")
    owner.write_text(f"{os.getpid()} {psutil.Process().create_time()}", "utf-8")
    try:
        yield
    finally:
        owner.unlink(missing_ok=True)


def _put_in_place(draft: Path, path: Path) -> None:
    gc.collect()  # Windows renames no folder that has a mapped file
    old = path.with_name(f".{path.name}.old")
    shutil.rmtree(old, ignore_errors=True)
    if path.exists():
        path.rename(old)
    draft.rename(path)
    for name in JOURNAL, _OWNER:
        (path / name).unlink()
    shutil.rmtree(old, ignore_errors=True)
