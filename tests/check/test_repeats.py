import numpy as np
import pytest

from ngramstudio.analysis import repeats


@pytest.mark.parametrize("width", [1, 3, 6, 70, 400])
def test_windows_are_found_where_a_plain_search_finds_them(monkeypatch, width):
    monkeypatch.setattr(repeats, "_STEP", 50)
    draw = np.random.default_rng(width)
    ids, source = (draw.integers(3, 6, size, np.int32) for size in (200, 300))
    ids[20:100] = source[140:220]
    text, known = (bytes(each.tolist()) for each in (ids, source))
    expected = [known.find(text[at : at + width]) for at in range(len(ids) - width + 1)]
    places = repeats.first_places(ids, source, width)
    assert places.tolist() == expected
    covered = {at + k for at, place in enumerate(expected) if place >= 0 for k in range(width)}
    runs = zip(*repeats.shared_passages(places, width), strict=True)
    assert [at for start, stop in runs for at in range(start, stop)] == sorted(covered)


def test_a_copy_is_followed_as_far_as_it_goes():
    ids = np.r_[10:40, 100:105, 15:35, 200:205].astype(np.int32)
    assert repeats.repeats_within(ids, 8).tolist() == [[5, 35, 55]]
    assert not len(repeats.repeats_within(ids, 21))
