#include "fx/kinetext/layouts.h"

#include "base/memory.h"
#include "fx/kinetext/lockup.h"
#include "image/text/fonts.h"

typedef struct StoryLayout {
    Size size;
    Story story;
    struct StoryLayout *next;
} StoryLayout;

static bool set_in_type(Story *story, const KinetextParams *params, uint64_t seed, Error *error) {
    const TextStyle *style = &text_styles[params->style];
    const char *name = params->font.name;
    // Bebas Neue has no small letters.
    if (!name && params->keep_case && g_str_has_prefix(style->font, "Bebas Neue"))
        name = "Noto Sans Display";
    PangoFontDescription *font = fonts_find(name ? name : style->font, error);
    PangoFontDescription *minor_font = font && !name ? fonts_find(style->minor_font, error) : NULL;
    LockupRules rules = {style,
                         font,
                         minor_font ? minor_font : font,
                         {.capitals = style->capitals && !params->keep_case, .language = params->language},
                         (double)params->size.width / params->size.height,
                         seed};
    bool ok = font && lockup_story(story, &rules, error);
    for (int i = 0; ok && i < story->word_count && !typeset_warn_of_missing(&story->words[i].typeset);)
        i++;
    pango_font_description_free(font);
    pango_font_description_free(minor_font);
    return ok;
}

static StoryLayout *add_layout(StoryLayouts *layouts, const Story *words, const KinetextParams *params, uint64_t seed,
                               Error *error) {
    StoryLayout *layout = memory_zeroed(1, sizeof *layout, error);
    if (!layout)
        return NULL;
    *layout = (StoryLayout){params->size, .next = layouts->first};
    if (story_copy(&layout->story, words, error) && set_in_type(&layout->story, params, seed, error)) {
        layouts->first = layout;
        return layout;
    }
    story_free(&layout->story);
    free(layout);
    return NULL;
}

const Story *story_layouts_get(StoryLayouts *layouts, const Story *words, const KinetextParams *params, uint64_t seed,
                               Error *error) {
    pthread_mutex_lock(&layouts->lock);
    StoryLayout *layout = layouts->first;
    while (layout && !size_equal(layout->size, params->size))
        layout = layout->next;
    if (!layout)
        layout = add_layout(layouts, words, params, seed, error);
    pthread_mutex_unlock(&layouts->lock);
    return layout ? &layout->story : NULL;
}

void story_layouts_free(StoryLayouts *layouts) {
    while (layouts->first) {
        StoryLayout *layout = layouts->first;
        layouts->first = layout->next;
        story_free(&layout->story);
        free(layout);
    }
}
