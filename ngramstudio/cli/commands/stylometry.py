"""Compare documents by Delta: their nearest authors, a map, or a consensus tree."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.cli import searching
from ngramstudio.cli.arguments import add_paths, add_top, natural
from ngramstudio.cli.files import InputPath
from ngramstudio.cli.output import Output
from ngramstudio.cli.stylometry import add_exclusions, add_outputs, listed
from ngramstudio.cli.tables import write_table

_FIGURES = "mds", "pca", "clusters", "consensus"
_TABLES = "nearest", "distances", "words", "frequencies"


def add_arguments(parser: ArgumentParser) -> None:
    add_paths(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--show", choices=_FIGURES + _TABLES, help="default: nearest, or mds with --figure")
    text = "what each word adds to the distance between two documents"
    add("--between", nargs=2, metavar="NAME", help=text)
    add = parser.add_argument
    add("--measure", choices=("cosine", "burrows", "eder", "argamon"), help="default: cosine")
    add("--words", type=natural, metavar="N", help="use the N commonest; default: 500")
    add("--skip", type=natural, metavar="N", help="start after the N commonest")
    text = "use only words that this share of the documents have"
    add("--culling", type=natural, metavar="PERCENT", help=text)
    add("--add", metavar="WORDS", help="words to use whatever their rank, between spaces")
    add("--word-list", type=InputPath, metavar="FILE", help="likewise; alone with --words 0")
    add_exclusions(parser)
    text = "take the list and its z-scores from the known texts alone"
    searching.add_switch(parser, "--from-known", text)
    add = parser.add_argument_group("trees").add_argument
    add("--linkage", choices=("ward", "average", "complete"), help="default: ward")
    add("--fewest", type=natural, metavar="N", help="words in a consensus's first tree")
    add("--step", type=natural, metavar="N", help="words more in each further tree")
    text = "of the trees, which must have a cluster; default: more than 50"
    add("--strength", type=natural, metavar="PERCENT", help=text)
    add_top(parser, 0)
    add_outputs(parser, "the map or the tree")


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.analysis.stylometry.dendrogram import Dendrogram
    from ngramstudio.api.stylometry import stylometry, view
    from ngramstudio.base.table import Table
    from ngramstudio.project.settings.stylometry import TreeSettings

    name = arguments.show or ("mds" if arguments.figure else "nearest")
    if arguments.figure and (arguments.between or name not in _FIGURES):
        raise InputError(f"Only these have a figure: --show {', '.join(_FIGURES)}.")
    trees = {key: vars(arguments)[key] for key in ("linkage", "fewest", "step", "strength")}
    project = searching.explored(arguments, progress).with_settings(TreeSettings, **trees)
    found = stylometry(
        project,
        words=arguments.words,
        skip=arguments.skip,
        culling=arguments.culling,
        add=listed(arguments, arguments.add, arguments.word_list, progress),
        leave_out=listed(arguments, arguments.leave_out, arguments.stop_list, progress),
        pronouns=arguments.pronouns,
        from_known=arguments.from_known,
        measure=arguments.measure,
    )
    shown = (
        found.arithmetic(*arguments.between)
        if arguments.between
        else project.need(view(found, name, project[TreeSettings]))
    )
    table = shown if isinstance(shown, Table) else shown.table()
    write_table(arguments, table, progress)
    if arguments.figure and not isinstance(shown, Table):
        shown.figure(progress=progress).write(arguments.figure, force=True)
    output = Output.of(table.top(arguments.top))
    return output._replace(lines=shown.lines()) if isinstance(shown, Dendrogram) else output
