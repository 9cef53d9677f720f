// What each of the accelerator's operations needs. Latency: one cycle.
//
// Bit i of a mask stands for source i, which is also the Montgomery engine's slot i. The constants
// OP_ are part of the register map: see pk_top_registers. In their comments, the `keys` are
// **bold** and the `public_only` sources are in *italics*.
`default_nettype none

module pk_top_operations #(
    parameter integer ENGINES = 4
) (
    input  wire               clk,
    input  wire [        4:0] operation,
    output reg                known,
    output reg  [ENGINES-1:0] engine,        // one lane, or none
    output reg  [       10:0] sources,
    output reg  [       10:0] keys,          // may be write-only and still leave the result readable
    output reg  [       10:0] public_only,   // must not be write-only
    output reg  [       10:0] exp_length,    // have the exponent's length, and not the modulus's
    output reg  [       10:0] prime_length,
    output reg                gives_point,
    output reg                gives_pair,    // two results, which a point is too
    output reg                gives_nothing,
    output reg  [        4:0] montgomery_op,
    output reg                reduces, shifts, erases
);
  localparam [4:0]
      OP_MONTGOMERY_PRODUCT      = 5'd0,   // a·b/R mod m | 0: m, 1: a, 2: b
      OP_PRODUCT                 = 5'd1,   // a·b mod m | 0: m, 1: a, 2: b
      OP_SUM                     = 5'd2,   // a + b mod m | 0: m, 1: a, 2: b
      OP_DIFFERENCE              = 5'd3,   // a − b mod m | 0: m, 1: a, 2: b
      OP_REDUCE                  = 5'd4,   // a mod m | 0: m, 1: a, with the exponent's length, at
                                           // most twice m's
      OP_POWER                   = 5'd5,   // a^e mod m | 0: m, 1: a, 3: **e**
      OP_POWER_PUBLIC            = 5'd6,   // a^e mod m, in a time that depends on e |
                                           // 0: m, 1: a, 3: *e*
      OP_RSA_PRIVATE             = 5'd7,   // a^d mod m, checked | 0: m, 1: a, 3: *e*,
                                           // 4 to 8: **p, q, dp, dq, 1/q**
      OP_PRIME_MULTIPLY          = 5'd8,   // k·P | 0: p, 1, 2: P, 3: **k**, 4: a, 5: b
      OP_PRIME_DOUBLE_MULTIPLY   = 5'd9,   // k·P + l·Q | 0: p, 1, 2: P, 3: k, 4: a, 5: b, 6: l,
                                           // 7, 8: Q
      OP_SIGNATURE_PRODUCT       = 5'd10,  // a·b mod m, as ECDSA's last step |
                                           // 0: m, 1: **a**, 2: **b**
      OP_BINARY_MULTIPLY         = 5'd16,  // k·P, on the ladder | 1, 2: *P*, 3: **k**, 4: *a*, 5: *b*
      OP_KOBLITZ_DOUBLE_MULTIPLY = 5'd17,  // k·P + l·Q | 1, 2: *P*, 3: *k*, 6: *l*, 7, 8: *Q*
      OP_BINARY_ADD              = 5'd18,  // P + Q, which it does not check |
                                           // 1, 2: *P*, 4: *a*, 7, 8: *Q*
      OP_PREPARE_KEY             = 5'd19,  // None: it keeps an RSA key's constants |
                                           // 0: m, 4, 5: **p, q**
      OP_PREPARE_CURVE           = 5'd20,  // None: it keeps a prime curve, and builds G's comb |
                                           // 0: p, 1, 2: G, 4: a, 5: b
      OP_BASE_MULTIPLY           = 5'd21,  // k·G, by the comb if that is G's |
                                           // 0: p, 1, 2: G, 3: **k**, 4: a, 5: b
      OP_SIGN                    = 5'd22,  // ECDSA's r and s, on a prime curve | 0: p, 1, 2: G,
                                           // 3: z, 4: a, 5: b, 6: n, 7: **d**, 8: **k**
      OP_VERIFY                  = 5'd23,  // None: it ends with code 7 unless the signature is valid |
                                           // 0: *p*, 1, 2: *G*, 3: *z*, 4: *a*, 5: *b*, 6: *n*,
                                           // 7, 8: *Q*; *r* and *s* in place of the two results
      OP_SHIFT                   = 5'd24,  // a, shifted right by the exponent's length modulo 8, in
                                           // bits | 1: a
      OP_ERASE                   = 5'd25,  // Clears the whole slot, which is then readable | None
      OP_ORDER_REDUCE            = 5'd26,  // As `OP_REDUCE`, and it keeps the modulus as a curve's
                                           // order | 0: n, 1: a
      OP_SIGN_SCALARS            = 5'd27,  // ECDSA's r and s, from the x of k·G |
                                           // 0: n, 1: x, 3: z, 7: **d**, 8: **k**
      OP_VERIFY_SCALARS          = 5'd28;  // z/s and r/s mod n | 0: n, 3: z, 7: r, 8: s

  localparam integer ENGINE_MONTGOMERY = 0, ENGINE_LADDER = 1, ENGINE_KOBLITZ = 2, ENGINE_ADDER = 3;
  localparam [ENGINES-1:0] NO_ENGINE = 0, MONTGOMERY = 1 << ENGINE_MONTGOMERY,
                           LADDER = 1 << ENGINE_LADDER, KOBLITZ = 1 << ENGINE_KOBLITZ,
                           ADDER = 1 << ENGINE_ADDER;
  localparam [10:0] NONE = 11'h000, ALL = 11'h7ff;
  localparam [10:0] MODULUS = 11'h001, A = 11'h002, B = 11'h004, EXPONENT = 11'h008;
  localparam [10:0] PRIMES = 11'h030, CRT = 11'h1f0;
  localparam [10:0] P = A | B, K = EXPONENT, CURVE_A = 11'h010, CURVE_B = 11'h020, L = 11'h040,
                    Q = 11'h180, CURVE = MODULUS | P | CURVE_A | CURVE_B;
  localparam [10:0] DIGEST = 11'h008, ORDER = 11'h040, D_AND_K = 11'h180, R_AND_S = 11'h180;

  always @(posedge clk) begin
    montgomery_op <= operation == OP_SIGNATURE_PRODUCT ? OP_PRODUCT : operation;
    reduces <= operation == OP_REDUCE || operation == OP_ORDER_REDUCE;
    shifts <= operation == OP_SHIFT;
    erases <= operation == OP_ERASE;

    known <= 1'b1;
    engine <= MONTGOMERY;
    sources <= NONE;
    keys <= NONE;
    public_only <= NONE;
    exp_length <= K | L;
    prime_length <= NONE;
    gives_point <= 1'b0;
    gives_pair <= 1'b0;
    gives_nothing <= 1'b0;

    case (operation)
      OP_MONTGOMERY_PRODUCT, OP_PRODUCT, OP_SUM, OP_DIFFERENCE: sources <= MODULUS | A | B;
      OP_SIGNATURE_PRODUCT: begin
        sources <= MODULUS | A | B;
        keys <= A | B;
      end
      OP_REDUCE, OP_ORDER_REDUCE: begin
        sources <= MODULUS | A;
        exp_length <= A;
      end
      OP_POWER: begin
        sources <= MODULUS | A | EXPONENT;
        keys <= EXPONENT;
      end
      OP_POWER_PUBLIC: begin
        sources <= MODULUS | A | EXPONENT;
        public_only <= EXPONENT;
      end
      OP_RSA_PRIVATE: begin
        sources <= MODULUS | A | EXPONENT | CRT;
        keys <= CRT;
        public_only <= EXPONENT;
        exp_length <= EXPONENT;
        prime_length <= CRT;
      end
      OP_PRIME_MULTIPLY: begin
        sources <= MODULUS | P | K | CURVE_A | CURVE_B;
        keys <= K;
        {gives_point, gives_pair} <= 2'b11;
      end
      OP_PRIME_DOUBLE_MULTIPLY: begin
        sources <= MODULUS | P | K | CURVE_A | CURVE_B | L | Q;
        {gives_point, gives_pair} <= 2'b11;
      end
      OP_PREPARE_KEY: begin
        sources <= MODULUS | PRIMES;
        prime_length <= PRIMES;
        gives_nothing <= 1'b1;
      end
      OP_PREPARE_CURVE: begin
        sources <= CURVE;
        gives_nothing <= 1'b1;
      end
      OP_BASE_MULTIPLY: begin
        sources <= CURVE | K;
        keys <= K;
        exp_length <= NONE;
        {gives_point, gives_pair} <= 2'b11;
      end
      OP_SIGN, OP_SIGN_SCALARS: begin
        sources <= DIGEST | D_AND_K | (operation == OP_SIGN ? CURVE | ORDER : MODULUS | A);
        keys <= D_AND_K;
        exp_length <= NONE;
        gives_pair <= 1'b1;
      end
      OP_VERIFY: begin
        sources <= ALL;
        public_only <= ALL;
        exp_length <= NONE;
        gives_nothing <= 1'b1;
      end
      OP_VERIFY_SCALARS: begin
        sources <= MODULUS | DIGEST | R_AND_S;
        exp_length <= NONE;
        gives_pair <= 1'b1;
      end
      OP_BINARY_MULTIPLY: begin
        engine <= LADDER;
        sources <= P | K | CURVE_A | CURVE_B;
        keys <= K;
        public_only <= ~K;
        {gives_point, gives_pair} <= 2'b11;
      end
      OP_KOBLITZ_DOUBLE_MULTIPLY: begin
        engine <= KOBLITZ;
        sources <= P | K | L | Q;
        public_only <= ALL;
        {gives_point, gives_pair} <= 2'b11;
      end
      OP_BINARY_ADD: begin
        engine <= ADDER;
        sources <= P | CURVE_A | Q;
        public_only <= ALL;
        {gives_point, gives_pair} <= 2'b11;
      end
      OP_SHIFT: begin
        engine <= NO_ENGINE;
        sources <= A;
      end
      OP_ERASE: engine <= NO_ENGINE;
      default: known <= 1'b0;
    endcase
  end
endmodule

`default_nettype wire
