#!/bin/sh
# Has Tiled save maps/level.tmx and maps/cave.tmx in its other forms, beside them.
# Run it after changing either, or a tileset or template.
set -eu
cd "$(dirname "$0")/maps"
export QT_QPA_PLATFORM=offscreen

for map in level cave; do
  tiled --export-map tmx $map.tmx $map.tmx
  tiled --export-map json $map.tmx $map.tmj
  tiled --embed-tilesets --export-map lua $map.tmx $map.lua
done
tiled --export-map lua level.tmx level-external.lua
tiled --embed-tilesets --export-map json level.tmx level-embedded.json
tiled --export-tileset json ../sets/land.tsx ../sets/land.tsj

# encode MAP NAME ATTRIBUTES FORMAT...
# Tiled saves every layer in the encoding of the last one that it read.
encode() {
  sed "s|</map>|<layer name=\"last\" width=\"5\" height=\"3\"><data $3/></layer></map>|" \
    "$1.tmx" >scratch.tmx
  name=$1-$2
  shift 3
  for extension; do tiled --export-map scratch.tmx "$name.$extension"; done
  rm scratch.tmx
}

encode level xml '' tmx
encode level zlib 'encoding="base64" compression="zlib"' tmx
encode cave xml '' tmx
encode cave base64 'encoding="base64"' tmx tmj
encode cave zlib 'encoding="base64" compression="zlib"' tmx tmj
encode cave gzip 'encoding="base64" compression="gzip"' tmx tmj
