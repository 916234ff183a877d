package dev.steward.runtime.mcp;

import io.modelcontextprotocol.json.schema.JsonSchemaValidator;
import java.util.Map;

/** The gate checks arguments, names the fault in the one outcome shape, and audits it. The SDK must not refuse first. */
enum Unchecked implements JsonSchemaValidator {
    SCHEMAS;

    @Override
    public ValidationResponse validate(Map<String, Object> schema, Object value) {
        return ValidationResponse.asValid("");
    }
}
