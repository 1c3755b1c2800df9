"""Builds memory/thesaurus.npz: `python -m training.memory.build_thesaurus DATA_FOLDER`.

Each word is embedded alone by all-MiniLM-L6-v2 (Apache-2.0). The vectors are averaged by stem and whitened,
and each stem keeps its nearest others. The data sets give only further words, and how common each word is:
EmpatheticDialogues and GoEmotions (CC BY 4.0), and Event2Mind (MIT). It takes about a minute on one core.
"""

import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from foible.memory.ranking import UNRELATED
from foible.memory.terms import terms

MODEL = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
TEXTS = ("empathetic/situations.csv", "goemotions/train.tsv", "event2mind/train.csv")
OUTPUT = Path(__file__).resolve().parents[2] / "src/foible/memory/thesaurus.npz"
MOST_RELATED = 64
DIMENSIONS = 380
"""The last few of the model's 384 hold no variance, and whitening would blow up their noise."""
BATCH = 256


def download(name: str) -> str:
    return hf_hub_download(MODEL, name, revision=REVISION)


def embed(words: list[str]) -> np.ndarray:
    tokenizer = Tokenizer.from_file(download("tokenizer.json"))
    tokenizer.padding = None
    encoder = tokenizer.compile()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(download("onnx/model.onnx"), options)
    ids = [list(encoder.encode(word).ids) for word in words]
    lengths = np.array([len(word) for word in ids])
    vectors = np.zeros((len(words), 384), np.float32)
    for length in np.unique(lengths):
        rows = np.flatnonzero(lengths == length)
        for batch in np.split(rows, range(BATCH, len(rows), BATCH)):
            tokens = np.array([ids[row] for row in batch])
            inputs = {"input_ids": tokens, "attention_mask": tokens * 0 + 1, "token_type_ids": tokens * 0}
            vectors[batch] = session.run(None, inputs)[0].mean(1)
    return unit(vectors)


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def whiten(vectors: np.ndarray) -> np.ndarray:
    centred = vectors - vectors.mean(0)
    variances, axes = np.linalg.eigh(centred.T @ centred)
    return unit(centred @ axes[:, -DIMENSIONS:] / np.sqrt(variances[-DIMENSIONS:]))


def main(data: Path) -> None:
    counts: Counter[str] = Counter()
    for name in TEXTS:
        counts.update(re.findall("[a-z]+", (data / name).read_text(encoding="utf-8").lower()))
    known = re.findall("^[a-z]{2,}$", Path(download("vocab.txt")).read_text(encoding="utf-8"), re.MULTILINE)
    words = sorted({*known, *(word for word, count in counts.items() if count >= 2 and 2 < len(word) < 20)})
    forms = defaultdict(list)
    for row, word in enumerate(words):
        for term in terms(word):
            forms[term].append(row)

    uses = np.array([counts[word] for word in words])
    weighted = embed(words) * np.sqrt(uses + 1, dtype=np.float32)[:, None]
    vectors = whiten(unit(np.array([weighted[rows].sum(0) for rows in forms.values()])))
    related, likeness = [], []
    for start in range(0, len(vectors), BATCH):
        for row, cosines in enumerate(vectors[start : start + BATCH] @ vectors.T, start):
            cosines[row] = 0
            near = np.flatnonzero(cosines > UNRELATED + 0.005)
            related.append(near[np.argsort(-cosines[near])[:MOST_RELATED]])
            likeness.append(cosines[related[-1]])

    frequency = np.array([uses[rows].sum() for rows in forms.values()])
    np.savez_compressed(
        OUTPUT,
        terms=np.frombuffer(" ".join(forms).encode(), np.uint8),
        specificity=np.round(100 * np.log(1e6 / (frequency + 30)) / np.log(1e6 / 30)).astype(np.uint8),
        starts=np.cumsum([0, *map(len, related)]).astype(np.uint32),
        related=np.concatenate(related).astype(np.uint16),
        likeness=np.round(100 * np.concatenate(likeness)).astype(np.uint8),
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
