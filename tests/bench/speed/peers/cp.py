"""Lockstep's natural-gradient pass of logistic CP, without labels, in vectorised PyTorch."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import torch
from torch import Tensor

from exchange import SETTINGS, Floats, Work, indices, matrix, serve

SWEEPS = 6
LARGEST_WEIGHT = 10.0
STEP_SIZE, FACTOR_SCALE, FLOOR = (float(SETTINGS[key]) for key in ("step_size", "factor_scale", "floor"))

Bucket = tuple[Tensor, Tensor, Tensor]
"""Rows with about as many cells each, those cells padded to one length, and 1 where a cell is no padding."""


def buckets_of(rows_of_cells: Tensor, size: int, most_cells: int) -> Iterator[Bucket]:
    """So that the Fisher blocks of many rows are one batched product."""
    order = rows_of_cells.argsort(stable=True)
    counts = rows_of_cells.bincount(minlength=size)
    offsets = counts.cumsum(0) - counts
    grades = (2 * counts.clamp(min=1).log2()).ceil()
    for grade in grades.unique():
        alike = (grades == grade).nonzero()[:, 0]
        places = torch.arange(int(counts[alike].max()))
        for rows in alike.split(max(1, most_cells // max(len(places), 32))):
            is_real = places < counts[rows, None]
            yield rows, order[(offsets[rows, None] + places) * is_real], is_real.float()


def pulls(logits: Tensor, outcomes: Tensor) -> tuple[Tensor, Tensor]:
    chance = logits.sigmoid()
    return outcomes - chance, (chance * (1 - chance)).clamp(min=FLOOR)


def stepped(theta: Tensor, slope: Tensor, fisher: Tensor, precisions: Tensor, ceiling: float) -> Tensor:
    """Coordinate ascent within bounds, on all rows at once."""
    slope = slope - precisions * theta
    diagonal = fisher.diagonal(dim1=1, dim2=2).add_(precisions)
    best = theta.clone()
    for _ in range(SWEEPS):
        for value, own, curvature, row in zip(best.T, slope.T, diagonal.T, fisher.unbind(1), strict=True):
            change = value.addcdiv(own, curvature).clamp_(0, ceiling).sub_(value)
            value.add_(change)
            slope.addcmul_(change[:, None], row, value=-1)
    return torch.nn.functional.threshold(theta.lerp(best, STEP_SIZE), 1e-6, 0)


def rank_precisions(weights: Floats, log_deltas: Floats) -> Tensor:
    """Updates the multiplicative gamma process."""
    rank = len(weights)
    for index in range(rank):
        log_deltas[index] = 0
        scale = 1 + (0.5 * weights**2 * np.exp(-log_deltas.cumsum().clip(-14, 14)))[index:].sum()
        log_deltas[index] = np.log(scale / (1 + index / rank + (rank - index) / 2))
    return torch.from_numpy(np.exp(-log_deltas.cumsum().clip(-14, 14)))


def prepare(most_cells: int, is_trial: bool) -> Work:
    modes = range(int(SETTINGS["modes"]))
    factors = [torch.from_numpy(matrix(f"factor_{mode}")) for mode in modes]
    cells = [torch.from_numpy(indices(f"cells_{mode}")).repeat(2) for mode in modes]
    days = torch.from_numpy(indices("days"))
    ones = len(days)
    outcomes = (torch.arange(2 * ones) < ones).float()
    begins, ends = torch.searchsorted(days, days - 182), torch.searchsorted(days, days + 182, right=True)
    buckets = [list(buckets_of(cells[mode], len(factors[mode]), most_cells)) for mode in modes]
    weights = torch.ones(1, factors[0].shape[1])
    log_deltas = np.zeros(weights.shape[1], np.float32)

    def redraw_zeros() -> None:
        cells[0][ones:] = cells[0][begins + (torch.rand(ones, dtype=torch.float64) * (ends - begins)).long()]
        buckets[0] = list(buckets_of(cells[0], len(factors[0]), most_cells))

    def products(chosen: Tensor, skipped: int | None = None) -> Tensor:
        first, *rest = (factors[m].index_select(0, cells[m][chosen.ravel()]) for m in modes if m != skipped)
        for factor in rest:
            first.mul_(factor)
        return first.view(*chosen.shape, weights.shape[1])

    def step_factor(mode: int) -> None:
        factor = factors[mode]
        slope, fisher = torch.empty_like(factor), torch.empty(*factor.shape, factor.shape[1])
        for rows, chosen, is_real in buckets[mode]:
            designs = products(chosen, mode).mul_(weights)
            residuals, curvatures = pulls((designs @ factor[rows, :, None])[..., 0], outcomes[chosen])
            slope[rows] = ((residuals * is_real)[:, None] @ designs)[:, 0]
            fisher[rows] = (designs * (curvatures * is_real)[..., None]).mT @ designs
        factor.copy_(stepped(factor, slope, fisher, 1.5 / (FACTOR_SCALE + factor.square() / 2), 1))

    def step_weights(precisions: Tensor) -> None:
        slope, fisher = torch.zeros_like(weights), torch.zeros(1, weights.shape[1], weights.shape[1])
        for chosen in torch.arange(2 * ones).split(most_cells):
            designs = products(chosen)
            residuals, curvatures = pulls(designs @ weights[0], outcomes[chosen])
            slope += residuals @ designs
            fisher += (designs * curvatures[:, None]).T @ designs
        weights.copy_(stepped(weights, slope, fisher, precisions, LARGEST_WEIGHT))

    def loss() -> float:
        logits = torch.cat([products(some) @ weights[0] for some in torch.arange(2 * ones).split(most_cells)])
        return float(torch.nn.functional.binary_cross_entropy_with_logits(logits, outcomes))

    def train() -> Floats:
        losses = []
        for epoch in range(1 if is_trial else int(SETTINGS["epochs"])):
            precisions = (
                rank_precisions(weights[0].numpy(), log_deltas) if epoch else torch.ones_like(weights)
            )
            for mode in modes:
                step_factor(mode)
            step_weights(precisions)
            redraw_zeros()
            losses.append(loss())
        return np.array(losses, np.float32)

    torch.manual_seed(1)
    torch.set_flush_denormal(True)
    redraw_zeros()
    return train


serve({f"{cells:,} cells at a time": partial(prepare, cells) for cells in (1 << 14, 1 << 17)})
