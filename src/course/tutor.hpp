#pragma once

#include <map>

#include "course/exam.hpp"
#include "course/workspace.hpp"

namespace mpilab {

/// Checks the answers of a workspace, and keeps its progress. No rank starts until one is needed.
class Tutor {
 public:
  Tutor(const Workspace& workspace, LaunchOptions launch, ExamOptions options)
      : workspace_(workspace), launch_(std::move(launch)), options_(std::move(options)) {}

  Verdict check(const Lab& lab, std::optional<int> only_case = std::nullopt);
  Exam& exam_of(const Lab& lab);

 private:
  const Workspace& workspace_;
  LaunchOptions launch_;
  ExamOptions options_;
  std::optional<Hall> hall_;
  std::map<std::string, std::unique_ptr<Exam>> exams_;
};

/// Compiles the student's answer to a program of their own, as plain mpicxx would. Returns the
/// errors.
std::vector<Finding> build_own_program(const Lab& lab, const std::filesystem::path& file,
                                       const std::filesystem::path& program, const Site& site);

}  // namespace mpilab
