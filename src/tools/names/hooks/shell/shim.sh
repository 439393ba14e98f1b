#!/usr/bin/env bash
# Stands first on PATH under a program's name, and puts back the hooks that `NODE_OPTIONS=… program` replaced.
unset GOALCHECK_LIBRARIES GOALCHECK_SCRIPT
shims=${0%/*}
PATH=${PATH//"$shims:"/}

for name in NODE_OPTIONS PYTHONPATH RUBYOPT; do
  [[ -n $GOALCHECK_NAMES && -f $GOALCHECK_NAMES/added/$name ]] || continue
  # The first line goes before a value. The last is for an empty variable.
  texts=$(<"$GOALCHECK_NAMES/added/$name")
  prefix=${texts%%$'\n'*}
  alone=${texts##*$'\n'}
  if [[ -z ${!name} ]]; then
    export "$name=$alone"
  elif [[ ${!name} != *"$prefix"* && ${!name} != *"$alone"* ]]; then
    export "$name=$prefix${!name}"
  fi
done

if [[ $(command -v "${0##*/}") -ef $0 ]]; then
  echo "${0##*/}: command not found" >&2
  exit 127
fi
exec "${0##*/}" "$@"
