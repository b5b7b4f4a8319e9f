#include "collector/kube/system_trust.hpp"

#include <unistd.h>

#include "collector/process.hpp"

namespace gpugather::kube {
namespace {

std::string trusted_file() {
  if (std::string chosen = environment_variable("SSL_CERT_FILE"); !chosen.empty()) return chosen;
  for (const char* file : {
           "/etc/ssl/certs/ca-certificates.crt",                 // Debian, Ubuntu
           "/etc/pki/tls/certs/ca-bundle.crt",                   // RHEL, Amazon Linux
           "/etc/ssl/ca-bundle.pem",                             // SUSE
           "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",  // what RHEL's link points to
           "/etc/ssl/cert.pem",                                  // Alpine
       }) {
    if (access(file, R_OK) == 0) return file;
  }
  return {};
}

std::string trusted_folders() {
  const std::string chosen = environment_variable("SSL_CERT_DIR");
  return chosen.empty() ? "/etc/ssl/certs" : chosen;
}

}  // namespace

const SystemTrust& system_trust() {
  static const SystemTrust found{.file = trusted_file(), .folders = trusted_folders()};
  return found;
}

}  // namespace gpugather::kube
