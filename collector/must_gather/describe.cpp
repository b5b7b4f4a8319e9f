#include "collector/must_gather/describe.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <ctime>

#include "collector/components.hpp"
#include "gpugather/pod_status.hpp"
#include "gpugather/text.hpp"
#include "gpugather/time.hpp"

namespace gpugather {
namespace {

// Lines of "Name:  value" at one depth. As in kubectl, values line up between one heading and the next.
class Description {
 public:
  explicit Description(std::size_t indent = 0) : indent_(indent) {}

  void field(const std::string& name, const std::string& value) {
    const std::vector<std::string_view> lines = split_lines(value);
    list(name, {lines.begin(), lines.end()}, "");
  }

  void optional_field(const std::string& name, const std::string& value) {
    if (!value.empty()) field(name, value);
  }

  void list(const std::string& name, const Cells& values, const std::string& if_empty = "<none>") {
    rows_.push_back({name + ':', values.empty() ? if_empty : values.front()});
    for (std::size_t index = 1; index < values.size(); ++index) rows_.push_back({"", values[index]});
  }

  void section(const std::string& name, const std::string& body) {
    if (body.empty()) return field(name, "<none>");
    text_ = text() + std::string(indent_, ' ') + name + ":\n" + body;
    rows_.clear();
  }

  void lines(const std::string& name, const Cells& values) {
    std::string body;
    for (const std::string& value : values) {
      for (const std::string_view line : split_lines(value)) body += fmt::format("{:{}}{}\n", "", indent_ + 2, line);
    }
    section(name, body);
  }

  [[nodiscard]] Description inner() const { return Description(indent_ + 2); }
  [[nodiscard]] std::string text() const { return text_ + align_columns(rows_, indent_, 2); }

 private:
  std::size_t indent_;
  std::string text_;
  std::vector<Cells> rows_;
};

std::string described_time(const Value& timestamp) {
  const auto seconds = parse_rfc3339(timestamp.text);
  if (!seconds) return "";
  const std::time_t time = *seconds;
  std::tm parts{};
  std::array<char, 40> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%a, %d %b %Y %T +0000", gmtime_r(&time, &parts))};
}

void describe_map(Description& out, const std::string& name, const Value& map) {
  Description members = out.inner();
  for (const Value& member : map.children) members.field(member.key, member.text);
  if (!map.children.empty()) out.section(name, members.text());
}

void describe_labels(Description& out, const Value& object) {
  out.list("Labels", pairs_of(object["metadata"]["labels"]));
  Cells annotations;
  for (const Value& annotation : object["metadata"]["annotations"].children) {
    constexpr std::size_t longest = 140;  // the .yaml files have the longer ones
    const bool fits = annotation.text.size() <= longest && !contains(annotation.text, "\n");
    annotations.push_back(annotation.key + ": " + (fits ? annotation.text : "..."));
  }
  out.list("Annotations", annotations);
}

void describe_state(Description& out, const std::string& name, const Value& state) {
  if (state.children.empty()) return;
  const Value& details = state.children.front();
  out.field(name, details.key == "running" ? "Running" : details.key == "waiting" ? "Waiting" : "Terminated");
  out.optional_field("  Reason", details["reason"].text);
  if (details.key == "terminated") out.optional_field("  Message", details["message"].text);
  out.optional_field("  Exit Code", details["exitCode"].text);
  out.optional_field("  Started", described_time(details["startedAt"]));
  out.optional_field("  Finished", described_time(details["finishedAt"]));
}

std::string described_variable(const Value& variable) {
  if (variable["valueFrom"].children.empty()) return variable["value"].text;
  const Value& source = variable["valueFrom"].children.front();
  if (source.key == "fieldRef") return fmt::format(" (v1:{})", source["fieldPath"].text);
  if (source.key == "resourceFieldRef") return fmt::format("({})", source["resource"].text);
  return fmt::format("<set to the key '{}' {} '{}'>", source["key"].text,
                     source.key == "secretKeyRef" ? "in secret" : "of config map", source["name"].text);
}

std::string describe_container(Description out, const Value& container, const Value* status) {
  if (status != nullptr) out.field("Container ID", (*status)["containerID"].text);
  out.field("Image", container["image"].text);
  if (status != nullptr) out.field("Image ID", (*status)["imageID"].text);
  if (container["command"].is_list()) out.lines("Command", texts_of(container["command"]));
  if (container["args"].is_list()) out.lines("Args", texts_of(container["args"]));
  if (status != nullptr) {
    describe_state(out, "State", (*status)["state"]);
    describe_state(out, "Last State", (*status)["lastState"]);
    out.field("Ready", (*status)["ready"].is_true() ? "True" : "False");
    out.field("Restart Count", (*status)["restartCount"].text);
  }
  describe_map(out, "Limits", container["resources"]["limits"]);
  describe_map(out, "Requests", container["resources"]["requests"]);
  Description environment = out.inner();
  for (const Value& variable : container["env"].children) {
    environment.field(variable["name"].text, described_variable(variable));
  }
  out.section("Environment", environment.text());
  Cells mounts;
  for (const Value& mount : container["volumeMounts"].children) {
    mounts.push_back(fmt::format("{} from {} ({})", mount["mountPath"].text, mount["name"].text,
                                 mount["readOnly"].is_true() ? "ro" : "rw"));
  }
  out.lines("Mounts", mounts);
  return out.text();
}

void describe_containers(Description& out, const std::string& name, const Value& containers, const Value& statuses) {
  Description all = out.inner();
  for (const Value& container : containers.children) {
    const std::string& own = container["name"].text;
    const auto status = std::ranges::find(statuses.children, own, [](const Value& one) { return one["name"].text; });
    all.section(own,
                describe_container(all.inner(), container, status == statuses.children.end() ? nullptr : &*status));
  }
  if (!containers.children.empty()) out.section(name, all.text());
}

void describe_volumes(Description& out, const Value& spec) {
  Description all = out.inner();
  for (const Value& volume : spec["volumes"].children) {
    Description one = all.inner();
    for (const Value& source : volume.children) {
      if (!source.is_map()) continue;
      std::string type = source.key;
      type[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(type[0])));
      one.field("Type", type == "HostPath" ? "HostPath (bare host directory volume)" : type);
      one.optional_field("Path", source["path"].text);
      if (type == "HostPath") one.field("HostPathType", source["type"].text);
      one.optional_field("Name", source["name"].text);
      one.optional_field("SecretName", source["secretName"].text);
    }
    all.section(volume["name"].text, one.text());
  }
  out.section("Volumes", all.text());
}

// Taints and tolerations.
Cells described_taints(const Value& taints) {
  Cells lines;
  for (const Value& taint : taints.children) {
    std::string line = taint["key"].text;
    if (!taint["value"].text.empty()) line += '=' + taint["value"].text;
    if (!taint["effect"].text.empty()) line += ':' + taint["effect"].text;
    if (taint["operator"].text == "Exists") line += line.empty() ? "op=Exists" : " op=Exists";
    if (!taint["tolerationSeconds"].is_null()) line += fmt::format(" for {}s", taint["tolerationSeconds"].text);
    lines.push_back(line);
  }
  return lines;
}

void describe_placement(Description& out, const Value& spec) {
  out.list("Node-Selectors", pairs_of(spec["nodeSelector"]));
  out.list("Tolerations", described_taints(spec["tolerations"]));
}

std::string underlined_table(const Cells& heading, std::vector<Cells> rows) {
  if (rows.empty()) return "";
  Cells lines;
  for (const std::string& title : heading) lines.emplace_back(title.size(), '-');
  rows.insert(rows.begin(), {heading, lines});
  return align_columns(rows, 2, 2);
}

}  // namespace

std::string describe_pod(const Value& pod) {
  const Value& spec = pod["spec"];
  const Value& status = pod["status"];
  Description out;
  out.field("Name", object_name(pod));
  out.field("Namespace", object_namespace(pod));
  out.optional_field("Priority", spec["priority"].text);
  out.optional_field("Priority Class Name", spec["priorityClassName"].text);
  out.optional_field("Runtime Class Name", spec["runtimeClassName"].text);
  out.optional_field("Service Account", spec["serviceAccountName"].text);
  out.field("Node", spec["nodeName"].is_null() ? "<none>" : spec["nodeName"].text + '/' + status["hostIP"].text);
  out.optional_field("Start Time", described_time(status["startTime"]));
  describe_labels(out, pod);
  out.field("Status", pod_status(pod) == "Terminating" ? "Terminating" : status["phase"].text);
  out.optional_field("Reason", status["reason"].text);
  out.optional_field("Message", status["message"].text);
  out.field("IP", status["podIP"].text);
  for (const Value& owner : pod["metadata"]["ownerReferences"].children) {
    if (owner["controller"].is_true()) out.field("Controlled By", owner["kind"].text + '/' + owner["name"].text);
  }
  describe_containers(out, "Init Containers", spec["initContainers"], status["initContainerStatuses"]);
  describe_containers(out, "Containers", spec["containers"], status["containerStatuses"]);
  std::vector<Cells> conditions{{"Type", "Status"}};
  for (const Value& one : status["conditions"].children) conditions.push_back({one["type"].text, one["status"].text});
  if (conditions.size() > 1) out.section("Conditions", align_columns(conditions, 2, 3));
  describe_volumes(out, spec);
  out.optional_field("QoS Class", status["qosClass"].text);
  describe_placement(out, spec);
  return out.text();
}

std::string describe_daemon_set(const Value& daemon_set) {
  const Value& pod = daemon_set["spec"]["template"];
  Description out;
  out.field("Name", object_name(daemon_set));
  out.field("Namespace", object_namespace(daemon_set));
  out.field("Selector", join(pairs_of(daemon_set["spec"]["selector"]["matchLabels"]), ","));
  out.field("Node-Selector", or_none(join(pairs_of(pod["spec"]["nodeSelector"]), ",")));
  describe_labels(out, daemon_set);
  const auto count = [&](std::string_view name) { return parse_integer(daemon_set["status"][name].text).value_or(0); };
  const std::string counts = fmt::format(
      "Desired Number of Nodes Scheduled: {}\nCurrent Number of Nodes Scheduled: {}\n"
      "Number of Nodes Scheduled with Up-to-date Pods: {}\nNumber of Nodes Scheduled with Available Pods: {}\n"
      "Number of Nodes Misscheduled: {}\n",
      count("desiredNumberScheduled"), count("currentNumberScheduled"), count("updatedNumberScheduled"),
      count("numberAvailable"), count("numberMisscheduled"));
  Description inside = out.inner();
  inside.list("Labels", pairs_of(pod["metadata"]["labels"]));
  inside.optional_field("Service Account", pod["spec"]["serviceAccountName"].text);
  describe_containers(inside, "Init Containers", pod["spec"]["initContainers"], {});
  describe_containers(inside, "Containers", pod["spec"]["containers"], {});
  describe_volumes(inside, pod["spec"]);
  inside.optional_field("Priority Class Name", pod["spec"]["priorityClassName"].text);
  describe_placement(inside, pod["spec"]);
  return out.text() + counts + "Pod Template:\n" + inside.text();
}

std::string describe_node(const Value& node, const std::map<std::string, std::int64_t>* allocated) {
  const Value& status = node["status"];
  Description out;
  out.field("Name", object_name(node));
  out.field("Roles", roles_of(node));
  describe_labels(out, node);
  out.field("CreationTimestamp", described_time(node["metadata"]["creationTimestamp"]));
  out.list("Taints", described_taints(node["spec"]["taints"]));
  out.field("Unschedulable", node["spec"]["unschedulable"].is_true() ? "true" : "false");
  std::vector<Cells> conditions;
  for (const Value& one : status["conditions"].children) {
    conditions.push_back({one["type"].text, one["status"].text, described_time(one["lastHeartbeatTime"]),
                          described_time(one["lastTransitionTime"]), one["reason"].text, one["message"].text});
  }
  out.section(
      "Conditions",
      underlined_table({"Type", "Status", "LastHeartbeatTime", "LastTransitionTime", "Reason", "Message"}, conditions));
  Description addresses = out.inner();
  for (const Value& one : status["addresses"].children) addresses.field(one["type"].text, one["address"].text);
  out.section("Addresses", addresses.text());
  describe_map(out, "Capacity", status["capacity"]);
  describe_map(out, "Allocatable", status["allocatable"]);
  Description system = out.inner();
  for (const auto& [name, key] : {std::pair{"Boot ID", "bootID"},
                                  {"Kernel Version", "kernelVersion"},
                                  {"OS Image", "osImage"},
                                  {"Operating System", "operatingSystem"},
                                  {"Architecture", "architecture"},
                                  {"Container Runtime Version", "containerRuntimeVersion"},
                                  {"Kubelet Version", "kubeletVersion"}}) {
    system.field(name, status["nodeInfo"][key].text);
  }
  out.section("System Info", system.text());
  if (allocated == nullptr) return out.text();

  std::vector<Cells> resources;
  for (const Value& resource : status["allocatable"].children) {
    const auto found = allocated->find(resource.key);
    const std::string amount = std::to_string(found == allocated->end() ? 0 : found->second);
    if (may_be_gpu_resource(resource.key)) resources.push_back({resource.key, amount, amount});
  }
  out.section("Allocated resources", underlined_table({"Resource", "Requests", "Limits"}, resources));
  return out.text();
}

Cells event_cells(const Value& event, std::int64_t now) {
  const auto either = [](const Value& old_field, const Value& new_field) -> const Value& {
    return old_field.text.empty() ? new_field : old_field;
  };
  const Value& first = either(event["firstTimestamp"], event["eventTime"]);
  const Value& last = either(either(event["series"]["lastObservedTime"], event["lastTimestamp"]), first);
  const std::int64_t count = parse_integer(either(event["series"]["count"], event["count"]).text).value_or(1);
  std::string age = age_of(last, now);
  if (count > 1) age += fmt::format(" (x{} over {})", count, age_of(first, now));
  return {event["type"].text, event["reason"].text, age,
          either(event["source"]["component"], event["reportingComponent"]).text,
          std::string(trim(event["message"].text))};
}

std::string describe_events(std::vector<Cells> events) {
  Description out;
  out.section("Events", underlined_table({"Type", "Reason", "Age", "From", "Message"}, std::move(events)));
  return out.text();
}

}  // namespace gpugather
