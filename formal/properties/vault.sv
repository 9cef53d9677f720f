// The access rules of docs/vault.md, on pk_vault with twelve keys. The host, the engines,
// each instruction, each condition and the length of each move are free. One key, any, is watched.
// vault_mover.sv has what becomes of the words themselves.
module vault (
    input clk, reset, abort, wr_enable, rd_slot, req_valid, rsp_ready,
    input [3:0] wr_slot, any_key,
    input [4:0] req_op,
    input [6:0] wr_index, rd_index,
    input [31:0] wr_data
);
  localparam [4:0] SEAL = 3, SEAL_RSA = 4, SEAL_RANDOM = 5, SEAL_DERIVED = 6, DESTROY = 7, LOCK = 8,
                   PUBLIC_KEY = 9, ZEROIZE = 15;
  localparam [2:0] EMPTY = 0, ECDSA = 1, ECDH = 2, ED25519 = 3, X25519 = 4, RSA = 5;

  function [2:0] use_of(input [4:0] operation);
    case (operation)
      10:             use_of = ECDSA;
      12:             use_of = ECDH;
      13:             use_of = X25519;
      14:             use_of = RSA;
      20, 21, 22, 23: use_of = ED25519;
      default:        use_of = EMPTY;
    endcase
  endfunction

  wire started, req_ready, rsp_valid, drives, engine_req_valid;
  wire [2:0] engine_wr_enable;
  wire [3:0] rsp_code;
  wire [31:0] receipt;
  wire rst = reset || !started, stop = rst || abort;

  // From inside: the request, the memory's ports, the mover's gates, and the marks.
  wire stores, passes_memory, shows_memory, derives, locked, in_first_pass, in_second_pass;
  wire [1:0] outcome;
  wire [2:0] from, moving;
  wire [4:0] op;
  wire [8:0] handle;
  wire [12:0] store_address, load_address;
  wire [47:0] marks;

  dut vault (
      .clk, .rst, .abort, .wr_enable, .wr_slot, .wr_index, .wr_data, .rd_slot,
      .rd_index, .req_valid, .req_ready, .req_op, .rsp_valid, .rsp_ready, .rsp_code, .receipt, .drives,
      .engine_wr_enable, .engine_req_valid,

      .\mover.ram.write (stores), .\mover.ram.write_address (store_address), .\mover.ram.read_address (load_address),
      .\mover.of_memory_1 (passes_memory), .\mover.shown_1 (shows_memory), .\mover.valid_q (moving), .from,
      .\keys.uses_q (marks), .derives, .locked, .outcome, .in_first_pass, .in_second_pass,
      .op_q(op), .handle_q(handle)
  );
  handshake #(.PAYLOAD(4)) rules (.rst(stop), .payload(rsp_code), .*);

  // The request is what the host has sent.
  reg [3:0] watched;
  reg [4:0] sent_op;
  reg [6:0] sent_handle;
  reg ran, was_reset;
  wire [3:0] key = handle[3:0];
  wire [2:0] asked = handle[6:4];
  wire running = !req_ready && !rsp_valid, accepts = req_valid && req_ready;
  wire ok = rsp_valid && rsp_code == 0, refused = rsp_valid && rsp_code != 0;
  always @(posedge clk) begin
    if (!started) watched <= any_key < 12 ? any_key : 4'd0;
    sent_op <= accepts ? req_op : op;
    sent_handle <= !running && wr_enable && wr_slot == 0 && wr_index == 0 ? wr_data[6:0] : handle[6:0];
    {ran, was_reset} <= {running && !rst, rst};
  end
  always @* if (started && !was_reset) assert (op == sent_op && handle[6:0] == sent_handle);

  // The marks.
  wire [2:0] held = marks[3*watched+:3];
  wire on_key = running && key == watched;
  wire creates = on_key && held == EMPTY &&
      (op == SEAL_RSA ? asked == RSA :
       (op == SEAL || op == SEAL_RANDOM || op == SEAL_DERIVED) && asked >= ECDSA && asked <= X25519);
  wire erases = on_key && op == DESTROY || running && op == ZEROIZE;
  reg [2:0] last_held;
  reg created, erased;
  always @(posedge clk) {last_held, created, erased} <= {held, creates, erases};
  always @* if (started) begin
    if (was_reset || ran && erased && ok) assert (held == EMPTY);
    else if (held != last_held) assert (held == EMPTY ? erased : created && ok && held == asked);
  end

  // The lock.
  reg was_locked;
  always @(posedge clk) was_locked <= !rst && (locked || rsp_valid && op == LOCK);
  always @* if (started && was_locked) assert (locked);

  // Writes to the memory. Its first four times 512 words are the slots.
  always @* if (started && stores) begin
    if (!running) assert (wr_enable && wr_slot <= 8 && store_address == {wr_slot, wr_index});
    if (store_address[12:9] == watched + 4'd4) assert (held == EMPTY && (creates || erases));
  end

  // What the host reads.
  reg shown, spoiled;
  always @(posedge clk) begin
    shown <= ok && load_address == {4'd12 + rd_slot, rd_index};
    spoiled <= stop || refused || spoiled && !accepts;
  end
  always @* if (started) begin
    assert (!shows_memory || shown);
    if (running || refused || spoiled) assert (receipt == 0);
  end

  // What gets past the mover. Its source stays the same until the last word has.
  reg may_load;
  reg [2:0] last_from;
  always @(posedge clk) begin
    may_load <= load_address[12:9] != watched + 4'd4 || creates || on_key && held != EMPTY &&
        (held == use_of(op) || op == PUBLIC_KEY && load_address[8:0] < 148);
    last_from <= from;
  end
  always @* if (started) begin
    if (passes_memory && !was_reset) assert (may_load);
    if (derives && moving[0]) assert (op == SEAL_DERIVED && !locked);
    if (moving != 0) assert (running && from == last_from);
    if (engine_req_valid || engine_wr_enable != 0) assert (drives);
    if (drives) assert (running);
  end

  // A pass is what the request before has left, if that ended well and used the same key.
  reg [1:0] last_outcome, left, pass;
  reg used;
  always @(posedge clk) begin
    {last_outcome, used} <= {outcome, on_key && held != EMPTY && held == use_of(op)};
    if (ran && ok && used) left <= last_outcome;
    if (accepts) {pass, left} <= {left, 2'd0};
    if (stop) left <= 0;
  end
  always @* if (started && ran && on_key) assert ((!in_first_pass || pass == 1) && (!in_second_pass || pass == 2));
endmodule
