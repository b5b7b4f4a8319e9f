#pragma once

#include <string>

namespace gpugather::kube {

// The authorities that this machine trusts.
struct SystemTrust {
  std::string file;     // empty if there is none
  std::string folders;  // separated by colons, with files named by OpenSSL's hash
};

// From SSL_CERT_FILE and SSL_CERT_DIR, or else from where the distribution keeps them.
const SystemTrust& system_trust();

}  // namespace gpugather::kube
