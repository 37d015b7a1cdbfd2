"""Trains one network on the files that the `samples` example wrote, and saves it as ONNX. See docs/training.md."""

import argparse
import math
import time
from pathlib import Path

import doors
import edges
import finder
import numpy as np
import stored
import torch
from layers import Task
from muon import Muon
from torch import Tensor, nn

TASKS: dict[str, Task] = {"doors": doors, "edges": edges, "finder": finder}
BATCH = 24
MUON_RATE, ADAM_RATE = 0.02, 0.004
REPORTS = 20


class Samples:
    """Every sample in a folder. Those that the network got wrong last time are drawn more often."""

    def __init__(self, task: Task, files: list[Path], random: np.random.Generator) -> None:
        layout = np.dtype(
            [("pixels", np.uint8, (task.SIDE_PX, task.SIDE_PX, 3)), ("truth", np.uint8, task.TRUTH_SHAPE)]
        )
        self.files = [np.memmap(file, layout, "r") for file in files]
        self.places = [(number, row) for number, file in enumerate(self.files) for row in range(len(file))]
        self.hardness = np.full(len(self.places), 2.5)
        self.random = random
        self.queue: list[np.ndarray] = []

    def batch(self) -> tuple[np.ndarray, Tensor, Tensor]:
        if not self.queue:
            chances = self.hardness / self.hardness.sum()
            self.queue = list(self.random.choice(len(chances), (100, BATCH), p=chances))
        chosen = self.queue.pop()
        records = [self.files[number][row] for number, row in (self.places[index] for index in chosen)]
        pixels, truth = (
            torch.from_numpy(np.stack([record[field] for record in records])).permute(0, 3, 1, 2)
            for field in ("pixels", "truth")
        )
        return chosen, pixels, truth

    def learn(self, chosen: np.ndarray, losses: Tensor) -> None:
        self.hardness[chosen] = (losses / losses.mean()).sqrt().clamp(0.25, 2.5).numpy()


def recoloured(pixels: Tensor) -> Tensor:
    """As another camera might see each sample: the colours in any order, paler or deeper, and at any exposure."""
    count = len(pixels)
    order = torch.eye(3)[torch.rand(count, 3).argsort(1)]
    depth = (torch.rand(count, 1, 1) * 1.6 - 0.2).clamp(0, 1.15)
    mixing = (depth * order + (1 - depth) / 3) * (torch.randn(count, 1, 1) * 0.2).exp()
    haze = torch.rand(count, 1, 1) ** 3 * 60
    flat = pixels.permute(0, 2, 3, 1).reshape(count, -1, 3).float()
    mixed = torch.baddbmm(haze, flat, mixing * (1 - haze / 255)).clamp_(0, 255)
    return mixed.reshape(count, *pixels.shape[2:], 3).permute(0, 3, 1, 2).contiguous()


def train(task: Task, network: nn.Module, samples: Samples, steps: int, pace: float, file: Path) -> None:
    is_filter = {name: weight.dim() == 4 and not name.startswith("head") for name, weight in network.named_parameters()}
    muon = Muon([weight for name, weight in network.named_parameters() if is_filter[name]])
    adam = torch.optim.Adam(weight for name, weight in network.named_parameters() if not is_filter[name])
    recent, began = [], time.monotonic()
    for step in range(1, steps + 1):
        rate = pace * min(step / 50, 1, 0.02 + 1.3 * (1 - step / steps))
        chosen, pixels, truth = samples.batch()
        flips = [axis for axis in (2, 3) if samples.random.random() < 0.5]
        pixels, truth = task.turned(pixels, truth, flips, transposed=samples.random.random() < 0.5)
        pixels = recoloured(pixels)
        with torch.autocast("cpu", torch.bfloat16):
            answer = network(pixels)
        losses = task.losses(answer.float(), truth.float())
        network.zero_grad()
        torch.autograd.backward(losses.sum(1).mean())
        nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        adam.param_groups[0]["lr"] = ADAM_RATE * rate
        adam.step()
        muon.step(MUON_RATE * rate)
        samples.learn(chosen, losses.detach().sum(1))
        recent.append(losses.detach().mean(0))
        if step % math.ceil(steps / REPORTS) == 0 or step == steps:
            print(step, f"{time.monotonic() - began:.0f} s", torch.stack(recent).mean(0).numpy().round(4), flush=True)
            recent = []
            stored.save(network, file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=TASKS)
    parser.add_argument("samples", type=Path, help="the folder of samples")
    parser.add_argument("onnx", type=Path)
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument(
        "--resume", type=float, metavar="PACE", help="go on from the ONNX file, at this share of the rate"
    )
    arguments = parser.parse_args()

    torch.set_num_threads(1)
    torch.manual_seed(arguments.steps)
    task = TASKS[arguments.network]
    network = task.network().to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    files = sorted(arguments.samples.glob(f"{arguments.network}-*.bin"))
    samples = Samples(task, files, np.random.default_rng(arguments.steps))
    if arguments.resume:
        batches = [task.turned(*samples.batch()[1:], [], transposed=False)[0] for _ in range(10)]
        stored.load(network, arguments.onnx, recoloured(torch.cat(batches)))
        # The first layer has little left to learn, and takes a fifth of each step.
        next(layer for layer in network.modules() if isinstance(layer, nn.Conv2d)).requires_grad_(False)
        next(layer for layer in network.modules() if isinstance(layer, nn.BatchNorm2d)).requires_grad_(False)
    train(task, network, samples, arguments.steps, arguments.resume or 1.0, arguments.onnx)


if __name__ == "__main__":
    main()
