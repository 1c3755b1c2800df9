"""Trains the local appraiser: `python -m training DATA WORK`. See docs/appraiser.md."""

import argparse
import random
from pathlib import Path

import torch

from foible.appraisal.local_language import WEIGHTS
from training.steps import Run


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data sets")
    parser.add_argument("work", type=Path, help="a folder for checkpoints; finished steps are not run again")
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="where the weights go")
    parser.add_argument("--without-envent", action="store_true", help="leave crowd-enVENT out")
    parser.add_argument("--one-step", action="store_true", help="stop after the next unfinished step")
    arguments = parser.parse_args()

    # Checkpoints that have seen crowd-enVENT must never find their way into a run without it.
    work = arguments.work / ("without-envent" if arguments.without_envent else "with-envent")
    work.mkdir(parents=True, exist_ok=True)
    run = Run(arguments.data, work, with_envent=not arguments.without_envent)
    for name, step in run.steps():
        if (work / name).exists():
            continue
        print(name, flush=True)
        random.seed(name)
        torch.manual_seed(0)
        unfinished = work / "unfinished"
        torch.save(step(), unfinished)
        unfinished.replace(work / name)
        if arguments.one_step:
            return
    run.export(arguments.out)


if __name__ == "__main__":
    main()
