# shellcheck shell=bash
clip 1280x720 120 720p-120.y4m
pace '120 frames of 720p Y4M' 120 60 'brickify 720p-120.y4m >/dev/null'
