# shellcheck shell=bash
# What the project needs from the system, and how to get what is missing. For the other scripts to
# source. The names are Debian's and Ubuntu's.

# shellcheck disable=SC2034
build_packages=(
  ccache cmake g++ mold ninja-build pkg-config protobuf-compiler
  libcli11-dev libfmt-dev libicu-dev libjemalloc-dev liblemon-dev libnats-dev libncurses-dev
  libpq-dev libprotobuf-dev libqrencode-dev libspdlog-dev libsqlite3-dev libssl-dev
  libzstd-dev
  nlohmann-json3-dev prometheus-cpp-dev boost
)
cluster_packages=(haproxy nats-server postgresql python3)
python_packages=(
  pybind11-dev python3-dev python3-numpy python3-pip python3-setuptools python3-venv python3-wheel
)
test_packages=(
  "${cluster_packages[@]}" "${python_packages[@]}" dpkg-dev file git libbenchmark-dev libgmock-dev
  libgtest-dev librapidcheck-dev openssl python3-websockets sqlite3 tmux
  lintian openapi-specification python3-jsonschema python3-yaml
)
clang_packages=(clang libclang-rt-dev llvm)
lint_packages=(clang-format flake8 mypy python3-typeshed shellcheck)

# refuse WORDS... says why, and fails.
refuse() {
  echo "$*" | fold -s -w 100 >&2
  return 1
}

# "boost" stands for any version of Boost.URL, which came with 1.81 and brings that Boost's headers.
is_installed() {
  [[ $1 != boost || -z ${Boost_ROOT:-} ]] || return 0
  local pattern=${1/#boost/libboost-url*-dev} states
  states=$(dpkg-query --show --showformat=' ${db:Status-Status} ' "$pattern" 2>/dev/null) || true
  [[ $states == *' installed '* ]]
}

# Prints the version that apt would install, and fails if there is none. Without the option, apt
# takes a name that it does not know, such as g++ before its first update, for a regular expression.
offered_version() {
  LC_ALL=C apt-cache policy "$1" -o APT::Cmd::Pattern-Only=true 2>/dev/null |
    grep -oP '^ *Candidate: (\d+:)?\K\d.*'
}

# The system's usual Boost if that is new enough, and otherwise its newest.
boost_package() {
  offered_version libboost-url-dev >/dev/null && echo libboost-url-dev && return
  apt-cache pkgnames libboost-url | grep -- '[0-9]-dev$' | sort -V | tail -1 | grep . && return
  refuse "Tilebout needs Boost 1.81 or later, for Boost.URL, and this system's packages have none" \
    "(Ubuntu 22.04 has 1.74). Use Debian 12 or later, or set Boost_ROOT to a Boost of your own."
}

# CMake checks the compiler too, but only after everything has been installed.
require_compiler() {
  [[ -z ${CXX:-} ]] || return 0
  local version
  version=$(g++ -dumpversion 2>/dev/null || offered_version g++) || return 0
  ((${version%%.*} >= 12)) || refuse "Tilebout needs g++ 12 or later, and this system's is" \
    "${version%%.*}. Use Debian 12 or later, or set CXX to a newer compiler."
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Prints the installed packages that apt would remove to make room for these.
removed_by() {
  LC_ALL=C apt-get --simulate install --no-install-recommends "$@" |
    awk '$1 == "Remv" { printf "%s%s", space, $2; space = " " }'
}

# ask_to_remove REMOVED WANTED succeeds only if a person at the terminal says yes.
ask_to_remove() {
  local answer=
  echo "To install those, apt would REMOVE: $1" >&2
  if [[ $1 == *libboost* ]]; then
    echo "Tilebout needs Boost 1.81 or later, and apt keeps the headers of only one Boost at a time." \
      "Programs that are already built go on working, but those that you build against the older" \
      "Boost may not. To keep it, set Boost_ROOT to a newer Boost of your own, or build Tilebout" \
      "in a container." | fold -s -w 100 >&2
  fi
  [[ ! -t 0 ]] || read -rp "Remove them? [y/N] " answer
  [[ ${answer,,} == y || ${answer,,} == yes ]] && return
  echo "Nothing was installed or removed. To go ahead: sudo apt-get install $2" >&2
  return 1
}

install_packages() {
  [[ " $* " != *' g++ '* ]] || require_compiler || return
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu, so nothing is installed. Have your system's own of these," \
      "with Boost 1.81 or later: $*" >&2
    return
  fi
  local package missing=()
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]} == 0)) || install_missing "${missing[@]}"
}

install_missing() {
  local package wanted=() removed guard=(--no-remove)
  echo "Installing: $*" >&2
  ((EUID == 0)) || command -v sudo >/dev/null ||
    refuse "There is no sudo here: install them as root, and run this again." || return
  as_root apt-get update -qq >&2 || return

  for package in "$@"; do
    [[ $package != g++ ]] || require_compiler || return
    [[ $package != boost ]] || package=$(boost_package) || return
    wanted+=("$package")
  done
  removed=$(removed_by "${wanted[@]}") || return
  if [[ -n $removed ]]; then
    ask_to_remove "$removed" "${wanted[*]}" || return
    guard=()
  fi
  as_root env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=120 \
    install -y -qq --no-install-recommends "${guard[@]}" "${wanted[@]}" >&2
}

# Version 22 skips the system's headers, which makes it four times as quick as Debian 12's usual one.
install_clang_tidy() {
  if command -v clang-tidy-22 >/dev/null; then
    return
  elif offered_version clang-tidy-22 >/dev/null; then
    install_packages clang-tidy-22
  else
    install_packages clang-tidy
  fi
}

# Debian's package would start a Prometheus on port 9090, so it is unpacked and not installed.
unpack_prometheus() {
  local folder=build/tools/prometheus packages=(prometheus) file
  [[ ! -x $folder/usr/bin/promtool ]] || return 0
  if command -v prometheus >/dev/null && command -v promtool >/dev/null; then return; fi
  if ! command -v apt-get >/dev/null; then
    echo "The tests of the dashboard and the alerts need prometheus and promtool on the path." >&2
    return
  fi
  echo "Unpacking Prometheus into $folder" >&2
  mkdir -p "$folder"
  (cd "$folder" && apt-get download -qq prometheus 2>/dev/null) || as_root apt-get update -qq >&2 || return
  ! offered_version promtool >/dev/null || packages+=(promtool) # Apart, after Debian 12.
  (cd "$folder" && apt-get download -qq "${packages[@]}" >&2) || return
  for file in "$folder"/*.deb; do
    dpkg-deb --extract "$file" "$folder" && rm "$file" || return
  done
}
