// pk_wishbone_slave keeps the rules of Wishbone B4's classic cycles, whatever is behind it, and for
// any master: one that abandons an access, or changes it midway, too.
module wishbone_slave (
    input clk, rst, wb_cyc_i, wb_stb_i, wb_we_i,
    input [15:2] wb_adr_i,
    input [31:0] wb_dat_i, read_data,
    input [3:0] wb_sel_i,
    input write_denied, read_denied
);
  wire wb_ack_o, wb_err_o, write, read, started, due, denied;
  wire [31:0] wb_dat_o, write_data, data;
  wire [15:0] write_address, read_address;
  wire [3:0] write_strobes;

  wire asked = wb_cyc_i && wb_stb_i, ends = wb_ack_o || wb_err_o;
  reg [1:0] waited;  // the cycles for which this access has been without an answer
  reg was_reset;
  always @(posedge clk) begin
    waited <= !rst && asked && !ends ? waited + 1 : 0;
    was_reset <= rst;
  end

  dut slave (.*);
  port_access port (
      .begins(asked && waited == 0), .held(asked), .writes(wb_we_i), .address({wb_adr_i, 2'b00}),
      .value(wb_dat_i), .strobes(wb_sel_i), .*
  );

  always @* begin
    if (started) begin
      if (was_reset || !asked) assert (!ends);
      assert (!(wb_ack_o && wb_err_o));
      assert (waited <= 2);
      // The answer is the port's, and to this access.
      assert (ends == (asked && due) && wb_err_o == (asked && denied) && wb_dat_o == data);
    end
  end
endmodule
