/** A real PostgreSQL that lives and dies with this process. */
@NullMarked
package dev.steward.connectors.postgres;

import org.jspecify.annotations.NullMarked;
