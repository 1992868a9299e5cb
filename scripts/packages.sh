# shellcheck shell=bash
# What the project needs from the system, and how to get what is missing. For the other scripts to
# source. The names are Debian's and Ubuntu's.

# shellcheck disable=SC2034
build_packages=(
  ccache cmake g++ mold ninja-build pkg-config protobuf-compiler
  libcli11-dev libfmt-dev libicu-dev libjemalloc-dev libnats-dev libncurses-dev libpq-dev
  libprotobuf-dev libspdlog-dev libsqlite3-dev libssl-dev nlohmann-json3-dev prometheus-cpp-dev boost
)
cluster_packages=(haproxy nats-server postgresql python3)
test_packages=(
  "${cluster_packages[@]}" dpkg-dev file git libbenchmark-dev libgmock-dev libgtest-dev
  librapidcheck-dev openssl python3-websockets sqlite3 tmux
)
clang_packages=(clang libclang-rt-dev llvm)
lint_packages=(clang-format clang-tidy flake8 mypy shellcheck)

# "boost" stands for any version of Boost.URL, which came with 1.81 and brings that Boost's headers.
is_installed() {
  local pattern=${1/#boost/libboost-url*-dev} states
  states=$(dpkg-query --show --showformat=' ${db:Status-Status} ' "$pattern" 2>/dev/null) || true
  [[ $states == *' installed '* ]]
}

# On Debian 12 libboost-dev is too old, and conflicts with the one that will do.
boost_package() {
  local version
  version=$(apt-cache policy libboost-dev | awk '$1 == "Candidate:" { print $2 }')
  if dpkg --compare-versions "${version:-0}" ge 1.81; then
    echo libboost-url-dev
  else
    echo libboost-url1.81-dev
  fi
}

install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu, so nothing is installed. Have your system's own of these," \
      "with Boost 1.81 or later: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Installing: ${missing[*]}" >&2
  if ((EUID != 0)); then
    command -v sudo >/dev/null || {
      echo "There is no sudo here: install them as root, and run this again." >&2
      return 1
    }
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq >&2
  missing=("${missing[@]/#boost/$(LC_ALL=C boost_package)}")
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -o DPkg::Lock::Timeout=120 install -y -qq --no-install-recommends "${missing[@]}" >&2
}
