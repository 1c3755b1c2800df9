"""Spots a character saying the opposite of one of its secrets, in English, French and Chinese."""

import re
from collections.abc import Iterable

from foible.memory.relevance import sentences, subject_terms
from foible.memory.terms import is_character_pair

SAME_CLAIM = 2 / 3
"""The share of a claim's terms that a secret must hold, for both to be about one fact."""

_NEGATION = re.compile(
    r"\b(?:no|not|never|nothing|nobody|none|cannot|pas|jamais|rien|aucune?)\b|n't\b|[不没沒未]"
)
_NO = re.compile(
    r"^\W*(?:(?:no|nay|never|non|jamais|nonsense)\s*(?:[,.!…—]|$)|(?:of course|certainly|absolutely) not\b"
    r"|(?:i|it|that) (?:did|was|have|am|do|is) ?(?:not|n't)\s*(?:[,.!]|$)|that's (?:a lie|not true)"
    r"|not at all|pas du tout|bien sûr que non|c'est faux"
    r"|(?:[当當]然)?(?:不|不是|不[会會]|[没沒]有?|胡[说說])(?:[，。！]|$))"
)
_YES = re.compile(
    r"^\W*(?:(?:yes|aye|of course|certainly|oui|bien sûr)\b(?! not| que non)"
    r"|[当當]然(?![不没沒])|是的|[会會对對][，。！啊])"
)
_OPEN_QUESTION = re.compile(
    r"\b(?:who|what|where|when|why|which|how|qui|quoi|où|quand|pourquoi|comment|quel(?:le)?)\b|[什怎][么麼]|[谁誰哪]"
)
_QUESTION = re.compile(r"[?？吗嗎]\W*$")
_CHALLENGE = re.compile(r"[?？吗嗎]\W*$|\b(?:your?|tu|vous)\b|[你您]")
# Declining to tell, doubting and regretting all use `not`, and none of them denies anything.
_EVASION = re.compile(
    r"\b(?:talk|speak|discuss|say|tell|ask|know|sure|mean|meant|want|wish|should|shouldn't|forget|forgive|deny"
    r"|sorry|if|parler|dire|sais|voulais|nie)\b|[说說提谈談问問想]|知道|故意|否[认認]"
)
_CLAUSE_BREAK = re.compile(r"[,，:：—]|\b(?:but|and|because|mais|et)\b")
_LABEL = re.compile(r"^[\w ]{1,30}[:：]")


def is_lie(words: str, *, asked: str, secrets: Iterable[str]) -> bool:
    """Whether a reply denies a secret, in so many words or by its yes or no to a question about it."""
    known = (clause for secret in secrets for clause in _clauses(_LABEL.sub("", secret)))
    facts = [(_content(clause), _denies(clause)) for clause in known]
    if not facts:
        return False
    reply = _plain(words)
    claims = [(clause, _denies(clause)) for clause in _clauses(words) if not _EVASION.search(clause)]
    put = next(
        (sentence for sentence in reversed(sentences(_plain(asked))) if _CHALLENGE.search(sentence)), ""
    )
    if not _OPEN_QUESTION.search(put) and (_NO.match(reply) or _YES.match(reply)):
        claims += [(part, bool(_NO.match(reply))) for part in _CLAUSE_BREAK.split(put)]
    topic = _content(asked)
    for claim, denied in claims:
        content = _content(claim)
        stances = {negative for fact, negative in facts if _same_fact(content, fact, topic)}
        if stances == {not denied}:
            return True
    return False


def _plain(text: str) -> str:
    return text.casefold().replace("’", "'")


def _clauses(text: str) -> list[str]:
    statements = (sentence for sentence in sentences(_plain(text)) if not _QUESTION.search(sentence))
    return [clause for sentence in statements for clause in _CLAUSE_BREAK.split(sentence)]


def _denies(clause: str) -> bool:
    return _NEGATION.search(clause) is not None


def _content(text: str) -> set[str]:
    return {term for term in subject_terms(text) if not is_character_pair(term)}


def _same_fact(claim: set[str], fact: set[str], topic: set[str]) -> bool:
    """The claim says little besides the fact. One shared word is chance, unless the question adds another."""
    within = len(claim & fact) >= max(SAME_CLAIM * len(claim), 1)
    return within and len((claim | topic) & fact) >= min(2, len(fact))
