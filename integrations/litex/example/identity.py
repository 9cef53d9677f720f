"""The example's secret, and the identity that follows from it by docs/vault.md alone."""

import hmac

from cryptography.hazmat.primitives.asymmetric import ec

# Public, and the same in every build. A device takes its own from fuses or a PUF.
EXAMPLE_SECRET = b"pkcore's example, and no secret!"
# As in firmware/identity.c.
LABEL = b"identity"

P256 = {
    "p": 0xFFFFFFFF00000001000000000000000000000000FFFFFFFFFFFFFFFFFFFFFFFF,
    "a": 0xFFFFFFFF00000001000000000000000000000000FFFFFFFFFFFFFFFFFFFFFFFC,
    "b": 0x5AC635D8AA3A93E7B3EBBD55769886BC651D06B0CC53B0F63BCE3C3E27D2604B,
    "n": 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551,
    "gx": 0x6B17D1F2E12C4247F8BCE6E563A440F277037D812DEB33A0F4A13945D898C296,
    "gy": 0x4FE342E2FE1A7F9B8EE7EB4A7C0F9E162BCE33576B315ECECBB6406837BF51F5,
}
LENGTH, FOR_ECDSA = 32, 1


def public_key(secret: bytes, label: bytes) -> ec.EllipticCurvePublicKey:
    """Of the key that the vault derives for ECDSA on P-256."""
    context = LENGTH.to_bytes(4, "little") + FOR_ECDSA.to_bytes(4, "little")
    context += b"".join(number.to_bytes(72, "little") for number in P256.values())
    fixed = label + b"\0" + context + (1024).to_bytes(4)
    blocks = b"".join(hmac.digest(secret, i.to_bytes(4) + fixed, "sha512") for i in (1, 2))
    d = int.from_bytes(blocks[: 2 * LENGTH], "little") % P256["n"]
    return ec.derive_private_key(d, ec.SECP256R1()).public_key()
