#pragma once

#include <gtest/gtest.h>
#include <mpi.h>

#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <thread>
#include <tuple>
#include <vector>

namespace mpilab::test {

/// Makes GoogleTest speak once for a whole MPI job. Every rank runs every test, and rank 0 prints
/// and writes the XML. The others send it each failure as it happens. A thread on rank 0 receives
/// those, so it can still report when a test never ends; it then ends the job.
/// Needs MPI_THREAD_MULTIPLE.
class MpiListener : public testing::EmptyTestEventListener {
 public:
  explicit MpiListener(std::chrono::duration<double> timeout);

  void OnTestStart(const testing::TestInfo& test) override;
  void OnTestPartResult(const testing::TestPartResult& result) override;
  void OnTestEnd(const testing::TestInfo& test) override;
  void OnEnvironmentsTearDownEnd(const testing::UnitTest& all) override;
  void OnTestProgramEnd(const testing::UnitTest& all) override;

 private:
  using Clock = std::chrono::steady_clock;

  /// A failure, or with no message the end of a test.
  struct Report {
    int rank = 0;
    std::string file;
    int line = 0;
    std::string message;
    static auto fields(auto& self) {
      return std::tie(self.rank, self.file, self.line, self.message);
    }
  };

  void send(const Report& report) const;
  void meet();
  void collect();
  void add_failures();
  [[noreturn]] void give_up();

  Clock::duration timeout_;
  MPI_Comm comm_ = MPI_COMM_NULL;
  int rank_;
  int size_;
  std::optional<testing::ScopedTrace> trace_;

  std::mutex mutex_;
  std::condition_variable all_finished_;
  std::vector<Report> failures_;
  std::set<int> finished_;
  Clock::time_point deadline_;
  bool stopping_ = false;
  std::thread collector_;
};

}  // namespace mpilab::test
