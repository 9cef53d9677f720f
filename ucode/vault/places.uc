# Where the vault's numbers lie, and what it asks of the engines.

# The sources. Source 0 is the handle, which the hardware takes as it is written.
place work slot 1 in.p in.z in.x in.u in.message in.modulus in.input
place work slot 2 in.a in.extra in.y in.dom in.e
place work slot 3 in.b in.k in.prime_p
place work slot 4 in.n in.curve_a in.prime_q
place work slot 5 in.gx in.curve_b in.dp
place work slot 6 in.gy in.order in.dq
place work slot 7 in.d in.label in.q_inverse
place work slot 8 in.random

place work slot 12 out.first
place work slot 13 out.second

place work 1152 block           # the last random bytes
place work 1168 z               # a digest, modulo n
place work 1200 derived
place work 1216 derived.high
place work 1232 seed
# These outlast a request, from one pass of an Ed25519 signature to the next.
place work 1280 nonce_state
place work 1330 challenge_state
place work 1380 spare_state
place work 1430 nonce
place work 1446 commitment

# A key's record. Its sum is private, and so is all from word 148 on.
# A curve's numbers have 72 bytes each, the least significant first.
place record 0 key.sum          # makes the exclusive or of a curve key's 664 bytes 0
place record 1 key.bytes
place record 2 key.kind
place record 3 key.p
place record 21 key.a
place record 39 key.b
place record 57 key.n
place record 75 key.gx
place record 93 key.gy
place record 111 key.x
place record 129 key.y
place record 148 key.d
place record 156 key.prefix

place record 3 key.lengths
place record 4 key.modulus
place record 132 key.e
place record 148 key.prime_p
place record 220 key.prime_q
place record 292 key.dp
place record 364 key.dq
place record 436 key.q_inverse

place zero 0 zeros
place result 0 first
place result slot 1 second
place secret 0 device_secret
place entropy 0 port
place constant 0 dom_label
place constant 8 counter.one
place constant 9 counter.two
place constant 10 derived_bits
place registers 0 request.bytes all_lengths
place registers 1 request.kind kind
place registers 2 request.lengths
place registers 3 request.handle
place registers 4 total
place sum 0 sum
place receipt 0 receipt

place montgomery slot 0 m.modulus
place montgomery slot 1 m.a m.x m.second_pass
place montgomery slot 2 m.b m.y
place montgomery slot 3 m.k m.digest m.e
place montgomery slot 4 m.curve_a m.prime_p
place montgomery slot 5 m.curve_b m.prime_q
place montgomery slot 6 m.order m.dp
place montgomery slot 7 m.key m.dq
place montgomery slot 8 m.nonce m.q_inverse
place montgomery slot 9 m.random

place hash slot 0 h.state h.order
place hash slot 1 h.message
place hash slot 2 h.head
place hash slot 3 h.backwards
place hash slot 4 h.key h.prefix_or_r
place hash slot 5 h.digest h.public_key

place ladder slot 1 l.x
place ladder slot 2 l.y
place ladder slot 3 l.k
place ladder slot 4 l.a
place ladder slot 5 l.b
place ladder slot 9 l.random
place ladder slot 10 l.long_k

request add montgomery 2
request power_public montgomery 6
request rsa_private montgomery 7
request point_multiply montgomery 8
request blinded_scalar montgomery 10
request digest_reduce montgomery 11
request blind montgomery 12
request blinded_multiply montgomery 13
request blinded_base_multiply montgomery 14
request x25519 montgomery 16
request x25519_base montgomery 17
request ed25519_public montgomery 18
request sign montgomery 22
request ed25519_commit montgomery 24
request ed25519_respond montgomery 25
request order_reduce montgomery 26
request sign_scalars montgomery 27

request rfc6979 hash 6 by_hash
request clear_hash hash 15
request sha512 hash 24
request sha512_update hash 25
request sha512_finish hash 26
request hmac_start hash 28
request hmac_finish hash 29
request ed25519_start hash 31

request ladder ladder 0
