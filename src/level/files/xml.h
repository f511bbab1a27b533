/* Converts Tiled's XML formats (TMX, TSX and TX) to the tree that its JSON formats have, so that
 * one reader serves both.
 *
 * Attributes become string members, and elements that the import does not need are skipped. A
 * layer's cells stay one string, and <tile gid> elements become CSV. A document that declares
 * anything in its DOCTYPE is refused, and nothing that a document names is ever fetched. */
#ifndef ARC_LEVEL_FILES_XML_H
#define ARC_LEVEL_FILES_XML_H

#include "level/model/tree.h"

/* Parses `text` into a tree that lasts until the import ends. Returns NULL on failure. */
cJSON *arc_xml_parse(struct arc_import *import, struct arc_text text);

#endif
