// What each of the accelerator's operations needs, from one of three tables: pk_top_rows_arithmetic
// and, with six engines, pk_top_rows_vault below 64, and pk_top_rows_sha2 from there on.
// Latency: two cycles, from the lengths too.
//
// Bit i of a mask stands for source i, which is also the engine's slot i. An operation's five low
// bits are the engine's `req_op`. The tables' constants OP_ are part of the register map: see
// pk_top_registers. In their comments, the `keys` are **bold** and the `public_only` sources are in
// *italics*.
`default_nettype none

module pk_top_operations #(
    parameter integer ENGINES = 4
) (
    input  wire               clk,
    input  wire [        6:0] operation,
    input  wire [        9:0] mod_bytes, exp_bytes, prime_bytes,
    input  wire [ENGINES-1:0] present,
    output reg                known,         // and its engine is present
    output reg  [ENGINES-1:0] engine,        // one lane, or none
    output reg  [        4:0] req_op,

    output reg  [       10:0] sources,
    output reg  [       10:0] keys,          // may be write-only and still leave the result readable
    output reg  [       10:0] public_only,   // must not be write-only
    output reg  [       10:0] bars,          // if write-only, they bar the result from tags
    output reg                gives_tag,     // no source may be barred

    // The sources that have another length than the modulus's.
    output reg  [       10:0] exp_length, prime_length, fixed_length,
    output reg  [        7:0] fixed_bytes,
    output reg  [        7:0] result_bytes,  // 0 for the modulus's length

    output reg                gives_point,
    output reg                gives_pair,    // two results, which a point is too
    output reg                gives_nothing,
    output reg                reduces, copies, reverses, erases, withholds, releases, for_nonce
);
  localparam integer ENGINE_MONTGOMERY = 0, ENGINE_HASH = 4, ENGINE_SEALED = 5;
  localparam [5:0] MONTGOMERY = 1 << ENGINE_MONTGOMERY, HASH = 1 << ENGINE_HASH, SEALED = 1 << ENGINE_SEALED;
  localparam [7:0] SHA512_BYTES = 8'd64, RANDOM_BYTES = 8'd32;

  wire own_known, own_nonce;
  wire [2:0] own_gives;
  wire [3:0] own_engine;
  wire [4:0] own_op;
  wire [5:0] own_traits;
  wire [10:0] own_sources, own_keys, own_public, own_exp, own_prime, own_fixed;

  pk_top_rows_arithmetic arithmetic (
      .clk(clk), .operation(operation[5:0]), .known(own_known), .engine(own_engine), .req_op(own_op),
      .sources(own_sources), .keys(own_keys), .public_only(own_public),
      .exp_length(own_exp), .prime_length(own_prime), .fixed_length(own_fixed),
      .gives_point(own_gives[2]), .gives_pair(own_gives[1]), .gives_nothing(own_gives[0]),
      .reduces(own_traits[5]), .copies(own_traits[4]), .reverses(own_traits[3]),
      .erases(own_traits[2]), .withholds(own_traits[1]), .releases(own_traits[0]),
      .for_nonce(own_nonce)
  );

  wire hash_known, hash_pair, hash_tag, hash_nonce;
  wire [5:0] hash_sources, hash_keys, hash_public, hash_bars, hash_exp, hash_prime, hash_fixed;
  wire [7:0] hash_fixed_bytes, hash_result_bytes;

  pk_top_rows_sha2 sha2 (
      .clk(clk), .operation(operation[5:0]),
      .mod_bytes(mod_bytes), .exp_bytes(exp_bytes), .prime_bytes(prime_bytes),
      .known(hash_known), .sources(hash_sources), .keys(hash_keys), .public_only(hash_public),
      .bars(hash_bars), .gives_tag(hash_tag), .exp_length(hash_exp), .prime_length(hash_prime),
      .fixed_length(hash_fixed), .fixed_bytes(hash_fixed_bytes), .result_bytes(hash_result_bytes),
      .gives_pair(hash_pair), .for_nonce(hash_nonce)
  );

  // Where it has a row, that of pk_top_rows_arithmetic is all 0.
  wire vault_known, on_vault;
  wire [2:0] vault_gives;
  wire [8:0] vault_sources, vault_keys, vault_public, vault_exp, vault_prime, vault_fixed;
  generate
    if (ENGINES > ENGINE_SEALED) begin : g_vault
      pk_top_rows_vault vault (
          .clk(clk), .operation(operation[5:0]), .known(vault_known), .on_vault(on_vault),
          .sources(vault_sources), .keys(vault_keys), .public_only(vault_public),
          .exp_length(vault_exp), .prime_length(vault_prime), .fixed_length(vault_fixed),
          .gives_point(vault_gives[2]), .gives_pair(vault_gives[1]), .gives_nothing(vault_gives[0])
      );
    end else begin : g_no_vault
      assign {vault_known, on_vault, vault_gives} = 0;
      assign {vault_sources, vault_keys, vault_public, vault_exp, vault_prime, vault_fixed} = 0;
    end
  endgenerate

  reg hashes_q;
  wire [5:0] lane = hashes_q ? HASH : on_vault ? SEALED : vault_known ? MONTGOMERY : {2'd0, own_engine};
  wire missing = (lane[ENGINES-1:0] & ~present) != 0 || lane >> ENGINES != 0;

  function [10:0] mask(input hashes, input [5:0] of_hash, input [10:0] own, input [8:0] of_vault);
    mask = hashes ? {5'd0, of_hash} : own | {2'd0, of_vault};
  endfunction

  always @(posedge clk) begin
    hashes_q     <= operation[6];
    known        <= (hashes_q ? hash_known : own_known || vault_known) && !missing;
    engine       <= lane[ENGINES-1:0];
    req_op       <= hashes_q ? operation[4:0] : own_op;
    sources      <= mask(hashes_q, hash_sources, own_sources, vault_sources);
    keys         <= mask(hashes_q, hash_keys, own_keys, vault_keys);
    public_only  <= mask(hashes_q, hash_public, own_public, vault_public);
    bars         <= mask(hashes_q, hash_bars, 11'd0, 9'd0);
    exp_length   <= mask(hashes_q, hash_exp, own_exp, vault_exp);
    prime_length <= mask(hashes_q, hash_prime, own_prime, vault_prime);
    fixed_length <= mask(hashes_q, hash_fixed, own_fixed, vault_fixed);
    fixed_bytes  <= hashes_q ? hash_fixed_bytes : on_vault ? RANDOM_BYTES : SHA512_BYTES;
    result_bytes <= hashes_q ? hash_result_bytes : 8'd0;
    gives_tag    <= hashes_q && hash_tag;
    for_nonce    <= hashes_q ? hash_nonce : own_nonce;
    {gives_point, gives_pair, gives_nothing} <= hashes_q ? {1'b0, hash_pair, 1'b0} : own_gives | vault_gives;
    {reduces, copies, reverses, erases, withholds, releases} <= hashes_q ? 6'd0 : own_traits;
  end
endmodule

`default_nettype wire
