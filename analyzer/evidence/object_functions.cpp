#include "analyzer/evidence/object_functions.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <span>

#include "gpugather/text.hpp"

namespace gpugather {
namespace {

void pack_line_steps(const Value& value, int& line, std::string& packed) {
  const int own_line = value.line != 0 ? value.line : line;
  const fmt::format_int step(own_line - line);
  packed.append(step.data(), step.size()) += ' ';
  line = own_line;
  for (const Value& child : value.children) pack_line_steps(child, line, packed);
}

void unpack_line_steps(Value& value, int& line, std::span<const std::string_view>& steps) {
  if (steps.empty()) return;
  line += static_cast<int>(parse_integer(steps.front()).value_or(0));
  steps = steps.subspan(1);
  value.line = line;
  for (Value& child : value.children) unpack_line_steps(child, line, steps);
}

Value value_of_json(const SqlValue& json) {
  Documents parsed = parse_json(as_text(json));
  return parsed.documents.empty() ? Value() : std::move(parsed.documents.front());
}

class FieldLines {
 public:
  explicit FieldLines(Database& database) : database_(&database) {}

  SqlValue operator()(std::span<const SqlValue> arguments) {
    static const RE2 step(R"re(\$?(?:\."([^"]*)"|\.([^.\[]+)|\[(\d+)\]))re");
    load(as_integer(arguments[0]));
    if (object_.is_null()) return {};
    const std::string path = as_text(arguments[1]);
    re2::StringPiece rest(path);
    const Value* place = &object_;
    for (std::string quoted, bare, index; RE2::Consume(&rest, step, &quoted, &bare, &index);) {
      const auto position = static_cast<std::size_t>(parse_integer(index).value_or(-1));
      const Value* next = position < place->children.size() ? &place->children[position] : place->find(quoted + bare);
      if (next == nullptr) break;
      place = next;
    }
    return to_sql(place->line);
  }

 private:
  void load(std::int64_t id) {
    if (id == loaded_) return;
    const Table found = database_->select("SELECT json, lines FROM objects WHERE id = :id", {{"id", id}});
    loaded_ = id;
    object_ = found.rows.empty() ? Value() : value_of_json(found.rows[0][0]);
    if (found.rows.empty()) return;
    const std::string packed = as_text(found.rows[0][1]);
    const std::vector<std::string_view> words = split_words(packed);
    std::span<const std::string_view> steps = words;
    int line = 0;
    unpack_line_steps(object_, line, steps);
  }

  Database* database_;
  std::int64_t loaded_ = 0;
  Value object_;
};

bool meets_requirement(const Value& requirement, const Value& labels) {
  const Value* label = labels.find(requirement["key"].text);
  const std::string& operation = requirement["operator"].text;
  const bool is_listed =
      label != nullptr && std::ranges::count(requirement["values"].children, label->text, &Value::text) > 0;
  if (operation == "In") return is_listed;
  if (operation == "NotIn") return !is_listed;
  return (label != nullptr) == (operation == "Exists");
}

// A LabelSelector, or a plain map such as a nodeSelector.
SqlValue sql_selects(std::span<const SqlValue> arguments) {
  const Value selector = value_of_json(arguments[0]);
  if (selector.is_null()) return {};
  const Value labels = value_of_json(arguments[1]);
  const bool is_plain = selector.find("matchLabels") == nullptr && selector.find("matchExpressions") == nullptr;
  const auto has_label = [&](const Value& wanted) {
    const Value* label = labels.find(wanted.key);
    return label != nullptr && label->text == wanted.text;
  };
  return to_sql(std::ranges::all_of((is_plain ? selector : selector["matchLabels"]).children, has_label) &&
                std::ranges::all_of(selector["matchExpressions"].children,
                                    [&](const Value& requirement) { return meets_requirement(requirement, labels); }));
}

// Whether a pod with these tolerations may be scheduled past a taint, given as key, value and effect.
SqlValue sql_tolerates(std::span<const SqlValue> arguments) {
  const std::string key = as_text(arguments[1]);
  const std::string effect = as_text(arguments[3]);
  const auto covers_taint = [&](const Value& toleration) {
    const auto is_open_or = [&](std::string_view field, const std::string& text) {
      return toleration[field].text.empty() || toleration[field].text == text;
    };
    if (!is_open_or("effect", effect)) return false;
    if (toleration["operator"].text == "Exists") return is_open_or("key", key);
    return toleration["key"].text == key && toleration["value"].text == as_text(arguments[2]);
  };
  return to_sql(effect == "PreferNoSchedule" ||
                std::ranges::any_of(value_of_json(arguments[0]).children, covers_taint));
}

}  // namespace

std::string pack_lines(const Value& object) {
  std::string packed;
  int line = 0;
  pack_line_steps(object, line, packed);
  return packed;
}

void define_object_functions(Database& database) {
  database.define_function("line_of", 2, FieldLines(database));
  database.define_function("tolerates", 4, sql_tolerates);
  database.define_function("selects", 2, sql_selects);
}

}  // namespace gpugather
