# The linters. clang-tidy needs the headers of the same clang, and mypy the types of NumPy.
channels: [conda-forge]
dependencies:
  - clang-tools=22.1
  - clang=22.1
  - shellcheck
  - ruff=0.16
  - mypy=2.3
  - numpy
