"""A scenario's character, written in place or named by its file. It is read as a world would read it."""

from foible.config.trust import world_around
from foible.evaluation.written import Written
from foible.files.characters import read_character
from foible.files.document import Document
from foible.files.emit import dump
from foible.files.fields import mapping, text
from foible.files.folders import Folders
from foible.files.index import Index
from foible.files.lookup import INHERITS_KEYS
from foible.files.problems import quoted
from foible.files.source import Source
from foible.files.store import WorldFiles
from foible.mind.data import from_data
from foible.world.values import Character

CHARACTER_FILE = "CHARACTER.yml"


def read_member(written: Written) -> Character:
    if isinstance(written.value, dict):
        return _inline(written)
    path = written.file.parent / written.text().replace("\\", "/")
    if "\0" in str(path) or not (file := path / CHARACTER_FILE if path.is_dir() else path).is_file():
        raise written.refusal(f"There is no character at {quoted(written.value)}, from this file's folder.")
    own = Written.read(file)
    source = Source(f"{file.resolve().parent.name}/{CHARACTER_FILE}", own.document, Folders(file.parent, ()))
    inherits = not source.fields.values.keys().isdisjoint(INHERITS_KEYS)
    if inherits and (world := world_around(file.resolve().parent, None)):
        with WorldFiles.open(world, watch=False, untouched=True) as files:
            character = read_character(files.draft().index, file.resolve().relative_to(world).as_posix())
    else:
        character = _alone(source) if source.fields.get("name") else None
    if character is None:
        raise written.refusal(f"{file} holds no character with a `name`.")
    return character


def _inline(written: Written) -> Character:
    fields = mapping(written.value)
    document = Document.parse(dump({"character": written.value}))
    source = Source(f"inline/{CHARACTER_FILE}", document, Folders(written.file.parent, ()))
    if not text(fields.get("name")) or (character := _alone(source)) is None:
        raise written.refusal("This character has no `name`. Add one.")
    complaints: list[str] = []
    from_data(fields.get("mind") or {}, report=complaints.append)
    if complaints:
        raise written.refusal(f"{complaints[0].removesuffix(', and is ignored')}.")
    return character


def _alone(source: Source) -> Character | None:
    index = Index(lambda _: None)
    index.put(source.path, source)
    return read_character(index, source.path)
