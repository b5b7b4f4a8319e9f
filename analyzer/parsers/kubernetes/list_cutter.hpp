#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace gpugather::kubernetes {

// Finds, by their indentation, where the items of a list end while the list is still coming.
class ListCutter {
 public:
  // Nothing unless the text starts as a list in YAML or indented JSON whose items name their kind: an item that does
  // not can be neither read nor masked without the list around it.
  static std::optional<ListCutter> for_start(std::string_view text);

  [[nodiscard]] bool is_json() const { return is_json_; }
  // What stands before the first item.
  [[nodiscard]] std::size_t header_bytes() const { return header_bytes_; }
  // How many bytes of whole items, and at least `least`, start `items`; 0 if there are none yet. After 0, the next call
  // is given the same text and more; otherwise what follows those items. At least one item is always left.
  std::size_t cut(std::string_view items, std::size_t least);

 private:
  [[nodiscard]] bool starts_item(std::string_view items, std::size_t at) const;

  bool is_json_ = false;
  std::size_t header_bytes_ = 0;
  std::size_t indent_ = 0;
  std::size_t searched_ = 0;
  bool has_ended_ = false;
};

}  // namespace gpugather::kubernetes
