name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/lockstep/ccache
            ~/.cache/lockstep/tidy
          key: lockstep-${{ github.sha }}
          restore-keys: lockstep-
      - run: sudo apt-get update && sudo apt-get install -y xvfb xauth poppler-utils
      - run: bash .ci/run
