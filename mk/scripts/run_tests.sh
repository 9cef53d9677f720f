#!/usr/bin/env bash
# Usage: mk/scripts/run_tests.sh JOBS NAME[@BUS]...
# Runs the test cases of each test file NAME.cpp in a process of its own, and adds up the counts.
set -uo pipefail

logs=build/test-logs
export OPENSSL_ENABLE_SHA1_SIGNATURES=1 # for Fedora's and RHEL's OpenSSL

run_file() {
  local log=$logs/$1.log start=$SECONDS name bus
  IFS=@ read -r name bus <<<"$1"
  if PKCORE_BUS=$bus timeout 1800 "${PKCORE_TESTS:-build/tests}" --filenames-as-tags "[#$name]" >"$log" 2>&1 &&
    grep -qE '^[1-9][0-9]* passed, 0 failed$' "$log"; then
    echo "  ok     $1 ($(head -n 1 "$log"), $((SECONDS - start)) s)"
  else
    # A crash, a time-out or a file without test cases has no count of its own.
    grep -qE '^[0-9]+ passed, [1-9][0-9]* failed$' "$log" || printf '\n0 passed, 1 failed\n' >>"$log"
    echo "  FAILED $1"
    sed 's/^/    | /' "$log"
  fi
}
export -f run_file
export logs

jobs=$1
shift
rm -rf $logs
mkdir -p $logs
# shellcheck disable=SC2016 # The inner shell expands $1.
printf '%s\n' "$@" | xargs -P "$jobs" -n 1 bash -c 'run_file "$1"' -
grep -h '^note: ' $logs/*.log | sort -u
awk '/^[0-9]+ passed, [0-9]+ failed$/ { passed += $1; failed += $3 }
     END { printf "%d passed, %d failed\n", passed, failed; exit failed > 0 || passed == 0 }' $logs/*.log
