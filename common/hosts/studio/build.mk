# bendkit-studio is its own sources and its page, on the archive.
STUDIO_PAGE := $(sort $(wildcard common/hosts/studio/page/*))

$(BUILD)/tables/studio_page.inc: common/hosts/studio/embed-page.sh $(STUDIO_PAGE)
	@mkdir -p $(@D)
	@$^ > $@

$(BUILD)/obj/common/hosts/studio/page.o print-flags: $(BUILD)/tables/studio_page.inc

$(BUILD)/bin/bendkit-studio: $(call objects,cmd/bendkit-studio.c $(call sources_in,common/hosts/studio)) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK_PROGRAM) $^ $(call link,$(NEEDS_bendkit-studio)) -o $@
