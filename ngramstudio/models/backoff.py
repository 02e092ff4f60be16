"""The former home of `NgramModel`, until analysis/authorship has moved."""

from ngramstudio.models.model import NgramModel

BackoffModel = NgramModel
