"""Trims a reply while it is still arriving."""

_THINK, _THOUGHT = "<think>", "</think>"


class ReplyFilter:
    """Leaves out an opening `<think>` block, and everything from the first stop text on."""

    def __init__(self, stops: tuple[str, ...] = ()) -> None:
        self.stopped = False
        self._stops = [stop for stop in stops if stop]
        self._held = ""
        self._speaking = False
        self._has_thought = False

    def feed(self, piece: str) -> str:
        """What can be shown now. Text that may turn out to be a tag or a stop is held back."""
        self._held += piece
        self._speaking = self._speaking or self._skip_thought()
        if not self._speaking or self.stopped:
            return ""
        text = self._held
        if found := [at for stop in self._stops if (at := text.find(stop)) >= 0]:
            self.stopped = True
            return text[: min(found)]
        doubtful = (n for stop in self._stops for n in range(1, len(stop)) if text.endswith(stop[:n]))
        sure = len(text) - max(doubtful, default=0)
        self._held = text[sure:]
        return text[:sure]

    def rest(self) -> str:
        """What was held back in vain, once the reply has ended."""
        return "" if self.stopped or self._held.lstrip().startswith(_THINK) else self._held

    def _skip_thought(self) -> bool:
        opening = self._held.lstrip()
        if opening.startswith(_THINK):
            _, closed, after = opening.partition(_THOUGHT)
            self._held = after if closed else _THINK + opening[len(_THINK) :][-len(_THOUGHT) :]
            self._has_thought = True
            return bool(closed) and self._skip_thought()
        if self._has_thought:
            self._held = opening
        return not _THINK.startswith(opening)
