"""A small world for tests that play turns."""

from pathlib import Path

FILES = {
    "ADVENTURE.yml": """\
title: The Harbour
setting: A fishing port in 1890.
player:
  character: characters/jon/
  location: tavern/
""",
    "tavern/ROOM.yml": """\
room:
  name: The Lantern
  description: A low room that smells of tar.
  exits:
    east: {to: ../quay/}
""",
    "tavern/lamp.yml": "object:\n  name: brass lamp\n  portable: true\n",
    "quay/ROOM.yml": """\
room:
  name: The Quay
  description: Wet stones and coiled rope.
  exits:
    west: {to: ../tavern/}
""",
    "characters/jon/CHARACTER.yml": """\
character:
  name: Jon
  location: tavern/  # Where he always is.
  gold: 9
  inventory: []
""",
    "characters/mara/CHARACTER.yml": """\
character:
  name: Mara Voss
  age: 41
  location: tavern/
  roles: [protagonist, harbour pilot]
  activated_role: harbour pilot
  look: Oilskin coat gone white with salt, a grey braid, a rope scar on one palm
  act: Counts under her breath when she is worried, and always sits facing the door
  want: To be trusted by the harbour guild again
  flaw: Expects each small mistake to end in a wreck
  where: At the table closest to the quay
  condition: Tired after a night's work, but healthy
  mood: wary
  metric: {hp: 80, reputation: 30}
  gold: 12
  inventory: [tide table]
  relationships:
    jon: {score: 45, feeling: Pays on time.}
    self: {fears: That the wreck of the Petrel was my fault.}
  mind: {}
""",
    "characters/tom/CHARACTER.yml": """\
character:
  name: Tom Reed
  location: tavern/
  want: To marry Mara
  # I water the rum.
  relationships:
    mara: {score: 80}
    self: {secret: I sleep with a stuffed walrus.}
""",
    "characters/ada/CHARACTER.yml": "character:\n  name: Ada Finch\n  location: quay/\n",
}


def make_harbour(folder, **more):
    root = Path(folder) / "harbour"
    for path, text in (FILES | more).items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text, encoding="utf-8")
    return root


def snapshot(root):
    """Every file and folder of a world, without the journal."""
    return {
        path.relative_to(root).as_posix(): path.read_bytes() if path.is_file() else None
        for path in sorted(Path(root).rglob("*"))
        if not {".foible", ".git"} & set(path.relative_to(root).parts)
    }
