#!/usr/bin/env bash
# Usage: mk/scripts/setup.sh build|test|synth|formal|lint|fuzz|rv32|provider|psa|valgrind|python|package
# Checks for what that group of targets needs. Installs the missing part through apt on Debian and
# Ubuntu, unless NO_INSTALL is set; elsewhere lists it and fails. A tool that is too old, or would be
# if apt installed it, is named before anything is installed.
set -euo pipefail

if ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] < 404)); then
  echo "bash $BASH_VERSION is too old: the build needs 4.4. Put a newer one first on PATH." >&2
  exit 1
fi

cxx=${CXX:-g++}
missing=()

# By Debian's package names.
declare -A least=([verilator]=5.006 [yosys]=0.23 [iverilog]=11 [libssl-dev]=3.0 [g++]=11
  [python3-venv]=3.11)

# Usage: require_version PACKAGE WHAT TEXT. The first number in TEXT is the version.
require_version() {
  local package=$1 version advice
  [[ -n ${least[$package]-} && $3 =~ [0-9]+(\.[0-9]+)* ]] || return 0
  version=${BASH_REMATCH[0]}
  ! printf '%s\n' "${least[$package]}" "$version" | sort -CV || return 0
  case $package in
    verilator | yosys)
      advice="Run \`micromamba create -p DIR -c conda-forge $package\`, or build it from source. Then put it"
      advice+=" first on PATH, or run make ${package^^}=DIR/bin/$package."
      ;;
    g++) advice='Install a newer one, such as g++-12, and run make CXX=g++-12.' ;;
    libssl-dev) advice='Install a newer one, and name its folders with CPPFLAGS and LDFLAGS.' ;;
    *) advice='Install a newer one, and put it first on PATH.' ;;
  esac
  echo "$2 is too old: it is $version, and pkcore needs ${least[$package]} or later." >&2
  echo "$advice" >&2
  exit 1
}

# Usage: expand MACRO [OPTION...] Prints nothing unless the compiler has the macro.
expand() {
  # shellcheck disable=SC2086 # These are lists of words.
  printf '#ifdef %s\nvalue %s\n#endif\n' "$1" "$1" |
    $cxx ${CPPFLAGS:-} "${@:2}" -E -P -x c++ - 2>/dev/null | grep '^value' || true
}

# Usage: tool COMMAND PACKAGE [OPTION]. With the option, the command prints its version.
tool() {
  if ! command -v "${1%% *}" >/dev/null; then
    missing+=("$2")
  elif [ $# = 3 ]; then
    require_version "$2" "$1" "$($1 "$3" 2>/dev/null)"
  fi
}

# Usage: header PACKAGE HEADER... One of the headers is enough.
header() {
  local package=$1 name flags
  shift
  read -ra flags <<<"${CPPFLAGS:-}"
  for name in "$@"; do
    if printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$name" |
      $cxx "${flags[@]}" -E -x c++ - >/dev/null 2>&1; then
      return
    fi
  done
  missing+=("$package")
}

find_missing() {
  missing=()
  case $1 in
    build)
      tool "$cxx" g++
      tool "${VERILATOR:-verilator}" verilator --version
      [ -n "$(expand __clang__)" ] || require_version g++ "$cxx" "$(expand __GNUC__)"
      require_version libssl-dev OpenSSL "$(expand OPENSSL_VERSION_TEXT -include openssl/opensslv.h)"
      header libgmp-dev gmpxx.h
      header libssl-dev openssl/evp.h
      header libcli11-dev CLI/CLI.hpp
      header nlohmann-json3-dev nlohmann/json.hpp
      header libfmt-dev fmt/format.h
      ;;
    test)
      header catch2 catch2/catch.hpp catch2/catch_session.hpp
      tool "${YOSYS:-yosys}" yosys -V
      tool iverilog iverilog -V
      tool openssl openssl
      tool tclsh tcl
      ;;
    synth)
      tool "${YOSYS:-yosys}" yosys -V
      tool gnuplot gnuplot-nox
      ;;
    formal)
      tool "${YOSYS:-yosys}" yosys -V
      tool z3 z3
      ;;
    lint)
      tool clang-format clang-format
      tool "${CLANG_TIDY:=clang-tidy}" "${CLANG_TIDY##*/}"
      tool shellcheck shellcheck
      ;;
    package)
      tool git git
      tool pkg-config pkg-config
      ;&
    python)
      require_version python3-venv python3 "$(python3 --version 2>/dev/null)"
      python3 -c 'import ensurepip' 2>/dev/null || missing+=(python3-venv)
      ;;
    fuzz)
      tool "${FUZZ_CXX:-clang++}" clang
      echo 'extern "C" int LLVMFuzzerTestOneInput() { return 0; }' |
        ${FUZZ_CXX:-clang++} -fsanitize=fuzzer -x c++ - -o /dev/null 2>/dev/null ||
        missing+=(libclang-rt-dev)
      ;;
    psa)
      header libmbedtls-dev psa/crypto.h
      ;;
    valgrind)
      tool "${VALGRIND:-valgrind}" valgrind
      [ ${#missing[@]} -gt 0 ] || header valgrind valgrind/memcheck.h
      ;;
    provider)
      tool openssl openssl
      ;;
    rv32)
      tool "${RV32:-riscv64-unknown-elf-}gcc" gcc-riscv64-unknown-elf
      ;;
    *)
      echo "usage: $0 build|test|synth|formal|lint|fuzz|rv32|provider|psa|valgrind|python|package" >&2
      exit 2
      ;;
  esac
}

give_up() {
  echo "Missing, by their Debian package names: ${missing[*]}" >&2
  echo "$1" >&2
  exit 1
}

# A parallel make checks several groups at once, and apt serves one caller at a time.
if command -v flock >/dev/null; then
  exec 9<"$0"
  flock 9
fi

find_missing "${1:-}"
[ ${#missing[@]} -gt 0 ] || exit 0

[ "${NO_INSTALL:-0}" = 0 ] || give_up "NO_INSTALL is set: install them and run make again."
command -v apt-get >/dev/null || give_up "Install them and run make again."
as_root=()
if [ "$(id -u)" != 0 ]; then
  command -v sudo >/dev/null || give_up "As root, run: apt-get install ${missing[*]}"
  as_root=(sudo)
fi

echo "Installing with apt: ${missing[*]} (NO_INSTALL=1 turns this off)"
apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
"${apt[@]}" update || echo "apt could not refresh every package list; trying with what it has" >&2
for package in "${missing[@]}"; do
  require_version "$package" "apt's $package" \
    "$(LC_ALL=C apt-cache policy "$package" | sed -nE 's/^ *Candidate: ([0-9]+:)?//p')"
done
"${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null

find_missing "$1"
[ ${#missing[@]} = 0 ] || give_up "They were installed, but are still not found."
