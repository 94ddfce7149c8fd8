#pragma once

#include "course/exam.hpp"

namespace mpilab {

/// The answer is a whole program, which is launched for each case and judged by what it prints.
class ProgramExam : public Exam {
 public:
  ProgramExam(Hall& hall, const Lab& lab, const ExamOptions& options);

  [[nodiscard]] int case_count() const override { return static_cast<int>(rank_counts_.size()); }

 private:
  Sources begin(const std::filesystem::path& file) override;
  Trial run(int index) override;

  std::vector<int> rank_counts_;
};

}  // namespace mpilab
