// Keeps the self-contained executable from loading the host's modules, which are built for the host's C library.
#include <nss.h>
#include <openssl/crypto.h>

namespace {

[[gnu::constructor]] void ignore_module_configuration() {
  // These two are inside glibc. Any other that nsswitch.conf names is a module.
  __nss_configure_lookup("hosts", "files dns");
  // openssl.cnf can name providers and engines.
  OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, nullptr);
}

}  // namespace

// OpenSSL and SQLite can load modules on request; the linker sends them here.
extern "C" void* __wrap_dlopen(const char* /*file*/, int /*mode*/) { return nullptr; }
