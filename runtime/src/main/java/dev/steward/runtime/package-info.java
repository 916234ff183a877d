/** The server. {@link dev.steward.runtime.Steward} puts its parts together. */
@NullMarked
package dev.steward.runtime;

import org.jspecify.annotations.NullMarked;
