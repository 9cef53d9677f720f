// pksim digest
#include "sim/backend.h"
#include "sim/base/text.h"
#include "sim/openssl/hash.h"
#include "sim/pksim/command.h"
#include "sim/protocols/keys/spelling.h"

namespace pksim {

namespace {

Report run(const Arguments& arguments) {
  const sim::Setup setup = arguments.setup();
  const sim::Hash hash{arguments.optional("--hash").value_or("sha256")};
  if (!hash.sha2_bits()) {
    throw sim::Error{sim::Status::unsupported, "the hash engine has no " +
                                                   sim::excerpt(hash.name()) +
                                                   ": choose sha224, sha256, sha384 or sha512"};
  }
  const auto engine = sim::engine_for<sim::HashEngine>({sim::Operation::hash, setup});
  auto message = sim::Message::in_file(arguments.text("--in"));

  const sim::BytesReply reply = engine->digest(*hash.sha2_bits(), message);
  engine->close_wave();
  if (reply.status != sim::Status::ok) throw sim::Error{reply.status, "the hash engine refused"};
  Report report;
  report.fields["digest"] = sim::encode_hex(reply.bytes);
  add_cycles(report, {reply.cycles});
  return report;
}

const sim::Register<Command> command{
    {"digest",
     "Hash a file on the hash engine, as `openssl dgst` does",
     {message_option(),
      {"--hash", "NAME", "sha224, sha256 (the default), sha384 or sha512", Option::Use::optional},
      arch_option(),
      wave_option(),
      bus_option(),
      port_option()},
     run}};

}  // namespace

}  // namespace pksim
