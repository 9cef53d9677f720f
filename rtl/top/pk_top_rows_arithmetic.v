// The operations below 64, for pk_top_operations, which explains the outputs. Latency: one cycle.
//
// It is mapped by itself: in a flat design Yosys makes the table twice as deep.
`default_nettype none

(* keep_hierarchy = "yes" *)
module pk_top_rows_arithmetic (
    input  wire        clk,
    input  wire [ 5:0] operation,
    output wire        known,
    output wire [ 3:0] engine,
    output reg  [ 4:0] req_op,
    output wire [10:0] sources, keys, public_only,
    output wire [10:0] exp_length, prime_length, fixed_length,
    output wire        gives_point, gives_pair, gives_nothing,
    output reg         reduces, copies, reverses, erases, withholds, releases, for_nonce
);
  localparam [5:0]
      OP_MONTGOMERY_PRODUCT      = 6'd0,   // a·b/R mod m | 0: m, 1: a, 2: b
      OP_PRODUCT                 = 6'd1,   // a·b mod m | 0: m, 1: a, 2: b
      OP_SUM                     = 6'd2,   // a + b mod m | 0: m, 1: a, 2: b
      OP_DIFFERENCE              = 6'd3,   // a − b mod m | 0: m, 1: a, 2: b
      OP_REDUCE                  = 6'd4,   // a mod m | 0: m, 1: a, with the exponent's length, at
                                           // most twice m's
      OP_POWER                   = 6'd5,   // a^e mod m | 0: m, 1: a, 3: **e**
      OP_POWER_PUBLIC            = 6'd6,   // a^e mod m, in a time that depends on e |
                                           // 0: m, 1: a, 3: *e*
      OP_RSA_PRIVATE             = 6'd7,   // a^d mod m, checked | 0: m, 1: a, 3: *e*,
                                           // 4 to 8: **p, q, dp, dq, 1/q**
      OP_PRIME_MULTIPLY          = 6'd8,   // k·P | 0: p, 1, 2: P, 3: **k**, 4: a, 5: b
      OP_PRIME_DOUBLE_MULTIPLY   = 6'd9,   // k·P + l·Q | 0: p, 1, 2: P, 3: k, 4: a, 5: b, 6: l,
                                           // 7, 8: Q
      OP_SIGNATURE_PRODUCT       = 6'd10,  // a·b mod m, as ECDSA's last step |
                                           // 0: m, 1: **a**, 2: **b**
      OP_BINARY_MULTIPLY         = 6'd16,  // k·P, on the ladder | 1, 2: *P*, 3: **k**, 4: *a*, 5: *b*
      OP_KOBLITZ_DOUBLE_MULTIPLY = 6'd17,  // k·P + l·Q | 1, 2: *P*, 3: *k*, 6: *l*, 7, 8: *Q*
      OP_BINARY_ADD              = 6'd18,  // P + Q, which it does not check |
                                           // 1, 2: *P*, 4: *a*, 7, 8: *Q*
      OP_PREPARE_KEY             = 6'd19,  // None: it keeps an RSA key's constants |
                                           // 0: m, 4, 5: **p, q**
      OP_PREPARE_CURVE           = 6'd20,  // None: it keeps a prime curve, and builds G's comb |
                                           // 0: p, 1, 2: G, 4: a, 5: b
      OP_BASE_MULTIPLY           = 6'd21,  // k·G, by the comb if that is G's |
                                           // 0: p, 1, 2: G, 3: **k**, 4: a, 5: b
      OP_SIGN                    = 6'd22,  // ECDSA's r and s, on a prime curve | 0: p, 1, 2: G,
                                           // 3: z, 4: a, 5: b, 6: n, 7: **d**, 8: **k**
      OP_VERIFY                  = 6'd23,  // None: it ends with code 7 unless the signature is valid |
                                           // 0: *p*, 1, 2: *G*, 3: *z*, 4: *a*, 5: *b*, 6: *n*,
                                           // 7, 8: *Q*; *r* and *s* in place of the two results
      OP_SHIFT                   = 6'd24,  // a, shifted right by the exponent's length modulo 8, in
                                           // bits | 1: a
      OP_ERASE                   = 6'd25,  // Clears the whole slot, which is then readable | None
      OP_ORDER_REDUCE            = 6'd26,  // As `OP_REDUCE`, and it keeps the modulus as a curve's
                                           // order | 0: n, 1: a
      OP_SIGN_SCALARS            = 6'd27,  // ECDSA's r and s, from the x of k·G |
                                           // 0: n, 1: x, 3: z, 7: **d**, 8: **k**
      OP_VERIFY_SCALARS          = 6'd28,  // z/s and r/s mod n | 0: n, 3: z, 7: r, 8: s
      OP_REVERSE                 = 6'd32,  // a, padded to whole words, with its bytes in reverse
                                           // order. It needs another slot than a's | 1: a
      OP_DIGEST_REDUCE           = 6'd43,  // a mod n, for an a below 2n. Its cycles count as the
                                           // nonce's | 0: n, 1: a
      OP_X25519                  = 6'd48,  // X25519(k, u) | 1: u, 3: **k**
      OP_X25519_BASE             = 6'd49,  // X25519(k, 9), by the comb | 3: **k**
      OP_ED25519_PUBLIC          = 6'd50,  // A, which it also keeps | 7: **a**
      OP_ED25519_COMMIT          = 6'd56,  // R, which it withholds, and A | 7: **a**,
                                           // 8: **the nonce's hash**
      OP_ED25519_RESPOND         = 6'd57,  // S, and it releases R. It ends with code 7 if sources 1
                                           // and 8 differ | 1, 8: **the nonce's hash** from each
                                           // pass, 3: **the hash of R, A and M**, 7: **a**
      OP_ED25519_VERIFY          = 6'd61,  // None: it ends with code 7 unless the signature is valid |
                                           // 1: *A*, 3: *the hash of R, A and M*, 7: *R*, 8: *S*
      OP_ED25519_VALIDATE        = 6'd62,  // None: it refuses an A whose order is not L | 1: *A*
      OP_DECOMPRESS              = 6'd63;  // x and y, on a prime curve | 0: *p*, 1: *x*,
                                           // 2: *y's parity*, 4: *a*, 5: *b*

  localparam integer ENGINE_MONTGOMERY = 0, ENGINE_LADDER = 1, ENGINE_KOBLITZ = 2, ENGINE_ADDER = 3;
  localparam [3:0] NO_ENGINE = 0, MONTGOMERY = 1 << ENGINE_MONTGOMERY, LADDER = 1 << ENGINE_LADDER,
                   KOBLITZ = 1 << ENGINE_KOBLITZ, ADDER = 1 << ENGINE_ADDER;
  localparam [0:0] KNOWN = 1'b1;

  localparam [10:0] NONE = 11'h000, ALL = 11'h7ff;
  localparam [10:0] MODULUS = 11'h001, A = 11'h002, B = 11'h004, E = 11'h008;
  localparam [10:0] PRIMES = 11'h030, CRT = 11'h1f0;
  localparam [10:0] P = A | B, K = E, CURVE_A = 11'h010, CURVE_AB = 11'h030, L = 11'h040,
                    Q = 11'h180, CURVE = MODULUS | P | CURVE_AB;
  // Of a signature: the digest, the order, the private key, the nonce, and its two halves.
  localparam [10:0] Z = 11'h008, N = 11'h040, D = 11'h080, NONCE = 11'h100, D_K = D | NONCE,
                    R_S = 11'h180;

  // The sources that have the exponent's length, the primes', and that of SHA-512's digest.
  localparam [32:0] ALIKE   = {NONE,  NONE, NONE},
                    LONG_A  = {A,     NONE, NONE},
                    SCALARS = {K | L, NONE, NONE},
                    RSA     = {E,     CRT,  NONE},
                    LONG_Z  = {NONE,  NONE, Z},
                    HASHES  = {NONE,  NONE, A | Z | NONCE};
  localparam [2:0] NUMBER = 3'b000, NOTHING = 3'b001, PAIR = 3'b010, POINT = 3'b110;

  reg [73:0] row;
  assign {known, engine, sources, keys, public_only, exp_length, prime_length, fixed_length,
          gives_point, gives_pair, gives_nothing} = row;

  always @(posedge clk) begin
    case (operation)  //                       Engine      Sources                Keys   Public Lengths Gives
      OP_MONTGOMERY_PRODUCT, OP_PRODUCT, OP_SUM, OP_DIFFERENCE:
                                row <= {KNOWN, MONTGOMERY, MODULUS | A | B,       NONE,  NONE, ALIKE,   NUMBER};
      OP_SIGNATURE_PRODUCT:     row <= {KNOWN, MONTGOMERY, MODULUS | A | B,       A | B, NONE, ALIKE,   NUMBER};
      OP_DIGEST_REDUCE:         row <= {KNOWN, MONTGOMERY, MODULUS | A,           NONE,  NONE, ALIKE,   NUMBER};
      OP_REDUCE, OP_ORDER_REDUCE:
                                row <= {KNOWN, MONTGOMERY, MODULUS | A,           NONE,  NONE, LONG_A,  NUMBER};
      OP_POWER:                 row <= {KNOWN, MONTGOMERY, MODULUS | A | E,       E,     NONE, SCALARS, NUMBER};
      OP_POWER_PUBLIC:          row <= {KNOWN, MONTGOMERY, MODULUS | A | E,       NONE,  E,    SCALARS, NUMBER};
      OP_RSA_PRIVATE:           row <= {KNOWN, MONTGOMERY, MODULUS | A | E | CRT, CRT,   E,    RSA,     NUMBER};
      OP_PREPARE_KEY:           row <= {KNOWN, MONTGOMERY, MODULUS | PRIMES,      NONE,  NONE, RSA,     NOTHING};

      OP_PRIME_MULTIPLY:        row <= {KNOWN, MONTGOMERY, CURVE | K,             K,     NONE, SCALARS, POINT};
      OP_PRIME_DOUBLE_MULTIPLY: row <= {KNOWN, MONTGOMERY, CURVE | K | L | Q,     NONE,  NONE, SCALARS, POINT};
      OP_BASE_MULTIPLY:         row <= {KNOWN, MONTGOMERY, CURVE | K,             K,     NONE, ALIKE,   POINT};
      OP_PREPARE_CURVE:         row <= {KNOWN, MONTGOMERY, CURVE,                 NONE,  NONE, ALIKE,   NOTHING};
      OP_DECOMPRESS:            row <= {KNOWN, MONTGOMERY, CURVE,                 NONE,  ALL,  ALIKE,   PAIR};
      OP_SIGN:                  row <= {KNOWN, MONTGOMERY, CURVE | Z | N | D_K,   D_K,   NONE, ALIKE,   PAIR};
      OP_SIGN_SCALARS:          row <= {KNOWN, MONTGOMERY, MODULUS | A | Z | D_K, D_K,   NONE, ALIKE,   PAIR};
      OP_VERIFY:                row <= {KNOWN, MONTGOMERY, ALL,                   NONE,  ALL,  ALIKE,   NOTHING};
      OP_VERIFY_SCALARS:        row <= {KNOWN, MONTGOMERY, MODULUS | Z | R_S,     NONE,  NONE, ALIKE,   PAIR};

      OP_X25519:                row <= {KNOWN, MONTGOMERY, A | K,                 K,     NONE, ALIKE,   NUMBER};
      OP_X25519_BASE:           row <= {KNOWN, MONTGOMERY, K,                     K,     NONE, ALIKE,   NUMBER};
      OP_ED25519_PUBLIC:        row <= {KNOWN, MONTGOMERY, D,                     ALL,   NONE, ALIKE,   NUMBER};
      OP_ED25519_COMMIT:        row <= {KNOWN, MONTGOMERY, D_K,                   ALL,   NONE, HASHES,  PAIR};
      OP_ED25519_RESPOND:       row <= {KNOWN, MONTGOMERY, A | Z | D_K,           ALL,   NONE, HASHES,  NUMBER};
      OP_ED25519_VERIFY:        row <= {KNOWN, MONTGOMERY, A | Z | R_S,           NONE,  ALL,  LONG_Z,  NOTHING};
      OP_ED25519_VALIDATE:      row <= {KNOWN, MONTGOMERY, A,                     NONE,  ALL,  ALIKE,   NOTHING};

      OP_BINARY_MULTIPLY:       row <= {KNOWN, LADDER,     P | K | CURVE_AB,      K,     ~K,   SCALARS, POINT};
      OP_KOBLITZ_DOUBLE_MULTIPLY:
                                row <= {KNOWN, KOBLITZ,    P | K | L | Q,         NONE,  ALL,  SCALARS, POINT};
      OP_BINARY_ADD:            row <= {KNOWN, ADDER,      P | CURVE_A | Q,       NONE,  ALL,  ALIKE,   POINT};

      OP_SHIFT, OP_REVERSE:     row <= {KNOWN, NO_ENGINE,  A,                     NONE,  NONE, ALIKE,   NUMBER};
      OP_ERASE:                 row <= {KNOWN, NO_ENGINE,  NONE,                  NONE,  NONE, ALIKE,   NUMBER};
      default:                  row <= 0;
    endcase

    req_op    <= operation == OP_SIGNATURE_PRODUCT ? OP_PRODUCT[4:0] : operation[4:0];
    reduces   <= operation == OP_REDUCE || operation == OP_ORDER_REDUCE;
    copies    <= operation == OP_SHIFT || operation == OP_REVERSE;
    reverses  <= operation == OP_REVERSE;
    erases    <= operation == OP_ERASE;
    withholds <= operation == OP_ED25519_COMMIT;
    releases  <= operation == OP_ED25519_RESPOND;
    for_nonce <= operation == OP_DIGEST_REDUCE;
  end
endmodule

`default_nettype wire
