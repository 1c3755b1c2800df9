"""Getting a model, from a scripted hub on loopback."""

import hashlib
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import gguf
import numpy as np
import pytest
from huggingface_hub import get_session
from safetensors.numpy import save

from foible.errors import InputError, ModelError
from foible.llm.embedded.obtain import obtain
from foible.llm.embedded.progress import Progress
from foible.llm.embedded.source import DEFAULT_REPOSITORY, find_source

WEIGHTS = bytes(range(256)) * 4000


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        content = self.server.files[self.path.rpartition("/")[2]]
        self._begin(200, len(content), {"ETag": hashlib.sha256(content).hexdigest()})

    def do_GET(self):
        if not self.server.files:
            return self._begin(404, 0)
        if self.path.startswith("/api/"):
            listing = {"id": "a/b", "siblings": [{"rfilename": name} for name in self.server.files]}
            body = json.dumps(listing).encode()
            self._begin(200, len(body))
            return self.wfile.write(body)
        name = self.path.rpartition("/")[2]
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if self.server.takes_ranges else 0
        self.server.fetched.append((name, start))
        body = self.server.files[name][start:]
        self._begin(206 if start else 200, len(body))
        return self.wfile.write(self.server.spoil(body))

    def _begin(self, status, length, headers=None):
        self.send_response(status)
        for name, value in {"Content-Length": length, "X-Repo-Commit": "1", **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


def stay_on_loopback(request):
    assert request.url.host == "127.0.0.1"


@pytest.fixture
def hub(monkeypatch, tmp_path):
    hooks = get_session().event_hooks
    monkeypatch.setitem(hooks, "request", [stay_on_loopback, *hooks["request"]])
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.files, server.fetched, server.takes_ranges = {"m-Q4_0.gguf": WEIGHTS}, [], True
        server.spoil = lambda body: body
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr("huggingface_hub.constants.ENDPOINT", address)
        monkeypatch.setattr("huggingface_hub.constants.HUGGINGFACE_CO_URL_TEMPLATE", address + "/{filename}")
        monkeypatch.setattr("huggingface_hub.constants.HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", False)
        monkeypatch.setattr("foible.llm.embedded.source.user_cache_path", lambda *_, **__: tmp_path / "cache")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


class Interrupted(Progress):
    def __init__(self, stage):
        super().__init__()
        self.stage = stage

    def update(self, status):
        if status.stage == self.stage and status.done:
            raise KeyboardInterrupt


def get(name="a/b", progress=None):
    source = find_source(name)
    obtain(source, progress or Progress())
    assert list(source.gguf.parent.iterdir()) == [source.gguf]
    return source.gguf


def small_llama(model_type="llama"):
    sizes = {"hidden_size": 32, "intermediate_size": 32, "vocab_size": 3, "max_position_embeddings": 64}
    counts = {"num_hidden_layers": 1, "num_attention_heads": 8, "num_key_value_heads": 8}
    tokenizer = {
        "added_tokens": [],
        "pre_tokenizer": {"pretokenizers": [{"type": "Digits"}, {"type": "ByteLevel"}]},
        "model": {"vocab": {"a": 0, "b": 1, "ab": 2}, "merges": ["a b"]},
    }
    config = {"model_type": model_type, "rms_norm_eps": 1e-5, "rope_theta": 1e4} | sizes | counts
    numbered_rows = np.repeat(np.arange(32, dtype=np.float32), 32).reshape(32, 32)
    return {
        "config.json": json.dumps(config).encode(),
        "tokenizer.json": json.dumps(tokenizer).encode(),
        "tokenizer_config.json": b"{}",
        "model.safetensors": save({"model.layers.0.self_attn.q_proj.weight": numbered_rows}),
    }


def test_the_first_run_says_what_it_downloads(hub, capsys):
    assert get().read_bytes() == WEIGHTS
    out, said = capsys.readouterr()
    assert "Downloading a/b (1 MB)" in said and "100%" in said and not out


@pytest.mark.parametrize("takes_ranges", [True, False])
def test_an_interrupted_download_goes_on(hub, takes_ranges):
    hub.takes_ranges = takes_ranges
    with pytest.raises(KeyboardInterrupt):
        get(progress=Interrupted("downloading"))
    assert not find_source("a/b").gguf.exists()
    assert get().read_bytes() == WEIGHTS
    assert (hub.fetched[-1][1] > 0) == takes_ranges


def test_a_file_that_changed_meanwhile_is_not_joined_to_the_old_one(hub):
    with pytest.raises(KeyboardInterrupt):
        get(progress=Interrupted("downloading"))
    hub.files = {"m-Q4_0.gguf": WEIGHTS[::-1]}
    assert get().read_bytes() == WEIGHTS[::-1]


def test_dropped_connections_are_picked_up(hub):
    hub.spoil = lambda body: body[:200_000]
    assert get().read_bytes() == WEIGHTS
    assert len(hub.fetched) == 6


@pytest.mark.parametrize(
    ("spoil", "cause"), [(lambda body: body[::-1], "damaged"), (lambda _: b"", "could not be downloaded")]
)
def test_a_bad_download_is_never_taken_for_the_model(hub, spoil, cause):
    hub.spoil = spoil
    with pytest.raises(ModelError, match=cause):
        get()
    hub.spoil = lambda body: body
    assert get().read_bytes() == WEIGHTS


def test_two_first_runs_at_once_download_once(hub):
    source = find_source("a/b")
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: obtain(source, Progress()), range(2)))
    assert source.gguf.read_bytes() == WEIGHTS
    assert len(hub.fetched) == 1


@pytest.mark.parametrize(("name", "chosen"), [("a/b", b"4"), ("a/b:q8_0", b"8"), ("a/b/m-F16.gguf", b"16")])
def test_a_repository_of_many_files_gives_the_one_named_or_the_fastest(hub, name, chosen):
    hub.files = {
        "m-F16.gguf": b"16",
        "m-Q8_0.gguf": b"8",
        "mmproj-Q4_0.gguf": b"0",
        "model-x-Q4_0.gguf": b"4",
    }
    assert get(name).read_bytes() == chosen


def test_an_interrupted_conversion_downloads_nothing_again(hub):
    hub.files = small_llama()
    with pytest.raises(KeyboardInterrupt):
        get(progress=Interrupted("converting"))
    hub.fetched.clear()
    (query,) = gguf.GGUFReader(get()).tensors
    assert not hub.fetched
    assert gguf.dequantize(query.data, query.tensor_type)[:8, 0].round().tolist() == [0, 2, 1, 3, 4, 6, 5, 7]


def test_a_folder_of_safetensors_is_converted_and_left_alone(hub, tmp_path):
    for name, content in small_llama().items():
        (tmp_path / name).write_bytes(content)
    assert get(str(tmp_path)).read_bytes().startswith(b"GGUF")
    assert (tmp_path / "model.safetensors").exists()


def test_a_model_that_cannot_be_converted_is_refused_before_its_weights_come(hub):
    hub.files = small_llama("qwen2")
    with pytest.raises(InputError, match="name a GGUF"):
        get()
    assert "model.safetensors" not in dict(hub.fetched)


def test_an_unknown_repository_is_named(hub):
    hub.files = {}
    with pytest.raises(InputError, match="no model a/b"):
        get()


def test_a_file_in_the_current_folder_cannot_pose_as_the_default_model(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / DEFAULT_REPOSITORY).parent.mkdir()
    (tmp_path / DEFAULT_REPOSITORY).write_bytes(b"GGUF")
    assert find_source("").repository == DEFAULT_REPOSITORY
