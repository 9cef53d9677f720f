# Pins and clocks of pk_arty_a7 on the Arty A7-100T. Not yet run in Vivado.

set_property CFGBVS VCCO [current_design]
set_property CONFIG_VOLTAGE 3.3 [current_design]

set_property PACKAGE_PIN E3 [get_ports clk]
set_property PACKAGE_PIN C2 [get_ports rst_n]
set_property PACKAGE_PIN A9 [get_ports uart_rx]
set_property PACKAGE_PIN D10 [get_ports uart_tx]
set_property PACKAGE_PIN H5 [get_ports {led[0]}]
set_property PACKAGE_PIN J5 [get_ports {led[1]}]
set_property PACKAGE_PIN T9 [get_ports {led[2]}]
set_property PACKAGE_PIN T10 [get_ports {led[3]}]
set_property IOSTANDARD LVCMOS33 [get_ports {clk rst_n uart_rx uart_tx led[*]}]

create_clock -name clk -period 10.000 [get_ports clk]
# A CLOCK_DIVIDE above 1 needs the next line, with that divisor. synth/vivado/bitstream.tcl sees to it.
#create_generated_clock -name core_clk -source [get_ports clk] -divide_by 2 [get_pins divided_q_reg/Q]

# The inputs go through synchronizers, and nothing samples the outputs with our clock.
set_false_path -from [get_ports {rst_n uart_rx}]
set_false_path -to [get_ports {uart_tx led[*]}]
