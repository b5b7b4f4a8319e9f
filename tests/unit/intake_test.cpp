#include "analyzer/intake/intake.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <re2/re2.h>

#include <algorithm>

#include "analyzer/scan/literals.hpp"
#include "analyzer/scan/prefilter.hpp"
#include "gpugather/text.hpp"
#include "gpugather/text_reader.hpp"

namespace gpugather {
namespace {

using Strings = std::vector<std::string>;

std::string text_made_of(const Strings& pieces) {
  return join(*rc::gen::container<Strings>(rc::gen::elementOf(pieces)), "");
}

struct Scanned {
  Scanned(const std::string& pattern, std::string log) {
    EXPECT_TRUE(read_inputs({.memory_files = {{"log", std::move(log)}}}, *make_scanner({{pattern}}), evidence));
  }

  Strings matches(const std::string& expression) {
    Strings values;
    for (const auto& row : evidence.database().select("SELECT " + expression + " FROM matches ORDER BY line").rows) {
      values.push_back(as_text(row[0]));
    }
    return values;
  }

  Evidence evidence;
};

TEST(RequiredLiterals, AreTheRarestThatEveryMatchHolds) {
  EXPECT_EQ(required_literals(R"(nvidia-driver \d+ (\w+) gdrdrv)"), Strings{" gdrdrv"});
  EXPECT_EQ(required_literals(R"(^GPU (?P<gpu>\S+) has [Ff]allen off\.)"), Strings{" has fallen off."});
  EXPECT_EQ(required_literals("(?i)Headers? (?:gone|lost)"),
            (Strings{"header gone", "header lost", "headers gone", "headers lost"}));
  EXPECT_EQ(required_literals(R"(no runtime for "x")"), Strings{"no runtime for "});
  EXPECT_EQ(required_literals("ab(?i)*"), Strings{"a"});
  EXPECT_EQ(required_literals(R"(something|\d+)"), Strings{});
}

RC_GTEST_PROP(RequiredLiterals, NeverRuleOutAMatch, ()) {
  const Strings parts{"a",         "b",    "ab",    "B",    "ba",       ".",         "|",           "(a|b)", "(?:ab)",
                      "(?P<n>a|)", "(?i)", "[ab]",  "[Aa]", "[^a]",     "[]a]",      "[[:alpha:]]", "?",     "*",
                      "+",         "+?",   "{0,2}", "{2}",  "{",        "\\b",       "\\w",         "\\x61", "\\141",
                      "\\pL",      "\\.",  "^",     "$",    "\\Qa.\\E", "(a(b|.a)?)"};
  const std::string pattern =
      join(*rc::gen::container<Strings>(*rc::gen::inRange<std::size_t>(1, 6), rc::gen::elementOf(parts)), "");
  const RE2 compiled(pattern, RE2::Quiet);
  RC_PRE(compiled.ok());
  const Strings literals = required_literals(pattern);
  const std::string text = text_made_of({"a", "b", "ab", "B", ".", "{"});
  for (std::size_t start = 0; start < text.size() && !literals.empty(); ++start) {
    std::string matched;
    if (!RE2::PartialMatch(text.substr(start), "(" + pattern + ")", &matched)) continue;
    RC_ASSERT(std::ranges::any_of(literals,
                                  [&](const std::string& literal) { return contains(to_lower(matched), literal); }));
  }
}

RC_GTEST_PROP(Prefilter, FindsWhatAPlainSearchFinds, ()) {
  const Strings literals{"aba", "abba", "babab", "aabbaabbab", "abababababa", "bbbbaaaabbbbaaaab"};
  std::vector<Prefilter::Literal> entries;
  for (const std::string& literal : literals) entries.push_back({literal, static_cast<std::uint32_t>(entries.size())});
  const std::string text = text_made_of({"a", "B", "\n", "abab", "aabb", "bbbbaaaa"});
  std::vector<Prefilter::Hit> expected;
  for (const std::string_view line : split(text, '\n')) {
    const auto end = static_cast<std::size_t>(line.data() - text.data()) + line.size();
    for (const Prefilter::Literal& entry : entries) {
      if (contains(to_lower(line), entry.text)) expected.push_back({end, entry.owner});
    }
  }
  std::vector<Prefilter::Hit> found;
  Prefilter(entries).find(text, found);
  RC_ASSERT(found == expected);
}

RC_GTEST_PROP(CleanText, KeepsLinesAndLeavesNothingToClean, ()) {
  const std::string bytes = text_made_of({"a", "\n", "\r", "\x1b", "[", "]", "0", "m", "\a", "\xc2", "\x85", "\xe2\x80",
                                          "\xa8", "\xff", "\xed\xa0\x80", "é", std::string(1, '\0')});
  const std::string text = clean_text(bytes);
  RC_ASSERT(std::ranges::count(text, '\n') == std::ranges::count(bytes, '\n'));
  RC_ASSERT(RE2::FullMatch(text, R"([\n\x20-\x7e\x{a1}-\x{2027}\x{202a}-\x{d7ff}\x{fffd}]*)"));
  RC_ASSERT(clean_text(text) == text);
}

RC_GTEST_PROP(TextStore, GivesBackWhatWasKept, ()) {
  TextStore store;
  std::vector<std::pair<KeptText, TextStore::Place>> files(4);
  for (auto& [text, place] : files) {
    text = *rc::gen::resize(8, rc::gen::arbitrary<KeptText>());
    text[1].append(*rc::gen::inRange<std::size_t>(0, 150'000), '.');
    place = store.add(text);
  }
  for (const auto& [text, place] : files) RC_ASSERT(store.read(place) == text);
}

TEST(TextReader, JoinsASurrogatePairAcrossItsRuns) {
  constexpr std::size_t units_before = (std::size_t{128} << 10) - 2;
  std::string bytes = "\xff\xfe";
  for (std::size_t unit = 0; unit < units_before; ++unit) bytes += std::string("\n\0", 2);
  bytes += std::string("\x3d\xd8\x00\xde", 4);
  MemorySource source(bytes);
  TextReader reader(source);
  std::string text;
  for (std::string_view run = reader.next(); !run.empty(); run = reader.next()) text += run;
  EXPECT_EQ(text, std::string(units_before, '\n') + "\U0001F600");
}

TEST(Scanner, KeepsCountsAndContextWhereverARunEnds) {
  constexpr int lines_per_run = 2048;
  for (int first = lines_per_run - 12; first <= lines_per_run + 4; first += 4) {
    std::string log;
    for (int line = 1; line <= 3 * lines_per_run; ++line) {
      const bool matches = line == first || line == first + 100 || line == first + lines_per_run;
      std::string text = std::to_string(line) + (matches ? " it broke" : "");
      text.resize(127, '.');
      log += text + '\n';
    }
    Scanned scanned("it broke", log);
    const int last = first + lines_per_run;
    ASSERT_EQ(scanned.matches("first_line || ' ' || line || ' ' || count"),
              Strings{std::to_string(first) + " " + std::to_string(last) + " 3"});
    const FactId source = *parse_integer(scanned.matches("source").front());
    const Evidence::Excerpt excerpt = scanned.evidence.excerpt(scanned.evidence.excerpt_at({source, first}), source);
    std::map<int, int> kept;
    for (const auto& [start, run] : excerpt.kept) {
      for (int number = start; const std::string_view line : split_lines(run))
        kept[number++] = std::stoi(std::string(line));
    }
    for (const int line : {first - 3, first + 3, last - 3, last + 3}) EXPECT_EQ(kept[line], line);
    EXPECT_FALSE(kept.contains(first + 100));
  }
}

TEST(Scanner, AnchorsAfterPrefixesAndStamps) {
  for (const char* line : {"it broke", "[pod/a/b] 2024-05-01T10:00:00.1Z it broke",
                           "2024-05-01T10:00:00Z stderr F it broke", R"({"log":"it broke\n","stream":"stderr"})",
                           "[    1.000000] it broke", "May  1 10:00:00 n1 kubelet[1]: it broke"}) {
    EXPECT_EQ(Scanned("^it broke$", line).matches("matched"), Strings{"it broke"}) << line;
  }
  EXPECT_EQ(Scanned("^it broke", "he said it broke").matches("matched"), Strings{});
}

TEST(Scanner, SeesThroughEscapes) {
  Scanned scanned(R"re(no runtime for "(?P<name>\w+)" <here>)re",
                  R"(err="rpc: \"no runtime for \\\"nvidia\\\" \u003chere\u003e\"")");
  EXPECT_EQ(scanned.matches("captures"), Strings{R"({"name":"nvidia"})"});
}

TEST(Scanner, JoinsTheLinesOfADriverMessage) {
  const std::string log = "[    1.000000] NVRM: the client has 1.2, but\n               NVRM: the module has 3.4\n";
  EXPECT_EQ(Scanned(R"(client has (?P<a>[\d.]+), but the module has (?P<b>[\d.]+))", log).matches("line || captures"),
            Strings{R"(1{"a":"1.2","b":"3.4"})"});
  EXPECT_EQ(Scanned("module has", log).matches("line || ' ' || count"), Strings{"2 1"});
}

TEST(Scanner, CapsRowsButCountsEveryLine) {
  std::string log;
  for (int number = 0; number < 1000; ++number) log += "process " + std::to_string(number) + " died\n";
  Scanned scanned(R"(process (?P<pid>\d+) died)", log);
  EXPECT_EQ(scanned.matches("count(*) || ' ' || sum(count) || ' ' || max(line)"), Strings{"129 1000 1000"});
}

TEST(Scanner, KeepsTheMatchOfAVeryLongLine) {
  const std::string filler = join(Strings(20'000, "é"), " ");
  Scanned scanned("it broke", filler + " it broke " + filler);
  const std::string text = scanned.matches("text").at(0);
  EXPECT_TRUE(text.starts_with("…") && text.ends_with("…") && contains(text, "it broke") && text.size() < 9000);
  EXPECT_EQ(clean_text(text), text);
}

}  // namespace
}  // namespace gpugather
