"""OCGNN with the `authors` preset in PyTorch Geometric, from Lockstep's first weights."""

import warnings
from functools import partial
from itertools import product

import torch
from torch import Tensor, nn
from torch_geometric.nn import GATConv, GCNConv, SAGEConv
from torch_sparse import SparseTensor

from exchange import FOLDER, SETTINGS, Floats, Work, indices, matrix, serve

warnings.filterwarnings("ignore", "Sparse CSR tensor support is in beta")

BETA = 0.1
MODEL = SETTINGS["model"]


def tensor(name: str) -> Tensor:
    return torch.from_numpy(matrix(name))


class OfSparseFeatures(nn.Module):
    """Stands in for a first layer's linear map. It keeps the features, and their transpose, compressed."""

    def __init__(self, features: SparseTensor, dense: nn.Module) -> None:
        super().__init__()
        self.features = features
        self.weight = nn.Parameter(dense.weight.data.T.contiguous())
        self.bias = dense.bias

    def forward(self, _features: Tensor) -> Tensor:
        mapped = self.features @ self.weight
        return mapped if self.bias is None else mapped + self.bias


def make_layer(name: str, is_last: bool) -> nn.Module:
    weight = tensor(name)
    inputs, outputs = weight.shape
    if MODEL == "oc-gcn":
        layer = GCNConv(inputs, outputs, normalize=False, bias=False)
        values = {"lin.weight": weight.T}
    elif MODEL == "oc-gat":
        heads = 1 if is_last else 8
        layer = GATConv(inputs, outputs // heads, heads, add_self_loops=False, bias=False)
        own, neighbour = tensor(name + "_2").view(2, 1, heads, -1)
        values = {"lin.weight": weight.T, "att_dst": own, "att_src": neighbour}
    else:
        layer = SAGEConv(inputs, outputs, aggr="max", project=True)
        values = {
            "lin_r.weight": weight.T,
            "lin_l.weight": tensor(name + "_2").T,
            "lin_l.bias": tensor(name + "_3")[0],
            "lin.weight": tensor(name + "_4").T,
            "lin.bias": tensor(name + "_5")[0],
        }
    layer.load_state_dict(values)
    return layer


def graph_as(layout: str) -> tuple[Tensor | SparseTensor, ...]:
    """What a layer takes after the features. The adjacency comes normalised, and with its loops."""
    offsets, columns = torch.from_numpy(indices("offsets")), torch.from_numpy(indices("columns"))
    weights = tensor("weights")[:, 0] if MODEL == "oc-gcn" else None
    graph = SparseTensor(rowptr=offsets, col=columns, value=weights)
    if layout == "torch_sparse":
        return (graph,)
    if layout == "CSR":
        return (graph.to_torch_sparse_csr_tensor(),)
    edges = torch.stack([columns, graph.storage.row()])
    return (edges,) if weights is None else (edges, weights)


def prepare(layout: str, has_sparse_features: bool, is_trial: bool) -> Work:
    features, graph = tensor("features"), graph_as(layout)
    training = torch.from_numpy(indices("training"))
    names = sorted(path.name for path in FOLDER.glob("layer_?"))
    layers = nn.ModuleList(make_layer(name, name == names[-1]) for name in names)
    if has_sparse_features:
        sparse = SparseTensor.from_dense(features)
        for name in ["lin", "lin_r"] if MODEL == "oc-sage" else ["lin"]:
            setattr(layers[0], name, OfSparseFeatures(sparse, getattr(layers[0], name)))
    optimiser = torch.optim.AdamW(layers.parameters(), lr=0.001, weight_decay=0.0005, fused=True)

    def embed() -> Tensor:
        hidden = features
        for layer in layers[:-1]:
            hidden = layer(hidden, *graph).relu_()
        return layers[-1](hidden, *graph)

    centre = embed().detach().mean(0)
    centre = centre.abs().clamp(min=0.001).copysign(centre)

    def train() -> Floats:
        """One forward pass an epoch, which also scores every node."""
        squared_radius = torch.zeros(())
        for _ in range(2 if is_trial else int(SETTINGS["epochs"])):
            squared = (embed() - centre).square().sum(1)
            optimiser.zero_grad()
            ((squared[training] - squared_radius).relu().mean() / BETA).backward()
            optimiser.step()
            squared_radius = squared.detach()[training].quantile(1 - BETA)
        scores: Floats = squared.detach().numpy()
        return scores

    return train


serve(
    {
        f"{layout}, {'sparse' if is_sparse else 'dense'} features": partial(prepare, layout, is_sparse)
        for layout, is_sparse in product(["torch_sparse", "CSR", "edge list"], [True, False])
    }
)
