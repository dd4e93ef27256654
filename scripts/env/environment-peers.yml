# What `scripts/bench speed` times Lockstep against.
channels: [conda-forge]
dependencies:
  - python=3.12
  - pytorch-cpu
  - pytorch_geometric
  - pytorch_sparse # its products, and its maximum over neighbours, are the fastest that PyTorch Geometric has
  - opentsne
  - pyarrow-core
