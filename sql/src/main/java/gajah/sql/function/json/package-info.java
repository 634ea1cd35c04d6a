/**
 * The functions, operators and aggregates of json, jsonb and jsonpath. What the two JSON types have in common is
 * written once, over {@link gajah.sql.type.json.JsonNode}. No function returns jsonb that is nested deeper than input
 * may be.
 */
package gajah.sql.function.json;
