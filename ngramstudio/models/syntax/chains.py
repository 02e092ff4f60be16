"""Which facts about a parse predict its next move, and which predict the next word."""

from dataclasses import dataclass

from ngramstudio.models.syntax.parser import (
    H0,
    H0_LEFT,
    H0_RIGHT,
    H0_TAG,
    H1,
    H1_LEFT,
    H1_RIGHT,
    H1_TAG,
    H2_TAG,
    NEXT_TAG,
)

FACT_NAMES = {
    H0: "h0",
    H0_TAG: "h0.tag",
    H0_LEFT: "h0.left",
    H0_RIGHT: "h0.right",
    H1: "h1",
    H1_TAG: "h1.tag",
    H1_LEFT: "h1.left",
    H1_RIGHT: "h1.right",
    H2_TAG: "h2.tag",
    NEXT_TAG: "tag",
}


@dataclass(frozen=True, eq=False)
class Conditioning:
    """The chains of each kind are averaged."""

    title: str
    has_trees: bool
    moves: dict[str, tuple[int, ...]]  # by name
    words: dict[str, tuple[int, ...]]  # each starts with NEXT_TAG


# These were chosen on the English Web Treebank's dev file.
TREES = Conditioning(
    "Syntax",
    has_trees=True,
    moves={
        "By tags alone": (H0_TAG, H0_RIGHT, H1_TAG, H0_LEFT, H1_LEFT, H1_RIGHT, H2_TAG),
        "By the nearest head": (H0_TAG, H0_RIGHT, H0, H1_TAG, H0_LEFT, H1),
        "By the head before it": (H0_TAG, H1_TAG, H0_RIGHT, H1, H0_LEFT, H0),
    },
    words={"By the heads": (NEXT_TAG, H0_TAG, H0, H1)},
)
# No word is ever attached, so the exposed heads are simply the last words.
TAGS = Conditioning(
    "Tags",
    has_trees=False,
    moves={
        "By the last tags": (H0_TAG, H1_TAG, H2_TAG, H0),
        "By the last words": (H0_TAG, H0, H1_TAG, H1),
    },
    words={
        "By the last words": (NEXT_TAG, H0, H1),
        "By the last tags": (NEXT_TAG, H0_TAG, H1_TAG, H1),
    },
)
