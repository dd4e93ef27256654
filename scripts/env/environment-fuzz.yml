# Added to environment.yml for scripts/fuzz: GCC has no libFuzzer.
channels: [conda-forge]
dependencies:
  - clangxx=22.1
  - compiler-rt=22.1
  - llvm-tools=22.1 # to name the lines in a report
