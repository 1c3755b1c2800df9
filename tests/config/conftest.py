import os
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    return tmp_path / "here"


@pytest.fixture
def own_file(no_real_provider, monkeypatch):
    folder = Path(os.environ["XDG_CONFIG_HOME"], "foible")
    folder.mkdir(parents=True)
    monkeypatch.setattr("foible.config.load.user_config_path", lambda *_, **__: folder)
    return folder / "foible.toml"
