# `make bench`, with the settings that README.md in this folder lists. The Makefile includes this.

BENCH := build/bench
BENCH_LUAS = lua5.4 $(shell .ci/lua luajit path >/dev/null && .ci/lua luajit cflags >/dev/null \
  && echo luajit)

ifeq ($(ROCK),yes)
bench_modules = $(BENCH)/$(1)/tree/lib/lua/$(shell .ci/lua $(1) version)
BENCH_BUILD = $(MAKE) -s $(JOBS) $(BENCH_LUAS:%=$(BENCH)/%/installed)
else
bench_modules = build/$(1)
BENCH_BUILD = $(foreach lua,$(BENCH_LUAS),$(MAKE) $(JOBS) modules LUA=$(lua) &&) true
endif

# Each C file here is a program. One that can also time a peer links that peer's archive, and is
# compiled with BENCH_BOX2D or BENCH_BITMASK, if BENCH_PEERS holds it.
BENCH_PROGRAMS := $(patsubst spec/bench/%.c,$(BENCH)/%,$(filter-out %/probe.c, \
  $(wildcard spec/bench/*.c)))
BOX2D := $(if $(BENCH_PEERS),$(wildcard $(BENCH_PEERS)/box2d))
BITMASK := $(if $(BENCH_PEERS),$(wildcard $(BENCH_PEERS)/bitmask))
BOX2D_PARTS := aabb core distance dynamic_tree geometry hull manifold math_functions timer
PEER_ARCHIVES := $(if $(BOX2D),$(BENCH)/box2d.a) $(if $(BITMASK),$(BENCH)/bitmask.a)
PEER_CFLAGS := $(if $(BOX2D),-DBENCH_BOX2D -isystem $(BOX2D)/include) \
  $(if $(BITMASK),-DBENCH_BITMASK -isystem $(BITMASK)/include)

.PHONY: bench bench-programs bench-always

# BENCH_PEERS, BENCH_SECONDS and BENCH_PYTHON pass through from the environment.
bench:
	@test $(BUILD) = build/lua5.4 || { echo "make bench takes no LUA or VARIANT." >&2; exit 2; }
	@.ci/packages lua5.4 build $(if $(filter yes,$(ROCK)),rock)
	@$(MAKE) -s $(JOBS) bench-programs
	+@$(BENCH_BUILD)
	@BENCH_ONLY='$(value ONLY)' BENCH_LIST='$(LIST)' BENCH_REPORT='$(REPORT)' BENCH_ROCK='$(ROCK)' \
	  BENCH_ROUNDS='$(ROUNDS)' BENCH_MODULES='$(call bench_modules,lua5.4)' CC='$(CC)' \
	  BENCH_LUAJIT_MODULES='$(call bench_modules,luajit)' \
	  LUA_PATH='./?.lua;lua/?.lua;lua/?/init.lua' LUA_CPATH='$(call bench_modules,lua5.4)/?.so' \
	  $$(.ci/lua lua5.4 path) spec/bench/run.lua

bench-programs: $(BENCH_PROGRAMS) $(BENCH)/probe.so
	@:

$(BENCH)/probe.so: spec/bench/probe.c
	@echo "compile $<"
	@mkdir -p $(@D)
	@$(CC) -std=c11 -fPIC $(WARNINGS) $(CFLAGS) $(LUA_CFLAGS) $(SHARED) $(LDFLAGS) -o $@ $<

$(BENCH_PROGRAMS): $(BENCH)/%: $(BUILD)/spec/bench/%.o $(call objects,$(ENGINE)) $(PEER_ARCHIVES)
	@echo "link $@"
	@$(CC) $(CFLAGS) $(REQUIRED) $(LDFLAGS) -o $@ $^ -lm -pthread

$(BUILD)/spec/bench/%.o: INCLUDES = $(PEER_CFLAGS)
$(BENCH_PROGRAMS:$(BENCH)/%=$(BUILD)/spec/bench/%.o): $(BENCH)/peer-flags

# Rewritten only when the peers change.
$(BENCH)/peer-flags: bench-always
	@mkdir -p $(@D)
	@echo '$(PEER_CFLAGS)' | cmp -s - $@ || echo '$(PEER_CFLAGS)' >$@

$(BENCH)/box2d.a: $(BOX2D_PARTS:%=$(BENCH)/peers/box2d/src/%.o)
$(BENCH)/bitmask.a: $(BENCH)/peers/bitmask/bitmask.o
$(BENCH)/box2d.a $(BENCH)/bitmask.a:
	@$(AR) rcs $@ $^

$(BENCH)/peers/%.o: $(BENCH_PEERS)/%.c $(BENCH)/peer-flags
	@echo "compile $<"
	@mkdir -p $(@D)
	@$(CC) -std=gnu17 $(CFLAGS) -ffp-contract=off -DNDEBUG $(PEER_CFLAGS) -c -o $@ $<

# From a copy, because `luarocks make` leaves its objects beside the sources.
$(BENCH)/%/installed: $(wildcard src/*.h src/*/*.[ch] rockspec/*.rockspec)
	@echo "install the rock for $* into $(@D)/tree"
	@rm -rf $(@D) && mkdir -p $(@D)/source && cp -R src lua rockspec docs $(@D)/source
	@cd $(@D)/source && luarocks --lua-version $$($(CURDIR)/.ci/lua $* version) --tree ../tree \
	  make LUA_INCDIR="$$($(CURDIR)/.ci/lua $* cflags | sed 's/^-I//; s/ .*//')" >../log 2>&1 \
	  || { tail ../log; echo "The whole log is $(@D)/log."; exit 1; }
	@touch $@
