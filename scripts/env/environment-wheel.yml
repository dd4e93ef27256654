# For the wheel. Python's stable ABI serves from 3.12 on, so 3.11 gets a module of its own.
channels: [conda-forge]
dependencies:
  - python=3.11
  - pyelftools
  - wheel
