"""Tells the user how the first run is going."""

import sys

from foible.llm.model import Status

_STEPS_IN_A_LOG = 10


def size_in_words(size: int) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"


class Progress:
    """Keeps the latest status for a page, and shows long work on standard error."""

    def __init__(self) -> None:
        self.status = Status("idle")
        self._shown: tuple[str, int] | None = None
        self._line_is_open = False

    def announce(self, message: str) -> None:
        self._end_line()
        print(message, file=sys.stderr, flush=True)

    def update(self, status: Status) -> None:
        self.status = status
        if not status.total:
            self._end_line()
            return
        percent = status.done * 100 // status.total
        redraws = sys.stderr.isatty()
        step = status.stage, percent if redraws else percent // _STEPS_IN_A_LOG
        if step != self._shown:
            self._shown = step
            line = f"  {status.stage} {percent:3}% of {size_in_words(status.total)}"
            self._line_is_open = redraws and percent < 100
            print(f"\r{line}" if redraws else line, end="" if self._line_is_open else "\n", file=sys.stderr)
            sys.stderr.flush()

    def _end_line(self) -> None:
        if self._line_is_open:
            self._line_is_open = False
            print(file=sys.stderr, flush=True)
