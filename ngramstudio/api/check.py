"""The model check."""

from ngramstudio.analysis import check
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.models import Model
from ngramstudio.project import Study
from ngramstudio.project.project import Project, Studied


def check_query(study: Study) -> Query[check.ModelCheck]:
    return ask(check.check_model, study.model)


def check_model(model: Model | Studied, progress: Progress = SILENT) -> check.ModelCheck:
    """Check a model's sums, zeros and discounts, and the counts and text behind it.

    A project stands for its active model, and a corpus for the default one.
    """
    project = Project.of(model, progress)
    return project.need(check_query(project))
