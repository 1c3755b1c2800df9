"""The shipped encoder, run on one core."""

import os
from functools import cache

import numpy as np
from tokenizers import Tokenizer

from foible.appraisal.local_language import WEIGHTS


class Encoder:
    def __init__(self) -> None:
        # Unless this is set before it loads, the runtime sends usage reports to its maker.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime  # type: ignore[import-untyped]

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            WEIGHTS / "encoder.onnx", options, providers=["CPUExecutionProvider"]
        )
        self._tokenizer = Tokenizer.from_file(WEIGHTS / "tokenizer.json").compile()

    def scores(self, text: str) -> list[float]:
        """One text at a time: in a batch, 8-bit rounding would let its neighbours change its scores."""
        tokens = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        scores: list[float] = self._session.run(None, {"tokens": tokens})[0][0].tolist()
        return scores


@cache
def shipped_encoder() -> Encoder:
    return Encoder()
