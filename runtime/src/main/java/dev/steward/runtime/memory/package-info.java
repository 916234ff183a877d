/** What Steward remembers of its owner, as a domain like any other. */
@NullMarked
package dev.steward.runtime.memory;

import org.jspecify.annotations.NullMarked;
