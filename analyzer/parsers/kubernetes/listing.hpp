#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "analyzer/parsers/format.hpp"
#include "analyzer/parsers/kubernetes/command.hpp"
#include "gpugather/value.hpp"

namespace gpugather::kubernetes {

enum class Form : std::uint8_t { object, describe, table, fragment };
std::string_view name_of(Form form);

// Stores the objects of one piece, and at the end says what they cover.
class Listing {
 public:
  Listing(const Piece& piece, const Request& request, Facts& facts) : piece_(piece), request_(request), facts_(facts) {}

  [[nodiscard]] const Request& request() const { return request_; }
  [[nodiscard]] bool is_filtered() const { return piece_.origin.filtered || abridged_; }

  // An object in the API's shape; the command supplies a name or namespace that it lacks.
  void add(Value object, Form form);
  // The same, for one that was printed as a member of a list or table.
  void add_listed(Value object, Form form);
  // A list with no members. What is left empty is taken from the command.
  void add_empty_list(int line, std::string_view kind, std::string_view namespace_name);
  void add_failure(int line, std::string_view reason);
  void add_damage(int line, std::string message);
  // A table with a NAMESPACE column is of all namespaces.
  void cover_all_namespaces() { all_namespaces_ = true; }

  // Someone left lines out, so an absence proves nothing.
  void mark_abridged() { abridged_ = true; }

  // What its objects cover.
  struct Tally {
    struct Seen {
      int line = 0;
      bool listed = false;
    };
    std::map<std::pair<std::string, std::string>, Seen> seen;  // by kind and scope
    bool damaged = false;

    // In any order.
    void add(const Tally& other);
  };
  Tally& tally() { return tally_; }

  void finish();

 private:
  using Seen = Tally::Seen;

  void store(Value object, Form form, bool listed);
  [[nodiscard]] bool asked_for(std::string_view kind) const;
  [[nodiscard]] std::string default_namespace() const;
  [[nodiscard]] std::string scope_of(std::string_view kind, const std::string& namespace_name) const;

  const Piece& piece_;
  const Request& request_;
  Facts& facts_;
  Tally tally_;
  std::size_t stored_ = 0;
  bool all_namespaces_ = false;
  bool abridged_ = false;
};

}  // namespace gpugather::kubernetes
