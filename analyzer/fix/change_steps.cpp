// `set` and `add`: each change is made where it will last.
#include <fmt/core.h>

#include <algorithm>

#include "analyzer/fix/changes.hpp"
#include "analyzer/fix/conditions.hpp"
#include "analyzer/fix/operator_values.hpp"
#include "gpugather/redaction.hpp"
#include "gpugather/text.hpp"

namespace gpugather {
namespace {

using Edits = std::vector<Edit>;

constexpr std::string_view operator_chart = "nvidia/gpu-operator";

std::string kubectl_on(const Plan& plan, const Target& target, std::string_view verb) {
  const bool in_namespace = !target.name_space.empty() || target.resource == "kubevirts.kubevirt.io";
  const std::string blank = target.resource.starts_with("nvidiadrivers") ? "<nvidia_driver>" : "<kubevirt>";
  return fmt::format("{}{} {} {} {}", plan.value("kubectl"),
                     in_namespace ? " -n " + quote_around_blanks(target.name_space.empty() ? "<kubevirt_namespace>"
                                                                                           : target.name_space)
                                  : "",
                     verb, target.resource, quote_around_blanks(target.name.empty() ? blank : target.name));
}

// `field` is where the list that the change may extend stands in `holder`.
Edit edit_of(const Plan& plan, ValueChange change, const Target& holder, const std::optional<KeyPath>& field) {
  Edit edit{.change = std::move(change)};
  if (!edit.change.extends || !field) return edit;
  edit.reader = kubectl_on(plan, holder, "get");
  edit.read_path = *field;
  const Value& present = value_at(holder.object, *field);
  const std::string json = to_json(present);
  const bool may_be_masked = contains(json, "REDACTED") || redact_quotation(json) != json;
  if (holder.object["spec"].is_map() && !may_be_masked) edit.present = present.children;
  return edit;
}

Edit field_edit(const Plan& plan, ValueChange change, const Target& holder, const KeyPath& field) {
  change.path = field;
  return edit_of(plan, std::move(change), holder, field);
}

std::string note_on_lists(const Edits& edits) {
  std::string note;
  for (const Edit& edit : edits) {
    if (!edit.change.extends || edit.present) continue;
    note += fmt::format(" Keep the items that {} has now.", dotted(edit.change.path));
  }
  return note;
}

void write_patch(const Plan& plan, const Target& target, const Edits& edits, Step& step) {
  const CommandWords patch = as_merge_patch(edits);
  step.command = fmt::format("{}{} {}", patch.before, kubectl_on(plan, target, "patch"), patch.arguments);
}

void write_fields(const Plan& plan, const Target& target, const Edits& edits, Step& step) {
  const std::string object = plan.text("{{resource}} {{name}}", {{"resource", target.resource}, {"name", target.name}});
  if (target.reconciler != Reconciler::none) {
    step.text += fmt::format(" Commit this to {} in the source of {}, which undoes a direct change.", object,
                             name_reconciler(target));
  } else if (!target.release.name.empty()) {
    step.text +=
        ' ' + plan.text("Helm release {{name}} writes {{object}}, so change its values or templates to give this.",
                        {{"name", target.release.name}, {"object", object}});
  } else {
    return write_patch(plan, target, edits, step);
  }
  step.text += note_on_lists(edits);
  step.values = as_yaml(edits, "");
}

void write_helm_command(Plan& plan, const Target& target, const Edits& edits, std::string_view chart, Step& step) {
  const InstalledRelease& release = target.release;
  const bool is_upgraded = plan.operator_version != plan.install.gpu_operator().version;
  // With --reuse-values, a removed value comes back from the last revision.
  const bool removes = std::ranges::any_of(edits, [](const Edit& edit) { return edit.change.value.is_null(); });
  const CommandWords flags = as_helm_flags(edits);
  step.command = flags.before +
                 plan.command("helm upgrade {{release}} {{chart}} -n {{release_namespace}} --version {{chart_version}}",
                              {{"release", release.name},
                               {"chart", std::string(chart)},
                               {"release_namespace", release.name_space},
                               {"chart_version", is_upgraded ? plan.operator_version : release.version}}) +
                 (removes ? " --reset-then-reuse-values " : " --reuse-values ") + flags.arguments;
  // The chart's hook updates the CRDs, which stay as they are here. Its Job needs a node that takes pods, and the fault
  // or a driver upgrade may have left none.
  if (chart == operator_chart) step.command += " --no-hooks";
  if (target.edited_by_hand && target.helm_applies) {
    step.command += " --force-conflicts";
    step.text += " This also puts Helm's values back wherever the object was edited by hand.";
  }
  if (release.unfinished_status == "failed" && release.unfinished_revision != "1") {
    step.text += ' ' + plan.text("Revision {{revision}} of the release failed; this stays on the deployed chart.",
                                 {{"revision", release.unfinished_revision}});
  } else if (release.unfinished_status.starts_with("pending")) {
    step.text +=
        fmt::format(" Helm refuses while the release is {}: let that end, or roll it back.", release.unfinished_status);
  }
}

void write_values(Plan& plan, const Target& target, const Edits& edits, std::string_view chart, Step& step) {
  if (target.takes_helm_commands() && std::ranges::none_of(edits, &Edit::is_blind)) {
    return write_helm_command(plan, target, edits, chart, step);
  }
  const InstalledRelease& release = target.release;
  const Placeholders names{{"release", release.name},
                           {"chart", release.chart},
                           {"own", std::string(chart.substr(chart.find('/') + 1))},
                           {"owner", name_reconciler(target)}};
  std::string wording =
      target.reconciler != Reconciler::none ? "Commit these values to {{owner}}, which undoes a direct change."
      : target.method == InstallMethod::umbrella
          ? "Add these values to Helm release {{release}}, and upgrade it from its own chart, {{chart}}."
          : "Add these values to Helm release {{release}}, and upgrade it at its present version.";
  if (target.method == InstallMethod::chart) wording += " If {{own}} is a subchart there, they go under its key.";
  step.text += ' ' + plan.text(wording, names) + note_on_lists(edits);
  step.values = as_yaml(edits, release.subchart);
}

void add_to_all_gpu_nodes(Plan& plan, Part part, Step step, Impact impact) {
  step.impact = std::max(step.impact, impact);
  step.every_gpu_node = step.disruptive();
  step.nodes = step.disruptive() ? plan.install.gpu_node_count() : 0;
  plan.add(part, std::move(step));
}

// Environment and resources belong to a container, which `kubectl set` finds without its name.
std::string set_on_containers(const Plan& plan, const Target& target, const Edit& edit) {
  const auto& [path, value, extends] = edit.change;
  if (path.front() == "resources" && path.size() == 3) {
    return kubectl_on(plan, target, "set resources") + ' ' +
           quote_around_blanks(fmt::format("--{}={}={}", path[1], path[2], value.text));
  }
  std::string command = kubectl_on(plan, target, "set env");
  for (const Value& item : value.children)
    command += ' ' + quote_around_blanks(item["name"].text + '=' + item["value"].text);
  return path.front() == "env" ? command : "";
}

void write_standalone(Plan& plan, const Target& target, const std::string& component,
                      const std::vector<ValueChange>& changes, Step& step) {
  Edits values;
  Edits fields;
  for (const ValueChange& change : changes) {
    for (const StandaloneSetting& setting : standalone_settings(change.path)) {
      if (setting.component != component) continue;
      const bool is_pod_field = setting.field && setting.field->front() == "spec";
      const auto list = is_pod_field ? setting.field : std::nullopt;
      if (setting.value) values.push_back(edit_of(plan, {*setting.value, change.value, change.extends}, target, list));
      if (setting.field) fields.push_back(edit_of(plan, {*setting.field, change.value, change.extends}, target, list));
    }
  }
  const bool is_free = target.method == InstallMethod::manifests && target.reconciler == Reconciler::none;
  if (target.has_values() && !values.empty()) {
    const bool is_plugin = component == "device-plugin";
    return write_values(plan, target, values, is_plugin ? "nvdp/nvidia-device-plugin" : "gpu-helm-charts/dcgm-exporter",
                        step);
  }
  if (is_free && fields.size() == 1) {
    step.command = set_on_containers(plan, target, fields.front());
    if (fields.front().change.path.front() == "spec") write_patch(plan, target, fields, step);
    if (!step.command.empty()) return;
  }
  const std::string place =
      target.method == InstallMethod::cloud
          ? "The cloud provider manages DaemonSet {{name}} and undoes changes. With a copy of your own,"
      : values.empty() || is_free ? "In the source of DaemonSet {{name}}, or the equivalent there,"
                                  : "In the chart values of DaemonSet {{name}}, or its manifest,";
  step.text += fmt::format(" {} {}.", plan.text(place, {{"name", target.name}}),
                           as_prose(values.empty() || (is_free && !fields.empty()) ? fields : values));
}

// Whether the changes are for a component that runs without the operator.
bool plan_standalone_values(Plan& plan, const FixStep& stated_step, const std::vector<ValueChange>& changes) {
  const ComponentPod* pod = plan.install.pod_named(plan.value("namespace"), plan.value("pod"));
  const std::string subject = pod != nullptr ? pod->daemon_set : plan.value("daemonset");
  const bool is_alone = holds(plan, "operator") == false;
  std::vector<std::pair<const Target*, std::string>> candidates;
  for (const StandaloneSetting& setting : standalone_settings(changes.front().path)) {
    for (const Target& target : plan.install.standalone(setting.component)) {
      if (target.name == subject) candidates.emplace(candidates.begin(), &target, setting.component);
      if (target.name != subject && is_alone) candidates.emplace_back(&target, setting.component);
    }
  }
  if (candidates.empty()) return false;
  Step step = stated(plan, stated_step);
  write_standalone(plan, *candidates.front().first, candidates.front().second, changes, step);
  const bool restarts = std::ranges::any_of(changes, restarts_operands, &ValueChange::path);
  step.impact = std::min(step.impact, Impact::restarts);
  add_to_all_gpu_nodes(plan, Part::main, std::move(step), restarts ? Impact::restarts : Impact::none);
  return true;
}

// A version alone would leave the image without a name.
void complete_images(std::vector<ValueChange>& changes, const Value& component_specs, bool is_driver_object) {
  for (const ValueChange& change : std::vector(changes)) {
    const DefaultImage* image = default_image_of(change.path);
    if (image == nullptr || change.value.is_null()) continue;
    const Value& spec =
        is_driver_object && image->component == "driver" ? component_specs : component_specs[image->component];
    for (const auto& [key, value] : {std::pair("repository", image->repository), std::pair("image", image->image)}) {
      const KeyPath path{change.path.front(), key};
      if (!spec[key].text.empty() || std::ranges::count(changes, path, &ValueChange::path) > 0) continue;
      changes.push_back({path, text_value(value)});
    }
  }
}

// The operator's changes, by the object that each ends up in.
struct Routing {
  Edits values;
  Edits policy_fields;
  Edits driver_fields;
  Edits resources;  // of the operator's own pod, where no chart sets them
  const Target* driver = nullptr;
};

Routing route(Plan& plan, std::vector<ValueChange> changes) {
  const OperatorInstall& install = plan.install.gpu_operator();
  const Target& policy = install.policy;
  const auto driver_field = [&](const ValueChange& change) {
    return install.uses_driver_objects ? driver_object_field(change.path, install.version) : std::nullopt;
  };
  Routing routing;
  if (std::ranges::any_of(changes, [&](const ValueChange& change) { return driver_field(change).has_value(); })) {
    routing.driver = &plan.install.driver_object(plan.node_name);
  }
  if (routing.driver == nullptr && !policy.has_values()) complete_images(changes, policy.object["spec"], false);
  for (const ValueChange& change : changes) {
    const std::optional<KeyPath> in_driver = driver_field(change);
    std::optional<KeyPath> in_policy = cluster_policy_field(change.path);
    if (in_driver && !is_under(change.path, "daemonsets")) in_policy.reset();
    const bool chart_reaches_driver =
        in_driver && routing.driver->has_values() && policy.has_values() && chart_passes_to_driver_object(change.path);
    if (in_driver && !chart_reaches_driver) {
      routing.driver_fields.push_back(field_edit(plan, change, *routing.driver, *in_driver));
      if (!in_policy) continue;
    }
    if (policy.has_values() || policy.method == InstallMethod::unknown) {
      routing.values.push_back(in_policy || !in_driver ? edit_of(plan, change, policy, in_policy)
                                                       : edit_of(plan, change, *routing.driver, in_driver));
    }
    if (in_policy) routing.policy_fields.push_back(field_edit(plan, change, policy, *in_policy));
    if (is_under(change.path, "operator.resources")) routing.resources.push_back({change});
  }
  return routing;
}

void write_operator_resources(Plan& plan, Edits edits, Step& step) {
  const bool by_olm = holds(plan, "olm") == true;
  for (Edit& edit : edits) {
    edit.change.path = with_prefix_replaced(edit.change.path, "operator", by_olm ? "spec.config" : "");
  }
  const std::string name_space = plan.text("{{operator_namespace}}");
  if (by_olm) {
    const std::string name = plan.text("{{subscription}}");
    return write_fields(plan, plan.install.object("subscriptions.operators.coreos.com", name_space, name), edits, step);
  }
  step.command = set_on_containers(plan, plan.install.object("deployment", name_space, "gpu-operator"), edits.front());
}

// Gives false if none of the changes has a place in this install.
bool write_operator_step(Plan& plan, const Routing& routing, Step& step) {
  const Target& policy = plan.install.gpu_operator().policy;
  if (policy.method == InstallMethod::unknown && !routing.values.empty()) {
    step.text += fmt::format(" In the GPU Operator's Helm values, {}.", as_prose(routing.values));
    const auto is_same_field = [](const Edit& value, const Edit& field) {
      return "spec." + dotted(value.change.path) == dotted(field.change.path);
    };
    if (std::ranges::equal(routing.values, routing.policy_fields, is_same_field)) {
      step.text += " Without Helm, do so under the ClusterPolicy's spec.";
    } else if (!routing.policy_fields.empty()) {
      step.text += fmt::format(" Without Helm, in the ClusterPolicy {}.", as_prose(routing.policy_fields));
    }
  } else if (!routing.values.empty()) {
    write_values(plan, policy, routing.values, operator_chart, step);
  } else if (!routing.policy_fields.empty()) {
    write_fields(plan, policy, routing.policy_fields, step);
  } else if (!routing.resources.empty()) {
    write_operator_resources(plan, routing.resources, step);
  } else {
    return false;
  }
  return true;
}

void write_driver_object_step(const Plan& plan, const Routing& routing, Step& step) {
  const auto is_fixed = [](const Edit& edit) { return is_under(edit.change.path, "spec.usePrecompiled"); };
  Target target = *routing.driver;
  if (target.has_values()) target.release = {};  // only fields that its chart does not write come here
  if (std::ranges::none_of(routing.driver_fields, is_fixed))
    return write_fields(plan, target, routing.driver_fields, step);
  step.text +=
      " An NVIDIADriver's usePrecompiled cannot change, so replace the object with a copy that has these fields.";
  step.values = as_yaml(routing.driver_fields, "");
}

std::vector<ValueChange> filled_changes(const Plan& plan, const FixStep& step) {
  std::vector<ValueChange> changes;
  changes.reserve(step.changes.size());
  for (const ValueChange& change : step.changes) changes.push_back(filled(change, plan.values));
  return changes;
}

void adapt_to_hyperconverged(const Target& target, ValueChange& change) {
  constexpr std::string_view devices = "spec.configuration.permittedHostDevices";
  if (!is_under(change.path, devices)) return;
  const bool is_v1 = contains(target.resource, ".v1.");
  change.path = with_prefix_replaced(change.path, devices,
                                     is_v1 ? "spec.virtualization.permittedHostDevices" : "spec.permittedHostDevices");
  for (Value& item : change.value.children) {
    if (Value* selector = item.find("pciVendorSelector")) selector->key = "pciDeviceSelector";
  }
}

}  // namespace

void plan_operator_values(Plan& plan, const FixStep& step) {
  if (plan.kubernetes == false) return;
  const std::vector<ValueChange> changes = filled_changes(plan, step);
  if (plan_standalone_values(plan, step, changes) || holds(plan, "operator") == false) return;
  const auto sets = [&](std::string_view path) {
    return std::ranges::any_of(changes, [&](const ValueChange& change) { return is_under(change.path, path); });
  };
  const Impact impact =
      std::ranges::any_of(changes, restarts_operands, &ValueChange::path) ? Impact::restarts : Impact::none;
  Routing routing = route(plan, changes);
  if (routing.driver != nullptr && sets("driver.usePrecompiled") && routing.driver_fields.empty()) {
    for (const Edit& edit : std::exchange(routing.values, {})) {
      const auto field = driver_object_field(edit.change.path, plan.operator_version);
      if (field) routing.driver_fields.push_back(field_edit(plan, edit.change, *routing.driver, *field));
    }
  }
  Step main = stated(plan, step);
  const bool has_main = write_operator_step(plan, routing, main);
  const bool is_helm_command = contains(main.command, "helm upgrade ");
  if (has_main) add_to_all_gpu_nodes(plan, Part::main, std::move(main), impact);
  if (!routing.driver_fields.empty()) {
    Step second = has_main ? Step{.text = "Do the same for the node's NVIDIADriver."} : stated(plan, step);
    write_driver_object_step(plan, routing, second);
    add_to_all_gpu_nodes(plan, has_main ? Part::second_target : Part::main, std::move(second), Impact::none);
  } else if (!has_main) {
    return;
  }
  const Target& policy = plan.install.gpu_operator().policy;
  if (is_helm_command && policy.edited_by_hand && !policy.helm_applies && !routing.policy_fields.empty()) {
    Step repeat{.text = "The ClusterPolicy was edited by hand, and Helm 3 only sends what its own values changed."};
    write_patch(plan, policy, routing.policy_fields, repeat);
    plan.add(Part::repeat_by_patch, std::move(repeat));
  }
  const bool switches_driver = sets("driver.enabled") || sets("driver.nvidiaDriverCRD");
  if (switches_driver || (std::ranges::any_of(changes, changes_driver_pod, &ValueChange::path) &&
                          holds(plan, "driver-container") != false)) {
    const auto is_off = [](const ValueChange& one) {
      return is_under(one.path, "driver.enabled") && !one.value.is_true();
    };
    plan.turns_driver_off |= std::ranges::any_of(changes, is_off);
    roll_out_driver(plan, switches_driver);
  }
}

void plan_object_change(Plan& plan, const FixStep& step) {
  if (plan.kubernetes == false) return;
  std::vector<std::string> names;
  for (const std::string_view part : split(step.command.text, '/')) names.push_back(plan.text(part));
  const Target& target = names.size() == 1
                             ? plan.install.virtualization()
                             : plan.install.object(names.front(), names.size() == 3 ? names[1] : "", names.back());
  Edits edits;
  for (ValueChange& change : filled_changes(plan, step)) {
    if (target.resource.starts_with("hyperconvergeds.")) adapt_to_hyperconverged(target, change);
    edits.push_back(field_edit(plan, change, target, change.path));
  }
  Step main = stated(plan, step);
  write_fields(plan, target, edits, main);
  plan.add(Part::main, std::move(main));
}

}  // namespace gpugather
