"""Writes the example system's Verilog, and the files that its firmware is built with."""

import argparse
import logging
import os
import shutil
from contextlib import chdir
from pathlib import Path

import litex
from litex.build.generic_platform import Pins, Subsignal
from litex.build.io import CRG
from litex.build.sim import SimPlatform
from litex.soc.integration import export
from litex.soc.integration.soc_core import SoCCore
from litex.soc.interconnect import stream
from litex.soc.interconnect.csr import CSR, AutoCSR, CSRStatus
from migen import Constant, If, Module, Record, Signal

from identity import EXAMPLE_SECRET
from pkcore_litex import Accelerator, Vault

MAIN_RAM = 0x4000_0000

PINS = [
    ("clk", 0, Pins(1)),
    ("exit", 0, Subsignal("valid", Pins(1)), Subsignal("status", Pins(8))),
    (
        "serial",
        0,
        *(
            Subsignal(f"{direction}_{name}", Pins(width))
            for direction in ("source", "sink")
            for name, width in (("valid", 1), ("ready", 1), ("data", 8))
        ),
    ),
]


class Bench(Module, AutoCSR):
    """A counter of the clock's cycles, a count of resets, and a register that ends the run."""

    def __init__(self, pins: Record, reset: Signal) -> None:
        self.cycles = CSRStatus(32, name="cycles")
        self.exit = CSR(8, name="exit")
        self.resets = CSRStatus(8, name="resets")
        self.resets.status.reset_less = True
        self.sync += If(reset, self.resets.status.eq(self.resets.status + 1))
        self.sync += self.cycles.status.eq(self.cycles.status + 1)
        self.comb += [pins.valid.eq(self.exit.re), pins.status.eq(self.exit.r)]


class NotRandom(Module):
    """A counter that stands in on the entropy port. It is NO source of entropy."""

    def __init__(self) -> None:
        self.source = stream.Endpoint([("data", 32)])
        self.comb += self.source.valid.eq(1)
        self.sync += If(self.source.ready, self.source.data.eq(self.source.data + 1))


def make_soc() -> SoCCore:
    """LiteX's default system, but it starts in its main RAM, and has no BIOS."""
    platform = SimPlatform("SIM", list(PINS))
    soc = SoCCore(
        platform,
        clk_freq=100_000_000,
        cpu_type="vexriscv",
        cpu_variant="standard",
        cpu_reset_address=MAIN_RAM,
        integrated_main_ram_size=0x4_0000,
        uart_name="sim",
        with_timer=False,
    )
    # Without this wire, LiteX's reset register would reset the processor alone.
    soc.crg = CRG(platform.request("clk"), rst=soc.ctrl.soc_rst)
    soc.bench = Bench(platform.request("exit"), soc.ctrl.soc_rst)
    soc.not_random = NotRandom()
    vault = Vault(Constant(int.from_bytes(EXAMPLE_SECRET, "little"), 256), soc.not_random.source)
    # The firmware uses no binary curve, and those engines would slow the simulation.
    Accelerator(platform, ladder="none", koblitz="none", vault=vault).add_to(soc)
    soc.finalize()
    return soc


def write_gateware(soc: SoCCore, folder: Path) -> None:
    fragment = soc.get_fragment()
    soc.platform.finalize(fragment)
    # The bench loads the firmware, so that another firmware needs no new simulator.
    soc.main_ram.mem.init = None
    soc.sram.mem.init = None
    verilog = soc.platform.get_verilog(fragment, name="soc", regular_comb=False)
    with chdir(folder):
        verilog.write("soc.v")
    sources = [folder / "soc.v", *(source[0] for source in soc.platform.sources)]
    (folder / "sources.f").write_text("".join(f"{os.path.relpath(path)}\n" for path in sources))


def write_software(soc: SoCCore, folder: Path) -> None:
    """LiteX's Builder writes the same, but needs the sources of the BIOS's libraries for it."""
    litex_soc = Path(litex.__file__).parent / "soc"
    shutil.copytree(litex_soc / "software/include/hw", folder / "hw", dirs_exist_ok=True)
    # LiteX's script has no place for small constants. They would go between the others and the
    # initial values of .data, which the start-up code then reads from an odd address.
    script = (litex_soc / "software/demo/linker.ld").read_text()
    (folder / "linker.ld").write_text(script.replace("*(.rodata1)", "*(.rodata1 .srodata*)"))
    for name in ("crt0.S", "csr-defs.h", "irq.h", "system.h"):
        shutil.copy(litex_soc / "cores/cpu/vexriscv" / name, folder)

    generated = {
        "csr.h": export.get_csr_header(
            soc.csr_regions, soc.constants, soc.mem_regions["csr"].origin
        ),
        "mem.h": export.get_mem_header(soc.mem_regions),
        "soc.h": export.get_soc_header(soc.constants),
        "regions.ld": export.get_linker_regions(soc.mem_regions),
        "output_format.ld": export.get_linker_output_format(soc.cpu),
    }
    (folder / "generated").mkdir(exist_ok=True)
    for name, text in generated.items():
        (folder / "generated" / name).write_text(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    logging.disable(logging.INFO)
    soc = make_soc()
    write_software(soc, folder)
    write_gateware(soc, folder)


if __name__ == "__main__":
    main()
