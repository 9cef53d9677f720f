// The accelerator's registers, behind the port of pk_accelerator_plain.
//
// The constants REG_, VALUE_, CONTROL_ and STATUS_ here, with their like in the other files of this
// folder, are the source of the register map. `make ucode` writes driver/pkcore_registers.h and the
// tables of docs/accelerator.md from them. Each one's comment is the rest of its row in the manual.
`default_nettype none

module pk_top_registers #(
    parameter integer CURVE_BYTES = 66,
    parameter integer VAULT       = 0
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
    output reg         start, abort, zeroize,  // a cycle after the write
    output wire        slots_busy,             // from the write on
    input  wire        finishes,               // the sequencer's last cycle
    input  wire        zeroized,               // the same, of a zeroize
    input  wire [ 3:0] code,
    input  wire [ 4:0] step,
    input  wire        infinity,
    input  wire        engine_works, for_nonce, for_checks,

    input  wire [31:0] capabilities,
    input  wire [12:0] r_bits,
    input  wire [31:0] vault_state, vault_receipt
);
  localparam [15:0]
      REG_ID            = 16'h0000,  // read | `VALUE_ID`
      REG_VERSION       = 16'h0004,  // read | `VALUE_VERSION`
      REG_CAPABILITIES  = 16'h0008,  // read | What was built
      REG_CONTROL       = 16'h000c,  // write | Each 1 is a command
      REG_STATUS        = 16'h0010,  // read | Whether a program runs, and how the last one ended
      REG_IRQ_ENABLE    = 16'h0014,  // both | Bit 0; it is 0 after reset
      REG_WRITE_ONLY    = 16'h0018,  // both | One bit for each slot. Writing 1 sets it, and writing
                                     // 0 does nothing
      REG_CYCLES        = 16'h001c,  // read | The cycles of the last program, from start to end
      REG_ENGINE_CYCLES = 16'h0020,  // read | Those of them in which an engine was busy
      REG_R_BITS        = 16'h0024,  // read | log₂ R, after a Montgomery product
      REG_CURVE_BYTES   = 16'h0028,  // read | The length of the longest prime curve's numbers, or 0
                                     // without the Montgomery engine. Denied in version 1.0
      REG_NONCE_CYCLES  = 16'h002c,  // read | The engines' cycles in `OP_NONCE` and
                                     // `OP_DIGEST_REDUCE`, and in a sealed signature's nonce.
                                     // Denied before version 1.3
      REG_VAULT         = 16'h0030,  // read | The vault's state. This and the next two are denied
                                     // without a vault
      REG_RECEIPT       = 16'h0034,  // read | After a checked signature of a sealed key, the
                                     // exclusive or of the words that the vault took and gave
      REG_CHECK_CYCLES  = 16'h0038,  // read | The engines' cycles in the vault's checks
      REG_PROGRAM       = 16'h0200,  // write | 32 steps of four words
      REG_SLOTS         = 16'h4000;  // both | 32 slots of 512 bytes, the least significant first
  localparam [31:0]
      VALUE_ID      = 32'h706b6372,  // "pkcr" in ASCII
      VALUE_VERSION = 32'h00010004;  // The upper half changes when the map is no longer compatible,
                                     // and the lower half when it grows
  localparam integer
      CONTROL_START       = 0,  // 1 | Runs the program from step 0, and clears done in the same cycle
      CONTROL_ABORT       = 1,  // 1 | Ends a running program within three cycles. The slots stay,
                                // but a result may be half written
      CONTROL_ZEROIZE     = 2,  // 1 | Ends any program, and clears the slots, their marks and the
                                // engines. It cannot be aborted
      CONTROL_ACKNOWLEDGE = 3;  // 1 | Clears done and denied
  localparam integer
      STATUS_BUSY     = 0,   // 1 | A program or a zeroize is running
      STATUS_DONE     = 1,   // 1 | It has ended, in whatever way
      STATUS_INFINITY = 2,   // 1 | The last step gave the point at infinity
      STATUS_DENIED   = 3,   // 1 | An access was denied
      STATUS_FRESH    = 4,   // 1 | No zeroize has ended since reset
      STATUS_CODE     = 8,   // 4 | Why the program ended
      STATUS_STEP     = 16;  // 5 | In which step it ended

  (* keep = "true" *) reg busy, slots_busy_q;  // twins; Vivado reads the mark here, and Yosys below
  assign slots_busy = slots_busy_q;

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
  assign slot_write_bytes = write_strobes & {4{write && to_slots}};  // unless `slots_busy`
  assign seal = ones & {32{idle_write && to_write_only}};
  wire begins = command && (ones[CONTROL_START] || ones[CONTROL_ZEROIZE]);
  wire acknowledge = command && ones[CONTROL_ACKNOWLEDGE];

  reg done_q, denied_q, fresh_q, irq_enable_q, answers_q, shows_q;
  reg [31:0] cycles_q, engine_cycles_q;
  reg [23:0] nonce_cycles_q, check_cycles_q;
  wire ends = finishes && !zeroize;
  wire done_d = !begins && (ends || done_q && !acknowledge);
  wire irq_enable_d = write && to_irq_enable && write_strobes[0] ? write_data[0] : irq_enable_q;

  // Each twin holds itself, so that each has a last LUT of its own.
  (* keep *) always @(posedge clk) busy <= rst ? 1'b0 : begins || busy && !ends;
  (* keep *) always @(posedge clk) slots_busy_q <= rst ? 1'b0 : begins || slots_busy_q && !ends;

  always @(posedge clk) begin
    start <= command && ones[CONTROL_START];
    abort <= command && ones[CONTROL_ABORT];
    zeroize <= command && ones[CONTROL_ZEROIZE];
    done_q <= done_d;
    irq_enable_q <= irq_enable_d;
    irq <= done_d && irq_enable_d;
    answers_q <= read;
    shows_q <= answers_q && !read_denied && !read;  // a read too soon would change the source
    denied_q <= write && write_denied || answers_q && read_denied || denied_q && !acknowledge;
    if (zeroized) fresh_q <= 1'b0;
    if (rst) begin
      {start, abort, zeroize, done_q, irq_enable_q, irq, answers_q, shows_q, denied_q} <= 0;
      fresh_q <= 1'b1;
    end

    if (busy) cycles_q <= cycles_q + 1'b1;
    if (engine_works) engine_cycles_q <= engine_cycles_q + 1'b1;
    if (engine_works && for_nonce) nonce_cycles_q <= nonce_cycles_q + 1'b1;
    if (engine_works && for_checks) check_cycles_q <= check_cycles_q + 1'b1;
    if (rst || start || zeroize) begin
      cycles_q <= {31'd0, !rst};
      {engine_cycles_q, nonce_cycles_q, check_cycles_q} <= 0;
    end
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

  // Reads. The verdict is taken in the cycle in which the slots' memory sees the address, and a
  // register's value in the next.
  wire [15:0] source = read_address & 16'hfffc;
  wire from_slots = source[15:14] == REG_SLOTS[15:14];
  wire from_registers = source >> 6 == 0;
  reg [31:0] register_q;
  reg [15:0] chosen_q;  // a bit for each register
  reg from_slots_q;
  localparam [15:0] LAST = VAULT != 0 ? REG_CHECK_CYCLES : REG_NONCE_CYCLES;
  localparam [15:0] READABLE = (16'd2 << LAST / 4) - 16'd1 & ~(16'd1 << REG_CONTROL / 4);

  function [31:0] shown(input [15:0] chosen, offset, input [31:0] value);
    shown = (chosen & READABLE & 16'd1 << offset / 4) != 0 ? value : 32'd0;
  endfunction

  always @(posedge clk) begin
    if (read) begin
      from_slots_q <= from_slots;
      read_denied  <= from_registers ? !READABLE[source[5:2]] :
                                       !from_slots || busy || write_only[source[13:9]];
    end
    chosen_q <= 16'd1 << source[5:2];
    register_q <= shown(chosen_q, REG_ID, VALUE_ID) |
                  shown(chosen_q, REG_VERSION, VALUE_VERSION) |
                  shown(chosen_q, REG_CAPABILITIES, capabilities) |
                  shown(chosen_q, REG_STATUS, status) |
                  shown(chosen_q, REG_IRQ_ENABLE, {31'd0, irq_enable_q}) |
                  shown(chosen_q, REG_WRITE_ONLY, write_only) |
                  shown(chosen_q, REG_CYCLES, cycles_q) |
                  shown(chosen_q, REG_ENGINE_CYCLES, engine_cycles_q) |
                  shown(chosen_q, REG_R_BITS, {19'd0, r_bits}) |
                  shown(chosen_q, REG_CURVE_BYTES, CURVE_BYTES) |
                  shown(chosen_q, REG_NONCE_CYCLES, {8'd0, nonce_cycles_q}) |
                  shown(chosen_q, REG_VAULT, vault_state) |
                  shown(chosen_q, REG_RECEIPT, vault_receipt) |
                  shown(chosen_q, REG_CHECK_CYCLES, {8'd0, check_cycles_q});
  end

  // In other cycles `slot_word` may be a key on its way to an engine.
  assign read_data = !shows_q ? 32'd0 : from_slots_q ? slot_word : register_q;
endmodule

`default_nettype wire
