/** Totals, groups, listings and exports. SQL does the sums. */
@NullMarked
package dev.steward.finance.query;

import org.jspecify.annotations.NullMarked;
