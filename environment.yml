# The tools and libraries that ./dev otherwise takes from apt. See docs/development.md.
name: throng
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Building
  - gcc
  - gxx
  - cmake >=3.22
  - ninja
  - pkg-config
  - ccache
  # Libraries
  - cairo
  - cli11
  - fast_float
  - fmt
  - geotiff
  - hdf5 >=1.10.7 nompi*
  - howardhinnant_date
  - libboost-devel
  - libhwy
  - libpng
  - libsqlite
  - libtiff >=4.5
  - libzip
  - nlohmann_json
  - openmpi
  - pango
  - proj
  - tbb-devel
  - tomlplusplus
  - zlib
  # Named by the pkg-config files of Cairo and Pango
  - expat
  - freetype
  - glib
  - harfbuzz
  - xorg-xorgproto
  # Pictures and movies
  - ffmpeg
  - fonts-conda-forge
  # The studio. Emscripten and Chromium must come from elsewhere.
  - nodejs >=18
  # The Python package, and its tests
  - python >=3.11
  - distributed
  - h5py
  - numpy
  - pandas
  - pip
  - pybind11 >=2.12
  - pytest
  - scikit-build-core >=0.10
  # The wheel
  - auditwheel
  - patchelf
  # Benchmarks
  - fftw
  - scipy
  # Tests and lint. conda-forge has no tshark or Golly, so the tests that need them are skipped.
  - gmock
  - gtest
  - rapidcheck
  - clang-22  # the built-in headers that clang-tidy needs
  - clang-format 22.*
  - clang-tools 22.*
  - clangxx 22.*  # with the next, for the fuzzers
  - compiler-rt 22.*
  - jq
  - mypy
  - pandas-stubs
  - ruff
  - scipy-stubs
  - shellcheck
variables:
  # pip builds the package with the tools above. It reads this one backwards: 0 means no isolation.
  PIP_NO_BUILD_ISOLATION: "0"
