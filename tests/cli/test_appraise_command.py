import io
import json

from foible.cli.app import main
from foible.mind.reading import SituationProfile
from tests.support.scripted_server import ScriptedServer


def appraised(capsys, *words):
    assert main(["appraise", "--json", *words]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_json_has_the_documented_shape(capsys):
    [reading] = appraised(capsys, "You are a useless fool.")
    assert list(reading) == ["emotion", "emotion_intensity", "situation", "threatens_need", "fulfills_need"]
    assert tuple(reading["situation"]) == SituationProfile._fields
    assert (reading["emotion"], reading["threatens_need"], reading["fulfills_need"]) == (
        "anger",
        "esteem",
        None,
    )
    assert 30 < reading["emotion_intensity"] <= 100


def test_as_says_whom_it_happens_to(capsys):
    [own] = appraised(capsys, "--as", "Ada", "Ada's son has died.")
    [anothers] = appraised(capsys, "--as", "Wim", "Ada's son has died.")
    assert own["emotion_intensity"] > 80 > anothers["emotion_intensity"]


def test_each_line_of_standard_input_gets_a_line_even_if_empty(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("\ufeffGood evening.\r\n\r\nA wolf lunges at me.\r\n"))
    assert [reading["emotion"] for reading in appraised(capsys, "-")] == ["neutral", "neutral", "fear"]


def test_it_stays_local_with_another_model_unless_told_otherwise(capsys):
    with ScriptedServer() as server:
        options = ["--model", "any", "--base-url", server.url]
        appraised(capsys, *options, "A wolf lunges at me.")
        assert len(server.requests) == 0
        appraised(capsys, *options, "--appraiser", "llm", "A wolf lunges at me.")
        assert len(server.requests) == 1
        appraised(capsys, *options, "Un loup se jette sur moi.")
        assert len(server.requests) == 2


def test_an_event_past_the_limit_is_bad_input(capsys):
    assert main(["appraise", "word " * 20_000]) == 2
    assert "limit" in capsys.readouterr().err
