"""The path of a cell of the matrix, or of a typed sentence."""

from ngramstudio.api.textbook import paths_query, text_options
from ngramstudio.base.query import Query
from ngramstudio.ui.panels.prediction.path import PathPanel
from ngramstudio.ui.panels.textbook.source import require_readable


class WorkingPanel(PathPanel):
    """It has the path's title, so in its workspace it stands in for the path."""

    purpose = "The arithmetic of a cell or of a typed sentence, unsmoothed and smoothed."
    default_word = "the last word typed"

    def request(self) -> Query:
        require_readable(self.session)
        self._options = text_options(self.session)
        return paths_query(self.session)
