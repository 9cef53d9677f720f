# shellcheck shell=bash
# The accelerator's slaves for AXI4-Lite, Wishbone and APB, and the master in the board's bridge.

prove axi-lite-slave method=induction depth=7 design=pk_axi_lite_slave properties=axi_lite_slave
bug 'a write does not wait for its data' pk_axi_lite_slave \
  'has_address_d && has_data_d &&' 'has_address_d &&'
bug 'a read response does not wait' pk_axi_lite_slave 's_axi_rvalid && !s_axi_rready' "1'b0"
bug 'a second address overwrites the first' pk_axi_lite_slave \
  's_axi_awvalid && s_axi_awready' 's_axi_awvalid'

prove axi-lite-outputs method=cone paths=combinational design=pk_axi_lite_slave \
  from='s_axi_awvalid s_axi_awaddr s_axi_wvalid s_axi_wdata s_axi_wstrb s_axi_bready s_axi_arvalid
    s_axi_araddr s_axi_rready' \
  to='s_axi_awready s_axi_wready s_axi_bvalid s_axi_bresp s_axi_arready s_axi_rvalid s_axi_rdata
    s_axi_rresp'
bug 'AWREADY follows WVALID' pk_axi_lite_slave 'awready = ' 'awready = s_axi_wvalid && '

prove axi-master method=pdr design=pk_axi_master properties=axi_master
bug 'the data does not wait' pk_axi_master 'wvalid_q && !wready' "1'b0"

prove wishbone-slave method=pdr design=pk_wishbone_slave properties=wishbone_slave
bug 'a write is made twice' pk_wishbone_slave '<= begins || has_read_d' '<= read || has_read_d'
bug 'STB alone asks' pk_wishbone_slave 'wb_cyc_i && wb_stb_i' 'wb_stb_i'
bug 'an abandoned access is answered' pk_wishbone_slave 'answers = asked &&' 'answers ='
bug 'an abandoned read answers the next' pk_wishbone_slave 'reading_q && asked' 'reading_q'
bug 'ACK comes with ERR' pk_wishbone_slave 'answers && !failed' 'answers'
bug 'a write takes every byte' pk_wishbone_slave '= wb_sel_i' "= 4'hf"
bug 'a denied read shows its word' pk_wishbone_slave ' && !read_denied' ''

prove wishbone-outputs method=cone paths=combinational design=pk_wishbone_slave \
  from='wb_we_i wb_adr_i wb_dat_i wb_sel_i write_denied' to='wb_ack_o wb_err_o wb_dat_o'
bug 'ERR follows the decoder' pk_wishbone_slave '? write_failed_q' '? write_denied'

prove apb-slave method=pdr design=pk_apb_slave properties=apb_slave
bug 'a write is made twice' pk_apb_slave ' && !s_apb_pready' ''
bug 'a read does not wait' pk_apb_slave '<= write || has_read_d' '<= write || read'
bug "another slave's transfer is taken" pk_apb_slave \
  'begins = s_apb_psel' 'begins = (s_apb_psel || s_apb_penable)'
bug 'a reset leaves the master waiting' pk_apb_slave \
  'begins = s_apb_psel' 'begins = s_apb_psel && !s_apb_penable'
bug 'PSLVERR comes without a write' pk_apb_slave 'write && write_denied' 'write_denied'
bug 'a write takes every byte' pk_apb_slave '= s_apb_pstrb' "= 4'hf"
bug 'a denied read shows its word' pk_apb_slave ' && !read_denied' ''

prove apb-outputs method=cone paths=combinational design=pk_apb_slave \
  from='s_apb_psel s_apb_penable s_apb_pwrite s_apb_paddr s_apb_pwdata s_apb_pstrb write_denied' \
  to='s_apb_pready s_apb_prdata s_apb_pslverr'
bug 'PSLVERR follows the decoder' pk_apb_slave '= write_failed_q ||' '= write_denied ||'
