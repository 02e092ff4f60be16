"""The one result table. The window, the terminal, JSON, CSV, HTML and pandas all render it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, overload

from ngramstudio.base.alphabet import sort_key
from ngramstudio.base.columns import Column, columns_of
from ngramstudio.base.formatting import plural
from ngramstudio.base.outputs import check_output
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.spreadsheet import with_headings, write_csv
from ngramstudio.base.terminal import aligned

if TYPE_CHECKING:
    import pandas as pd

R = TypeVar("R")
_PAGE, _PAGES_KEPT, _LONG_PAGE = 50, 100, 5_000
_PREVIEW = 20  # rows in a notebook or at the prompt


class Pages(Sequence[R]):
    """Any number of rows, made only when they are looked at.

    The first page is made at once, so that the window's thread does not have to.
    """

    def __init__(self, size: int, fetch: Callable[[slice], Sequence[R]]) -> None:
        self._size = size
        self._fetch = fetch
        self._pages = {0: fetch(slice(0, min(_PAGE, size)))} if size else {}

    def __len__(self) -> int:
        return self._size

    @overload
    def __getitem__(self, at: int) -> R: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[R]: ...
    def __getitem__(self, at: int | slice) -> R | Sequence[R]:
        if isinstance(at, slice):
            start, stop, step = at.indices(self._size)
            if step != 1 or stop <= _PAGE:
                return [self[row] for row in range(start, stop, step)]
            return self._fetch(slice(start, stop)) if start < stop else []
        page, place = divmod(range(self._size)[at], _PAGE)
        pages = self._pages = self._pages if len(self._pages) <= _PAGES_KEPT else {}
        if page not in pages:
            pages[page] = self._fetch(slice(page * _PAGE, min((page + 1) * _PAGE, self._size)))
        return pages[page][place]

    def __iter__(self) -> Iterator[R]:
        for start in range(0, self._size, _LONG_PAGE):
            yield from self[start : start + _LONG_PAGE]

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


class Table(Sequence[R]):
    """A sequence of rows, with the columns that their class declares.

    `facts` are figures about the whole, which JSON gives beside the rows.
    """

    def __init__(
        self,
        kind: type | Iterable[Column],
        rows: Iterable[R],
        caption: str = "",
        **facts: Any,
    ) -> None:
        self.columns = columns_of(kind) if isinstance(kind, type) else tuple(kind)
        self.rows: Sequence[R] = rows if isinstance(rows, Sequence) else list(rows)
        self.caption = caption
        self.facts = facts

    def __len__(self) -> int:
        return len(self.rows)

    @overload
    def __getitem__(self, at: int) -> R: ...
    @overload
    def __getitem__(self, at: slice) -> "Table[R]": ...
    def __getitem__(self, at: int | slice) -> "R | Table[R]":
        if isinstance(at, slice):
            return Table(self.columns, self.rows[at], self.caption, **self.facts)
        return self.rows[at]

    def __iter__(self) -> Iterator[R]:
        return iter(self.rows)

    def __eq__(self, other: object) -> bool:
        if self is other:
            return True
        return isinstance(other, list | Table) and len(self) == len(other) and [*self] == [*other]

    def top(self, count: int) -> "Table[R]":
        """The first rows; all of them if `count` is 0."""
        return self[:count] if 0 < count < len(self) else self

    def sorted_by(self, name: str, descending: bool = False) -> "Table[R]":
        """By the column of this name, if there is one. Rows without a value come last."""
        column = next((column for column in self.columns if column.name == name), None)
        if not column:
            return self
        present, missing = list[R](), list[R]()
        for row in self:
            value = column.value(row)
            (missing if value is None or value != value else present).append(row)
        present.sort(key=lambda row: sort_key(column.value(row)), reverse=descending)
        return Table(self.columns, present + missing, self.caption, **self.facts)

    # Choosing columns

    @property
    def shown(self) -> tuple[Column, ...]:
        """The columns that people see."""
        return tuple(column for column in self.columns if not column.detail)

    def without(self, *keys: str) -> "Table[R]":
        """With these columns left out."""
        return self._with(column for column in self.columns if column.key not in keys)

    def as_details(self, *keys: str) -> "Table[R]":
        """With these columns kept for programs alone."""
        return self._with(replace(c, detail=True) if c.key in keys else c for c in self.columns)

    def with_column(self, key: str, **changes: Any) -> "Table[R]":
        """With one column changed, such as a heading that names a model."""
        return self._with(replace(c, **changes) if c.key == key else c for c in self.columns)

    def spread(self, key: str, members: Iterable[Any]) -> "Table[R]":
        """With a column for each member of a field that is a mapping.

        The member's name takes the place of {} in the heading and the help.
        """
        columns: list[Column] = []
        for column in self.columns:
            if column.key != key:
                columns.append(column)
                continue
            for member in members:
                heading = column.heading.replace("{}", str(member))
                help_ = column.help.replace("{}", str(member))
                columns.append(replace(column, heading=heading, help=help_, member=member))
        return self._with(columns)

    def _with(self, columns: Iterable[Column]) -> "Table[R]":
        return Table(columns, self.rows, self.caption, **self.facts)

    # Rendering

    def cells(self) -> Iterator[list[str]]:
        """Each row as people read it."""
        shown = self.shown
        return ([column.text(row) for column in shown] for row in self)

    def lines(self) -> Iterator[str]:
        """Headings and rows in aligned columns, for a terminal."""
        headings = [column.heading for column in self.shown]
        flush_right = [column.align == "right" for column in self.shown]
        yield from aligned([headings, *self.cells()], flush_right)

    def records(self) -> list[dict[str, Any]]:
        """Each row by its columns' keys, for JSON."""
        keys = list(dict.fromkeys(column.key for column in self.columns))
        return [{key: getattr(row, key) for key in keys} for row in self]

    def write_csv(
        self, path: str | Path, progress: Progress = SILENT, *, force: bool = False
    ) -> None:
        """Write every row, with numbers in full. Only `force` replaces a file of other headings."""
        shown = self.shown
        headings = [column.heading for column in shown]
        check_output(path, with_headings(headings), force=force, forcing="force=True")
        starts = progress.each("Exporting rows", range(0, len(self), _LONG_PAGE))
        rows = (row for start in starts for row in self.rows[start : start + _LONG_PAGE])
        cells = ([column.exported(row) for column in shown] for row in rows)
        write_csv(path, headings, cells)

    def html(self) -> str:
        """A <table> element, in which all text is escaped."""
        kinds = [' class="words"' if column.align == "left" else "" for column in self.shown]
        head = "".join(
            f'<th{kind} title="{escape(column.help)}">{escape(column.heading)}</th>'
            for kind, column in zip(kinds, self.shown, strict=True)
        )
        rows = (
            "".join(f"<td{kind}>{escape(cell)}</td>" for kind, cell in zip(kinds, row, strict=True))
            for row in self.cells()
        )
        body = "\n".join(f"<tr>{row}</tr>" for row in rows)
        return f"<table><thead><tr>{head}</tr></thead><tbody>\n{body}</tbody></table>"

    def to_pandas(self) -> "pd.DataFrame":
        """A data frame whose columns are named by their keys. It needs pandas."""
        import pandas as pd

        cells = [[column.exported(row) for column in self.columns] for row in self]
        return pd.DataFrame(cells, columns=[column.name for column in self.columns])

    def __repr__(self) -> str:
        lines = [self.caption, *self.top(_PREVIEW).lines(), f"[{plural(len(self), 'row')}]"]
        return "\n".join(line.rstrip() for line in lines if line)

    def _repr_html_(self) -> str:
        note = " · ".join(filter(None, [self.caption, plural(len(self), "row")]))
        return f"{self.top(_PREVIEW).html()}<p>{escape(note)}</p>"


class Tabular(ABC):
    """A result that shows itself as its table, at the prompt, in a notebook and in pandas."""

    @abstractmethod
    def table(self) -> Table[Any]:
        """Its rows, with a caption that sums them up."""

    def to_pandas(self) -> "pd.DataFrame":
        """The table as a data frame. It needs pandas."""
        return self.table().to_pandas()

    def __repr__(self) -> str:
        return repr(self.table())

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()
