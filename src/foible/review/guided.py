"""The form in which a small local model reviews.

Asked to speak for each member in turn, it invents a fault for each. So it checks the code first, gives a
verdict, and only then names the member whose field that is. It cannot count lines, but it can copy one,
and the grammar adds the number.
"""

import json
import re
from collections.abc import Sequence

from foible.errors import NoValidAnswer
from foible.review.findings import Remark
from foible.review.passages import Batch

MOST_CHECKS = 3
TOKENS_FOR_A_CHECK = 160
_LONGEST_CHECK = 300
_LONGEST_QUOTE = 100
_BUG = re.compile(r"Check: (.+)\nVerdict: bug\nCode: .* \(line (\d+)\)\nReviewer: (.+)")


def examples_cast(ids: Sequence[str]) -> dict[str, str]:
    """Who speaks in the prompt's examples."""
    return {
        "on_security": "security-auditor" if "security-auditor" in ids else ids[0],
        "on_logic": "maintainer" if "maintainer" in ids else ids[-1],
    }


def grammar(batch: Batch, ids: Sequence[str]) -> str:
    quotes = " | ".join(
        _literal(f"`{code[:_LONGEST_QUOTE]}` (line {number})")
        for passage in batch
        for number in passage.numbers
        if re.search(r"\w", code := passage.source.line(number).strip())
    )
    bug = f' | "bug\\nCode: " ({quotes}) "\\nReviewer: " ({" | ".join(map(_literal, ids))})' if quotes else ""
    return (
        f'root ::= check ("\\n" check){{0,{MOST_CHECKS - 1}}}\n'
        f'check ::= "Check: " [^\\n]{{1,{_LONGEST_CHECK}}} "\\nVerdict: " ("sound"{bug})'
    )


def remarks_in(reply: str) -> list[Remark]:
    if "\nVerdict: " not in reply:
        raise NoValidAnswer("the model gave no verdict")
    return [Remark(reviewer, "", int(line), text) for text, line, reviewer in _BUG.findall(reply)]


def _literal(text: str) -> str:
    return json.dumps("".join(each if each.isprintable() else " " for each in text), ensure_ascii=False)
