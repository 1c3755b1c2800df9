"""A connection belongs to one event loop, and each sync call runs a new loop."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import AbstractAsyncContextManager
from typing import Generic, TypeVar

Resource = TypeVar("Resource")


class PerLoop(Generic[Resource]):
    """One resource for each running loop, closed as that loop ends."""

    def __init__(self, open_resource: Callable[[], AbstractAsyncContextManager[Resource]]) -> None:
        self._open = open_resource
        self._held: dict[asyncio.AbstractEventLoop, tuple[Resource, AsyncGenerator[Resource, None]]] = {}

    async def get(self) -> Resource:
        loop = asyncio.get_running_loop()
        if loop not in self._held:
            holder = self._hold(loop)
            opened = await anext(holder), holder
            # Of two tasks that open at once, the first keeps its resource.
            self._held.setdefault(loop, opened)
        return self._held[loop][0]

    async def _hold(self, loop: asyncio.AbstractEventLoop) -> AsyncGenerator[Resource, None]:
        # asyncio closes the unfinished generators of a loop before it closes the loop.
        async with self._open() as resource:
            try:
                yield resource
            finally:
                if loop in self._held and self._held[loop][0] is resource:
                    del self._held[loop]
