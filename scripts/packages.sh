# shellcheck shell=bash disable=SC2034
# The Debian packages that ./run needs, and the PostgreSQL that it uses.

build_packages=(g++ make cmake ninja-build pkgconf libicu-dev libfmt-dev libxxhash-dev
  libfast-float-dev robin-map-dev nlohmann-json3-dev libphonenumber-dev
  libpq-dev libcsv-dev libcli11-dev wamerican-large libarchive-dev libexpat1-dev liborcus-dev
  zlib1g-dev libcpp-httplib-dev libxlsxwriter-dev)
test_packages=(libgtest-dev librapidcheck-dev chromium postgresql-MAJOR-cron python3-openpyxl
  python3-odf chromium-driver python3-selenium)
lint_packages=(clang-format clang-tidy shellcheck git flake8 node-typescript)
sanitizer_packages=(clang libclang-rt-dev llvm)
packaging_packages=(build-essential debhelper postgresql-server-dev-all git)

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

# Installs the packages given and, unless PG_CONFIG names another, the release's own PostgreSQL.
# A package with MAJOR in its name goes with that one only.
install_packages() {
  command -v dpkg-query >/dev/null || fail 'this needs Debian; elsewhere, use make and make install'
  local package general=() for_server=(postgresql-MAJOR postgresql-server-dev-MAJOR)
  for package in "$@"; do
    if [[ $package == *MAJOR* ]]; then for_server+=("$package"); else general+=("$package"); fi
  done
  install_missing postgresql-common "${general[@]}"
  if [[ -n ${PG_CONFIG:-} ]]; then
    PG_CONFIG=$(command -v "$PG_CONFIG") || fail 'PG_CONFIG does not name a program'
    return
  fi
  local major
  major=$(/usr/share/postgresql-common/supported-versions 2>/dev/null | tail -n 1)
  install_missing "${for_server[@]/MAJOR/$major}"
  PG_CONFIG=/usr/lib/postgresql/$major/bin/pg_config
}

# Installs a package of conda-forge once, where the server's user can read it, and sets $fetched to
# its folder. Takes the name, the version, and a program that it has.
fetch() {
  fetched=${XDG_CACHE_HOME:-$HOME/.cache}/pg_rinse/$1-$2
  [[ $EUID -ne 0 ]] || fetched=/var/cache/pg_rinse/$1-$2
  [[ ! -x $fetched/bin/$3 ]] || return 0
  command -v micromamba >/dev/null || fail "install micromamba, to fetch $1 $2"
  echo "Fetching $1 $2 from conda-forge into $fetched" >&2
  micromamba create --yes --quiet --prefix "$fetched" --channel conda-forge "$1=$2" >&2
}

# Sets PG_CONFIG to conda-forge's build of a major version.
fetch_postgresql() {
  fetch postgresql "$1" pg_config
  PG_CONFIG=$fetched/bin/pg_config
  # Version 18 is built against a C library old enough to have this header.
  local header=$fetched/include/server/xlocale.h
  [[ -f $header ]] || echo '#include <locale.h>' >"$header"
}

# Formats and lints JavaScript and CSS. Debian's eslint is too old for today's syntax.
fetch_biome() {
  fetch biome 2.4.10 biome
  PATH=$PATH:$fetched/bin
}
