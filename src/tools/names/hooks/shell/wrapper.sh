# Shared by the scripts that go and cargo start in place of a test binary.

# The library paths that carry.cjs has brought this far.
eval "$GOALCHECK_LIBRARIES"
unset GOALCHECK_LIBRARIES GOALCHECK_SCRIPT

# Makes a folder for this binary's evidence, as $run, and takes the hooks out of the environment.
start_run() {
  local folder=$GOALCHECK_NAMES file name text value
  [[ -n $folder ]] && run=$(mktemp -d "$folder/$1/XXXXXXXX" 2>/dev/null) || return
  printf %s "$PWD" >"$run/folder"
  for file in "$folder"/added/*; do
    name=${file##*/}
    value=${!name}
    while IFS= read -r text; do value=${value//"$text"/}; done <"$file"
    if [[ -n $value ]]; then export "$name=$value"; else unset "$name"; fi
  done
}

# Ends as the binary did, once the filter on descriptor 8 has drained. A process that a test left behind may hold the
# pipe open for ever, so the wait is bounded.
finish_run() {
  local status=$1 filter=$2 tries=0
  exec 8>&-
  while ((tries++ < 200)) && kill -0 "$filter" 2>/dev/null && [[ ! -e $run/drained ]]; do sleep 0.01; done
  if ((status > 128 && status < 160)); then kill "-$((status - 128))" $$; fi
  exit "$status"
}
