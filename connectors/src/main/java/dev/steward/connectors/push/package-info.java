/** Web Push. */
@NullMarked
package dev.steward.connectors.push;

import org.jspecify.annotations.NullMarked;
