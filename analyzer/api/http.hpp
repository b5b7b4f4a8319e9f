#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace gpugather::api {

struct Request {
  std::string method;
  std::string path;
  std::map<std::string, std::string, std::less<>> query;
  std::string accept;
  std::string body;

  // Empty if it is not given.
  [[nodiscard]] std::string parameter(std::string_view name) const;
  [[nodiscard]] bool flag(std::string_view name) const { return parameter(name) == "true" || parameter(name) == "1"; }
};

// False once the client has gone.
using Send = std::function<bool(std::string_view bytes)>;

struct Reply {
  int status = 200;
  std::string body;
  std::string content_type = "application/json";
  std::vector<std::string> warnings;
  std::function<bool(const Send& send)> stream;  // in place of the body; false breaks the connection off
};

// A Status object, whose message kubectl prints.
Reply failure(int status, std::string_view message);

std::string json_strings(const std::vector<std::string>& texts);

}  // namespace gpugather::api
