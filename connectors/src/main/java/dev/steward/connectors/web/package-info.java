/** Documents at addresses that a stranger chose. */
@NullMarked
package dev.steward.connectors.web;

import org.jspecify.annotations.NullMarked;
