#!/bin/sh
# Usage: embed-page.sh FILE...
# Writes a row of page.c's table for each file: its name, and its text as a C string.
set -eu
for file; do
    echo "{\"${file##*/}\","
    od -An -v -tx1 "$file" | sed 's/ /\\x/g; s/.*/"&"/'
    echo '},'
done
