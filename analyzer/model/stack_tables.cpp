#include "analyzer/model/stack_tables.hpp"

#include <functional>
#include <unordered_map>

namespace gpugather {
namespace {

template <typename... Cell>
void insert_row(Database& database, std::string_view table, std::string_view columns, const Cell&... cells) {
  const std::vector<SqlValue> values{to_sql(cells)...};
  database.insert(table, columns, values.size(), values);
}

std::optional<std::string> unless_empty(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

void add_stages(Database& database, const Stacks& stacks) {
  for (const Stage& stage : stacks.stages()) {
    insert_row(database, "stages", "stage, place, cluster_wide", stage.name, stage.place, stage.cluster_wide);
    for (const Stage& later : stacks.stages()) {
      if (stacks.leads_to(stage, later)) insert_row(database, "stage_order", "earlier, later", stage.name, later.name);
    }
  }
  for (const StageDefinition& stage : stacks.stage_definitions) {
    for (const std::string& workload : stage.workloads) {
      insert_row(database, "workload_stages", "workload, stage", workload, stage.name.text);
    }
  }
}

void add_messages(Database& database, const Stacks& stacks) {
  for (const auto& [name, pattern] : stacks.patterns) {
    insert_row(database, "named_patterns", "name, signature", name, pattern.text);
  }
  for (const StageHint& hint : stacks.hints) {
    insert_row(database, "stage_hints", "signature, stage, means", hint.pattern.text, hint.stage.text, hint.meaning);
  }
  for (const HarmlessMessage& message : stacks.harmless) {
    for (const Phrase& component : message.components.empty() ? std::vector<Phrase>(1) : message.components) {
      insert_row(database, "harmless_messages", "component, pattern", unless_empty(component.text),
                 message.pattern.text);
    }
  }
}

void define_recogniser(Database& database, const std::string& name,
                       const std::function<const Component*(std::string_view)>& recognise) {
  // A fleet's pods share their labels, containers and images.
  using Known = std::unordered_map<std::string, const Component*>;
  constexpr std::size_t max_known = 10'000;
  database.define_function(name, 1, [recognise, known = Known()](std::span<const SqlValue> arguments) mutable {
    if (known.size() > max_known) known.clear();
    const auto [entry, is_new] = known.try_emplace(as_text(arguments[0]));
    const Component*& component = entry->second;
    if (is_new) component = recognise(entry->first);
    return component != nullptr ? to_sql(component->name.text) : SqlValue();
  });
}

}  // namespace

void add_stack_tables(Database& database, const Stacks& stacks) {
  add_stages(database, stacks);
  add_messages(database, stacks);
  for (const Component& one : stacks.components) {
    insert_row(database, "components", "component, stack, title, role, runs_on, stage, proves, values_key",
               one.name.text, one.stack, one.title, one.role, one.runs_on, unless_empty(one.stage.text), one.proves,
               unless_empty(one.values_key));
  }
  for (const Gate& gate : stacks.gates) {
    insert_row(database, "gate_containers", "container, stage", gate.container, gate.stage.text);
  }
  for (const StateLabel& label : stacks.state_labels) {
    insert_row(database, "state_labels", "key, stage", label.key, label.stage.text);
  }
  for (const GpuLabel& label : stacks.gpu_labels) {
    if (!label.guess) insert_row(database, "gpu_labels", "key, pattern", label.key, unless_empty(label.value.text));
  }
  for (const std::string_view key : identifying_labels()) insert_row(database, "identifying_labels", "key", key);

  define_recogniser(database, "component_named", [&](std::string_view text) { return stacks.component_named(text); });
  define_recogniser(database, "component_of_container", std::bind_front(&Stacks::component_of_container, &stacks));
  define_recogniser(database, "component_of_image", std::bind_front(&Stacks::component_of_image, &stacks));
  database.define_function("is_gpu_resource", 1, [](std::span<const SqlValue> arguments) {
    return to_sql(is_nvidia_gpu_resource(as_text(arguments[0])));
  });
}

}  // namespace gpugather
