"""Show each occurrence of a phrase or pattern in its context."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from ngramstudio.base.progress import Progress
from ngramstudio.cli import searching
from ngramstudio.cli.arguments import add_estimator_options, add_top, natural
from ngramstudio.cli.files import InputPath
from ngramstudio.cli.output import Output
from ngramstudio.cli.tables import add_table_output, write_table


def add_arguments(parser: ArgumentParser) -> None:
    searching.add_search(parser)
    add_top(parser, 0)
    add = parser.add_argument
    add("--width", type=natural, metavar="N", help=f"characters a side; default: {searching.WIDTH}")
    add("--sort", metavar="KEYS", help="like R1,R2,L1; also match, document, surprisal")
    searching.add_switch(parser, "--by-frequency", "sort the commonest words first, not A to Z")
    add("--sample", type=natural, metavar="N", help="keep N lines at random")
    add("--seed", type=natural, metavar="N", help="of the sample; default: 0")
    add("--near", metavar="WORD", help="a line for each time that WORD is in the window")
    searching.add_window(parser)
    add("--fields", metavar="A,B", help="add a column for each of these fields of the metadata")
    add("--layers", metavar="A,B", help="add the match's labels on these layers, such as lemma,pos")
    searching.add_switch(parser, "--layers-in-context", "put them after every word instead")
    add("--label", metavar="NAME", help="list the lines that a project has given this label")
    kinds = "all", "labelled", "unlabelled", "struck", "kept"
    add("--only", choices=kinds, help="list these of a project's lines; kept is not struck out")
    searching.add_switch(parser, "--all-searches", "list every place that a project has coded")
    add_table_output(parser)
    text = "the model for surprisal; default: one of the text itself"
    add("--model", "--arpa", dest="arpa", type=InputPath, metavar="FILE", help=text)
    add_estimator_options(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.analysis.search import Search
    from ngramstudio.api.exploration.line_tables import concordance_lines
    from ngramstudio.api.exploration.searches import near, own_search
    from ngramstudio.cli import inputs
    from ngramstudio.project.settings.exploration import CollocateSettings

    project = inputs.with_model(arguments, searching.explored(arguments, progress))
    search = None if arguments.phrase is None else Search(pattern=arguments.phrase)
    if arguments.near:
        window = {"left": arguments.left, "right": arguments.right}
        project = project.with_settings(CollocateSettings, **window)
        search = replace(search or own_search(project), near=near(project, arguments.near))
    table = concordance_lines(
        project,
        search,
        sort=arguments.sort,
        by_frequency=arguments.by_frequency,
        sample=arguments.sample,
        seed=arguments.seed,
        width=searching.WIDTH if arguments.width is None and not project.path else arguments.width,
        fields=arguments.fields,
        layers=arguments.layers,
        layers_in_context=arguments.layers_in_context,
        label=arguments.label,
        only="" if arguments.only == "all" else arguments.only,
        all_searches=arguments.all_searches,
    )
    write_table(arguments, table, progress)
    return Output.of(table.top(arguments.top), "lines")
