# shellcheck shell=bash
# For scripts/test and scripts/lint-web to source, after scripts/packages.sh.

# Node.js, and the npm packages if they are missing or not those of the lock file.
install_web_tools() {
  command -v node >/dev/null || install_packages nodejs
  command -v npm >/dev/null || install_packages npm
  local lock=tests/web/package-lock.json installed=tests/web/node_modules/.installed-lock
  cmp -s "$lock" "$installed" && return
  npm ci --prefix tests/web --ignore-scripts --no-audit --no-fund --loglevel error >&2
  cp "$lock" "$installed"
}

install_browser() {
  command -v "${TILEBOUT_CHROMIUM:-chromium}" >/dev/null || install_packages chromium
}
