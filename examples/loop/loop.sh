#!/bin/sh
while verdict=$(goalcheck verify --loop 2>&1); status=$?; [ $status = 1 ] || [ $status = 3 ]; do
  "$@" "The goal is not done yet. Work on what goalcheck reports: $verdict"
done
printf '%s\n' "$verdict"; exit $status
