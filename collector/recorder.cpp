#include "collector/recorder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "collector/components.hpp"
#include "gpugather/yaml_writer.hpp"

namespace gpugather {

void add_counts(RedactionCounts& total, const RedactionCounts& more) {
  for (const auto& [kind, count] : more) total[kind] += count;
}

void ListFile::add(const Value& redacted, const RedactionCounts& counts) {
  items.emplace_back(to_yaml_item(redacted)).shrink_to_fit();
  add_counts(masked, counts);
}

void Recorder::write_file(const std::string& path, const std::vector<std::string_view>& parts,
                          const RedactionCounts& masked) {
  if (!writer_ || !status_) return;
  const RedactedFiles::Id file = files_.open_masked(path, masked);
  keep_outcome([&]() -> Result<> {
    for (const std::string_view part : parts) GG_TRY(files_.write(file, part));
    return files_.close(file);
  }());
}

void Recorder::write_packed(RedactedFiles::Id file, std::string_view text) {
  if (status_) keep_outcome(files_.write(file, text));
}

void Recorder::close_packed(RedactedFiles::Id file) {
  if (status_) keep_outcome(files_.close(file));
}

void Recorder::keep_outcome(Result<> outcome) {
  status_ = std::move(outcome);
  if (!status_ && on_write_failure) on_write_failure();
}

Result<> Recorder::write_held_files() {
  for (RedactedFiles::Id file = 0; file < files_.size(); ++file) {
    const Result<RedactionCounts> masked = files_.copy_to(*writer_, files_.path(file), file);
    GG_TRY(masked);
    for (const auto& [kind, count] : *masked)
      manifest_.redactions.push_back({writer_->files().back().path, kind, count});
  }
  for (auto& [name, value] : manifest_.run) value = redactor_.quote(value);
  for (Manifest::Gap& gap : manifest_.gaps) gap.detail = redactor_.quote(gap.detail);
  return {};
}

void Recorder::add_file(const std::string& path, const StoredText& content) {
  write_file(path, {content.text}, content.masked);
  if (content.cut_bytes > 0) add_cut(path, content.cut_bytes);
}

void Recorder::add_list(const std::string& path, const ListFile& list) {
  std::vector<std::string_view> parts{list.items.empty() ? "apiVersion: v1\nitems: []\n" : "apiVersion: v1\nitems:\n"};
  parts.insert(parts.end(), list.items.begin(), list.items.end());
  parts.emplace_back("kind: List\n");
  write_file(path, parts, list.masked);
}

void Recorder::add_object(const kube::Resource& resource, const Value& object, const RedactionCounts& masked) {
  ++totals.objects;
  if (!writer_) return;
  const std::string group = resource.group.empty() ? "core" : resource.group;
  const std::string& name = object_name(object);
  if (resource.namespaced) {
    const std::string path = fmt::format("namespaces/{}/{}/{}.yaml", object_namespace(object), group, resource.plural);
    return open_lists_[path].add(object, masked);
  }
  const std::string path = resource.kind == "Namespace"
                               ? fmt::format("namespaces/{0}/{0}.yaml", name)
                               : fmt::format("cluster-scoped-resources/{}/{}/{}.yaml", group, resource.plural, name);
  write_file(path, {to_yaml(object)}, masked);
}

void Recorder::write_lists(std::string_view path_end) {
  std::erase_if(open_lists_, [&](const auto& open) {
    const bool is_due = open.first.ends_with(path_end);
    if (is_due) add_list(open.first, open.second);
    return is_due;
  });
}

void Recorder::note(const std::string& name, const std::string& value) {
  RedactionCounts ignored;
  if (!value.empty()) manifest_.run.emplace_back(name, redactor_.redact(value, ignored));
}

void Recorder::add_gap(const Manifest::Scope& scope, const kube::Failure& why) {
  if (why.reason == kube::Reason::deadline || why.reason == kube::Reason::interrupted) mark_partial();
  RedactionCounts ignored;
  manifest_.gaps.push_back({scope.what, scope.name_space, scope.node, std::string(kube::reason_name(why.reason)),
                            redactor_.redact(why.detail, ignored)});
}

Result<> Recorder::finish(const std::function<std::vector<ExtraFile>(const std::string&)>& diagnose) {
  write_lists();
  GG_TRY(status_);
  GG_TRY(write_held_files());
  std::ranges::stable_sort(manifest_.gaps, {},
                           [](const Manifest::Gap& gap) { return std::tie(gap.what, gap.name_space, gap.node); });
  std::vector<ExtraFile> reports;
  GG_TRY(writer_->preview("manifest.json", manifest_json(manifest_, writer_->files()),
                          [&](const std::string& location) { reports = diagnose(location); }));
  for (const ExtraFile& report : reports) GG_TRY(writer_->add(report.path, report.content));
  GG_TRY(writer_->add("manifest.json", manifest_json(manifest_, writer_->files())));
  return writer_->finish();
}

}  // namespace gpugather
