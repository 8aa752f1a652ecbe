rockspec_format = "3.0"
package = "sdlcollide"
version = "dev-1"

-- `luarocks make` builds the checkout and ignores this; `make rock` fills in the checkout's path.
source = { url = "git+file:///path/to/sdlcollide" }

description = {
  summary = "Collision detection for Lua games, from pixel-perfect sprites to whole worlds",
  detailed = [[
    A C module on SDL2. It tests sprites by pixel and shapes exactly, finds the pairs that meet
    among many bodies, and calls each entity's HandleCollision method.
  ]],
  license = "MIT",
  labels = { "game", "collision", "sdl" },
}

dependencies = { "lua >= 5.1, ~= 5.2, < 5.6" }

external_dependencies = {
  SDL2 = { header = "SDL2/SDL.h", library = "SDL2" },
  SDL2_IMAGE = { header = "SDL2/SDL_image.h", library = "SDL2_image" },
  PNG = { header = "png.h", library = "png" },
  JPEG = { header = "jpeglib.h", library = "jpeg" },
}

local function cModule(sources)
  return {
    sources = sources,
    incdirs = {
      "$(SDL2_INCDIR)/SDL2", "$(SDL2_IMAGE_INCDIR)/SDL2", "$(PNG_INCDIR)", "$(JPEG_INCDIR)",
    },
    libdirs = { "$(SDL2_LIBDIR)", "$(SDL2_IMAGE_LIBDIR)", "$(PNG_LIBDIR)", "$(JPEG_LIBDIR)" },
    libraries = { "SDL2", "SDL2_image", "png", "jpeg" },
  }
end

-- Each entry follows the four above. The folder stands in for compiler flags.
local function onUnix()
  return { incdirs = { [5] = "rockspec/include" }, libraries = { [5] = "m" } }
end

build = {
  type = "builtin",
  modules = {
    ["sdlcollide"] = "lua/sdlcollide/init.lua",
    ["sdlcollide.core"] = cModule({
      "src/geometry/cones.c",
      "src/geometry/contact.c",
      "src/geometry/convex.c",
      "src/geometry/convex_sweep.c",
      "src/geometry/difference.c",
      "src/geometry/kernels.c",
      "src/geometry/kernels_avx2.c",
      "src/geometry/kernels_neon.c",
      "src/geometry/kernels_portable.c",
      "src/geometry/kernels_sse2.c",
      "src/geometry/mask.c",
      "src/geometry/mask_edit.c",
      "src/geometry/overlap.c",
      "src/geometry/paint.c",
      "src/geometry/piece.c",
      "src/geometry/piece_ray.c",
      "src/geometry/polygon.c",
      "src/geometry/ray.c",
      "src/geometry/seam.c",
      "src/geometry/seam_rest.c",
      "src/geometry/search.c",
      "src/geometry/shape.c",
      "src/geometry/stretched.c",
      "src/geometry/sweep.c",
      "src/geometry/tile_map.c",
      "src/geometry/transform.c",
      "src/geometry/trig.c",
      "src/geometry/wireframe.c",
      "src/world/array.c",
      "src/world/body.c",
      "src/world/events.c",
      "src/world/grid.c",
      "src/world/hit_log.c",
      "src/world/owners.c",
      "src/world/pair_sort.c",
      "src/world/pairs.c",
      "src/world/query.c",
      "src/world/sorted_boxes.c",
      "src/world/world.c",
      "src/motion/advance.c",
      "src/motion/bounce.c",
      "src/motion/move.c",
      "src/motion/mover.c",
      "src/motion/obstacle.c",
      "src/motion/seams.c",
      "src/motion/unstick.c",
      "src/motion/walk.c",
      "src/sdl/file.c",
      "src/sdl/format_bmp.c",
      "src/sdl/format_gif.c",
      "src/sdl/format_jpeg.c",
      "src/sdl/format_png.c",
      "src/sdl/format_tga.c",
      "src/sdl/image.c",
      "src/sdl/surface.c",
      "src/binding/args.c",
      "src/binding/body.c",
      "src/binding/collide.c",
      "src/binding/figure.c",
      "src/binding/hooks.c",
      "src/binding/host.c",
      "src/binding/layers.c",
      "src/binding/mask.c",
      "src/binding/mask_pair.c",
      "src/binding/module.c",
      "src/binding/moving.c",
      "src/binding/object.c",
      "src/binding/wireframe.c",
      "src/binding/pool.c",
      "src/binding/query.c",
      "src/binding/results.c",
      "src/binding/settings.c",
      "src/binding/shape.c",
      "src/binding/surface.c",
      "src/binding/surface_file.c",
      "src/binding/surface_foreign.c",
      "src/binding/tile_map.c",
      "src/binding/world.c",
    }),
    ["sdlcollide.window"] = cModule({
      "src/sdl/window.c",
      "src/sdl/window_draw.c",
      "src/sdl/window_font.c",
      "src/binding/args.c",
      "src/binding/object.c",
      "src/binding/window.c",
      "src/binding/window_draw.c",
    }),
    ["sdlcollide.debug"] = "lua/sdlcollide/debug.lua",
    ["sdlcollide.demo.command"] = "lua/sdlcollide/demo/command.lua",
    ["sdlcollide.demo.runner"] = "lua/sdlcollide/demo/runner.lua",
    ["sdlcollide.games.billiards"] = "lua/sdlcollide/games/billiards.lua",
    ["sdlcollide.games.crater"] = "lua/sdlcollide/games/crater.lua",
    ["sdlcollide.games.glider"] = "lua/sdlcollide/games/glider.lua",
    ["sdlcollide.games.maze"] = "lua/sdlcollide/games/maze.lua",
    ["sdlcollide.tiled"] = "lua/sdlcollide/tiled.lua",
    ["sdlcollide.tiled.chunks"] = "lua/sdlcollide/tiled/chunks.lua",
    ["sdlcollide.tiled.fields"] = "lua/sdlcollide/tiled/fields.lua",
    ["sdlcollide.tiled.figures"] = "lua/sdlcollide/tiled/figures.lua",
    ["sdlcollide.tiled.plan"] = "lua/sdlcollide/tiled/plan.lua",
    ["sdlcollide.tiled.tilesets"] = "lua/sdlcollide/tiled/tilesets.lua",
    ["sdlcollide.types.body"] = "lua/sdlcollide/types/body.lua",
    ["sdlcollide.types.core"] = "lua/sdlcollide/types/core.lua",
    ["sdlcollide.types.shapes"] = "lua/sdlcollide/types/shapes.lua",
    ["sdlcollide.types.surface"] = "lua/sdlcollide/types/surface.lua",
    ["sdlcollide.types.window"] = "lua/sdlcollide/types/window.lua",
    ["sdlcollide.types.world"] = "lua/sdlcollide/types/world.lua",
  },
  platforms = {
    unix = { modules = { ["sdlcollide.core"] = onUnix(), ["sdlcollide.window"] = onUnix() } },
  },
  install = {
    bin = { ["sdlcollide-demo"] = "lua/sdlcollide-demo.lua" },
    lua = {
      ["sdlcollide.games.billiards.balls"] = "lua/sdlcollide/games/billiards/balls.png",
      ["sdlcollide.games.billiards.cue"] = "lua/sdlcollide/games/billiards/cue.png",
      ["sdlcollide.games.billiards.table"] = "lua/sdlcollide/games/billiards/table.png",
      ["sdlcollide.games.crater.blast"] = "lua/sdlcollide/games/crater/blast.png",
      ["sdlcollide.games.crater.crawler"] = "lua/sdlcollide/games/crater/crawler.png",
      ["sdlcollide.games.crater.crystal"] = "lua/sdlcollide/games/crater/crystal.png",
      ["sdlcollide.games.crater.grenade"] = "lua/sdlcollide/games/crater/grenade.png",
      ["sdlcollide.games.crater.ground"] = "lua/sdlcollide/games/crater/ground.png",
      ["sdlcollide.games.crater.ledge"] = "lua/sdlcollide/games/crater/ledge.png",
      ["sdlcollide.games.crater.miner"] = "lua/sdlcollide/games/crater/miner.png",
      ["sdlcollide.games.crater.sky"] = "lua/sdlcollide/games/crater/sky.png",
      ["sdlcollide.games.glider.bolt"] = "lua/sdlcollide/games/glider/bolt.png",
      ["sdlcollide.games.glider.enemy"] = "lua/sdlcollide/games/glider/enemy.bmp",
      ["sdlcollide.games.glider.explosion"] = "lua/sdlcollide/games/glider/explosion.png",
      ["sdlcollide.games.glider.glider"] = "lua/sdlcollide/games/glider/glider.png",
      ["sdlcollide.games.glider.mountains"] = "lua/sdlcollide/games/glider/mountains.png",
      ["sdlcollide.games.glider.power-up"] = "lua/sdlcollide/games/glider/power-up.png",
      ["sdlcollide.games.glider.ridge"] = "lua/sdlcollide/games/glider/ridge.png",
      ["sdlcollide.games.glider.scrap-large"] = "lua/sdlcollide/games/glider/scrap-large.png",
      ["sdlcollide.games.glider.scrap-small"] = "lua/sdlcollide/games/glider/scrap-small.png",
      ["sdlcollide.games.glider.shot"] = "lua/sdlcollide/games/glider/shot.png",
      ["sdlcollide.games.glider.sky"] = "lua/sdlcollide/games/glider/sky.png",
      ["sdlcollide.games.maze.sprites"] = "lua/sdlcollide/games/maze/sprites.png",
      ["sdlcollide.games.maze.tiles"] = "lua/sdlcollide/games/maze/tiles.png",
    },
  },
  copy_directories = { "docs" },
}
