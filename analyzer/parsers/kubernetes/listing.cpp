#include "analyzer/parsers/kubernetes/listing.hpp"

#include <algorithm>
#include <array>

#include "analyzer/parsers/kubernetes/capture.hpp"
#include "analyzer/parsers/kubernetes/fields.hpp"
#include "gpugather/text.hpp"

namespace gpugather::kubernetes {

std::string_view name_of(Form form) {
  return std::array{"object", "describe", "table", "fragment"}.at(static_cast<std::size_t>(form));
}

void Listing::add(Value object, Form form) { store(std::move(object), form, false); }
void Listing::add_listed(Value object, Form form) { store(std::move(object), form, true); }

void Listing::store(Value object, Form form, bool listed) {
  const std::string kind = object["kind"].text;
  const int line = object.line;
  const auto supply = [&](std::string_view path, const std::string& text) {
    if (!text.empty() && field(object, path).text.empty()) put(object, path, text_at(text, line));
  };
  if (kind == request_.only_kind()) supply("metadata.name", request_.only_name());
  if (kind == "Pod" && !listed) supply("metadata.name", piece_.origin.pod);
  if (!is_cluster_wide(kind)) supply("metadata.namespace", default_namespace());

  Seen& seen = tally_.seen.try_emplace({kind, scope_of(kind, field(object, "metadata.namespace").text)}, Seen{line})
                   .first->second;
  seen.listed |= listed;
  store_object(std::move(object), is_filtered() && form != Form::table ? Form::fragment : form, piece_.source, facts_);
  constexpr std::size_t objects_per_part = 1000;
  if (++stored_ % objects_per_part == 0 && facts_.hand_over) facts_.hand_over();
}

void Listing::Tally::add(const Tally& other) {
  damaged = damaged || other.damaged;
  for (const auto& [what, theirs] : other.seen) {
    Seen& own = seen.try_emplace(what, theirs).first->second;
    own = {std::min(own.line, theirs.line), own.listed || theirs.listed};
  }
}

void Listing::add_empty_list(int line, std::string_view kind, std::string_view namespace_name) {
  const std::string scope = namespace_name.empty() ? default_namespace() : std::string(namespace_name);
  for (const std::string& empty_kind : kind.empty() ? request_.kinds : std::vector{std::string(kind)}) {
    tally_.seen.try_emplace({empty_kind, scope_of(empty_kind, scope)}, Seen{.line = line, .listed = true});
  }
}

void Listing::add_failure(int line, std::string_view reason) {
  // A kind that the server lacks is known to have no objects.
  const bool is_not_served = request_.kinds.size() == 1 && contains(reason, "doesn't have a resource type");
  for (const std::string& failed : request_.kinds) {
    facts_.add({piece_.source, line}, Coverage{.what = failed,
                                               .state = is_not_served ? CoverageState::complete : CoverageState::failed,
                                               .namespace_name = scope_of(failed, default_namespace()),
                                               .reason = std::string(is_not_served ? "not served" : reason)});
  }
}

void Listing::add_damage(int line, std::string message) {
  if (is_filtered()) return;  // grep and head cut on purpose
  tally_.damaged = true;
  facts_.add({piece_.source, line}, Damage{.message = std::move(message)});
}

void Listing::finish() {
  const bool narrowed = request_.selected || !request_.names.empty() || !request_.path.empty();
  for (const auto& [what, seen] : tally_.seen) {
    Coverage coverage{.what = what.first, .namespace_name = what.second};
    const bool asked = asked_for(coverage.what);
    if (tally_.damaged || is_filtered() || (asked ? narrowed : !seen.listed)) {
      coverage.state = CoverageState::partial;
    } else if (!asked && coverage.what == "Pod") {
      // People trim lists of pods to the ones they worry about; resolve/ decides from what is in this one.
      coverage.state = CoverageState::partial;
      coverage.reason = "command unknown";
    }
    facts_.add({piece_.source, seen.line}, coverage);
  }
}

bool Listing::asked_for(std::string_view kind) const { return std::ranges::count(request_.kinds, kind) > 0; }

std::string Listing::default_namespace() const {
  return request_.namespace_name.empty() ? piece_.origin.namespace_name : request_.namespace_name;
}

std::string Listing::scope_of(std::string_view kind, const std::string& namespace_name) const {
  return all_namespaces_ || request_.all_namespaces || is_cluster_wide(kind) ? "*" : namespace_name;
}

}  // namespace gpugather::kubernetes
