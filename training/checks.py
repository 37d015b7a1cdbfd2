"""Fits the weights of the checks to the hypotheses that `samples --checks` wrote. See docs/training.md."""

import argparse
import json
from pathlib import Path
from typing import Any

import torch
from torch.nn import functional

OF_LIKENESS = ("lattice", "tiles", "road")
OF_EXACTNESS = ("sight", "border", "walls", "route")
# For each check: how firmly the fit is drawn to a bias and weights that were set by judgement, and those.
# What makes a picture unlike a maze is too rare in simulated ones to be learnt from them alone.
PRIORS = {
    "lattice": (5000.0, (-7.0, -0.7, -1.2, -20.0, 0.2, -1.5, -0.8, -9.0, -8.0)),
    "tiles": (60.0, (2.5, 0.7, -2.5, -1.0)),
    "road": (5000.0, (-0.5, 0.5, -0.05, 0.4, -0.8, -1.5, 1.0, -3.0, -3.0, 1.0)),
    "sight": (8.0, (1.0, -1.0, -1.0, -0.2, 1.0)),
    "border": (2.0, (0.5, -1.3, -8.0, -0.3, -6.0)),
    "walls": (0.5, (-0.7, -1.4, -1.0)),
    "route": (10.0, (2.3, -0.4, -0.6, -0.7, -1.5, -1.8)),
}
# Some labels are a matter of opinion, such as whether a neat sketch is a grid. They must not bend the fit.
LABEL_NOISE = 0.02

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
        measures = torch.tensor([measures for _, measures in found]).reshape(-1, len(PRIORS[check][1]) - 1)
        tables[check] = torch.tensor([row for row, _ in found], dtype=torch.long), measures
    priors = {check: torch.tensor(PRIORS[check][1]) for check in checks}
    weights = {check: prior.clone().requires_grad_() for check, prior in priors.items()}
    truth = torch.tensor([float(offer[label]) for offer in offers])
    optimiser = torch.optim.Adam(weights.values(), 0.02)
    for _ in range(2000):
        log_chance = torch.zeros(len(offers))
        for check, (rows, measures) in tables.items():
            log_chance = log_chance.index_add(
                0, rows, functional.logsigmoid(weights[check][0] + measures @ weights[check][1:])
            )
        chance = LABEL_NOISE + (1 - 2 * LABEL_NOISE) * log_chance.exp()
        penalty = torch.stack([PRIORS[check][0] * (weights[check] - priors[check]).square().sum() for check in checks])
        optimiser.zero_grad()
        torch.autograd.backward(penalty.sum() + functional.binary_cross_entropy(chance, truth, reduction="sum"))
        optimiser.step()
        with torch.no_grad():
            for check in checks:
                # Measures overlap, so one could otherwise come to count the wrong way.
                weights[check][1:] *= weights[check][1:] * priors[check][1:] > 0
    return {check: [round(value, 2) for value in weights[check].tolist()] for check in checks}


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
    # A lattice of the right pitch that misreads may have slipped or not, and so says nothing of likeness.
    told = [offer for offer in offers if not (offer["like"] and offer["exact"] is False)]
    weights = fit(told, OF_LIKENESS, "like") | fit(judged, OF_EXACTNESS, "exact")
    lines = ",\n".join(f"  {json.dumps(check)}: {json.dumps(values)}" for check, values in weights.items())
    arguments.weights.write_text(f"{{\n{lines}\n}}\n")


if __name__ == "__main__":
    main()
