from types import SimpleNamespace

import psutil
import pytest

from ngramstudio.base import memory

MACHINE, USED = 9000, 100


@pytest.mark.parametrize(
    ("groups", "files", "free"),
    [
        (None, {}, MACHINE),
        ("0::/", {"memory.max": "max"}, MACHINE),
        ("0::/", {"memory.max": 500}, 400),
        ("0::/job/step", {"job/memory.max": 300, "job/step/memory.max": 700}, 200),
        ("0::/job", {"other/memory.max": 300, "job/memory.max": 10**6}, MACHINE),
        ("3:cpu:/a\n4:memory:/job:1\n0::/", {"memory/memory.limit_in_bytes": 800}, 700),
        ("4:memory:/job", {"memory/job/memory.limit_in_bytes": 600}, 500),
    ],
    ids=["none", "unlimited", "container", "parent", "ample", "container v1", "nested v1"],
)
def test_free_memory_keeps_within_control_groups(tmp_path, monkeypatch, groups, files, free):
    for name, limit in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{limit}\n")
    if groups:
        (tmp_path / "own").write_text(groups)
    monkeypatch.setattr(memory, "_OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(memory, "_ALL_GROUPS", tmp_path)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=MACHINE))
    monkeypatch.setattr(psutil.Process, "memory_info", lambda _: SimpleNamespace(rss=USED))
    assert memory.free_memory() == free
