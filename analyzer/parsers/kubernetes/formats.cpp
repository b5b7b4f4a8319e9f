#include <algorithm>
#include <array>
#include <memory>
#include <mutex>

#include "analyzer/parsers/format.hpp"
#include "analyzer/parsers/kubernetes/blocks.hpp"
#include "analyzer/parsers/kubernetes/helm_command.hpp"
#include "analyzer/parsers/kubernetes/list_cutter.hpp"
#include "analyzer/parsers/kubernetes/listing.hpp"
#include "gpugather/text.hpp"

namespace gpugather {
namespace kubernetes {
namespace {

struct BlockFormat {
  std::string_view kind;
  Extent (*measure)(const Lines& lines, const Request& request);
  void (*read)(const Lines& lines, Listing& listing);
  bool holds_scripts = false;  // and other text that must not be scanned as a log
};

constexpr auto block_formats = std::to_array<BlockFormat>({
    {"kubernetes-table", measure_table, read_table},
    {"kubernetes-json", measure_json, read_json, true},
    {"kubernetes-yaml", measure_yaml, read_yaml, true},
    {"kubernetes-describe", measure_describe, read_describe, true},
    {"node-labels", measure_node_labels, read_node_labels},
    {"kubectl-reply", measure_reply, read_reply},
});

struct Block {
  const BlockFormat* format = nullptr;
  Lines lines;
};

// A piece cut into blocks and the lines between them.
class Outline {
 public:
  explicit Outline(const Piece& piece) : request(request_of(piece.origin.invocation)), text_(split_lines(piece.text)) {
    std::size_t shared = std::string_view::npos;
    for (const std::string_view line : text_) shared = std::min(shared, indent_of(line));
    for (std::string_view& line : text_) line.remove_prefix(std::min(shared, line.size()));
    for (Lines rest{text_, piece.first_line}; rest.size() > 0;) rest = rest.from(take_block(rest));
  }
  Outline(const Outline&) = delete;
  Outline& operator=(const Outline&) = delete;

  [[nodiscard]] Recognition claim() const {
    if (blocks.empty()) return Recognition::none;
    // A few lines of prose around objects are scanned as messages; more may be another format's output.
    constexpr std::size_t max_prose_lines = 8;
    const bool holds_scripts =
        std::ranges::any_of(blocks, [](const Block& block) { return block.format->holds_scripts; });
    const bool is_reply = blocks.back().format->read == read_reply;
    return other_lines.size() <= (holds_scripts ? max_prose_lines : 0) && !is_reply ? Recognition::whole
                                                                                    : Recognition::part;
  }

  [[nodiscard]] bool has_elision() const { return std::ranges::any_of(text_, is_elision); }

  Request request;
  std::vector<Block> blocks;
  std::vector<Lines> other_lines;

 private:
  std::size_t take_block(const Lines& rest) {
    if (is_blank(rest[0]) || rest[0] == "---" || rest[0].starts_with("# ")) return 1;
    std::size_t skipped = 1;
    for (const BlockFormat& format : block_formats) {
      const Extent extent = format.measure(rest, request);
      if (extent.lines > 0 && extent.ours) {
        blocks.push_back({&format, rest.slice(0, extent.lines)});
        return extent.lines;
      }
      skipped = std::max(skipped, extent.lines);
    }
    for (std::size_t index = 0; index < skipped; ++index) {
      if (!is_blank(rest[index])) other_lines.push_back(rest.slice(index, index + 1));
    }
    return skipped;
  }

  std::vector<std::string_view> text_;
};

// A bundle has thousands of these, so they are passed over unread.
bool is_plain_host_text(const Origin& origin) {
  const auto may_print_objects = [](const Call& call) {
    return is_listed("kubectl helm", call.program) || std::ranges::any_of(call.operands, [](const std::string& path) {
             return contains(path, ".y") || contains(path, ".json");
           });
  };
  return origin.on_host && std::ranges::none_of(origin.invocation.calls, may_print_objects);
}

// `is_alone` says that nothing else reads the piece, so that the lines between its blocks are not scanned.
void read_blocks(const Piece& piece, const Outline& outline, bool is_alone, Facts& facts,
                 const Listing::Tally* earlier_parts = nullptr) {
  Listing listing(piece, outline.request, facts);
  if (earlier_parts != nullptr) listing.tally() = *earlier_parts;
  // A long text is a program's, and its dots are inside a script or a description.
  if (earlier_parts == nullptr && piece.text.size() < recognition_bytes && outline.has_elision())
    listing.mark_abridged();
  if (outline.blocks.empty() && !piece.origin.filtered) listing.add_failure(piece.first_line, "no output");
  for (const Block& block : outline.blocks) block.format->read(block.lines, listing);
  listing.finish();
  if (!is_alone) return;
  for (const Lines& line : outline.other_lines) {
    facts.messages.push_back({.at = {piece.source, line.first}, .channel = Channel::log, .text = std::string(line[0])});
  }
}

class LongList final : public LongDocument {
 public:
  LongList(const Piece& start, ListCutter cutter) : request_(request_of(start.origin.invocation)), cutter_(cutter) {}

  [[nodiscard]] std::size_t header_bytes() const override { return cutter_.header_bytes(); }

  std::size_t next_part(std::string_view body) override {
    // A report that quotes one line unpacks and masks its part.
    constexpr std::size_t part_bytes = std::size_t{64} << 10;
    return cutter_.cut(body, part_bytes);
  }

  void parse_part(const Piece& part, Facts& facts) override {
    Listing listing(part, request_, facts);
    if (cutter_.is_json()) {
      read_json_items(part.text, part.first_line, listing);
    } else {
      read_yaml_items({split_lines(part.text), part.first_line}, listing);
    }
    const std::lock_guard lock(mutex_);
    tally_.add(listing.tally());
  }

  void parse_rest(const Piece& rest, Facts& facts) override { read_blocks(rest, Outline(rest), true, facts, &tally_); }

 private:
  Request request_;
  ListCutter cutter_;
  std::mutex mutex_;
  Listing::Tally tally_;
};

std::shared_ptr<LongDocument> open_long_list(const Piece& start) {
  const std::optional<ListCutter> cutter = ListCutter::for_start(start.text);
  return cutter ? std::make_shared<LongList>(start, *cutter) : nullptr;
}

std::optional<Reading> reading_of_blocks(const Piece& head) {
  if (head.origin.is_container_log() || is_plain_host_text(head.origin)) return std::nullopt;
  const auto outline = std::make_shared<const Outline>(head);
  const bool is_silent_reply = is_blank(trim(head.text)) && !outline->request.kinds.empty();
  const Recognition recognition = is_silent_reply ? Recognition::whole : outline->claim();
  if (recognition == Recognition::none) return std::nullopt;
  return Reading{is_silent_reply ? block_formats.back().kind : outline->blocks.front().format->kind, recognition,
                 [outline, recognition, text = head.text](const Piece& piece, Facts& facts) {
                   const bool is_alone = recognition == Recognition::whole;
                   const bool is_outlined = piece.text.data() == text.data() && piece.text.size() == text.size();
                   if (is_outlined) return read_blocks(piece, *outline, is_alone, facts);
                   read_blocks(piece, Outline(piece), is_alone, facts);
                 },
                 open_long_list};
}

}  // namespace
}  // namespace kubernetes

void add_kubernetes_readings(const Piece& head, std::vector<Reading>& readings) {
  if (auto reading = kubernetes::reading_of_blocks(head)) readings.push_back(std::move(*reading));
  static constexpr std::array helm{
      Format{"helm-command", kubernetes::recognise_helm_command, kubernetes::parse_helm_command}};
  add_readings(helm, head, readings);
}

}  // namespace gpugather
