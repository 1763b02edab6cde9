#include "modules/tiled/tmx.h"

#include "base/text.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <stdio.h>
#include <string.h>

enum { MOST_NESTED_ELEMENTS = 256 };

typedef struct {
    int depth;
    bool has_failed;
    Error *error; // the first thing wrong; what follows it is mostly its consequence
} XmlReading;

static bool is_named(const xmlNode *node, const char *name) {
    return strcmp((const char *)node->name, name) == 0;
}

// Takes over `text`, which may be NULL.
static json_t *string_of(xmlChar *text) {
    json_t *string = json_string_nocheck(text ? (const char *)text : "");
    xmlFree(text);
    return string;
}

static void copy_attribute(json_t *object, const char *key, const xmlNode *node, const char *name) {
    xmlChar *value = xmlGetProp(node, (const xmlChar *)name);
    if (value)
        json_object_set_new(object, key, string_of(value));
}

static json_t *attributes_of(const xmlNode *node) {
    json_t *object = json_object();
    for (const xmlAttr *attribute = node->properties; attribute; attribute = attribute->next)
        copy_attribute(object, (const char *)attribute->name, node, (const char *)attribute->name);
    return object;
}

static void append(json_t *object, const char *key, json_t *item) {
    if (!json_is_array(json_object_get(object, key)))
        json_object_set_new(object, key, json_array());
    json_array_append_new(json_object_get(object, key), item);
}

// A <data> or a <chunk> holds chunks, an element for each cell, or text.
static void add_cells(json_t *object, xmlNode *node) {
    if (!xmlFirstElementChild(node))
        json_object_set_new(object, "data", string_of(xmlNodeGetContent(node)));
    for (xmlNode *child = xmlFirstElementChild(node); child; child = xmlNextElementSibling(child)) {
        if (is_named(child, "chunk")) {
            json_t *chunk = attributes_of(child);
            add_cells(chunk, child);
            append(object, "chunks", chunk);
        } else if (is_named(child, "tile")) {
            xmlChar *gid = xmlGetProp(child, (const xmlChar *)"gid");
            append(object, "data", gid ? string_of(gid) : json_integer(0));
        }
    }
}

static json_t *convert(xmlNode *node);

static void add_child(json_t *object, xmlNode *child) {
    const char *name = (const char *)child->name;
    if (text_lists("layer objectgroup imagelayer group", name)) {
        json_t *layer = convert(child);
        json_object_set_new(layer, "type", json_string(is_named(child, "layer") ? "tilelayer" : name));
        append(object, "layers", layer);
    } else if (is_named(child->parent, "template") || text_lists("tileoffset text", name)) {
        json_object_set_new(object, name, convert(child));
    } else if (text_lists("tileset tile object", name)) {
        char plural[16];
        snprintf(plural, sizeof plural, "%ss", name);
        append(object, plural, convert(child));
    } else if (is_named(child, "image")) {
        json_object_set_new(object, "image", string_of(xmlGetProp(child, (const xmlChar *)"source")));
        copy_attribute(object, "transparentcolor", child, "trans");
        if (xmlFirstElementChild(child))
            json_object_set_new(object, "imagedata", string_of(xmlNodeGetContent(xmlFirstElementChild(child))));
    } else if (is_named(child, "animation")) {
        for (xmlNode *frame = xmlFirstElementChild(child); frame; frame = xmlNextElementSibling(frame))
            append(object, "animation", attributes_of(frame));
    } else if (is_named(child, "data")) {
        copy_attribute(object, "encoding", child, "encoding");
        copy_attribute(object, "compression", child, "compression");
        add_cells(object, child);
    }
}

// start_element limits the depth.
static json_t *convert(xmlNode *node) {
    json_t *object = attributes_of(node);
    for (xmlNode *child = xmlFirstElementChild(node); child; child = xmlNextElementSibling(child))
        add_child(object, child);
    return object;
}

static void note_fault(xmlParserCtxt *parser, int line, const char *message) {
    XmlReading *reading = parser->_private;
    if (!reading->has_failed)
        error_set(reading->error, ERROR_FAILURE, "line %d: %.*s", line, (int)strcspn(message, "\n"), message);
    reading->has_failed = true;
}

// The parameter became const in libxml2 2.12.
static void take_error(void *parser, __typeof__(xmlGetLastError()) report) {
    if (report->level == XML_ERR_FATAL || report->code == XML_ERR_NO_MEMORY)
        note_fault(parser, report->line, report->message ? report->message : "not XML");
}

static void refuse_entity(void *context, const xmlChar *name, int type, const xmlChar *public_id,
                          const xmlChar *system_id, xmlChar *content) {
    (void)name, (void)type, (void)public_id, (void)system_id, (void)content;
    xmlParserCtxt *parser = context;
    note_fault(parser, xmlSAX2GetLineNumber(parser), "XML entities are not read");
    xmlStopParser(parser);
}

static void start_element(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                          int namespace_count, const xmlChar **namespaces, int attribute_count, int defaulted_count,
                          const xmlChar **attributes) {
    xmlParserCtxt *parser = context;
    XmlReading *reading = parser->_private;
    if (++reading->depth > MOST_NESTED_ELEMENTS) {
        note_fault(parser, xmlSAX2GetLineNumber(parser), "elements are nested too deeply");
        xmlStopParser(parser);
        return;
    }
    xmlSAX2StartElementNs(parser, name, prefix, uri, namespace_count, namespaces, attribute_count, defaulted_count,
                          attributes);
}

static void end_element(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri) {
    xmlParserCtxt *parser = context;
    XmlReading *reading = parser->_private;
    reading->depth--;
    xmlSAX2EndElementNs(parser, name, prefix, uri);
}

// Without XML_PARSE_HUGE a layer's text could have only 10 MB. It also lifts libxml2's limits on entities and on depth.
json_t *tmx_to_json(const char *text, Error *error) {
    XmlReading reading = {.error = error};
    error_set(error, ERROR_FAILURE, "out of memory");
    xmlInitParser();
    xmlParserCtxt *parser = xmlNewParserCtxt();
    if (!parser)
        return NULL;
    parser->_private = &reading;
    parser->sax->serror = take_error;
    parser->sax->entityDecl = refuse_entity;
    parser->sax->startElementNs = start_element;
    parser->sax->endElementNs = end_element;
    xmlDoc *document = xmlCtxtReadMemory(parser, text, (int)strlen(text), NULL, "UTF-8",
                                         XML_PARSE_NONET | XML_PARSE_IGNORE_ENC | XML_PARSE_HUGE);
    xmlNode *root = document && !reading.has_failed ? xmlDocGetRootElement(document) : NULL;
    json_t *object = root ? convert(root) : NULL;
    if (object)
        json_object_set_new(object, "type", json_string((const char *)root->name));
    xmlFreeDoc(document);
    xmlFreeParserCtxt(parser);
    return object;
}
