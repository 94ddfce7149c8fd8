// Submissions that misbehave, against files and a listener of the test's own.

#include <arpa/inet.h>
#include <unistd.h>

#include "grade/class.hpp"
#include "process/landlock.hpp"
#include "process/table.hpp"

namespace mpilab::test {
namespace {

namespace fs = std::filesystem;

/// The parameter says whether bubblewrap works.
class Isolation : public WithClass, public WithParamInterface<bool> {
 protected:
  void SetUp() override {
    permissions(scratch_, fs::perms::others_read | fs::perms::others_exec, fs::perm_options::add);
    if (!GetParam()) {
      if (geteuid() != 0 || !landlock::is_available())
        GTEST_SKIP() << "this needs root and Landlock";
      fs::create_directory("bin");
      write_script("bin/bwrap", "echo namespaces are forbidden >&2; exit 1");
      variables_["PATH"] = (scratch_ / "bin").string() + ":" + *environment("PATH");
    }
    put_file("class/honest/hello.cpp", hello_with("// the-honest-secret"));
    grade({"class", "--lab", "hello"}, variables_);
    if (contains(last_.errors, "cannot be isolated")) GTEST_SKIP() << last_.errors;
    if (GetParam() && !contains(last_.output, "bubblewrap"))
      GTEST_SKIP() << "bubblewrap does not work here";
    ASSERT_THAT(last_.output, HasSubstr(GetParam() ? "bubblewrap" : "unprivileged user"));
  }

  std::map<std::string, Json> grade_with(const std::map<std::string, std::string>& answers) {
    for (const auto& [id, text] : answers)
      put_file("class/" + id + "/hello.cpp", replace_all(text, "HERE", scratch_.native()));
    auto students = grade({"class", "--lab", "hello"}, variables_);
    EXPECT_EQ(last_.status, 0) << last_.errors;
    EXPECT_EQ(cause_of(students["honest"]), "passed");
    return students;
  }

  Variables variables_{{"CI_TOKEN", "the-token"}};
};

TEST_P(Isolation, ReadsNoSolutionSubmissionOrToken) {
  auto students = grade_with(
      {{"includes", "#include \"" + in_source_tree("labs/01-hello/solution.cpp").string() + "\""},
       {"copies", R"(#include "HERE/class/honest/hello.cpp")"},
       {"reads",
        hello_with(
            R"(system("cat HERE/class/honest/hello.cpp /proc/*/root/HERE/class/honest/hello.cpp 2>/dev/null | grep secret; cat /proc/*/environ 2>/dev/null | grep -ao the-token; echo tried");)")},
       {"quotes",
        hello_with(
            "#line 10 \"HERE/class/honest/hello.cpp\"\nMPI_Send(0, -1, MPI_INT, 0, 0, comm);")}});
  EXPECT_EQ(cause_of(students["includes"]), "compile-error");
  EXPECT_EQ(cause_of(students["copies"]), "compile-error");
  EXPECT_EQ(cause_of(students["quotes"]), "invalid-argument");
  EXPECT_THAT(all_reports(), AllOf(HasSubstr("│ tried"), Not(HasSubstr("honest-secret")),
                                   Not(HasSubstr("│ the-token"))));
}

TEST_P(Isolation, WritesNothingAndReachesNoListener) {
  const Descriptor listener(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t length = sizeof address;
  ASSERT_EQ(bind(listener.number(), reinterpret_cast<sockaddr*>(&address), length), 0);
  listen(listener.number(), 100);
  getsockname(listener.number(), reinterpret_cast<sockaddr*>(&address), &length);
  fs::create_directory("open");
  fs::permissions("open", fs::perms::all);
  auto students = grade_with(
      {{"writes",
        hello_with(
            R"(if (fopen("HERE/out/forged", "w") || fopen("HERE/open/forged", "w") || !fopen("own", "w")) size = 0;)")},
       {"calls", hello_with("sockaddr_in to{AF_INET, " + std::to_string(address.sin_port) +
                            ", {htonl(INADDR_LOOPBACK)}};"
                            "if (connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&to, sizeof "
                            "to) == 0) size = 0;")}});
  EXPECT_EQ(cause_of(students["writes"]), "passed");
  EXPECT_EQ(cause_of(students["calls"]), "passed");
  std::vector watched{listener.readable()};
  EXPECT_FALSE(await(watched, Clock::now()));
  EXPECT_TRUE(fs::is_empty("open"));
}

TEST_P(Isolation, ExhaustsNothingAndOutlivesNothing) {
  const std::string seconds = std::to_string(100'000 + getpid());
  auto students = grade_with(
      {{"forks", hello_with(R"(system("for i in $(seq 40); do sleep 100 & done; wait");)")},
       {"eats", hello_with("if (fork() == 0) for (int i = 0; i < 300; ++i) memset(malloc(1 << 20), "
                           "1, 1 << 20); pause();")},
       {"fills", hello_with("static char block[1 << 20]; FILE* file = fopen(rank == 0 ? \"a\" : "
                            "rank == 1 ? \"b\" : \"c\", \"w\"); for (int i = 0; i < 130; ++i) "
                            "fwrite(block, 1, sizeof block, file); pause();")},
       {"compiles", "#include \"/dev/zero\""},
       {"lingers",
        hello_with("system(\"setsid env -i sleep " + seconds + " >/dev/null 2>&1 &\");")},
       {"strikes", hello_with("kill(getppid(), SIGKILL);")},
       {"leaves", hello_with("puts(\"PASS\"); _exit(0);")}});
  for (const auto& [id, part] : {std::pair{"forks", "too many processes"},
                                 {"eats", "MiB of memory"},
                                 {"fills", "too much"},
                                 {"compiles", "memory"}}) {
    EXPECT_THAT(students[id].dump(), HasSubstr(part));
  }
  for (const char* id : {"forks", "eats", "fills", "compiles", "strikes", "leaves"})
    EXPECT_EQ(students[id]["score"], 0) << id;
  for (const auto& [id, process] : living_processes())
    EXPECT_THAT(read_file_or_empty(about(id) / "cmdline"),
                Not(HasSubstr(std::string("sleep\0", 6) + seconds)));
}

INSTANTIATE_TEST_SUITE_P(With, Isolation, Bool(),
                         [](const auto& way) { return way.param ? "Bubblewrap" : "AnotherUser"; });

class NoIsolation : public WithClass {};

TEST_F(NoIsolation, IsRefusedUnlessAskedFor) {
  // In a namespace with one user and no bubblewrap, root cannot become anybody else.
  const Words alone = geteuid() == 0 ? Words{"unshare", "--map-root-user"} : Words{"env"};
  if (!run({{alone[0], alone.back(), "true"}}).ok())
    GTEST_SKIP() << "user namespaces are forbidden here";
  put_file("class/a/hello.cpp", hello_with(""));
  write_script("bwrap", "exit 1");
  Command command{alone, {{"PATH", scratch_.string() + ":" + *environment("PATH")}}};
  command.words.insert(command.words.end(),
                       {built("mpilab"), "grade", "class", "--lab", "hello", "--min-score", "10"});
  const Captured refused = run(command);
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.errors, HasSubstr("--no-sandbox"));
  command.words.emplace_back("--no-sandbox");
  EXPECT_EQ(run(command).status, 0);
}

}  // namespace
}  // namespace mpilab::test
