"""The log of unexpected errors."""

import logging
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from ngramstudio.base.places import make_private, place
from ngramstudio.ui.jobs import log


def log_file() -> Path:
    return place("state") / "ngramstudio.log"


def start_log() -> None:
    """Errors go to standard error and, if the home folder can be written, to the log file."""
    logging.basicConfig(format="%(asctime)s %(message)s")
    with suppress(OSError):
        make_private(log_file().parent)
        handler = RotatingFileHandler(log_file(), maxBytes=1 << 20, backupCount=1, encoding="utf-8")
        handler.setFormatter(logging.root.handlers[0].formatter)
        log.addHandler(handler)
