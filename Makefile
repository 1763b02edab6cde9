# Targets: all, check, install, uninstall, dist, clean.
# A tool or a module whose libraries are missing is left out, and make says so. WITHOUT='gif lpcsay' leaves them out on
# purpose.
VERSION := 1.0.0
PREFIX ?= /usr/local
BUILD ?= build
CFLAGS ?= -O2
DIST ?= bendkit-$(VERSION).tar.gz
PKG_CONFIG ?= pkg-config
CASCADES ?= /usr/share/opencv4/haarcascades

.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:
.PHONY: all check install uninstall dist clean modules print-flags print-tools

# What each tool and each module links, by pkg-config's names. A tool that is not listed needs $(PICTURES) alone.
PICTURES := libpng zlib libisal libjpeg libexif lcms2 libwebp libwebpdemux libwebpmux
SOUNDS := sndfile soxr libebur128
TYPE := pangocairo pangoft2 fontconfig glib-2.0

NEEDS_aquasound-render := $(SOUNDS)

NEEDS_bendkit-studio := $(PICTURES) libmicrohttpd jansson

NEEDS_kinetext-render := $(PICTURES) $(TYPE)

NEEDS_lolcaption := $(PICTURES) $(TYPE)

NEEDS_lpcsay := $(SOUNDS) flite

NEEDS_mesh-render := $(PICTURES) assimp embree jansson

NEEDS_vectext-render := $(PICTURES) hersheyfont glib-2.0

NEEDS_gif := giflib cgif imagequant
NEEDS_av := libavformat libavcodec libavfilter libavutil libswscale libswresample lcms2
NEEDS_chart := libpng
NEEDS_heif := libheif libexif lcms2
NEEDS_sound := $(SOUNDS)
NEEDS_tiff := libtiff-4 libexif lcms2
NEEDS_tiled := libxml-2.0 jansson libzstd zlib

# Libraries that upstream ships without a pkg-config file.
EMBREE := embree$(shell $(CC) $(CPPFLAGS) -E -include embree4/rtcore.h -x c /dev/null >/dev/null 2>&1 && echo 4 || echo 3)
HEADER_embree := $(EMBREE)/rtcore.h
LINK_embree := -l$(EMBREE)
HEADER_flite := flite/flite.h
LINK_flite := -lflite_cmu_us_rms -lflite_usenglish -lflite_cmulex -lflite
HEADER_giflib := gif_lib.h
LINK_giflib := -lgif
HEADER_hersheyfont := hersheyfont.h
LINK_hersheyfont := -lhersheyfont

# The shared sources that include the headers of each group.
PICTURE_SOURCES := $(wildcard $(addprefix common/codec/,png/* jpeg/* webp/* metadata*))
SOUND_SOURCES := $(wildcard common/codec/sound/* common/audio/resampler* common/audio/loudness* common/app/sound_*)
SOUND_SOURCES := $(filter-out common/codec/sound/format.c,$(SOUND_SOURCES))
TYPE_SOURCES := $(wildcard common/image/text/*)

SOUND_TOOLS := aquasound-render lpcsay
ALL_TOOLS := $(sort $(basename $(notdir $(wildcard cmd/*.c))))
ALL_MODULES := $(sort $(notdir $(patsubst %/,%,$(dir $(wildcard common/modules/*/*.c)))))
needs = $(or $(NEEDS_$1),$(PICTURES))
packaged = $(foreach library,$1,$(if $(HEADER_$(library)),,$(library)))
probe = $(if $(HEADER_$1),$(CC) $(CPPFLAGS) -E -include $(HEADER_$1) -x c /dev/null,$(PKG_CONFIG) --exists $1)
LIBRARIES := $(sort $(foreach part,$(ALL_TOOLS) $(ALL_MODULES),$(call needs,$(part))))
MISSING := $(shell $(foreach library,$(LIBRARIES),$(call probe,$(library)) >/dev/null 2>&1 || echo $(library);))
lacks = $(filter $(MISSING),$(call needs,$1))
LACKING := $(foreach part,$(filter-out $(WITHOUT),$(ALL_TOOLS) $(ALL_MODULES)),$(if $(call lacks,$(part)),$(part)))
LEFT_OUT := $(strip $(WITHOUT) $(LACKING))

TOOLS := $(filter-out $(LEFT_OUT),$(ALL_TOOLS))
PROGRAMS := $(TOOLS:%=$(BUILD)/bin/%)

# bendkit links the picture effects that need no further libraries, and loads the others as modules.
STAGES := $(filter-out bendkit bendkit-studio beatcut $(SOUND_TOOLS),$(TOOLS))
LOADED_STAGES := $(foreach tool,$(STAGES),$(if $(NEEDS_$(tool)),$(tool)))
module_file = $(patsubst %,$(BUILD)/lib/bendkit/%.so,$(1:-render=))
MODULES := $(call module_file,$(filter-out $(LEFT_OUT),$(ALL_MODULES)) $(LOADED_STAGES))
UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/unit/%,$(sort $(wildcard tests/unit/test_*.c)))

sources_in = $(sort $(wildcard $1/*.c $1/*/*.c))
SOURCES := $(filter-out common/fx/% common/modules/% common/hosts/%,$(call sources_in,common/*))
SOURCES += $(foreach tool,$(TOOLS),$(call sources_in,common/fx/$(tool:-render=)))
SOURCES := $(filter-out $(if $(filter $(MISSING),$(PICTURES)),$(PICTURE_SOURCES)),$(SOURCES))
SOURCES := $(filter-out $(if $(filter $(MISSING),$(SOUNDS)),$(SOUND_SOURCES)),$(SOURCES))
SOURCES := $(filter-out $(if $(filter $(MISSING),$(TYPE)),$(TYPE_SOURCES)),$(SOURCES))

effect_row = $(if $(NEEDS_$1),LOADED("$1",$(1:-render=),"$(filter-out $(PICTURES),$(NEEDS_$1))"),LINKED("$1",$(1:-render=)))
TOOLBOX := -DBENDKIT_TOOLS='"$(TOOLS)"' -DEFFECTS='$(foreach tool,$(STAGES),$(call effect_row,$(tool)))'

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla -Wundef \
	-Wno-missing-field-initializers -Wno-psabi
# Contraction stays off because fused multiply-add would make results depend on the CPU level.
FLAGS := -std=c17 -D_GNU_SOURCE -DBENDKIT_VERSION='"$(VERSION)"' -Icommon -isystem $(BUILD)/tables -pthread -fPIC -fvisibility=hidden \
	-ffp-contract=off -fno-math-errno -fno-trapping-math $(WARNINGS) \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(call packaged,$(filter-out $(MISSING),$(LIBRARIES)))))
link = -Wl,--as-needed $(shell $(PKG_CONFIG) --libs $(call packaged,$1)) $(foreach library,$1,$(LINK_$(library))) \
	-lm -ldl -pthread $(LDLIBS)
LINK_PROGRAM = $(CC) $(CFLAGS) $(LDFLAGS)
# See common/io/module.h.
LINK_MODULE = $(CC) $(CFLAGS) -shared $(LDFLAGS) -Wl,-u,module_attach
TEST_LIBRARIES := $(sort $(foreach tool,$(TOOLS),$(call needs,$(tool))))

# A file named *_kernel.c is compiled once for each CPU level; see common/base/cpu.h.
ifneq ($(findstring x86_64,$(shell $(CC) -dumpmachine)),)
AVX2_KERNELS := %_kernel.c
AVX512_KERNELS := $(patsubst %.h,%.c,$(shell grep -rl --include='*_kernel.h' KERNEL_DECLARE_AVX512 common))
endif
objects = $(1:%.c=$(BUILD)/obj/%.o) $(patsubst %.c,$(BUILD)/obj/%.avx2.o,$(filter $(AVX2_KERNELS),$1)) \
	$(patsubst %.c,$(BUILD)/obj/%.avx512.o,$(filter $(AVX512_KERNELS),$1))
AVX2 := -mavx2 -mbmi -mbmi2
AVX512 := $(AVX2) -mavx512f -mavx512vl -mavx512bw -mavx512dq
COMPILE = $(CC) $(FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@
LIBRARY := $(BUILD)/libbendkit.a

all: $(PROGRAMS) modules
	@$(foreach part,$(LACKING),echo 'left out $(part), which needs $(call lacks,$(part)); see scripts/setup' >&2;)
	@test -d '$(CASCADES)' || echo 'left out finding faces, which needs opencv-data; see scripts/setup' >&2

modules: $(MODULES)
	@rm -f $(call module_file,$(LEFT_OUT))

# Objects depend on this record of the settings, so that changing one rebuilds them.
SETTINGS := $(CC) $(CPPFLAGS) $(CFLAGS) $(VERSION) $(TOOLS)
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

$(LIBRARY): $(call objects,$(SOURCES))
	@rm -f $@
	@$(AR) qcs $@ $^

# The tables that find faces are built in, so that no result depends on what is installed later.
$(BUILD)/tables/frontal_cascade.inc: $(wildcard $(CASCADES)/haarcascade_frontalface_alt.xml)
$(BUILD)/tables/second_cascade.inc: $(wildcard $(CASCADES)/haarcascade_frontalface_default.xml)
$(BUILD)/tables/profile_cascade.inc: $(wildcard $(CASCADES)/haarcascade_profileface.xml)
$(BUILD)/tables/%_cascade.inc: scripts/cascade-table
	@mkdir -p $(@D)
	@scripts/cascade-table $* $(filter %.xml,$^) > $@

$(BUILD)/obj/common/image/subject/faces.o print-flags: $(patsubst %,$(BUILD)/tables/%_cascade.inc,frontal second profile)

$(BUILD)/obj/cmd/bendkit.o $(BUILD)/obj/common/effect/list.o: FLAGS += $(TOOLBOX)

$(BUILD)/bin/%: $(BUILD)/obj/cmd/%.o $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK_PROGRAM) $^ $(call link,$(call needs,$*)) -o $@

$(call module_file,$(LOADED_STAGES)): $(BUILD)/lib/bendkit/%.so: $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK_MODULE) -Wl,-u,$*_effect $^ $(call link,$(NEEDS_$*) $(NEEDS_$*-render)) -o $@

$(BUILD)/lib/bendkit/%.so: $$(call objects,$$(sort $$(wildcard common/modules/$$*/*.c))) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK_MODULE) $^ $(call link,$(call needs,$*)) -o $@

$(BUILD)/unit/%: $(BUILD)/obj/tests/unit/%.o $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK_PROGRAM) $^ $(call link,$(TEST_LIBRARIES)) -lcmocka -o $@

$(BUILD)/fuzz/%: $(BUILD)/obj/tests/fuzz/%.o $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK_PROGRAM) -fsanitize=fuzzer $^ $(call link,$(TEST_LIBRARIES)) -o $@

# Files run side by side. Within a file, bats would sleep a second whenever it waits for a free core.
check: all $(UNIT_TESTS)
	@parallel --keep-order ::: $(UNIT_TESTS)
	BIN='$(abspath $(BUILD))/bin' bats --jobs "$$(nproc)" --no-parallelize-within-files \
		--print-output-on-failure $(BATS_FLAGS) tests/cli

SHARE = $(DESTDIR)$(PREFIX)/share
MODULE_FOLDER = $(DESTDIR)$(PREFIX)/lib/bendkit
install: all
	install -d '$(DESTDIR)$(PREFIX)/bin' '$(MODULE_FOLDER)' '$(SHARE)/man/man1' '$(SHARE)/man/man5' '$(SHARE)/man/man7' \
		'$(SHARE)/bash-completion/completions' '$(SHARE)/zsh/site-functions' '$(SHARE)/fish/vendor_completions.d'
	install -m 755 $(PROGRAMS) '$(DESTDIR)$(PREFIX)/bin'
	$(if $(MODULES),install -m 644 $(MODULES) '$(MODULE_FOLDER)')
	install -m 644 $(TOOLS:%=man/%.1) '$(SHARE)/man/man1'
	install -m 644 man/*.5 '$(SHARE)/man/man5'
	install -m 644 man/*.7 '$(SHARE)/man/man7'
	set -e; umask 022; for tool in $(TOOLS); do \
		$(BUILD)/bin/$$tool --completion bash > '$(SHARE)/bash-completion/completions/'$$tool; \
		$(BUILD)/bin/$$tool --completion zsh > '$(SHARE)/zsh/site-functions/_'$$tool; \
		$(BUILD)/bin/$$tool --completion fish > '$(SHARE)/fish/vendor_completions.d/'$$tool.fish; \
	done

uninstall:
	rm -f $(patsubst man/%,'$(SHARE)/man/man5/%',$(wildcard man/*.5))
	rm -f $(patsubst man/%,'$(SHARE)/man/man7/%',$(wildcard man/*.7))
	rm -f $(patsubst %,'$(MODULE_FOLDER)/%.so',$(ALL_MODULES) $(ALL_TOOLS:-render=))
	set -e; for tool in $(ALL_TOOLS); do \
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
	@printf '%s\n' $(FLAGS) $(TOOLBOX)

print-tools:
	@printf '%s\n' $(TOOLS)

# Each of the other ways in adds its own rules to all, install and uninstall.
include $(wildcard common/hosts/*/build.mk)

-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d $(BUILD)/obj/*/*/*/*.d $(BUILD)/obj/*/*/*/*/*.d)
