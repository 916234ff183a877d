/** A folder of text files in Git, and its remote. */
@NullMarked
package dev.steward.connectors.vault;

import org.jspecify.annotations.NullMarked;
