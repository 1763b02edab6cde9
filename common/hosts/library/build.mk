# libbendkit.so, with its header, its pkg-config file and its page. The modules are found beside it.
SONAME := libbendkit.so.1
SHARED_LIBRARY := $(BUILD)/lib/$(SONAME)
LIB_FOLDER = $(DESTDIR)$(PREFIX)/lib
HAS_LIBRARY := $(if $(filter library,$(WITHOUT))$(filter $(MISSING),$(PICTURES)),,yes)
.PHONY: library install-library uninstall-library

$(SHARED_LIBRARY): $(call objects,$(wildcard common/hosts/library/*.c)) $(LIBRARY) common/hosts/library/exports.map
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) -shared $(LDFLAGS) -Wl,-soname,$(SONAME) -Wl,--version-script,$(filter %.map,$^) \
		$(filter-out %.map,$^) $(call link,$(PICTURES)) -o $@
	@ln -sf $(SONAME) $(@D)/libbendkit.so

library: $(if $(HAS_LIBRARY),$(SHARED_LIBRARY))
	@$(if $(filter $(MISSING),$(PICTURES)),echo 'left out libbendkit.so and all that uses it' >&2)

install-library: library
	install -d '$(LIB_FOLDER)/pkgconfig' '$(DESTDIR)$(PREFIX)/include' '$(SHARE)/man/man3'
	install -m 644 $(SHARED_LIBRARY) '$(LIB_FOLDER)'
	ln -sf $(SONAME) '$(LIB_FOLDER)/libbendkit.so'
	install -m 644 common/hosts/library/bendkit.h '$(DESTDIR)$(PREFIX)/include'
	install -m 644 man/libbendkit.3 '$(SHARE)/man/man3'
	umask 022; printf '%s\n' 'prefix=$(PREFIX)' 'libdir=$${prefix}/lib' 'includedir=$${prefix}/include' '' \
		'Name: bendkit' 'Description: Effects that glitch, warp and recolour pictures and sound' 'Version: $(VERSION)' \
		'Cflags: -I$${includedir}' 'Libs: -L$${libdir} $(if $(filter /usr,$(PREFIX)),,$(RUN_PATH) )-lbendkit' \
		> '$(LIB_FOLDER)/pkgconfig/bendkit.pc'

# Outside /usr, programs would not find the library until someone ran ldconfig.
RUN_PATH := -Wl,-rpath,$${libdir}

uninstall-library:
	rm -f '$(LIB_FOLDER)/$(SONAME)' '$(LIB_FOLDER)/libbendkit.so' '$(LIB_FOLDER)/pkgconfig/bendkit.pc' \
		'$(DESTDIR)$(PREFIX)/include/bendkit.h' '$(SHARE)/man/man3/libbendkit.3'

all: library
install: $(if $(HAS_LIBRARY),install-library)
uninstall: uninstall-library
