import csv
import pickle
from collections.abc import Mapping
from typing import Annotated, NamedTuple

import pytest

from ngramstudio.base.columns import Column
from ngramstudio.base.formatting import percent
from ngramstudio.base.table import Pages, Table


class Fish(NamedTuple):
    name: Annotated[tuple[str, ...], Column("Fish", 'Its "name"')]
    share: Annotated[float | None, Column("Share", format=percent)]
    caught: Annotated[Mapping[str, int], Column("In {}")]
    serial: Annotated[int, Column("Serial", detail=True)]
    private: str = "rides along"


ROWS = [Fish(("=<b>", "鱼"), 0.123456, {"May": 1200}, 7), Fish(("eel",), None, {"June": 2}, 8)]
TABLE = Table(Fish, ROWS, "A <catch>").spread("caught", ["May", "June"])


def test_one_declaration_serves_every_rendering(tmp_path):
    assert list(TABLE.lines()) == [
        "Fish     Share  In May  In June",
        "=<b> 鱼  12.3%   1,200        –",
        "eel          –       –        2",
    ]
    first = {"name": ("=<b>", "鱼"), "share": 0.123456, "caught": {"May": 1200}, "serial": 7}
    assert TABLE.records()[0] == first
    TABLE.write_csv(tmp_path / "fish.csv")
    with (tmp_path / "fish.csv").open(encoding="utf-8-sig") as file:
        assert list(csv.reader(file))[:2] == [
            ["Fish", "Share", "In May", "In June"],
            ["'=<b> 鱼", "0.123456", "1200", ""],
        ]
    page = TABLE._repr_html_()
    assert "=&lt;b&gt; 鱼" in page and "Its &quot;name&quot;" in page and "A &lt;catch&gt;" in page
    frame = TABLE.to_pandas()
    assert list(frame) == ["name", "share", "caught.May", "caught.June", "serial"]
    assert frame["share"][0] == 0.123456


def test_pages_act_as_the_list_that_they_stand_for():
    rows, fetched = [Fish((str(k),), k, {}, k) for k in range(12_345)], []

    def fetch(part):
        fetched.append(part.stop - part.start)
        return rows[part]

    table = Table(Fish, Pages(len(rows), fetch)).without("caught")
    assert "[12,345 rows]" in repr(table)
    assert (table[-1], table[3:7], table.top(60)) == (rows[-1], rows[3:7], rows[:60])
    assert sum(fetched) < 200
    assert table[::-1000] == rows[::-1000]
    assert table == rows == pickle.loads(pickle.dumps(table))
    with pytest.raises(IndexError):
        table[len(rows)]
