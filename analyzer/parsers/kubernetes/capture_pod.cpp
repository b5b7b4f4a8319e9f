#include <algorithm>
#include <map>

#include "analyzer/parsers/kubernetes/capture.hpp"
#include "analyzer/parsers/kubernetes/fields.hpp"
#include "gpugather/pod_status.hpp"
#include "gpugather/text.hpp"
#include "gpugather/time.hpp"

namespace gpugather::kubernetes {
namespace {

const Value no_field;

struct PodContainer {
  const Value* spec = &no_field;
  const Value* status = &no_field;
  bool init = false;

  [[nodiscard]] const Value& name() const { return (spec->is_map() ? *spec : *status)["name"]; }
  // Its key is waiting, running or terminated.
  [[nodiscard]] const Value& state() const {
    const auto& states = (*status)["state"].children;
    const auto found = std::ranges::find_if(states, &Value::is_map);
    return found != states.end() ? *found : no_field;
  }
};

// In starting order. Either half may be missing from a manifest or a fragment.
std::vector<PodContainer> containers_of(const Value& pod) {
  std::vector<PodContainer> containers;
  for (const bool init : {true, false}) {
    std::map<std::string_view, std::size_t> by_name;
    for (const Value& spec : pod["spec"][init ? "initContainers" : "containers"].children) {
      by_name[spec["name"].text] = containers.size();
      containers.push_back({.spec = &spec, .init = init});
    }
    for (const Value& status : pod["status"][init ? "initContainerStatuses" : "containerStatuses"].children) {
      const auto [entry, is_new] = by_name.try_emplace(status["name"].text, containers.size());
      if (is_new) containers.push_back({.init = init});
      containers[entry->second].status = &status;
    }
  }
  return containers;
}

struct PodState {
  std::string status;
  const Value* place = &no_field;
  std::optional<bool> healthy;
  std::optional<std::int64_t> restarts;
};

// The field that a pod's status comes from: the state of the first container that holds it up.
const Value& cause_of_status(const Value& status, const std::vector<PodContainer>& containers) {
  if (!status["reason"].text.empty()) return status["reason"];
  for (const PodContainer& container : containers) {
    const Value& state = container.state();
    const bool runs = state.key == "running" && (!container.init || (*container.status)["ready"].is_true());
    if (!state.is_null() && !runs && state["exitCode"].text != "0")
      return state["reason"].is_null() ? state : state["reason"];
  }
  return status["phase"];
}

std::optional<bool> readiness_of(const Value& status, const std::vector<PodContainer>& containers) {
  for (const Value& condition : status["conditions"].children) {
    if (condition["type"].text == "Ready") return truth_of(condition["status"]);
  }
  std::optional<bool> ready;
  for (const PodContainer& container : containers) {
    const auto own = truth_of((*container.status)["ready"]);
    if (own && (!container.init || !*own)) ready = ready.value_or(true) && *own;
  }
  return ready;
}

PodState state_of_object(const Value& object, const std::vector<PodContainer>& containers) {
  const Value& status = object["status"];
  const std::string& phase = status["phase"].text;
  PodState pod{.status = pod_status(object),
               .place = &cause_of_status(status, containers),
               .healthy = readiness_of(status, containers)};
  if (phase == "Pending" || phase == "Failed" || phase == "Succeeded") pod.healthy = phase == "Succeeded";
  if (pod.status == "Terminating") pod.place = &field(object, "metadata.deletionTimestamp");
  for (const PodContainer& container : containers) {
    const auto restarts = integer_of((*container.status)["restartCount"]);
    if (restarts && container.init == pod.status.starts_with("Init:")) {
      pod.restarts = pod.restarts.value_or(0) + std::clamp<std::int64_t>(*restarts, 0, INT32_MAX);
    }
  }
  return pod;
}

PodState state_of_row(const Value& columns) {
  const std::string& status = columns["STATUS"].text;
  const auto ready = split(columns["READY"].text, '/');
  return {.status = status,
          .place = &columns["STATUS"],
          .healthy =
              status == "Completed" || status == "Succeeded" || (status == "Running" && ready.front() == ready.back()),
          .restarts = integer_of(columns["RESTARTS"])};
}

void store_container(const Capture& pod, const PodContainer& container, int position) {
  const Value& spec = *container.spec;
  const Value& status = *container.status;
  const Value& state = container.state();
  const Value& last = field(status, "lastState.terminated");
  const Value& image = spec["image"].is_null() ? status["image"] : spec["image"];
  const std::string& name = container.name().text;
  const auto line_if_given = [](const Value& value) {
    return value.is_null() ? std::nullopt : std::optional(value.line);
  };
  const auto privileged = field(spec, "securityContext.privileged").is_true() ? std::optional(true)
                          : pod.form == Form::object && spec.is_map()         ? std::optional(false)
                                                                              : std::nullopt;
  const auto last_finished = parse_rfc3339(last["finishedAt"].text);
  pod.add(
      state["reason"].is_null() ? container.name() : state["reason"], "containers",
      "capture, namespace, pod, name, init, position, image, image_line, privileged, ready, restarts, state, reason, "
      "message, exit_code, last_reason, last_message, last_exit_code, last_line, last_finished, memory_limit, "
      "started, last_started",
      pod.id, pod.namespace_name, pod.name, name, container.init, position, image.text, line_if_given(image),
      privileged, truth_of(status["ready"]), integer_of(status["restartCount"]), state.key, state["reason"].text,
      on_one_line(state["message"].text), integer_of(state["exitCode"]), last["reason"].text,
      on_one_line(last["message"].text), integer_of(last["exitCode"]),
      line_if_given(last["reason"].is_null() ? last : last["reason"]), last_finished,
      field(spec, "resources.limits.memory").text, parse_rfc3339(state["startedAt"].text),
      parse_rfc3339(last["startedAt"].text));
  pod.report(state["message"], name, false, parse_rfc3339(state["finishedAt"].text));
  pod.report(last["message"], name, true, last_finished);
  for (const Value& variable : spec["env"].children) {
    pod.add(variable["value"].is_null() ? variable : variable["value"], "container_env",
            "capture, object_id, namespace, pod, container, name, value", pod.id, pod.id, pod.namespace_name, pod.name,
            name, variable["name"].text, variable["value"].text);
  }
}

void store_pod_requests(const Capture& pod, const std::vector<PodContainer>& containers) {
  struct Asked {
    const Value* place = nullptr;
    std::int64_t by_containers = 0;
    std::int64_t by_one_init = 0;
  };
  std::map<std::string_view, Asked> resources;
  for (const PodContainer& container : containers) {
    // An extended resource must have a limit, which its request equals.
    const Value& given = (*container.spec)["resources"];
    for (const Value& limit : given[given["limits"].is_null() ? "requests" : "limits"].children) {
      const auto amount = std::min<std::int64_t>(quantity_of(limit).value_or(0), INT32_MAX);
      if (!contains(limit.key, "/") || amount == 0) continue;
      Asked& asked = resources.try_emplace(limit.key, Asked{&limit}).first->second;
      if (container.init) asked.by_one_init = std::max(asked.by_one_init, amount);
      if (!container.init) asked.by_containers += amount;
    }
  }
  for (const auto& [resource, asked] : resources) {
    pod.add(*asked.place, "requests", "capture, kind, namespace, name, resource, amount", pod.id, pod.kind,
            pod.namespace_name, pod.name, resource, std::max(asked.by_containers, asked.by_one_init));
  }
}

}  // namespace

void store_pod(const Capture& pod) {
  const Value& object = pod.object;
  const Value& spec = object["spec"];
  const Value& columns = object["columns"];
  const std::vector<PodContainer> containers = containers_of(object);
  const PodState state = columns["READY"].is_null() ? state_of_object(object, containers) : state_of_row(columns);
  const bool shows_runtime_class =
      pod.form == Form::object || pod.form == Form::describe || !spec["runtimeClassName"].is_null();
  const Value& created = field(object, "metadata.creationTimestamp");
  pod.add(*state.place, "pods",
          "object, namespace, name, node, phase, status, healthy, restarts, age, restarted, created, "
          "runtime_class",
          pod.id, pod.namespace_name, pod.name, pod.node, field(object, "status.phase").text, state.status,
          state.healthy, state.restarts, columns["AGE"].text, columns["RESTARTED"].text,
          parse_rfc3339((created.is_null() ? field(object, "status.startTime") : created).text),
          shows_runtime_class ? std::optional(spec["runtimeClassName"].text) : std::nullopt);

  for (int position = 0; const PodContainer& container : containers) store_container(pod, container, position++);
  store_pod_requests(pod, containers);
  for (const Value& volume : spec["volumes"].children) {
    const Value& path = field(volume, "hostPath.path");
    if (path.is_null()) continue;
    pod.add(path, "host_mounts", "capture, object_id, namespace, pod, volume, path", pod.id, pod.id, pod.namespace_name,
            pod.name, volume["name"].text, path.text);
  }
}

}  // namespace gpugather::kubernetes
