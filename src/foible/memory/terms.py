"""Text as search terms: stems of words, and characters and their pairs where no spaces are written."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, pairwise

import Stemmer  # type: ignore[import-not-found]  # compiled, with no stubs

from foible.world.names import fold

ASKS = "?"
"""The mark of a line that holds a question. Marks are indexed like terms, and no word equals one."""
DATED = "#"
"""The mark of a line that says when something happened."""
SPOKEN_BY = "@"
"""Put before each term of the speaker's name."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_GRAMMAR = _words("""
    a about above after again all also am an and any are as at be because been before being both but by can
    cannot could d did do does doing down during each few for from had has have having he her here hers
    herself him himself his how i if in into is it its itself just ll m me more most my myself no nor not of
    off on once only or other our ours out over own re s same she should so some such t than that the their
    them themselves then there these they this those through to too under until up us ve very was we were
    what when where which while who whom whose why with would you your yours yourself
    ai au aux avais avait avec avez c ca ce ces cet cette dans de des du elle elles en es est et etais etait
    ete etes il ils j je l la le les leur lui ma mais mes moi mon n ne nos notre nous ont ou par pas qu quand
    que quel quelle qui quoi sa se ses sont suis sur ta te tes toi tu un une vos votre vous y
""")
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0002ffff"
_UNSPACED_LETTER = re.compile(f"[{_UNSPACED}]")
_RUN = re.compile(f"([{_UNSPACED}]+)|([^ {_UNSPACED}]+)")
_CHINESE_GRAMMAR = re.compile(
    "[为為]?[什甚怎这這那][么麼][样樣]?|[的了是我你您他她它们們吗嗎呢吧啊呀在和也都就很这這那哪谁誰不没沒有个個把被着]"
)
_NEGATED_VERB = re.compile(r"\b[a-z]+n['’]t\b", re.IGNORECASE)
_RESPELLED = str.maketrans({"'": " ", "’": " ", "œ": "oe", "Œ": "oe", "æ": "ae", "Æ": "ae"})

_IRREGULAR = {
    form: plain
    for plain, *forms in (
        entry.split("/")
        for entry in _words("""
        become/became begin/began/begun break/broke/broken bring/brought build/built buy/bought catch/caught
        child/children choose/chose/chosen come/came die/died/dying dig/dug draw/drew/drawn drink/drank
        drive/drove/driven eat/ate/eaten fall/fell/fallen feel/felt fight/fought find/found fly/flew/flown
        forget/forgot/forgotten get/got/gotten give/gave/given go/went/gone/goes grow/grew/grown hear/heard
        hide/hid/hidden hold/held keep/kept knife/knives know/knew/known lend/lent lose/lost make/made
        man/men meet/met pay/paid ride/rode/ridden run/ran say/said see/saw/seen sell/sold send/sent
        shoot/shot sing/sang/sung sink/sank/sunk sleep/slept speak/spoke/spoken spend/spent steal/stole/stolen
        swear/swore/sworn swim/swam take/took/taken teach/taught tell/told think/thought throw/threw/thrown
        wear/wore/worn wife/wives win/won woman/women write/wrote/written
        """)
    )
    for form in forms
}
_TIME = re.compile(
    r"\b(?:yesterday|today|tonight|tomorrow|ago|last|next|recently|since|(?:week|weekend|month|year)s?"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day|hier|demain|depuis|dernier|derniere|semaines?|mois|ans)\b"
    "|[昨今明前后後去][天日晚年]|[上下][个個]?[周週月]|星期|[天年月][前后後]"
)
_SPEAKER = re.compile(
    r"((?:\b[^\W\d]+[ .'’-]{1,2}){0,3}?\b[^\W\d]+?)(?: \([^()]*\))?"
    r"(?:: |：| (?:said|says|whispered|asked|replied|shouted)\b|[说說道问問][：:，,“「])"
)
_LONGEST_HEADING = 80
_FORM_OF_ADDRESS = re.compile(r"^ ?[A-ZÀ-Þ]\w+,(?= [a-zI])|, [A-ZÀ-Þ]\w+(?=[.!?]|, [a-zI]|$)")


@lru_cache(maxsize=1 << 14)
def _stem(word: str) -> str:
    # A stemmer must not be shared between threads, and without its cache one costs next to nothing.
    return str(Stemmer.Stemmer("english", 0).stemWord(_IRREGULAR.get(word, word)))


def _read(chunk: str) -> tuple[str, ...]:
    plain = fold(_NEGATED_VERB.sub(" ", chunk).translate(_RESPELLED))
    found: list[str] = []
    for unspaced, word in _RUN.findall(plain):
        if word and word not in _GRAMMAR:
            found.append(_stem(word))
        for run in _CHINESE_GRAMMAR.split(unspaced):
            found += run
            found += map("".join, pairwise(run))
    if "?" in chunk or "？" in chunk:
        found.append(ASKS)
    if _TIME.search(plain):
        found.append(DATED)
    return tuple(found)


_read_word = lru_cache(maxsize=1 << 16)(_read)


def terms_and_marks(text: str) -> Iterable[str]:
    # Words come again and are worth caching; unspaced sentences do not.
    if not text.isascii() and _UNSPACED_LETTER.search(text):
        return _read(text)
    return chain.from_iterable(map(_read_word, text.split()))


def terms(text: str) -> list[str]:
    """Each term once, in order. Case, accents, endings and words of grammar make no difference."""
    return [term for term in dict.fromkeys(terms_and_marks(text)) if term not in (ASKS, DATED)]


def speaker_marks(text: str) -> tuple[str, ...]:
    """Who speaks in `Jon said, "..."` or `Jon: ...`. Narration has nobody."""
    heading = _SPEAKER.search(text, 0, _LONGEST_HEADING)
    return _name_marks(heading[1]) if heading else ()


@lru_cache(maxsize=1 << 12)
def _name_marks(name: str) -> tuple[str, ...]:
    found = terms(name)
    # One character of a Chinese name is part of many other words.
    return tuple(SPOKEN_BY + term for term in [term for term in found if len(term) > 1] or found)


def without_address(text: str) -> str:
    """`Mara, where is it?` is said to Mara, and is not about her."""
    return _FORM_OF_ADDRESS.sub("", text)


def is_character_pair(term: str) -> bool:
    return len(term) == 2 and _UNSPACED_LETTER.match(term) is not None
