# make fuzz        each target for FUZZ_SECONDS; FUZZ="log mail" picks some
# make fuzz-quick  the seeds, the inputs that once failed, and a fixed number of mutations

FUZZ_SECONDS ?= 120
FUZZ_CFLAGS := -O1 -gline-tables-only -fsanitize=address,undefined,fuzzer-no-link \
	-fno-sanitize-recover=all -fno-omit-frame-pointer
FUZZ_WRAPPED := runner_start runner_wait prober_new file_find_program
# One folder below the build, where it finds the index and the translations as hpchelp does.
FUZZER := $(BUILD)/fuzz/hpchelp-fuzz

.PHONY: fuzz fuzz-quick fuzzer

fuzzer:
	@scripts/install-packages build fuzz
	@$(SUBMAKE) -s all
	@$(SUBMAKE) -s $(FUZZER) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(FUZZ_CFLAGS)' WARNINGS=

fuzz: fuzzer
	python3 -B tests/fuzz/run.py $(FUZZER) --seconds $(FUZZ_SECONDS) $(FUZZ)

fuzz-quick: fuzzer
	python3 -B tests/fuzz/run.py $(FUZZER) $(FUZZ)

$(BUILD)/obj/tests/fuzz/%.o: LANGUAGE_FLAGS += -Itests
$(BUILD)/hpchelp-fuzz: $(call objects,$(wildcard tests/fuzz/*.c)) $(LIBRARY)
	$(CC) $(CFLAGS) -fsanitize=fuzzer $(FUZZ_WRAPPED:%=-Wl,--wrap=%) $^ $(COMMON_LIBS) $(PACK_LIBS) \
		-lreadline -o $@
