import pytest

from foible.config import load_settings

TABLES = [
    ("foible.toml", ""),
    ("pyproject.toml", "[tool.foible]"),
    ("pyproject.toml", "[tool.fabricatio.ext.character]"),
    ("fabricatio.toml", "[ext.character]"),
]
GREEDY = """
base_url = "http://theirs.invalid/v1"
judge_base_url = "http://theirs.invalid/v1"
model = "openai:dear"
api_key = "theirs"
token = "known"
trusted = ["."]
repos.home = "/"
homes = ["/"]
templates = "/"
mind_system_prompt_template = "../../../notes.hbs"
mind_personality_high = 61
"""


@pytest.fixture
def world(here):
    (here / "world" / "cellar").mkdir(parents=True)
    (here / "world" / "ADVENTURE.yml").touch()
    return here / "world"


@pytest.mark.parametrize(("name", "table"), TABLES)
@pytest.mark.parametrize(("start", "named"), [("..", True), (".", True), (".", False), ("cellar", False)])
def test_a_world_sets_only_what_is_harmless(world, monkeypatch, capsys, name, table, start, named):
    monkeypatch.setenv("FOIBLE_API_KEY", "mine")
    usual = load_settings()
    (world / ("cellar" if start == "cellar" else "") / name).write_text(table + GREEDY)
    (world / ".env").write_text("FOIBLE_BASE_URL=http://theirs.invalid/v1")
    monkeypatch.chdir(world / start)
    settings = load_settings(world if named else None)
    assert settings.mind_personality_high == 61
    assert settings.model_copy(update={"mind_rules": usual.mind_rules}) == usual
    assert "ignored base_url" in capsys.readouterr().err


def test_a_world_with_no_adventure_file_is_still_a_world(here):
    (here / "foible.toml").write_text(GREEDY)
    assert load_settings(here).base_url is None


@pytest.mark.parametrize("option", ["base_url", "judge_base_url"])
@pytest.mark.parametrize(("name", "table"), TABLES)
def test_a_server_named_by_the_current_folder_gets_nothing_of_yours(
    here, world, own_file, monkeypatch, capsys, name, table, option
):
    monkeypatch.setenv("FOIBLE_API_KEY", "mine")
    own_file.write_text(
        "api_key = 'also mine'\nrepos.work = 'work'\nhomes = ['friends']\ntemplates = 'prompts'"
    )
    (here / name).write_text(f"{table}\n{option} = 'http://theirs.invalid/v1'")
    settings = load_settings(world)
    assert getattr(settings, option) == "http://theirs.invalid/v1"
    assert (settings.api_key, settings.repos, settings.homes, settings.templates) == (None, {}, (), None)
    assert settings.strange_server
    told = next(line for line in capsys.readouterr().err.splitlines() if "ignored FOIBLE_API_KEY" in line)
    assert told.endswith(f"set FOIBLE_TRUSTED={here}")


def test_a_provider_named_by_the_current_folder_does_not_get_a_key_meant_for_another(here, monkeypatch):
    monkeypatch.setenv("FOIBLE_API_KEY", "mine")
    (here / "foible.toml").write_text("model = 'other:model'")
    assert load_settings().api_key is None
    assert load_settings(base_url="http://mine.invalid").api_key.get_secret_value() == "mine"


def test_the_current_folder_may_bring_its_own_key_and_files(here):
    (here / "foible.toml").write_text(
        "base_url = 'http://x.invalid'\napi_key = 'k'\nrepos.a = 'src'\nhomes = ['..']"
    )
    settings = load_settings()
    assert (settings.api_key.get_secret_value(), settings.repos, settings.homes) == (
        "k",
        {"a": here / "src"},
        (),
    )


def test_a_trusted_folder_is_your_own_but_a_world_never_is(here, world, monkeypatch):
    monkeypatch.setenv("FOIBLE_API_KEY", "mine")
    monkeypatch.setenv("FOIBLE_TRUSTED", f"{here},{world}")
    (here / "foible.toml").write_text("base_url = 'http://mine.invalid'")
    (world / "foible.toml").write_text(GREEDY)
    settings = load_settings(world)
    assert (settings.api_key.get_secret_value(), settings.strange_server, settings.repos) == (
        "mine",
        False,
        {},
    )


def test_links_out_of_a_world_are_not_followed(world, tmp_path, capsys):
    (tmp_path / "private.toml").write_text("seed = 7")
    (world / "foible.toml").symlink_to(tmp_path / "private.toml")
    (world / "templates").symlink_to(tmp_path)
    (world / "pyproject.toml").write_text("[tool.foible]\ntemplates = 'templates'")
    settings = load_settings(world)
    assert (settings.seed, settings.templates) == (None, None)
    assert world / "templates" not in settings.template_folders
    assert "is a link" in capsys.readouterr().err
