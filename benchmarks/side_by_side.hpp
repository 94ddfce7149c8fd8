#pragma once

// Times several ways to do the same work, in turns, and reports them.

#include <mpi.h>

#include <algorithm>
#include <cstdio>
#include <functional>
#include <string>
#include <vector>

struct Contender {
  std::string key;
  std::function<void()> work;
  std::vector<double> times;

  [[nodiscard]] double median() {
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
  }
};

/// The contenders are the baseline, ours, and the limit. `prepare` runs before each, untimed.
/// Rank 0 prints one JSON object.
inline void race(const char* lab, long size, std::vector<Contender> contenders,
                 const std::function<void()>& prepare, const std::function<bool()>& is_right) {
  int right = 1;
  const int rounds = size > 3000 ? 5 : 15;
  for (int round = 0; round < rounds; ++round) {
    for (Contender& contender : contenders) {
      prepare();
      MPI_Barrier(MPI_COMM_WORLD);
      const double start = MPI_Wtime();
      contender.work();
      MPI_Barrier(MPI_COMM_WORLD);
      contender.times.push_back(MPI_Wtime() - start);
      if (round == 0 && &contender != &contenders.back() && !is_right()) right = 0;
    }
  }
  MPI_Allreduce(MPI_IN_PLACE, &right, 1, MPI_INT, MPI_LAND, MPI_COMM_WORLD);
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank != 0) return;
  if (right == 0) {
    std::fputs("the result is wrong, so it gets no time\n", stderr);
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
  std::printf(R"({"schema": 1, "lab": "%s", "size": %ld)", lab, size);
  for (Contender& contender : contenders)
    std::printf(R"(, "%s": %.6f)", contender.key.c_str(), contender.median());
  const double ours = contenders[1].median();
  std::printf(R"(, "speedup": %.2f, "share_of_limit": %.2f})"
              "\n",
              contenders[0].median() / ours, contenders[2].median() / ours);
}
