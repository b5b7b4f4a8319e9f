#include "collector/probe/pod.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "collector/kube/json_reply.hpp"
#include "collector/probe/ownership.hpp"
#include "gpugather/text.hpp"

namespace gpugather::probe {
namespace {

using kube::Reason;

constexpr std::chrono::seconds not_ready_patience{10};
constexpr std::chrono::seconds kubelet_patience{20};  // for its first word about the pod
constexpr std::chrono::seconds start_patience{30};
constexpr std::chrono::seconds pull_patience{60};
constexpr std::chrono::seconds between_event_lists{3};

// Kubernetes expands $(NAME) in a command, and makes $ of $$.
std::string literal_argument(const std::string& word) {
  std::string doubled;
  for (const char c : word) doubled.append(c == '$' ? 2 : 1, c);
  return json_string(doubled);
}

std::string state_in_words(const Value& state) {
  return kube::one_line(state["reason"].text + ": " + state["message"].text);
}

// An image without a shell, or a runtime that fails on any image.
Obstacle obstacle_to_start(const Value& state) {
  const std::string& message = state["message"].text;
  const bool no_shell = contains(message, R"("sh")") || contains(message, "`sh`");
  return no_shell || message.empty() ? Obstacle::image : Obstacle::runtime;
}

}  // namespace

ProbePod::ProbePod(std::shared_ptr<Run> run, const Target& target, PodChoice choice)
    : run_(std::move(run)),
      target_(&target),
      choice_(std::move(choice)),
      object_(run_->client, kube::pod_resource, choice_.in_namespace, run_->next_pod_name()) {}

kube::ContainerRef ProbePod::container() const {
  return {choice_.in_namespace, object_.name(), "probe", target_->node};
}

std::string ProbePod::manifest() const {
  const kube::Deadline& deadline = run_->client.deadline();
  // It ends by itself, should we be killed.
  const auto lifetime = std::clamp(std::chrono::ceil<std::chrono::seconds>(deadline.left()), std::chrono::seconds(1),
                                   pull_patience + run_->script.longest_run());
  std::vector<std::string> command{"sh", "-c", fmt::format(R"(PATH="$PATH:/busybox" exec sleep {})", lifetime.count())};
  if (choice_.route == Route::pod_log) command = run_->script.command(Route::pod_log);
  std::ranges::transform(command, command.begin(), literal_argument);
  std::vector<std::string> secrets;
  if (choice_.in_namespace == choice_.image.in_namespace) {
    for (const std::string& name : choice_.image.pull_secrets)
      secrets.push_back(R"({"name":)" + json_string(name) + "}");
  }
  // The host's network needs no working CNI. With "void" the NVIDIA runtime, where it is the default, injects nothing.
  // The driver container's root is mounted after the fact, hence the propagation.
  return fmt::format(
      R"({{"apiVersion":"v1","kind":"Pod","metadata":{metadata},"spec":{{
        "nodeName":{node},"restartPolicy":"Never","activeDeadlineSeconds":{lifetime},"terminationGracePeriodSeconds":0,
        "hostNetwork":true,"hostPID":true,"dnsPolicy":"Default","tolerations":[{{"operator":"Exists"}}],
        "automountServiceAccountToken":false,"enableServiceLinks":false,
        "runtimeClassName":{runtime_class},"imagePullSecrets":[{secrets}],
        "volumes":[{{"name":"host","hostPath":{{"path":"/"}}}}],
        "containers":[{{"name":"probe","image":{image},"imagePullPolicy":"IfNotPresent","command":[{command}],
          "env":[{{"name":"NVIDIA_VISIBLE_DEVICES","value":"void"}}],
          "securityContext":{{"privileged":true,"runAsUser":0,"runAsNonRoot":false}},
          "volumeMounts":[{{"name":"host","mountPath":"{mount}","readOnly":true,"mountPropagation":"HostToContainer"}}]
        }}]}}}})",
      fmt::arg("metadata", owned_metadata(object_.name(), run_->id, deadline, "",
                                          run_->plan.openshift ? R"(,"openshift.io/required-scc":"privileged")" : "")),
      fmt::arg("node", json_string(target_->node)), fmt::arg("lifetime", lifetime.count()),
      fmt::arg("runtime_class", choice_.runtime_class.empty() ? "null" : json_string(choice_.runtime_class)),
      fmt::arg("secrets", join(secrets, ",")), fmt::arg("image", json_string(choice_.image.name)),
      fmt::arg("command", join(command, ",")), fmt::arg("mount", host_mount));
}

void ProbePod::start(Started started) {
  started_ = std::move(started);
  // The API server reads all of a namespace's events to list those of one pod.
  const bool events_are_cheap = choice_.in_namespace == run_->own_namespace && run_->has_few_targets();
  if (choice_.route == Route::exec && events_are_cheap) start_event_ = StartEvent::awaited;
  object_.need(manifest(), [self = shared_from_this()](const kube::Outcome<>& created) {
    if (!created) return self->give_up(Obstacle::refused, created.error());
    self->created_ = self->events_read_ = kube::Clock::now();
    self->poll();
  });
}

void ProbePod::confirm_start(Started started) {
  if (std::exchange(start_event_, StartEvent::unheeded) != StartEvent::seen) return started({});
  started_ = std::move(started);
  poll();
}

void ProbePod::give_up(Obstacle obstacle, kube::Failure failure) {
  std::exchange(started_, {})(tl::unexpected(PodFailure{obstacle, std::move(failure)}));
}

void ProbePod::poll() {
  run_->client.after(run_->poll_interval(), [self = shared_from_this()] {
    self->run_->client.get(self->object_.path(), [self](const kube::Outcome<Value>& pod) {
      pod ? self->examine((*pod)["status"]) : self->give_up(Obstacle::node, pod.error());
    });
  });
}

void ProbePod::examine(const Value& status) {
  static const Value no_state;
  const std::vector<Value>& containers = status["containerStatuses"].children;
  const auto own = std::ranges::find_if(containers, [](const Value& one) { return one["name"].text == "probe"; });
  const Value& state = own == containers.end() ? no_state : (*own)["state"];
  const Value& ended = state["terminated"];
  const std::string& waiting = state["waiting"]["reason"].text;
  const bool logs = choice_.route == Route::pod_log;

  if (!status["reason"].text.empty() && status["phase"].text == "Failed") {
    return give_up(Obstacle::node, {Reason::rejected, "the kubelet refused the pod: " + state_in_words(status)});
  }
  if (logs ? !ended.is_null() && ended["message"].text.empty() : !state["running"].is_null()) {
    return std::exchange(started_, {})({});
  }
  if (contains(waiting, "Image") || waiting == "RegistryUnavailable" || waiting == "SignatureValidationFailed") {
    return give_up(Obstacle::pull, {Reason::unavailable, fmt::format("cannot pull {}: {}", choice_.image.name,
                                                                     state_in_words(state["waiting"]))});
  }
  if (!ended.is_null() || waiting.ends_with("Error")) {
    const Value& fault = ended.is_null() ? state["waiting"] : ended;
    return give_up(
        obstacle_to_start(fault),
        {Reason::unavailable, fmt::format("{} does not run: {}", choice_.image.name, state_in_words(fault))});
  }
  if (!state["running"].is_null()) return poll();

  const bool acknowledged = !status["startTime"].is_null() || !containers.empty();
  std::chrono::seconds patience = !acknowledged ? kubelet_patience : pulling_ ? pull_patience : start_patience;
  if (target_->state != NodeState::ready) patience = not_ready_patience;
  const kube::Clock::time_point now = kube::Clock::now();
  const bool events_are_due = start_event_ == StartEvent::awaited || now - events_read_ > between_event_lists;
  if (now - created_ < patience) return acknowledged && events_are_due ? examine_events() : poll();

  const auto late = [&](Obstacle obstacle, const std::string& what) {
    give_up(obstacle, {Reason::timed_out, fmt::format("{} in {} s", what, patience.count())});
  };
  if (target_->state != NodeState::ready) return late(Obstacle::node, "the node is NotReady, and started no pod");
  if (!acknowledged) return late(Obstacle::silent_kubelet, "the node's kubelet did not take up the pod");
  if (pulling_) return late(Obstacle::node, "the node did not pull " + choice_.image.name);
  late(Obstacle::runtime, "the pod did not start");
}

// A pod's status tells of neither a pull in progress nor a sandbox that cannot be made.
void ProbePod::examine_events() {
  events_read_ = kube::Clock::now();
  const auto sandbox_error = std::make_shared<std::string>();
  run_->client.list(
      {.resource = {"", "v1", "events", "Event"},
       .in_namespace = choice_.in_namespace,
       .field_selector = "involvedObject.name=" + object_.name()},
      [this, sandbox_error](const Value& event) {
        pulling_ = pulling_ || event["reason"].text == "Pulling";
        if (event["reason"].text == "FailedCreatePodSandBox") *sandbox_error = kube::one_line(event["message"].text);
        // A webhook may have added containers.
        const bool is_start =
            event["reason"].text == "Started" && event["involvedObject"]["fieldPath"].text == "spec.containers{probe}";
        if (is_start && start_event_ == StartEvent::awaited) start_event_ = StartEvent::seen;
      },
      [self = shared_from_this(), sandbox_error](const kube::Outcome<>& listed) {
        if (self->start_event_ == StartEvent::seen) return std::exchange(self->started_, {})({});
        if (!listed) self->start_event_ = StartEvent::unheeded;
        sandbox_error->empty() ? self->poll() : self->give_up(Obstacle::runtime, {Reason::unavailable, *sandbox_error});
      });
}

void ProbePod::remove(std::function<void()> done) {
  object_.remove([self = shared_from_this(), done = std::move(done)](const kube::Outcome<>& removed) {
    // In our own namespace it goes with that.
    if (self->choice_.in_namespace != self->run_->own_namespace) self->run_->report_removal(removed);
    done();
  });
}

}  // namespace gpugather::probe
