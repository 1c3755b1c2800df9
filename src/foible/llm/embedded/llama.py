"""llama.cpp in a child process, where its logs, signals and crashes cannot reach the player."""

import atexit
import json
import math
import os
import secrets
import subprocess
import sys
import tempfile
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from typing import Any

import httpx2

from foible.errors import InputError, ModelError
from foible.llm.chat import EventLines, as_json
from foible.llm.embedded.slots import CACHE_TOKENS, CONTEXT_TOKENS, SLOTS, SMALLEST_MOVED_RUN
from foible.llm.faults import explanation, one_line

_MOST_THREADS = 8
_LONGEST_SILENCE = 600
_OPTIONS = {
    "hostnames": ["127.0.0.1"],
    "port": 0,
    "ui": False,
    "endpoint_slots": False,
    "offline": True,
    "verbosity": 1,
    "warmup": False,
    "n_threads_http": 4,
    # All slots draw on one cache, so that many short talks fit where two long ones would.
    "n_parallel": SLOTS,
    "n_ctx": CACHE_TOKENS,
    "kv_unified": True,
    "kv_unified_per_slot": CONTEXT_TOKENS,
    "cache_idle_slots": False,
    "cache_ram_mib": 0,
    "n_cache_reuse": SMALLEST_MOVED_RUN,
    # A cancellation is noticed between batches.
    "n_batch": 32,
    "n_ubatch": 32,
}
# A thread that spins while it waits for its fellow makes a busy machine many times slower.
_SHORT_SPINS = {"GOMP_SPINCOUNT": "3000", "KMP_BLOCKTIME": "1"}


class Llama:
    def __init__(self, gguf: Path) -> None:
        with gguf.open("rb") as file:
            if file.read(4) != b"GGUF":
                raise InputError(f"{gguf} is not a GGUF file")
        key = secrets.token_urlsafe()
        orders = {"path": str(gguf), "threads": _threads(), "options": _OPTIONS | {"api_keys": [key]}}
        with tempfile.TemporaryFile() as log:
            self._process = subprocess.Popen(
                [sys.executable, "-P", Path(__file__).with_name("worker.py")],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                env=_SHORT_SPINS | dict(os.environ),
                # Ctrl-C abandons a reply, not the model.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
            atexit.register(self.stop)
            assert self._process.stdin and self._process.stdout
            self._process.stdin.write(json.dumps(orders).encode() + b"\n")
            self._process.stdin.flush()
            with self._process.stdout as answer:
                self.address = answer.readline().decode().strip()
            if not self.address:
                self.stop()
                log.seek(0)
                raise ModelError(one_line(f"{gguf} could not be loaded: {_cause_in(log.read())}", key))
        self._client = httpx2.Client(
            base_url=self.address,
            # The server hangs up after a stream, so a kept connection would fail the next request.
            headers={"Authorization": f"Bearer {key}", "Connection": "close"},
            timeout=_LONGEST_SILENCE,
            trust_env=False,
        )

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        if self._process.stdin:
            self._process.stdin.close()

    def ask(self, path: str, body: dict[str, Any]) -> Any:
        (answer,) = self.stream(path, body)
        return answer

    def stream(self, path: str, body: dict[str, Any]) -> Generator[Any, None, None]:
        """Closing the generator hangs up, which stops the generation."""
        try:
            with self._client.stream("POST", path, content=as_json(body)) as response:
                lines = EventLines()
                if "event-stream" not in response.headers.get("content-type", ""):
                    yield _checked(json.loads(response.read()))
                    return
                for received in response.iter_bytes():
                    yield from map(_checked, lines.feed(received))
        except httpx2.HTTPError as error:
            self.stop()
            raise ModelError("the embedded model stopped, perhaps for lack of memory; try again") from error


def _checked(answer: dict[str, Any]) -> dict[str, Any]:
    if "error" in answer:
        raise ModelError(one_line(f"the embedded model refused the request: {explanation(answer)}", None))
    return answer


def _cause_in(log: bytes) -> str:
    lines = log.decode(errors="replace").strip().splitlines() or ["it stopped, perhaps for lack of memory"]
    return next((line.partition("error")[2].lstrip(": ") for line in lines if "error" in line), lines[-1])


def _threads() -> int:
    """No more than this process may really use, which in a container is less than the machine has."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else (os.cpu_count() or 2) // 2
    with suppress(OSError, ValueError):
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text().split()
        cores = min(cores, math.ceil(int(quota) / int(period)))
    return max(1, min(cores, _MOST_THREADS))
