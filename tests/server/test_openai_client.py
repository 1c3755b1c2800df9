import asyncio

import openai
import pytest

from foible.errors import ModelError

INSULT = [{"role": "user", "content": "You are a coward and I hate you."}]


async def test_every_character_is_a_model(server):
    assert [model.id async for model in server.openai.models.list()] == ["ada", "jon", "mara", "tom"]
    assert (await server.openai.models.retrieve("Mara Voss")).id == "mara"
    with pytest.raises(openai.NotFoundError, match="gpt"):
        await server.openai.chat.completions.create(model="gpt", messages=INSULT)


async def test_a_whole_reply(server):
    answer = await server.openai.chat.completions.create(model="mara", messages=INSULT)
    [choice] = answer.choices
    assert (choice.message.role, choice.message.content) == ("assistant", "Aye, so it is.")
    assert choice.finish_reason == "stop" and "anger" in choice.message.reasoning_content
    assert answer.usage.total_tokens == answer.usage.prompt_tokens + answer.usage.completion_tokens > 100
    mara = await server.http.get(f"/api/characters/mara?turn={choice.foible_turn}")
    assert mara.json()["mind"]["emotion"] == "anger"


async def test_a_streamed_reply_with_two_choices(serve):
    server = await serve(["First of two.", "Second of two."])
    options = {"n": 2, "stream_options": {"include_usage": True}}
    async with server.openai.chat.completions.stream(model="mara", messages=INSULT, **options) as stream:
        pieces = [event.delta async for event in stream if event.type == "content.delta"]
        answer = await stream.get_final_completion()
    assert [choice.message.content for choice in answer.choices] == ["First of two.", "Second of two."]
    assert len(pieces) > 4 and answer.usage.completion_tokens
    assert server.model.prompts[0] == server.model.prompts[1]


async def test_parts_and_unknown_fields_are_read(server):
    parts = [{"type": "text", "text": "Look."}, {"type": "image_url", "image_url": {"url": "data:,"}}]
    messages = [{"role": "developer", "content": "Answer in rhyme."}, {"role": "user", "content": parts}]
    answer = await server.openai.chat.completions.create(
        model="mara", messages=messages, max_completion_tokens=2, seed=-1, stop="zzz", extra_body={"top_k": 4}
    )
    [request] = server.model.requests
    assert "rhyme" in request.system and "Look." in request.messages[0].text
    assert (request.max_tokens, request.seed, answer.choices[0].finish_reason) == (2, None, "length")


async def test_half_an_emoji_does_no_harm(server):
    body = '{"model": "mara", "user": "\\ud83d", "messages": [{"role": "user", "content": "Hi \\ud83d"}]}'
    answer = await server.http.post(
        "/v1/chat/completions", content=body, headers={"Content-Type": "application/json"}
    )
    assert answer.json()["choices"][0]["message"]["content"] == "Aye, so it is."


@pytest.mark.parametrize("stream", [False, True])
async def test_a_failing_model_is_an_http_error(serve, stream):
    server = await serve(ModelError("the model is away"))
    with pytest.raises(openai.APIStatusError, match="the model is away") as raised:
        await server.openai.chat.completions.create(model="mara", messages=INSULT, stream=stream)
    assert raised.value.status_code == 502 and server.world.runner.journal.last == 0


@pytest.mark.parametrize("wrong", [{"messages": []}, {"n": 99}, {"messages": [{"role": "bard"}]}])
async def test_a_bad_request_names_its_field(server, wrong):
    with pytest.raises(openai.BadRequestError, match=next(iter(wrong))):
        await server.openai.chat.completions.create(**{"model": "mara", "messages": INSULT} | wrong)


async def test_a_slow_reply_holds_up_nobody_else(serve):
    let_go = asyncio.Event()

    async def answer(request):
        if request.thread == "mara":
            await let_go.wait()
        return "Aye."

    server = await serve(answer)
    slow = asyncio.create_task(server.openai.chat.completions.create(model="mara", messages=INSULT))
    while not server.model.requests:
        await asyncio.sleep(0.01)
    await server.openai.chat.completions.create(model="tom", messages=INSULT)
    assert not slow.done()
    let_go.set()
    assert (await slow).choices[0].message.content == "Aye."


async def test_many_chats_at_once_lose_no_update(serve):
    server = await serve("[pay 1 gold to Jon] Here.", delay=0.01)

    async def chat(number):
        messages = []
        for line in range(number % 3 + 1):
            messages.append({"role": "user", "content": f"Chat {number}, line {line}."})
            [choice] = (await server.openai.chat.completions.create(model="mara", messages=messages)).choices
            messages.append({"role": "assistant", "content": choice.message.content})
        return server.world.runner.draft(choice.foible_turn).character("mara").gold

    assert await asyncio.gather(*map(chat, range(12))) == [11, 10, 9] * 4
