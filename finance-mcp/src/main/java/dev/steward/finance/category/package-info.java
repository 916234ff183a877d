/** The categories that exist, and which one a name suggests. */
@NullMarked
package dev.steward.finance.category;

import org.jspecify.annotations.NullMarked;
