"""The options that the commands for trends share."""

from argparse import ArgumentParser


def add_bins(parser: ArgumentParser) -> None:
    text = "a field, as `fields` lists them; default: a project's own, or that of the dates"
    parser.add_argument("--by", metavar="FIELD", help=text)
    text = "gather N numbers or years in each bin; dates also take day, month and quarter"
    parser.add_argument("--bin", metavar="N", help=text)
