#include <re2/re2.h>

#include "analyzer/parsers/kubernetes/capture.hpp"
#include "analyzer/parsers/kubernetes/fields.hpp"
#include "gpugather/text.hpp"
#include "gpugather/time.hpp"

namespace gpugather::kubernetes {
namespace {

// The core API and events.k8s.io name the same things differently.
const Value& first_given(const Value& event, std::initializer_list<std::string_view> paths) {
  for (const std::string_view path : paths) {
    const Value& value = field(event, path);
    if (!value.text.empty() || value.is_map()) return value;
  }
  return field(event, *paths.begin());
}

std::string container_of_event(const Value& subject, const std::string& text) {
  static const RE2 in_path(R"(ontainers\{([^}]+)\})");
  static const RE2 in_text(R"(failed container (\S+) in pod|^Container (\S+) failed \w+ probe)");
  std::string restarted;
  std::string probed;
  if (!RE2::PartialMatch(subject["fieldPath"].text, in_path, &restarted) && contains(text, "failed "))
    RE2::PartialMatch(text, in_text, &restarted, &probed);
  return restarted + probed;
}

}  // namespace

void store_event(const Capture& holder, const Value& event) {
  static const RE2 assigned(R"(^Successfully assigned (\S+)/(\S+) to (\S+))");
  const Value& subject = first_given(event, {"involvedObject", "regarding"});
  const Value& text = first_given(event, {"message", "note"});
  const Value& stamp = first_given(event, {"series.lastObservedTime", "lastTimestamp", "deprecatedLastTimestamp",
                                           "eventTime", "metadata.creationTimestamp"});
  Message message{
      .at = holder.at(text),
      .channel = Channel::event,
      .text = on_one_line(text.text),
      .kind = subject.is_map() ? subject["kind"].text : holder.kind,
      .namespace_name = subject["namespace"].text.empty() ? holder.namespace_name : subject["namespace"].text,
      .name = subject.is_map() ? subject["name"].text : holder.name,
      .container = container_of_event(subject, text.text),
      .node = subject.is_map() ? first_given(event, {"source.host", "deprecatedSource.host"}).text : holder.node,
      .time = parse_rfc3339(stamp.text)};
  if (is_cluster_wide(message.kind)) message.namespace_name.clear();
  if (message.kind == "Node") message.node = message.name;
  if (std::string namespace_name, pod, node; RE2::PartialMatch(message.text, assigned, &namespace_name, &pod, &node)) {
    holder.add(text, "placements", "namespace, pod, node", namespace_name, pod, node);
  } else if (message.kind == "Pod" && subject.is_map() && !message.node.empty()) {
    holder.add(text, "placements", "namespace, pod, node", message.namespace_name, message.name, message.node);
  }
  const std::string_view age = field(event, "columns.AGE").text;
  holder.add(text, "events",
             "kind, namespace, name, node, type, reason, message, count, time, age, uid, container, first_time",
             message.kind, message.namespace_name, message.name, message.node, event["type"].text, event["reason"].text,
             message.text, integer_of(first_given(event, {"series.count", "count", "deprecatedCount"})).value_or(1),
             message.time, age.empty() ? std::nullopt : std::optional(age), subject["uid"].text, message.container,
             parse_rfc3339(first_given(event, {"firstTimestamp", "deprecatedFirstTimestamp", "eventTime"}).text));
  holder.facts.messages.push_back(std::move(message));
}

}  // namespace gpugather::kubernetes
