# Shared by the scripts beside it, which run from the project's root.
# shellcheck shell=bash

say() { echo "$*" >&2; }
fail() {
  say "$*"
  exit 2
}
have() { command -v "$1" >/dev/null; }

# Prints the first conda client on PATH, or nothing.
conda_client() { command -v micromamba || command -v mamba || command -v conda || true; }

# with_toolchain COMMAND...: runs it inside .toolchain where scripts/setup had to make one.
with_toolchain() {
  if [[ -d .toolchain ]]; then
    "$(conda_client)" run --prefix "$PWD/.toolchain" "$@"
  else
    "$@"
  fi
}

# build [CMAKE_OPTION...] -- [TARGET...]: the optimised build. CMake configures again only if its input differs.
build() {
  local options=()
  [[ -z ${CI:-} ]] || options+=(-DTW_WERROR=ON -DTW_REQUIRE_WORKER=ON)
  while [[ $1 != -- ]]; do
    options+=("$1")
    shift
  done
  shift
  local wanted
  wanted="${options[*]} $(cat .deps/specs 2>/dev/null || true)"
  if [[ ! -f build/build.ninja || $(cat build/configured-with 2>/dev/null) != "$wanted" ]]; then
    with_toolchain cmake --preset release "${options[@]}" >/dev/null
    echo "$wanted" >build/configured-with
  fi
  with_toolchain cmake --build build --parallel "$(getconf _NPROCESSORS_ONLN)" ${1:+--target "$@"} >&2
}
