"""The estimators that can learn from plain text. The others have tests of their own."""

from ngramstudio.models import ESTIMATORS
from ngramstudio.models.syntax.estimators import Tags

FOR_PLAIN_TEXT = [name for name, kind in ESTIMATORS.items() if not issubclass(kind, Tags)]
