"""Puts an event in the form that the encoder learnt, where `@` is the reader's name."""

import re
import textwrap
import unicodedata
from functools import lru_cache

from foible.appraisal.local_language import OTHER_SCRIPT, is_everyday_word
from foible.mind.reading import Stimulus
from foible.world.names import fold

READER = "@"
WINDOW = 400
"""Characters read at a time. No character makes more than one token, and the encoder holds 512."""

_OPEN_SPEECH = 'Jon says, "'
_TITLE = (
    "old|young|little|big|mr|mrs|ms|miss|mister|dr|doctor|professor|sir|dame|lady|lord|king|queen|prince|"
    "princess|duke|duchess|count|countess|baron|captain|commander|colonel|general|major|lieutenant|sergeant|"
    "officer|detective|inspector|master|mistress|madam|madame|monsieur|father|mother|brother|sister|aunt|"
    "uncle|saint|st|van|von|de|la|le|du"
)
_NOT_A_NAME = frozenset({"the", "a", "an", "of", *_TITLE.split("|")})
_PLAIN = str.maketrans({**dict.fromkeys("“”„«»", '"'), **dict.fromkeys("‘’`", "'"), READER: " at "})
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u0300-\u036f\u200b-\u200f\ud800-\udfff\ufeff]")
_SPEECH_AFTER_COLON = re.compile(
    r'^([^".:]{1,60} (?:say|said|tell|told|ask|whisper|shout)[^".:]{0,40}): "?([^"]+)"?$'
)
_SENTENCE_END = re.compile(r'(?<=[.!?]) |(?<=[.!?]") ')
_THE_READER = re.compile(rf"{READER}|\b(?:(?i:our|you|your|thou|thee|thy)|Mother|Father|Mum|Mom|Dad)\b")
_NARRATOR = re.compile(r"\b(?:i|me|my|we|us)\b", re.IGNORECASE)
_PRONOUN = re.compile(r" (?:I|you|he|she|it|we|they)\b")
_CALAMITY = r"(?:die|died|dead|killed|drown|drowned|lost|burn|burned|burnt|destroyed|perished)\b"
_DENIED = rf"(?:\b(?:nobody|no one|none of)(?: \w+){{0,4}}|(?:\bnot|n't|\bnever)(?: been)?) {_CALAMITY}"
_SUPPOSED = r"^ ?(?:if|what if|suppose|imagine|pretend)\b"
_FIGURATIVE = (
    r"\bdead (?:last|tired|drunk|asleep|serious|right|wrong|set|keen|certain|broke|lucky|calm|ahead|"
    r"to the world|on (?:his|her|their) feet)\b|\bdie[ds] (?:laughing|of (?:boredom|embarrassment))\b"
)
_NO_NEWS = re.compile(rf"{_DENIED}|{_SUPPOSED}|{_FIGURATIVE}", re.IGNORECASE)
LONG_AGO = re.compile(r"\b(?:years|decades|long) ago\b", re.IGNORECASE)
_SENTENCE = re.compile(r'[^.!?"]+[.!?]*')
_QUOTED = re.compile(r'"[^"]*"')
_DEFINITE = re.compile(r"\bthe (\w+)")
_OWNED = re.compile(r"\b(?:his|her|their|my|our|family) (\w+(?: \w+)?)")


def as_read(stimulus: Stimulus) -> str:
    """The same text for every reader whom the event does not name."""
    text = _mark(_plain(stimulus.text), stimulus.name)
    text = OTHER_SCRIPT.sub("Lin", text)  # In English text, these are names.
    if not stimulus.speaker:
        return text
    speaks_oneself = fold(stimulus.speaker) == fold(stimulus.name)
    opening = f'{READER} says, "' if speaks_oneself else _OPEN_SPEECH
    return opening + text.replace('"', "'") + '"'


def concerns_reader(stimulus: Stimulus, text: str) -> bool:
    """Whether a loss in `text` can be theirs: "The inn has burned down" wounds its keeper, not the street."""
    if _THE_READER.search(text) or _NARRATOR.search(_QUOTED.sub("", text)):
        return True
    if stimulus.want:
        own = " ".join(_OWNED.findall(stimulus.want.lower())).split()
        return any(thing in own for thing in _DEFINITE.findall(text.lower()))
    return bool(stimulus.speaker) or not stimulus.name


def news_in(text: str) -> str:
    """Without the sentences that deny a calamity, suppose one or only sound like one."""
    return _SENTENCE.sub(lambda sentence: "" if _NO_NEWS.search(sentence[0]) else sentence[0], text)


def windows(text: str) -> list[str]:
    """Whole sentences where they fit. Speech that runs on into the next window is still speech there."""
    if len(text) <= WINDOW:
        return [text]
    parts = [""]
    for sentence in _SENTENCE_END.split(text):
        for piece in textwrap.wrap(sentence, WINDOW):
            if parts[-1] and len(parts[-1]) + len(piece) > WINDOW // 2:
                parts.append(_OPEN_SPEECH if parts[-1].count('"') % 2 else "")
            parts[-1] += piece + " "
    return [part.strip() + '"' * (part.count('"') % 2) for part in parts]


@lru_cache(maxsize=4096)
def _plain(text: str) -> str:
    letters = _INVISIBLE.sub("", unicodedata.normalize("NFKD", text)).translate(_PLAIN)
    return _SPEECH_AFTER_COLON.sub(r'\1, "\2"', " ".join(letters.split()))


def _mark(text: str, name: str) -> str:
    lowered = text.lower()
    if not any(word in lowered for word in _own_words(name)):
        return text
    return _name_pattern(name).sub(_marked, text)


def _marked(found: re.Match[str]) -> str:
    if found["name"].islower() and is_everyday_word(found["name"]) and not found["article"]:
        return found[0]  # "hope" is not Hope.
    if found["name"].lower() in ("will", "may") and _PRONOUN.match(found.string, found.end()):
        return found[0]
    return READER


@lru_cache(maxsize=4096)
def _own_words(name: str) -> tuple[str, ...]:
    words = [word.strip('.,"()') for word in re.split("[ _]", _plain(name).lower())]
    words = [word for word in words if word]
    return tuple(word for word in words if word not in _NOT_A_NAME) or tuple(words[-1:])


@lru_cache(maxsize=1024)
def _name_pattern(name: str) -> re.Pattern[str]:
    """The whole name, the first name, or the surname unless another first name stands before it."""
    own = [re.escape(word) for word in _own_words(name)]
    title = rf"(?:(?:{_TITLE})\.? )"
    # "The Innkeeper" is also "the innkeeper".
    article = "(?P<article>the )?" if name.lower().startswith("the ") else "(?P<article>)"
    not_after_a_name = "".join(rf"(?<!(?-i:\b[A-Z][a-z]{{{length}}}) )" for length in range(2, 10))
    forms = [re.escape(_plain(name)), " ".join(own), own[0], not_after_a_name + own[-1]]
    titled_surname = rf"{title}{own[-1]}"
    return re.compile(
        rf"(?<!\w){article}{title}?(?P<name>{'|'.join([*forms, titled_surname])})(?!\w)", re.IGNORECASE
    )
