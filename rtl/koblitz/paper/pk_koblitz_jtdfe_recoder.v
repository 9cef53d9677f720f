// Turns two rows of unsigned τ-adic digits into the terms of their JTDFE, with w = 5 and b ≤ 4.
//
// The columns are cut into blocks and kept. For b from 4 down to 0, every block is looked up and
// its terms with that b are offered, with a step between one b and the next. τ − 1 is −τ̄, and a
// step stands for τ̄, so the terms with an odd b are negated. pk_koblitz_itc describes the ports.
//
// Takes ceil((M + 8)/5) blocks. A block costs five cycles in each of the five passes.
`default_nettype none

// Mapped apart, its table does not set the pace for the rest of the unit.
(* keep_hierarchy = "yes" *)
module pk_koblitz_jtdfe_recoder #(
    parameter integer M = 163
) (
    input  wire       clk,
    input  wire       load,
    input  wire       column_valid,
    output wire       column_ready,
    input  wire [1:0] column,         // Q's digit, P's digit
    output wire       term_valid,
    input  wire       term_ready,
    output wire       term_step,
    output wire       term_top,
    output wire       term_negative,
    output wire [1:0] term_point,
    output reg  [7:0] term_power
);
  localparam integer W = 5;
  localparam [2:0] MAX_B = 4;
  localparam integer TERM_BITS = 9;
  localparam [2:0] NO_TERM = 7;  // in place of b
  localparam [1:0] LAST_SLOT = 2;  // a block has up to three terms
  localparam integer BLOCKS = (M + 8 + W - 1) / W;
  localparam integer INDEX_BITS = $clog2(BLOCKS + 1);
  localparam [INDEX_BITS-1:0] END = BLOCKS[INDEX_BITS-1:0];

  // Gathering the blocks.
  reg [2*W-1:0] blocks[0:BLOCKS];
  reg [W-2:0] p_row_q, q_row_q;
  reg [W-1:0] column_q;  // one-hot
  reg [INDEX_BITS-1:0] gathered_q;
  reg full_q;

  wire [W-1:0] p_row = {column[0], p_row_q};
  wire [W-1:0] q_row = {column[1], q_row_q};

  always @(posedge clk) begin
    if (column_valid && column_ready) begin
      p_row_q  <= p_row[W-1:1];
      q_row_q  <= q_row[W-1:1];
      column_q <= {column_q[W-2:0], column_q[W-1]};
      if (column_q[W-1]) begin
        blocks[gathered_q] <= {q_row, p_row};
        gathered_q <= gathered_q + 1'b1;
        full_q <= gathered_q == END - 1'b1;
      end
    end
    if (load) begin
      column_q <= 1;
      gathered_q <= 0;
      full_q <= 1'b0;
    end
  end

  assign column_ready = !full_q;

  // Scanning them.
  localparam [2:0] FETCH = 0, LOOK_UP = 1, SCAN = 2, TERM = 3, STEP = 4, TOP = 5;

  reg [2:0] state_q, b_q;
  reg [INDEX_BITS-1:0] index_q;
  reg [7:0] base_q;  // W·index
  reg [2*W-1:0] block_q;
  reg [3*TERM_BITS-1:0] entry_q;  // the terms still to be scanned, the next one lowest
  reg [1:0] slot_q;

  wire [3*TERM_BITS-1:0] entry;
  wire [2:0] head_b, head_a;
  wire head_negative;
  assign {head_negative, term_point, head_b, head_a} = entry_q[TERM_BITS-1:0];

  pk_koblitz_jtdfe_table look_up_table (
      .block(block_q),
      .entry(entry)
  );

  always @(posedge clk) begin
    case (state_q)
      FETCH: begin
        block_q <= blocks[index_q];
        if (index_q == END) state_q <= b_q == 0 ? TOP : STEP;
        else if (index_q != gathered_q) state_q <= LOOK_UP;
      end
      LOOK_UP: begin
        entry_q <= entry;
        slot_q  <= 0;
        state_q <= SCAN;
      end
      SCAN, TERM: begin
        term_power <= base_q + {5'd0, head_a};
        if (state_q == SCAN && head_b == b_q) begin
          state_q <= TERM;
        end else if (state_q == SCAN || term_ready) begin
          entry_q <= {3'd0, NO_TERM, 3'd0, entry_q[3*TERM_BITS-1:TERM_BITS]};
          slot_q  <= slot_q + 1'b1;
          state_q <= SCAN;
          if (slot_q == LAST_SLOT) begin
            index_q <= index_q + 1'b1;
            base_q  <= base_q + W[7:0];
            state_q <= FETCH;
          end
        end
      end
      STEP: begin
        index_q <= 0;
        base_q  <= 0;
        if (term_ready) begin
          b_q <= b_q - 1'b1;
          state_q <= FETCH;
        end
      end
      default: ;  // TOP lasts until the next load
    endcase

    if (load) begin
      index_q <= 0;
      base_q <= 0;
      b_q <= MAX_B;
      state_q <= FETCH;
    end
  end

  assign term_valid = state_q == TERM || term_step || term_top;
  assign term_step = state_q == STEP;
  assign term_top = state_q == TOP;
  assign term_negative = head_negative ^ b_q[0];
endmodule

`default_nettype wire
