#include "collector/kube/endpoint.hpp"

#include <fmt/core.h>

#include "collector/kube/proxy.hpp"
#include "collector/kube/system_trust.hpp"
#include "gpugather/text.hpp"

namespace gpugather::kube {
namespace {

std::string url_part(CURLU* url, CURLUPart part, unsigned flags = 0) {
  char* text = nullptr;
  if (curl_url_get(url, part, &text, flags) != CURLUE_OK) return {};
  std::string copy = text;
  curl_free(text);
  return copy;
}

void set_pem(CURL* handle, CURLoption option, const std::string& pem) {
  if (pem.empty()) return;
  curl_blob blob{const_cast<char*>(pem.data()), pem.size(), CURL_BLOB_COPY};
  curl_easy_setopt(handle, option, &blob);
}

void trust_the_system(CURL* handle) {
  const SystemTrust& trust = system_trust();
  const char* file = trust.file.empty() ? nullptr : trust.file.c_str();
  curl_easy_setopt(handle, CURLOPT_CAINFO, file);
  curl_easy_setopt(handle, CURLOPT_PROXY_CAINFO, file);
  curl_easy_setopt(handle, CURLOPT_CAPATH, trust.folders.c_str());
  curl_easy_setopt(handle, CURLOPT_PROXY_CAPATH, trust.folders.c_str());
}

}  // namespace

CurlList curl_list(const std::vector<std::string>& lines) {
  curl_slist* list = nullptr;
  for (const std::string& line : lines) list = curl_slist_append(list, line.c_str());
  return CurlList(list);
}

Result<Endpoint> Endpoint::of(const Login& login) {
  const Cluster& cluster = login.cluster;
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> url(curl_url(), curl_url_cleanup);
  const bool tls = cluster.server.starts_with("https://");
  if ((!tls && !cluster.server.starts_with("http://")) ||
      curl_url_set(url.get(), CURLUPART_URL, cluster.server.c_str(), 0) != CURLUE_OK) {
    return fail(
        fmt::format("the server of context \"{}\" is not an https:// or http:// address; correct the kubeconfig",
                    login.identity.context));
  }
  const std::string host = url_part(url.get(), CURLUPART_HOST);
  const std::string port = url_part(url.get(), CURLUPART_PORT, CURLU_DEFAULT_PORT);

  Endpoint endpoint;
  endpoint.cluster_ = cluster;
  endpoint.scheme_ = tls ? "https" : "http";
  endpoint.host_and_port_ = url_part(url.get(), CURLUPART_PORT).empty() ? host : host + ":" + port;
  endpoint.prefix_ = url_part(url.get(), CURLUPART_PATH);
  if (endpoint.prefix_.ends_with('/')) endpoint.prefix_.pop_back();
  endpoint.url_ = endpoint.server();
  if (const std::string& name = cluster.tls_server_name; tls && !name.empty()) {
    if (name.find_first_of("/@?# ") != std::string::npos)
      return fail("tls-server-name in the kubeconfig is no host name");
    endpoint.url_ =
        fmt::format("https://{}:{}{}", contains(name, ":") ? "[" + name + "]" : name, port, endpoint.prefix_);
    endpoint.connect_to_ = curl_list({fmt::format("::{}:{}", host, port)});
  }
  for (const auto& [name, value] : login.user.impersonation) {
    endpoint.impersonation_.push_back(fmt::format("{}: {}", name, value));
  }

  std::string& proxy = endpoint.proxy_;
  proxy = cluster.proxy_url;
  if (proxy.empty())
    proxy = proxy_from_environment(tls, host.starts_with('[') ? host.substr(1, host.size() - 2) : host, port);
  const std::string proxy_scheme = contains(proxy, "://") ? proxy.substr(0, proxy.find("://")) : "http";
  if (proxy_scheme != "http" && proxy_scheme != "https" && proxy_scheme != "socks5" && proxy_scheme != "socks5h") {
    return fail("the proxy's address must start with http://, https:// or socks5://; correct proxy-url or HTTPS_PROXY");
  }
  // As with kubectl, the proxy resolves the name.
  if (proxy.starts_with("socks5://")) proxy.insert(proxy.find(':'), "h");
  return endpoint;
}

std::vector<std::string> Endpoint::headers(const Credential& credential) const {
  std::vector<std::string> lines = impersonation_;
  lines.push_back("Host: " + host_and_port_);
  lines.emplace_back("User-Agent: gpugather");
  if (!credential.authorization.empty()) lines.push_back("Authorization: " + credential.authorization);
  return lines;
}

void Endpoint::configure(CURL* handle, const std::string& path, const Credential& credential) const {
  curl_easy_setopt(handle, CURLOPT_URL, (url_ + path).c_str());
  curl_easy_setopt(handle, CURLOPT_PATH_AS_IS, 1L);
  curl_easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
  // Or giving up on a request would wait for its name look-up.
  curl_easy_setopt(handle, CURLOPT_QUICK_EXIT, 1L);
  curl_easy_setopt(handle, CURLOPT_CONNECT_TO, connect_to_.get());
  curl_easy_setopt(handle, CURLOPT_PROXY, proxy_.c_str());
  curl_easy_setopt(handle, CURLOPT_NOPROXY, "");
  // libcurl would take 1080 for an HTTP proxy without a port.
  if (!proxy_.starts_with("socks") && !proxy_.starts_with("https://")) curl_easy_setopt(handle, CURLOPT_PROXYPORT, 80L);
  curl_easy_setopt(handle, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
  curl_easy_setopt(handle, CURLOPT_SSLVERSION, static_cast<long>(CURL_SSLVERSION_TLSv1_2));
  trust_the_system(handle);
  if (cluster_.skip_verify) {
    for (const CURLoption check :
         {CURLOPT_SSL_VERIFYPEER, CURLOPT_SSL_VERIFYHOST, CURLOPT_PROXY_SSL_VERIFYPEER, CURLOPT_PROXY_SSL_VERIFYHOST}) {
      curl_easy_setopt(handle, check, 0L);
    }
  } else if (!cluster_.authority.empty()) {
    // The system's folder would stay trusted beside the cluster's authority.
    curl_easy_setopt(handle, CURLOPT_CAPATH, nullptr);
    curl_easy_setopt(handle, CURLOPT_CAINFO, nullptr);
    set_pem(handle, CURLOPT_CAINFO_BLOB, cluster_.authority);
    set_pem(handle, CURLOPT_PROXY_CAINFO_BLOB, cluster_.authority);
  }
  set_pem(handle, CURLOPT_SSLCERT_BLOB, credential.certificate);
  set_pem(handle, CURLOPT_SSLKEY_BLOB, credential.key);
}

}  // namespace gpugather::kube
