#include "gpugather/redaction.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

#include "gpugather/text.hpp"

namespace gpugather {
namespace {

// In each, @ stands for a secret.
const std::vector<std::string> secret_passages = {"password=@",
                                                  "login failed, Authorization: Bearer @ rejected",
                                                  R"({"log":"{\"api_key\":\"@\"}"})",
                                                  "env:\n- name: API_TOKEN\n  value: @",
                                                  "env:\n- value: @\n  name: API_TOKEN",
                                                  "---\ndata:\n  anything: @\nkind: Secret\n---",
                                                  "---\nfile: \"- name: API_TOKEN\\n\\\n  \\  value: @\\n\"",
                                                  "args:\n- --password\n- @",
                                                  "userData: |\n  #cloud-config\n  @",
                                                  "-----BEGIN PRIVATE KEY-----\n@\n@\n-----END PRIVATE KEY-----"};
const std::vector<std::string> harmless_passages = {"", "failed to fetch token: timeout", "key: nvidia.com/gpu",
                                                    "---\ndata:\n  config: any\nkind: ConfigMap\n---"};

std::string generated_secret() {
  const auto letter = rc::gen::elementOf(std::string("abcdefghijkLMNOPQRSTUVWXYZ0123456789"));
  return "Zq7" + *rc::gen::container<std::string>(20, letter);
}

std::string generated_text(const std::string& secret) {
  const auto passage = rc::gen::oneOf(rc::gen::elementOf(secret_passages), rc::gen::elementOf(harmless_passages));
  const std::string line_end = *rc::gen::element<std::string>("\n", "\r\n");
  std::string text;
  for (const std::string& one : *rc::gen::container<std::vector<std::string>>(passage)) {
    for (const char letter : one + '\n') {
      text += letter == '@' ? secret : letter == '\n' ? line_end : std::string(1, letter);
    }
  }
  return text;
}

std::string redacted_text(std::string_view text) {
  RedactionCounts counts;
  return Redactor().redact(text, counts);
}

RC_GTEST_PROP(Redaction, RemovesTheSecretKeepsTheLinesAndIsIdempotent, ()) {
  const std::string secret = generated_secret();
  const std::string text = generated_text(secret);
  const std::string redacted = redacted_text(text);
  RC_ASSERT_FALSE(contains(redacted, secret));
  RC_ASSERT_FALSE(contains(Redactor().quote(text), secret));
  RC_ASSERT(std::ranges::count(redacted, '\n') == std::ranges::count(text, '\n'));
  RC_ASSERT(redacted_text(redacted) == redacted);
}

RC_GTEST_PROP(Redaction, DoesNotDependOnWhereChunksEnd, ()) {
  const std::string text = generated_text(generated_secret());
  const Redactor redactor;
  StreamRedactor stream(redactor);
  std::string streamed;
  for (std::size_t at = 0, size = 0; at < text.size(); at += size) {
    size = *rc::gen::inRange<std::size_t>(1, 40);
    stream.feed(std::string_view(text).substr(at, size), streamed);
  }
  stream.finish(streamed);
  RedactionCounts counts;
  RedactionCounts streamed_counts = stream.counts();
  RC_ASSERT(redactor.mask_known(streamed, streamed_counts) == Redactor().redact(text, counts));
  RC_ASSERT(streamed_counts == counts);
}

RC_GTEST_PROP(Redaction, MasksEveryPartOfASecretThatWrappingCuts, ()) {
  const std::string secret =
      *rc::gen::container<std::string>(*rc::gen::inRange<std::size_t>(8, 200), rc::gen::elementOf(std::string("QZ")));
  std::string line = *rc::gen::element<std::string>(
      "the mirror could not be reached through the proxy http://ops:#@proxy.example.com:3128, giving up",
      "the registry did not accept the request, which had password=# and no name",
      "+ subscription-manager register --username ops --password # --force",
      R"(applied {"spec":{"containers":[{"name":"main","env":[{"name":"SITE","value":"#"}]}]}})");
  line.replace(line.find('#'), 1, secret);
  const std::size_t width = *rc::gen::inRange<std::size_t>(40, 140);
  const std::string margin = *rc::gen::element<std::string>("", "> ");
  const std::string line_end = *rc::gen::element<std::string>("\n", "\r\n");
  std::string text;
  for (std::size_t at = 0; at < line.size(); at += width) text.append(margin).append(line, at, width).append(line_end);
  const std::string redacted = redacted_text(text);
  RC_ASSERT(redacted.find_first_of("QZ") == std::string::npos);
  RC_ASSERT(std::ranges::count(redacted, '\n') == std::ranges::count(text, '\n'));
  RC_ASSERT(redacted_text(redacted) == redacted);

  StreamRedactor stream{Redactor()};
  std::string streamed;
  for (const char letter : text) stream.feed({&letter, 1}, streamed);
  stream.finish(streamed);
  RC_ASSERT(streamed == redacted);
}

TEST(Redaction, MasksASecretThatMailPutOnTheNextLine) {
  EXPECT_EQ(redacted_text("> then we ran docker login nvcr.io -u ops -p\n> hunter22 as always\n"),
            "> then we ran docker login nvcr.io -u ops -p\n> [REDACTED:password:1] as always\n");
}

TEST(Redaction, TakesNoLineOfItsOwnForTheRestOfASecret) {
  for (const std::string next : {"Could not resolve it", "nvidia-smi has failed", "MIG_STRATEGY=mixed", "dracut: done",
                                 "/usr/bin/nvidia-smi", "dgx03   Ready", "12:00:01 x7", "$ x7", "--force", "  x7"}) {
    EXPECT_EQ(redacted_text("the registry did not accept the request with password=hunter22\n" + next),
              "the registry did not accept the request with password=[REDACTED:password:1]\n" + next);
  }
  const std::string modules = "sch_fq_codel 20480 2 - Live 0xffffffffc058f000\nmsr 16384 0 - Live 0xffffffffc058a000\n";
  EXPECT_EQ(redacted_text(modules), modules);
}

RC_GTEST_PROP(Redaction, LearningFindsASecretAnywhereInALog, ()) {
  const std::string secret = "hunter" + std::to_string(*rc::gen::inRange(10, 1000));
  const auto filler = rc::gen::container<std::string>(rc::gen::elementOf(std::string("ab \n")));
  std::string marked =
      *rc::gen::element<std::string>("pwd=@", "+ pro attach @", "+ ua attach @", "- name: API_KEY\n  value: @",
                                     "https://ops:@\x40proxy:1", "$ oc login \\\n  -p @");
  marked.replace(marked.find('@'), 1, secret);
  const Redactor redactor;
  redactor.learn(*filler + '\n' + marked + *rc::gen::element<std::string>("", "\n", "\nmore\n"), "a.log");
  RC_ASSERT_FALSE(contains(redactor.quote("refused " + secret), secret));
}

RC_GTEST_PROP(Redaction, AnyTextKeepsItsLines, ()) {
  const std::vector<std::string> pieces = {
      "\n", "\n", "  ",  " ", "- ", "# ", "> ", "+ ", "$ ", "env:",     "args:",   "data:",      "a: ",     "|",   "\"",
      "'",  "\\", "\\n", "{", "}",  "[",  "]",  ",",  "=",  "password", "value: ", "curl -u a:", "hunter2", "----"};
  std::string text;
  for (const std::string& piece : *rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces)))
    text += piece;
  RC_ASSERT(std::ranges::count(redacted_text(text), '\n') == std::ranges::count(text, '\n'));
}

TEST(Redaction, AQuotationGainsNoQuotes) {
  EXPECT_EQ(Redactor().quote("- name: API_TOKEN\n  value: abc\n"), "- name: API_TOKEN\n  value: [REDACTED:token:1]\n");
}

TEST(Redaction, MasksAValueByItsPlace) {
  Value value = parse_yaml(R"(
items:
- {kind: Secret, data: {a: hush0}, stringData: {b: hush1}}
- {kind: ConfigMap, data: {a: info, script: "export NGC_API_KEY=hush2\n"}}
- env: [{name: DB_PASSWORD, value: hush3}, {name: MODE, value: kept}]
  args: [--token, hush4, --v, info, --password=hush5 hush6]
  remoteWrite: [{url: "https://u:hush7@kept", headers: {X-Pin: hush8}}]
  password: 123456
  userData: "#cloud-config\nhush9"
  secretKeyRef: {name: kept, key: kept}
  automountServiceAccountToken: false
)")
                    .documents.at(0);
  RedactionCounts counts;
  Redactor().redact(value, counts);
  EXPECT_EQ(without_mask_numbers(to_json(value)),
            R"({"items":[{"kind":"Secret","data":{"a":"[REDACTED:secret-data]"},)"
            R"("stringData":{"b":"[REDACTED:secret-data]"}},)"
            R"({"kind":"ConfigMap","data":{"a":"info","script":"export NGC_API_KEY=[REDACTED:key]\n"}},)"
            R"({"env":[{"name":"DB_PASSWORD","value":"[REDACTED:password]"},{"name":"MODE","value":"kept"}],)"
            R"("args":["--token","[REDACTED:token]","--v","info","--password=[REDACTED:password]"],)"
            R"("remoteWrite":[{"url":"https://u:[REDACTED:password]@kept","headers":{"X-Pin":"[REDACTED:header]"}}],)"
            R"("password":"[REDACTED:password]","userData":"[REDACTED:cloud-init]",)"
            R"("secretKeyRef":{"name":"kept","key":"kept"},"automountServiceAccountToken":false}]})");
  EXPECT_EQ(counts,
            (RedactionCounts{
                {"cloud-init", 1}, {"header", 1}, {"key", 1}, {"password", 4}, {"secret-data", 2}, {"token", 1}}));
}

}  // namespace
}  // namespace gpugather
