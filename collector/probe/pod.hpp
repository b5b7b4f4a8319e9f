#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "collector/probe/run.hpp"

namespace gpugather::probe {

struct PodChoice {
  Image image;
  std::string in_namespace;
  std::string runtime_class;
  Route route = Route::exec;  // or pod_log
};

// What kept a pod from running, and so what could be tried instead.
enum class Obstacle : std::uint8_t { refused, pull, image, runtime, node, silent_kubelet };

struct PodFailure {
  Obstacle obstacle = Obstacle::node;
  kube::Failure failure;
};

// One privileged pod on one node.
class ProbePod : public std::enable_shared_from_this<ProbePod> {
 public:
  using Started = std::function<void(const tl::expected<void, PodFailure>&)>;

  ProbePod(std::shared_ptr<Run> run, const Target& target, PodChoice choice);

  // Calls back once it waits for an exec, or on Route::pod_log once the script has ended.
  void start(Started started);
  // Calls back once its status agrees: `start` may have gone by an event, and the container have ended since.
  void confirm_start(Started started);
  void remove(std::function<void()> done);
  [[nodiscard]] kube::ContainerRef container() const;

 private:
  // The kubelet sends a container's Started event at once, but its status only after the next relist, up to 1 s later.
  enum class StartEvent : std::uint8_t { unheeded, awaited, seen };

  [[nodiscard]] std::string manifest() const;
  void poll();
  void examine(const Value& status);
  void examine_events();
  void give_up(Obstacle obstacle, kube::Failure failure);

  std::shared_ptr<Run> run_;
  const Target* target_;
  PodChoice choice_;
  Temporary object_;
  Started started_;
  kube::Clock::time_point created_;
  kube::Clock::time_point events_read_;
  bool pulling_ = false;
  StartEvent start_event_ = StartEvent::unheeded;
};

}  // namespace gpugather::probe
