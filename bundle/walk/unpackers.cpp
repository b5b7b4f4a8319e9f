#include "bundle/walk/unpackers.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <array>
#include <clocale>

namespace gpugather {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t packed_buffer_bytes = std::size_t{64} << 10;

// ISA-L inflates twice as fast as zlib, which libarchive would use.
class GzipUnpacker final : public Unpacker {
 public:
  explicit GzipUnpacker(ByteSource& packed) : packed_(&packed) {
    isal_inflate_init(&state_);
    state_.crc_flag = ISAL_GZIP;
  }

  std::size_t read(std::span<char> into) override {
    state_.next_out = reinterpret_cast<std::uint8_t*>(into.data());
    state_.avail_out = static_cast<std::uint32_t>(std::min<std::size_t>(into.size(), 1U << 30));
    const std::uint32_t room = state_.avail_out;
    while (state_.avail_out == room && !finished_) inflate_some();
    return room - state_.avail_out;
  }

 private:
  bool refill() {
    if (state_.avail_in == 0) {
      state_.next_in = buffer_.data();
      state_.avail_in =
          static_cast<std::uint32_t>(packed_->read({reinterpret_cast<char*>(buffer_.data()), buffer_.size()}));
    }
    return state_.avail_in != 0;
  }

  void stop(std::string reason) {
    finished_ = true;
    damage = std::move(reason);
  }

  // Tapes and some uploads pad with zeros.
  bool start_next_member() {
    for (; refill(); ++state_.next_in, --state_.avail_in) {
      if (*state_.next_in == 0) continue;
      isal_inflate_reset(&state_);
      state_.crc_flag = ISAL_GZIP;
      return true;
    }
    return false;
  }

  void inflate_some() {
    if (state_.block_state == ISAL_BLOCK_FINISH && !start_next_member()) return stop("");
    const bool has_input = refill();
    const std::uint32_t room = state_.avail_out;
    const int status = isal_inflate(&state_);
    if (status == ISAL_INCORRECT_CHECKSUM) return stop("the gzip data fails its checksum");
    if (status != ISAL_DECOMP_OK) return stop("the gzip data is corrupt; the rest is lost");
    if (!has_input && state_.avail_out == room && state_.block_state != ISAL_BLOCK_FINISH) {
      stop("the gzip data is truncated");
    }
  }

  ByteSource* packed_;
  inflate_state state_{};
  std::array<std::uint8_t, packed_buffer_bytes> buffer_{};
  bool finished_ = false;
};

// libarchive gives names in the thread's locale, and none at all if they do not fit it.
int next_header_in_utf8(archive* reader, archive_entry** entry) {
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  locale_t before = uselocale(utf8);
  const int status = archive_read_next_header(reader, entry);
  // A name that had backslashes is converted only when it is first asked for.
  if (status == ARCHIVE_OK || status == ARCHIVE_WARN) archive_entry_pathname(*entry);
  uselocale(before);
  return status;
}

ArchiveEntry describe_entry(archive_entry* entry) {
  const char* name = archive_entry_pathname(entry);
  ArchiveEntry described{.type = ArchiveEntry::Type::device, .name = name != nullptr ? name : ""};
  if (const char* target = archive_entry_symlink(entry)) described.link_target = target;
  if (archive_entry_filetype(entry) == AE_IFREG) described.type = ArchiveEntry::Type::file;
  if (archive_entry_filetype(entry) == AE_IFDIR) described.type = ArchiveEntry::Type::folder;
  if (archive_entry_filetype(entry) == AE_IFLNK || archive_entry_hardlink(entry) != nullptr) {
    described.type = ArchiveEntry::Type::link;
  }
  return described;
}

class LibarchiveReader final : public ArchiveReader {
 public:
  LibarchiveReader(Packing packing, ByteSource& packed) : packed_(&packed) {
    if (packing == Packing::xz) archive_read_support_filter_xz(reader_.get());
    if (packing == Packing::zstd) archive_read_support_filter_zstd(reader_.get());
    if (packing == Packing::bzip2) archive_read_support_filter_bzip2(reader_.get());
    if (packing == Packing::tar) {
      archive_read_support_format_tar(reader_.get());
    } else if (packing == Packing::zip) {
      archive_read_support_format_zip_streamable(reader_.get());
    } else {
      archive_read_support_format_raw(reader_.get());
      archive_read_support_format_empty(reader_.get());
    }
    const auto supply = [](archive*, void* opaque, const void** bytes) {
      auto& self = *static_cast<LibarchiveReader*>(opaque);
      *bytes = self.buffer_.data();
      return static_cast<la_ssize_t>(self.packed_->read(self.buffer_));
    };
    if (archive_read_open(reader_.get(), this, nullptr, supply, nullptr) != ARCHIVE_OK) note_failure(ARCHIVE_FATAL);
  }

  std::optional<ArchiveEntry> next_entry() override {
    in_entry_ = false;
    block_ = {};
    while (!broken_) {
      archive_entry* entry = nullptr;
      const int status = next_header_in_utf8(reader_.get(), &entry);
      if (status == ARCHIVE_EOF) break;
      in_entry_ = status == ARCHIVE_OK || status == ARCHIVE_WARN;
      if (in_entry_) return describe_entry(entry);
      // A tar file can be read on after a bad header.
      note_failure(status == ARCHIVE_RETRY ? status : ARCHIVE_FATAL);
    }
    return std::nullopt;
  }

  std::size_t read(std::span<char> into) override {
    // archive_read_data would discard, on an error, what the same call had already copied. The holes of a sparse file
    // hold no text, so they are left out.
    while (in_entry_ && block_.empty()) {
      const void* bytes = nullptr;
      std::size_t size = 0;
      la_int64_t offset = 0;
      const int status = archive_read_data_block(reader_.get(), &bytes, &size, &offset);
      in_entry_ = status == ARCHIVE_OK;
      if (in_entry_) block_ = {static_cast<const char*>(bytes), size};
      if (status < ARCHIVE_OK) note_failure(status);
    }
    const std::size_t count = block_.copy(into.data(), into.size());
    block_.remove_prefix(count);
    return count;
  }

  [[nodiscard]] bool is_broken() const override { return broken_; }

 private:
  void note_failure(int status) {
    broken_ = status == ARCHIVE_FATAL;
    const char* reason = archive_error_string(reader_.get());
    damage = std::string(broken_ ? "the archive is truncated or corrupt here" : "part of the archive is unreadable");
    if (reason != nullptr) damage += std::string(" (") + reason + ")";
  }

  ByteSource* packed_;
  std::array<char, packed_buffer_bytes> buffer_{};
  std::unique_ptr<archive, int (*)(archive*)> reader_{archive_read_new(), archive_read_free};
  std::string_view block_;
  bool in_entry_ = false;
  bool broken_ = false;
};

}  // namespace

Packing packing_of(std::string_view head) {
  constexpr std::size_t tar_magic_offset = 257;
  const std::string_view tar_magic = head.substr(std::min(head.size(), tar_magic_offset));
  if (tar_magic.starts_with("ustar\0"sv) || tar_magic.starts_with("ustar  \0"sv)) return Packing::tar;
  if (head.starts_with("\x1f\x8b\x08")) return Packing::gzip;
  if (head.starts_with("\xfd\x37\x7a\x58\x5a\0"sv)) return Packing::xz;
  // pzstd starts with a skippable frame.
  if (head.starts_with("\x28\xb5\x2f\xfd") || head.starts_with("\x50\x2a\x4d\x18")) return Packing::zstd;
  if (head.starts_with("BZh") && head.size() > 4 && head.substr(4).starts_with("1AY&SY")) return Packing::bzip2;
  if (head.starts_with("PK\x03\x04") || head.starts_with("PK\x05\x06")) return Packing::zip;
  return Packing::none;
}

std::unique_ptr<Unpacker> make_decompressor(Packing packing, ByteSource& packed) {
  if (packing == Packing::gzip) return std::make_unique<GzipUnpacker>(packed);
  auto reader = std::make_unique<LibarchiveReader>(packing, packed);
  reader->next_entry();
  return reader;
}

std::unique_ptr<ArchiveReader> make_archive_reader(Packing packing, ByteSource& packed) {
  return std::make_unique<LibarchiveReader>(packing, packed);
}

}  // namespace gpugather
