/** Work that is due at set times, and what it has to tell the owner. */
@NullMarked
package dev.steward.kit.schedule;

import org.jspecify.annotations.NullMarked;
