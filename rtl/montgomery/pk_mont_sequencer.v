// Runs the microprogram of one request. Arithmetic instructions go to the datapath, up to one each
// cycle; the others take two cycles or more, and run here while the datapath works on.
//
// ucode/montgomery/format.cpp has the same fields, and instruction.h says what each instruction does.
`default_nettype none

module pk_mont_sequencer #(
    parameter integer WORD_BYTES       = 34,
    parameter integer INDEX_BITS       = 4,
    parameter integer MAX_BYTES        = 512,
    parameter integer CURVE_BYTES      = 66,
    parameter integer ROM_ADDRESS_BITS = 10   // `make ucode` writes pk_mont_rom for this default
) (
    input  wire                  clk,
    input  wire                  rst,
    input  wire                  req_valid,
    output wire                  req_ready,
    input  wire [           3:0] req_op,
    input  wire [           9:0] req_mod_bytes, req_exp_bytes, req_prime_bytes,
    output reg                   rsp_valid,
    input  wire                  rsp_ready,
    output reg  [           2:0] rsp_status,
    output reg                   rsp_infinity,
    output wire [          12:0] r_bits,
    output reg                   busy,
    output reg  [INDEX_BITS-1:0] top,

    // To pk_mont_datapath.
    output wire                  issue,
    input  wire                  issue_ready,
    input  wire                  idle,
    input  wire                  carry,
    output wire [           1:0] shape, write_when,
    output wire [           7:0] a, b, c, d,
    output wire                  square, twice, a_is_one, has_c, subtract, test,
    output wire [           3:0] distance_ab, distance_c,

    // To pk_mont_mover, whose variable is d.
    output wire                  load, store, erase,
    output wire [          12:0] move_address,
    output wire [          10:0] move_bytes,
    output wire                  move_wide,
    input  wire                  move_done,
    input  wire [           7:0] slot_byte
);
  localparam [3:0] JUMP = 4'd0, CALL = 4'd1, RETURN = 4'd2, FINISH = 4'd3, LENGTH = 4'd4,
                   LOAD = 4'd5, STORE = 4'd6, ERASE = 4'd7, SCAN = 4'd8, ADVANCE = 4'd9,
                   FETCH = 4'd10, SET_INDEX = 4'd11, ADD_INDEX = 4'd12;
  localparam [3:0] CARRY = 4'd1, NO_CARRY = 4'd2, INDEX_ZERO = 4'd3, INDEX_NONZERO = 4'd4,
                   MORE_DIGITS = 4'd5, NO_MORE_DIGITS = 4'd6, R_BIT_CLEAR = 4'd7,
                   MOD_EMPTY = 4'd8, MOD_TOO_LONG = 4'd9, EXP_MISFIT = 4'd10,
                   PRIME_MISFIT = 4'd11, CURVE_TOO_LONG = 4'd12;
  localparam [1:0] MOD = 2'd0, EXP = 2'd1, PRIME = 2'd2;  // and 3, twice the modulus's length
  // The bits of an argument: of FETCH, of LOAD and STORE, and of FINISH.
  localparam integer SECOND_INDEX = 0, ONE_BIT = 1, WIDE = 2, INFINITY_IF_CARRY = 3;

  // The instruction in `ir_q`. Its top bit says which of two sets of fields lies at its low end.
  localparam integer PC = ROM_ADDRESS_BITS;
  localparam integer ARITHMETIC_BITS = 50, CONTROL_BITS = 25 + 2 * PC;
  localparam integer INSTRUCTION_BITS =
      1 + (CONTROL_BITS > ARITHMETIC_BITS ? CONTROL_BITS : ARITHMETIC_BITS);

  reg [INSTRUCTION_BITS-1:0] ir_q;
  reg ir_valid_q, rom_valid_q;
  reg [3:0] index_q, second_index_q;

  wire control = ir_q[INSTRUCTION_BITS-1];

  wire [7:0] unit_a, unit_b, unit_c, unit_d;
  assign {twice, a_is_one, square, test, subtract, has_c, write_when, shape, distance_c, distance_ab,
          unit_c, unit_b, unit_a, unit_d} = ir_q[ARITHMETIC_BITS-1:0];

  wire drain;
  wire [3:0] opcode, condition, argument, slot;
  wire [PC-1:0] return_address, target;
  assign {drain, opcode, condition, return_address, target, argument, slot} =
      ir_q[CONTROL_BITS-1:8];  // above `unit_d`, which both sets have

  // Units from 128 up are two tables of sixteen entries, each with its own index.
  function [7:0] resolve(input [7:0] unit, input [3:0] first, input [3:0] second);
    resolve = unit[7] ? {unit[7:6], unit[6] ? second : first, unit[1:0]} : unit;
  endfunction

  assign issue = ir_valid_q && !control;
  assign a = resolve(unit_a, index_q, second_index_q);
  assign b = resolve(unit_b, index_q, second_index_q);
  assign c = resolve(unit_c, index_q, second_index_q);
  assign d = resolve(unit_d, index_q, second_index_q);

  // The request's lengths.
  reg [9:0] mod_bytes_q, exp_bytes_q, prime_bytes_q;
  reg mod_empty_q, mod_too_long_q, exp_misfit_q, prime_misfit_q, curve_too_long_q;
  reg [10:0] bytes_q;  // the one that the instruction names

  always @(posedge clk) begin
    if (req_ready) begin
      mod_bytes_q   <= req_mod_bytes;
      exp_bytes_q   <= req_exp_bytes;
      prime_bytes_q <= req_prime_bytes;
    end
    mod_empty_q <= mod_bytes_q == 0;
    mod_too_long_q <= mod_bytes_q > MAX_BYTES[9:0];
    exp_misfit_q <= exp_bytes_q == 0 || exp_bytes_q > MAX_BYTES[9:0];
    prime_misfit_q <= prime_bytes_q > mod_bytes_q || {prime_bytes_q, 1'b0} < {1'b0, mod_bytes_q};
    curve_too_long_q <= mod_bytes_q > CURVE_BYTES[9:0];
    case (argument[1:0])
      MOD:     bytes_q <= {1'b0, mod_bytes_q};
      EXP:     bytes_q <= {1'b0, exp_bytes_q};
      PRIME:   bytes_q <= {1'b0, prime_bytes_q};
      default: bytes_q <= {mod_bytes_q, 1'b0};
    endcase
  end

  reg [9:0] r_bytes_q;    // of top + 1 words
  reg [12:0] position_q;  // of the exponent's current digit, in bits
  assign r_bits = {r_bytes_q, 3'd0};
  wire [15:0] r_bits_padded = {3'd0, r_bits};

  reg holds;
  always @* begin
    case (condition)
      CARRY:          holds = carry;
      NO_CARRY:       holds = !carry;
      INDEX_ZERO:     holds = index_q == 0;
      INDEX_NONZERO:  holds = index_q != 0;
      MORE_DIGITS:    holds = position_q != 0;
      NO_MORE_DIGITS: holds = position_q == 0;
      R_BIT_CLEAR:    holds = !r_bits_padded[index_q];
      MOD_EMPTY:      holds = mod_empty_q;
      MOD_TOO_LONG:   holds = mod_too_long_q;
      EXP_MISFIT:     holds = exp_misfit_q;
      PRIME_MISFIT:   holds = prime_misfit_q;
      CURVE_TOO_LONG: holds = curve_too_long_q;
      default:        holds = 1'b1;
    endcase
  end

  // A control instruction `begins`, is `running_q` if it is a slow one, and acts in `ends_q`.
  reg running_q, ends_q, jumps_q, finishes_q;
  reg [2:1] age_q;
  wire begins = ir_valid_q && control && !running_q && !ends_q && (idle || !drain);
  wire moves = opcode == LOAD || opcode == STORE || opcode == ERASE;
  wire slow = moves || opcode == LENGTH || opcode == FETCH;
  wire long_enough = {1'b0, r_bytes_q} > bytes_q;  // so that R is at least 256 times the modulus
  wire completes = moves ? move_done : opcode == FETCH ? age_q[2] : long_enough;

  always @(posedge clk) begin
    age_q      <= {age_q[1], begins};
    running_q  <= begins ? slow : running_q && !completes;
    ends_q     <= begins ? !slow : running_q && completes;
    jumps_q    <= begins && holds && (opcode == JUMP || opcode == CALL || opcode == RETURN);
    finishes_q <= begins && holds && opcode == FINISH;
    if (rst) {age_q, running_q, ends_q, jumps_q, finishes_q} <= 0;
  end

  assign load = age_q[1] && opcode == LOAD;
  assign store = age_q[1] && opcode == STORE;
  assign erase = age_q[1] && opcode == ERASE;
  assign move_address = {slot, opcode == FETCH ? position_q[11:3] : 9'd0};
  assign move_bytes = bytes_q;
  assign move_wide = argument[WIDE];

  wire [3:0] nibble = position_q[2] ? slot_byte[7:4] : slot_byte[3:0];
  wire [3:0] digit = argument[ONE_BIT] ? {3'd0, nibble[position_q[1:0]]} : nibble;

  always @(posedge clk) begin
    // ZEROIZE sets no length of its own, and may be the first request.
    if (rst || opcode == LENGTH && begins) begin
      top       <= {INDEX_BITS{1'b0}};
      r_bytes_q <= WORD_BYTES[9:0];
    end else if (opcode == LENGTH && running_q && !long_enough) begin
      top       <= top + 1'b1;
      r_bytes_q <= r_bytes_q + WORD_BYTES[9:0];
    end

    if (ends_q) begin
      case (opcode)
        SCAN:      position_q <= {bytes_q[9:0], 3'd0};
        ADVANCE:   position_q <= position_q - {9'd0, argument};
        FETCH:     if (argument[SECOND_INDEX]) second_index_q <= digit;
                   else index_q <= digit;
        SET_INDEX: {index_q, second_index_q} <= {2{argument}};
        ADD_INDEX: {index_q, second_index_q} <= {2{index_q + argument}};
        default:   ;
      endcase
    end
    if (!busy) position_q <= 13'd0;
  end

  // Fetching: the program counter, the ROM's register, and `ir_q`. Operation i starts at address i.
  localparam integer STACK_DEPTH = 4;
  reg [PC-1:0] pc_q;
  reg [STACK_DEPTH*PC-1:0] stack_q;  // return addresses, the latest lowest
  wire [INSTRUCTION_BITS-1:0] instruction;
  wire proceed = !ir_valid_q || ends_q || !control && issue_ready;

  pk_mont_rom rom (.clk(clk), .enable(proceed), .address(pc_q), .instruction(instruction));

  assign req_ready = !busy && !rsp_valid;

  always @(posedge clk) begin
    if (proceed) begin
      rom_valid_q <= busy;
      ir_valid_q  <= rom_valid_q;
      ir_q        <= instruction;
    end
    if (jumps_q || finishes_q || rst) {ir_valid_q, rom_valid_q} <= 2'd0;

    if (!busy) pc_q <= {{PC - 4{1'b0}}, req_op};
    else if (jumps_q) pc_q <= opcode == RETURN ? stack_q[PC-1:0] : target;
    else if (proceed) pc_q <= pc_q + 1'b1;

    if (jumps_q && opcode == CALL) stack_q <= {stack_q[(STACK_DEPTH-1)*PC-1:0], return_address};
    if (jumps_q && opcode == RETURN) stack_q <= stack_q >> PC;

    if (finishes_q) begin
      rsp_status   <= argument[2:0];
      rsp_infinity <= argument[INFINITY_IF_CARRY] && carry;
    end
    busy      <= !rst && (busy ? !finishes_q : req_valid && req_ready);
    rsp_valid <= !rst && (finishes_q || rsp_valid && !rsp_ready);
  end

  // For `make bench` (sim/model/meter.h). A request's main loop is its first scan of an exponent.
  localparam [1:0] PHASE_IDLE = 0, PHASE_SET_UP = 1, PHASE_LOOP = 2, PHASE_END = 3;
  wire [1:0] meter_phase  /* verilator public_flat_rd */;
  reg scanned_q, looped_q;
  wire tests_digits = condition == MORE_DIGITS || condition == NO_MORE_DIGITS;
  always @(posedge clk) begin
    scanned_q <= busy && (scanned_q || ends_q && opcode == SCAN);
    looped_q  <= busy && (looped_q || begins && tests_digits && position_q == 0);
  end
  assign meter_phase = !busy ? PHASE_IDLE : looped_q ? PHASE_END :
                       scanned_q ? PHASE_LOOP : PHASE_SET_UP;
endmodule

`default_nettype wire
