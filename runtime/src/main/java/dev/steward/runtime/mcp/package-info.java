/** {@code /mcp}: the 2026-07-28 revision and the 2025 ones, at one address and over one gate. */
@NullMarked
package dev.steward.runtime.mcp;

import org.jspecify.annotations.NullMarked;
