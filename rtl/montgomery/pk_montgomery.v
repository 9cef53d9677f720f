// The Montgomery engine: arithmetic modulo any odd number of up to MAX_BITS bits, RSA, and points
// of prime curves. docs/montgomery.md lists the operations, their slots and their cycles.
//
// Write the operands into their slots, send a request with the operation and the lengths in bytes,
// await the response, and read the result. Operands stay in their slots.
// A refused request changes no result slot. `rst` aborts a request in any cycle.
//
// This is pk_montgomery_protocols without its operations from 16 on, and without the comb and the
// parts for Curve25519, which only those use.
`default_nettype none

module pk_montgomery #(
    parameter integer DSPS           = 120,   // at most so many: 120 is `fast`, and 18 is `lean`
    parameter integer MAX_BITS       = 4096,  // a multiple of 8, up to 4,096 and below 64 words
    // The array's word has LIMBS*LIMB_BITS bits. 0 stands for the most that DSPS allows.
    parameter integer LIMBS          = 0,
    parameter integer LIMB_BITS      = 0,
    parameter integer FOLD           = 1,     // for P-256's prime, if the word has 272 bits
    // Up to 72. A longer modulus takes Fermat's theorem.
    parameter integer INVERTER_BYTES = DSPS < 120 ? 48 : 66,
    // Of a multiplier's wider input; 18 for a Lattice ECP5, which then takes up to twice DSPS of them.
    parameter integer DSP_BITS       = 25
) (
    input  wire        clk,
    (* X_INTERFACE_INFO = "xilinx.com:signal:reset:1.0 rst RST",
       X_INTERFACE_PARAMETER = "POLARITY ACTIVE_HIGH" *)
    input  wire        rst,

    input  wire        wr_enable,        // ignored from a request until its response is valid
    input  wire [ 3:0] wr_slot,
    input  wire [ 6:0] wr_index,         // of a 32-bit word; 0 is the least significant
    input  wire [31:0] wr_data,
    input  wire        rd_slot,          // 0: the result, or x; 1: y
    input  wire [ 6:0] rd_index,
    output wire [31:0] rd_data,          // one cycle later

    input  wire        req_valid,
    output wire        req_ready,
    input  wire [ 3:0] req_op,
    input  wire [ 9:0] req_mod_bytes,    // of the modulus, the operands and the result
    input  wire [ 9:0] req_exp_bytes,    // of the exponent or the scalars
    input  wire [ 9:0] req_prime_bytes,  // of each of the five CRT values

    output wire        rsp_valid,
    input  wire        rsp_ready,
    output wire [ 2:0] rsp_status,
    output wire        rsp_infinity,     // the result is the point at infinity
    output wire [12:0] rsp_r_bits        // MONTGOMERY_PRODUCT's R is 2^rsp_r_bits
);
  pk_montgomery_protocols #(
      .DSPS(DSPS), .MAX_BITS(MAX_BITS), .LIMBS(LIMBS), .LIMB_BITS(LIMB_BITS), .FOLD(FOLD), .COMB(0),
      .INVERTER_BYTES(INVERTER_BYTES), .CURVE25519(0), .DSP_BITS(DSP_BITS)
  ) engine (
      .clk(clk), .rst(rst), .wr_enable(wr_enable), .wr_slot(wr_slot), .wr_index(wr_index),
      .wr_data(wr_data), .rd_slot(rd_slot), .rd_index(rd_index), .rd_data(rd_data),
      .req_valid(req_valid), .req_ready(req_ready), .req_op({1'b0, req_op}),
      .req_mod_bytes(req_mod_bytes), .req_exp_bytes(req_exp_bytes),
      .req_prime_bytes(req_prime_bytes), .rsp_valid(rsp_valid), .rsp_ready(rsp_ready),
      .rsp_status(rsp_status), .rsp_infinity(rsp_infinity), .rsp_r_bits(rsp_r_bits)
  );
endmodule

`default_nettype wire
