# make               build; installs and downloads nothing
# make run Q="..."   install what is missing, build and ask (SITE=labic tries a pack)
# make test          unit and whole-program tests, then again under ASan and UBSan
# make test-cluster  tests against a real Slurm cluster on this machine; needs root
# make eval          how well questions find their answers (see docs/search.md)
# make bench         speed beside other tools (see docs/speed.md)
# make lint          formatting, static analysis and strict compilation
# make fuzz          and fuzz-quick: see mk/fuzz.mk
# make install       and uninstall, dist, deb, rpm and their tests: see mk/install.mk

VERSION := 0.1.0
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
PYTEST ?= pytest-3
JOBS := $(shell nproc 2>/dev/null || echo 1)
SUBMAKE := $(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS))

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
libs = $(shell $(PKG_CONFIG) --libs $(1))
INCLUDES := $(shell $(PKG_CONFIG) --cflags sqlite3 icu-uc libpcre2-8 jansson yaml-0.1 libcurl libxml-2.0 2>/dev/null)
LANGUAGE_FLAGS := -std=gnu11 -D_GNU_SOURCE -DHPCHELP_VERSION='"$(VERSION)"' -Isrc $(INCLUDES)
COMMON_LIBS = $(call libs,sqlite3 icu-uc libpcre2-8 jansson) -lm
PACK_LIBS = $(call libs,yaml-0.1 libxml-2.0) -lcmark

include mk/flags.mk

SOURCES := $(sort $(wildcard src/*/*.c))
UNIT_SOURCES := $(sort $(wildcard tests/*/test_*.c))
C_FILES := $(SOURCES) $(wildcard src/*/*.h tests/*/*.c tests/*/*.h)
SCRIPTS := .ci/run completions/hpchelp.bash etc/profile.d/hpchelp.sh $(wildcard scripts/* tests/cluster/slurm-*)
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

LIBRARY := $(BUILD)/obj/libhpchelp.a
HPCHELP := $(BUILD)/bin/hpchelp
ADMIN := $(BUILD)/bin/hpchelp-admin
NET := $(BUILD)/libexec/hpchelp-net
SHARE := $(BUILD)/share/hpchelp
CATALOGS := $(patsubst locales/%.po,$(SHARE)/locale/%.mo,$(wildcard locales/*.po))
SNIPPETS := $(addprefix $(BUILD)/,$(wildcard etc/profile.d/*))
WEB_ASSETS := $(patsubst %,$(SHARE)/%,$(wildcard web/*))
UNITS := $(patsubst %.c,$(BUILD)/%,$(UNIT_SOURCES))

.PHONY: all run test test-here test-unit test-cluster eval bench calibrate lint strict tidy format messages clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(HPCHELP) $(ADMIN) $(NET) $(CATALOGS) $(SHARE)/core.db $(SNIPPETS) $(WEB_ASSETS)

$(BUILD)/obj/checked:
	@scripts/install-packages --check build
	@mkdir -p $(@D) && touch $@

$(BUILD)/obj/tests/%.o: WARNINGS := -Wall -Itests
$(BUILD)/obj/%.o: %.c Makefile mk/flags.mk | $(BUILD)/obj/checked
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE_FLAGS) $(WARNINGS) $(HARDEN_CFLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(LIBRARY): $(call objects,$(filter-out %/main.c src/net/%,$(SOURCES)))
	@rm -f $@
	$(AR) qcs $@ $^

$(HPCHELP): $(call objects,src/cli/main.c) $(LIBRARY)
	@mkdir -p $(@D)
	$(call link,$(STATIC)) $^ $(COMMON_LIBS) -lreadline

$(ADMIN): $(call objects,src/admin/main.c) $(LIBRARY)
	@mkdir -p $(@D)
	$(call link) $^ $(COMMON_LIBS) $(PACK_LIBS)

# Merely linking libcurl slows a start by milliseconds, so only this program does.
$(NET): $(call objects,$(filter src/net/%,$(SOURCES))) $(LIBRARY)
	@mkdir -p $(@D)
	$(call link) $^ $(call libs,libcurl)

$(SHARE)/locale/%.mo: locales/%.po | $(BUILD)/obj/checked
	@mkdir -p $(@D)
	msgfmt --check-format -o $@ $<

$(SHARE)/web/%: web/%
	@mkdir -p $(@D)
	cp $< $@

$(BUILD)/etc/%: etc/%
	@mkdir -p $(@D)
	cp $< $@

$(SHARE)/core.db: $(ADMIN) kb/core $(wildcard kb/core/* kb/core/*/*)
	@mkdir -p $(@D)
	$(ADMIN) build kb/core -o $@

$(BUILD)/tests/%: $(BUILD)/obj/tests/%.o $(call objects,$(wildcard tests/support/*.c)) $(LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(COMMON_LIBS) $(PACK_LIBS) $(call libs,cmocka) -o $@

# The question reaches the shell as a variable, so that its quotes and dollars stay text.
# Status 1 means "no sure answer", which is no failure of the build.
unexport Q
MAKEOVERRIDES := $(filter BUILD=% CC=% PKG_CONFIG=% PYTEST=%,$(MAKEOVERRIDES))
run: export QUESTION := $(value Q)
run:
	@scripts/install-packages build >&2
	@$(SUBMAKE) -s all >&2
	@$(if $(SITE),$(ADMIN) build kb/sites/$(SITE) -o $(BUILD)/$(SITE).db >/dev/null)
	@$(HPCHELP) $(if $(SITE),--db $(BUILD)/$(SITE).db) $(if $(value Q),-- "$$QUESTION",--help) \
		|| [ $$? = 1 ]

test:
	@scripts/install-packages build test
	@scripts/install-packages browser || echo "Without these, the browser tests are skipped."
	@$(SUBMAKE) -s test-here
	@$(SUBMAKE) -s test-here BUILD=$(BUILD)/sanitize CFLAGS='$(SANITIZE)' STATIC= MARKS='not content'

test-unit: all $(UNITS)
	@failed=0; for unit in $(UNITS); do HPCHELP_BUILD=$(BUILD) $$unit || failed=1; done; exit $$failed

test-here: test-unit
	HPCHELP_BUILD=$(BUILD) $(PYTEST) -n $(JOBS) --dist loadfile tests/program -m '$(MARKS)'

# Each file has a lab of its own, and most of its time is spent waiting.
test-cluster:
	@scripts/install-packages build test cluster
	@$(SUBMAKE) -s all
	$(if $(filter 0,$(shell id -u)),,sudo) env HPCHELP_BUILD=$(BUILD) $(PYTEST) \
		-n 3 --dist loadfile tests/cluster

eval: all
	HPCHELP_BUILD=$(BUILD) python3 -B tests/support/scoring.py $(EVAL)
	$(if $(EVAL),,HPCHELP_BUILD=$(BUILD) python3 -B tests/support/page_scoring.py)

bench:
	@scripts/install-packages build cluster bench
	@$(SUBMAKE) -s all
	HPCHELP_BUILD=$(BUILD) PYTHONPATH=tests/support /usr/bin/python3 -B tests/bench/bench.py $(BENCH)

calibrate: all $(BUILD)/tests/tools/signs
	HPCHELP_BUILD=$(BUILD) python3 -B tests/support/calibration.py

lint:
	@scripts/install-packages build test lint
	@clang-format --dry-run -Werror $(C_FILES)
	@$(SUBMAKE) -s strict tidy
	shellcheck $(SCRIPTS)
	flake8 tests
	NODE_PATH=/usr/share/nodejs eslint --format unix web
	tsc --project jsconfig.json

strict:
	$(CC) $(LANGUAGE_FLAGS) $(WARNINGS) -Werror -fsyntax-only $(SOURCES)

tidy: $(patsubst %.c,$(BUILD)/tidy/%.ok,$(filter %.c,$(C_FILES)))
$(BUILD)/tidy/%.ok: %.c .clang-tidy $(filter %.h,$(C_FILES))
	@mkdir -p $(@D)
	clang-tidy --quiet $< -- $(LANGUAGE_FLAGS) -Itests >$@.log 2>&1 || { cat $@.log; false; }
	@touch $@

format:
	@clang-format -i $(C_FILES)

messages:
	scripts/messages update

clean:
	rm -rf $(BUILD)

include mk/fuzz.mk
include mk/install.mk
-include $(wildcard $(BUILD)/obj/*/*/*.d)
