# make          build modules and library    make install   install with LuaRocks
# make test     run every test               make rock      pack source rocks of the last commit
# make demo     play a game (GAME=glider)    make clean     remove what was built
# make dist     the folder for LÖVE games, and the single source file
# make wasm     check the single source file as WebAssembly
# make stress   run the specs tagged #stress with 200 times as many cases
# make bench    time it beside its peers; see docs/performance.md
# make fuzz     run each fuzz target for FUZZ_SECONDS=60
#
# LUA=luajit, lua5.1, lua5.3 or lua5.5 picks another Lua; VARIANT=sanitize adds ASan and UBSan.
# Each Lua and variant has its own folder under build/, and the objects that know no Lua are shared
# in build/common. A plain `make` installs nothing; the other targets above say which system
# packages they lack, and install them.

LUA ?= lua5.4
VARIANT ?=
ASSERTS ?=
GAME ?= glider
EFFORT ?= 200
CFLAGS ?= -O2 -g
SUFFIX := $(if $(VARIANT),-$(VARIANT))$(if $(ASSERTS),-asserts)
BUILD := build/$(notdir $(LUA))$(SUFFIX)
COMMON := build/common$(SUFFIX)

MAKEFLAGS += --no-print-directory
JOBS = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))

.PHONY: all test stress demo install rock dist single wasm clean run-tests run-stress
.PHONY: core modules library drivers host engine determinism pins
.DELETE_ON_ERROR:

all:
	@$(if $(LUA_PACKAGE)$(LUA_CFLAGS),:,echo "pkg-config does not know $(LUA). Install both, or set" \
	  "LUA_CFLAGS. \`make demo\` and \`make test\` install what they need." >&2; exit 1)
	@$(MAKE) $(JOBS) core $(if $(HAS_IMAGE),$(IMAGE_MODULE)) $(if $(HAS_SDL),$(SDL_MODULES)) \
	  $(if $(and $(HAS_IMAGE),$(HAS_SDL)),library)
	@$(if $(HAS_IMAGE),:,echo "Without libpng and libjpeg: no PNG or JPEG, and no static library.")
	@$(if $(HAS_SDL),:,echo "Without SDL2: no window, and no static library.")

# These install what is missing first, so they leave compiling to a second make, which sees it.
test:
	@.ci/packages $(LUA) build test
	@$(MAKE) $(JOBS) run-tests ASSERTS=yes

stress:
	@.ci/packages $(LUA) build test
	@$(MAKE) $(JOBS) --keep-going run-stress ASSERTS=yes

demo:
	@.ci/packages $(LUA) build
	@$(MAKE) $(JOBS) modules library
	@$(WITH_BUILD) $$(.ci/lua $(LUA) path) lua/sdlcollide-demo.lua $(GAME)

install:
	@.ci/packages $(LUA) build rock
	luarocks --lua-version $$(.ci/lua $(LUA) version) make $(ROCKFLAGS)

rock:
	@.ci/packages $(LUA) rock
	@.ci/pack build

dist:
	@.ci/packages luajit dist
	@.ci/tool zig >/dev/null
	@$(MAKE) $(JOBS) build/dist/sdlcollide.zip

wasm:
	@.ci/packages luajit wasm
	@$(MAKE) single
	@.ci/try-single wasm $(DIST)

clean:
	rm -rf build sdlcollide src/*/*.o *.rock

# Sources

ENGINE := $(wildcard src/geometry/*.c src/world/*.c src/motion/*.c src/saving/*.c)
CODECS := $(wildcard src/image/codec_*.c)
READERS := $(filter-out $(CODECS),$(wildcard src/pixels/*.c src/image/*.c))
WINDOW_ONLY := $(wildcard src/sdl/window*.c src/binding/window*.c)
CORE := $(ENGINE) $(READERS) \
  $(filter-out $(WINDOW_ONLY) src/binding/addon_%,$(wildcard src/binding/*.c))
IMAGE := $(CODECS) src/image/file.c src/binding/addon_image.c
SDL := src/sdl/bridge.c src/binding/addon_sdl.c
WINDOW := $(WINDOW_ONLY) src/binding/args.c src/binding/nesting.c src/binding/object.c
DRIVERS := $(patsubst %.c,$(BUILD)/%,$(wildcard spec/c/*_test.c))
HOST := $(BUILD)/spec/c/host
STRICT := $(BUILD)/spec/c/strict
IMAGE_MODULE := $(BUILD)/sdlcollide/image.so
SDL_MODULES := $(BUILD)/sdlcollide/sdl.so $(BUILD)/sdlcollide/window.so

KNOWS_NO_LUA := $(addsuffix /%,src/geometry src/world src/motion src/saving src/pixels src/image src/sdl)
objects = $(foreach file,$(1:.c=.o),$(if $(filter $(KNOWS_NO_LUA),$(file)),$(COMMON),$(BUILD))/$(file))

# Flags

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion
# Results must be the same bits everywhere, so these hold whatever CFLAGS says.
REQUIRED := -std=c11 -fPIC -fvisibility=hidden -ffp-contract=off -fno-math-errno
# gcc packs pairs of doubles through memory, and the stalls make a move a sixth slower.
REQUIRED += -fno-tree-slp-vectorize
REQUIRED += $(if $(ASSERTS),-DSC_ASSERTS)

has_package = $(shell pkg-config --exists $(1) 2>/dev/null && echo yes)
cflags_of = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(1) 2>/dev/null))
HAS_IMAGE = $(call has_package,libpng libjpeg)
HAS_SDL = $(call has_package,sdl2)
IMAGE_CFLAGS = $(call cflags_of,libpng libjpeg)
IMAGE_LIBS = $(shell pkg-config --libs libpng libjpeg)
SDL_CFLAGS = $(call cflags_of,sdl2)
SDL_LIBS = $(shell pkg-config --libs sdl2)

# Systems give each Lua's package one of these names.
LUA_VERSION := $(patsubst lua%,%,$(notdir $(LUA)))
LUA_PACKAGE := $(if $(filter jit%,$(LUA_VERSION)),$(if $(call has_package,luajit),luajit),$(shell \
  for name in lua$(LUA_VERSION) lua-$(LUA_VERSION) lua$(subst .,,$(LUA_VERSION)) lua; do \
    pkg-config --modversion $$name 2>/dev/null | grep -q '^$(LUA_VERSION)' && echo $$name && break; \
  done))
LUA_CFLAGS ?= $(call cflags_of,$(LUA_PACKAGE))
LUA_LIBS ?= $(shell pkg-config --libs $(LUA_PACKAGE))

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
REQUIRED += $(SANITIZERS)
WITH_BUILD += SANITIZER_RUNTIME="$$($(CC) -print-file-name=libasan.so)"
endif

# Rules

core: $(BUILD)/sdlcollide/core.so
	@:

modules: core $(IMAGE_MODULE) $(SDL_MODULES)
	@:

library: $(BUILD)/libsdlcollide.a
	@:

drivers: $(DRIVERS)
	@:

host: $(HOST) $(STRICT)
	@:

run-tests: modules drivers host
	@$(WITH_BUILD) spec/run $(DRIVERS) $(HOST) $(STRICT)

# A job for each file, so that they share the processors. Each prints its report in one piece.
STRESS_TAG := \#stress
STRESS_JOBS := $(addprefix stress/,$(shell grep -l '$(STRESS_TAG)' spec/*/*_spec.lua))
.PHONY: $(STRESS_JOBS)

run-stress: host $(STRESS_JOBS)
	@SDLCOLLIDE_EFFORT=$(EFFORT) $(STRICT)

$(STRESS_JOBS): stress/%: modules host
	@report=$$($(WITH_BUILD) SDLCOLLIDE_EFFORT=$(EFFORT) $$(.ci/lua $(LUA) path) \
	  spec/support/busted.lua --tags=stress $* 2>&1); status=$$?; \
	  printf '== %s\n%s\n' $* "$$report"; exit $$status

determinism: core $(BUILD)/spec/c/determinism_test
	@$(WITH_BUILD) SPECS=spec/project/determinism_spec.lua spec/run $(BUILD)/spec/c/determinism_test

pins: core $(BUILD)/spec/c/determinism_test
	@$(WITH_BUILD) $$(.ci/lua $(LUA) path) spec/support/pin.lua "$$($(BUILD)/spec/c/determinism_test --print)"

# Fails if anything below the binding needs more than the C library, the add-ons aside.
engine: $(call objects,$(ENGINE) $(READERS))
	@mkdir -p $(BUILD)
	$(CC) -shared -Wl,--no-undefined -o $(BUILD)/engine.so $^ -lm

$(BUILD)/sdlcollide/core.so: $(call objects,$(CORE))
$(BUILD)/sdlcollide/image.so: $(call objects,$(IMAGE))
$(BUILD)/sdlcollide/sdl.so: $(call objects,$(SDL))
$(BUILD)/sdlcollide/window.so: $(call objects,$(WINDOW))
$(IMAGE_MODULE): MODULE_LIBS = $(IMAGE_LIBS)
$(SDL_MODULES): MODULE_LIBS = $(SDL_LIBS)
$(BUILD)/sdlcollide/%.so:
	@echo "link $@"
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(REQUIRED) $(SHARED) $(LDFLAGS) -o $@ $^ $(MODULE_LIBS) -lm

# Made afresh, since objects from different folders share names and must not replace each other.
$(BUILD)/libsdlcollide.a: $(BUILD)/src/binding/linked_addons.o \
  $(call objects,$(filter-out src/binding/addon.c,$(CORE)) $(CODECS) src/sdl/bridge.c)
	@echo "archive $@"
	@rm -f $@
	@$(AR) qcs $@ $^

$(HOST): $(call objects,$(wildcard spec/c/host*.c)) $(BUILD)/libsdlcollide.a
$(STRICT): $(call objects,spec/c/strict.c spec/c/validate.c) $(BUILD)/libsdlcollide.a
$(HOST) $(STRICT):
	@echo "link $@"
	@$(CC) $(CFLAGS) $(REQUIRED) $(LDFLAGS) -o $@ $^ $(SDL_LIBS) $(IMAGE_LIBS) $(LUA_LIBS) -lm

$(DRIVERS): %: %.o $(call objects,$(ENGINE))
	@echo "link $@"
	@$(CC) $(CFLAGS) $(REQUIRED) $(LDFLAGS) -o $@ $^ -lm

# Each layer sees only the headers that it may use.
$(COMMON)/src/image/codec_%.o: INCLUDES = $(IMAGE_CFLAGS)
$(COMMON)/src/sdl/%.o: INCLUDES = $(SDL_CFLAGS)
$(BUILD)/src/binding/%.o: INCLUDES = $(LUA_CFLAGS)
$(BUILD)/src/binding/window%o $(HOST)% $(STRICT).o: INCLUDES = $(SDL_CFLAGS) $(LUA_CFLAGS)

define compile
@echo "compile $<"
@mkdir -p $(@D)
@$(CC) $(CPPFLAGS) $(WARNINGS) $(CFLAGS) $(REQUIRED) $(INCLUDES) $(1) -MMD -MP -c -o $@ $<
endef

$(BUILD)/%.o: %.c Makefile
	$(compile)

$(COMMON)/%.o: %.c Makefile
	$(compile)

$(BUILD)/src/binding/linked_addons.o: src/binding/addon.c Makefile
	$(call compile,-DSC_LINKED_ADDONS)

-include .ci/dist.mk spec/bench/bench.mk spec/fuzz/fuzz.mk
-include $(wildcard $(BUILD)/*/*/*.d $(BUILD)/*/*/*/*.d $(COMMON)/*/*/*.d)
