import json

import pytest

from foible.cli.app import main
from foible.play.world import open_world
from tests.card.samples import FIELDS
from tests.support.scripted_server import Refusal, ScriptedServer
from tests.tavern.samples import DATA, as_json, as_png, opened, picture, v2, v3

MARA = """\
character:
  name: Mara Voss
  location: hall/
  age: 41
  # THOUGHT of the wreck
  want: To pilot again
  hobby: Knots
  secret: HIDDEN debts
  the_truth: ADMITTED nothing
  秘密: CONCEALED it
  backstory: {home: Riga, war: {motto: Onward!, secret: NESTED desertion}}
  self: {doubt: DOUBTED it}
  sayings: [Mind the tide.]
  metric: {hp: 80}
  memories: [REMEMBERED the oar]
  relationships:
    self: {fears: FEARED the inquest}
  mind:
    personality: {neuroticism: 83}
    emotion: fear
    emotion_intensity: 77
    cause: WHISPERED news
    linguistic_style: {style_references: [CONFIDED in the night]}
    sufferings:
      - what_was_lost: OVERHEARD that her son is dead
        the_void: Nothing fills its place.
        how_it_changed_me: I hold on too tightly to what is left.
"""
PRIVATE = (
    *("THOUGHT", "HIDDEN", "REMEMBERED", "FEARED", "WHISPERED", "CONFIDED"),
    *("ADMITTED", "CONCEALED", "OVERHEARD", "NESTED", "DOUBTED"),
)


@pytest.fixture
def foible(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for world in ("one", "two"):
        files = {
            "ADVENTURE.yml": "setting: A river in 1900.\nplayer: {character: characters/jon/}\n",
            "hall/ROOM.yml": "room: {name: Hall}\n",
            "characters/jon/CHARACTER.yml": "character:\n  name: Jon\n  location: hall/\n",
        } | ({"characters/mara/CHARACTER.yml": MARA} if world == "one" else {})
        for path, text in files.items():
            (tmp_path / world / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / world / path).write_text(text)

    def run(*words, status=0):
        assert main([*map(str, words), "--json"]) == status
        out, run.said = capsys.readouterr()
        return [json.loads(line) for line in out.splitlines()]

    return run


def snapshot(folder):
    return {
        file: file.read_bytes()
        for file in folder.rglob("*")
        if file.is_file() and ".foible" not in file.parts
    }


def person(world, id):
    with open_world(world) as opened_world:
        return opened_world.view.character(id)


def without_ours(data):
    return data | {
        "extensions": {name: value for name, value in data["extensions"].items() if name != "foible"}
    }


def test_an_export_keeps_every_field_and_the_picture(foible, tmp_path):
    (tmp_path / "in.png").write_bytes(as_png(chara=v2()))
    assert foible("import", "in.png", "--into", "one") == [
        {"id": "zoe-marsh", "name": "Zoë Marsh", "kind": "character"}
    ]
    zoe = person("one", "zoe-marsh")
    assert (zoe.place.room, zoe.look) == ("hall/", "a yellow oilskin")
    assert zoe.mind.personality.neuroticism > 50
    foible("export", "one", "zoe-marsh", "out.png")
    pixels, cards = opened((tmp_path / "out.png").read_bytes())
    assert pixels == opened(picture())[0]
    assert without_ours(cards["chara"]["data"]) == DATA
    assert without_ours(cards["ccv3"]["data"]) == DATA | {"group_only_greetings": []}
    assert (cards["chara"]["spec"], cards["ccv3"]["spec"], cards["chara"]["stray"]) == (
        "chara_card_v2",
        "chara_card_v3",
        1,
    )


def test_edits_show_in_the_export_and_do_not_pile_up(foible, tmp_path):
    (tmp_path / "in.json").write_bytes(
        as_json(v3(scenario="Fog on the river.", creator="half an emoji \ud83d"))
    )
    foible("import", "in.json", "--into", "one")
    file = tmp_path / "one/characters/zoe-marsh/CHARACTER.yml"
    edited = (
        file.read_text()
        .replace("Fog on", "Ice on")
        .replace("name: Zoë Marsh", "name: Zoë Reed\n  want: A bridge")
    )
    file.write_text(edited)
    foible("export", "one", "zoe-marsh", "first.json")
    first = json.loads((tmp_path / "first.json").read_bytes())
    assert (first["spec"], first["name"], first["data"]["scenario"]) == (
        "chara_card_v3",
        "Zoë Reed",
        "Ice on the river.",
    )
    assert first["data"]["creator"] == "half an emoji \ud83d"
    foible("import", "first.json", "--into", "two")
    foible("export", "two", "zoe-reed", "second.json")
    assert json.loads((tmp_path / "second.json").read_bytes())["description"].count("A bridge") == 1


def test_a_mind_travels_and_what_is_private_stays_unless_asked_for(foible, tmp_path):
    def leaked(name):
        card = json.dumps(opened((tmp_path / name).read_bytes())[1])
        return tuple(word for word in PRIVATE if word in card)

    foible("export", "one", "mara", "public.png")
    foible("export", "one", "mara", "private.png", "--private")
    foible("import", "public.png", "private.png", "--into", "two")
    foible("export", "two", "mara-voss-2", "again.png")
    assert (leaked("public.png"), leaked("private.png"), leaked("again.png")) == ((), PRIVATE, ())
    mara = person("two", "mara-voss")
    assert "Riga" in dict(mara.about)["backstory"]
    assert (mara.mind.personality.neuroticism, mara.mind.emotion, mara.mind.emotion_intensity) == (
        83,
        "fear",
        77,
    )
    assert (mara.want, mara.age, mara.metric, mara.sayings) == (
        "To pilot again",
        41,
        {"hp": 80},
        ("Mind the tide.",),
    )
    assert [memory.text for memory in person("two", "mara-voss-2").memories] == ["REMEMBERED the oar"]


def test_a_strangers_extension_sets_no_field_of_the_world(foible, tmp_path):
    ours = {"gold": 9, "age": "old", "about": [["gold", "99"], ["location", "../x"]], "mind": {"emotion": 3}}
    (tmp_path / "in.json").write_bytes(as_json(v2(extensions={"foible": ours})))
    foible("import", "in.json", "--into", "one")
    zoe = person("one", "zoe-marsh")
    assert (zoe.gold, zoe.age, zoe.place.room) == (0, None, "hall/")
    assert "extensions.foible.age" in foible.said


def test_a_second_import_overwrites_nothing(foible, tmp_path):
    (tmp_path / "jon.json").write_bytes(as_json(v2(name="Jon")))
    before = snapshot(tmp_path / "one")
    assert [line["id"] for line in foible("import", "jon.json", "jon.json", "--into", "one")] == [
        "jon-2",
        "jon-3",
    ]
    assert before.items() <= snapshot(tmp_path / "one").items()


def test_lorebooks_of_one_title_are_both_kept(foible, tmp_path):
    ids = []
    for content in ("a", "a", "b"):
        (tmp_path / "River.json").write_bytes(as_json({"entries": {"0": {"key": ["k"], "content": content}}}))
        ids += [line["id"] for line in foible("import", "River.json", "--into", "one")]
    assert ids == ["river", "river", "river-2"]


def test_one_bad_file_means_that_nothing_is_written(foible, tmp_path):
    (tmp_path / "good.json").write_bytes(as_json(v2()))
    (tmp_path / "bad.png").write_bytes(picture())
    before = snapshot(tmp_path)
    foible("import", "good.json", "bad.png", "--into", "one", status=2)
    assert foible.said.count("\n") == 1 and "bad.png: it is a picture with no card" in foible.said
    foible("export", "one", "nobody", "out.png", status=2)
    foible("export", "one", "mara", "out.txt", status=2)
    assert snapshot(tmp_path) == before


def test_a_model_fills_in_want_and_flaw_on_request(foible, tmp_path):
    (tmp_path / "in.json").write_bytes(as_json(v2()))
    with ScriptedServer({"want": "A bridge", "flaw": "Proud"}) as server:
        foible("import", "in.json", "--into", "one", "--base-url", server.url)
        assert not server.requests
        foible("import", "in.json", "--into", "two", "--base-url", server.url, "--infer")
    assert "keeps the ferry" in server.requests[0].prompt and "author's eyes" not in server.requests[0].prompt
    assert person("two", "zoe-marsh").want == "A bridge"


def test_real_cards_come_in_and_go_out_whole(foible, tmp_path, shared):
    added = foible("import", *sorted((shared / "cards").iterdir()), "--into", "one")
    assert [line["id"] for line in added] == ["chiharu-yamada", "eldoria-2024", "seraphina"]
    foible("export", "one", "seraphina", "out.png")
    pixels, cards = opened((shared / "cards/seraphina_v2_2024.png").read_bytes())
    new_pixels, new_cards = opened((tmp_path / "out.png").read_bytes())
    assert new_pixels == pixels
    assert new_cards["chara"] | {"data": without_ours(new_cards["chara"]["data"])} == cards["chara"]


def test_new_puts_someone_with_a_free_name_beside_the_player(foible):
    with ScriptedServer([FIELDS | {"name": "mara voss"}, FIELDS]) as server:
        [line] = foible("new", "a 70-year-old clockmaker", "--into", "one", "--base-url", server.url)
    assert line == FIELDS | {"id": "ilse-brandt", "metric": {}}
    assert "A river in 1900." in server.requests[0].prompt and "[1/1] Ilse Brandt" in foible.said
    ilse = person("one", "ilse-brandt")
    assert (ilse.place.room, ilse.age, ilse.want) == ("hall/", 70, FIELDS["want"])


@pytest.mark.parametrize(("answers", "cause"), [([FIELDS, Refusal(401)], "401"), ("Prose.", "no card for")])
def test_new_leaves_the_world_as_it_was_when_the_model_fails(foible, tmp_path, answers, cause):
    before = snapshot(tmp_path)
    with ScriptedServer(answers) as server:
        assert foible("new", "a", "b", "--into", "one", "--base-url", server.url, status=1) == []
    assert cause in foible.said
    assert snapshot(tmp_path) == before
