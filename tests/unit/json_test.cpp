#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "gpugather/time.hpp"
#include "gpugather/value.hpp"

namespace gpugather {
namespace {

Value random_json_value(int depth) {
  const auto text = rc::gen::container<std::string>(rc::gen::inRange<char>(1, 127));
  const int choice = *rc::gen::inRange(0, depth > 0 ? 5 : 3);
  if (choice == 0) return {};
  if (choice == 1) return {.type = Value::Type::number, .text = std::to_string(*rc::gen::arbitrary<std::int64_t>())};
  if (choice == 2) return {.type = Value::Type::string, .text = *text};
  Value collection{.type = choice == 3 ? Value::Type::list : Value::Type::map};
  for (int left = *rc::gen::inRange(0, 4); left > 0; --left) {
    collection.children.push_back(random_json_value(depth - 1));
    if (collection.is_map()) collection.children.back().key = *text;
  }
  return collection;
}

RC_GTEST_PROP(Json, ReadsBackWhatWasWritten, ()) {
  const std::string json = to_json(random_json_value(4));
  const Documents parsed = parse_json(json);
  RC_ASSERT(!parsed.error);
  RC_ASSERT(to_json(parsed.documents.at(0)) == json);
}

RC_GTEST_PROP(Json, ACutDocumentIsAnErrorAndKeepsWhatCameBefore, ()) {
  const std::string start = R"({"kept":1,"rest":)";
  const std::string json = start + to_json(random_json_value(3)) + "}";
  const Documents parsed = parse_json(json.substr(0, *rc::gen::inRange(start.size(), json.size())));
  RC_ASSERT(parsed.error.has_value());
  RC_ASSERT(parsed.documents.at(0)["kept"].text == "1");
}

TEST(Json, GivesLinesAcrossDocuments) {
  const Documents parsed = parse_json("{\n \"a\":\n  [1\n  ,2]\n}\n{\"b\": true}", 10);
  ASSERT_EQ(parsed.documents.size(), 2U);
  const Value& list = parsed.documents[0]["a"];
  EXPECT_EQ(list.line, 11);
  EXPECT_EQ(list.children.at(0).line, 12);
  EXPECT_EQ(list.children.at(1).line, 13);
  EXPECT_EQ(parsed.documents[1]["b"].line, 15);
}

TEST(Json, RefusesDeepNesting) {
  const std::size_t depth = max_document_depth + 1;
  EXPECT_TRUE(parse_json(std::string(depth, '[') + std::string(depth, ']')).error);
}

RC_GTEST_PROP(Time, ReadsBackWhatWasWritten, ()) {
  const auto time = *rc::gen::resize(100, rc::gen::inRange<std::int64_t>(0, 4'000'000'000));
  RC_ASSERT(parse_rfc3339(format_rfc3339(time)).value() == time);
}

TEST(Time, AppliesOffsetsAndRefusesImpossibleDates) {
  EXPECT_EQ(parse_rfc3339("1970-01-02T05:30:00.25+05:30"), 86400);
  EXPECT_EQ(parse_rfc1123("Thu, 01 Jan 1970 16:00:00 -0800"), 86400);
  EXPECT_EQ(parse_rfc3339("1970-01-01 22:30:00,5 -0130"), 86400);
  for (const char* tail : {"", ":0", ":00.", ":00.Z", ":00 Z", ":00Z ", ":00+05", ":00+5:30", ":61"}) {
    EXPECT_FALSE(parse_rfc3339(std::string("2023-02-28T00:00") + tail)) << tail;
  }
  EXPECT_FALSE(parse_rfc3339("2023-02-29T00:00:00Z"));
}

}  // namespace
}  // namespace gpugather
