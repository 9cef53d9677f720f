// The engines behind one 32-bit AXI4-Lite port, with operand slots and a level interrupt.
//
// The host writes numbers into slots and a short program whose steps name them, starts it, and
// reads the results when `irq` rises. driver/ does that from C; docs/accelerator.md has the map.
// An engine whose profile is "none" is not built, and a step that needs it is `unsupported`.
//
// `rst` is synchronous, and one cycle of it is enough. It leaves every slot write-only until the
// first zeroize. No output depends on an input without a clock edge between them.
// The X_INTERFACE attributes are for Vivado's IP integrator, which would take `rst` as active low.
`default_nettype none

module pk_accelerator #(
    parameter integer M          = 163,     // the binary field: 163, 233, 283, 409 or 571
    parameter         LADDER     = "fast",  // "lean", "paper" or "none"; it brings the point adder
    parameter [39:0]  KOBLITZ    = "fast",  // "paper" or "none"
    parameter         MONTGOMERY = "fast",  // "lean" or "none"
    parameter integer MAX_BITS   = 4096,    // of the Montgomery engine
    parameter [39:0]  RECODING   = "jtdfe"  // of the Koblitz engine: "wtnaf", or "tjsf" on `paper`
) (
    (* X_INTERFACE_INFO = "xilinx.com:signal:clock:1.0 clk CLK",
       X_INTERFACE_PARAMETER = "ASSOCIATED_BUSIF s_axi, ASSOCIATED_RESET rst" *)
    input  wire        clk,
    (* X_INTERFACE_INFO = "xilinx.com:signal:reset:1.0 rst RST",
       X_INTERFACE_PARAMETER = "POLARITY ACTIVE_HIGH" *)
    input  wire        rst,
    (* X_INTERFACE_INFO = "xilinx.com:signal:interrupt:1.0 irq INTERRUPT",
       X_INTERFACE_PARAMETER = "SENSITIVITY LEVEL_HIGH" *)
    output wire        irq,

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
    output wire [ 1:0] s_axi_rresp
);
  /* verilator lint_off WIDTH */  // the names differ in length
  localparam HAS_LADDER = LADDER != "none", HAS_KOBLITZ = KOBLITZ != "none";
  localparam HAS_MONTGOMERY = MONTGOMERY != "none";
  localparam integer DSPS = MONTGOMERY == "fast" ? 120 : MONTGOMERY == "lean" ? 18 : 0;
  /* verilator lint_on WIDTH */
  localparam HAS_FIELD = HAS_LADDER || HAS_KOBLITZ;
  localparam integer W = (M + 31) / 32 * 32;

  // pk_montgomery's longest curve, which Verilog cannot read from the instance.
  localparam integer WORD_BYTES = DSPS == 120 ? 34 : 12, MAX_BYTES = MAX_BITS / 8;
  localparam integer MAX_WORDS = MAX_BYTES / WORD_BYTES + 1;
  localparam integer QUARTER_BYTES = (WORD_BYTES << (MAX_WORDS > 4 ? $clog2(MAX_WORDS) - 2 : 0)) - 1;
  localparam integer ROOM_BYTES = QUARTER_BYTES < MAX_BYTES ? QUARTER_BYTES : MAX_BYTES;
  localparam integer CURVE_BYTES = !HAS_MONTGOMERY ? 0 : ROOM_BYTES < 66 ? ROOM_BYTES : 66;

  localparam integer CAPABILITIES_MONTGOMERY = 0, CAPABILITIES_LADDER = 1, CAPABILITIES_KOBLITZ = 2,
                     CAPABILITIES_ADDER = 3, CAPABILITIES_FIELD = 8, CAPABILITIES_MAX_BYTES = 20;
  localparam [31:0] CAPABILITIES =
      (HAS_MONTGOMERY ? 1 << CAPABILITIES_MONTGOMERY | MAX_BYTES << CAPABILITIES_MAX_BYTES : 0) |
      (HAS_LADDER ? 1 << CAPABILITIES_LADDER | 1 << CAPABILITIES_ADDER : 0) |
      (HAS_KOBLITZ ? 1 << CAPABILITIES_KOBLITZ : 0) | (HAS_FIELD ? M << CAPABILITIES_FIELD : 0);

  /* verilator lint_off UNUSED */  // an engine that is left out reads none of its wires
  wire engine_rst, rd_slot, rsp_ready, montgomery_wr_enable;
  wire [3:0] wr_slot, req_op;
  wire [6:0] wr_index, rd_index;
  wire [31:0] wr_data;
  wire [9:0] mod_bytes, exp_bytes, prime_bytes;
  wire for_ladder, for_koblitz, port_clear, port_wr_enable, infinity1, infinity2;
  wire [3:0] req_valid;  // Montgomery in bit 0, then the ladder, Koblitz and the adder
  wire [W-1:0] secret_k, k, px, py, a_or_l, b_or_qx, qy;
  wire [M-1:0] ladder_x, ladder_y, koblitz_x, koblitz_y, adder_x, adder_y;
  wire koblitz_core_busy;
  /* verilator lint_on UNUSED */
  wire [3:0] req_ready, rsp_valid, rsp_infinity;
  wire [2:0] montgomery_status, ladder_status, koblitz_status;
  wire [31:0] montgomery_rd_data, port_rd_data;
  wire [12:0] r_bits;
  wire too_wide;

  pk_accelerator_core #(.CURVE_BYTES(CURVE_BYTES)) core (
      .clk(clk), .rst(rst), .irq(irq), .capabilities(CAPABILITIES),
      .s_axi_awvalid(s_axi_awvalid), .s_axi_awready(s_axi_awready), .s_axi_awaddr(s_axi_awaddr),
      .s_axi_wvalid(s_axi_wvalid), .s_axi_wready(s_axi_wready), .s_axi_wdata(s_axi_wdata),
      .s_axi_wstrb(s_axi_wstrb),
      .s_axi_bvalid(s_axi_bvalid), .s_axi_bready(s_axi_bready), .s_axi_bresp(s_axi_bresp),
      .s_axi_arvalid(s_axi_arvalid), .s_axi_arready(s_axi_arready), .s_axi_araddr(s_axi_araddr),
      .s_axi_rvalid(s_axi_rvalid), .s_axi_rready(s_axi_rready), .s_axi_rdata(s_axi_rdata),
      .s_axi_rresp(s_axi_rresp),
      .engine_rst(engine_rst), .wr_slot(wr_slot), .wr_index(wr_index), .wr_data(wr_data),
      .rd_slot(rd_slot), .rd_index(rd_index), .rsp_ready(rsp_ready),
      .montgomery_wr_enable(montgomery_wr_enable), .montgomery_rd_data(montgomery_rd_data),
      .montgomery_req_op(req_op), .montgomery_req_mod_bytes(mod_bytes),
      .montgomery_req_exp_bytes(exp_bytes), .montgomery_req_prime_bytes(prime_bytes),
      .montgomery_rsp_r_bits(r_bits),
      .port_for_ladder(for_ladder), .port_for_koblitz(for_koblitz), .port_clear(port_clear),
      .port_wr_enable(port_wr_enable), .port_too_wide(too_wide), .port_rd_data(port_rd_data),
      .adder_req_infinity1(infinity1), .adder_req_infinity2(infinity2),
      .montgomery_req_valid(req_valid[0]), .montgomery_req_ready(req_ready[0]),
      .montgomery_rsp_valid(rsp_valid[0]), .montgomery_rsp_infinity(rsp_infinity[0]),
      .montgomery_rsp_status(montgomery_status),
      .ladder_req_valid(req_valid[1]), .ladder_req_ready(req_ready[1]),
      .ladder_rsp_valid(rsp_valid[1]), .ladder_rsp_infinity(rsp_infinity[1]),
      .ladder_rsp_status(ladder_status),
      .koblitz_req_valid(req_valid[2]), .koblitz_req_ready(req_ready[2]),
      .koblitz_rsp_valid(rsp_valid[2]), .koblitz_rsp_infinity(rsp_infinity[2]),
      .koblitz_rsp_status(koblitz_status),
      .adder_req_valid(req_valid[3]), .adder_req_ready(req_ready[3]),
      .adder_rsp_valid(rsp_valid[3]), .adder_rsp_infinity(rsp_infinity[3])
  );

  generate
    if (!HAS_MONTGOMERY) begin : g_no_montgomery
      assign {req_ready[0], rsp_valid[0], rsp_infinity[0], montgomery_status} = 0;
      assign {montgomery_rd_data, r_bits} = 0;
    end else if (DSPS == 0) begin : g_check
      ERROR_pk_accelerator_MONTGOMERY_is_not_fast_lean_or_none error ();
    end else begin : g_montgomery
      pk_montgomery #(.DSPS(DSPS), .MAX_BITS(MAX_BITS)) montgomery (
          .clk(clk), .rst(engine_rst),
          .wr_enable(montgomery_wr_enable), .wr_slot(wr_slot), .wr_index(wr_index),
          .wr_data(wr_data), .rd_slot(rd_slot), .rd_index(rd_index), .rd_data(montgomery_rd_data),
          .req_valid(req_valid[0]), .req_ready(req_ready[0]), .req_op(req_op),
          .req_mod_bytes(mod_bytes), .req_exp_bytes(exp_bytes), .req_prime_bytes(prime_bytes),
          .rsp_valid(rsp_valid[0]), .rsp_ready(rsp_ready), .rsp_status(montgomery_status),
          .rsp_infinity(rsp_infinity[0]), .rsp_r_bits(r_bits)
      );
    end

    if (HAS_FIELD) begin : g_port
      pk_binary_port #(.M(M)) port (
          .clk(clk), .for_ladder(for_ladder), .for_koblitz(for_koblitz), .clear(port_clear),
          .wr_enable(port_wr_enable), .wr_slot(wr_slot), .wr_index(wr_index), .wr_data(wr_data),
          .too_wide(too_wide), .rd_slot(rd_slot), .rd_index(rd_index), .rd_data(port_rd_data),
          .secret_k(secret_k), .k(k), .px(px), .py(py), .a_or_l(a_or_l), .b_or_qx(b_or_qx), .qy(qy),
          .ladder_rsp_x(ladder_x), .ladder_rsp_y(ladder_y), .koblitz_rsp_x(koblitz_x),
          .koblitz_rsp_y(koblitz_y), .adder_rsp_x(adder_x), .adder_rsp_y(adder_y)
      );
    end else begin : g_no_port
      assign {too_wide, port_rd_data, secret_k, k, px, py, a_or_l, b_or_qx, qy} = 0;
    end

    if (HAS_LADDER) begin : g_ladder
      pk_ladder #(.M(M), .PROFILE(LADDER)) ladder (
          .clk(clk), .rst(engine_rst), .req_valid(req_valid[1]), .req_ready(req_ready[1]),
          .req_k(secret_k), .req_x(px), .req_y(py), .req_a(a_or_l), .req_b(b_or_qx),
          .rsp_valid(rsp_valid[1]), .rsp_ready(rsp_ready), .rsp_status(ladder_status),
          .rsp_infinity(rsp_infinity[1]), .rsp_x(ladder_x), .rsp_y(ladder_y)
      );
      pk_point_adder #(.M(M)) adder (
          .clk(clk), .rst(engine_rst), .req_valid(req_valid[3]), .req_ready(req_ready[3]),
          .req_x1(px[M-1:0]), .req_y1(py[M-1:0]), .req_infinity1(infinity1),
          .req_x2(b_or_qx[M-1:0]), .req_y2(qy[M-1:0]), .req_infinity2(infinity2),
          .req_a(a_or_l[M-1:0]), .rsp_valid(rsp_valid[3]), .rsp_ready(rsp_ready),
          .rsp_infinity(rsp_infinity[3]), .rsp_x(adder_x), .rsp_y(adder_y)
      );
    end else begin : g_no_ladder
      assign {req_ready[1], rsp_valid[1], rsp_infinity[1], ladder_status, ladder_x, ladder_y} = 0;
      assign {req_ready[3], rsp_valid[3], rsp_infinity[3], adder_x, adder_y} = 0;
    end

    if (HAS_KOBLITZ) begin : g_koblitz
      pk_koblitz #(.M(M), .PROFILE(KOBLITZ), .RECODING(RECODING)) koblitz (
          .clk(clk), .rst(engine_rst), .req_valid(req_valid[2]), .req_ready(req_ready[2]),
          .req_k(k), .req_l(a_or_l), .req_px(px), .req_py(py), .req_qx(b_or_qx), .req_qy(qy),
          .rsp_valid(rsp_valid[2]), .rsp_ready(rsp_ready), .rsp_status(koblitz_status),
          .rsp_infinity(rsp_infinity[2]), .rsp_x(koblitz_x), .rsp_y(koblitz_y),
          .core_busy(koblitz_core_busy)
      );
    end else begin : g_no_koblitz
      assign {req_ready[2], rsp_valid[2], rsp_infinity[2], koblitz_status} = 0;
      assign {koblitz_x, koblitz_y, koblitz_core_busy} = 0;
    end
  endgenerate
endmodule

`default_nettype wire
