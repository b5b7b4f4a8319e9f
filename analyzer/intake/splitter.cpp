#include "analyzer/intake/splitter.hpp"

#include <algorithm>
#include <utility>

#include "analyzer/intake/own_report.hpp"
#include "analyzer/origin/command_line.hpp"
#include "analyzer/origin/prompts.hpp"
#include "gpugather/text.hpp"

namespace gpugather {
namespace {

constexpr std::string_view bug_report_rule = "____________________________________________";
constexpr std::string_view bug_report_start = "Start of NVIDIA bug report log file";

constexpr std::size_t max_title_bytes = 1024;

std::string_view first_line_of(std::string_view text) { return text.substr(0, text.find('\n')); }

// In a file that is a document or a table of settings from its first line on, `# kubectl apply -f ...` is a comment.
bool starts_as_document(std::string_view head) {
  for (const std::string_view line : split_lines(head)) {
    if (parse_prompt(line) || is_fence(line)) return false;
    if (trim(line).empty() || line.starts_with('#')) continue;
    const std::string_view key = line.substr(0, line.find_first_of(": "));
    const bool is_yaml_key = line.substr(key.size()).starts_with(':') && !key.empty() && key.front() >= 'a';
    return is_yaml_key || line.starts_with("---") || line.substr(key.size()).starts_with(" = ");
  }
  return false;
}

bool continues_command(std::string_view command) { return command.ends_with('\\') || command.ends_with('|'); }

std::string_view host_in_report_header(std::string_view head) {
  constexpr std::string_view label = "\nuname: Linux ";
  const std::size_t at = head.find(label);
  if (at == std::string_view::npos) return {};
  head.remove_prefix(at + label.size());
  return head.substr(0, head.find_first_of(" \n"));
}

}  // namespace

bool starts_bug_report(std::string_view head) {
  return contains(head.substr(0, 2048), bug_report_start) &&
         contains(head.substr(0, recognition_bytes), bug_report_rule);
}

Splitter::Splitter(FileState& file, const PathHints& hints, std::string_view head)
    : file_(&file), file_origin_(hints.origin), shell_{.node = hints.origin.node} {
  head = head.substr(0, recognition_bytes);
  PieceStart start{.origin = file_origin_};
  if (starts_bug_report(head)) {
    mode_ = Mode::bug_report;
    file_origin_ = {.node = file_origin_.node, .on_host = true};
    if (file_origin_.node.empty()) name_host(host_in_report_header(head), file_origin_);
    start = {.origin = file_origin_};
  } else if (is_own_report(head) || head.starts_with("#!/")) {
    mode_ = Mode::single;
  } else if (hints.may_be_paste || parse_prompt(first_line_of(trim(head)))) {
    mode_ = Mode::paste;
    trusts_bare_prompts_ = !starts_as_document(head.substr(0, 4096));
  }
  piece_.emplace(file, std::move(start));
}

void Splitter::feed(std::string_view lines, const std::set<int>& fences) {
  if (mode_ == Mode::single) {
    line_ += static_cast<int>(count_newlines(lines));
    return piece_->feed(lines);
  }
  unfed_ = lines.substr(0, 0);
  while (!lines.empty()) {
    const std::string_view line = first_line_of(lines);
    const std::size_t length = std::min(line.size() + 1, lines.size());
    if (mode_ == Mode::paste && awaited_ == Awaited::content && file_->has_room_for_source()) {
      piece_line_ = line_;
      if (fences.contains(line_)) pass_fence();
      split_before_late_output(line);
      if (unfed_.empty()) unfed_ = lines.substr(0, 0);
    }
    piece_line_ = line_ + 1;
    lines.remove_prefix(length);
    unfed_ = take_line(line) ? lines.substr(0, 0) : std::string_view(unfed_.data(), unfed_.size() + length);
    previous_start_ = line.empty() ? '\n' : line.front();
    ++line_;
  }
  if (piece_) piece_->feed(unfed_);
  unfed_ = {};
}

bool Splitter::take_line(std::string_view line) {
  if (!file_->has_room_for_source() && awaited_ == Awaited::content) return false;
  return mode_ == Mode::paste ? take_paste_line(line) : take_report_line(line);
}

void Splitter::end_piece() {
  if (!piece_) return;
  piece_->feed(std::exchange(unfed_, {}));
  piece_->finish();
  piece_.reset();
}

void Splitter::start_piece(PieceStart start) {
  end_piece();
  start.first_line = piece_line_;
  piece_.emplace(*file_, std::move(start));
  awaited_ = Awaited::content;
}

bool Splitter::take_paste_line(std::string_view line) {
  constexpr std::size_t max_command_bytes = 8192;
  if (awaited_ == Awaited::rest_of_command) {
    if (command_.ends_with('\\')) command_.pop_back();
    command_ = std::string(trim(command_)) + ' ' + quotable_part(trim(line.substr(line.starts_with("> ") ? 2 : 0)));
  } else if (const std::optional<Prompt> prompt = parse_prompt(line)) {
    if (prompt->is_doubtful && !trusts_bare_prompts_) return false;
    end_piece();
    prompt_host_ = prompt->host;
    command_ = prompt->command;
    prompt_line_ = line_;
  } else if (is_fence(line)) {
    pass_fence();
    return true;
  } else if (line.starts_with("==> ") && line.ends_with(" <==")) {
    return take_file_title(line.substr(4, line.size() - std::min<std::size_t>(8, line.size())));
  } else if (line.starts_with("==== START logs for container ") || line.starts_with("==== END logs for container ")) {
    return take_dump_marker(line);
  } else {
    return false;
  }
  file_->facts.keep(line_, quotable_part(line));
  awaited_ = Awaited::rest_of_command;
  if (!continues_command(command_) || command_.size() > max_command_bytes) start_command();
  return true;
}

void Splitter::pass_fence() {
  // A command is often shown above the block with its output, or in a block of its own.
  const bool awaits_output = piece_->is_blank() && trim(unfed_).empty() && !command_.empty();
  if (awaits_output) {
    piece_.reset();
    unfed_ = {};
  } else {
    command_.clear();
  }
  start_command();
}

// `tail` and `head` title each file so, and `minikube logs` each of its sections.
bool Splitter::take_file_title(std::string_view title) {
  if (title.size() > max_title_bytes) return false;
  Origin origin = piece_->origin();
  origin.host_path.clear();
  if (origin.on_host && title.starts_with('/')) origin.host_path = title;
  start_piece({.origin = std::move(origin)});
  return true;
}

// Formats are shown only a piece's start, so output that begins far down gets a piece of its own.
void Splitter::split_before_late_output(std::string_view line) {
  const auto starts = [&](auto... openers) { return (line.starts_with(openers) || ...); };
  if (line.empty() || !contains("NLa=+M0<", line.substr(0, 1))) return;
  const bool is_kubernetes = starts("Name:  ", "NAME  ", "NAMESPACE  ", "LAST SEEN  ", "apiVersion: ");
  if (!is_kubernetes && !starts("==============NVSMI LOG", "+------------------------------------------------------",
                                "Module   ", "00:00.0 ", "0000:00:00.0 ", "<nvidia_smi_log>")) {
    return;
  }
  piece_->feed(std::exchange(unfed_, {}));
  // nvidia-smi's table has such rules all through.
  const bool is_in_table = line.starts_with('+') && (previous_start_ == '|' || previous_start_ == '+');
  if (!is_in_table && piece_->would_pass_over(is_kubernetes)) start_piece({.origin = piece_->origin()});
}

// `kubectl cluster-info dump` writes logs between these, and without an output folder its JSON between those.
bool Splitter::take_dump_marker(std::string_view line) {
  const std::vector<std::string_view> words = split_words(line.substr(0, 1024));
  const std::vector<std::string_view> names = split(words.size() == 10 ? words[8] : "", '/');
  if (names.size() != 2) return false;
  command_.clear();
  start_piece({.origin = words[1] == "START" ? pod_log_origin(names[0], names[1], words[5], false) : Origin{}});
  return true;
}

void Splitter::start_command() {
  if (command_.empty()) return start_piece({.origin = {.node = file_origin_.node, .on_host = file_origin_.on_host}});
  Origin shell = shell_;
  if (!prompt_host_.empty() && file_origin_.node.empty()) {
    Origin named;
    name_host(prompt_host_, named);
    if (prompt_host_ != shell.pod && (!named.node.empty() || !named.pod.empty())) shell = named;
  }
  auto [origin, next_shell] = read_command(command_, shell);
  if (next_shell.node != shell.node || next_shell.pod != shell.pod) shell_ = next_shell;
  if (origin.node.empty() && file_origin_.on_host) origin.node = file_origin_.node;
  start_piece({.origin = std::move(origin), .prompt_line = prompt_line_});
}

bool Splitter::take_report_line(std::string_view line) {
  if (line == bug_report_rule) {
    end_piece();
    awaited_ = Awaited::section_title;
    is_in_kernel_scan_ = false;
    return true;
  }
  if (line.starts_with("End of NVIDIA bug report")) is_report_complete_ = true;
  if (awaited_ == Awaited::section_title) return trim(line).empty() || take_section_title(trim(line));
  if (awaited_ == Awaited::file_listing) {
    awaited_ = Awaited::content;
    if (!line.starts_with("*** ls: ")) return false;
    piece_.reset();
    start_piece({.origin = section_origin_, .keeps_tail = false});
    return true;
  }
  if (!is_in_kernel_scan_ || !line.ends_with(':') || !(line.starts_with("  /") || line.starts_with("  journalctl"))) {
    return false;
  }
  const std::string place(trim(line.substr(0, line.size() - 1)));
  section_origin_ = file_origin_;
  if (place.starts_with('/')) {
    section_origin_.host_path = place;
  } else {
    set_section_command(place);
  }
  section_origin_.filtered = true;
  start_piece({.origin = section_origin_, .keeps_tail = false});
  return true;
}

void Splitter::set_section_command(std::string_view command) {
  Origin typed = read_command(command, {}).origin;
  section_origin_.command = command;
  section_origin_.invocation = std::move(typed.invocation);
  section_origin_.filtered = typed.filtered;
}

bool Splitter::take_section_title(std::string_view title) {
  section_origin_ = file_origin_;
  if (title.size() > max_title_bytes) title = {};
  const bool is_file = title.starts_with("*** /") && !title.ends_with(" does not exist");
  if (title.ends_with(':') && !contains(title, " -d ")) title.remove_suffix(1);
  const std::string_view program = title.substr(0, title.find(' '));
  if (is_file) {
    section_origin_.host_path = title.substr(4);
    const std::size_t dot = section_origin_.host_path.find("/./");
    if (dot != std::string::npos) section_origin_.host_path.erase(dot, 2);
  } else if ((program.starts_with('/') && !contains(title, " not ")) || is_known_program(program)) {
    set_section_command(title);
  }
  is_in_kernel_scan_ = title.starts_with("Scanning kernel log files");
  const std::string_view kind = title.starts_with(bug_report_start) ? "nvidia-bug-report" : "";
  start_piece({.origin = section_origin_, .kind = kind, .keeps_tail = false});
  if (is_file) awaited_ = Awaited::file_listing;
  return true;
}

void Splitter::finish() {
  piece_line_ = line_ + 1;
  if (awaited_ == Awaited::rest_of_command) start_command();
  end_piece();
  Facts& facts = file_->facts;
  if (facts.sources.empty()) return;
  const Location end{facts.sources.back().id, std::max(line_ - 1, 1)};
  if (mode_ == Mode::bug_report && !is_report_complete_)
    facts.add(end, Damage{"the bug report ends before its last line"});
  if (!file_->has_room_for_source()) {
    facts.add(end, Damage{"holds over " + std::to_string(max_sources_per_file) +
                              " commands, sections or containers; the rest is read as one",
                          true});
  }
}

}  // namespace gpugather
