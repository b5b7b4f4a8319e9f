#include "stack/kubectl/cells.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "gpugather/columns.hpp"
#include "gpugather/pod_status.hpp"
#include "gpugather/text.hpp"
#include "gpugather/time.hpp"

namespace gpugather::cells {
namespace {

// Of a list's items themselves, without a member.
bool holds(const Value& object, std::string_view type) {
  return std::ranges::any_of(object["status"]["conditions"].children, [&](const Value& condition) {
    return condition["type"].text == type && condition["status"].text == "True";
  });
}

const Value& containers_of(const Value& controller) {
  const Value& job = controller["spec"]["jobTemplate"];
  return (job.is_map() ? job : controller)["spec"]["template"]["spec"]["containers"];
}

bool is_sidecar(const Value& pod, const Value& status) {
  return std::ranges::any_of(pod["spec"]["initContainers"].children, [&](const Value& spec) {
    return spec["name"].text == status["name"].text && spec["restartPolicy"].text == "Always";
  });
}

std::string first_three(Cells items, const char* if_none) {
  if (items.size() <= 3) return items.empty() ? if_none : join(items, ",");
  const std::size_t more = items.size() - 3;
  items.resize(3);
  return fmt::format("{} + {} more...", join(items, ","), more);
}

const std::string& first_text(const Value& one, const Value& other) { return one.text.empty() ? other.text : one.text; }

}  // namespace

std::string container_names(const Value& controller) { return join(texts_of(containers_of(controller), "name"), ","); }
std::string container_images(const Value& controller) {
  return join(texts_of(containers_of(controller), "image"), ",");
}

std::string label_selector(const Value& selector) {
  std::vector<std::pair<std::string, std::string>> terms;
  for (const Value& label : selector["matchLabels"].children)
    terms.emplace_back(label.key, label.key + '=' + label.text);
  for (const Value& expression : selector["matchExpressions"].children) {
    const std::string& key = expression["key"].text;
    const std::string operation = to_lower(expression["operator"].text);
    Cells values = texts_of(expression["values"]);
    std::ranges::sort(values);
    terms.emplace_back(key, operation == "exists" ? key
                            : operation == "doesnotexist"
                                ? '!' + key
                                : fmt::format("{} {} ({})", key, operation, join(values, ",")));
  }
  std::ranges::stable_sort(terms, {}, &decltype(terms)::value_type::first);
  Cells texts;
  for (auto& term : terms) texts.push_back(std::move(term.second));
  return or_none(join(texts, ","));
}

std::string pod_readiness(const Value& pod) {
  const Value& spec = pod["spec"];
  const auto sidecars = std::ranges::count_if(spec["initContainers"].children, [](const Value& container) {
    return container["restartPolicy"].text == "Always";
  });
  auto ready = std::ranges::count_if(pod["status"]["containerStatuses"].children, [](const Value& status) {
    return status["ready"].is_true() && status["state"]["running"].is_map();
  });
  ready += std::ranges::count_if(pod["status"]["initContainerStatuses"].children, [&](const Value& status) {
    return is_sidecar(pod, status) && status["started"].is_true() && status["ready"].is_true();
  });
  return fmt::format("{}/{}", ready, std::ssize(spec["containers"].children) + sidecars);
}

std::string pod_restarts(const Value& pod, std::int64_t now) {
  const bool is_starting = pod_status(pod).starts_with("Init:") && !holds(pod, "Initialized");
  std::int64_t restarts = 0;
  const Value* last_end = nullptr;
  const auto count = [&](const Value& status) {
    restarts += std::clamp<std::int64_t>(parse_integer(status["restartCount"].text).value_or(0), 0, INT32_MAX);
    const Value& end = status["lastState"]["terminated"]["finishedAt"];
    if (!end.is_null() && (last_end == nullptr || end.text > last_end->text)) last_end = &end;
  };
  for (const Value& status : pod["status"]["initContainerStatuses"].children) {
    if (is_starting || is_sidecar(pod, status)) count(status);
  }
  if (!is_starting) std::ranges::for_each(pod["status"]["containerStatuses"].children, count);
  return restarts > 0 && last_end != nullptr ? fmt::format("{} ({} ago)", restarts, age_of(*last_end, now))
                                             : std::to_string(restarts);
}

std::string pod_readiness_gates(const Value& pod) {
  const Cells gates = texts_of(pod["spec"]["readinessGates"], "conditionType");
  const auto passed = std::ranges::count_if(gates, [&](const std::string& type) { return holds(pod, type); });
  return gates.empty() ? "<none>" : fmt::format("{}/{}", passed, gates.size());
}

std::string node_status(const Value& node) {
  const bool is_known = !at_json_path(node, R"(.status.conditions[?(@.type=="Ready")])").is_null();
  const std::string status = holds(node, "Ready") ? "Ready" : is_known ? "NotReady" : "Unknown";
  return node["spec"]["unschedulable"].is_true() ? status + ",SchedulingDisabled" : status;
}

std::string job_status(const Value& job) {
  for (const char* type : {"Complete", "Failed"}) {
    if (holds(job, type)) return type;
  }
  if (!job["metadata"]["deletionTimestamp"].is_null()) return "Terminating";
  for (const char* type : {"Suspended", "FailureTarget", "SuccessCriteriaMet"}) {
    if (holds(job, type)) return type;
  }
  return "Running";
}

std::string job_completions(const Value& job) {
  const std::int64_t succeeded = parse_integer(job["status"]["succeeded"].text).value_or(0);
  if (const Value& wanted = job["spec"]["completions"]; !wanted.is_null())
    return fmt::format("{}/{}", succeeded, wanted.text);
  const std::int64_t parallel = parse_integer(job["spec"]["parallelism"].text).value_or(0);
  return parallel > 1 ? fmt::format("{}/1 of {}", succeeded, parallel) : fmt::format("{}/1", succeeded);
}

std::string job_duration(const Value& job, std::int64_t now) {
  const Value& start = job["status"]["startTime"];
  return start.is_null() ? "" : age_of(start, parse_rfc3339(job["status"]["completionTime"].text).value_or(now));
}

std::string service_external_addresses(const Value& service) {
  const Value& spec = service["spec"];
  if (spec["type"].text == "ExternalName") return spec["externalName"].text;
  Cells addresses;
  for (const Value& ingress : service["status"]["loadBalancer"]["ingress"].children)
    addresses.push_back(first_text(ingress["ip"], ingress["hostname"]));
  std::ranges::sort(addresses);
  for (const Value& address : spec["externalIPs"].children) addresses.push_back(address.text);
  return addresses.empty() && spec["type"].text == "LoadBalancer" ? "<pending>" : or_none(join(addresses, ","));
}

std::string service_ports(const Value& service) {
  Cells ports;
  for (const Value& port : service["spec"]["ports"].children) {
    const std::string& on_node = port["nodePort"].text;
    ports.push_back(
        fmt::format("{}{}{}/{}", port["port"].text, on_node.empty() ? "" : ":", on_node, port["protocol"].text));
  }
  return or_none(join(ports, ","));
}

std::string endpoint_addresses(const Value& endpoints) {
  Cells addresses;
  for (const Value& subset : endpoints["subsets"].children) {
    Cells ports = texts_of(subset["ports"], "port");
    if (ports.empty()) ports.emplace_back();
    for (const std::string& port : ports) {
      for (const std::string& ip : texts_of(subset["addresses"], "ip"))
        addresses.push_back(port.empty() ? ip : fmt::format("{}:{}", contains(ip, ":") ? '[' + ip + ']' : ip, port));
    }
  }
  return first_three(std::move(addresses), endpoints["subsets"].children.empty() ? "<none>" : "");
}

std::string slice_ports(const Value& slice) {
  Cells ports;
  for (const Value& port : slice["ports"].children) {
    const std::string& shown = first_text(port["port"], port["name"]);
    ports.push_back(shown.empty() ? "*" : shown);
  }
  return first_three(std::move(ports), "<unset>");
}

std::string slice_addresses(const Value& slice) {
  Cells addresses;
  for (const Value& endpoint : slice["endpoints"].children) {
    for (const Value& address : endpoint["addresses"].children) addresses.push_back(address.text);
  }
  return first_three(std::move(addresses), "<unset>");
}

std::string event_first_seen(const Value& event, std::int64_t now) {
  return age_of(event[event["firstTimestamp"].is_null() ? "eventTime" : "firstTimestamp"], now);
}

std::string event_last_seen(const Value& event, std::int64_t now) {
  if (event["series"].is_map()) return age_of(event["series"]["lastObservedTime"], now);
  return event["lastTimestamp"].is_null() ? event_first_seen(event, now) : age_of(event["lastTimestamp"], now);
}

std::string event_object(const Value& event) {
  const Value& object = event["involvedObject"];
  return to_lower(object["kind"].text) + (object["name"].text.empty() ? "" : '/' + object["name"].text);
}

std::string event_source(const Value& event) {
  const std::string& component = first_text(event["source"]["component"], event["reportingComponent"]);
  const std::string& instance = first_text(event["source"]["host"], event["reportingInstance"]);
  return instance.empty() ? component : component + ", " + instance;
}

std::string event_count(const Value& event) {
  return std::to_string(
      std::max<std::int64_t>(parse_integer(first_text(event["series"]["count"], event["count"])).value_or(1), 1));
}

std::string quota_usage(const Value& quota, bool of_limits) {
  Cells usages;
  for (const Value& hard : quota["status"]["hard"].children) {
    const std::string& used = quota["status"]["used"][hard.key].text;
    if (hard.key.starts_with("limits.") == of_limits)
      usages.push_back(fmt::format("{}: {}/{}", hard.key, used.empty() ? "0" : used, hard.text));
  }
  return join(usages, ", ");
}

std::string access_modes(const Value& modes) {
  static constexpr std::array<std::pair<const char*, const char*>, 4> short_forms{
      {{"ReadWriteOnce", "RWO"}, {"ReadOnlyMany", "ROX"}, {"ReadWriteMany", "RWX"}, {"ReadWriteOncePod", "RWOP"}}};
  Cells shown;
  for (const auto& [mode, short_form] : short_forms) {
    if (std::ranges::count(modes.children, mode, &Value::text) > 0) shown.emplace_back(short_form);
  }
  return join(shown, ",");
}

std::string binding_subjects(const Value& binding, std::string_view kind) {
  Cells names;
  for (const Value& subject : binding["subjects"].children) {
    if (subject["kind"].text != kind) continue;
    names.push_back((kind == "ServiceAccount" ? subject["namespace"].text + '/' : "") + subject["name"].text);
  }
  return join(names, ", ");
}

std::string claim_state(const Value& claim) {
  Cells states;
  if (!claim["metadata"]["deletionTimestamp"].is_null()) states.emplace_back("deleted");
  if (claim["status"]["allocation"].is_map()) states.emplace_back("allocated");
  if (!claim["status"]["reservedFor"].children.empty()) states.emplace_back("reserved");
  return states.empty() ? "pending" : join(states, ",");
}

}  // namespace gpugather::cells
