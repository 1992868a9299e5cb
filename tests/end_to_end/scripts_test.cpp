#include <gmock/gmock.h>

#include "tests/end_to_end/pane.hpp"

namespace tilebout::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

// A system whose path has only a few plain tools and what a test makes up, so nothing can reach the
// real apt. At first it is a Debian 12 with nothing installed.
class ScriptsOnASystem : public ::testing::Test {
 protected:
  ScriptsOnASystem() {
    must_run({"sh", "-c", R"sh(for tool; do ln -s "$(command -v $tool)" "$0"; done)sh",
              path_.path(), "awk", "bash", "dirname", "env", "fold", "grep", "readlink", "sort",
              "tail"});
    make_up("sudo", R"(exec "$@")");
    make_up("dpkg-query", "exit 1");
    offer("libboost-url1.81-dev", "1.81.0-5");
    apt_would_say("Inst libboost1.81-dev");
  }

  std::string make_up(const std::string& name, const std::string& script) {
    std::string file = path_.write(name, "#!/bin/sh\n" + script + "\n");
    std::filesystem::permissions(file, std::filesystem::perms::owner_all);
    return file;
  }

  // It is then the only package that apt knows.
  void offer(const std::string& package, const std::string& version) {
    make_up("apt-cache", "case $1:$2 in policy:" + package + ") echo '  Candidate: " + version +
                             "';; pkgnames:*) echo " + package + " | grep ^$2;; esac");
  }

  void apt_would_say(const std::string& plan) {
    make_up("apt-get", "case $* in *--simulate*) echo '" + plan + "';; *install*) echo \"$*\" >>" +
                           path_ / "installs" + ";; esac");
  }

  [[nodiscard]] Words on_it(const Words& command) const {
    return Words{"env", "-i", "PATH=" + path_.path()} + command;
  }

  [[nodiscard]] Words calling(const std::string& line) const {
    return on_it({"bash", "-euo", "pipefail", "-c", R"(source "$0"; source "$1"; )" + line,
                  in_source("scripts/packages.sh"), in_source("tests/web/install.sh")});
  }

  [[nodiscard]] std::string refusal_of(const Words& command, const std::string& input = "") const {
    const Ran ran = run(command, input);
    EXPECT_EQ(ran.status, 1) << ran.err;
    EXPECT_EQ(installs(), "");
    return ran.err;
  }

  [[nodiscard]] std::string installs() const { return contents_of(path_ / "installs"); }

  const std::string boost_conflict = "Remv libboost-dev [1.74]\nRemv libcgal-dev [5.5]";

 private:
  Scratch path_;
};

TEST_F(ScriptsOnASystem, InstallTheBoostThatItHasAndForbidAptToRemove) {
  must_run(calling("install_packages boost tmux"));
  EXPECT_THAT(installs(), HasSubstr("--no-remove libboost-url1.81-dev tmux\n"));
  offer("libboost-url-dev", "1.83.0.2");
  must_run(calling("install_packages boost"));
  EXPECT_THAT(installs(), HasSubstr("--no-remove libboost-url-dev\n"));
}

TEST_F(ScriptsOnASystem, LeaveBoostAloneIfItIsThereOrTheUserHasTheirOwn) {
  must_run(calling("Boost_ROOT=/opt/boost install_packages boost"));
  make_up("dpkg-query", "echo ' not-installed  installed '");
  must_run(calling("install_packages boost"));
  EXPECT_EQ(installs(), "");
}

TEST_F(ScriptsOnASystem, ExplainTheBoostConflictAndRemoveNothingWithNobodyToAsk) {
  apt_would_say(boost_conflict);
  EXPECT_THAT(refusal_of(on_it({in_source("scripts/play")}), "yes\n"),
              AllOf(HasSubstr("REMOVE: libboost-dev libcgal-dev\n"), HasSubstr("only one Boost"),
                    HasSubstr("Boost_ROOT"), HasSubstr("sudo apt-get install ")));
}

TEST_F(ScriptsOnASystem, RemovePackagesOnlyAfterAYes) {
  apt_would_say(boost_conflict);
  const auto answer = [&](const std::string& key, const std::string& outcome) {
    Pane pane{calling("install_packages boost; echo Done")};
    pane.await("Remove them? [y/N]");
    pane.press(key);
    pane.press("Enter");
    pane.await(outcome);
  };
  for (const char* key : {"n", "Space"}) answer(key, "Nothing was installed or removed");
  EXPECT_EQ(installs(), "");
  answer("y", "Done");
  EXPECT_THAT(installs(), AllOf(HasSubstr("libboost-url1.81-dev"), Not(HasSubstr("--no-remove"))));
}

TEST_F(ScriptsOnASystem, RefuseOneWithOnlyAnOldBoost) {
  offer("libboost-dev", "1.74.0.3ubuntu7");
  EXPECT_THAT(refusal_of(on_it({in_source("scripts/play")})), HasSubstr("needs Boost 1.81"));
}

TEST_F(ScriptsOnASystem, RefuseAnOldCompilerWhetherItIsInstalledOrOffered) {
  offer("g++", "4:11.2.0-1ubuntu1");
  EXPECT_THAT(refusal_of(on_it({in_source("scripts/play")})), HasSubstr("this system's is 11"));
  make_up("g++", "echo 10");
  EXPECT_THAT(refusal_of(on_it({in_source("scripts/play")})), HasSubstr("this system's is 10"));
  must_run(calling("CXX=g++-12 install_packages g++"));
}

// As in a new container. The real apt-cache reads only this made-up state.
TEST_F(ScriptsOnASystem, TakeNoOtherPackageForTheCompilerBeforeAptHasItsLists) {
  const Scratch apt;
  const std::string status = apt.write(
      "status", "Package: gzip\nStatus: install ok installed\nArchitecture: all\nVersion: 1.12\n");
  make_up("apt-cache", "exec /usr/bin/apt-cache -o Dir=" + apt.path() +
                           " -o Dir::State::status=" + status + R"( "$@")");
  EXPECT_EQ(must_run(calling("offered_version gzip")), "1.12\n");
  must_run(calling("require_compiler"));
}

TEST_F(ScriptsOnASystem, RefuseAChromiumThatIsASnap) {
  offer("chromium-browser", "2:1snap1-0ubuntu2");
  EXPECT_THAT(refusal_of(on_it({in_source("scripts/test")})), HasSubstr("is a snap"));
  make_up("chromium", R"(exec /snap/bin/chromium "$@")");
  EXPECT_THAT(refusal_of(on_it({in_source("scripts/test")})), HasSubstr("chromium is a snap"));
  must_run(calling("TILEBOUT_CHROMIUM=" + make_up("chrome", "") + " install_chromium"));
}

TEST_F(ScriptsOnASystem, RefuseAFirefoxThatIsASnap) {
  make_up("chromium", "");
  offer("firefox", "1:1snap1-0ubuntu5");
  EXPECT_THAT(refusal_of(on_it({in_source("scripts/test")})),
              AllOf(HasSubstr("Apt's Firefox is a snap"), HasSubstr("other_browsers")));
  make_up("firefox", R"(exec /snap/bin/firefox "$@")");
  EXPECT_THAT(refusal_of(calling("TILEBOUT_FIREFOX=firefox install_other_browsers")),
              HasSubstr("firefox is a snap"));
}

TEST_F(ScriptsOnASystem, AskAptForTheOtherBrowsersAndSayWhatIsStillMissing) {
  EXPECT_THAT(run(calling("install_other_browsers")).err, HasSubstr("There is no firefox-esr"));
  EXPECT_THAT(installs(), HasSubstr("--no-remove firefox-esr\n"));
  make_up("firefox-esr", "");
  EXPECT_THAT(run(calling("install_other_browsers")).err, HasSubstr("There is no WebKitWebDriver"));
  EXPECT_THAT(installs(), HasSubstr("--no-remove webkit2gtk-driver xvfb\n"));
  make_up("WebKitWebDriver", "");
  make_up("Xvfb", "");
  must_run(calling("install_other_browsers"));
}

TEST(ScriptCompat, SaysWhatToDoInAShallowClone) {
  const Scratch scratch;
  must_run({"sh", "-ec",
            R"(cd "$0"; git init whole; cp -r "$1" whole; git -C whole add .
               for n in 1 2; do git -C whole -c user.name=test -c user.email=test@example.org \
                 -c commit.gpgsign=false commit --allow-empty -m $n; done
               git clone --depth 1 "file://$0/whole" shallow)",
            scratch.path(), in_source("scripts")});
  const Ran ran = run({scratch / "shallow/scripts/compat"});
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.err, HasSubstr("git fetch --unshallow"));
}

Ran run_ci_steps(const std::string& script) {
  const Scratch scratch;
  return run({"bash", "-euo", "pipefail", "-c", R"(logs=$0; source "$1"; )" + script,
              scratch / "logs", in_source(".ci/steps.sh")});
}

TEST(ScriptCi, PassesIfEveryStepDoesAndShowsOnlyTheirTimes) {
  const Ran ran = run_ci_steps("beside step one echo quiet; one=$!; step two true; finish $one");
  EXPECT_EQ(ran.status, 0) << ran.err;
  EXPECT_THAT(ran.out,
              AllOf(::testing::ContainsRegex("ok +one +[0-9]+ s"),
                    ::testing::ContainsRegex("ok +two +[0-9]+ s"), Not(HasSubstr("quiet"))));
}

TEST(ScriptCi, FailsIfAnyStepDoesAndShowsItsOutput) {
  for (const std::string script :
       {"step bad sh -c 'echo why; exit 3' || true; step ok true; finish",
        "beside step bad sh -c 'echo why >&2; exit 3'; finish $!"}) {
    const Ran ran = run_ci_steps(script);
    EXPECT_EQ(ran.status, 1) << script;
    EXPECT_THAT(ran.out, AllOf(HasSubstr("why\nFAILED  bad"), HasSubstr("Failed: bad.")));
  }
  EXPECT_EQ(run_ci_steps("beside sh -c 'kill -9 $$'; finish $!").status, 1);
}

}  // namespace
}  // namespace tilebout::testing
