import numpy as np
import pytest
from lxml import html

import ngramstudio
from ngramstudio.analysis import report
from ngramstudio.base.columns import Column
from ngramstudio.base.table import Table
from ngramstudio.corpus import Stream, TextOptions

MARKUP = '<s> "a" & <b>b</b>'


def test_text_stays_text_and_nothing_is_fetched():
    scale, one = report.Scale.diverging(MARKUP, 1, MARKUP, MARKUP), np.ones(1, int)
    blocks = [
        MARKUP,
        report.Code(MARKUP),
        Table([Column(MARKUP, MARKUP, key="text")], [report.Code(MARKUP)], MARKUP),
        report.HeatMap([MARKUP], [MARKUP], np.ones((1, 1)), scale, MARKUP, MARKUP),
        report.ColouredText(MARKUP, 0 * one, 3 * one, one, scale, lambda _: MARKUP),
        report.LineChart([report.Series(MARKUP, [1, 2], [3, 4])], MARKUP, MARKUP),
    ]
    page = html.fromstring(report.Report(MARKUP, [report.Section(MARKUP, blocks)]).html())
    assert not page.xpath("//s | //b | //script | //*[@src or @href]")
    assert page.xpath("//@title") == [MARKUP] * 2
    assert page.xpath("//div")[0].text_content() == page.xpath("//td")[0].text == MARKUP


def test_a_plot_places_finite_points_on_its_axes():
    series = report.Series("a", [1, 10, 100, 1000, 0], [1, 2, 3, np.inf, 1])
    plot = report.LineChart([series], "x", "y", log_x=True)
    page = html.fromstring(report.Report("", [report.Section("", [plot])]).html())
    across, down = (np.array(page.xpath(f"//circle/@{name}"), float) for name in ("cx", "cy"))
    assert across[1] == pytest.approx(across.mean(), abs=0.1)
    assert down[0] > down[1] > down[2]
    assert float(page.xpath("//text[.='10']/@x")[0]) == across[1]


def test_scales_clip_and_leave_nan_plain():
    scale = report.Scale.diverging("", 2)
    low, middle, high, none = scale.levels([-np.inf, 0, 5, np.nan])
    assert (low, high, none) == (0, len(scale.colours) - 1, -1)
    assert scale.colours[middle][1] == 0


def spans(passage):
    return [passage.text[a:b] for a, b in zip(passage.starts, passage.stops, strict=True)]


def test_tokens_are_found_in_the_original_text():
    documents = [
        ngramstudio.text("“Thé 😀 cat\nsat.” Go!", "a"),
        ngramstudio.text("(שלום) 你好。", "b"),
    ]
    passage = report.Passage.of(Stream.from_documents(documents, TextOptions()), ends=True)
    assert passage.text == "▸ a\n\n“Thé 😀 cat sat.” Go!\n\n▸ b\n\n(שלום) 你好。\n"
    assert spans(passage) == ["Thé", "😀", "cat", "sat", ".", "Go", "!", "שלום", "你好", "。"]


def test_text_that_a_split_leaves_out_is_not_shown():
    stream = Stream.from_text("One here. Two there. “Three.”", TextOptions())
    passage = report.Passage.of(stream.take_segments(np.array([True, False, True])))
    assert passage.text == "One here.\n\n[…]\n\n“Three.”\n"
    assert spans(passage) == ["One", "here", "Three"]
