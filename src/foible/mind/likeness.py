"""How alike two events are, by their words and by the kind of thing that the words speak of."""

import re
from functools import lru_cache
from typing import NamedTuple

from foible.mind.text import Lexicon, is_unspaced, shorten, tokens, word_set

_HAZARDS = {
    "water": "drown* wreck* shipwreck* sink sinks sinking sank sunk capsiz* storm* gale flood* overboard "
    "noye noyee noyade naufrag* tempete* 溺 淹 沉船 风暴 洪水",
    "fire": "fire fires burn* blaze ablaze flame* smoke arson feu incendi* brul* 火 烧",
    "sickness": "ill illness sick sickness fever* plague disease* cough* cancer malad* fievre 病 咳",
    "violence": "war battle* stab stabbed shot murder* knife gun poison* guerre meurtre* assassin* 战 毒",
    "betrayal": "betray* traitor* cheat* deceiv* lied unfaithful trahi* tromp* 背叛 骗",
    "desertion": "abandon* desert deserted divorc* jilt* exile* banish* disown* quitte* 抛弃",
    "ruin": "debt* bankrupt* foreclos* evict* bailiff* poverty penniless dette* faillite 债 破产",
    "prison": "prison* jail* arrest* gallows hanged 牢 狱",
}
_DEATH = (
    "die dies died dying dead death* kill* slain perish* funeral mort morte meurt decede* tue 死 亡 去世 杀"
)
_LOSS = "lost lose loses losing loss gone destroy* ruined stolen seized forever perdu* detruit* 失去 毁 没了"
_DEAR = {
    "father": "father* dad papa pere 父 爹 爸",
    "mother": "mother* mum mom mama mere maman 母 妈",
    "brother": "brother* frere* 哥 弟 兄",
    "sister": "sister* soeur* sœur* 姐 妹",
    "son": "son sons fils 儿子",
    "daughter": "daughter* fille 女儿",
    "child": "child children baby enfant* bebe 孩",
    "partner": "wife husband fiance* lover beloved spouse mari epou* 妻 丈夫",
    "friend": "friend friends ami amie 朋友",
    "family": "family parents grandmother grandfather famille 家人",
    "animal": "dog cat horse chien cheval 狗 猫",
    "home": "home house inn tavern farm shop maison auberge 房 客栈",
    "ship": "ship ships boat boats navire bateau 船",
    "living": "job career licence license fortune savings emploi 工作",
}
_KINDS = Lexicon({**_HAZARDS, **_DEAR, "death": _DEATH, "loss": _LOSS})
_ESTRANGEMENTS = frozenset({"betrayal", "desertion"})
_WEIGHTS = dict.fromkeys(_HAZARDS, 2.0) | dict.fromkeys([*_DEAR, "death"], 1.5) | {"loss": 0.5}

_COMMON = word_set(
    """the and but for nor not you your yours she her hers him his its our they them their this that these
    those who whom whose what when where why how are was were been being has have had does did will
    would shall should can could may might must with without from into onto over under out off down
    about after before again all any some every each one two very too just only than then there here now
    today tonight night day morning last next say says said tell tells told ask asks get gets got come
    comes came going went make makes made take takes took see sees saw know knows knew think want wants
    good well back more most much ever never always still own other another someone something anyone
    everyone everything nothing don didn isn won like also because while way thing things time man woman
    people yes please les des une est sont son ses mon mes ton tes votre vos notre leur elle ils elles
    nous vous que qui quoi dans sur pour par avec sans pas plus mais cette ces tout tous ete etre avoir
    ont dit aux"""
)
_COMMON_CHARACTERS = frozenset("的了是在我你他她它们这那有和就也都着不一个吗呢吧说")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|s|e)$")
_SPEECH = re.compile(
    r'[^"“]{1,80}\b(?:says|said|whispers|whispered|asks|tells)\b[^"“]{0,80}["“](.+)["”][.\s]{0,3}', re.DOTALL
)
_SENTENCE = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])")
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")


class Topic(NamedTuple):
    kinds: frozenset[str]
    words: frozenset[str]
    """The stems of the words that belong to no kind."""


def without_speaker(event: str) -> str:
    """`Jon says, "The inn is lost."` is about the inn, and not about Jon."""
    speech = _SPEECH.fullmatch(event)
    return speech[1] if speech else event


def _is_telling(word: str) -> bool:
    if is_unspaced(word):
        return len(word) == 2 and _COMMON_CHARACTERS.isdisjoint(word)
    return len(word) > 2 and word not in _COMMON


@lru_cache(maxsize=4096)
def topic_of(text: str, name: str = "") -> Topic:
    """What a text is about, leaving out the name of the one it happens to."""
    kinds, words = set(), set()
    for word in set(tokens(without_speaker(text))).difference(tokens(name)):
        if kind := _KINDS.label(word):
            kinds.add(kind)
        elif _is_telling(word):
            words.add(_ENDING.sub("", word)[:7])
    return Topic(frozenset(kinds), frozenset(words))


def resemblance(event: Topic, concern: Topic) -> float:
    """From 0 to 1. Three plain words in common are a full match; a hazard counts as two."""
    shared = len(event.words & concern.words) + sum(_WEIGHTS[kind] for kind in event.kinds & concern.kinds)
    if not shared:
        return 0.0
    return min(shared / min(len(concern.words) + 3 * len(concern.kinds), 3), 1.0)


def is_same_loss(first: str, second: str, name: str = "") -> bool:
    """Whether two tellings are of one loss: the same one was lost, or they say much the same."""
    one, other = topic_of(first, name), topic_of(second, name)
    if one == other:
        return first == second or any(one)
    names, other_names = set(_NAME.findall(first)), set(_NAME.findall(second))
    if names - other_names and other_names - names:
        return False
    if bool(one.kinds & _ESTRANGEMENTS) != bool(other.kinds & _ESTRANGEMENTS):
        return False
    dear, other_dear = one.kinds & _DEAR.keys(), other.kinds & _DEAR.keys()
    if dear and other_dear:
        return dear <= other_dear or other_dear <= dear
    if dear or other_dear:
        return len(one.words & other.words) > 1
    return 2 * len(one.words & other.words) > min(len(one.words), len(other.words))


def is_dear(word: str) -> bool:
    return _KINDS.label(word) in _DEAR


def sentences_of(event: str) -> list[str]:
    return _SENTENCE.split(without_speaker(event))


@lru_cache(maxsize=256)
def gist(event: str, limit: int) -> str:
    """An event in few words: whole where it fits, or else from its gravest sentence on."""
    if len(event) <= limit:
        return shorten(event, limit)
    sentences = sentences_of(event)
    gravity = [len({_KINDS.label(word) for word in tokens(sentence)} - {None}) for sentence in sentences]
    return shorten(" ".join(sentences[gravity.index(max(gravity)) :]), limit)
