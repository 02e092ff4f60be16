import random

import pytest

import ngramstudio as ngs
from ngramstudio.analysis.exploration.windows import surroundings, window_counts
from ngramstudio.corpus import EOS


@pytest.mark.parametrize("pattern", ["a", "a *{0,3} b", "<s> *", "* </s>"])
@pytest.mark.parametrize(("left", "right"), [(5, 5), (0, 3), (4, 1)])
def test_each_token_goes_to_the_nearest_match_in_its_sentence(pattern, left, right):
    draw = random.Random(left)
    texts = [" ".join(draw.choices("aabcde\n", k=80)) for _ in range(4)]
    documents = [ngs.text(text, f"d{n}") for n, text in enumerate(texts)]
    found = ngs.concordance(ngs.load(documents, ngs.TextOptions("whitespace")), pattern)[::-1]
    ids, claims = found.stream.ids, {}
    for at in range(len(ids)):
        offers = [(at - last, False, ids[last + 1 : at + 1]) for last in found.lasts]
        offers += [(start - at, True, ids[at:start]) for start in found.starts]
        fair = [o[:2] for o in offers if 0 < o[0] <= (left if o[1] else right) and min(o[2]) > EOS]
        if fair:
            claims[at] = min(fair)
    rows, positions = surroundings(found, left, right)
    before = positions < found.starts[rows]
    distances = [
        found.starts[row] - at if side else at - found.lasts[row]
        for row, at, side in zip(rows, positions, before, strict=True)
    ]
    assert sorted(zip(positions, zip(distances, before, strict=True), strict=True)) == [
        *claims.items()
    ]
    documents = found.stream.tokens.document_of(found.stream.origin)
    for word, counts in enumerate(window_counts(found, rows, positions).tolist()):
        sides = [side for at, (_, side) in claims.items() if ids[at] == word]
        spread = {documents[at] for at in claims if ids[at] == word}
        assert counts == [sides.count(True), sides.count(False), len(spread)]
