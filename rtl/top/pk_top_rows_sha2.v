// The operations from 64 on, for pk_top_operations, which explains the outputs. Latency: one cycle.
//
// The engine keeps its slots, so a row loads every byte that the engine will read.
//
// A tag is readable although its key is write-only. RFC 6979 is made of HMACs too, so hashing a
// write-only message bars the result from tags. Only a whole message of up to 64 bytes does not,
// which is shorter than any of that RFC's that holds the private key, and long enough for HKDF.
//
// It is mapped by itself: in a flat design Yosys makes the table twice as deep.
`default_nettype none

(* keep_hierarchy = "yes" *)
module pk_top_rows_sha2 (
    input  wire       clk,
    input  wire [5:0] operation,  // less 64
    input  wire [9:0] mod_bytes, exp_bytes, prime_bytes,
    output wire       known,
    output wire [5:0] sources, keys, public_only, bars,
    output reg        gives_tag,
    output wire [5:0] exp_length, prime_length, fixed_length,
    output wire [7:0] fixed_bytes, result_bytes,
    output wire       gives_pair,
    output reg        for_nonce
);
  localparam [6:0]
      OP_HASH               = 7'd64,   // The digest of head ‖ M | 1: M, 2, 3: head
      OP_HASH_UPDATE        = 7'd65,   // The state after head ‖ M | 0: state, 1: M, 2, 3: head
      OP_HASH_FINISH        = 7'd66,   // The digest after head ‖ M | 0: state, 1: M, 2, 3: head
      OP_HMAC               = 7'd67,   // The HMAC of M | 1: M, 2, 3: key
      OP_HMAC_START         = 7'd68,   // An HMAC's state after M | 1: M, 2, 3: key
      OP_HMAC_FINISH        = 7'd69,   // The HMAC after M | 0: state, 1: M, 2, 3: key
      OP_NONCE              = 7'd70,   // RFC 6979's k | 0: *n*, 2: added data, 4: d, 5: z mod n
      OP_ED25519_HASH       = 7'd87,   // SHA-512 of sources 2, 4, 5 and 1 | 1: M, 2: dom,
                                       // 4: the prefix or R, 5: nothing or A
      OP_ED25519_HASH_START = 7'd95,   // SHA-512's state after them | 1: M, 2: dom,
                                       // 4: the prefix or R, 5: nothing or A
      OP_TAG                = 7'd99,   // As `OP_HMAC` | 1: *M*, 2, 3: **key**
      OP_TAG_FINISH         = 7'd101,  // As `OP_HMAC_FINISH` | 0: **state**, 1: *M*, 2, 3: **key**
      OP_ED25519_EXPAND     = 7'd120;  // The halves of SHA-512(head ‖ M): a and the prefix |
                                       // 1: M, 2, 3: head

  localparam [0:0] KNOWN = 1'b1;
  localparam [5:0] NONE = 6'h00, ALL = 6'h3f, STATE = 6'h01, M = 6'h02, FORWARD = 6'h04,
                   BACKWARD = 6'h08, FIRST = 6'h10, SECOND = 6'h20;
  localparam [5:0] ORDER = STATE, HEAD = FORWARD | BACKWARD, TWO = FIRST | SECOND;

  // The sources that have the primes' length, and those that have a fixed one.
  localparam [11:0] PLAIN = {BACKWARD, STATE}, NUMBERS = {NONE, NONE}, ED25519 = {SECOND, FIRST};
  // What an operation gives: the chosen hash's digest or state, SHA-512's digest or its halves, or
  // a number.
  localparam [3:0] DIGEST = 4'b0001, SAVED = 4'b0010, WHOLE = 4'b0100, HALVES = 4'b1000, NUMBER = 4'b0000;
  localparam [7:0] HALF_BYTES = 8'd32, WHOLE_BYTES = 8'd64;
  localparam [9:0] SHORT_BYTES = 10'd64;

  // Bits 3 and 4 choose the hash, but for Ed25519's operations. At most one table has a row.
  wire [6:0] whole = {1'b1, operation}, kind = {whole[6:5], 2'd0, whole[2:0]};
  wire [1:0] hash = operation[4:3];

  reg [40:0] any_q, own_q;
  always @(posedge clk) begin
    case (kind)  //                           Sources                Keys          Public Bars      Lengths  Gives
      OP_HASH:               any_q <= {KNOWN, M | HEAD,              NONE,         NONE,  M | HEAD, PLAIN,   DIGEST};
      OP_HASH_UPDATE:        any_q <= {KNOWN, STATE | M | HEAD,      NONE,         NONE,  M | HEAD, PLAIN,   SAVED};
      OP_HASH_FINISH:        any_q <= {KNOWN, STATE | M | HEAD,      NONE,         NONE,  M | HEAD, PLAIN,   DIGEST};
      OP_HMAC:               any_q <= {KNOWN, M | HEAD,              NONE,         NONE,  M,        PLAIN,   DIGEST};
      OP_HMAC_START:         any_q <= {KNOWN, M | HEAD,              NONE,         NONE,  M,        PLAIN,   SAVED};
      OP_HMAC_FINISH:        any_q <= {KNOWN, STATE | M | HEAD,      NONE,         NONE,  M,        PLAIN,   DIGEST};
      OP_TAG:                any_q <= {KNOWN, M | HEAD,              HEAD,         M,     M,        PLAIN,   DIGEST};
      OP_TAG_FINISH:         any_q <= {KNOWN, STATE | M | HEAD,      STATE | HEAD, M,     M,        PLAIN,   DIGEST};
      OP_NONCE:              any_q <= {KNOWN, ORDER | FORWARD | TWO, NONE,         ORDER, ALL,      NUMBERS, NUMBER};
      default:               any_q <= 0;
    endcase
    case (whole)
      OP_ED25519_HASH:       own_q <= {KNOWN, M | FORWARD | TWO,     NONE,         NONE,  ALL,      ED25519, WHOLE};
      OP_ED25519_HASH_START: own_q <= {KNOWN, M | FORWARD | TWO,     NONE,         NONE,  ALL,      ED25519, SAVED};
      OP_ED25519_EXPAND:     own_q <= {KNOWN, M | HEAD,              NONE,         NONE,  ALL,      PLAIN,   HALVES};
      default:               own_q <= 0;
    endcase
  end

  reg [7:0] digest_bytes_q, state_bytes_q;
  reg hashes_whole_q, keys_whole_q, short_q, headless_q;
  always @(posedge clk) begin
    gives_tag      <= kind == OP_TAG || kind == OP_TAG_FINISH;
    for_nonce      <= kind == OP_NONCE;
    hashes_whole_q <= kind == OP_HASH;
    keys_whole_q   <= kind == OP_HMAC;
    digest_bytes_q <= hash == 0 ? 8'd28 : hash == 1 ? 8'd32 : hash == 2 ? 8'd48 : WHOLE_BYTES;
    state_bytes_q  <= hash[1] ? 8'd200 : 8'd104;
    short_q        <= mod_bytes <= SHORT_BYTES;
    headless_q     <= exp_bytes == 0 && prime_bytes == 0;
  end

  wire [5:0] message;
  wire gives_whole, gives_state, gives_digest;
  assign {known, sources, keys, public_only, message, prime_length, fixed_length,
          gives_pair, gives_whole, gives_state, gives_digest} = any_q | own_q;

  wire spared = short_q && (keys_whole_q || hashes_whole_q && headless_q);
  assign bars = spared ? message & ~M : message;
  assign exp_length = FORWARD;
  assign fixed_bytes = (fixed_length & STATE) != 0 ? state_bytes_q : HALF_BYTES;
  assign result_bytes = {8{gives_digest}} & digest_bytes_q | {8{gives_state}} & state_bytes_q |
                        {8{gives_whole}} & WHOLE_BYTES | {8{gives_pair}} & HALF_BYTES;
endmodule

`default_nettype wire
