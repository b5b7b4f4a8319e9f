#include "collector/kube/json_reply.hpp"

namespace gpugather::kube {

Outcome<Value> parse_reply(const std::string& reply, const ItemReader& read_item) {
  Documents parsed = parse_json(reply, 1, read_item);
  if (parsed.error || parsed.documents.size() != 1 || !parsed.documents.front().is_map()) {
    return failed(Reason::malformed, "the reply is not the JSON of a Kubernetes API server");
  }
  return std::move(parsed.documents.front());
}

Request with_json_reply(Request request, Done<Value> done) {
  request.done = [done = std::move(done)](const Outcome<>& outcome, const std::string& reply) {
    done(outcome ? parse_reply(reply) : tl::unexpected(outcome.error()));
  };
  return request;
}

}  // namespace gpugather::kube
