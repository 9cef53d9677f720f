// pk_vault_entropy gives a word only to a run of reads, and only if the port has given eight words since
// the last run that found the pool full.
module vault_entropy (input clk, reset, entropy_valid, read);
  reg started = 0;
  always @(posedge clk) started <= 1;
  wire rst = reset || !started;

  wire entropy_ready, full;
  wire [31:0] word;
  dut pool (.clk, .rst, .entropy_valid, .entropy_ready, .full, .read, .word);

  reg [3:0] fresh;
  reg gives, spends;
  always @(posedge clk) begin
    {gives, spends} <= {read && full, read && full && !rst};
    if (entropy_valid && entropy_ready && fresh < 8) fresh <= fresh + 1'b1;
    if (rst || spends && !read) fresh <= 0;
  end

  always @* if (started) assert ((!full || fresh == 8) && (gives || word == 0));
endmodule
