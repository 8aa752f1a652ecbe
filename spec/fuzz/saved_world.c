/* Any bytes as the content of a saved world, inside a header and a checksum that are right. They
   are refused with a cause, or give a world that is valid, encodes to itself and can be played. */
#include "../../src/binding/module.h"
#include "../../src/binding/state.h"
#include "../c/validate.h"
#include "support/input.h"
#include <lualib.h>

/* A transformed mask may rightly take far more, and then far too long. */
enum { LARGEST_BLOCK = 1 << 17 };

static const char script[] =
    "local sc, validate = ...\n"
    "local function nameOf(entity) return entity.name end\n"
    "local function hook(_, _, body, other) body:getImpact(other) other:getHit(1) end\n"
    "local function entityOf(name) return { name = name, EndCollision = hook } end\n"
    "local function try(method, ...)\n"
    "  local ok, problem = pcall(method, ...)\n"
    "  assert(ok or problem:find('limit') or problem:find('attached'), problem)\n"
    "end\n"
    "local function play(world, choice)\n"
    "  local bodies = world:getBodies()\n"
    "  local body = bodies[choice % math.max(#bodies, 1) + 1]\n"
    "  if not body then return end\n"
    "  try(body.walk, body, 3, 9)\n"
    "  try(body.move, body, -9, 3)\n"
    "  world:raycast(-9, -9, 700, 210)\n"
    "  try(world.step, world, 1 / 64)\n"
    "  body:remove()\n"
    "end\n"
    "return function(bytes)\n"
    "  local world, problem = sc.decodeWorld(bytes, entityOf)\n"
    "  if not world then return assert(problem:find('has a bad'), problem) end\n"
    "  validate(world)\n"
    "  local checksum, state = world:checksum(), world:save()\n"
    "  local copy = assert(sc.decodeWorld(world:encode(nameOf), entityOf))\n"
    "  assert(copy:checksum() == checksum, 'a copy has another checksum')\n"
    "  play(world, bytes:byte(-1))\n"
    "  validate(world)\n"
    "  world:encode(nameOf)\n"
    "  world:restore(state)\n"
    "  validate(world)\n"
    "  assert(world:checksum() == checksum, 'a restored world has another checksum')\n"
    "end\n";

static void *resize(void *context, void *block, size_t old_size, size_t new_size) {
    (void)context, (void)old_size;
    if (new_size > 0) return new_size > LARGEST_BLOCK ? NULL : realloc(block, new_size);
    free(block);
    return NULL;
}

static int validate(lua_State *L) {
    const char *broken = sc_validate_world(&sc_check_world(L)->core);
    CHECK(!broken, "%s", broken);
    return 0;
}

/* It holds the script's function. */
static lua_State *open_lua(void) {
    lua_State *L = lua_newstate(resize, NULL);
    luaL_openlibs(L);
    CHECK(luaL_loadstring(L, script) == 0, "%s", lua_tostring(L, -1));
    lua_pushcfunction(L, luaopen_sdlcollide_core);
    lua_call(L, 0, 1);
    lua_pushcfunction(L, validate);
    lua_call(L, 2, 1);
    return L;
}

static void put(uint8_t *bytes, size_t from, size_t to, uint64_t value) {
    for (; from < to; value >>= 8) bytes[from++] = (uint8_t)value;
}

int LLVMFuzzerTestOneInput(const uint8_t *content, size_t size) {
    static lua_State *L;
    if (!L) L = open_lua();
    size_t end = SC_HEADER_SIZE + size, length = end + SC_CRC_SIZE;
    uint8_t *bytes = memcpy(allocate(length), SC_FORMAT_NAME, SC_VERSION_AT);
    put(bytes, SC_VERSION_AT, SC_LENGTH_AT, SC_FORMAT_VERSION);
    put(bytes, SC_LENGTH_AT, SC_HEADER_SIZE, length);
    memcpy(bytes + SC_HEADER_SIZE, content, size);
    put(bytes, end, length, sc_crc32(bytes, end));
    lua_pushvalue(L, 1);
    lua_pushlstring(L, (const char *)bytes, length);
    free(bytes);
    if (lua_pcall(L, 1, 0, 0) != 0)
        CHECK(strstr(lua_tostring(L, -1), "not enough memory"), "%s", lua_tostring(L, -1));
    lua_settop(L, 1);
    return 0;
}
