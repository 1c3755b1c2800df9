"""How a character talks, as far as counting its words can tell."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeVar

from foible.mind.likeness import resemblance, topic_of
from foible.mind.state import LinguisticStyle
from foible.mind.text import is_unspaced, shorten

Line = TypeVar("Line")

MOST_REFERENCES = 200
_LONGEST_REFERENCE = 200
_MOST_WORDS = 5
_OFTEN = 0.3

_PRONOUNS = (
    "I we you thou thee thy ye je nous tu vous 我们 咱们 我們 咱們 人家 本座 在下 老夫 奴家 朕 吾 俺 我 您 你"
)
_MODALS = (
    "must shall should ought might may could would will perhaps maybe surely never always "
    "faut dois doit devrais peut-être jamais toujours 应当 应该 必须 或许 也许 只怕 横竖 难道 何必 偏 竟 "
    "應當 應該 必須 或許 也許 橫豎 難道"
)
_ADJECTIVES = (
    "good bad great little old poor dear fine foul fair sweet strange true noble damned bloody rotten lovely "
    "bon bonne beau belle petit petite grand pauvre cher chère vrai 好 可怜 有趣 没意思 奇怪 糊涂 可恶 "
    "可憐 沒意思 糊塗 可惡"
)
_ADJECTIVE_ENDING = re.compile(r"\w{3,}(?:ful|less|ous|able|ible|ive|eux|euse)")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")
_SENTENCE = re.compile(r"[^.!?。．！？]+[.!?。．！？]*")


def evenly(lines: Sequence[Line], most: int) -> tuple[Line, ...]:
    """At most so many lines, taken from the whole length of the list."""
    count = min(len(lines), most)
    return tuple(lines[index * len(lines) // count] for index in range(count))


def _favourites(candidates: Iterable[str], text: str, words: Counter[str]) -> tuple[str, ...]:
    counts = {word: text.count(word) if is_unspaced(word) else words[word.lower()] for word in candidates}
    return tuple(word for word, count in Counter(counts).most_common(_MOST_WORDS) if count)


def _length(sentence: str) -> float:
    """In words, where one and a half Chinese characters make a word."""
    return sum(len(word) / 1.5 if is_unspaced(word) else 1 for word in _WORD.findall(sentence))


def _habits(sentences: Sequence[str]) -> str:
    length = sum(map(_length, sentences)) / len(sentences)
    habits = ["Short sentences" if length < 8 else "Long sentences" if length > 16 else "Measured sentences"]
    for marks, habit in ((("?", "？"), "many questions"), (("!", "！"), "many exclamations")):
        if sum(sentence.endswith(marks) for sentence in sentences) >= _OFTEN * len(sentences):
            habits.append(habit)
    return ", ".join(habits)


def measure_style(lines: Iterable[str]) -> LinguisticStyle:
    """The style of these spoken lines, with no model."""
    spoken = list(dict.fromkeys(line.strip() for line in lines if _WORD.search(line)))
    if not spoken:
        return LinguisticStyle()
    text = "\n".join(spoken)
    words = Counter(_WORD.findall(text.lower()))
    adjectives = [*_ADJECTIVES.split(), *filter(_ADJECTIVE_ENDING.fullmatch, words)]
    return LinguisticStyle(
        preferences=_habits([sentence for line in spoken for sentence in _SENTENCE.findall(line)]),
        common_pronouns=_favourites(_PRONOUNS.split(), text, words),
        common_modals=_favourites(_MODALS.split(), text, words),
        common_adjectives=_favourites(adjectives, text, words),
        style_references=tuple(shorten(line, _LONGEST_REFERENCE) for line in evenly(spoken, MOST_REFERENCES)),
    )


def closest_references(style: LinguisticStyle, event: str, most: int, *, at_least: float = 0.0) -> list[str]:
    """The character's own past lines that are most like this event."""
    topic = topic_of(event)
    alike = {line: resemblance(topic, topic_of(line)) for line in style.style_references}
    return [
        line for line in sorted(alike, key=alike.__getitem__, reverse=True)[:most] if alike[line] >= at_least
    ]
