"""Delete the cached indexes, which hold the words of your texts."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.formatting import plural
from ngramstudio.base.progress import Progress
from ngramstudio.cli.output import Output


def add_arguments(parser: ArgumentParser) -> None:
    text = "also delete the recovery copies of work that was never saved"
    parser.add_argument("--recovery", action="store_true", help=text)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.project import cache
    from ngramstudio.project.recovery import delete_copies, recovery_copies

    freed = cache.clear()
    delete_copies(recovery_copies() if arguments.recovery else [])
    lines = [f"Cleared {freed / 1e6:,.1f} MB of cache."]
    if left := len(recovery_copies()):
        lines.append(f"Kept {plural(left, 'recovery copy', 'recovery copies')}; see --recovery.")
    return Output({"bytes": freed, "recovery_copies": left}, lines)
