#include <algorithm>
#include <pugixml.hpp>
#include <unordered_map>

#include "analyzer/parsers/host/formats.hpp"
#include "analyzer/parsers/host/reading.hpp"
#include "analyzer/parsers/host/smi_fields.hpp"
#include "analyzer/parsers/host/smi_output.hpp"

namespace gpugather::host {
namespace {

constexpr std::string_view smi_xml_root = "<nvidia_smi_log>";
constexpr std::string_view smi_xml_end = "</nvidia_smi_log>";

class SmiXmlReader {
 public:
  SmiXmlReader(const Piece& piece, Facts& facts) : piece_(piece), facts_(facts), output_(piece, facts) {}

  void read(std::size_t start, std::size_t end) {
    start_ = start;
    pugi::xml_document document;
    // After an error the document holds what came before it.
    const pugi::xml_parse_result parsed =
        document.load_buffer(piece_.text.data() + start, end - start, pugi::parse_default, pugi::encoding_utf8);
    for (const pugi::xml_node node : document.first_child()) {
      const std::string_view name = node.name();
      if (name == "driver_version" || name == "kmd_version") output_.set_driver_version(at(node), node.child_value());
      if (name == "timestamp") output_.set_time(at(node), node.child_value());
      if (name == "cuda_version") output_.set_cuda_version(at(node), node.child_value());
      if (name == "attached_gpus") output_.set_attached(at(node), node.child_value());
      if (name == "gpu") {
        output_.begin_gpu(at(node), {.address = pci_address(node.attribute("id").value())});
        read_fields(node, "");
      }
    }
    output_.finish(false);
    if (!parsed)
      facts_.add(at(parsed.offset), Damage{std::string("nvidia-smi's XML is cut or broken: ") + parsed.description()});
  }

 private:
  void read_fields(pugi::xml_node parent, const std::string& prefix) {
    // An element that only holds fields has an empty path.
    static const auto paths = [] {
      std::unordered_map<std::string_view, std::string_view> by_xml;
      for (const SmiField& field : smi_fields()) {
        by_xml[field.xml] = field.path;
        for (auto end = field.xml.find('/'); end != std::string_view::npos; end = field.xml.find('/', end + 1)) {
          by_xml.try_emplace(field.xml.substr(0, end));
        }
      }
      return by_xml;
    }();
    std::string name;
    for (const pugi::xml_node node : parent) {
      name = with_event_reasons(std::move(name.assign(prefix).append(node.name())));
      const auto known = paths.find(name);
      if (name == "mig_devices") {
        for (const pugi::xml_node device : node.children("mig_device")) {
          output_.add_field(at(device), std::string("MIG Device/") + device.child_value("index"),
                            device.child("fb_memory_usage").child_value("total"));
        }
      } else if (known != paths.end() && !known->second.empty()) {
        output_.add_field(at(node), std::string(known->second), std::string(trim(node.child_value())));
      } else if (known != paths.end()) {
        read_fields(node, name + "/");
      }
    }
  }

  Location at(pugi::xml_node node) { return at(node.offset_debug()); }

  // Offsets come in rising order, so each byte is counted once.
  Location at(std::ptrdiff_t offset) {
    const std::size_t target = std::clamp(start_ + static_cast<std::size_t>(offset), counted_, piece_.text.size() - 1);
    line_ += count_newlines(piece_.text.substr(counted_, target - counted_));
    counted_ = target;
    return piece_.at(line_);
  }

  const Piece& piece_;
  Facts& facts_;
  SmiOutput output_;
  std::size_t start_ = 0;
  std::size_t counted_ = 0;
  std::size_t line_ = 0;
};

void parse_nvidia_smi_xml(const Piece& piece, Facts& facts) {
  SmiXmlReader reader(piece, facts);
  for (auto start = piece.text.find(smi_xml_root); start != std::string_view::npos;) {
    const auto close = piece.text.find(smi_xml_end, start);
    const auto end = close == std::string_view::npos ? piece.text.size() : close + smi_xml_end.size();
    reader.read(start, end);
    start = piece.text.find(smi_xml_root, end);
  }
}

Recognition recognise_nvidia_smi_xml(const Piece& head) {
  if (!contains(head.text, smi_xml_root)) return Recognition::none;
  const std::size_t end = head.text.find(smi_xml_end);
  const bool has_more = end != std::string_view::npos && !trim(head.text.substr(end + smi_xml_end.size())).empty();
  return head.text.starts_with("<?xml ") && !has_more && trim(head.text).ends_with('>') ? Recognition::sole
                                                                                        : Recognition::part;
}

}  // namespace

Format nvidia_smi_xml() { return {"nvidia-smi-xml", recognise_nvidia_smi_xml, parse_nvidia_smi_xml}; }

}  // namespace gpugather::host
