#pragma once

#include <string>

#include "collector/kube/request.hpp"

namespace gpugather::kube {

// Fails with Reason::malformed unless `reply` is one JSON object.
Outcome<Value> parse_reply(const std::string& reply, const ItemReader& read_item = {});

// `request`, ending in `done` with its reply parsed.
Request with_json_reply(Request request, Done<Value> done);

}  // namespace gpugather::kube
