#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/fix/install.hpp"
#include "analyzer/fix/step.hpp"

// What the parts of the renderer share while they turn one rule's fix into steps for one place.
namespace gpugather {

// The steps that one step of a rule can become, in order. They line up the steps of different nodes.
enum class Part : std::uint8_t {
  take_out,
  pause,
  await_driver,
  main,
  second_target,
  repeat_by_patch,
  replace_driver_pod,
  reboot,
  restore,
  uncordon,
  leave_cordoned,
  resume_upgrade
};

struct PlannedStep {
  std::pair<std::size_t, Part> key;  // by the rule's step
  Step step;
};

struct Plan {
  Install& install;
  Placeholders values;
  std::string node_name;  // empty if unknown, or for the cluster
  const NodeInstall& node;
  Known kubernetes;

  std::vector<PlannedStep> steps;
  std::size_t rule_step = 0;
  int option = 1;
  // Within the present option:
  std::string operator_version;
  Impact node_is_out = Impact::none;  // `drains` once it is drained
  // Over all options:
  int first_option_taking_node_out = 0;
  bool takes_effect_later = false;  // a controller has yet to act on a step when its command ends
  bool replaces_hardware = false;
  bool replaces_driver_pod = false;
  bool reboots = false;
  bool awaits_driver = false;
  bool turns_driver_off = false;
  bool resumed_upgrade = false;
  bool explained_driver_root = false;

  Step& add(Part part, Step step);
  [[nodiscard]] std::string text(std::string_view wording, Placeholders more = {}) const;
  [[nodiscard]] std::string command(std::string_view wording, Placeholders more = {}) const;
  [[nodiscard]] std::string value(const std::string& name) const;
};

// Each adds the steps of one intent, or none where it does not apply to this install.
void plan_operator_values(Plan& plan, const FixStep& step);
void plan_object_change(Plan& plan, const FixStep& step);
void plan_upgrade(Plan& plan, const FixStep& step);
void plan_restart(Plan& plan, const FixStep& step);
void plan_gpu_reset(Plan& plan, const FixStep& step);
void plan_ready_check(Plan& plan, const FixStep& step);
void plan_resource_check(Plan& plan, const FixStep& step);
// Before a check on the node itself, which would fail while a driver pod is still building its modules.
void await_driver(Plan& plan);

// Around a step that needs its node out of service.
void take_node_out(Plan& plan, NodeAction action);
void restart_node(Plan& plan, NodeAction action);
void plan_upgrade_retry(Plan& plan, const FixStep& step);
// After the verification.
void return_node_to_service(Plan& plan);

// The rule's text and marks, without a command.
Step stated(const Plan& plan, const FixStep& step);
// These set the step's command from one that is already filled in.
void run_on_node(const Plan& plan, const std::string& command, Step& step);
void run_driver_tool(Plan& plan, const std::string& command, Step& step);
// Tries a check every five seconds, until it passes or the tries are used up. One with a blank is left as it is.
std::string repeated(const std::string& check);
// `-n NAMESPACE`, and the flags that select a component's pod on the plan's node. Empty for an unknown component.
struct PodSelection {
  std::string name_space;
  std::string flags;
};
PodSelection select_pods(Plan& plan, const std::string& component);

// Marks a step that changes the driver's pods, and adds the deletion of the node's pod where nothing else replaces it.
void roll_out_driver(Plan& plan, bool replaces_pods_itself);
// "Argo CD's Application gpu-stack", and the like.
std::string name_reconciler(const Target& target);

}  // namespace gpugather
