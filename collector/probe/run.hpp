#pragma once

#include <memory>
#include <string>

#include "collector/probe/script.hpp"
#include "collector/probe/temporary.hpp"

namespace gpugather::probe {

// What the probes of one collection share. It keeps a bounded number of them going, and cleans up after the last.
class Run : public std::enable_shared_from_this<Run> {
 public:
  Run(kube::Client& given_client, Plan given_plan, NodeSink& given_sink);

  void start_more();
  void node_finished(const std::string& node, const kube::Outcome<>& outcome);
  // A finished node's pod is gone, so another may start.
  void place_freed();

  void need_namespace(kube::Done<> done);
  // Gives the name of one that avoids the node's default runtime.
  void need_runtime_class(kube::Done<std::string> done);
  void report_removal(const kube::Outcome<>& outcome);
  [[nodiscard]] std::string next_pod_name();
  // Longer with more pods in flight, so that polling stays at about 50 requests a second.
  [[nodiscard]] std::chrono::milliseconds poll_interval() const;
  // So few that a second request for each poll keeps to that rate.
  [[nodiscard]] bool has_few_targets() const { return plan.targets.size() <= 4; }

  kube::Client& client;
  NodeSink& sink;
  const Plan plan;
  const Script script;
  const std::string id = random_name(8);
  const std::string own_namespace = "gpugather-" + id;
  bool exec_is_forbidden = false;

 private:
  Temporary namespace_;
  Temporary runtime_class_;
  std::size_t started_ = 0;
  std::size_t finished_ = 0;
  std::size_t in_flight_ = 0;
  std::size_t pods_named_ = 0;
};

}  // namespace gpugather::probe
