"""What the panels of this workspace share."""

from collections.abc import Collection
from typing import Any

from ngramstudio.ui.panel import Panel


class ViewPanel(Panel):
    """It displays its result again, without asking for it again, whenever `view` changes."""

    _viewed: Any = None

    def view(self) -> Any:
        """Whatever `display` reads from the session."""
        raise NotImplementedError

    def follow(self) -> None:
        if (view := self.view()) != self._viewed:
            self._viewed = view
            if self.result is not None:
                self.display(self.result)


def short_names(models: Collection[str]) -> dict[str, str]:
    """For a legend: the models' names without an ending that all have, such as their order."""
    if len({name.partition(", ")[2] for name in models}) > 1:
        return {name: name for name in models}
    return {name: name.partition(", ")[0] for name in models}
