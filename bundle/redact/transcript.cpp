#include "bundle/redact/transcript.hpp"

#include "bundle/redact/commands.hpp"
#include "bundle/redact/letters.hpp"
#include "bundle/redact/scan.hpp"
#include "bundle/redact/vocabulary.hpp"
#include "gpugather/text.hpp"

namespace gpugather::redaction {
namespace {

bool has_any(std::string_view command, std::initializer_list<std::string_view> parts) {
  // A search stops wherever the first character stands, and blanks are many.
  return std::ranges::any_of(
      parts, [&](std::string_view part) { return contains(command, part.substr(1)) && contains(command, part); });
}

// The last word of the first command of a pipeline.
std::string_view last_operand(std::string_view command) {
  command = trim(command.substr(0, command.find_first_of("|;")));
  command = command.substr(command.rfind(' ') + 1);
  const auto is_wrapping = [](char letter) { return is_among(letter, "\"'${}"); };
  command.remove_prefix(skip(command, 0, is_wrapping));
  return command.substr(0, skip_back(command, command.size(), is_wrapping));
}

}  // namespace

std::optional<Place> place_of_output(std::string_view given) {
  if (given.size() > 1000 || has_any(given, {" > ", " >/", "=$("})) return std::nullopt;
  const std::string command = " " + std::string(given) + " ";
  const bool picks_data = has_any(command, {".data", "base64 -", " extract "});
  if ((picks_data && has_any(command, {" secret ", " secrets ", " secret/"}) && !contains(command, "keys")) ||
      has_any(command,
              {" create token ", " token create ", " token generate ", " whoami -t", " --show-token ", " auth token ",
               "print-access-token", "print-identity-token", "get-login-password", " view-secret "})) {
    return contains(command, "--print-join-command") ? std::nullopt : std::optional(Place::inside(Zone::secret_data));
  }
  const std::string_view operand = last_operand(command);
  if ((picks_data && has_any(command, {" cm ", " configmap"})) ||
      has_any(command, {" get values ", ".env}", ".env[", ".annotations}"}) ||
      (contains(command, " set env ") && contains(command, " --list")) || operand == "env" || operand == "printenv" ||
      operand.ends_with("/environ")) {
    return Place::inside(Zone::settings);
  }
  if (!has_any(command, {" cat ", " echo ", " printenv ", " head ", " less "})) return std::nullopt;
  if (contains(command, " echo ") && !contains(command, "$")) return std::nullopt;
  const Place place = place_of_file(operand);
  return place.secret.secrecy >= Secrecy::unless_word || place.zone != Zone::text ? std::optional(place) : std::nullopt;
}

// A script tests that it has a secret before it uses it.
bool ShellTrace::look_ahead(std::string_view test, const LaterLines& later) {
  constexpr int most_lines = 6;
  const std::size_t flag = std::min(test.find(" -n "), test.find(" -z "));
  const std::string tested = flag == npos ? "" : shell_word_at(test, flag + 4).value;
  std::size_t start = 0;
  for (int count = 0; count < most_lines && tested.size() >= 4 && start < later.text.size() + (later.reach_end ? 0 : 1);
       ++count) {
    const std::size_t end = later.text.find('\n', start);
    if (end == npos && !later.reach_end) return false;
    const std::string_view line = between(later.text, start, end);
    if (contains(line, tested)) {
      Masks found;
      LineScan scan{.line = line, .masks = found, .depth = deepest_string};
      scan_line(scan);
      remember(line, found);
    }
    start = end == npos ? later.text.size() : end + 1;
  }
  return true;
}

bool ShellTrace::scan(std::string_view line, std::size_t at, const LaterLines& later, Masks& masks) {
  const bool echoes = has_at(line, at, "echo ") || has_at(line, at, "printf ");
  if (echoes) {
    const std::size_t end = later.text.find('\n');
    if (end == npos && !later.reach_end) return false;
    const std::string_view next = later.text.substr(0, end);
    if (awaits_input_ || (contains(next, "+ ") && reads_secret_from_input(next))) {
      // A message to the user is several words.
      const std::string_view text = line.substr(at);
      if (split_words(text).size() <= 3 || contains(text, "%s")) mask_echoed(line, at, masks);
    }
  }
  awaits_input_ = !echoes && reads_secret_from_input(line);
  const bool tests = is_among(letter_at(line, at), "['") || has_at(line, at, "test ");
  if (tests && !look_ahead(line, later)) return false;
  if (recent_secrets_.empty()) return true;
  const bool only_tests = echoes || tests;
  ShellWords words(line, at);
  while (const std::optional<ShellWord> word = words.next()) {
    const bool is_everywhere = is_favourite_password(word->value) || is_made_of_common_words(word->value);
    if (std::ranges::count(recent_secrets_, word->value) > 0 && (only_tests || !is_everywhere)) {
      masks.push_back({.begin = word->span.begin, .end = word->span.end, .kind = "secret", .secret = word->value});
    }
  }
  return true;
}

void ShellTrace::remember(std::string_view line, const Masks& masks) {
  constexpr std::size_t most_remembered = 8;
  for (const Mask& mask : masks) {
    const std::string_view secret = mask.secret_in(line);
    if (!is_certain(mask.kind) || secret.size() < 4 || secret.size() > 64 ||
        std::ranges::count(recent_secrets_, secret) > 0)
      continue;
    if (recent_secrets_.size() == most_remembered) recent_secrets_.erase(recent_secrets_.begin());
    recent_secrets_.emplace_back(secret);
  }
}

}  // namespace gpugather::redaction
