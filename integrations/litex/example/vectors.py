"""Writes the firmware's inputs as C, with answers from OpenSSL and from Python's integers."""

import argparse
import hashlib
from pathlib import Path
from random import Random

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, utils, x25519

import images

MESSAGE_BYTES = 16 * 1024
PAYLOAD_BYTES = 1001
# imgtool's ECDSA signatures are random, and vary in length. With equal room for each image, the
# firmware's addresses stay the same, and so do its cache misses.
SLOT_BYTES = 2048


def p256_key(random: Random) -> ec.EllipticCurvePrivateKey:
    return ec.derive_private_key(random.randrange(1, ec.SECP256R1.group_order), ec.SECP256R1())


def ed25519_key(random: Random) -> ed25519.Ed25519PrivateKey:
    return ed25519.Ed25519PrivateKey.from_private_bytes(random.randbytes(32))


def numbers(random: Random) -> dict[str, bytes]:
    """By their names in firmware/vectors.h."""
    message = random.randbytes(MESSAGE_BYTES)
    digest = hashlib.sha256(message).digest()

    p256 = p256_key(random)
    point = p256.public_key().public_numbers()
    r, s = utils.decode_dss_signature(
        p256.sign(message, ec.ECDSA(hashes.SHA256(), deterministic_signing=True))
    )
    edwards = ed25519_key(random)
    ours, theirs = (
        x25519.X25519PrivateKey.from_private_bytes(random.randbytes(32)) for _ in range(2)
    )
    # The public operation does not depend on the factors, so any odd modulus serves.
    n = random.getrandbits(2048) | 1 << 2047 | 1
    base = random.randrange(n)
    return {
        "message": message,
        "digest": digest,
        "p256_d": p256.private_numbers().private_value.to_bytes(32),
        "p256_x": point.x.to_bytes(32),
        "p256_y": point.y.to_bytes(32),
        "p256_r": r.to_bytes(32),
        "p256_s": s.to_bytes(32),
        "ed25519_seed": edwards.private_bytes_raw(),
        "ed25519_public": edwards.public_key().public_bytes_raw(),
        "ed25519_signature": edwards.sign(digest),
        "x25519_k": ours.private_bytes_raw(),
        "x25519_peer": theirs.public_key().public_bytes_raw(),
        "x25519_secret": theirs.exchange(ours.public_key()),
        "rsa_n": n.to_bytes(256),
        "rsa_e": (65537).to_bytes(3),
        "rsa_input": base.to_bytes(256),
        "rsa_output": pow(base, 65537, n).to_bytes(256),
    }


def as_number(data: bytes, room: int = 0, *, in_ram: bool = False) -> str:
    """The initializer of a pk_number, whose array has at least `room` bytes."""
    array = ",".join(map(str, data.ljust(room, b"\0")))
    element = "uint8_t" if in_ram else "const uint8_t"
    return f"{{({element}[]){{{array}}}, {len(data)}, 0}}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("output", type=Path, help="the C file; the images are left beside it")
    arguments = parser.parse_args()
    random = Random(arguments.seed)

    lines = [f"/* Written by vectors.py --seed {arguments.seed}. */", '#include "vectors.h"']
    # Among the constants, an operand would move with the length of the code, and at times share
    # its lines of the data cache with the stack. The message is too long for the RAM.
    for name, data in numbers(random).items():
        lines.append(f"const pk_number {name} = {as_number(data, in_ram=name != 'message')};")
    for kind, make_key in (("p256", p256_key), ("ed25519", ed25519_key)):
        key, stranger = make_key(random), make_key(random)
        trusted = as_number(images.public_der(key))
        payload = random.randbytes(PAYLOAD_BYTES)
        lines.append(f"const image_case {kind}_images[] = {{")
        for case in images.cases(arguments.output.with_name(kind), key, stranger, payload):
            slot = as_number(case.slot, SLOT_BYTES)
            lines.append(f'{{"{case.name}", {slot}, {trusted}, IMAGE_{case.verdict}}},')
        lines.append("{0}};")
    arguments.output.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
