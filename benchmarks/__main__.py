"""Prints every figure beside its target and its peer: `python -m benchmarks [AREA...]`."""

import pkgutil
import sys
from importlib import import_module
from pathlib import Path

from benchmarks.figure import Figure


def row(figure: Figure) -> str:
    bounds = (("≤", figure.at_most), ("≥", figure.at_least))
    target = " ".join(f"{sign} {bound:g}" for sign, bound in bounds if bound is not None)
    if not figure.met:
        target += " MISSED"
    peer = figure.peer
    if figure.peer_value:
        peer += f" {figure.peer_value:.4g} (ours is {figure.value / figure.peer_value:.2f}×)"
    return f"| {figure.name} | {figure.value:.4g} {figure.unit} | {target} | {peer} |"


def main(areas: list[str]) -> None:
    everything = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]
    for area in areas or [name for name in everything if name != "__main__"]:
        figures = getattr(import_module(f"benchmarks.{area}"), "figures", None)
        if figures:
            print(f"\n## {area}\n\n| figure | measured | target | peer |\n|---|---|---|---|")
            for figure in figures():
                print(row(figure), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
