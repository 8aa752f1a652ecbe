# What `make dist` builds. The main Makefile includes this.

DIST := build/dist
SINGLE := $(DIST)/sdlcollide.c $(DIST)/sdlcollide.h
# Each is named as lua/sdlcollide/init.lua looks for it, from jit.os and jit.arch.
DIST_CORES := $(addprefix $(DIST)/cores/,windows-x64/core.dll osx-arm64/core.so osx-x64/core.so \
  linux-x64/core.so linux-arm64/core.so)
DIST_LUA = $(shell find lua/sdlcollide -name '*.lua' ! -path '*/games/*' ! -path '*/demo/*')

ZIG = $$(.ci/tool zig) cc -target
MINGW := x86_64-w64-mingw32-
LUAJIT_HEADERS = $(shell pkg-config --variable=includedir luajit)

single: $(SINGLE)
	@:

$(DIST)/sdlcollide.c: $(CORE) $(wildcard src/*/*.h) .ci/join.lua
	@echo "join $@"
	@mkdir -p $(@D)
	@$$(.ci/lua luajit path) .ci/join.lua $(sort $(CORE)) >$@

$(DIST)/sdlcollide.h: src/sdlcollide.h
	@mkdir -p $(@D)
	@cp $< $@

# A DLL must name the one that holds Lua's functions, which in LÖVE and LuaJIT is lua51.dll.
$(DIST)/cores/lua51.lib:
	@mkdir -p $(@D)
	@{ echo 'LIBRARY lua51.dll'; echo EXPORTS; \
	  sed -nE 's/^LUA(LIB)?_API[^(]*[ *(](luaL?_[a-z_]+)\)? *\(.*/\2/p' \
	    $(LUAJIT_HEADERS)/lua.h $(LUAJIT_HEADERS)/lauxlib.h; } >$(@:.lib=.def)
	@$(MINGW)dlltool -d $(@:.lib=.def) -l $@

$(DIST)/cores/windows-x64/core.dll: $(DIST)/cores/lua51.lib
$(DIST)/cores/windows-x64/%: CROSS_LIBS = $(DIST)/cores/lua51.lib -Wl,--no-insert-timestamp
# On Windows, GCC cannot align the stack for AVX2.
$(DIST)/cores/windows-x64/%: CROSS_CC = $(MINGW)gcc -static-libgcc \
  -Wa,-muse-unaligned-vector-move -DSC_UNALIGNED_MOVES
$(DIST)/cores/osx-arm64/%: CROSS_CC = $(ZIG) aarch64-macos.11.0 -undefined dynamic_lookup
$(DIST)/cores/osx-x64/%: CROSS_CC = $(ZIG) x86_64-macos.10.11 -undefined dynamic_lookup
$(DIST)/cores/linux-x64/%: CROSS_CC = $(ZIG) x86_64-linux-gnu.2.17
$(DIST)/cores/linux-arm64/%: CROSS_CC = $(ZIG) aarch64-linux-gnu.2.17
$(DIST_CORES): $(SINGLE) .ci/dist.mk
	@echo "compile $@"
	@mkdir -p $(@D)
	@$(CROSS_CC) -O2 -s -std=c11 -fno-math-errno -shared -I$(LUAJIT_HEADERS) -o $@ \
	  $(DIST)/sdlcollide.c $(CROSS_LIBS)

$(DIST)/sdlcollide.zip: $(DIST_CORES) $(DIST_LUA) LICENSE
	@echo "pack $@"
	@rm -rf $@ $(DIST)/sdlcollide
	@for file in $(DIST_LUA); do install -D -m 644 $$file $(DIST)/$${file#lua/} || exit; done
	@for file in $(DIST_CORES); do \
	  install -D $$file $(DIST)/sdlcollide/bin/$${file#$(DIST)/cores/} || exit; done
	@cp LICENSE $(DIST)/sdlcollide
	@cd $(DIST) && zip -q -r -X sdlcollide.zip sdlcollide
