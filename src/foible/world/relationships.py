"""What one character thinks of another, of a thing or of a place, and how that moves."""

from dataclasses import replace

from foible.mind.reading import Emotion, Reading, SituationProfile
from foible.world.changes import Change, RelationshipChanged
from foible.world.levels import FRIEND, SOULMATE, Level, level_of
from foible.world.matching import folder, stem
from foible.world.names import fold
from foible.world.outcome import Happening
from foible.world.presence import room_of
from foible.world.quantities import HOUR
from foible.world.values import Character, Item, Relationship
from foible.world.view import WorldView

SELF = "self"
STRONG_FEELING = 60.0
TREASURED = FRIEND.lowest
RIVAL = 10
WARMING_PAUSE = 2 * HOUR

_GRUDGE = "Has treated me badly."
_NOTICED = 20.0
WARM_FEELINGS = frozenset({Emotion.JOY, Emotion.PRIDE, Emotion.RELIEF, Emotion.TRUST, Emotion.LOVE})
_RESENTFUL = frozenset({Emotion.ANGER, Emotion.DISGUST, Emotion.JEALOUSY})
_HURT = frozenset({Emotion.FEAR, Emotion.SHAME, Emotion.SADNESS})


def _key_among(character: Character, *names: str) -> str | None:
    """The author's own key for one of these names, the earlier names first."""
    if not character.relationships:
        return None
    keys = {fold(key.removesuffix(".yml")): key for key in character.relationships if key != SELF}
    return next((keys[folded] for name in names if (folded := fold(name)) and folded in keys), None)


def relationship_key(character: Character, other: Character) -> str:
    """The key under which `character` keeps `other`: an id, a name, an alias, a path or a first name."""
    if other.id in character.relationships and other.id != SELF:
        return other.id
    home = folder(other.file) if stem(other.file).upper() == "CHARACTER" else other.file.removesuffix(".yml")
    first_name = fold(other.name).partition(" ")[0]
    known = _key_among(character, other.id, other.name, home, stem(home), *other.aliases, first_name)
    return known or (other.name if other.id == SELF else other.id)


def relationship(character: Character, other: Character) -> Relationship:
    return character.relationships.get(relationship_key(character, other), Relationship())


def level_towards(character: Character, other: Character) -> Level:
    return level_of(relationship(character, other).score)


def key_for_item(character: Character, item: Item) -> str | None:
    path = (item.thing or item.prototype).removesuffix(".yml")
    return _key_among(character, item.character, path, stem(path), item.name)


def treasures(character: Character, item: Item) -> bool:
    key = key_for_item(character, item)
    return key is not None and character.relationships[key].score >= TREASURED


def is_rival(bond: Relationship) -> bool:
    """A low score that an author or ill-treatment put there. Someone barely met is no rival."""
    only_kindness = bond.score == 0 or bond.counted or bond.last_warmed is not None
    return bond.score < 0 or (bond.score <= RIVAL and bool(bond.feeling or bond.notes or not only_kindness))


def _moved(before: Relationship, points: int) -> Relationship:
    """A score cannot fall below 0, so ill-treatment down there is kept in words until it is made good."""
    score = max(min(0, before.score), min(100, before.score + points))
    feeling = before.feeling
    if points < 0 and score <= RIVAL:
        feeling = feeling or _GRUDGE
    elif feeling == _GRUDGE and score > RIVAL:
        feeling = ""
    return replace(before, score=score, feeling=feeling)


def shift(character: Character, key: str, points: int, cause: str) -> list[Change]:
    before = character.relationships.get(key, Relationship())
    after = _moved(before, points)
    return [RelationshipChanged(character.id, key, after, cause)] if after != before else []


def count_once(character: Character, key: str, kindness: str, points: int, cause: str) -> list[Change]:
    """A greeting, or a gift of one name, raises a score the first time and never again."""
    before = character.relationships.get(key, Relationship())
    if fold(kindness) in map(fold, before.counted):
        return []
    after = replace(_moved(before, points), counted=(*before.counted, kindness))
    return [RelationshipChanged(character.id, key, after, cause)]


def warm(character: Character, key: str, strength: float, now: int, cause: str) -> list[Change]:
    """Kind words raise a score once in two hours, and mild ones cannot make a friend."""
    before = character.relationships.get(key, Relationship())
    if before.last_warmed is not None and 0 <= now - before.last_warmed < WARMING_PAUSE:
        return []
    ceiling = round(20 + 0.7 * strength)
    points = min(max(1, round(strength / 20)), ceiling - before.score)
    if points <= 0:
        return []
    return [RelationshipChanged(character.id, key, replace(_moved(before, points), last_warmed=now), cause)]


def _blame(reading: Reading) -> float:
    """How much of a bad feeling is held against its cause. A mere bearer of bad news is not blamed."""
    if reading.emotion in _RESENTFUL:
        return 1.0
    hostile = max(reading.situation.adversity, reading.situation.deception) >= 0.5
    return 0.5 if reading.emotion in _HURT and hostile else 0.0


def _respond(character: Character, key: str, reading: Reading, now: int, cause: str) -> list[Change]:
    if reading.emotion in WARM_FEELINGS:
        return warm(character, key, reading.emotion_intensity, now, cause)
    return shift(character, key, -round(_blame(reading) * reading.emotion_intensity / 10), cause)


def react(character: Character, other: Character | None, reading: Reading, now: int) -> list[Change]:
    """Scores move with what `other` made the character feel, and a strong feeling colours a known place."""
    strong = reading.emotion_intensity >= STRONG_FEELING
    changes: list[Change] = []
    if other and other.id != character.id and reading.emotion_intensity >= _NOTICED:
        in_passing = (character.ephemeral or other.ephemeral) and not strong
        if not in_passing:
            cause = f"{other.name} made {character.name} feel {reading.emotion}"
            changes += _respond(character, relationship_key(character, other), reading, now, cause)
    room = character.place.room
    place = _key_among(character, room, stem(room)) if strong else None
    if place and not (other and place == relationship_key(character, other)):
        half = replace(reading, emotion_intensity=reading.emotion_intensity / 2)
        changes += _respond(character, place, half, now, f"{character.name} felt {reading.emotion} there")
    return changes


def sensed_from_afar(view: WorldView, character: Character, reading: Reading) -> list[Happening]:
    """An absent soulmate feels an echo of a strong feeling, and learns nothing of its cause."""
    if reading.emotion_intensity < STRONG_FEELING or reading.emotion is Emotion.NEUTRAL:
        return []
    glad = reading.emotion in WARM_FEELINGS
    echo = Reading(
        Emotion.JOY if glad else Emotion.FEAR,
        reading.emotion_intensity / 2,
        SituationProfile(positivity=0.5 * glad, negativity=0.5 * (not glad), sociality=0.5),
    )
    here = room_of(view, character)
    return [
        Happening(
            "deed",
            f"{soulmate.name} senses that {character.name}, somewhere, feels a rush of {reading.emotion}.",
            (soulmate.id,),
            target=soulmate.id,
            reading=echo,
        )
        for soulmate in view.devoted_to(character.id, SOULMATE.lowest)
        if soulmate.id != character.id and not (here and room_of(view, soulmate) == here)
    ]
