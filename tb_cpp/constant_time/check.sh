#!/usr/bin/env bash
# Usage: tb_cpp/constant_time/check.sh clean|leaks PROGRAM, or check.sh complete OBJECT
#   clean     Memcheck reports nothing on the program's calls.
#   leaks     It reports each of the program's planted leaks.
#   complete  Each function of the driver is in calls.cpp's object, or in without_secrets.txt.
set -euo pipefail

here=$(dirname "$0")
reported=99

memcheck() {
  "${VALGRIND:-valgrind}" --tool=memcheck --quiet --error-exitcode=$reported --leak-check=no "$@"
}

# Usage: require_report PROGRAM LEAK MESSAGE
require_report() {
  local report status=0
  report=$(memcheck "$1" "$2" 2>&1) || status=$?
  if [ $status != $reported ] || ! grep -A1 "$3" <<<"$report" | grep -q "planted_$2"; then
    printf '%s\nValgrind has not reported the planted %s.\n' "$report" "$2" >&2
    exit 1
  fi
}

case $1 in
  clean)
    calls=$(memcheck "$2") || {
      echo "$2 has failed. valgrind --track-origins=yes $2 tells where a secret is from." >&2
      exit 1
    }
    echo "  CLEAN  $2: $calls"
    ;;
  leaks)
    require_report "$2" branch 'Conditional jump or move depends on uninitialised value'
    require_report "$2" index 'Use of uninitialised value of size'
    ;;
  complete)
    declared=$(sed -nE '/^static/d; s/^[a-z][^(]*[ *](pk_[a-z0-9_]+)\(.*/\1/p' driver/pkcore.h | sort)
    called=$(nm -u "$2" | grep -oE 'pk_[a-z0-9_]+$' | sort)
    if ! diff <(grep -v '^#' "$here/without_secrets.txt" | sort) \
      <(comm -23 <(echo "$declared") <(echo "$called")) >&2; then
      echo "Call each function with > in $here/calls.cpp, or, if it sees no secret, add it to" >&2
      echo "$here/without_secrets.txt. Remove each with < from that list." >&2
      exit 1
    fi
    ;;
  *)
    echo "usage: $0 clean|leaks|complete FILE" >&2
    exit 2
    ;;
esac
