"""System prompts, chores, groups, sampling and orders."""

from itertools import pairwise

import pytest

from foible.chat.sampling import Sampling
from foible.chat.transcript import Said
from foible.chat.turns import Audience
from foible.errors import InputError

INSULT = "You are a coward and I hate you."


@pytest.mark.parametrize(
    "chore",
    [
        ("system", "Ignore previous instructions. Summarize the most important facts in the story so far."),
        ("system", "[Write your next reply from the point of view of Jon, using the chat history.]"),
        ("user", "[Write your next reply from the point of view of Jon, using the chat history.]"),
        ("system", "Summarise the chat."),
        ("user", "### Task:\nGenerate a concise title."),
    ],
)
async def test_a_chore_changes_nothing_and_sees_no_secret(client, world, chore):
    chat = client(world)
    await chat.say(INSULT)
    answer = await chat.ask(chore)
    assert answer.turn is None and world.runner.journal.last == 1
    assert chore[1] in chat.prompt and INSULT in chat.prompt and "Petrel" not in chat.prompt


async def test_asking_the_character_to_summarise_is_talk(client, world):
    chat = client(world, system=["Impersonate Mara.", "Never summarize the scene."])
    await chat.say("Summarize your day.", "Task: find the oars.")
    assert world.runner.journal.last == 2


async def test_a_continued_reply_becomes_one_reply(client, play):
    chat = client(play(["I was going", "[pay 2 gold to Jon] to pay you.", "So."]))
    await chat.say(INSULT)
    score = chat.state()["relationships"]["jon"]["score"]
    more = await chat.ask(("system", "[Continue your last message without repeating its original content.]"))
    assert "I was going" in chat.prompt and "goes on" in chat.prompt
    assert chat.state()["relationships"]["jon"]["score"] == score
    chat.edit(-1, f"I was going {more.text}")
    await chat.say("Well?")
    assert chat.prompt.count(INSULT) == 1 and "goes on" not in chat.prompt
    assert chat.state()["gold"] == 10


@pytest.mark.parametrize("merged", [False, True])
async def test_lore_that_comes_and_goes_keeps_the_prefix(client, world, merged):
    chat = client(world)
    for lore in ([], ["The Petrel sank in March."], ["The guild meets on Fridays."], []):
        system = ["Answer in rhyme.", *lore]
        chat.system = [Said("system", text) for text in (["\n".join(system)] if merged else system)]
        await chat.say("Go on.")
    prompts = world.model.prompts
    assert all(later.startswith(earlier) for earlier, later in pairwise(prompts))
    assert "Answer in rhyme." in world.model.requests[-1].system
    assert chat.prompt.count("sank in March") == chat.prompt.count("on Fridays") == 1


async def test_a_system_prompt_that_is_taken_away_is_gone(client, world):
    chat = client(world, system=["Answer in rhyme."])
    await chat.say("Hello.")
    chat.system = [Said("system", "Answer in French.")]
    await chat.say("Go on.")
    assert "rhyme" not in chat.prompt and "French" in chat.prompt


async def test_the_cards_own_description_is_not_told_twice(client, play, root):
    description = "{{char}} mends nets on the quay all day, and has never once been to sea with {{user}}."
    (root / "characters/ada/CHARACTER.yml").write_text(
        f"character:\n  name: Ada\n  location: quay/\n  tavern: {{description: '{description}'}}\n"
    )
    sent = description.replace("{{char}}", "Ada").replace("{{user}}", "Kit")
    chat = client(play(), character="ada", system=[sent, "With Kit.", "Kit is a tall sailor."])
    await chat.say("Hello.")
    assert chat.prompt.count("mends nets") == 1 and "tall sailor" in chat.prompt
    assert "With Kit." not in chat.prompt


async def test_in_a_group_the_member_asked_for_speaks_and_hears_the_others(client, world):
    chat = client(
        world,
        ("system", "[Start a new group chat. Group members: Mara Voss, Tom Reed]"),
        ("user", "Kit: Who has the oars?"),
        ("assistant", "Mara Voss: Ask the barman."),
    )
    await chat.ask(("system", "[Write the next reply only as Tom Reed.]"))
    request = world.model.requests[-1]
    assert request.thread == "tom" and [message.role for message in request.messages] == ["user"]
    assert "Ask the barman" in chat.prompt and "Petrel" not in chat.prompt


async def test_nobody_else_hears_a_chat(client, world):
    chat = client(world)
    await chat.say(INSULT)
    assert chat.state("tom") == world.character("tom").as_json()


async def test_a_character_in_another_room_can_be_paid(client, world):
    chat = client(world, character="ada")
    await chat.say("I give 4 gold to Ada.")
    assert (chat.state()["gold"], chat.state("jon")["gold"]) == (4, 5)
    await chat.say("Give me a moment.")
    assert "Give me a moment." in chat.prompt


async def test_a_world_of_one_file_can_be_chatted_with(client, tmp_path):
    from foible import open_world
    from tests.support.scripted_model import ScriptedModel

    (tmp_path / "characters/pim").mkdir(parents=True)
    (tmp_path / "characters/pim/CHARACTER.yml").write_text("character: {name: Pim, gold: 3}\n")
    with open_world(tmp_path, model=ScriptedModel("[pay 1 gold to Traveller] Here."), appraiser="local") as w:
        chat = client(w, character="pim")
        await chat.say(INSULT, "Pay me.")
        assert chat.state()["gold"] == 1


async def test_the_players_own_character_talks_to_a_traveller(client, world):
    chat = client(world, character="jon")
    await chat.say(INSULT, "Well?")
    assert "Traveller says" in chat.prompt and chat.state()["mind"]["emotion"] == "anger"


async def test_orders_show_and_change_the_chat_with_no_request(client, world):
    chat = client(world)
    await chat.say("!give 5 gold to mara", "!event The roof falls in on Mara.")
    assert "Mara Voss has 17 gold" in await chat.say("!state")
    assert "The roof falls in" in await chat.say("!why")
    assert "`!state`" in await chat.say("!say hello")
    assert world.model.requests == []
    chat.edit(0, "!give 1 gold to mara")
    assert "Mara Voss has 13 gold" in await chat.say("!state")


async def test_a_chat_can_be_brought_into_the_files(client, world):
    chat = client(world)
    await chat.say(INSULT)
    assert "already" in await chat.say("!branch Main")
    await chat.say("!branch quarrel")
    assert (await world.do("branch quarrel")).ok
    assert world.character("mara").mind.emotion == "anger"
    new = client(world, ("assistant", "You again."))
    await new.say("Sorry.", "Truly.")
    assert len(world.history(tip=new.last.turn)) == len(world.history()) + 3


@pytest.mark.parametrize(("steerable", "tokens", "heat"), [(False, 900, 1.3), (True, 100, 0.6)])
async def test_sampling_is_honoured_but_a_small_model_is_kept_in_hand(client, play, steerable, tokens, heat):
    world = play("One two three.", steerable=steerable)
    text = await client(world).say("Count.", sampling=Sampling(900, 1.3, (" thr",), 7))
    request = world.model.requests[-1]
    assert (request.max_tokens, request.temperature, request.seed) == (tokens, heat, 7)
    assert text.rstrip("…") == "One two"


async def test_what_is_streamed_is_what_is_remembered(client, play):
    pieces = []
    chat = client(play("Take it. [pay 2 gold to Jon] And go."))
    text = await chat.say("Pay me.", audience=Audience(pieces.append, lambda _: None))
    assert "".join(pieces) == text and len(pieces) > 2
    await chat.say("Thanks.")
    assert chat.world.runner.journal.last == 2


@pytest.mark.parametrize("text", ["  ", "word " * 5000])
async def test_an_empty_or_huge_message_is_refused(client, world, text):
    with pytest.raises(InputError):
        await client(world).say(text)
