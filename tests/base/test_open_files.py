import sys

import pytest

import ngramstudio as ngs


@pytest.mark.skipif(sys.platform != "win32", reason="other systems replace an open file")
def test_windows_keeps_an_open_model_and_says_why(tmp_path):
    path = tmp_path / "model.ngm"
    old, new = (ngs.train(ngs.load([ngs.Document.from_text("a", text)])) for text in ("a b", "c"))
    ngs.save_model(old, path)
    opened = ngs.open_model(path)
    with pytest.raises(ngs.InputError, match="a program has open"):
        ngs.save_model(new, path)
    assert list(tmp_path.iterdir()) == [path]
    assert opened.log10("a b") == pytest.approx(old.log10("a b"))
    del opened
    ngs.save_model(new, path)
    assert ngs.open_model(path).log10("c") == pytest.approx(new.log10("c"))
