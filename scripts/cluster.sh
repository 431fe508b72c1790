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

  DESTDIR=$cluster/install cmake --install "$build" >/dev/null
  [[ $EUID -ne 0 ]] || chown -R postgres: "$cluster"
  as_server_user env LC_ALL=C.UTF-8 initdb --pgdata="$cluster/data" --username=postgres \
    --auth=trust --encoding=UTF8 --no-sync >/dev/null
  cat >>"$cluster/data/postgresql.conf" <<END
listen_addresses = ''
unix_socket_directories = '$cluster'
extension_destdir = '$cluster/install'
fsync = off
END
  as_server_user pg_ctl --pgdata="$cluster/data" --log="$cluster/server.log" --silent start ||
    fail "the server did not start: $(cat "$cluster/server.log")"

  export PG_CONFIG PGHOST=$cluster PGPORT=5432 PGUSER=postgres PGDATABASE=postgres
}
