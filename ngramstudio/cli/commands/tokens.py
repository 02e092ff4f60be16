"""Show how texts are read and split into sentences and tokens."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_paths
from ngramstudio.cli.output import Output


def add_arguments(parser: ArgumentParser) -> None:
    add_paths(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.cli import inputs
    from ngramstudio.corpus.normalising import ESCAPED

    project = inputs.project(arguments, arguments.paths, progress)
    stream, chosen = project.stream, {document.name for document in project.subcorpus.documents}
    everything = stream.tokens.documents
    as_written = {escaped: marker for marker, escaped in ESCAPED.items()}
    sentences: list[list[list[str]]] = [[] for _ in everything]
    for number, words in zip(stream.segment_documents.tolist(), stream.segments(), strict=True):
        sentences[number].append(list(map(as_written.get, words, words)))
    pairs = [pair for pair in zip(everything, sentences, strict=True) if pair[0].name in chosen]
    data = {
        "documents": [
            {
                "name": d.name,
                "group": d.group,
                "encoding": d.encoding,
                "format": d.format,
                "sentences": found,
            }
            for d, found in pairs
        ],
        "skipped": [{"name": s.name, "reason": s.reason} for s in project.library.skipped],
    }
    blocks = ((f"# {d.name} ({d.encoding})", *map(" ".join, found)) for d, found in pairs)
    return Output(data, (line for block in blocks for line in block))
