// What each of the accelerator's operations needs. Combinational.
//
// Bit i of a mask stands for source i, which is also the Montgomery engine's slot i. The constants
// OP_ are part of the register map: see pk_top_registers. In their comments, the `keys` are
// **bold** and the `public_only` sources are in *italics*.
`default_nettype none

module pk_top_operations #(
    parameter integer ENGINES = 4
) (
    input  wire [        4:0] operation,
    output reg                known,
    output reg  [ENGINES-1:0] engine,        // one lane, or none
    output reg  [        8:0] sources,
    output reg  [        8:0] keys,          // may be write-only and still leave the result readable
    output reg  [        8:0] public_only,   // must not be write-only
    output reg  [        8:0] exp_length,    // have the exponent's length, and not the modulus's
    output reg  [        8:0] prime_length,
    output reg                gives_point,
    output wire [        3:0] montgomery_op,
    output wire               reduces, shifts, erases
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
      OP_SHIFT                   = 5'd24,  // a, shifted right by the exponent's length modulo 8, in
                                           // bits | 1: a
      OP_ERASE                   = 5'd25;  // Clears the whole slot, which is then readable | None

  localparam integer ENGINE_MONTGOMERY = 0, ENGINE_LADDER = 1, ENGINE_KOBLITZ = 2, ENGINE_ADDER = 3;
  localparam [ENGINES-1:0] NO_ENGINE = 0, MONTGOMERY = 1 << ENGINE_MONTGOMERY,
                           LADDER = 1 << ENGINE_LADDER, KOBLITZ = 1 << ENGINE_KOBLITZ,
                           ADDER = 1 << ENGINE_ADDER;
  localparam [8:0] NONE = 9'h000, ALL = 9'h1ff;
  localparam [8:0] MODULUS = 9'h001, A = 9'h002, B = 9'h004, EXPONENT = 9'h008, CRT = 9'h1f0;
  localparam [8:0] P = A | B, K = EXPONENT, CURVE_A = 9'h010, CURVE_B = 9'h020, L = 9'h040,
                   Q = 9'h180;

  assign montgomery_op = operation == OP_SIGNATURE_PRODUCT ? OP_PRODUCT[3:0] : operation[3:0];
  assign reduces = operation == OP_REDUCE;
  assign shifts = operation == OP_SHIFT;
  assign erases = operation == OP_ERASE;

  always @* begin
    known = 1'b1;
    engine = MONTGOMERY;
    sources = NONE;
    keys = NONE;
    public_only = NONE;
    exp_length = K | L;
    prime_length = NONE;
    gives_point = 1'b0;

    case (operation)
      OP_MONTGOMERY_PRODUCT, OP_PRODUCT, OP_SUM, OP_DIFFERENCE: sources = MODULUS | A | B;
      OP_SIGNATURE_PRODUCT: begin
        sources = MODULUS | A | B;
        keys = A | B;
      end
      OP_REDUCE: begin
        sources = MODULUS | A;
        exp_length = A;
      end
      OP_POWER: begin
        sources = MODULUS | A | EXPONENT;
        keys = EXPONENT;
      end
      OP_POWER_PUBLIC: begin
        sources = MODULUS | A | EXPONENT;
        public_only = EXPONENT;
      end
      OP_RSA_PRIVATE: begin
        sources = MODULUS | A | EXPONENT | CRT;
        keys = CRT;
        public_only = EXPONENT;
        exp_length = EXPONENT;
        prime_length = CRT;
      end
      OP_PRIME_MULTIPLY: begin
        sources = MODULUS | P | K | CURVE_A | CURVE_B;
        keys = K;
        gives_point = 1'b1;
      end
      OP_PRIME_DOUBLE_MULTIPLY: begin
        sources = MODULUS | P | K | CURVE_A | CURVE_B | L | Q;
        gives_point = 1'b1;
      end
      OP_BINARY_MULTIPLY: begin
        engine = LADDER;
        sources = P | K | CURVE_A | CURVE_B;
        keys = K;
        public_only = ~K;
        gives_point = 1'b1;
      end
      OP_KOBLITZ_DOUBLE_MULTIPLY: begin
        engine = KOBLITZ;
        sources = P | K | L | Q;
        public_only = ALL;
        gives_point = 1'b1;
      end
      OP_BINARY_ADD: begin
        engine = ADDER;
        sources = P | CURVE_A | Q;
        public_only = ALL;
        gives_point = 1'b1;
      end
      OP_SHIFT: begin
        engine = NO_ENGINE;
        sources = A;
      end
      OP_ERASE: engine = NO_ENGINE;
      default: known = 1'b0;
    endcase
  end
endmodule

`default_nettype wire
