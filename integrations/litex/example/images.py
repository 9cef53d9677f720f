"""Images that imgtool has signed, and changed copies that a boot loader must refuse."""

import hashlib
import struct
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, utils

PrivateKey = ec.EllipticCurvePrivateKey | ed25519.Ed25519PrivateKey

HEADER_BYTES = 0x200
# Offsets in the header.
HEADER_SIZE, PROTECTED_SIZE, PAYLOAD_SIZE, VERSION = 8, 10, 12, 20


class Case(NamedTuple):
    name: str
    slot: bytes
    verdict: str  # of firmware/mcuboot_image.h, without IMAGE_


def public_der(key: PrivateKey) -> bytes:
    return key.public_key().public_bytes(
        serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo
    )


def sign(stem: Path, key: PrivateKey, payload: bytes, *options: str) -> bytes:
    """Runs imgtool, and leaves its files as STEM.pem, STEM.bin and STEM.signed.bin."""
    pem, plain, signed = (stem.with_suffix(suffix) for suffix in (".pem", ".bin", ".signed.bin"))
    pem.write_bytes(
        key.private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.PKCS8,
            serialization.NoEncryption(),
        )
    )
    plain.write_bytes(payload)
    command = [sys.executable, "-m", "imgtool.main", "sign", "--key", str(pem), *options]
    command += ["--version", "1.2.3", "--slot-size", "0x20000", "--align", "4"]
    command += ["--header-size", str(HEADER_BYTES), "--pad-header", str(plain), str(signed)]
    subprocess.run(command, check=True, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    return signed.read_bytes()


def flip(image: bytes, offset: int) -> bytes:
    return put(image, offset, "B", image[offset] ^ 1)


def put(image: bytes, offset: int, form: str, value: int) -> bytes:
    changed = bytearray(image)
    struct.pack_into(f"<{form}", changed, offset, value)
    return bytes(changed)


def hashed_part(image: bytes) -> bytes:
    return image[: sum(struct.unpack_from("<HHI", image, HEADER_SIZE))]


def rehash(true: bytes, changed: bytes) -> bytes:
    """Corrects the hash in a changed image, so that only its signature is wrong."""
    old, new = (hashlib.sha256(hashed_part(image)).digest() for image in (true, changed))
    return changed.replace(old, new)


def encodings(image: bytes, signature_tlv: int) -> list[Case]:
    """The image's true ECDSA signature, in DER and in two forms that are not DER."""
    r, s = utils.decode_dss_signature(image[signature_tlv + 4 :])
    # n - s is as valid as s, and the greater has its top bit set.
    high = max(s, ec.SECP256R1.group_order - s).to_bytes(32)

    def with_s(contents: bytes) -> bytes:
        integers = (r.to_bytes(r.bit_length() // 8 + 1), contents)
        pair = b"".join(bytes([0x02, len(each)]) + each for each in integers)
        changed = image[: signature_tlv + 4] + bytes([0x30, len(pair)]) + pair
        tlvs = len(hashed_part(image))
        changed = put(changed, tlvs + 2, "H", len(changed) - tlvs)
        return put(changed, signature_tlv + 2, "H", len(pair) + 2)

    return [
        Case("s in its upper half", with_s(b"\0" + high), "ACCEPTED"),
        Case("s negative", with_s(high), "BAD_SIGNATURE"),
        Case("s with a needless zero", with_s(b"\0\0" + high), "BAD_SIGNATURE"),
    ]


def cases(stem: Path, key: PrivateKey, stranger: PrivateKey, payload: bytes) -> list[Case]:
    """`key` is the trusted one, and `stranger` is another of its kind."""
    image = sign(stem, key, payload)
    counted = sign(Path(f"{stem}-counted"), key, payload, "--security-counter", "7", "--pad-sig")
    foreign = sign(Path(f"{stem}-foreign"), stranger, payload)
    theirs, ours = (hashlib.sha256(public_der(each)).digest() for each in (stranger, key))

    tlvs = len(hashed_part(image))
    counter = len(hashed_part(counted)) - 4
    # After the area's four bytes come the hash, the key's hash and the signature.
    hash_tlv, signature_tlv = tlvs + 4, tlvs + 4 + 36 + 36
    twice = image + image[hash_tlv : hash_tlv + 36]
    changed = flip(image, tlvs - 1)

    def made_with(verdict: str, *options: str) -> Case:
        slot = sign(Path(f"{stem}{options[0]}"), key, payload, *options)
        return Case(f"made with {options[0]}", slot, verdict)

    if isinstance(key, ec.EllipticCurvePrivateKey):
        of_its_kind = encodings(image, signature_tlv)
        of_its_kind.append(made_with("BAD_HASH", "--encrypt", f"{stem}.pem"))
    else:
        of_its_kind = [made_with("MALFORMED", "--sha", "512"), made_with("MALFORMED", "--pure")]
    return [
        Case("as signed", image, "ACCEPTED"),
        Case("with a security counter, in a longer slot", counted + b"\xff" * 64, "ACCEPTED"),
        Case("payload changed", changed, "BAD_HASH"),
        Case("version changed", flip(image, VERSION), "BAD_HASH"),
        Case("security counter changed", flip(counted, counter), "BAD_HASH"),
        Case("payload changed, hash corrected", rehash(image, changed), "BAD_SIGNATURE"),
        Case("signature changed", flip(image, len(image) - 2), "BAD_SIGNATURE"),
        Case("signed by a stranger", foreign, "OTHER_KEY"),
        Case("signed by a stranger, in our name", foreign.replace(theirs, ours), "BAD_SIGNATURE"),
        Case("no signature", put(image, tlvs + 2, "H", signature_tlv - tlvs), "MALFORMED"),
        Case("two hashes", put(twice, tlvs + 2, "H", len(twice) - tlvs), "MALFORMED"),
        Case("erased slot", b"\xff" * 64, "MALFORMED"),
        Case("last byte missing", image[:-1], "MALFORMED"),
        Case("payload's size wraps", put(image, PAYLOAD_SIZE, "I", 2**32 - 8), "MALFORMED"),
        Case("protected size wrong", flip(counted, PROTECTED_SIZE), "MALFORMED"),
        Case("TLV area shorter than its head", put(image, tlvs + 2, "H", 3), "MALFORMED"),
        Case("TLV longer than its area", put(image, signature_tlv + 2, "H", 0xFFFF), "MALFORMED"),
        made_with("MALFORMED", "--public-key-format", "full"),
        *of_its_kind,
    ]
