# The Python module, which is plain text. Debian's interpreter looks in the first two of these folders.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
PYTHON_VERSION = $(shell $(PYTHON) -c 'import sys; print("%d.%d" % sys.version_info[:2])' 2>/dev/null)
DEBIAN_PACKAGES_/usr = python3/dist-packages
DEBIAN_PACKAGES_/usr/local = python$(or $(PYTHON_VERSION),3)/dist-packages
PYTHON_PACKAGES ?= $(PREFIX)/lib/$(or $(if $(wildcard /etc/debian_version),$(DEBIAN_PACKAGES_$(PREFIX))), \
	python$(or $(PYTHON_VERSION),3)/site-packages)
PYTHON_FOLDER = $(DESTDIR)$(PYTHON_PACKAGES)/bendkit
.PHONY: install-python uninstall-python

install-python:
	install -d '$(PYTHON_FOLDER)'
	install -m 644 $(wildcard common/hosts/python/bendkit/*.py) common/hosts/python/bendkit/py.typed '$(PYTHON_FOLDER)'

uninstall-python:
	rm -rf '$(PYTHON_FOLDER)'

install: $(if $(filter python,$(WITHOUT)),,$(if $(HAS_LIBRARY),install-python))
uninstall: uninstall-python
