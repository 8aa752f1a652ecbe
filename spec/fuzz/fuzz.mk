# libFuzzer targets, under ASan and UBSan. Each keeps its corpus and findings beside its program.

FUZZ_SECONDS ?= 60
FUZZ_FLAGS ?=
FUZZ_CORPUS ?= corpus
FUZZ_TARGETS ?= $(basename $(notdir $(wildcard spec/fuzz/*.c)))
FUZZERS := $(addprefix $(BUILD)/spec/fuzz/,$(FUZZ_TARGETS))

ifeq ($(VARIANT),fuzz)
REQUIRED += -fsanitize=fuzzer-no-link $(SANITIZERS) -DSC_ASSERTS
# Tracing comparisons finds the magic numbers of file formats. Elsewhere it only costs time.
$(call objects,$(ENGINE) $(wildcard spec/c/*.c spec/fuzz/*/*.c)): \
  REQUIRED += -fno-sanitize-coverage=trace-cmp
endif

# Some seeds are made by the module itself, as it is built without sanitizers.
WITH_SEEDING_BUILD := $(subst $(BUILD),build/$(notdir $(LUA)),$(WITH_BUILD))

.PHONY: fuzz fuzzers $(FUZZERS:=.run)

fuzz:
	@.ci/packages $(LUA) build fuzz
	@$(MAKE) $(JOBS) core
	@$(MAKE) $(JOBS) fuzzers VARIANT=fuzz CC=clang CFLAGS="-O1 -g"

fuzzers: $(FUZZERS:=.run)

$(FUZZERS:=.run): %.run: %
	@mkdir -p $<.$(FUZZ_CORPUS)
	@$(WITH_SEEDING_BUILD) $$(.ci/lua $(LUA) path) spec/fuzz/seeds.lua $(<F) $<.$(FUZZ_CORPUS)
	@echo "fuzz $(<F) for $(FUZZ_SECONDS) s"
	@$< -max_total_time=$(FUZZ_SECONDS) $(FUZZ_FLAGS) -max_len=$(if $(filter saved_world,$(<F)),4096,2048) -timeout=30 -artifact_prefix=$<- \
	  $<.$(FUZZ_CORPUS) >$<.log 2>&1 || { grep -v '^#[0-9]' $<.log; exit 1; }
	@echo "$(<F): $$(tail -n 1 $<.log)"

$(BUILD)/spec/fuzz/image: $(call objects,$(READERS) $(CODECS))
$(BUILD)/spec/fuzz/world: $(call objects,spec/fuzz/support/oracle.c spec/c/validate.c)
$(BUILD)/spec/fuzz/saved_world: $(call objects,$(CORE) spec/c/validate.c)
$(BUILD)/spec/fuzz/saved_world.o: INCLUDES = $(LUA_CFLAGS)
$(FUZZERS): %: %.o $(call objects,$(ENGINE))
	@echo "link $@"
	@$(CC) $(CFLAGS) $(REQUIRED) -fsanitize=fuzzer $(LDFLAGS) -o $@ $^ $(IMAGE_LIBS) $(LUA_LIBS) -lm
