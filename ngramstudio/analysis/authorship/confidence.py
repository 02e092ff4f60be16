"""From scores to the chance of each author, and of somebody who is not among them.

The constants were fitted on known works alone: novels, fan fiction and speeches, with 2 to 12
candidates, and with the other writers of each set as strangers.
"""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from ngramstudio.base.arrays import Floats, Ints
from ngramstudio.base.lazy import lazy

SURE_ENOUGH = 0.5  # the confidence at which an author is named as probable
PLAINLY = 0.75  # and outright
# By how many of the three other opinions dissent. Even with none, no held-out work can vouch for
# another genre or an imitation, so no confidence passes 99%.
_DOUBTS = np.array([0.0105, 0.02, 0.045, 1.2])


@dataclass(frozen=True)
class ScoreMeaning:
    """What scores mean for texts of one length."""

    sharpness: float  # among the writers, confidence = softmax(sharpness × score)
    lead: float  # the score to be expected of the true author
    noise: float  # the deviation of the other writers' scores
    rival: float  # the best of those, on average
    resemblance: float  # the share of the lead that a stranger's nearest has, beyond that noise
    writers: int
    candidates: int  # the first of them; the others are the background

    @property
    def unlisted(self) -> float:
        """The chance, before a text is read, that its writer is not a candidate."""
        return 1 / min(self.candidates + 1, 5)

    @lazy
    def stranger(self) -> float:
        """The best score to be expected of a text by somebody else."""
        luck = NormalDist().inv_cdf((self.writers - 0.375) / (self.writers + 0.25))
        luck *= self.noise * np.sqrt(self.writers / (self.writers - 1))
        return max(float(np.hypot(luck, self.resemblance * self.lead)), self.rival, 1e-9)

    @property
    def _slope(self) -> float:
        return max(1.3 * (1 - 1 / self.writers) * self.lead / self.stranger**2, 1e-9)

    @property
    def floor(self) -> float:
        """The best score at which the writer is as likely to be unlisted as listed."""
        neutral = self.stranger * (1.25 + 0.9 / self.writers)
        return neutral - np.log(1 / self.unlisted - 1) / self._slope

    def chances(self, scores: Floats) -> Floats:
        """[text, writer] → [text, candidate], and a last column for somebody else."""
        ours, others = self.candidates, max(self.writers - self.candidates, 1)
        odds = self._slope * (scores[:, :ours].max(1) - self.floor)
        logits = self.sharpness * scores
        logits[:, ours:] += np.log(min(self.unlisted * ours / others, 1))
        chances = softmax(logits)[:, :ours] * np.exp(-np.logaddexp(0, -odds))[:, None]
        return np.column_stack([chances, (1 - chances.sum(1)).clip(0)])


def doubted(chances: Floats, dissents: Ints) -> Floats:
    """Take from the leader, and give to all the others, as far as other opinions disagree."""
    rows, leaders = np.arange(len(chances)), chances[:, :-1].argmax(1)
    before = chances[rows, leaders]
    after = before / (1 + before * _DOUBTS[dissents])
    rest = chances.copy()
    rest[rows, leaders] = 0
    rest[:, -1] += 1e-12
    rest *= ((1 - after) / rest.sum(1))[:, None]
    rest[:, :-1] = np.minimum(rest[:, :-1], after[:, None])  # the leader stays the leader
    rest[rows, leaders] = after
    rest[:, -1] = 1 - rest[:, :-1].sum(1)
    return rest


def softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(-1, keepdims=True))
    return powers / powers.sum(-1, keepdims=True)
