#!/usr/bin/env bats
load helpers

mean() { convert-im6 "$1" -format '%[fx:255*mean]' info:; }

# Usage: ink_share FILE CROP; how much of it is border.
ink_share() { convert-im6 "$1" -crop "$2" -channel B -separate -format '%[fx:mean]' info:; }

@test "a cell has the mean colour of what it covers" {
    convert-im6 -size 20x20 xc:red xc:blue xc:none +append -depth 8 in.png
    voronoize --cells 1 in.png -o out.png
    same "$(pixel out.png 3 3)" 800080aa
    photo 200x150 in.png
    # A border of one pixel or less is painted by a faster way.
    for border in 1 1.001; do voronoize --cells 300 --border "$border" in.png -o "$border.png"; done
    holds "$(psnr 1.png 1.001.png) > 38"
    voronoize --cells 300 --border 0 in.png -o out.png
    holds "($(mean in.png) - $(mean out.png)) ^ 2 < 0.25 && $(psnr in.png out.png) > 20"
}

@test "a border is as wide as asked, and anti-aliased" {
    convert-im6 -size 200x100 xc:red -depth 8 in.png
    voronoize --cells 2 --placement even --relax 100 --border 5 --border-color blue in.png -o out.png
    holds "($(ink_share out.png 200x100+0+0) * 200 - 5) ^ 2 < 0.02"
    voronoize --cells 9 --relax 0 --border 3 --border-color blue in.png -o out.png
    holds "$(identify-im6 -format %k out.png) > 50"
}

@test "sites gather where the detail is, and a stipple is as dark as the picture" {
    convert-im6 -size 150x150 xc:red \( -size 150x150 pattern:checkerboard -channel GB -evaluate set 0 +channel -auto-level \) +append -depth 8 in.png
    for placement in even detail; do voronoize --cells 200 --placement "$placement" --border 1 --border-color blue in.png -o "$placement.png"; done
    holds "$(ink_share even.png 150x150+150+0) < 1.2 * $(ink_share even.png 150x150+0+0)"
    holds "$(ink_share detail.png 150x150+150+0) > 2 * $(ink_share detail.png 150x150+0+0)"
    convert-im6 -size 300x200 gradient:black-white -depth 8 in.png
    voronoize --style stipple in.png -o out.png
    holds "$(mean 'out.png[300x40+0+0]') < 80 && $(mean 'out.png[300x40+0+160]') > 220"
}

@test "glass is uneven within a pane, and its lead is lit from one side" {
    convert-im6 -size 400x200 'xc:#3070c0' -depth 8 in.png
    voronoize --style glass --cells 2 --placement even --relax 100 --border 20 in.png -o out.png
    holds "$(convert-im6 'out.png[120x120+30+40]' -colorspace gray -format '%[fx:255*standard_deviation]' info:) > 5"
    holds "$(mean 'out.png[120x120+30+40]') > 2 * $(mean 'out.png[16x4+192+98]')"
    holds "$(mean 'out.png[6x4+193+98]') > $(mean 'out.png[6x4+201+98]') + 10"
}

@test "SVG looks like the picture" {
    photo 300x200 in.png
    convert-im6 in.png \( -size 300x200 radial-gradient:white-black -level 20%,60% \) -alpha off -compose copy-opacity -composite clear.png
    while read -r least file options; do
        read -ra words <<<"$options"
        for format in png svg; do voronoize --cells 150 "${words[@]}" "$file" -o "out.$format"; done
        rsvg-convert -b gray out.svg >drawn.png
        convert-im6 out.png -background '#808080' -flatten out.png
        holds "$(psnr out.png drawn.png) > $least"
    done <<-END
		36 in.png --border 0
		36 in.png --border 4 --border-color #ff000080 --drift 3
		33 in.png --style distance
		33 in.png --style stipple
		20 in.png --style glass
		30 clear.png --border 2
		28 clear.png --style stipple
	END
}

@test "SVG polygons tile the page, each edge is drawn once, and dots follow their neighbours" {
    photo 300x200 in.png
    voronoize --cells 500 --relax 0 --border 1 --dpi 254 in.png -o out.svg
    same "$(xmllint --xpath 'concat(/*/@width, " ", count(//*[@id="cells"]/*))' out.svg)" '30mm 500'
    read -r area perimeter < <(grep -o 'points="[^"]*' out.svg | tr -c '0-9.\n' ' ' | awk '{
        for (i = 1; i < NF; i += 2) {
            j = i + 2 < NF ? i + 2 : 1
            area += ($i * $(j + 1) - $j * $(i + 1)) / 2
            sides += sqrt(($i - $j) ^ 2 + ($(i + 1) - $(j + 1)) ^ 2)
        } } END { print area, sides }')
    near "$area" 60000 1
    drawn=$(grep -o ' d="[^"]*' out.svg | tr -c '0-9.ML\n' ' ' | sed 's/[ML]/\n& /g' |
        awk 'NF == 3 { if ($1 == "L") sum += sqrt(($2 - x) ^ 2 + ($3 - y) ^ 2); x = $2; y = $3 } END { print sum }')
    near "2 * $drawn + 1000" "$perimeter" 2
    # The shortest tour of n even dots is about sqrt(n * area) long; a random one is 23 times that.
    voronoize --style stipple --cells 2000 -f svg in.png >dots.svg
    travel=$(awk -F'"' '/<circle/ { if (n++) sum += sqrt(($2 - x) ^ 2 + ($4 - y) ^ 2); x = $2; y = $4 } END { print sum }' dots.svg)
    near "$travel / sqrt(2000 * 60000)" 1.1 0.3
    refuses 1 'several frames cannot go in one file' voronoize in.png in.png -o both.svg
}

# bats test_tags=threads
@test "sites hold still in a stream unless they drift, in shards too" {
    photo 80x60 a.ppm
    photo 80x60 b.ppm 2
    voronoize a.ppm b.ppm a.ppm -o 'f%d.ppm'
    identical f0.ppm f2.ppm
    voronoize a.ppm b.ppm a.ppm --frame-range 1:2 | identical - f1.ppm
    voronoize --drift 1 -n 3 a.ppm -o 'f%d.ppm'
    differ f0.ppm f1.ppm
    for style in flat glass stipple distance; do repeatable voronoize --style "$style" --drift 1 -n 2 a.ppm; done
}

@test "the manual matches the options, and its examples run" { check_manual voronoize; }

@test "it takes every option at its limits, and pictures of every shape" {
    photo 20x15 in.ppm
    check_option_limits voronoize in.ppm
    check_odd_pictures voronoize --style glass
    check_config voronoize in.ppm --cells 9 --style distance
}
