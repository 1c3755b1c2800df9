"""The child process that runs llama.cpp's server, until its standard input closes.

It reads its orders as one line of JSON, and answers with one line: its address.
"""

import json
import os
import sys

import xllamacpp  # type: ignore[import-untyped]


def main() -> None:
    orders = json.loads(sys.stdin.readline())
    to_parent = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # Whatever llama.cpp prints belongs in the log.
    parameters = xllamacpp.CommonParams()
    parameters.model.path = orders["path"]
    parameters.cpuparams.n_threads = parameters.cpuparams_batch.n_threads = orders["threads"]
    # Weights are repacked for the CPU, so a mapped file would hold them in memory twice.
    parameters.load_mode = xllamacpp.llama_load_mode.LLAMA_LOAD_MODE_NONE
    for name, value in orders["options"].items():
        setattr(parameters, name, value)
    server = xllamacpp.Server(parameters)
    print(server.listening_address, file=to_parent, flush=True)
    sys.stdin.read()
    os._exit(0)


if __name__ == "__main__":
    main()
