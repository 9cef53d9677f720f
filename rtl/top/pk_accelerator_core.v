// All of pk_accelerator but its engines: the bus, the registers, the memories and the sequencer.
// No output depends on an input without a clock edge between them.
//
// The pins of an engine that `capabilities` leaves out are never looked at.
`default_nettype none

module pk_accelerator_core #(
    parameter integer CURVE_BYTES = 66  // what REG_CURVE_BYTES reads
) (
    input  wire        clk,
    input  wire        rst,
    output wire        irq,
    input  wire [31:0] capabilities,

    input  wire        s_axi_awvalid,
    output wire        s_axi_awready,
    input  wire [15:0] s_axi_awaddr,
    input  wire        s_axi_wvalid,
    output wire        s_axi_wready,
    input  wire [31:0] s_axi_wdata,
    input  wire [ 3:0] s_axi_wstrb,
    output wire        s_axi_bvalid,
    input  wire        s_axi_bready,
    output wire [ 1:0] s_axi_bresp,
    input  wire        s_axi_arvalid,
    output wire        s_axi_arready,
    input  wire [15:0] s_axi_araddr,
    output wire        s_axi_rvalid,
    input  wire        s_axi_rready,
    output wire [31:0] s_axi_rdata,
    output wire [ 1:0] s_axi_rresp,

    // Shared by the engines.
    output wire        engine_rst,
    output wire [ 3:0] wr_slot,
    output wire [ 6:0] wr_index,
    output wire [31:0] wr_data,
    output wire        rd_slot,
    output wire [ 6:0] rd_index,
    output wire        rsp_ready,

    output wire        montgomery_wr_enable,
    input  wire [31:0] montgomery_rd_data,
    output wire [ 3:0] montgomery_req_op,
    output wire [ 9:0] montgomery_req_mod_bytes, montgomery_req_exp_bytes,
    output wire [ 9:0] montgomery_req_prime_bytes,
    input  wire [12:0] montgomery_rsp_r_bits,

    output wire        port_for_ladder, port_for_koblitz, port_clear, port_wr_enable,
    input  wire        port_too_wide,
    input  wire [31:0] port_rd_data,
    output wire        adder_req_infinity1, adder_req_infinity2,

    output wire        montgomery_req_valid, ladder_req_valid, koblitz_req_valid, adder_req_valid,
    input  wire        montgomery_req_ready, ladder_req_ready, koblitz_req_ready, adder_req_ready,
    input  wire        montgomery_rsp_valid, ladder_rsp_valid, koblitz_rsp_valid, adder_rsp_valid,
    input  wire [ 2:0] montgomery_rsp_status, ladder_rsp_status, koblitz_rsp_status,
    input  wire        montgomery_rsp_infinity, ladder_rsp_infinity, koblitz_rsp_infinity,
    input  wire        adder_rsp_infinity
);
  wire write, write_denied, read, read_denied;
  wire [15:0] write_address, read_address;
  wire [31:0] write_data, read_data;
  wire [3:0] write_strobes;

  pk_axi_lite_slave slave (
      .clk(clk), .rst(rst),
      .s_axi_awvalid(s_axi_awvalid), .s_axi_awready(s_axi_awready), .s_axi_awaddr(s_axi_awaddr),
      .s_axi_wvalid(s_axi_wvalid), .s_axi_wready(s_axi_wready), .s_axi_wdata(s_axi_wdata),
      .s_axi_wstrb(s_axi_wstrb),
      .s_axi_bvalid(s_axi_bvalid), .s_axi_bready(s_axi_bready), .s_axi_bresp(s_axi_bresp),
      .s_axi_arvalid(s_axi_arvalid), .s_axi_arready(s_axi_arready), .s_axi_araddr(s_axi_araddr),
      .s_axi_rvalid(s_axi_rvalid), .s_axi_rready(s_axi_rready), .s_axi_rdata(s_axi_rdata),
      .s_axi_rresp(s_axi_rresp),
      .write(write), .write_address(write_address), .write_data(write_data),
      .write_strobes(write_strobes), .write_denied(write_denied),
      .read(read), .read_address(read_address), .read_data(read_data), .read_denied(read_denied)
  );

  wire start, abort, zeroize, busy, finishes, zeroized, infinity, engine_works;
  wire [3:0] program_write_bytes, slot_write_bytes, code;
  wire [4:0] step;
  wire [31:0] slot_word, bus_seal, write_only, at_infinity, program_word;

  pk_top_registers #(.CURVE_BYTES(CURVE_BYTES)) registers (
      .clk(clk), .rst(rst), .irq(irq),
      .write(write), .write_address(write_address), .write_data(write_data),
      .write_strobes(write_strobes), .write_denied(write_denied),
      .read(read), .read_address(read_address), .read_data(read_data), .read_denied(read_denied),
      .program_write_bytes(program_write_bytes), .slot_write_bytes(slot_write_bytes),
      .slot_word(slot_word), .seal(bus_seal), .write_only(write_only),
      .start(start), .abort(abort), .zeroize(zeroize), .busy(busy), .finishes(finishes),
      .zeroized(zeroized), .code(code), .step(step), .infinity(infinity),
      .engine_works(engine_works), .capabilities(capabilities), .r_bits(montgomery_rsp_r_bits)
  );

  wire [6:0] program_address;

  pk_top_ram #(.ADDRESS_BITS(7)) steps (
      .clk(clk), .write_bytes(program_write_bytes), .write_address(write_address[8:2]),
      .write_data(write_data), .read_address(program_address), .read_data(program_word)
  );

  wire slot_write, seal, unseal;
  wire [11:0] slot_read_address, slot_write_address;

  pk_top_slots slots (
      .clk(clk), .rst(rst), .busy(busy), .word(slot_word), .write_only(write_only),
      .at_infinity(at_infinity),
      .bus_write_bytes(slot_write_bytes), .bus_write_address(write_address[13:2]),
      .bus_write_data(write_data), .bus_read_address(read_address[13:2]), .bus_seal(bus_seal),
      .write(slot_write), .write_address(slot_write_address), .write_data(wr_data),
      .read_address(slot_read_address), .seal(seal), .unseal(unseal), .infinity(infinity)
  );

  wire wr_enable;
  wire [3:0] engines;
  wire [3:0] infinities = {adder_rsp_infinity, koblitz_rsp_infinity, ladder_rsp_infinity,
                           montgomery_rsp_infinity};
  wire [2:0] status = engines[0] ? montgomery_rsp_status : engines[1] ? ladder_rsp_status :
                      engines[2] ? koblitz_rsp_status : 3'd0;

  reg [31:0] montgomery_word_q, port_word_q;  // as late as a slot's word
  always @(posedge clk) {montgomery_word_q, port_word_q} <= {montgomery_rd_data, port_rd_data};

  assign montgomery_wr_enable = wr_enable && engines[0];
  assign port_wr_enable = wr_enable && !engines[0];
  assign {port_for_koblitz, port_for_ladder} = engines[2:1];

  pk_top_sequencer sequencer (
      .clk(clk), .rst(rst), .start(start), .abort(abort), .zeroize(zeroize), .busy(busy),
      .finishes(finishes), .zeroized(zeroized), .code(code), .step(step), .infinity(infinity),
      .engine_works(engine_works), .program_address(program_address), .program_word(program_word),
      .slot_read_address(slot_read_address), .slot_word(slot_word), .slot_write(slot_write),
      .slot_write_address(slot_write_address), .seal(seal), .unseal(unseal),
      .write_only(write_only), .at_infinity(at_infinity),
      .present(capabilities[3:0]), .engine_rst(engine_rst), .engines(engines), .clear(port_clear),
      .wr_enable(wr_enable), .wr_slot(wr_slot), .wr_index(wr_index), .wr_data(wr_data),
      .too_wide(port_too_wide), .rd_slot(rd_slot), .rd_index(rd_index),
      .rd_data(engines[0] ? montgomery_word_q : port_word_q),
      .req_valid({adder_req_valid, koblitz_req_valid, ladder_req_valid, montgomery_req_valid}),
      .req_ready({adder_req_ready, koblitz_req_ready, ladder_req_ready, montgomery_req_ready}),
      .req_op(montgomery_req_op), .mod_bytes(montgomery_req_mod_bytes),
      .exp_bytes(montgomery_req_exp_bytes), .prime_bytes(montgomery_req_prime_bytes),
      .req_infinity({adder_req_infinity2, adder_req_infinity1}),
      .rsp_valid({adder_rsp_valid, koblitz_rsp_valid, ladder_rsp_valid, montgomery_rsp_valid}),
      .rsp_ready(rsp_ready), .rsp_status(status), .rsp_infinity((infinities & engines) != 0)
  );
endmodule

`default_nettype wire
