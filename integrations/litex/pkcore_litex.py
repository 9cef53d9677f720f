"""pkcore's accelerator as a LiteX core. See docs/soc.md."""

from dataclasses import KW_ONLY, dataclass
from pathlib import Path

from litex.build.generic_platform import GenericPlatform
from litex.gen import LiteXModule
from litex.soc.integration.soc import SoC, SoCRegion
from litex.soc.interconnect import stream, wishbone
from litex.soc.interconnect.csr_eventmanager import EventManager, EventSourceLevel
from migen import ClockSignal, Instance, ResetSignal, Signal

# The checkout and the installed tree both have rtl/ beside integrations/.
RTL = Path(__file__).resolve().parents[2] / "rtl"


@dataclass(frozen=True, eq=False)
class Vault:
    """The vault's inputs, and its Verilog parameters in lower case. See docs/vault.md.

    `device_secret` has 256 bits, from fuses or a PUF. `entropy` is a stream in the `sys` clock
    domain, whose `data` are 32 random bits.
    """

    device_secret: Signal
    entropy: stream.Endpoint
    _: KW_ONLY
    keys: int = 12
    entropy_cycles: int = 65536
    checks: bool = True

    def __post_init__(self) -> None:
        # Verilog would fill a narrow one with zeros.
        for name, signal, bits in (
            ("device_secret", self.device_secret, 256),
            ("entropy.data", self.entropy.data, 32),
        ):
            if len(signal) != bits:
                raise ValueError(f"{name} has {len(signal)} bits, and must have {bits}")


class Accelerator(LiteXModule):
    """pk_accelerator_wishbone in the `sys` clock domain, or with a `vault` its twin that has one.

    The other keywords are the Verilog parameters in lower case, with the same defaults. The Verilog
    refuses a value that it cannot build.

    `bus` is a 32-bit Wishbone slave of `SIZE` bytes, and `ev.done` is the level interrupt.
    """

    SIZE = 0x1_0000

    def __init__(
        self,
        platform: GenericPlatform,
        *,
        m: int = 163,
        ladder: str = "fast",
        koblitz: str = "fast",
        montgomery: str = "fast",
        max_bits: int = 4096,
        recoding: str = "jtdfe",
        fold: bool = True,
        comb: bool = True,
        inverter_bytes: int | None = None,
        curve25519: bool = True,
        sha2: bool = True,
        vault: Vault | None = None,
    ) -> None:
        self.bus = wishbone.Interface(data_width=32, address_width=32, addressing="word")
        self.ev = EventManager()
        self.ev.done = EventSourceLevel(name="done", description="A program has ended.")
        self.ev.finalize()

        numbers = {
            "M": m,
            "MAX_BITS": max_bits,
            "FOLD": fold,
            "COMB": comb,
            "INVERTER_BYTES": inverter_bytes,
            "CURVE25519": curve25519,
            "SHA2": sha2,
        }
        top, vault_ports = "accelerator_wishbone", {}
        if vault is not None:
            top = "accelerator_vault_wishbone"
            numbers.update(
                KEYS=vault.keys, ENTROPY_CYCLES=vault.entropy_cycles, CHECKS=vault.checks
            )
            vault_ports = {
                "i_device_secret": vault.device_secret,
                "i_entropy_valid": vault.entropy.valid,
                "o_entropy_ready": vault.entropy.ready,
                "i_entropy_data": vault.entropy.data,
            }
        # Migen would give each number the least width that holds it.
        parameters = [
            Instance.Parameter(name, Instance.PreformattedParam(int(value)))
            for name, value in numbers.items()
            if value is not None
        ]
        ack = Signal()
        denied = Signal()
        self.specials += Instance(
            f"pk_{top}",
            *parameters,
            p_LADDER=ladder,
            p_KOBLITZ=koblitz,
            p_MONTGOMERY=montgomery,
            p_RECODING=recoding,
            i_clk=ClockSignal("sys"),
            i_rst=ResetSignal("sys"),
            o_irq=self.ev.done.trigger,
            i_wb_cyc_i=self.bus.cyc,
            i_wb_stb_i=self.bus.stb,
            i_wb_we_i=self.bus.we,
            i_wb_adr_i=self.bus.adr[:14],
            i_wb_dat_i=self.bus.dat_w,
            i_wb_sel_i=self.bus.sel,
            o_wb_dat_o=self.bus.dat_r,
            o_wb_ack_o=ack,
            o_wb_err_o=denied,
            **vault_ports,
        )
        # VexRiscv ignores ERR and would stall. The driver sees a denial in the status register.
        self.comb += self.bus.ack.eq(ack | denied)

        for name in (RTL / f"{top}.f").read_text().split():
            platform.add_source(str(RTL / name))

    def add_to(self, soc: SoC, name: str = "pkcore", origin: int | None = None) -> None:
        """Puts the core on the SoC's bus, uncached, and gives it an interrupt if the CPU has any.

        LiteX chooses a free address unless `origin` is given. For the name "pkcore", its headers
        then define PKCORE_BASE, PKCORE_INTERRUPT and pkcore_ev_enable_write().
        """
        soc.add_module(name=name, module=self)
        soc.bus.add_slave(name, self.bus, SoCRegion(origin=origin, size=self.SIZE, cached=False))
        if soc.irq.enabled:
            soc.irq.add(name, use_loc_if_exists=True)
