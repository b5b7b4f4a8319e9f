#include "collector/probe/node_probe.hpp"

#include <fmt/core.h>

#include <deque>
#include <utility>

#include "collector/probe/node_logs.hpp"
#include "collector/probe/pod.hpp"
#include "collector/probe/stream.hpp"
#include "gpugather/text.hpp"

namespace gpugather::probe {
namespace {

std::string advice_for(const PodFailure& why) {
  const std::string& detail = why.failure.detail;
  if (why.obstacle == Obstacle::pull || why.obstacle == Obstacle::image) {
    return "; pass --probe-image with an image that the node can pull and that has a shell, such as BusyBox";
  }
  if (why.obstacle != Obstacle::refused) return "";
  if (contains(detail, "PodSecurity")) {
    return "; Pod Security refuses privileged pods there, so pass --probe-namespace with a namespace that allows them";
  }
  if (contains(detail, "security context constraint")) {
    return "; the user needs the privileged SCC: oc adm policy add-scc-to-user privileged USER";
  }
  return "";
}

class NodeProbe : public std::enable_shared_from_this<NodeProbe> {
 public:
  NodeProbe(std::shared_ptr<Run> run, const Target& target)
      : run_(std::move(run)), target_(&target), images_(target.images.begin(), target.images.end()) {}

  void start() {
    if (target_->state == NodeState::silent) {
      return finish(kube::failed(
          kube::Reason::unreachable,
          "the node is NotReady: its kubelet has stopped reporting; run `gpugather collect --local` on it"));
    }
    if (images_.empty()) {
      tell({kube::Reason::not_found,
            "the cluster runs no image of the GPU Operator; pass --probe-image with one that has a shell, such as "
            "BusyBox"});
    }
    try_image();
  }

 private:
  void try_image() {
    if (images_.empty()) return fall_back();
    choice_.image = images_.front();
    images_.pop_front();
    const std::string& home = choice_.image.in_namespace;
    namespaces_ = {run_->own_namespace};
    if (!home.empty()) namespaces_.insert(run_->plan.namespaces_linger ? namespaces_.begin() : namespaces_.end(), home);
    if (!run_->plan.options.in_namespace.empty()) namespaces_ = {run_->plan.options.in_namespace};
    try_namespace();
  }

  void try_namespace() {
    if (namespaces_.empty()) return try_image();
    choice_.in_namespace = namespaces_.front();
    namespaces_.pop_front();
    if (choice_.in_namespace != run_->own_namespace || run_->client.deadline().passed()) return start_pod();
    run_->need_namespace([self = shared_from_this()](const kube::Outcome<>& created) {
      created ? self->start_pod() : self->get_around({Obstacle::refused, created.error()});
    });
  }

  void start_pod() {
    if (const auto over = run_->client.deadline().passed()) return finish(tl::unexpected(*over));
    if (run_->exec_is_forbidden) choice_.route = Route::pod_log;
    pod_ = std::make_shared<ProbePod>(run_, *target_, choice_);
    pod_->start([self = shared_from_this()](const tl::expected<void, PodFailure>& started) {
      if (!started) return self->get_around(started.error());
      self->choice_.route == Route::exec ? self->read_by_exec() : self->read_pod_log();
    });
  }

  void get_around(const PodFailure& why) {
    if (const auto over = run_->client.deadline().passed()) return finish(tl::unexpected(*over));
    // Other images are refused for the same reasons.
    if (told_.emplace(why.obstacle, why.obstacle == Obstacle::refused ? choice_.in_namespace : "").second) {
      tell({why.failure.reason, why.failure.detail + advice_for(why)});
    }
    if (why.obstacle == Obstacle::silent_kubelet) return finish(tl::unexpected(why.failure));
    remove_pod([self = shared_from_this(), obstacle = why.obstacle] { self->try_next(obstacle); });
  }

  void tell(const kube::Failure& failure) {
    story_ = {failure.reason, story_.detail.empty() ? failure.detail : story_.detail + "; then " + failure.detail};
  }

  void try_next(Obstacle obstacle) {
    const bool secrets_may_help = obstacle == Obstacle::pull && !choice_.image.pull_secrets.empty();
    if (obstacle == Obstacle::refused || secrets_may_help) return try_namespace();
    if (obstacle == Obstacle::pull || obstacle == Obstacle::image) return try_image();
    if (obstacle != Obstacle::runtime || !choice_.runtime_class.empty()) return fall_back();
    run_->need_runtime_class([self = shared_from_this()](const kube::Outcome<std::string>& name) {
      if (!name) return self->fall_back();
      self->choice_.runtime_class = *name;
      self->start_pod();
    });
  }

  kube::OnBytes new_parser() {
    parser_.emplace(run_->script.mark, target_->node, run_->sink);
    return [this](std::string_view bytes) { parser_->feed(bytes); };
  }

  void read_by_exec() {
    run_->client.exec(run_->script.exec(Route::exec, pod_->container()), new_parser(),
                      [self = shared_from_this()](const kube::Outcome<kube::ExecResult>& result) {
                        self->parser_->finish();
                        if (self->parser_->began()) return self->conclude(result.map([](const auto&) {}));
                        self->pod_->confirm_start([self, result](const tl::expected<void, PodFailure>& started) {
                          started ? self->exec_failed(result) : self->get_around(started.error());
                        });
                      });
  }

  void exec_failed(const kube::Outcome<kube::ExecResult>& result) {
    if (result && (result->exit_code != 0 || !result->errors.empty())) return script_failed(result->errors);
    switch_to_pod_log(result ? kube::Failure{kube::Reason::cut_short, "no output came"} : result.error());
  }

  // Host files go into a pod's log only once it is known that the log can be read.
  void switch_to_pod_log(const kube::Failure& exec_failure) {
    run_->client.log(
        {.source = pod_->container()}, [](std::string_view) {},
        [self = shared_from_this(), exec_failure](const kube::Outcome<>& readable) {
          if (!readable) {
            const std::string detail = fmt::format("exec failed ({}), and so did the pod's log ({})",
                                                   exec_failure.detail, readable.error().detail);
            return self->get_around({Obstacle::node, {exec_failure.reason, detail}});
          }
          if (exec_failure.reason == kube::Reason::forbidden) self->run_->exec_is_forbidden = true;
          self->choice_.route = Route::pod_log;
          self->remove_pod([self] { self->start_pod(); });
        });
  }

  void read_pod_log() {
    const auto log = std::make_shared<SealedLog>(*run_->script.key, new_parser());
    run_->client.log(
        {.source = pod_->container(), .timestamps = false}, [log](std::string_view bytes) { log->feed(bytes); },
        [self = shared_from_this(), log](const kube::Outcome<>& outcome) {
          if (!log->finish()) {
            return self->get_around(
                {Obstacle::node, {kube::Reason::cut_short, "the pod's encrypted log is not whole"}});
          }
          self->parser_->finish();
          if (self->parser_->began()) return self->conclude(outcome);
          if (!outcome) return self->get_around({Obstacle::node, outcome.error()});
          self->script_failed(self->parser_->preamble().substr(0, self->parser_->preamble().find('\n')));
        });
  }

  void script_failed(const std::string& complaint) {
    const std::string detail =
        fmt::format("the probe does not run in {}: {}", choice_.image.name, kube::one_line(complaint));
    get_around({Obstacle::image, {kube::Reason::unavailable, detail}});
  }

  void conclude(const kube::Outcome<>& outcome) {
    if (parser_->whole()) return finish({});
    finish(outcome ? kube::failed(kube::Reason::cut_short, "the probe's output lacks its end marker") : outcome);
  }

  // No pod of ours can run there.
  void fall_back() {
    if (target_->driver_pod.pod.empty()) return read_node_logs();
    run_->client.exec(run_->script.exec(Route::driver_pod, target_->driver_pod), new_parser(),
                      [self = shared_from_this()](const kube::Outcome<kube::ExecResult>&) {
                        self->parser_->finish();
                        if (self->parser_->began())
                          self->story_.detail += "; the driver pod gave a part of the node's state";
                        self->read_node_logs();
                      });
  }

  void read_node_logs() {
    const std::set<std::string> have = parser_ ? parser_->paths() : std::set<std::string>{};
    fetch_node_logs(run_, target_->node, have, [self = shared_from_this()](bool any) {
      if (any) self->story_.detail += "; the kubelet gave some of the node's logs";
      self->finish(tl::unexpected(self->story_));
    });
  }

  void remove_pod(const std::function<void()>& done) { pod_ ? std::exchange(pod_, {})->remove(done) : done(); }

  void finish(const kube::Outcome<>& outcome) {
    run_->node_finished(target_->node, outcome);
    remove_pod([run = run_] { run->place_freed(); });
  }

  std::shared_ptr<Run> run_;
  const Target* target_;
  std::deque<Image> images_;            // still to try
  std::deque<std::string> namespaces_;  // still to try with this image
  PodChoice choice_;
  std::shared_ptr<ProbePod> pod_;
  std::optional<StreamParser> parser_;
  kube::Failure story_;  // why no pod has run
  std::set<std::pair<Obstacle, std::string>> told_;
};

}  // namespace

void probe_node(std::shared_ptr<Run> run, const Target& target) {
  std::make_shared<NodeProbe>(std::move(run), target)->start();
}

}  // namespace gpugather::probe
