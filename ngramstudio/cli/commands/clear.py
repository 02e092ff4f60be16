"""Delete the cached indexes, which hold the words of your texts."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.formatting import plural
from ngramstudio.base.progress import Progress
from ngramstudio.cli.output import Output


def add_arguments(parser: ArgumentParser) -> None:
    text = "also delete the recovery copies of work that was never saved"
    parser.add_argument("--recovery", action="store_true", help=text)
    text = "also delete the indexes that the window built of texts too large for the memory"
    parser.add_argument("--indexes", action="store_true", help=text)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.project import cache
    from ngramstudio.project.index.automatic import automatic_indexes, delete_automatic_indexes
    from ngramstudio.project.recovery import delete_copies, recovery_copies

    freed = cache.clear()
    if arguments.indexes:
        delete_automatic_indexes()
    delete_copies(recovery_copies() if arguments.recovery else [])
    lines = [f"Cleared {freed / 1e6:,.1f} MB of cache."]
    if left := len(recovery_copies()):
        lines.append(f"Kept {plural(left, 'recovery copy', 'recovery copies')}; see --recovery.")
    if kept := len(list(automatic_indexes().glob("*"))):
        lines.append(f"Kept {plural(kept, 'large index', 'large indexes')}; see --indexes.")
    return Output({"bytes": freed, "recovery_copies": left}, lines)
