/* A body's options, and their getters and setters, all from one table. */
#include "../geometry/trig.h"
#include "world.h"

typedef enum setting_kind {
    NUMBER,
    FLAG,
    MASS,
    SLOPE,
    TEAM,
    SIDE,
    LAYER,
    AGAINST,
    BLOCKED_BY
} setting_kind;

typedef struct setting {
    const char *name, *getter, *setter;
    setting_kind kind;
    bool is_tuning; /* whether the offset is in sc_tuning, or in sc_body */
    size_t offset;
    double low, high;
} setting;

#define LIMIT SC_MAX_COORDINATE
#define AT(field) false, offsetof(sc_body, field)
#define TUNED(field) true, offsetof(sc_tuning, field)

enum { UP_X_SETTING, UP_Y_SETTING, LAYER_SETTING = 8 };

/* Those without accessors here have them in pairs. */
static const setting settings[] = {
    {"upX", NULL, NULL, NUMBER, TUNED(up.x), -LIMIT, LIMIT},
    {"upY", NULL, NULL, NUMBER, TUNED(up.y), -LIMIT, LIMIT},
    {"x", NULL, NULL, NUMBER, AT(position.x), -LIMIT, LIMIT},
    {"y", NULL, NULL, NUMBER, AT(position.y), -LIMIT, LIMIT},
    {"vx", NULL, NULL, NUMBER, AT(velocity.x), -LIMIT, LIMIT},
    {"vy", NULL, NULL, NUMBER, AT(velocity.y), -LIMIT, LIMIT},
    {"z", NULL, NULL, NUMBER, TUNED(z), -LIMIT, LIMIT},
    {"zSpan", "getZSpan", "setZSpan", NUMBER, TUNED(z_span), 0, LIMIT},
    [LAYER_SETTING] = {"layer", "getLayer", "setLayer", LAYER, AT(settings.layer), 0, 0},
    {"against", "getAgainst", "setAgainst", AGAINST, AT(settings.against), 0, 0},
    {"blockedBy", "getBlockedBy", "setBlockedBy", BLOCKED_BY, AT(settings.blocked_by), 0, 0},
    {"static", "isStatic", "setStatic", FLAG, AT(settings.is_static), 0, 0},
    {"sensor", "isSensor", "setSensor", FLAG, AT(settings.is_sensor), 0, 0},
    {"active", "isActive", "setActive", FLAG, AT(settings.is_active), 0, 0},
    {"oneWay", "isOneWay", "setOneWay", SIDE, AT(settings.one_way), 0, 0},
    {"team", "getTeam", "setTeam", TEAM, TUNED(team), 0, 0},
    {"slideOnWalls", "isSlideOnWalls", "setSlideOnWalls", FLAG, AT(settings.slides_on_walls), 0, 0},
    {"dropThrough", "isDropThrough", "setDropThrough", FLAG, AT(settings.drops_through), 0, 0},
    {"carrier", "isCarrier", "setCarrier", FLAG, AT(settings.is_carrier), 0, 0},
    {"pushable", "isPushable", "setPushable", FLAG, AT(settings.is_pushable), 0, 0},
    {"friction", "getFriction", "setFriction", NUMBER, TUNED(friction), 0, LIMIT},
    {"mass", "getMass", "setMass", MASS, TUNED(mass), 0, 1e100},
    {"restitution", "getRestitution", "setRestitution", NUMBER, TUNED(restitution), 0, 1},
    {"deceleration", "getDeceleration", "setDeceleration", NUMBER, TUNED(deceleration), 0, LIMIT},
    {"maxSlope", "getMaxSlope", "setMaxSlope", SLOPE, TUNED(max_slope), 0, SC_PI / 2},
    {"stepHeight", "getStepHeight", "setStepHeight", NUMBER, TUNED(step_height), 0, LIMIT},
};

enum { SETTING_COUNT = sizeof settings / sizeof *settings };
_Static_assert(SETTING_COUNT <= 64, "each setting has a bit in sc_body_options");

/* Every Lua holds a whole number up to this exactly. */
#define LARGEST_TEAM ((int64_t)1 << 53)

/* In the order of sc_side, from SC_UP. */
static const char *const side_names[] = {"up", "down", "left", "right", NULL};

sc_side sc_check_side(lua_State *L, int index) {
    if (lua_isboolean(L, index)) return lua_toboolean(L, index) ? SC_UP : SC_ALL_SIDES;
    if (lua_type(L, index) != LUA_TSTRING)
        sc_type_error(L, index, "oneWay", "a boolean or the name of a side");
    return (sc_side)(SC_UP + sc_check_choice(L, index, "oneWay", side_names));
}

static sc_vec unit_up(lua_State *L, sc_vec up) {
    if (sc_is_zero(up)) sc_call_error(L, "upX and upY must not both be 0");
    return sc_unit(up);
}

static void *field_of(sc_body *body, const setting *which) {
    return (which->is_tuning ? (char *)body->tuning : (char *)body) + which->offset;
}

static double check_mass(lua_State *L, int index, const setting *which) {
    double mass = sc_check_between(L, index, which->name, which->low, which->high);
    if (mass == 0) sc_arg_error(L, index, "mass must be more than 0; nil means none");
    return mass;
}

/* Writes the body only once the value has passed. It owns its tuning, if the setting is there. */
static void apply(lua_State *L, int index, const setting *which, sc_layer_naming *naming,
                  sc_body *body) {
    bool is_nil = lua_isnoneornil(L, index);
    sc_tuning *tuning = sc_body_own_tuning(body);
    switch (which->kind) {
    case NUMBER:
        *(double *)field_of(body, which) =
            sc_check_between(L, index, which->name, which->low, which->high);
        break;
    case FLAG:
        *(bool *)field_of(body, which) = sc_check_boolean(L, index, which->name);
        break;
    case MASS:
        tuning->mass = is_nil ? 0 : check_mass(L, index, which);
        break;
    case SLOPE:
        sc_set_max_slope(tuning, sc_check_between(L, index, which->name, which->low, which->high));
        break;
    case TEAM:
        tuning->team = is_nil ? SC_NO_TEAM
                              : sc_check_whole(L, index, which->name, -LARGEST_TEAM, LARGEST_TEAM);
        break;
    case SIDE:
        body->settings.one_way = (uint8_t)sc_check_side(L, index);
        break;
    case LAYER:
        body->settings.layer = sc_name_layer(L, naming, index, which->name);
        break;
    case AGAINST:
        body->settings.against =
            is_nil ? UINT64_MAX : sc_name_layers(L, naming, index, which->name);
        break;
    case BLOCKED_BY:
        if (!is_nil) body->settings.blocked_by = sc_name_layers(L, naming, index, which->name);
        body->settings.blocked_as_against = is_nil;
        break;
    }
}

static const setting *find_setting(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TSTRING) return NULL;
    size_t length = 0;
    const char *key = lua_tolstring(L, index, &length);
    for (const setting *which = settings; which < settings + SETTING_COUNT; which++) {
        size_t same = 0;
        while (key[same] && key[same] == which->name[same]) same++;
        if (same == length && !which->name[same]) return which;
    }
    return NULL;
}

/* One pass over a table without a metatable. False for anything else, or at an unknown key. */
static bool read_own_options(lua_State *L, int options, sc_body_options *read) {
    if (!lua_istable(L, options) || lua_getmetatable(L, options)) return false;
    for (lua_pushnil(L); lua_next(L, options);) {
        const setting *which = find_setting(L, -2);
        if (!which) return false;
        read->given |= (uint64_t)1 << (which - settings);
        lua_replace(L, read->first_value + (int)(which - settings));
    }
    return true;
}

/* Asks for each option in turn, so that __index may give it. Raises for an unknown one. */
static void look_up_options(lua_State *L, int options, sc_body_options *read) {
    const char *names[SETTING_COUNT + 1] = {NULL};
    for (int i = 0; i < SETTING_COUNT; i++) names[i] = settings[i].name;
    lua_settop(L, read->first_value + SETTING_COUNT - 1);
    sc_check_options(L, options, names);
    for (int i = 0; i < SETTING_COUNT; i++) {
        if (!sc_push_option(L, options, names[i])) continue;
        read->given |= (uint64_t)1 << i;
        lua_replace(L, read->first_value + i);
    }
}

static bool is_given(sc_body_options read, int place) {
    return (read.given >> place) & 1;
}

sc_body_options sc_push_body_options(lua_State *L, int options) {
    sc_body_options read = {.first_value = lua_gettop(L) + 1};
    luaL_checkstack(L, SETTING_COUNT + LUA_MINSTACK, "for a body's options");
    lua_settop(L, read.first_value + SETTING_COUNT - 1);
    if (!lua_isnil(L, options) && !read_own_options(L, options, &read))
        look_up_options(L, options, &read);
    return read;
}

bool sc_options_tune(sc_body_options read) {
    for (uint64_t rest = read.given; rest; rest &= rest - 1)
        if (settings[sc_bits_lowest(rest)].is_tuning) return true;
    return false;
}

/* The name is an upvalue of `add`, since pushing a string may run a finalizer. */
static uint8_t name_default_layer(lua_State *L, sc_layer_naming *naming) {
    if (naming->default_layer == 0) {
        lua_pushvalue(L, SC_DEFAULT_NAME);
        naming->default_layer = 1 + sc_name_layer(L, naming, -1, "layer");
        lua_pop(L, 1);
    }
    return (uint8_t)(naming->default_layer - 1);
}

/* In the order of the settings, whatever that of the table: it decides the layers' numbers. */
void sc_apply_body_options(lua_State *L, sc_body_options read, sc_layer_naming *naming,
                           sc_body *body) {
    if (!is_given(read, LAYER_SETTING)) body->settings.layer = name_default_layer(L, naming);
    int first = read.first_value - lua_gettop(L) - 1;
    for (uint64_t rest = read.given; rest; rest &= rest - 1)
        apply(L, first + sc_bits_lowest(rest), &settings[sc_bits_lowest(rest)], naming, body);
    bool has_up = is_given(read, UP_X_SETTING);
    if (has_up != is_given(read, UP_Y_SETTING))
        sc_call_error(L, "give both upX and upY, or neither");
    if (has_up) sc_body_own_tuning(body)->up = unit_up(L, body->tuning->up);
}

static const setting *own_setting(lua_State *L) {
    return &settings[lua_tointeger(L, lua_upvalueindex(3))];
}

static int set_setting(lua_State *L) {
    const setting *which = own_setting(L);
    sc_body *body = which->is_tuning ? sc_check_tunable_body(L) : sc_check_changeable_body(L);
    lua_settop(L, 2);
    sc_push_link(L, 1, SC_WORLD_LINK);
    sc_layer_naming naming = sc_begin_naming(L, 3);
    apply(L, 2, which, &naming, body);
    sc_commit_names(&naming);
    sc_body_changed(body);
    return 0;
}

static void push_layer_names(lua_State *L, int world_index, uint64_t layers) {
    lua_newtable(L);
    for (int layer = 0, count = 0; layer < SC_MAX_LAYERS; layer++) {
        if (!((layers >> layer) & 1)) continue;
        sc_push_layer_name(L, world_index, layer);
        lua_rawseti(L, -2, ++count);
    }
}

static int get_setting(lua_State *L) {
    sc_body *body = sc_check_body(L, 1, "self");
    const setting *which = own_setting(L);
    const sc_settings *now = &body->settings;
    lua_settop(L, 1);
    sc_push_link(L, 1, SC_WORLD_LINK);
    if ((which->kind == MASS && body->tuning->mass == 0) ||
        (which->kind == TEAM && body->tuning->team == SC_NO_TEAM) ||
        (which->kind == AGAINST && now->against == UINT64_MAX) ||
        (which->kind == BLOCKED_BY && now->blocked_as_against))
        lua_pushnil(L);
    else if (which->kind == NUMBER || which->kind == MASS || which->kind == SLOPE)
        sc_push_number(L, *(double *)field_of(body, which));
    else if (which->kind == FLAG)
        lua_pushboolean(L, *(bool *)field_of(body, which));
    else if (which->kind == SIDE)
        lua_pushboolean(L, now->one_way != SC_ALL_SIDES);
    else if (which->kind == TEAM)
        sc_push_whole(L, body->tuning->team);
    else if (which->kind == LAYER)
        sc_push_layer_name(L, 2, now->layer);
    else
        push_layer_names(L, 2, which->kind == AGAINST ? now->against : now->blocked_by);
    return 1;
}

static int body_get_one_way(lua_State *L) {
    int side = sc_check_body(L, 1, "self")->settings.one_way;
    if (side == SC_ALL_SIDES) return sc_push_boolean(L, false);
    lua_pushstring(L, side_names[side - SC_UP]);
    return 1;
}

static int body_get_up_direction(lua_State *L) {
    return sc_push_vec(L, sc_check_body(L, 1, "self")->tuning->up);
}

static int body_set_up_direction(lua_State *L) {
    sc_body *body = sc_check_tunable_body(L);
    sc_vec up = unit_up(L, sc_check_vec(L, 2, "upX", "upY"));
    if (!sc_same(up, body->tuning->up)) sc_body_forget_supports(body);
    sc_body_own_tuning(body)->up = up;
    return 0;
}

/* As sc_add_methods does it, with the setting as a third upvalue. */
static void add_accessor(lua_State *L, const char *name, lua_CFunction function, int place) {
    lua_pushstring(L, name);
    lua_pushboolean(L, true);
    lua_pushinteger(L, place);
    lua_pushcclosure(L, function, 3);
    lua_setfield(L, -2, name);
}

void sc_add_body_accessors(lua_State *L) {
    static const luaL_Reg others[] = {{"getOneWay", body_get_one_way},
                                      {"getUpDirection", body_get_up_direction},
                                      {"setUpDirection", body_set_up_direction},
                                      {NULL, NULL}};
    sc_add_methods(L, others);
    for (int i = 0; i < SETTING_COUNT; i++) {
        if (!settings[i].getter) continue;
        add_accessor(L, settings[i].getter, get_setting, i);
        add_accessor(L, settings[i].setter, set_setting, i);
    }
}
