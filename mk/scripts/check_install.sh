#!/usr/bin/env bash
# Usage: mk/scripts/check_install.sh ARCHIVE
# Builds and installs from the archive, and from a clone through DESTDIR. Removes each source tree,
# and then uses what was installed.
set -euo pipefail

archive=$(realpath "$1")
repository=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "  FAILED $BASH_COMMAND" >&2' ERR
set -E
cd "$work"

use() {
  local prefix=$1 key list
  rm -rf source
  export PKG_CONFIG_PATH=$prefix/lib/pkgconfig

  echo 'a message' >message
  for key in ec.pem rsa.pem; do
    "$prefix/bin/pksim" sign --key $key --in message --out signature
    openssl dgst -sha256 -prverify $key -signature signature message
    rm signature
  done

  # shellcheck disable=SC2046 # pkg-config prints several words.
  "${CXX:-g++}" "$repository/tb_cpp/install/golden.cc" $(pkg-config --cflags --libs pkcore) -o golden
  ./golden
  # shellcheck disable=SC2046
  "${CC:-cc}" -std=c99 "$repository/tb_cpp/install/driver.c" \
    $(pkg-config --cflags --libs pkcore-driver) -o driver
  ./driver
  # shellcheck disable=SC2016 # These are the manual's fences.
  sed -n '/^```c$/,/^```$/{//!p}' "$prefix/share/pkcore/docs/host.md" >host.c
  # shellcheck disable=SC2046
  "${CC:-cc}" -std=c99 host.c $(pkg-config --cflags --libs pkcore-host) -o host
  ./host sim

  rm -f log
  PKCORE_DEVICE=sim PKCORE_LOG=log openssl dgst -provider-path "$prefix/lib/ossl-modules" -provider pkcore \
    -provider default -propquery '?provider=pkcore' -sha256 -sign ec.pem -out signature message
  grep -q '^sign ' log
  openssl dgst -sha256 -prverify ec.pem -signature signature message
  diff -r -x __pycache__ "$repository/integrations" "$prefix/share/pkcore/integrations"

  cd "$(pkg-config --variable=rtldir pkcore)"
  for list in *.f; do iverilog -g2005 -t null -c "$list"; done
  cd "$work"
  echo "  ok     $prefix"
}

openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -out ec.pem
openssl genpkey -quiet -algorithm RSA -pkeyopt rsa_keygen_bits:1024 -out rsa.pem

mkdir source
tar -xzf "$archive" -C source --strip-components 1
make -C source install PREFIX="$work/from-archive" >/dev/null
use "$work/from-archive"

git clone --quiet "$repository" source
make -C source install PREFIX="$work/from-clone" DESTDIR="$work/staging area" >/dev/null
test ! -e from-clone
mv "staging area$work/from-clone" .
use "$work/from-clone"
