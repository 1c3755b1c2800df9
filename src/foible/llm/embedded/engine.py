"""The one thread that works a model: it loads it, serves requests in order, and reads ahead when idle.

Being no part of any event loop, it serves them all, and goes on while the terminal waits for a line.
"""

import asyncio
import threading
from collections import deque
from collections.abc import AsyncGenerator, Callable, Generator
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from foible.errors import FoibleError, ModelError
from foible.llm.embedded.progress import Progress
from foible.llm.embedded.source import Source
from foible.llm.model import Request, Status

if TYPE_CHECKING:
    from foible.llm.embedded.runner import Runner

Work = Callable[["Runner"], Generator[str, None, None]]


@dataclass
class _Job:
    work: Work | None
    deliver: Callable[[str | Exception | None], None]
    """Takes each piece, then the error if there is one, then None."""
    cancelled: bool = False


class Engine:
    def __init__(self, source: Source) -> None:
        self.progress = Progress()
        self._source = source
        self._runner: Runner | None = None
        self._jobs: deque[_Job] = deque()
        self._ahead: dict[str, Request] = {}
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None

    async def run(self, work: Work | None, thread: str | None = None) -> AsyncGenerator[str, None]:
        """Yield what `work` yields. With no work, wait until the model is loaded."""
        loop = asyncio.get_running_loop()
        arrivals: asyncio.Queue[str | Exception | None] = asyncio.Queue()

        def deliver(arrival: str | Exception | None) -> None:
            try:
                loop.call_soon_threadsafe(arrivals.put_nowait, arrival)
            except RuntimeError:  # The loop has closed.
                job.cancelled = True

        job = _Job(work, deliver)
        with self._changed:
            if thread is not None:
                self._ahead.pop(thread, None)
            self._jobs.append(job)
            self._wake()
        try:
            while (arrival := await arrivals.get()) is not None:
                if isinstance(arrival, Exception):
                    raise arrival
                yield arrival
        finally:
            job.cancelled = True

    def read_ahead(self, request: Request) -> None:
        """The latest wish is served first. It never starts a download."""
        with self._changed:
            self._ahead.pop(request.thread, None)
            self._ahead[request.thread] = request
            self._wake()

    @property
    def is_reading_ahead(self) -> bool:
        return bool(self._ahead)

    def _wake(self) -> None:
        if self._thread is None:
            self._thread = threading.Thread(target=self._serve, name="embedded model", daemon=True)
            self._thread.start()
        self._changed.notify()

    def _serve(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._jobs or self._ahead)
                task = self._jobs.popleft() if self._jobs else next(reversed(self._ahead.values()))
            if isinstance(task, _Job):
                self._do(task)
            else:
                self._read_a_little(task)

    def _do(self, job: _Job) -> None:
        try:
            runner = None if job.cancelled else self._loaded()
            if runner and job.work and not job.cancelled:
                with closing(job.work(runner)) as pieces:
                    for piece in pieces:
                        if job.cancelled:
                            break
                        job.deliver(piece)
        except Exception as error:
            job.deliver(error)
        job.deliver(None)

    def _read_a_little(self, request: Request) -> None:
        finished = True
        with suppress(Exception):  # The real request will meet the same failure, and report it.
            finished = not self._source.gguf.is_file() or self._loaded().read_ahead(request)
        with self._changed:
            if finished and self._ahead.get(request.thread) is request:
                del self._ahead[request.thread]

    def _loaded(self) -> "Runner":
        if self._runner is None or not self._runner.llama.is_running:
            try:
                self._runner = self._load()
            except (FoibleError, OSError) as error:
                self.progress.update(Status("failed", str(error)))
                if isinstance(error, OSError):
                    raise ModelError(f"{self._source.name} could not be set up: {error}") from error
                raise
            self.progress.update(Status("ready"))
        return self._runner

    def _load(self) -> "Runner":
        from foible.llm.embedded.llama import Llama
        from foible.llm.embedded.runner import Runner

        if not self._source.gguf.is_file():
            from foible.llm.embedded.obtain import obtain

            self.progress.update(Status("downloading", f"Looking for {self._source.name}."))
            obtain(self._source, self.progress)
        self.progress.update(Status("loading", f"Loading {self._source.name}."))
        return Runner(Llama(self._source.gguf))


@cache
def engine_for(source: Source) -> Engine:
    """A process loads each model once, however many worlds use it."""
    return Engine(source)
