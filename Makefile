# Targets: all, check, install, uninstall, dist, clean. GIF=0 builds without the GIF libraries.
VERSION := 1.0.0
PREFIX ?= /usr/local
BUILD ?= build
CFLAGS ?= -O2
GIF ?= 1
DIST ?= bendkit-$(VERSION).tar.gz
PKG_CONFIG ?= pkg-config

.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all check install uninstall dist clean print-flags print-tools

PACKAGES := libpng zlib libisal libjpeg libexif lcms2 libwebp libwebpdemux libwebpmux inih \
	sndfile soxr pangocairo pangoft2 fontconfig smf
SOURCES := $(sort $(wildcard common/*/*.c common/fx/*/*.c))
ifeq ($(GIF),0)
SOURCES := $(filter-out common/codec/gif_%,$(SOURCES))
else
PACKAGES += libgif cgif imagequant
endif
TOOLS := $(sort $(basename $(notdir $(wildcard cmd/*.c))))
PROGRAMS := $(TOOLS:%=$(BUILD)/bin/%)
UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/unit/%,$(sort $(wildcard tests/unit/test_*.c)))

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla -Wundef \
	-Wno-missing-field-initializers -Wno-psabi
# Contraction stays off because fused multiply-add would make results depend on the CPU level.
FLAGS := -std=c17 -D_GNU_SOURCE -DBENDKIT_VERSION='"$(VERSION)"' -DBENDKIT_GIF=$(GIF) -Icommon -pthread \
	-ffp-contract=off -fno-math-errno -fno-trapping-math $(WARNINGS) \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(PACKAGES)))
# Every program is offered every library; --as-needed keeps the ones that it calls.
LIBS := -Wl,--as-needed $(shell $(PKG_CONFIG) --libs $(PACKAGES)) \
	-lflite_cmu_us_rms -lflite_usenglish -lflite_cmulex -lflite -lhersheyfont -lm -pthread

# A file named *_kernel.c is compiled once for each CPU level; see common/base/cpu.h.
KERNELS := $(filter %_kernel.c,$(SOURCES))
OBJECTS := $(SOURCES:%.c=$(BUILD)/obj/%.o)
ifneq ($(findstring x86_64,$(shell $(CC) -dumpmachine)),)
OBJECTS += $(KERNELS:%.c=$(BUILD)/obj/%.avx2.o) $(KERNELS:%.c=$(BUILD)/obj/%.avx512.o)
endif
AVX2 := -mavx2 -mbmi -mbmi2
AVX512 := $(AVX2) -mavx512f -mavx512vl -mavx512bw -mavx512dq
COMPILE = $(CC) $(FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@
LIBRARY := $(BUILD)/libbendkit.a

all: $(PROGRAMS)

# Objects depend on this record of the settings, so that changing one rebuilds them.
SETTINGS := $(CC) $(CPPFLAGS) $(CFLAGS) $(GIF) $(VERSION)
ifneq ($(SETTINGS),$(file <$(BUILD)/settings))
.PHONY: $(BUILD)/settings
endif
$(BUILD)/settings:
	$(shell mkdir -p $(@D))$(file >$@,$(SETTINGS))

$(BUILD)/obj/%.o: %.c $(BUILD)/settings
	@mkdir -p $(@D)
	$(COMPILE) $(if $(filter %_kernel.c,$<),-ftree-vectorize)

$(BUILD)/obj/%.avx2.o: %.c $(BUILD)/settings
	@mkdir -p $(@D)
	$(COMPILE) -ftree-vectorize -DKERNEL_LEVEL=avx2 $(AVX2)

$(BUILD)/obj/%.avx512.o: %.c $(BUILD)/settings
	@mkdir -p $(@D)
	$(COMPILE) -ftree-vectorize -DKERNEL_LEVEL=avx512 $(AVX512)

$(LIBRARY): $(OBJECTS)
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/bin/%: $(BUILD)/obj/cmd/%.o $(LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) $(LDLIBS) -o $@

$(BUILD)/unit/%: $(BUILD)/obj/tests/unit/%.o $(LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) $(LDLIBS) -lcmocka -o $@

$(BUILD)/fuzz/%: $(BUILD)/obj/tests/fuzz/%.o $(LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) $^ $(LIBS) $(LDLIBS) -o $@

check: $(PROGRAMS) $(UNIT_TESTS)
	@set -e; for test in $(UNIT_TESTS); do $$test; done
	BIN='$(abspath $(BUILD))/bin' bats --jobs "$$(nproc)" --print-output-on-failure tests/cli

SHARE = $(DESTDIR)$(PREFIX)/share
install: $(PROGRAMS)
	install -d '$(DESTDIR)$(PREFIX)/bin' '$(SHARE)/man/man1' '$(SHARE)/man/man7' \
		'$(SHARE)/bash-completion/completions' '$(SHARE)/zsh/site-functions' '$(SHARE)/fish/vendor_completions.d'
	install -m 755 $(PROGRAMS) '$(DESTDIR)$(PREFIX)/bin'
	install -m 644 $(TOOLS:%=man/%.1) '$(SHARE)/man/man1'
	install -m 644 man/bendkit.7 '$(SHARE)/man/man7'
	set -e; umask 022; for tool in $(TOOLS); do \
		$(BUILD)/bin/$$tool --completion bash > '$(SHARE)/bash-completion/completions/'$$tool; \
		$(BUILD)/bin/$$tool --completion zsh > '$(SHARE)/zsh/site-functions/_'$$tool; \
		$(BUILD)/bin/$$tool --completion fish > '$(SHARE)/fish/vendor_completions.d/'$$tool.fish; \
	done

uninstall:
	rm -f '$(SHARE)/man/man7/bendkit.7'
	set -e; for tool in $(TOOLS); do \
		rm -f '$(DESTDIR)$(PREFIX)/bin/'$$tool '$(SHARE)/man/man1/'$$tool.1 \
			'$(SHARE)/bash-completion/completions/'$$tool '$(SHARE)/zsh/site-functions/_'$$tool \
			'$(SHARE)/fish/vendor_completions.d/'$$tool.fish; \
	done

dist:
	tar --transform 's,^,bendkit-$(VERSION)/,S' --sort=name --owner=0 --group=0 -czf '$(DIST)' \
		Makefile README.md .ci .clang-format .clang-tidy cmd common man scripts tests

clean:
	rm -rf $(BUILD) '$(DIST)'

print-flags:
	@printf '%s\n' $(FLAGS)

print-tools:
	@printf '%s\n' $(TOOLS)

-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d $(BUILD)/obj/*/*/*/*.d)
