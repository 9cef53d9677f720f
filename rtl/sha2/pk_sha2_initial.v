// The initial chain values of FIPS 180-4, section 5.3, by 32-bit words. Combinational.
`default_nettype none

module pk_sha2_initial (
    input  wire [ 1:0] hash,   // SHA-224, SHA-256, SHA-384, SHA-512
    input  wire [ 3:0] index,  // 0 is the first word
    output wire [31:0] word
);
  /* verilator tracing_off */
  // The fractional parts of the square roots of the first 16 primes: SHA-512's, and then SHA-384's.
  localparam [16*64-1:0] ROOTS = {
    64'h6a09e667f3bcc908, 64'hbb67ae8584caa73b, 64'h3c6ef372fe94f82b, 64'ha54ff53a5f1d36f1,
    64'h510e527fade682d1, 64'h9b05688c2b3e6c1f, 64'h1f83d9abfb41bd6b, 64'h5be0cd19137e2179,
    64'hcbbb9d5dc1059ed8, 64'h629a292a367cd507, 64'h9159015a3070dd17, 64'h152fecd8f70e5939,
    64'h67332667ffc00b31, 64'h8eb44a8768581511, 64'hdb0c2e0d64f98fa7, 64'h47b5481dbefa4fa4
  };

  // SHA-256 has the high halves of SHA-512's, and SHA-224 the low halves of SHA-384's.
  wire truncated = !hash[0];
  pk_sha2_table #(32, 5, ROOTS) halves ({truncated, hash[1] ? index : {index[2:0], truncated}}, word);
endmodule

`default_nettype wire
