import base64
import contextlib
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foible.errors import InputError
from foible.tavern.reading import Lorebook, read
from tests.tavern.samples import DATA, as_json, as_png, as_zip, opened, picture, v2, v3


@pytest.mark.parametrize("kind", ["tEXt", "zTXt", "iTXt", "iTXt packed"])
@pytest.mark.parametrize("keyword", ["chara", "Chara", "CCV3"])
def test_a_card_is_found_in_every_kind_of_text_chunk(kind, keyword):
    card = read(as_png(kind, **{keyword: v2()}))
    assert card.data == DATA
    assert card.picture == picture()


def test_ccv3_wins_and_data_wins_over_the_top():
    assert read(as_png(ccv3=v3(name="New"), chara=v2(name="Old"))).data["name"] == "New"
    assert read(as_json(v2() | {"name": "Top", "personality": "stale"})).data == DATA


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        '{"name": "No", "description": "Café", "first_mes": "Hi", "personality": null}',
        '{"char_name": "No", "char_persona": "Café", "char_greeting": "Hi"}',
        '{"spec": "chara_card_v9", "data": {"name": "No", "description": "Café", "first_mes": "Hi"}}',
        "name: No\r\ncontext: Café\r\ngreeting: |-\r\n  Hi\r\n",
    ],
)
def test_older_and_newer_shapes_are_one_card(text, encoding):
    empty = dict.fromkeys(("personality", "scenario", "mes_example"), "")
    assert (
        read(text.encode(encoding)).data == {"name": "No", "description": "Café", "first_mes": "Hi"} | empty
    )


@pytest.mark.parametrize("cover", [b"", picture("JPEG")], ids=["alone", "after a JPEG"])
@pytest.mark.parametrize("scheme", ["embeded", "embedded"])
def test_a_charx_gives_its_main_icon(cover, scheme):
    icons = [{"type": "icon", "name": name, "uri": f"{scheme}://a/{name}.webp"} for name in ("other", "main")]
    members = {"card.json": as_json(v3(assets=icons)), "a/main.webp": picture("WEBP", lossless=True)}
    assert opened(read(cover + as_zip(members)).picture) == opened(picture())


def test_a_picture_may_also_be_the_cover_or_a_data_uri():
    assert read(picture("JPEG") + as_zip({"card.json": as_json(v3())})).picture.startswith(b"\x89PNG")
    uri = "data:image/png;base64," + base64.b64encode(picture()).decode()
    assert read(as_json(v3(assets=[{"type": "icon", "uri": uri}]))).picture == picture()


@pytest.mark.parametrize(
    "book",
    [{"entries": {"0": {"key": ["a"]}}}, {"spec": "lorebook_v3", "data": {"name": "B", "entries": [{}]}}],
)
def test_a_lorebook_is_told_from_a_card(book):
    assert isinstance(read(as_json(book)), Lorebook)


BAD = {
    "no card in it": [picture(), picture("JPEG"), picture("WEBP")],
    "checksum": [as_png(chara=v2()).replace(b"chara\0e", b"chara\0f")],
    "cut short": [as_png(chara=v2())[:-20]],
    "broken": [as_png(chara="a"), as_png(chara="bm90IGpzb24="), b'{"name": ', b"PK\x03\x04 and no more"],
    "nested|recursion": [b'{"name":' + b"[" * 100 + b"]" * 100 + b"}", b"[" * 100_000],
    "larger than": [as_png("zTXt", chara="A" * (40 << 20))],
    "zip bomb": [as_zip({"card.json": as_json(v3()), "filler": bytes(30 << 20)})],
    "deflate": [as_zip({"card.json": as_json(v3())}, zipfile.ZIP_BZIP2)],
    "climbs out": [
        *(as_zip({"card.json": as_json(v3()), name: "x"}) for name in ("../x", "a\\..\\..\\x", "/x", "C:x")),
        as_zip({"card.json": as_json(v3(assets=[{"type": "icon", "uri": "embeded://../x"}]))}),
    ],
    "no card.json": [as_zip({"readme": "x"})],
    "not a character card": [b"[]", b"just words", b'{"colour": "red"}'],
    "needs a name": [as_json(v2(name=" ")), as_json(v2(name={}))],
    "empty": [b""],
    "aliases": [b"name: &a x\ncontext: *a"],
    "no entries": [b'{"entries": []}'],
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_gets_one_line_with_its_cause(cause):
    for content in BAD[cause]:
        with pytest.raises(InputError, match=cause) as refusal:
            read(content)
        assert "\n" not in str(refusal.value)


WHOLE = [
    as_png("zTXt", chara=v2()),
    as_zip({"card.json": as_json(v3())}),
    as_json(v2()),
    b"name: A\ngreeting: b",
]


@given(st.sampled_from(WHOLE), st.floats(0, 1), st.binary(max_size=4))
def test_damage_gives_a_card_or_a_refusal(content, where, noise):
    at = int(where * len(content))
    with contextlib.suppress(InputError):
        assert json.dumps(read(content[:at] + noise + content[at + len(noise) :]).written)


def test_yaml_settings_keep_their_types_so_that_other_programs_read_them_rightly():
    card = read(
        b"data:\n  name: 1984\n  character_version: 1.10\n  extensions: {talkativeness: 0.5, id: '7'}\n"
        b"  character_book: {entries: [{keys: [42], content: true, enabled: false, insertion_order: 3}]}"
    ).data
    assert (card["name"], card["character_version"]) == ("1984", "1.10")
    assert card["extensions"] == {"talkativeness": 0.5, "id": "7"}
    [entry] = card["character_book"]["entries"]
    assert entry == {"keys": ["42"], "content": "true", "enabled": False, "insertion_order": 3}
