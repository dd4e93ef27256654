# The conda package, for rattler-build. It has no CUDA. scripts/package builds it, and sets the version.
package:
  name: lockstep
  version: ${{ env.get("LOCKSTEP_VERSION") }}

source:
  path: ..

build:
  script:
    env:
      CCACHE_DIR: ${{ env.get("CCACHE_DIR", default="ccache") }}
    content:
      - >-
        cmake -S . -B build -G Ninja --compile-no-warning-as-error -DBUILD_TESTING=OFF -DCMAKE_BUILD_TYPE=Release
        -DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DCMAKE_PREFIX_PATH="$PREFIX" -DCMAKE_INSTALL_PREFIX="$PREFIX"
        -DPython_EXECUTABLE="$PYTHON"
      - cmake --build build --parallel "$CPU_COUNT"
      - cmake --install build --strip
      - cmake --install build --strip --component python
      # Header-only libraries are compiled in, so their licences travel with this package.
      - bash packaging/copy-licences "$PREFIX" "$PREFIX/share/licenses/lockstep" cli11 eigen nanobind nlohmann_json

requirements:
  build:
    - gxx_linux-64 15.*
    - sysroot_linux-64 2.34.*
    - ccache
    - cmake
    - jq
    - ninja
  host: # as in scripts/env/environment.yml
    - qt6-main 6.12.*
    - vtk 9.7.*
    - vtk-base
    - libgl-devel
    - libopengl-devel
    - eigen 5.0.*
    - openblas
    - libhwy
    - tbb-devel
    - sqlite >=3.50
    - zlib >=1.3
    - sqlitecpp
    - libarrow 25.*
    - libparquet 25.*
    - icu
    - expat
    - libarchive * lgpl*
    - libmatio
    - libsvm
    - libxgboost * cpu*
    - openssl
    - cli11
    - nlohmann_json
    - python 3.12.*
    - nanobind
  run:
    - numpy
    - pyarrow
    - sqlite >=3.50 # or the solver picks 3.32, which overwrites libsqlite
    - libopenblas
    - libarchive * lgpl*
    - libxgboost * cpu*
    - font-ttf-ubuntu
    - font-ttf-noto-cjk
  ignore_run_exports:
    from_package:
      - vtk # only vtk-base is linked

tests:
  - script:
      - lockstep selftest --device cpu
      - python -c "import lockstep; print(lockstep.analyze(lockstep.sample(3000)))"

about:
  summary: Finds sellers who buy reviews, and the rings of accounts that write them
  license: MIT
  license_file: LICENSE
