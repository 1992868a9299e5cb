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

# Ubuntu's `chromium` leads to /usr/bin/snap, and its `chromium-browser` is a script that runs that.
is_snap() {
  [[ $1 == /snap/* || $(readlink -f "$1") == */bin/snap ]] || grep -qsI /snap/bin/ "$1"
}

refuse_browser() {
  refuse "$1. Set TILEBOUT_CHROMIUM to another Chromium or Chrome, or leave out the browser's" \
    "tests with: scripts/test -LE web"
}

refuse_snap() {
  refuse_browser "$1 is a snap, which cannot see the tests' temporary folders"
}

install_browser() {
  local browser name=${TILEBOUT_CHROMIUM:-chromium}
  if [[ $name == chromium ]] && ! command -v chromium >/dev/null; then
    [[ $(offered_version chromium-browser) != *snap* ]] || refuse_snap "Apt's Chromium" || return
    install_packages chromium || return
  fi
  browser=$(command -v "$name") || refuse_browser "There is no $name" || return
  ! is_snap "$browser" || refuse_snap "$browser"
}
