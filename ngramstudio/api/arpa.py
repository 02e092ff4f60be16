"""From a model to an ARPA file, pruned on the way."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

from ngramstudio.base.columns import Column
from ngramstudio.base.formatting import plural
from ngramstudio.base.outputs import check_output
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table
from ngramstudio.models import Model
from ngramstudio.models.arpa import export_notes, pruned
from ngramstudio.models.saved import MODEL_FILE, write_model
from ngramstudio.project.project import Project, Studied


class WrittenOrder(NamedTuple):
    order: Annotated[int, Column("Order")]
    ngrams: Annotated[int, Column("N-grams", "How many the file lists")]


def export_arpa(
    model: Model | Studied,
    path: str | Path,
    cutoffs: Sequence[int] = (),
    threshold: float = 0.0,
    *,
    size: int | None = None,
    force: bool = False,
    progress: Progress = SILENT,
) -> Table[WrittenOrder]:
    """Prune a model as `pruned` does, write it, and give the size of each order.

    A name that ends in .ngm gives a saved model.

    A project stands for its active model, and a corpus for the default one. The table's
    `facts["notes"]` say where the file, or another toolkit's reading of it, departs from the model.
    """
    project = Project.of(model, progress)
    check_output(path, MODEL_FILE, project.work.sources, force, "force=True")
    written = project.model
    notes = export_notes(written)
    if cutoffs or threshold or size is not None:
        written = pruned(written, cutoffs, threshold, project.progress, size=size)
    sizes = write_model(written, path, project.progress, force=True)
    length = Path(path).stat().st_size
    return Table(
        WrittenOrder,
        [WrittenOrder(order, count) for order, count in enumerate(sizes, 1)],
        f"Wrote {plural(sum(sizes), 'n-gram')} to {path} ({plural(length, 'byte')}).",
        ngrams=sizes,
        path=str(Path(path)),
        bytes=length,
        tokenised=written.options.description,
        notes=notes,
    )
