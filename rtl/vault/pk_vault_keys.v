// Which keys are sealed and for what, and what the running request may therefore do. These rules
// hold whatever the microprogram says.
//
// The constants USE_ and HANDLE_ are part of the register map: see pk_top_registers.
`default_nettype none

module pk_vault_keys #(
    parameter integer KEYS = 12
) (
    input  wire        clk,
    input  wire        rst,
    input  wire        abort,
    input  wire        accepts,           // a request, whose `op` and `handle` follow in the next cycle
    input  wire        busy,
    input  wire [ 4:0] op,
    input  wire [ 6:0] handle,
    input  wire        succeeds,          // the request ends well
    input  wire [ 1:0] outcome,           // what it then leaves

    // From the request's second cycle on.
    output reg         uses,              // the key is sealed for this operation
    output reg         shows,             // only its public part may be read
    output reg         creates,           // the key's place is empty, and the request may fill it
    output reg         destroys,
    output reg         derives,           // the device's secret may be read
    output reg         bad_use,           // of a new key
    output reg         in_first_pass, in_second_pass,

    output wire [11:0] sealed,
    output reg         locked
);
  localparam integer
      HANDLE_KEY      = 0,  // 4 | The sealed key's number
      HANDLE_USE      = 4,  // 3 | A `USE_`, to make a key or ask for its public key. To sign, the hash
                            // of the nonce: 0 to 3 for SHA-224 to SHA-512
      /* verilator lint_off UNUSEDPARAM */  // the microprogram reads them
      HANDLE_BINARY   = 7,  // 1 | A new key's curve is over the ladder's field
      HANDLE_COFACTOR = 8;  // 1 | Its cofactor is not 1, so a peer's order is checked
      /* verilator lint_on UNUSEDPARAM */
  localparam [2:0]
      USE_ECDSA   = 3'd1,  // `OP_SEALED_SIGN`
      USE_ECDH    = 3'd2,  // `OP_SEALED_ECDH`
      USE_ED25519 = 3'd3,  // `OP_SEALED_BEGIN` to `OP_SEALED_FINISH`
      USE_X25519  = 3'd4,  // `OP_SEALED_X25519`
      USE_RSA     = 3'd5;  // `OP_SEALED_RSA`
  localparam [2:0] EMPTY = 3'd0;
  // The five low bits of pk_top_rows_vault's operations.
  localparam [4:0] SEAL = 5'd3, SEAL_RSA = 5'd4, SEAL_RANDOM = 5'd5, SEAL_DERIVED = 5'd6,
                   DESTROY = 5'd7, LOCK = 5'd8, PUBLIC_KEY = 5'd9, SIGN = 5'd10, ECDH = 5'd12,
                   X25519 = 5'd13, RSA = 5'd14, ZEROIZE = 5'd15, BEGIN = 5'd20, FINISH = 5'd23;
  localparam [1:0] FIRST_PASS = 2'd1, SECOND_PASS = 2'd2, SEALS = 2'd3;

  wire [3:0] key = handle[HANDLE_KEY+:4];
  wire [2:0] asked = handle[HANDLE_USE+:3];
  localparam [15:0] BUILT = ~(16'hffff << KEYS);
  wire exists = BUILT[key];

  reg first_q;
  reg [47:0] uses_q;  // three bits for each key
  wire [2:0] held = uses_q[3*key+:3];

  genvar i;
  generate
    for (i = 0; i < 16; i = i + 1) begin : g_key
      always @(posedge clk) begin
        if (succeeds && outcome == SEALS && creates && key == i) uses_q[3*i+:3] <= asked;
        if (rst || !BUILT[i] || first_q && (op == ZEROIZE || op == DESTROY && key == i)) begin
          uses_q[3*i+:3] <= EMPTY;
        end
      end
      if (i < 12) begin : g_shown
        assign sealed[i] = uses_q[3*i+:3] != EMPTY;
      end
    end
  endgenerate

  function on_curve(input [2:0] a_use);
    on_curve = a_use == USE_ECDSA || a_use == USE_ECDH;
  endfunction

  wire [2:0] needed = op == SIGN ? USE_ECDSA : op == ECDH ? USE_ECDH : op == X25519 ? USE_X25519 :
                      op == RSA ? USE_RSA : op >= BEGIN && op <= FINISH ? USE_ED25519 : EMPTY;
  wire makes = op == SEAL || op == SEAL_RSA || op == SEAL_RANDOM || op == SEAL_DERIVED;
  wire suits = op == SEAL_RSA ? asked == USE_RSA : asked != EMPTY && asked < USE_RSA;

  // An Ed25519 signature takes several requests. Any other one ends it.
  reg [1:0] pass_q;
  reg [3:0] pass_key_q;

  always @(posedge clk) begin
    first_q <= accepts && !abort;
    if (first_q) begin
      uses     <= held != EMPTY && held == needed;
      shows    <= op == PUBLIC_KEY && held != EMPTY && (held == asked || on_curve(held) && on_curve(asked));
      creates  <= makes && suits && exists && held == EMPTY;
      destroys <= op == DESTROY && exists;
      derives  <= op == SEAL_DERIVED && !locked;
      bad_use  <= !suits;
      in_first_pass  <= pass_q == FIRST_PASS && pass_key_q == key;
      in_second_pass <= pass_q == SECOND_PASS && pass_key_q == key;
      pass_q <= 2'd0;
      if (op == LOCK) locked <= 1'b1;
    end
    if (succeeds && uses && outcome != SEALS) {pass_q, pass_key_q} <= {outcome, key};
    if (!busy || succeeds) {uses, shows, creates, destroys, derives} <= 5'd0;
    if (rst || abort) pass_q <= 2'd0;
    if (rst) {first_q, locked} <= 2'd0;
  end
endmodule

`default_nettype wire
