/* Converts Tiled's XML to a JSON tree, using expat with an allocator that enforces the import's
 * memory budget. */
#include "level/files/xml.h"

#include "text/json_read.h"
#include "text/pool.h"
#include "text/unicode.h"

#include <expat.h>
#include <stdlib.h>

/* Expat collects all of an element's attributes before it reports any, so its own memory must count
 * against the import's budget too. It passes no context to its allocator, which is why the budget
 * is thread-local. */
static _Thread_local struct arc_memory_budget *expat_budget;

/* Each block has a header of two words. The first holds the bytes that the block was charged. */
static void *expat_realloc(void *block, size_t size) {
    enum { OVERHEAD = 32 }; /* bytes for this header and for malloc's own */
    size_t *header = block ? (size_t *)block - 2 : NULL;
    size_t old_size = header ? *header : 0;
    if (!arc_memory_budget_spend(expat_budget, size + OVERHEAD))
        return NULL;
    header = realloc(header, size + 2 * sizeof *header);
    expat_budget->left += header ? old_size : size + OVERHEAD;
    if (!header)
        return NULL;
    *header = size + OVERHEAD;
    return header + 2;
}

static void *expat_malloc(size_t size) {
    return expat_realloc(NULL, size);
}

static void expat_free(void *block) {
    if (!block)
        return;
    expat_budget->left += ((size_t *)block)[-2];
    free((size_t *)block - 2);
}

/* Creates a parser, which must be the only one on its thread until it is freed. Returns NULL if
 * memory is short. */
static XML_Parser create_parser(const char *encoding, struct arc_memory_budget *budget) {
    static const XML_Memory_Handling_Suite suite = {expat_malloc, expat_realloc, expat_free};
    expat_budget = budget;
    return XML_ParserCreate_MM(encoding, &suite, NULL);
}

/* Where an element goes in the tree. The values before LIST_COUNT append it to that array of its
 * parent. */
enum tree_destination {
    LAYERS,
    TILESETS,
    TILES,
    OBJECTS,
    PROPERTIES,
    CHUNKS,
    ITEMS,
    LIST_COUNT,
    AS_MEMBER,         /* it becomes an object under the element's own name */
    MERGE_INTO_PARENT, /* its attributes and children are added to its parent */
};

static const char *const list_names[LIST_COUNT] = {"layers",     "tilesets", "tiles", "objects",
                                                   "properties", "chunks",   "items"};

/* How each element is converted. The first rule that matches an element and its parent applies. */
static const struct rule {
    const char *name, *parent; /* a NULL parent matches any */
    enum tree_destination destination;
    bool holds_cells;
    const char *type; /* the value of a "type" member to add, or NULL */
} rules[] = {
    {"object", "template", AS_MEMBER, false, NULL},
    {"object", "objectgroup", OBJECTS, false, NULL},
    {"properties", NULL, MERGE_INTO_PARENT, false, NULL},
    {"property", "properties", PROPERTIES, false, NULL},
    {"item", "property", ITEMS, false, NULL},
    {"objecttype", "objecttypes", OBJECTS, false, NULL},
    {"property", "objecttype", PROPERTIES, false, NULL},
    {"chunk", "data", CHUNKS, true, NULL},
    {"tile", "tileset", TILES, false, NULL},
    {"objectgroup", "tile", AS_MEMBER, false, NULL},
    {"objectgroup", NULL, LAYERS, false, "objectgroup"},
    {"layer", NULL, LAYERS, false, "tilelayer"},
    {"group", NULL, LAYERS, false, "group"},
    {"data", "layer", MERGE_INTO_PARENT, true, NULL},
    {"tileset", "template", AS_MEMBER, false, NULL},
    {"tileset", "map", TILESETS, false, NULL},
    {"tileoffset", "tileset", AS_MEMBER, false, NULL},
    {"image", "tile", AS_MEMBER, false, NULL},
    {"polygon", "object", AS_MEMBER, false, NULL},
    {"polyline", "object", AS_MEMBER, false, NULL},
    {"ellipse", "object", AS_MEMBER, false, NULL},
    {"capsule", "object", AS_MEMBER, false, NULL},
    {"point", "object", AS_MEMBER, false, NULL},
    {"text", "object", AS_MEMBER, false, NULL},
};

static const struct rule root_rules[] = {
    {"map", NULL, AS_MEMBER, false, "map"},
    {"tileset", NULL, AS_MEMBER, false, "tileset"},
    {"template", NULL, AS_MEMBER, false, "template"},
    {"objecttypes", NULL, AS_MEMBER, false, "objecttypes"},
};

/* An element that has been opened and not yet closed. */
struct open_element {
    const struct rule *rule; /* NULL if the element is skipped */
    const char *text_member; /* the name of the member that its text becomes, or NULL */
    cJSON *node;
    cJSON *lists[LIST_COUNT];
};

struct xml_document {
    struct arc_import *import;
    XML_Parser parser;
    cJSON *root;
    /* A stack, whose first entry is a placeholder above the root. */
    struct open_element open_elements[ARC_MAX_NESTING + 1];
    size_t depth;
    size_t counts[LIST_COUNT]; /* elements of each kind in the whole document */
    struct arc_buffer text;    /* the text of the current element */
    size_t reserved_bytes;     /* what that buffer has been charged to the memory budget */
};

static const struct rule *find_rule(const struct rule *rows, size_t count, const char *name,
                                    const char *parent) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(name, rows[i].name) == 0 &&
            (!rows[i].parent || strcmp(parent, rows[i].parent) == 0))
            return &rows[i];
    return NULL;
}

static cJSON *add_node(struct xml_document *document, cJSON *parent, const char *name, int type,
                       const char *text) {
    return arc_json_add_copy(&document->import->scratch, parent, name, type, arc_text_of(text));
}

/* Counts one element of a list, so that a file with too many is refused before they all take
 * memory. Returns false if the limit is exceeded. */
static bool count_item(struct xml_document *document, enum tree_destination list) {
    static const struct {
        size_t max;
        enum arc_import_budget budget;
    } limits[] = {[LAYERS] = {ARC_MAX_LAYERS, ARC_SPEND_LAYERS},
                  [TILESETS] = {ARC_MAX_TILESETS, ARC_SPEND_TILESETS},
                  [TILES] = {ARC_MAX_TILES, ARC_SPEND_TILES},
                  [OBJECTS] = {ARC_MAX_OBJECTS, ARC_SPEND_OBJECTS}};
    size_t count = ++document->counts[list];
    return list >= ARC_COUNT(limits) || count <= limits[list].max ||
           arc_import_spend(document->import, limits[list].budget, count);
}

static cJSON *create_element_node(struct xml_document *document, struct open_element *parent,
                                  const struct rule *rule) {
    if (rule->destination == MERGE_INTO_PARENT)
        return parent->node;
    if (rule->destination == AS_MEMBER)
        return add_node(document, parent->node, rule->name, cJSON_Object, "");
    cJSON **list = &parent->lists[rule->destination];
    if (!*list)
        *list = add_node(document, parent->node, list_names[rule->destination], cJSON_Array, "");
    return *list ? add_node(document, *list, NULL, cJSON_Object, "") : NULL;
}

static void append_text(struct xml_document *document, struct arc_text text) {
    size_t length = document->text.length + text.length;
    if (length > document->reserved_bytes &&
        !arc_import_reserve(document->import, length - document->reserved_bytes))
        return;
    document->reserved_bytes =
        length > document->reserved_bytes ? length : document->reserved_bytes;
    arc_buffer_append(&document->text, text.data, text.length);
}

static void append_cell(struct xml_document *document, const char **attributes) {
    const char *gid = "0";
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], "gid") == 0)
            gid = attributes[1];
    if (!*gid || gid[strspn(gid, "0123456789")])
        arc_import_set_problem(document->import, ARC_INVALID, "gid",
                               "gid must be a whole number, not \"%.40s\"", gid);
    append_text(document, arc_text_of(gid));
    append_text(document, arc_text_of(","));
}

/* Returns the name of the member that the element's text becomes, or NULL if its text is ignored. A
 * multi-line string property has its value as text instead of as an attribute. */
static const char *text_member_name(const struct rule *rule, const char **attributes) {
    if (rule->destination != PROPERTIES)
        return rule->holds_cells ? "data" : NULL;
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], "value") == 0 ||
            (strcmp(attributes[0], "type") == 0 && strcmp(attributes[1], "string") != 0))
            return NULL;
    return "value";
}

static bool open_element(struct xml_document *document, const char *name, const char **attributes) {
    struct arc_import *import = document->import;
    if (document->depth == ARC_MAX_NESTING)
        return arc_import_fail(import, ARC_LIMIT, NULL,
                               "the XML is nested too deep; the nesting limit is %d",
                               ARC_MAX_NESTING);
    struct open_element *parent = &document->open_elements[document->depth++];
    struct open_element *element = parent + 1;
    *element = (struct open_element){0};
    if (parent->rule && parent->rule->holds_cells && strcmp(name, "tile") == 0) {
        append_cell(document, attributes);
        return !import->failed;
    }

    size_t attribute_count = (size_t)XML_GetSpecifiedAttributeCount(document->parser) / 2;
    if (!arc_import_spend(import, ARC_SPEND_VALUES, 1 + attribute_count))
        return false;
    const struct rule *rule = NULL;
    if (document->depth == 1) {
        rule = find_rule(root_rules, ARC_COUNT(root_rules), name, "");
        if (!rule)
            return arc_import_fail(import, ARC_INVALID, NULL,
                                   "the XML is no Tiled file: its root is <%.40s>, not <map>",
                                   name);
        element->node = document->root = add_node(document, NULL, NULL, cJSON_Object, "");
    } else {
        rule = parent->rule ? find_rule(rules, ARC_COUNT(rules), name, parent->rule->name) : NULL;
        if (!rule)
            return true;
        if (rule->destination < LIST_COUNT && !count_item(document, rule->destination))
            return false;
        element->node = create_element_node(document, parent, rule);
    }
    element->rule = rule;
    element->text_member = text_member_name(rule, attributes);
    if (element->text_member)
        document->text.length = 0;

    bool built = element->node && (!rule->type || add_node(document, element->node, "type",
                                                           cJSON_String, rule->type));
    if (built && rule->destination == OBJECTS && parent->rule->destination == LAYERS)
        return arc_tree_pack(import, element->node, attributes);
    for (; built && *attributes; attributes += 2)
        built = add_node(document, element->node, attributes[0], cJSON_String, attributes[1]);
    return built || arc_import_fail_memory(import);
}

/* Expat may still call a handler after it has been stopped, so the handlers check `failed`. */
static void on_start(void *state, const char *name, const char **attributes) {
    struct xml_document *document = state;
    if (document->import->failed || !open_element(document, name, attributes))
        XML_StopParser(document->parser, XML_FALSE);
}

static void on_end(void *state, const char *name) {
    (void)name;
    struct xml_document *document = state;
    if (document->import->failed)
        return;
    const struct open_element *element = &document->open_elements[document->depth--];
    if (!element->text_member)
        return;
    if (!add_node(document, element->node, element->text_member, cJSON_String,
                  arc_buffer_string(&document->text)) ||
        document->text.failed)
        arc_import_fail_memory(document->import);
    document->text.length = 0;
}

static void on_text(void *state, const char *text, int length) {
    struct xml_document *document = state;
    if (document->open_elements[document->depth].text_member)
        append_text(document, (struct arc_text){text, (size_t)length});
}

/* Old maps name a DTD, which is allowed but not read. Inline declarations are refused, because
 * entity expansion attacks are built from them. */
static void on_doctype(void *state, const char *name, const char *system_id, const char *public_id,
                       int has_declarations) {
    (void)name, (void)system_id, (void)public_id;
    struct xml_document *document = state;
    if (!has_declarations)
        return;
    arc_import_set_problem(
        document->import, ARC_INVALID, NULL,
        "the XML's DOCTYPE declares entities or defaults, which Tiled never writes "
        "and which are not expanded; remove it");
    XML_StopParser(document->parser, XML_FALSE);
}

static void refuse_syntax(struct xml_document *document, size_t skipped_lines) {
    enum XML_Error error = XML_GetErrorCode(document->parser);
    bool is_truncated = error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN ||
                        error == XML_ERROR_PARTIAL_CHAR ||
                        error == XML_ERROR_UNCLOSED_CDATA_SECTION;
    size_t line = XML_GetCurrentLineNumber(document->parser) + skipped_lines;
    size_t column = XML_GetCurrentColumnNumber(document->parser) + 1;

    struct arc_problem problem;
    arc_problem_set(
        &problem, ARC_MALFORMED, NULL, "not XML at line %zu, column %zu: %s", line, column,
        is_truncated ? "the text ends before its elements are closed; it may be truncated"
                     : XML_ErrorString(error));
    problem.line = line;
    problem.column = column;
    if (error == XML_ERROR_NO_MEMORY && !document->import->failed)
        arc_import_fail_memory(document->import);
    arc_import_copy_problem(document->import, &problem);
}

/* Passes the text to expat in pieces, because expat copies whatever it is given. */
static bool parse_in_pieces(XML_Parser parser, struct arc_text text) {
    enum { PIECE_SIZE = 4 << 20 };
    for (; text.length > PIECE_SIZE; text.data += PIECE_SIZE, text.length -= PIECE_SIZE)
        if (XML_Parse(parser, text.data, PIECE_SIZE, XML_FALSE) != XML_STATUS_OK)
            return false;
    return XML_Parse(parser, text.data, (int)text.length, XML_TRUE) == XML_STATUS_OK;
}

cJSON *arc_xml_parse(struct arc_import *import, struct arc_text text) {
    /* XML allows nothing before its declaration, but pasted text often starts with a blank line. */
    size_t skipped_lines = 0;
    for (; text.length && arc_is_space(*text.data); text.data++, text.length--)
        skipped_lines += *text.data == '\n';

    /* Valid UTF-8 is read as UTF-8, because text that was converted on its way here still declares
     * its old encoding. */
    XML_Parser parser = create_parser(arc_utf8_is_valid(text) ? "UTF-8" : NULL, &import->memory);
    if (!parser) {
        arc_import_fail_memory(import);
        return NULL;
    }
    struct xml_document document = {.import = import, .parser = parser};
    XML_SetUserData(parser, &document);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    XML_SetStartDoctypeDeclHandler(parser, on_doctype);
    if (!parse_in_pieces(parser, text))
        refuse_syntax(&document, skipped_lines);
    XML_ParserFree(parser);
    arc_buffer_free(&document.text);
    arc_import_unreserve(import, document.reserved_bytes);
    return import->failed ? NULL : document.root;
}
