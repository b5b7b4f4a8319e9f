#include "analyzer/intake/pipeline.hpp"

#include <algorithm>

namespace gpugather {
namespace {

// With its NUL, a block fills one of the allocator's sizes.
constexpr std::size_t pipeline_block_bytes = (std::size_t{256} << 10) - 1;
constexpr std::size_t max_queued_bytes = std::size_t{16} << 20;
constexpr std::size_t max_undelivered_files = 512;
constexpr std::size_t parts_per_thread = 4;  // of one file, and not yet delivered
constexpr std::size_t max_offers = 32;

}  // namespace

class Pipeline::JobSource final : public ByteSource {
 public:
  JobSource(Pipeline& pipeline, Job& job, std::stop_token stop)
      : pipeline_(&pipeline), job_(&job), stop_(std::move(stop)) {}

  std::size_t read(std::span<char> into) override {
    if (offset_ == block_.size()) {
      std::unique_lock lock(pipeline_->mutex_);
      pipeline_->has_work_.wait(lock, stop_, [&] { return !job_->blocks.empty() || job_->is_complete; });
      if (job_->blocks.empty()) return 0;
      block_ = std::move(job_->blocks.front());
      job_->blocks.pop_front();
      offset_ = 0;
      pipeline_->queued_bytes_ -= block_.size();
      pipeline_->announce_room();
    }
    const std::size_t count = block_.copy(into.data(), into.size(), offset_);
    offset_ += count;
    return count;
  }

 private:
  Pipeline* pipeline_;
  Job* job_;
  std::stop_token stop_;
  std::string block_;
  std::size_t offset_ = 0;
};

class Pipeline::JobParts final : public PartSink {
 public:
  JobParts(Pipeline& pipeline, Job& file) : pipeline_(&pipeline), file_(&file) {}

  void add(Facts part, std::function<void(Facts& part)> fill) override {
    const auto job = std::make_shared<Job>(std::move(part));
    job->fill = std::move(fill);
    job->file = file_;
    std::unique_lock lock(pipeline_->mutex_);
    help_until_at_most(parts_per_thread * pipeline_->thread_count_, lock);
    auto& queue = pipeline_->undelivered_;
    queue.insert(std::ranges::find_if(queue, [&](const auto& other) { return other.get() == file_; }), job);
    pipeline_->unfilled_parts_.push_back(job);
    ++file_->undelivered_parts;
    pipeline_->has_work_.notify_all();
  }

  void wait() override {
    std::unique_lock lock(pipeline_->mutex_);
    help_until_at_most(0, lock);
  }

  bool has_idle_thread() override {
    const std::lock_guard lock(pipeline_->mutex_);
    return pipeline_->busy_threads_ < pipeline_->thread_count_;
  }

  void offer(std::function<void()> task) override {
    const std::lock_guard lock(pipeline_->mutex_);
    if (pipeline_->offers_.size() == max_offers) pipeline_->offers_.pop_front();
    pipeline_->offers_.push_back(std::move(task));
    pipeline_->has_work_.notify_all();
  }

 private:
  // Earlier files hold these parts up at most until they are read, and other threads are already reading them.
  void help_until_at_most(std::size_t parts, std::unique_lock<std::mutex>& lock) {
    while (file_->undelivered_parts > parts) {
      pipeline_->unfilled_parts_.empty() ? pipeline_->has_work_.wait(lock) : pipeline_->fill_next_part(lock);
    }
  }

  Pipeline* pipeline_;
  Job* file_;
};

Pipeline::Pipeline(unsigned thread_count, Read read, Deliver deliver)
    : read_(std::move(read)), deliver_(std::move(deliver)), thread_count_(thread_count), buffer_(pipeline_block_bytes) {
  while (threads_.size() < thread_count) threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
}

void Pipeline::add_file(Facts facts, ByteSource& content, const std::function<void(std::size_t bytes)>& on_block) {
  const auto job = std::make_shared<Job>(std::move(facts));
  for (bool is_first = true, at_end = false; !at_end; is_first = false) {
    std::size_t size = 0;
    while (size < buffer_.size() && !at_end) {
      const std::size_t count = content.read(std::span(buffer_).subspan(size));
      size += count;
      at_end = count == 0;
    }
    on_block(size);
    std::string block(buffer_.data(), size);
    std::unique_lock lock(mutex_);
    has_room_.wait(lock, [&] {
      return queued_bytes_ < max_queued_bytes && (!is_first || undelivered_.size() < max_undelivered_files);
    });
    if (failure_) job->is_complete = true;
    if (job->is_read || failure_) return has_work_.notify_all();
    if (is_first) {
      unstarted_.push_back(job);
      undelivered_.push_back(job);
    }
    if (size != 0) job->blocks.push_back(std::move(block));
    queued_bytes_ += size;
    job->is_complete = at_end;
    has_work_.notify_all();
  }
}

void Pipeline::add_result(Facts facts) {
  std::unique_lock lock(mutex_);
  has_room_.wait(lock, [&] { return undelivered_.size() < max_undelivered_files; });
  undelivered_.push_back(std::make_shared<Job>(std::move(facts)));
  undelivered_.back()->is_read = true;
  deliver_ready(lock);
}

// A thread that is asked to stop first reads the files that it was given.
void Pipeline::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (
      has_work_.wait(lock, stop, [&] { return !unstarted_.empty() || !unfilled_parts_.empty() || !offers_.empty(); })) {
    if (unstarted_.empty() && unfilled_parts_.empty()) {
      const std::function<void()> task = std::move(offers_.front());
      offers_.pop_front();
      run_unlocked(lock, task);
      continue;
    }
    ++busy_threads_;
    unfilled_parts_.empty() ? read_next_file(lock, stop) : fill_next_part(lock);
    --busy_threads_;
  }
}

void Pipeline::read_next_file(std::unique_lock<std::mutex>& lock, const std::stop_token& stop) {
  const std::shared_ptr<Job> job = std::move(unstarted_.front());
  unstarted_.pop_front();
  JobSource content(*this, *job, stop);
  JobParts parts(*this, *job);
  job->facts.part_sink = &parts;
  run_unlocked(lock, [&] { read_(content, job->facts); });
  job->facts.part_sink = nullptr;
  job->is_read = true;
  for (const std::string& block : job->blocks) queued_bytes_ -= block.size();
  job->blocks.clear();
  announce_room();
  deliver_ready(lock);
}

void Pipeline::fill_next_part(std::unique_lock<std::mutex>& lock) {
  const std::shared_ptr<Job> job = std::move(unfilled_parts_.front());
  unfilled_parts_.pop_front();
  run_unlocked(lock, [&] { job->fill(job->facts); });
  job->is_read = true;
  deliver_ready(lock);
}

void Pipeline::deliver_ready(std::unique_lock<std::mutex>& lock) {
  if (is_delivering_) return;
  is_delivering_ = true;
  while (!undelivered_.empty() && undelivered_.front()->is_read) {
    const std::shared_ptr<Job> job = std::move(undelivered_.front());
    undelivered_.pop_front();
    run_unlocked(lock, [&] { deliver_(std::move(job->facts)); });
    announce_room();
    if (job->file == nullptr) continue;
    --job->file->undelivered_parts;
    has_work_.notify_all();
  }
  is_delivering_ = false;
}

// Not while the readers have many files left: waking the unpacking thread for each costs more than unpacking it.
void Pipeline::announce_room() {
  if (unstarted_.size() <= max_undelivered_files / 4) has_room_.notify_one();
}

void Pipeline::run_unlocked(std::unique_lock<std::mutex>& lock, const std::function<void()>& task) {
  if (failure_) return;
  lock.unlock();
  try {
    task();
    lock.lock();
  } catch (...) {
    lock.lock();
    failure_ = std::current_exception();
  }
}

void Pipeline::finish() {
  {
    // A thread that has no file left may yet be given parts of another's.
    std::unique_lock lock(mutex_);
    has_room_.wait(lock, [&] { return undelivered_.empty() || failure_; });
  }
  threads_.clear();
  if (failure_) std::rethrow_exception(failure_);
}

}  // namespace gpugather
