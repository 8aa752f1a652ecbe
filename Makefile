# make          build modules and library    make install   install with LuaRocks
# make test     run every test               make rock      pack source rocks of the last commit
# make demo     play a game (GAME=glider)    make clean     remove what was built
# make stress   run the specs tagged #stress with 200 times as many cases
# make bench    time it beside its peers; see docs/performance.md
# make fuzz     run each fuzz target for FUZZ_SECONDS=60
#
# LUA=luajit, lua5.1, lua5.3 or lua5.5 picks another Lua; VARIANT=sanitize adds ASan and UBSan.
# Each Lua and variant has its own folder under build/. Missing system packages are installed.

LUA ?= lua5.4
VARIANT ?=
GAME ?= glider
EFFORT ?= 200
CFLAGS ?= -O2 -g
BUILD := build/$(notdir $(LUA))$(if $(VARIANT),-$(VARIANT))

MAKEFLAGS += --no-print-directory
JOBS = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))

.PHONY: all test stress demo install rock clean modules library drivers host engine determinism
.DELETE_ON_ERROR:

# These install what is missing first, so they leave compiling to a second make, which sees it.
all:
	@.ci/packages $(LUA) build
	@$(MAKE) $(JOBS) modules library

test:
	@.ci/packages $(LUA) build test
	@$(MAKE) $(JOBS) modules drivers host
	@$(WITH_BUILD) spec/run $(DRIVERS) $(HOST) $(STRICT)

stress:
	@.ci/packages $(LUA) build test
	@$(MAKE) $(JOBS) modules host
	@SDLCOLLIDE_EFFORT=$(EFFORT) $(STRICT)
	@$(WITH_BUILD) SDLCOLLIDE_EFFORT=$(EFFORT) $$(.ci/lua $(LUA) path) spec/support/busted.lua --tags=stress

demo: all
	@$(WITH_BUILD) $$(.ci/lua $(LUA) path) lua/sdlcollide-demo.lua $(GAME)

install:
	@.ci/packages $(LUA) build rock
	luarocks --lua-version $$(.ci/lua $(LUA) version) make $(ROCKFLAGS)

rock:
	@.ci/packages $(LUA) rock
	@.ci/pack build

clean:
	rm -rf build sdlcollide src/*/*.o *.rock

# Sources

ENGINE := $(wildcard src/geometry/*.c src/world/*.c src/motion/*.c)
WINDOW_ONLY := $(wildcard src/sdl/window*.c src/binding/window*.c)
CORE := $(ENGINE) $(filter-out $(WINDOW_ONLY),$(wildcard src/sdl/*.c src/binding/*.c))
WINDOW := $(WINDOW_ONLY) src/binding/args.c src/binding/object.c
DRIVERS := $(patsubst %.c,$(BUILD)/%,$(wildcard spec/c/*_test.c))
HOST := $(BUILD)/spec/c/host
STRICT := $(BUILD)/spec/c/strict

objects = $(patsubst %.c,$(BUILD)/%.o,$(1))

# Flags

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion
# Results must be the same bits everywhere, so these hold whatever CFLAGS says.
REQUIRED := -std=c11 -fPIC -fvisibility=hidden -ffp-contract=off -fno-math-errno
# gcc packs pairs of doubles through memory, and the stalls make a move a sixth slower.
REQUIRED += -fno-tree-slp-vectorize
SDL_PACKAGES := sdl2 SDL2_image libpng libjpeg
SDL_CFLAGS = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(SDL_PACKAGES)))
SDL_LIBS = $(shell pkg-config --libs $(SDL_PACKAGES))
LUA_CFLAGS = $(patsubst -I%,-isystem %,$(shell .ci/lua $(LUA) cflags))

# Lua's own functions come from the host, so no module links against a Lua library.
ifeq ($(shell uname),Darwin)
SHARED := -bundle -undefined dynamic_lookup
else
SHARED := -shared
endif

WITH_BUILD := LUA='$(LUA)' SDLCOLLIDE_BUILD='$(CURDIR)/$(BUILD)' \
  LUA_PATH='$(CURDIR)/lua/?.lua;$(CURDIR)/lua/?/init.lua;'"$${LUA_PATH:-;}" \
  LUA_CPATH='$(CURDIR)/$(BUILD)/?.so;'"$${LUA_CPATH:-;}"

SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all \
  -fno-omit-frame-pointer

ifeq ($(VARIANT),sanitize)
REQUIRED += $(SANITIZERS) -DSC_ASSERTS
WITH_BUILD += SANITIZER_RUNTIME="$$($(CC) -print-file-name=libasan.so)"
endif

# Rules

modules: $(BUILD)/sdlcollide/core.so $(if $(WINDOW_ONLY),$(BUILD)/sdlcollide/window.so)
	@:

library: $(BUILD)/libsdlcollide.a
	@:

drivers: $(DRIVERS)
	@:

host: $(HOST) $(STRICT)
	@:

determinism: $(BUILD)/sdlcollide/core.so $(BUILD)/spec/c/determinism_test
	@$(WITH_BUILD) SPECS=spec/project/determinism_spec.lua spec/run $(BUILD)/spec/c/determinism_test

# Fails if geometry or world needs anything beyond the C library.
engine: $(call objects,$(ENGINE))
	$(CC) -shared -Wl,--no-undefined -o $(BUILD)/engine.so $^ -lm

$(BUILD)/sdlcollide/core.so: $(call objects,$(CORE))
$(BUILD)/sdlcollide/window.so: $(call objects,$(WINDOW))
$(BUILD)/sdlcollide/%.so:
	@echo "link $@"
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(REQUIRED) $(SHARED) $(LDFLAGS) -o $@ $^ $(SDL_LIBS) -lm

# Made afresh, since objects from different folders share names and must not replace each other.
$(BUILD)/libsdlcollide.a: $(call objects,$(CORE))
	@echo "archive $@"
	@rm -f $@
	@$(AR) qcs $@ $^

$(HOST): $(call objects,$(wildcard spec/c/host*.c)) $(BUILD)/libsdlcollide.a
$(STRICT): $(call objects,spec/c/strict.c spec/c/validate.c) $(BUILD)/libsdlcollide.a
$(HOST) $(STRICT):
	@echo "link $@"
	@$(CC) $(CFLAGS) $(REQUIRED) $(LDFLAGS) -o $@ $^ $(SDL_LIBS) $$(.ci/lua $(LUA) libs) -lm

$(DRIVERS): %: %.o $(call objects,$(ENGINE))
	@echo "link $@"
	@$(CC) $(CFLAGS) $(REQUIRED) $(LDFLAGS) -o $@ $^ -lm

# Each layer sees only the headers that it may use.
$(BUILD)/src/sdl/%.o: INCLUDES = $(SDL_CFLAGS)
$(BUILD)/src/binding/%.o: INCLUDES = $(SDL_CFLAGS) $(LUA_CFLAGS)
$(HOST)% $(STRICT).o: INCLUDES = $(SDL_CFLAGS) $(LUA_CFLAGS)

$(BUILD)/%.o: %.c Makefile
	@echo "compile $<"
	@mkdir -p $(@D)
	@$(CC) $(CPPFLAGS) $(WARNINGS) $(CFLAGS) $(REQUIRED) $(INCLUDES) -MMD -MP -c -o $@ $<

include spec/bench/bench.mk
include spec/fuzz/fuzz.mk

-include $(wildcard $(BUILD)/*/*/*.d)
