"""Puts the world's values into the shapes of the REST API."""

from foible.history.records import Entry
from foible.mind.mood import mood_of
from foible.mind.rules import MindRules
from foible.play.rewinding import passages
from foible.play.turn import Turn, change_as_json
from foible.play.world import World
from foible.server import shapes
from foible.world.completion import possible_commands
from foible.world.minds import mind_now
from foible.world.presence import room_of
from foible.world.scene import Scene
from foible.world.values import Character
from foible.world.view import WorldView


def turn(played: Turn) -> shapes.Turn:
    return shapes.Turn(
        command=played.command,
        ok=played.ok,
        text=played.text,
        id=played.id,
        passages=played.passages,
        changes=map(change_as_json, played.changes),
        feelings=[feeling.as_json() for feeling in played.feelings],
        usage=played.usage,
        prompts=[shapes.Prompt.model_validate(sent, from_attributes=True) for sent in played.prompts],
    )


def past_turn(entry: Entry) -> shapes.PastTurn:
    return shapes.PastTurn(
        id=entry.id,
        parent=entry.parent,
        player=entry.player,
        command=entry.command,
        clock=entry.at,
        passages=passages(entry),
        changes=entry.details["changes"],
        outside=bool(entry.details.get("outside")),
    )


def summary(view: WorldView, one: Character, rules: MindRules) -> shapes.Summary:
    mind = mind_now(one, view.now, rules)
    return shapes.Summary(
        id=one.id,
        name=one.name,
        role=one.activated_role or next(iter(one.roles), ""),
        location=room_of(view, one) or None,
        mood=mood_of(mind, rules),
        emotion=mind.emotion.value,
        emotion_intensity=round(mind.emotion_intensity, 1),
    )


def state(world: World, player_name: str | None) -> shapes.State:
    view, player = world.as_player(player_name)
    inventory = [shapes.Item(name=item.name, type=item.kind) for item in player.inventory]
    return shapes.State(
        title=view.title,
        intro=view.intro,
        clock=view.now,
        head=world.runner.journal.head,
        branch=world.runner.journal.branch,
        player=shapes.Player(id=player.id, name=player.name, gold=player.gold, inventory=inventory),
        room=_room(Scene(view, player, rules=world.settings.mind_rules)),
        commands=possible_commands(view, player.id),
    )


def _room(scene: Scene) -> shapes.Room | None:
    if scene.room is None:
        return None
    ways = [(way, scene.view.room(way.to or "")) for way in scene.room.exits if not way.hidden]
    return shapes.Room(
        path=scene.path,
        name=scene.room.name,
        description=scene.room.description,
        characters=[summary(scene.view, one, scene.rules) for one in scene.others],
        things=[
            shapes.Thing.model_validate(thing, from_attributes=True)
            for thing in scene.things
            if not thing.hidden
        ],
        exits=[
            shapes.Exit(name=way.name, to=way.to, room=beyond and beyond.name, locked=way.locked)
            for way, beyond in ways
        ],
    )
