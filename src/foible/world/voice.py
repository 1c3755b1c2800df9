"""How stats are heard in speech: in words, since a model recites numbers."""

from foible.world.names import fold
from foible.world.needs import DESPERATE, low_needs
from foible.world.values import Character
from foible.world.wording import series

_SIMS = {
    # when low, when high
    "neat": ("rambles and loses the thread", "is exact and corrects small errors"),
    "outgoing": ("is shy and answers in few words", "talks freely to anyone"),
    "active": ("drawls lazily", "speaks briskly"),
    "playful": ("never jokes", "teases and jokes"),
    "nice": ("grumbles and snaps", "speaks kindly"),
    "generous": ("haggles over everything", "is quick to offer help"),
}

_MIND_MIRROR = (
    {"energetic": "bursts with energy", "calm": "speaks slowly and evenly"},
    {"enthusiastic": "gushes", "cautious": "weighs every word"},
    {"cheerful": "sounds cheerful", "serious": "sounds grave"},
    {"easy going": "shrugs things off", "restless": "interrupts impatiently"},
    {"forceful": "gives orders", "timid": "hesitates and apologises"},
    {"confident": "sounds certain", "touchy": "takes offence quickly"},
    {"friendly": "sounds friendly", "irritable": "is curt"},
    {"docile": "agrees too readily", "proud": "never backs down"},
    {"well informed": "quotes facts", "uneducated": "uses short, plain words"},
    {"innovative": "proposes odd schemes", "sensible": "talks plain sense"},
    {"creative": "speaks in vivid images", "conventional": "falls back on old sayings"},
    {"impractical": "drifts into daydreams", "practical": "sticks to practical matters"},
    {"influential": "expects to be heeded", "lower class": "talks like a labourer"},
    {"worldly": "has seen it all before", "unsophisticated": "is easily amazed"},
    {"uninhibited": "blurts things out", "moralistic": "lectures on right and wrong"},
    {"uncultured": "talks coarsely", "respectable": "is formal and proper"},
)
_POLES = {
    pole: (pair[other], pair[pole])
    for pair in _MIND_MIRROR
    for pole, other in zip(pair, reversed(pair), strict=True)
}

_NEEDS = {
    # when low, when desperate
    "hunger": ("hungry", "faint with hunger"),
    "energy": ("tired", "too exhausted to finish a sentence"),
    "fun": ("bored", "bored to distraction"),
    "social": ("lonely", "starved of company"),
    "bladder": ("fidgety", "desperate for the privy"),
    "hygiene": ("grubby", "ashamed of being so dirty"),
    "comfort": ("sore", "aching all over"),
}


def _strongest(
    traits: dict[str, float], phrases: dict[str, tuple[str, str]], middle: float, most: int
) -> list[str]:
    """The phrases for the traits that lie furthest from the middle, and at least two points from it."""
    leanings = [(value - middle, phrases[name]) for name, value in traits.items() if name in phrases]
    leanings.sort(key=lambda leaning: -abs(leaning[0]))
    return list(dict.fromkeys(pair[lean > 0] for lean, pair in leanings if abs(lean) >= 2))[:most]


def manner_of_speech(character: Character) -> str:
    """One sentence from the Sims traits and the Mind Mirror. Empty when none stands out."""
    sims = {fold(name): value for name, value in character.sims_traits.items()}
    mirror = {fold(name): value for name, value in character.mind_mirror.items()}
    habits = _strongest(sims, _SIMS, middle=5, most=3) + _strongest(mirror, _POLES, middle=4, most=2)
    return f"{character.name} {'; '.join(habits)}." if habits else ""


def felt_needs(character: Character, now: int) -> str:
    """One sentence on the two most pressing needs. Empty when none is low."""
    desperate = low_needs(character, now, DESPERATE)
    words = [_NEEDS[need][need in desperate] for need in low_needs(character, now) if need in _NEEDS]
    return f"{character.name} is {series(words[:2])}." if words else ""
