// pk_apb_slave keeps APB4's rules, whatever is behind it. The master is assumed to keep its own: a
// transfer has one setup cycle, and then stays selected and enabled until PREADY. It need not share
// the slave's reset.
module apb_slave (
    input clk, rst, s_apb_psel, s_apb_penable, s_apb_pwrite,
    input [15:0] s_apb_paddr,
    input [31:0] s_apb_pwdata, read_data,
    input [3:0] s_apb_pstrb,
    input write_denied, read_denied
);
  wire s_apb_pready, s_apb_pslverr, write, read, started, due, denied;
  wire [31:0] s_apb_prdata, write_data, data;
  wire [15:0] write_address, read_address;
  wire [3:0] write_strobes;

  wire setup = s_apb_psel && !s_apb_penable, access = s_apb_psel && s_apb_penable;
  reg [1:0] waited;  // the cycles for which this transfer has been without an answer
  reg was_reset;
  always @(posedge clk) begin
    waited <= !rst && (setup || access && !s_apb_pready) ? waited + 1 : 0;
    was_reset <= rst;
  end

  // A transfer that outlives a reset begins again.
  dut slave (.*);
  port_access port (
      .begins(setup || access && was_reset), .held(access), .writes(s_apb_pwrite),
      .address(s_apb_paddr), .value(s_apb_pwdata), .strobes(s_apb_pstrb), .*
  );

  always @* begin
    if (started) begin
      if (!was_reset) assume (access == (waited != 0));
      if (was_reset || !access) assert (!s_apb_pready && !s_apb_pslverr && s_apb_prdata == 0);
      assert (waited <= 2);
      // The answer is the port's, and to this transfer.
      assert ({s_apb_pready, s_apb_pslverr, s_apb_prdata} == {due, denied, data});
    end
  end
endmodule
