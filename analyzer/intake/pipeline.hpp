#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "analyzer/evidence/facts.hpp"
#include "gpugather/walk.hpp"

namespace gpugather {

// Lets one thread unpack while others read what it has unpacked, with a bounded amount between them. Results are
// delivered one at a time and in the order of the files, whichever thread read them.
class Pipeline {
 public:
  using Read = std::function<void(ByteSource& content, Facts& facts)>;
  using Deliver = std::function<void(Facts facts)>;

  Pipeline(unsigned thread_count, Read read, Deliver deliver);
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;

  // Returns once `content` has been handed over, or is no longer wanted.
  void add_file(Facts facts, ByteSource& content, const std::function<void(std::size_t bytes)>& on_block);
  void add_result(Facts facts);
  // Waits for the last delivery, and throws what a thread has thrown.
  void finish();

 private:
  struct Job {
    explicit Job(Facts start) : facts(std::move(start)) {}

    Facts facts;
    std::deque<std::string> blocks;
    bool is_complete = false;  // no more blocks will come
    bool is_read = false;
    std::size_t undelivered_parts = 0;
    // Of a part.
    std::function<void(Facts& part)> fill;
    Job* file = nullptr;
  };
  class JobSource;
  class JobParts;

  void work(const std::stop_token& stop);
  void read_next_file(std::unique_lock<std::mutex>& lock, const std::stop_token& stop);
  void fill_next_part(std::unique_lock<std::mutex>& lock);
  void deliver_ready(std::unique_lock<std::mutex>& lock);
  void announce_room();
  void run_unlocked(std::unique_lock<std::mutex>& lock, const std::function<void()>& task);

  Read read_;
  Deliver deliver_;
  std::mutex mutex_;
  std::condition_variable_any has_work_;
  std::condition_variable has_room_;
  std::deque<std::shared_ptr<Job>> unstarted_;
  std::deque<std::shared_ptr<Job>> unfilled_parts_;
  std::deque<std::shared_ptr<Job>> undelivered_;
  std::deque<std::function<void()>> offers_;
  std::size_t busy_threads_ = 0;  // with a file or a part
  std::size_t thread_count_;
  std::size_t queued_bytes_ = 0;
  bool is_delivering_ = false;
  std::exception_ptr failure_;
  std::vector<char> buffer_;
  std::vector<std::jthread> threads_;  // last, so that they end before the rest
};

}  // namespace gpugather
