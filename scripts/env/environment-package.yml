# For scripts/install, scripts/package and scripts/try-packages.
channels: [conda-forge]
dependencies:
  - bubblewrap
  - jq
  - patchelf
  - rattler-build
  - xz
