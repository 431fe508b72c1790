# shellcheck shell=bash disable=SC2034
# The Debian packages that ./run needs, and the PostgreSQL that it uses.

build_packages=(g++ make cmake ninja-build pkgconf libicu-dev libfmt-dev libxxhash-dev
  libfast-float-dev robin-map-dev nlohmann-json3-dev libphonenumber-dev
  libpq-dev libcsv-dev libcli11-dev)
test_packages=(libgtest-dev librapidcheck-dev)
lint_packages=(clang-format clang-tidy shellcheck git)

apt_get() {
  local as_root=()
  [[ $EUID -eq 0 ]] || as_root=(sudo)
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq "$@" >&2 </dev/null
}

install_missing() {
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  [[ ${#missing[@]} -gt 0 ]] || return 0
  echo "Installing Debian packages: ${missing[*]}" >&2
  [[ $EUID -eq 0 ]] || command -v sudo >/dev/null || fail "as root, run: apt-get install ${missing[*]}"
  apt_get update
  apt_get install --yes --no-install-recommends "${missing[@]}"
}

# Installs the packages given and the release's own PostgreSQL, and sets PG_CONFIG.
install_packages() {
  command -v dpkg-query >/dev/null || fail 'this needs Debian; elsewhere, use make and make install'
  install_missing postgresql-common "$@"
  local major
  major=$(/usr/share/postgresql-common/supported-versions 2>/dev/null | tail -n 1)
  install_missing "postgresql-$major" "postgresql-server-dev-$major"
  PG_CONFIG=/usr/lib/postgresql/$major/bin/pg_config
}
