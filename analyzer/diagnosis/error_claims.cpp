#include "analyzer/diagnosis/error_claims.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace gpugather {
namespace {

bool is_row_of(const Rule& rule, RowKind kind) { return rule.row && rule.row->kind == kind; }

// What one rule makes of a line.
struct LineReading {
  const Rule* rule = nullptr;
  const Hit* hit = nullptr;

  [[nodiscard]] std::size_t end() const { return hit->match_start + hit->focus.size(); }
};

// In a chain the innermost part is the cause. Where two rows share words, the one that reads more knows more.
bool is_nearer_the_cause(const LineReading& one, const LineReading& other) {
  const bool overlap = one.hit->match_start < other.end() && other.hit->match_start < one.end();
  if (!overlap) return one.hit->match_start > other.hit->match_start;
  return std::pair(one.hit->confidence != Confidence::suspect, one.hit->focus.size()) >
         std::pair(other.hit->confidence != Confidence::suspect, other.hit->focus.size());
}

bool takes_line_from_row(const LineReading& rival, const LineReading& row) {
  if (rival.rule == row.rule || rival.rule->is_fallback() || row.rule->lists_as_symptom(rival.rule->id.text))
    return false;
  if (row.rule->is_fallback() || rival.rule->lists_as_symptom(row.rule->id.text)) return true;
  if (rival.rule->row && rival.rule->general != row.rule->general) return row.rule->general;
  if (rival.rule->row) return is_nearer_the_cause(rival, row);
  const bool only_guesses = rival.rule->general || rival.hit->confidence == Confidence::suspect;
  return !only_guesses || !is_row_of(*row.rule, RowKind::one_cause);
}

// A guess from a log's last lines gives way to knowing who printed them, unless it is about an earlier stage.
bool takes_log_from_fallback(const LineReading& row, const Hit& guess, const GpuPaths& paths) {
  return row.hit->lines.front().line == guess.lines.front().line || !paths.leads_to(guess.stage, row.hit->stage);
}

template <typename Predicate>
void drop_hits(std::vector<Claim>& claims, const Predicate& loses) {
  std::vector<std::vector<Hit>> kept(claims.size());
  for (std::size_t index = 0; index < claims.size(); ++index) {
    for (const Hit& hit : claims[index].hits) {
      if (hit.lines.empty() || !loses(LineReading{claims[index].rule, &hit})) kept[index].push_back(hit);
    }
  }
  for (std::size_t index = 0; index < claims.size(); ++index) claims[index].hits = std::move(kept[index]);
  std::erase_if(claims, [](const Claim& claim) { return claim.hits.empty(); });
}

void drop_outread_rows(std::vector<Claim>& claims) {
  std::map<std::pair<FactId, int>, std::vector<LineReading>> by_line;
  for (const Claim& claim : claims) {
    for (const Hit& hit : claim.hits) {
      for (const Location& at : hit.lines) by_line[{at.source, at.line}].push_back({claim.rule, &hit});
    }
  }
  drop_hits(claims, [&](const LineReading& own) {
    const Location& at = own.hit->lines.front();
    return own.rule->row && std::ranges::any_of(by_line.at({at.source, at.line}), [&](const LineReading& rival) {
             return takes_line_from_row(rival, own);
           });
  });
}

void drop_outread_fallbacks(std::vector<Claim>& claims, const GpuPaths& paths) {
  std::map<FactId, std::vector<LineReading>> rows_by_source;
  for (const Claim& claim : claims) {
    if (!claim.rule->row) continue;
    for (const Hit& hit : claim.hits) rows_by_source[hit.lines.front().source].push_back({claim.rule, &hit});
  }
  drop_hits(claims, [&](const LineReading& own) {
    if (!own.rule->is_fallback() || own.hit->confidence != Confidence::suspect) return false;
    return std::ranges::any_of(rows_by_source[own.hit->lines.front().source], [&](const LineReading& row) {
      if (!own.rule->row) return takes_log_from_fallback(row, *own.hit, paths);
      return !row.rule->is_fallback() && row.hit->severity != Severity::info;
    });
  });
}

// Better accounts sort first. Within a log the cause is printed before what follows from it.
auto worth_as_cause(const Claim& claim) {
  const Location at = claim.hits.front().lines.empty() ? Location{} : claim.hits.front().lines.front();
  return std::tuple(claim.rule->is_fallback(), claim.rule->general, claim.confidence() == Confidence::suspect,
                    claim.rule->row.has_value(), -static_cast<int>(claim.severity()), claim.stage().place,
                    -static_cast<int>(claim.confidence()), at.source, at.line);
}

bool share_a_source(const Claim& one, const Claim& other) {
  const FactId source = one.hits.front().lines.front().source;
  return std::ranges::any_of(
      other.hits, [&](const Hit& hit) { return std::ranges::count(hit.lines, source, &Location::source) != 0; });
}

bool accounts_for_row(const Claim& cause, const Claim& row, const GpuPaths& paths) {
  if (cause.rule == row.rule || cause.severity() == Severity::info) return false;
  const bool comes_before = cause.severity() == Severity::critical && paths.leads_to(cause.stage(), row.stage());
  if (cause.rule->is_fallback()) {
    // Behind a stage that is seen to be down, a pod's error with several causes has that one.
    return comes_before && cause.confidence() != Confidence::suspect && row.hits.front().subject != 0 &&
           is_row_of(*row.rule, RowKind::several_causes);
  }
  if (worth_as_cause(row) < worth_as_cause(cause)) return false;
  return comes_before || cause.stage() == row.stage() || share_a_source(row, cause);
}

}  // namespace

void settle_error_lines(std::vector<Claim>& claims, const GpuPaths& paths) {
  if (std::ranges::none_of(claims, [](const Claim& claim) { return claim.rule->row.has_value(); })) return;
  drop_outread_rows(claims);
  drop_outread_fallbacks(claims, paths);
  for (Claim& claim : claims) {
    if (claim.rule->row && claim.stage().cluster_wide) claim.node.reset();
  }
  // Of two fallbacks for a stage the first stays, and the one that rests on the state says more.
  std::ranges::stable_partition(claims,
                                [](const Claim& claim) { return !is_row_of(*claim.rule, RowKind::unexplained); });
}

void fold_error_rows(std::vector<Claim>& claims, const GpuPaths& paths) {
  std::vector<std::size_t> roots(claims.size());
  std::iota(roots.begin(), roots.end(), 0);
  std::erase_if(roots, [&](std::size_t index) { return !claims[index].causes.empty(); });
  std::ranges::stable_sort(roots, {}, [&](std::size_t index) { return worth_as_cause(claims[index]); });
  std::map<std::string, std::vector<std::size_t>> roots_by_node;  // "" has the unnamed and the cluster-wide ones
  for (const std::size_t index : roots) roots_by_node[claims[index].node.value_or("")].push_back(index);
  for (const std::size_t index : roots) {
    Claim& row = claims[index];
    if (!row.rule->row || row.severity() == Severity::info) continue;
    const auto fold_under_one_of = [&](const std::vector<std::size_t>& candidates) {
      const auto cause = std::ranges::find_if(candidates, [&](std::size_t other) {
        return claims[other].causes.empty() && accounts_for_row(claims[other], row, paths);
      });
      if (cause != candidates.end()) row.causes.push_back(*cause);
    };
    fold_under_one_of(row.names_a_node() ? roots_by_node[*row.node] : roots);
    if (row.causes.empty() && row.names_a_node()) fold_under_one_of(roots_by_node[""]);
  }
}

}  // namespace gpugather
