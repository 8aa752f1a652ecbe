# `make bench`, with the settings that docs/performance.md lists. The main Makefile includes this.

BENCH := build/bench
BENCH_LUAS = lua5.4 $(shell .ci/lua luajit path >/dev/null && .ci/lua luajit cflags >/dev/null \
  && echo luajit)
HAS_BOX2D = $(shell $(CXX) -E -x c++ -include box2d/b2_broad_phase.h /dev/null >/dev/null 2>&1 \
  && echo yes)

ifeq ($(ROCK),no)
bench_modules = build/$(1)
BENCH_BUILD = $(foreach lua,$(BENCH_LUAS),$(MAKE) $(JOBS) modules LUA=$(lua) &&) true
else
bench_modules = $(BENCH)/$(1)/tree/lib/lua/$(shell .ci/lua $(1) version)
BENCH_BUILD = $(MAKE) -s $(JOBS) $(BENCH_LUAS:%=$(BENCH)/%/installed)
endif

.PHONY: bench bench-programs

# BENCH_SECONDS and BENCH_PYTHON pass through from the environment.
bench:
	@test $(BUILD) = build/lua5.4 || { echo "make bench takes no LUA or VARIANT." >&2; exit 2; }
	@.ci/packages lua5.4 build $(if $(filter no,$(ROCK)),,rock)
	@$(MAKE) -s $(JOBS) bench-programs $(if $(HAS_BOX2D),$(BENCH)/box2d)
	+@$(BENCH_BUILD)
	@BENCH_ONLY='$(value ONLY)' BENCH_LIST='$(LIST)' BENCH_REPORT='$(REPORT)' BENCH_ROCK='$(ROCK)' \
	  BENCH_ROUNDS='$(ROUNDS)' BENCH_MODULES='$(call bench_modules,lua5.4)' CC='$(CC)' \
	  BENCH_LUAJIT_MODULES='$(call bench_modules,luajit)' \
	  LUA_PATH='./?.lua;lua/?/init.lua' LUA_CPATH='$(call bench_modules,lua5.4)/?.so' \
	  $$(.ci/lua lua5.4 path) spec/bench/run.lua

bench-programs: $(BENCH)/masks $(BENCH)/pairs $(BENCH)/probe.so
	@:

$(BENCH)/probe.so: spec/bench/probe.c
	@echo "compile $<"
	@mkdir -p $(@D)
	@$(CC) -std=c11 -fPIC $(WARNINGS) $(CFLAGS) $(LUA_CFLAGS) $(SHARED) $(LDFLAGS) -o $@ $<

$(BENCH)/masks $(BENCH)/pairs: $(BENCH)/%: $(BUILD)/spec/bench/%.o $(call objects,$(ENGINE))
	@echo "link $@"
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(REQUIRED) $(LDFLAGS) -o $@ $^ -lm

$(BENCH)/box2d: spec/bench/box2d.cpp spec/bench/scenes.h spec/bench/harness.h
	@echo "compile $<"
	@mkdir -p $(@D)
	@$(CXX) -std=c++17 -Wall -Wextra -O2 -g -DNDEBUG -o $@ $< -lbox2d

# From a copy, because `luarocks make` leaves its objects beside the sources.
$(BENCH)/%/installed: $(wildcard src/*.h src/*/*.[ch] rockspec/*.rockspec)
	@echo "install the rock for $* into $(@D)/tree"
	@rm -rf $(@D) && mkdir -p $(@D)/source && cp -R src lua rockspec docs $(@D)/source
	@cd $(@D)/source && luarocks --lua-version $$($(CURDIR)/.ci/lua $* version) --tree ../tree \
	  make LUA_INCDIR="$$($(CURDIR)/.ci/lua $* cflags | sed 's/^-I//; s/ .*//')" >../log 2>&1 \
	  || { tail ../log; echo "The whole log is $(@D)/log."; exit 1; }
	@touch $@
