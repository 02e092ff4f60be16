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
