import itertools
import json

import pytest

from foible import InputError, open_world
from foible.compose.exchange import import_files
from foible.llm.tokens import estimate_prompt_tokens
from foible.play.screenplay import as_markdown
from foible.play.turn import Passage
from tests.support.harbour import snapshot
from tests.support.tiny_model import TINY_MODEL

BAD_NEWS = "talk to mara: Your brother has drowned. They found his body this morning."


async def test_bad_news_is_still_felt_after_a_restart_and_fades_with_time(play):
    turn = await play("No.").do(BAD_NEWS)
    assert turn.text.endswith('Mara Voss: "No."') and turn.usage.requests >= 1
    world = play()
    shaken = world.character("mara").mind
    assert shaken.emotion == "sadness" and shaken.emotion_intensity > 60
    why = (await world.do("why mara")).text
    assert all(part in why for part in ("Event", "drowned", "Reading: sadness", "Rule"))
    await world.do("wait 30 days")
    assert world.character("mara").mind.emotion_intensity < shaken.emotion_intensity


@pytest.mark.parametrize(("appraiser", "requests"), [("local", 1), ("llm", 2)])
async def test_requests_for_a_spoken_turn(play, appraiser, requests):
    world = play(appraiser=appraiser, extracts={"emotion": "neutral", "emotion_intensity": 0})
    for line in ("talk to mara: Is the tide safe?", "say Is the tide safe?", "Tom, is the tide safe?"):
        assert (await world.do(line)).usage.requests <= requests
    assert (await world.do("talk to tom: And tomorrow?")).usage.requests == requests


async def test_looking_writes_nothing(play, root):
    before, world = snapshot(root), play()
    for command in ("look", "examine mara", "inventory", "why mara", "help", "log", "take unicorn"):
        await world.do(command)
    assert snapshot(root) == before and not (root / ".foible/journal.sqlite").exists()
    assert world.model.requests == []


@pytest.mark.parametrize("steerable", [False, True])
async def test_prompts_grow_at_the_end_and_stay_within_the_budget(play, steerable):
    world = play("That is as may be, and no concern of mine.", steerable=steerable, prompt_budget=1200)
    lines = [BAD_NEWS, "talk to mara: You are a fine pilot.", "talk to mara: The wind is in the west."]
    for line in itertools.islice(itertools.cycle(lines), 90):
        await world.do(line)
    sent = [
        request
        for request, schema in zip(world.model.requests, world.model.schemas, strict=True)
        if not schema
    ]
    grown = [new.messages[: len(old.messages)] == old.messages for old, new in itertools.pairwise(sent)]
    assert 0.75 < sum(grown) / len(grown) < 1
    assert all(
        estimate_prompt_tokens(request) <= 1200 and "harbour guild" in request.system for request in sent
    )


async def test_whoever_is_addressed_answers_and_then_goes_on_answering(play):
    world = play()
    for line, speaker in (
        ("Tom, how is the rum?", "tom"),
        ("And the ale?", "tom"),
        ("say Evening, Mara.", "mara"),
    ):
        assert (await world.do(line)).passages[-1].speaker == speaker


async def test_nobody_speaks_for_another(play):
    heard = []
    turn = await play('Mara: "It is safe."\nJon: Good.\nTom: Aye.').do(
        "talk to mara: Safe?", listener=heard.append
    )
    assert turn.passages[-1] == Passage("It is safe.", "mara", "Mara Voss")
    assert "".join(piece.text for piece in heard if getattr(piece, "speaker", "")) == "It is safe."


@pytest.mark.parametrize(
    ("deed", "holds"),
    [
        ("give tide table to Jon", lambda mara: mara.inventory == ()),
        ("take brass lamp", lambda mara: mara.inventory[-1].name == "brass lamp"),
        ("pay 5 gold to Jon", lambda mara: mara.gold == 7),
        ("leave east", lambda mara: mara.place.room == "quay/"),
        ("condition: soaked", lambda mara: mara.condition == "soaked"),
        ("look: bareheaded", lambda mara: mara.look == "bareheaded"),
        ("metric hp -5", lambda mara: mara.metric == {"hp": 75, "reputation": 30}),
    ],
)
async def test_a_reply_can_act(play, deed, holds):
    world = play(f"[{deed}]\nThere.")
    turn = await world.do("talk to mara: Well?")
    assert holds(world.character("mara")) and '"There."' in turn.text and "[" not in turn.text


@pytest.mark.parametrize(
    "reply",
    [
        "[give crown to Jon]\nIt is yours.",
        "It is yours. [pay 500 gold to Jon]",
        "[metric hp +900] It is yours.",
    ],
)
async def test_the_text_never_claims_a_refused_deed(play, reply):
    world = play(reply)
    turn = await world.do("talk to mara: Well?")
    mara = world.character("mara")
    assert "yours" not in turn.text and (mara.gold, mara.metric["hp"], len(mara.inventory)) == (12, 80, 1)


async def test_a_steerable_model_chooses_among_legal_deeds(play):
    world = play(' leaves for The Quay and says, "Good night."', steerable=True)
    turn = await world.do("talk to mara: Get out!")
    assert "leaves for The Quay" in turn.prompts[0].grammar
    assert world.character("mara").place.room == "quay/"
    assert turn.passages[-2].text == "Good night."


async def test_the_cast_plays_a_scene_without_the_player(play):
    world = play("A *fine* night.")
    turn = await world.do("scene 4")
    speakers = [passage.speaker for passage in turn.passages]
    assert sorted(speakers) == ["mara", "mara", "tom", "tom"] and speakers[0] != speakers[1]
    assert r"**Tom Reed:** A \*fine\* night." in as_markdown("Night", world.history())


async def test_a_world_with_no_player_gets_a_traveller(root):
    (root / "ADVENTURE.yml").write_text("player: {character: characters/gone/, location: quay/}\n")
    before = snapshot(root)
    with open_world(root) as world:
        assert "The Quay" in (await world.do("look")).text
        assert (await world.do("go west")).ok
        assert "The Lantern" in (await world.do("look")).text
        await world.do("undo")
    assert snapshot(root) == before


async def test_bad_input_is_named(play, root):
    with pytest.raises(InputError, match="nobody in this world is called 'zed'"):
        open_world(root, player="zed")
    with pytest.raises(InputError, match="20,000 characters"):
        await play().do("say " + "a" * 20_000)
    assert not (await play().do("why zed")).ok
    assert (await play().do("why not")).passages[-1].speaker


@pytest.mark.real_model
def test_a_real_model_answers(root):
    with open_world(root, model=TINY_MODEL) as world:
        first, second = world.do_sync(BAD_NEWS), world.do_sync("talk to mara: Give me the tide table.")
    assert first.passages[-1].speaker == "mara" and len(first.passages[-1].text) > 1
    assert second.usage.requests == 1 and second.usage.cached_tokens > 100


ZOE = {
    "name": "Zoe",
    "first_mes": '*She looks up.* "Late again, {{user}}."',
    "alternate_greetings": ["Oh, you."],
}


@pytest.mark.parametrize("line", ["talk to zoe: Any news?", "Zoe, any news?"])
def test_a_card_gets_its_greeting_in_before_its_first_answer(play, line):
    world = play("Aye.")
    import_files(world, [("zoe.json", json.dumps(ZOE).encode())])
    first, _, last = (turn := world.do_sync(line)).text.splitlines()
    assert first.startswith('Zoe: *She looks up.* "Late again, Jon') and last == 'Zoe: "Aye."'
    [request] = turn.prompts
    assert request.messages[-1].text.index("Late again") < request.messages[-1].text.index("ny news?")
    assert world.do_sync("retry").text.startswith('Zoe: "Oh, you."')
    assert len(world.do_sync(line).passages) == 2


def test_a_card_answers_hello_with_its_greeting_once_and_asks_no_model(play):
    world = play("Aye.")
    import_files(world, [("zoe.json", json.dumps(ZOE).encode())])
    assert "Late again" in world.do_sync("hello zoe").text
    assert "Oh, you." in world.do_sync("retry").text
    assert not world.model.requests
    assert len(world.do_sync("talk to zoe: Any news?").passages) == 2


def test_a_mind_prompt_that_the_user_chose_takes_effect_in_a_world(play, tmp_path):
    (tmp_path / "own.hbs").write_text("{{name}} now needs {{need}}.")
    turn = play(mind_system_prompt_template=tmp_path / "own.hbs").do_sync("talk to mara: Evening.")
    assert "Mara now needs " in turn.prompts[0].system.splitlines()[-1]
