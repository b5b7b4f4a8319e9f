#include "analyzer/api/http.hpp"

#include <fmt/core.h>

#include "gpugather/text.hpp"
#include "gpugather/value.hpp"

namespace gpugather::api {

std::string Request::parameter(std::string_view name) const {
  const auto found = query.find(name);
  return found != query.end() ? found->second : "";
}

Reply failure(int status, std::string_view message) {
  static const std::map<int, std::string_view> reasons{
      {400, "BadRequest"}, {401, "Unauthorized"}, {403, "Forbidden"}, {404, "NotFound"}};
  return {status, fmt::format(R"({{"kind":"Status","apiVersion":"v1","metadata":{{}},"status":"Failure",)"
                              R"("message":{},"reason":"{}","code":{}}})",
                              json_string(printable(message)), reasons.at(status), status)};
}

std::string json_strings(const std::vector<std::string>& texts) {
  std::string json = "[";
  for (const std::string& text : texts) (json += json.size() > 1 ? "," : "") += json_string(text);
  return json += ']';
}

}  // namespace gpugather::api
