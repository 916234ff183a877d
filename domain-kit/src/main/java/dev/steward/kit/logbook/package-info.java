/** Encrypted, dated records in Steward's own database. */
@NullMarked
package dev.steward.kit.logbook;

import org.jspecify.annotations.NullMarked;
