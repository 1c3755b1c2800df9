import pytest

from foible.config import Settings, character_config, load_settings
from foible.config.settings import OPTIONS
from foible.errors import InputError
from foible.mind.reading import Distortion, Emotion, MaslowLevel
from foible.mind.rules import MindRules


def test_each_source_yields_to_the_one_above_it(here, own_file, monkeypatch):
    def add(file, table, value):
        with file.open("a") as text:
            text.write(f"{table}\nmind_personality_high = {value}\n")

    weakest_first = [
        lambda n: add(here / "pyproject.toml", "[tool.fabricatio.ext.character]", n),
        lambda n: add(here / "fabricatio.toml", "[ext.character]", n),
        lambda n: monkeypatch.setenv("FABRICATIO_EXT__CHARACTER__MIND_PERSONALITY_HIGH", str(n)),
        lambda n: add(own_file, "", n),
        lambda n: add(here / "pyproject.toml", "[tool.foible]", n),
        lambda n: add(here / "foible.toml", "", n),
        lambda n: monkeypatch.setenv("FOIBLE_MIND_PERSONALITY_HIGH", str(n)),
    ]
    assert load_settings().mind_rules == MindRules()
    for value, give in enumerate(weakest_first, 71):
        give(value)
        assert load_settings().mind_rules.personality_high == character_config.mind_personality_high == value
    assert load_settings(mind_personality_high=99).mind_personality_high == 99


def test_every_option_in_the_specification_has_its_name_and_default(shared):
    text = (shared / "spec" / "cards-and-mind.txt").read_text(encoding="utf-8")
    rows = [
        line.split("\t")
        for line in text.splitlines()
        if line.startswith(("mind_", "render_")) and "\t" in line
    ]
    assert len(rows) == 22
    for name, _, default, _ in rows:
        assert name in OPTIONS
        assert default == "(see config.py)" or str(getattr(character_config, name)) == default.strip('"')


def test_tables_merge_by_key_across_sources_and_over_the_defaults(here, monkeypatch):
    (here / "foible.toml").write_text(
        """
        mind_need_focus = {SAFETY = "hides", 3 = "clings", 1 = "", esteem = "loses to the environment"}
        mind_emotion_somatic_map.Fear = [{voice = "hoarse"}, {}]
        mind_diamonds_distortion_boost.negativity.black-and-white = "12"
        """
    )
    monkeypatch.setenv("FOIBLE_MIND_NEED_FOCUS__ESTEEM", "boasts")
    monkeypatch.setenv("FOIBLE_MIND_AGE_BRACKETS", "[[10, 2], [99, 0.1]]")
    rules, usual = load_settings().mind_rules, MindRules()
    changed = {MaslowLevel.SAFETY: "hides", MaslowLevel.BELONGING: "clings", MaslowLevel.ESTEEM: "boasts"}
    assert rules.need_focus == usual.need_focus | changed
    strong, mild = rules.emotion_somatic_map[Emotion.FEAR]
    assert (strong.voice, strong.heart_rate, mild) == (
        "hoarse",
        "racing",
        usual.emotion_somatic_map["fear"][1],
    )
    boosts = usual.diamonds_distortion_boost["negativity"]
    assert rules.diamonds_distortion_boost["negativity"] == boosts | {Distortion.BLACK_AND_WHITE: 12}
    assert rules.age_brackets == ((10, 2.0), (99, 0.1))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "mind_personalty_high = 1",
            "'mind_personalty_high' in .*foible.toml; did you mean mind_personality_high",
        ),
        ("mind_need_focus.safty = 'x'", "mind_need_focus in .*'safty' is not one of"),
        ("mind_emotion_somatic_map.fear = [{vioce = 'x'}, {}]", "'vioce' is not one of"),
        ("mind_personality_high = 'tall'", "mind_personality_high in .*number"),
        ("mind_personality_high = nan", "finite"),
        ("mind_personality_high = 700", "mind_personality_high in .*foible.toml: must be from 0 to 100"),
        ("timeout = -1", "timeout in .*foible.toml"),
        ("base_url = 'localhost:11434'", "must start with http"),
        ("repos = 3", "repos in"),
        ("strange_server = false", "unknown option"),
        ("model = ", "not valid TOML"),
    ],
)
def test_a_bad_option_is_named_with_its_source(here, text, message):
    (here / "foible.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        load_settings()


def test_an_unknown_name_in_a_shared_place_earns_a_notice(here, monkeypatch, capsys):
    monkeypatch.setenv("FOIBLE_MODLE", "x")
    (here / "fabricatio.toml").write_text("[llm]\napi_key = 'k'\n[ext.character]\nmind_typo = 1")
    assert load_settings().api_key is None
    said = capsys.readouterr().err
    assert "FOIBLE_MODLE" in said and "did you mean model" in said and "mind_typo" in said


def test_a_file_as_people_save_it(here, monkeypatch):
    text = (
        '\ufeffTimeout = "5"\r\nprompt-budget = 900\r\nmodel = ""\r\nappraiser = "LLM"\r\n[ext.character]\r\n'
    )
    (here / "foible.toml").write_bytes(f"{text}mind_need_focus.safety = '怕黑'".encode())
    (here / "pyproject.toml").write_text("another project's broken file")
    monkeypatch.setenv("FOIBLE_SEED", "")
    settings = load_settings()
    assert (settings.timeout, settings.prompt_budget, settings.model, settings.appraiser) == (
        5,
        900,
        None,
        "llm",
    )
    assert settings.mind_need_focus[MaslowLevel.SAFETY] == "怕黑"


def test_paths_start_from_the_file_that_names_them(own_file, here, monkeypatch):
    own_file.write_text("repos.a = 'code'\nhomes = ['people', 'github:o/r']")
    monkeypatch.setenv("FOIBLE_REPOS", "b=b, C = ../c")
    settings = load_settings()
    assert settings.repos == {"a": own_file.parent / "code", "b": here / "b", "C": here.parent / "c"}
    assert settings.homes == (str(own_file.parent / "people"), "github:o/r")


def test_an_option_assigned_at_run_time_takes_effect(monkeypatch):
    monkeypatch.setenv("FOIBLE_MIND_SATISFACTION_THRESHOLD", "4")
    character_config.mind_satisfaction_threshold = 5
    try:
        with pytest.raises(InputError):
            character_config.mind_satisfaction_threshold = "many"
        assert load_settings().mind_rules.satisfaction_threshold == 5
    finally:
        del character_config.mind_satisfaction_threshold
    assert character_config.mind_satisfaction_threshold == 4


def test_a_key_is_never_shown():
    assert "hunter2" not in repr(Settings(api_key="hunter2", token="hunter2"))


def test_a_bad_variable_is_called_by_its_own_name(monkeypatch):
    monkeypatch.setenv("FOIBLE_TIMEOUT", "soon")
    with pytest.raises(InputError, match=r"^FOIBLE_TIMEOUT: .*number"):
        load_settings()


def test_each_source_yields_to_the_one_before_it(here, own_file, monkeypatch):
    variables = {"FOIBLE_": 2, "FABRICATIO_EXT__CHARACTER__": 6}
    files = {
        3: (here / "foible.toml", ""),
        4: (here / "pyproject.toml", "[tool.foible]"),
        5: (own_file, ""),
        7: (here / "fabricatio.toml", "[ext.character]"),
        8: (here / "pyproject.toml", "[tool.fabricatio.ext.character]"),
    }
    for rank in range(8, 1, -1):
        for prefix in (prefix for prefix, place in variables.items() if place == rank):
            monkeypatch.setenv(f"{prefix}MIND_PERSONALITY_LOW", str(rank))
        if rank in files:
            with files[rank][0].open("a") as file:
                file.write(f"{files[rank][1]}\nmind_personality_low = {rank}\n")
        assert load_settings().mind_personality_low == rank
    assert load_settings(mind_personality_low=1).mind_personality_low == 1
