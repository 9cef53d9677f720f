"""Runs the firmware in the simulator, checks its identity, and writes its cycles as JSON."""

import argparse
import json
import re
import subprocess
import sys
from pathlib import Path
from random import Random

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils

import identity
from vectors import MESSAGE_BYTES, numbers

# The most cycles that the processor may see beyond the engines'.
MAX_OVERHEAD = {
    "p256_sign": 4000,
    "p256_verify": 4000,
    "ed25519_verify": 5000,
    "x25519": 3000,
    "rsa2048_public": 7000,
}
# The most that it may see in all.
MAX_TOTAL = {"sha256_16k": 8 * MESSAGE_BYTES}

# Several times what a run takes. It ends one that would never end.
MAX_CYCLES = 4_000_000

MEASUREMENT = re.compile(r"^  (\w+): cpu_cycles (\d+), engine_cycles (\d+)", re.MULTILINE)
RESET = "Resetting the system\n"
SUCCESS = "The firmware exited with status 0 "


def simulate(simulator: Path, firmware: Path, seed: int) -> str:
    """Shows the firmware's output as it comes, and returns it if the firmware succeeded."""
    command = [str(simulator), f"+firmware={firmware}", f"+max_cycles={MAX_CYCLES}"]
    # Registers and memories power up with random contents. Verilator's seed is in 1..2^31-1.
    command += ["+verilator+rand+reset+2", f"+verilator+seed+{(seed - 1) % (2**31 - 1) + 1}"]
    output = ""
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, errors="replace"
    ) as process:
        for line in process.stdout or ():
            output += line
            if not line.startswith("- "):  # Verilator's own remarks
                print(line, end="", flush=True)
    if process.returncode != 0 or SUCCESS not in output:
        sys.exit("The firmware did not succeed.")
    return output


def printed_pair(boot: str, name: str) -> tuple[int, int]:
    found = re.search(rf"^  {name}: ([0-9a-f]{{64}}) ([0-9a-f]{{64}})$", boot, re.MULTILINE)
    if found is None:
        sys.exit(f"A boot printed no {name}.")
    return int(found[1], 16), int(found[2], 16)


def check_identity(output: str, message: bytes) -> None:
    """Both boots must show the key that the example's secret gives, and sign with it."""
    boots = output.split(RESET)
    if len(boots) != 2:
        sys.exit(f"The number of boots is {len(boots)}, and not 2.")
    first, second = (printed_pair(boot, "public key") for boot in boots)
    if first != second:
        sys.exit("The two boots show different public keys.")
    key = identity.public_key(identity.EXAMPLE_SECRET, identity.LABEL)
    right = key.public_numbers()
    if first != (right.x, right.y):
        sys.exit(f"The public key is wrong. The derivation gives {right.x:064x} {right.y:064x}")
    for number, boot in enumerate(boots, 1):
        signature = utils.encode_dss_signature(*printed_pair(boot, "signature"))
        try:
            key.verify(signature, message, ec.ECDSA(hashes.SHA256()))
        except InvalidSignature:
            sys.exit(f"The signature of boot {number} is not valid.")
    print(
        "Both boots show the public key that Python derives, and OpenSSL accepts their signatures."
    )


def within_bounds(results: dict[str, dict[str, int]]) -> bool:
    """Prints a table of the figures and their bounds."""
    print(f"\n{'Cycles':16}{'processor':>10}{'engines':>10}{'beyond':>10}  bound")
    passed = True
    for name, figures in results.items():
        cpu, engine = figures["cpu_cycles"], figures["engine_cycles"]
        if name in MAX_TOTAL:
            met, bound = cpu <= MAX_TOTAL[name], f"{MAX_TOTAL[name]:,} in all"
        else:
            met, bound = cpu - engine <= MAX_OVERHEAD[name], f"{MAX_OVERHEAD[name]:,} beyond"
        verdict = "" if met else ": EXCEEDED"
        print(f"{name:16}{cpu:10,}{engine:10,}{cpu - engine:10,}  {bound}{verdict}")
        passed &= met
    return passed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--strict", action="store_true", help="exceeding a bound is a failure")
    for name in ("simulator", "firmware", "result"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()

    # A run that fails must not leave an earlier one's figures to be taken for its own.
    arguments.result.unlink(missing_ok=True)
    print(f"Running {arguments.firmware} with SEED={arguments.seed}", flush=True)
    output = simulate(arguments.simulator, arguments.firmware, arguments.seed)
    check_identity(output, numbers(Random(arguments.seed))["message"])
    results = {
        name: {"cpu_cycles": int(cpu), "engine_cycles": int(engine)}
        for name, cpu, engine in MEASUREMENT.findall(output)
    }
    if odd := results.keys() ^ (MAX_OVERHEAD.keys() | MAX_TOTAL.keys()):
        sys.exit(f"The firmware's measurements and the bounds differ in: {', '.join(sorted(odd))}")

    partial = arguments.result.with_suffix(".partial")
    partial.write_text(json.dumps(results, indent=2) + "\n")
    partial.replace(arguments.result)
    if not within_bounds(results) and arguments.strict:
        sys.exit("The driver is slower than its bounds allow.")


if __name__ == "__main__":
    main()
