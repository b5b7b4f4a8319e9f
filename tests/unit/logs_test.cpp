#include <fmt/core.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

#include "analyzer/logs/line_clock.hpp"
#include "analyzer/logs/line_sorter.hpp"
#include "gpugather/time.hpp"

namespace gpugather {
namespace {

RC_GTEST_PROP(LineSorter, IsAStableSortWhateverItsMemory, (std::vector<std::pair<std::int8_t, std::string>> lines)) {
  LineSorter sorter(*rc::gen::inRange<std::size_t>(1, 2000));
  for (const auto& [time, text] : lines) RC_ASSERT(sorter.add(time / 16, text).has_value());
  std::string written;
  const auto write = [&](std::string_view text) -> Result<> {
    written += text;
    return {};
  };
  RC_ASSERT(sorter.write_all(write).has_value());
  std::ranges::stable_sort(lines, {}, [](const auto& line) { return line.first / 16; });
  std::string expected;
  for (const auto& line : lines) expected += line.second;
  RC_ASSERT(written == expected);
}

TEST(LineClock, KeepsAnEpochStampThatAgreesWithAClockInItsMessage) {
  EXPECT_EQ(LineClock(1'772'359'200).read(R"({"ts":1772353023.25,"msg":"at 01:02:03"})").value_or(LineTime{}).time,
            1'772'353'023'250'000);
}

RC_GTEST_PROP(LineClock, ReadsEachLineAsIfItWereTheFirst, ()) {
  constexpr std::int64_t end = 1'772'359'200;
  LineClock clock(end);
  for (const std::int64_t before :
       *rc::gen::container<std::vector<std::int64_t>>(rc::gen::inRange<std::int64_t>(0, 9000))) {
    const std::string utc = format_rfc3339(end - before);
    const std::string line = *rc::gen::element(
        fmt::format("{}.25Z up 01:02:03", utc.substr(0, 19)),
        fmt::format("{}.25+05:30 x", format_rfc3339(end - before + 19800).substr(0, 19)),
        fmt::format("W0301 {}.250000 1 a.go:1] x", utc.substr(11, 8)),
        fmt::format("Mar  1 {}.25 a b: x", utc.substr(11, 8)), fmt::format("2026/03/01 {}.25 x", utc.substr(11, 8)),
        fmt::format(R"({{"ts":{}.25,"msg":"at 01:02:03"}})", end - before));
    RC_ASSERT(clock.read(line).value_or(LineTime{}).time == (end - before) * micros_per_second + 250'000);
  }
}

}  // namespace
}  // namespace gpugather
