"""HTML reads alike with either libxml2. The expected texts follow the HTML5 standard."""

import pytest
from lxml import etree

from ngramstudio.reading.formats.html import prose

PAGES = {
    "after the end": ("<p>one</p></BODY ></html>two<p>three", "one\n\ntwo\n\nthree"),
    "numbered": ("it&#146;s &#0; &#128512;", "it’s \ufffd 😀"),
    "named": ("&lcub; &AMP;lt; &LT;b&GT; &copy 2020 R&D", "{ &lt; <b> © 2020 R&D"),
    "no character": ("a &#; b < c", "a &#; b < c"),
    "encoding": ("<meta charset=shift_jis><p>é雨", "é雨"),
    "comments": ("a<!-->b<!-- > --!>c<![if x]>d</ p>e<!-- open", "abcde"),
    "script": ("<script src=a/b>if (a</b) write('</p>x')</SCRIPT >y", "y"),
    "closed at once": ("<title/><script src='a' /><p>a<svg/>b", "ab"),
    "attributes": ("<p @click='a>b' :x=1>y<i class = pagenum hidden>z</i>", "y"),
    "line ends": ("<pre>a\r\nb\rc</pre>d\fe", "a\nb\nc\n\nd e"),
}


@pytest.mark.parametrize("version", [etree.LIBXML_VERSION, (2, 11)], ids=["installed", "old"])
@pytest.mark.parametrize("name", PAGES)
def test_a_page_reads_as_in_a_browser_wherever_it_is_cut(monkeypatch, version, name):
    monkeypatch.setattr(etree, "LIBXML_VERSION", version)
    page, text = PAGES[name]
    assert {"".join(prose([page[:cut], page[cut:]])) for cut in range(len(page))} == {text}
