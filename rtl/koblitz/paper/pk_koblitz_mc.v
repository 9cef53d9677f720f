// The main controller (MC): runs pk_koblitz_program once for each request.
//
// An instruction is fetched, reads its operand, and is executed, in three pipeline stages that all
// wait while `busy` is high. A jump costs two cycles more when it is taken. Nothing is forwarded:
// the assembler keeps a register's write and its next read apart.
`default_nettype none

module pk_koblitz_mc #(
    parameter integer M = 163
) (
    input  wire       clk,
    input  wire       rst,
    // The unit's handshakes
    input  wire       req_valid,
    output reg        req_ready,
    output reg        rsp_valid,
    input  wire       rsp_ready,
    output reg  [2:0] rsp_status,
    output reg        rsp_infinity,
    output reg        core_busy,
    // The ITC
    input  wire       term_valid,
    output wire       term_ready,
    input  wire       term_step,
    input  wire       term_top,
    input  wire       term_negative,
    input  wire [1:0] term_point,
    input  wire [7:0] term_power,
    // The registers
    output wire       read,
    output wire [4:0] read_register,
    output wire [7:0] read_power,
    output wire       read_zero,
    output wire       read_one,
    output wire       write,
    output reg  [4:0] write_register,
    // The BAP and the basis converter
    input  wire       busy,
    input  wire       zero,
    input  wire       too_wide,
    output wire       load,
    output wire       add,
    output wire       multiply,
    output wire       to_normal,
    output wire       to_polynomial,
    output wire       give,
    output wire [1:0] coordinate       // of to_normal: px, py, qx, qy; of give: x, y
);
  // The instruction set, as ucode/koblitz/paper/assembler.h describes it. Operation 0 does nothing.
  localparam [3:0] LOAD = 1, ADD = 2, MULTIPLY = 3, STORE = 4, JUMP = 5, AWAIT = 6, POP = 7;
  localparam [3:0] TO_NORMAL = 8, TO_POLYNOMIAL = 9, GIVE = 10, CORE = 11, RESPOND = 12;
  // An operand's mode. Mode 0 is the register that the instruction names.
  localparam [2:0] ZERO = 1, ONE = 2, TERM_X = 4, TERM_Y = 5, TERM_FLIP = 6;
  // A jump's mode. Mode 0 always jumps.
  localparam [2:0] IF_ZERO = 1, IF_NONZERO = 2, IF_STEP = 3, IF_TOP = 4, IF_TOO_WIDE = 5;

  reg [7:0] next_q;  // the address after the one last fetched
  reg [3:0] read_op_q, op_q;
  reg [2:0] read_mode_q, mode_q;
  reg [4:0] read_register_q;
  reg [7:0] read_argument_q, argument_q, target_q;
  reg jumping_q;  // a jump was taken, or a request accepted, in the cycle before
  reg valid_q;  // op_q is to be executed

  wire accept = req_valid && req_ready;
  wire advance = !busy && !(valid_q && op_q == AWAIT && !term_valid);
  wire execute = valid_q && !busy;

  // Fetch.
  wire [7:0] address = jumping_q ? target_q : next_q;
  wire [19:0] instruction;

  pk_koblitz_program #(.M(M)) microprogram (
      .address(address),
      .instruction(instruction)
  );

  always @(posedge clk) begin
    if (advance) begin
      next_q <= address + 1'b1;
      {read_op_q, read_mode_q, read_register_q, read_argument_q} <= instruction;
      op_q <= read_op_q;
      mode_q <= read_mode_q;
      write_register <= read_register_q;
      argument_q <= read_argument_q;
    end
  end

  // Read. Point i of a term is in registers 2i and 2i + 1.
  wire from_term = read_mode_q >= TERM_X;

  assign read = advance;
  assign read_register = from_term ? {2'b00, term_point, read_mode_q == TERM_Y} : read_register_q;
  assign read_power = from_term ? term_power : read_argument_q;
  assign read_zero = read_mode_q == ZERO || read_mode_q == TERM_FLIP && !term_negative;
  assign read_one = read_mode_q == ONE;

  // Execute.
  reg condition;
  always @* begin
    case (mode_q)
      IF_ZERO: condition = zero;
      IF_NONZERO: condition = !zero;
      IF_STEP: condition = term_step;
      IF_TOP: condition = term_top;
      IF_TOO_WIDE: condition = too_wide;
      default: condition = 1'b1;
    endcase
  end

  wire jump = execute && op_q == JUMP && condition;
  wire respond = execute && op_q == RESPOND;
  wire running = !req_ready && !rsp_valid;

  always @(posedge clk) begin
    jumping_q <= jump || accept;
    target_q  <= req_ready ? 8'd0 : argument_q;
    valid_q   <= running && !jump && !jumping_q && !respond;

    if (execute && op_q == CORE) core_busy <= argument_q[0];
    if (respond) {rsp_infinity, rsp_status} <= argument_q[3:0];
    rsp_valid <= rsp_valid ? !rsp_ready : respond;
    req_ready <= req_ready ? !req_valid : rsp_valid && rsp_ready;

    if (rst) begin
      valid_q   <= 1'b0;
      core_busy <= 1'b0;
      rsp_valid <= 1'b0;
      req_ready <= 1'b1;
    end
  end

  assign load = execute && op_q == LOAD;
  assign add = execute && op_q == ADD;
  assign multiply = execute && op_q == MULTIPLY;
  assign write = execute && op_q == STORE;
  assign term_ready = execute && op_q == POP;
  assign to_normal = execute && op_q == TO_NORMAL;
  assign to_polynomial = execute && op_q == TO_POLYNOMIAL;
  assign give = execute && op_q == GIVE;
  assign coordinate = argument_q[1:0];

  // For `make bench`. Synthesis drops it.
  localparam [1:0] PHASE_IDLE = 0, PHASE_SET_UP = 1, PHASE_LOOP = 2, PHASE_END = 3;
  reg [1:0] phase_q;
  always @(posedge clk) begin
    if (!running) phase_q <= PHASE_SET_UP;
    else if (term_ready) phase_q <= PHASE_LOOP;
    else if (jump && mode_q == IF_TOP) phase_q <= PHASE_END;
  end

  wire [1:0] meter_phase  /* verilator public_flat_rd */;
  assign meter_phase = running ? phase_q : PHASE_IDLE;
endmodule

`default_nettype wire
