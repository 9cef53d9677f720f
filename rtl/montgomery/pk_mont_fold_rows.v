// The columns of pk_mont_fold, whose header explains them: x + y + z is its `word`. Three LUTs deep.
`default_nettype none

module pk_mont_fold_rows (
    input  wire [16*33-1:0] parts,     // s_0 to s_15
    input  wire [     15:0] top_part,  // s_16
    output wire [    260:0] x, y, z
);
  /* verilator tracing_off */
  localparam integer PARTS = 17, COLUMNS = 8, ROWS = 10, WIDTH = 261;
  localparam integer COLUMN = 38;  // bits of a column's sum
  localparam [255:0] P = 256'hffffffff_00000001_00000000_00000000_00000000_ffffffff_ffffffff_ffffffff;

  // Of 2^(32*column) in 2^(32*part) modulo p, by 2^256 = 2^224 - 2^192 - 2^96 + 1.
  function integer coefficient(input integer part, input integer column);
    reg [32*PARTS-1:0] c;
    integer i;
    begin
      c = {{32 * PARTS - 1{1'b0}}, 1'b1} << 32 * part;
      for (i = part; i >= COLUMNS; i = i - 1) begin
        c[32*(i-1)+:32] = c[32*(i-1)+:32] + c[32*i+:32];
        c[32*(i-2)+:32] = c[32*(i-2)+:32] - c[32*i+:32];
        c[32*(i-5)+:32] = c[32*(i-5)+:32] - c[32*i+:32];
        c[32*(i-8)+:32] = c[32*(i-8)+:32] + c[32*i+:32];
      end
      coefficient = c[32*column+:32];
    end
  endfunction

  // A column has a row for each set bit of each coefficient. Its list has a byte for each: whether
  // the row is negative (bit 7), its shift (6:5), and its part (4:0), which is NONE after the last.
  localparam [4:0] NONE = 5'd31, TOP_PART = 5'd16;
  function [8*ROWS-1:0] rows_of(input integer column);
    integer part, shift, c, size;
    begin
      rows_of = {ROWS{3'd0, NONE}};
      for (part = PARTS - 1; part >= 0; part = part - 1) begin
        c    = part < COLUMNS ? (part == column ? 1 : 0) : coefficient(part, column);
        size = c < 0 ? -c : c;
        for (shift = 0; shift < 3; shift = shift + 1) begin
          if (size[shift]) rows_of = {rows_of[8*ROWS-9:0], c < 0, shift[1:0], part[4:0]};
        end
      end
    end
  endfunction

  // The sum of the magnitudes of a column's coefficients, but for that of s_16.
  function integer gain(input [8*ROWS-1:0] rows);
    integer row;
    begin
      gain = 0;
      for (row = 0; row < ROWS; row = row + 1) begin
        if (rows[8*row+:5] < TOP_PART) gain = gain + (1 << rows[8*row+5+:2]);
      end
    end
  endfunction

  // The bits of each row that can be 1; and with `flipped`, those that are inverted.
  function [ROWS*COLUMN-1:0] bits_of(input [8*ROWS-1:0] rows, input flipped);
    reg [COLUMN-1:0] bits;
    integer row;
    begin
      for (row = 0; row < ROWS; row = row + 1) begin
        if (rows[8*row+:5] == NONE) bits = 38'd0;
        else if (rows[8*row+:5] != TOP_PART) bits = !flipped || rows[8*row+7] ? 38'h1_ffff_ffff : 38'd0;
        else bits = !flipped ? 38'hffff : rows[8*row+7] ? 38'h7fff : 38'h8000;
        bits_of[COLUMN*row+:COLUMN] = bits << rows[8*row+5+:2];
      end
    end
  endfunction

  // Minus what all rows come to when s is 0, modulo p.
  function [255:0] correction(input integer columns);
    reg [ROWS*COLUMN-1:0] offsets;
    reg [271:0] sum;
    integer column, row;
    begin
      sum = 272'd0;
      for (column = 0; column < columns; column = column + 1) begin
        offsets = bits_of(rows_of(column), 1'b1);
        for (row = 0; row < ROWS; row = row + 1) begin
          sum = sum + ({234'd0, offsets[COLUMN*row+:COLUMN]} << 32 * column);
        end
      end
      for (row = 0; row < 32; row = row + 1) if (sum > {16'd0, P}) sum = sum - {16'd0, P};
      correction = P - sum[255:0];
    end
  endfunction
  localparam [255:0] CORRECTION = correction(COLUMNS);

  // Each column's sum is three rows. Their low 32 bits stand side by side, and so do the rest.
  wire [WIDTH-1:0] low_x, low_y, low_z, high_x, high_y, high_z;
  assign {low_x[WIDTH-1:256], low_y[WIDTH-1:256], low_z[WIDTH-1:256]} = 0;
  assign {high_x[31:0], high_y[31:0], high_z[31:0]} = 0;
  localparam [WIDTH-1:0] LOW = {5'd0, {256{1'b1}}}, HIGH = {5'h1f, {7{32'h3f}}, 32'd0};
  pk_mont_counter #(WIDTH, {{3{LOW}}, {3{HIGH}}}) gather (
      low_x, low_y, low_z, high_x, high_y, high_z, x, y, z
  );

  wire [33*PARTS-1:0] all_parts = {17'd0, top_part, parts};

  genvar i, j;
  generate
    for (j = 0; j < COLUMNS; j = j + 1) begin : g_column
      localparam [8*ROWS-1:0] LIST = rows_of(j);
      if (gain(LIST) > 9) begin : g_check
        ERROR_pk_mont_fold_exceeds_its_bound error ();
      end

      for (i = 0; i < ROWS; i = i + 1) begin : g_row
        localparam integer PART = {27'd0, LIST[8*i+:5]};
        wire [COLUMN-1:0] r;
        if (PART < PARTS) begin : g_present
          assign r = {5'd0, all_parts[33*PART+:33]} << LIST[8*i+5+:2];
        end else begin : g_absent
          assign r = {COLUMN{1'b0}};
        end
      end

      wire [COLUMN-1:0] p0, p1, p2, q0, q1, q2;
      /* verilator lint_off UNUSEDSIGNAL */  // the top column's last bit is 0
      wire [COLUMN-1:0] s0, s1, s2;
      /* verilator lint_on UNUSEDSIGNAL */
      localparam [COLUMN-1:0] CONSTANT = {6'd0, CORRECTION[32*j+:32]};
      localparam [ROWS*COLUMN-1:0] LIVE = bits_of(LIST, 1'b0), FLIPPED = bits_of(LIST, 1'b1);
      pk_mont_counter #(COLUMN, LIVE[0+:6*COLUMN], FLIPPED[0+:6*COLUMN]) add_p (
          g_row[5].r, g_row[4].r, g_row[3].r, g_row[2].r, g_row[1].r, g_row[0].r, p0, p1, p2
      );
      pk_mont_counter #(
          COLUMN, {LIVE[6*COLUMN+:4*COLUMN], 76'd0}, {FLIPPED[6*COLUMN+:4*COLUMN], 38'd0, CONSTANT}
      ) add_q (
          g_row[9].r, g_row[8].r, g_row[7].r, g_row[6].r, 38'd0, 38'd0, q0, q1, q2
      );
      pk_mont_counter #(COLUMN) add (p0, p1, p2, q0, q1, q2, s0, s1, s2);

      assign {low_x[32*j+:32], low_y[32*j+:32], low_z[32*j+:32]} = {s0[31:0], s1[31:0], s2[31:0]};
      if (j < COLUMNS - 1) begin : g_inner
        assign high_x[32*j+32+:32] = {26'd0, s0[COLUMN-1:32]};
        assign high_y[32*j+32+:32] = {26'd0, s1[COLUMN-1:32]};
        assign high_z[32*j+32+:32] = {26'd0, s2[COLUMN-1:32]};
      end else begin : g_top
        assign {high_x[256+:5], high_y[256+:5], high_z[256+:5]} = {s0[32+:5], s1[32+:5], s2[32+:5]};
      end
    end
  endgenerate
endmodule

`default_nettype wire
