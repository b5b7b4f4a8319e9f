#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string_view>
#include <utility>

#include "analyzer/evidence/facts.hpp"

namespace gpugather {

// Work that an idle thread may do ahead of time. It is done once: by that thread, or else by `finish`.
class SideTask {
 public:
  SideTask(PartSink& threads, std::function<void()> work) : state_(std::make_shared<State>()) {
    state_->work = std::move(work);
    threads.offer([state = state_] { state->run(); });
  }

  void finish() { state_->run(); }

 private:
  struct State {
    void run() {
      const std::lock_guard lock(mutex);
      if (work) std::exchange(work, nullptr)();
    }

    std::mutex mutex;
    std::function<void()> work;
  };

  std::shared_ptr<State> state_;
};

// The task needs a copy of the text, and waking a thread takes time too.
inline bool is_worth_a_side_task(std::string_view text, const Facts& facts) {
  constexpr std::size_t least_bytes = std::size_t{128} << 10;
  constexpr std::size_t most_bytes = std::size_t{1} << 20;
  return text.size() >= least_bytes && text.size() <= most_bytes && facts.part_sink != nullptr &&
         facts.part_sink->has_idle_thread();
}

}  // namespace gpugather
