"""Swipes, edits, branches and histories cut short."""

import asyncio
import random

import pytest

from foible.chat import completion
from foible.chat.transcript import Said
from tests.support.harbour import snapshot

INSULT = "You are a coward and I hate you."
SECRET = "The password is marzipan."
SMALL_TALK = ["The tide is out.", "It is Tuesday.", "The boats are in.", "There is a gull on the roof."]


def turns_in(world):
    return world.runner.journal.last


def lived(chat):
    """What the character has heard on the way to the last reply."""
    return [entry.command.partition(": ")[2] for entry in chat.world.history(tip=chat.last.turn)]


async def test_a_chat_moves_the_mind_and_leaves_the_files_alone(client, world, root):
    before, chat = snapshot(root), client(world)
    await chat.say(INSULT)
    assert chat.state()["mind"]["emotion"] == "anger"
    assert "anger" in chat.last.reasoning
    assert snapshot(root) == before
    assert world.history() == []


async def test_a_swipe_does_not_apply_the_event_twice(client, world):
    chat = client(world)
    await chat.say("Good evening.", INSULT)
    state, prompt = chat.state(), chat.prompt
    for _ in range(3):
        await chat.swipe()
        assert (chat.state(), chat.prompt) == (state, prompt)
    await chat.say("Well?")
    assert chat.prompt.count(INSULT) == 1
    assert [n for n in range(1, 6) if f"Reply number {n}." in chat.prompt] == [1, 5]


async def test_an_older_swipe_can_be_chosen(client, world):
    chat = client(world)
    await chat.say(INSULT)
    await chat.swipe()
    chat.edit(-1, "Reply number 1.")
    await chat.say("Well?")
    assert "number 1" in chat.prompt and "number 2" not in chat.prompt
    assert turns_in(world) == 3


async def test_a_swipe_is_not_appraised_again(client, play):
    chat = client(play(appraiser="llm"))
    await chat.say(INSULT)
    assert chat.last.usage.requests == 2
    await chat.swipe()
    assert chat.last.usage.requests == 1


async def test_editing_an_old_line_rewinds_mind_and_memory(client, world):
    chat = client(world)
    await chat.say(f"{INSULT} {SECRET}", *SMALL_TALK)
    angry = chat.state()
    chat.edit(0, "Good evening.")
    await chat.say("What is the password?")
    assert "marzipan" not in chat.prompt and "Reply number 4." in chat.prompt
    assert chat.state()["relationships"]["jon"]["score"] > angry["relationships"]["jon"]["score"]
    assert len(world.model.requests) == 6


async def test_a_branch_rewinds_the_inventory(client, play):
    chat = client(play(["Evening.", "[give tide table to Jon] Take it.", "So."]))
    await chat.say("Good evening.")
    assert await chat.say("Lend me the tide table.") == "*Mara Voss gives the tide table to Jon.*\n\nTake it."
    await chat.say("Thanks.")
    assert chat.state()["inventory"] == []
    del chat.messages[2:]
    await chat.say("Never mind.")
    assert [item["name"] for item in chat.state()["inventory"]] == ["tide table"]
    assert chat.state("jon")["inventory"] == []


@pytest.mark.parametrize(
    ("edited", "gold"), [("*Mara Voss gives 3 gold to Jon.*\n\nChoke on it.", 9), ("Not a penny.", 12)]
)
async def test_an_edited_reply_keeps_the_deeds_that_it_still_tells(client, play, edited, gold):
    chat = client(play(["[pay 3 gold to Jon] There.", "So."]))
    await chat.say("You owe me.")
    chat.edit(-1, edited)
    await chat.say("Well.")
    assert chat.state()["gold"] == gold
    assert edited.splitlines()[-1] in chat.prompt and "There." not in chat.prompt


@pytest.mark.parametrize("rewrite", ["  {}\r\n", "Mara Voss: {}", "“{}”", "<think>Hm.</think>\n{}"])
async def test_a_reply_that_the_client_rewrote_is_still_known(client, world, rewrite):
    chat = client(world)
    chat.edit(-1, rewrite.format(await chat.say(INSULT)))
    await chat.say("Well?")
    assert turns_in(world) == 2


@pytest.mark.parametrize("latest", [2, 3, 4, 5])
async def test_a_history_cut_short_finds_its_place(client, world, latest):
    chat = client(world)
    await chat.say(SECRET, INSULT, *SMALL_TALK, "What is the password?", latest=latest)
    assert "marzipan" in chat.prompt
    assert len(lived(chat)) == turns_in(world) == 7


@pytest.mark.parametrize("at", [-4, -3, -2, -1])
async def test_an_edit_in_a_history_cut_short(client, world, at):
    chat = client(world)
    await chat.say(SECRET, *SMALL_TALK)
    gone = chat.messages[at].text
    chat.edit(at, "Pelicans.")
    await chat.say("Well?", latest=5)
    assert "marzipan" in chat.prompt and "Pelicans." in chat.prompt and gone not in chat.prompt


async def test_the_only_reply_in_sight_may_be_trimmed(client, play):
    chat = client(play(["One.", "Two. And then", "Three."]))
    await chat.say(SECRET, "Go on.")
    chat.edit(-1, "Two.")
    await chat.say("Well?", latest=3)
    assert lived(chat) == [SECRET, "Go on.", "Well?"]


@pytest.mark.parametrize("greeting", [(), (("assistant", "What do you want?"),)])
async def test_two_chats_do_not_mix_even_with_a_model_that_repeats_itself(client, play, greeting):
    world = play("Aye.")
    one, two = client(world, *greeting), client(world, *greeting)
    await one.say("Hello.", SECRET, "Hello again.")
    await two.say("Hello again.", "What is the password?")
    assert "marzipan" not in two.prompt
    await one.say("What is the password?")
    assert "marzipan" in one.prompt


async def test_a_greeting_is_not_taken_for_the_middle_of_another_chat(client, play, root):
    (root / "characters/ada/CHARACTER.yml").write_text(
        "character:\n  name: Ada\n  location: quay/\n  tavern: {first_mes: 'What now, {{user}}?'}\n"
    )
    world = play("What now, Jon?")
    await client(world, character="ada").say(SECRET)
    chat = client(world, ("assistant", "What now, Jon?"), character="ada")
    await chat.say("What is the password?")
    assert "marzipan" not in chat.prompt


async def test_users_are_kept_apart(client, play):
    world = play("Aye.")
    one = client(world, user="one")
    await one.say(SECRET, "Hello.")
    two = client(world, *one.messages[-2:], user="two")
    await two.say("What is the password?")
    assert "marzipan" not in two.prompt


async def test_a_chat_survives_a_restart(client, play):
    chat = client(play())
    await chat.say(SECRET, *SMALL_TALK)
    chat.world = play()
    await chat.say("What is the password?", latest=3)
    assert "marzipan" in chat.prompt


async def test_a_new_chat_starts_from_the_files_and_an_old_one_stays_put(client, world):
    old = client(world, ("assistant", "What do you want?"))
    await old.say("Hello.")
    await world.do("give 5 gold to mara")
    new = client(world, ("assistant", "What do you want?"))
    await new.say("Good evening.")
    await old.say("Well?")
    assert (old.state()["gold"], new.state()["gold"]) == (12, 17)


async def test_a_new_chat_with_an_old_greeting_sees_a_hand_edit(client, world, root):
    greeting = ("assistant", "I promise I will pay you back tomorrow.")
    await client(world, greeting).say("Hello.")
    mara = root / "characters/mara/CHARACTER.yml"
    mara.write_text(mara.read_text().replace("gold: 12", "gold: 70"))
    chat = client(world, greeting)
    await chat.say("Good evening.")
    assert chat.state()["gold"] == 70


async def test_a_turn_in_the_files_during_a_reply_stays_out_of_the_chat(client, play):
    world = play("[pay 1 gold to Jon] Here.", delay=0.05)
    chat = client(world)
    saying = asyncio.create_task(chat.say("Pay me."))
    while not world.model.requests:
        await asyncio.sleep(0)
    await world.do("give 5 gold to mara")
    await saying
    assert (chat.state()["gold"], chat.state("jon")["gold"], world.character("mara").gold) == (11, 10, 17)
    assert len(world.model.requests) == 1


async def test_an_unknown_history_costs_no_request_and_is_played_once(client, play, monkeypatch):
    monkeypatch.setattr(completion, "STEPS_PLAYED_IN_FULL", 3)
    lines = [SECRET, *SMALL_TALK, INSULT]
    chat = client(
        play(appraiser="llm"), *(m for line in lines for m in (("user", line), ("assistant", "Hm.")))
    )
    await chat.say("What is the password?")
    assert len(chat.world.model.requests) == 2
    assert "marzipan" in chat.prompt and chat.state()["relationships"]["jon"]["score"] < 45
    await chat.say("Well?")
    assert turns_in(chat.world) == len(lines) + 2


@pytest.mark.parametrize("seed", range(3))
async def test_whatever_clients_do_each_character_has_lived_its_own_history(client, world, seed):
    chance = random.Random(seed)
    chats = [client(world) for _ in range(3)]
    for step in range(45):
        chat, action = chance.choice(chats), chance.choice(["say", "say", "swipe", "edit", "branch"])
        latest = chance.choice([None, 7, 8])
        if action == "swipe" and chat.messages:
            await chat.swipe(latest=latest)
        else:
            if action == "edit" and chat.messages:
                chat.edit(-chance.randint(1, min(len(chat.messages), 4)), f"Edit {step}.")
            elif action == "branch":
                del chat.messages[2 * chance.randint(0, len(chat.messages) // 2) :]
            await chat.say(f"Line {step}.", latest=latest)
        assert lived(chat) == [text for role, text in map(Said._make, chat.messages) if role == "user"]
