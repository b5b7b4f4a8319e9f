#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "base/yaml_readers.hpp"
#include "gpugather/value.hpp"

namespace gpugather {
namespace {

TEST(Yaml, KeepsLinesAndTypes) {
  const Documents parsed = parse_yaml("a:\n  b: [1, true, '2', 007]\n---\nc: ~\n", 10);
  ASSERT_EQ(parsed.documents.size(), 2U);
  EXPECT_EQ(parsed.documents[0]["a"]["b"].line, 11);
  EXPECT_EQ(to_json(parsed.documents[0]), R"({"a":{"b":[1,true,"2","007"]}})");
  EXPECT_EQ(to_json(parsed.documents[1]), R"({"c":null})");
}

TEST(Yaml, DropsTheBlanksThatAlignAValue) {
  EXPECT_EQ(to_json(parse_yaml("kind:    Pod\nready:   true\n").documents.at(0)), R"({"kind":"Pod","ready":true})");
}

TEST(Yaml, YieldsWhatPrecedesAnError) {
  const Documents parsed = parse_yaml("kind: Pod\nspec:\n  node: a\n  cut: \"unfinished");
  ASSERT_TRUE(parsed.error);
  EXPECT_EQ(parsed.documents.at(0)["spec"]["node"].text, "a");
}

TEST(Yaml, RefusesDeepNesting) {
  const Documents parsed = parse_yaml(std::string(1000, '['));
  ASSERT_TRUE(parsed.error);
  EXPECT_EQ(parsed.error->message, "nested over 200 deep");
}

std::string with_places(const std::vector<Value>& values) {
  std::string text;
  for (const Value& value : values) {
    text += std::to_string(value.line) + ':' + std::to_string(value.column) + ' ' + value.key + '=' + to_json(value) +
            '(' + with_places(value.children) + ')';
  }
  return text;
}

TEST(YamlBlocks, AreWhatKubectlPrints) {
  const std::string text = R"(---
apiVersion: v1
items:
- args:
  - --mode=a:b
  - |
    echo "hi" # there

  kind: Pod
  message: 'a long one: it
    goes on'
  # A comment.
  ready: "True"
  resources: {}
  time: null
---
kind: List
)";
  const Documents parsed = yaml::read_blocks(text, 5).value_or(Documents{});
  EXPECT_EQ(parsed.documents.size(), 2U);
  EXPECT_EQ(with_places(parsed.documents), with_places(yaml::read_any(text, 5).documents));
}

RC_GTEST_PROP(YamlBlocks, AgreeWithLibyaml, ()) {
  using Strings = std::vector<std::string>;
  const Strings starts{"a: ", "a: ", "b:", "b:", "- ", "- c: ", "- c:", "", "True: ", "~: ", "#", "---", "? ", "'k': "};
  const Strings values{"",    "",     "",     "x",   "x",  "1",  "x y",     " x", " 1",       "-x", "x:",  "x:y",
                       "---", "x: y", "x #y", "'x'", "'x", "x'", "\"\\n\"", "|",  ">+",       "[]", "[x,", "&n x",
                       "*n",  "!t",   "-",    "- x", "x ", "\t", "\r",      "é",  "\xc2\x85", "..."};
  // Few long texts are well formed, so every short stretch is tried.
  const auto line = rc::gen::apply(
      [](std::size_t indent, const std::string& start, const std::string& value) {
        return std::string(indent, ' ') + start + value + '\n';
      },
      rc::gen::element<std::size_t>(0U, 0U, 1U, 2U, 2U, 4U), rc::gen::elementOf(starts), rc::gen::elementOf(values));
  const Strings lines = *rc::gen::container<Strings>(400, rc::gen::resize(100, line));
  for (std::size_t first = 0; first < lines.size(); ++first) {
    std::string text;
    for (std::size_t next = first; next < std::min(lines.size(), first + 6); ++next) {
      const std::optional<Documents> blocks = yaml::read_blocks(text += lines[next], 1);
      if (!blocks) continue;
      const Documents any = yaml::read_any(text, 1);
      RC_ASSERT(text + with_places(blocks->documents) == text + (any.error ? "error" : with_places(any.documents)));
    }
  }
}

}  // namespace
}  // namespace gpugather
