#!/usr/bin/env bats
# bendkit-studio, by the calls that its page makes. The page itself is in studio-page.bats.
# shellcheck disable=SC1003,SC2016
load helpers

# Usage: start ARGUMENT...; sets ADDRESS, and keeps the studio's temporary files in tmp/.
start() {
    mkdir -p tmp
    rm -f said
    mkfifo said
    TMPDIR=$PWD/tmp bendkit-studio "$@" >said 3>&- &
    STUDIO=$!
    read -r ADDRESS <said
    [[ $ADDRESS =~ ^http://127\.0\.0\.1:[0-9]+/[0-9a-f]{32}/$ ]]
}

# A sanitizer's finding shows in the exit status.
stop() {
    local studio=$STUDIO
    STUDIO=
    kill -s "${1:-TERM}" "$studio"
    wait "$studio"
}

teardown() { [[ -z ${STUDIO:-} ]] || stop; }

http() { curl --silent --noproxy '*' "$@"; }
status_of() { http -o /dev/null -w '%{http_code}' "$@"; }
drop() { http --fail-with-body -T "$1" "${ADDRESS}files/$(jq -rn --arg name "${1##*/}" '$name | @uri')"; }

# Usage: call NAME [JQ_OPTION]... JQ_EXPRESSION; in which stage(TOOL; OPTIONS) is a stage.
call() {
    jq -n "${@:2:$#-2}" 'def stage(tool; options): {tool: tool, options: options | map_values([.] | flatten)}; '"${*: -1}" |
        http --fail-with-body --data-binary @- "$ADDRESS$1"
}

# Usage: picture PREVIEW PROJECT [TIME]; writes it as a PNG.
picture() { call picture "{preview: \"$1\", project: $2, time: (${3:-0}), scale: 0.5, side: 9999, lossless: true}" | tail -n +2; }

# Usage: turned_down TEXT PROJECT; neither a preview nor an export is made.
turned_down() {
    same "$({ call picture "{preview: \"exact\", project: $2}" || true; } | grep -aoF -- "$1")" "$1"
    same "$({ render "{project: $2, output: {format: \"png\"}}" || true; } | grep -aoF -- "$1")" "$1"
}

# Usage: render [JQ_OPTION]... REQUEST; writes the exported file.
render() {
    local progress
    progress=$(call export "$@") || true
    while [[ $progress == *'"running"'* ]]; do progress=$(sleep 0.02 && http "${ADDRESS}progress"); done
    [[ $progress == *'"done",'* ]] || { echo "$progress" && return 1; }
    http --fail "${ADDRESS}download"
}

# Usage: command_gives_export SHELL [JQ_OPTION]... REQUEST
command_gives_export() {
    call command "${@:2}" >command.json
    "$1" -c "$(jq -r .command command.json)" </dev/null
    render "${@:2}" | identical - "./$(jq -r .name command.json)"
}

@test "the manual lists its options, and wrong ones are refused before anything is served" {
    same "$(option_rows bendkit-studio tool | cut -f1 | sort | xargs)" \
        "$(grep '^\.It Fl' "$ROOT/man/bendkit-studio.1" | grep -oP 'Fl -\K[-a-z]+' | sort | xargs)"
    mkdir tmp
    export TMPDIR=$PWD/tmp
    photo 40x30 in.png
    echo words >notes.txt
    printf 'version = 1\n[overlay]\nwith = /etc/passwd\n' >greedy.look
    refuses 1 'absent.jpg: No such file' bendkit-studio absent.jpg
    refuses 1 'notes.txt: ' bendkit-studio notes.txt
    refuses 1 'not a regular file' bendkit-studio -
    refuses 1 'notes.txt: ' bendkit-studio in.png --audio notes.txt
    refuses 2 "not 'nonesuch'" bendkit-studio in.png --look nonesuch
    refuses 2 'under its own folder' bendkit-studio in.png --look greedy.look
    refuses 2 '--port takes' bendkit-studio --port 65536
    refuses 2 "unknown option '-o'" bendkit-studio -o out.png
    silent ls -A tmp
    start --no-open in.png
    port=${ADDRESS#*1:}
    refuses 1 'Address already in use' bendkit-studio --no-open in.png --port "${port%%/*}"
}

@test "it listens on loopback, leads the browser to its address once, and removes its folder" {
    photo 40x30 in.png
    mkdir fake
    mkfifo opened
    install <(printf '#!/bin/sh\necho "$1" >%q\n' "$PWD/opened") fake/xdg-open
    for signal in INT TERM HUP; do
        PATH=$PWD/fake:$PATH start in.png
        read -r ticket <opened
        [[ $ticket != "${ADDRESS%/}"* ]]
        same "$(http -o /dev/null -w '%{redirect_url}' "$ticket")" "$ADDRESS"
        same "$(status_of "$ticket")" 403
        port=${ADDRESS#*1:}
        grep -q " 0100007F:$(printf %04X "${port%%/*}") 00000000:0000 0A " /proc/net/tcp
        drop in.png
        same "$(stat -c %a tmp/*)" 700
        stop "$signal"
        silent ls -A tmp
    done
}

@test "a request with no token, or from another host or origin, gets 403 and does nothing" {
    photo 40x30 in.png
    start --no-open in.png
    site=${ADDRESS%/*/}
    token=${ADDRESS#"$site"}
    request='{"project": {"source": "in.png", "shared": {"seed": ["9"]}}, "output": {"format": "png"}}'
    http "${ADDRESS}session" >before.json
    forbidden() {
        same "$(status_of "${@:2}" "$1") $(status_of "${@:2}" "$1main.js") $(status_of "${@:2}" "$1session")" '403 403 403'
        same "$(status_of "${@:2}" -d "$request" "$1export") $(status_of "${@:2}" -d "$request" "$1command")" '403 403'
        same "$(status_of "${@:2}" -T in.png "$1files/new.png")" 403
    }
    forbidden "$site/"
    forbidden "$site$(tr 0-9a-f 1-9a-f0 <<<"$token")"
    forbidden "${ADDRESS%?/}/"
    forbidden "${ADDRESS%/}0/"
    for header in 'Host: example.test' 'Host: localhost.example.test' 'Host: 127.0.0.1:1@example.test' \
        'Origin: http://example.test' 'Origin: null' 'Origin: http://127.0.0.1:1'; do
        forbidden "$ADDRESS" -H "$header"
    done
    http "${ADDRESS}session" | identical - before.json
    same "$(http "${ADDRESS}progress" | jq -r .state)" none
    silent find tmp -type f
    same "$(status_of -H "Origin: $site" -d "$request" "${ADDRESS}command")" 200
    http -D - -o /dev/null "$ADDRESS" | grep -q "default-src 'self'.*frame-ancestors 'none'"
}

# bats test_tags=parsers
@test "a chain from the page reads no file but those that were named or dropped, and writes none" {
    photo 40x30 in.png
    photo 16x16 secret.png
    echo c >secret.pix
    cp "$(fc-match -f '%{file}' 'Bebas Neue')" secret.otf
    start --no-open in.png
    turned_down 'named or dropped' '{source: "secret.png"}'
    turned_down 'named or dropped' '{source: "in.png", shared: {audio: ["secret.png"]}}'
    for options in 'overlay"; {with: "secret.png"}' "overlay\"; {with: \"$PWD/secret.png\"}" 'overlay"; {with: "-"}' \
        'cmxskin"; {matte: "secret.png"}' 'pixscript"; {script: "secret.pix"}' 'pixelize"; {palette: "secret.png"}' \
        'lolcaption"; {top: "a", font: "secret.otf"}' 'tilemap-render"; {operand: "secret.pix"}' \
        'particles-render"; {over: "secret.png"}'; do
        turned_down 'named or dropped' "{source: \"in.png\", stages: [stage(\"$options)]}"
    done
    for options in 'halftone"; {plates: "plates"}' 'spritesheet"; {atlas: "atlas.json"}' 'cmxskin"; {config: "secret.pix"}'; do
        turned_down 'cannot be used in the studio' "{source: \"in.png\", stages: [stage(\"$options)]}"
    done
    for option in output out-dir keep max-pixels; do
        turned_down 'cannot be used in the studio' "{source: \"in.png\", shared: {\"$option\": [\"all\"]}}"
    done
    turned_down 'cannot be a stage' '{source: "in.png", stages: [stage("./secret.look"; {})]}'
    turned_down 'cannot be a stage' '{source: "in.png", stages: [stage("cmxskin | overlay --with secret.png"; {})]}'

    # Nor does a file that was dropped lead to others, whether the program or a module reads it.
    printf '<tileset name="s" tilewidth="8" tileheight="8" tilecount="4" columns="2"><image source="secret.png" width="16" height="16"/></tileset>' >secret.tsx
    map() { printf '<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="%s"/><layer width="1" height="1"><data encoding="csv">1</data></layer></map>' "$1"; }
    project='{source: "in.png", stages: [stage("tilemap-render"; {operand: "map.tmx"})]}'
    map ../../../secret.tsx >map.tmx
    drop map.tmx
    turned_down 'named or dropped' "$project"
    map secret.tsx >map.tmx
    for file in map.tmx secret.tsx secret.png; do drop "$file"; done
    picture exact "$project" >map.png
    same "$(size map.png)" 40x30
    [[ ! -e plates && ! -e atlas.json ]]
}

# bats test_tags=parsers
@test "an upload past the limit, or with a path for a name, is refused, and odd requests get an error" {
    photo 40x30 in.png
    start --no-open in.png
    same "$(status_of -X PUT -H 'Content-Length: 4000000001' "${ADDRESS}files/large.mp4")" 413
    for name in ..%2Fout.png %2E%2E a/b.png -; do
        same "$(status_of --path-as-is -X PUT --data-binary @in.png "${ADDRESS}files/$name")" 422
    done
    silent find tmp -type f
    for body in '' '[' '[]' '{"project": 1, "stage": 1, "look": 1, "preview": "quick"}' \
        '{"preview": "quick", "project": {"source": "in.png", "stages": [1, {"tool": "look"}]}, "output": {"format": "png"}}'; do
        for name in picture extent sound waveform script open-look write-look command export; do
            same "$(status_of --data-binary "$body" "$ADDRESS$name")" 422
        done
    done
    same "$(status_of "${ADDRESS}download") $(status_of "${ADDRESS}absent.js")" '422 404'
}

# bats test_tags=threads
@test "the command, run in a shell, gives the export byte for byte" {
    name='-it'\''s $(a) 100%d "☂".jpg'
    photo 160x120 plain.jpg
    cp plain.jpg "./$name"
    photo 30x20 'my logo.png' 2
    video 96x64 12 -f nut - | ff -i - -f lavfi -i sine=d=0.5 -pix_fmt yuv420p clip.mp4
    ff -f lavfi -i sine=220:d=0.4 song.wav
    start --no-open clip.mp4
    for file in "./$name" 'my logo.png' song.wav; do drop "$file"; done
    words='it'\''s "$HOME" `id` | 😎 \ \\n \" !x \n two\'
    for shell in sh bash zsh; do
        command_gives_export "$shell" --arg name "$name" --arg words "$words" '{output: {format: "png"}, project: {source: $name,
            stages: [stage("home-video"; {strength: "0.7"}), stage("overlay"; {with: "my logo.png", scale: "0.3"}),
                stage("pixscript"; {expression: "# a comment\nknob a = 1, 0, 2\nc * a", set: "a==0.5 + 0.2"}),
                stage("lolcaption"; {text: ("50,50:" + $words), "keep-case": "yes"})]}}'
    done
    command_gives_export sh --arg words "$words" \
        '{output: {format: "png"}, project: {source: "my logo.png", stages: [stage("lolcaption"; {top: $words})]}}'
    lolcaption --top "$words" 'my logo.png' | identical - 'my logo-bent.png'
    for kind in '{format: "mp4"}' '{format: "gif"}' '{format: "jpg", frame: 5}'; do
        command_gives_export sh "{output: $kind, "'project: {source: "clip.mp4", shared: {audio: ["song.wav"]},
            stages: [stage("pixelsort"; {amount: "0..1~level"}), stage("wavbend"; {})]}}'
    done
    same "$(probe clip-bent.mp4 a codec_name)" aac
}

@test "with no file it makes a picture, which the command makes too" {
    start --no-open --look random --seed 5
    command_gives_export sh --argjson session "$(http "${ADDRESS}session")" '{project: $session.project, output: {format: "jpg"}}'
    bendkit --look random --seed 5 bendkit-sample.png -f jpg | identical - bendkit-sample-bent.jpg
}

# bats test_tags=threads
@test "after any run of changes and jumps, the exact preview has the command's pixels" {
    video 96x64 20 -f nut - | ff -i - -f lavfi -i 'sine=beep_factor=4:d=0.8' -g 8 -pix_fmt yuv420p clip.mp4
    start --no-open clip.mp4
    first=('{}' '{hue: "40"}' '{hue: "0..90~level"}' '{hue: "0..90"}' '{aspect: "1:1"}' '{hue: "=nonsense"}')
    second=('{}' '{amount: "0.5"}' '{runs: "all"}' '{matte: "ellipse", opacity: "0.5"}')
    third=('{}' '{set: "amount=1"}' '{preset: "feedback"}' '{set: "amount==subject_x"}')
    choices=(0 0 0)
    counts=(${#first[@]} ${#second[@]} ${#third[@]})
    RANDOM=4
    for _ in {1..16}; do
        changed=$((RANDOM % 3))
        choices[changed]=$((RANDOM % counts[changed]))
        frame=$((RANDOM % 3 * 7))
        project="{source: \"clip.mp4\", stages: [stage(\"cmxskin\"; ${first[choices[0]]}),
            stage(\"pixelsort\"; ${second[choices[1]]}), stage(\"pixscript\"; ${third[choices[2]]})]}"
        if [[ $project == *nonsense* ]]; then
            same "$({ call picture "{preview: \"exact\", project: $project}" || true; } | jq .stage)" 0
            choices[0]=1
            continue
        fi
        picture quick "$project" "$frame / 25" >quick.png
        picture exact "$project" "$frame / 25" >exact.png
        sh -c "$(call command "{project: $project, output: {format: \"png\", frame: $frame}}" | jq -r .command)"
        same "$(worst exact.png clip-bent.png)" 0
    done
}

@test "every tool and look is offered with its rows, and can be previewed anywhere in a clip" {
    video 96x64 50 -pix_fmt yuv420p clip.mp4
    start --no-open clip.mp4
    http "${ADDRESS}catalogue" >catalogue.json
    same "$(jq -r '.tools[].name, .looks[].name, "random"' catalogue.json | xargs)" "$(bendkit | awk '/^  [a-z0-9-]+  +[A-Za-z]/ { print $1 }' | xargs)"
    same "$(jq -r '.tools[] | select(.name == "ntscify").options[] | select(.isOwn).name' catalogue.json | xargs)" \
        "$(option_rows ntscify tool | cut -f1 | xargs)"
    needs='{overlay: {with: "clip.mp4"}, lolcaption: {top: "a"}, "tilemap-render": {maze: "3x3"}, "kinetext-render": {operand: "a"},
        "vectext-render": {operand: "a"}, "particles-render": {count: "200"}}'
    jq -c "(.tools[].name, .looks[].name) as \$tool | (1.6, 0.4) as \$time | {preview: \"quick\", time: \$time, scale: 1, side: 96,
        lossless: true, project: {source: \"clip.mp4\", stages: [{tool: \$tool, options: (${needs}[\$tool] // {} | map_values([.]))}]}}" \
        catalogue.json >requests
    while read -r request; do
        http --fail-with-body --data-binary "$request" "${ADDRESS}picture" | tail -n +2 >frame.png
        pngcheck -q frame.png
    done <requests
    holds "$(wc -l <requests) > 80"
}

@test "a quick preview scales the lengths that are in pixels" {
    photo 400x300 in.png
    start --no-open in.png
    project='{source: "in.png", shared: {crop: ["300x200+100+40"]}, stages: [stage("lolcaption"; {text: "50,50:Hi", "font-size": "80@0..90@40"})]}'
    picture quick "$project" >quick.png
    picture exact "$project" | convert-im6 - -resize 50% exact.png
    same "$(size quick.png)" 150x100
    holds "$(psnr quick.png exact.png) > 24"
}

@test "a look that is opened up, or saved and opened again, gives the same picture" {
    mkdir looks
    photo 96x64 in.png
    photo 20x20 looks/logo.png 2
    printf 'version = 1\naspect = 1:1\n[look]\nstages = 2\nstrength = 0.6\n[cmxskin]\nmono\n[overlay]\nwith = logo.png\nscale = 0.4\n[ntscify]\n' >looks/mine.look
    bendkit --look looks/mine.look in.png -o expected.png
    start --no-open in.png --look looks/mine.look
    session=(--argjson session "$(http "${ADDRESS}session")")
    command_gives_export sh "${session[@]}" '{project: $session.project, output: {format: "png"}}'
    identical in-bent.png expected.png
    call write-look "${session[@]}" '{project: $session.project}' >looks/saved.look
    bendkit --look looks/saved.look in.png | identical - expected.png
    for look in home-video equalizer toy-box; do
        command_gives_export sh --argjson look "$(call open-look "{look: \"$look\", seed: \"1\"}")" '{output: {format: "png"},
            project: {source: "in.png", stages: ([stage("look"; {strength: "0.8"})] + ($look.stages | map(.depth += 1)))}}'
        bendkit --look "$look" --strength 0.8 in.png | identical - in-bent.png
    done
    refuses 2 'takes in 2 stages' bendkit -e 'look --stages 2 | cmxskin' in.png
}

# bats test_tags=threads
@test "the sound is the chain's own, with its peaks and beats" {
    photo 40x30 in.png
    ff -f lavfi -i 'aevalsrc=0.8*sin(2*PI*90*t)*exp(-30*mod(t\,0.5)):d=8:s=48000' song.wav
    start --no-open in.png song.wav
    project='{source: "in.png", shared: {audio: ["song.wav"]}}'
    call waveform "{project: $project}" >waveform.json
    near "$(jq '.beats[9].time - .beats[1].time' waveform.json)" 4 0.03
    near "$(jq '.peaks[200] - .peaks[290]' waveform.json)" 0.75 0.06
    call sound "{project: $project, time: 1, seconds: 0.5, rate: 48000}" >plain.f32
    same "$(wc -c <plain.f32)" 192000
    rms() { sox "$@" -n remix 1 stat 2>&1 | awk '/^RMS +amp/ { print $3 }'; }
    near "$(rms -r 48000 -c 1 plain.f32)" "$(rms song.wav)" 0.003
    call sound "{project: ($project | .stages = [stage(\"wavbend\"; {preset: \"telephone\"})]), time: 1, seconds: 0.5, rate: 48000}" >bent.f32
    differ plain.f32 bent.f32
}

# bats test_tags=threads
@test "an export tells its progress, and can be cancelled" {
    photo 64x48 in.png
    start --no-open in.png
    call export '{output: {format: "mp4"}, project: {source: "in.png", shared: {duration: ["40000"]}, stages: [stage("ntscify"; {})]}}'
    until http "${ADDRESS}progress" | jq -e '.done > 2 or .state != "running"'; do sleep 0.02; done
    same "$(http "${ADDRESS}progress" | jq -r '"\(.state) \(.total + 0)"')" 'running 1000000'
    same "$(call cancel '{}' | jq -r .state)" none
    silent find tmp -type f
}
