#!/usr/bin/env bash
# Usage: mk/scripts/current.sh compile|lint|test
# Runs `make objects`, `make lint-rtl`, or `make formal test` with conda-forge's current tools. They
# and a copy of the sources go below build/current, since objects made with other tools must not
# mix with build/'s.
set -euo pipefail

here=$PWD/build/current/$1
case $1 in
  compile) packages=(gxx verilator 'catch2>=3' cli11 fmt gmp nlohmann_json openssl mbedtls=3.6) ;;
  lint) packages=(verilator) ;;
  test) packages=(verilator yosys 'catch2>=3') ;;
esac

mkdir -p "$here/source"
touch build/FUSESOC_IGNORE
if [ ! -e "$here/installed" ]; then
  micromamba=${MICROMAMBA:-micromamba}
  if ! command -v "$micromamba" >/dev/null; then
    echo "$micromamba is not on PATH. This target needs it to fetch from conda-forge: ${packages[*]}" >&2
    echo "Install micromamba, or name it with MICROMAMBA=PROGRAM." >&2
    exit 2
  fi
  echo "Installing from conda-forge into build/current/$1: ${packages[*]}"
  rm -rf "$here/tools"
  "$micromamba" create --quiet --yes --prefix "$here/tools" --override-channels \
    --channel conda-forge "${packages[@]}"
  touch "$here/installed"
fi

find "$here/source" -mindepth 1 -maxdepth 1 ! -name build -exec rm -rf {} +
find . -mindepth 1 -maxdepth 1 ! -name build ! -name .git -exec cp -pR {} "$here/source" \;

unset VERILATOR_ROOT
tools=$here/tools
"$tools/bin/verilator" --version
if [ "$1" = compile ]; then
  "$tools/bin/g++" --version | head -n 1
  exec make -C "$here/source" --keep-going objects WERROR=1 NO_INSTALL=1 CXX="$tools/bin/g++" \
    VERILATOR="$tools/bin/verilator" CPPFLAGS="-isystem $tools/include"
elif [ "$1" = lint ]; then
  exec make -C "$here/source" --keep-going lint-rtl VERILATOR="$tools/bin/verilator --quiet"
fi

# Of conda-forge's libraries, only Catch2 and the C++ run time that it was built for may hide the
# system's.
mkdir -p "$here/include" "$here/lib"
ln -sf "$tools/include/catch2" "$here/include"
ln -sf "$tools"/lib/{libCatch2.*,libstdc++.so*,libgcc_s.so*} "$here/lib"
"$tools/bin/yosys" -V
exec make -C "$here/source" formal test VERILATOR="$tools/bin/verilator" YOSYS="$tools/bin/yosys" \
  CPPFLAGS="-isystem $here/include" LDFLAGS="-L$here/lib -Wl,-rpath,$here/lib"
