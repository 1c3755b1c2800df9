"""Prints a turn as it is played."""

import re

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from foible.cli.console import printable
from foible.play.turn import Feeling, Passage

_WIDEST = 100
_FEELINGS_SHOWN = 4


class Narrator:
    def __init__(self) -> None:
        self._console = Console(highlight=False, markup=False, emoji=False)
        self._console.width = min(self._console.width, _WIDEST)
        self._speaker = ""
        self._column = 0
        self._word = self._quote = ""
        self._feelings: dict[str, Feeling] = {}

    def heading(self, text: str) -> None:
        self._console.print(Text(f"\n{printable(text)}\n", "bold"))

    def aside(self, text: str) -> None:
        self._console.print(Text(printable(text), "dim"))

    def hear(self, news: Passage | Feeling) -> None:
        if isinstance(news, Feeling):
            self._feelings[news.character] = news
            return
        if news.speaker != self._speaker:
            self._end_speech()
        if not news.speaker:
            self._console.print(Text(printable(news.text)), soft_wrap=not self._console.is_terminal)
            return
        if not self._speaker:
            self._speaker, self._word, self._quote = news.speaker, news.quote, news.quote
            self._write(f"{printable(news.name)}:", "bold cyan")
        *words, self._word = re.split(r"\s", self._word + printable(news.text))
        for word in filter(None, words):
            self._write_word(word)

    def end_turn(self) -> None:
        self._end_speech()
        strongest = sorted(self._feelings.values(), key=lambda felt: -felt.reading.emotion_intensity)
        for felt in strongest[:_FEELINGS_SHOWN]:
            self.aside(f"  {felt.name}: {felt.mood} ({felt.mind.emotion} {felt.mind.emotion_intensity:.0f})")
        self._feelings = {}

    def _end_speech(self) -> None:
        if self._speaker:
            self._write_word(self._word + self._quote)
            self._console.print()
            self._speaker, self._column = "", 0

    def _write_word(self, word: str) -> None:
        if self._console.is_terminal and self._column + 1 + cell_len(word) > self._console.width:
            self._console.print()
            self._column = 0
            self._write(" ")
        self._write(f" {word}")

    def _write(self, text: str, style: str = "") -> None:
        self._console.print(Text(text, style), end="", soft_wrap=True)
        self._column += cell_len(text)
