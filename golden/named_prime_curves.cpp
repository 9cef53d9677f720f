// The constants of FIPS 186-4 (appendix D.1.2), SEC 2 (section 2.4.1) and RFC 5639 (section 3).
#include <algorithm>
#include <stdexcept>

#include "golden/prime_curve.h"

namespace golden {

namespace {

Int hex(const char* digits) { return Int{digits, 16}; }

}  // namespace

const std::vector<PrimeCurve>& prime_curves() {
  static const std::vector<PrimeCurve> curves{
      {hex("fffffffffffffffffffffffffffffffeffffffffffffffff"),
       {.name = "P-192",
        .aliases = {"prime192v1", "secp192r1"},
        .a = hex("fffffffffffffffffffffffffffffffefffffffffffffffc"),
        .b = hex("64210519e59c80e70fa7e9ab72243049feb8deecc146b9b1"),
        .generator = {hex("188da80eb03090f67cbf20eb43a18800f4ff0afd82ff1012"),
                      hex("7192b95ffc8da78631011ed6b24cdd573f977a11e794811")},
        .order = hex("ffffffffffffffffffffffff99def836146bc9b1b4d22831"),
        .cofactor = 1}},
      {hex("ffffffffffffffffffffffffffffffff000000000000000000000001"),
       {.name = "P-224",
        .aliases = {"secp224r1"},
        .a = hex("fffffffffffffffffffffffffffffffefffffffffffffffffffffffe"),
        .b = hex("b4050a850c04b3abf54132565044b0b7d7bfd8ba270b39432355ffb4"),
        .generator = {hex("b70e0cbd6bb4bf7f321390b94a03c1d356c21122343280d6115c1d21"),
                      hex("bd376388b5f723fb4c22dfe6cd4375a05a07476444d5819985007e34")},
        .order = hex("ffffffffffffffffffffffffffff16a2e0b8f03e13dd29455c5c2a3d"),
        .cofactor = 1}},
      {hex("ffffffff00000001000000000000000000000000ffffffffffffffffffffffff"),
       {.name = "P-256",
        .aliases = {"prime256v1", "secp256r1"},
        .a = hex("ffffffff00000001000000000000000000000000fffffffffffffffffffffffc"),
        .b = hex("5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b"),
        .generator = {hex("6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296"),
                      hex("4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5")},
        .order = hex("ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551"),
        .cofactor = 1}},
      {hex("fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffeff"
           "ffffff0000000000000000ffffffff"),
       {.name = "P-384",
        .aliases = {"secp384r1"},
        .a = hex("fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffeff"
                 "ffffff0000000000000000fffffffc"),
        .b = hex("b3312fa7e23ee7e4988e056be3f82d19181d9c6efe8141120314088f5013875ac6"
                 "56398d8a2ed19d2a85c8edd3ec2aef"),
        .generator = {hex("aa87ca22be8b05378eb1c71ef320ad746e1d3b628ba79b9859f741e082542a3855"
                          "02f25dbf55296c3a545e3872760ab7"),
                      hex("3617de4a96262c6f5d9e98bf9292dc29f8f41dbd289a147ce9da3113b5f0b8c00a"
                          "60b1ce1d7e819d7a431d7c90ea0e5f")},
        .order = hex("ffffffffffffffffffffffffffffffffffffffffffffffffc7634d81f4372ddf58"
                     "1a0db248b0a77aecec196accc52973"),
        .cofactor = 1}},
      {hex("1fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff"
           "fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff"),
       {.name = "P-521",
        .aliases = {"secp521r1"},
        .a = hex("1fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff"
                 "ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc"),
        .b = hex("51953eb9618e1c9a1f929a21a0b68540eea2da725b99b315f3b8b489918ef109e1"
                 "56193951ec7e937b1652c0bd3bb1bf073573df883d2c34f1ef451fd46b503f00"),
        .generator = {hex("c6858e06b70404e9cd9e3ecb662395b4429c648139053fb521f828af606b4d3dba"
                          "a14b5e77efe75928fe1dc127a2ffa8de3348b3c1856a429bf97e7e31c2e5bd66"),
                      hex("11839296a789a3bc0045c8a5fb42c7d1bd998f54449579b446817afbd17273e662"
                          "c97ee72995ef42640c550b9013fad0761353c7086a272c24088be94769fd16650")},
        .order = hex("1fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff"
                     "a51868783bf2f966b7fcc0148f709a5d03bb5c9b8899c47aebb6fb71e91386409"),
        .cofactor = 1}},
      {hex("fffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f"),
       {.name = "secp256k1",
        .aliases = {},
        .a = 0,
        .b = 7,
        .generator = {hex("79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798"),
                      hex("483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8")},
        .order = hex("fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141"),
        .cofactor = 1}},
      {hex("e95e4a5f737059dc60dfc7ad95b3d8139515620f"),
       {.name = "brainpoolP160r1",
        .aliases = {},
        .a = hex("340e7be2a280eb74e2be61bada745d97e8f7c300"),
        .b = hex("1e589a8595423412134faa2dbdec95c8d8675e58"),
        .generator = {hex("bed5af16ea3f6a4f62938c4631eb5af7bdbcdbc3"),
                      hex("1667cb477a1a8ec338f94741669c976316da6321")},
        .order = hex("e95e4a5f737059dc60df5991d45029409e60fc09"),
        .cofactor = 1}},
      {hex("c302f41d932a36cda7a3463093d18db78fce476de1a86297"),
       {.name = "brainpoolP192r1",
        .aliases = {},
        .a = hex("6a91174076b1e0e19c39c031fe8685c1cae040e5c69a28ef"),
        .b = hex("469a28ef7c28cca3dc721d044f4496bcca7ef4146fbf25c9"),
        .generator = {hex("c0a0647eaab6a48753b033c56cb0f0900a2f5c4853375fd6"),
                      hex("14b690866abd5bb88b5f4828c1490002e6773fa2fa299b8f")},
        .order = hex("c302f41d932a36cda7a3462f9e9e916b5be8f1029ac4acc1"),
        .cofactor = 1}},
      {hex("d7c134aa264366862a18302575d1d787b09f075797da89f57ec8c0ff"),
       {.name = "brainpoolP224r1",
        .aliases = {},
        .a = hex("68a5e62ca9ce6c1c299803a6c1530b514e182ad8b0042a59cad29f43"),
        .b = hex("2580f63ccfe44138870713b1a92369e33e2135d266dbb372386c400b"),
        .generator = {hex("d9029ad2c7e5cf4340823b2a87dc68c9e4ce3174c1e6efdee12c07d"),
                      hex("58aa56f772c0726f24c6b89e4ecdac24354b9e99caa3f6d3761402cd")},
        .order = hex("d7c134aa264366862a18302575d0fb98d116bc4b6ddebca3a5a7939f"),
        .cofactor = 1}},
      {hex("a9fb57dba1eea9bc3e660a909d838d726e3bf623d52620282013481d1f6e5377"),
       {.name = "brainpoolP256r1",
        .aliases = {},
        .a = hex("7d5a0975fc2c3057eef67530417affe7fb8055c126dc5c6ce94a4b44f330b5d9"),
        .b = hex("26dc5c6ce94a4b44f330b5d9bbd77cbf958416295cf7e1ce6bccdc18ff8c07b6"),
        .generator = {hex("8bd2aeb9cb7e57cb2c4b482ffc81b7afb9de27e1e3bd23c23a4453bd9ace3262"),
                      hex("547ef835c3dac4fd97f8461a14611dc9c27745132ded8e545c1d54c72f046997")},
        .order = hex("a9fb57dba1eea9bc3e660a909d838d718c397aa3b561a6f7901e0e82974856a7"),
        .cofactor = 1}},
      {hex("d35e472036bc4fb7e13c785ed201e065f98fcfa6f6f40def4f92b9ec7893ec28fc"
           "d412b1f1b32e27"),
       {.name = "brainpoolP320r1",
        .aliases = {},
        .a = hex("3ee30b568fbab0f883ccebd46d3f3bb8a2a73513f5eb79da66190eb085ffa9f492"
                 "f375a97d860eb4"),
        .b = hex("520883949dfdbc42d3ad198640688a6fe13f41349554b49acc31dccd884539816f"
                 "5eb4ac8fb1f1a6"),
        .generator = {hex("43bd7e9afb53d8b85289bcc48ee5bfe6f20137d10a087eb6e7871e2a10a599c710"
                          "af8d0d39e20611"),
                      hex("14fdd05545ec1cc8ab4093247f77275e0743ffed117182eaa9c77877aaac6ac7d3"
                          "5245d1692e8ee1")},
        .order = hex("d35e472036bc4fb7e13c785ed201e065f98fcfa5b68f12a32d482ec7ee8658e986"
                     "91555b44c59311"),
        .cofactor = 1}},
      {hex("8cb91e82a3386d280f5d6f7e50e641df152f7109ed5456b412b1da197fb71123ac"
           "d3a729901d1a71874700133107ec53"),
       {.name = "brainpoolP384r1",
        .aliases = {},
        .a = hex("7bc382c63d8c150c3c72080ace05afa0c2bea28e4fb22787139165efba91f90f8a"
                 "a5814a503ad4eb04a8c7dd22ce2826"),
        .b = hex("4a8c7dd22ce28268b39b55416f0447c2fb77de107dcd2a62e880ea53eeb62d57cb"
                 "4390295dbc9943ab78696fa504c11"),
        .generator = {hex("1d1c64f068cf45ffa2a63a81b7c13f6b8847a3e77ef14fe3db7fcafe0cbd10e8e8"
                          "26e03436d646aaef87b2e247d4af1e"),
                      hex("8abe1d7520f9c2a45cb1eb8e95cfd55262b70b29feec5864e19c054ff99129280e"
                          "4646217791811142820341263c5315")},
        .order = hex("8cb91e82a3386d280f5d6f7e50e641df152f7109ed5456b31f166e6cac0425a7cf"
                     "3ab6af6b7fc3103b883202e9046565"),
        .cofactor = 1}},
      {hex("aadd9db8dbe9c48b3fd4e6ae33c9fc07cb308db3b3c9d20ed6639cca703308717d"
           "4d9b009bc66842aecda12ae6a380e62881ff2f2d82c68528aa6056583a48f3"),
       {.name = "brainpoolP512r1",
        .aliases = {},
        .a = hex("7830a3318b603b89e2327145ac234cc594cbdd8d3df91610a83441caea9863bc2d"
                 "ed5d5aa8253aa10a2ef1c98b9ac8b57f1117a72bf2c7b9e7c1ac4d77fc94ca"),
        .b = hex("3df91610a83441caea9863bc2ded5d5aa8253aa10a2ef1c98b9ac8b57f1117a72b"
                 "f2c7b9e7c1ac4d77fc94cadc083e67984050b75ebae5dd2809bd638016f723"),
        .generator = {hex("81aee4bdd82ed9645a21322e9c4c6a9385ed9f70b5d916c1b43b62eef4d0098eff"
                          "3b1f78e2d0d48d50d1687b93b97d5f7c6d5047406a5e688b352209bcb9f822"),
                      hex("7dde385d566332ecc0eabfa9cf7822fdf209f70024a57b1aa000c55b881f8111b2"
                          "dcde494a5f485e5bca4bd88a2763aed1ca2b2fa8f0540678cd1e0f3ad80892")},
        .order = hex("aadd9db8dbe9c48b3fd4e6ae33c9fc07cb308db3b3c9d20ed6639cca7033087055"
                     "3e5c414ca92619418661197fac10471db1d381085ddaddb58796829ca90069"),
        .cofactor = 1}},
  };
  return curves;
}

const PrimeCurve& prime_curve(std::string_view name) {
  for (const auto& curve : prime_curves()) {
    const auto& aliases = curve.aliases;
    if (curve.name == name || std::count(aliases.begin(), aliases.end(), name) > 0) return curve;
  }
  throw std::out_of_range{"no prime curve is called " + std::string{name}};
}

}  // namespace golden
