import pytest

from foible.world.addressing import addressed, named
from foible.world.completion import possible_commands

SPEECH = """
Take care of yourself, Mara.
take care
Take it easy
take a seat
Take the lamp, Mara.
Take the lamp?
Look, I'm sorry.
Look at me.
Look out!
look who's here
Give me a minute
give up
Give the lamp to me.
Go away
Go to hell.
go on
Get out of my pub!
get lost
Drop it.
Wait!
Wait, what?
wait for me
I am sorry
Hello, how are you?
Hi Mara, how is the tide?
Say, is that new?
Say something!
Tell me about the wreck.
tell me more
Talk to me.
Ask anyone.
Where is the money?
where are you going
Rest assured, it is safe.
Sleep well
Eat something, you look thin.
Pay attention.
Open your eyes
Mark my words
Mark was here before you.
Eventually it will sink.
Goodbye forever, you old fraud.
No
Out!
"north"
Your inn is lost.
你好，玛拉。
""".strip().splitlines()


def test_talk_is_never_taken_for_a_command(game):
    assert [line for line in SPEECH if game.weigh(line) is not None] == []


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("take unicorn", "no “unicorn” here"),
        ("TAKE THE UNICORN", "here"),
        ("take", "Take what?"),
        ("take oak bar", "cannot be carried"),
        ("take mara", "cannot be carried"),
        ("take compass", "ask mara for compass"),
        ("take brass", "Which do you mean"),
        ("look at voss", "Mara Voss (mara) or Zoë Voss (zoe)?"),
        ("look at don", "Don is not here"),
        ("drop lamp", "not carrying"),
        ("north", "no way north"),
        ("go up", "no way up"),
        ("go west", "no room"),
        ("go to narnia", "No exit or room"),
        ("talk to don: Are you there?", "Don is not here"),
        ("talk to nobody: Hello, you.", "Nobody here"),
        ("whisper to don it is under the mat, you know.", "whisper to ID"),
        ("whisper to mara", "Whisper what?"),
        ("give 21 gold to mara", "only 20"),
        ("give -5 gold to mara", "whole coins"),
        ("give 0 gold to mara", "whole coins"),
        ("give 1.5 gold to mara", "whole coins"),
        ("give 5 gold to jon", "That is you"),
        ("ask mara for unicorn", "not carrying"),
        ("wait 3", "number and a unit"),
        ("wait -3 hours", "forward"),
        ("wait 99 years", "ten years"),
        ("eat anvil", "not food"),
        ("where is unicorn", "Nobody is called"),
        ("event", "What happens?"),
    ],
)
def test_a_failed_command_says_why(game, line, reason):
    assert reason in game.refusal(line)


def test_a_thing_is_named_as_people_type_it(game):
    lines = ["take lamp", "GET the brass LAMP", "Pick up the lamp.", "pick the lamp up", "take  lam"]
    for line in [*lines, "take lamp.yml", "take pub/lamp.yml", 'take "brass-lamp"', "take lamp from bar"]:
        assert game.weigh(line).text == "You pick up the Brass Lamp.", line


def test_a_person_is_named_as_people_type_it(game):
    game.write("pub/lin.yml", "character: {name: 林黛玉}")
    for words, id in {"ZOË": "zoe", "zoe voss": "zoe", "the pilot": "mara", "黛玉": "lin"}.items():
        assert game.weigh(f"talk to {words}：Well?").happenings[0].target == id


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("talk to mara: Time: 4:30, isn't it?", "Time: 4:30, isn't it?"),
        ('Talk To Mara Voss: "Good evening."', "Good evening."),
        ("talk to mara is the tide safe", "is the tide safe"),
        ("say to mara: Well?", "Well?"),
        ("ask mara: What is it for?", "What is it for?"),
        ("ask mara about the fee for a boat", "What can you tell me about the fee for a boat?"),
        ("talk to mara: One.\nTwo.", "One.\nTwo."),
    ],
)
def test_words_reach_the_listener_as_typed(game, line, words):
    [speech] = game.weigh(line).happenings
    assert (speech.kind, speech.text, speech.actor, speech.target) == ("speech", words, "jon", "mara")


def test_anything_can_be_said(game):
    for words in [*SPEECH, "What?", "something", "?!", "...", "hello", "to be: or not", ":)"]:
        assert game.weigh(f"say {words}").happenings[0].text == words.strip('"')


def test_who_witnesses_what(game):
    game.do("take kitten")
    everyone = {"jon", "mara", "zoe", "kitten"}
    assert set(game.do("say Good evening").happenings[0].witnesses) == everyone
    assert set(game.do("event The roof falls in.").happenings[0].witnesses) == everyone
    assert game.do("whisper to mara: Psst").happenings[0].witnesses == ("jon", "mara")
    leaving, arriving = game.do("go to quay").happenings
    assert (set(leaving.witnesses), set(arriving.witnesses)) == (everyone, {"jon", "kitten", "don"})


def test_looking_changes_nothing_and_shows_nothing_private(game):
    game.edit("mara", mood="terrified")
    outcomes = [game.do(line) for line in ("look", "look at mara", "examine mara", "where is mara", "i")]
    assert not any(outcome.changes or outcome.happenings for outcome in outcomes)
    _, glance, stare, _, _ = texts = [outcome.text for outcome in outcomes]
    for private in ("THOUGHT", "WANT", "FLAW", "BACKSTORY", "MEMORY", "FEELING", "SECRET", "terrified", "12"):
        assert private not in "".join(texts)
    assert "Oilskin" in glance and "hands trembling" in glance and "Counts" not in glance
    assert "Counts under her breath" in stare and "compass" in stare


def test_what_only_the_description_mentions_can_be_looked_at(demo):
    assert demo.do("look at the portrait").text.startswith("The king's portrait hangs")
    assert demo.refusal("take portrait") == "That is part of the room, and can only be looked at."


def test_a_portrait_says_that_it_is_one(game):
    game.write("pub/ada.yml", "character: {name: Ada}\ninherits: [skills/real-being]")
    assert "real person" in game.do("look at ada").text


def test_walking(game):
    assert "panel" not in game.do("look").text
    for line, room in [("E", "lane/"), ("go west", "pub/"), ("street", "lane/"), ("go to old quay", "quay/")]:
        game.do(line)
        assert game["jon"].place.room == room
    assert "You go south, then west." in game.do("go to mara").text
    assert "No way that you can see" in game.refusal("go to den")
    assert game.do("panel").text.startswith("Den")


def test_a_lock_opens_for_its_key(game):
    assert "locked" in game.refusal("down")
    assert "locked" in game.refusal("go to cellar")
    game.do("take key", "east")
    assert "You unlock the way with the brass key." in game.do("go to cellar").text


def test_outside_any_room_nothing_crashes(game):
    game.edit("jon", location="@repo/a.py:4", inventory=["string"])
    game.edit("mara", location="@repo/a.py:4")
    assert "is at @repo/a.py:4" in game.do("where is mara").text
    assert game.do("look", "talk to mara: Well?").happenings[0].target == "mara"
    assert "not in a room" in game.refusal("drop string")
    game.do("go to pub")
    assert game["jon"].place.room == "pub/"


@pytest.mark.parametrize(
    ("words", "minutes"),
    [
        ("3 hours", 180),
        ("for half an hour", 30),
        ("1.5h", 90),
        ("1 day and 5 mins", 1445),
        ("TWO WEEKS", 20160),
    ],
)
def test_waiting(game, words, minutes):
    game.do(f"wait {words}")
    assert game.view.now == minutes


def test_advertisements_are_listed_and_played(game):
    assert "Bring the pie menus" in game.do("SUMMON don").text
    assert game["don"].place.room == "pub/"
    assert "TELL-FORTUNE: Reads your palm" in game.do("examine don").text
    for line in ("TELL-FORTUNE", "tell fortune don", "play tell-fortune"):
        [deed] = game.do(line).happenings
        assert (deed.target, deed.invites_reply) == ("don", True)
    assert "no card" in game.refusal("summon mara")


def test_a_passer_by_has_no_file_until_it_matters(game):
    game.do("summon a courier", "hello courier", "summon a courier")
    assert not list(game.root.glob("characters/courier*"))
    game.do("goodbye courier-2")
    assert game["courier-2"] is None
    game.do("give 2 gold to courier", "goodbye courier")
    assert game.data("characters/courier/CHARACTER.yml")["gold"] == 2
    assert not game["courier"].ephemeral


def test_every_completion_is_a_command(game):
    game.do("take lamp", "tear off catalog", "take cookie", "summon don")
    lines = possible_commands(game.view, "jon")
    assert {"talk to mara: ", "go east", "drop Brass Lamp", "take kitten"} <= set(lines)
    outcomes = {line: game.weigh(line + "words" * line.endswith(": ")) for line in lines}
    assert [line for line, outcome in outcomes.items() if not outcome.ok] == [
        "take anvil",
        "take career guide",
    ]


@pytest.mark.parametrize(
    ("line", "to", "mentioned"),
    [
        ("Mara, is Zoe honest?", "mara", ["mara", "zoe"]),
        ("Is Zoë honest, Mara?", "mara", ["zoe", "mara"]),
        ("Hey pilot! Over here.", "mara", ["mara"]),
        ("I saw Mara's boat.", None, ["mara"]),
        ("Voss, the marathon is off.", None, []),
    ],
)
def test_whom_a_line_is_for(game, line, to, mentioned):
    people = [game["mara"], game["zoe"]]
    assert getattr(addressed(line, people), "id", None) == to
    assert [one.id for one in named(line, people)] == mentioned
