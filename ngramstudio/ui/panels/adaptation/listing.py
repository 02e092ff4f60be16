"""The n-grams that the active model lists."""

from ngramstudio.project.settings.exploration import NgramSettings
from ngramstudio.ui.panels.exploration.controls import OptionSheet
from ngramstudio.ui.panels.exploration.ngrams import NgramPanel


class ModelNgramPanel(NgramPanel):
    title = "Model's n-grams"
    purpose = "What the model lists, with probabilities and weights. Click one to explain it."

    @property
    def lists_model(self) -> bool:
        return True

    def _option_sheet(self) -> OptionSheet[NgramSettings]:
        options = OptionSheet(self, NgramSettings)
        options.add_stop_list()
        return options
