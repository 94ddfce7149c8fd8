#include "launch/launcher.hpp"

#include "support/programs.hpp"

namespace mpilab::test {
namespace {

Launch launch_on(LauncherKind kind, std::vector<Host> hosts,
                 Scheduler scheduler = Scheduler::none) {
  return plan_launch({"run", "/bin/run", kind},
                     {.pool = {std::move(hosts), "here", scheduler, true},
                      .ranks = 3,
                      .program = {"lab"},
                      .launcher_arguments = {"--extra"},
                      .folder = "/job"});
}

TEST(Launcher, EachGetsItsOwnDialect) {
  const std::vector<Host> hosts{{"a", 4, 0, "me"}, {"b", 2}};
  EXPECT_EQ(launch_on(LauncherKind::open_mpi, hosts).files["/job/hosts"],
            "me@a slots=2\nb slots=1\n");
  EXPECT_EQ(launch_on(LauncherKind::hydra, hosts).files["/job/hosts"], "a:2 user=me\nb:1\n");
  EXPECT_EQ(launch_on(LauncherKind::srun, hosts, Scheduler::slurm).files["/job/hosts"],
            "a\na\nb\n");
  EXPECT_EQ(shell_line(launch_on(LauncherKind::hydra, hosts).typed),
            "run -n 3 -machinefile /job/hosts --extra lab");
}

TEST(Launcher, OpenMpiGoesRankByRankIfThisHostIsNotFirst) {
  Launch launch = launch_on(LauncherKind::open_mpi, {{"a", 2, 0, "me"}, {"here", 1}});
  EXPECT_THAT(launch.typed, Contains("seq"));
  EXPECT_EQ(launch.files["/job/hosts"], "a\na\nhere\n");
  EXPECT_THAT(launch.files["/job/ssh_config"], StartsWith("Host a\n  User me\n"));
}

}  // namespace
}  // namespace mpilab::test
