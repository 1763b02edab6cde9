#!/usr/bin/env bats
# Scripts and stored files from earlier releases keep working. tests/released/ records them.
load helpers

RELEASED=$ROOT/tests/released

@test "every released option keeps its letter, type, range, choices and sweeps" {
    for tool in $(cut -f1 "$RELEASED/options.tsv" | uniq); do
        "$tool" --list-options | sed "1d; s/^/$tool\t/"
    done >now.tsv
    awk -F'\t' '
        function lost(what) { print $1 " --" $2 ": " what; failed = 1 }
        FILENAME == "now.tsv" { rows[$1, $2] = $0; next }
        !(($1, $2) in rows) { lost("is gone"); next }
        {
            split(rows[$1, $2], now)
            if ($3 != "-" && now[3] != $3) lost("letter")
            if (now[4] != $4 && now[4] != "text") lost("type")
            if (now[5] != $5) lost("count")
            if (now[4] == $4 && (now[6] + 0 > $6 + 0 || now[7] + 0 < $7 + 0)) lost("range")
            if ($10 == "yes" && now[10] != "yes") lost("sweep")
            for (i = split($9, choices, ","); $9 != "-" && i > 0; i--)
                if (!index("," now[9] ",", "," choices[i] ",")) lost("choice " choices[i])
        }
        END { exit failed }' now.tsv "$RELEASED/options.tsv"
}

@test "everyday commands keep their exit codes, formats and sizes" {
    "$RELEASED/observe" everyday >observed
    diff "$RELEASED/everyday.expected" observed
}

@test "stored patches, scenes, frame tables, legends, rooms, edits, scripts and config files give the same result" {
    "$RELEASED/observe" stored >observed
    diff "$RELEASED/stored.expected" observed
}

@test "every tool's stored config file opens whole" {
    for config in "$RELEASED"/stored/*.conf; do
        "$(basename "$config" .conf)" --config "$config" --print-config >again.conf
        same "$(grep -v '^#' again.conf | tr -d '"' | sort)" "$(grep -v '^#' "$config" | tr -d '"' | sort)"
    done
}

@test "every stored look opens whole, and runs" {
    photo 64x48 in.ppm
    for look in "$RELEASED"/stored/looks/*.look; do
        same "$(bendkit --look "$look" --print-config | grep '^[^#]' | tr -d '"' | sort)" "$(grep '^[^#]' "$look" | tr -d '"' | sort)"
        bendkit --look "$look" in.ppm -o out.ppm
        differ out.ppm in.ppm
    done
}
