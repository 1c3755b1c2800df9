import json
import os

import pytest

from foible.card import CharacterCard, CharacterCardDiff
from foible.errors import InputError
from tests.card.samples import FIELDS, card


def test_a_new_folder_is_made_and_the_latest_of_many_quick_saves_loads(tmp_path):
    folder = f"{tmp_path}/checkpoints/characters/"
    files = [card(name="林黛玉", metric={"n": n}).persist(folder) for n in range(25)]
    for age, file in enumerate(files):
        os.utime(file, (1000 - age, 1000 - age))
    assert CharacterCard.from_latest_persistent(folder).metric == {"n": 24}
    assert CharacterCard.from_persistent(files[3]).model_dump() == FIELDS | {
        "name": "林黛玉",
        "metric": {"n": 3},
    }


def test_a_save_is_the_latest_even_beside_one_from_a_clock_that_ran_ahead(tmp_path):
    (tmp_path / "CharacterCard_29990101_000000_ffffff.json").write_text(json.dumps(FIELDS))
    card(mood="new").persist(tmp_path)
    assert CharacterCard.from_persistent(tmp_path).mood == "new"


def test_the_latest_is_found_by_kind_and_by_name(tmp_path):
    assert CharacterCard.from_latest_persistent(tmp_path / "nowhere") is None
    card().persist(tmp_path)
    card(name="Otto").persist(tmp_path)
    CharacterCardDiff(reason="later").persist(tmp_path)
    assert CharacterCard.from_latest_persistent(tmp_path).name == "Otto"
    assert CharacterCard.from_latest_persistent(tmp_path, name="Ilse Brandt") == card()
    assert CharacterCardDiff.from_latest_persistent(tmp_path).reason == "later"


def test_a_json_path_is_the_file_itself(tmp_path):
    assert card().persist(tmp_path / "new" / "ilse.json") == tmp_path / "new" / "ilse.json"
    assert [file.name for file in (tmp_path / "new").iterdir()] == ["ilse.json"]


def test_a_card_that_could_not_be_loaded_is_not_saved(tmp_path):
    ilse = card()
    ilse.roles.remove("clockmaker")
    with pytest.raises(InputError, match="activated_role"):
        ilse.persist(tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_loads(tmp_path, encoding):
    (tmp_path / "c.json").write_text(json.dumps(FIELDS, indent=1), encoding=encoding, newline="\r\n")
    assert CharacterCard.from_persistent(tmp_path / "c.json") == card()


@pytest.mark.parametrize(
    ("text", "cause"),
    [("{", "not valid JSON"), ("[]", "does not hold"), ("{}", "name"), ('{"format_version": 2}', "newer")],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, text, cause):
    (tmp_path / "c.json").write_text(text)
    with pytest.raises(InputError, match=f"c.json.*{cause}"):
        CharacterCard.from_persistent(tmp_path / "c.json")


def test_fabricatios_checkpoints_load(shared):
    mara = CharacterCard.from_latest_persistent(shared / "fabricatio")
    after = mara.apply(CharacterCardDiff.from_latest_persistent(shared / "fabricatio"))
    assert (after.mood, after.metric) == ("grieving", {"hp": 60, "reputation": 30, "weight_kg": 62.5})
