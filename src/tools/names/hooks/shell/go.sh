#!/usr/bin/env bash
# Stands first on PATH as `go`, and gives `go test` an -exec program. GOFLAGS would reach `go run` as well, and
# makefiles paste it into commands that know no such flag.
shopt -s extglob
here=${0%/*}
PATH=${PATH//"$here:"/}

before=()
take() { before+=("${arguments[@]:0:$1}") && arguments=("${arguments[@]:$1}"); }
take_folder() {
  case ${arguments[0]} in
    -C) take 2 ;;
    -C=*) take 1 ;;
  esac
}

arguments=("$@")
take_folder
# Some targets have an -exec program by default. One in the command comes later, and wins.
if [[ ${arguments[0]} == test && $GOFLAGS != *-exec* && $GOOS != @(js|wasip1|android|ios) ]]; then
  take 1
  take_folder
  exec go "${before[@]}" -exec="bash \"${here%/*}/shell/go-test.sh\"" "${arguments[@]}"
fi
exec go "$@"
