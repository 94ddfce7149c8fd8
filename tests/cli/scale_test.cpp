#include <nlohmann/json.hpp>

#include "model/scaling.hpp"
#include "support/programs.hpp"

namespace mpilab::test {
namespace {

using Json = nlohmann::json;

TEST(Scaling, FindsTheSerialFractionThatMadeTheTimes) {
  std::vector<model::ScalingPoint> strong;
  std::vector<model::ScalingPoint> weak;
  for (const int p : {1, 2, 4, 16}) {
    const double time = 7 * (0.15 + 0.85 / p);
    strong.push_back({p, time, time, time});
    const double scaled = p / (p - 0.2 * (p - 1));
    weak.push_back({p, scaled, scaled, scaled});
  }
  EXPECT_NEAR(model::scaling("", strong, false).figure("serial_fraction"), 0.15, 1e-9);
  EXPECT_NEAR(
      model::scaling("", {strong.begin() + 1, strong.end()}, false).figure("serial_fraction"), 0.15,
      1e-9);
  EXPECT_NEAR(model::scaling("", weak, true).figure("serial_fraction"), 0.2, 1e-9);
  EXPECT_EQ(model::scaling("", {{1, 1, 1, 1}, {2, 3, 3, 3}}, false).figure("serial_fraction"), 1);
  EXPECT_EQ(model::scaling("", {{1, 3, 3, 3}, {2, 1, 1, 1}}, false).figure("serial_fraction"), 0);
}

class Scale : public InScratchFolder {};

// A sleep lasts at least as long as it should, so these bounds hold under any load.
TEST_F(Scale, SplitsAProgramsTimeIntoComputingAndWaiting) {
  write_file("uneven.c", R"(#include <mpi.h>
    #include <stdlib.h>
    #include <unistd.h>
    int main(int argc, char** argv) {
      int rank;
      MPI_Init(&argc, &argv);
      MPI_Comm_rank(MPI_COMM_WORLD, &rank);
      MPI_Barrier(MPI_COMM_WORLD);
      if (rank == 0) usleep(100000 * atoi(argv[1]));
      MPI_Barrier(MPI_COMM_WORLD);
      MPI_Finalize();
    })");
  const Captured tool = run_mpilab(
      split("scale uneven.c -n 3 --repeat 2 --json - --html page.html --csv table.csv -- {ranks}"));
  ASSERT_EQ(tool.status, 0) << tool.errors;
  Json rows = Json::parse(tool.output)["rows"];
  ASSERT_EQ(rows.size(), 3);
  EXPECT_GE(rows[2]["seconds"], 0.3);
  EXPECT_GE(rows[2]["computing"], 0.05);
  EXPECT_GE(rows[2]["waiting"], 0.05);
  EXPECT_EQ(occurrences(read_file("page.html"), "<svg"), 3);
  EXPECT_THAT(read_file("table.csv"), StartsWith("ranks,seconds"));
}

TEST_F(Scale, ALabKeepsItsWorkOrGivesItToEachRank) {
  for (const auto& [lab, strong, weak] : {std::array{"jacobi", "size 40x40", "size 80x80"},
                                          {"alltoall", "size 20", "size 40"},
                                          {"bcast", "size 80,", "size 320,"}}) {
    const std::string program = built(std::string("lab_") + lab);
    EXPECT_THAT(mpirun(4, {program, "--time", "--size", "80"}).output, HasSubstr(strong));
    EXPECT_THAT(mpirun(4, {program, "--time", "--size", "80", "--weak"}).output, HasSubstr(weak));
  }
  const Captured tool = run_mpilab(split("scale jacobi -n 1,2 --weak --repeat 1 -- --size 50"));
  EXPECT_THAT(tool.output, AllOf(HasSubstr("Weak scaling of jacobi"), HasSubstr("Gustafson")))
      << tool.errors;
  EXPECT_EQ(run_mpilab(split("scale jacobi -n 1,2 -- --size nothing")).status, 2);
}

TEST_F(Scale, AWrongProgramIsExplainedAndNotTimed) {
  const Captured tool =
      run_mpilab({"scale", in_source_tree("tests/run/wrong/receive_receive.c"), "-n", "2,4"});
  EXPECT_EQ(tool.status, 1);
  EXPECT_THAT(tool.errors, AllOf(HasSubstr("deadlock"), HasSubstr("receive_receive.c:")));
}

}  // namespace
}  // namespace mpilab::test
