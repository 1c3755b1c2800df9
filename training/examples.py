"""A text, and what is known about it."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from foible.appraisal.local_scores import WIDTH

APPRAISALS = slice(WIDTH, WIDTH + 21)
"""crowd-enVENT's ratings. They help the encoder learn, and are not shipped."""

Targets = NDArray[np.float32]


def unknown() -> Targets:
    return np.full(APPRAISALS.stop, np.nan, dtype=np.float32)


@dataclass
class Example:
    text: str
    targets: Targets = field(default_factory=unknown)
    """Laid out as the encoder's scores, each from 0 to 1. NaN where the source does not say."""
