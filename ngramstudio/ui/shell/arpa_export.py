"""Writing the active model as an ARPA file, or as a saved model."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from ngramstudio.api import arpa
from ngramstudio.base.errors import Cancelled, InputError, NotReady
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import ask
from ngramstudio.models import Model
from ngramstudio.models.arpa.standard import exportable
from ngramstudio.models.saved import SUFFIX
from ngramstudio.ui.session import Session
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import MOST, Choice, Label, Number, row

_ARPA = "Export ARPA", "model.arpa", "ARPA, plain or gzip (*.arpa *.arpa.gz)"
_SAVED = "Save model", "model.ngm", "Saved model (*.ngm)"
_CUTOFFS = {
    (): "Keep every n-gram",
    (1, 1, 2): "Drop 3-grams and longer seen once",
    (1, 2): "Drop 2-grams and longer seen once",
}
_THRESHOLDS = {0.0: "None", 1e-8: "Light (1e-8)", 1e-7: "Medium (1e-7)", 1e-6: "Heavy (1e-6)"}


def export_arpa(parent: QWidget, session: Session, saved: bool = False, size: int = 0) -> None:
    caption, name, kinds = _SAVED if saved else _ARPA
    try:
        model = exportable(session.model)
    except NotReady:
        session.notice.emit("Wait until the model is ready.")
        return
    except (InputError, Cancelled) as error:
        session.complain(error)
        return
    cutoffs = Choice("Cut-offs", lambda _: None, _CUTOFFS)
    cutoffs.setEnabled(model.counts is not None)
    tip = "Drop the n-grams whose loss raises perplexity by less than this share (Stolcke pruning)"
    threshold = Choice("Entropy pruning", lambda _: None, _THRESHOLDS, tip)
    heading = Label(f"{session.work.model.title}, order {model.order}", role="heading")
    most = Number("Size", lambda _: None, 0, MOST, "Keep at most this many n-grams: the best ones")
    most.setSpecialValueText("Any")
    most.setGroupSeparatorShown(True)
    most.show_value(size)
    named = {"Cut-offs": cutoffs, "Entropy pruning": threshold, "Most n-grams": most}
    controls = (row(text, None, control) for text, control in named.items())
    with dialogs.confirm(parent, caption, heading, *controls) as accepted:
        smaller = cutoffs.value, threshold.value, most.value() or None
    if not (accepted and (path := dialogs.file_to_save(parent, caption, name, kinds))):
        return
    if saved and path.suffix.lower() != SUFFIX:  # such as "mix-0.8", which would be written as ARPA
        path = path.with_name(path.name + SUFFIX)
        if path.exists():
            session.complain(InputError(f"{path} exists. Type its whole name to replace it."))
            return
    session.export(path, ask(_write, model, path, *smaller))


def _write(
    model: Model,
    path: Path,
    cutoffs: tuple[int, ...],
    threshold: float,
    size: int | None,
    progress: Progress,
) -> str:
    # The file dialog has asked before replacing anything.
    sizes = arpa.export_arpa(
        model, path, cutoffs, threshold, size=size, force=True, progress=progress
    )
    return " ".join([sizes.caption, *sizes.facts["notes"]])
