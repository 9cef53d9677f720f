// Recodes k and l into the steps of Horner's rule. From R = O, each term offered stands for
//   R <- tau^gap * (R + T), where T is the stored `point` or its negative
// and `done` rises when R is k*P + l*Q. A gap above 6 is bridged with terms whose T is O.
//
// `load` samples k and l. The outputs mean nothing before it. Timing depends on k and l.
`default_nettype none

// Mapped by itself, its handshakes are as shallow as can be.
(* keep_hierarchy = "yes" *)
module pk_koblitz_terms #(
    parameter integer        M        = 163,
    parameter integer        A        = 1,
    parameter         [39:0] RECODING = "jtdfe"
) (
    input  wire         clk,
    input  wire         load,
    input  wire [M-1:0] k,
    input  wire [M-1:0] l,
    output reg          valid,
    input  wire         ready,
    output reg  [  4:0] point,
    output reg          negative,
    output reg  [  2:0] gap,
    output wire         done
);
  localparam [4:0] INFINITY = 23;  // the stored point that is O
  localparam [2:0] MAX_GAP = 6;

  // The last term found, which waits for the next to tell its gap.
  reg waiting_q, negative_q, ended_q;
  reg [4:0] point_q;
  reg [2:0] gap_q;

  wire found, found_negative, exhausted, bottom;
  wire [4:0] found_point;
  wire take = found && !valid;
  wire bridge = exhausted && !bottom && gap_q == MAX_GAP && !valid;
  wire step = exhausted && !bottom && (gap_q != MAX_GAP || !valid);
  wire finish = exhausted && bottom && !valid;

  generate
    if (RECODING == "jtdfe") begin : g_jtdfe
      pk_koblitz_jtdfe #(
          .M(M),
          .A(A)
      ) recoder (
          .clk(clk), .load(load), .k(k), .l(l),
          .found(found), .point(found_point), .negative(found_negative), .take(take),
          .exhausted(exhausted), .bottom(bottom), .step(step)
      );
    end else if (RECODING == "wtnaf") begin : g_wtnaf
      pk_koblitz_wtnaf #(
          .M(M),
          .A(A)
      ) recoder (
          .clk(clk), .load(load), .k(k), .l(l),
          .found(found), .point(found_point), .negative(found_negative), .take(take),
          .exhausted(exhausted), .bottom(bottom), .step(step)
      );
    end else begin : g_check
      ERROR_pk_koblitz_fast_RECODING_is_not_jtdfe_or_wtnaf error ();
    end
  endgenerate

  always @(posedge clk) begin
    if (valid) begin
      valid <= !ready;
    end else begin
      valid <= waiting_q && (take || bridge || finish);
      point <= point_q;
      negative <= negative_q;
      gap <= gap_q;
    end

    if (take) begin
      waiting_q <= 1'b1;
      point_q <= found_point;
      negative_q <= found_negative;
      gap_q <= 3'd0;
    end else if (bridge) begin
      point_q <= INFINITY;
      gap_q <= 3'd1;
    end else if (finish) begin
      waiting_q <= 1'b0;
      ended_q <= 1'b1;
    end else if (step && waiting_q) begin
      gap_q <= gap_q + 1'b1;
    end

    if (load) {valid, waiting_q, ended_q, gap_q} <= 6'd0;
  end

  assign done = ended_q && !valid;
endmodule

`default_nettype wire
