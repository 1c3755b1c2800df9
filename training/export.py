"""Writes the student as the files that ship."""

import tempfile
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from foible.appraisal.local_scores import WIDTH
from training.network import Network, scores_of


class _OneText(nn.Module):
    """The same sums with no padding to mask, which leaves a much smaller graph."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, tokens: Tensor) -> Tensor:
        encoder = self.network.encoder
        tables = encoder.embeddings
        places = tables.position_embeddings.weight + tables.token_type_embeddings.weight[0]
        states = tables.LayerNorm(tables.word_embeddings(tokens) + places[: tokens.shape[1]])
        for layer in encoder.encoder.layer:
            attention = layer.attention.self
            heads, size = attention.num_attention_heads, attention.attention_head_size
            query, key, value = (
                project(states).reshape(-1, heads, size).transpose(0, 1)
                for project in (attention.query, attention.key, attention.value)
            )
            mixed = (query @ key.transpose(1, 2) * size**-0.5).softmax(-1) @ value
            states = layer.attention.output(mixed.transpose(0, 1).reshape(1, -1, heads * size), states)
            states = layer.output(layer.intermediate(states), states)
        return scores_of(self.network.head(states.mean(1)))[:, :WIDTH]


def write_encoder(network: Network, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        exact = Path(scratch) / "exact.onnx"
        torch.onnx.export(
            _OneText(network).eval(),
            (torch.tensor(network.tokens(["An example of some length."])),),
            exact,
            input_names=["tokens"],
            output_names=["scores"],
            dynamic_axes={"tokens": {1: "length"}},
            opset_version=17,
            dynamo=False,
        )
        # Weights of 7 bits cannot overflow on processors without VNNI, so all give the same readings.
        quantize_dynamic(
            exact,
            folder / "encoder.onnx",
            op_types_to_quantize=["MatMul", "Gather"],
            weight_type=QuantType.QInt8,
            per_channel=True,
            reduce_range=True,
        )
    tokenizer = network.tokenizer.backend_tokenizer
    tokenizer.no_truncation()
    tokenizer.no_padding()
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
