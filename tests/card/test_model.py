import pytest
from pydantic import ValidationError

from foible.card import CharacterCard, CharacterCardDiff, dump_card
from foible.errors import InputError
from tests.card.samples import FIELDS, card


@pytest.mark.parametrize("field", FIELDS)
def test_each_of_the_ten_fields_is_required_and_never_blank(field):
    with pytest.raises(ValidationError, match=field):
        CharacterCard(**{name: value for name, value in FIELDS.items() if name != field})
    with pytest.raises(ValidationError, match=field):
        card(**{field: [] if field == "roles" else " \n"})


def test_the_activated_role_is_one_of_the_roles_even_after_an_assignment():
    with pytest.raises(ValidationError, match="one of the roles"):
        card(activated_role="thief")
    ilse = card()
    for field, value in [("activated_role", "thief"), ("roles", ["thief"])]:
        with pytest.raises(ValidationError):
            setattr(ilse, field, value)
    assert ilse.model_dump() == card().model_dump()


def test_metric_is_optional_and_holds_finite_numbers():
    assert card().metric == card(metric=None).metric == {}
    assert repr(card(metric={"hp": "80", "kg": 62.5}).metric) == "{'hp': 80, 'kg': 62.5}"
    for bad in ("many", float("nan")):
        with pytest.raises(ValidationError):
            card(metric={"hp": bad})


def test_cards_are_equal_by_name():
    assert card() == card(mood="calm")
    assert card() != card(name="Otto")
    assert len({card(), card(mood="calm")}) == 1


def test_the_prompt_holds_every_field_as_it_was_written():
    prompt = card(metric={"hp": 0, "kg": 62.5}).as_prompt()
    assert all(value in prompt for value in FIELDS.values() if isinstance(value, str))
    assert "mentor, clockmaker" in prompt
    assert prompt.endswith("Metric: hp 0, kg 62.5")
    assert card().as_prompt().endswith("impatient")


def test_dump_card_joins_prompts_with_newlines():
    assert dump_card(card(), card(name="Otto")) == f"{card().as_prompt()}\n{card(name='Otto').as_prompt()}"
    assert dump_card() == ""


def test_a_diff_changes_only_its_fields_and_merges_metric():
    before = card(metric={"hp": 80, "fame": 3})
    after = before.apply(CharacterCardDiff(reason="A fall", mood="shaken", metric={"hp": 0}))
    assert after.model_dump() == FIELDS | {"mood": "shaken", "metric": {"hp": 0, "fame": 3}}
    assert before.metric["hp"] == 80


def test_a_diff_of_roles_or_of_the_activated_role_alone_is_judged_by_its_result():
    assert card().apply(CharacterCardDiff(reason="r", activated_role="mentor")).activated_role == "mentor"
    assert card().apply(CharacterCardDiff(reason="r", roles=["clockmaker"])).roles == ["clockmaker"]
    for change in ({"roles": ["thief"]}, {"activated_role": "thief"}):
        with pytest.raises(InputError, match="one of the roles"):
            card().apply(CharacterCardDiff(reason="r", **change))


def test_a_misspelt_field_in_a_diff_is_refused():
    with pytest.raises(ValidationError, match="modd"):
        CharacterCardDiff(reason="r", modd="sad")
