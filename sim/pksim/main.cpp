// pksim: runs the simulated engines from the command line.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "sim/accelerator/serial/port_error.h"
#include "sim/base/status.h"
#include "sim/pksim/command.h"
#include "sim/pksim/streams.h"

namespace pksim {

namespace {

using nlohmann::ordered_json;
using sim::Status;

constexpr int exit_refused = 1;
constexpr int exit_not_understood = 2;

void declare(CLI::App& app, const Command& command) {
  CLI::App* sub = app.add_subcommand(command.name, command.help)->fallthrough();
  for (const Option& option : command.options) {
    if (option.use == Option::Use::flag) {
      sub->add_flag(option.name)->description(option.help);
      continue;
    }
    CLI::Option* added = sub->add_option(option.name)->description(option.help);
    added->type_name(option.value)->required(option.use != Option::Use::optional);
    if (option.use == Option::Use::list) added->expected(1, -1)->allow_extra_args();
  }
  sub->add_flag("--json")->description("Print one JSON object");
}

Arguments collect(const CLI::App& sub, const Command& command) {
  std::map<std::string, std::vector<std::string>> words;
  for (const Option& option : command.options) {
    const CLI::Option* given = sub.get_option(option.name);
    if (given->count() > 0) words[option.name] = given->results();
  }
  return Arguments{words};
}

struct Printer {
  bool json;
  std::FILE* stream = stdout;

  void print_json(Status status, const ordered_json& fields) const {
    ordered_json object{{"status", name(status)}};
    object.update(fields);
    put(stream, object.dump(-1, ' ', false, ordered_json::error_handler_t::replace) + '\n');
  }

  void print(const Report& report) const {
    if (json) return print_json(Status::ok, report.fields);
    if (!report.text.empty()) return put(stream, report.text);
    for (const auto& field : report.fields.items()) {
      const auto& value = field.value();
      put(stream, fmt::format("{} = {}\n", field.key(),
                              value.is_string() ? value.get<std::string>() : value.dump()));
    }
  }

  int refuse(Status status, const std::string& message) const {
    if (json) {
      print_json(status, {{"message", message}});
    } else {
      put(stderr, fmt::format("pksim: {}: {}\n", name(status), message));
    }
    const bool understood = status != Status::unsupported && status != Status::bad_input;
    return understood ? exit_refused : exit_not_understood;
  }
};

int run(int argc, char** argv) {
  // Known before parsing, so that a faulty command line is refused in JSON too.
  Printer printer{std::find(argv, argv + argc, std::string_view{"--json"}) != argv + argc};

  CLI::App app{"Runs pkcore's simulated public-key engines.", "pksim"};
  app.add_flag("--json")->description("Print one JSON object");
  app.require_subcommand(0, 1);
  const auto& commands = sim::registry<Command>();
  for (const Command& command : commands) declare(app, command);

  try {
    app.parse(argc, argv);
    for (const Command& command : commands) {
      if (!app.got_subcommand(command.name)) continue;
      const Arguments arguments = collect(*app.get_subcommand(command.name), command);
      printer.stream = report_stream(arguments);
      check_files_apart(arguments);
      const Report report = command.run(arguments);
      printer.print(report);
      return report.exit_code;
    }
    if (!printer.json) put(stderr, app.help());
    return printer.refuse(Status::bad_input, "name a command");
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const CLI::ParseError& error) {
    return printer.refuse(Status::bad_input, std::string{error.what()} + " (see --help)");
  } catch (const sim::Error& error) {
    return printer.refuse(error.status(), error.what());
  } catch (const sim::PortError& error) {
    return printer.refuse(Status::bad_input, error.what());
  } catch (const std::exception& error) {
    return printer.refuse(Status::unsupported, std::string{"internal fault: "} + error.what());
  }
}

}  // namespace

}  // namespace pksim

int main(int argc, char** argv) {
  pksim::reserve_standard_streams();
  const int exit_code = pksim::run(argc, argv);
  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return exit_code;
  std::perror("pksim: standard output");
  return pksim::exit_not_understood;
}
