// What each of the accelerator's operations needs. Latency: one cycle, and two for `bars`.
//
// Bit i of a mask stands for source i, which is also the engine's slot i. An operation's five low
// bits are the engine's `req_op`. The constants OP_ are part of the register map: see
// pk_top_registers. In their comments, the `keys` are **bold** and the `public_only` sources are in
// *italics*. pk_top_sha2_operations has the rows of the hash engine.
`default_nettype none

module pk_top_operations (
    input  wire        clk,
    input  wire [ 6:0] operation,
    input  wire [ 9:0] mod_bytes, exp_bytes, prime_bytes,
    output reg         known,
    output reg  [ 4:0] engine,        // one lane, or none
    output reg  [ 4:0] req_op,

    output reg  [10:0] sources,
    output reg  [10:0] keys,          // may be write-only and still leave the result readable
    output reg  [10:0] public_only,   // must not be write-only
    output reg  [10:0] bars,          // if write-only, they bar the result from tags
    output reg         gives_tag,     // no source may be barred

    // The sources that have another length than the modulus's.
    output reg  [10:0] exp_length, prime_length, fixed_length,
    output reg  [ 7:0] fixed_bytes,
    output reg  [ 7:0] result_bytes,  // 0 for the modulus's length

    output reg         gives_point,
    output reg         gives_pair,    // two results, which a point is too
    output reg         gives_nothing,
    output reg         reduces, copies, reverses, erases, withholds, releases, for_nonce
);
  localparam [6:0]
      OP_MONTGOMERY_PRODUCT      = 7'd0,   // a·b/R mod m | 0: m, 1: a, 2: b
      OP_PRODUCT                 = 7'd1,   // a·b mod m | 0: m, 1: a, 2: b
      OP_SUM                     = 7'd2,   // a + b mod m | 0: m, 1: a, 2: b
      OP_DIFFERENCE              = 7'd3,   // a − b mod m | 0: m, 1: a, 2: b
      OP_REDUCE                  = 7'd4,   // a mod m | 0: m, 1: a, with the exponent's length, at
                                           // most twice m's
      OP_POWER                   = 7'd5,   // a^e mod m | 0: m, 1: a, 3: **e**
      OP_POWER_PUBLIC            = 7'd6,   // a^e mod m, in a time that depends on e |
                                           // 0: m, 1: a, 3: *e*
      OP_RSA_PRIVATE             = 7'd7,   // a^d mod m, checked | 0: m, 1: a, 3: *e*,
                                           // 4 to 8: **p, q, dp, dq, 1/q**
      OP_PRIME_MULTIPLY          = 7'd8,   // k·P | 0: p, 1, 2: P, 3: **k**, 4: a, 5: b
      OP_PRIME_DOUBLE_MULTIPLY   = 7'd9,   // k·P + l·Q | 0: p, 1, 2: P, 3: k, 4: a, 5: b, 6: l,
                                           // 7, 8: Q
      OP_SIGNATURE_PRODUCT       = 7'd10,  // a·b mod m, as ECDSA's last step |
                                           // 0: m, 1: **a**, 2: **b**
      OP_BINARY_MULTIPLY         = 7'd16,  // k·P, on the ladder | 1, 2: *P*, 3: **k**, 4: *a*, 5: *b*
      OP_KOBLITZ_DOUBLE_MULTIPLY = 7'd17,  // k·P + l·Q | 1, 2: *P*, 3: *k*, 6: *l*, 7, 8: *Q*
      OP_BINARY_ADD              = 7'd18,  // P + Q, which it does not check |
                                           // 1, 2: *P*, 4: *a*, 7, 8: *Q*
      OP_PREPARE_KEY             = 7'd19,  // None: it keeps an RSA key's constants |
                                           // 0: m, 4, 5: **p, q**
      OP_PREPARE_CURVE           = 7'd20,  // None: it keeps a prime curve, and builds G's comb |
                                           // 0: p, 1, 2: G, 4: a, 5: b
      OP_BASE_MULTIPLY           = 7'd21,  // k·G, by the comb if that is G's |
                                           // 0: p, 1, 2: G, 3: **k**, 4: a, 5: b
      OP_SIGN                    = 7'd22,  // ECDSA's r and s, on a prime curve | 0: p, 1, 2: G,
                                           // 3: z, 4: a, 5: b, 6: n, 7: **d**, 8: **k**
      OP_VERIFY                  = 7'd23,  // None: it ends with code 7 unless the signature is valid |
                                           // 0: *p*, 1, 2: *G*, 3: *z*, 4: *a*, 5: *b*, 6: *n*,
                                           // 7, 8: *Q*; *r* and *s* in place of the two results
      OP_SHIFT                   = 7'd24,  // a, shifted right by the exponent's length modulo 8, in
                                           // bits | 1: a
      OP_ERASE                   = 7'd25,  // Clears the whole slot, which is then readable | None
      OP_ORDER_REDUCE            = 7'd26,  // As `OP_REDUCE`, and it keeps the modulus as a curve's
                                           // order | 0: n, 1: a
      OP_SIGN_SCALARS            = 7'd27,  // ECDSA's r and s, from the x of k·G |
                                           // 0: n, 1: x, 3: z, 7: **d**, 8: **k**
      OP_VERIFY_SCALARS          = 7'd28,  // z/s and r/s mod n | 0: n, 3: z, 7: r, 8: s
      OP_REVERSE                 = 7'd32,  // a, padded to whole words, with its bytes in reverse
                                           // order. It needs another slot than a's | 1: a
      OP_X25519                  = 7'd48,  // X25519(k, u) | 1: u, 3: **k**
      OP_X25519_BASE             = 7'd49,  // X25519(k, 9), by the comb | 3: **k**
      OP_ED25519_PUBLIC          = 7'd50,  // A, which it also keeps | 7: **a**
      OP_ED25519_COMMIT          = 7'd56,  // R, which it withholds, and A | 7: **a**,
                                           // 8: **the nonce's hash**
      OP_ED25519_RESPOND         = 7'd57,  // S, and it releases R. It ends with code 7 if sources 1
                                           // and 8 differ | 1, 8: **the nonce's hash** from each
                                           // pass, 3: **the hash of R, A and M**, 7: **a**
      OP_DIGEST_REDUCE           = 7'd58,  // As `OP_ORDER_REDUCE`, and its cycles count as the
                                           // nonce's | 0: n, 1: a
      OP_ED25519_VERIFY          = 7'd61,  // None: it ends with code 7 unless the signature is valid |
                                           // 1: *A*, 3: *the hash of R, A and M*, 7: *R*, 8: *S*
      OP_ED25519_VALIDATE        = 7'd62,  // None: it refuses an A whose order is not L | 1: *A*
      OP_DECOMPRESS              = 7'd63;  // x and y, on a prime curve | 0: *p*, 1: *x*,
                                           // 2: *y's parity*, 4: *a*, 5: *b*

  localparam integer ENGINE_MONTGOMERY = 0, ENGINE_LADDER = 1, ENGINE_KOBLITZ = 2, ENGINE_ADDER = 3,
                     ENGINE_HASH = 4;
  localparam [4:0] NO_ENGINE = 0, MONTGOMERY = 1 << ENGINE_MONTGOMERY, LADDER = 1 << ENGINE_LADDER,
                   KOBLITZ = 1 << ENGINE_KOBLITZ, ADDER = 1 << ENGINE_ADDER, HASH = 1 << ENGINE_HASH;
  localparam [2:0] NUMBER = 3'b000, NOTHING = 3'b001, PAIR = 3'b010, POINT = 3'b110;

  localparam [10:0] NONE = 11'h000, ALL = 11'h7ff;
  localparam [10:0] MODULUS = 11'h001, A = 11'h002, B = 11'h004, EXPONENT = 11'h008;
  localparam [10:0] PRIMES = 11'h030, CRT = 11'h1f0;
  localparam [10:0] P = A | B, K = EXPONENT, CURVE_A = 11'h010, CURVE_B = 11'h020, L = 11'h040,
                    Q = 11'h180, CURVE_AB = CURVE_A | CURVE_B, CURVE = MODULUS | P | CURVE_AB;
  localparam [10:0] DIGEST = 11'h008, ORDER = 11'h040, D = 11'h080, NONCE = 11'h100,
                    R_AND_S = 11'h180;
  localparam [7:0] SHA512_BYTES = 8'd64;

  wire hash_known, hash_pair, hash_tag, hash_nonce;
  wire [5:0] hash_sources, hash_keys, hash_public, hash_bars, hash_exp, hash_prime, hash_fixed;
  wire [7:0] hash_fixed_bytes, hash_result_bytes;

  pk_top_sha2_operations sha2 (
      .clk(clk), .operation(operation),
      .mod_bytes(mod_bytes), .exp_bytes(exp_bytes), .prime_bytes(prime_bytes),
      .known(hash_known), .sources(hash_sources), .keys(hash_keys), .public_only(hash_public),
      .bars(hash_bars), .gives_tag(hash_tag), .exp_length(hash_exp), .prime_length(hash_prime),
      .fixed_length(hash_fixed), .fixed_bytes(hash_fixed_bytes), .result_bytes(hash_result_bytes),
      .gives_pair(hash_pair), .for_nonce(hash_nonce)
  );

  task row(input [4:0] lane, input [10:0] all, secret, open, input [2:0] gives);
    begin
      known <= 1'b1;
      engine <= lane;
      sources <= all;
      keys <= secret;
      public_only <= open;
      {gives_point, gives_pair, gives_nothing} <= gives;
    end
  endtask

  always @(posedge clk) begin
    case (operation)  //              Engine      Sources                     Keys       Public    Gives
      OP_MONTGOMERY_PRODUCT, OP_PRODUCT, OP_SUM, OP_DIFFERENCE:
                                  row(MONTGOMERY, MODULUS | A | B,            NONE,      NONE,     NUMBER);
      OP_SIGNATURE_PRODUCT:       row(MONTGOMERY, MODULUS | A | B,            A | B,     NONE,     NUMBER);
      OP_REDUCE, OP_ORDER_REDUCE, OP_DIGEST_REDUCE:
                                  row(MONTGOMERY, MODULUS | A,                NONE,      NONE,     NUMBER);
      OP_POWER:                   row(MONTGOMERY, MODULUS | A | EXPONENT,     EXPONENT,  NONE,     NUMBER);
      OP_POWER_PUBLIC:            row(MONTGOMERY, MODULUS | A | EXPONENT,     NONE,      EXPONENT, NUMBER);
      OP_RSA_PRIVATE:             row(MONTGOMERY, MODULUS | A | EXPONENT | CRT, CRT,     EXPONENT, NUMBER);
      OP_PREPARE_KEY:             row(MONTGOMERY, MODULUS | PRIMES,           NONE,      NONE,     NOTHING);

      OP_PRIME_MULTIPLY,
      OP_BASE_MULTIPLY:           row(MONTGOMERY, CURVE | K,                  K,         NONE,     POINT);
      OP_PRIME_DOUBLE_MULTIPLY:   row(MONTGOMERY, CURVE | K | L | Q,          NONE,      NONE,     POINT);
      OP_PREPARE_CURVE:           row(MONTGOMERY, CURVE,                      NONE,      NONE,     NOTHING);
      OP_DECOMPRESS:              row(MONTGOMERY, CURVE,                      NONE,      ALL,      PAIR);
      OP_SIGN:                    row(MONTGOMERY, CURVE | DIGEST | ORDER | D | NONCE,
                                                                              D | NONCE, NONE,     PAIR);
      OP_SIGN_SCALARS:            row(MONTGOMERY, MODULUS | A | DIGEST | D | NONCE,
                                                                              D | NONCE, NONE,     PAIR);
      OP_VERIFY:                  row(MONTGOMERY, ALL,                        NONE,      ALL,      NOTHING);
      OP_VERIFY_SCALARS:          row(MONTGOMERY, MODULUS | DIGEST | R_AND_S, NONE,      NONE,     PAIR);

      OP_X25519:                  row(MONTGOMERY, A | K,                      K,         NONE,     NUMBER);
      OP_X25519_BASE:             row(MONTGOMERY, K,                          K,         NONE,     NUMBER);
      OP_ED25519_PUBLIC:          row(MONTGOMERY, D,                          ALL,       NONE,     NUMBER);
      OP_ED25519_COMMIT:          row(MONTGOMERY, D | NONCE,                  ALL,       NONE,     PAIR);
      OP_ED25519_RESPOND:         row(MONTGOMERY, A | DIGEST | D | NONCE,     ALL,       NONE,     NUMBER);
      OP_ED25519_VERIFY:          row(MONTGOMERY, A | DIGEST | R_AND_S,       NONE,      ALL,      NOTHING);
      OP_ED25519_VALIDATE:        row(MONTGOMERY, A,                          NONE,      ALL,      NOTHING);

      OP_BINARY_MULTIPLY:         row(LADDER,     P | K | CURVE_AB,           K,         ~K,       POINT);
      OP_KOBLITZ_DOUBLE_MULTIPLY: row(KOBLITZ,    P | K | L | Q,              NONE,      ALL,      POINT);
      OP_BINARY_ADD:              row(ADDER,      P | CURVE_A | Q,            NONE,      ALL,      POINT);

      OP_SHIFT, OP_REVERSE:       row(NO_ENGINE,  A,                          NONE,      NONE,     NUMBER);
      OP_ERASE:                   row(NO_ENGINE,  NONE,                       NONE,      NONE,     NUMBER);

      default: begin
        row(HASH, {5'd0, hash_sources}, {5'd0, hash_keys}, {5'd0, hash_public},
            hash_pair ? PAIR : NUMBER);
        known <= hash_known;
      end
    endcase

    {exp_length, prime_length, fixed_length} <= {3{NONE}};
    fixed_bytes <= SHA512_BYTES;
    result_bytes <= 8'd0;
    case (operation)
      OP_REDUCE, OP_ORDER_REDUCE, OP_DIGEST_REDUCE: exp_length <= A;
      OP_POWER, OP_POWER_PUBLIC, OP_PRIME_MULTIPLY, OP_PRIME_DOUBLE_MULTIPLY, OP_BINARY_MULTIPLY,
      OP_KOBLITZ_DOUBLE_MULTIPLY:                   exp_length <= K | L;
      OP_RSA_PRIVATE, OP_PREPARE_KEY:               {exp_length, prime_length} <= {EXPONENT, CRT};
      OP_ED25519_COMMIT, OP_ED25519_RESPOND:        fixed_length <= A | DIGEST | NONCE;
      OP_ED25519_VERIFY:                            fixed_length <= DIGEST;
      default: ;
    endcase
    if (operation[6]) begin
      {exp_length[5:0], prime_length[5:0], fixed_length[5:0]} <= {hash_exp, hash_prime, hash_fixed};
      fixed_bytes  <= hash_fixed_bytes;
      result_bytes <= hash_result_bytes;
    end

    req_op    <= operation == OP_SIGNATURE_PRODUCT ? OP_PRODUCT[4:0] : operation[4:0];
    bars      <= {5'd0, hash_bars};
    gives_tag <= hash_tag;
    reduces   <= operation == OP_REDUCE || operation == OP_ORDER_REDUCE || operation == OP_DIGEST_REDUCE;
    copies    <= operation == OP_SHIFT || operation == OP_REVERSE;
    reverses  <= operation == OP_REVERSE;
    erases    <= operation == OP_ERASE;
    withholds <= operation == OP_ED25519_COMMIT;
    releases  <= operation == OP_ED25519_RESPOND;
    for_nonce <= operation == OP_DIGEST_REDUCE || hash_nonce;
  end
endmodule

`default_nettype wire
