"""The window, the command on the saved project and the API must give the same table."""

import json
import pickle

import pytest

from ngramstudio.cli.output import Output


def assert_same_table(studio, command, capsys, view, words, call, key="rows"):
    """`view` names the table on screen. `words(path)` is the command, and `call(path)` the API's.

    The command's table is under `key` in its JSON, or is what `key(json)` picks.
    """
    shown = studio.find(view).table
    path = studio.save()
    returned = call(path)
    printed = command(*words(path))
    printed = key(printed) if callable(key) else printed[key]
    assert len(shown) > 0
    assert [column.name for column in returned.shown] == [column.name for column in shown.shown]
    assert list(returned.cells()) == list(shown.cells())
    assert list(pickle.loads(pickle.dumps(returned)).cells()) == list(shown.cells())
    assert len(returned.to_pandas()) == len(shown)
    Output({"rows": returned}, []).print(as_json=True)
    expected = json.loads(capsys.readouterr().out)["rows"]
    assert len(printed) == len(expected)
    for ours, theirs in zip(expected, printed, strict=True):
        _assert_close(ours, {name: theirs[name] for name in ours})


def _assert_close(ours, theirs):
    if isinstance(ours, dict):
        assert ours.keys() == theirs.keys()
        ours, theirs = list(ours.values()), [theirs[name] for name in ours]
    if isinstance(ours, list):
        for pair in zip(ours, theirs, strict=True):
            _assert_close(*pair)
    else:
        assert theirs == (pytest.approx(ours) if isinstance(ours, float) else ours)
