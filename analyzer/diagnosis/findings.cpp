#include "analyzer/diagnosis/findings.hpp"

#include <algorithm>

#include "analyzer/diagnosis/node_order.hpp"
#include "analyzer/fix/hardware.hpp"
#include "gpugather/redaction.hpp"
#include "gpugather/text.hpp"

namespace gpugather {
namespace {

constexpr std::size_t max_quotes = 8;
constexpr std::size_t max_quotes_of_first_node = 5;
constexpr std::size_t max_own_quotes = 3;
constexpr std::size_t max_value_bytes = 400;

std::string finding_id(const ClaimGroup& group) {
  const Claim& claim = group.first();
  std::string id = claim.rule->id.text + '/' + std::string(name_of(claim.confidence()));
  if (claim.severity() != claim.rule->severity) id.append("/").append(name_of(claim.severity()));
  for (const std::string& cause : group.caused_by) id.append("/").append(cause);
  return id;
}

Placeholders redacted_values(const Hit& hit, Quoter& quoter) {
  Placeholders values;
  for (const auto& [name, value] : hit.values) {
    if (value.empty()) continue;
    std::string shown = redact_quotation(value);
    for (const Location at : hit.lines) {
      if (std::string there = quoter.masked_part(at, value); there != value) shown = std::move(there);
    }
    values[name] = shown.size() > max_value_bytes ? shown.substr(0, shown.rfind(' ', max_value_bytes)) + "…" : shown;
  }
  return values;
}

// Per node, the strongest hits that differ in what they say.
void add_instances(const Claim& claim, const Placeholders& common, Quoter& quoter, FixRenderer& fixes,
                   Finding& finding) {
  const Hit& strongest = claim.hits.front();
  const std::string node = redact_quotation(claim.node.value_or(""));
  if (!node.empty()) finding.nodes.push_back(node);
  // A weaker sign of the same fault can still name its pod or device.
  Placeholders known = common;
  std::vector<Placeholders> shown(claim.hits.size());
  for (std::size_t index = shown.size(); index-- > 0;) {
    shown[index] = redacted_values(claim.hits[index], quoter);
    for (const auto& [name, value] : shown[index]) known[name] = value;
  }
  known["node"] = node;
  std::set<std::string> details;
  for (auto own = shown.begin(); const Hit& hit : claim.hits) {
    Instance instance{.node = node, .values = std::move(*own++)};
    if (hit.detector != strongest.detector || hit.strength() != strongest.strength()) continue;
    Placeholders values = instance.values;
    values.insert(known.begin(), known.end());
    instance.detail = fill_text(hit.detector->detail.text, values);
    if (hit.earlier_boot)
      instance.detail =
          std::string(trim((hit.history.empty() ? "Before the last reboot." : hit.history) + ' ' + instance.detail));
    if (!details.insert(instance.detail).second) continue;
    const Rule& rule = *claim.rule;
    fixes.add_instance({rule.fix, rule.finders, rule.is_users && is_literal(rule.fix, rule.finders)}, values);
    instance.why = fill_text(claim.rule->why.text, values);
    if (finding.instances.empty()) finding.why = instance.why;
    finding.instances.push_back(std::move(instance));
  }
}

void add_quotes(const Claim& claim, std::size_t limit, Quoter& quoter, std::vector<Quote>& quotes) {
  std::set<std::string> focuses;
  for (const Hit& hit : claim.hits) {
    // The same message from a container's earlier run, or from its twin, adds nothing.
    if (!hit.focus.empty() && !focuses.insert(hit.focus).second) continue;
    for (const Location& at : hit.lines) {
      if (quotes.size() >= limit) return;
      auto quote = quoter.quote(at, &at == hit.lines.data() ? hit.focus : "");
      const auto repeats = [&](const Quote& other) { return other.text == quote->text && other.file == quote->file; };
      if (quote && std::ranges::none_of(quotes, repeats)) quotes.push_back(std::move(*quote));
    }
  }
}

}  // namespace

Finding make_finding(const ClaimGroup& group, const Placeholders& common, Quoter& quoter, FixRenderer& fixes) {
  const Claim& first = group.first();
  const Rule& rule = *first.rule;
  Finding finding{.id = finding_id(group),
                  .rule = rule.id.text,
                  .title = rule.title,
                  .severity = first.severity(),
                  .confidence = first.confidence(),
                  .stage = first.stage(),
                  .caused_by = {group.caused_by.begin(), group.caused_by.end()},
                  .references = rule.references};
  // Named nodes first: the commands shown are those of the first instance.
  std::vector<const Claim*> claims = group.claims;
  std::ranges::stable_sort(claims, {}, [](const Claim* claim) {
    return std::pair(!claim->names_a_node(), node_sort_key(claim->node.value_or("")));
  });
  for (const Claim* claim : claims) {
    const std::size_t first_instance = finding.instances.size();
    add_instances(*claim, common, quoter, fixes, finding);
    if (finding.instances.size() > std::max<std::size_t>(first_instance, claims.size() > 1 ? 0 : 1))
      add_quotes(*claim, finding.caused_by.empty() ? max_own_quotes : 1, quoter,
                 finding.instances[first_instance].evidence);
    const std::size_t limit = finding.evidence.empty() ? max_quotes_of_first_node : finding.evidence.size() + 1;
    add_quotes(*claim, std::min(limit, max_quotes), quoter, finding.evidence);
  }
  fixes.finish(finding);
  if (name_of(finding.stage) == "hardware") finding.hardware = describe_hardware(fixes.install().database(), finding);
  return finding;
}

}  // namespace gpugather
