#include "analyzer/diagnosis/folding.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace gpugather {
namespace {

// Finds the claims that may be about the same node as another, without comparing every pair of a large fleet.
class ClaimsByNode {
 public:
  explicit ClaimsByNode(const std::vector<Claim>& claims) {
    for (const Claim& claim : claims) add(claim);
  }

  void add(const Claim& claim) { indexes_[claim.node.value_or("")].push_back(count_++); }

  [[nodiscard]] std::vector<std::size_t> beside(const Claim& claim) const {
    std::vector<std::size_t> found;
    if (!claim.names_a_node()) {
      found.resize(count_);
      std::iota(found.begin(), found.end(), 0);
      return found;
    }
    for (const std::string& node : {*claim.node, std::string()}) {
      const auto entry = indexes_.find(node);
      if (entry != indexes_.end()) found.insert(found.end(), entry->second.begin(), entry->second.end());
    }
    return found;
  }

 private:
  std::map<std::string, std::vector<std::size_t>> indexes_;  // "" has the unnamed and the cluster-wide ones
  std::size_t count_ = 0;
};

// Only a fault that stops the path accounts for later stages: a hot GPU does not explain a failed build.
bool accounts_for(const Claim& claim, const Stage& stage, const GpuPaths& paths) {
  if (claim.severity() == Severity::info) return false;
  return std::ranges::any_of(claim.breaks(), [&](const Stage& broken) {
    const bool leads_to_it = paths.leads_to(broken, stage);
    return broken == stage ||
           (leads_to_it && (claim.severity() == Severity::critical || paths.is_broken(claim.node, broken)));
  });
}

// The two hit different GPUs, or in one log the supposed symptom was over before its cause began.
bool cannot_cause(const Hit& cause, const Hit& symptom) {
  if (!cause.confined_to.empty() && !symptom.confined_to.empty() && cause.confined_to != symptom.confined_to)
    return true;
  const bool share_a_log =
      !cause.lines.empty() && !symptom.lines.empty() && cause.lines[0].source == symptom.lines[0].source;
  // One fault logs several codes within a minute, in any order.
  constexpr std::int64_t same_event_seconds = 60;
  return share_a_log && symptom.ended != 0 && symptom.ended + same_event_seconds < cause.began;
}

bool names_as_symptom(const Claim& cause, const Claim& symptom) {
  const bool is_strong_enough = cause.severity() != Severity::info || symptom.severity() == Severity::info;
  if (!is_strong_enough || !cause.rule->lists_as_symptom(symptom.rule->id.text)) return false;
  // Its weaker hits only repeat the strongest, without their details.
  return std::ranges::none_of(symptom.hits, [&](const Hit& hit) {
    return hit.strength() == symptom.hits.front().strength() && std::ranges::all_of(cause.hits, [&](const Hit& own) {
             return own.strength() < cause.hits.front().strength() || cannot_cause(own, hit);
           });
  });
}

bool is_about(const Claim& claim, const Hit& hit) {
  const auto pod = hit.values.find("pod");
  return std::ranges::any_of(claim.hits, [&](const Hit& own) {
    const auto quotes_its_line = [&](const Location& at) {
      return !hit.lines.empty() && at.source == hit.lines.front().source && at.line == hit.lines.front().line;
    };
    const auto own_pod = own.values.find("pod");
    const bool same_pod = own.subject != 0 && hit.subject != 0
                              ? own.subject == hit.subject
                              : pod != hit.values.end() && own_pod != own.values.end() && !pod->second.empty() &&
                                    pod->second == own_pod->second;
    return same_pod || std::ranges::any_of(own.lines, quotes_its_line);
  });
}

bool share_an_object(const Claim& claim, const Claim& other) {
  return std::ranges::any_of(other.hits, [&](const Hit& hit) { return is_about(claim, hit); });
}

// A general claim says what Kubernetes saw of a pod or a node. Another says why, if it is about the same pod, or about
// the same stage and none.
bool says_more(const Claim& cause, const Claim& general) {
  if (!general.rule->general || cause.rule == general.rule || cause.rule->is_fallback()) return false;
  if (cause.severity() == Severity::info && general.severity() != Severity::info) return false;
  if (cause.rule->general)
    return cause.hits.front().strength() > general.hits.front().strength() && share_an_object(cause, general);
  const std::string fallback = "undiagnosed." + general.stage().name;
  if (general.hits.front().subject == 0 && cause.rule->lists_as_symptom(fallback)) return true;
  if (cause.confidence() == Confidence::suspect && general.confidence() == Confidence::confirmed) return false;
  const auto names_a_pod = [](const Claim& claim) {
    const auto pod = claim.hits.front().values.find("pod");
    return pod != claim.hits.front().values.end() && !pod->second.empty();
  };
  const bool same_stage =
      std::ranges::count(cause.breaks(), general.stage()) != 0 && cause.severity() >= general.severity();
  return share_an_object(cause, general) ||
         (same_stage && cause.severity() != Severity::info && !(names_a_pod(cause) && names_a_pod(general)));
}

bool follows_stage(const Claim& claim, const Stage& stage) {
  return std::ranges::count(claim.rule->follows, stage) != 0;
}

bool follows_from(const Claim& symptom, const Claim& cause, const GpuPaths& paths) {
  return std::ranges::any_of(symptom.rule->follows, [&](const Stage& stage) {
    // What it follows cannot be itself or come after it.
    if (symptom.stage() < stage && symptom.rule->general && !symptom.stage().cluster_wide) return false;
    // A fault at an earlier stage counts only if the followed stage is seen to be down.
    const bool breaks_it = std::ranges::count(cause.breaks(), stage) != 0;
    return accounts_for(cause, stage, paths) && (breaks_it || paths.is_broken(symptom.node, stage));
  });
}

void name_unnamed_claims(std::vector<Claim>& claims, const GpuPaths& paths) {
  for (Claim& claim : claims) {
    if (claim.node != "") continue;
    std::vector<Claim*> named;
    for (Claim& other : claims) {
      if (other.rule == claim.rule && other.names_a_node()) named.push_back(&other);
    }
    if (named.size() == 1) {
      auto& hits = named.front()->hits;
      std::ranges::move(std::exchange(claim.hits, {}), std::back_inserter(hits));
      std::ranges::stable_sort(hits, std::greater(), &Hit::strength);
    } else if (named.empty() && claim.severity() != Severity::info) {
      const auto candidates = paths.first_broken_at(claim.breaks());
      if (candidates.size() == 1) claim.node = candidates.front();
    }
  }
  std::erase_if(claims, [](const Claim& claim) { return claim.hits.empty(); });
}

bool makes_fallback_needless(const Claim& claim, const Claim& fallback, const GpuPaths& paths) {
  const Stage& stage = fallback.rule->stage;
  // A fault of the cluster leaves a node waiting, but does not make its pods crash.
  const bool is_separate = !claim.node && !claim.rule->is_fallback() && claim.stage().cluster_wide &&
                           !stage.cluster_wide && fallback.names_a_node() && !fallback.hits.front().vague &&
                           !share_an_object(claim, fallback);
  if (names_as_symptom(claim, fallback) || (accounts_for(claim, stage, paths) && !is_separate)) return true;
  const auto is_accounted_for = [&](const Hit& hit) { return is_about(claim, hit); };
  if (claim.severity() != Severity::info && std::ranges::all_of(fallback.hits, is_accounted_for)) return true;
  return fallback.hits.front().vague && claim.severity() != Severity::info && !follows_stage(claim, stage) &&
         (claim.stage().name != "metrics" || !fallback.node);
}

std::vector<Claim> without_needless_fallbacks(std::vector<Claim> claims, const GpuPaths& paths) {
  std::vector<Claim> kept;
  std::vector<Claim> fallbacks;
  for (Claim& claim : claims) (claim.rule->is_fallback() ? fallbacks : kept).push_back(std::move(claim));
  // Failures before mere waiting, and a node's own before the cluster's, so that the most telling one stays.
  std::ranges::stable_sort(fallbacks, {}, [](const Claim& claim) {
    const bool vague = claim.hits.front().vague;
    return std::tuple(vague, vague && !claim.node, claim.stage().place, !claim.names_a_node());
  });
  ClaimsByNode by_node(kept);
  for (Claim& fallback : fallbacks) {
    const auto covers_it = [&](std::size_t other) { return makes_fallback_needless(kept[other], fallback, paths); };
    if (std::ranges::any_of(by_node.beside(fallback), covers_it)) continue;
    by_node.add(kept.emplace_back(std::move(fallback)));
  }
  return kept;
}

// A general claim that quotes only what a better one quotes would say the same thing twice.
std::vector<Claim> without_repeats(std::vector<Claim> claims) {
  std::map<std::pair<FactId, int>, std::pair<Severity, Confidence>> best_by_line;
  for (const Claim& claim : claims) {
    if (claim.rule->general || claim.rule->is_fallback()) continue;
    for (const Hit& hit : claim.hits) {
      for (const Location& at : hit.lines) {
        auto& best = best_by_line[{at.source, at.line}];
        best = std::max(best, hit.strength());
      }
    }
  }
  const auto is_repeat = [&](const Hit& hit) {
    const auto best =
        hit.lines.empty() ? best_by_line.end() : best_by_line.find({hit.lines[0].source, hit.lines[0].line});
    return best != best_by_line.end() && best->second >= hit.strength();
  };
  std::erase_if(claims,
                [&](const Claim& claim) { return claim.rule->general && std::ranges::all_of(claim.hits, is_repeat); });
  return claims;
}

// By rule and not by claim, so that the findings made of the claims form no cycle either.
class CauseGraph {
 public:
  bool try_link(const Rule* symptom, const Rule* cause) {
    std::set<const Rule*> visited;
    if (descends_from(cause, symptom, visited)) return false;
    causes_[symptom].insert(cause);
    return true;
  }

 private:
  bool descends_from(const Rule* rule, const Rule* ancestor, std::set<const Rule*>& visited) {
    if (rule == ancestor) return true;
    if (!visited.insert(rule).second) return false;
    return std::ranges::any_of(causes_[rule],
                               [&](const Rule* cause) { return descends_from(cause, ancestor, visited); });
  }

  std::map<const Rule*, std::set<const Rule*>> causes_;
};

}  // namespace

std::vector<Claim> fold_symptoms(std::vector<Claim> claims, const GpuPaths& paths) {
  name_unnamed_claims(claims, paths);
  claims = without_repeats(without_needless_fallbacks(std::move(claims), paths));
  const ClaimsByNode by_node(claims);
  CauseGraph graph;
  const auto link_where = [&](const auto& is_cause) {
    for (Claim& symptom : claims) {
      if (!symptom.causes.empty()) continue;
      for (const std::size_t index : by_node.beside(symptom)) {
        const Claim& cause = claims[index];
        if (is_cause(cause, symptom) && graph.try_link(symptom.rule, cause.rule)) symptom.causes.push_back(index);
      }
    }
  };
  link_where(names_as_symptom);
  link_where(says_more);
  link_where([&](const Claim& cause, const Claim& symptom) { return follows_from(symptom, cause, paths); });
  return claims;
}

}  // namespace gpugather
