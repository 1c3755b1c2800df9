"""Whether a line plainly bears on what was just said. Small talk bears on nothing."""

import re
from functools import cache

import numpy as np
from numpy.typing import NDArray

from foible.memory.lines import Visible
from foible.memory.ranking import Ranked
from foible.memory.terms import ASKS, SPOKEN_BY, is_character_pair, terms, terms_and_marks, without_address
from foible.memory.thesaurus import thesaurus

SHARE_OF_A_QUESTION = 0.45
SHARE_OF_A_REMARK = 0.6
SAME_THING = 0.45
"""The match of `car` with `vehicle`, or of `pet` with `dog`, is above this."""
FAR_BEHIND = 4.0
"""Points below the best line at which another is no longer worth its tokens."""

_SMALL_TALK = """
    hello hi hey greetings goodbye bye farewell welcome thanks thank please sorry pardon excuse yes yeah
    okay ok oh ah hm hmm wow well good great fine nice alright right sure really indeed maybe perhaps quite
    much many morning afternoon evening night day today tonight now later soon earlier ago time long still
    ever never always yet already anyway actually say tell ask talk speak mention remember recall remind
    forget know think mean hear see look feel seem go come get make take let want need like happen call name
    thing something anything nothing everything someone anyone else one way kind sort new news matter true
    will shall might must may back dont didnt cant im whats understand agree wait bit little lot
    bonjour bonsoir salut merci revoir oui non bien bon bonne va vas allez comment pourquoi pour dit dis
    dire dites parle parlez souviens souvenez rappelle appelle appelait nom sais savez fait fais alors donc
    tres plus tout plait aujourd hui soir deja encore son ton
    好 嗨 喂 谢 謝 再 见 見 早 晚 安 今 天 最 近 请 請 问 問 说 說 过 過 告 诉 訴 记 記 得 知 道 叫 名 字
    还 還 嗯 哦 对 對 起 事 一 下 么 麼 儿 兒 里 裡 来 來 去 要 会 會 能 可 以 想 做 给 給 到 时 時 候 吃
    讲 講 多 少 几 幾
"""
_SENTENCE = re.compile(r"[^.!?;。！？；\n]+[.!?;。！？；]*")
_REQUEST = re.compile(
    r"[?？吗嗎呢谁誰哪]|什[么麼]|告[诉訴]|[记記]得|[说說讲講]{2}"
    r"|^\W*(?:who|what|where|when|why|which|how|did|do|does|is|was|are|were|qui|où|quand|quel|comment)"
    r"|\b(?:tell (?:me|us)|remember|remind|recall|describe|explain|parle|raconte|souvien|souvenez)",
    re.IGNORECASE,
)


@cache
def _small_talk() -> frozenset[str]:
    return frozenset(terms(_SMALL_TALK))


def sentences(text: str) -> list[str]:
    return _SENTENCE.findall(text)


def subject_terms(sentence: str) -> list[str]:
    """What a sentence is about: its terms, less courtesies and words that only frame a question."""
    light = _small_talk()
    return [
        term
        for term in terms(sentence)
        if term not in light and not (is_character_pair(term) and light.issuperset(term))
    ]


def plainly_bearing(query: str, ranked: Ranked, seen: Visible) -> NDArray[np.bool_]:
    """For each ranked line, whether it holds enough of what some sentence of the query is about."""
    bearing = np.zeros(len(ranked.positions), np.bool_)
    for sentence in dict.fromkeys(sentences(query)):
        worth = {term: thesaurus().specificity(term) for term in _subject(sentence, seen)}
        held = {term: ranked.held[term] >= SAME_THING for term in worth if term in ranked.held}
        if not held:
            continue
        share = sum(worth[term] * flags for term, flags in held.items()) / sum(worth.values())
        if _REQUEST.search(sentence):
            bearing |= share >= SHARE_OF_A_QUESTION
        else:
            bearing |= (share >= SHARE_OF_A_REMARK) & (sum(held.values()) >= 2)
    return bearing


def only_asks_again(line: str, query: str, seen: Visible) -> bool:
    """The same question, put before, tells nothing."""
    if ASKS not in terms_and_marks(line):
        return False
    asked = (sentence for sentence in sentences(line) if ASKS in terms_and_marks(sentence))
    repeated = {term for sentence in asked for term in terms(sentence)}.intersection(terms(query))
    subject = _subject(line, seen)
    return bool(subject) and repeated.issuperset(subject)


def _subject(sentence: str, seen: Visible) -> list[str]:
    """Less the names of those in the talk, and pairs of characters that merely stand side by side."""
    return [
        term
        for term in subject_terms(without_address(sentence))
        if not len(seen.holding(SPOKEN_BY + term))
        and not (is_character_pair(term) and not len(seen.holding(term)))
    ]
