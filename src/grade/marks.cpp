#include "grade/marks.hpp"

#include <cmath>

namespace mpilab {

double Grade::score() const {
  double sum = 0;
  for (const Mark& mark : marks) sum += mark.is_graded() ? mark.verdict.score : 0;
  return std::round(sum * 1e6) / 1e6;
}

double Grade::max_score() const {
  double sum = 0;
  for (const Mark& mark : marks) sum += mark.verdict.max_score;
  return std::round(sum * 1e6) / 1e6;
}

Gradebook without_hidden_cases(Gradebook book) {
  for (Grade& grade : book.grades) {
    for (Mark& mark : grade.marks) {
      Trial& trial = mark.verdict.shown;
      if (!trial.is_hidden) continue;
      const Finding finding{.kind = trial.findings.at(0).kind,
                            .message =
                                "The cases that you can see pass, but a hidden one fails. Does "
                                "your answer hold for any size, root, input and number of ranks?"};
      trial = {.findings = {finding}, .is_hidden = true};
    }
  }
  return book;
}

}  // namespace mpilab
