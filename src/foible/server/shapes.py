"""What the REST API takes and gives. The OpenAPI schema is made from these."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from foible.llm.model import Message
from foible.llm.usage import Usage
from foible.play.turn import Passage


class Command(BaseModel, extra="forbid"):
    command: str = Field(examples=["talk to dorota: Is there a room for tonight?"])
    player: str | None = Field(None, description="Who acts, if not the world's player.")


class Change(BaseModel):
    kind: str
    subject: str
    cause: str


class Feeling(BaseModel):
    """How an event moved one mind."""

    character: str
    name: str
    event: str
    at: int
    reading: dict[str, Any]
    steps: list[dict[str, Any]]
    mood: str
    emotion: str
    emotion_intensity: float
    current_need: str


class PastFeeling(Feeling):
    turn: int


class Prompt(BaseModel):
    system: str
    messages: list[Message]
    begun: str


class Turn(BaseModel):
    command: str
    ok: bool = Field(description="False when the world refused the command.")
    text: str
    id: int | None = Field(description="Null when nothing changed.")
    passages: list[Passage]
    changes: list[Change]
    feelings: list[Feeling]
    usage: Usage
    prompts: list[Prompt]


class PastTurn(BaseModel):
    id: int
    parent: int
    player: str
    command: str
    clock: int
    passages: list[Passage]
    changes: list[Change]
    outside: bool = Field(description="A program made it, and no command did.")


class History(BaseModel):
    turns: list[PastTurn] = Field(description="Oldest first.")
    more: bool = Field(description="Whether there are turns before these.")


class Branch(BaseModel):
    name: str
    tip: int
    current: bool


class Item(BaseModel):
    name: str
    type: Literal["object", "ref"]


class Summary(BaseModel):
    id: str
    name: str
    role: str
    location: str | None
    mood: str
    emotion: str
    emotion_intensity: float


class Cast(BaseModel):
    total: int
    characters: list[Summary]


class Bond(BaseModel):
    score: int
    level: str


class Portrait(BaseModel, extra="allow"):
    """A character with its card and its mind, as `foible show --json` prints it."""

    id: str
    name: str
    home: str
    location: str | None
    mood: str
    gold: int
    inventory: list[Item]
    relationships: dict[str, Bond]
    mind: dict[str, Any]


class Explanation(BaseModel):
    text: str


class Player(BaseModel):
    id: str
    name: str
    gold: int
    inventory: list[Item]


class Thing(BaseModel):
    name: str
    path: str
    description: str


class Exit(BaseModel):
    name: str
    to: str | None
    room: str | None = Field(description="The name of the room beyond.")
    locked: bool


class Room(BaseModel):
    path: str
    name: str
    description: str
    characters: list[Summary]
    things: list[Thing]
    exits: list[Exit]


class State(BaseModel):
    title: str
    intro: str
    clock: int = Field(description="Minutes of story time.")
    head: int = Field(description="The turn that the files show.")
    branch: str
    player: Player
    room: Room | None
    commands: list[str] = Field(description="What can be done now. One that ends in `: ` needs words.")


class ModelStatus(BaseModel):
    name: str
    stage: Literal["idle", "downloading", "converting", "loading", "ready", "failed"]
    message: str
    done: int
    total: int


class Cause(BaseModel):
    message: str
    type: str


class Failure(BaseModel):
    error: Cause
