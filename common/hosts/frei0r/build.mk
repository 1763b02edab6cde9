# The frei0r plug-ins: bendkit.so for any chain, and bendkit_TOOL.so for each filter that gives a frame for a frame.
# They use libbendkit.so, from the folder above their own. This file is read before the library's.
FREI0R_TOOLS := $(filter-out %-render retime spritesheet wavbend,$(STAGES))
FREI0R_PLUGINS := $(patsubst %,$(BUILD)/lib/frei0r-1/%.so,bendkit $(FREI0R_TOOLS:%=bendkit_%))
FREI0R_FOLDER = $(DESTDIR)$(PREFIX)/lib/frei0r-1
LACKS_FREI0R := $(shell $(CC) $(CPPFLAGS) -E -include frei0r.h -x c /dev/null >/dev/null 2>&1 || echo yes)
HAS_FREI0R := $(if $(LACKS_FREI0R)$(filter frei0r library,$(WITHOUT))$(filter $(MISSING),$(PICTURES)),,yes)
.PHONY: frei0r install-frei0r uninstall-frei0r

# They differ in one string: the tool's name, which bendkit.so leaves empty.
$(FREI0R_PLUGINS): $(BUILD)/lib/frei0r-1/%.so: $(call objects,$(wildcard common/hosts/frei0r/*.c)) | $$(SHARED_LIBRARY)
	@mkdir -p $(@D)
	echo 'const char plugin_tool[] = "$(patsubst bendkit_%,%,$(filter bendkit_%,$*))";' | $(CC) $(CFLAGS) -fPIC -fvisibility=hidden -shared $(LDFLAGS) $^ \
		$(SHARED_LIBRARY) -x c - -Wl,-rpath,'$$ORIGIN/..' -lm -ldl -pthread -o $@

frei0r: $(if $(HAS_FREI0R),$(FREI0R_PLUGINS))
	@$(if $(LACKS_FREI0R),echo 'left out the plug-ins for editors; they need frei0r.h; see scripts/setup' >&2)

install-frei0r: frei0r
	install -d '$(FREI0R_FOLDER)'
	install -m 644 $(FREI0R_PLUGINS) '$(FREI0R_FOLDER)'

uninstall-frei0r:
	rm -f $(patsubst %,'$(FREI0R_FOLDER)/%.so',bendkit $(ALL_TOOLS:%=bendkit_%))

all: frei0r
install: $(if $(HAS_FREI0R),install-frei0r)
uninstall: uninstall-frei0r
