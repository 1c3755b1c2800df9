"""Reads events with a small encoder that ships in the package. It makes no request."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from foible.appraisal.local_language import is_english
from foible.appraisal.local_perspective import LONG_AGO, as_read, concerns_reader, news_in, windows
from foible.appraisal.local_scores import reading_of
from foible.errors import InputError
from foible.mind.reading import Emotion, Reading, Stimulus

LONGEST_EVENT = 50_000
"""In characters."""

_DISTANT_LOSS = 55.0
_GRAVE = 75


class LocalAppraiser:
    """Cheap to make: the encoder is loaded at the first event, and shared."""

    def covers(self, text: str) -> bool:
        """Whether the text is in English, the one language that the encoder was trained on."""
        if len(text) > LONGEST_EVENT:
            raise InputError(f"This event has {len(text):,} characters, and the limit is {LONGEST_EVENT:,}.")
        return is_english(text)

    def read(self, stimulus: Stimulus) -> Reading:
        """A text that it does not cover is not guessed at, and changes nothing: ask `covers` first."""
        if not self.covers(stimulus.text) or not any(map(str.isalpha, stimulus.text)):
            return Reading()
        text = as_read(stimulus)
        reading = _strongest_reading(text)
        if reading.loss and not concerns_reader(stimulus, text):
            return replace(_without_wound(reading), story_of_loss=True)
        return reading

    def read_many(self, stimuli: Iterable[Stimulus]) -> list[Reading]:
        return [self.read(stimulus) for stimulus in stimuli]


@lru_cache(maxsize=4096)
def _strongest_reading(text: str) -> Reading:
    readings = map(_window_reading, windows(text))
    return max(readings, key=lambda reading: (reading.loss, reading.emotion_intensity))


def _window_reading(text: str) -> Reading:
    from foible.appraisal.local_encoder import shipped_encoder

    reading = reading_of(shipped_encoder().scores(text))
    grief = reading.emotion is Emotion.SADNESS and reading.threatens_need
    grave = reading.emotion_intensity > _GRAVE and reading.emotion is not Emotion.FEAR
    # The encoder can overlook a "nobody" or an "if", and a wound is for ever. A threat keeps its "if".
    if (reading.loss or grief or grave) and (news := news_in(text)) != text:
        reading = reading_of(shipped_encoder().scores(news))
    return _without_wound(reading) if reading.loss and LONG_AGO.search(text) else reading


def _without_wound(reading: Reading) -> Reading:
    return replace(reading, emotion_intensity=_DISTANT_LOSS, threatens_need=None, loss=False)
