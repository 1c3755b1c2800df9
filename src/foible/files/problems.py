"""Something wrong in a world's files."""

from dataclasses import dataclass
from typing import Literal

Severity = Literal["error", "warning", "note"]


@dataclass(frozen=True, slots=True)
class Problem:
    """An error loses a file or a value. A warning is played around. A note changes nothing."""

    file: str
    line: int
    severity: Severity
    message: str
    """The cause, then the remedy."""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.severity}: {self.message}"
