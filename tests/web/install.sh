# shellcheck shell=bash
# For scripts/test and scripts/lint-web to source, after scripts/packages.sh.

# Node.js, and the npm packages if they are missing or not those of the lock file.
install_web_tools() {
  command -v node >/dev/null || install_packages nodejs
  command -v npm >/dev/null || install_packages npm
  local lock=tests/web/package-lock.json installed=tests/web/node_modules/.installed-lock
  cmp -s "$lock" "$installed" && return
  npm ci --prefix tests/web --ignore-scripts --no-audit --no-fund --loglevel error >&2 || return
  cp "$lock" "$installed"
}

# Ubuntu's `chromium` leads to /usr/bin/snap, and its `chromium-browser` and `firefox` are scripts that
# run a snap.
is_snap() {
  [[ $1 == /snap/* || $(readlink -f "$1") == */bin/snap ]] || grep -qsI /snap/bin/ "$1"
}

# refuse_browser BROWSER WHY
refuse_browser() {
  local label=other_browsers
  [[ $1 != Chromium ]] || label=web
  refuse "$2. Set TILEBOUT_${1^^} to another $1, or leave out the tests that need it with:" \
    "scripts/test -LE $label"
}

# refuse_snap BROWSER WHAT
refuse_snap() {
  refuse_browser "$1" "$2 is a snap, which cannot see the tests' temporary folders"
}

# install_browser BROWSER DEBIAN_PACKAGE UBUNTU_PACKAGE [PROGRAM]. Debian's has a program of its name.
install_browser() {
  local browser=$1 package=$2 ubuntu_package=$3 name=${4:-$2} program
  if [[ $name == "$package" ]] && ! command -v "$name" >/dev/null; then
    if ! offered_version "$package" >/dev/null; then
      [[ $(offered_version "$ubuntu_package") != *snap* ]] ||
        refuse_snap "$browser" "Apt's $browser" || return
    fi
    install_packages "$package" || return
  fi
  program=$(command -v "$name") || refuse_browser "$browser" "There is no $name" || return
  ! is_snap "$program" || refuse_snap "$browser" "$program"
}

install_chromium() {
  install_browser Chromium chromium chromium-browser "${TILEBOUT_CHROMIUM:-}"
}

# Firefox, and WebKitGTK with its WebDriver and an X server to draw on.
install_other_browsers() {
  install_browser Firefox firefox-esr firefox "${TILEBOUT_FIREFOX:-}" || return
  local program missing=()
  command -v WebKitWebDriver >/dev/null || missing+=(webkit2gtk-driver)
  command -v Xvfb >/dev/null || missing+=(xvfb)
  ((${#missing[@]} == 0)) || install_packages "${missing[@]}" || return
  for program in WebKitWebDriver Xvfb; do
    command -v "$program" >/dev/null || refuse "There is no $program. Install it, or leave out the" \
      "tests that need it with: scripts/test -LE other_browsers" || return
  done
}
