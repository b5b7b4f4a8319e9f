#include "analyzer/fix/renderer.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "analyzer/fix/blanks.hpp"
#include "analyzer/fix/conditions.hpp"
#include "gpugather/redaction.hpp"
#include "gpugather/text.hpp"

namespace gpugather {
namespace {

void plan_literal(Plan& plan, const FixStep& step, bool as_written) {
  static const RE2 cluster_client(R"(\{\{kubectl\}\}|\b(kubectl|oc|helm|virtctl) )");
  const std::string& wording = step.command.text;
  Step main = stated(plan, step);
  if (step.verifies && step.intent != Intent::command) await_driver(plan);
  if (step.intent == Intent::on_node) {
    run_on_node(plan, plan.command(wording), main);
  } else if (step.intent == Intent::driver_tool) {
    run_driver_tool(plan, plan.command(wording), main);
  } else if (as_written || plan.kubernetes != false || !RE2::PartialMatch(wording, cluster_client)) {
    main.command = plan.command(wording);
    if (step.verifies && plan.takes_effect_later && contains(wording, "| grep ")) main.command = repeated(main.command);
    const bool is_local = contains(wording, "{{node}}") || contains(wording, "{{pod}}");
    if (main.disruptive() && !as_written && (is_local || step.node_action != NodeAction::none)) main.nodes = 1;
  } else if (!step.verifies) {
    return;
  }
  plan.add(Part::main, std::move(main));
}

void plan_intent(Plan& plan, const FixStep& step, bool as_written) {
  switch (step.intent) {
    case Intent::change:
      return step.command.text.empty() ? plan_operator_values(plan, step) : plan_object_change(plan, step);
    case Intent::upgrade:
      return plan_upgrade(plan, step);
    case Intent::restart:
      return plan_restart(plan, step);
    case Intent::reset_gpu:
      return plan_gpu_reset(plan, step);
    case Intent::ready:
      return plan_ready_check(plan, step);
    case Intent::offers:
      return plan_resource_check(plan, step);
    case Intent::command:
    case Intent::on_node:
    case Intent::driver_tool:
      return plan_literal(plan, step, as_written);
  }
}

// "Or boot another kernel. First move the node's pods elsewhere.", so that the reader learns what the drain is for.
void lead_with_purpose(Plan& plan, const FixStep& step, std::size_t first_new) {
  if (!step.alternative || plan.steps.size() < first_new + 2 || plan.steps[first_new].key.second != Part::take_out)
    return;
  const auto main = std::find_if(plan.steps.begin() + static_cast<std::ptrdiff_t>(first_new), plan.steps.end(),
                                 [](const PlannedStep& one) { return one.key.second == Part::main; });
  if (main == plan.steps.end()) return;
  const std::string purpose = plan.text(step.text.text);
  std::string& take_out = plan.steps[first_new].step.text;
  take_out = fmt::format("{} First, {}", purpose, as_continuation(take_out));
  main->step.text = "Then make that change." + main->step.text.substr(purpose.size());
}

void plan_step(Plan& plan, const FixStep& step, bool as_written) {
  if (step.node_action == NodeAction::resume_upgrade) return plan_upgrade_retry(plan, step);
  const std::size_t first_new = plan.steps.size();
  if (step.node_action != NodeAction::none) take_node_out(plan, step.node_action);
  plan_intent(plan, step, as_written);
  plan.takes_effect_later |= !step.only_runs_a_command();
  lead_with_purpose(plan, step, first_new);
  restart_node(plan, step.node_action);
}

// Numbers the ways to fix a fault as steps are left out around them.
class Options {
 public:
  void before(Plan& plan, const FixStep& step) {
    pending_ |= step.alternative;
    first_new_ = plan.steps.size();
    // What is left of an option that lost its cure only looks, and leads into the next.
    opens_ = pending_ && !step.verifies && !plan.steps.empty() && (changes_ || !lost_a_step_);
    if (!opens_) return;
    saved_ = {plan.operator_version, plan.node_is_out};
    plan.operator_version = plan.install.gpu_operator().version;
    plan.node_is_out = Impact::none;
    ++plan.option;
  }

  void after(Plan& plan, const FixStep& step) {
    if (plan.steps.size() == first_new_) {
      lost_a_step_ |= !pending_ || plan.steps.empty();
      if (!opens_) return;
      --plan.option;
      std::tie(plan.operator_version, plan.node_is_out) = saved_;
      return;
    }
    if (opens_) {
      std::string& text = plan.steps[first_new_].step.text;
      text = "Or " + as_continuation(text);
    }
    if (pending_) changes_ = lost_a_step_ = false;
    pending_ = false;
    changes_ |= !step.only_runs_a_command() || step.impact != Impact::none || step.node_action != NodeAction::none;
  }

 private:
  bool pending_ = false;
  bool opens_ = false;
  bool changes_ = false;
  bool lost_a_step_ = false;
  std::size_t first_new_ = 0;
  std::pair<std::string, Impact> saved_;
};

std::vector<PlannedStep> make_plan(Install& install, const StatedFix& fix, const Placeholders& values,
                                   Known kubernetes) {
  const std::string node = values.contains("node") ? values.at("node") : "";
  Plan plan{.install = install,
            .values = values,
            .node_name = node,
            .node = install.node(node),
            .kubernetes = kubernetes,
            .operator_version = install.gpu_operator().version};
  Options options;
  for (const FixStep& step : fix.steps) {
    const auto fails = [&](const Phrase& condition) { return holds(plan, condition.text) == false; };
    options.before(plan, step);
    if (std::ranges::none_of(step.conditions, fails)) plan_step(plan, step, fix.as_written);
    options.after(plan, step);
    ++plan.rule_step;
  }
  // A node must not go back into service unchecked.
  if (plan.first_option_taking_node_out != 0 && std::ranges::none_of(fix.steps, &FixStep::verifies)) {
    const FixStep check{.text = {"The GPU components on the node become Ready."}, .command = {"all"}, .verifies = true};
    plan_ready_check(plan, check);
    ++plan.rule_step;
  }
  return_node_to_service(plan);
  if (!fix.as_written) explain_blanks(plan, fix.finders);
  return std::move(plan.steps);
}

// A masked or cut value must not be written to a cluster.
bool is_whole_value(const std::string& value) { return !contains(value, "[REDACTED") && !value.ends_with("…"); }

}  // namespace

Step& Plan::add(Part part, Step step) {
  if (!step.verifies && !step.restores) step.option = option;
  return steps.emplace_back(PlannedStep{{rule_step, part}, std::move(step)}).step;
}

std::string Plan::value(const std::string& name) const {
  const auto found = values.find(name);
  return found != values.end() ? found->second : "";
}

std::string Plan::text(std::string_view wording, Placeholders more) const {
  if (more.empty()) return fill_text(wording, values);
  for (auto& [name, value] : more) value = redact_quotation(value);
  more.insert(values.begin(), values.end());
  return fill_text(wording, more);
}

std::string Plan::command(std::string_view wording, Placeholders more) const {
  if (more.empty()) return fill_command(wording, values);
  more.insert(values.begin(), values.end());
  return fill_command(wording, more);
}

Step stated(const Plan& plan, const FixStep& step) {
  return {.text = plan.text(step.text.text),
          .impact = step.impact,
          .weakens_security = step.weakens_security,
          .verifies = step.verifies};
}

bool is_literal(std::span<const FixStep> steps, std::span<const Finder> finders) {
  return finders.empty() && std::ranges::all_of(steps, [](const FixStep& step) {
           return step.intent == Intent::command && step.node_action == NodeAction::none && step.conditions.empty();
         });
}

std::vector<std::string> install_placeholder_names() {
  return {"gpu",          "address",      "daemonset",         "subscription",      "node_kernel",
          "runtime_name", "runtime_unit", "release_namespace", "containerd_socket", "containerd_config"};
}

Parameters query_parameters(const std::string& sql, const Placeholders& values) {
  static const RE2 parameter(R"(:([a-z][a-z0-9_]*))");
  Parameters parameters;
  re2::StringPiece rest(sql);
  for (std::string name; RE2::FindAndConsume(&rest, parameter, &name);) {
    parameters[name] = values.contains(name) ? values.at(name) : "";
  }
  return parameters;
}

void FixRenderer::complete(Placeholders& common) {
  const Target& policy = install_.gpu_operator().policy;
  if (!policy.name.empty()) common["cluster_policy"] = redact_quotation(policy.name);
  common["release_namespace"] = redact_quotation(policy.release.name_space);
  if (policy.method == InstallMethod::helm) common["chart_version"] = redact_quotation(policy.release.version);
  // `helm upgrade` of such a release with the operator's chart would uninstall the rest of it.
  if (policy.method == InstallMethod::umbrella || policy.method == InstallMethod::foreign) common["release"] = "";
  const Table subscriptions = install_.database().select(
      "SELECT name FROM objects WHERE kind = 'Subscription' AND coalesce(json ->> '$.spec.name', name) LIKE "
      "'gpu-operator%'");
  if (!subscriptions.rows.empty()) common["subscription"] = redact_quotation(as_text(subscriptions.rows[0][0]));
}

Placeholders FixRenderer::values_for(const StatedFix& fix, Placeholders values) {
  std::erase_if(values, [&](const auto& entry) {
    return entry.second.empty() || !(fix.as_written || is_whole_value(entry.second));
  });
  const auto known = [&](const std::string& name) { return values.contains(name) ? values.at(name) : ""; };
  for (const auto& [name, value] : install_.node(known("node")).values)
    values.try_emplace(name, redact_quotation(value));
  if (const ComponentPod* pod = install_.pod_named(known("namespace"), known("pod"))) {
    values.try_emplace("daemonset", redact_quotation(pod->daemon_set));
  }
  for (const Finder& finder : fix.finders) {
    if (finder.query.text.empty() || !known(finder.name).empty()) continue;
    const Parameters parameters = query_parameters(finder.query.text, values);
    std::string question = finder.query.text;
    for (const auto& [name, value] : parameters) question += '\n' + as_text(value);
    const auto [answer, is_new] = answers_.try_emplace(question);
    if (is_new) {
      const Result<Table> found = install_.database().query(finder.query.text, parameters);
      if (found && !found->rows.empty()) answer->second = redact_quotation(as_text(found->rows[0][0]));
    }
    if (is_whole_value(answer->second)) values[finder.name] = answer->second;
  }
  return values;
}

void FixRenderer::add_instance(const StatedFix& fix, const Placeholders& values) {
  const Placeholders all = values_for(fix, values);
  std::vector<PlannedStep> steps = make_plan(install_, fix, all, install_.kubernetes());
  // A fault that only Kubernetes can cure shows that the host is a node after all.
  const auto cures = [](const PlannedStep& one) { return !one.step.verifies; };
  if (install_.kubernetes() == false && std::ranges::none_of(steps, cures)) steps = make_plan(install_, fix, all, {});
  if (std::ranges::none_of(steps, cures) && !fix.steps.empty()) {
    // No step has a command for this install, so the first says in words what is needed.
    const FixStep& first = fix.steps.front();
    steps.insert(steps.begin(), {{0, Part::main}, {.text = fill_text(first.text.text, all), .option = 1}});
  }
  plans_.push_back(std::move(steps));
}

void FixRenderer::finish(Finding& finding) {
  // Nodes can need different steps. One that the first does not need stands without a command.
  std::map<std::pair<std::size_t, Part>, Step> merged;
  for (std::size_t index = 0; index < plans_.size(); ++index) {
    for (const auto& [key, step] : plans_[index]) {
      const auto [entry, is_new] = merged.try_emplace(key, step);
      if (!is_new || index == 0) continue;
      const std::string& node = finding.instances[index].node;
      entry->second.text =
          fmt::format("Only elsewhere{}: {}", node.empty() ? "" : ", such as on " + node, as_continuation(step.text));
      entry->second.command.clear();
      entry->second.blanks.clear();
    }
  }
  for (std::size_t index = 0; index < plans_.size(); ++index) {
    for (const PlannedStep& own : plans_[index]) {
      if (plans_.size() > 1) finding.instances[index].steps.push_back(own.step);
    }
    for (const auto& [key, step] : merged) {
      const auto own = std::ranges::find(plans_[index], key, &PlannedStep::key);
      finding.instances[index].commands.push_back(own != plans_[index].end() ? std::move(own->step.command) : "");
    }
  }
  for (auto& [key, step] : merged) finding.remediation.push_back(std::move(step));
  plans_.clear();
}

}  // namespace gpugather
