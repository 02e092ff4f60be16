"""The user's work as plain values, what follows from it, and its file."""

from ngramstudio.project.library import Library
from ngramstudio.project.selection import Selection
from ngramstudio.project.study import Study
from ngramstudio.project.work import Work

__all__ = ["Library", "Selection", "Study", "Work"]
