# cargo's target runner: has libtest list a binary's tests, and then log each result to a file.
shopt -s extglob
source "${BASH_SOURCE[0]%/*}/wrapper.sh"

binary=$1
shift

# `cargo run`, doc tests, benchmarks, nextest and custom harnesses come through here too.
is_libtest_run() {
  [[ $binary == */deps/* && -z $NEXTEST && " $* " != *" "@(--list|--bench|--logfile|--help|-h)[\ =]* ]] &&
    LC_ALL=C grep -qF __RUST_TEST_INVOKE "$binary"
}
is_libtest_run "$@" && start_run cargo || exec "$binary" "$@"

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
