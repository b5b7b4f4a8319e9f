#include "gpugather/shell.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "analyzer/api/endpoints.hpp"
#include "analyzer/logs/line_clock.hpp"
#include "gpugather/base64.hpp"
#include "gpugather/text.hpp"
#include "gpugather/time.hpp"
#include "shell/foreground.hpp"
#include "shell/server.hpp"

namespace gpugather {
namespace {

struct Snapshot {
  StoredInput input;
  api::Catalog catalog;
};

std::string kubeconfig_for(const RunCredentials& credentials, int port, const std::string& namespace_name) {
  return fmt::format(R"(apiVersion: v1
kind: Config
current-context: gpugather
contexts:
- {{name: gpugather, context: {{cluster: gpugather, user: gpugather, namespace: {}}}}}
clusters:
- name: gpugather
  cluster: {{server: "https://127.0.0.1:{}", disable-compression: true, certificate-authority-data: "{}"}}
users:
- {{name: gpugather, user: {{token: "{}"}}}}
)",
                     json_string(printable(namespace_name)), port, encode_base64(credentials.certificate_pem),
                     credentials.token);
}

// k9s drops the API's warnings, so they are said once beforehand too.
void introduce(const api::Catalog& catalog, const ShellOptions& options) {
  const std::string time = lacks_year(catalog.now) ? "" : ", as of " + format_rfc3339(catalog.now);
  options.say(
      printable(fmt::format("kubectl and k9s now read {}{}. Leave with exit.", join(options.inputs, ", "), time)));
  const api::Extent pods = extent_of(*catalog.find("", "pods"), "");
  if (pods.share != api::Extent::Share::all) options.say(printable(pods.explanation));
}

// The folder holds the kubeconfig and what kubectl would cache in the home folder. Only we may enter it.
Result<int> run_with_kubeconfig(Foreground& foreground, const ShellOptions& options, const std::string& kubeconfig) {
  namespace fs = std::filesystem;
  std::error_code error;
  std::string folder = fs::absolute(fs::temp_directory_path(error) / "gpugather-shell-XXXXXX");
  if (error || mkdtemp(folder.data()) == nullptr)
    return fail("cannot make a temporary folder; set TMPDIR to a place that can be written");
  std::ofstream file(folder + "/kubeconfig");
  fs::permissions(folder + "/kubeconfig", fs::perms::owner_read | fs::perms::owner_write, error);
  file << kubeconfig;
  file.close();
  const char* shell = std::getenv("SHELL");
  const std::vector<std::string> interactive{shell != nullptr && *shell != '\0' ? shell : "/bin/sh"};
  Result<int> code = fail(fmt::format("cannot write in {}; free some space there or set TMPDIR", folder));
  if (file) {
    code = foreground.run(options.command.empty() ? interactive : options.command,
                          {"KUBECONFIG=" + folder + "/kubeconfig", "KUBECACHEDIR=" + folder + "/cache",
                           "GPUGATHER_SHELL=" + options.inputs.front()},
                          options.command.empty());
  }
  fs::remove_all(folder, error);
  return code;
}

}  // namespace

Result<> run_shell(const ShellOptions& options) {
  if (options.command.empty() && std::ranges::count(options.inputs, "-") > 0)
    return fail("the shell needs standard input for itself; give a file, or a command after --");
  const auto snapshot = std::make_shared<Snapshot>();
  GG_TRY(store_input(options.inputs, StoredFor::serving, snapshot->input));
  snapshot->catalog = api::make_catalog(snapshot->input);
  for (const std::string& note : damage_notes(snapshot->input.evidence.database())) options.say(note);
  if (std::ranges::all_of(snapshot->catalog.resources, [](const api::Resource& one) { return one.objects->empty(); }))
    return fail("the input holds no Kubernetes object and no pod's log; for a host's logs, use gpugather logs");
  if (options.command.empty() || options.command.front().ends_with("k9s")) introduce(snapshot->catalog, options);

  Foreground foreground;
  const RunCredentials credentials = make_run_credentials();
  const Result<int> port = serve_on_loopback(credentials, [snapshot](const api::Request& request) {
    return api::answer(snapshot->catalog, snapshot->input, request);
  });
  GG_TRY(port);
  const Result<int> code =
      run_with_kubeconfig(foreground, options, kubeconfig_for(credentials, *port, snapshot->catalog.home_namespace));
  GG_TRY(code);
  std::_Exit(*code);
}

}  // namespace gpugather
