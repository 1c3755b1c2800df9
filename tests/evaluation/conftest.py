import json
import textwrap

import pytest

from foible.cli.app import main
from foible.mind.reading import Emotion, MaslowLevel, Reading, SituationProfile

READINGS = {
    "A wolf howls.": Reading(Emotion.FEAR, 60, SituationProfile(adversity=0.9), MaslowLevel.SAFETY),
    "A friend calls.": Reading(Emotion.JOY, 60, SituationProfile(positivity=0.9)),
    "Your son has died.": Reading(Emotion.SADNESS, 95, SituationProfile(negativity=1), loss=True),
}


@pytest.fixture
def known_readings(monkeypatch):
    """Tests of the checks should not turn on the appraiser's weights."""
    monkeypatch.setattr(
        "foible.appraisal.local.LocalAppraiser.read",
        lambda _, stimulus: READINGS.get(stimulus.text, Reading()),
    )


@pytest.fixture
def scenario(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(text, name="test.yml"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return name

    return write


@pytest.fixture
def evaluate(capsys):
    """The exit status and the JSON of `foible eval`."""

    def run(*arguments):
        status = main(["eval", "--json", *arguments])
        output = capsys.readouterr()
        return status, json.loads(output.out) if output.out else output.err

    return run
