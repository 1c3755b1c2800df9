"""Whether the words of an event state a loss beyond doubt. It errs towards no."""

import re

from foible.mind.likeness import is_dear, sentences_of
from foible.mind.text import is_negated, is_unspaced, tokens, word_set

_YOURS = word_set("your thy ton ta tes votre vos 你 您")
_MINE = word_set("my our mon ma mes notre 我")
_LINKS = word_set(
    "is are was were has have had been just now est sont a ont ete s vient de 已 经 昨 今 夜 晚 刚 被"
)
_LOST = word_set(
    """died dead drowned perished murdered slain destroyed sank sunk mort morte morts decede decedee noye
    noyee assassine assassinee detruit detruite 去世 过世 死了 病逝 病故 身亡 淹死 遇害 烧毁"""
)
_LOST_IF_DONE_TO = word_set("killed lost seized burned burnt tue tuee")
_PASSIVE = word_set("is are was were been ete")
_NOT_A_FACT = re.compile(
    r"[?？]|\b(?:if|unless|dream\w*|suppose|imagine|pretend\w*|si|rêv\w+)\b"
    r"|\bdead (?:tired|right|wrong|drunk|set|serious)\b"
    r"|\bmorte?s? de (?:rire|faim|fatigue|peur|froid)|如果|要是|假如|梦|吗",
    re.IGNORECASE,
)


def _unit(word: str) -> str:
    return word[0] if is_unspaced(word) else word


def _is_lost(words: tuple[str, ...], dear: int) -> bool:
    """Whether nothing but linking words stands between the dear one and a word for its loss."""
    for index in range(dear + 1, len(words)):
        word = words[index]
        if word in _LOST or (word in _LOST_IF_DONE_TO and words[index - 1] in _PASSIVE):
            return not is_negated(words, index)
        still_the_noun = index == dear + 1 and is_unspaced(word) and word[0] in "亲爸妈哥弟姐妹子夫儿友"
        if _unit(word) not in _LINKS and not still_the_noun:
            return False
    return False


def names_a_loss(text: str, name: str = "", *, spoken: bool = False) -> bool:
    """As in "Your brother has drowned". In narration, "my" is the reader's too."""
    owners = _YOURS | set(map(_unit, tokens(name))) | (set() if spoken else _MINE)
    for sentence in sentences_of(text):
        words = () if _NOT_A_FACT.search(sentence) else tokens(sentence)
        for index, word in enumerate(words):
            owned = not owners.isdisjoint(map(_unit, words[max(index - 2, 0) : index]))
            if owned and is_dear(word) and _is_lost(words, index):
                return True
    return False
