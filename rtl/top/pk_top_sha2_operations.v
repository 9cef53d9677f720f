// The rows of pk_top_operations for the hash engine, by logic; only `bars` takes a cycle to follow
// the lengths. For any other operation, `known` and `bars` are 0.
//
// The engine keeps its slots, so a row loads every byte that the engine will read.
//
// A tag is readable although its key is write-only. RFC 6979 is made of HMACs too, so hashing a
// write-only message bars the result from tags. Only a whole message of up to 64 bytes does not,
// which is shorter than any of that RFC's that holds the private key, and long enough for HKDF.
`default_nettype none

module pk_top_sha2_operations (
    input  wire       clk,
    input  wire [6:0] operation,
    input  wire [9:0] mod_bytes, exp_bytes, prime_bytes,
    output reg        known,
    output reg  [5:0] sources, keys, public_only, bars,
    output wire       gives_tag,
    output wire [5:0] exp_length, prime_length, fixed_length,
    output wire [7:0] fixed_bytes,
    output reg  [7:0] result_bytes,
    output wire       gives_pair,
    output wire       for_nonce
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

  localparam [5:0] NONE = 6'h00, STATE = 6'h01, M = 6'h02, FORWARD = 6'h04, BACKWARD = 6'h08,
                   FIRST = 6'h10, SECOND = 6'h20, ORDER = STATE;
  localparam [5:0] HEAD = FORWARD | BACKWARD, ED25519 = M | FORWARD | FIRST | SECOND;
  localparam [7:0] HALF_BYTES = 8'd32, WHOLE_BYTES = 8'd64;  // of SHA-512's digest
  localparam [9:0] SHORT_BYTES = 10'd64;

  // Bits 3 and 4 choose the hash.
  wire [1:0] hash = operation[4:3];
  wire [6:0] kind = {operation[6:5], 2'd0, operation[2:0]};
  wire [7:0] digest_bytes = hash == 0 ? 8'd28 : hash == 1 ? 8'd32 : hash == 2 ? 8'd48 : WHOLE_BYTES;
  wire [7:0] state_bytes = hash[1] ? 8'd200 : 8'd104;
  wire for_ed25519 = operation == OP_ED25519_HASH || operation == OP_ED25519_HASH_START;

  assign gives_tag = kind == OP_TAG || kind == OP_TAG_FINISH;
  assign gives_pair = operation == OP_ED25519_EXPAND;
  assign for_nonce = kind == OP_NONCE;
  assign exp_length = FORWARD;
  assign prime_length = for_ed25519 ? SECOND : BACKWARD;
  assign fixed_length = for_ed25519 ? FIRST : for_nonce ? NONE : STATE;
  assign fixed_bytes = for_ed25519 ? HALF_BYTES : state_bytes;

  reg short_q, headless_q;
  always @(posedge clk) begin
    short_q    <= mod_bytes <= SHORT_BYTES;
    headless_q <= exp_bytes == 0 && prime_bytes == 0;
  end
  wire [5:0] long_m = short_q ? NONE : M;

  task row(input [5:0] all, barring, input [7:0] bytes);
    {known, sources, bars, result_bytes} = {1'b1, all, barring, bytes};
  endtask

  always @* begin
    keys = gives_tag ? STATE | HEAD : NONE;
    public_only = gives_tag ? M : for_nonce ? ORDER : NONE;
    {known, sources, bars, result_bytes} = 0;

    case (kind)  //                      Sources           Bars                            Result
      OP_HASH:                       row(M | HEAD,         headless_q ? long_m : M | HEAD, digest_bytes);
      OP_HASH_UPDATE:                row(STATE | M | HEAD, M | HEAD,                       state_bytes);
      OP_HASH_FINISH:                row(STATE | M | HEAD, M | HEAD,                       digest_bytes);
      OP_HMAC, OP_TAG:               row(M | HEAD,         long_m,                         digest_bytes);
      OP_HMAC_START:                 row(M | HEAD,         M,                              state_bytes);
      OP_HMAC_FINISH, OP_TAG_FINISH: row(STATE | M | HEAD, M,                              digest_bytes);
      OP_NONCE:                      row(ORDER | FORWARD | FIRST | SECOND, ~NONE,          8'd0);
      default: ;
    endcase
    case (operation)
      OP_ED25519_HASH:               row(ED25519,          ED25519,                        WHOLE_BYTES);
      OP_ED25519_HASH_START:         row(ED25519,          ED25519,                        state_bytes);
      OP_ED25519_EXPAND:             row(M | HEAD,         M | HEAD,                       HALF_BYTES);
      default: ;
    endcase
  end
endmodule

`default_nettype wire
