# The operand slots and the global variables of all microprograms.
#
# R is 2^(the bits of the current words), at least 256 times the modulus. `SUM mod m` is SUM/R
# modulo m, and lies below SUM/R + m: below 2m for any sum up to 256 m^2. So values are only reduced
# fully on their way out.

slot 0  MODULUS
slot 1  A X POINT SECOND_PASS
slot 2  B Y PARITY
slot 3  EXPONENT K DIGEST
slot 4  PRIME_P CURVE_A
slot 5  PRIME_Q CURVE_B
slot 6  DP L ORDER
slot 7  DQ QX PRIVATE_KEY GIVEN_R
slot 8  Q_INVERSE QY NONCE GIVEN_S
slot 9  SIGNATURE_R RANDOM
slot 10 SIGNATURE_S
slot 12 RESULT
slot 13 RESULT_Y
slot 11 U1                      # the host cannot read these three
slot 14 SCRATCH
slot 15 U2

double w
long m m.inv m.r2               # the modulus, -1/m mod R, and R^2 mod m
long x y acc acc_q
long signature.r scalar

table 0 power
table 1 power_q

# What outlasts a request, under the marks that say whether it is whole.
context 1 PUBLIC                # the modulus of a public power
kept long public public.inv public.r2

context 2 KEY                   # an RSA key's modulus, and its primes, which have another length
context 3 PRIMES
kept long key.n key.n.inv key.n.r2 key.p key.p.inv key.p.r2 q q.inv q.r2

context 4 GROUP                 # a curve's order
kept long n n.inv n.r2

context 5 CURVE
context 6 PRIME                 # p has passed Fermat's test
context 0 FOLD                  # p is P-256's, and the fold is there. The hardware knows this number
short p p.inv p.r2 p4           # the last is 4p
short double p.bias             # 64 p^2, from which products may be subtracted
short mont.one mont.a mont.b3 mont.aa         # in Montgomery form: 1, a, 3b and a^2
short plain.one plain.a plain.b3 plain.aa     # and as they are, for the fold
kept short mont.b plain.b

context 7 COMB
kept short base.x base.y        # the point whose multiples the comb holds
comb 0 comb0
comb 1 comb1
comb 2 comb2
comb 3 comb3
comb 4 entry
comb 5 parent

short G.x G.y                   # a request's points, as they came
within x x Q.x Q.y
short S.x S.y S.z               # the running sum, in projective coordinates
short U.x U.y U.z               # another
short J.x J.y J.z J.t J.u       # the point that is being doubled, in Jacobian coordinates
short H.x H.y H.z H.t H.u       # another

table 0 first.x first.y first.z first.t
table 1 second.x second.y second.z second.t

# ---- Curve25519 ----

constant 0 FIELD FIELD.inv FIELD.r2
constant 3 SUBGROUP SUBGROUP.inv SUBGROUP.r2
constant 6 D ROOT BASE_X BASE_Y A24 SIGN_BIT HALF_R

context 8 EDWARDS_KEY
short ed.scalar ed.public       # Ed25519's clamped scalar, and its encoded public key

context 9 EDWARDS_COMB          # of affine points: x, y, and d*x*y in place of z
comb second 0 ed.comb0
comb second 1 ed.comb1
comb second 2 ed.comb2
comb second 3 ed.comb3
comb second 4 ed.entry
comb second 5 ed.parent
comb second 6 ed.backwards

within scalar m4 ed.one ed.d F.dt       # 4m; 1 and d, as the loops need them; d*F.t
within acc_q E.x E.y E.z E.t            # the running sum, in extended coordinates
within signature.r F.x F.y F.z F.t      # another
within signature.r X2 X3 Z2 Z3          # the ladder's two points
