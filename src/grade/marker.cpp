#include "grade/marker.hpp"

#include "base/text.hpp"
#include "course/files.hpp"
#include "course/program_exam.hpp"

namespace mpilab {

namespace fs = std::filesystem;

void Marker::start_afresh() {
  exams_.clear();
  hall_.reset();
  // Whoever starts a class run means it to run here, also in a shard of a batch job.
  const LaunchOptions here{.local = true};
  hall_.emplace(here, choose_hosts(here));
  if (policy_) hall_->pad.site.confine(*policy_);
}

Exam& Marker::exam_of(const Lab& lab) {
  if (!hall_) start_afresh();
  std::unique_ptr<Exam>& exam = exams_[lab.name];
  if (exam) return *exam;
  exam = Exam::of(*hall_, lab, options_);
  for (const Language language : {Language::cpp, Language::c}) {
    if (!expects_many_ || lab.kind != Lab::Kind::function) break;
    const fs::path starter = lab.source("starter", language);
    hall_->headers.prepare(read_file(starter), is_c_source(starter));
    if (const auto solution = lab.find_source("solution", language))
      hall_->headers.prepare(read_file(*solution), is_c_source(*solution));
  }
  return *exam;
}

std::string Marker::prepare(const std::vector<Lab>& labs) {
  start_afresh();
  for (const Lab& lab : labs) {
    Exam& exam = exam_of(lab);
    if (auto* program = dynamic_cast<ProgramExam*>(&exam)) program->expected();
  }
  const std::optional<Sandbox>& sandbox = hall_->pad.site.sandbox();
  return sandbox ? sandbox->description() : "none";
}

Verdict Marker::attempt(const Lab& lab, const Choice& choice) {
  Exam& exam = exam_of(lab);
  hall_->pool.stop();
  if (auto* program = dynamic_cast<ProgramExam*>(&exam)) program->expected();
  const fs::path folder = hall_->pad.site.fresh_folder("answer");
  for (const SubmittedFile* header : choice.headers) {
    for (const std::string& name : {header->name, without_suffix(header->name)})
      write_file(folder / name.substr(0, 200), read_file(header->upload.stored));
  }
  const SubmittedFile& first = *choice.files[0];
  const bool is_c = lower_case(first.name).ends_with(".c") && !first.name.ends_with(".C");
  std::map<std::string, std::string> paths;  // As the student's are called, by their names here.
  for (std::size_t index = 0; index < choice.files.size(); ++index) {
    const std::string name = lab.files.empty()
                                 ? lab.name + lab.extension_in(is_c ? Language::c : Language::cpp)
                                 : lab.files[index];
    put_file(folder / name, read_file(choice.files[index]->upload.stored));
    paths[name] = choice.files[index]->upload.path;
  }
  Verdict verdict = exam.judge({lab.files.empty() ? folder / paths.begin()->first : folder, ""});
  hall_->pool.stop();
  if (verdict.is_skipped) throw TooBusy(verdict.shown.findings[0].message);
  for (Finding& finding : verdict.shown.findings) {
    for (Witness& witness : finding.where) {
      if (paths.contains(witness.place.file)) witness.place.file = paths[witness.place.file];
    }
  }
  return verdict;
}

Verdict Marker::judge(const Lab& lab, const Choice& choice) {
  try {
    return attempt(lab, choice);
  } catch (const std::exception&) {
    start_afresh();
  }
  try {
    return attempt(lab, choice);
  } catch (const TooBusy&) {
    start_afresh();
    throw;
  } catch (const std::exception&) {
    start_afresh();
    // Twice is no accident. If the starter gets its verdict here, the answer has wrecked the job.
    const fs::path starter =
        hall_->pad.site.fresh_folder("answer") / lab.source("starter", Language::cpp).filename();
    copy_files(lab.source("starter", Language::cpp), starter);
    if (exam_of(lab).judge({starter}).shown.number == 0) throw;
  }
  const Finding wreck{.kind = Kind::crash,
                      .message =
                          "The answer breaks the job that runs it: it ends or disturbs other "
                          "processes, or damages the record of its calls."};
  return {.lab = lab.name, .shown = {.findings = {wreck}}, .max_score = lab.points};
}

}  // namespace mpilab
