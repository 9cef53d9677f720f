// Runs the vault's microprogram for one request: moves, requests to the engines, and branches.
// ucode/vault/instruction.h has the same fields, and says what each instruction does.
//
// With CHECKS, the program counter and each instruction have a parity bit, and a wrong one ends the
// request as a fault.
`default_nettype none

module pk_vault_sequencer #(
    parameter integer CHECKS = 1
) (
    input  wire        clk,
    input  wire        rst,
    input  wire        req_valid,
    output wire        req_ready,
    input  wire [ 4:0] req_op,
    output reg         rsp_valid,
    input  wire        rsp_ready,
    output reg  [ 3:0] rsp_code,
    output reg         busy,
    output wire        succeeds,
    output wire [ 1:0] outcome,
    output wire [ 1:0] phase,

    input  wire [31:0] conditions,
    input  wire [ 9:0] mod_bytes, exp_bytes, prime_bytes, blinded_bytes,
    input  wire [ 1:0] hash,

    // To pk_vault_mover.
    output wire        move, wipe,
    output reg  [ 8:0] words,
    output wire [ 2:0] from, to,
    output wire [10:0] from_address, to_address,
    input  wire        moved,

    // To the engines. A response is taken only before the next request, since it shows the result.
    output reg         drives,            // their ports are the vault's
    output reg  [ 2:0] engine,            // of the last request: the Montgomery engine, hash, ladder
    output reg         engine_req_valid,
    input  wire        engine_req_ready,
    output reg  [ 4:0] engine_op,
    output reg  [ 9:0] engine_mod_bytes, engine_exp_bytes, engine_prime_bytes,
    input  wire        engine_rsp_valid,
    output reg         engine_rsp_ready,
    input  wire [ 2:0] engine_status,
    output reg         engine_rst         // after a fault, which may lie in what an engine keeps
);
  localparam [1:0] MOVE = 2'd0, RUN = 2'd1, JUMP = 2'd2;  // and 3, which ends the request
  localparam [3:0] OK = 4'd0, OUT_OF_RANGE = 4'd1, REJECTED = 4'd7, FAULT = 4'd12;
  localparam [4:0] ZEROIZE = 5'd15;
  localparam [2:0] IDLE = 3'd0, FETCH = 3'd1, LAND = 3'd2, DECODE = 3'd3, ACT = 3'd4, MOVING = 3'd5,
                   RUNNING = 3'd6, ENDING = 3'd7;

  reg [2:0] state_q;
  reg [9:0] pc_q;
  reg [44:0] ir_q;
  wire [44:0] instruction;
  reg pc_parity_q, upset_q, holds_q, wipes_q, answered_q;
  reg [2:0] status_q;

  pk_vault_rom rom (.clk(clk), .address(pc_q), .instruction(instruction));

  wire [1:0] opcode = ir_q[41:40];
  wire trusted = ir_q[38], by_hash = ir_q[39];
  assign phase = drives ? ir_q[43:42] : 2'd0;
  assign {to_address, to, from_address, from} = ir_q[37:10];
  assign outcome = ir_q[5:4];

  // The four largest values stand for the request's lengths.
  function [9:0] length(input [9:0] field, input [39:0] lengths);
    length = &field[9:2] ? lengths[10*field[1:0]+:10] : field;
  endfunction
  wire [39:0] lengths = {blinded_bytes, prime_bytes, exp_bytes, mod_bytes};
  wire [9:0] first_length = length(ir_q[9:0], lengths);

  wire wipes = wipes_q && !drives;  // so that one upset bit cannot end a request as if all were well
  wire acts = state_q == ACT && !upset_q;
  wire [3:0] refusal = {1'b0, status_q};
  assign req_ready = !busy && !rsp_valid;
  assign move = acts && opcode == MOVE && words != 0;
  assign wipe = state_q == FETCH && wipes;
  assign succeeds = state_q == ENDING && rsp_code == OK && !wipes && !rst;

  task go_to(input [9:0] address);
    {state_q, pc_q, pc_parity_q} <= {FETCH, address, ^address};
  endtask

  task end_with(input [3:0] code);
    {state_q, rsp_code, engine_rsp_ready} <= {ENDING, code, drives};
  endtask

  always @(posedge clk) begin
    engine_rsp_ready <= 1'b0;
    engine_rst <= state_q == ENDING && rsp_code == FAULT;
    if (engine_req_ready) engine_req_valid <= 1'b0;
    answered_q <= state_q == RUNNING && engine_rsp_valid && !engine_req_valid && !engine_rsp_ready;
    status_q <= engine_status;
    if (rsp_ready) rsp_valid <= 1'b0;

    case (state_q)
      IDLE: begin
        if (req_valid && req_ready) begin
          {busy, drives, wipes_q} <= {1'b1, req_op != ZEROIZE, req_op == ZEROIZE};
          ir_q <= 45'd0;
          go_to({5'd0, req_op});
        end
      end
      FETCH: state_q <= wipes ? MOVING : LAND;
      LAND: {state_q, ir_q} <= {DECODE, instruction};
      DECODE: begin
        words   <= {1'b0, first_length[9:2]} + {8'd0, first_length[1:0] != 0};
        holds_q <= conditions[ir_q[14:10]] != ir_q[15];
        upset_q <= CHECKS != 0 && (^ir_q || ^pc_q != pc_parity_q);
        state_q <= ACT;
      end
      ACT: begin
        if (upset_q) begin
          end_with(FAULT);
        end else if (opcode == RUN) begin
          engine_op <= ir_q[34:30] | {by_hash ? hash : 2'd0, 3'd0};
          engine_mod_bytes <= first_length;
          engine_exp_bytes <= length(ir_q[19:10], lengths);
          engine_prime_bytes <= length(ir_q[29:20], lengths);
          {state_q, engine, engine_req_valid, engine_rsp_ready} <= {RUNNING, ir_q[37:35], 2'b11};
        end else if (move) begin
          state_q <= MOVING;
        end else if (opcode == MOVE || !holds_q) begin
          go_to(pc_q + 1'b1);
        end else if (opcode == JUMP) begin
          go_to(ir_q[9:0]);
        end else begin
          end_with(ir_q[3:0]);
        end
      end
      MOVING: begin
        if (moved && wipes) end_with(OK);
        else if (moved && CHECKS != 0 && ^pc_q != pc_parity_q) end_with(FAULT);
        else if (moved) go_to(pc_q + 1'b1);
      end
      RUNNING: begin
        if (!answered_q) state_q <= RUNNING;
        else if (CHECKS != 0 && ^pc_q != pc_parity_q) end_with(FAULT);
        else if (refusal == OK) go_to(pc_q + 1'b1);
        else if (trusted && refusal != OUT_OF_RANGE && refusal != REJECTED) end_with(FAULT);
        else end_with(refusal);
      end
      default: {state_q, busy, drives, rsp_valid} <= {IDLE, 3'b001};
    endcase

    if (rst) begin
      {state_q, busy, drives, rsp_valid, engine} <= {IDLE, 6'd0};
      {engine_req_valid, engine_rsp_ready, engine_rst} <= 3'd0;
    end
  end
endmodule

`default_nettype wire
