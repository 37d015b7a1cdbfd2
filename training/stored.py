"""A network as an ONNX file, and back."""

import copy
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

# The length at which Muon's steps and its weight decay leave a filter.
FILTER_NORM = 1.8


def save(network: nn.Module, file: Path) -> None:
    """The weights are stored in 16 bits, which halves the file and loses nothing that training kept."""
    example, any_size = (torch.zeros(1, 3, 64, 64),), {"pixels": {2: "height", 3: "width"}}
    frozen = copy.deepcopy(network).eval()
    torch.onnx.export(frozen, example, file, input_names=["pixels"], dynamic_axes=any_size, dynamo=False)
    model = onnx.load(file)
    for weight in model.graph.initializer:
        name, half = weight.name, onnx.numpy_helper.to_array(weight).astype(np.float16)
        weight.CopyFrom(onnx.numpy_helper.from_array(half, f"{name}.half"))
        model.graph.node.insert(0, onnx.helper.make_node("Cast", [weight.name], [name], to=onnx.TensorProto.FLOAT))
    onnx.save(model, file)


@torch.no_grad()
def load(network: nn.Module, file: Path, pixels: Tensor) -> None:
    """The file has each batch norm folded into its convolution. One pass over some samples takes them apart again."""
    graph = onnx.load(file).graph
    halves = {weight.name: torch.tensor(onnx.numpy_helper.to_array(weight)) for weight in graph.initializer}
    convolutions = (node for node in graph.node if node.op_type.startswith("Conv"))
    stored = iter([[halves[f"{name}.half"].float() for name in node.input[1:]] for node in convolutions])
    folded: list[tuple[Tensor, Tensor]] = []

    def fill_convolution(layer: nn.Conv2d, _: tuple[Tensor]) -> None:
        weight, bias = next(stored)
        if layer.bias is None:
            scale = weight.flatten(1).norm(dim=1) / FILTER_NORM + 1e-9
            folded.append((scale, bias))
            layer.weight.copy_(weight / scale[:, None, None, None])
        else:
            layer.weight.copy_(weight)
            layer.bias.copy_(bias)

    def fill_norm(layer: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
        (scale, bias), (variance, mean) = folded.pop(), torch.var_mean(inputs[0], (0, 2, 3))
        layer.weight.copy_(scale * (variance + layer.eps).sqrt())
        layer.bias.copy_(scale * mean + bias)
        layer.running_mean, layer.running_var = mean, variance

    fills = {nn.Conv2d: fill_convolution, nn.ConvTranspose2d: fill_convolution, nn.BatchNorm2d: fill_norm}
    hooks = [layer.register_forward_pre_hook(fills[type(layer)]) for layer in network.modules() if type(layer) in fills]  # type: ignore[arg-type]
    network(pixels)
    for hook in hooks:
        hook.remove()
