"""Each module here holds one `WORKSPACE`: an arrangement of panels for one kind of work."""

import pkgutil
from dataclasses import dataclass
from importlib import import_module
from typing import Literal

from ngramstudio.ui.panel import Panel

# What a workspace cannot do without. `shell/needs.py` says so in place of its panels.
Need = Literal["nothing", "anything", "text", "fields", "authors", "documents"]
# What the bar under the tabs holds: the context field and the model picker, or less.
Bar = Literal["context", "model", "none"]


class Cell:
    """Panels that share one place as tabs. `height` is relative to the column's other cells.

    Those that are `waiting` join them when a click leads there, or a menu.
    """

    def __init__(
        self, *panels: type[Panel], waiting: tuple[type[Panel], ...] = (), height: int = 1
    ) -> None:
        self.panels = panels
        self.waiting = waiting
        self.height = height


class Stack:
    """Cells from top to bottom. `width` is relative to the other columns."""

    def __init__(self, *cells: Cell, width: int = 1) -> None:
        self.cells, self.width = cells, width


@dataclass(frozen=True)
class Workspace:
    title: str
    purpose: str
    position: int  # among the tabs
    columns: tuple[Stack, ...]
    needs: Need = "anything"  # texts, counts or an imported model
    bar: Bar = "context"
    family: str = "Models"  # neighbours of one family stand together among the tabs

    @property
    def cells(self) -> list[Cell]:
        return [cell for column in self.columns for cell in column.cells]

    @property
    def panels(self) -> tuple[type[Panel], ...]:
        return tuple(panel for cell in self.cells for panel in (*cell.panels, *cell.waiting))

    def cell_for(self, panel: type[Panel]) -> Cell:
        """Where a panel opens. One that a click raises must not cover its source."""
        for cell in self.cells:
            if panel in (*cell.panels, *cell.waiting):
                return cell
        if panel.raised_by:
            return self.cells[-1]
        areas = {
            cell: column.width * cell.height / sum(other.height for other in column.cells)
            for column in self.columns
            for cell in column.cells
        }
        return max(areas, key=areas.__getitem__)


def all_workspaces() -> list[Workspace]:
    modules = (import_module(f"{__name__}.{m.name}") for m in pkgutil.iter_modules(__path__))
    return sorted((module.WORKSPACE for module in modules), key=lambda space: space.position)
