from pathlib import Path

import pytest

import foible.templates
from foible.config import Settings, load_settings
from foible.errors import InputError
from foible.templates import render
from tests.card.samples import card


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


@pytest.mark.parametrize(
    ("file", "toml"),
    [
        ("templates/built-in/render_character_card.hbs", ""),
        ("templates/short.hbs", "render_character_card_template = 'short'"),
        ("mine/render_character_card.hbs", "templates = 'mine'"),
        ("short.hbs", "render_character_card_template = 'short.hbs'"),
    ],
)
def test_a_world_or_the_current_folder_can_replace_a_template(tmp_path, monkeypatch, file, toml):
    write(tmp_path / file, "{{name}} is {{mood}}")
    write(tmp_path / "foible.toml", toml)
    assert card().as_prompt(load_settings(tmp_path)) == "Ilse Brandt is impatient"
    monkeypatch.chdir(tmp_path)
    assert card().as_prompt() == "Ilse Brandt is impatient"


def test_a_line_with_only_a_block_tag_vanishes_and_values_stay_text(tmp_path):
    file = write(
        tmp_path / "t.hbs", "\ufeff{{! note }}\r\na\r\n  {{#if x}}\r\n{{x}}\r\n{{else}}\r\nno\r\n{{/if}}\r\nz"
    )
    assert render(file, {"x": "<b> & {{x}}"}, Settings()) == "a\n<b> & {{x}}\nz"


@pytest.mark.parametrize("name", ["../../secret", "{outside}/secret", "link"])
def test_no_name_or_link_leads_out_of_a_template_folder(tmp_path, name):
    secret = write(tmp_path / "secret.hbs", "private")
    write(
        tmp_path / "world" / "foible.toml",
        f"render_character_card_template = '{name.format(outside=tmp_path)}'",
    )
    (tmp_path / "world" / "templates").mkdir()
    (tmp_path / "world" / "templates" / "link.hbs").symlink_to(secret)
    with pytest.raises(InputError, match="there is no template"):
        card().as_prompt(load_settings(tmp_path / "world"))


def test_a_broken_template_is_named(tmp_path):
    with pytest.raises(InputError, match=r"t\.hbs cannot be used"):
        render(write(tmp_path / "t.hbs", "{{#if x}}"), {}, Settings())


def test_every_shipped_template_compiles():
    names = [file.stem for file in Path(foible.templates.__file__).with_name("built-in").glob("*.hbs")]
    assert "compose_character" in names
    for name in names:
        assert isinstance(render(f"built-in/{name}", {}, Settings()), str)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("{{#each @root.roles}}" * 40 + "{{/each}}" * 40, "takes more than"),
        ("{{#with roles as |r|}}" + "{{#r}}" * 40 + "{{/r}}" * 40 + "{{/with}}", "takes more than"),
        ("{{json " + "(json " * 60 + "name" + ")" * 60 + "}}", "more than"),
        ("{{join roles " + "(join roles " * 9 + "name" + ")" * 9 + "}}", "more than"),
        ("{{truncate name 'many'}}", "many"),
    ],
    ids=["loops", "sections", "quoting", "joining", "misused helper"],
)
def test_a_template_that_would_never_end_or_cannot_be_filled_gets_one_line(
    tmp_path, monkeypatch, source, cause
):
    monkeypatch.setattr("foible.templates.bounded.MOST_SECONDS", 0.05)
    with pytest.raises(InputError, match=rf"t\.hbs cannot be used: .*{cause}"):
        render(write(tmp_path / "t.hbs", source), {"name": "Ilse", "roles": ["a"] * 100}, Settings())
