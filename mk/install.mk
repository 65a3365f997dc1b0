# make install             into PREFIX, under DESTDIR if given; see docs/install.md
# make uninstall           removes what install put there, and nothing else
# make dist                build/hpchelp-VERSION.tar.gz
# make deb, make rpm       a package from that archive, in build/packages/
# make test-install        installs a clone and the packages, and asks each a question; needs root
# make test-old-libraries  builds and tests with the compiler and libraries of RHEL 8's time

PREFIX ?= /usr/local
ARCHIVE := $(BUILD)/hpchelp-$(VERSION).tar.gz

.PHONY: install uninstall dist deb rpm test-install test-old-libraries

# Paths reach the script as variables, so that their spaces and quotes stay text.
install uninstall: export INSTALL_PREFIX := $(PREFIX)
install uninstall: export INSTALL_DESTDIR := $(DESTDIR)

install: all
	@scripts/install-tree install $(BUILD) $(VERSION)

uninstall:
	@scripts/install-tree uninstall

dist:
	@scripts/package dist $(ARCHIVE)

deb rpm: dist
	@scripts/install-packages build $@
	@scripts/package $@ $(ARCHIVE)

test-install:
	@scripts/install-packages build test deb rpm install
	$(PYTEST) -rs tests/install

test-old-libraries:
	@scripts/install-packages build test
	scripts/test-old-libraries $(BUILD)/old
