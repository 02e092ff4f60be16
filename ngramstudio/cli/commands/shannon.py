"""Let a model play Shannon's guessing game on a test text, and bound its entropy."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_model, natural
from ngramstudio.cli.files import InputPath
from ngramstudio.cli.output import Output


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    text = "files or folders to guess at; default: a project's game, or the corpus's end"
    add("test", nargs="*", type=InputPath, metavar="TEST", help=text)
    add("--length", type=natural, metavar="N", help="tokens to read; default: 2000")
    add("--explain", action="store_true", help="list each turn")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--letters", action="store_const", const=True, help="guess letters instead of words")
    add(
        "--words", dest="letters", action="store_const", const=False, help="whatever a project says"
    )
    add_model(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.uses import shannon_game
    from ngramstudio.cli import inputs

    paths, train = arguments.test, arguments.train or []
    if not paths and len(train) > 2:  # --train takes every word after it
        raise InputError(f"--train took {len(train)} paths. Put the test text first.")
    if not paths and len(train) == 2:
        paths = [train.pop()]
    test = inputs.documents(arguments, paths, progress) if paths else None
    project = inputs.modelled(arguments, progress)
    game = shannon_game(project, test, letters=arguments.letters, length=arguments.length)
    scores, turns = game.table(), game.all_turns()
    active = project.work.labels[project.work.active]
    own = next((score for score in scores if score.player == active), scores[-1])
    guesses = [{"answer": t.answer, "guesses": t.guesses} for t in turns if t.player == own.player]
    explanation = ["", *turns.lines()] if arguments.explain else []
    data = {**own._asdict(), "guesses": guesses, "scores": scores, "all_turns": turns}
    return Output(data, [*scores.lines(), *explanation])
