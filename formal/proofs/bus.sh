# shellcheck shell=bash
# AXI4-Lite: the accelerator's slave, and the master in the board's bridge.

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
