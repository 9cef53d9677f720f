// What a slave owes the plain register port, for a bus whose master holds one request until it ends.
//
// `begins` is the first cycle of an access, by the bus's own rules. The access reaches the port then
// and only then, as it was sent. `due` marks the cycle of the port's answer, which is `denied` and
// `data`, if the master has `held` the access so long. The first cycle is assumed to be a reset.
module port_access (
    input clk, rst, begins, held, writes,
    input [15:0] address,
    input [31:0] value,
    input [3:0] strobes,
    input write, read, write_denied, read_denied,
    input [15:0] write_address, read_address,
    input [31:0] write_data, read_data,
    input [3:0] write_strobes,
    output reg started = 0,
    output due, denied,
    output [31:0] data
);
  reg wrote, write_was_denied, reading, was_read, port_was_read;
  always @(posedge clk) begin
    started <= 1;
    {wrote, write_was_denied} <= {!rst && begins && writes, write_denied};
    {reading, was_read} <= rst ? 2'b00 : {begins && !writes, reading && held};
    port_was_read <= read;
  end

  assign due = wrote || was_read;
  assign denied = wrote && write_was_denied || was_read && read_denied;
  assign data = was_read && !read_denied ? read_data : 0;

  always @* begin
    if (!started) assume (rst);
    else begin
      assert (write == (!rst && begins && writes) && read == (!rst && begins && !writes));
      if (write) assert ({write_address, write_data, write_strobes} == {address, value, strobes});
      if (read) assert (read_address == address && !port_was_read);
    end
  end
endmodule
