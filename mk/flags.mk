# How the programs are hardened and linked. docs/install.md says why.

# Loading its libraries takes longer than hpchelp's own work, so it is linked with the archives of
# those in STATIC that have one. `make STATIC=` shares them all.
STATIC ?= icuuc icudata sqlite3 pcre2-8 jansson readline tinfo
# The folders searched before LD_LIBRARY_PATH: "auto", a list with colons, or nothing.
RPATH ?= auto
# `make HARDEN=` leaves hardening to CFLAGS and LDFLAGS. These come later, so they win anyway.
HARDEN ?= yes

ifneq ($(HARDEN),)
# FORTIFY needs optimisation, hides faults from the sanitizers, and may be chosen already.
PREDEFINED := $(shell $(CC) $(CPPFLAGS) $(CFLAGS) -dM -E -x c /dev/null 2>/dev/null | \
	grep -ow -e __OPTIMIZE__ -e _FORTIFY_SOURCE)
OWN_CHECKS := $(findstring -fsanitize,$(CFLAGS))$(findstring _FORTIFY_SOURCE,$(CPPFLAGS) $(CFLAGS) $(PREDEFINED))
FORTIFY := $(if $(OWN_CHECKS),,$(if $(filter __OPTIMIZE__,$(PREDEFINED)),-D_FORTIFY_SOURCE=2))
HARDEN_CFLAGS := -fPIE -fstack-protector-strong -fstack-clash-protection $(FORTIFY)
HARDEN_LDFLAGS := -pie -Wl,-z,relro,-z,now,-z,noexecstack
endif

# $(call link,ARCHIVES), followed by objects and libraries.
link = scripts/link $@ '$(1)' '$(RPATH)' '$(CC)' $(HARDEN_LDFLAGS) $(CFLAGS) $(LDFLAGS)
