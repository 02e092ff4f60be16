"""Show the bigram matrix of some words, from a text or from a table of counts."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.progress import Progress
from ngramstudio.cli.exercises import add_exercise, exercise_project
from ngramstudio.cli.output import Output


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--words", metavar='"W W …"', help="default: the table's, or the text's commonest")
    views = "counts", "probabilities", "smoothed", "reconstituted"
    add("--show", choices=views, help="default: counts")
    add("--estimator", metavar="NAME", help="what smooths; default: laplace, or a project's own")
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="repeatable")
    add("--explain", metavar="TEXT", help="instead, work out its last word and its product")
    add_exercise(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.analysis.prediction.paths import as_record
    from ngramstudio.api.textbook import paths_query
    from ngramstudio.api.textbook.calls import bigram_matrix, with_smoothing
    from ngramstudio.cli import inputs
    from ngramstudio.project import Selection

    project = exercise_project(arguments, progress)
    project = with_smoothing(project, arguments.estimator, inputs.settings(arguments))
    if arguments.explain is None:
        return Output.of(bigram_matrix(project, arguments.words, arguments.show).table())
    project = project.with_work(project.work, Selection(text=arguments.explain))
    records, lines = [], list[str]()
    for path in project.need(paths_query(project)):
        records.append({"model": path.name, **as_record(path.explanation), "product": path.chain})
        lines += *filter(None, [path.name, path.chain]), *path.explanation.lines(), ""
    return Output({"models": records}, lines[:-1])
