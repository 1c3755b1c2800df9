"""The words for feelings, by kind and by strength, and for needs and distortions."""

from enum import IntEnum

from foible.mind.fields import number_in
from foible.mind.reading import Distortion, Emotion, MaslowLevel
from foible.mind.rules import MindRules
from foible.mind.text import Lexicon, tokens, word_set


class Strength(IntEnum):
    MILD = 0
    MODERATE = 1
    STRONG = 2


PLEASANT = frozenset({Emotion.JOY, Emotion.PRIDE, Emotion.RELIEF, Emotion.TRUST, Emotion.LOVE})
PAINFUL = frozenset(Emotion) - PLEASANT - {Emotion.NEUTRAL, Emotion.SURPRISE, Emotion.BOREDOM}

# Mild, moderate and strong. The first word of each is the one that foible writes.
_WORDS = {
    Emotion.NEUTRAL: ("calm neutral none calme neutre 平静", "calm", "calm"),
    Emotion.JOY: (
        "contentment content contented cheer* pleased amuse* hope hopeful playful merry jovial 愉快",
        "joy joyful joyous happy happiness glad delight* excite* joie joyeu* heureu* 高兴 开心 快乐 喜",
        "elation elated ecsta* euphori* overjoyed thrilled bliss* jubilant ravi ravie 狂喜",
    ),
    Emotion.PRIDE: (
        "satisfaction satisfied smug confident 得意",
        "pride proud fier fiere fierte 自豪 骄傲",
        "triumph triumphant exultant",
    ),
    Emotion.RELIEF: ("reassurance reassured", "relief relieved soulag* 宽慰 安心", "deliverance"),
    Emotion.TRUST: (
        "goodwill friendly warm",
        "trust trusting grateful gratitude thankful admir* confian* 信任 感激",
        "faith",
    ),
    Emotion.LOVE: (
        "fondness fond affection* tender* tendre*",
        "love loving smitten amour* aime 爱",
        "adoration adoring passion infatuat* devotion besotted",
    ),
    Emotion.SURPRISE: (
        "puzzlement puzzled curious curiosity confus* bewilder* intrigued 疑惑",
        "surprise surprised startled surpris etonn* 惊讶",
        "shock shocked astonish* amaze* stunned awe 震惊",
    ),
    Emotion.BOREDOM: ("listlessness listless", "boredom bored ennui 无聊", "tedium apath*"),
    Emotion.SADNESS: (
        "gloom gloomy melanchol* wistful glum lonel* disappoint* homesick brooding morose 忧郁 惆怅 愁",
        "sadness sad unhappy sorrow* hurt upset miser* depress* triste* 难过 伤心 伤感 悲 哀",
        "grief griev* despair* heartbr* devastat* anguish* mourn* bereft bereave* distraught chagrin "
        "desesp* deuil 悲痛 绝望",
    ),
    Emotion.FEAR: (
        "anxiety anxious uneas* wary worr* nervous* tense apprehens* suspicio* guarded jumpy edgy "
        "stressed skittish inquiet* anxieu* mefian* 不安 焦虑 担心 紧张",
        "fear fearful afraid scared fright* alarm* dread shaken peur effray* 害怕 恐惧 怕",
        "terror terrified panic* horror horrified petrified terreur terrifi* 惊恐",
    ),
    Emotion.ANGER: (
        "irritation irrita* irrite* annoy* frustrat* grumpy impatien* resent* bitter* sullen agac* 烦",
        "anger angry indigna* hostil* mad colere fache* 生气 愤怒 怒",
        "rage raging enrage* fury furious livid wrath* outrage* seething hatred furieu* 暴怒",
    ),
    Emotion.DISGUST: (
        "distaste disdain* scorn*",
        "disgust disgusted contempt* degout* mepris* 厌恶",
        "revulsion revolted loathing sickened",
    ),
    Emotion.JEALOUSY: ("envy envious 羡慕", "jealousy jealous jalou* 嫉妒 吃醋", "possessiveness"),
    Emotion.GUILT: (
        "regret regretful sorry",
        "guilt guilty coupable culpabilite 内疚 愧疚",
        "remorse remorseful remords 悔恨",
    ),
    Emotion.SHAME: (
        "embarrassment embarrass* awkward sheepish 尴尬",
        "shame ashamed shamed honte* 羞愧 羞耻",
        "humiliation humili* mortifi* 屈辱",
    ),
}
_LEVELS = {
    (emotion, Strength(strength)): words
    for emotion, levels in _WORDS.items()
    for strength, words in enumerate(levels)
}
_NAMES = {level: words.split()[0] for level, words in _LEVELS.items()}
_FEELINGS = Lexicon(_LEVELS)
_SOFTENERS = word_set("slightly mildly little bit somewhat faintly vaguely peu 有点 有些")
_STRENGTHENERS = word_set("very deeply utterly extremely terribly tres 非常 十分")


def strength_of(intensity: float, rules: MindRules) -> Strength:
    if intensity > rules.emotion_intensity_high:
        return Strength.STRONG
    return Strength.MODERATE if intensity > rules.emotion_intensity_mid else Strength.MILD


def intensity_of(strength: Strength, rules: MindRules) -> float:
    """An intensity that is typical of this strength."""
    mid, high = rules.emotion_intensity_mid, rules.emotion_intensity_high
    return (mid * 0.75, (mid + high) / 2, (high + 100) / 2)[strength]


def word_for(emotion: Emotion, intensity: float, rules: MindRules) -> str:
    return _NAMES[emotion, strength_of(intensity, rules)]


def feeling_named(text: str) -> tuple[Emotion, Strength] | None:
    """The feeling that words such as "Grief" or "calm, but a little sad" name."""
    named = list(_FEELINGS.affirmed(text))
    felt = [feeling for feeling in named if feeling[0] is not Emotion.NEUTRAL]
    if not felt:
        return (Emotion.NEUTRAL, Strength.MILD) if named else None
    emotion, strength = felt[0]
    words = tokens(text)
    if len(felt) == 1 and not _SOFTENERS.isdisjoint(words):
        return emotion, Strength(max(strength - 1, Strength.MILD))
    if len(felt) == 1 and not _STRENGTHENERS.isdisjoint(words):
        return emotion, Strength(min(strength + 1, Strength.STRONG))
    return emotion, strength


def emotion_named(text: str) -> Emotion | None:
    feeling = feeling_named(text)
    return feeling[0] if feeling else None


_NEEDS = Lexicon(
    {
        MaslowLevel.PHYSIOLOGICAL: "physiolog* survival food hunger",
        MaslowLevel.SAFETY: "safe* security",
        MaslowLevel.BELONGING: "belong* love",
        MaslowLevel.ESTEEM: "esteem respect",
        MaslowLevel.SELF_ACTUALIZATION: "actuali* selfactuali*",
    }
)
_DISTORTIONS = Lexicon(
    {
        Distortion.CATASTROPHIZING: "catastroph*",
        Distortion.BLACK_AND_WHITE: "black*",
        Distortion.PERSONALIZATION: "personali*",
        Distortion.EMOTIONAL_REASONING: "emotional*",
        Distortion.SHOULD_THINKING: "should*",
    }
)


def need_named(text: str) -> MaslowLevel | None:
    """The need that a name such as "Self-actualisation", or a level from 1 to 5, stands for."""
    if (level := number_in(text) or 0) in (1, 2, 3, 4, 5):
        return MaslowLevel(int(level))
    return next(_NEEDS.affirmed(text), None)


def distortion_named(text: str) -> Distortion | None:
    return next(_DISTORTIONS.affirmed(text), None)
