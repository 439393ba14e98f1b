# cargo's target runner: has libtest list a binary's tests, and then log each result to a file.
shopt -s extglob
source "${BASH_SOURCE[0]%/*}/wrapper.sh"

binary=$1
shift

# `cargo run`, doc tests, benchmarks and custom harnesses come through here too.
is_libtest() {
  [[ $binary == */deps/* ]] && LC_ALL=C grep -qF __RUST_TEST_INVOKE "$binary"
}

# nextest asks for a list of the ignored tests, and then runs each of the others by its name.
if [[ -n $NEXTEST ]]; then
  [[ $1 == --exact || " $* " == " --list "*" --ignored "* ]] && is_libtest && start_run nextest || exec "$binary" "$@"
  printf %s "$binary" >"$run/binary"
  if [[ $1 == --exact ]]; then
    printf %s "$2" >"$run/test"
    exec "$binary" --logfile "$run/results" "$@"
  fi
  "$binary" "$@" >"$run/list" && exec cat "$run/list"
  exit
fi

[[ " $* " != *" "@(--list|--bench|--logfile|--help|-h)[\ =]* ]] && is_libtest && start_run cargo || exec "$binary" "$@"

printf %s "$binary" >"$run/binary"
if ! "$binary" --logfile "$run/results" --list "$@" >"$run/list" 2>/dev/null </dev/null; then
  rm -r "$run"
  exec "$binary" "$@"
fi
: >"$run/results"

drop_warning() {
  local start warning='warning: `--logfile` is deprecated'
  IFS= read -r -d '' -n ${#warning} start
  [[ $start == "$warning" ]] || printf %s "$start"
  cat
  : >"$run/drained"
}

exec 8> >(drop_warning >&2)
filter=$!
# Streams that were merged stay in order.
if [[ /dev/fd/1 -ef /dev/fd/2 ]]; then stdout=8; else stdout=1; fi
{ "$binary" --logfile "$run/results" "$@" >&"$stdout" 2>&8 8>&-; } 2>/dev/null
finish_run $? "$filter"
