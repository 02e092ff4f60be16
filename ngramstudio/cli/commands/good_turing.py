"""Show the counts of counts and their Simple Good-Turing estimates."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_order, add_paths
from ngramstudio.cli.output import Output, table, warn


def add_arguments(parser: ArgumentParser) -> None:
    add_paths(parser)
    add_order(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.smoothing import good_turing
    from ngramstudio.base.formatting import number, percent
    from ngramstudio.cli import inputs

    project = inputs.project(arguments, arguments.paths, progress)
    fit = good_turing(inputs.loaded(project, arguments.order), arguments.order)
    for note in fit.notes:
        warn(f"note: {note}")
    keys = "r", "n_r", "z_r", "turing", "r_star", "probability"
    columns = *fit.spectrum, fit.z_r, fit.turing, fit.r_star, fit.probability
    rows = list(zip(*(column.tolist() for column in columns), strict=True))
    data = {
        "slope": fit.slope,
        "intercept": fit.intercept,
        "switch": fit.switch,
        "unseen_mass": fit.unseen_mass,
        "rows": [dict(zip(keys, row, strict=True)) for row in rows],
    }
    summary = f"slope {number(fit.slope, 7)}, unseen mass {percent(fit.unseen_mass)}"
    summary += f", fitted line used from r = {fit.switch}" if fit.switch else ""
    return Output(data, [summary, "", *table(("r", "Nr", "Zr", "Turing r*", "r*", "p"), rows)])
