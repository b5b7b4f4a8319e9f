#include <algorithm>
#include <array>
#include <cctype>

#include "gpugather/stack.hpp"
#include "gpugather/text.hpp"

namespace gpugather {
namespace {

bool parts_words(std::string_view text, std::size_t at) {
  return at >= text.size() || std::isalnum(static_cast<unsigned char>(text[at])) == 0;
}

// Where the last occurrence of whole words ends; 0 if there is none.
std::size_t end_of_words(std::string_view text, std::string_view words) {
  if (!contains(text, words)) return 0;  // several times as fast as rfind
  for (std::size_t at = text.rfind(words); at != std::string_view::npos; at = text.rfind(words, at - 1)) {
    if ((at == 0 || parts_words(text, at - 1)) && parts_words(text, at + words.size())) return at + words.size();
    if (at == 0) break;
  }
  return 0;
}

std::string_view repository_of(std::string_view image) {
  image = image.substr(0, image.find('@'));
  const std::size_t last = image.find_last_of(":/");
  return last != std::string_view::npos && image[last] == ':' ? image.substr(0, last) : image;
}

}  // namespace

const Component* Stacks::component(std::string_view name) const {
  const auto found = std::ranges::find_if(components, [&](const Component& one) { return one.name.text == name; });
  return found != components.end() ? &*found : nullptr;
}

// Helm puts a release's name in front, so the name that ends last is the program's own; of two, the longer.
const Component* Stacks::component_named(std::string_view text, NameUse use) const {
  const Component* best = nullptr;
  std::pair<std::size_t, std::size_t> best_match;
  for (const Component& one : components) {
    if (std::ranges::any_of(one.prefixes, [&](const std::string& prefix) { return text.starts_with(prefix); })) {
      return &one;
    }
    for (const auto* names : {&one.names, &one.uncollected_names}) {
      for (const std::string& name : *names) {
        const std::pair match(end_of_words(text, name), name.size());
        if (match.first == 0 || match <= best_match) continue;
        best_match = match;
        best = names == &one.names || use == NameUse::analysis ? &one : nullptr;
      }
    }
  }
  return best;
}

const Component* Stacks::component_of_container(std::string_view container) const {
  const auto found = std::ranges::find_if(
      components, [&](const Component& one) { return std::ranges::count(one.containers, container) != 0; });
  return found != components.end() ? &*found : component_named(container);
}

// Only the end of the repository counts, so that mirrors match.
const Component* Stacks::component_of_image(std::string_view image) const {
  const std::string repository = '/' + std::string(repository_of(image));
  const Component* best = nullptr;
  std::size_t longest = 0;
  for (const Component& one : components) {
    for (const std::string& end : one.images) {
      const bool ends_so = repository.ends_with(end) && repository.size() > end.size() &&
                           repository[repository.size() - end.size() - 1] == '/';
      if (end.size() <= longest || !ends_so) continue;
      longest = end.size();
      best = &one;
    }
  }
  return best;
}

const KindDefinition* Stacks::kind(std::string_view name) const {
  const auto found = std::ranges::find(kinds, name, &KindDefinition::name);
  return found != kinds.end() ? &*found : nullptr;
}

const std::vector<std::string_view>& identifying_labels() {
  static const std::vector<std::string_view> keys{
      "app", "name", "k8s-app", "app.kubernetes.io/name", "app.kubernetes.io/component", "kubevirt.io"};
  return keys;
}

bool is_nvidia_gpu_resource(std::string_view resource) {
  // NVIDIA's network adapters, and the other functions of a passed-through board, share the prefix.
  constexpr auto others =
      std::to_array<std::string_view>({"mlnx", "hostdev", "rdma", "sriov", "roce", "infiniband", "audio", "nvswitch"});
  const std::string name = to_lower(resource);
  return name.starts_with("nvidia.com/") &&
         std::ranges::none_of(others, [&](std::string_view other) { return contains(name, other); });
}

bool may_be_gpu_resource(std::string_view resource) {
  return resource.starts_with("nvidia.com/") || contains(to_lower(resource), "gpu");
}

}  // namespace gpugather
