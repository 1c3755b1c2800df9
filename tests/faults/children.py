"""Runs a function in a fork of this process, which has already imported everything."""

import os
import pickle
import signal
import sys
import traceback
from itertools import count

_LONGEST_LIFE = 60
_FILE_OPERATIONS = {"os.rename", "os.remove", "os.chmod", "os.mkdir", "os.rmdir"}


class Child:
    """`work` is given a function that sends a value to the parent."""

    def __init__(self, work):
        reading, writing = os.pipe()
        self.pid = os.fork()
        if self.pid == 0:
            _run(work, writing)
        os.close(writing)
        self._pipe = os.fdopen(reading, "rb")

    def receive(self):
        value = pickle.load(self._pipe)
        if isinstance(value, _Failure):
            raise AssertionError(value)
        return value

    def kill(self):
        os.kill(self.pid, signal.SIGKILL)

    def finish(self):
        """All else that it sent."""
        values = []
        try:
            while self._pipe.peek(1):
                values.append(self.receive())
        finally:
            self._pipe.close()
            status = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        self.was_killed = status == -signal.SIGKILL
        assert self.was_killed or status == 0, "the child hung or crashed"
        return values


class _Failure(str):
    pass


def _run(work, pipe):
    def send(value):
        os.write(pipe, pickle.dumps(value))

    try:
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.alarm(_LONGEST_LIFE)
        work(send)
    except BaseException:
        send(_Failure(traceback.format_exc()))
    finally:
        os._exit(0)


def in_child(work):
    """For work that changes the process for good. Gives its result."""
    (result,) = Child(lambda send: send(work())).finish()
    return result


def die_at(nth, events=_FILE_OPERATIONS):
    """Kill this process just before its nth change to a file, counted from 0."""
    seen = count()

    def hook(event, _):
        if event in events and next(seen) == nth:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(hook)
