"""Turns safetensors of the SmolLM family into a GGUF file, a tensor at a time and without torch."""

import json
import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  Teaches numpy bfloat16.
import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from foible.errors import InputError

DESCRIPTIONS = ("config.json", "tokenizer.json", "tokenizer_config.json")

_Type = gguf.GGMLQuantizationType
_SMOLLM_SPLITTERS = ["Digits", "ByteLevel"]
_FEWEST_WEIGHTS_FOR_4_BITS = 1_000_000_000
_ROWS_AT_ONCE = 64  # Few enough to stay in the processor's cache.


@dataclass(frozen=True)
class _Tensor:
    file: Path
    name: str
    shape: tuple[int, ...]


def check_convertible(folder: Path, name: str) -> None:
    """Needs only `DESCRIPTIONS`, so that it can refuse before the weights are downloaded."""
    try:
        config, tokenizer, _ = (_read(folder / description) for description in DESCRIPTIONS)
    except (OSError, ValueError) as error:
        raise InputError(f"{name} holds no GGUF file, and no model to convert: {error}") from error
    splitters = [step.get("type") for step in (tokenizer.get("pre_tokenizer") or {}).get("pretokenizers", ())]
    plain_llama = config.get("model_type") == "llama" and not config.get("rope_scaling")
    if not plain_llama or splitters != _SMOLLM_SPLITTERS:
        raise InputError(f"only models built like SmolLM2 can be converted, and {name} is not; name a GGUF")


def convert(folder: Path, target: Path, progress: Callable[[int, int], None]) -> None:
    try:
        _convert(folder, target, progress)
    except (SafetensorError, KeyError) as error:
        raise InputError(f"the model in {folder} cannot be converted: {error!r}") from error


def _convert(folder: Path, target: Path, progress: Callable[[int, int], None]) -> None:
    config = _read(folder / "config.json")
    tensors = _list_tensors(folder)
    weights = sum(math.prod(tensor.shape) for tensor in tensors)
    writer = gguf.GGUFWriter(target, "llama")
    _describe_network(writer, config)
    _describe_tokenizer(writer, folder)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    total = 0
    for tensor in tensors:
        kind = _storage(tensor, weights)
        shape = gguf.quant_shape_to_byte_shape(tensor.shape, kind)
        name = names.get_name(tensor.name, try_suffixes=(".weight", ".bias"))
        if name is None:
            raise KeyError(tensor.name)
        writer.add_tensor_info(name, shape, np.dtype(np.uint8), math.prod(shape), kind)
        total += math.prod(shape)
    try:
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        done = 0
        for tensor in tensors:
            stored = _quantized(_load(tensor, config), _storage(tensor, weights))
            writer.write_tensor_data(stored)
            done += stored.nbytes
            progress(done, total)
    finally:
        writer.close()


def _read(path: Path) -> Any:
    return json.loads(path.read_bytes())


def _list_tensors(folder: Path) -> list[_Tensor]:
    tensors = []
    for path in sorted(folder.glob("*.safetensors")):
        with safe_open(path, "np") as file:
            names = file.keys()
            tensors += [_Tensor(path, name, tuple(file.get_slice(name).get_shape())) for name in names]
    return tensors


def _storage(tensor: _Tensor, weights_in_model: int) -> gguf.GGMLQuantizationType:
    """Four bits where they do little harm. Small models and embeddings need eight."""
    if len(tensor.shape) == 1:
        return _Type.F32
    is_embedding = ".layers." not in tensor.name
    return _Type.Q8_0 if is_embedding or weights_in_model < _FEWEST_WEIGHTS_FOR_4_BITS else _Type.Q4_0


def _load(tensor: _Tensor, config: dict[str, Any]) -> NDArray[Any]:
    with safe_open(tensor.file, "np") as file:
        values: NDArray[Any] = file.get_tensor(tensor.name)
    if ".q_proj." in tensor.name:
        return _paired(values, config["num_attention_heads"])
    if ".k_proj." in tensor.name:
        return _paired(values, config["num_key_value_heads"])
    return values


def _paired(values: NDArray[Any], heads: int) -> NDArray[Any]:
    """llama.cpp rotates neighbouring rows of a head, where transformers rotates its two halves."""
    return values.reshape(heads, 2, -1, *values.shape[1:]).swapaxes(1, 2).reshape(values.shape)


def _quantized(values: NDArray[Any], kind: gguf.GGMLQuantizationType) -> NDArray[Any]:
    parts = (values[start : start + _ROWS_AT_ONCE] for start in range(0, len(values), _ROWS_AT_ONCE))
    return np.concatenate([gguf.quantize(part.astype(np.float32), kind) for part in parts])


def _describe_network(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(float(config["rope_theta"]))
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_vocab_size(config["vocab_size"])


def _describe_tokenizer(writer: gguf.GGUFWriter, folder: Path) -> None:
    tokenizer = _read(folder / "tokenizer.json")
    added = tokenizer["added_tokens"]
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in added}
    special = {token["content"] for token in added if token["special"]}
    tokens = sorted(ids, key=ids.__getitem__)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens]
    )
    writer.add_add_bos_token(False)
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer, quiet=True)
