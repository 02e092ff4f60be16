"""The samples and the exercises, as the start page and the File menu offer them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ngramstudio.base.progress import Progress
from ngramstudio.project import Library
from ngramstudio.project.samples import EXERCISES, Exercise
from ngramstudio.reading.samples import SAMPLES, Sample, fetch
from ngramstudio.ui.shell.frame import Frame


class Offer(NamedTuple):
    title: str
    description: str
    take: Callable[[], None]


def sample_offers(window: Frame) -> list[Offer]:
    own = Offer(
        "A river town",
        "Three model-written voices, and a confession.",
        window.open_sample,
    )
    downloads = (
        Offer(
            f"{sample.title} (download)",
            sample.description,
            partial(window.open_work, partial(_download, sample)),
        )
        for sample in SAMPLES
    )
    return [own, *downloads]


def exercise_offers(window: Frame) -> list[Offer]:
    return [Offer(each.title, each.question, partial(_set, window, each)) for each in EXERCISES]


def _download(sample: Sample, progress: Progress) -> Library:
    return Library(sample.title, fetch(sample, progress).documents)


def _set(window: Frame, exercise: Exercise) -> None:
    def opened() -> None:
        window.show_workspace(exercise.workspace)
        for kind in window.desk.kinds:
            if kind.title == exercise.panel:
                window.reveal(kind)
        window.session.advice.emit(exercise.question)

    window.open_work(lambda _: exercise.start(), opened)
