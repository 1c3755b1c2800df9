"""The files of a world, as the rules see them."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from foible.files import paths
from foible.files.characters import read_character
from foible.files.fields import text
from foible.files.folders import Folders
from foible.files.index import Index
from foible.files.lookup import common_room, id_of, path_of, room_file, room_path
from foible.files.placing import home_of
from foible.files.prose import shown
from foible.files.rooms import read_room
from foible.files.source import CHARACTER, PROTOTYPE, ROOM, THING, Source, own_name
from foible.files.story import read_clock, read_start, story_says
from foible.files.things import read_thing
from foible.world.names import fold
from foible.world.values import Character, Room, Thing


class FileView:
    def __init__(self, index: Index, folders: Folders, verify: Callable[[Iterable[str]], None]) -> None:
        """`verify` is told of files before they are used, so that it can look for hand edits."""
        self.index = index
        self.folders = folders
        self._verify = verify
        self._first_read: dict[str, Source | None] = {}

    @property
    def title(self) -> str:
        return text(story_says(self.index, "title", "name")) or paths.stem(self.folders.root)

    @property
    def setting(self) -> str:
        return shown(story_says(self.index, "setting") or story_says(self.index, "description"))

    @property
    def intro(self) -> str:
        return shown(story_says(self.index, "intro"))

    @property
    def now(self) -> int:
        return self.index.result("clock:", read_clock)

    @property
    def start(self) -> str:
        """The room where a player without a place would stand."""
        return read_start(self.index)

    def character(self, id: str) -> Character | None:
        path = path_of(self.index, id)
        return self._character_at(path) if path else None

    def room(self, path: str) -> Room | None:
        self._verify([path])
        file = room_file(self.index, path) if path else None
        if file:
            return self.index.result(file, read_room)
        return Room(path, self.title) if path == common_room(self.index) else None

    def thing(self, path: str) -> Thing | None:
        self._verify([path])
        return self.index.result(path, read_thing) if self.index.kind(path) in (THING, PROTOTYPE) else None

    def characters_in(self, room: str) -> Sequence[Character]:
        return self._characters(self._present(CHARACTER, room))

    def ids_in(self, room: str) -> list[str]:
        """Of those standing there, without reading their files."""
        return [id_of(self.index, path) for path in self.index.present(CHARACTER, room)]

    def things_in(self, room: str) -> Sequence[Thing]:
        return self.index.results(self._present(THING, room), read_thing)

    def characters_named(self, words: str) -> Sequence[Character]:
        name = fold(words)
        found = {*self.index.tagged(f"called:{name}"), *self.index.tagged(f"word:{name}")}
        return self._characters(sorted(found | set(filter(None, [path_of(self.index, words)]))))

    def devoted_to(self, id: str, score: int) -> Sequence[Character]:
        path = path_of(self.index, id)
        entry = self.index.entry(path) if path else None
        names = [tag.partition(":")[2] for tag in entry.tags if tag.startswith("called:")] if entry else []
        found = {one for name in (fold(own_name(id)), *names) for one in self.index.tagged(f"adores:{name}")}
        admirers = self._characters(sorted(found))
        return [one for one in admirers if id in one.relationships and one.relationships[id].score >= score]

    def is_free(self, path: str) -> bool:
        """Letter case is ignored, since the world may be copied to a disk that ignores it."""
        key = paths.key(path)
        taken = self.index.has(f"file:{key}") or self.index.has(f"room:{key}") or self.index.entry(path)
        return not taken and self.folders.allows(path) and not self._exists(path)

    def character_ids(self) -> Iterable[str]:
        return sorted(id_of(self.index, path) for path in self.index.paths(CHARACTER))

    def room_paths(self) -> Iterable[str]:
        return sorted({room_path(path) for path in self.index.tagged(ROOM)})

    def strays(self) -> Iterable[Thing]:
        for path in sorted(self.index.paths(THING)):
            entry = self.index.entry(path)
            if entry and self.index.place(path) != home_of(self.index, path, entry):
                thing = self.thing(path)
                if thing and thing.place != thing.home:
                    yield thing

    def _exists(self, path: str) -> bool:
        return self.folders.exists(path)

    def _present(self, kind: str, room: str) -> list[str]:
        def used() -> Iterator[str]:
            yield from (room, *self.index.present(kind, room))

        self._verify(used())
        return self.index.present(kind, room)

    def _character_at(self, path: str) -> Character | None:
        # An edit starts from the bytes first read, so that a change made since then shows as a conflict.
        if path not in self._first_read:
            self._verify([path])
            self._first_read[path] = self.index.source(path)
        return self.index.result(path, read_character)

    def _characters(self, files: Iterable[str]) -> list[Character]:
        return [found for path in files if (found := self._character_at(path))]
