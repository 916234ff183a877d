/** The copy of a base's rows that answers queries, and how it is kept right. */
@NullMarked
package dev.steward.finance.feishu.mirror;

import org.jspecify.annotations.NullMarked;
