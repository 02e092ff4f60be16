"""The former home of `MixtureForecast`, until the Components panel has moved."""

from ngramstudio.models.beyond.mixture import MixtureForecast

MixedForecast = MixtureForecast
