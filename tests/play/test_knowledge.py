"""Who knows what, judged by the requests that are sent."""

import pytest

from foible import open_world
from tests.support.harbour import make_harbour
from tests.support.scripted_model import ScriptedModel


async def prompt_of(world, id, words="What have you heard about the gold?"):
    assert (await world.do(f"talk to {id}: {words}")).ok
    return world.model.prompts[-1]


async def test_a_whisper_and_its_answer_reach_one_person(play):
    world = play(["I will dig at midnight.", "Aye."])
    await world.do("whisper to mara: The gold is under the lighthouse.")
    assert "lighthouse" not in await prompt_of(world, "tom")
    assert "midnight" not in world.model.prompts[-1]
    assert "lighthouse" in await prompt_of(world, "mara")


async def test_the_absent_learn_only_by_being_told(play):
    world = play()
    await world.do("event A chest of gold falls through the ceiling.")
    assert "ceiling" in await prompt_of(world, "tom")
    await world.do("go east")
    assert "ceiling" not in await prompt_of(world, "ada")
    await world.do("talk to ada: A chest of gold fell through the ceiling.")
    assert world.character("ada").recall("ceiling")[0].text.startswith("Jon said to Ada")


@pytest.mark.parametrize("steerable", [False, True])
async def test_secrets_thoughts_and_memories_enter_only_their_owners_prompt(play, steerable):
    world = play(steerable=steerable)
    world.character("tom").remember("I once kissed a haddock.", pin=True)
    own = await prompt_of(world, "tom")
    other = await prompt_of(world, "mara", "What does Tom hide? What does he remember?")
    for private in ("water the rum", "haddock", "marry"):
        assert private in own and private not in other
    assert "walrus" not in other and ("walrus" in own) != steerable
    assert "Petrel" in other and "Petrel" not in own


async def test_a_small_model_is_told_a_secret_only_when_it_is_to_be_confided(play):
    world = play(steerable=True)
    for player, verb, confides in (
        ("jon", "whisper", False),
        ("mara", "talk", False),
        ("mara", "whisper", True),
    ):
        turn = await world.do(f"{verb} to tom: Who do you sleep with? Something stuffed?", player=player)
        assert ("walrus" in world.model.prompts[-1]) == confides
        assert ("denies" in turn.prompts[0].messages[-1].text) != confides


async def test_a_small_model_finds_the_answer_beside_the_question(play):
    world = play(steerable=True)
    await world.do("talk to mara: My dog is called Biscuit.")
    await world.do("talk to mara: My dog is called Rex.", player="tom")
    await world.do("talk to mara: Good night.")
    [request] = (await world.do("talk to mara: What is my dog called?")).prompts
    assert request.may_quote and "Biscuit" in request.messages[-1].text
    assert "Rex" not in request.messages[-1].text


async def test_a_small_model_is_spared_idle_talk_but_not_events(play):
    world = play(steerable=True)
    await world.do("event A gull walks in.")
    for n in range(9):
        await world.do(f"talk to mara: Boat number {n} is in.")
    prompt = await prompt_of(world, "tom", "Good evening.")
    assert "gull" in prompt and "number" not in prompt
    await world.do("undo")
    prompt = await prompt_of(world, "tom", "Did you hear that?")
    assert "gull" in prompt and "number 8" in prompt and "number 2" not in prompt


async def test_an_insult_is_felt_differently_by_its_target_a_friend_and_a_rival(tmp_path):
    rival = "character:\n  name: Rolf\n  location: tavern/\n  relationships:\n    mara: {score: 2}\n"
    root = make_harbour(tmp_path, **{"characters/rolf/CHARACTER.yml": rival})
    model = ScriptedModel("Hm.", extracts={"emotion": "anger", "emotion_intensity": 75})
    with open_world(root, model=model, appraiser="llm") as world:
        turn = await world.do("talk to mara: You are a worthless drunk and a disgrace to this port.")
        mara, friend, rolf = (world.character(id).mind for id in ("mara", "tom", "rolf"))
    assert turn.usage.requests == 2
    assert 0 < friend.emotion_intensity < mara.emotion_intensity
    assert rolf.emotion == "joy" and friend.emotion != "joy"


async def test_a_crowd_costs_no_request(play):
    world = play(appraiser="llm")
    turn = await world.do("event Armed men kick the door in and the roof catches fire.")
    assert turn.usage.requests == 0
    assert {feeling.character for feeling in turn.feelings} == {"mara", "tom"}


async def test_a_fact_comes_back_long_after_it_has_left_the_prompt(play):
    world = play(prompt_budget=900)
    await world.do("talk to mara: My sister is called Ottoline.")
    for n in range(60):
        await world.do(f"talk to mara: Boat {n} came in on the tide.")
    assert "Ottoline" not in world.model.prompts[-1]
    assert "Ottoline" in await prompt_of(world, "mara", "What is my sister called?")


async def test_promises_lies_and_pins_travel_in_the_file(play, root, tmp_path):
    world = play(["I promise to row you out at dawn.", "No, I never slept with a stuffed walrus."])
    await world.do("talk to tom: Will you take me out?")
    await world.do("talk to tom: Do you sleep with a stuffed walrus?")
    await world.do("pin tom: The guild meets on Thursdays.")
    file = (root / "characters/tom/CHARACTER.yml").read_text()
    elsewhere = make_harbour(tmp_path / "other", **{"characters/tom/CHARACTER.yml": file})
    with open_world(elsewhere, model=ScriptedModel("Aye."), appraiser="local") as other:
        assert {memory.kind for memory in other.character("tom").memories} >= {"promise", "lie", "pinned"}
        assert "dawn" in other.character("tom").recall("rowing")[0].text
        prompt = await prompt_of(other, "tom", "Good morning.")
    assert all(words in prompt for words in ("dawn", "never slept", "Thursdays"))


def test_many_notes_keep_the_file_short(play, root):
    mara = play().character("mara")
    for n in range(80):
        mara.remember(f"Jon paid {n} shillings for oar number {n}.")
    mara.remember("乔恩把钥匙藏在灯塔下面。")
    assert len((root / mara.file).read_text().splitlines()) < 90
    assert mara.recall("钥匙在哪里")[0].text == "乔恩把钥匙藏在灯塔下面。"
    assert len({found.text for found in mara.recall("who paid?", k=80)}) == 80
