"""Writes the word lists by which the appraiser tells English from other languages in the Latin alphabet."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from huggingface_hub import hf_hub_download

_FOREIGN_WORDS = 40_000


def write_word_lists(english_texts: Iterable[str], folder: Path) -> None:
    """Commonest first. Only words seen in lower case count, which leaves names out."""
    counts = Counter(word for text in english_texts for word in re.findall(r"\b[a-z]+(?:'[a-z]+)?\b", text))
    english = [word for word, count in counts.most_common() if count >= (1 if len(word) > 4 else 4)]
    english += _whole_words(_vocabulary("FacebookAI/roberta-base"), "Ġ([a-z]{4,})")
    english += _whole_words(_vocabulary("sentence-transformers/all-MiniLM-L6-v2"), "([a-z]{6,})")
    known = dict.fromkeys(english)
    pieces = (piece for piece, _ in _vocabulary("FacebookAI/xlm-roberta-base"))
    foreign = [word for word in _whole_words(pieces, "▁([a-z]{3,})") if word not in known]
    for name, words in (("english", known), ("foreign", foreign[:_FOREIGN_WORDS])):
        (folder / f"{name}.txt").write_text("\n".join(words) + "\n", encoding="utf-8")


def _vocabulary(model: str) -> list:
    tokenizer = json.loads(Path(hf_hub_download(model, "tokenizer.json")).read_bytes())
    return list(tokenizer["model"]["vocab"])


def _whole_words(pieces: Iterable[str], pattern: str) -> list[str]:
    return [found[1] for piece in pieces if (found := re.fullmatch(pattern, piece))]
