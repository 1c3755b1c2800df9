"""Times Evennia's own commands. benchmarks/files.py runs it with a Python that has Evennia installed.

Prints JSON: milliseconds of CPU for each command, by the number of objects in the room.
"""

import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

ROUND = {"look": "look", "take": "get lamp", "drop": "drop lamp", "leave": "east", "go": "west"}


def main(scratch: Path) -> None:
    launcher = str(Path(sys.executable).with_name("evennia"))
    subprocess.run([launcher, "--init", "game"], cwd=scratch, check=True, capture_output=True)
    os.chdir(scratch / "game")
    sys.path[0] = str(Path.cwd())
    os.environ["DJANGO_SETTINGS_MODULE"] = "server.conf.settings"
    import django
    from django.core.management import call_command

    django.setup()
    call_command("migrate", verbosity=0)
    import evennia

    evennia._init()

    def make(kind: str, name: str, **where: object):
        return evennia.create_object(f"typeclasses.{kind.lower()}s.{kind}", name, nohome=True, **where)

    hall, annex = make("Room", "Hall"), make("Room", "Annex")
    make("Exit", "east", location=hall, destination=annex)
    make("Exit", "west", location=annex, destination=hall)
    player, lamp = make("Character", "Ann", location=hall), make("Object", "lamp", location=hall)
    player.msg = lambda *_, **__: None
    results, made = {}, 1
    for objects, rounds in ((10, 100), (1010, 15)):
        for number in range(made, objects):
            make("Object", f"crate {number}", location=hall)
        made = objects
        times = {name: [] for name in ROUND}
        for _ in range(rounds):
            for name, line in ROUND.items():
                start = time.process_time()
                player.execute_cmd(line)
                times[name].append((time.process_time() - start) * 1000)
                if (lamp.location == player, player.location == annex) != (name == "take", name == "leave"):
                    raise RuntimeError(f"Evennia did not play `{line}`")
        results[objects] = {name: statistics.median(each) for name, each in times.items()}
    print(json.dumps(results))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
