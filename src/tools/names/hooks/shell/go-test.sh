# go's -exec program: keeps a copy of a test binary's verbose output, and a proof that it reached its end.
shopt -s extglob
source "${BASH_SOURCE[0]%/*}/wrapper.sh"

binary=$1
shift
[[ " $* " != *" -test."@(list|fuzz)=* ]] && start_run go || exec "$binary" "$@"

# The testing package writes profiles after the last test, which no early exit reaches. At rate 0 this one costs nothing.
flags=(-test.blockprofile="$run/end" -test.blockprofilerate=0)
[[ " $* " == *" -test.blockprofile"* ]] && flags=()
[[ " $* " == *" -test.v="* ]] || flags+=(-test.v=true)

exec 8> >(tee "$run/output"; : >"$run/drained")
filter=$!
{ "$binary" "${flags[@]}" "$@" >&8 2>&8 8>&-; } 2>/dev/null
status=$?
# With a block profile of the user's own, the printed end has to do.
[[ " $* " == *" -test.blockprofile"* ]] && : >"$run/end"
finish_run "$status" "$filter"
