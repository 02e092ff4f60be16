"""The layers of a corpus."""

from ngramstudio.analysis.layers import LayerSummary, layer_table
from ngramstudio.base.lazy import remembered
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.corpus import Tokens
from ngramstudio.corpus.layers import POS, WORD, layer_sources
from ngramstudio.project import Library, Study
from ngramstudio.project.project import Project, Studied


def layers(corpus: Studied, progress: Progress = SILENT) -> Table[LayerSummary]:
    """Each layer, with whether it is automatic, and its commonest labels."""
    project = Project.of(corpus, progress)
    return project.need(layers_query(project))


def layers_query(study: Study) -> Query[Table[LayerSummary]]:
    return ask(layer_table, study.stream)


def tags_query(study: Study) -> Query[list[str]]:
    """The parts of speech of the whole corpus, commonest first."""
    return ask(_tags, study.corpus.stream().tokens)


def _tags(tokens: Tokens, progress: Progress) -> list[str]:
    return list(tokens.layer(POS).commonest())


@remembered
def library_layers(library: Library) -> dict[str, list[str]]:
    """Each layer's sources, known without tokenising."""
    return layer_sources(library.documents, library.options) if library.documents else {WORD: []}
