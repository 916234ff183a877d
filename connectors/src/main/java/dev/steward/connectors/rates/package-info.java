/** The European Central Bank's reference rates, from a Frankfurter server. */
@NullMarked
package dev.steward.connectors.rates;

import org.jspecify.annotations.NullMarked;
