# shellcheck shell=bash
# A throwaway cluster: its data, its socket and its copy of the extension share one private
# folder, which goes when the shell exits.

# The server refuses to run as root.
as_server_user() {
  if [[ $EUID -eq 0 ]]; then
    (cd / && setpriv --reuid=postgres --regid=postgres --init-groups "$@")
  else
    "$@"
  fi
}

remove_cluster() {
  trap '' INT TERM HUP
  if [[ -f $cluster/data/postmaster.pid ]]; then
    as_server_user pg_ctl --pgdata="$cluster/data" --mode=immediate --silent stop || true
  fi
  rm -rf "$cluster"
}

# The server looks for extensions relative to its own program. So a copy of that, among links to
# the rest of its installation, finds pg_rinse without anything being installed.
stage_server() (
  local place
  umask 022
  DESTDIR=$cluster/install cmake --install "${build:?}" --component extension >/dev/null
  for place in "$("$PG_CONFIG" --sharedir)" "$("$PG_CONFIG" --pkglibdir)"; do
    cp --recursive --symbolic-link --no-clobber "$place/." "$cluster/install$place"
  done
  install -D "$("$PG_CONFIG" --bindir)/postgres" "$server"
)

# Takes VARIABLE=VALUE for the server's environment.
start_cluster() {
  # Settings meant for another server, such as PGSERVICE, must not lead a client there.
  local variable
  for variable in "${!PG@}"; do
    [[ $variable == PG_CONFIG ]] || unset "$variable"
  done
  PATH=${build:?}:$("$PG_CONFIG" --bindir):$PATH

  # Not under TMPDIR: a socket's path must be short, and the server's user must reach it.
  cluster=$(mktemp -d /tmp/pg_rinse.XXXXXXXX)
  trap remove_cluster EXIT
  trap 'exit 130' INT
  trap 'exit 143' TERM HUP

  local server
  server=$cluster/install$("$PG_CONFIG" --bindir)/postgres
  stage_server
  [[ $EUID -ne 0 ]] || chown postgres: "$cluster"
  as_server_user env LC_ALL=C.UTF-8 initdb --pgdata="$cluster/data" --username=postgres \
    --auth=trust --encoding=UTF8 --no-sync >/dev/null
  cat >>"$cluster/data/postgresql.conf" <<END
listen_addresses = ''
unix_socket_directories = '$cluster'
fsync = off
END
  as_server_user env "$@" pg_ctl --pgdata="$cluster/data" --log="$cluster/server.log" \
    -p "$server" --silent start || fail "the server did not start: $(cat "$cluster/server.log")"

  export PG_CONFIG PGHOST=$cluster PGPORT=5432 PGUSER=postgres PGDATABASE=postgres

  # conda-forge's server looks only where it was installed.
  if [[ $(psql -XAtc "SELECT setting FROM pg_config WHERE name = 'SHAREDIR'") != "$cluster"/* ]]; then
    echo "This PostgreSQL cannot be relocated, so pg_rinse is installed into it." >&2
    cmake --install "$build" --component extension >/dev/null
  fi
}
