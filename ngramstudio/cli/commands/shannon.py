"""Let a model play Shannon's guessing game on a test text, and bound its entropy."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_model, natural
from ngramstudio.cli.files import InputPath
from ngramstudio.cli.output import Output, table


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("test", nargs="+", type=InputPath, metavar="TEST", help="files or folders to guess at")
    add("--letters", action="store_true", help="guess letters instead of words")
    add("--length", type=natural, default=2000, metavar="N", help="tokens to read; default: 2000")
    add_model(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.analysis.uses.shannon import Passage, model_scores
    from ngramstudio.cli import inputs
    from ngramstudio.corpus import Stream

    test = inputs.documents(arguments, arguments.test, progress)
    model = inputs.model(arguments, progress)
    stream = Stream.from_documents(test, model.options, progress)
    passage = Passage.pick({model.title: model}, stream, arguments.letters, length=arguments.length)
    questions = list(passage.questions(progress))
    (score,) = model_scores(passage, questions)
    guesses = [{"answer": q.answer, "guesses": q.guesses[0].first} for q in questions]
    header = "model", "turns", "right at once", "median guesses", "lower bits", "upper bits"
    return Output({**score._asdict(), "guesses": guesses}, table(header, [score]))
