#include "tests/end_to_end/services.hpp"

#include <unistd.h>

#include <algorithm>

#include "tests/end_to_end/socket.hpp"

namespace tilebout::testing {

std::string certify(const Scratch& folder, const std::string& file, const std::string& names) {
  must_run({"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
            "-nodes", "-subj", "/CN=test", "-addext", "subjectAltName=" + names, "-keyout",
            folder / file + ".key", "-out", folder / file});
  return folder / file;
}

Postgres::Postgres(const std::string& password, Fsync fsync) : port_(reserve_port()) {
  Words initdb{program("initdb"), "--pgdata=data",   "--no-sync",
               "--no-locale",     "--encoding=UTF8", "--username=tilebout"};
  if (!password.empty()) {
    initdb.push_back("--pwfile=" + folder_.write("password", password));
    const std::string cert = certify(folder_, "cert", "IP:127.0.0.1");
    flags_ = {"--ssl=on", "--ssl-cert-file=" + cert, "--ssl-key-file=" + cert + ".key",
              "--hba-file=" + folder_.write("hba", "hostssl all all all scram-sha-256\n")};
  }
  if (fsync == Fsync::off) flags_.emplace_back("--fsync=off");
  if (::geteuid() == 0) must_run({"chown", "-R", "65534", folder_.path()});
  must_run(as_its_user(initdb));
  start();
}

Postgres::~Postgres() {
  if (!process_) return;
  process_->signal(SIGQUIT);
  while (process_->running()) ::usleep(10'000);
}

void Postgres::start() {
  process_.emplace(as_its_user(Words{program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p",
                                     std::to_string(port_), "-k", ""} +
                               flags_));
  process_->line_after("ready to accept");
}

void Postgres::stop() {
  process_->signal(SIGQUIT);
  process_->wait();
  process_.reset();
}

std::string Postgres::url(const std::string& user, const std::string& database) const {
  return "postgresql://" + user + "@127.0.0.1:" + std::to_string(port_) + "/" + database;
}

// Debian keeps them off the path, in a folder for each version.
std::string Postgres::program(const std::string& name) {
  std::string newest;
  std::error_code none;
  for (const auto& version : std::filesystem::directory_iterator{"/usr/lib/postgresql", none}) {
    if (exists(version.path() / "bin/postgres")) {
      newest = std::max(newest, version.path().string() + "/bin/");
    }
  }
  return newest + name;
}

// It does not run as root.
Words Postgres::as_its_user(const Words& command) const {
  const Words nobody{"--reuid=65534", "--regid=65534", "--clear-groups"};
  return Words{"env", "-C", folder_.path(), "setpriv", "--pdeathsig=QUIT"} +
         (::geteuid() == 0 ? nobody : Words{}) + command;
}

Nats::Nats(Words flags) : flags_(std::move(flags)), port_(reserve_port()) { start(); }

void Nats::start(const Words& more_flags) {
  process_.emplace(Words{"env", "PATH=/usr/sbin:/usr/bin:/usr/local/bin", "nats-server", "--addr",
                         "127.0.0.1", "--port", std::to_string(port_)} +
                   flags_ + more_flags);
  process_->line_after("Server is ready");
}

void Nats::shut_down() {
  process_->signal(SIGINT);
  process_->wait();
  process_.reset();
}

}  // namespace tilebout::testing
