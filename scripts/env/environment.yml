# Everything that building and running Lockstep needs.
channels: [conda-forge]
dependencies:
  - cxx-compiler
  - gxx=15             # warnings are errors, so a new compiler is a deliberate step
  - cmake
  - ninja
  - ccache
  - qt6-main=6.12
  - font-ttf-ubuntu
  - font-ttf-noto-cjk  # for ids in Chinese, Japanese and Korean
  - vtk=9.7            # vtk-base alone breaks find_package(VTK): it lacks the FFMPEG module's file
  - libgl-devel
  - libopengl-devel
  - eigen=5.0
  - openblas
  - libhwy
  - tbb-devel
  - sqlite>=3.50       # unpinned, the solver picks 3.32
  - zlib>=1.3
  - sqlitecpp
  - libarrow=25
  - libparquet=25
  - icu
  - expat
  - libarchive=*=lgpl*  # the default build links GPL code
  - libmatio
  - libsvm
  - libxgboost=*=cpu*
  - openssl
  - cli11
  - nlohmann_json
  - rapidcheck
  # The Python package, and what scripts/python and its tests have beside it. They are in this one environment so that
  # the package and pyarrow load the same Arrow.
  - python=3.12
  - nanobind
  - numpy
  - pyarrow
  - pandas
  - polars
  - dask-core
  - distributed
  - dask-jobqueue
  - pytest
  - nbclient
  - ipykernel
