"""Fits the weights of the checks to the hypotheses that `samples --checks` wrote. See docs/training.md."""

import argparse
import json
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

OF_LIKENESS = ("lattice", "tiles", "road")
OF_EXACTNESS = ("sight", "border", "walls", "route")
# The way each measure may count. Without it, a measure that is rare in simulated pictures could count the wrong way.
SIGNS = {
    "lattice": (-1, -1, 1, 1, 1, -1),
    "tiles": (1, -1, -1),
    "road": (1, -1, 1, -1, -1, 1, -1, -1),
    "sight": (-1, -1, -1),
    "border": (-1, -1, -1),
    "walls": (-1, -1),
    "route": (-1, -1, -1, -1),
}
SHRINKAGE = 0.05

Offer = dict[str, Any]


def fit(offers: list[Offer], checks: tuple[str, ...], label: str) -> dict[str, list[float]]:
    """The chance of the label is the product of the checks' chances."""
    tables = {}
    for check in checks:
        found = [
            (row, it["measures"])
            for row, offer in enumerate(offers)
            for it in offer["findings"]
            if it["check"] == check
        ]
        tables[check] = torch.tensor([row for row, _ in found]), torch.tensor([measures for _, measures in found])
    biases = {check: torch.tensor(2.0, requires_grad=True) for check in checks}
    roots = {check: torch.full((len(SIGNS[check]),), 0.3, requires_grad=True) for check in checks}
    truth = torch.tensor([float(offer[label]) for offer in offers])

    def weights(check: str) -> Tensor:
        return roots[check].square() * torch.tensor(SIGNS[check])

    optimiser = torch.optim.Adam([*biases.values(), *roots.values()], 0.03)
    for _ in range(2000):
        log_chance = torch.zeros(len(offers))
        for check, (rows, measures) in tables.items():
            log_chance = log_chance.index_add(0, rows, functional.logsigmoid(biases[check] + measures @ weights(check)))
        log_miss = torch.log(1e-6 - torch.expm1(log_chance))
        penalty = torch.stack([weights(check).square().sum() for check in checks]).sum()
        optimiser.zero_grad()
        torch.autograd.backward(SHRINKAGE * penalty - (truth * log_chance + (1 - truth) * log_miss).sum())
        optimiser.step()
    return {check: [round(value, 2) for value in [biases[check].item(), *weights(check).tolist()]] for check in checks}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hypotheses", type=Path)
    parser.add_argument("weights", type=Path)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    offers = [json.loads(line) for line in arguments.hypotheses.read_text().splitlines()]
    offers = [offer for offer in offers if all(None not in it["measures"] for it in offer["findings"])]
    unvetoed = [offer for offer in offers if all(it["check"] != "veto" for it in offer["findings"])]
    judged = [offer for offer in unvetoed if offer["like"] and offer["exact"] is not None]
    weights = fit(offers, OF_LIKENESS, "like") | fit(judged, OF_EXACTNESS, "exact")
    lines = ",\n".join(f"  {json.dumps(check)}: {json.dumps(values)}" for check, values in weights.items())
    arguments.weights.write_text(f"{{\n{lines}\n}}\n")


if __name__ == "__main__":
    main()
