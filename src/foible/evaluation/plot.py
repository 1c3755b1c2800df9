"""An arc as an SVG picture: pleasant feelings above the line, painful ones below, and the need beneath."""

from collections.abc import Collection
from html import escape
from math import ceil

from foible.evaluation.arcs import Arc, Moment
from foible.evaluation.trajectory import valence
from foible.mind.reading import Emotion, MaslowLevel
from foible.mind.state import MentalState
from foible.mind.steps import feeling_text, need_name

_WIDTH, _LEFT, _RIGHT = 960, 84, 16
_MIDDLE, _REACH = 112, 88
_NUMBERS, _NEEDS, _NEED_STEP = 238, 256, 11
_HEIGHT = _NEEDS + 5 * _NEED_STEP
_MOST_LABELS = 30


def _height(state: MentalState) -> float:
    """Surprise has no side, and is drawn above."""
    side = -1 if state.emotion is Emotion.BOREDOM else valence(state.emotion) or 1
    return round(_MIDDLE - side * state.emotion_intensity * _REACH / 100, 1)


def _need_height(level: MaslowLevel) -> int:
    return _NEEDS + (max(MaslowLevel) - level) * _NEED_STEP


def _frame() -> list[str]:
    rules = [
        (_MIDDLE - _REACH, "pleasant", "grid"),
        (_MIDDLE, "calm", "axis"),
        (_MIDDLE + _REACH, "painful", "grid"),
        *((_need_height(level), need_name(level).replace("self_", ""), "grid") for level in MaslowLevel),
    ]
    return [
        f'<path class="{style}" d="M{_LEFT} {y}H{_WIDTH - _RIGHT}"/>'
        f'<text class="side" x="{_LEFT - 8}" y="{y + 3}">{label}</text>'
        for y, label, style in rules
    ]


def _point(moment: Moment, x: float, *, labelled: bool) -> str:
    state = moment.after
    y = _height(state)
    told = f"{moment.event or 'Time passes.'} → {feeling_text(state.emotion, state.emotion_intensity)}"
    marks = f'<title>{escape(told)}</title><path class="stem" d="M{x} {_MIDDLE}V{y}"/>'
    marks += f'<circle cx="{x}" cy="{y}" r="4.5"/>'
    if len(state.sufferings) > len(moment.before.sufferings):
        marks += f'<circle class="wound" cx="{x}" cy="{y}" r="8.5"/>'
    if labelled and state.emotion_intensity:
        marks += f'<text x="{x}" y="{y + (20 if y > _MIDDLE else -12):.1f}">{state.emotion.value}</text>'
    return marks


def plot(arc: Arc, anchor: str, faulty: Collection[int]) -> str:
    """Each point links to `anchor`-N, its event. Those whose number is in `faulty` are marked."""
    step = (_WIDTH - _LEFT - _RIGHT) / len(arc.moments)
    every = ceil(len(arc.moments) / _MOST_LABELS)
    first = arc.moments[0].previous
    feeling, need = [f"M{_LEFT} {_height(first)}"], [f"M{_LEFT} {_need_height(first.current_need)}"]
    points = []
    for number, moment in enumerate(arc.moments, 1):
        state, x = moment.after, round(_LEFT + step * (number - 0.5), 1)
        feeling.append(f"L{x} {_height(state)}")
        need.append(f"H{x}V{_need_height(state.current_need)}")
        marks = _point(moment, x, labelled=every == 1)
        if number in faulty:
            marks += f'<text class="number fault" x="{x}" y="{_NUMBERS}">✗{number}</text>'
        elif number % every == 0:
            marks += f'<text class="number" x="{x}" y="{_NUMBERS}">{number}</text>'
        points.append(f'<a class="{state.emotion.value}" href="#{anchor}-{number}">{marks}</a>')
    label = escape(f"The feelings and needs of {arc.character.name}, event by event")
    parts = [
        *_frame(),
        f'<path class="feeling" d="{"".join(feeling)}"/>',
        f'<path class="need" d="{"".join(need)}H{_WIDTH - _RIGHT}"/>',
        *points,
    ]
    return f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" aria-label="{label}">{"".join(parts)}</svg>'
