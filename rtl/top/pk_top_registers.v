// The accelerator's register map, behind pk_axi_lite_slave. docs/accelerator.md explains it.
//
// The constants REG_, VALUE_, CONTROL_ and STATUS_ here are the map's source: a test holds
// driver/pkcore_registers.h and the manual to them.
`default_nettype none

module pk_top_registers #(
    parameter integer CURVE_BYTES = 66
) (
    input  wire        clk,
    input  wire        rst,
    output reg         irq,

    input  wire        write,
    input  wire [15:0] write_address,
    input  wire [31:0] write_data,
    input  wire [ 3:0] write_strobes,
    output wire        write_denied,
    input  wire        read,
    input  wire [15:0] read_address,
    output wire [31:0] read_data,
    output reg         read_denied,

    // To the memories. The addresses and the data are the bus's own.
    output wire [ 3:0] program_write_bytes,
    output wire [ 3:0] slot_write_bytes,
    input  wire [31:0] slot_word,
    output wire [31:0] seal,                 // these slots become write-only
    input  wire [31:0] write_only,

    // To pk_top_sequencer.
    output wire        start, abort, zeroize,
    input  wire        busy,
    input  wire        finishes,             // the last busy cycle
    input  wire        zeroized,             // the same, of a zeroize
    input  wire [ 3:0] code,
    input  wire [ 4:0] step,
    input  wire        infinity,
    input  wire        engine_works,

    input  wire [31:0] capabilities,
    input  wire [12:0] r_bits
);
  localparam [15:0] REG_ID = 16'h0000, REG_VERSION = 16'h0004, REG_CAPABILITIES = 16'h0008,
                    REG_CONTROL = 16'h000c, REG_STATUS = 16'h0010, REG_IRQ_ENABLE = 16'h0014,
                    REG_WRITE_ONLY = 16'h0018, REG_CYCLES = 16'h001c, REG_ENGINE_CYCLES = 16'h0020,
                    REG_R_BITS = 16'h0024, REG_CURVE_BYTES = 16'h0028, REG_PROGRAM = 16'h0200,
                    REG_SLOTS = 16'h4000;
  localparam [31:0] VALUE_ID = 32'h706b6372, VALUE_VERSION = 32'h00010001;
  localparam integer CONTROL_START = 0, CONTROL_ABORT = 1, CONTROL_ZEROIZE = 2,
                     CONTROL_ACKNOWLEDGE = 3;
  localparam integer STATUS_BUSY = 0, STATUS_DONE = 1, STATUS_INFINITY = 2, STATUS_DENIED = 3,
                     STATUS_FRESH = 4, STATUS_CODE = 8, STATUS_STEP = 16;

  // Writes. The two lowest bits of an address do not count.
  wire [15:0] target = write_address & 16'hfffc;
  wire [31:0] ones = write_data & {{8{write_strobes[3]}}, {8{write_strobes[2]}},
                                   {8{write_strobes[1]}}, {8{write_strobes[0]}}};
  wire to_control = target == REG_CONTROL, to_irq_enable = target == REG_IRQ_ENABLE;
  wire to_write_only = target == REG_WRITE_ONLY;
  wire to_program = target[15:9] == REG_PROGRAM[15:9], to_slots = target[15:14] == REG_SLOTS[15:14];

  assign write_denied = to_control ? busy && ones[CONTROL_START] :
                        !to_irq_enable && (busy || !(to_write_only || to_program || to_slots));
  wire idle_write = write && !busy;
  wire command = write && to_control && !(busy && ones[CONTROL_START]);

  assign program_write_bytes = write_strobes & {4{idle_write && to_program}};
  assign slot_write_bytes = write_strobes & {4{idle_write && to_slots}};
  assign seal = ones & {32{idle_write && to_write_only}};
  assign start = command && ones[CONTROL_START];
  assign abort = command && ones[CONTROL_ABORT];
  assign zeroize = command && ones[CONTROL_ZEROIZE];
  wire acknowledge = command && ones[CONTROL_ACKNOWLEDGE];

  reg done_q, denied_q, fresh_q, irq_enable_q, answers_q;
  reg [31:0] cycles_q, engine_cycles_q;
  wire begins = start || zeroize;
  wire done_d = !begins && (finishes || done_q && !acknowledge);
  wire irq_enable_d = write && to_irq_enable && write_strobes[0] ? write_data[0] : irq_enable_q;

  always @(posedge clk) begin
    {done_q, irq_enable_q, irq} <= {done_d, irq_enable_d, done_d && irq_enable_d};
    answers_q <= read;
    denied_q <= write && write_denied || answers_q && read_denied || denied_q && !acknowledge;
    if (zeroized) fresh_q <= 1'b0;
    if (rst) {done_q, irq_enable_q, irq, answers_q, denied_q, fresh_q} <= 6'b000001;

    if (busy) cycles_q <= cycles_q + 1'b1;
    if (engine_works) engine_cycles_q <= engine_cycles_q + 1'b1;
    if (rst || begins) {cycles_q, engine_cycles_q} <= 64'd0;
  end

  reg [31:0] status;
  always @* begin
    status                 = 32'd0;
    status[STATUS_BUSY]    = busy;
    status[STATUS_DONE]    = done_q;
    status[STATUS_DENIED]  = denied_q;
    status[STATUS_FRESH]   = fresh_q;
    if (done_q) begin
      status[STATUS_INFINITY] = infinity;
      status[STATUS_CODE+:4]  = code;
      status[STATUS_STEP+:5]  = step;
    end
  end

  // Reads. The verdict is taken in the cycle in which the slots' memory sees the address.
  wire [15:0] source = read_address & 16'hfffc;
  wire from_slots = source[15:14] == REG_SLOTS[15:14];
  reg [31:0] register_q;
  reg from_slots_q;

  always @(posedge clk) begin
    if (read) begin
      from_slots_q <= from_slots;
      read_denied  <= 1'b0;
      case (source)
        REG_ID:            register_q <= VALUE_ID;
        REG_VERSION:       register_q <= VALUE_VERSION;
        REG_CAPABILITIES:  register_q <= capabilities;
        REG_STATUS:        register_q <= status;
        REG_IRQ_ENABLE:    register_q <= {31'd0, irq_enable_q};
        REG_WRITE_ONLY:    register_q <= write_only;
        REG_CYCLES:        register_q <= cycles_q;
        REG_ENGINE_CYCLES: register_q <= engine_cycles_q;
        REG_R_BITS:        register_q <= {19'd0, r_bits};
        REG_CURVE_BYTES:   register_q <= CURVE_BYTES;
        default:           read_denied <= !from_slots || busy || write_only[source[13:9]];
      endcase
    end
  end

  assign read_data = from_slots_q ? slot_word : register_q;
endmodule

`default_nettype wire
