#!/usr/bin/env bash
# Usage: mk/scripts/check_fusesoc.sh FUSESOC
# Adds this repository's last commit as a FuseSoC library by its git URL, as a user would. Then lints
# each core and a user's core that depends on two engines, and sets up the board's Vivado project.
set -euo pipefail

fusesoc=$(realpath -s "$1")
repository=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export XDG_CONFIG_HOME=$work/config XDG_CACHE_HOME=$work/cache XDG_DATA_HOME=$work/data
unset MAKEFLAGS

try() {
  if "$fusesoc" "$@" >log 2>&1; then
    echo "  ok     fusesoc $*"
  else
    cat log
    echo "  FAILED fusesoc $*"
    exit 1
  fi
}

try library add --sync-type git pkcore "file://$repository"
for core in ladder koblitz montgomery sha2 accelerator board; do
  try run --target lint "pkcore:rtl:$core"
done
for variant in wishbone apb vault vault_wishbone vault_apb; do
  try run --target "lint_$variant" pkcore:rtl:accelerator
done
try run --setup --target arty_a7 pkcore:rtl:board
grep -rq 'read_xdc.*arty_a7.xdc' build
try run --setup --target arty_a7_prime pkcore:rtl:board
grep -rq 'generic.*PRIME=1' build

mkdir user
cat >user/user.core <<END
CAPI=2:
name: ::user:0
filesets: {rtl: {depend: [pkcore:rtl:ladder, pkcore:rtl:koblitz]}}
targets: {default: {filesets: [rtl], toplevel: pk_koblitz, flow: lint, flow_options: {tool: verilator}}}
END
try --cores-root user run user
