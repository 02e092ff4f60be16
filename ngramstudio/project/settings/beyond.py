"""How classes, topics, triggers and structural zeros are looked for."""

from dataclasses import dataclass

from ngramstudio.project.settings import Settings


@dataclass(frozen=True)
class BeyondSettings(Settings):
    classes: int = 150
    topics: int = 20
    topic_source: str = "clusters"
    trigger_window: int = 50
    zeros_order: int = 2
    zeros_expected: float = 5.0


@dataclass(frozen=True)
class BeyondView(Settings):
    class_word: str = ""  # whose class is open; by default the selected word's
    topic: str = ""  # the name of the one that was clicked
    topic_text: str = ""  # the context at that click; after any other the likeliest topic is open
    trigger_word: str = ""
    self_triggers: bool = False
    acting_triggers: bool = False  # only those whose trigger is in the typed text's window
    zeros_word: str = ""
    unfolded: tuple[tuple[int, ...], ...] = ()  # in the path: a model's place, then its parts'
