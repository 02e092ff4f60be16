"""The options that commands share. `inputs` turns them into corpora and models."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from ngramstudio.cli.files import InputPath

_TOKENS = "words", "whitespace", "characters"


def natural(text: str) -> int:
    """An argument type: a whole number, 0 or more."""
    if not text.isdecimal():
        raise ArgumentTypeError(f"must be a whole number, 0 or more, not {text!r}")
    return int(text)


def tokens(text: str) -> str:
    """An argument type: a kind of token, or the file of a subword model."""
    if text in _TOKENS:
        return text
    if not Path(text).is_file():
        raise ArgumentTypeError(f"must be {', '.join(_TOKENS)} or a file, not {text!r}")
    return InputPath(text)


def add_paths(parser: ArgumentParser) -> None:
    """The corpus as positional arguments, with its text options."""
    parser.add_argument(
        "paths",
        nargs="+",
        type=InputPath,
        metavar="PATH",
        help="files, folders, index or project",
    )
    add_groups(parser)
    add_text_options(parser)


def add_groups(parser: ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    text = "use only this group of documents; repeatable"
    add("--group", action="append", default=[], metavar="NAME", help=text)
    add("--all-groups", action="store_true", help="whichever ones a project has chosen")
    text = "in place of an index, use about N of its tokens, in memory"
    parser.add_argument("--sample-tokens", type=natural, metavar="N", help=text)
    add_fields(parser)


def add_fields(parser: ArgumentParser) -> None:
    """What is known about the documents, and which of them to use."""
    add = parser.add_argument_group("metadata").add_argument
    text = "use only the documents that meet it, such as 'Year>=1900'; repeatable"
    add("--where", action="append", metavar="CONDITION", help=text)
    add("--no-filter", action="store_true", help="whatever conditions a project has")
    text = "a sheet with a row for each file; repeatable; default: any among the texts"
    add("--metadata", action="append", type=InputPath, metavar="FILE", help=text)
    text = "what the parts of the file names are, such as Year-President"
    add("--name-fields", metavar="PATTERN", help=text)
    add("--group-by", metavar="FIELD", help="take the groups from a field; Year:10 gives decades")
    add("--dates", choices=("dmy", "mdy", "ymd"), help="the order of dates such as 01/02/2024")
    text = "a year of two digits is among the hundred that start here"
    add("--years-from", type=natural, metavar="YEAR", help=text)
    add("--decimal", choices=("point", "comma"), help="the decimal mark, where 1.234 is in doubt")


def add_text_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("text").add_argument
    text = "words (default), whitespace, characters, or a SentencePiece model or tokenizer.json"
    add("--tokens", type=tokens, metavar="KIND|FILE", help=text)
    add("--separator", metavar="TOKEN", help="between the words of characters, such as |")
    add("--boundaries", choices=("sentences", "lines", "none"), help="where n-grams stop")
    add("--keep-case", action="store_true", help="do not lower-case")
    add("--punctuation", action="store_true", help="count punctuation marks as tokens")
    add("--keep-hyphens", action="store_true", help="count well-known as one word")
    add("--keep-elisions", action="store_true", help="count l'eau as one word")
    add("--split-addresses", action="store_true", help="cut links, #tags and @names into words")
    add("--language", metavar="CODE", help="such as pl: for lemmas, and the order of words")
    add("--tagger", metavar="NAME_OR_FOLDER", help="a spaCy model, for tags and trees")
    add("--layer", metavar="NAME", help="what is counted: word, lemma, pos, tag, feats, deprel …")
    add("--encoding", metavar="NAME", help="default: detected for each file")
    add("--plain", action="store_true", help="read files as plain text, whatever their format")
    add("--text-column", metavar="NAME", help="in tables, the column that holds the text")
    add("--group-column", metavar="NAME", help="in tables, the column that names the group")


def add_order(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--order", type=int, metavar="N", help="1 to 20; default: 3, or a project's own"
    )


def add_top(parser: ArgumentParser, default: int) -> None:
    text = f"how many to list, or 0 for all; default: {default}"
    parser.add_argument("--top", type=natural, default=default, metavar="K", help=text)


def add_training_options(parser: ArgumentParser) -> None:
    """What shapes the training text: its validation text and vocabulary."""
    add = parser.add_argument_group("training text").add_argument
    add(
        "--valid",
        type=InputPath,
        metavar="PATH",
        help="text for tuning; default: a slice of the training text",
    )
    add("--min-count", type=int, metavar="N", help="rarer words become <unk>")
    add("--vocabulary-size", type=int, metavar="N", help="all but the N commonest become <unk>")
    add(
        "--vocabulary",
        type=InputPath,
        metavar="FILE",
        help="words not listed in this file become <unk>",
    )


def add_estimator_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("estimator").add_argument
    add(
        "--estimator",
        metavar="NAME",
        help="see `ngramstudio estimators`; default: modified-kneser-ney",
    )
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="repeatable")
    add_order(parser)
    add_training_options(parser)


def add_model(parser: ArgumentParser) -> None:
    """MODEL: a model's file, a project, or text to train on, with the text options."""
    source = parser.add_mutually_exclusive_group(required=True)
    text = "a saved model, an ARPA file or a project"
    source.add_argument("--model", "--arpa", dest="arpa", type=InputPath, metavar="FILE", help=text)
    source.add_argument(
        "--train", nargs="+", action="extend", type=InputPath, metavar="PATH", help="text to count"
    )
    add_groups(parser)
    add_estimator_options(parser)
    add_text_options(parser)
