// The operations that come with the vault, for pk_top_operations, which explains the outputs. They
// have numbers that pk_top_rows_arithmetic leaves free. Latency: one cycle.
//
// A handle and the driver's random bytes have 32 bytes each. Whatever goes into the vault's receipt,
// or into a result that a later step gives, must not be write-only.
`default_nettype none

(* keep_hierarchy = "yes" *)
module pk_top_rows_vault (
    input  wire        clk,
    input  wire [ 5:0] operation,
    output wire        known,
    output wire        on_vault,  // or else on the Montgomery engine
    output wire [ 8:0] sources, keys, public_only,
    output wire [ 8:0] exp_length, prime_length, fixed_length,
    output wire        gives_point, gives_pair, gives_nothing
);
  localparam [5:0]
      OP_BLINDED_MULTIPLY        = 6'd13,  // k·P after `OP_BLIND`, for a P of order n |
                                           // 0: p, 1, 2: P, 3: **k**, 4: a, 5: b, 6: n
      OP_BLINDED_BASE_MULTIPLY   = 6'd14,  // k·G after `OP_BLIND`. It builds G's comb |
                                           // 0: p, 1, 2: G, 3: **k**, 4: a, 5: b, 6: n
      OP_BLIND                   = 6'd33,  // None: it blinds the Montgomery engine's next step |
                                           // 8: random bytes
      OP_BLINDED_BINARY_MULTIPLY = 6'd34,  // k·P on the ladder, for a P of order n | 1, 2: *P*,
                                           // 3: **k**, 4: *a*, 5: *b*, 6: *n*, 8: random bytes
      OP_SEAL                    = 6'd35,  // None: it seals a curve's key | 0: *handle*,
                                           // 1 to 6: *p, a, b, n, G*, 7: the key, 8: random bytes
      OP_SEAL_RSA                = 6'd36,  // None: it seals an RSA key | 0: *handle*, 1: *m*, 2: *e*,
                                           // 3 to 7: p, q, dp, dq, 1/q, 8: random bytes
      OP_SEAL_RANDOM             = 6'd37,  // None: it makes a random sealed key | As `OP_SEAL`, without 7
      OP_SEAL_DERIVED            = 6'd38,  // None: it derives a sealed key from the device's secret |
                                           // As `OP_SEAL`, with 7: *the label*, of the exponent's length
      OP_DESTROY                 = 6'd39,  // None: it erases a sealed key | 0: *handle*
      OP_LOCK_DERIVATION         = 6'd40,  // None: it shuts off `OP_SEAL_DERIVED` until a reset | None
      OP_SEALED_PUBLIC_KEY       = 6'd41,  // x and y; a public key of 25519, and 0; or m and e |
                                           // 0: *handle*, 4: a curve's *n*, or else 0
      OP_SEALED_SIGN             = 6'd42,  // ECDSA's r and s, with RFC 6979's nonce | 0: *handle*, 1: *z*,
                                           // 2: *added data*, of the exponent's length, 4: *n*,
                                           // 8: random bytes
      OP_SEALED_ECDH             = 6'd44,  // The x of d·Q | 0: *handle*, 1, 2: *Q*, 4: *n*, 8: random bytes
      OP_SEALED_X25519           = 6'd45,  // X25519(k, u) | 0: *handle*, 1: *u*, 8: random bytes
      OP_SEALED_RSA              = 6'd46,  // a^d mod m | 0: *handle*, 1: *a*, 4: *m*, 8: random bytes
      OP_SEALED_BEGIN            = 6'd52,  // None: it begins Ed25519's first pass |
                                           // 0: *handle*, 2: *dom*, of the exponent's length
      OP_SEALED_ABSORB           = 6'd53,  // None: it hashes a piece, in either pass | 0: *handle*, 1: *M*
      OP_SEALED_REWIND           = 6'd54,  // None: it begins the second pass |
                                           // 0: *handle*, 2: *dom*, 8: random bytes
      OP_SEALED_FINISH           = 6'd55;  // R and S. It ends with code 7 if the passes differ |
                                           // 0: *handle*, 8: random bytes

  localparam [1:0] ON_MONTGOMERY = 2'b10, ON_VAULT = 2'b11;
  localparam [8:0] NONE = 9'h000, HANDLE = 9'h001, MODULUS = 9'h001, FIRST = 9'h002, SECOND = 9'h004, K = 9'h008,
                   N = 9'h010, KEY = 9'h080, RANDOM = 9'h100;
  localparam [8:0] PAIR_IN = FIRST | SECOND, POINT_IN = 9'h076, CURVE = 9'h07e, CRT = 9'h0f8;
  // The sources that have the exponent's length, the primes', and 32 bytes.
  localparam [26:0] PLAIN  = {NONE,   NONE, NONE},
                    ALIKE  = {NONE,   NONE, HANDLE | RANDOM},
                    LABEL  = {KEY,    NONE, HANDLE | RANDOM},
                    STRING = {SECOND, NONE, HANDLE | RANDOM},
                    RSA    = {SECOND, CRT,  HANDLE | RANDOM};
  localparam [2:0] NUMBER = 3'b000, NOTHING = 3'b001, PAIR = 3'b010, POINT = 3'b110;

  // The random bytes never taint a result.
  reg [49:0] row;
  wire [8:0] open, secret;
  assign {known, on_vault, open, secret, exp_length, prime_length, fixed_length,
          gives_point, gives_pair, gives_nothing} = row;
  assign {sources, keys, public_only} = {open | secret, secret, on_vault ? open : NONE};

  always @(posedge clk) begin
    case (operation)  //                     Engine    Public                Secret        Lengths Gives
      OP_BLINDED_MULTIPLY, OP_BLINDED_BASE_MULTIPLY:
                            row <= {ON_MONTGOMERY, MODULUS | POINT_IN,   K,            PLAIN,  POINT};
      OP_BLIND:             row <= {ON_VAULT,      NONE,                 RANDOM,       ALIKE,  NOTHING};
      OP_BLINDED_BINARY_MULTIPLY:
                            row <= {ON_VAULT,      POINT_IN,             K | RANDOM,   ALIKE,  POINT};
      OP_SEAL:              row <= {ON_VAULT,      HANDLE | CURVE,       KEY | RANDOM, ALIKE,  NOTHING};
      OP_SEAL_RSA:          row <= {ON_VAULT,      HANDLE | PAIR_IN,     CRT | RANDOM, RSA,    NOTHING};
      OP_SEAL_RANDOM:       row <= {ON_VAULT,      HANDLE | CURVE,       RANDOM,       ALIKE,  NOTHING};
      OP_SEAL_DERIVED:      row <= {ON_VAULT,      HANDLE | CURVE | KEY, RANDOM,       LABEL,  NOTHING};
      OP_DESTROY:           row <= {ON_VAULT,      HANDLE,               NONE,         ALIKE,  NOTHING};
      OP_LOCK_DERIVATION:   row <= {ON_VAULT,      NONE,                 NONE,         ALIKE,  NOTHING};
      OP_SEALED_PUBLIC_KEY: row <= {ON_VAULT,      HANDLE | N,           NONE,         ALIKE,  PAIR};
      OP_SEALED_SIGN:       row <= {ON_VAULT,      HANDLE | PAIR_IN | N, RANDOM,       STRING, PAIR};
      OP_SEALED_ECDH:       row <= {ON_VAULT,      HANDLE | PAIR_IN | N, RANDOM,       ALIKE,  NUMBER};
      OP_SEALED_X25519:     row <= {ON_VAULT,      HANDLE | FIRST,       RANDOM,       ALIKE,  NUMBER};
      OP_SEALED_RSA:        row <= {ON_VAULT,      HANDLE | FIRST | N,   RANDOM,       ALIKE,  NUMBER};
      OP_SEALED_BEGIN:      row <= {ON_VAULT,      HANDLE | SECOND,      NONE,         STRING, NOTHING};
      OP_SEALED_ABSORB:     row <= {ON_VAULT,      HANDLE | FIRST,       NONE,         ALIKE,  NOTHING};
      OP_SEALED_REWIND:     row <= {ON_VAULT,      HANDLE | SECOND,      RANDOM,       STRING, NOTHING};
      OP_SEALED_FINISH:     row <= {ON_VAULT,      HANDLE,               RANDOM,       ALIKE,  PAIR};
      default:              row <= 0;
    endcase
  end
endmodule

`default_nettype wire
