#include "fx/mesh/ply_check.h"

#include "base/text.h"
#include "fx/mesh/model.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ELEMENTS = 32, MAX_PROPERTIES = 128, LINE_SIZE = 256, WORD_SIZE = 32 };

typedef struct {
    int count_bytes; // 0 unless it is a list
    int value_bytes;
} Property;

typedef struct {
    char name[WORD_SIZE];
    double count;
    Property properties[MAX_PROPERTIES];
    int property_count;
} Element;

typedef struct {
    const char *at, *end;
    bool is_text, is_big_endian;
    Element elements[MAX_ELEMENTS];
    int element_count;
} Ply;

static int type_bytes(const char *type) {
    if (text_lists("char uchar int8 uint8", type))
        return 1;
    if (text_lists("short ushort int16 uint16", type))
        return 2;
    return text_lists("double float64", type) ? 8 : 4;
}

static bool add_element(Ply *ply, const char *name, const char *count, Error *error) {
    if (ply->element_count == MAX_ELEMENTS)
        return FAIL(error, "the PLY header has over %d elements", MAX_ELEMENTS);
    Element *element = &ply->elements[ply->element_count++];
    snprintf(element->name, sizeof element->name, "%s", name);
    if (!text_to_number(count, &element->count) || element->count < 0)
        return FAIL(error, "the PLY header gives no count for its element %s", name);
    return strcmp(name, "face") != 0 || mesh_model_check_count(element->count, error);
}

static bool add_property(Ply *ply, Property property, Error *error) {
    if (ply->element_count == 0)
        return true;
    Element *element = &ply->elements[ply->element_count - 1];
    if (element->property_count == MAX_PROPERTIES)
        return FAIL(error, "a PLY element has over %d properties", MAX_PROPERTIES);
    element->properties[element->property_count++] = property;
    return true;
}

static bool read_header(Ply *ply, Error *error) {
    while (*ply->at) {
        size_t length = strcspn(ply->at, "\r\n");
        char line[LINE_SIZE], words[4][WORD_SIZE] = {{0}};
        snprintf(line, sizeof line, "%.*s", length < LINE_SIZE ? (int)length : LINE_SIZE - 1, ply->at);
        sscanf(line, "%31s %31s %31s %31s", words[0], words[1], words[2], words[3]);
        ply->at += length;
        ply->at += strncmp(ply->at, "\r\n", 2) == 0 ? 2 : *ply->at != 0;
        if (strcmp(words[0], "end_header") == 0)
            return true;
        if (strcmp(words[0], "format") == 0) {
            ply->is_text = strcmp(words[1], "ascii") == 0;
            ply->is_big_endian = strcmp(words[1], "binary_big_endian") == 0;
        }
        if (strcmp(words[0], "element") == 0 && !add_element(ply, words[1], words[2], error))
            return false;
        Property property = {0, type_bytes(words[1])};
        if (strcmp(words[1], "list") == 0)
            property = (Property){type_bytes(words[2]), type_bytes(words[3])};
        if (strcmp(words[0], "property") == 0 && !add_property(ply, property, error))
            return false;
    }
    return FAIL(error, "truncated PLY: its header has no end");
}

static bool skip_values(Ply *ply, uint64_t count, int value_bytes) {
    if (!ply->is_text) {
        if (count > (uint64_t)(ply->end - ply->at) / (uint64_t)value_bytes)
            return false;
        ply->at += count * (uint64_t)value_bytes;
        return true;
    }
    for (uint64_t i = 0; i < count; i++) {
        ply->at += strspn(ply->at, " \t\r\n");
        if (!*ply->at)
            return false;
        ply->at += strcspn(ply->at, " \t\r\n");
    }
    return true;
}

static bool skip_property(Ply *ply, Property property) {
    if (property.count_bytes == 0)
        return skip_values(ply, 1, property.value_bytes);
    const char *start = ply->at;
    if (!skip_values(ply, 1, property.count_bytes))
        return false;
    uint64_t count = ply->is_text ? strtoull(start, NULL, 10) : 0;
    for (int i = 0; !ply->is_text && i < property.count_bytes; i++)
        count = count << 8 | (uint8_t)start[ply->is_big_endian ? i : property.count_bytes - 1 - i];
    return skip_values(ply, count, property.value_bytes);
}

// In text, an item is a line. One that has its line break is whole, even if it leaves values out.
static bool skip_item(Ply *ply, const Element *element) {
    if (ply->is_text) {
        ply->at += strspn(ply->at, " \t\r\n");
        size_t length = strcspn(ply->at, "\r\n");
        if (ply->at[length]) {
            ply->at += length;
            return true;
        }
    }
    for (int i = 0; i < element->property_count; i++)
        if (!skip_property(ply, element->properties[i]))
            return false;
    return true;
}

bool mesh_ply_check(const Buffer *bytes, Error *error) {
    Ply ply = {.at = (const char *)bytes->data, .end = (const char *)bytes->data + bytes->size};
    if (!read_header(&ply, error))
        return false;
    for (const Element *element = ply.elements; element < ply.elements + ply.element_count; element++)
        for (size_t done = 0; element->property_count > 0 && (double)done < element->count; done++)
            if (!skip_item(&ply, element))
                return FAIL(error, "truncated PLY: it ends at %s %zu of %.0f", element->name, done + 1, element->count);
    return true;
}
