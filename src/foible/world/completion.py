"""The commands, for help, and those that make sense right now, for completion."""

from foible.world.carrying import can_take
from foible.world.living import nourishment
from foible.world.names import fold
from foible.world.scene import Scene
from foible.world.travel import open_exits
from foible.world.view import WorldView

HELP = (
    ("look, look at X", "See the room, or someone or something in it."),
    ("examine X", "Look closely, or read."),
    ("go EXIT, go to ROOM", "Walk. An exit's name alone does too. A key that you carry opens its door."),
    ("where is ID", "Find someone."),
    ("talk to ID: WORDS", "Speak to someone. Everyone here hears."),
    ("say WORDS", "Speak to the room. So does any line that is no command."),
    ("whisper to ID: WORDS", "Speak so that only one person hears."),
    ("hello ID, goodbye ID", "Greet someone, or part. A passer-by then leaves for good."),
    ("comfort ID", "It helps more, the closer you are."),
    ("event TEXT", "Narrate something that everyone here witnesses."),
    ("take X, drop X", "Pick up or put down a thing, or a small animal."),
    ("tear off X", "Take a weightless ref from a dispenser."),
    ("annotate X: WORDS", "Write on something that you carry. `mark X: WORDS` sets its condition."),
    ("give X to ID", "Also `give 5 gold to ID`."),
    ("ask ID for X", "They may say no. Friends seldom do."),
    ("inventory", "What you carry, and how you are."),
    ("eat X, feed X to ID", "Also `drink X`, `rest`, `sleep`, `wash` and `play with ID`."),
    ("wait 3 hours", "Feelings fade and needs run down."),
    ("summon ID", "Play a card's SUMMON. Play any other offer by its name."),
    ("summon a courier", "Call over a passer-by of any kind."),
    ("reset", "Send every thing back to its home."),
)

_MOST_OF_A_KIND = 200


def possible_commands(view: WorldView, player: str) -> list[str]:
    """Lines that can be typed here. One that ends in `: ` waits for the player's own words."""
    actor = view.character(player)
    if actor is None:
        return []
    scene = Scene(view, actor)
    others = scene.others[:_MOST_OF_A_KIND]
    things = [thing for thing in scene.things if not thing.hidden][:_MOST_OF_A_KIND]
    commands = ["look", "inventory", "wait 1 hour"]
    for way in open_exits(scene):
        if beyond := view.room(way.to or ""):
            commands += [f"go {way.name}", f"go to {beyond.name}"]
    for one in others:
        commands += [f"talk to {one.id}: ", f"whisper to {one.id}: "]
        commands += [f"{verb} {one.id}" for verb in ("hello", "goodbye", "look at", "examine", "comfort")]
        commands += [f"{fold(card.name)} {one.id}" for card in one.advertisements]
        commands += [f"take {one.id}"] * can_take(one)
        commands += [f"ask {one.id} for {item.name}" for item in one.carried_openly[:_MOST_OF_A_KIND]]
    for thing in things:
        commands += [f"look at {thing.name}", f"examine {thing.name}"]
        if thing.dispenser and thing.dispenser.gives == "ref" and not thing.pointer:
            commands.append(f"tear off {thing.dispenser.name}")
        elif can_take(thing):
            commands.append(f"take {thing.name}")
    for item in actor.inventory[:_MOST_OF_A_KIND]:
        commands += [f"examine {item.name}"] + [f"drop {item.name}"] * (scene.room is not None)
        commands += [f"eat {item.name}"] * bool(nourishment(view, item))
        commands += [f"annotate {item.name}: "] * (item.kind == "ref")
        commands += [f"give {item.name} to {one.id}" for one in others[:10] if one.id != item.character]
    commands += [f"give 1 gold to {one.id}" for one in others if actor.gold > 0]
    return list(dict.fromkeys(commands))
